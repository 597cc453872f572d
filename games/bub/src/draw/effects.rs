//! What moves only for show. The rules settle a shot at once, so none of this holds up play.

use vhw::Rng;

use super::art::{Art, Pose};
use super::layout::WELL;
use crate::rules::{
    Arrival, BALL, Cell, Colour, Event, Outcome, Pit, Play, Point, ROW_PITCH, SHOWN_BONUS, Warning,
    drop_bonus,
};

/// The frames for which each picture of a burst or a twinkle stays.
const BEAT: i32 = 3;
/// Falling balls move in sixteenths of a pixel.
const FINE: i32 = 16;
const GRAVITY: i32 = 5;
const FLOOR: i32 = WELL.height - ROW_PITCH - BALL / 2;
const SLIDE_SPEED: i32 = 3;
const BONUS_FRAMES: u32 = 180;
const POINTS_FRAMES: i32 = 40;

/// What a particle looks like now.
#[derive(Clone, Copy)]
pub enum Look {
    /// This cell of the sheet of balls.
    Ball(usize),
    /// This cell of the sheet of bursts.
    Burst(usize),
    Twinkle(usize),
    Points(u64),
}

#[derive(Clone, Copy)]
enum Kind {
    Bursting(usize),
    Falling { ball: usize, speed: Point },
    Rising { ball: usize, cell: Cell, to: Point },
    Twinkle,
    Points(u64),
}

#[derive(Clone, Copy)]
struct Particle {
    kind: Kind,
    /// In sixteenths of a pixel from the pit's top left corner.
    at: Point,
    /// Negative while it waits to begin.
    age: i32,
}

impl Particle {
    /// Moves on a frame, and tells whether it is still there.
    fn tick(&mut self) -> bool {
        self.age += 1;
        match &mut self.kind {
            Kind::Bursting(_) => self.age < BEAT * Art::BURST_FRAMES as i32,
            Kind::Rising { .. } => self.age < Play::RISE_FRAMES as i32,
            Kind::Twinkle => self.age < BEAT * 4,
            Kind::Points(_) => self.age < POINTS_FRAMES,
            Kind::Falling { .. } if self.age < 0 => true,
            Kind::Falling { ball, speed } => {
                speed.y += GRAVITY;
                self.at.x =
                    (self.at.x + speed.x).clamp(BALL / 2 * FINE, (Pit::WIDTH - BALL / 2) * FINE);
                self.at.y += speed.y;
                if self.at.y >= FLOOR * FINE && *ball != Art::STONE {
                    (self.kind, self.at.y, self.age) = (Kind::Bursting(*ball), FLOOR * FINE, BEAT);
                }
                self.at.y < (FLOOR + BALL) * FINE
            }
        }
    }

    fn look(&self) -> Option<(Look, Point)> {
        let (mut at, beat) =
            (Point { x: self.at.x / FINE, y: self.at.y / FINE }, (self.age / BEAT) as usize);
        let look = match self.kind {
            Kind::Bursting(ball) if self.age >= 0 => Look::Burst(ball * Art::BURST_FRAMES + beat),
            Kind::Bursting(ball) | Kind::Falling { ball, .. } => Look::Ball(ball),
            _ if self.age < 0 => return None,
            Kind::Rising { ball, to, .. } => {
                // It gathers speed, and slips sideways into its cell only at the end.
                let (done, all) = (self.age, Play::RISE_FRAMES as i32 - 1);
                at.x += (to.x - at.x) * done.pow(4) / all.pow(4);
                at.y += (to.y - at.y) * done.pow(2) / all.pow(2);
                Look::Ball(ball)
            }
            Kind::Twinkle => Look::Twinkle(beat),
            Kind::Points(points) => {
                at.y -= self.age / 3;
                Look::Points(points)
            }
        };
        Some((look, at))
    }
}

/// The show that goes with one [`Play`].
pub struct Effects {
    particles: Vec<Particle>,
    rng: Rng,
    frame: u32,
    /// How far above their places the balls and the roof still are.
    pub slide: i32,
    /// The rows of the pit that are drawn.
    pub rows_shown: u8,
    /// The first row that has turned to stone.
    pub stone_from: u8,
    /// Whether the game has been won or lost.
    pub is_over: bool,
    /// The frames since the launcher fired.
    pub since_shot: i32,
    /// A drop bonus, and the frame at which it leaves the screen.
    bonus: Option<(u64, u32)>,
    /// A pose that the mascot holds until a frame.
    pose: (Pose, u32),
    last_aim: i32,
}

impl Effects {
    pub fn new() -> Effects {
        Effects {
            particles: Vec::new(),
            rng: Rng::new(0),
            frame: 0,
            slide: 0,
            rows_shown: 0,
            stone_from: u8::MAX,
            is_over: false,
            since_shot: i32::MAX,
            bonus: None,
            pose: (Pose::Watching, 0),
            last_aim: 0,
        }
    }

    /// Moves everything on a frame.
    pub fn tick(&mut self, play: &Play) {
        self.frame += 1;
        self.particles.retain_mut(Particle::tick);
        self.since_shot = self.since_shot.saturating_add(1);
        if !self.is_over {
            self.slide = (self.slide - SLIDE_SPEED).max(0);
            self.rows_shown = self.frame.min(Pit::VOID as u32 + 1) as u8;
        }
        let aim = play.aim().half_degrees();
        if std::mem::replace(&mut self.last_aim, aim) != aim && self.frame + 4 >= self.pose.1 {
            self.hold(if aim.rem_euclid(48) < 24 { Pose::Pushing } else { Pose::Pulling }, 4);
        }
    }

    /// Starts the show for something that has just happened in `play`.
    pub fn react(&mut self, event: &Event, play: &Play) {
        match event {
            Event::Fired => {
                self.since_shot = 0;
                self.hold(Pose::Puffing, 12);
            }
            Event::Bounced(at) => {
                let wall = if at.x < Pit::WIDTH / 2 { 2 } else { Pit::WIDTH - 3 };
                self.add(Kind::Twinkle, Point { x: wall, y: at.y }, 0);
            }
            Event::Landed(outcome) => self.landed(outcome),
            Event::Received(arrivals) => {
                let pit = play.board().pit();
                for (order, &Arrival { start, cell }) in (0..).zip(arrivals) {
                    let kind = Kind::Rising { ball: ball(pit, cell), cell, to: pit.centre(cell) };
                    self.add(kind, start, order * Play::RISE_STAGGER as i32);
                }
                self.hold(Pose::Worried, 60);
            }
        }
    }

    fn landed(&mut self, outcome: &Outcome) {
        let (pit, hit) = (&outcome.struck, outcome.struck.centre(outcome.cell));
        let distance = |at: Point| ((at.x - hit.x).pow(2) + (at.y - hit.y).pow(2)).isqrt();
        for cell in outcome.dropped {
            self.let_fall(ball(pit, cell), pit.centre(cell), 5);
        }
        for cell in outcome.burst {
            let at = pit.centre(cell);
            self.add(Kind::Bursting(ball(pit, cell)), at, distance(at) / 7);
        }
        self.slide = if outcome.lowered { ROW_PITCH } else { self.slide };
        match outcome.points() {
            0 => self.add(Kind::Twinkle, Point { x: hit.x - 3, y: hit.y - 4 }, 0),
            points => {
                let at = Point { x: hit.x.clamp(24, Pit::WIDTH - 24), y: hit.y.max(12) };
                self.add(Kind::Points(points), at, 6);
            }
        }
        let bonus = drop_bonus(outcome.dropped.size());
        if bonus > SHOWN_BONUS {
            self.bonus = Some((bonus, self.frame + BONUS_FRAMES));
        }
        if outcome.dropped.size() > 2 {
            self.hold(Pose::Cheering, 50);
        }
    }

    /// One frame of a lost game: the balls turn to stone from the bottom up, and then fall away.
    /// Tells whether the pit is bare.
    pub fn crumble(&mut self, pit: &Pit) -> bool {
        self.is_over = true;
        self.hold(Pose::Beaten, 2);
        self.raise_roof(pit);
        if self.frame.is_multiple_of(2) {
            if self.stone_from > 0 {
                self.stone_from = self.stone_from.min(Pit::VOID + 1) - 1;
            } else {
                for cell in self.take_row(pit) {
                    self.let_fall(Art::STONE, pit.centre(cell), 0);
                }
            }
        }
        self.rows_shown == 0 && self.particles.len() < usize::from(Pit::COLUMNS)
    }

    /// One frame of a won game: any balls that are left burst from the bottom up, among fireworks.
    pub fn celebrate(&mut self, pit: &Pit) {
        self.is_over = true;
        self.raise_roof(pit);
        if self.frame.is_multiple_of(4) {
            for cell in self.take_row(pit) {
                self.add(Kind::Bursting(ball(pit, cell)), pit.centre(cell), 0);
            }
        }
        self.hold(if self.frame % 30 < 20 { Pose::Cheering } else { Pose::Puffing }, 2);
        let at = Point { x: self.rng.between(12, Pit::WIDTH - 12), y: self.rng.between(8, 160) };
        match self.frame % 9 {
            0 => self.add(Kind::Bursting(self.frame as usize / 9 % Colour::ALL.len()), at, 0),
            3 | 6 => self.add(Kind::Twinkle, at, 0),
            _ => {}
        }
    }

    /// Once no ball hangs from it, the roof goes up out of the way of the banner.
    fn raise_roof(&mut self, pit: &Pit) {
        if self.rows_shown == 0 || pit.depth() == 0 {
            self.slide = (self.slide + 3 * SLIDE_SPEED).min(i32::from(pit.roof()) * ROW_PITCH);
        }
    }

    /// Each thing to draw, and its centre in the pit.
    pub fn looks(&self) -> impl Iterator<Item = (Look, Point)> {
        self.particles.iter().filter_map(Particle::look)
    }

    /// Whether the ball of this cell is still on its way up.
    pub fn is_rising(&self, wanted: Cell) -> bool {
        self.particles
            .iter()
            .any(|particle| matches!(particle.kind, Kind::Rising { cell, .. } if cell == wanted))
    }

    /// The drop bonus on show.
    pub fn bonus(&self) -> Option<u64> {
        self.bonus.filter(|&(_, until)| self.frame < until).map(|(bonus, _)| bonus)
    }

    pub fn pose(&self, play: &Play) -> Pose {
        let board = play.board();
        if self.frame < self.pose.1 {
            self.pose.0
        } else if board.warning() == Warning::Rapid || board.pit().depth() >= Pit::VOID - 1 {
            Pose::Worried
        } else if self.frame % 200 >= 192 {
            Pose::Blinking
        } else {
            Pose::Watching
        }
    }

    /// Stops drawing the lowest row that is drawn, and gives its balls.
    fn take_row(&mut self, pit: &Pit) -> impl Iterator<Item = Cell> + use<> {
        let row = self.rows_shown.checked_sub(1);
        self.rows_shown = row.unwrap_or(0);
        pit.filled().filter(move |cell| Some(cell.row()) == row)
    }

    fn hold(&mut self, pose: Pose, frames: u32) {
        self.pose = (pose, self.frame + frames);
    }

    fn let_fall(&mut self, ball: usize, at: Point, delay: i32) {
        let speed = Point { x: self.rng.between(-7, 7), y: self.rng.between(-24, 4) };
        self.add(Kind::Falling { ball, speed }, at, delay);
    }

    fn add(&mut self, kind: Kind, at: Point, delay: i32) {
        self.particles.push(Particle {
            kind,
            at: Point { x: at.x * FINE, y: at.y * FINE },
            age: -delay,
        });
    }
}

fn ball(pit: &Pit, cell: Cell) -> usize {
    pit.get(cell).map_or(0, Colour::index)
}

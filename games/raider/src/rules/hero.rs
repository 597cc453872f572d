//! Running, jumping, climbing and swimming.
//! Places and speeds are in 256ths of a pixel, and times in frames.

use vhw_drivers::picture::Rect;

use super::walls::Walls;
use crate::files::terrain::Role;

pub const HERO_SIZE: i32 = 20;
const PIXEL: i32 = 256;

pub(super) const RUN_SPEED: i32 = 420;
const WADE_SPEED: i32 = RUN_SPEED / 3;
const GROUND_GRIP: i32 = 70;
const AIR_GRIP: i32 = 46;
/// With [`GRAVITY`], a held jump rises 68 pixels: three blocks and a little.
const JUMP_SPEED: i32 = 1290;
const GRAVITY: i32 = 46;
/// While he is rising and the key is up.
const LET_GO_GRAVITY: i32 = 170;
const FALL_SPEED: i32 = 1150;
/// What he has on coming up into a room: enough to reach its floor.
const HOP_SPEED: i32 = 1000;
const KNOCK_SPEED: i32 = 620;
/// A jump still works this long after he has run off a ledge.
const LEDGE_GRACE: u8 = 7;
/// A jump pressed this long before he lands is remembered.
const EARLY_GRACE: u8 = 8;
/// How far he is moved to get him round a corner, in pixels.
const CORNER_SLIP: i32 = 6;
const STEP_UP: i32 = 4;
const ICE_GRIP: i32 = 9;
const CLIMB_SPEED: i32 = 200;
/// It throws him six blocks and a half.
const SPRING_SPEED: i32 = 1780;
const SWIM_SPEED: i32 = 230;
const SWIM_GRIP: i32 = 16;
const STROKE_SPEED: i32 = 250;
const SINK_SPEED: i32 = 130;
const DRAUGHT_SPEED: i32 = 480;

/// The keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    /// -1 for left, 0 or 1.
    pub run: i32,
    /// -1 for up, 0 or 1.
    pub climb: i32,
    pub jump: bool,
    pub shoot: bool,
}

/// What is solid of the hero, given his top left corner: not his tail, gun or the top of his hat.
pub fn body_at(x: i32, y: i32) -> Rect {
    Rect::new(x + 4, y + 2, HERO_SIZE - 8, HERO_SIZE - 2)
}

/// What a frame's movement came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    pub jumped: bool,
    pub landed_hard: bool,
    pub sprang: bool,
    pub splashed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hero {
    pub x: i32,
    pub y: i32,
    /// What is left over of each, finer than a pixel.
    rest: (i32, i32),
    pub speed: (i32, i32),
    /// -1 for left, or 1.
    pub facing: i32,
    pub on_ground: bool,
    pub climbing: bool,
    pub swimming: bool,
    ledge_grace: u8,
    early_grace: u8,
    pub(super) jump_held: bool,
    /// He is rising by a hop, which letting go does not cut short.
    hopping: bool,
}

fn towards(value: i32, goal: i32, step: i32) -> i32 {
    value + (goal - value).clamp(-step, step)
}

/// The whole pixels in `rest` once `speed` is added, which are taken out of it.
fn whole_pixels(rest: &mut i32, speed: i32) -> i32 {
    let total = *rest + speed;
    *rest = total % PIXEL;
    total / PIXEL
}

impl Hero {
    pub fn new(x: i32, y: i32) -> Hero {
        Hero {
            x,
            y,
            rest: (0, 0),
            speed: (0, 0),
            facing: 1,
            on_ground: false,
            climbing: false,
            swimming: false,
            ledge_grace: 0,
            early_grace: 0,
            // The key that began the game may still be down.
            jump_held: true,
            hopping: false,
        }
    }

    pub fn body(&self) -> Rect {
        body_at(self.x, self.y)
    }

    /// The row of pixels under the middle of his feet.
    pub(super) fn soles(&self) -> Rect {
        Rect::new(self.x + 4, self.y + HERO_SIZE, HERO_SIZE - 8, 1)
    }

    /// What must touch a ladder for him to climb it.
    pub(super) fn grasp(&self) -> Rect {
        Rect::new(self.x + 7, self.y + 6, HERO_SIZE - 14, HERO_SIZE - 6)
    }

    /// Throws him up, as spikes and lava do.
    pub(super) fn toss(&mut self) {
        self.launch(if self.swimming { 2 * STROKE_SPEED } else { JUMP_SPEED });
    }

    fn launch(&mut self, speed: i32) {
        self.speed.1 = -speed;
        self.hopping = true;
        self.climbing = false;
        self.on_ground = false;
    }

    /// Moves him with what he stands on, as far as the walls allow.
    pub(super) fn carry(&mut self, walls: &Walls, across: i32, down: i32) {
        for (i, j) in [(across, 0), (0, down)] {
            if !walls.stop(self.x + i, self.y + j) {
                self.x += i;
                self.y += j;
            }
        }
    }

    pub(super) fn hop(&mut self) {
        if self.climbing || self.swimming {
            return;
        }
        self.hopping = self.speed.1 > -JUMP_SPEED * 9 / 10;
        self.speed.1 = self.speed.1.min(-HOP_SPEED);
    }

    pub(super) fn knock(&mut self, way: i32) {
        self.speed.0 = way * KNOCK_SPEED;
    }

    pub(super) fn tick(
        &mut self,
        walls: &Walls,
        controls: Controls,
        wading: bool,
        has_wings: bool,
    ) -> Stride {
        let is_in =
            |role, row| walls.piece(role, Rect::new(self.x + 9, self.y + row, 2, 1)).is_some();
        let (swimming, submerged) = (is_in(Role::Water, 12), is_in(Role::Water, 2));
        let blown = is_in(Role::Draught, 12);
        let splashed = std::mem::replace(&mut self.swimming, swimming) != swimming;
        let ladder = self.hold_ladder(walls, controls.climb);

        let on_ice = self.on_ground && walls.piece(Role::Ice, self.soles()).is_some();
        let (top_speed, grip) = match () {
            _ if wading => (WADE_SPEED, GROUND_GRIP),
            _ if self.climbing => (CLIMB_SPEED, RUN_SPEED),
            _ if swimming => (SWIM_SPEED, SWIM_GRIP),
            _ if on_ice => (RUN_SPEED, ICE_GRIP),
            _ if self.on_ground => (RUN_SPEED, GROUND_GRIP),
            _ => (RUN_SPEED, AIR_GRIP),
        };
        self.speed.0 = towards(self.speed.0, controls.run * top_speed, grip);
        if controls.run != 0 {
            self.facing = controls.run;
        }

        let pressed = !std::mem::replace(&mut self.jump_held, controls.jump) && controls.jump;
        self.early_grace = if pressed { EARLY_GRACE } else { self.early_grace.saturating_sub(1) };
        let supported = self.on_ground || has_wings || self.climbing || swimming;
        self.ledge_grace = if supported { LEDGE_GRACE } else { self.ledge_grace.saturating_sub(1) };
        let surfacing = swimming && controls.jump && self.speed.1 > -HOP_SPEED;
        let jumped = !submerged && (self.early_grace > 0 && self.ledge_grace > 0 || surfacing);
        if jumped {
            (self.speed.1, self.early_grace, self.ledge_grace) = (-JUMP_SPEED, 0, 0);
            self.climbing = false;
        }
        self.hopping &= self.speed.1 < 0;
        let let_go = self.speed.1 < 0 && !controls.jump && !self.hopping;
        self.speed.1 = match () {
            _ if self.climbing => controls.climb * CLIMB_SPEED,
            _ if submerged || swimming && self.speed.1 > -HOP_SPEED => {
                let way = if controls.jump { -1 } else { controls.climb };
                let goal = if way == 0 { SINK_SPEED } else { way * STROKE_SPEED };
                towards(self.speed.1, goal, if self.speed.1 > STROKE_SPEED { 120 } else { 24 })
            }
            _ if blown => {
                towards(self.speed.1, (2 * controls.climb.max(0) - 1) * DRAUGHT_SPEED, 60)
            }
            _ => (self.speed.1 + if let_go { LET_GO_GRAVITY } else { GRAVITY }).min(FALL_SPEED),
        };
        if let Some(ladder) = ladder.filter(|_| self.climbing && controls.run == 0) {
            let square = (self.x + HERO_SIZE / 2).clamp(ladder.x, ladder.right() - 1);
            let rail = square - (square - ladder.x) % HERO_SIZE;
            self.carry(walls, (rail - self.x).signum(), 0);
        }

        let was_falling_fast = self.speed.1 > FALL_SPEED * 2 / 3;
        self.move_across(walls);
        self.move_down(walls, controls);
        self.on_ground = self.speed.1 >= 0
            && (walls.stop(self.x, self.y + 1) || walls.bear(self.x, self.y, controls.climb > 0));
        let landed_hard = self.on_ground && was_falling_fast;
        if self.on_ground {
            (self.speed.1, self.rest.1) = (0, 0);
            self.climbing = false;
        }
        let sprang = self.on_ground && walls.piece(Role::Spring, self.soles()).is_some();
        if sprang {
            self.launch(SPRING_SPEED);
        }
        Stride { jumped, landed_hard, sprang, splashed }
    }

    /// Takes hold of a ladder, or lets go past its end. Gives the one within reach.
    fn hold_ladder(&mut self, walls: &Walls, climb: i32) -> Option<Rect> {
        let ladder = walls.piece(Role::Ladder, self.grasp()).map(|(_, at)| at);
        if self.climbing && ladder.is_none() {
            self.speed.1 = self.speed.1.max(0);
        }
        let reaches = climb != 0 && self.speed.1 > -HOP_SPEED / 2;
        self.climbing = ladder.is_some() && (self.climbing || reaches);
        ladder
    }

    fn move_across(&mut self, walls: &Walls) {
        let pixels = whole_pixels(&mut self.rest.0, self.speed.0);
        for _ in 0..pixels.abs() {
            let x = self.x + pixels.signum();
            // A ledge that he only just misses, or a low step, lifts him.
            let steps = self.speed.1 >= 0 && walls.has_block_in(body_at(x, self.y));
            let reach = if steps { STEP_UP } else { 0 };
            match (0..=reach).find(|lift| !walls.stop(x, self.y - lift)) {
                Some(lift) => (self.x, self.y) = (x, self.y - lift),
                None => return (self.speed.0, self.rest.0) = (0, 0),
            }
        }
    }

    fn move_down(&mut self, walls: &Walls, Controls { run, climb, .. }: Controls) {
        let pixels = whole_pixels(&mut self.rest.1, self.speed.1);
        for _ in 0..pixels.abs() {
            if pixels > 0 && walls.bear(self.x, self.y, climb > 0) {
                return;
            }
            let y = self.y + pixels.signum();
            // A ceiling that he only clips pushes him aside, though never against the keys.
            let reach = if pixels < 0 { CORNER_SLIP } else { 0 };
            let slips = (1..=reach).flat_map(|far| [far, -far]).filter(|slip| slip * run >= 0);
            match [0].into_iter().chain(slips).find(|slip| !walls.stop(self.x + slip, y)) {
                Some(slip) => (self.x, self.y) = (self.x + slip, y),
                None => return (self.speed.1, self.rest.1) = (0, 0),
            }
        }
    }
}

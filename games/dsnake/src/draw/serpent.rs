//! The snake. Its skin is wrapped round a tube for each shape of cell, as that is first needed.
//!
//! The pattern stays where it was laid, so only the neck and the tail change from frame to frame.

use std::cell::OnceCell;

use vhw_drivers::bitmap::{Bitmap, CLEAR, Rgba};
use vhw_drivers::vesa::Sprite;
use vhw_shell::{Ink, Lettering};

use super::{CELL, Pen, centre, sprite};
use crate::rules::{Cell, Ending, FRAMES_PER_SECOND, Game, Phase, Segment, Spell, Way};

/// The side of `SKIN.BMP`, which covers one cell: along the snake to the right, and across it down.
pub const SKIN: i32 = 80;
/// The directions in each row of `HEADS.BMP`, clockwise from straight up.
pub const ANGLES: i32 = 24;
/// The sines of the first quarter of those directions.
const SINES: [f32; 7] = [0.0, 0.259, 0.5, 0.707, 0.866, 0.966, 1.0];
const HALF: f32 = CELL as f32 / 2.0;
const RADIUS: f32 = 8.0;
/// The pixels over which the tail narrows.
const TAPER: i32 = 44;
/// How far the middle of the head is in front of the end of the neck.
const REACH: f32 = 6.0;

#[derive(Clone, Copy)]
enum Tint {
    Healthy,
    Poisoned,
    Immune,
    Guarded,
    Rival,
    Shadow,
}

impl Tint {
    fn apply(self, [r, g, b, a]: Rgba) -> Rgba {
        match self {
            Tint::Healthy => [r, g, b, a],
            Tint::Poisoned => [r.midpoint(g), r.midpoint(b), g, a],
            Tint::Immune => [r.midpoint(b), g.midpoint(g.midpoint(r)), g, a],
            Tint::Guarded => [g.saturating_add(g / 4), g.max(r), b.midpoint(r), a],
            Tint::Rival => [r.max(g.saturating_add(g / 5)), r.min(g) / 8 * 7, b, a],
            Tint::Shadow => [0, 0, 0, a / 3],
        }
    }
}

/// The rows of `HEADS.BMP`.
#[derive(Clone, Copy)]
enum Face {
    Calm,
    Tongue,
    Gaping,
    Dazed,
}

/// A cell's worth of body.
#[derive(Clone, Copy)]
struct Tube {
    entered: usize,
    left: usize,
    bulges: bool,
    /// The pixels from the tip of the tail to where it begins: even, from -[`CELL`] to [`TAPER`].
    from_tip: i32,
    /// The pixels of its length that are there yet: even, up to [`CELL`].
    drawn: i32,
}

#[derive(Clone, Copy)]
enum Part {
    Head(usize),
    Body(Tube),
}

fn vector(way: Way) -> (f32, f32) {
    (way.offset().0 as f32, way.offset().1 as f32)
}

/// The unit vector of one of the [`ANGLES`].
fn direction(angle: i32) -> (f32, f32) {
    let (quarter, part) = (angle.rem_euclid(ANGLES) / 6, angle.rem_euclid(6) as usize);
    (0..quarter).fold((SINES[part], -SINES[6 - part]), |(x, y), _| (-y, x))
}

impl Tube {
    const TAPERS: usize = ((CELL + TAPER) / 2 + 1) as usize;
    const LENGTHS: usize = (CELL / 2 + 1) as usize;
    const SHAPES: usize = 4 * 4 * 2 * Tube::TAPERS * Tube::LENGTHS;

    /// Which of the [`Tube::SHAPES`] it is.
    fn shape(self) -> usize {
        let course = (self.entered * 4 + self.left) * 2 + usize::from(self.bulges);
        let taper = ((CELL + self.from_tip) / 2) as usize;
        (course * Tube::TAPERS + taper) * Tube::LENGTHS + (self.drawn / 2) as usize
    }

    /// For a point measured from the cell's middle: how far along the spine it is, from 0 to 1,
    /// how far to one side, and which way that side lies.
    fn locate(self, x: f32, y: f32) -> (f32, f32, (f32, f32)) {
        let (enter, leave) = (vector(Way::ALL[self.entered]), vector(Way::ALL[self.left]));
        if self.entered == self.left {
            let along = (x * enter.0 + y * enter.1 + HALF) / CELL as f32;
            return (along, y * enter.0 - x * enter.1, (-enter.1, enter.0));
        }
        // A bend goes round the corner between the two edges that it joins.
        let (x, y) = (x - (leave.0 - enter.0) * HALF, y - (leave.1 - enter.1) * HALF);
        let (gone, to_go) = (x * enter.0 + y * enter.1, -x * leave.0 - y * leave.1);
        let distance = (x * x + y * y).sqrt();
        (gone / (gone + to_go), distance - HALF, (x / distance, y / distance))
    }

    /// The lit skin at a point, if the body covers it.
    fn sample(self, skin: &Bitmap, x: f32, y: f32) -> Option<[f32; 3]> {
        let (along, aside, outward) = self.locate(x, y);
        if aside.abs() > RADIUS + 3.0 || along * CELL as f32 > self.drawn as f32 {
            return None;
        }
        let from_tip = (self.from_tip as f32 + along * CELL as f32) / TAPER as f32;
        let (taper, hump) = (from_tip.clamp(0.0, 1.0), 4.0 * along * (1.0 - along));
        let swelling = if self.bulges { 2.0 * hump * hump.sqrt() * taper } else { 0.0 };
        let radius = 0.8 + (RADIUS - 0.8) * taper * (2.0 - taper) + swelling;
        if from_tip < 0.0 || aside.abs() > radius {
            return None;
        }
        let across = aside / radius;
        let (up, facing) = ((1.0 - across * across).sqrt(), -0.6 * outward.0 - 0.8 * outward.1);
        let light = (0.72 * up + 0.62 * across * facing).max(0.0);
        let gloss = (0..4).fold(light / 0.95, |power, _| power * power) * 70.0;
        let outline = if radius - aside.abs() < 0.9 { 0.3 } else { 1.0 };
        let texel = |share: f32| ((share * SKIN as f32) as i32).clamp(0, SKIN - 1);
        let [r, g, b, _] = skin.get(texel(along), texel((across + 1.0) / 2.0));
        Some([r, g, b].map(|part| (f32::from(part) * (0.42 + 0.72 * light) + gloss) * outline))
    }

    fn render(self, skin: &Bitmap) -> Bitmap {
        Bitmap::from_fn(CELL, CELL, |x, y| {
            let (mut sum, mut hits) = ([0.0; 3], 0);
            for (i, j) in [(0.125, 0.375), (0.625, 0.125), (0.375, 0.875), (0.875, 0.625)] {
                if let Some(color) = self.sample(skin, x as f32 + i - HALF, y as f32 + j - HALF) {
                    (sum, hits) = ([0, 1, 2].map(|part| sum[part] + color[part]), hits + 1);
                }
            }
            let [r, g, b] = sum.map(|part| (part / hits.max(1) as f32) as u8);
            if hits == 0 { CLEAR } else { [r, g, b, (hits * 255 / 4) as u8] }
        })
    }
}

/// A part's picture, and its sprite in each tint that has been needed.
struct Looks {
    plain: Bitmap,
    tinted: [OnceCell<Sprite>; Tint::Shadow as usize + 1],
}

impl From<Bitmap> for Looks {
    fn from(plain: Bitmap) -> Looks {
        Looks { plain, tinted: Default::default() }
    }
}

pub struct Serpent {
    skin: Bitmap,
    heads: Vec<Looks>,
    tubes: Vec<OnceCell<Box<Looks>>>,
}

impl Serpent {
    pub fn new(skin: Bitmap, heads: Vec<Bitmap>) -> Serpent {
        let tubes = (0..Tube::SHAPES).map(|_| OnceCell::new()).collect();
        Serpent { skin, heads: heads.into_iter().map(Looks::from).collect(), tubes }
    }

    fn sprite(&self, tint: Tint, part: Part) -> &Sprite {
        let looks: &Looks = match part {
            Part::Head(index) => &self.heads[index],
            Part::Body(tube) => {
                self.tubes[tube.shape()].get_or_init(|| Box::new(tube.render(&self.skin).into()))
            }
        };
        looks.tinted[tint as usize]
            .get_or_init(|| sprite(&looks.plain.map(|pixel| tint.apply(pixel))))
    }
}

/// Its colour, which flickers back to normal as a spell runs out.
fn tint(game: &Game, frame: u32) -> Tint {
    let tints = [
        (Spell::Guard, Tint::Guarded),
        (Spell::Poison, Tint::Poisoned),
        (Spell::Antidote, Tint::Immune),
    ];
    match tints.into_iter().find(|&(spell, _)| game.powers.has(spell)) {
        Some((spell, tint)) if game.powers.steps_left(spell) > 12 || frame % 16 < 10 => tint,
        _ => Tint::Healthy,
    }
}

fn face(game: &Game, frame: u32) -> Face {
    let head = game.snake.head();
    let is_edible = |cell: Cell| game.arena.at(cell).is_some_and(|item| !item.kind.is_wall());
    let ahead = std::iter::successors(Some(head.cell), |cell| cell.towards(game.snake.heading()));
    match game.phase {
        Phase::Shrinking(_)
        | Phase::Over(Ending::HitWall | Ending::AteItself | Ending::HitRival) => Face::Dazed,
        _ if ahead.take(3).any(is_edible) || head.bulges && game.stride < FRAMES_PER_SECOND / 2 => {
            Face::Gaping
        }
        _ if matches!(frame % 100, 0..6 | 10..18) => Face::Tongue,
        _ => Face::Calm,
    }
}

/// Each part, from the tail to the head, with the place of its middle. The head is on its way
/// through the neck's cell, and its nose reaches the head's cell as the next step is taken.
fn parts(game: &Game, frame: u32) -> Vec<(Part, (i32, i32))> {
    let (snake, progress) =
        (&game.snake, (game.stride * CELL as u32 / FRAMES_PER_SECOND) as i32 + 1);
    let chain: Vec<_> = snake.vacated.iter().chain(snake.body.iter().rev()).collect();
    let tip = if snake.vacated.is_some() { progress } else { 0 };
    let tube = |(place, pair): (i32, &[&Segment])| {
        let is_neck = place as usize + 2 == chain.len();
        let tube = Tube {
            entered: pair[0].entered as usize,
            left: pair[1].entered as usize,
            bulges: pair[0].bulges,
            from_tip: (place * CELL - tip / 2 * 2).clamp(-CELL, TAPER),
            drawn: if is_neck { (progress / 2 * 2 + 2).min(CELL) } else { CELL },
        };
        (Part::Body(tube), centre(pair[0].cell))
    };
    let mut parts: Vec<_> = (0..).zip(chain.windows(2)).map(tube).collect();

    let (entered, left) = (snake.body[1].entered, snake.head().entered);
    let turn = (left as i32 - entered as i32 + 5) % 4 - 1;
    let swung = (progress * 6 + CELL / 2) / CELL;
    let angle = (6 * entered as i32 + turn * swung).rem_euclid(ANGLES);
    let (forward, aside) = match turn {
        0 => (progress as f32 - HALF, 0.0),
        _ => (SINES[swung as usize] * HALF - HALF, HALF - SINES[6 - swung as usize] * HALF),
    };
    let (enter, leave, facing) = (vector(entered), vector(left), direction(angle));
    let (x, y) = centre(snake.body[1].cell);
    let x = x + (enter.0 * forward + leave.0 * aside + facing.0 * REACH).round() as i32;
    let y = y + (enter.1 * forward + leave.1 * aside + facing.1 * REACH).round() as i32;
    parts.push((Part::Head((face(game, frame) as i32 * ANGLES + angle) as usize), (x, y)));
    parts
}

impl Pen<'_> {
    pub fn snake(&mut self, game: &Game) {
        self.serpent(game, tint(game, self.frame));
    }

    /// The other snake of a match, which is red whatever it has eaten.
    pub fn rival(&mut self, game: &Game) {
        self.serpent(game, Tint::Rival);
    }

    /// A word over a snake's head.
    pub fn label(&mut self, game: &Game, ink: Ink, text: &str) {
        let (x, y) = centre(game.snake.body[1].cell);
        let y = if y < 120 { y + 18 } else { y - 34 } - self.wave(30, 3);
        self.heading(ink, text, (x.clamp(90, 550), y));
    }

    fn serpent(&mut self, game: &Game, own: Tint) {
        let parts = parts(game, self.frame);
        for (tint, (across, down)) in [(Tint::Shadow, (2, 3)), (own, (0, 0))] {
            for &(part, (x, y)) in &parts {
                self.put(self.art.serpent.sprite(tint, part), (x + across, y + down));
            }
        }
    }
}

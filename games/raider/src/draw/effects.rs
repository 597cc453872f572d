//! What is only for show: bursts, dust, glints and rising numbers.

use vhw::Rng;
use vhw_drivers::mode13::SCREEN;
use vhw_drivers::picture::{Picture, Rect};
use vhw_shell::{Ink, Lettering};

use super::{INK, Pen, Ramp, money};
use crate::files::room::Kind;
use crate::rules::{Event, FRAMES_A_TICK, Game, HERO_SIZE};

const MAX_SPECKS: usize = 600;
const LABEL_FRAMES: u32 = 45;
/// Specks move in these parts of a pixel.
const FINE: i32 = 64;

struct Speck {
    at: (i32, i32),
    speed: (i32, i32),
    color: u8,
    life: u32,
}

enum Look {
    Twinkle,
    Puff,
    Label(Ink, String),
}

struct Mark {
    look: Look,
    at: (i32, i32),
    age: u32,
}

pub struct Effects {
    rng: Rng,
    specks: Vec<Speck>,
    marks: Vec<Mark>,
}

impl Effects {
    pub fn new(seed: u64) -> Effects {
        Effects { rng: Rng::new(seed), specks: Vec::new(), marks: Vec::new() }
    }

    pub fn react(&mut self, event: Event, game: &Game) {
        let feet = (game.hero.x + HERO_SIZE / 2, game.hero.y + HERO_SIZE - 3);
        match event {
            Event::Entered => {
                self.specks.clear();
                self.marks.clear();
            }
            Event::Jumped => self.mark(Look::Puff, feet),
            Event::Landed => {
                [-7, 7].into_iter().for_each(|x| self.mark(Look::Puff, (feet.0 + x, feet.1)))
            }
            Event::Fired | Event::Ticked | Event::Barred(_) => {}
            Event::Sprang => self.mark(Look::Puff, feet),
            Event::Splashed => self.spray((feet.0, feet.1 - 6), Ramp::Cyan, 14),
            Event::Threw(at) => self.mark(Look::Puff, at),
            Event::Wounded(at) => self.spray(at, Ramp::Orange, 8),
            Event::Key(at) | Event::Switched(at) => {
                self.mark(Look::Twinkle, at);
                self.spray(at, Ramp::Yellow, 16);
            }
            Event::Crumbled(index) | Event::Opened(index) => {
                let thing = game.thing(Kind::Terrain, index);
                if let Some(sprite) = game.level.pictures.sprite(Kind::Terrain, thing, 0) {
                    for corner in super::terrain::squares(thing, thing.area(Kind::Terrain)) {
                        self.burst(sprite.picture(), corner);
                    }
                }
            }
            Event::Spent(at) => self.spray(at, Ramp::Green, 5),
            Event::Cash(at, amount) => {
                let (ink, sign) = if amount < 0 { (Ink::Red, "-") } else { (Ink::Gold, "") };
                self.mark(Look::Twinkle, at);
                self.spray(at, Ramp::Yellow, (amount.unsigned_abs() / 20).clamp(4, 30));
                if !(0..100).contains(&amount) {
                    let text = format!("{sign}{}", money(amount.abs().into()));
                    self.mark(Look::Label(ink, text), at);
                }
            }
            Event::Energy(at, amount) => {
                let (ink, ramp) =
                    if amount < 0 { (Ink::Red, Ramp::Red) } else { (Ink::Accent, Ramp::Green) };
                self.spray(at, ramp, 10);
                self.mark(Look::Label(ink, format!("{amount:+}")), at);
            }
            Event::Burst(corner, index) => {
                let (thing, ticks) =
                    (game.thing(Kind::Baddy, index), game.room_frames / FRAMES_A_TICK);
                if let Some(sprite) = game.level.pictures.sprite(Kind::Baddy, thing, ticks) {
                    self.burst(sprite.picture(), corner);
                }
            }
        }
    }

    /// Scatters a picture's own pixels from where they are.
    pub fn burst(&mut self, picture: &Picture, (left, top): (i32, i32)) {
        let extent = picture.extent();
        for y in (extent.y..extent.bottom()).step_by(2) {
            for x in (extent.x..extent.right()).step_by(2) {
                let color = picture.get(x, y);
                if color != 0 && color != INK {
                    let out =
                        (2 * (x - extent.x) - extent.width, 2 * (y - extent.y) - extent.height);
                    self.speck((left + x, top + y), (out.0 * 3, out.1 * 3 - 90), color, 50);
                }
            }
        }
    }

    /// A fountain of specks in the bright shades of a ramp.
    pub fn spray(&mut self, at: (i32, i32), ramp: Ramp, count: u32) {
        for _ in 0..count {
            let color = ramp.shade(self.rng.below(5) as u8);
            let speed = (self.rng.between(-30, 30), self.rng.between(-90, -20));
            self.speck(at, speed, color, 18 + count);
        }
    }

    pub fn twinkle(&mut self, at: (i32, i32)) {
        self.mark(Look::Twinkle, at);
    }

    fn speck(&mut self, (x, y): (i32, i32), speed: (i32, i32), color: u8, life: u32) {
        if self.specks.len() < MAX_SPECKS {
            let speed = (speed.0 + self.rng.between(-40, 40), speed.1 + self.rng.between(-40, 40));
            let life = life / 2 + self.rng.below(life);
            self.specks.push(Speck { at: (x * FINE, y * FINE), speed, color, life });
        }
    }

    fn mark(&mut self, look: Look, at: (i32, i32)) {
        self.marks.push(Mark { look, at, age: 0 });
    }

    pub fn tick(&mut self) {
        const GRAVITY: i32 = 6;
        self.specks.retain_mut(|speck| {
            speck.speed.1 += GRAVITY;
            speck.at = (speck.at.0 + speck.speed.0, speck.at.1 + speck.speed.1);
            speck.life -= 1;
            speck.life > 0 && speck.at.1 < SCREEN.height * FINE
        });
        self.marks.retain_mut(|mark| {
            mark.age += 1;
            mark.age < LABEL_FRAMES
        });
    }

    pub fn draw(&self, pen: &mut Pen) {
        for speck in &self.specks {
            let size = if speck.life > 10 { 2 } else { 1 };
            pen.fill(Rect::new(speck.at.0 / FINE, speck.at.1 / FINE, size, size), speck.color);
        }
        for &Mark { ref look, at: (x, y), age } in &self.marks {
            let sprite = match look {
                Look::Twinkle => pen.art.twinkle(age / 4),
                Look::Puff => pen.art.puff(age / 4),
                Look::Label(ink, text) => {
                    let (x, y) = (x.clamp(18, 302), (y - 14 - age as i32 / 3).max(0));
                    pen.caption(*ink, text, (x, y));
                    None
                }
            };
            if let Some(sprite) = sprite {
                let picture = sprite.picture();
                pen.put(sprite, (x - picture.width() / 2, y - picture.height() / 2));
            }
        }
    }
}

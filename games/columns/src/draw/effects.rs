//! Glints, sparks and floating words. None of them touches the rules.

use vhw::Rng;
use vhw_drivers::bitmap::with_opacity;
use vhw_drivers::dac::Rgb;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::grouped;
use vhw_shell::{Ink, Lettering};

use super::{Kit, Pen};
use crate::rules::{Event, Game, HEIGHT, Jewel, KINDS, Phase, Place, WIDTH};
use crate::skin::{GEM, Point};

/// Sparks move in sixteenths of a pixel.
const FINE: i32 = 16;
const SPARK_TICKS: u32 = 36;
const WORD_TICKS: u32 = 56;
const BANNER_TICKS: u32 = 80;
/// For the second step of a chain, and on.
const PRAISE: [&str; 5] = ["Good", "Splendid", "Brilliant", "Dazzling", "Flawless"];
const GLINT_TICKS: u32 = 33;

struct Spark {
    at: Point,
    speed: Point,
    color: Rgb,
    /// Under 0 it is still waiting.
    age: i32,
}

pub struct Effects {
    sparks: Vec<Spark>,
    words: Vec<(String, Point, u32)>,
    glints: Vec<(Place, u32)>,
    /// Two lines across the field, and their age.
    banner: Option<([String; 2], u32)>,
    /// Whether chains and levels get a banner and fireworks.
    pub is_lavish: bool,
    rng: Rng,
}

impl Effects {
    pub fn new() -> Effects {
        Effects {
            sparks: Vec::new(),
            words: Vec::new(),
            glints: Vec::new(),
            banner: None,
            is_lavish: false,
            rng: Rng::new(0),
        }
    }

    pub fn tick(&mut self, game: &Game) {
        self.sparks.retain_mut(|spark| {
            spark.age += 1;
            if spark.age > 0 {
                spark.at = (spark.at.0 + spark.speed.0, spark.at.1 + spark.speed.1);
                spark.speed.1 += 3;
            }
            spark.age < SPARK_TICKS as i32
        });
        self.banner = self
            .banner
            .take()
            .map(|(lines, age)| (lines, age + 1))
            .filter(|it| it.1 < BANNER_TICKS);
        self.words.iter_mut().for_each(|word| word.2 += 1);
        self.words.retain(|word| word.2 < WORD_TICKS);
        self.glints.iter_mut().for_each(|glint| glint.1 += 1);
        let is_still = matches!(game.phase, Phase::Steering(_));
        self.glints.retain(|glint| is_still && glint.1 < GLINT_TICKS);
        let place = (self.rng.below(WIDTH as u32) as usize, self.rng.below(HEIGHT as u32) as usize);
        if is_still && game.field.get(place).is_some() && self.rng.chance(1, 9) {
            self.glints.push((place, 0));
        }
    }

    pub fn react(&mut self, event: &Event, game: &Game, kit: &Kit) {
        let field = kit.field();
        let middle = field.x + field.width / 2;
        match event {
            Event::Matched { places, points, chain } => {
                for (place, jewel) in game.field.jewels().filter(|it| places.contains(&it.0)) {
                    self.burst(
                        kit,
                        kit.corner(place),
                        jewel,
                        if self.is_lavish { 4 + 3 * (*chain).min(4) } else { 6 },
                        10,
                    );
                }
                let (x, y) = kit.corner(places[places.len() / 2]);
                let x = (x + GEM / 2).clamp(field.x + GEM, field.right() - GEM);
                self.words.push((grouped(*points), (x, y.max(field.y + GEM) + 8), 0));
                if *chain > 1 && self.is_lavish {
                    let praise = PRAISE[(*chain as usize - 2).min(PRAISE.len() - 1)];
                    self.proclaim(
                        kit,
                        [format!("Chain of {chain}"), format!("{praise}!")],
                        *chain - 1,
                    );
                } else if *chain > 1 {
                    self.words.retain(|word| !word.0.starts_with("CHAIN"));
                    self.words.push((format!("CHAIN X{chain}"), (middle, field.y + 110), 0));
                }
            }
            Event::LevelUp if self.is_lavish => {
                let lines = [
                    format!("Level {}", game.score.level),
                    format!("{} a jewel", 10 * game.score.level),
                ];
                self.proclaim(kit, lines, 6);
            }
            Event::LevelUp => {
                self.words.push((
                    format!("LEVEL {}!", game.score.level),
                    (middle, field.y + 70),
                    0,
                ));
            }
            Event::Landed(_) | Event::Rotated => {}
        }
    }

    /// Puts up a banner, and lets off fireworks on each side of the field in turn.
    fn proclaim(&mut self, kit: &Kit, lines: [String; 2], fireworks: u32) {
        self.banner = Some((lines, 0));
        for number in 0..fireworks.min(6) as i32 {
            let (x, y) = (
                [-70, 230][number as usize % 2] + self.rng.between(-30, 30),
                self.rng.between(180, 330),
            );
            self.burst(
                kit,
                (kit.field().x + x, kit.field().y + y),
                number as Jewel,
                22,
                8 * number,
            );
        }
    }

    /// Now and then, a firework over the field.
    pub fn celebrate(&mut self, kit: &Kit) {
        if self.rng.chance(1, 14) {
            let (x, y) = (self.rng.between(-100, 260), self.rng.between(20, 300));
            let jewel = self.rng.below(KINDS.into()) as Jewel;
            self.burst(kit, (kit.field().x + x, kit.field().y + y), jewel, 30, 0);
        }
    }

    fn burst(&mut self, kit: &Kit, (x, y): Point, jewel: Jewel, sparks: u32, delay: i32) {
        let at = ((x + GEM / 2) * FINE, (y + GEM / 2) * FINE);
        for _ in 0..sparks {
            let across = self.rng.between(-44, 44);
            let most = (46 * 46 - across * across).isqrt();
            let speed = (across, self.rng.between(-most, most) - 24);
            let color = kit.gems[usize::from(jewel)].color;
            self.sparks.push(Spark { at, speed, color, age: -delay });
        }
    }

    pub fn draw(&self, pen: &mut Pen, game: &Game) {
        let kit = &pen.art.kit;
        for &(place, age) in &self.glints {
            let gem = &kit.gems[usize::from(game.field.get(place).unwrap_or(0))];
            let (x, y) = kit.corner(place);
            pen.twinkle((x + gem.highlight.0, y + gem.highlight.1), age);
        }
        for spark in self.sparks.iter().filter(|spark| spark.age > 0) {
            let (x, y, size) = (spark.at.0 / FINE, spark.at.1 / FINE, 4 - spark.age / 12);
            let color = if spark.age % 10 == 9 { [255; 3] } else { spark.color };
            pen.fill(Rect::new(x, y, size, size), with_opacity(color, 255));
        }
        if let Some(([heading, print], age)) = &self.banner {
            let (field, open) = (kit.field(), (*age).min(BANNER_TICKS - age).min(7) as i32);
            let band = Rect::new(field.x, field.y + 130 - 4 * open, field.width, 8 * open);
            pen.fill(band, [60, 20, 110, 170]);
            pen.outline(band, 2, [255, 214, 100, 255]);
            if open == 7 {
                let middle = field.x + field.width / 2;
                pen.heading(Ink::Gold, heading, (middle, band.y + 7));
                pen.caption(Ink::Plain, print, (middle, band.y + 34));
                pen.twinkle((field.x + 3 * *age as i32 % field.width, band.y), age % 33);
            }
        }
        for (text, (x, y), age) in &self.words {
            pen.cast.opacity(((WORD_TICKS - age) * 20).min(255) as u8);
            pen.shout(text, (*x, y - *age as i32 / 2));
        }
        pen.cast.opacity(255);
    }
}

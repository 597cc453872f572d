//! Glints, sparks and floating words. None of them touches the rules.

use vhw::Rng;
use vhw_drivers::bitmap::with_opacity;
use vhw_drivers::dac::Rgb;
use vhw_drivers::picture::Rect;

use super::{Kit, Pen};
use crate::rules::{Event, Game, HEIGHT, Jewel, KINDS, Phase, Place, WIDTH};
use crate::skin::{GEM, Point};

/// Sparks move in sixteenths of a pixel.
const FINE: i32 = 16;
const SPARK_TICKS: u32 = 36;
const WORD_TICKS: u32 = 56;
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
    rng: Rng,
}

impl Effects {
    pub fn new() -> Effects {
        Effects { sparks: Vec::new(), words: Vec::new(), glints: Vec::new(), rng: Rng::new(0) }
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
                    self.burst(kit, kit.corner(place), jewel, 6, 10);
                }
                let (x, y) = kit.corner(places[places.len() / 2]);
                let x = (x + GEM / 2).clamp(field.x + GEM, field.right() - GEM);
                self.words.push((points.to_string(), (x, y.max(field.y + GEM) + 8), 0));
                if *chain > 1 {
                    self.words.retain(|word| !word.0.starts_with("CHAIN"));
                    self.words.push((format!("CHAIN X{chain}"), (middle, field.y + 110), 0));
                }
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
        for (text, (x, y), age) in &self.words {
            pen.cast.opacity(((WORD_TICKS - age) * 20).min(255) as u8);
            pen.shout(text, (*x, y - *age as i32 / 2));
        }
        pen.cast.opacity(255);
    }
}

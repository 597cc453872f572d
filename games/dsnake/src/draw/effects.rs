//! Explosions, smoke, crumbs and floating words. None of it touches the rules.

use vhw_drivers::dac::Rgb;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::{Align, grouped};
use vhw_drivers::vesa::SCREEN;
use vhw_shell::{Ink, Lettering, Size};

use super::{Pen, Point, centre};
use crate::rules::{Event, Game, Kind, Power};

/// Where crumbs fly, in sixteenths of a pixel a frame.
const SPRAY: [Point; 9] =
    [(-26, -22), (21, -30), (-9, -38), (31, -9), (-33, -3), (7, -20), (15, 6), (-15, 4), (2, -46)];
/// Below the panel.
const ARENA: Rect = Rect::new(0, 60, 640, 420);

enum Look {
    Blast,
    Puff,
    Sparkle,
    Crumbs(Rgb),
    /// Something on its way into the snake's mouth.
    Morsel(Kind),
    Words(Size, Ink, String),
}

impl Look {
    fn frames(&self) -> i32 {
        match self {
            Look::Morsel(_) => 7,
            Look::Puff | Look::Sparkle | Look::Crumbs(_) => 24,
            Look::Blast => 36,
            Look::Words(..) => 60,
        }
    }
}

struct Effect {
    look: Look,
    at: Point,
    /// Negative until it starts.
    age: i32,
}

#[derive(Default)]
pub struct Effects(Vec<Effect>);

fn color(kind: Kind) -> Rgb {
    match kind {
        Kind::Food(_) | Kind::Gift => [255, 200, 50],
        Kind::Megafood(_) | Kind::Generator => [240, 90, 220],
        Kind::Frog { .. } => [90, 240, 190],
        Kind::Candy | Kind::RedMushroom => [255, 90, 80],
        Kind::BlueMushroom | Kind::BlueWall => [100, 160, 255],
        Kind::Stone(_) | Kind::GreyWall | Kind::Rock => [190, 190, 190],
    }
}

fn name(power: Power) -> &'static str {
    match power {
        Power::Antidote => "Antidote",
        Power::Candy => "Candy canes",
        Power::Diet => "Diet pill",
        Power::Doubler => "Doubler",
        Power::Dynamite => "Dynamite",
        Power::Reverse => "Reverse",
        Power::Shield => "Shield",
        Power::Tripler => "Tripler",
        Power::Gold => "Gold",
        Power::Life => "A life",
    }
}

/// A height so far above another or, near the top, below it, so as not to hide the head.
fn drifted(y: i32, distance: i32) -> i32 {
    if y < 140 { y + distance } else { y - distance }
}

impl Effects {
    /// Lets a frame pass, in which these things have happened.
    pub fn tick(&mut self, game: &Game, events: &[Event]) {
        self.0.retain_mut(|effect| {
            effect.age += 1;
            effect.age < effect.look.frames()
        });
        let head = centre(game.snake.head().cell);
        let mut add = |look, at: Point, delay: i32| {
            // New words take the place of any that they would run into.
            let is_near =
                |other: Point| (other.0 - at.0).abs() < 190 && (other.1 - at.1).abs() < 130;
            if matches!(look, Look::Words(..)) {
                self.0.retain(|old| !(matches!(old.look, Look::Words(..)) && is_near(old.at)));
            }
            self.0.push(Effect { look, at, age: -delay });
        };
        for event in events {
            match *event {
                Event::Appeared(cell, kind) if kind.is_wall() => add(Look::Puff, centre(cell), 0),
                Event::Turned(cell, _) | Event::Vanished(cell, _) | Event::Shrank(cell) => {
                    add(Look::Puff, centre(cell), 0)
                }
                Event::Appeared(cell, _) => add(Look::Sparkle, centre(cell), 0),
                Event::Ate { kind, points, is_immune, .. } => {
                    add(Look::Morsel(kind), head, 0);
                    add(Look::Crumbs(color(kind)), head, 4);
                    let size = if points >= 100 { Size::Large } else { Size::Small };
                    if kind == Kind::RedMushroom && !is_immune {
                        add(Look::Words(Size::Large, Ink::Red, "Poison!".into()), head, 0);
                    } else if points > 0 {
                        add(
                            Look::Words(size, Ink::Plain, format!("+{}", grouped(points.into()))),
                            head,
                            0,
                        );
                    }
                }
                Event::Tailbite { points, ref lost } => {
                    for (delay, &cell) in (0..).zip(lost) {
                        add(Look::Crumbs([130, 220, 60]), centre(cell), delay / 8);
                        add(Look::Puff, centre(cell), delay / 8);
                    }
                    add(
                        Look::Words(Size::Large, Ink::Accent, format!("Tailbite +{points}")),
                        head,
                        0,
                    );
                }
                Event::Got(power) => {
                    add(Look::Words(Size::Small, Ink::Gold, name(power).into()), head, 0)
                }
                Event::Demolished(cell, kind) => {
                    let (x, y) = centre(cell);
                    add(Look::Crumbs(color(kind)), (x, y), 0);
                    add(Look::Blast, (x, y), -((x + y) / 20 % 4));
                }
                Event::Crashed => {
                    let (across, down) = game.snake.heading().offset();
                    let nose = (head.0 + 10 * across, head.1 + 10 * down);
                    add(Look::Puff, nose, 0);
                    add(Look::Crumbs([255, 255, 170]), nose, 0);
                    (0..4).for_each(|n| {
                        add(Look::Sparkle, (head.0 - 12 + 8 * n, head.1 - 12), 5 * n)
                    });
                }
                Event::Reversed | Event::Restarted | Event::Filled => add(Look::Sparkle, head, 0),
                Event::Counted(..) | Event::WoreOff(_) | Event::Refused => {}
                Event::Detonated | Event::Shielded => {}
            }
        }
    }

    /// What lies under the snake.
    pub fn draw_morsels(&self, pen: &mut Pen) {
        for Effect { look, at, age } in &self.0 {
            if let Look::Morsel(kind) = *look {
                pen.put_faded(pen.art.item(kind, 0), *at, 330 - 40 * age);
            }
        }
    }

    pub fn draw(&self, pen: &mut Pen) {
        pen.cast.clip(ARENA);
        for &Effect { ref look, at: (x, y), age } in self.0.iter().filter(|effect| effect.age >= 0)
        {
            let cel = (age * 12 / look.frames()) as usize;
            let fading = (24 * (look.frames() - age)).min(255) as u8;
            match look {
                Look::Morsel(_) => {}
                Look::Blast => pen.put(&pen.art.blast[cel], (x, y)),
                Look::Puff => pen.put(&pen.art.puff[cel], (x, y)),
                Look::Sparkle => pen.put(&pen.art.sparkle[cel], (x, y)),
                &Look::Crumbs([r, g, b]) => {
                    for (side, (across, down)) in [3, 2].into_iter().cycle().zip(SPRAY) {
                        let (x, y) = (x + across * age / 16, y + (down + 3 * age / 2) * age / 16);
                        pen.fill(Rect::new(x, y, side, side), [r, g, b, fading]);
                    }
                }
                Look::Words(size, ink, text) => {
                    let half = pen.art.font(*size, *ink).width(text) / 2 + 4;
                    let at = (x.clamp(half, 640 - half), drifted(y, 26 + age / 3) - 8);
                    pen.cast.opacity(fading);
                    // On a dark tag, words are not taken for something to eat.
                    let height = if *size == Size::Small { 18 } else { 25 };
                    pen.fill(Rect::new(at.0 - half, at.1 - 2, 2 * half, height), [0, 0, 0, 150]);
                    pen.text((*size, *ink), text, at, Align::Centre);
                }
            }
            pen.cast.opacity(255);
        }
        pen.cast.clip(SCREEN);
    }
}

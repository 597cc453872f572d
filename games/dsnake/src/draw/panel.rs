//! The panel above the arena. Its wells are part of the backdrop.

use vhw_drivers::picture::Rect;
use vhw_drivers::scores::Entry;
use vhw_drivers::text::{Align, grouped};
use vhw_shell::{Ink, Lettering, Size, clock};

use super::{Icon, Pen};
use crate::rules::{BOMB_STICKS, Count, Game, Goal, MAX_BAGS, MAX_HELD, Mode, Spell, Ware};

/// The left edges of the wells for what is held and for what is active.
const HELD: i32 = 298;
const ACTIVE: i32 = 494;
/// The middles of the two rows of what is held.
const ROWS: [i32; 2] = [18, 42];
const WARES: [Ware; 6] =
    [Ware::Shield, Ware::Antidote, Ware::Diet, Ware::Multiplier, Ware::Reverse, Ware::Bomb];

/// The next high score to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A place, from 1, and its score.
    Place(usize, u64),
    /// There is nothing above the player.
    Top,
    /// The list is empty.
    Unset,
}

impl Target {
    pub fn of(list: &[Entry], score: u64) -> Target {
        let above = list.partition_point(|entry| entry.score >= score);
        let beyond = if list.is_empty() { Target::Unset } else { Target::Top };
        list[..above].last().map_or(beyond, |entry| Target::Place(above, entry.score))
    }
}

/// A goal, as it is put to the player.
pub fn order(goal: Goal) -> String {
    match goal {
        Goal::Food(count) => format!("Eat {count} fruit"),
        Goal::Length(length) => format!("Grow to {length}"),
        Goal::Points(points) => format!("Score {} more", grouped(points.into())),
    }
}

impl Pen<'_> {
    pub fn panel(&mut self, game: &Game, target: Target) {
        self.reading(60, "Score", Ink::Gold, &grouped(game.score));
        match (game.progress(), target) {
            (Some((goal, done, wanted)), _) => {
                let label = match goal {
                    Goal::Food(_) => "Fruit to go",
                    Goal::Length(_) => "To grow",
                    Goal::Points(_) => "To score",
                };
                self.fill(Rect::new(122, 50, (96 * done / wanted) as i32, 3), [130, 240, 90, 255]);
                self.reading(170, label, Ink::Plain, &grouped((wanted - done).into()))
            }
            (_, Target::Place(place, score)) => {
                self.reading(170, &format!("Beat no. {place}"), Ink::Plain, &grouped(score))
            }
            (_, Target::Top) => self.reading(170, "High score", Ink::Gold, "Yours!"),
            (_, Target::Unset) => self.reading(170, "High score", Ink::Plain, "None"),
        }
        self.reading(259, "Length", Ink::Plain, &game.snake.length().to_string());
        match game.setup.mode {
            Mode::Deluxe => self.held(game),
            Mode::Cash => self.shop(game),
            mode => {
                self.reading(HELD + 95, mode.title(), Ink::Plain, game.setup.speed.title());
                let time = clock(game.tally().get(Count::Seconds));
                return self.reading(ACTIVE + 70, "Time", Ink::Plain, &time);
            }
        }
        if game.setup.three_lives {
            self.stock(Icon::Life, game.lives, game.setup.lives(), (HELD + 140, ROWS[0]), 18);
        }
        self.active(game);
    }

    /// The panel of a match: both scores, the time, and what this side holds or the series' standing.
    pub fn match_panel(
        &mut self,
        games: [&Game; 2],
        names: &[String; 2],
        seconds: u32,
        standing: [&str; 2],
    ) {
        for (side, (x, ink)) in [(60, Ink::Gold), (170, Ink::Red)].into_iter().enumerate() {
            let name = self.wrap(&names[side], 100).first().copied().unwrap_or_default();
            self.reading(x, name, ink, "");
            self.text((Size::Large, ink), &grouped(games[side].score), (x + 48, 28), Align::Right);
        }
        self.small(Ink::Plain, "YOU", (11, 33), Align::Left);
        self.reading(
            259,
            "Time",
            if seconds > 10 { Ink::Plain } else { Ink::Red },
            &clock(seconds),
        );
        match games[0].setup.mode {
            Mode::Deluxe => self.held(games[0]),
            mode => self.reading(HELD + 95, "Game", Ink::Plain, mode.title()),
        }
        if Spell::ALL.into_iter().any(|spell| games[0].powers.has(spell)) {
            self.active(games[0]);
        } else {
            self.reading(ACTIVE + 70, standing[0], Ink::Plain, standing[1]);
        }
    }

    #[track_caller]
    fn reading(&mut self, x: i32, label: &str, ink: Ink, value: &str) {
        self.caption(Ink::Accent, label, (x, 11));
        let is_long = self.art.font(Size::Large, ink).width(value) > 102 && x < HELD;
        let size = if is_long { Size::Small } else { Size::Large };
        self.text((size, ink), value, (x, 28), Align::Centre);
    }

    /// A row of things, with a ghost for each that is lacking.
    #[track_caller]
    fn stock(&mut self, icon: Icon, held: u32, most: u32, (x, y): (i32, i32), pitch: i32) {
        for place in 0..most {
            let opacity = if place < held { 255 } else { 44 };
            self.put_faded(self.art.icon(icon), (x + place as i32 * pitch, y), opacity);
        }
    }

    fn held(&mut self, game: &Game) {
        let powers = &game.powers;
        let has_bomb = powers.dynamite == BOMB_STICKS;
        if has_bomb {
            self.fill(
                Rect::new(HELD + 3, 7, 92, 23),
                [255, 110, 20, 30 + self.wave(60, 130) as u8],
            );
        }
        self.stock(Icon::Dynamite, powers.dynamite, BOMB_STICKS, (HELD + 16, ROWS[0]), 19);
        self.stock(Icon::Bomb, has_bomb.into(), 1, (HELD + 80, ROWS[0]), 0);
        self.stock(Icon::Reverse, powers.reverses, MAX_HELD, (HELD + 18, ROWS[1]), 24);
        self.stock(Icon::Shield, powers.shields, MAX_HELD, (HELD + 128, ROWS[1]), 23);
    }

    /// The bags, and the price list with what they would buy lit.
    fn shop(&mut self, game: &Game) {
        self.stock(Icon::Gold, game.powers.bags, MAX_BAGS, (HELD + 14, ROWS[0]), 20);
        for (x, ware) in (HELD + 13..).step_by(31).zip(WARES) {
            self.cast.opacity(if game.powers.bags >= ware.price() { 255 } else { 90 });
            self.icon(ware.into(), (x, ROWS[1]));
            self.caption(Ink::Gold, &ware.price().to_string(), (x + 13, 40));
        }
        self.cast.opacity(255);
    }

    /// Each spell with its seconds, and a bar that runs down.
    fn active(&mut self, game: &Game) {
        let spells: Vec<Spell> =
            Spell::ALL.into_iter().filter(|&spell| game.powers.has(spell)).collect();
        if spells.is_empty() {
            self.caption(Ink::Accent, game.setup.mode.title(), (ACTIVE + 70, 15));
            self.caption(Ink::Plain, game.setup.speed.title(), (ACTIVE + 70, 32));
        }
        for (x, spell) in (ACTIVE + 16..).step_by(27).zip(spells) {
            let left = game.powers.steps_left(spell);
            let seconds = left.div_ceil(game.setup.speed.steps_a_second());
            let (ink, color) = match seconds {
                ..=3 => (Ink::Red, [255, 80, 80, 255]),
                _ => (Ink::Plain, [130, 240, 90, 255]),
            };
            self.icon(spell.into(), (x, 19));
            self.fill(Rect::new(x - 11, 33, 22, 4), [0, 0, 0, 255]);
            self.fill(
                Rect::new(x - 11, 33, (22 * left).div_ceil(spell.duration()) as i32, 4),
                color,
            );
            self.caption(ink, &seconds.to_string(), (x, 39));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_target_is_the_next_score_up_the_list() {
        let entry = |score| Entry { score, name: "A".into(), details: vec![], when: String::new() };
        let targets =
            [0, 100, 101, 900, 901].map(|score| Target::of(&[900, 500, 100].map(entry), score));
        use Target::{Place, Top};
        assert_eq!(targets, [Place(3, 100), Place(3, 100), Place(2, 500), Place(1, 900), Top]);
    }
}

//! The status line, notices, and the lower parts of the title and the ending.

use vhw::Pc;
use vhw_drivers::ega::{self, Page, Sprite};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::{Align, Font, grouped};

use super::art::Art;
use super::cast::Cast;
use super::color::*;
use crate::files::HighScores;
use crate::rules::game::{BAG_POINTS, DOT_POINTS, Game};
use crate::rules::skill::Skill;

const MIDDLE: i32 = 320;

/// A box with a bevelled rim of two colours, the lighter first.
#[track_caller]
fn plaque(pc: &mut Pc, page: Page, area: Rect, [light, dark]: [u8; 2], fill: u8) {
    let Rect { x, y, width, height } = area;
    page.bar(pc, area, dark);
    page.bar(pc, Rect::new(x, y, width - 2, height - 1), light);
    page.bar(pc, Rect::new(x + 2, y + 1, width - 4, height - 2), fill);
}

/// A score in seven characters at most, of which only the fourth from the right can be a mark.
fn abridged(score: u32) -> String {
    match score / 1_000_000 {
        0 => grouped(score.into()),
        millions => format!("{}.{:02}M", millions.min(999), score / 10_000 % 100),
    }
}

/// The line above the maze.
pub struct Status {
    skill: usize,
    high_score: u32,
    is_demo: bool,
    /// The score and the bags left, as they are on the screen.
    shown: Option<(u32, usize)>,
}

impl Status {
    const LINE: Rect = Rect::new(0, 0, 640, 28);
    /// Each gauge's label, left edge and width.
    const GAUGES: [(&str, i32, i32); 5] = [
        ("SCORE", 0, 176),
        ("BAGS", 176, 96),
        ("LEVEL", 272, 120),
        ("SKILL", 392, 80),
        ("HIGH", 472, 168),
    ];

    /// `skill` counts from 0.
    pub fn new(skill: usize, high_score: u32, is_demo: bool) -> Status {
        Status { skill, high_score, is_demo, shown: None }
    }

    fn gauge(pc: &mut Pc, art: &Art, index: usize, font: &Font<Sprite>, value: &str) {
        let (label, x, width) = Status::GAUGES[index];
        let area = Rect::new(x, 1, width, 25);
        let room = width - 16 - art.label.width(label);
        let font = if font.width(value) <= room { font } else { &art.small };
        plaque(pc, Page::HIDDEN, Rect { x: x + 1, width: width - 2, ..area }, [SKY, BLUE], BLACK);
        Page::HIDDEN.text(pc, &art.label, (x + 7, 10), Align::Left, label);
        Page::HIDDEN.text(
            pc,
            font,
            (area.right() - 7, 14 - font.height() / 2),
            Align::Right,
            value,
        );
        ega::reveal(pc, area);
    }

    /// Repaints the digits of a gauge that differ between two texts of one length.
    fn count(pc: &mut Pc, art: &Art, index: usize, [old, new]: [String; 2]) {
        let (_, x, width) = Status::GAUGES[index];
        for (place, (old, new)) in (1..).zip(old.chars().rev().zip(new.chars().rev())) {
            if old != new {
                // The fourth place is a comma's, and half as wide.
                let left = x + width - 16 * place - if place < 4 { 8 } else { 0 };
                let cell = Rect::new(left, 5, if place == 4 { 8 } else { 16 }, 18);
                Page::HIDDEN.put(pc, cell, |_, _| BLACK);
                Page::HIDDEN.text(
                    pc,
                    &art.gold,
                    (cell.x + cell.width / 2, cell.y),
                    Align::Centre,
                    &new.to_string(),
                );
                ega::reveal(pc, cell);
            }
        }
    }

    pub(super) fn draw(&self, pc: &mut Pc, art: &Art, game: &Game) {
        Page::HIDDEN.bar(pc, Status::LINE, BLACK);
        (0..2).for_each(|index| Status::gauge(pc, art, index, &art.gold, ""));
        Status::gauge(pc, art, 2, &art.steel, &format!("{}/{}", game.number, game.course.levels));
        Status::gauge(pc, art, 3, &art.steel, &(self.skill + 1).to_string());
        let high = if self.is_demo { "DEMO".into() } else { abridged(self.high_score) };
        Status::gauge(pc, art, 4, &art.steel, &high);
    }

    pub(super) fn update(&mut self, pc: &mut Pc, art: &Art, game: &Game) {
        let (score, bags) = (game.score, game.level.bags.len());
        let before = self.shown.replace((score, bags));
        if before == self.shown {
            return;
        }
        let text = |(score, bags): (u32, usize)| [abridged(score), bags.to_string()];
        let (old, new) = (before.map(text).unwrap_or_default(), text((score, bags)));
        for (index, places) in [7, 3].into_iter().enumerate() {
            Status::count(
                pc,
                art,
                index,
                [&old, &new].map(|text| format!("{:>places$}", text[index])),
            );
        }
        if score > self.high_score && before.is_none_or(|before| before.0 <= self.high_score) {
            Status::gauge(pc, art, 4, &art.gold, if self.is_demo { "DEMO" } else { "YOURS!" });
        }
    }
}

/// Shows a heading, some lines and a hint over the maze, and returns the area that it covers.
pub fn notice(pc: &mut Pc, art: &Art, heading: &str, lines: &[String], hint: &str) -> Rect {
    let height = 58 + 16 * lines.len() as i32;
    let area = Rect::new(MIDDLE - 156, 180 - height / 2, 312, height);
    let whole = Rect::new(area.x - 2, area.y - 2, area.width + 10, area.height + 8);
    Page::SHOWN.bar(pc, whole, BLACK);
    plaque(pc, Page::SHOWN, area, [YELLOW, BROWN], ORANGE);
    let inner = Rect::new(area.x + 4, area.y + 3, area.width - 8, area.height - 6);
    plaque(pc, Page::SHOWN, inner, [BROWN, YELLOW], BLACK);
    Page::SHOWN.text(pc, &art.gold, (MIDDLE, area.y + 11), Align::Centre, heading);
    for (row, line) in (0..).zip(lines) {
        Page::SHOWN.text(pc, &art.plain, (MIDDLE, area.y + 35 + 16 * row), Align::Centre, line);
    }
    Page::SHOWN.text(pc, &art.label, (MIDDLE, area.bottom() - 18), Align::Centre, hint);
    whole
}

/// The title's instructions, on the hidden page.
pub fn instructions(
    pc: &mut Pc,
    art: &Art,
    cast: &Cast,
    warning: Option<&str>,
    mazes: Option<&str>,
) {
    let (least, most) = BAG_POINTS.into_inner();
    let legend = [
        ("You", format!("One life. {DOT_POINTS} points a dot.")),
        ("Gold", format!("{least} to {most}. Take it all.")),
        ("Squasher", "Hammers through walls.".into()),
        ("Squisher", "Charges if it sees you.".into()),
    ];
    for (index, (sprite, (name, text))) in (0..).zip(cast.portraits().into_iter().zip(legend)) {
        let (x, y) = (18 + index / 2 * 312, 227 + index % 2 * 17);
        Page::HIDDEN.sprite(pc, x, y, sprite);
        Page::HIDDEN.text(pc, &art.bright, (x + 22, y + 1), Align::Left, name);
        Page::HIDDEN.text(pc, &art.plain, (x + 68 + index / 2 * 30, y + 1), Align::Left, &text);
    }
    let keys = "Arrows or A Z < > walk   Space stops   P pauses   S sound   Esc quits";
    Page::HIDDEN.text(pc, &art.label, (MIDDLE, 266), Align::Centre, keys);
    let mazes = mazes.map_or(String::new(), |title| format!("   P picks mazes: {title:.20}"));
    let credit = format!("After the 1990 game by SPETER Software{mazes}");
    let (font, last) = match warning {
        Some(warning) => (&art.small, warning),
        None => (&art.label, &*credit),
    };
    Page::HIDDEN.text(pc, font, (MIDDLE, 340), Align::Centre, last);
}

/// The title's row of skills, each with its high score.
pub fn skills(pc: &mut Pc, art: &Art, scores: &HighScores, chosen: usize) {
    for (index, (skill, &score)) in Skill::ALL.iter().zip(&scores.0).enumerate() {
        let area = Rect::new(6 + 70 * index as i32, 279, 68, 42);
        let (rim, fill, digit, name) = if index == chosen {
            ([YELLOW, ORANGE], BLOOD, &art.gold, &art.small)
        } else {
            ([BLUE, BLUE], DEEP, &art.steel, &art.label)
        };
        let (x, y) = (area.x + area.width / 2, area.y);
        let best = abridged(score);
        plaque(pc, Page::HIDDEN, area, rim, fill);
        Page::HIDDEN.text(pc, digit, (x, y + 3), Align::Centre, &(index + 1).to_string());
        Page::HIDDEN.text(pc, name, (x, y + 22), Align::Centre, skill.name);
        Page::HIDDEN.text(pc, &art.small, (x, y + 32), Align::Centre, &best);
    }
    let prompt = "Choose a skill, press Enter, and beat its high score";
    Page::HIDDEN.text(pc, &art.bright, (MIDDLE, 324), Align::Centre, prompt);
    ega::reveal(pc, Rect::new(0, 279, 640, 60));
}

/// The words under the ending's picture, on the hidden page.
pub fn epilogue(pc: &mut Pc, art: &Art, heading: &str, lines: &[String], hint: &str) {
    Page::HIDDEN.text(pc, &art.gold, (MIDDLE, 270), Align::Centre, heading);
    for (row, line) in (0..).zip(lines) {
        Page::HIDDEN.text(pc, &art.plain, (MIDDLE, 296 + 16 * row), Align::Centre, line);
    }
    Page::HIDDEN.text(pc, &art.label, (MIDDLE, 336), Align::Centre, hint);
}

//! A level in play: what moves over the scenery, and the status line.

use vhw::Pc;
use vhw_drivers::ega::{self, Page, SCREEN, Sprite};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;

use super::art::{Art, Theme};
use super::cast::{Cast, FLATTENINGS};
use super::color::*;
use super::panels::Status;
use super::scenery::{self, ARENA, HEIGHT, ORIGIN, WIDTH, area_of};
use crate::rules::game::{Event, Game};
use crate::rules::level::Level;
use crate::rules::maze::{COLUMNS, ROWS, Square};
use crate::rules::walker::Walker;

/// A speck of gold or rubble, in sixteenths of a pixel.
struct Speck {
    at: (i32, i32),
    speed: (i32, i32),
    color: u8,
    frames_left: u32,
}

/// A bag's worth, rising from where it was.
struct Tag {
    square: Square,
    worth: u32,
    age: i32,
}

pub struct Field<'a> {
    art: &'a Art,
    cast: &'a Cast,
    pub theme: &'a Theme,
    status: Status,
    /// Where the shown page differs from the hidden one.
    stale: Vec<Rect>,
    specks: Vec<Speck>,
    tag: Option<Tag>,
    frame: u32,
    /// How far brackets stand from the man, to show where he is.
    pub brackets: Option<i32>,
    /// How flat the man is, once he is caught.
    pub flattening: Option<usize>,
}

fn corner_of(walker: &Walker) -> (i32, i32) {
    let (x, y) = walker.position(WIDTH, HEIGHT);
    (ORIGIN.0 + x, ORIGIN.1 + y)
}

impl<'a> Field<'a> {
    /// Draws a level on both pages.
    pub fn new(
        pc: &mut Pc,
        art: &'a Art,
        cast: &'a Cast,
        game: &Game,
        status: Status,
    ) -> Field<'a> {
        let theme = art.theme(game.number);
        let whole = [Square { x: -1, y: -1 }, Square { x: COLUMNS, y: ROWS }];
        scenery::draw(pc, &game.level, theme, cast, whole);
        let mut field = Field {
            art,
            cast,
            theme,
            status,
            stale: vec![SCREEN],
            specks: Vec::new(),
            tag: None,
            frame: 0,
            brackets: None,
            flattening: None,
        };
        field.status.draw(pc, art, game);
        field.draw(pc, game);
        field
    }

    /// Has an area restored by the next [`Field::draw`].
    pub fn spoil(&mut self, area: Rect) {
        self.stale.push(area);
    }

    pub fn note(&mut self, pc: &mut Pc, level: &Level, event: Event) {
        let (middle, reach) = match event {
            Event::Dot(square) => (square, 0),
            Event::Bag(square, worth) => {
                self.tag = Some(Tag { square, worth, age: 0 });
                self.burst(square, 10, [YELLOW, WHITE]);
                (square, 0)
            }
            Event::Breach(wall) => {
                self.burst(wall, 12, [WALL + 2, WALL + 3]);
                (wall, 1)
            }
            Event::Blow(wall) => return self.burst(wall, 4, [WHITE, WALL + 3]),
            Event::Charge => return,
        };
        let corners = [-reach, reach].map(|by| Square { x: middle.x + by, y: middle.y + by });
        self.stale.push(scenery::draw(pc, level, self.theme, self.cast, corners));
    }

    /// Throws a fan of specks from a square.
    pub fn burst(&mut self, square: Square, count: i32, colors: [u8; 2]) {
        let area = area_of(square);
        self.specks.extend((0..count).map(|index| Speck {
            at: (16 * (area.x + WIDTH / 2), 16 * (area.y + HEIGHT / 2)),
            speed: ((2 * index + 1 - count) * 24 / count, -14 - index * 11 % 20),
            color: colors[index as usize % 2],
            frames_left: 14 + count as u32,
        }));
    }

    /// One frame. Called in the retrace, it has the figures back before the beam reaches the maze.
    pub fn draw(&mut self, pc: &mut Pc, game: &Game) {
        let level = &game.level;
        for area in std::mem::take(&mut self.stale) {
            ega::reveal(pc, area);
        }
        let man = match self.flattening {
            Some(stage) => &self.cast.flattened[stage.min(FLATTENINGS - 1)],
            None => self.cast.man(&level.man),
        };
        let (x, y) = corner_of(&level.man.walker);
        self.sprite(pc, (x, y), man);
        // A monster that has caught him dances on top.
        let hop = self.flattening.map_or(0, |_| [3, 6, 8, 9, 8, 6][self.frame as usize / 3 % 6]);
        let monsters = [self.cast.squasher(&level.squasher), self.cast.squisher(&level.squisher)];
        for (walker, sprite) in level.monsters().into_iter().zip(monsters) {
            let at = corner_of(walker);
            let is_on_top = hop > 0 && (at.0 - x).abs() + (at.1 - y).abs() < WIDTH;
            self.sprite(pc, if is_on_top { (x, y - hop) } else { at }, sprite);
        }
        if let Some(gap) = self.brackets {
            self.draw_brackets(pc, Rect::new(x - gap, y - gap, WIDTH + 2 * gap, HEIGHT + 2 * gap));
        }
        self.draw_glint(pc, level);
        self.draw_specks(pc);
        self.draw_tag(pc);
        self.status.update(pc, self.art, game);
        self.frame += 1;
    }

    #[track_caller]
    fn sprite(&mut self, pc: &mut Pc, (x, y): (i32, i32), sprite: &Sprite) {
        Page::SHOWN.sprite(pc, x, y, sprite);
        self.stale.push(sprite.extent().moved(x, y));
    }

    #[track_caller]
    fn bar(&mut self, pc: &mut Pc, area: Rect, color: u8) {
        Page::SHOWN.bar(pc, area.within(ARENA), color);
        self.stale.push(area.within(ARENA));
    }

    fn draw_brackets(&mut self, pc: &mut Pc, round: Rect) {
        for (right, low) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            for (width, height) in [(8, 2), (2, 6)] {
                let (x, y) = (right * (round.width - width), low * (round.height - height));
                self.bar(pc, Rect::new(round.x + x, round.y + y, width, height), WHITE);
            }
        }
    }

    /// The bags twinkle in turn, so that the last are easy to find.
    fn draw_glint(&mut self, pc: &mut Pc, level: &Level) {
        let (turn, moment) = (self.frame as usize / 32, self.frame as usize % 32);
        let bag = level.bags.get(turn % level.bags.len().max(1));
        if let Some((&bag, &size)) = bag.zip([1, 2, 3, 2, 1].get(moment / 3)) {
            let (x, y) = (area_of(bag).x + 11, area_of(bag).y + 4);
            self.bar(pc, Rect::new(x - size - 1, y, 2 * size + 3, 1), WHITE);
            self.bar(pc, Rect::new(x, y - size, 1, 2 * size + 1), WHITE);
        }
    }

    fn draw_specks(&mut self, pc: &mut Pc) {
        for mut speck in std::mem::take(&mut self.specks) {
            speck.at = (speck.at.0 + speck.speed.0, speck.at.1 + speck.speed.1);
            speck.speed.1 += 2;
            speck.frames_left -= 1;
            self.bar(pc, Rect::new(speck.at.0 / 16, speck.at.1 / 16, 2, 2), speck.color);
            self.specks.extend((speck.frames_left > 0).then_some(speck));
        }
    }

    fn draw_tag(&mut self, pc: &mut Pc) {
        let Some(tag) = self.tag.take().filter(|tag| tag.age < 50) else { return };
        let (area, text) = (area_of(tag.square), vhw_drivers::text::grouped(tag.worth.into()));
        let width = self.art.small.width(&text) + 2;
        let x = (area.x + (WIDTH - width) / 2).clamp(0, ARENA.width - width);
        let y = (area.y - 9 - tag.age / 5).max(ARENA.y);
        self.bar(pc, Rect::new(x, y, width, 9), BLACK);
        Page::SHOWN.text(pc, &self.art.small, (x + 1, y + 1), Align::Left, &text);
        self.tag = Some(Tag { age: tag.age + 1, ..tag });
    }
}

//! The maze as it is kept on the hidden page: walls, floor, dots and bags.

use std::ops::Range;

use vhw::Pc;
use vhw_drivers::ega::Page;
use vhw_drivers::picture::Rect;

use super::art::Theme;
use super::cast::Cast;
use super::color::*;
use crate::rules::level::Level;
use crate::rules::maze::{Maze, Square};

/// The size of a square.
pub const WIDTH: i32 = 16;
pub const HEIGHT: i32 = 14;
/// The maze and the half square of wall round it.
pub const ARENA: Rect = Rect::new(0, 28, 640, 322);
/// The top left corner of the first square.
pub const ORIGIN: (i32, i32) = (ARENA.x + WIDTH / 2, ARENA.y + HEIGHT / 2);

type Tile = [[u8; WIDTH as usize]; HEIGHT as usize];

pub fn area_of(square: Square) -> Rect {
    Rect::new(ORIGIN.0 + square.x * WIDTH, ORIGIN.1 + square.y * HEIGHT, WIDTH, HEIGHT)
}

/// A square's pixels. The light is at the top left: it catches those edges of a wall, and the wall
/// shades the floor on its other sides.
pub fn tile(maze: &Maze, theme: &Theme, at: Square) -> Tile {
    let open = |x: i32, y: i32| maze.is_open(Square { x: at.x + x, y: at.y + y });
    let [here, above, left, below, right, corner] =
        [(0, 0), (0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1)].map(|(x, y)| open(x, y));
    let (texture, mut rows) = (if here { &theme.floor } else { &theme.wall }, Tile::default());
    rows.as_flattened_mut().copy_from_slice(texture.pixels());
    let mut paint = |is_wanted: bool, across: Range<usize>, down: Range<usize>, color: u8| {
        if is_wanted {
            rows[down].iter_mut().for_each(|row| row[across.clone()].fill(color));
        }
    };
    if here {
        paint(!corner, 0..4, 0..3, BLACK);
        paint(!left, 0..4, 3..14, BLACK);
        paint(!above, 4..16, 0..3, BLACK);
        return rows;
    }
    paint(above, 0..16, 1..2, WALL + 2);
    paint(left, 1..2, 0..14, WALL + 2);
    paint(below, 0..16, 12..14, WALL);
    paint(right, 14..16, 0..14, WALL);
    paint(above, 0..16, 0..1, WALL + 3);
    paint(left, 0..1, 0..14, WALL + 3);
    for (is_side, x) in [(left, 0), (right, 15)] {
        paint(is_side && above, x..x + 1, 0..1, BLACK);
        paint(is_side && below, x..x + 1, 13..14, BLACK);
    }
    rows
}

/// Draws the squares from `first` to `last`, which may include the wall round the maze, and returns
/// their area.
#[track_caller]
pub fn draw(
    pc: &mut Pc,
    level: &Level,
    theme: &Theme,
    cast: &Cast,
    [first, last]: [Square; 2],
) -> Rect {
    let Rect { x: left, y: top, .. } = area_of(first);
    let width = area_of(last).right() - left;
    for y in first.y..=last.y {
        let squares = (first.x..=last.x).map(|x| Square { x, y });
        let tiles: Vec<_> = squares.clone().map(|at| tile(&level.maze, theme, at)).collect();
        let row = Rect { x: left, width, ..area_of(Square { x: 0, y }) };
        Page::HIDDEN.put(pc, row.within(ARENA), |x, y| {
            let across = (x - left) as usize;
            tiles[across / WIDTH as usize][(y - row.y) as usize][across % WIDTH as usize]
        });
        for square in squares.filter(|square| square.is_inside()) {
            let Rect { x, y, .. } = area_of(square);
            if level.dots[square] {
                Page::HIDDEN.bar(pc, Rect::new(x + 7, y + 7, 2, 2), ORANGE);
            } else if level.bags.contains(&square) {
                Page::HIDDEN.sprite(pc, x, y, &cast.bag);
            }
        }
    }
    Rect::new(left, top, width, area_of(last).bottom() - top).within(ARENA)
}

//! The maze as it is kept on the hidden page: walls, floor, dots and bags.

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

pub fn area_of(square: Square) -> Rect {
    Rect::new(ORIGIN.0 + square.x * WIDTH, ORIGIN.1 + square.y * HEIGHT, WIDTH, HEIGHT)
}

/// A square's pixels. The light is at the top left: it catches those edges of a wall, and the wall
/// shades the floor on its other sides.
fn tile(maze: &Maze, theme: &Theme, at: Square) -> [[u8; WIDTH as usize]; HEIGHT as usize] {
    let open = |x: i32, y: i32| maze.is_open(Square { x: at.x + x, y: at.y + y });
    let [here, above, left, below, right, corner] =
        [(0, 0), (0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1)].map(|(x, y)| open(x, y));
    let pixel = |x: i32, y: i32| {
        if here {
            let is_shaded = match (x < 4, y < 3) {
                (true, true) => !corner,
                (true, false) => !left,
                (false, true) => !above,
                (false, false) => false,
            };
            return if is_shaded { BLACK } else { theme.floor.get(x, y) };
        }
        let is_side = left && x == 0 || right && x == WIDTH - 1;
        match () {
            _ if is_side && (above && y == 0 || below && y == HEIGHT - 1) => BLACK,
            _ if above && y == 0 || left && x == 0 => WALL + 3,
            _ if below && y >= HEIGHT - 2 || right && x >= WIDTH - 2 => WALL,
            _ if above && y == 1 || left && x == 1 => WALL + 2,
            _ => theme.wall.get(x, y),
        }
    };
    std::array::from_fn(|y| std::array::from_fn(|x| pixel(x as i32, y as i32)))
}

/// Draws a square, which may be part of the wall round the maze, and returns its area.
#[track_caller]
pub fn draw(pc: &mut Pc, level: &Level, theme: &Theme, cast: &Cast, square: Square) -> Rect {
    let (area, tile) = (area_of(square), tile(&level.maze, theme, square));
    let pixel = |x: i32, y: i32| tile[(y - area.y) as usize][(x - area.x) as usize];
    Page::HIDDEN.put(pc, area.within(ARENA), pixel);
    if square.is_inside() && level.dots[square] {
        Page::HIDDEN.bar(pc, Rect::new(area.x + 7, area.y + 7, 2, 2), ORANGE);
    }
    if level.bags.contains(&square) {
        Page::HIDDEN.sprite(pc, area.x, area.y, &cast.bag);
    }
    area.within(ARENA)
}

//! Where things are on the screen. The backdrops are painted to match.

use vhw_drivers::picture::Rect;

use crate::rules::{Pit, Point, ROW_PITCH};

/// All between the walls and above the floor.
pub const WELL: Rect = Rect::new(96, 0, Pit::WIDTH, 235);
/// The x of the middle of the screen and of the well.
pub const MIDDLE: i32 = WELL.x + WELL.width / 2;
/// The x of the middle of the plaque on the left.
pub const LEFT_PLAQUE: i32 = 42;
/// The x of the middle of the plaques on the right.
pub const RIGHT_PLAQUE: i32 = 278;
/// The top left corner of the rival's pit, which is drawn at half size.
pub const RIVAL_PIT: Point = Point { x: 246, y: 133 };
/// The centre of the next ball, in the pit's coordinates.
pub const NEXT_BALL: Point = Point { x: 25, y: 211 };
pub const MOUNT: Point = Point { x: 104, y: 198 };
pub const LOADER: Point = Point { x: 94, y: 212 };
pub const MASCOT: Point = Point { x: 190, y: 199 };

/// Where a point of the pit is. The press takes the first row of the well.
pub const fn on_screen(point: Point) -> Point {
    Point { x: WELL.x + point.x, y: WELL.y + ROW_PITCH + point.y }
}

//! What the sprite editor's tools do to a frame.

use vhw_drivers::picture::Picture;

type Point = (i32, i32);

fn redrawn(frame: &Picture, pixel: impl FnMut(i32, i32) -> u8) -> Picture {
    Picture::from_fn(frame.width(), frame.height(), pixel)
}

fn painted(frame: &Picture, points: &[Point], color: u8) -> Picture {
    redrawn(frame, |x, y| if points.contains(&(x, y)) { color } else { frame.get(x, y) })
}

/// With a line on it, so that a quick stroke has no gaps.
pub fn line(frame: &Picture, from: Point, to: Point, color: u8) -> Picture {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
    let along = |from: i32, to: i32, step: i32| {
        from + (2 * (to - from) * step + steps).div_euclid(2 * steps)
    };
    let points: Vec<Point> =
        (0..=steps).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step))).collect();
    painted(frame, &points, color)
}

/// With the patch of one colour that holds `start` in another.
pub fn fill(frame: &Picture, start: Point, color: u8) -> Picture {
    let (old, mut patch, mut next) = (frame.get(start.0, start.1), vec![start], 0);
    while let Some(&(x, y)) = patch.get(next) {
        for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
            let inside = (0..frame.width()).contains(&x) && (0..frame.height()).contains(&y);
            if inside && frame.get(x, y) == old && !patch.contains(&(x, y)) {
                patch.push((x, y));
            }
        }
        next += 1;
    }
    painted(frame, &patch, color)
}

/// Turned a quarter clockwise.
pub fn rotated(frame: &Picture) -> Picture {
    Picture::from_fn(frame.height(), frame.width(), |x, y| frame.get(y, frame.height() - 1 - x))
}

pub fn upturned(frame: &Picture) -> Picture {
    redrawn(frame, |x, y| frame.get(x, frame.height() - 1 - y))
}

/// Moved, with what leaves one edge coming in at the other.
pub fn rolled(frame: &Picture, (across, down): Point) -> Picture {
    let (width, height) = (frame.width(), frame.height());
    redrawn(frame, |x, y| frame.get((x - across).rem_euclid(width), (y - down).rem_euclid(height)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fill_stops_at_a_diagonal_line() {
        let ruled = line(&Picture::from_fn(3, 3, |_, _| 0), (2, 0), (0, 2), 7);
        assert_eq!(fill(&ruled, (0, 0), 5).pixels(), [5, 5, 7, 5, 7, 0, 7, 0, 0]);
    }

    #[test]
    fn turning_is_clockwise_and_rolling_wraps() {
        let frame = Picture::from_fn(3, 2, |x, y| (1 + x + 3 * y) as u8);
        assert_eq!(rotated(&frame).pixels(), [4, 1, 5, 2, 6, 3]);
        assert_eq!(upturned(&frame).pixels(), [4, 5, 6, 1, 2, 3]);
        assert_eq!(rolled(&frame, (1, 0)).pixels(), [3, 1, 2, 6, 4, 5]);
    }
}

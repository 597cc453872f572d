//! Shapes as signed distances, which gives smooth edges, outlines, shadows and bevels alike.

use std::f32::consts::TAU;
use std::rc::Rc;

use super::math::{Vec2, v};

/// A region of the plane that knows how far each point is from its edge.
#[derive(Clone)]
pub struct Shape {
    /// The top left and bottom right corners of a box that holds it.
    pub(super) bounds: (Vec2, Vec2),
    distance: Rc<dyn Fn(Vec2) -> f32>,
}

fn box_around(points: impl IntoIterator<Item = Vec2>) -> (Vec2, Vec2) {
    points.into_iter().fold((v(f32::MAX, f32::MAX), v(f32::MIN, f32::MIN)), |(low, high), p| {
        (v(low.x.min(p.x), low.y.min(p.y)), v(high.x.max(p.x), high.y.max(p.y)))
    })
}

/// How far along a segment its nearest point to `p` lies, from 0 to 1, and the distance to it.
fn to_segment(p: Vec2, from: Vec2, to: Vec2) -> (f32, f32) {
    let along = to - from;
    let share = ((p - from).dot(along) / along.dot(along).max(1e-9)).clamp(0.0, 1.0);
    (share, (p - from - along * share).length())
}

impl Shape {
    /// A shape within the box from `low` to `high`, given a distance that is negative inside it.
    pub fn new(low: Vec2, high: Vec2, distance: impl Fn(Vec2) -> f32 + 'static) -> Shape {
        Shape { bounds: (low, high), distance: Rc::new(distance) }
    }

    /// The distance from `p` to the edge, negative inside.
    pub fn distance(&self, p: Vec2) -> f32 {
        (self.distance)(p)
    }

    /// A disc.
    pub fn circle(centre: Vec2, radius: f32) -> Shape {
        Shape::new(centre, centre, move |p| (p - centre).length()).grown(radius)
    }

    /// An ellipse with radii across and down.
    pub fn ellipse(centre: Vec2, radii: Vec2) -> Shape {
        Shape::new(centre - radii, centre + radii, move |p| {
            let unit = v((p.x - centre.x) / radii.x, (p.y - centre.y) / radii.y);
            let slope = v(unit.x / radii.x, unit.y / radii.y).length();
            if slope < 1e-6 {
                -radii.x.min(radii.y)
            } else {
                (unit.length() - 1.0) * unit.length() / slope
            }
        })
    }

    /// A rectangle with corners of radius `round`.
    pub fn rect(x: f32, y: f32, width: f32, height: f32, round: f32) -> Shape {
        let half = v(width, height) * 0.5;
        let centre = v(x, y) + half;
        Shape::new(centre - half, centre + half, move |p| {
            let out = v((p.x - centre.x).abs(), (p.y - centre.y).abs()) - half + v(round, round);
            v(out.x.max(0.0), out.y.max(0.0)).length() + out.x.max(out.y).min(0.0) - round
        })
    }

    /// A line through `points` with round ends, whose radius changes from `first` to `last`.
    pub fn stroke(points: &[Vec2], first: f32, last: f32) -> Shape {
        let ((low, high), points) = (box_around(points.iter().copied()), points.to_vec());
        let pad = v(1.0, 1.0) * first.max(last);
        let taper = (last - first) / (points.len() - 1) as f32;
        Shape::new(low - pad, high + pad, move |p| {
            points.windows(2).enumerate().fold(f32::MAX, |nearest, (index, ends)| {
                let (share, distance) = to_segment(p, ends[0], ends[1]);
                nearest.min(distance - first - taper * (index as f32 + share))
            })
        })
    }

    /// A straight line with round ends.
    pub fn line(from: Vec2, to: Vec2, radius: f32) -> Shape {
        Shape::stroke(&[from, to], radius, radius)
    }

    /// A [stroke](Shape::stroke) from `from` to `to` that bends towards `pull`.
    pub fn curve([from, pull, to]: [Vec2; 3], first: f32, last: f32) -> Shape {
        Shape::stroke(&bezier(from, pull, to), first, last)
    }

    /// A polygon.
    pub fn polygon(points: &[Vec2]) -> Shape {
        let ((low, high), points) = (box_around(points.iter().copied()), points.to_vec());
        Shape::new(low, high, move |p| {
            let (mut nearest, mut inside, mut from) = (f32::MAX, false, points[points.len() - 1]);
            for &to in &points {
                nearest = nearest.min(to_segment(p, from, to).1);
                inside ^= (from.y > p.y) != (to.y > p.y)
                    && p.x < from.x + (p.y - from.y) / (to.y - from.y) * (to.x - from.x);
                from = to;
            }
            if inside { -nearest } else { nearest }
        })
    }

    /// A star with one point straight up.
    pub fn star(centre: Vec2, points: u32, outer: f32, inner: f32) -> Shape {
        let corner = |index: u32| {
            let angle = index as f32 * TAU / (2 * points) as f32;
            centre + Vec2::polar(angle, if index.is_multiple_of(2) { outer } else { inner })
        };
        Shape::polygon(&(0..2 * points).map(corner).collect::<Vec<_>>())
    }

    /// All that lies under a skyline, which gives a y for each x.
    pub fn ground(skyline: impl Fn(f32) -> f32 + 'static) -> Shape {
        Shape::new(v(-1e4, -1e4), v(1e4, 1e4), move |p| skyline(p.x) - p.y)
    }

    /// All of several shapes.
    pub fn union(shapes: impl IntoIterator<Item = Shape>) -> Shape {
        let shapes: Vec<Shape> = shapes.into_iter().collect();
        let (low, high) = box_around(shapes.iter().flat_map(|s| [s.bounds.0, s.bounds.1]));
        Shape::new(low, high, move |p| {
            shapes.iter().fold(f32::MAX, |nearest, shape| {
                let (low, high) = shape.bounds;
                let to_box = (low.x - p.x).max(p.x - high.x).max(low.y - p.y).max(p.y - high.y);
                if to_box > nearest.max(0.0) { nearest } else { nearest.min(shape.distance(p)) }
            })
        })
    }

    /// This and `other`, with the crease between them filled for about `radius` pixels.
    pub fn melted(&self, other: &Shape, radius: f32) -> Shape {
        let (a, b) = (self.clone(), other.clone());
        let (low, high) = Shape::union([a.clone(), b.clone()]).grown(radius / 4.0).bounds;
        Shape::new(low, high, move |p| {
            let (a, b) = (a.distance(p), b.distance(p));
            let overlap = (radius - (a - b).abs()).max(0.0) / radius;
            a.min(b) - overlap * overlap * radius / 4.0
        })
    }

    /// The part that is outside `other`.
    pub fn minus(&self, other: &Shape) -> Shape {
        let other = other.clone();
        self.changed(0.0, move |p, distance| distance.max(-other.distance(p)))
    }

    /// The part that is inside `other`.
    pub fn within(&self, other: &Shape) -> Shape {
        let other = other.clone();
        self.changed(0.0, move |p, distance| distance.max(other.distance(p)))
    }

    /// Fatter all round, or thinner for a negative amount.
    pub fn grown(&self, amount: f32) -> Shape {
        self.changed(amount, move |_, distance| distance - amount)
    }

    /// A band `width` wide along the edge.
    pub fn outline(&self, width: f32) -> Shape {
        self.changed(width / 2.0, move |_, distance| distance.abs() - width / 2.0)
    }

    /// With its edge pushed in and out by up to `depth`, in lumps about `size` wide.
    pub fn roughened(&self, depth: f32, size: f32, seed: u32) -> Shape {
        self.changed(depth, move |p, distance| {
            distance + (super::noise::clouds(p * (1.0 / size), 3, seed) - 0.5) * 2.0 * depth
        })
    }

    /// Shifted.
    pub fn moved(&self, by: Vec2) -> Shape {
        self.placed(by, 1.0, 0.0)
    }

    /// Scaled and turned clockwise about the origin, which is then moved to `at`.
    pub fn placed(&self, at: Vec2, scale: f32, angle: f32) -> Shape {
        let (shape, (low, high)) = (self.clone(), self.bounds);
        let corners = [low, high, v(low.x, high.y), v(high.x, low.y)];
        let (low, high) = box_around(corners.map(|corner| corner.turned(angle) * scale + at));
        let (across, down) = (v(1.0 / scale, 0.0).turned(angle), v(0.0, 1.0 / scale).turned(angle));
        Shape::new(low, high, move |p| {
            shape.distance(v((p - at).dot(across), (p - at).dot(down))) * scale
        })
    }

    fn changed(&self, reach: f32, change: impl Fn(Vec2, f32) -> f32 + 'static) -> Shape {
        let (shape, pad) = (self.clone(), v(reach, reach));
        Shape::new(self.bounds.0 - pad, self.bounds.1 + pad, move |p| change(p, shape.distance(p)))
    }
}

/// Points along a quadratic Bézier curve, both ends included.
pub(super) fn bezier(from: Vec2, pull: Vec2, to: Vec2) -> Vec<Vec2> {
    const STEPS: u8 = 10;
    let point =
        |t: f32| from * ((1.0 - t) * (1.0 - t)) + pull * (2.0 * t * (1.0 - t)) + to * (t * t);
    (0..=STEPS).map(|step| point(f32::from(step) / f32::from(STEPS))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_are_negative_inside_and_true_outside() {
        let corners = [v(0.0, 0.0), v(4.0, 0.0), v(4.0, 2.0), v(0.0, 2.0)];
        for shape in [Shape::rect(0.0, 0.0, 4.0, 2.0, 0.0), Shape::polygon(&corners)] {
            assert_eq!([v(2.0, 1.0), v(7.0, 6.0)].map(|p| shape.distance(p)), [-1.0, 5.0]);
        }
    }

    #[test]
    fn placing_scales_and_turns_clockwise() {
        let dot = Shape::circle(v(0.0, -2.0), 1.0).placed(v(10.0, 10.0), 2.0, TAU / 4.0);
        assert!((dot.distance(v(14.0, 10.0)) + 2.0).abs() < 1e-4);
    }
}

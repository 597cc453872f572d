//! The cast as large cartoons. Each stands on its origin, and is about 100 units high.

use crate::art::{BLACK, Canvas, Color, Shape, Vec2, WHITE, rgb, v};

/// A material in three of the palette's colours: shade, body and light.
pub type Tones = [u32; 3];
pub const GOLD: Tones = [0xAA5500, 0xFFAA00, 0xFFFF55];
const SACK: Tones = [0xFFAA00, 0xFFFF55, 0xFFFFFF];
const HIDE: Tones = [0xAA0000, 0xFF5555, 0xFFAAAA];
const SHELL: Tones = [0x005500, 0x00AA00, 0x55FF55];
const STEEL: Tones = [0x555555, 0xAAAAAA, 0xFFFFFF];
const LEATHER: Tones = [0x550000, 0xAA5500, 0xFFAA00];
const SKIN: Tones = [0xFF8080, 0xFFAAAA, 0xFFD4D4];
const SHIRT: Tones = [0xAAAAAA, 0xFFFFFF, 0xFFFFFF];
const DENIM: Tones = [0x0055AA, 0x55AAFF, 0xAAD4FF];

/// Paints a character's parts, from the back to the front.
pub struct Pen<'a> {
    pub canvas: &'a mut Canvas,
    pub at: Vec2,
    pub scale: f32,
}

fn limb<const N: usize>(points: [(f32, f32); N], first: f32, last: f32) -> Shape {
    Shape::stroke(&points.map(|(x, y)| v(x, y)), first, last)
}

fn oval(x: f32, y: f32, across: f32, down: f32) -> Shape {
    Shape::ellipse(v(x, y), v(across, down))
}

impl Pen<'_> {
    /// A part with a black outline, lit from the upper left. Half tones become dither.
    pub fn part(&mut self, shape: Shape, tones: Tones) {
        let (shape, depth) = (shape.placed(self.at, self.scale, 0.0), 3.2 * self.scale);
        let [shade, body, light] = tones.map(rgb);
        let leaves = |p: Vec2, reach: f32| shape.distance(p + v(0.6, 0.8) * (depth * reach)) > 0.0;
        self.canvas.fill(&shape.grown(1.7), BLACK);
        self.canvas.fill(&shape, |p: Vec2| match () {
            _ if leaves(p, -0.55) => light,
            _ if leaves(p, 0.9) => shade,
            _ if leaves(p, 1.9) => shade.mix(body, 0.5),
            _ => body,
        });
    }

    fn mark(&mut self, shape: Shape, color: Color) {
        self.canvas.fill(&shape.placed(self.at, self.scale, 0.0), color);
    }

    /// An eye whose pupil is `look` off centre.
    fn eye(&mut self, x: f32, y: f32, size: f32, look: f32, color: u32) {
        self.mark(oval(x, y, size + 1.0, size * 1.2 + 1.0), BLACK);
        self.mark(oval(x, y, size, size * 1.2), rgb(color));
        self.mark(oval(x + look, y + 0.4, size * 0.45, size * 0.6), BLACK);
    }

    /// A bag of gold, 40 units high, that stands at (x, y).
    pub fn bag(&mut self, x: f32, y: f32) {
        let at = v(x, y);
        let frill = [v(-4.0, -28.0), v(-11.0, -40.0), v(-3.0, -37.0), v(1.0, -42.0), v(4.0, -37.0)];
        let frill = Shape::polygon(&[&frill[..], &[v(11.0, -39.0), v(4.0, -28.0)]].concat());
        self.part(frill.moved(at), SACK);
        self.part(
            oval(0.0, -13.0, 17.0, 13.0).melted(&oval(0.0, -25.0, 5.0, 6.0), 6.0).moved(at),
            SACK,
        );
        self.part(limb([(-5.0, -30.0), (5.0, -30.0)], 1.4, 1.4).moved(at), LEATHER);
        let curl =
            [(4.0, -19.0), (-2.0, -20.0), (-5.0, -17.0), (4.0, -12.0), (2.0, -8.0), (-5.0, -9.0)];
        self.mark(limb(curl, 1.2, 1.2).moved(at), rgb(0xAA5500));
        self.mark(limb([(-0.5, -23.0), (-0.5, -5.0)], 0.8, 0.8).moved(at), rgb(0xAA5500));
    }

    pub fn coin(&mut self, x: f32, y: f32) {
        self.mark(oval(x, y + 1.4, 6.4, 4.4), rgb(0xAA5500));
        self.mark(oval(x, y, 5.6, 3.6), rgb(0xFFFF55));
        self.mark(oval(x + 0.6, y + 0.4, 3.0, 1.6), rgb(0xFFAA00));
    }

    /// The man's head, at (x, y), with his pupils `look` off centre.
    fn head(&mut self, x: f32, y: f32, look: f32) {
        let at = v(x, y);
        self.part(oval(x, y, 13.0, 14.0).melted(&oval(x + 13.0, y + 2.0, 4.5, 3.5), 2.0), SKIN);
        self.part(oval(x - 1.0, y - 15.0, 11.0, 9.0).minus(&oval(x, y, 30.0, 11.0)), GOLD);
        self.part(limb([(-19.0, -7.0), (-1.0, -11.0), (18.0, -12.0)], 2.0, 2.0).moved(at), GOLD);
        self.eye(x - 1.0, y - 2.5, 3.2, look, 0xFFFFFF);
        self.eye(x + 6.5, y - 3.0, 2.8, look, 0xFFFFFF);
    }

    pub fn fleeing_man(&mut self) {
        self.bag(-27.0, -44.0);
        self.part(limb([(-2.0, -38.0), (-13.0, -21.0), (-31.0, -27.0)], 7.0, 4.5), DENIM);
        self.part(limb([(-33.0, -28.0), (-37.0, -16.0)], 4.5, 4.0), LEATHER);
        self.part(limb([(8.0, -62.0), (21.0, -52.0), (32.0, -62.0)], 4.5, 3.5), SHIRT);
        self.part(oval(35.0, -65.0, 5.0, 5.0), SKIN);
        self.part(limb([(0.0, -38.0), (20.0, -31.0), (24.0, -11.0)], 7.5, 4.5), DENIM);
        self.part(limb([(23.0, -7.0), (36.0, -11.0)], 4.5, 4.0), LEATHER);
        self.part(limb([(6.0, -61.0), (0.0, -45.0)], 10.0, 9.5), SHIRT);
        self.part(limb([(3.0, -62.0), (-10.0, -58.0), (-18.0, -70.0)], 4.5, 3.5), SHIRT);
        self.part(oval(-21.0, -73.0, 5.0, 5.0), SKIN);
        self.head(11.0, -81.0, -1.6);
        self.mark(oval(13.0, -73.0, 4.0, 3.2), BLACK);
    }

    pub fn cheering_man(&mut self) {
        for side in [-1.0, 1.0] {
            self.part(
                limb([(side * 5.0, -38.0), (side * 12.0, -20.0), (side * 13.0, -6.0)], 7.0, 5.0),
                DENIM,
            );
            self.part(limb([(side * 13.0, -3.0), (side * 23.0, -2.0)], 4.5, 4.0), LEATHER);
            self.part(
                limb([(side * 7.0, -61.0), (side * 25.0, -66.0), (side * 36.0, -79.0)], 5.0, 3.5),
                SHIRT,
            );
            self.bag(side * 41.0, -85.0);
            self.part(oval(side * 38.0, -83.0, 5.5, 4.5), SKIN);
        }
        self.part(limb([(0.0, -58.0), (0.0, -46.0)], 11.5, 11.0), SHIRT);
        self.part(limb([(-10.0, -38.0), (10.0, -38.0)], 1.8, 1.8), LEATHER);
        self.head(0.0, -80.0, 0.3);
        self.mark(oval(2.0, -75.0, 7.5, 6.5).minus(&oval(2.0, -79.0, 12.0, 4.5)), BLACK);
        self.mark(limb([(-2.0, -73.0), (6.0, -73.0)], 0.8, 0.8), WHITE);
    }

    /// He faces right.
    pub fn squasher(&mut self) {
        self.part(limb([(-34.0, -58.0), (-12.0, -112.0)], 3.0, 3.0), LEATHER);
        let head = Shape::rect(-27.0, -14.0, 54.0, 28.0, 4.0).placed(v(-11.0, -113.0), 1.0, 0.38);
        self.part(head, STEEL);
        for side in [-1.0, 1.0] {
            let band = Shape::rect(side * 23.0 - 4.0, -16.0, 8.0, 32.0, 2.0);
            self.part(band.placed(v(-11.0, -113.0), 1.0, 0.38), STEEL);
            self.part(limb([(side * 13.0, -22.0), (side * 18.0, -7.0)], 10.0, 8.0), HIDE);
            self.part(oval(side * 19.0 + 5.0, -4.0, 14.0, 5.5), HIDE);
            let horn = [
                (side * 13.0 + 7.0, -68.0),
                (side * 21.0 + 7.0, -76.0),
                (side * 19.0 + 7.0, -86.0),
            ];
            self.part(limb(horn, 4.5, 0.8), SHIRT);
        }
        self.part(limb([(26.0, -46.0), (43.0, -37.0), (52.0, -44.0)], 8.0, 6.0), HIDE);
        self.part(oval(55.0, -47.0, 8.5, 8.0), HIDE);
        self.part(oval(0.0, -36.0, 34.0, 24.0).melted(&oval(6.0, -56.0, 24.0, 18.0), 8.0), HIDE);
        self.part(limb([(-24.0, -44.0), (-43.0, -52.0), (-33.0, -68.0)], 9.0, 6.5), HIDE);
        self.part(oval(-29.0, -71.0, 9.0, 8.0), HIDE);
        self.eye(2.0, -58.0, 5.0, 2.0, 0xFFFF55);
        self.eye(18.0, -58.0, 4.6, 2.0, 0xFFFF55);
        self.mark(limb([(-6.0, -67.0), (10.0, -60.0), (25.0, -67.0)], 2.2, 2.2), BLACK);
        self.mark(oval(9.0, -42.0, 20.0, 15.0).minus(&oval(9.0, -56.0, 40.0, 11.0)), BLACK);
        self.mark(oval(9.0, -30.5, 8.0, 2.6), rgb(0xAA0000));
        for x in [-5.0, 2.0, 9.0, 16.0, 23.0] {
            self.mark(Shape::polygon(&[v(x - 3.0, -44.0), v(x + 3.0, -44.0), v(x, -36.5)]), WHITE);
        }
    }

    /// It faces left.
    pub fn squisher(&mut self) {
        for x in [-8.0, 6.0, 20.0, 32.0] {
            self.part(limb([(x, -20.0), (x * 1.3 + 5.0, -15.0), (x * 1.4, 0.0)], 3.2, 1.3), SHELL);
        }
        let tail = [
            (42.0, -32.0),
            (51.0, -45.0),
            (54.0, -60.0),
            (50.0, -75.0),
            (40.0, -86.0),
            (26.0, -91.0),
        ];
        self.part(limb([(12.0, -88.0), (0.0, -83.0), (-6.0, -69.0)], 7.0, 0.6), SACK);
        for (index, (x, y)) in tail.into_iter().enumerate().rev() {
            let size = 11.0 - 0.6 * index as f32;
            self.part(oval(x, y, size, size), SHELL);
        }
        for (x, size) in [(29.0, 13.0), (16.0, 15.0), (2.0, 16.0)] {
            self.part(oval(x, -27.0, 12.0, size), SHELL);
        }
        self.claw(-52.0, -55.0);
        self.part(oval(-17.0, -29.0, 18.0, 16.0), SHELL);
        self.claw(-55.0, -12.0);
        self.eye(-26.0, -35.0, 4.0, -1.6, 0xFF5555);
        self.eye(-14.0, -35.0, 4.6, -1.8, 0xFF5555);
        self.mark(limb([(-32.0, -43.0), (-21.0, -37.0), (-7.0, -44.0)], 1.8, 1.8), BLACK);
        self.mark(limb([(-29.0, -25.0), (-21.0, -23.5), (-11.0, -26.0)], 1.0, 1.0), BLACK);
        for x in [-26.0, -16.0] {
            self.mark(Shape::polygon(&[v(x - 2.2, -23.5), v(x + 2.2, -23.5), v(x, -17.0)]), WHITE);
        }
    }

    fn claw(&mut self, x: f32, y: f32) {
        self.part(
            limb([(-14.0, y * 0.4 - 9.0), (x + 22.0, y + 5.0), (x + 8.0, y)], 3.5, 3.5),
            SHELL,
        );
        let gape = Shape::polygon(&[v(x + 3.0, y), v(x - 20.0, y - 8.0), v(x - 20.0, y + 7.0)]);
        self.part(oval(x, y, 15.0, 10.5).minus(&gape), SHELL);
    }
}

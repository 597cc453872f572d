//! The baddies at 32x32, and what each does in the shipped episodes. Those that turn round face the
//! player, since the engine draws a frame only one way.

use std::f32::consts::{PI, TAU};

use super::{GOLD, INK, part, sprite};
use crate::art::noise::{cells, clouds};
use crate::art::{Canvas, Color, Material, Shape, Vec2, WHITE, cos, gradient, rgb, sin, smooth, v};

pub struct Kind {
    pub name: &'static str,
    /// Paints it at an angle through its cycle, unless it is among an episode's figures.
    paint: Option<fn(&mut Canvas, f32)>,
    pub frames: usize,
    pub movement: u8,
    pub value: i32,
    pub killable: bool,
    /// The manual's type.
    pub touch: u8,
    pub delay: u8,
    pub speed: f32,
    /// What follows its number in `[tactics]`, if it has a line there.
    pub tactic: &'static str,
    /// The side of its frames.
    pub size: i32,
}

impl Kind {
    pub fn frames(&self) -> Option<Vec<Canvas>> {
        let (paint, angle) = (self.paint?, |frame: usize| frame as f32 * TAU / self.frames as f32);
        Some((0..self.frames).map(|frame| sprite(32, |c| paint(c, angle(frame)))).collect())
    }
}

const PEST: Kind = Kind {
    name: "",
    paint: Some(crab),
    frames: 6,
    movement: 8,
    value: 25,
    killable: true,
    touch: 0,
    delay: 3,
    speed: 1.0,
    tactic: "",
    size: 32,
};
const HAZARD: Kind = Kind { killable: false, value: 30, delay: 2, ..PEST };

const BEAST: Kind = Kind { paint: None, frames: 4, value: 20, ..PEST };
const ENGINE: Kind = Kind { killable: false, ..BEAST };
const BOSS: Kind = Kind { frames: 6, movement: 6, size: 64, tactic: "boss,90,10000", ..BEAST };

pub const ALL: [Kind; 33] = [
    Kind { name: "CRAB", value: 20, speed: 1.25, ..PEST },
    Kind {
        name: "HORNET",
        paint: Some(hornet),
        frames: 4,
        movement: 3,
        delay: 1,
        speed: 2.5,
        ..PEST
    },
    Kind { name: "FLYTRAP", paint: Some(flytrap), movement: 5, touch: 2, delay: 4, ..PEST },
    Kind { name: "MONKEY", paint: Some(monkey), value: 150, touch: 1, speed: 1.75, ..PEST },
    Kind { name: "SPIDER", paint: Some(spider), movement: 7, speed: 1.5, ..PEST },
    Kind { name: "BAT", paint: Some(bat), movement: 6, delay: 2, speed: 1.5, ..PEST },
    Kind { name: "SLIME", paint: Some(slime), value: 30, touch: 2, delay: 4, speed: 0.75, ..PEST },
    Kind { name: "MASK", paint: Some(mask), movement: 6, delay: 4, ..HAZARD },
    Kind { name: "SAW", paint: Some(saw), frames: 4, movement: 4, delay: 1, speed: 2.25, ..HAZARD },
    Kind { name: "BOULDER", paint: Some(boulder), frames: 8, movement: 2, speed: 3.0, ..HAZARD },
    Kind { name: "FIREBALL", paint: Some(fireball), movement: 1, value: 40, speed: 3.0, ..HAZARD },
    Kind { name: "FLAME", paint: Some(flame), movement: 5, touch: 2, ..HAZARD },
    Kind { name: "FIREFLY", paint: Some(firefly), movement: 7, value: -5, speed: 0.5, ..HAZARD },
    Kind {
        name: "CHEST",
        paint: Some(chest),
        movement: 5,
        value: -500,
        touch: 1,
        delay: 5,
        ..PEST
    },
    Kind { name: "GULL", movement: 7, tactic: "pounce,1,0", ..BEAST },
    Kind { name: "HERMIT", speed: 0.75, tactic: "chase,2,0", ..BEAST },
    Kind { name: "PIRATE", tactic: "chase,5,50", ..BEAST },
    Kind { name: "CANNON", frames: 2, movement: 5, tactic: "shoot,6,50", ..BEAST },
    Kind { name: "BARREL", movement: 3, speed: 2.0, ..ENGINE },
    Kind { name: "JELLY", frames: 6, movement: 7, speed: 0.6, delay: 4, ..ENGINE },
    Kind { name: "PUFFER", movement: 6, speed: 0.75, tactic: "patrol,3,0", ..BEAST },
    Kind { name: "ANGLER", movement: 6, speed: 0.6, tactic: "chase,4,50", ..BEAST },
    Kind { name: "KRAKEN", ..BOSS },
    Kind { name: "PENGUIN", tactic: "pounce,2,0", ..BEAST },
    Kind { name: "YETI", tactic: "chase,6,50", ..BEAST },
    Kind { name: "SNOWMAN", movement: 5, tactic: "shoot,5,50", ..BEAST },
    Kind { name: "ICICLE", frames: 2, movement: 7, speed: 1.5, tactic: "pounce,1,0", ..ENGINE },
    Kind { name: "ROBOT", tactic: "chase,5,50", ..BEAST },
    Kind { name: "PRESS", frames: 2, movement: 7, tactic: "pounce,1,0", ..ENGINE },
    Kind { name: "SPARK", movement: 6, delay: 1, ..ENGINE },
    Kind { name: "COG", speed: 1.5, delay: 2, tactic: "patrol,5,0", ..BEAST },
    Kind { name: "CUCKOO", tactic: "pounce,3,0", ..BEAST },
    Kind { name: "OWL", speed: 1.25, tactic: "boss,100,10000", ..BOSS },
];

const SIDES: [f32; 2] = [-1.0, 1.0];

/// A point given by its distance to one side of the middle.
fn at(side: f32, x: f32, y: f32) -> Vec2 {
    v(16.0 + side * x, y)
}

/// An eye that glares towards the middle.
fn eye(c: &mut Canvas, at: Vec2, radius: f32, side: f32, white: Color) {
    let brow = Shape::ground(move |x| at.y - radius * 0.55 - (x - at.x) * side * 0.55);
    let ball = Shape::ellipse(at, v(radius, radius * 1.15)).within(&brow);
    c.fill(&ball.grown(0.6), INK);
    c.fill(&ball, white);
    c.fill(&Shape::circle(at + v(-side * 0.25, 0.25) * radius, radius * 0.5), INK);
}

fn fangs(c: &mut Canvas, at: Vec2, apart: f32) {
    for x in SIDES.map(|side| at.x + side * apart) {
        c.fill(&Shape::polygon(&[v(x - 1.1, at.y), v(x + 1.1, at.y), v(x, at.y + 2.8)]), WHITE);
    }
}

fn crab(c: &mut Canvas, t: f32) {
    const SHELL: Color = rgb(0xF04828);
    let bob = sin(2.0 * t) * 0.6;
    for side in SIDES {
        for leg in [0.0, 1.0, 2.0] {
            let step = t + leg * 2.1 + side;
            let foot = at(side, 6.0 + leg * 3.4 + cos(step) * 1.3, 30.2 - sin(step).max(0.0) * 2.2);
            let knee = at(side, 7.0 + leg * 2.8, 26.0 - leg);
            part(
                c,
                &Shape::stroke(&[at(side, 3.0, 25.0), knee, foot], 1.3, 0.7),
                1.0,
                SHELL.times(0.8),
            );
        }
        let claw = at(side, 10.6, 14.5 + sin(t + side) * 1.5);
        part(
            c,
            &Shape::curve([at(side, 6.0, 23.0), at(side, 12.5, 22.0), claw], 1.3, 1.3),
            1.2,
            SHELL,
        );
        let gape = 1.6 + 1.3 * sin(t + side * 1.5);
        let bite =
            Shape::polygon(&[claw + v(0.0, 1.0), claw + v(-gape, -6.0), claw + v(gape, -6.0)]);
        part(c, &Shape::ellipse(claw, v(4.0, 4.8)).minus(&bite), 2.6, SHELL.times(1.1));
    }
    part(c, &Shape::ellipse(v(16.0, 23.0 + bob), v(9.0, 5.6)), 5.5, SHELL);
    SIDES.into_iter().for_each(|side| eye(c, at(side, 3.2, 17.6 + bob), 2.6, side, WHITE));
    c.fill(
        &Shape::curve([v(13.0, 25.0 + bob), v(16.0, 22.6 + bob), v(19.0, 25.0 + bob)], 0.6, 0.6),
        INK,
    );
}

fn hornet(c: &mut Canvas, t: f32) {
    let y = 18.0 + sin(t) * 0.7;
    let wing = |c: &mut Canvas, lean: f32| {
        let shape = Shape::ellipse(v(0.0, -6.0), v(3.0, 6.4)).placed(
            v(14.0, y - 2.0),
            1.0,
            lean + cos(t) * 0.55,
        );
        part(c, &shape, 1.5, rgb(0xC8F0FF));
    };
    wing(c, 0.0);
    for x in [11.0, 14.0, 17.0] {
        c.fill(
            &Shape::stroke(&[v(x, y), v(x - 1.0, y + 5.0), v(x + 0.6, y + 7.0)], 0.6, 0.5),
            rgb(0x584030),
        );
    }
    part(c, &Shape::stroke(&[v(25.0, y + 3.0), v(30.0, y + 6.6)], 1.6, 0.3), 1.0, rgb(0xE8E8F0));
    let abdomen = Shape::ellipse(v(0.0, 0.0), v(7.0, 5.0)).placed(v(21.0, y + 1.0), 1.0, 0.35);
    c.emboss(&abdomen, 5.0, Material::SATIN, |p: Vec2| {
        rgb(0xFFD820).mix(rgb(0x302028), 0.3 + 3.0 * sin((p.x + p.y * 0.35 - y * 0.35) * 1.35))
    });
    part(c, &Shape::circle(v(13.5, y), 3.8), 3.5, rgb(0xA86028));
    c.fill(
        &Shape::curve([v(7.0, y - 4.0), v(6.0, y - 9.0), v(2.6, y - 7.6)], 0.5, 0.7),
        rgb(0xA86028),
    );
    part(c, &Shape::circle(v(7.4, y), 4.8), 4.5, rgb(0xFFC020));
    eye(c, v(6.2, y - 0.4), 2.6, 1.0, WHITE);
    wing(c, 0.7);
}

fn flytrap(c: &mut Canvas, t: f32) {
    const LEAF: Color = rgb(0x48B030);
    let (head, gape) = (v(16.0 + sin(t) * 1.5, 17.0), 0.42 + 0.36 * cos(t));
    for side in SIDES {
        let leaf = Shape::ellipse(v(0.0, -5.5), v(2.6, 6.0));
        part(c, &leaf.placed(v(16.0, 30.0), 1.0, side * (1.2 + 0.1 * sin(t))), 2.0, LEAF);
    }
    part(
        c,
        &Shape::curve([v(16.0, 30.0), v(16.0 - sin(t) * 3.0, 24.0), head], 1.8, 1.5),
        1.5,
        LEAF,
    );
    c.fill(&Shape::ellipse(head - v(0.0, 4.0), v(5.0, 5.0)), rgb(0x681028));
    for side in SIDES {
        let hinged = |shape: Shape| shape.placed(head + v(0.0, 2.0), 1.0, side * gape);
        for y in [-6.0, -9.2, -12.4] {
            let tooth = [v(side, y - 1.5), v(side, y + 1.5), v(-side * 3.0, y)];
            c.fill(&hinged(Shape::polygon(&tooth)), WHITE);
        }
        let half = Shape::rect(side * 5.0 - 5.0, -16.0, 10.0, 18.0, 0.0);
        part(
            c,
            &hinged(Shape::ellipse(v(0.0, -7.0), v(7.0, 8.0)).within(&half)),
            3.6,
            rgb(0xE83880),
        );
        for (x, y) in [(3.6, -9.5), (3.2, -4.5)] {
            c.fill(&hinged(Shape::circle(v(side * x, y), 1.2)), rgb(0xFFE8A0));
        }
    }
}

fn monkey(c: &mut Canvas, t: f32) {
    const FUR: Color = rgb(0xA06030);
    const FACE: Color = rgb(0xF8C8A0);
    let y = -sin(t).abs() * 1.6;
    part(
        c,
        &Shape::curve([v(13.0, 26.0 + y), v(-1.0, 29.0), v(5.0, 18.0 + 2.0 * sin(t))], 1.1, 1.0),
        1.0,
        FUR,
    );
    part(
        c,
        &Shape::circle(v(25.0, 21.5 + y), 5.0).melted(&Shape::circle(v(23.0, 15.5 + y), 1.6), 2.0),
        4.0,
        rgb(0xE8D8A8),
    );
    part(c, &Shape::circle(v(26.0, 22.0 + y), 2.0), 1.0, GOLD);
    for side in SIDES {
        let foot = at(side, 4.4, 29.4 - (sin(t) * side).max(0.0) * 2.6);
        part(c, &Shape::stroke(&[at(side, 2.0, 24.0 + y), foot], 2.0, 1.4), 1.6, FUR);
        part(c, &Shape::ellipse(foot + v(side, 0.2), v(2.6, 1.3)), 1.3, FACE);
        part(c, &Shape::circle(at(side, 7.4, 11.6 + y), 2.6), -1.6, FACE);
    }
    part(c, &Shape::ellipse(v(16.0, 22.0 + y), v(5.0, 5.4)), 4.5, FUR);
    c.fill(&Shape::ellipse(v(16.0, 23.4 + y), v(2.6, 3.0)), FACE.times(0.9));
    part(
        c,
        &Shape::curve([v(12.0, 20.0 + y), v(7.0, 21.0), v(8.6, 24.0 + sin(t))], 1.4, 1.3),
        1.3,
        FUR,
    );
    part(c, &Shape::circle(v(16.0, 12.0 + y), 6.6), 6.0, FUR);
    c.emboss(&Shape::ellipse(v(16.0, 15.0 + y), v(4.8, 3.2)), 2.0, Material::SATIN, FACE);
    SIDES.into_iter().for_each(|side| eye(c, at(side, 2.6, 11.0 + y), 2.1, side, WHITE));
    c.fill(&Shape::curve([v(13.0, 14.8 + y), v(16.0, 18.0 + y), v(19.0, 14.8 + y)], 0.5, 0.5), INK);
    part(
        c,
        &Shape::polygon(&[v(13.0, 6.4 + y), v(14.0, 3.4 + y), v(18.0, 3.4 + y), v(19.0, 6.4 + y)]),
        1.2,
        rgb(0xE82830),
    );
}

fn spider(c: &mut Canvas, t: f32) {
    const BODY: Color = rgb(0x9050E0);
    for side in SIDES {
        for leg in [0.0, 1.0, 2.0, 3.0] {
            let twitch = sin(t + leg * 1.7 + side) * 1.3;
            let knee = at(side, 10.5 - leg * 0.5, 9.0 + leg * 4.4 + twitch);
            let foot = at(side, 14.0 - leg * leg * 0.7, 13.0 + leg * 5.2 + twitch);
            part(
                c,
                &Shape::stroke(&[at(side, 3.0, 17.0 + leg), knee, foot], 1.1, 0.6),
                0.9,
                BODY.mix(WHITE, 0.2),
            );
        }
    }
    part(c, &Shape::ellipse(v(16.0, 10.6), v(6.6, 7.4)), 6.5, BODY);
    c.fill(
        &Shape::polygon(&[v(13.4, 6.0), v(18.6, 6.0), v(13.4, 13.0), v(18.6, 13.0)]),
        rgb(0xFFD020),
    );
    part(c, &Shape::ellipse(v(16.0, 20.0), v(5.8, 4.8)), 4.5, BODY.times(0.85));
    SIDES.into_iter().for_each(|side| eye(c, at(side, 2.6, 19.6), 2.2, side, WHITE));
    fangs(c, v(16.0, 23.8), 1.9 + 0.4 * sin(t));
}

fn bat(c: &mut Canvas, t: f32) {
    const FUR: Color = rgb(0x8868B8);
    let (flap, y) = (cos(t), 16.0 + cos(t) * 1.2);
    for side in SIDES {
        let point = |x: f32, down: f32| at(side, x, y + down - flap * x * 0.5);
        let rim = [
            (2.0, -2.0),
            (9.0, -5.5),
            (14.6, 0.5),
            (11.6, 0.0),
            (10.0, 4.0),
            (7.6, 2.0),
            (3.0, 5.0),
        ];
        part(c, &Shape::polygon(&rim.map(|(x, y)| point(x, y))), 1.0, rgb(0xD84898));
        c.fill(
            &Shape::stroke(&[point(2.0, -2.0), point(9.0, -5.5), point(14.4, 0.4)], 1.0, 0.5),
            FUR.times(1.2),
        );
        c.fill(&Shape::line(point(9.0, -5.0), point(10.0, 3.4), 0.4), FUR.times(0.6));
        part(
            c,
            &Shape::polygon(&[
                at(side, 1.0, y - 4.0),
                at(side, 4.8, y - 9.6),
                at(side, 5.0, y - 2.0),
            ]),
            1.2,
            FUR,
        );
    }
    part(c, &Shape::ellipse(v(16.0, y + 0.5), v(5.6, 6.2)), 5.5, FUR);
    SIDES.into_iter().for_each(|side| eye(c, at(side, 2.5, y - 0.8), 2.1, side, rgb(0xFFF060)));
    c.fill(&Shape::line(v(13.4, y + 3.0), v(18.6, y + 3.0), 0.5), INK);
    fangs(c, v(16.0, y + 3.0), 1.6);
}

fn slime(c: &mut Canvas, t: f32) {
    let (wide, tall) = (10.5 + 1.6 * sin(t), 9.0 - 1.6 * sin(t));
    let middle = v(16.0, 31.0 - tall);
    let blob = Shape::ellipse(middle, v(wide, tall))
        .melted(&Shape::ellipse(v(16.0, 29.0), v(wide + 2.4, 2.0)), 4.0);
    let blob = blob.minus(&Shape::ground(|_| 31.0));
    c.emboss(&blob, 7.0, Material { ambient: 0.5, ..Material::GLASS }, rgb(0x70D828));
    for (x, y, size) in [(-6.0, 4.0, 1.2), (6.6, 2.0, 1.5), (4.0, 6.0, 0.9)] {
        c.fill(&Shape::circle(middle + v(x, y - cos(t)), size), rgb(0xD8FF90));
    }
    SIDES.into_iter().for_each(|side| eye(c, middle + v(side * 3.4, -1.4), 2.6, side, WHITE));
    c.fill(&Shape::ellipse(middle + v(0.0, 4.0), v(2.8, 1.3 + 0.5 * cos(t))), rgb(0x0C3018));
}

fn mask(c: &mut Canvas, t: f32) {
    for (feather, color) in
        [(-2.0, 0xF03030), (2.0, 0xF03030), (-1.0, 0xFFD020), (1.0, 0xFFD020), (0.0, 0x30D0F0)]
    {
        let shape = Shape::ellipse(v(0.0, -9.0), v(2.2, 5.0));
        part(
            c,
            &shape.placed(v(16.0, 15.0), 1.0, feather * (0.48 + 0.07 * sin(t))),
            1.6,
            rgb(color),
        );
    }
    let jaw = 1.0 + sin(t);
    c.fill(&Shape::rect(10.0, 20.0, 12.0, 6.0, 0.0), rgb(0x701018));
    part(c, &Shape::rect(10.0, 24.6 + jaw, 12.0, 4.0, 1.8), 1.6, rgb(0x28B090));
    part(c, &Shape::rect(7.6, 8.6, 16.8, 14.0, 3.0), 3.0, rgb(0x30C0A0));
    part(c, &Shape::rect(7.0, 8.0, 18.0, 3.0, 1.0), 1.2, GOLD);
    for side in SIDES {
        part(c, &Shape::circle(at(side, 9.6, 18.6), 2.0), 2.0, GOLD);
        eye(
            c,
            at(side, 4.0, 15.2),
            2.7,
            side,
            rgb(0xFFF080).mix(rgb(0xFF5020), 0.5 + 0.5 * cos(t)),
        );
    }
    part(c, &Shape::polygon(&[v(16.0, 15.0), v(18.2, 20.0), v(13.8, 20.0)]), 1.0, GOLD);
    for x in [11.0, 13.7, 16.4, 19.1] {
        c.fill(&Shape::rect(x, 22.0, 2.0, 2.0, 0.3), WHITE);
    }
}

fn saw(c: &mut Canvas, t: f32) {
    const TEETH: usize = 10;
    let (middle, pitch) = (v(16.0, 20.0), TAU / TEETH as f32);
    let corner = |index: usize| {
        let angle = (t / TAU + (index / 2) as f32) * pitch;
        middle + Vec2::polar(angle, if index.is_multiple_of(2) { 11.2 } else { 8.0 })
    };
    let blade = Shape::polygon(&(0..2 * TEETH).map(corner).collect::<Vec<_>>());
    c.emboss(&blade, 1.2, Material::SATIN, |p: Vec2| {
        let from = p - middle;
        rgb(0xB8C8E8).times(0.92 + 0.3 * from.x * from.y / from.dot(from).max(1.0) * 2.0)
    });
    part(c, &Shape::circle(middle, 4.4), 2.0, rgb(0xE03030));
    for bolt in [0.0, 1.0, 2.0] {
        c.fill(
            &Shape::circle(middle + Vec2::polar((t + bolt * TAU) / 3.0, 2.5), 0.9),
            rgb(0xFFE880),
        );
    }
}

fn boulder(c: &mut Canvas, t: f32) {
    let middle = v(16.0, 17.0);
    let shape = Shape::circle(v(0.0, 0.0), 10.4).roughened(1.6, 6.0, 3).placed(middle, 1.0, t);
    c.emboss(&shape, 8.0, Material::MATTE, |p: Vec2| {
        let cell = cells((p - middle).turned(-t) * 0.15, 5);
        rgb(0xC89868).times((0.85 + 0.3 * cell.shade) * (0.5 + 0.5 * smooth(0.02, 0.14, cell.edge)))
    });
}

/// Fire whose heat falls off from a root, along `length`, which is negative for upward.
fn fire(c: &mut Canvas, t: f32, root: Vec2, width: f32, length: f32) {
    const HEAT: [(f32, u32); 4] =
        [(0.0, 0xD02018), (0.22, 0xFF8018), (0.48, 0xFFE020), (0.75, 0xFFFFE0)];
    c.shade(|p, clear| {
        let along = (p.y - root.y) / length;
        let sway = sin(along * 7.0 - t) * 2.2 * along.max(0.0);
        let across = (p.x - root.x - sway) / width;
        let back = if along < 0.0 { (p.y - root.y) / width * 1.25 } else { along };
        let tongues = 0.2
            * sin(across * 7.0 + sin(t))
            * sin(along * 9.0 - t + across * 3.0)
            * smooth(0.0, 0.4, along);
        let heat = 1.0 - v(across * (1.0 + along.max(0.0) * 0.9), back).length() + tongues;
        if heat > 0.0 { gradient(&HEAT, heat) } else { clear }
    });
}

fn flame(c: &mut Canvas, t: f32) {
    fire(c, t, v(16.0, 26.0), 10.5, -23.0);
    for side in SIDES {
        part(c, &Shape::line(at(side, 9.0, 29.6), at(side, -3.0, 28.6), 1.5), 1.5, rgb(0x784028));
    }
}

fn fireball(c: &mut Canvas, t: f32) {
    fire(c, t, v(16.0, 10.0), 9.0, 20.0);
    for side in SIDES {
        c.fill(&Shape::stroke(&[at(side, 4.0, 8.0), at(side, 2.0, 10.4)], 0.7, 1.3), rgb(0x701010));
    }
    c.fill(&Shape::ellipse(v(16.0, 14.4), v(2.0, 1.2 + 0.4 * sin(t))), rgb(0x701010));
}

fn firefly(c: &mut Canvas, t: f32) {
    for spark in [0.0, 1.0, 2.0] {
        let place = v(16.0, 17.0) + Vec2::polar((t + spark * TAU) / 3.0, 12.0);
        c.fill(&Shape::star(place, 4, 2.8, 1.0), rgb(0xC0FFE0));
    }
    for side in SIDES {
        let wing = Shape::ellipse(v(0.0, -5.0), v(2.8, 5.2));
        part(
            c,
            &wing.placed(v(16.0, 16.0), 1.0, side * (1.2 + 0.4 * cos(2.0 * t))),
            1.5,
            rgb(0xD8F8FF),
        );
        c.fill(
            &Shape::curve([at(side, 1.0, 9.0), at(side, 1.5, 5.0), at(side, 4.0, 5.4)], 0.4, 0.8),
            rgb(0xFFB0E0),
        );
    }
    let glow = rgb(0x80F860).mix(rgb(0xFFFFC0), 0.5 + 0.5 * sin(t));
    c.emboss(
        &Shape::circle(v(16.0, 20.6), 5.4),
        5.0,
        Material { ambient: 0.8, ..Material::GLASS },
        glow,
    );
    let lobes = SIDES.map(|side| Shape::stroke(&[at(side, 1.5, 20.4), v(16.0, 23.6)], 1.7, 0.4));
    c.fill(&Shape::union(lobes), rgb(0xF03060));
    c.emboss(&Shape::circle(v(16.0, 12.0), 5.0), 2.0, Material::SATIN, rgb(0xFFE0B8));
    SIDES.into_iter().for_each(|side| {
        c.fill(&Shape::rect(15.5 + side * 1.5, 10.0, 1.0, 2.0, 0.0).grown(0.15), INK)
    });
    c.fill(&Shape::curve([v(13.8, 13.6), v(16.0, 16.0), v(18.2, 13.6)], 0.5, 0.5), rgb(0xC02040));
}

fn chest(c: &mut Canvas, t: f32) {
    let wood = |p: Vec2| rgb(0xA85828).times(0.75 + 0.5 * clouds(v(p.x * 0.2, p.y * 1.2), 2, 1));
    let lift = 1.6 - 1.4 * cos(t);
    for coin in 0..7 {
        let place = v(8.0 + coin as f32 * 2.7, 18.6 - sin(coin as f32 * PI / 6.0) * 1.6);
        part(c, &Shape::circle(place, 2.0), 2.0, rgb(0xFFE840));
    }
    let lid =
        Shape::rect(4.6, 10.0 - lift, 22.8, 16.0, 6.0).minus(&Shape::ground(move |_| 17.6 - lift));
    for piece in [Shape::rect(5.0, 19.6, 22.0, 11.4, 1.0), lid] {
        c.emboss(&piece, 3.0, Material::MATTE, wood);
        let straps =
            Shape::union(SIDES.map(|side| Shape::rect(14.6 + side * 7.0, 0.0, 2.8, 32.0, 0.0)));
        c.emboss(
            &Shape::union([straps, piece.outline(2.6)]).within(&piece),
            1.0,
            Material::SATIN,
            GOLD,
        );
    }
    part(c, &Shape::rect(13.4, 19.6, 5.2, 6.0, 1.6), 1.4, GOLD.times(1.15));
    c.fill(&Shape::line(v(16.0, 22.0), v(16.0, 23.6), 0.8), INK);
    c.fill(&Shape::star(v(23.0, 15.0), 4, 3.0 - 2.9 * cos(t), 0.9), WHITE);
}

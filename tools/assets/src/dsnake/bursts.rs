//! Twelve frames each of an explosion, a puff of dust and a sparkle.

use std::f32::consts::TAU;

use super::{Easel, ORIGIN, disc};
use crate::art::noise::clouds;
use crate::art::scenery::some;
use crate::art::*;

const FRAMES: usize = 12;

pub fn sheet() -> Canvas {
    let row = |paint: fn(&mut Easel, f32)| {
        (0..FRAMES).map(move |n| {
            Easel::sprite(48, 0.0, |easel| paint(easel, (n as f32 + 0.5) / FRAMES as f32))
        })
    };
    Canvas::sheet(&[blast, puff, sparkle].into_iter().flat_map(row).collect::<Vec<_>>(), FRAMES)
}

fn blast(easel: &mut Easel, time: f32) {
    const FIRE: [(f32, u32); 6] = [
        (0.0, 0x302828),
        (0.2, 0x584840),
        (0.35, 0xC02810),
        (0.55, 0xFF8010),
        (0.8, 0xFFE040),
        (1.05, 0xFFFFF0),
    ];
    let radius = 8.0 + 15.0 * time.sqrt();
    easel.flat(&disc(0.0, 0.0, 23.5), |p: Vec2| {
        let billow = clouds(p * (3.4 / radius) + v(9.0, 9.0 + time), 3, 2);
        let out = p.length() / radius + (0.5 - billow) * 0.8;
        let heat = 1.45 - 1.45 * time - 0.6 * out + (billow - 0.5) * 0.9;
        gradient(&FIRE, heat).faded(
            smooth(1.0, 0.85, out)
                * smooth(1.1, 0.7, time + 0.5 - billow)
                * smooth(1.05, 0.8, time),
        )
    });
    for ember in 0..9 {
        let way = Vec2::polar(some(ember, 1, 0.0, TAU), some(ember, 2, 16.0, 23.0));
        let trail = Shape::stroke(&[way * (time.sqrt() * 0.8), way * time.sqrt()], 0.2, 0.9);
        easel.flat(&trail, rgb(0xFFF0A0).faded(1.6 - 2.0 * time));
    }
}

fn puff(easel: &mut Easel, time: f32) {
    for cloud in 0..7 {
        let at = Vec2::polar(
            cloud as f32 * TAU / 7.0,
            (4.0 + 10.0 * time.sqrt()) * some(cloud, 3, 0.75, 1.1),
        );
        let ball =
            Shape::circle(at - v(0.0, 3.0 * time), some(cloud, 4, 4.5, 6.5) * (1.0 - 0.75 * time));
        easel.raised(
            &ball,
            5.0,
            Material { ambient: 0.7, ..Material::MATTE },
            rgb(0xE8E0D0).faded(1.15 - time),
        );
    }
}

fn sparkle(easel: &mut Easel, time: f32) {
    let size = 11.0 * sin(time * TAU / 2.0);
    easel.glow(&disc(0.0, 0.0, size * 0.25), size * 0.45, rgb(0xFFF8C0).faded(0.8));
    easel.flat(&Shape::star(ORIGIN, 4, size, size * 0.15).placed(ORIGIN, 1.0, time), WHITE);
}

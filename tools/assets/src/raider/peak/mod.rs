//! The Clockwork Peak: up through snow and a foundry to the top of a clock.

use super::Episode;
use super::scenery::*;
use super::screens::triumph;
use crate::art::figure::figures;
use crate::art::noise::clouds;
use crate::art::{Canvas, Color, Shape, Vec2, WHITE, rgb, sin, smooth, v};

pub const EPISODE: Episode = Episode {
    rooms: "PEAK",
    pictures: "PEAK",
    plans: include_str!("rooms.txt"),
    figures: include_str!("figures.txt"),
    first_prop: "PINE",
    themes: 7..10,
    scenes: &[
        ("ALPS", alps),
        ("AURORA", aurora),
        ("CAVE", ice_cave),
        ("FALLS", falls),
        ("WORKS", || works(0x303848, "PIPES", 0x183040)),
        ("SMELTER", || works(0x402428, "BOILER", 0x782808)),
        ("MOVEMENT", || works(0x382830, "GEARS", 0x483010)),
        ("BELFRY", belfry),
    ],
    ending: || triumph(alps(), "SPRING AT LAST!"),
};

/// One of the episode's figures, far off and lost in `haze`.
fn distant(canvas: &mut Canvas, name: &str, places: &[(i32, i32)], haze: Color) {
    let figure = figures(EPISODE.figures).find(|figure| figure.name == name);
    let mut art = figure.expect("a figure of that name").frames().remove(0);
    art.shade(|_, color| Color { a: color.a, ..color.mix(haze, 0.78) });
    places.iter().for_each(|&(x, y)| canvas.draw(&art, x, y));
}

fn specks(canvas: &mut Canvas, lowest: f32) {
    let mut dice = Dice(7);
    for _ in 0..110 {
        let (x, y) = (dice.roll(0.0, 320.0) as i32, dice.roll(0.0, lowest) as i32);
        canvas.plot(x, y, WHITE.faded(dice.roll(0.2, 0.7)));
    }
}

fn range(canvas: &mut Canvas, snow: u32, mist: u32) {
    hills(canvas, 150.0, 115.0, 5, rgb(snow), rgb(mist));
    hills(canvas, 195.0, 70.0, 9, rgb(snow).mix(rgb(mist), 0.5).times(0.85), rgb(mist).times(0.8));
    let trees = Vec::from_iter((0..11).map(|at| (at * 31 - 20, 128 + at * 37 % 30)));
    distant(canvas, "PINE", &trees, rgb(mist).times(0.65));
}

fn alps() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x3060B8), (120.0, 0x98B8E0)]);
    cloudbanks(&mut canvas, 80.0, rgb(0xD8E4F8));
    range(&mut canvas, 0xC0D0F0, 0x7898C8);
    specks(&mut canvas, 200.0);
    canvas
}

fn aurora() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x080820), (130.0, 0x203060)]);
    specks(&mut canvas, 120.0);
    canvas.shade(|p, sky| {
        let above = 66.0 + 18.0 * sin(p.x / 41.0) + 7.0 * sin(p.x / 15.0) - p.y;
        let curtain =
            smooth(-5.0, 3.0, above) * smooth(60.0, 0.0, above) * clouds(v(p.x / 5.0, 0.0), 2, 3);
        sky.plus(rgb(0x30E098).mix(rgb(0x9040D0), above / 45.0), curtain)
    });
    range(&mut canvas, 0x586898, 0x283860);
    canvas
}

fn ice_cave() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x5888C0), (90.0, 0x305890), (200.0, 0x102048)]);
    grotto(&mut canvas, 96.0, 31, rgb(0x4070A8));
    crystals(&mut canvas, v(120.0, 170.0), 80.0, rgb(0x4888C0));
    crystals(&mut canvas, v(232.0, 176.0), 56.0, rgb(0x4888C0));
    grotto(&mut canvas, 46.0, 32, rgb(0x284880));
    vignette(&mut canvas, 0.35);
    canvas
}

fn falls() -> Canvas {
    let mut canvas = aurora();
    grotto(&mut canvas, 34.0, 33, rgb(0x384870));
    for (x, half) in [(70.0, 16.0), (160.0, 30.0), (252.0, 13.0)] {
        cascade(&mut canvas, v(x, -30.0), half, [0x305888, 0x5888B8, 0xA0C8E8]);
    }
    canvas
}

fn works(wall: u32, machine: &str, light: u32) -> Canvas {
    let mut canvas = ashlar(rgb(wall));
    distant(
        &mut canvas,
        machine,
        &[(-20, 14), (96, 96), (170, -10), (236, 84), (-30, 120)],
        rgb(wall).times(0.8),
    );
    for x in [70.0, 250.0] {
        carve(
            &mut canvas,
            &Shape::rect(x - 5.0, -9.0, 10.0, 220.0, 0.0),
            2.0,
            rgb(wall).times(1.15),
        );
    }
    lamp(&mut canvas, v(160.0, 200.0), 80.0, rgb(light));
    vignette(&mut canvas, 0.5);
    canvas
}

fn belfry() -> Canvas {
    let (mut canvas, sky) = (ashlar(rgb(0x383050)), aurora());
    for x in [30.0, 128.0, 226.0] {
        let arch = Shape::rect(x, 30.0, 64.0, 190.0, 32.0);
        canvas.fill(&arch, |p: Vec2| sky.get(p.x as i32, p.y as i32));
        carve(&mut canvas, &arch.outline(7.0), 3.0, rgb(0x504868));
    }
    vignette(&mut canvas, 0.45);
    canvas
}

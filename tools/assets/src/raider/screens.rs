//! The pictures behind the title, the notices, the death scene and the ending.

use super::scenery::*;
use super::scenes::Scene;
use super::{INK, portrait};
use crate::art::noise::blotches;
use crate::art::{
    BLACK, Canvas, Lettering, Material, Shape, Vec2, WHITE, atan2, gradient, rgb, sin, smooth, v,
};

pub const ALL: [Scene; 3] = [("TITLE", title), ("NOTICE", sunset), ("NIGHT", night)];

fn sunset() -> Canvas {
    let mut canvas =
        wash(&[(0.0, 0x281858), (55.0, 0x883878), (105.0, 0xF07048), (145.0, 0xFFC860)]);
    let c = &mut canvas;
    cloudbanks(c, 125.0, rgb(0xF89078));
    lamp(c, v(236.0, 122.0), 30.0, rgb(0xFFC050));
    c.fill(&Shape::circle(v(236.0, 122.0), 17.0), rgb(0xFFF8C0));
    hills(c, 156.0, 42.0, 8, rgb(0x985070), rgb(0xE08060));
    pyramid(c, v(270.0, 168.0), 0.9, rgb(0x784060), rgb(0xFFD060));
    canopy(c, 162.0, 9.0, rgb(0x583858));
    canopy(c, 182.0, 13.0, rgb(0x283040));
    palm(c, v(4.0, 200.0), v(14.0, 34.0), 44.0, rgb(0x382038), rgb(0x282840));
    palm(c, v(322.0, 200.0), v(310.0, 26.0), 40.0, rgb(0x382038), rgb(0x282840));
    canvas
}

/// Letters of beaten metal that stand out from the picture, in colours from top to bottom.
fn logo(
    canvas: &mut Canvas,
    text: &str,
    middle: Vec2,
    height: f32,
    stretch: f32,
    colors: [u32; 3],
) {
    let lettering = Lettering {
        stretch,
        slant: 0.16,
        gap: height * 0.06,
        ..Lettering::new(height, height * 0.25)
    };
    let word = lettering.text(text, v(0.0, 0.0)).placed(middle, 1.0, -0.035);
    let depth = (height / 9.0) as i32;
    canvas.fill(
        &Shape::union([0, depth].map(|step| word.grown(2.0).moved(v(0.6, 1.0) * step as f32))),
        INK,
    );
    for step in (1..=depth).rev() {
        canvas.fill(
            &word.grown(0.8).moved(v(0.6, 1.0) * step as f32),
            rgb(colors[2]).times(0.62 - 0.05 * step as f32),
        );
    }
    canvas.emboss(
        &word.grown(0.5),
        height * 0.08,
        Material { ambient: 0.45, ..Material::METAL },
        |p: Vec2| {
            let down = (p.y - middle.y + (p.x - middle.x) * 0.035) / height;
            let stops = [(-0.42, colors[0]), (0.0, colors[1]), (0.5, colors[2])];
            gradient(&stops, down).times(0.95 + 0.1 * blotches(p * 0.6, 1))
        },
    );
}

fn title() -> Canvas {
    let mut canvas = sunset();
    let c = &mut canvas;
    logo(c, "RAIDER", v(166.0, 63.0), 46.0, 1.0, [0xFFFCC0, 0xFFC828, 0xE06010]);
    logo(c, "JOHNNY", v(150.0, 23.0), 25.0, 1.1, [0xE0FFE8, 0x40E0B0, 0x188878]);
    hoard(c, v(282.0, 198.0), v(66.0, 36.0), 1.0);
    carve(c, &Shape::rect(-9.0, 190.0, 104.0, 20.0, 4.0), 4.0, rgb(0x887858));
    c.draw(&portrait::draw(false), 0, 72);
    canvas
}

fn night() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x080820), (110.0, 0x182858), (160.0, 0x385088)]);
    let (c, mut dice) = (&mut canvas, Dice(3));
    for _ in 0..130 {
        let (x, y) = (dice.roll(0.0, 320.0) as i32, dice.roll(0.0, 130.0) as i32);
        c.plot(x, y, WHITE.faded(dice.roll(0.15, 0.8)));
    }
    lamp(c, v(262.0, 42.0), 24.0, rgb(0x5068A0));
    c.fill(&Shape::circle(v(262.0, 42.0), 16.0), |p: Vec2| {
        rgb(0xF0F0E0).mix(rgb(0xB0B8C8), smooth(0.45, 0.7, blotches(p * 0.2, 3)))
    });
    pyramid(c, v(66.0, 156.0), 0.7, rgb(0x283868), rgb(0x101830));
    canopy(c, 150.0, 8.0, rgb(0x203058));
    palm(c, v(300.0, 180.0), v(286.0, 92.0), 36.0, rgb(0x182038), rgb(0x142840));
    c.fill(
        &Shape::ground(|x| 164.0 + (x - 160.0) * (x - 160.0) * 0.0003 + sin(x * 1.9) * 0.8),
        |p: Vec2| {
            let lit = smooth(1.2, 0.2, v((p.x - 160.0) / 110.0, (p.y - 166.0) / 24.0).length());
            rgb(0x0C1828)
                .mix(rgb(0x387868), lit)
                .times(0.85 + 0.3 * blotches(v(p.x * 0.9, p.y * 0.4), 2))
        },
    );
    canvas
}

pub fn ending() -> Canvas {
    let mut canvas = wash(&[(0.0, 0x3070D0), (90.0, 0x88C0E8), (160.0, 0xFFE8A8)]);
    let c = &mut canvas;
    c.shade(|p, sky| {
        let ray = smooth(-0.2, 0.2, sin(atan2(p.y - 120.0, p.x - 90.0) * 14.0));
        sky.mix(
            rgb(0xFFF8C8),
            (0.25 + 0.3 * ray) * smooth(260.0, 0.0, (p - v(90.0, 120.0)).length()),
        )
    });
    hills(c, 165.0, 50.0, 3, rgb(0x80A0C0), rgb(0xD0E0C8));
    canopy(c, 166.0, 12.0, rgb(0x48A060));
    palm(c, v(4.0, 200.0), v(10.0, 70.0), 36.0, rgb(0x886840), rgb(0x389048));
    triumph(canvas, "STRUCK IT RICH!")
}

/// Johnny on his hoard, under a headline.
pub fn triumph(mut canvas: Canvas, headline: &str) -> Canvas {
    let c = &mut canvas;
    hoard(c, v(90.0, 200.0), v(104.0, 40.0), 1.0);
    c.blur(&Shape::ellipse(v(91.0, 170.0), v(24.0, 3.0)), 3.0, BLACK.faded(0.5));
    c.draw(&portrait::draw(true), 38, 50);
    logo(c, headline, v(160.0, 27.0), 25.0, 0.9, [0xFFFCC0, 0xFFC828, 0xE06010]);
    canvas
}

//! The launcher's desk, its box of disks, and the games as its monitor shows them.

mod desk;
mod disks;

use crate::art::{BLACK, Canvas, rgb};
use crate::{Files, effect_files, score};
use image::imageops::FilterType;
use std::path::Path;

/// The size of the monitor's picture.
const TUBE: (u32, u32) = (320, 240);

pub fn files() -> Files {
    let mut files = effect_files(&score("effects.score", include_str!("effects.score")));
    let keyed = |picture: Canvas| {
        let mut keyed = picture.cut_out(rgb(0x101018));
        keyed.shade(|_, color| color.over(rgb(0xFF00FF)));
        keyed.bmp()
    };
    files.push(("DESK.BMP".into(), desk::desk().bmp()));
    files.push(("BOX.BMP".into(), keyed(disks::box_front())));
    for label in disks::LABELS {
        let name = label.game.to_uppercase();
        files.push((format!("{name}.BMP"), screenshot(label.game).bmp()));
        files.push((format!("DISKS/{name}.BMP"), keyed(disks::disk(&label))));
    }
    files
}

/// A game's picture from the manual, stretched over the tube as a monitor would show it.
fn screenshot(game: &str) -> Canvas {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../docs/pictures/{game}.png"));
    let source = image::open(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let fitted = source.resize_exact(TUBE.0, TUBE.1, FilterType::CatmullRom).into_rgb8();
    let mut canvas = Canvas::new(TUBE.0 as usize, TUBE.1 as usize);
    for (x, y, &image::Rgb([red, green, blue])) in fitted.enumerate_pixels() {
        canvas.plot(x as i32, y as i32, rgb(u32::from_be_bytes([0, red, green, blue])));
    }
    let glass = crate::art::Shape::rect(0.0, 0.0, TUBE.0 as f32, TUBE.1 as f32, 9.0);
    canvas.shade(|p, color| color.mix(BLACK, crate::art::smooth(-3.0, 1.0, glass.distance(p))));
    canvas
}

//! `vhw convert` doing the work of the manual's converter and packers.

use image::{Rgb, RgbImage};

use crate::support::Scratch;

fn extracted() -> Scratch {
    let scratch = Scratch::new();
    scratch.ok("extract raider d");
    scratch
}

#[test]
fn a_pack_and_a_background_go_to_png_and_back_unchanged() {
    let scratch = extracted();
    scratch.ok("convert d/SPRITES/CRAB.BIN crab.png");
    assert_eq!(
        (scratch.picture("crab.png").width, scratch.picture("crab.png").height),
        (6 * 32, 32)
    );
    scratch.ok("convert crab.png crab.bin --frame 32x32");
    assert_eq!(scratch.read("crab.bin"), scratch.read("d/SPRITES/CRAB.BIN"));
    assert_eq!(scratch.read("crab.bin").len(), 7 + 6 * 1028);
    for step in ["d/SPRITES/LAKE.BIN a.bmp", "a.bmp lake.bin", "lake.bin b.bmp"] {
        scratch.ok(&format!("convert {step}"));
    }
    assert!(
        scratch.read("a.bmp") == scratch.read("b.bmp") && scratch.read("lake.pal").len() == 768
    );
}

#[test]
fn several_pictures_make_a_pack_in_the_palette_given_with_colour_0_clear() {
    let scratch = Scratch::new();
    scratch.write("own.pal", "0,0,0\n63,0,0\n0,63,0\n");
    RgbImage::from_fn(2, 1, |x, _| Rgb([255 * x as u8, 0, 0])).save(scratch.path("a.bmp")).unwrap();
    RgbImage::from_fn(2, 1, |_, _| Rgb([3, 250, 0])).save(scratch.path("b.png")).unwrap();
    scratch.ok("convert a.bmp b.png pack.bin --palette own.pal");
    assert_eq!(
        scratch.read("pack.bin"),
        b"\xFD\0\0\0\0\x0C\0\x10\0\x01\0\0\x01\x10\0\x01\0\x02\x02"
    );
    scratch.ok("convert pack.bin pack.bin twice.bin");
    scratch.ok("convert twice.bin twice.png --palette own.pal");
    assert_eq!(scratch.picture("twice.png").pixels, [0, 0xFF0000, 0x00FF00, 0x00FF00].repeat(2));
}

#[test]
fn a_background_of_many_colours_is_reduced_to_75_that_look_like_it() {
    let scratch = Scratch::new();
    let color = |x: u32, y: u32| [(x * 255 / 319) as u8, (y * 255 / 199) as u8, 90];
    RgbImage::from_fn(320, 200, |x, y| Rgb(color(x, y))).save(scratch.path("sky.png")).unwrap();
    assert!(scratch.run("convert sky.png SKY.BIN").err.contains("reduced to 75"));
    assert!(scratch.read("SKY.BIN")[7..].iter().all(|&entry| entry < 75));
    scratch.ok("convert SKY.BIN back.png");
    let error = |(at, pixel): (u32, &u32)| {
        u32::from(pixel.to_be_bytes()[1].abs_diff(color(at % 320, 0)[0]))
    };
    assert!((0..).zip(&scratch.picture("back.png").pixels).map(error).sum::<u32>() < 12 * 64_000);
}

#[test]
fn what_cannot_be_converted_is_named() {
    let scratch = extracted();
    scratch.write("cut.bin", &scratch.read("d/SPRITES/CRAB.BIN")[..100]);
    scratch.write("lone.bin", scratch.read("d/SPRITES/LAKE.BIN"));
    scratch.ok("convert d/SPRITES/CRAB.BIN crab.png");
    let faults = [
        ("cut.bin x.png", "cut.bin: it is cut short"),
        ("lone.bin x.png", "lone.pal, or --palette"),
        ("lone.bin x.png --palette crab.png", "crab.png: "),
        ("crab.png x.bin --frame 20x20", "does not divide"),
        ("crab.png crab.png x.png", "must end in .bin"),
    ];
    for (words, complaint) in faults {
        let said = scratch.refused(&format!("convert {words}"));
        assert!(said.contains(complaint), "{said}");
    }
}

#[test]
fn a_background_converted_into_a_new_folder_is_found_beside_the_editors_sprites() {
    let scratch = Scratch::new();
    scratch.write("work/SPRITES/NOTES.TXT", "");
    scratch.write("work/rooms/1-1.dat", "[background]\nsky");
    RgbImage::from_pixel(320, 200, Rgb([0, 0, 255])).save(scratch.path("sky.bmp")).unwrap();
    scratch.ok("convert sky.bmp work/sprites/sky.bin");
    scratch.write("keys", "5 tap enter");
    scratch.ok("raider --dir work --headless --input keys --frames 120 --png room.png");
    assert_eq!(scratch.picture("room.png").pixel(160, 100), Some(0x0000FF));
}

//! `vhw convert`, as a user runs it.

use crate::support::Scratch;

/// A 2x1 TGA of 32 bits, from the top left: solid red, and half-clear white.
fn tga() -> Vec<u8> {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 0x28];
    [&header[..], &[0, 0, 255, 255, 255, 255, 255, 128]].concat()
}

#[test]
fn png_and_tga_keep_opacity_and_bmp_lays_it_on_black() {
    let scratch = Scratch::new();
    scratch.write("A.TGA", tga());
    for step in ["A.TGA b.png", "b.png c.tga", "c.tga d.Bmp", "d.Bmp e.png"] {
        scratch.ok(&format!("convert {step}"));
    }
    assert_eq!(scratch.read("d.Bmp")[54..60], [0, 0, 255, 128, 128, 128]);
    assert_eq!(scratch.picture("e.png").pixels, [0xFF0000, 0x808080]);
}

#[test]
fn contents_count_for_more_than_the_name() {
    let scratch = Scratch::new();
    scratch.write("a.tga", tga());
    scratch.ok("convert a.tga a.png");
    scratch.write("misnamed.bmp", scratch.read("a.png"));
    scratch.ok("convert misnamed.bmp b.png");
    assert_eq!(scratch.read("b.png"), scratch.read("a.png"));
}

#[test]
fn a_bad_picture_is_named_and_the_output_is_kept() {
    let (scratch, mut huge) = (Scratch::new(), tga());
    huge[13] = 0x20;
    scratch.write("out.png", "earlier");
    let faults: [(&str, &[u8], &str); 4] = [
        ("cut.tga", &tga()[..20], "cut.tga: unusable TGA"),
        ("huge.tga", &huge, "it is 8194x1"),
        ("cut.bmp", b"BM", "cut.bmp: it is cut short"),
        ("notes.txt", b"hello", "notes.txt: it is not a"),
    ];
    for (name, contents, complaint) in faults {
        scratch.write(name, contents);
        let said = scratch.refused(&format!("convert {name} out.png"));
        assert!(said.contains(complaint), "{said}");
    }
    assert!(scratch.refused("convert none.bmp out.png").contains("cannot read none.bmp"));
    assert!(scratch.refused("convert cut.bmp out.jpg").contains("out.jpg: its name must end in"));
    assert_eq!(scratch.read("out.png"), b"earlier");
}

#[test]
fn a_tga_that_declares_no_alpha_bits_is_solid_and_each_format_is_read_as_it_was_written() {
    let (scratch, mut file) = (Scratch::new(), tga());
    (file[17], file[21]) = (0x20, 0);
    scratch.write("a.tga", file);
    for ending in ["bmp", "dib", "pcx", "png", "tga", "bin", "pak"] {
        scratch.ok(&format!("convert a.tga b.{ending}"));
        scratch.ok(&format!("convert b.{ending} c.png"));
        let pixels = scratch.picture("c.png").pixels;
        assert!(pixels[0] >> 16 > 200 && pixels[1] == 0xFFFFFF, "{ending}: {pixels:x?}");
    }
}

#[test]
fn a_palette_that_gets_new_colours_is_kept_under_another_name() {
    let scratch = Scratch::new();
    image::RgbImage::from_pixel(320, 200, image::Rgb([255, 0, 0]))
        .save(scratch.path("a.png"))
        .unwrap();
    scratch.write("SKY.PAL", "earlier");
    assert!(scratch.run("convert a.png SKY.BIN").err.contains("the old ones are in SKY.PAL.1"));
    assert_eq!(scratch.read("SKY.PAL.1"), b"earlier");
}

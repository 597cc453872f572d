//! The options that change the machine itself.

use crate::support::Scratch;

#[test]
fn a_full_raster_is_kept_in_the_trace() {
    let scratch = Scratch::new();
    scratch.ok("raider --headless --dir game --full-raster --frames 30 --record run.vht");
    scratch.ok("trace verify run.vht");
    scratch.ok("raider --headless --dir game --resume run.vht --frames 40 --png frame.png");
    assert_eq!(image::image_dimensions(scratch.path("frame.png")).unwrap(), (328, 414));
}

#[test]
fn a_script_shows_a_full_raster_only_when_asked() {
    let scratch = Scratch::new();
    scratch.write("bars.ports", "mode 13\nframe\n");
    for (option, size) in [("--mute", (320, 200)), ("--full-raster", (328, 414))] {
        scratch.ok(&format!("script bars.ports --png frame.png {option}"));
        assert_eq!(image::image_dimensions(scratch.path("frame.png")).unwrap(), size);
    }
}

#[test]
fn a_script_chooses_its_sound_blaster() {
    let scratch = Scratch::new();
    scratch.write("version.ports", "out 22c e1\nin 22a\n");
    for (model, version) in [("2.0", "02"), ("Pro", "03"), ("16", "04")] {
        assert_eq!(scratch.ok(&format!("script version.ports --blaster {model}")).trim(), version);
    }
    assert!(scratch.refused("script version.ports --blaster 32").contains("2.0, pro or 16"));
}

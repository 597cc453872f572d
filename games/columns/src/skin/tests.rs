use vhw::host::{MemoryDisk, Rig};
use vhw::{Adapter, Boot, Bus, Spec};

use super::*;

/// Loads a skin whose `P.BMP` has each pixel's place for its colour, and black at the origin.
fn load(script: &str, (width, height): Point) -> Result<Skin, Failure> {
    let disk = MemoryDisk::default();
    let picture = Bitmap::from_fn(width, height, |x, y| [x as u8, y as u8, (x >> 8) as u8, 255]);
    disk.put("skins/mine.skn", script);
    disk.put("skins/mine/p.bmp", picture.to_bmp());
    let spec = Spec::new(Adapter::Svga, Bus::Pci);
    Skin::load(&mut Rig::with_files(spec, Boot::default(), vhw_data::COLUMNS, disk), "Mine")
}

#[test]
fn glyphs_are_15_a_row_at_a_pitch_of_26_by_16_and_black_is_clear() {
    let skin = load("Font P.bmp", (378, 65)).unwrap();
    let corners = ['!', '/', '0', 'A', 'a', 'Z', '_'].map(|letter| skin.glyph(letter).get(0, 0));
    let (a, clear) = ([52, 32, 0, 255], [0; 4]);
    assert_eq!(corners, [clear, [108, 0, 1, 255], [0, 16, 0, 255], a, a, [56, 48, 1, 255], clear]);
}

#[test]
fn the_animation_starts_below_the_top_row_only_if_there_is_a_row_to_spare() {
    for (size, rows) in
        [((288, 96), [0, 32, 64]), ((288, 128), [32, 64, 96]), ((432, 200), [32, 64, 96])]
    {
        let skin = load("GemsFile p.bmp\nGemFrames 3", size).unwrap();
        let (still, frames) = skin.gems().nth(1).unwrap();
        assert_eq!(still.get(0, 0), [32, 0, 0, 255]);
        assert_eq!(frames.iter().map(|frame| frame.get(0, 0)[1]).collect::<Vec<_>>(), rows);
    }
}

#[test]
fn a_frame_lasts_gem_anim_seconds() {
    let animation = load("GemAnim .5\nGemFrames 3", (1, 1)).unwrap().animation();
    let frames = [0, 29, 30, 89, 90].map(|ticks| animation.frame(ticks));
    assert_eq!((frames, animation.ticks()), ([Some(0), Some(0), Some(1), Some(2), None], 90));
}

#[test]
fn a_missing_or_undersized_picture_has_its_skin_line_and_cause() {
    let faults = [
        ("Font p.bmp", "p.bmp is 300x64, but a font needs 378x65"),
        ("BKG p.bmp,0,0,0", "a background needs 640x480"),
        ("Snapshot p.bmp", "a snapshot needs 384x288"),
        ("GemsFile p.bmp\nGemFrames 3", "GemFrames 3 needs 288x96"),
        ("GemFrames 12", "GemFrames 12 needs 288x384"),
        ("GameOverPic q.bmp", r"SKINS\MINE\q.bmp: no such file"),
        (r"Font ..\mine.skn", "it is not a BMP file"),
        (r"Font ..\..\..\p.bmp", "not the name of a file inside the game's folder"),
    ];
    for (lines, cause) in faults {
        let said = load(&format!("#\n{lines}"), (300, 64)).err().unwrap().message;
        assert!(said.starts_with(r"SKINS\MINE.SKN, line 2: ") && said.contains(cause), "{said}");
    }
}

#[test]
fn missing_music_and_samples_only_warn() {
    let skin = load("GameOverMusic none.gdm\nMusicSFX 2, 0, 200, 5", (1, 1)).unwrap();
    let lines: Vec<usize> = skin.warnings.iter().map(|warning| warning.line).collect();
    assert_eq!(lines, [1, 2]);
    assert!(skin.warnings[1].cause.contains("200 is sample 199"));
}

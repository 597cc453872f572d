//! The inspector's picture.

use super::history::{FRAMES_KEPT, History};
use crate::sketch::{CELL, Sketch};
use vhw::RomFont;
use vhw::host::{Activity, BeamMap, Inspection, MemoryView};
use vhw_runner::image::Image;
use vhw_runner::words::seconds;

pub const SIZE: (usize, usize) = (1080, 700);

const FONT: RomFont = RomFont::Rows14;
const LINE: usize = 14;
const PROCESSOR_HEIGHT: usize = 236;
const BACK: u32 = 0x14161F;
const WELL: u32 = 0x07080C;
const BAR: u32 = 0x283048;
const TEXT: u32 = 0xD5DAEA;
const DIM: u32 = 0x7C86A3;
const MARK: u32 = 0xFFD75F;
const LIVE: u32 = 0x5FE08C;
const INCOMING: u32 = 0x62C7FF;
/// The later a kind is here, the more it wins a cell that it shares.
const ACTIVITIES: [(Activity, u32, &str); 7] = [
    (Activity::MEMORY, 0x3F5FB8, "RAM"),
    (Activity::VIDEO_MEMORY, 0x3FBF6F, "VRAM"),
    (Activity::OTHER_PORT, 0xA0A0A0, "port"),
    (Activity::SOUND_PORT, 0x4FD8F0, "sound"),
    (Activity::VIDEO_PORT, 0xFFD75F, "CRT"),
    (Activity::PALETTE, 0xFF70E0, "DAC"),
    (Activity::INTERRUPT, 0xFF4848, "IRQ"),
];

/// A titled part of the picture, which is written from the top down.
struct Panel<'a> {
    picture: &'a mut Image,
    x: usize,
    y: usize,
    width: usize,
    bottom: usize,
}

impl Panel<'_> {
    fn new<'a>(
        picture: &'a mut Image,
        [x, y, width, height]: [usize; 4],
        title: &str,
    ) -> Panel<'a> {
        picture.fill(x..x + width, y..y + LINE + 2, BAR);
        picture.write(FONT, x + 4, y + 1, title, TEXT);
        Panel { picture, x, y: y + LINE + 5, width, bottom: y + height }
    }

    /// Writes a line in several colours, as far as there is room.
    fn line(&mut self, parts: &[(&str, u32)]) {
        let mut x = self.x;
        for &(text, colour) in parts.iter().filter(|_| self.y + LINE <= self.bottom) {
            let text: String = text.chars().take((self.x + self.width - x) / CELL).collect();
            x = self.picture.write(FONT, x, self.y, &text, colour);
        }
        self.y += LINE;
    }

    /// Fills a block from the present line down with the colour of each of its pixels.
    fn plot(&mut self, width: usize, height: usize, colour: impl Fn(usize, usize) -> u32) {
        for y in 0..height {
            let row = &mut self.picture.pixels[(self.y + y) * SIZE.0 + self.x..][..width];
            row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = colour(x, y));
        }
    }
}

pub(super) fn draw(inspection: &Inspection, history: &History, sound: &[[i16; 2]]) -> Image {
    let mut picture = Image { width: SIZE.0, height: SIZE.1, pixels: vec![BACK; SIZE.0 * SIZE.1] };
    let page = &mut picture;
    let moment = format!("Beam: frame {}, {}", history.frame, seconds(history.time));
    let taken = if inspection.processor.is_empty() { 0 } else { PROCESSOR_HEIGHT };
    memory(Panel::new(page, [8, 6, 320, 688 - taken], "Video memory"), &inspection.memory);
    if taken > 0 {
        processor(
            Panel::new(page, [8, 700 - taken, 320, taken], "Processor"),
            &inspection.processor,
        );
    }
    beam(Panel::new(page, [336, 6, 300, 306], &moment), &inspection.beam);
    palette(Panel::new(page, [336, 316, 300, 86], "Palette"), &inspection.palette);
    interrupts(Panel::new(page, [336, 406, 300, 108], "Interrupts a frame"), history);
    scope(Panel::new(page, [336, 518, 300, 76], "Sound output"), sound);
    serial(Panel::new(page, [336, 598, 300, 98], "Serial cable"), history);
    registers(Panel::new(page, [644, 6, 428, 376], "Registers"), inspection);
    voices(Panel::new(page, [644, 386, 428, 310], "Voices"), inspection);
    picture
}

fn memory(mut panel: Panel, view: &MemoryView) {
    let (width, height) = (view.width.max(1), view.pixels.len() / view.width.max(1));
    let room = (panel.width, panel.bottom - panel.y);
    // Source pixels to a shown one, in 256ths.
    let step = (256 * width).div_ceil(room.0).max((256 * height).div_ceil(room.1)).max(256);
    let shown = |length: usize| length * 256 / step;
    let visible = |x, y| view.visible.iter().any(|[xs, ys]| xs.contains(&x) && ys.contains(&y));
    panel.plot(shown(width), shown(height), |x, y| {
        let (x, y) = (x * step / 256, y * step / 256);
        let pixel = view.pixels[y * width + x];
        if visible(x, y) { pixel } else { pixel - (pixel >> 2 & 0x3F3F3F) }
    });
    for [xs, ys] in &view.visible {
        let [left, right] = [xs.start, xs.end].map(|x| panel.x + shown(x.min(width)));
        let [top, bottom] = [ys.start, ys.end].map(|y| panel.y + shown(y.min(height)));
        panel.picture.outline(left - 1..right + 1, top - 1..bottom + 1, MARK);
        panel.picture.outline(left - 2..right + 2, top - 2..bottom + 2, MARK);
    }
}

fn beam(mut panel: Panel, map: &BeamMap) {
    let (lines, width, height) = (map.cells.len() / BeamMap::COLUMNS, panel.width, 264);
    panel.plot(width, height, |x, y| {
        let (column, first) = (x * BeamMap::COLUMNS / width, y * lines / height);
        let covered = first..((y + 1) * lines).div_ceil(height);
        let seen: Activity =
            covered.map(|line| map.cells[line * BeamMap::COLUMNS + column]).collect();
        match ACTIVITIES.iter().rfind(|kind| seen.contains(kind.0)) {
            Some(kind) => kind.1,
            None if map.retrace.contains(&first) => 0x401820,
            None if column < map.display[0] && first < map.display[1] => BAR,
            None => WELL,
        }
    });
    panel.y += height + 4;
    let legend = ACTIVITIES.iter().flat_map(|&(_, colour, name)| [(name, colour), (" ", colour)]);
    panel.line(&legend.collect::<Vec<_>>());
}

fn palette(mut panel: Panel, colours: &[u32]) {
    if colours.is_empty() {
        return panel.line(&[("none: each pixel holds its colour", DIM)]);
    }
    let (columns, width) = (colours.len().min(32), 288);
    let rows = colours.len() / columns;
    panel.plot(width, 64, |x, y| colours[y * rows / 64 * columns + x * columns / width]);
}

fn interrupts(mut panel: Panel, history: &History) {
    for irq in 0..16 {
        let counts: Vec<u32> = history.interrupts.iter().map(|frame| frame[irq]).collect();
        let most = counts.iter().copied().max().unwrap_or(0);
        if most == 0 || panel.y + LINE > panel.bottom {
            continue;
        }
        let left = panel.x + panel.width - FRAMES_KEPT;
        panel.picture.fill(left..left + FRAMES_KEPT, panel.y + 1..panel.y + LINE - 1, WELL);
        for (x, &count) in (left..).zip(&counts) {
            let top = panel.y + LINE - 1 - (count * 12).div_ceil(most) as usize;
            panel.picture.fill(x..x + 1, top..panel.y + LINE - 1, LIVE);
        }
        let mean = counts.iter().sum::<u32>() as f32 / counts.len() as f32;
        let name = ["timer", "keyboard"].get(irq).unwrap_or(&"");
        panel.line(&[(&format!("IRQ {irq:<2} "), MARK), (&format!("{name:8}{mean:6.2}"), TEXT)]);
    }
}

fn scope(mut panel: Panel, sound: &[[i16; 2]]) {
    let (width, height) = (panel.width, panel.bottom - panel.y);
    panel.plot(width, height, |_, _| WELL);
    for (side, colour) in [INCOMING, LIVE].into_iter().enumerate() {
        for (number, sample) in sound.iter().enumerate() {
            let level = (i32::from(sample[side]) * 2).clamp(-0x7FFF, 0x7FFF);
            let (x, y) = (number * width / sound.len(), ((0x8000 - level) as usize * height) >> 16);
            panel.picture.pixels[(panel.y + y) * SIZE.0 + panel.x + x] = colour;
        }
    }
}

fn serial(mut panel: Panel, history: &History) {
    let [received, sent] = history.serial_totals;
    panel.line(&[(&format!("{sent} sent  "), MARK), (&format!("{received} received"), INCOMING)]);
    let bytes: Vec<(String, u32)> = (history.serial.iter())
        .map(|&(sent, byte)| (format!("{byte:02X} "), if sent { MARK } else { INCOMING }))
        .collect();
    for row in bytes.chunks(12) {
        panel.line(&row.iter().map(|(text, colour)| (text.as_str(), *colour)).collect::<Vec<_>>());
    }
}

fn registers(mut panel: Panel, inspection: &Inspection) {
    for unit in &inspection.units {
        let hex = |row: &[u8]| row.iter().map(|byte| format!("{byte:02X} ")).collect::<String>();
        let raw = unit.registers.chunks(13).map(|row| (hex(row), DIM));
        let lines = raw.chain(unit.meaning.iter().map(|line| (line.clone(), TEXT)));
        for (number, (text, colour)) in lines.enumerate() {
            let name = format!("{:10}", if number == 0 { unit.name } else { "" });
            panel.line(&[(&name, MARK), (&text, colour)]);
        }
        panel.y += 4;
    }
}

/// Names are in capitals, and the rest is not.
fn processor(mut panel: Panel, lines: &[String]) {
    let colour =
        |word: &str| if word.contains(|c: char| c.is_ascii_uppercase()) { MARK } else { TEXT };
    for line in lines {
        panel.line(&line.split_inclusive(' ').map(|word| (word, colour(word))).collect::<Vec<_>>());
    }
}

fn voices(mut panel: Panel, inspection: &Inspection) {
    if inspection.voices.is_empty() {
        panel.line(&[("silent", DIM)]);
    }
    // Two columns if one would not hold them, with no room for the details.
    let rows = (panel.bottom - panel.y) / LINE;
    let (top, crowded) = (panel.y, inspection.voices.len() > rows);
    for (number, voice) in inspection.voices.iter().take(2 * rows).enumerate() {
        if number == rows {
            (panel.x, panel.y, panel.width) = (panel.x + panel.width / 2, top, panel.width / 2);
        }
        let (left, ys) = (panel.x + 8 * CELL, panel.y + 3..panel.y + LINE - 3);
        panel.picture.fill(left..left + 64, ys.clone(), WELL);
        panel.picture.fill(left..left + usize::from(voice.level).div_ceil(4), ys, LIVE);
        let detail: String = voice.detail.chars().take(if crowded { 8 } else { 99 }).collect();
        panel.line(&[(&format!("{:17}", voice.name), MARK), (&detail, TEXT)]);
    }
}

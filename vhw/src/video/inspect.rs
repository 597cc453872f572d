//! The card as an [`Inspection`] shows it.

use super::attribute::AttributeMode;
use super::colours::{BLACK, Colours};
use super::graphics::Mode;
use super::layout::{Layout, LineStart, Shift, Stepping};
use super::sequencer::MemoryMode;
use super::serializer::Serializer;
use super::{Units, Video};
use crate::clock::Nanos;
use crate::host::{Activity, BeamMap, Inspection, MemoryView, Unit};

/// The most pixels in a view of memory.
const VIEW_PIXELS: usize = 640 * 820;

impl Video {
    /// With `columns` cells to a scan line: the cell that the beam is in, how many it has touched
    /// in the last `duration`, and how many there are.
    pub fn beam_cells(&self, now: Nanos, duration: Nanos, columns: usize) -> (usize, usize, usize) {
        let total = self.beam.timing().total_lines as usize * columns;
        let (last, crossed) = self.beam.cells(now, duration, columns);
        (last, crossed + 1, total)
    }

    pub fn inspect(&self, inspection: &mut Inspection) {
        let (units, timing) = (&self.units, self.beam.timing());
        let layout = Layout::of(units, 0);
        let colours = Colours::of(units, &layout);
        inspection.memory = self.view(&layout, &colours);
        inspection.palette = colours.table[..layout.colours()].into();
        let beam = &mut inspection.beam;
        beam.cells.resize(timing.total_lines as usize * BeamMap::COLUMNS, Activity::empty());
        beam.display = [timing.display_columns(BeamMap::COLUMNS), timing.display_lines as usize];
        beam.retrace = timing.retrace().map_or(0..0, |at| at.start as usize..at.end as usize);
        let (width, height) = (self.raster().width, self.raster().height);
        let sync = timing
            .millihertz()
            .map_or("no sync".into(), |rate| format!("{}.{:03} Hz", rate / 1000, rate % 1000));
        let general = [
            format!("{width}x{height}, {}, {sync}", describe(&layout)),
            format!("dot clock {} kHz", units.misc.dot_clock(units.adapter).unwrap_or(0) / 1000),
        ];
        inspection.units.push(Unit::new("General", &[units.misc.bits()], &general));
        inspection.units.extend(decode(units));
    }

    fn view(&self, layout: &Layout, colours: &Colours) -> MemoryView {
        let stepping = Stepping::of(&self.units);
        let pitch = stepping.pitch.max(2);
        let (wide, counts) = layout.spanning(pitch);
        let scans =
            if wide.uses_row_scan() { usize::from(stepping.maximum_scan_line) + 1 } else { 1 };
        let (width, rows) = (wide.width().max(1), (counts / pitch) as usize * scans);
        let step = (width * rows).div_ceil(VIEW_PIXELS).max(1);
        let (mut pixels, mut serializer) =
            (vec![BLACK; width * rows.div_ceil(step)], Serializer::default());
        for (out, row) in pixels.chunks_mut(width).zip((0..rows).step_by(step)) {
            let start = LineStart {
                counter: (row / scans) as u32 * pitch,
                row_scan: (row % scans) as u8,
                // No shift, whether a character has eight dots or nine.
                panning: 8,
            };
            colours.paint(out, serializer.line(&wide, start, &self.memory), &wide);
        }
        let block = |counter: u32, panning: u8, lines: u32| {
            let left = (counter % pitch) as usize * width / pitch as usize
                + layout.panned_bytes(panning) / layout.pixel_bytes();
            let top = (counter % counts / pitch) as usize * scans;
            let bottom = top + (lines / stepping.lines_per_row(layout)) as usize;
            [left..left + layout.width(), top / step..bottom.div_ceil(step)]
        };
        let (lines, (counter, panning)) =
            (self.beam.timing().display_lines, self.scan_out.latched_start());
        let mut visible = vec![block(counter, panning, lines.min(stepping.split_line))];
        if stepping.split_line < lines {
            visible.push(block(0, 8, lines - stepping.split_line));
        }
        MemoryView { width, pixels, visible }
    }
}

fn describe(layout: &Layout) -> String {
    match layout.shift {
        Shift::Text(_) => "text".into(),
        Shift::Direct(depth) => format!("{}-bit", depth as u8),
        _ => format!("{} colours", layout.colours()),
    }
}

fn decode(units: &Units) -> [Unit; 4] {
    let Units { crtc, sequencer, graphics, attribute, extension, .. } = units;
    let pick = |flag: bool, yes: &'static str, no: &'static str| if flag { yes } else { no };
    let chaining = match sequencer.memory_mode() {
        _ if extension.packed() => format!("packed, bank {}", extension.bank),
        mode if mode.contains(MemoryMode::CHAIN_4) => "chain-4".into(),
        mode if mode.contains(MemoryMode::SEQUENTIAL) => "unchained".into(),
        _ => "odd/even".into(),
    };
    let (map_mask, dots) = (sequencer.map_mask(), sequencer.dots_per_character());
    let (start, retrace) =
        (u32::from(extension.start_address) << 16 | crtc.start_address(), crtc.retrace_lines());
    let timing = [
        format!(
            "start {start:04X}h, offset {}, split at line {}",
            Stepping::of(units).pitch / 2,
            crtc.split_line()
        ),
        format!(
            "{} of {} lines, retrace {}-{}",
            crtc.display_lines(),
            crtc.total_lines(),
            retrace.start,
            retrace.end
        ),
        format!(
            "{} of {} characters, {}-line rows{}",
            crtc.display_characters(units.is_ega()),
            crtc.total_characters(units.is_ega()),
            crtc.maximum_scan_line() + 1,
            pick(crtc.double_scan(), " x2", "")
        ),
    ];
    let colouring = format!(
        "{}, pel panning {}, pel mask {:02X}h",
        pick(attribute.mode().contains(AttributeMode::GRAPHICS), "graphics", "text"),
        attribute.pel_panning(),
        units.dac.pel_mask
    );
    let mut access = graphics.describe();
    access[0] +=
        pick(graphics.mode().contains(Mode::READ_MODE_1), ", read mode 1", ", read mode 0");
    [
        Unit::new(
            "Sequencer",
            sequencer.registers(),
            &[format!("{chaining}, map mask {map_mask:04b}, {dots} dots")],
        ),
        Unit::new("CRTC", crtc.registers(), &timing),
        Unit::new("Graphics", graphics.registers(), &access),
        Unit::new("Attribute", attribute.registers(), &[colouring]),
    ]
}

//! The card's source tags, and the way back from a pixel to the bytes and registers that made it.

use super::Units;
use super::layout::{Layout, LineStart, Shift};
use super::memory::Memory;
use super::serializer::glyph_address;
use crate::origin::{Fetch, PixelOrigin, Tag, TagMap};

/// Who last wrote everything that a pixel can depend on.
pub(super) struct Tags {
    /// The tag of the write in progress.
    pub current: Tag,
    pub last_read: Tag,
    pub palette: [Tag; 16],
    pub dac: [Tag; 256],
    latches: [Tag; 4],
    memory: TagMap,
}

impl Default for Tags {
    fn default() -> Tags {
        let none = Tag::default();
        Tags {
            current: none,
            last_read: none,
            palette: [none; 16],
            dac: [none; 256],
            latches: [none; 4],
            memory: TagMap::default(),
        }
    }
}

impl Tags {
    /// Follows a read of an address and plane, or of nothing.
    #[cold]
    pub fn note_read(&mut self, place: Option<(usize, u8)>) {
        self.last_read = place.map_or_else(Tag::default, |(address, plane)| {
            self.latches = std::array::from_fn(|plane| self.memory.get(4 * address + plane));
            self.latches[usize::from(plane)]
        });
    }

    #[cold]
    pub fn note_write(&mut self, address: usize, planes: u8, from_latches: bool) {
        for plane in (0..4).filter(|plane| planes >> plane & 1 != 0) {
            let copied = self.latches[plane].copied_by(self.current.wrote);
            self.memory.set(4 * address + plane, if from_latches { copied } else { self.current });
        }
    }

    /// The origin of pixel `x` of a line, whose number is `index`.
    pub fn explain(
        &self,
        x: usize,
        index: Option<u8>,
        start: LineStart,
        layout: &Layout,
        units: &Units,
        memory: &Memory,
    ) -> PixelOrigin {
        let fetches = self.fetches(
            x * layout.pixel_bytes() + layout.panned_bytes(start.panning),
            start,
            layout,
            memory,
        );
        let mut origin = PixelOrigin { fetches, index, ..PixelOrigin::default() };
        let Some(index) = index else { return origin };
        if layout.colours() == self.palette.len() {
            let register = units.attribute.register_for(index, layout.blinked_off);
            origin.attribute = Some((register, self.palette[usize::from(register)]));
        }
        if !units.is_ega() {
            let direct = layout.shift == Shift::Packed;
            let entry =
                if direct { index } else { units.attribute.output(index, layout.blinked_off) }
                    & units.dac.pel_mask;
            origin.dac = Some((entry, self.dac[usize::from(entry)]));
        }
        origin
    }

    /// The bytes behind the pixel that begins at byte `x` of the serializers' output.
    fn fetches(
        &self,
        x: usize,
        start: LineStart,
        layout: &Layout,
        memory: &Memory,
    ) -> [Option<Fetch>; 4] {
        let byte = |address: usize, plane: usize| {
            let tag = self.memory.get(4 * address + plane);
            (plane < 4).then_some(Fetch { plane: plane as u8, address: address as u32, tag })
        };
        let (dot, dots) = (x << usize::from(layout.paired), layout.dots_per_character as usize);
        let (fetch, dot) = (dot / dots, dot % dots);
        let address = layout.address(start, fetch);
        let since_load = fetch % layout.characters_per_load as usize;
        let plane = |plane: usize| byte(address, plane + since_load);
        match layout.shift {
            Shift::Direct(_) | Shift::Packed => std::array::from_fn(|part| {
                let shown = part < layout.pixel_bytes().min(3);
                byte(layout.address(start, (x + part) / 4), (x + part) % 4).filter(|_| shown)
            }),
            Shift::Nibbles => [plane(dot / 2), None, None, None],
            Shift::Interleaved => [plane(dot / 4), plane(dot / 4 + 2), None, None],
            Shift::Planar => std::array::from_fn(plane),
            Shift::Text(text) => {
                let glyph = glyph_address(&text, memory.cells()[address], start.row_scan);
                [plane(0), plane(1), byte(glyph, 2), None]
            }
        }
    }
}

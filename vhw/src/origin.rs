//! Source tags: which line of a program wrote each byte, and so each pixel.

use std::panic::Location;

/// One write: who made it, and where the beam was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The line of the program, seen through every `#[track_caller]` driver.
    pub site: &'static Location<'static>,
    /// The frame being drawn.
    pub frame: u32,
    /// The scan line that the beam was on.
    pub scanline: u16,
}

/// The history of one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    /// The last write, unless the byte is untouched since tagging began.
    pub wrote: Option<Stamp>,
    /// If that write was a block or latch copy, the write that first made the value.
    pub drew: Option<Stamp>,
}

impl Tag {
    /// The tag of a byte that `copier` copied from a byte with this tag.
    pub(crate) fn copied_by(self, copier: Option<Stamp>) -> Tag {
        Tag { wrote: copier, drew: self.drew.or(self.wrote) }
    }
}

/// A byte of video memory that the card read for a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fetch {
    /// The plane, 0 to 3.
    pub plane: u8,
    /// The address within the plane.
    pub address: u32,
    /// Who wrote it.
    pub tag: Tag,
}

/// How one pixel came to have its colour, as things stood when the beam drew it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelOrigin {
    /// The bytes read: one in 256 colours, two in hi-colour, three in true colour, four in 16 colours, and the
    /// character, attribute and font row in text. None if the screen was blanked.
    pub fetches: [Option<Fetch>; 4],
    /// The colour index that they make, except in hi-colour.
    pub index: Option<u8>,
    /// The attribute controller's palette register that it chose, in 16 colours and text.
    pub attribute: Option<(u8, Tag)>,
    /// The DAC entry that gave the colour, except on the EGA and in hi-colour.
    pub dac: Option<(u8, Tag)>,
}

const PAGE: usize = 1024;

/// A tag for each byte of a memory, allocated as it is written.
#[derive(Clone, Default)]
pub(crate) struct TagMap {
    pages: Vec<Option<Box<[Tag]>>>,
}

impl TagMap {
    pub fn get(&self, address: usize) -> Tag {
        let page = self.pages.get(address / PAGE).and_then(Option::as_ref);
        page.map_or_else(Tag::default, |page| page[address % PAGE])
    }

    pub fn set(&mut self, address: usize, tag: Tag) {
        if self.pages.len() <= address / PAGE {
            self.pages.resize(address / PAGE + 1, None);
        }
        let page = &mut self.pages[address / PAGE];
        page.get_or_insert_with(|| vec![Tag::default(); PAGE].into())[address % PAGE] = tag;
    }
}

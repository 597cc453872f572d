//! The pictures stored in a trace, in order or by seeking. No program runs.

use super::codec::Take;
use super::pictures::Stored;
use super::reader::{Body, Trace};
use super::record::Record;
use crate::image::Image;
use crate::machine::FrameRecord;
use anyhow::{Context, Result};
use std::collections::VecDeque;
use vhw::Nanos;

/// At most this many places are remembered for seeking back, however long the trace is.
const BOOKMARKS: u64 = 32;

#[derive(Clone, Default)]
struct Screen {
    stored: Stored,
    frames: u64,
    end: Nanos,
}

/// A place among a trace's pictures.
pub struct Film {
    body: Body,
    /// The machine by whose frames the film is counted.
    machine: usize,
    screens: Vec<Screen>,
    /// The frames left in this chunk, their pictures, and how much of those has been used.
    frames: VecDeque<(usize, FrameRecord)>,
    pictures: Vec<u8>,
    used: usize,
    /// Chunk offsets, with the screens as they stood there.
    bookmarks: Vec<(u64, Vec<Screen>)>,
    bookmark_spacing: u64,
    damaged: String,
}

impl Film {
    /// The trace must have pictures.
    pub fn new(trace: &Trace, machine: usize) -> Result<Film> {
        let (body, screens) = (trace.body()?, vec![Screen::default(); trace.machines.len()]);
        Ok(Film {
            bookmarks: vec![(body.chunks.offset, screens.clone())],
            bookmark_spacing: (trace.machines[machine].frames / BOOKMARKS).max(600),
            body,
            machine,
            screens,
            frames: VecDeque::new(),
            pictures: Vec::new(),
            used: 0,
            damaged: format!("{}: a picture is damaged", trace.name),
        })
    }

    /// Goes to a frame, or to the last if there is no such frame.
    pub fn seek(&mut self, frame: u64) -> Result<()> {
        let (machine, shown) = (self.machine, self.screens[self.machine].frames);
        let nearest = self.bookmarks.iter().rfind(|(_, screens)| screens[machine].frames <= frame);
        if let Some((offset, screens)) = nearest
            .filter(|(_, screens)| shown - 1.min(shown) > frame || screens[machine].frames > shown)
        {
            self.body.chunks.seek(*offset)?;
            self.screens.clone_from(screens);
            self.frames.clear();
        }
        while self.screens[machine].frames <= frame && self.advance()? {}
        // Other machines' frames of the same number belong with it.
        while self.refill()?
            && self.frames.front().is_some_and(|&(other, _)| self.screens[other].frames <= frame)
        {
            self.advance()?;
        }
        Ok(())
    }

    /// Makes sure that a frame is waiting, unless the film is over.
    fn refill(&mut self) -> Result<bool> {
        while self.frames.is_empty() {
            let marked =
                self.bookmarks.last().map_or(0, |(_, screens)| screens[self.machine].frames);
            if self.screens[self.machine].frames >= marked + self.bookmark_spacing {
                self.bookmarks.push((self.body.chunks.offset, self.screens.clone()));
            }
            let Some(chunk) = self.body.next()? else { return Ok(false) };
            self.pictures = chunk.pictures().with_context(|| self.damaged.clone())?;
            self.used = 0;
            self.frames.extend(chunk.records.into_iter().filter_map(
                |(machine, record)| match record {
                    Record::Frame(frame) => Some((machine, frame)),
                    _ => None,
                },
            ));
        }
        Ok(true)
    }

    fn advance(&mut self) -> Result<bool> {
        self.refill()?;
        let Some((machine, frame)) = self.frames.pop_front() else { return Ok(false) };
        let (screen, mut take) = (&mut self.screens[machine], Take(&self.pictures[self.used..]));
        screen.stored.decode(frame.size, &mut take).with_context(|| self.damaged.clone())?;
        screen.frames += 1;
        screen.end = frame.end;
        self.used = self.pictures.len() - take.0.len();
        Ok(true)
    }

    /// Goes to a frame, and returns it.
    pub fn at(&mut self, frame: u64) -> Result<Image> {
        self.seek(frame).map(|()| self.picture())
    }

    /// When the present frame ended.
    pub fn time(&self) -> Nanos {
        self.screens[self.machine].end
    }

    /// The present frame.
    pub fn picture(&self) -> Image {
        self.screens[self.machine].stored.picture()
    }

    /// The pictures of all the machines, side by side.
    pub fn all_pictures(&self) -> Image {
        let pictures: Vec<Image> =
            self.screens.iter().map(|screen| screen.stored.picture()).collect();
        Image::side_by_side(&pictures)
    }
}

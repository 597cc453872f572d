//! The ending.

use vhw::Pc;
use vhw_drivers::text::grouped;
use vhw_shell::sets::Set;
use vhw_shell::{Ink, Lettering};

use super::media::{Console, scene};
use crate::draw::ENDING;
use crate::draw::layout::MIDDLE;
use crate::levels::Level;
use crate::revision::Revision;
use crate::rules::FRAMES_PER_SECOND;

const PAGE_FRAMES: u32 = 4 * FRAMES_PER_SECOND;
const TOP: i32 = 76;

/// Turns the pages of the credits, and waits at the last. A key cuts them short.
pub fn credits(pc: &mut Pc, console: &mut Console, set: &Set<Level>, score: u64) {
    if !Revision::of(pc).is_lavish {
        return;
    }
    let author = if set.author.is_empty() { "The vhw project" } else { &set.author };
    let pages = [
        [
            "The last bubble bursts,",
            "the roof rolls back, and",
            "the whole reef",
            "comes to the party.",
        ],
        ["At the crank", "Bub", "Loading", "His small brother"],
        ["Sulking, at first", "Inky the octopus", "The balls", "As themselves"],
        ["The game of 1997", "Brad Spencer", "Pictures and music", "The vhw project"],
        [&set.title, author, "Your score", &grouped(score)],
    ];
    scene(pc, console, ENDING, |_| {});
    console.sound.accompany(pc, ENDING);
    while console.frame < FRAMES_PER_SECOND || !console.dismissed() {
        let frame = console.frame;
        let page = ((frame / PAGE_FRAMES) as usize).min(pages.len() - 1);
        let shown = (frame - page as u32 * PAGE_FRAMES) as usize / 20;
        console.show(pc, |pen| {
            for (row, line) in (0..).zip(pages[page].iter().take(shown)) {
                let (ink, y) = match page {
                    0 => (Ink::Plain, TOP + 4 + 12 * row),
                    _ => ([Ink::Accent, Ink::Gold][row as usize % 2], TOP + 11 * row + row / 2 * 8),
                };
                pen.caption(ink, line, (MIDDLE, y));
            }
            for (place, ball) in (0..8).zip(&pen.art.balls) {
                let phase = ((frame + 64 - place * 5) % 64).min(24) as i32;
                pen.put(ball, (MIDDLE - 71 + 18 * place as i32, 152 - phase * (24 - phase) / 12));
            }
            if page + 1 == pages.len() {
                pen.caption(Ink::Plain, "Press Enter", (MIDDLE, 228));
            }
        });
    }
}

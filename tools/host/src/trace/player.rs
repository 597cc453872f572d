//! `vhw trace play`: a trace's pictures in a window, with pause, single step, speed and seeking.

use super::film::Film;
use super::reader::Trace;
use super::replay::with_pictures;
use super::shadow::Shadow;
use crate::console::{self, seconds};
use crate::desk::{Desk, Place};
use crate::pace::Pacer;
use crate::window::ViewOptions;
use anyhow::Result;
use vhw::host::Input;
use vhw::{Key, MILLISECOND, Nanos, Program, SECOND};

pub const KEYS: &str = "Space pauses; Left and Right step; Up and Down change speed; \
    Page Up and Page Down skip ten seconds; Home, End and 0-9 seek; Esc closes.";
/// Speeds in eighths of real time.
const NORMAL: u64 = 8;
const FASTEST: u64 = 16 * NORMAL;
const IDLE: Nanos = 15 * MILLISECOND;

/// Where the player is, and how it moves.
#[derive(Debug, PartialEq)]
struct Transport {
    frame: u64,
    last: u64,
    ten_seconds: u64,
    speed: u64,
    paused: bool,
}

impl Transport {
    fn press(&mut self, key: Key) {
        let tenth = key.character(false).and_then(|digit| digit.to_digit(10));
        match (key, tenth) {
            (_, Some(tenth)) => self.frame = self.last * u64::from(tenth) / 10,
            (Key::Space, _) if self.frame == self.last => (self.frame, self.paused) = (0, false),
            (Key::Space, _) => self.paused = !self.paused,
            (Key::Right | Key::Period, _) => (self.frame, self.paused) = (self.frame + 1, true),
            (Key::Left | Key::Comma, _) => {
                (self.frame, self.paused) = (self.frame.saturating_sub(1), true)
            }
            (Key::Up, _) => self.speed = (self.speed * 2).min(FASTEST),
            (Key::Down, _) => self.speed = (self.speed / 2).max(1),
            (Key::PageDown, _) => self.frame += self.ten_seconds,
            (Key::PageUp, _) => self.frame = self.frame.saturating_sub(self.ten_seconds),
            (Key::Home, _) => self.frame = 0,
            (Key::End, _) => self.frame = self.last,
            _ => {}
        }
        self.frame = self.frame.min(self.last);
    }

    /// Moves on, and returns how many frame times the new frame is shown for, in eighths.
    fn advance(&mut self) -> u64 {
        if !self.paused {
            self.frame = (self.frame + (self.speed / NORMAL).max(1)).min(self.last);
        }
        NORMAL * NORMAL / self.speed.min(NORMAL)
    }
}

pub fn play(
    trace: &Trace,
    programs: &[&Program],
    view: ViewOptions,
    start: u64,
    paused: bool,
) -> Result<()> {
    let (last, name) = (trace.locate(1, None)?.1, trace.path.display());
    let frame_time = (trace.machines[0].duration / (last + 1)).clamp(MILLISECOND, SECOND);
    let frame = trace.locate(1, Some(start))?.1;
    let mut transport =
        Transport { frame, last, ten_seconds: 10 * SECOND / frame_time, speed: NORMAL, paused };
    with_pictures(trace, programs, |trace| {
        let mut film = Film::new(trace, 0)?;
        film.seek(last.min(frame + 2))?;
        // The name in a trace is a stranger's word, so it names a folder only if it is one of ours.
        let known = programs.iter().find(|program| program.name == trace.header.program);
        let place = Place { dir: None, name: known.map_or("trace", |program| program.name).into() };
        let first = film.all_pictures();
        let mut desk =
            Desk::open("vhw trace play", (first.width, first.height), view, true, place)?;
        let (mut shadow, mut inspected) = (None, None);
        console::warn(KEYS);
        let (mut pacer, mut clock, mut shown) = (Pacer::default(), 0, String::new());
        while desk.is_open() {
            film.seek(transport.frame)?;
            let state = if transport.paused {
                "paused".into()
            } else {
                format!("{}x", transport.speed as f32 / NORMAL as f32)
            };
            let title = format!(
                "{name} - frame {} of {last} - {} - {state}",
                transport.frame,
                seconds(film.time())
            );
            if title != shown {
                desk.set_title(&title);
                desk.show((&film.all_pictures()).into());
                shown = title;
            }
            let moment = desk.inspector.is_some().then_some((transport.frame, transport.paused));
            if known.is_none() && desk.inspector.take().is_some() {
                desk.say("Its program is not here to inspect");
            }
            if std::mem::replace(&mut inspected, moment) != moment
                && let Some(inspector) = &mut desk.inspector
            {
                let output = Shadow::at(&mut shadow, trace, programs, transport.frame)?;
                if let Some(inspection) = output.inspection.take() {
                    let still =
                        transport.paused || transport.speed != NORMAL || transport.frame == last;
                    inspector.show(transport.frame, output.now, &inspection, &output.sound, still);
                }
            }
            let eighths = transport.advance();
            clock += if transport.paused { IDLE } else { frame_time * eighths / NORMAL };
            pacer.wait_for(clock);
            for input in desk.poll(&[])?.inputs {
                match input {
                    Input::Key(Key::Esc, true) => return Ok(()),
                    Input::Key(key, true) => transport.press(key),
                    _ => {}
                }
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(keys: &[Key]) -> (u64, u64) {
        let mut transport =
            Transport { frame: 100, last: 1000, ten_seconds: 600, speed: NORMAL, paused: false };
        keys.iter().for_each(|&key| transport.press(key));
        let eighths = transport.advance();
        (transport.frame, eighths)
    }

    #[test]
    fn stepping_pauses_and_seeking_stays_in_the_trace() {
        assert_eq!(after(&[Key::Left, Key::Left, Key::Right]).0, 99);
        assert_eq!(after(&[Key::Space, Key::PageDown, Key::PageDown]).0, 1000);
        assert_eq!(after(&[Key::Space, Key::Digit5]).0, 500);
        assert_eq!(after(&[Key::PageUp]).0, 1);
    }

    #[test]
    fn faster_skips_frames_and_slower_holds_them() {
        assert_eq!(
            [after(&[]), after(&[Key::Up, Key::Up]), after(&[Key::Down])],
            [(101, 8), (104, 8), (101, 16)]
        );
    }
}

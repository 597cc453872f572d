//! `vhw trace play`: a trace in a window, with pause, single step, speed and seeking.

use super::copy::with_pictures;
use super::soundtrack::Soundtrack;
use crate::desktop::{Desktop, Place, Tenant};
use crate::pace::Pacer;
use crate::window::ViewOptions;
use crate::{console, files};
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;
use vhw::host::Input;
use vhw::{Key, MILLISECOND, Nanos, Program, SECOND};
use vhw_runner::replay::Shadow;
use vhw_runner::trace::Film;
use vhw_runner::words::seconds;

const KEYS: &[(&str, &str)] = &[
    ("Space", "pause"),
    ("Left Right", "step a frame"),
    ("Up Down", "faster, slower"),
    ("PgUp PgDn", "skip ten seconds"),
    ("Home End", "seek; also 0 to 9"),
    ("Esc", "close"),
];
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

    fn is_real_time(&self) -> bool {
        !self.paused && self.speed == NORMAL
    }

    fn state(&self) -> String {
        if self.paused {
            "paused".into()
        } else {
            format!("{}x", self.speed as f32 / NORMAL as f32)
        }
    }

    /// Moves on, and returns how many frame times the new frame is shown for, in eighths.
    fn advance(&mut self) -> u64 {
        if !self.paused {
            self.frame = (self.frame + (self.speed / NORMAL).max(1)).min(self.last);
        }
        NORMAL * NORMAL / self.speed.min(NORMAL)
    }
}

/// With a frame to start at, it starts paused.
pub fn play(
    path: &Path,
    programs: &[&Program],
    view: ViewOptions,
    mute: bool,
    start: Option<u64>,
) -> Result<()> {
    let trace = files::trace(path)?;
    let last = trace.locate(1, None)?.1;
    let frame = trace.locate(1, start.or(Some(0)))?.1;
    let frame_time = (trace.machines[0].duration / (last + 1)).clamp(MILLISECOND, SECOND);
    let ten_seconds = 10 * SECOND / frame_time;
    let mut transport =
        Transport { frame, last, ten_seconds, speed: NORMAL, paused: start.is_some() };
    let trace = Arc::new(with_pictures(trace, programs)?);
    let mut film = Film::new(&trace, 0)?;
    film.seek(last.min(frame + 2))?;
    // The name in a trace is a stranger's word, so it names a folder only if it is one of ours.
    let known = trace.header.find(programs).ok();
    let place = Place { dir: None, name: known.map_or("trace", |program| program.name).into() };
    let mut desktop = Desktop::open(
        "vhw trace play",
        film.all_pictures().size(),
        view,
        mute,
        Tenant { place, own_keys: KEYS, ..Tenant::default() },
    )?;
    let mut soundtrack =
        known.map(|&program| Soundtrack::start(trace.clone(), program)).transpose()?;
    let (mut shadow, mut inspected) = (None, None);
    let (pacer, mut clock, mut shown) = (Pacer::default(), 0, String::new());
    while desktop.is_open() {
        film.seek(transport.frame)?;
        let (name, frame, time) = (&trace.name, transport.frame, seconds(film.time()));
        let title = format!("{name} - frame {frame} of {last} - {time} - {}", transport.state());
        if title != shown {
            desktop.set_title(&title);
            desktop.show(film.all_pictures());
            let heard = soundtrack.as_ref().filter(|_| transport.is_real_time());
            desktop.play(&heard.and_then(|track| track.of(frame)).unwrap_or_default());
            shown = title;
        }
        if let Some(why) = soundtrack.as_mut().and_then(Soundtrack::failure) {
            console::warn(format_args!("{name}: no sound, because {why:#}"));
            desktop.say("No sound: it does not verify");
        }
        let moment = desktop.inspector.is_some().then_some((frame, transport.paused));
        if known.is_none() && desktop.inspector.take().is_some() {
            desktop.say("Its program is not here to inspect");
        }
        if std::mem::replace(&mut inspected, moment) != moment
            && let Some(inspector) = &mut desktop.inspector
        {
            let output = Shadow::at(&mut shadow, &trace, programs, frame)?;
            if let Some(inspection) = &output.inspection {
                let still = !transport.is_real_time() || frame == last;
                inspector.show(frame, output.now, inspection, &output.sound, still);
            }
        }
        let eighths = if desktop.holds() { NORMAL } else { transport.advance() };
        clock += if transport.paused { IDLE } else { frame_time * eighths / NORMAL };
        pacer.wait_for(clock);
        let wishes = desktop.poll(false, false)?;
        if wishes.quit {
            break;
        }
        for (_, input) in wishes.inputs {
            match input {
                Input::Key(Key::Esc, true) => return Ok(()),
                Input::Key(key, true) => transport.press(key),
                _ => {}
            }
        }
    }
    Ok(())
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

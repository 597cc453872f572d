//! `vhw script`: bus operations from a text file, for trying the chips without a game.

pub mod parse;
mod perform;

use crate::cable::CableOptions;
use crate::desk::Place;
use crate::front::Front;
use crate::machine::Launch;
use crate::play;
use crate::run::Run;
use crate::wav::WavFile;
use crate::window::ViewOptions;
use anyhow::Result;
use parse::Close;
use perform::Performer;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use vhw::host::{Detail, MemoryDisk, SAMPLE_RATE};
use vhw::{Boot, Bus, Nanos, SECOND, Spec};

/// Large, because a bus log is a script.
const SIZE_LIMIT: u64 = 1 << 30;
/// After `frame`, the one in progress and three whole ones.
const SETTLING_FRAMES: u64 = 4;

#[derive(clap::Args)]
pub struct ScriptOptions {
    /// The port script
    file: PathBuf,
    /// Write the picture that it leaves
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// Write its sound: that of `listen`, or else all of it
    #[arg(long, value_name = "OUT")]
    wav: Option<PathBuf>,
    /// Show it in a window, in real time, until the window is closed
    #[arg(long)]
    window: bool,
    /// Stop after this many frames from power-on
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    #[command(flatten)]
    view: ViewOptions,
    /// Play no sound in the window
    #[arg(long)]
    mute: bool,
    #[command(flatten)]
    cable: CableOptions,
}

fn sample_at(time: Nanos) -> u64 {
    (u128::from(time) * u128::from(SAMPLE_RATE) / u128::from(SECOND)) as u64
}

pub fn run(options: &ScriptOptions) -> Result<u8> {
    let name = options.file.display().to_string();
    let script = parse::parse(&name, &crate::folder::read_text(&options.file, SIZE_LIMIT)?)?;
    let (listen, frames_after) = match script.close {
        Close::Listen(duration) => (Some(duration), 1),
        Close::Frame(_) => (None, SETTLING_FRAMES),
        Close::None => (None, 1),
    };
    // The time at which the script came to its close.
    let closed: Arc<OnceLock<Nanos>> = Arc::default();
    let (spec, mark) = (Spec::new(script.adapter, Bus::Instant), closed.clone());
    let body = Box::new(move |pc: &mut vhw::Pc| {
        let mut performer = Performer::default();
        performer.perform(pc, &script.body);
        _ = mark.set(pc.now());
        performer.perform_for_ever(
            pc,
            if let Close::Frame(statements) = &script.close { statements } else { &[] },
        )
    });
    let mut run = Run::new([Launch {
        spec,
        boot: Boot::default(),
        files: &[],
        disk: Box::new(MemoryDisk::default()),
        body,
    }]);
    let mut wav = options.wav.as_deref().map(WavFile::create).transpose()?;
    if let Some(mut cable) = options.cable.open()? {
        cable.await_peer();
        run.cable = Some(Box::new(cable));
    }
    run.echo = true;
    run.detail = Detail::NONE;
    (run.detail.picture, run.detail.sound) = (options.png.is_some(), wav.is_some());

    let (mut heard, mut frames_since) = (0, 0);
    let front = Front {
        title: &name,
        view: options.window.then_some(options.view),
        mute: options.mute,
        frames: options.frames,
        place: Place { dir: None, name: "script".into() },
        pad_keys: &[],
    };
    let driven = front.drive(&mut run, &mut None, 1, |run| {
        let (seat, closed) = (&run.seats[0], closed.get().copied());
        let sound = &seat.machine.output.sound;
        let wanted = match (listen, closed) {
            (None, _) => [0, u64::MAX],
            (Some(duration), Some(start)) => [start, start + duration].map(sample_at),
            (Some(_), None) => [0, 0],
        };
        let [from, to] =
            wanted.map(|sample| sample.saturating_sub(heard).min(sound.len() as u64) as usize);
        wav.iter_mut().try_for_each(|wav| wav.write(&sound[from..to]))?;
        heard += sound.len() as u64;
        let over = |end: Nanos| closed.is_some_and(|closed| end > closed + listen.unwrap_or(0));
        frames_since += seat.frames.iter().filter(|frame| over(frame.end)).count() as u64;
        Ok(options.window || options.frames.is_some() || frames_since < frames_after)
    });
    let finished = wav.map_or(Ok(()), WavFile::finish);
    play::conclude(&mut run, driven.and(finished), options.png.as_deref())
}

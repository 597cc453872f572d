//! Running a port script, and cutting its sound and picture to what it asks for.

use super::parse::{self, Close};
use super::perform::Performer;
use crate::cable::CableOptions;
use crate::console::Echo;
use crate::desktop::Place;
use crate::files;
use crate::outputs::Outputs;
use crate::session::Session;
use crate::wav::WavFile;
use crate::window::ViewOptions;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use vhw::host::{MemoryDisk, SAMPLE_RATE};
use vhw::{BlasterModel, Boot, Bus, Nanos, SECOND, Spec};
use vhw_runner::machine::{Ending, Launch, Output};
use vhw_runner::run::Run;
use vhw_runner::sink::{Needs, Sink};

/// Large, because a bus log is a script.
const SIZE_LIMIT: u64 = 1 << 30;
/// After `frame`, the one in progress and three whole ones.
const SETTLING_FRAMES: u64 = 4;
const WAITING_POLL: Duration = Duration::from_millis(10);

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
    /// Show the border, and every scan line of a mode that draws each row twice
    #[arg(long)]
    full_raster: bool,
    /// The model of Sound Blaster: 2.0, pro or 16
    #[arg(long, value_name = "MODEL", default_value = "16", value_parser = blaster_model)]
    blaster: BlasterModel,
    #[command(flatten)]
    view: ViewOptions,
    /// Play no sound in the window
    #[arg(long)]
    mute: bool,
    #[command(flatten)]
    cable: CableOptions,
}

fn blaster_model(name: &str) -> Result<BlasterModel, &'static str> {
    match name.to_ascii_lowercase().as_str() {
        "2" | "2.0" => Ok(BlasterModel::Sb2),
        "pro" => Ok(BlasterModel::Pro),
        "16" => Ok(BlasterModel::Sb16),
        _ => Err("it must be 2.0, pro or 16"),
    }
}

fn sample_at(time: Nanos) -> u64 {
    (u128::from(time) * u128::from(SAMPLE_RATE) / u128::from(SECOND)) as u64
}

/// The sound of a script's `listen`, or else all of it.
struct Excerpt {
    wav: WavFile,
    listen: Option<Nanos>,
    /// The time at which the script came to its close.
    closed: Arc<OnceLock<Nanos>>,
    heard: u64,
}

impl Sink for Excerpt {
    fn needs(&self, _machine: usize) -> Needs {
        Needs::SOUND
    }

    fn output(&mut self, _machine: usize, output: &Output) -> Result<()> {
        let wanted = match (self.listen, self.closed.get()) {
            (None, _) => [0, u64::MAX],
            (Some(duration), Some(&start)) => [start, start + duration].map(sample_at),
            (Some(_), None) => [0, 0],
        };
        let length = output.sound.len() as u64;
        let [from, to] =
            wanted.map(|sample| sample.saturating_sub(self.heard).min(length) as usize);
        self.heard += length;
        self.wav.write(&output.sound[from..to])
    }

    fn finish(&mut self, _endings: &[Ending]) -> Result<()> {
        self.wav.flush()
    }
}

pub fn run(options: &ScriptOptions) -> Result<u8> {
    let name = options.file.display().to_string();
    let script = parse::parse(&name, &files::read_text(&options.file, SIZE_LIMIT)?)?;
    let (listen, frames_after) = match script.close {
        Close::Listen(duration) => (Some(duration), 1),
        Close::Frame(_) => (None, SETTLING_FRAMES),
        Close::None => (None, 1),
    };
    let closed: Arc<OnceLock<Nanos>> = Arc::default();
    let mut spec = Spec::new(script.adapter, Bus::Instant);
    spec.full_raster = options.full_raster;
    spec.blaster_model = options.blaster;
    let mark = closed.clone();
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
    let mut session = Session {
        view: options.window.then_some(options.view),
        mute: options.mute,
        frames: options.frames,
        png: options.png.clone(),
        outputs: Outputs::new([&options.file], options.png.iter().chain(&options.wav))?,
        ..Session::new(&name, Place { dir: None, name: "script".into() })
    };
    if let Some(path) = &options.wav {
        let wav = WavFile::create(&mut session.outputs, path, 0)?;
        run.attach(Excerpt { wav, listen, closed: closed.clone(), heard: 0 });
    }
    if let Some(mut cable) = options.cable.open()? {
        while !cable.find_peer()? {
            std::thread::sleep(WAITING_POLL);
        }
        run.plug(cable);
    }
    run.attach(Echo { linked: false });

    let mut frames_since = 0;
    let driven = session.drive(&mut run, &mut None, 1, |run| {
        let over =
            |end: Nanos| closed.get().is_some_and(|closed| end > closed + listen.unwrap_or(0));
        frames_since += run.output(0).new_frames().filter(|frame| over(frame.end)).count() as u64;
        Ok(options.window || options.frames.is_some() || frames_since < frames_after)
    });
    session.conclude(&mut run, driven)
}

//! Running a program for someone: in a window or headless, with whatever files they asked for.

use crate::audio::Speaker;
use crate::bus_log::BusLogFile;
use crate::cli::PlayOptions;
use crate::console;
use crate::folder::Folder;
use crate::key_script::KeyScript;
use crate::machine::{Ending, Launch};
use crate::pace::Pacer;
use crate::run::Run;
use crate::trace::{self, Entry, Header, Recorder, Replay, Trace};
use crate::wav::WavFile;
use crate::window::{ViewOptions, Window};
use anyhow::{Result, ensure};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::SystemTime;
use vhw::host::{Detail, Input};
use vhw::{Boot, Program};

/// The most frames in one order when nobody is watching.
const STRIDE: u64 = 128;
/// The exit status after a panic, as Rust's own.
const CRASHED: u8 = 101;

/// Runs a program with these DOS arguments, as `vhw GAME` does. Returns the exit status.
pub fn play(program: &Program, args: Vec<String>, options: &PlayOptions) -> Result<u8> {
    start(program, Entry::Game, args, options)
}

/// What a run starts from: fixed when headless, and fresh in a window.
pub(crate) fn boot(args: Vec<String>, options: &PlayOptions) -> Boot {
    let mut boot = Boot::default();
    if !options.headless {
        boot.seed = RandomState::new().hash_one(0) >> 32;
        boot.date = SystemTime::UNIX_EPOCH.elapsed().map_or(boot.date, |since| since.as_secs());
    }
    (boot.args, boot.seed) = (args, options.seed.unwrap_or(boot.seed));
    boot
}

pub(crate) fn start(
    program: &Program,
    entry: Entry,
    args: Vec<String>,
    options: &PlayOptions,
) -> Result<u8> {
    let folder = Box::new(Folder::open(options.dir.as_deref(), program.name)?);
    let mut script = options.input.as_deref().map(KeyScript::load).transpose()?.unwrap_or_default();
    let mut run;
    if let Some(path) = &options.resume {
        let trace = Trace::open(path)?;
        let frame = resume_point(&trace, program, &args, options)?;
        let mut replay = Replay::new(&trace, &[program])?;
        attach_files(&mut replay.run, program, trace.header.clone(), options)?;
        let keys_down;
        (run, keys_down) = match trace::resume(replay, &[program], frame, folder)? {
            Ok(resumed) => resumed,
            Err(difference) => {
                console::warn(format_args!(
                    "{}: cannot resume, because the replay diverges at {difference}",
                    path.display()
                ));
                return Ok(1);
            }
        };
        frame.checked_sub(1).map(|replayed| script.take(replayed).count());
        if options.input.is_none() {
            run.seats[0]
                .inputs
                .extend(keys_down.into_iter().map(|key| (0, Input::Key(key, false))));
        }
    } else {
        let (mut boot, cable) = (boot(args, options), options.cable.open()?);
        cable.iter().for_each(|cable| cable.describe(&mut boot));
        boot.env.extend(options.bot.then(|| ("BOT".into(), "1".into())));
        run = Run::new([Launch::new(program, entry.of(program)?, boot.clone(), folder)]);
        run.cable = cable.map(|cable| Box::new(cable) as _);
        let header =
            Header { program: program.name.into(), entry, boots: vec![boot], pictures: true };
        attach_files(&mut run, program, header, options)?;
    }
    run.seats[0].script = script;
    perform(run, program.title, options)
}

/// The frame at whose start the player takes over.
fn resume_point(
    trace: &Trace,
    program: &Program,
    args: &[String],
    options: &PlayOptions,
) -> Result<u64> {
    let (name, header, frames) = (trace.path.display(), &trace.header, trace.machines[0].frames);
    ensure!(
        header.program == program.name,
        "{name} is a trace of {}, not of {}",
        header.program,
        program.name
    );
    ensure!(
        header.boots.len() == 1,
        "{name} is of two linked machines, and only one can be resumed"
    );
    ensure!(
        args.is_empty() || args == header.boots[0].args,
        "a resumed game keeps the arguments that it was recorded with"
    );
    let same_file = |path: &Path| path.canonicalize().ok() == trace.path.canonicalize().ok();
    ensure!(
        !options.record.as_deref().is_some_and(same_file),
        "{name} is being resumed; record to another file"
    );
    let frame = options.at.unwrap_or(frames);
    ensure!(
        frame <= frames,
        "{name} has {}, so it cannot be resumed at {frame}",
        console::counted(frames, "frame")
    );
    Ok(frame.min(options.frames.unwrap_or(frame)))
}

/// Opens the files that are written as the run goes.
pub(crate) fn attach_files(
    run: &mut Run,
    program: &Program,
    mut header: Header,
    options: &PlayOptions,
) -> Result<()> {
    header.pictures = !options.hashes_only;
    let adapter = (program.machine)(&header.boots[0]).adapter;
    run.recorder =
        options.record.as_deref().map(|path| Recorder::create(path, &header)).transpose()?;
    run.wav = options.wav.as_deref().map(WavFile::create).transpose()?.map(|wav| (0, wav));
    run.bus_log =
        options.bus_log.as_deref().map(|path| BusLogFile::create(path, adapter)).transpose()?;
    Ok(())
}

/// Takes a prepared run to its end. Returns the exit status.
pub(crate) fn perform(mut run: Run, title: &str, options: &PlayOptions) -> Result<u8> {
    run.echo = true;
    run.detail = Detail::NONE;
    run.detail.picture = options.png.is_some();
    let mut front = Front::new(
        title,
        (!options.headless).then_some(options.view),
        options.mute,
        options.frames,
    );
    let driven = front.drive(&mut run, STRIDE, |_| Ok(true));
    conclude(run, driven, options.png.as_deref())
}

/// Stops the machines and completes the files, even if driving them failed.
pub(crate) fn conclude(mut run: Run, driven: Result<()>, png: Option<&Path>) -> Result<u8> {
    let finished = run.finish();
    let mut status = 0;
    for ending in driven.and(finished)? {
        let (message, code) = match ending {
            Ending::Stopped | Ending::Returned(Ok(())) => continue,
            Ending::Returned(Err(failure)) => (failure.message, failure.status),
            Ending::Panicked(_) => ("the program crashed".into(), CRASHED),
            Ending::Stuck => {
                ("the program is stuck: it has stopped using the machine".into(), CRASHED)
            }
        };
        console::warn(message);
        status = status.max(code);
    }
    if let Some(path) = png.filter(|_| status == 0 || run.seats[0].frames_ended() > 0) {
        run.picture().save_png(path)?;
    }
    Ok(status)
}

/// What stands between a run and the person: the window and the clock on the wall.
pub(crate) struct Front {
    title: String,
    /// `None` when headless.
    view: Option<ViewOptions>,
    window: Option<Window>,
    mute: bool,
    speaker: Option<Speaker>,
    /// Whether the title says what the cable is waiting for.
    waiting: bool,
    limit: u64,
}

impl Front {
    pub fn new(title: &str, view: Option<ViewOptions>, mute: bool, frames: Option<u64>) -> Front {
        Front {
            title: title.into(),
            view,
            window: None,
            mute,
            speaker: None,
            waiting: false,
            limit: frames.unwrap_or(u64::MAX),
        }
    }

    /// Runs until the run ends, the person ends it, or `go_on`, asked after each step, says no.
    pub fn drive(
        &mut self,
        run: &mut Run,
        stride: u64,
        mut go_on: impl FnMut(&Run) -> Result<bool>,
    ) -> Result<()> {
        console::catch_interrupt();
        let paced = self.view.is_some() || run.cable.as_ref().is_some_and(|cable| cable.is_live());
        if self.view.is_some() {
            run.detail = Detail::FULL;
        }
        let mut pacer = Pacer::default();
        while let Some(number) = run.step(self.limit, if paced { 1 } else { stride })? {
            let shown = number == 0 && !run.seats[0].frames.is_empty();
            if shown {
                self.show(run)?;
            }
            if !go_on(run)?
                || run.seats[0].ending().is_some()
                || console::interrupted()
                || self.window.as_ref().is_some_and(|window| !window.is_open())
            {
                break;
            }
            if paced && number == 0 {
                pacer.wait_for(run.seats[0].machine.output.now);
            }
            if let Some(window) = self.window.as_mut().filter(|_| shown) {
                let (inputs, share) = (window.poll(), run.share);
                for (number, seat) in run.seats.iter_mut().enumerate() {
                    let own = inputs.iter().filter_map(|&input| share(number, input));
                    seat.inputs.extend(own.map(|input| (0, input)));
                }
            }
        }
        Ok(())
    }

    fn show(&mut self, run: &Run) -> Result<()> {
        // The first frame may be of the mode that the machine starts in, or of one being set.
        let Some(view) = self
            .view
            .filter(|_| run.seats.iter().all(|seat| seat.frames_ended() >= 3.min(self.limit)))
        else {
            return Ok(());
        };
        let picture = run.picture();
        if self.window.is_none() {
            self.window = Some(Window::open(&self.title, (picture.width, picture.height), view)?);
            self.speaker = (!self.mute).then(Speaker::open);
        }
        let sound = run.seats[0].machine.output.sound.iter().copied();
        self.speaker.iter_mut().for_each(|speaker| speaker.play(sound.clone()));
        self.window.iter_mut().for_each(|window| window.show(&picture));
        let waiting = run.cable.as_ref().and_then(|cable| cable.waiting());
        if std::mem::replace(&mut self.waiting, waiting.is_some()) != waiting.is_some() {
            let note = waiting.map(|waiting| format!(" ({waiting})")).unwrap_or_default();
            self.window
                .iter_mut()
                .for_each(|window| window.set_title(&(self.title.clone() + &note)));
        }
        Ok(())
    }
}

//! Running a program for someone: in a window or headless, with whatever files they asked for.

use crate::bus_log::BusLogFile;
use crate::cli::PlayOptions;
use crate::console;
use crate::desk::{Desk, Place};
use crate::folder::Folder;
use crate::front::Front;
use crate::key_script::KeyScript;
use crate::machine::{Ending, Launch};
use crate::run::Run;
use crate::trace::{self, Entry, Header, Journal, Recorder, Replay, Trace};
use crate::wav::WavFile;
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
    start(program, Entry::Game, args, options, &mut None)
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
    desk: &mut Option<Desk>,
) -> Result<u8> {
    let mut run = match &options.resume {
        None => power_on(program, entry, boot(args, options), options)?,
        Some(path) => match resume(program, path, &args, options)? {
            Some(run) => run,
            None => return Ok(1),
        },
    };
    perform(&mut run, program, program.title, options, desk)
}

fn folder_and_script(program: &Program, options: &PlayOptions) -> Result<(Box<Folder>, KeyScript)> {
    let folder = Box::new(Folder::open(options.dir.as_deref(), program.name)?);
    Ok((folder, options.input.as_deref().map(KeyScript::load).transpose()?.unwrap_or_default()))
}

/// A run that waits at power-on.
pub(crate) fn power_on(
    program: &Program,
    entry: Entry,
    mut boot: Boot,
    options: &PlayOptions,
) -> Result<Run> {
    let ((folder, script), cable) = (folder_and_script(program, options)?, options.cable.open()?);
    cable.iter().for_each(|cable| cable.describe(&mut boot));
    boot.env.extend(options.bot.then(|| ("BOT".into(), "1".into())));
    let mut run = Run::new([Launch::new(program, entry.of(program)?, boot.clone(), folder)]);
    (run.cable, run.seats[0].script) = (cable.map(|cable| Box::new(cable) as _), script);
    run.echo = true;
    let header = Header { program: program.name.into(), entry, boots: vec![boot], pictures: true };
    attach_files(&mut run, program, header, options).map(|()| run)
}

/// A run that has replayed a trace, or `None` after saying that it diverged.
fn resume(
    program: &Program,
    path: &Path,
    args: &[String],
    options: &PlayOptions,
) -> Result<Option<Run>> {
    let ((folder, mut script), trace) = (folder_and_script(program, options)?, Trace::open(path)?);
    let frame = resume_point(&trace, program, args, options)?;
    let mut replay = Replay::new(&trace, &[program])?;
    attach_files(&mut replay.run, program, trace.header.clone(), options)?;
    let (mut run, keys_down) = match trace::resume(replay, &[program], frame, folder)? {
        Ok(resumed) => resumed,
        Err(difference) => {
            let name = path.display();
            console::warn(format_args!(
                "{name}: cannot resume, because the replay diverges at {difference}"
            ));
            return Ok(None);
        }
    };
    frame.checked_sub(1).map(|replayed| script.take(replayed).count());
    if options.input.is_none() {
        run.seats[0].inputs.extend(keys_down.into_iter().map(|key| (0, Input::Key(key, false))));
    }
    (run.echo, run.seats[0].script) = (true, script);
    Ok(Some(run))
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
    run.journal = (!options.headless).then(|| Journal::begin(program, &header).ok()).flatten();
    run.wav = options.wav.as_deref().map(WavFile::create).transpose()?.map(|wav| (0, wav));
    run.bus_log =
        options.bus_log.as_deref().map(|path| BusLogFile::create(path, adapter)).transpose()?;
    Ok(())
}

/// Takes a prepared run to its end. Returns the exit status.
pub(crate) fn perform(
    run: &mut Run,
    program: &Program,
    title: &str,
    options: &PlayOptions,
    desk: &mut Option<Desk>,
) -> Result<u8> {
    run.detail = Detail::NONE;
    run.detail.picture = options.png.is_some();
    let front = Front {
        title,
        view: (!options.headless).then_some(options.view),
        mute: options.mute,
        frames: options.frames,
        place: Place { dir: options.dir.clone(), name: program.name.into() },
        pad_keys: program.pad_keys,
    };
    let driven = front.drive(run, desk, STRIDE, |_| Ok(true));
    conclude(run, driven, options.png.as_deref())
}

/// Stops the machines and completes the files, even if driving them failed.
pub(crate) fn conclude(run: &mut Run, driven: Result<()>, png: Option<&Path>) -> Result<u8> {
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

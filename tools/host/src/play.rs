//! Running a program for someone: in a window or headless, with whatever files they asked for.

use crate::console::{self, Echo};
use crate::desktop::{Desktop, Place};
use crate::files;
use crate::folder::Folder;
use crate::options::PlayOptions;
use crate::outputs::{Outputs, cannot_write};
use crate::session::{Keeper, Session, take_over};
use crate::settings;
use crate::slots::{Slot, Slots};
use crate::wav::WavFile;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::Path;
use std::time::SystemTime;
use vhw::host::Disk;
use vhw::{Boot, Program};
use vhw_runner::bus_log::BusLogWriter;
use vhw_runner::machine::{FULL_RASTER, Launch};
use vhw_runner::replay::Replay;
use vhw_runner::run::Run;
use vhw_runner::trace::{Entry, Header, Journal, Keeps, Recorder, SIGNATURE, Trace};
use vhw_runner::words::counted;

/// Runs a program with these DOS arguments, as `vhw GAME` does. Returns the exit status.
pub fn play(program: &Program, args: Vec<String>, options: &PlayOptions) -> Result<u8> {
    start(program, Entry::Game, args, options, &mut None)
}

pub(crate) fn start(
    program: &Program,
    entry: Entry,
    args: Vec<String>,
    options: &PlayOptions,
    desktop: &mut Option<Desktop>,
) -> Result<u8> {
    let program = &entry.of(program)?;
    let mut session = session(program, &args, options)?;
    let last = || anyhow::Ok(Slots::of(options.dir.as_deref(), program.name)?.path(Slot::Last));
    let last = options.r#continue.then(last).transpose()?;
    ensure!(
        last.as_ref().is_none_or(|it| it.exists()),
        "there is no game of {} to continue",
        program.name
    );
    let mut run = match last.as_ref().or(options.resume.as_ref()) {
        None => power_on(&mut session, program, entry, boot(program, args, options)?, options)?,
        Some(path) => match resume(
            &mut session,
            program,
            &files::trace(path)?,
            &args,
            options,
            desktop.as_mut(),
        )? {
            Some(run) => run,
            None => return Ok(1),
        },
    };
    session.waits = options.r#continue && options.input.is_none();
    if let Some(keeper) =
        session.keeper.as_mut().filter(|_| entry == Entry::Game && run.cable().is_none())
    {
        keeper.slots = Slots::of(options.dir.as_deref(), program.name).ok();
        session.tenant.slots = keeper.slots.clone();
    }
    run.attach(Echo { linked: false });
    session.perform(&mut run, desktop)
}

/// How a program is to be presented. A DOS argument may name a file, so each counts as an input.
pub(crate) fn session(
    program: &Program,
    args: &[String],
    options: &PlayOptions,
) -> Result<Session> {
    let inputs = options.inputs().chain(args.iter().map(Path::new));
    let place = Place { dir: options.dir.clone(), name: program.name.into() };
    let mut session = Session {
        view: (!options.headless).then_some(options.view),
        mute: options.mute,
        frames: options.frames,
        png: options.png.clone(),
        outputs: Outputs::new(inputs, options.outputs())?,
        ..Session::new(program.title, place)
    };
    session.tenant.program = Some(*program);
    Ok(session)
}

/// What a run starts from: fixed when headless, and fresh in a window.
pub(crate) fn boot(program: &Program, args: Vec<String>, options: &PlayOptions) -> Result<Boot> {
    let (name, newest) = (program.name, program.revision);
    let revision = options.revision.unwrap_or(newest);
    ensure!(revision <= newest, "{name} has no revision {revision}; its newest is {newest}");
    let mut boot = Boot::default();
    if !options.headless {
        boot.seed = RandomState::new().hash_one(0) >> 32;
        boot.date = SystemTime::UNIX_EPOCH.elapsed().map_or(boot.date, |since| since.as_secs());
        let name = settings::load().0.name;
        boot.env.extend((!name.is_empty()).then(|| ("PLAYER".into(), name)));
    }
    boot.args = args;
    boot.seed = options.seed.unwrap_or(boot.seed);
    boot.revision = Some(revision);
    boot.env.extend(options.full_raster.then(|| (FULL_RASTER.into(), "1".into())));
    Ok(boot)
}

/// A run that waits at power-on.
pub(crate) fn power_on(
    session: &mut Session,
    program: &Program,
    entry: Entry,
    boot: Boot,
    options: &PlayOptions,
) -> Result<Run> {
    let folder = Box::new(folder(session)?.beside(program, &boot.args));
    power_on_with(folder, session, program, entry, boot, options)
}

/// The same, with something else in place of the program's folder.
pub(crate) fn power_on_with(
    disk: Box<dyn Disk + Send>,
    session: &mut Session,
    program: &Program,
    entry: Entry,
    mut boot: Boot,
    options: &PlayOptions,
) -> Result<Run> {
    let script = files::key_script(options.input.as_deref())?;
    let cable = options.cable.open_for(program, &mut boot)?;
    boot.env.extend(options.bot.then(|| ("BOT".into(), "1".into())));
    let header = Header::new(program, entry, &[boot.clone()]);
    let mut run = Run::new([Launch::new(program, program.main, boot, disk)]);
    run.set_script(0, script);
    if let Some(cable) = cable {
        run.plug(cable);
    }
    attach_files(session, &mut run, program, &header, options)?;
    Ok(run)
}

/// The program's folder. No output of the session may replace a file that it has read there.
pub(crate) fn folder(session: &Session) -> Result<Folder> {
    let Place { dir, name } = &session.tenant.place;
    Ok(Folder::open(dir.as_deref(), name)?.among(session.outputs.inputs()))
}

/// A run that has replayed a trace, or `None` after saying that it diverged.
fn resume(
    session: &mut Session,
    program: &Program,
    trace: &Trace,
    args: &[String],
    options: &PlayOptions,
    desktop: Option<&mut Desktop>,
) -> Result<Option<Run>> {
    let folder = folder(session)?;
    let mut script = files::key_script(options.input.as_deref())?;
    let frame = resume_point(trace, program, args, options)?;
    let mut replay = Replay::new(trace, &[program])?;
    let header = replay.header();
    attach_files(session, replay.run(), program, &header, options)?;
    let resumed = match take_over(replay, frame, folder, desktop)? {
        Ok(resumed) => resumed,
        Err(difference) => {
            let name = &trace.name;
            console::warn(format_args!(
                "{name}: cannot resume, because the replay diverges at {difference}"
            ));
            return Ok(None);
        }
    };
    if let Some(replayed) = frame.checked_sub(1) {
        script.take(replayed).for_each(drop);
    }
    let mut run = if options.input.is_none() { resumed.with_keys_up() } else { resumed.run };
    run.set_script(0, script);
    Ok(Some(run))
}

/// The frame at whose start the player takes over.
fn resume_point(
    trace: &Trace,
    program: &Program,
    args: &[String],
    options: &PlayOptions,
) -> Result<u64> {
    let (name, header, frames) = (&trace.name, &trace.header, trace.machines[0].frames);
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
    let frame = options.at.unwrap_or(frames);
    ensure!(
        frame <= frames,
        "{name} has {}, so it cannot be resumed at {frame}",
        counted(frames, "frame")
    );
    Ok(frame.min(options.frames.unwrap_or(frame)))
}

/// Opens the files that are written as the run goes.
pub(crate) fn attach_files(
    session: &mut Session,
    run: &mut Run,
    program: &Program,
    header: &Header,
    options: &PlayOptions,
) -> Result<()> {
    let outputs = &mut session.outputs;
    if let Some(path) = &options.record {
        let name = path.display().to_string();
        ensure_replaceable(path).with_context(|| format!("cannot record to {name}"))?;
        let keeps = if options.hashes_only { Keeps::Hashes } else { Keeps::Pictures };
        let recorder = Recorder::new(&name, outputs.create(path)?, &header.keeping(keeps));
        run.attach(recorder.with_context(|| cannot_write(path))?.warning(console::warn));
    }
    if let Some(path) = &options.wav {
        run.attach(WavFile::create(outputs, path, 0)?);
    }
    if let Some(path) = &options.bus_log {
        let adapter = (program.machine)(&header.boots[0]).adapter;
        run.attach(BusLogWriter::new(&path.display().to_string(), outputs.create(path)?, adapter)?);
    }
    if !options.headless {
        let journal = Journal::new(header);
        run.attach(journal.clone());
        session.keeper = Some(Keeper {
            program: *program,
            place: session.tenant.place.clone(),
            journal,
            slots: None,
            is_recorded: [&options.record, &options.wav, &options.bus_log]
                .iter()
                .any(|it| it.is_some()),
            is_continued: options.r#continue,
            is_played: false,
        });
    }
    Ok(())
}

/// A trace may replace an empty file or another trace, but nothing else.
fn ensure_replaceable(path: &Path) -> Result<()> {
    if path.exists() {
        ensure!(path.is_file(), "it is not an ordinary file");
        let mut opening = Vec::new();
        File::open(path)?.take(SIGNATURE.len() as u64).read_to_end(&mut opening)?;
        ensure!(opening.is_empty() || opening == SIGNATURE, "the file there is not a trace");
    }
    Ok(())
}

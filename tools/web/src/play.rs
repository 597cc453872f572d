//! Running a program for a player, and keeping the run as it goes.

use crate::controls::Controls;
use crate::disk::PageDisk;
use crate::page::{self, Event, Play, Request, Resume};
use crate::screen::Screen;
use crate::socket::PageSocket;
use crate::traces;
use anyhow::{Result, anyhow, ensure};
use vhw::host::{Detail, Stream};
use vhw::{Boot, Nanos, Program, SECOND};
use vhw_runner::cable::room::{Address, Room, random_code};
use vhw_runner::cable::{Faults, LiveCable, NullModem, Transport};
use vhw_runner::machine::{self, Launch};
use vhw_runner::replay::{self, Replay};
use vhw_runner::run::{Run, UNSHOWN_FRAMES};
use vhw_runner::trace::{Entry, Header, Journal, WORTH_CONTINUING};

/// A run is stored every second, and a second less often for each of these that it has grown to.
const BYTES_A_SECOND: usize = 256 << 10;

struct Session {
    run: Run,
    journal: Journal,
    controls: Controls,
    is_editor: bool,
    /// When the run is next to be stored, if it is one that can be continued.
    next_keep: Option<Nanos>,
    /// Whether the stored run is this one.
    is_kept: bool,
    is_held: bool,
}

pub fn play(program: &Program, job: Play) -> Result<()> {
    let (mut run, journal) = match &job.resume {
        None => power_on(program, &job)?,
        Some(resume) => take_over(program, resume)?,
    };
    run.set_detail(Detail::FULL);
    let controls = Controls::new(program, run.outputs().len());
    let mut session = Session {
        controls,
        is_editor: job.is_editor,
        next_keep: (!job.is_launcher && run.cable().is_none()).then_some(WORTH_CONTINUING),
        is_kept: job.resume.is_some_and(|resume| resume.frame.is_none()),
        is_held: false,
        run,
        journal,
    };
    session.drive()?;
    session.conclude()
}

fn power_on(program: &Program, job: &Play) -> Result<(Run, Journal)> {
    let [seed, code, seat, station] = job.random;
    let entry = if job.is_editor { Entry::Editor } else { Entry::Game };
    let mut boot = Boot::default();
    boot.args.clone_from(&job.args);
    boot.env.clone_from(&job.env);
    boot.env.extend(job.is_launcher.then(|| ("CODE".into(), random_code(code))));
    boot.seed = seed & u64::from(u32::MAX);
    boot.date = job.date;
    ensure!(
        job.room.is_none() && !job.is_side_by_side || !program.link_modes.is_empty(),
        "{} has no game for two",
        program.title
    );
    let address = job.room.as_ref().map(|url| Address::parse(url, code)).transpose()?;
    let room = address.map(|address| {
        Request::Room { code: &address.code }.send();
        let room = Room::new(PageSocket, address, seat);
        boot.env.push(("CABLE".into(), room.waiting().into()));
        boot.env.push(("STATION".into(), (station as u32).to_string()));
        room
    });

    let boots = if job.is_side_by_side { NullModem::boots(&boot).into() } else { vec![boot] };
    let program = &entry.of(program)?;
    let journal = Journal::new(&Header::new(program, entry, &boots));
    let launch = |boot| Launch::new(program, program.main, boot, Box::new(PageDisk));
    let mut run = Run::new(boots.into_iter().map(launch));
    run.attach(journal.clone());
    match room {
        _ if job.is_side_by_side => run.plug(NullModem::new(&Faults::default())),
        Some(room) => run.plug(LiveCable::new(Box::new(room), drop)),
        None => {}
    }
    Ok((run, journal))
}

fn take_over(program: &Program, resume: &Resume) -> Result<(Run, Journal)> {
    let trace = traces::open(&resume.name)?;
    ensure!(trace.machines.len() == 1, "{} is of two linked machines", trace.name);
    let frame = trace.machines[0].frames.min(resume.frame.unwrap_or(u64::MAX));
    let replay = Replay::new(&trace, &[program])?.reporting(traces::progress(frame));
    let journal = Journal::new(&replay.header());
    let resumed = replay::resume(replay.with(journal.clone()), frame, PageDisk)?;
    let resumed = resumed.map_err(|it| anyhow!("{} diverges at {it}", trace.name))?;
    Ok((resumed.with_keys_up(), journal))
}

impl Session {
    /// Runs until the program ends or the player leaves.
    fn drive(&mut self) -> Result<()> {
        let (mut screen, mut told, mut number) = (Screen::default(), None, 0);
        loop {
            let output = self.run.output(number);
            if output.frames >= UNSHOWN_FRAMES {
                screen.show(number, output);
            }
            for event in &output.events {
                if let machine::Event::Message(Stream::Error, text) = event {
                    Request::Say { text }.send();
                }
            }
            let is_typing = self.run.outputs().any(|output| output.expects_text());
            let is_waiting = self.run.cable().is_some_and(|cable| cable.waiting().is_some());
            if told.replace((is_typing, is_waiting)) != Some((is_typing, is_waiting)) {
                Request::Status { is_typing, is_waiting }.send();
            }
            let is_between_frames = number == 0 && output.new_frames().next().is_some();
            if self.run.output(0).ending.is_some() || is_between_frames && !self.attend()? {
                return Ok(());
            }
            let Some(stepped) = self.run.step(u64::MAX, 1)? else { return Ok(()) };
            number = stepped;
        }
    }

    /// Waits until the next frame is due, and for as long as the game is held. It cannot be held
    /// while someone else is waiting for it. Returns whether the player wants it to go on.
    fn attend(&mut self) -> Result<bool> {
        let now = self.run.output(0).now;
        let is_live = self.run.cable().is_some_and(|cable| cable.is_live());
        if self.next_keep.is_some_and(|time| now >= time) {
            self.keep();
        }
        let mut until = Some(now);
        loop {
            for event in page::wait(until.take())? {
                match event {
                    Event::Quit => return Ok(false),
                    Event::Journal => _ = Request::File.send_with(&self.journal.snapshot()),
                    Event::Hold { held } => {
                        self.is_held = held && !is_live;
                        self.keep();
                    }
                    event => self.controls.take(event, &mut self.run),
                }
            }
            if !self.is_held {
                self.controls.press_keys(&mut self.run);
                return Ok(true);
            }
        }
    }

    /// A tab gets no time when it closes, so what can be continued is stored beforehand.
    fn keep(&mut self) {
        let now = self.run.output(0).now;
        if self.next_keep.is_some() && self.controls.is_played && now >= WORTH_CONTINUING {
            let so_far = self.journal.snapshot();
            Request::Keep { is_editor: self.is_editor }.send_with(&so_far);
            self.next_keep = Some(now + (1 + so_far.len() / BYTES_A_SECOND) as Nanos * SECOND);
            self.is_kept = true;
        }
    }

    fn conclude(mut self) -> Result<()> {
        match self.run.output(0).result() {
            None => self.keep(),
            Some(Err(failure)) if !failure.message.is_empty() => {
                return Err(anyhow!(failure.message));
            }
            Some(_) if self.is_kept => _ = Request::Keep { is_editor: self.is_editor }.send(),
            Some(_) => {}
        }
        if let Some(words) = &self.run.output(0).next_command {
            Request::Chain { words }.send();
        }
        Ok(())
    }
}

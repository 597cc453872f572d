//! `vhw link GAME`.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use vhw::{MILLISECOND, Nanos, Program, SECOND};

use vhw_runner::cable::{Faults, MILLION};

use crate::console::{self, Echo};
use crate::desktop::Desktop;
use crate::link::Link;
use crate::options::PlayOptions;
use crate::{files, play};

const SHARED_KEYS: &str = "left: W A S D and Space; right: the arrows and right Ctrl or Shift";
const LONGEST_DELAY: f64 = 60_000.0;
const LATEST_SECOND: f64 = 1e9;

#[derive(clap::Args)]
pub struct LinkOptions {
    #[command(flatten)]
    play: PlayOptions,
    /// A key script for the second machine
    #[arg(long, value_name = "FILE")]
    input2: Option<PathBuf>,
    /// The second machine's DOS arguments, as one word [default: the first's]
    #[arg(long, value_name = "ARGUMENTS", allow_hyphen_values = true)]
    args2: Option<String>,
    /// The least time that the cable takes, in milliseconds
    #[arg(long, value_name = "MS", default_value = "16", value_parser = milliseconds)]
    delay: Nanos,
    /// The most that it takes on top of that, in milliseconds
    #[arg(long, value_name = "MS", default_value = "0", value_parser = milliseconds)]
    jitter: Nanos,
    /// The share of bytes that it loses
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percent)]
    loss: u32,
    /// The share of bytes that it corrupts
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = percent)]
    corrupt: u32,
    /// Pull it out at a time, and perhaps plug it in again, in seconds from power-on
    #[arg(long, value_name = "FROM[-TO]", value_parser = seconds)]
    unplug: Option<Range<Nanos>>,
}

/// A decimal from 0 to `most`, counted in parts of which `parts` make one.
fn decimal(text: &str, most: f64, parts: u64) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
    let number: f64 = number.ok_or_else(|| format!("it must be a number from 0 to {most}"))?;
    Ok((number * parts as f64).round() as u64)
}

fn milliseconds(text: &str) -> Result<Nanos, String> {
    decimal(text, LONGEST_DELAY, MILLISECOND)
}

fn percent(text: &str) -> Result<u32, String> {
    decimal(text.trim_end_matches('%'), 100.0, (MILLION / 100).into()).map(|share| share as u32)
}

fn seconds(text: &str) -> Result<Range<Nanos>, String> {
    let time = |text| decimal(text, LATEST_SECOND, SECOND);
    let times = match text.split_once('-') {
        Some((from, to)) => time(from)?..time(to)?,
        None => time(text)?..Nanos::MAX,
    };
    if times.is_empty() { Err("it must end after it begins".into()) } else { Ok(times) }
}

pub fn run(
    program: &Program,
    args: Vec<String>,
    options: &LinkOptions,
    desktop: &mut Option<Desktop>,
) -> Result<u8> {
    let play = &options.play;
    ensure!(
        !play.cable.any(),
        "linked machines have their own cable; leave out the options for another"
    );
    ensure!(play.resume.is_none() && !play.r#continue, "two linked machines cannot be resumed");
    let named = options.args2.iter().flat_map(|args| args.split_whitespace().map(String::from));
    let script = options.input2.iter().map(|path| path.display().to_string());
    let inputs: Vec<String> = args.iter().cloned().chain(named).chain(script).collect();
    let mut session = play::session(program, &inputs, play)?;
    let boot = play::boot(program, args, play)?;
    let mut faults = Faults::default();
    faults.delay = options.delay;
    faults.jitter = options.jitter;
    faults.loss = options.loss;
    faults.corruption = options.corrupt;
    faults.unplugged = options.unplug.clone();
    faults.seed = boot.seed;
    let mut link = Link::from_boot(program, &boot).faults(faults);
    if let Some(args) = &options.args2 {
        link = link.args(1, &args.split_whitespace().collect::<Vec<_>>());
    }
    if play.bot {
        link = link.env(1, "BOT", "1");
    }
    let folder = || play::folder(&session).map(Box::new);
    let mut run = link.run([folder()?, folder()?]);
    for (machine, path) in [&play.input, &options.input2].into_iter().enumerate() {
        run.set_script(machine, files::key_script(path.as_deref())?);
    }
    play::attach_files(&mut session, &mut run, program, &link.header(), play)?;
    if !play.bot && !play.headless {
        session.tenant.two_players = true;
        session.title = format!("{} ({})", program.title, SHARED_KEYS);
        console::warn(format_args!("keys: {}; the rest reach both machines", SHARED_KEYS));
    }
    run.attach(Echo { linked: true });
    session.perform(&mut run, desktop)
}

//! `vhw link GAME`.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use vhw::{MILLISECOND, Nanos, Program, SECOND};

use super::wire::MILLION;
use super::{Faults, Link, keys};
use crate::cli::PlayOptions;
use crate::desk::Desk;
use crate::folder::Folder;
use crate::key_script::KeyScript;
use crate::{console, play};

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
    desk: &mut Option<Desk>,
) -> Result<u8> {
    let play = &options.play;
    ensure!(
        !play.cable.any(),
        "linked machines have their own cable; leave out --listen, --connect and --serial"
    );
    ensure!(play.resume.is_none(), "two linked machines cannot be resumed");
    let boot = play::boot(args, play);
    let mut link = Link::from_boot(program, &boot).faults(Faults {
        delay: options.delay,
        jitter: options.jitter,
        loss: options.loss,
        corruption: options.corrupt,
        unplugged: options.unplug.clone(),
        seed: boot.seed,
    });
    if let Some(args) = &options.args2 {
        link = link.args(1, &args.split_whitespace().collect::<Vec<_>>());
    }
    if play.bot {
        link = link.env(1, "BOT", "1");
    }
    for (script, path) in link.scripts.iter_mut().zip([&play.input, &options.input2]) {
        *script = path.as_deref().map(KeyScript::load).transpose()?.unwrap_or_default();
    }
    let folder = || Folder::open(play.dir.as_deref(), program.name).map(Box::new);
    let mut run = link.run([folder()?, folder()?]);
    play::attach_files(&mut run, program, link.header(), play)?;
    let mut title = program.title.to_owned();
    if !play.bot && !play.headless {
        (run.share, run.players) = (keys::share, 2);
        title = format!("{title} ({})", keys::HELP);
        console::warn(format_args!("keys: {}; the rest reach both machines", keys::HELP));
    }
    run.echo = true;
    play::perform(&mut run, program, &title, play, desk)
}

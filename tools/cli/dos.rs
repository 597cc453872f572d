//! `vhw dos`.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use vhw_dos::{DEFAULT_SPEED, PROGRAM, SPEEDS};
use vhw_host::{Command, PlayOptions};

const ABOUT: &str = "Run a DOS program or a batch file, on a 386 in real mode";

pub const COMMAND: Command = Command {
    name: "dos",
    arguments: "PROGRAM [ITS ARGUMENTS]",
    about: ABOUT,
    program: Some(&PROGRAM),
    run,
};

#[derive(clap::Args)]
#[command(override_usage = "vhw dos PROGRAM [ITS ARGUMENTS] [OPTIONS]")]
#[command(mut_arg("dir", |dir| dir.help("Drive C: [default: the program's folder]")))]
struct Options {
    /// A COM, EXE or BAT file, and every later word that is not one of the options below
    #[arg(last = true, value_name = "PROGRAM", required_unless_present = "resume")]
    words: Vec<String>,
    /// The processor's instructions a millisecond
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SPEED, conflicts_with = "resume")]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*SPEEDS.start())..=i64::from(*SPEEDS.end())))]
    speed: u32,
    #[command(flatten)]
    play: PlayOptions,
}

/// The drive, and the program's path on it. With `--dir`, it may be named from there or from here.
fn locate(program: &Path, dir: Option<&Path>) -> Result<(PathBuf, PathBuf)> {
    let parent = program.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let name = Path::new(program.file_name().context("name a DOS program, not a folder")?);
    let Some(dir) = dir else { return Ok((parent.into(), name.into())) };
    ensure!(dir.is_dir(), "{} is not a folder", dir.display());
    if !program.is_file() || program.is_relative() && dir.join(program).is_file() {
        return Ok((dir.into(), program.into()));
    }
    let outside =
        || format!("{} is not on drive C:, which is {}", program.display(), dir.display());
    let folder = parent.canonicalize()?;
    Ok((
        dir.into(),
        folder.strip_prefix(dir.canonicalize()?).ok().with_context(outside)?.join(name),
    ))
}

fn run(words: &[String]) -> Result<u8> {
    let Options { words, speed, mut play } =
        vhw_host::parse_with_dos_arguments("vhw dos", ABOUT, words);
    let Some((program, its_arguments)) = words.split_first() else {
        ensure!(play.dir.is_some(), "name the program or give --dir, so that it has its drive");
        return vhw_host::play(&PROGRAM, Vec::new(), &play);
    };
    let (drive, file) = locate(Path::new(program), play.dir.as_deref())?;
    play.dir = Some(drive);
    let arguments = match play.resume {
        Some(_) => Vec::new(),
        None => vhw_dos::arguments(speed, &file.to_string_lossy(), its_arguments),
    };
    vhw_host::play(&PROGRAM, arguments, &play)
}

//! `extract` and `check`: a game's files, for people who edit them.

use crate::console::{self, Echo};
use crate::desktop::Place;
use crate::folder::Folder;
use crate::session::Session;
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::BTreeSet;
use std::path::PathBuf;
use vhw::host::{Disk, FileName};
use vhw::text::printable;
use vhw::{Boot, Program};
use vhw_runner::machine::Launch;
use vhw_runner::run::Run;
use vhw_runner::words::counted;

#[derive(clap::Args)]
pub struct ExtractOptions {
    /// The folder to write to. A file that is already there is kept
    dir: PathBuf,
}

pub fn extract(program: &Program, options: &ExtractOptions) -> Result<u8> {
    let (mut folder, shown) =
        (Folder::open(Some(&options.dir), program.name)?, options.dir.display());
    let mut written = 0;
    for &(name, contents) in program.files {
        let file = FileName::Dos(name.into());
        match folder.read(&file) {
            Ok(None) => {
                folder
                    .write(&[(file, contents)])
                    .map_err(|(_, cause)| anyhow!("cannot write {name} in {shown}: {cause}"))?;
                written += 1;
            }
            Ok(Some(present)) if present == contents => {}
            _ => console::print(format_args!("{name} is already there and differs, so it is kept")),
        }
    }
    console::print(format_args!(
        "{} written to {shown}; play them with --dir {shown}",
        counted(written, "file")
    ));
    Ok(0)
}

#[derive(clap::Args)]
pub struct CheckOptions {
    /// The folder that overlays the game's files [default: its own, under the user's data folder]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

pub fn check(program: &Program, args: Vec<String>, options: &CheckOptions) -> Result<u8> {
    let entry = program.check.with_context(|| format!("{} has no files to check", program.name))?;
    if let Some(dir) = &options.dir {
        ensure!(dir.exists(), "there is no folder {}", dir.display());
    }
    let mut boot = Boot::default();
    boot.args = args;
    let mut folder =
        Folder::open(options.dir.as_deref(), program.name)?.beside(program, &boot.args);
    point_out_strays(program, &mut folder);
    let mut run = Run::new([Launch::new(program, entry, boot, Box::new(folder))]);
    run.attach(Echo { linked: false });
    Session::new(program.title, Place::default()).perform(&mut run, &mut None)
}

/// Notepad adds `.txt` to a name, and Windows then hides it.
fn point_out_strays(program: &Program, folder: &mut Folder) {
    let places = program.files.iter().map(|file| file.0.rsplit_once('/').map_or("", |it| it.0));
    for place in BTreeSet::from_iter(places.chain(program.works.map(|works| works.folder))) {
        for name in folder.list(place) {
            let Some((meant, ending)) = name.rsplit_once('.') else { continue };
            if meant.contains('.') && ["txt", "rtf"].contains(&&*ending.to_lowercase()) {
                let file = format!("{place}\\{name}");
                let (file, meant) = (printable(file.trim_start_matches('\\')), printable(meant));
                console::warn(format_args!("warning: {file} is not read; rename it to {meant}"));
            }
        }
    }
}

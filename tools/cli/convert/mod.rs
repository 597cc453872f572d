//! `vhw convert`: pictures from one file format to another.

mod format;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use vhw::MAX_FILE_SIZE;
use vhw_host::Command;

use format::Format;

const ABOUT: &str = "Convert a picture between BMP, PNG and TGA";

pub const COMMAND: Command =
    Command { name: "convert", arguments: "IN OUT", about: ABOUT, program: None, run };

#[derive(clap::Args)]
struct Options {
    /// The picture to read
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The picture to write, in the format that its extension names
    #[arg(value_name = "OUT")]
    output: PathBuf,
}

fn run(words: &[String]) -> Result<u8> {
    let Options { input, output } = vhw_host::parse("vhw convert", ABOUT, words);
    let wanted = Format::named_by(&output)
        .with_context(|| format!("{}: its name must end in {}", output.display(), Format::LIST))?;
    let (name, file) = (input.display().to_string(), read(&input)?);
    let found = Format::signed(&file)
        .or(Format::named_by(&input))
        .with_context(|| format!("{name}: it is not a {} picture", Format::LIST))?;
    let converted = wanted.encode(&found.decode(&name, &file)?)?;
    write(&output, &converted).with_context(|| format!("cannot write {}", output.display()))?;
    Ok(0)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_end(&mut contents))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let (name, limit) = (path.display(), MAX_FILE_SIZE >> 20);
    ensure!(contents.len() as u64 <= MAX_FILE_SIZE, "{name}: it is over the limit of {limit} MB");
    Ok(contents)
}

/// An earlier file of that name lasts until the new one is whole.
fn write(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(format!(".{}.tmp", std::process::id()));
    fs::write(&partial, contents)
        .and_then(|()| fs::rename(&partial, path))
        .inspect_err(|_| _ = fs::remove_file(&partial))
}

//! `vhw convert`: pictures from one file format to another.

mod bsave;
mod format;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::bsave::{encode_palette, encode_screen, encode_sprites, is_bsave};
use vhw_drivers::dac::Palette;
use vhw_host::{Command, Outputs};

use bsave::Contents;
use format::Format;

/// Room for the largest picture in the least compact format.
const MAX_FILE_SIZE: u64 = 128 << 20;
const ABOUT: &str = "Convert a picture between BMP, PCX, PNG, TGA and QuickBASIC's BSAVE";

pub const COMMAND: Command =
    Command { name: "convert", arguments: "IN OUT", about: ABOUT, program: None, run };

#[derive(clap::Args)]
struct Options {
    /// The picture to read, or several to make a BSAVE pack of
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,
    /// The picture to write, in the format that its extension names (.bin for BSAVE)
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The colours of a BSAVE file [default: the .PAL beside IN, or else Johnny Raider's]
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// Cut IN into frames of this size, for a BSAVE pack
    #[arg(long, value_name = "WxH", value_parser = bsave::frame_size)]
    frame: Option<(i32, i32)>,
}

/// What has been read.
enum Input {
    Colours(Bitmap),
    Bsave(Contents),
}

fn run(words: &[String]) -> Result<u8> {
    let options: Options = vhw_host::parse("vhw convert", ABOUT, words);
    let (output, palette) =
        (&options.output, options.palette.as_deref().map(bsave::palette).transpose()?);
    let files = match Format::named_by(output) {
        Some(format) => vec![(output.clone(), format.encode(&in_colour(&options, palette)?)?)],
        None if bsave::is_named_by(output) => as_bsave(&options, palette)?,
        None => {
            bail!("{}: its name must end in {}, or .bin for BSAVE", output.display(), Format::LIST)
        }
    };
    let inputs = options.inputs.iter().chain(&options.palette);
    let mut outputs = Outputs::new(inputs, files.iter().map(|(path, _)| path))?;
    output.parent().map_or(Ok(()), fs::create_dir_all)?;
    for (path, contents) in &files {
        let replaces_palette = path != output && path.exists();
        outputs.write(path, contents)?;
        if replaces_palette {
            let kept = spare_name(path);
            outputs.write(&kept, &read(path)?)?;
            eprintln!("{} has new colours; the old ones are in {}", path.display(), kept.display());
        }
    }
    outputs.commit().map(|()| 0)
}

/// The first of `NAME.1`, `NAME.2` and so on that is free.
fn spare_name(path: &Path) -> PathBuf {
    let mut names = (1..).map(|number| PathBuf::from(format!("{}.{number}", path.display())));
    names.find(|name| !name.exists()).unwrap_or_default()
}

fn decode(path: &Path) -> Result<Input> {
    let (name, file) = (path.display().to_string(), read(path)?);
    // A TGA may begin with any byte.
    let named = Format::named_by(path).filter(|&format| format == Format::Tga || !is_bsave(&file));
    match Format::signed(&file).or(named) {
        Some(format) => Ok(Input::Colours(format.decode(&name, &file)?)),
        None if is_bsave(&file) => Ok(Input::Bsave(Contents::decode(&name, &file)?)),
        None => bail!("{name}: it is not a {} picture, or a BSAVE file", Format::LIST),
    }
}

/// The palette file that goes with a screen: one that is there, or else a name for one.
fn palette_beside(path: &Path) -> PathBuf {
    let mut names = ["PAL", "pal"].map(|extension| path.with_extension(extension));
    if path.extension().is_some_and(|end| end == end.to_ascii_lowercase()) {
        names.reverse();
    }
    names.iter().find(|name| name.exists()).unwrap_or(&names[0]).clone()
}

fn in_colour(options: &Options, palette: Option<Palette>) -> Result<Bitmap> {
    let ([path], None) = (&options.inputs[..], options.frame) else {
        bail!("several inputs, or --frame, make a BSAVE pack, so OUT must end in .bin");
    };
    let contents = match decode(path)? {
        Input::Colours(_) if palette.is_some() => bail!("--palette is only for BSAVE files"),
        Input::Colours(picture) => return Ok(picture),
        Input::Bsave(contents) => contents,
    };
    let (name, beside) = (path.display(), palette_beside(path));
    let palette = match (palette, &contents) {
        (Some(palette), _) => palette,
        _ if beside.exists() => bsave::palette(&beside)?,
        (_, Contents::Sprites(_)) => bsave::fixed_palette(),
        (_, Contents::Screen(_)) => {
            bail!("{name}: a screen needs {}, or --palette FILE", beside.display())
        }
    };
    contents.coloured(&palette).with_context(|| name.to_string())
}

/// A screen and its palette, or else a pack of all the inputs.
fn as_bsave(options: &Options, palette: Option<Palette>) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let (output, mut frames) = (options.output.clone(), Vec::new());
    let alone = options.inputs.len() == 1 && options.frame.is_none();
    for path in &options.inputs {
        let name = path.display().to_string();
        match decode(path)? {
            Input::Colours(picture) if alone && bsave::is_screen_sized(&picture) => {
                let (screen, colours) = bsave::screen(&name, &picture, palette.as_ref());
                let beside = palette_beside(&output);
                let is_there = bsave::palette(&beside).is_ok_and(|present| present == colours);
                let colours = (!is_there).then(|| (beside, encode_palette(&colours)));
                return Ok([(output, encode_screen(&screen))].into_iter().chain(colours).collect());
            }
            Input::Colours(picture) => {
                frames.extend(
                    bsave::sprites(&picture, options.frame, palette.as_ref()).context(name)?,
                );
            }
            Input::Bsave(_) if options.frame.is_some() => {
                bail!("{name}: --frame cannot cut a BSAVE file")
            }
            Input::Bsave(Contents::Sprites(own)) => frames.extend(own),
            Input::Bsave(Contents::Screen(screen)) => {
                ensure!(alone, "{name}: a screen cannot be part of a pack");
                return Ok(vec![(output, encode_screen(&screen))]);
            }
        }
    }
    let pack = encode_sprites(&frames).map_err(|cause| anyhow!("{}: {cause}", output.display()))?;
    Ok(vec![(output, pack)])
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

//! The `trace` commands.

use crate::console;
use crate::trace::{self, ExportOptions, Trace};
use crate::window::ViewOptions;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use vhw::Program;

#[derive(clap::Args)]
#[command(arg_required_else_help = true)]
pub struct TraceOptions {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Run the recorded inputs again, and compare every frame and its sound
    Verify {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Where a difference is pictured [default: NAME.diff.png beside the trace]
        #[arg(long, value_name = "OUT")]
        png: Option<PathBuf>,
    },
    /// Say what a trace holds
    Info {
        file: PathBuf,
        /// As JSON
        #[arg(long)]
        json: bool,
    },
    /// Show a trace's pictures in a window
    Play {
        file: PathBuf,
        /// Start paused at this frame
        #[arg(long, value_name = "N")]
        frame: Option<u64>,
        #[command(flatten)]
        view: ViewOptions,
    },
    /// Replace a trace's frames and sound with what this build makes of its inputs
    Bless {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Keep only hashes from now on
        #[arg(long, conflicts_with = "pictures")]
        hashes_only: bool,
        /// Keep the pictures from now on
        #[arg(long)]
        pictures: bool,
    },
    /// Find the first frame at which two traces differ
    Diff {
        a: PathBuf,
        b: PathBuf,
        /// Write both frames and their difference
        #[arg(long, value_name = "OUT")]
        png: Option<PathBuf>,
    },
    /// Write a frame, an animation, the sound or the keys
    Export {
        file: PathBuf,
        #[command(flatten)]
        options: ExportOptions,
    },
    /// Name the source lines behind one pixel
    Why {
        file: PathBuf,
        /// The frame, counted from 0
        #[arg(long, value_name = "N")]
        frame: u64,
        /// The pixel, counted from the top left
        #[arg(long, value_name = "X,Y", value_parser = |text: &str| crate::key_script::pair::<usize>(text).ok_or("expected X,Y"))]
        pixel: (usize, usize),
        /// Which machine of a linked run
        #[arg(long, value_name = "1|2", default_value = "1")]
        machine: usize,
    },
}

pub fn run(options: TraceOptions, programs: &[&Program]) -> Result<u8> {
    match options.action {
        Action::Verify { files, png } => {
            ensure!(
                png.is_none() || files.len() == 1,
                "--png names one picture, so it takes one trace"
            );
            return Ok(trace::verify(&files, programs, png.as_deref()));
        }
        Action::Diff { a, b, png } => return Ok(u8::from(!trace::diff([&a, &b], png.as_deref())?)),
        Action::Info { file, json } => console::print(trace::info(&Trace::open(&file)?, json)),
        Action::Play { file, frame, view } => {
            trace::play(&Trace::open(&file)?, programs, view, frame.unwrap_or(0), frame.is_some())?
        }
        Action::Bless { files, hashes_only, pictures } => {
            for file in files {
                trace::bless(&file, programs, (hashes_only || pictures).then_some(pictures))?;
                console::print(format_args!("{}: blessed", file.display()));
            }
        }
        Action::Export { file, options } => {
            trace::export(&Trace::open(&file)?, programs, &options)?
        }
        Action::Why { file, frame, pixel, machine } => {
            trace::why(&Trace::open(&file)?, programs, machine, frame, pixel)?
        }
    }
    Ok(0)
}

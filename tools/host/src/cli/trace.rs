//! The `trace` commands.

use crate::traces::{self, ExportOptions, ReportOptions};
use crate::window::ViewOptions;
use crate::{console, files};
use anyhow::Result;
use std::path::PathBuf;
use vhw::Program;
use vhw_runner::trace::Keeps;
use vhw_runner::{key_script, why};

#[derive(clap::Subcommand)]
pub enum TraceAction {
    /// Run the recorded inputs again, and compare every frame and its sound
    Verify {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Where a difference is pictured [default: NAME.diff.png beside the trace]
        #[arg(long, value_name = "OUT")]
        png: Option<PathBuf>,
        /// Read this folder's files in place of the trace's, to try edited ones
        #[arg(long, value_name = "DIR")]
        dir: Option<PathBuf>,
        #[command(flatten)]
        reports: ReportOptions,
    },
    /// Say what a trace holds
    Info {
        file: PathBuf,
        /// As JSON
        #[arg(long)]
        json: bool,
    },
    /// Show a trace in a window
    Play {
        file: PathBuf,
        /// Start paused at this frame
        #[arg(long, value_name = "N")]
        frame: Option<u64>,
        /// Play no sound
        #[arg(long)]
        mute: bool,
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
        #[command(flatten)]
        reports: ReportOptions,
    },
    /// Say in which frames two traces differ, and what they were not given alike
    Diff {
        a: PathBuf,
        b: PathBuf,
        /// Compare only their sequences of distinct pictures, as for an original and its port
        #[arg(long)]
        any_timing: bool,
        /// Write both frames and their difference
        #[arg(long, value_name = "OUT")]
        png: Option<PathBuf>,
        #[command(flatten)]
        reports: ReportOptions,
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
        #[arg(long, value_name = "X,Y", value_parser = |text: &str| key_script::pair::<usize>(text).ok_or("expected X,Y"))]
        pixel: (usize, usize),
        /// Which machine of a linked run
        #[arg(long, value_name = "1|2", default_value = "1")]
        machine: usize,
    },
}

pub fn run(action: TraceAction, programs: &[&Program]) -> Result<u8> {
    match action {
        TraceAction::Verify { files, png, dir, reports } => {
            return traces::verify(&files, programs, dir.as_deref(), png.as_deref(), &reports);
        }
        TraceAction::Diff { a, b, any_timing, png, reports } => {
            return traces::diff([&a, &b], programs, png.as_deref(), any_timing, &reports);
        }
        TraceAction::Bless { files, hashes_only, pictures, reports } => {
            let keeps =
                hashes_only.then_some(Keeps::Hashes).or(pictures.then_some(Keeps::Pictures));
            return traces::bless(&files, programs, keeps, &reports);
        }
        TraceAction::Info { file, json } => {
            console::print(traces::info(&files::trace(&file)?, json))
        }
        TraceAction::Play { file, frame, mute, view } => {
            traces::play(&file, programs, view, mute, frame)?
        }
        TraceAction::Export { file, options } => traces::export(&file, programs, &options)?,
        TraceAction::Why { file, frame, pixel, machine } => {
            console::print(why::why(&files::trace(&file)?, programs, machine, frame, pixel)?)
        }
    }
    Ok(0)
}

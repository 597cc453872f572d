//! Builds one score, to try it out: `compose SCORE OUT...`.
//!
//! Each `OUT` is an `.s3m`, `.gdm` or `.mid` file, or else a folder for the effects' WAV files.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use vhw_compose::Score;

fn compose(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let (source, outputs) = arguments.split_first().ok_or("usage: compose SCORE OUT...")?;
    let text = fs::read(source).map_err(|error| format!("{source}: {error}"))?;
    let score = Score::parse(source, &text)?;
    println!("{source}: {:.1} seconds", score.seconds());
    for output in outputs {
        let path = Path::new(output);
        let extension = path.extension().map(|extension| extension.to_ascii_lowercase());
        let files = match extension.as_ref().and_then(|extension| extension.to_str()) {
            Some("s3m") => vec![(path.to_owned(), score.s3m()?)],
            Some("gdm") => vec![(path.to_owned(), score.gdm()?)],
            Some("mid") => vec![(path.to_owned(), score.midi()?)],
            _ => {
                fs::create_dir_all(path)?;
                let effects = score.effects().into_iter();
                effects.map(|(name, wav)| (path.join(format!("{name}.wav")), wav)).collect()
            }
        };
        for (path, contents) in files {
            fs::write(&path, &contents).map_err(|error| format!("{}: {error}", path.display()))?;
            println!("{}: {} bytes", path.display(), contents.len());
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    match compose(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

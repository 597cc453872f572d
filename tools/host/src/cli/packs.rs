//! `pack` and `add`: giving an episode, a set of levels or a skin to a friend.

use super::grammar::Grammar;
use super::lists::downloads;
use crate::folder::Folder;
use crate::outputs::Outputs;
use crate::{console, folder};
use anyhow::{Context, Result, anyhow};
use std::path::PathBuf;
use vhw::text::printable;
use vhw::{Failure, Program};
use vhw_packs::{MAX_PACK_SIZE, Pack, bench, works_of};

#[derive(clap::Args)]
pub struct PackOptions {
    /// The name or title of the episode, set or skin
    name: String,
    /// The zip to write
    #[arg(value_name = "OUT.zip")]
    output: PathBuf,
    /// The game's folder [default: its own, under the user's data folder]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct AddOptions {
    /// A zip from `pack`, or one made by hand of a game's folder
    #[arg(value_name = "FILE.zip")]
    file: PathBuf,
    /// The game's folder [default: its own, under the user's data folder]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

fn error(failure: Failure) -> anyhow::Error {
    anyhow!(printable(&failure.message))
}

/// Gives what to tell the user.
pub fn pack(program: &Program, options: &PackOptions) -> Result<String> {
    let (works, mut outputs) = (works_of(program).map_err(error)?, Outputs::default());
    let folder = Folder::open(options.dir.as_deref(), program.name)?.among(outputs.inputs());
    let pc = &mut bench(program, folder);
    let work = works.find(pc, &options.name).map_err(error).context(program.name)?;
    outputs.write(&options.output, &vhw_packs::pack(pc, works, &work.name).map_err(error)?)?;
    outputs.commit()?;
    Ok(format!(
        "The {} \"{}\" is packed in {}",
        works.noun,
        printable(&work.title),
        options.output.display()
    ))
}

/// Gives the game, and what to tell the user. `dir` gives its folder where the options choose none.
pub fn add(
    games: &[&Program],
    options: &AddOptions,
    dir: impl Fn(&Program) -> Option<PathBuf>,
) -> Result<(&'static str, String)> {
    let shown = || options.file.display().to_string();
    let zip = folder::read_limited(&options.file, MAX_PACK_SIZE).with_context(shown)?;
    let pack = Pack::open(&zip, games).map_err(error).with_context(shown)?;
    let (program, dir) = (&pack.program, options.dir.clone().or(dir(&pack.program)));
    let pc = &mut bench(program, Folder::open(dir.as_deref(), program.name)?);
    let added = pack.add(pc).map_err(error).with_context(shown)?;
    let lines: Vec<String> = added.into_iter().map(|(_, line)| printable(&line)).collect();
    Ok((program.name, format!("{}: {}", program.title, lines.join("\n"))))
}

/// Does a launcher's `pack GAME NAME` or `add ZIP`, if that is what the words are. Gives the game
/// that it was for, and what to tell the player.
pub fn chosen(
    app: &Grammar,
    words: &[&str],
    dir: impl Fn(&Program) -> Option<PathBuf>,
) -> Option<Result<(&'static str, String)>> {
    match *words {
        ["pack", game, name] => {
            let game = app.game(game)?;
            let copies = (2..).map(|number| format!("{name}-{number}.zip"));
            let files = std::iter::once(format!("{name}.zip")).chain(copies);
            let output = files.map(|file| downloads().join(file)).find(|path| !path.exists())?;
            let news = pack(game, &PackOptions { name: name.into(), output, dir: dir(game) });
            Some(news.map(|news| (game.name, news)))
        }
        ["add", file] => Some(add(app.games, &AddOptions { file: file.into(), dir: None }, dir)),
        _ => None,
    }
}

/// Ends one of these commands.
pub fn report(news: String) -> u8 {
    console::print(news);
    0
}

//! Rebuilds `data/`, or one game's folder of it, from the sources in this crate.

use std::process::ExitCode;
use std::{env, fs, io};

use vhw_assets::{GAMES, data_folder};

fn main() -> io::Result<ExitCode> {
    let only = env::args().nth(1);
    let wanted = |game: &str| only.as_deref().is_none_or(|only| only == game);
    if !GAMES.iter().any(|(game, _)| wanted(game)) {
        let mut games: Vec<&str> = GAMES.iter().map(|(game, _)| *game).collect();
        games.dedup();
        eprintln!("there is no such game; the games are {}", games.join(", "));
        return Ok(ExitCode::from(2));
    }
    for (game, build) in GAMES.iter().filter(|(game, _)| wanted(game)) {
        for (name, contents) in build() {
            let path = data_folder(game).join(&name);
            // An untouched file keeps its date, which spares cargo a rebuild.
            if fs::read(&path).ok().as_ref() != Some(&contents) {
                fs::create_dir_all(path.parent().expect("a file has a folder"))?;
                fs::write(&path, &contents)?;
                println!("wrote data/{game}/{name}, {} bytes", contents.len());
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

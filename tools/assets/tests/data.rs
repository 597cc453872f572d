//! `data/` is what the sources build.

use vhw_assets::{Builder, GAMES, data_folder};

fn compare(game: &str, build: Builder) {
    for (name, contents) in build() {
        assert!(
            std::fs::read(data_folder(game).join(&name)).is_ok_and(|file| file == contents),
            "data/{game}/{name} is stale: cargo run -p vhw-assets --example rebuild {game}"
        );
    }
}

#[test]
fn data_folder_matches_its_sources_byte_for_byte() {
    std::thread::scope(|scope| {
        for &(game, build) in GAMES {
            scope.spawn(move || compare(game, build));
        }
    });
}

//! Turns each folder of `data/` into a table of embedded files named after it.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(folder).expect("a readable data folder");
    let mut paths: Vec<PathBuf> = listing.map(|entry| entry.expect("an entry").path()).collect();
    paths.sort();
    paths
}

fn name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).expect("a UTF-8 file name")
}

fn embed(folder: &Path, prefix: &str, code: &mut String) {
    for path in entries(folder) {
        let dos_name = format!("{prefix}{}", name(&path));
        if path.is_dir() {
            embed(&path, &format!("{dos_name}/"), code);
        } else {
            // Only a static has one copy, however many crates name the table in a constant.
            let size = path.metadata().expect("a readable file").len();
            let file = format!("static FILE: [u8; {size}] = *include_bytes!({path:?})");
            writeln!(code, "    ({dos_name:?}, {{ {file}; &FILE }}),").unwrap();
        }
    }
}

fn main() {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap());
    println!("cargo::rerun-if-changed=.");
    let mut code = String::new();
    for folder in entries(&root) {
        let game = name(&folder);
        if folder.is_dir() && !["src", "target"].contains(&game) {
            writeln!(code, "/// The files in `data/{game}`, as (name, contents).").unwrap();
            writeln!(code, "pub static {}: &[(&str, &[u8])] = &[", game.to_uppercase()).unwrap();
            embed(&folder, "", &mut code);
            code.push_str("];\n");
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("files.rs"), code).unwrap();
}

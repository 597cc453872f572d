//! Skins as works that can be listed, packed and added.

use std::collections::BTreeMap;

use vhw::text::{decode, quoted};
use vhw::{Failure, Pc, Works};

use super::{Script, Skin};

pub const WORKS: Works = Works::new("skin", ("SKINS", ".SKN"), Some("-skin"), describe, gather);

fn describe(contents: &[u8]) -> Option<(String, String)> {
    let about =
        Script::parse("", contents, Script::default()).map(|it| it.about).unwrap_or_default();
    Some((about.name, about.author))
}

/// Whatever the script names goes in the skin's own folder, where it is looked for first.
fn gather(pc: &mut Pc, name: &str, new_name: &str) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let Skin { script, folder, warnings, .. } = Skin::load(pc, name)?;
    if let Some(fault) = warnings.into_iter().next() {
        return Err(fault.into());
    }
    let (mut text, mut files) = (pc.read_file(&folder.script_name())?, BTreeMap::new());
    let always = [
        &script.font,
        &script.gems,
        &script.music,
        &script.game_over_picture,
        &script.game_over_music,
    ];
    let named =
        always.into_iter().chain(&script.snapshot).chain(script.backgrounds.iter().map(|it| &it.0));
    for file in named.filter(|file| file.line.is_some()) {
        let parts: Vec<&str> = file.name.split(['\\', '/']).filter(|&part| part != "..").collect();
        let (own, contents) = (parts.join("\\"), folder.read(pc, file)?);
        // One that was borrowed from another skin gets a name that stays inside the folder.
        if file.name.contains("..") {
            text = decode(&text).replace(&file.name, &own).into_bytes();
        }
        let place = format!("{}\\{new_name}\\{}", WORKS.folder, own.to_uppercase());
        if files.insert(place, contents.clone()).is_some_and(|other| other != contents) {
            return Err(folder
                .fault(file.line, format!("two files are called {}", quoted(&own)))
                .into());
        }
    }
    Ok(files.into_iter().chain([(WORKS.file(new_name), text)]).collect())
}

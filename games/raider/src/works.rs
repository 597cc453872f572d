//! Episodes as works that can be listed, packed and added.

use std::collections::BTreeMap;

use vhw::text::decode;
use vhw::{Failure, Pc, Works};

use crate::files::demo::Demo;
use crate::files::folders::{SHIPPED_PICTURES, is_shipped, stand_in};
use crate::files::{Episode, Place, Room, path, stem};
use crate::world::World;

pub const WORKS: Works = Works::new("episode", ("", ".DAT"), None, describe, gather)
    .parts(&[".DAT", ".BIN", ".PAL", ".MID"]);

fn describe(contents: &[u8]) -> Option<(String, String)> {
    let has_version = || decode(contents).lines().any(|line| line.trim_start().starts_with("1.11"));
    let tale = Episode::parse("", contents).map(|episode| episode.tale).ok();
    tale.or_else(|| has_version().then(Default::default)).map(|tale| (tale.title, tale.author))
}

fn gather(pc: &mut Pc, name: &str, new_name: &str) -> Result<Vec<(String, Vec<u8>)>, Failure> {
    let (file, contents) = (WORKS.file(name), pc.read_file(&WORKS.file(name))?);
    let World { episode, levels, .. } = World::read(pc, &file, &contents)?;
    let mut rooms = Vec::new();
    for (&place, level) in &levels {
        rooms.push((place, &level.room, pc.read_file(&episode.room_file(place))?));
    }
    Ok(self_contained(pc, &episode, rooms, new_name))
}

/// The files of an episode with this name that has everything but shipped files in a folder of its
/// own. Each room comes with the contents of its file. The episode's own file is the last.
pub fn self_contained(
    pc: &mut Pc,
    old: &Episode,
    rooms: Vec<(Place, &Room, Vec<u8>)>,
    name: &str,
) -> Vec<(String, Vec<u8>)> {
    let pictures = if is_shipped(&old.pictures) { &old.pictures } else { SHIPPED_PICTURES }.into();
    let new =
        Episode { rooms: format!("{name}\\"), pictures, saves: "SAVES\\".into(), ..old.clone() };
    let (mut pictures, mut tunes, mut files) =
        (vec![&old.tale.picture], vec![&old.tale.tune], BTreeMap::new());
    for (place, room, contents) in rooms {
        pictures.extend(
            room.layers
                .iter()
                .flat_map(|it| &it.sources)
                .map(|it| &it.name)
                .chain([&room.background]),
        );
        tunes.push(&room.tune);
        files.insert(new.room_file(place), contents);
    }
    for names in [&mut pictures, &mut tunes] {
        names.retain(|name| !name.is_empty());
        names.sort();
        names.dedup();
    }
    let shipped = |pc: &Pc, file: &str| pc.read_embedded_file(file).ok().map(<[u8]>::to_vec);
    let palette = |file: &str| format!("{}.PAL", stem(file));
    for name in pictures {
        let (source, usual) = (old.picture_file(pc, name), path(&new.pictures, name, ".BIN"));
        let found = [source.clone(), palette(&source)].map(|file| pc.read_file(&file).ok());
        if found != [shipped(pc, &usual), shipped(pc, &palette(&usual))] {
            let own = stand_in(&new.rooms, name, ".BIN");
            files.extend(
                [own.clone(), palette(&own)]
                    .into_iter()
                    .zip(found)
                    .filter_map(|it| Some((it.0, it.1?))),
            );
        }
    }
    for name in tunes {
        let source = old.tune_file(pc, name);
        let usual =
            ["", &new.pictures].iter().find_map(|folder| shipped(pc, &path(folder, name, ".MID")));
        let own = pc.read_file(&source).ok().filter(|tune| Some(tune) != usual.as_ref());
        files.extend(own.map(|tune| (stand_in(&new.rooms, name, ".MID"), tune)));
    }
    files.extend(pc.read_file(&Demo::file(old)).map(|demo| (Demo::file(&new), demo)));
    files.into_iter().chain([(WORKS.file(name), new.to_string().into_bytes())]).collect()
}

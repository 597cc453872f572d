//! Making a pack, and adding one.

use vhw::host::MemoryDisk;
use vhw::text::quoted;
use vhw::{Failure, Pc, Program, Work, Works};

use crate::shelf::{bench, install, is_vacant, works_of};
use crate::{Files, archive};

/// The most works in a pack, and with one name in a folder.
const MOST: usize = 99;

/// The zip of the work with this name.
pub fn pack(pc: &mut Pc, works: &Works, name: &str) -> Result<Vec<u8>, Failure> {
    archive::zip(&(works.gather)(pc, name, name)?)
}

/// A zip that has been opened, and whose works can all be played.
pub struct Pack {
    /// The game that it is for.
    pub program: Program,
    /// Each work, and the zip as the game's folder that holds it.
    found: Vec<(Work, MemoryDisk)>,
}

/// The zip's files as a game's folder, given the folder within it of a work's main file. A zip may
/// have been made from above the game's folder, or from inside that of the main files.
fn mount(files: &Files, works: &Works, place: &str) -> MemoryDisk {
    let (place, disk) = (place.to_uppercase(), MemoryDisk::default());
    let own = format!("{}/", works.folder).trim_start_matches('/').to_owned();
    let above = place.strip_suffix(&own).filter(|top| top.is_empty() || top.ends_with('/'));
    let (top, lead) = above.map_or((&*place, &*own), |top| (top, ""));
    for (name, contents) in files {
        if let Some(rest) = name.to_uppercase().strip_prefix(top) {
            disk.put(&format!("{lead}{rest}"), &contents[..]);
        }
    }
    disk
}

/// A program's works in a zip, apart from unchanged copies of its own.
fn search(files: &Files, program: &Program) -> Result<Vec<(Work, MemoryDisk)>, Failure> {
    let (Some(works), mut found) = (program.works, Vec::new()) else { return Ok(Vec::new()) };
    let is_main = |(name, contents): &&(String, Vec<u8>)| {
        name.to_uppercase().ends_with(works.ending) && (works.describe)(contents).is_some()
    };
    let folder = |name: &str| name[..name.rfind('/').map_or(0, |at| at + 1)].to_owned();
    let mut places: Vec<String> = files.iter().filter(is_main).map(|it| folder(&it.0)).collect();
    if places.len() > MOST {
        return Err(Failure::unusable(format!("it holds over the limit of {MOST} works")));
    }
    places.sort();
    places.dedup();
    let shipped = &mut bench(program, MemoryDisk::default());
    for disk in places.iter().map(|place| mount(files, works, place)) {
        let pc = &mut bench(program, disk.clone());
        for work in works.list(pc) {
            let gather = |pc: &mut Pc| (works.gather)(pc, &work.name, &work.name);
            if work.is_embedded && gather(pc) == gather(shipped) {
                continue;
            }
            gather(pc)?;
            found.push((work, disk.clone()));
        }
    }
    Ok(found)
}

impl Pack {
    /// Checks a zip, which may have been made by hand, and finds which of `programs` it is for.
    pub fn open(zip: &[u8], programs: &[&Program]) -> Result<Pack, Failure> {
        let nouns: Vec<&str> = programs.iter().filter_map(|it| Some(it.works?.noun)).collect();
        let is_empty = || Failure::unusable(format!("it holds no new {}", nouns.join(" or ")));
        Pack::find(zip, programs)?.ok_or_else(is_empty)
    }

    /// The same, but a zip that holds nothing for them is no error.
    pub fn find(zip: &[u8], programs: &[&Program]) -> Result<Option<Pack>, Failure> {
        let files = archive::unzip(zip)?;
        for &&program in programs {
            let found = search(&files, &program)?;
            if !found.is_empty() {
                return Ok(Some(Pack { program, found }));
            }
        }
        Ok(None)
    }

    /// Puts its works in the game's folder, each under another name if its own is taken. Gives
    /// each as it now is, with a line that says what was done.
    pub fn add(&self, pc: &mut Pc) -> Result<Vec<(Work, String)>, Failure> {
        let works = works_of(&self.program)?;
        let mut add = |(work, disk): &(Work, MemoryDisk)| {
            let source = &mut bench(&self.program, disk.clone());
            for number in 1..=MOST {
                let name =
                    if number == 1 { work.name.clone() } else { format!("{}-{number}", work.name) };
                let files = (works.gather)(source, &work.name, &name)?;
                let outcome = if is_vacant(pc, works, &files) {
                    install(pc, &files).map(|()| "is added as")?
                } else if (works.gather)(pc, &name, &name).is_ok_and(|there| there == files) {
                    "is already there, as"
                } else {
                    continue;
                };
                let by = if work.author.is_empty() {
                    String::new()
                } else {
                    format!(" by {}", work.author)
                };
                let (noun, title, file) = (works.noun, quoted(&work.title), works.file(&name));
                return Ok((
                    works.find(pc, &name)?,
                    format!("The {noun} {title}{by} {outcome} {file}"),
                ));
            }
            Err(Failure::unusable(format!("no name like {} is free", quoted(&work.name))))
        };
        self.found.iter().map(&mut add).collect()
    }
}

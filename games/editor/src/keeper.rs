//! Seeing that no work is lost: neither the author's, nor what it would replace.

use std::collections::BTreeMap;

use vhw::{FileError, FileFault, Nanos, Pc, SECOND};

use crate::Desk;

/// How often unsaved work is rescued.
const INTERVAL: Nanos = 10 * SECOND;
const RESCUE: &str = ".NEW";
const BACKUP: &str = ".BAK";
/// These endings give way to those two. Others stay, as two files may differ in nothing else.
const DROPPED: [&str; 3] = [".DAT", ".BUB", ".BIN"];

/// Files, each with its new contents. Empty ones mean that it is to be removed.
pub type Changes = Vec<(String, Vec<u8>)>;

/// Reads and writes an editor's files. Nothing that it did not write itself is ever destroyed:
/// unsaved work is kept in `NAME.NEW`, and what saving would lose in `NAME.BAK`, or in `NAME.2.NEW`
/// and so on if those are taken.
#[derive(Default)]
pub struct Keeper {
    /// The one file that is a path of the host's, from the command line.
    pub argument: Option<String>,
    /// Each file as it was when it was last read or saved. Any other was missing.
    known: BTreeMap<String, Vec<u8>>,
    /// For each file with unsaved work, the name and contents of its rescue.
    rescues: BTreeMap<String, (String, Vec<u8>)>,
    due: Nanos,
}

/// A folder's files with an ending, as (stem with the folder, number, name with the folder).
fn copies(pc: &mut Pc, folder: &str, ending: &str) -> Vec<(String, u32, String)> {
    let copy = |name: String| {
        let file = format!("{}\\{name}", folder.trim_end_matches(['\\', '/']));
        let file = file.trim_start_matches('\\').to_uppercase();
        let stem = file.strip_suffix(ending)?;
        let numbered =
            stem.rsplit_once('.').and_then(|(stem, end)| Some((stem, end.parse().ok()?)));
        let (stem, number) = numbered.unwrap_or((stem, 1));
        Some((stem.into(), number, file.clone()))
    };
    let mut all: Vec<_> = pc.list_files(folder).into_iter().filter_map(copy).collect();
    all.sort();
    all
}

impl Keeper {
    /// What the names of a file's copies begin with. They are all in the game's folder.
    pub fn stem(&self, file: &str) -> String {
        let name = file.to_uppercase().replace('/', "\\");
        let is_away = self.argument.as_deref() == Some(file);
        let name = name.rsplit_once('\\').filter(|_| is_away).map_or(&*name, |parts| parts.1);
        DROPPED.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name).into()
    }

    /// Writes a copy under a name that comes after all its others, and gives that.
    fn set_aside(
        &self,
        pc: &mut Pc,
        file: &str,
        ending: &str,
        contents: &[u8],
    ) -> Result<String, FileError> {
        let stem = self.stem(file);
        let others = copies(pc, stem.rsplit_once('\\').map_or("", |parts| parts.0), ending);
        let name = match others.iter().rfind(|copy| copy.0 == stem) {
            Some((_, number, _)) => format!("{stem}.{}{ending}", number.saturating_add(1)),
            None => format!("{stem}{ending}"),
        };
        pc.write_file(&name, contents).map(|()| name)
    }

    fn fetch(&self, pc: &mut Pc, file: &str) -> Result<Vec<u8>, FileError> {
        if self.argument.as_deref() == Some(file) {
            pc.read_argument_file(file)
        } else {
            pc.read_file(file)
        }
    }

    /// Reads a file that is to be edited.
    pub fn read(&mut self, pc: &mut Pc, file: &str) -> Result<Vec<u8>, FileError> {
        let contents = self.fetch(pc, file)?;
        self.known.insert(file.into(), contents.clone());
        Ok(contents)
    }

    /// Gives whether all was saved. `rewritten` gives what the editor would write for a file's old
    /// contents; if that is not what it holds, it has comments, and a copy is kept.
    pub fn save(
        &mut self,
        pc: &mut Pc,
        desk: &mut Desk,
        changes: &Changes,
        rewritten: impl Fn(&str, &[u8]) -> Option<Vec<u8>>,
    ) -> bool {
        let saved = self.try_to_save(pc, desk, changes, rewritten);
        saved.inspect_err(|error| desk.tell(pc, "Not saved", &error.to_string())) == Ok(true)
    }

    fn try_to_save(
        &mut self,
        pc: &mut Pc,
        desk: &mut Desk,
        changes: &Changes,
        rewritten: impl Fn(&str, &[u8]) -> Option<Vec<u8>>,
    ) -> Result<bool, FileError> {
        let mut strange = Vec::new();
        for (file, new) in changes {
            let is_strange = |old: &Vec<u8>| old != new && Some(old) != self.known.get(file);
            strange.extend(self.fetch(pc, file).ok().filter(is_strange).map(|_| &**file));
        }
        let question = format!(
            "Something else has changed {} since it was opened. Replace it? A copy is kept as {BACKUP}.",
            strange.join(", ")
        );
        if !strange.is_empty()
            && desk.ask(pc, "Changed elsewhere", &question, &["Replace", "Cancel"]) == 1
        {
            return Ok(false);
        }
        let (removals, writes): (Vec<_>, Vec<_>) = changes.iter().partition(|it| it.1.is_empty());
        for (file, new) in writes.into_iter().chain(removals) {
            match self.fetch(pc, file) {
                Ok(old) if pc.read_embedded_file(file) != Ok(&old) => {
                    let is_ours = Some(&old) == self.known.get(file);
                    if !is_ours || new.is_empty() || rewritten(file, &old).as_ref() != Some(&old) {
                        self.set_aside(pc, file, BACKUP, &old)?;
                    }
                }
                Err(error) if error.fault != FileFault::NotFound => return Err(error),
                _ => {}
            }
            match &new[..] {
                [] => pc.remove_file(file),
                new if self.argument.as_ref() == Some(file) => {
                    pc.write_argument_files(&[(file, new)])
                }
                new => pc.write_file(file, new),
            }?;
            self.known.insert(file.clone(), new.clone());
        }
        self.forget(pc);
        desk.notify("Saved");
        Ok(true)
    }

    /// Removes its own rescues, as their work is saved or unwanted.
    pub fn forget(&mut self, pc: &mut Pc) {
        _ = self.rescue(pc, Changes::new());
    }

    fn rescue(&mut self, pc: &mut Pc, changes: Changes) -> Result<(), FileError> {
        self.rescues.retain(|_, (name, contents)| pc.read_file(name).as_ref() == Ok(contents));
        for (file, contents) in &changes {
            let name = match self.rescues.get(file) {
                Some(rescue) if rescue.1 == *contents => continue,
                Some((name, _)) => pc.write_file(name, contents).map(|()| name.clone()),
                None => self.set_aside(pc, file, RESCUE, contents),
            };
            self.rescues.insert(file.clone(), (name?, contents.clone()));
        }
        let is_wanted = |file: &String| changes.iter().any(|change| change.0 == *file);
        self.rescues.retain(|file, (name, _)| is_wanted(file) || pc.remove_file(name).is_err());
        Ok(())
    }

    /// Whether it is time to [watch](Keeper::watch) again. Ask every frame.
    pub fn is_due(&self, pc: &Pc) -> bool {
        pc.now() >= self.due
    }

    /// Rescues what is unsaved.
    pub fn watch(&mut self, pc: &mut Pc, desk: &mut Desk, changes: Changes) {
        self.due = pc.now() + INTERVAL;
        if let Err(error) = self.rescue(pc, changes) {
            desk.notify(&format!("Unsaved work cannot be kept safe. {error}"));
        }
    }

    /// Call it last of all. If the run was ended with no chance to ask, it rescues what is unsaved.
    pub fn close(&mut self, pc: &mut Pc, changes: Changes) {
        if let Err(error) = self.rescue(pc, if pc.is_stopping() { changes } else { Changes::new() })
        {
            pc.warn(error);
        }
        for (name, _) in self.rescues.values() {
            pc.warn(format_args!("unsaved work is in {name}; the editor will offer it"));
        }
    }

    /// Offers what was rescued in some folders, the latest first, and gives any that is wanted.
    /// `file_of` gives the file that a [stem](Keeper::stem) stands for, if it is this editor's.
    /// Up to `most` files belong together.
    pub fn offer(
        &mut self,
        pc: &mut Pc,
        desk: &mut Desk,
        (folders, most): (&[&str], usize),
        file_of: impl Fn(&str) -> Option<String>,
    ) -> Changes {
        let all = folders.iter().flat_map(|folder| copies(pc, folder, RESCUE));
        let mut all: BTreeMap<_, _> = all
            .filter_map(|(stem, number, name)| Some(((file_of(&stem)?, number), name)))
            .collect();
        while desk.revision.offers_rescues && !all.is_empty() {
            let latest: BTreeMap<String, u32> = all.keys().cloned().collect();
            let offered = latest.into_iter().take(most).filter_map(|key| all.remove_entry(&key));
            let (files, names): (Vec<_>, Vec<_>) =
                offered.map(|((file, _), name)| (file, name)).unzip();
            let question = format!(
                "The editor was closed with unsaved work, which is in {}.",
                names.join(", ")
            );
            let answer = desk.ask(pc, "Rescued work", &question, &["Restore", "Discard", "Later"]);
            let take = |(file, name): (String, String)| {
                let contents = pc.read_file(&name)?;
                self.set_aside(pc, &file, BACKUP, &contents)?;
                pc.remove_file(&name).map(|()| (file, contents))
            };
            let taken = files.into_iter().zip(names).filter(|_| answer < 2).map(take);
            match taken.collect::<Result<Changes, _>>() {
                Ok(changes) if answer == 0 => {
                    self.due = 0;
                    return changes;
                }
                Ok(_) => {}
                Err(error) => desk.tell(pc, "Not restored", &error.to_string()),
            }
        }
        Changes::new()
    }
}

//! What players make for a program: episodes, sets of levels, skins.

use crate::machine::Pc;
use crate::program::Failure;

/// Reads the work with the first name, and gives all the files that it needs besides the embedded
/// ones, as a work with the second name would have them. It fails if the work cannot be played.
/// Two works with different names share no file.
pub type Gather = fn(&mut Pc, &str, &str) -> Result<Vec<(String, Vec<u8>)>, Failure>;

/// The title and the author in a work's main file, either of which may be empty. It gives `None`
/// for a file that is not meant as such a work, but not for one that merely has faults.
pub type Describe = fn(&[u8]) -> Option<(String, String)>;

/// A program's kind of work. Each is named after its main file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Works {
    /// What one is called, such as "episode".
    pub noun: &'static str,
    /// The folder of the main files, in capitals. It may be empty.
    pub folder: &'static str,
    /// The ending of their names, likewise.
    pub ending: &'static str,
    /// The DOS switch that goes before a name to play or edit that work. Without one, the argument
    /// is the main file, and may be any host path.
    pub switch: Option<&'static str>,
    /// The endings of the files that are first looked for beside such a path.
    pub parts: &'static [&'static str],
    /// Tells a main file's title and author.
    pub describe: Describe,
    /// Collects a work's files.
    pub gather: Gather,
}

/// One of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Its main file's name, without the folder and the ending.
    pub name: String,
    /// Its title, or else its name.
    pub title: String,
    /// Who made it, if it says.
    pub author: String,
    /// Whether it comes with the program.
    pub is_embedded: bool,
}

impl Works {
    /// Works whose main files have this folder and ending, and which `switch` chooses.
    pub const fn new(
        noun: &'static str,
        (folder, ending): (&'static str, &'static str),
        switch: Option<&'static str>,
        describe: Describe,
        gather: Gather,
    ) -> Works {
        Works { noun, folder, ending, switch, parts: &[], describe, gather }
    }

    /// Sets [`Works::parts`](#structfield.parts).
    pub const fn parts(self, parts: &'static [&'static str]) -> Works {
        Works { parts, ..self }
    }

    /// The main file of the work with this name.
    pub fn file(&self, name: &str) -> String {
        format!("{}\\{name}{}", self.folder, self.ending).trim_start_matches('\\').into()
    }

    /// The DOS arguments that choose it.
    pub fn args(&self, name: &str) -> Vec<String> {
        self.switch.map_or(vec![self.file(name)], |switch| vec![switch.into(), name.into()])
    }

    /// Those in the program's directory, the embedded ones first.
    pub fn list(&self, pc: &mut Pc) -> Vec<Work> {
        let files = pc.list_files(self.folder);
        let names = files.iter().filter_map(|file| file.strip_suffix(self.ending));
        let work = |name: &str| {
            let (title, author) = (self.describe)(&pc.read_file(&self.file(name)).ok()?)?;
            let title = if title.is_empty() { name.into() } else { title };
            let is_embedded = pc.read_embedded_file(&self.file(name)).is_ok();
            Some(Work { name: name.into(), title, author, is_embedded })
        };
        let mut works: Vec<Work> = names.filter_map(work).collect();
        works.sort_by_key(|work| !work.is_embedded);
        works
    }

    /// The one that a person means by a name, a file's name or a title, in any letter case.
    pub fn find(&self, pc: &mut Pc, wanted: &str) -> Result<Work, Failure> {
        let (mut works, capitals) = (self.list(pc), wanted.to_uppercase());
        let name = capitals.strip_suffix(self.ending).unwrap_or(&capitals);
        let named = works.iter().position(|work| work.name.to_uppercase() == name);
        match named.or(works.iter().position(|work| work.title.to_uppercase() == name)) {
            Some(index) => Ok(works.swap_remove(index)),
            None => {
                let names: Vec<&str> = works.iter().map(|work| &*work.name).collect();
                let known = if names.is_empty() { "none".into() } else { names.join(", ") };
                let (noun, wanted) = (self.noun, crate::text::quoted(wanted));
                Err(Failure::unusable(format!("there is no {noun} {wanted}; it has {known}")))
            }
        }
    }
}

//! The works in a game's folder.

use vhw::host::{Disk, Rig};
use vhw::{Boot, Failure, FileFault, Pc, Program, Work, Works};

use crate::Files;

/// A program's kind of work, or why it has none.
pub fn works_of(program: &Program) -> Result<&'static Works, Failure> {
    program.works.ok_or_else(|| Failure::unusable(format!("{} has nothing to pack", program.name)))
}

/// A machine that runs nothing, on which a program's files can be worked.
pub fn bench(program: &Program, disk: impl Disk + 'static) -> Rig {
    let boot = Boot::default();
    Rig::with_disk((program.machine)(&boot), boot, program.files, Box::new(disk))
}

/// A program's works, as the file in which the launcher finds them. `latin` spells text in ASCII.
pub fn catalogue(
    program: &Program,
    disk: impl Disk + 'static,
    latin: fn(&str) -> String,
) -> String {
    let works = program.works.map(|works| works.list(&mut bench(program, disk)));
    let line = |work: Work| {
        let remark = match (work.is_embedded, &*work.author) {
            (true, _) => "It comes with the game".into(),
            (false, "") => format!("Its name is {}", work.name),
            (false, author) => format!("By {author}"),
        };
        list_line(&work.name, &latin(&work.title), &latin(&remark))
    };
    works.into_iter().flatten().map(line).collect()
}

/// A line of one of the launcher's lists.
pub fn list_line(value: &str, label: &str, remark: &str) -> String {
    let shown = |text: &str| text.replace(char::is_control, " ");
    if value.contains(char::is_control) {
        return String::new();
    }
    format!("{value}\t{}\t{}\n", shown(label), shown(remark))
}

/// Whether a work's files would replace nothing, and share no folder with another's.
pub fn is_vacant(pc: &mut Pc, works: &Works, files: &Files) -> bool {
    files.iter().all(|(name, _)| {
        let folder = name.rsplit_once(['\\', '/']).map_or("", |parts| parts.0);
        let is_missing = pc.read_file(name).is_err_and(|error| error.fault == FileFault::NotFound);
        is_missing
            && (folder.eq_ignore_ascii_case(works.folder) || pc.list_files(folder).is_empty())
    })
}

/// Writes the files of a vacant work: all of them, or none.
pub fn install(pc: &mut Pc, files: &Files) -> Result<(), Failure> {
    for (index, (name, contents)) in files.iter().enumerate() {
        if let Err(error) = pc.write_file(name, contents) {
            files[..index].iter().for_each(|(name, _)| _ = pc.remove_file(name));
            return Err(error.into());
        }
    }
    Ok(())
}

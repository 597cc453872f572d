//! What two runs were not given alike, which is likely why they differ.

use crate::machine::{Contents, FileAccess};
use crate::trace::{Summary, Trace};
use std::collections::BTreeMap;
use vhw::host::FileName;
use vhw::text::quoted;
use vhw::{Boot, Date, Files};

/// The most files that are named.
const MOST_FILES: usize = 8;

fn changed<T: PartialEq + std::fmt::Display>(what: &str, expected: T, actual: T) -> Option<String> {
    (expected != actual).then(|| format!("{what} is {actual}, not {expected}"))
}

/// In the order of how likely each is to be the cause. `inputs` is the frame from which the inputs
/// differ, and `embedded` the program's files, if they are known.
pub fn causes(
    expected: &Trace,
    actual: &Trace,
    inputs: Option<u64>,
    embedded: Files,
) -> Vec<String> {
    let (old, new) = (&expected.header, &actual.header);
    let mut causes = Vec::new();
    causes.extend(changed("the program", quoted(&old.program), quoted(&new.program)));
    causes.extend((old.entry != new.entry).then(|| "only one run is of the editor".into()));
    causes.extend(changed("the program's revision", old.revision(), new.revision()));
    if old.build.data.zip(new.build.data).is_some_and(|(old, new)| old != new) {
        causes.push("the program's embedded data differs".into());
    }
    for (old, new) in old.boots.iter().zip(&new.boots) {
        causes.extend(boots(old, new));
    }
    for (old, new) in expected.machines.iter().zip(&actual.machines) {
        causes.extend(files(old, new, embedded).take(MOST_FILES));
    }
    causes.extend(inputs.map(|frame| format!("the inputs differ from frame {frame}")));
    causes.extend(changed("the machine's revision", old.build.machine, new.build.machine));
    if old.build.data.is_none() != new.build.data.is_none() {
        causes.push("the revision or the data may differ, as format 1 names neither".into());
    } else {
        let [old, new] = [old, new].map(|header| quoted(&header.build.version));
        causes.extend(changed("the version of vhw", old, new));
    }
    let [old, new] = [old, new].map(|header| Date::from_seconds(header.boots[0].date).to_string());
    causes.extend(changed("the date", old, new));
    causes.dedup();
    causes
}

fn boots(old: &Boot, new: &Boot) -> impl Iterator<Item = String> {
    let arguments = |boot: &Boot| quoted(&boot.args.join(" "));
    let variables = |boot: &Boot| {
        let pairs = boot.env.iter().map(|(name, value)| format!("{name}={value}"));
        quoted(&pairs.collect::<Vec<String>>().join(" "))
    };
    let differing = |what: &str, old: String, new: String| format!("{what} are {new}, not {old}");
    let causes = [
        changed("the seed", old.seed, new.seed),
        (old.args != new.args).then(|| differing("the arguments", arguments(old), arguments(new))),
        (old.env != new.env).then(|| differing("the variables", variables(old), variables(new))),
    ];
    causes.into_iter().flatten()
}

/// What each file of the folder held when a run first read it, unless the run had written it. One
/// that equals the embedded file counts as missing, since the program gets the same bytes.
fn first_reads(summary: &Summary, embedded: Files) -> BTreeMap<FileName, &Contents> {
    let mut reads = BTreeMap::new();
    for access in &summary.files {
        match access {
            FileAccess::Read(name, contents) => {
                let shipped = |&(own, bytes): &(&str, &[u8])| {
                    own.eq_ignore_ascii_case(name.as_str())
                        && matches!(contents, Contents::Bytes(read) if read == bytes)
                };
                let read = if embedded.iter().any(shipped) { &Contents::Missing } else { contents };
                reads.entry(name.folded()).or_insert(read);
            }
            FileAccess::Write(name, _) => {
                _ = reads.entry(name.folded()).or_insert(&Contents::Unchanged)
            }
            FileAccess::List(..) => {}
        }
    }
    reads
}

fn files(old: &Summary, new: &Summary, embedded: Files) -> impl Iterator<Item = String> {
    let (old, new) = (first_reads(old, embedded), first_reads(new, embedded));
    let mut names: Vec<FileName> = old.keys().chain(new.keys()).cloned().collect();
    names.sort();
    names.dedup();
    names.into_iter().filter_map(move |name| {
        let [was, is] = [&old, &new].map(|reads| *reads.get(&name).unwrap_or(&&Contents::Missing));
        let shipped = embedded.iter().any(|(own, _)| own.eq_ignore_ascii_case(name.as_str()));
        let how = match (was, is) {
            (Contents::Unchanged, _) | (_, Contents::Unchanged) => return None,
            _ if was == is => return None,
            (Contents::Missing, _) if !shipped => "is there, and was not",
            (_, Contents::Missing) if !shipped => "is not there, and was",
            _ => "differs",
        };
        Some(format!("the file {} {how}", name.as_str()))
    })
}

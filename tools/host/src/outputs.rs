//! The files that a command writes. Every command's go through here, so that none replaces an
//! input or another output, and an old file lasts until the new one is worth having.

use anyhow::{Context, Result, bail};
use same_file::is_same_file;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use tempfile::{NamedTempFile, TempPath};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// How long a virus scanner may hold a file on Windows, in tries 20 ms apart.
const REPLACE_TRIES: u32 = 50;

/// The files that a command has read. Clones share them, so a game's folder can add to them.
#[derive(Clone, Default)]
pub struct Inputs(Arc<Mutex<BTreeSet<PathBuf>>>);

impl Inputs {
    pub fn add(&self, path: PathBuf) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
    }

    fn spare(&self, output: &Path) -> Result<()> {
        let inputs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match inputs.iter().find(|input| input.is_file() && is_one_file(input, output)) {
            Some(input) => bail!(
                "{} would replace {}, which this command reads; give it another name",
                output.display(),
                input.display()
            ),
            None => Ok(()),
        }
    }
}

/// A command's output files. Dropping it without [`Outputs::commit`] leaves all as it was.
#[derive(Default)]
pub struct Outputs {
    inputs: Inputs,
    /// Temporary files, and the files that they are to replace.
    replacements: Vec<(TempPath, PathBuf)>,
    /// Files that were not there before.
    new: Vec<PathBuf>,
}

impl Outputs {
    /// Refuses an output that is also an input or another output, however its path is spelt.
    pub fn new(
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
        outputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Outputs> {
        let this = Outputs::default();
        inputs.into_iter().for_each(|path| this.inputs.add(path.as_ref().into()));
        let mut earlier: Vec<PathBuf> = Vec::new();
        for output in outputs {
            let output = output.as_ref();
            this.inputs.spare(output)?;
            if let Some(other) = earlier.iter().find(|other| is_one_file(other, output)) {
                let (one, other) = (other.display(), output.display());
                bail!("{one} and {other} are one file; give each output a name of its own");
            }
            earlier.push(output.into());
        }
        Ok(this)
    }

    /// Writes one file whole, or not at all.
    pub fn write_one(path: &Path, contents: &[u8]) -> Result<()> {
        let mut outputs = Outputs::default();
        outputs.write(path, contents)?;
        outputs.commit()
    }

    pub(crate) fn inputs(&self) -> Inputs {
        self.inputs.clone()
    }

    /// An empty file that is `path`, or will be once it is committed. It stays good after that.
    pub fn create(&mut self, path: &Path) -> Result<File> {
        self.inputs.spare(path)?;
        self.open(path).with_context(|| cannot_write(path))
    }

    fn open(&mut self, path: &Path) -> io::Result<File> {
        match fs::metadata(path) {
            Ok(old) if old.is_file() => {
                let path = destination(path);
                let (file, temporary) = stand_in(&path)?.into_parts();
                self.replacements.push((temporary, path));
                Ok(file)
            }
            // A pipe or a device, such as /dev/stdout.
            Ok(_) => File::create(path),
            Err(_) => {
                let file = File::create(path)?;
                self.new.push(destination(path));
                Ok(file)
            }
        }
    }

    /// The same, with these contents.
    pub fn write(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        self.create(path)?.write_all(contents).with_context(|| cannot_write(path))
    }

    /// Keeps the files that replace nothing, whatever happens next.
    pub(crate) fn keep_new(&mut self) {
        self.new.clear();
    }

    /// Puts the files so far in their places.
    pub fn commit(&mut self) -> Result<()> {
        self.replacements.iter().try_for_each(|(_, path)| self.inputs.spare(path))?;
        self.keep_new();
        for (temporary, path) in self.replacements.drain(..) {
            replace(temporary, &path).with_context(|| cannot_write(&path))?;
        }
        Ok(())
    }
}

impl Drop for Outputs {
    fn drop(&mut self) {
        self.new.iter().for_each(|path| _ = fs::remove_file(path));
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Where a write to `path` ends up, whether or not a file is there yet.
fn destination(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = folder_of(&path).join(target);
    }
    match (folder_of(&path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Pipes and devices never are, since writing to them replaces nothing.
fn is_one_file(one: &Path, other: &Path) -> bool {
    if one.exists() || other.exists() {
        return one.is_file() && other.is_file() && is_same_file(one, other).unwrap_or(false);
    }
    let [one, other] = [one, other].map(|path| destination(path).into_os_string());
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    one == other || ignores_case && one.eq_ignore_ascii_case(other)
}

/// A temporary file that can atomically take the place of `path`, with its permissions.
pub fn stand_in(path: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    let file = tempfile::Builder::new().prefix(".vhw").make_in(folder_of(path), create)?;
    if let Ok(former) = fs::metadata(path) {
        if former.permissions().readonly() || !former.is_file() {
            return Err(io::Error::other("it is read-only, or not an ordinary file"));
        }
        file.as_file().set_permissions(former.permissions())?;
    }
    Ok(file)
}

/// Puts a stand-in in its place.
pub fn replace(mut temporary: TempPath, path: &Path) -> io::Result<()> {
    for _ in 1..REPLACE_TRIES {
        match temporary.persist(path) {
            Err(failed) if cfg!(windows) => temporary = failed.path,
            result => return Ok(result?),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Ok(temporary.persist(path)?)
}

//! Screenshots and kept traces: numbered files that never replace one another.

use crate::console;
use anyhow::{Context, Result, anyhow};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

/// Where a program's captures go.
#[derive(Clone, Default)]
pub struct Place {
    /// The host folder that was chosen, if one was.
    pub dir: Option<PathBuf>,
    /// The program, which the files are named after.
    pub name: String,
}

impl Place {
    /// Makes the first numbered file that is not there yet.
    fn claim(&self, extension: &str) -> Result<PathBuf> {
        let root = crate::folder::root(self.dir.as_deref(), &self.name)?;
        let folder = root.join("captures");
        let cannot = || format!("cannot write in {}", folder.display());
        crate::folder::confine(&folder, &root).with_context(cannot)?;
        fs::create_dir_all(&folder).with_context(cannot)?;
        for number in 1.. {
            let path = folder.join(format!("{}-{number:03}.{extension}", self.name));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.map(|_| path).with_context(cannot),
            }
        }
        unreachable!()
    }
}

/// Files that are being written while the game goes on. Dropping it waits for them.
#[derive(Default)]
pub struct Captures(Vec<JoinHandle<Result<PathBuf>>>);

impl Captures {
    pub fn start(
        &mut self,
        place: &Place,
        extension: &'static str,
        write: impl FnOnce(&Path) -> Result<()> + Send + 'static,
    ) {
        let place = place.clone();
        self.0.push(std::thread::spawn(move || {
            let path = place.claim(extension)?;
            write(&path).inspect_err(|_| _ = fs::remove_file(&path)).map(|()| path)
        }));
    }

    /// Reports those that have ended on the terminal, and returns a notice about the last.
    pub fn finished(&mut self) -> Option<String> {
        self.0.extract_if(.., |job| job.is_finished()).map(report).last()
    }
}

fn report(job: JoinHandle<Result<PathBuf>>) -> String {
    match job.join().unwrap_or_else(|_| Err(anyhow!("writing it crashed"))) {
        Ok(path) => {
            console::warn(format_args!("saved {}", path.display()));
            format!("Saved {}", path.file_name().unwrap_or_default().display())
        }
        Err(error) => {
            console::warn(format_args!("not saved: {error:#}"));
            "Not saved: see the terminal".into()
        }
    }
}

impl Drop for Captures {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|job| _ = report(job));
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_link_cannot_lead_captures_out_of_the_folder() {
        let (home, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(outside.path(), home.path().join("captures")).unwrap();
        let place = Place { dir: Some(home.path().into()), name: "game".into() };
        assert!(format!("{:#}", place.claim("png").unwrap_err()).contains("leads out"));
        assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 0);
    }
}

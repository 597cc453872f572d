//! The static files of `--site`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use percent_encoding::percent_decode_str;

/// A folder, by its real path.
pub struct Site(PathBuf);

impl Site {
    pub fn open(folder: &Path) -> Result<Site> {
        let real = folder.canonicalize().with_context(|| format!("--site {}", folder.display()))?;
        ensure!(real.is_dir(), "--site {}: it is not a folder", folder.display());
        Ok(Site(real))
    }

    /// The ordinary file that a URL's path names, if it is really in the folder once links and
    /// dots have been followed.
    pub async fn find(&self, path: &str) -> Option<PathBuf> {
        let path = percent_decode_str(path).decode_utf8().ok()?;
        // On Windows these would name a drive or a network share, which must not even be looked at.
        if path.contains(['\\', ':']) {
            return None;
        }
        let index = if path.ends_with('/') { "index.html" } else { "" };
        let named = self.0.join(format!("{}{index}", path.trim_start_matches('/')));
        let real = tokio::fs::canonicalize(named).await.ok()?;
        let is_file = tokio::fs::metadata(&real).await.ok()?.is_file();
        (is_file && real.starts_with(&self.0)).then_some(real)
    }
}

//! Findings for other readers than the terminal: programs, CI servers and browsers.

mod html;
mod json;
mod junit;

use super::finding::Finding;
use crate::console;
use crate::outputs::Outputs;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ReportOptions {
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
    /// Write a JUnit XML file, with a test for each trace
    #[arg(long, value_name = "OUT")]
    junit: Option<PathBuf>,
    /// Write one HTML page with expected, actual and difference for each range that changed
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
}

impl ReportOptions {
    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.junit.as_deref().into_iter().chain(self.report.as_deref())
    }

    pub(super) fn is_illustrated(&self) -> bool {
        self.report.is_some()
    }

    /// Whether standard output takes text.
    pub(super) fn is_for_people(&self) -> bool {
        !self.json
    }

    /// Makes the reports, and returns the exit status.
    pub(super) fn conclude(&self, findings: &[Finding], mut outputs: Outputs) -> Result<u8> {
        if self.json {
            console::print(format_args!("{:#}", json::report(findings)));
        }
        if let Some(path) = &self.junit {
            outputs.write(path, &junit::report(findings)?)?;
        }
        if let Some(path) = &self.report {
            outputs.write(path, html::report(findings).as_bytes())?;
        }
        outputs.commit()?;
        Ok(findings.iter().map(|finding| finding.verdict.status()).max().unwrap_or(0))
    }
}

//! `--json`. `docs/traces.md` has its fields.

use crate::traces::finding::Finding;
use serde_json::{Value, json};
use vhw_runner::compare::{Aspect, Change};
use vhw_runner::replay::Difference;

const VERSION: u32 = 1;

pub fn report(findings: &[Finding]) -> Value {
    json!({
        "version": VERSION,
        "ok": findings.iter().all(Finding::passes),
        "traces": findings.iter().map(finding).collect::<Value>(),
    })
}

fn finding(finding: &Finding) -> Value {
    let comparison = &finding.comparison;
    let ranges = |aspect| -> Value {
        comparison.changes.iter().filter(|change| change.aspect == aspect).map(range).collect()
    };
    json!({
        "file": finding.name,
        "result": finding.verdict.name(),
        "frames": finding.frames,
        "causes": comparison.causes,
        "first": comparison.first.as_ref().map(difference),
        "picture": ranges(Aspect::Picture),
        "sound": ranges(Aspect::Sound),
        "ends": comparison.ends.iter().map(difference).collect::<Value>(),
        "notes": finding.notes.iter().map(|note| note.trim()).collect::<Value>(),
        "png": finding.png.as_ref().map(|path| path.display().to_string()),
    })
}

fn difference(difference: &Difference) -> Value {
    json!({
        "machine": difference.machine + 1,
        "frame": difference.frame,
        "what": difference.what.to_string(),
    })
}

fn range(change: &Change) -> Value {
    let mut range = json!({
        "machine": change.machine + 1,
        "from": change.frames.start(),
        "to": change.frames.end(),
    });
    match change.aspect {
        Aspect::Picture => range["most_visible"] = change.most_visible.map(|(_, at)| at).into(),
        Aspect::Sound => range["voices"] = change.voices.clone().into(),
    }
    range
}

//! `vhw trace info`: what a trace holds.

use serde_json::{Value, json};
use vhw::{Boot, Date};
use vhw_runner::machine::{Contents, FileAccess};
use vhw_runner::trace::{Entry, Keeps, Summary, Trace};
use vhw_runner::words::{counted, seconds};

/// The name and size of each version of a host file that was read.
fn files(summary: &Summary) -> impl Iterator<Item = (&str, usize)> {
    summary.files.iter().filter_map(|access| match access {
        FileAccess::Read(name, Contents::Bytes(bytes)) => Some((name.as_str(), bytes.len())),
        _ => None,
    })
}

fn machine_as_json(boot: &Boot, summary: &Summary) -> Value {
    let ([keys, mouse, joystick, serial], (width, height)) = (summary.inputs, summary.usual_size());
    json!({
        "args": boot.args,
        "env": boot.env.iter().cloned().collect::<Value>(),
        "seed": boot.seed,
        "date": Date::from_seconds(boot.date).to_string(),
        "frames": summary.frames,
        "nanoseconds": summary.duration,
        "width": width,
        "height": height,
        "inputs": { "keys": keys, "mouse": mouse, "joystick": joystick, "serial": serial },
        "files": files(summary).map(|(name, size)| json!({ "name": name, "bytes": size })).collect::<Value>(),
        "ended_by_itself": summary.returned,
    })
}

fn machine_as_text(boot: &Boot, summary: &Summary) -> Vec<(&'static str, String)> {
    let ([keys, mouse, joystick, serial], (width, height)) = (summary.inputs, summary.usual_size());
    let mut rows = vec![
        ("arguments", if boot.args.is_empty() { "none".into() } else { boot.args.join(" ") }),
        ("seed", boot.seed.to_string()),
        ("date", Date::from_seconds(boot.date).to_string()),
        (
            "length",
            format!(
                "{} of {width}x{height}, {}",
                counted(summary.frames, "frame"),
                seconds(summary.duration)
            ),
        ),
        ("inputs", format!("{keys} key, {mouse} mouse, {joystick} joystick, {serial} serial")),
    ];
    rows.extend(boot.env.iter().map(|(name, value)| ("variable", format!("{name}={value}"))));
    rows.extend(
        files(summary)
            .map(|(name, size)| ("file", format!("{name}, {}", counted(size as u64, "byte")))),
    );
    rows
}

pub fn info(trace: &Trace, as_json: bool) -> String {
    let (header, build) = (&trace.header, &trace.header.build);
    let data = build.data.map(|hash| format!("{hash:016x}"));
    let machines = header.boots.iter().zip(&trace.machines);
    if as_json {
        let machines: Value =
            machines.map(|(boot, summary)| machine_as_json(boot, summary)).collect();
        let info = json!({
            "version": trace.format,
            "vhw": build.version,
            "machine_revision": build.machine,
            "revision": header.revision(),
            "data": data,
            "game": header.program,
            "editor": header.entry == Entry::Editor,
            "pictures": header.keeps == Keeps::Pictures,
            "cut_short": trace.cut_short,
            "frames": trace.machines[0].frames,
            "machines": machines,
        });
        return format!("{info:#}");
    }
    let editor = if header.entry == Entry::Editor { " (editor)" } else { "" };
    let form = match header.keeps {
        Keeps::Pictures => "with pictures",
        Keeps::Hashes => "hashes only",
        Keeps::InputsOnly => "inputs only",
    };
    let state = if trace.cut_short { "cut short" } else { "complete" };
    let mut rows = vec![
        ("game", format!("{}{editor}", header.program)),
        ("format", format!("version {}, {form}, {state}", trace.format)),
        ("made by", format!("vhw {}, machine revision {}", build.version, build.machine)),
        ("revision", header.revision().to_string()),
    ];
    rows.extend(data.map(|hash| ("data", hash)));
    for (number, (boot, summary)) in (1..).zip(machines) {
        rows.extend((trace.machines.len() > 1).then(|| ("machine", format!("{number}"))));
        rows.extend(machine_as_text(boot, summary));
    }
    rows.iter()
        .map(|(name, value)| format!("{name:10} {value}"))
        .collect::<Vec<String>>()
        .join("\n")
}

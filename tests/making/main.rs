//! Making a level, keeping it safe, and giving it to a friend.

mod keeping;
mod packs;
mod rooms;
mod sets;
#[path = "../support/mod.rs"]
mod support;

use support::{Done, Scratch};

/// A key script from steps such as `ctrl+z; click 9,9; drag 9,9 90,9; right 9,9; type a b; wait 9`,
/// and the frame at which it is over.
fn script(steps: &str) -> (String, u32) {
    let (mut frame, mut text) = (30, String::new());
    for step in steps.split(';').map(str::trim).filter(|step| !step.is_empty()) {
        let (verb, rest) = step.split_once(' ').unwrap_or((step, ""));
        let (held, verb) = verb.rsplit_once('+').unwrap_or(("", verb));
        let held = |way: &str| {
            Vec::from_iter(held.split_terminator('+').map(|key| format!("{way} l{key}")))
        };
        let points = Vec::from_iter(rest.split(' ').map(|point| format!("move {point}")));
        let button = if verb == "erase" { "mouse2" } else { "mouse1" };
        let (lines, frames) = match verb {
            "wait" => (Vec::new(), rest.parse().unwrap()),
            "type" => (vec![step.into()], 6 * rest.len() as u32),
            "move" => (points, 0),
            "click" | "drag" | "erase" => {
                let [down, up] = ["down", "up"].map(|way| [format!("{way} {button}")]);
                ([&points[..1], &down, &points[1..], &up].concat(), 0)
            }
            key => (vec![format!("tap {key}")], 0),
        };
        for line in [held("down"), lines, held("up")].concat() {
            text += &format!("{frame} {line}\n");
            frame += 3;
        }
        frame += frames + 6;
    }
    (text, frame + 5)
}

/// Runs a command in the folder `d` with these steps, and then closes the window.
#[track_caller]
fn perform(scratch: &Scratch, command: &str, steps: &str) -> Done {
    let (keys, frames) = script(steps);
    scratch.write("keys", keys);
    let dir = if command.contains("--dir") { "" } else { "--dir d" };
    let done = scratch
        .run(&format!("{command} {dir} --headless --input keys --frames {frames} --png last.png"));
    assert_eq!(done.status, 0, "{done:?}");
    done
}

#[track_caller]
fn text(scratch: &Scratch, file: &str) -> String {
    String::from_utf8(scratch.read(file)).unwrap().replace('\r', "")
}

/// The files under a folder, in order.
fn files(scratch: &Scratch, folder: &str) -> Vec<String> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(scratch.path(folder)).into_iter().flatten().flatten() {
        let name = entry.file_name().into_string().unwrap();
        match files(scratch, &format!("{folder}/{name}")) {
            inside if entry.path().is_dir() => {
                names.extend(inside.iter().map(|it| format!("{name}/{it}")))
            }
            _ => names.extend((name != ".lock").then_some(name)),
        }
    }
    names.sort();
    names
}

/// The lines of a section of a room, joined by spaces.
fn section(scratch: &Scratch, file: &str, heading: &str) -> String {
    let room = text(scratch, file);
    let lines = room.lines().skip_while(|line| !line.contains(heading)).skip(1);
    lines.take_while(|line| !line.starts_with("\"[")).collect::<Vec<_>>().join(" ")
}

/// The steps that make an episode of one room, which a step to the right wins.
const WINNABLE: &str = "2; drag 5,190 315,190; 3; click 40,221; click 90,170; e; type 0.5; enter";

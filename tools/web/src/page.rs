//! What the page and this crate say to each other, as JSON. `page/protocol.ts` is its twin.

use crate::imports;
use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use vhw::{MILLISECOND, Nanos, Program};

/// What a worker is started for. `name` is what messages call the trace that comes with it.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Job {
    Play(Play),
    Describe {
        name: String,
    },
    Verify {
        name: String,
    },
    /// Gives a journal its frames.
    Record {
        name: String,
    },
    Watch {
        name: String,
        frame: u64,
    },
    /// Gives the launcher's list of works.
    Works,
    /// Gives the zip of the work with this name.
    Pack {
        name: String,
    },
    /// Adds the zip that comes with it.
    Add,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Play {
    pub is_launcher: bool,
    pub is_editor: bool,
    pub is_side_by_side: bool,
    pub args: Vec<String>,
    pub env: Vec<(String, String)>,
    pub room: Option<String>,
    pub resume: Option<Resume>,
    pub date: u64,
    /// For the seed, a room's code, the seat in it and the station.
    pub random: [u64; 4],
}

#[derive(Deserialize)]
pub struct Resume {
    pub name: String,
    /// Without one, the trace is the game that was closed, and goes on from its end.
    pub frame: Option<u64>,
}

/// Something that the player has done. Keys have the names of key scripts.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Event {
    Stroke {
        place: String,
        character: Option<char>,
        down: bool,
    },
    Text {
        text: String,
    },
    ReleaseKeys,
    Mouse {
        x: u16,
        y: u16,
        buttons: u8,
    },
    Pad {
        number: usize,
        axes: [i8; 2],
        buttons: [bool; 9],
    },
    Hold {
        held: bool,
    },
    /// Asks for [`Request::File`] with the run so far.
    Journal,
    /// Asks for a picture that a trace has stored.
    Preview {
        frame: u64,
    },
    Quit,
}

/// Some bytes go with those marked `+`.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request<'a> {
    Job {
        listing: Listing,
    },
    /// Gives the trace or the zip that came with the job.
    Attachment,
    /// Gives the events, once machine time `until` is due, or without one when there are some.
    Wait {
        until: Option<f64>,
    },
    /// Gives real time, in milliseconds.
    Clock,
    /// Gives the text's spelling in ASCII.
    Latin {
        text: &'a str,
    },

    /// + rows of RGBA from `top` on.
    Picture {
        machine: usize,
        width: usize,
        height: usize,
        top: usize,
    },
    /// + samples.
    Sound,
    Status {
        is_typing: bool,
        is_waiting: bool,
    },
    Say {
        text: &'a str,
    },
    Progress {
        done: u64,
        total: u64,
    },
    Position {
        frame: u64,
        seconds: u64,
    },
    Room {
        code: &'a str,
    },
    Chain {
        words: &'a [String],
    },
    Summary {
        program: &'a str,
        frames: u64,
        machines: usize,
        is_editor: bool,
        has_pictures: bool,
    },
    /// + a trace, a zip or a list, or the next part of one.
    File,
    Failed {
        message: &'a str,
    },

    Read {
        name: &'a str,
    },
    /// + the contents of each name, in these lengths.
    Write {
        files: Vec<(&'a str, usize)>,
    },
    Remove {
        name: &'a str,
    },
    Entries {
        folder: &'a str,
    },
    List {
        folder: &'a str,
    },
    Lock {
        locked: bool,
    },
    /// + the run to be continued, or nothing if there no longer is one.
    Keep {
        is_editor: bool,
    },

    Dial {
        url: &'a str,
    },
    SendText {
        text: &'a str,
    },
    /// + a message.
    SendBytes,
    /// Gives a letter for the kind of event on the socket, and then its contents.
    Receive,
}

impl Request<'_> {
    pub fn send(&self) -> Option<Vec<u8>> {
        self.send_with(&[])
    }

    pub fn send_with(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        imports::request(&serde_json::to_vec(self).ok()?, bytes)
    }

    pub fn ask<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(serde_json::from_slice(&self.send().context("the page does not answer")?)?)
    }
}

pub fn attachment() -> Vec<u8> {
    Request::Attachment.send().unwrap_or_default()
}

/// The page fetches its table only when there is other text than ASCII.
pub fn latin(text: &str) -> String {
    if text.is_ascii() { text.into() } else { Request::Latin { text }.ask().unwrap_or_default() }
}

pub fn wait(until: Option<Nanos>) -> Result<Vec<Event>> {
    Request::Wait { until: until.map(|time| time as f64 / MILLISECOND as f64) }.ask()
}

/// What the page makes its help, its touch controls and its menu from.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    title: &'static str,
    has_editor: bool,
    /// Each name, with its keys.
    controls: Vec<(&'static str, Vec<&'static str>)>,
    /// Each title, with its arguments on a cable and against the bot.
    link_modes: Vec<(&'static str, &'static [&'static str], &'static [&'static str])>,
}

impl Listing {
    pub fn of(program: &Program) -> Listing {
        let controls = program.controls.iter();
        Listing {
            title: program.title,
            has_editor: program.editor.is_some(),
            controls: controls
                .map(|it| (it.name, it.keys.iter().map(|key| key.name()).collect()))
                .collect(),
            link_modes: program
                .link_modes
                .iter()
                .map(|it| (it.title, it.args, it.bot_args))
                .collect(),
        }
    }
}

//! The records of a trace, and their bytes.

use super::codec::{Put, Take};
use super::header::MOST_MACHINES;
use crate::machine::{Contents, FileAccess, FrameRecord};
use anyhow::{Context, Result, bail, ensure};
use vhw::host::{FileName, Format, Input, Lines, Signal};
use vhw::{Key, Nanos};

/// Beyond any picture that the cards can make.
const LONGEST_SIDE: usize = 8192;
const MOST_PIXELS: usize = 16 << 20;

/// One thing that a machine did or was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Record {
    /// A frame ended.
    Frame(FrameRecord),
    /// An input came.
    Input(Nanos, Input),
    /// The folder was used.
    File(FileAccess),
    /// From the next frame on, these voices sound: a line each, of a name, a tab and its setting.
    Voices(String),
}

mod tag {
    pub const FRAME: u8 = 0;
    pub const KEY: u8 = 1;
    pub const MOUSE: u8 = 2;
    pub const JOYSTICK: u8 = 3;
    pub const BYTE: u8 = 4;
    pub const FRAMED_BYTE: u8 = 5;
    pub const LINES: u8 = 6;
    pub const FORMAT: u8 = 7;
    pub const READ: u8 = 8;
    pub const WRITE: u8 = 9;
    pub const LIST: u8 = 10;
    pub const VOICES: u8 = 11;
}

/// For each machine, the end of its last frame in this chunk. Times are stored from there.
pub type Epochs = [Nanos; MOST_MACHINES];

impl Record {
    pub(crate) fn encode(&self, machine: usize, epochs: &mut Epochs, out: &mut Vec<u8>) {
        out.push(machine as u8);
        match self {
            Record::Frame(frame) => {
                out.push(tag::FRAME);
                out.number(
                    frame.end.wrapping_sub(std::mem::replace(&mut epochs[machine], frame.end)),
                );
                out.number(frame.size.0 as u64);
                out.number(frame.size.1 as u64);
                out.extend([frame.picture, frame.sound].map(u64::to_le_bytes).as_flattened());
            }
            Record::Input(time, input) => {
                encode_input(*input, out);
                out.number(time.wrapping_sub(epochs[machine]));
            }
            Record::File(access) => encode_access(access, out),
            Record::Voices(voices) => {
                out.push(tag::VOICES);
                out.block(voices.as_bytes());
            }
        }
    }

    /// A record, and the machine that it belongs to.
    pub(crate) fn decode(
        take: &mut Take,
        machines: usize,
        epochs: &mut Epochs,
    ) -> Result<(usize, Record)> {
        let machine = take.count(machines - 1)?;
        let record = match take.byte()? {
            tag::FRAME => {
                epochs[machine] = epochs[machine].wrapping_add(take.number()?);
                let size = (take.count(LONGEST_SIDE)?, take.count(LONGEST_SIDE)?);
                ensure!(
                    (1..=MOST_PIXELS).contains(&(size.0 * size.1)),
                    "a frame has an impossible size"
                );
                Record::Frame(FrameRecord {
                    end: epochs[machine],
                    size,
                    picture: take.hash()?,
                    sound: take.hash()?,
                })
            }
            tag::VOICES => Record::Voices(take.text()?),
            tag @ tag::READ.. => Record::File(decode_access(tag, take)?),
            tag => {
                let input = decode_input(tag, take)?;
                Record::Input(epochs[machine].wrapping_add(take.number()?), input)
            }
        };
        Ok((machine, record))
    }
}

fn encode_input(input: Input, out: &mut Vec<u8>) {
    let format = |format: Format| [format.divisor as u8, (format.divisor >> 8) as u8, format.frame];
    out.extend(match input {
        Input::Key(key, down) => vec![tag::KEY, key.code(), down.into()],
        Input::Mouse { x, y, buttons } => {
            [&[tag::MOUSE][..], &x.to_le_bytes(), &y.to_le_bytes(), &[buttons]].concat()
        }
        Input::Joystick { x, y, buttons } => vec![tag::JOYSTICK, x as u8, y as u8, buttons],
        Input::Serial(Signal::Byte(byte, None)) => vec![tag::BYTE, byte],
        Input::Serial(Signal::Byte(byte, Some(sent))) => {
            [&[tag::FRAMED_BYTE, byte][..], &format(sent)].concat()
        }
        Input::Serial(Signal::Lines(lines)) => vec![tag::LINES, lines.bits()],
        Input::Serial(Signal::Format(set)) => [&[tag::FORMAT][..], &format(set)].concat(),
    });
}

fn decode_input(tag: u8, take: &mut Take) -> Result<Input> {
    let word = |take: &mut Take| anyhow::Ok(u16::from_le_bytes([take.byte()?, take.byte()?]));
    let format = |take: &mut Take| anyhow::Ok(Format { divisor: word(take)?, frame: take.byte()? });
    Ok(match tag {
        tag::KEY => {
            Input::Key(Key::from_code(take.byte()?).context("an unknown key")?, take.byte()? != 0)
        }
        tag::MOUSE => Input::Mouse { x: word(take)?, y: word(take)?, buttons: take.byte()? },
        tag::JOYSTICK => {
            Input::Joystick { x: take.byte()? as i8, y: take.byte()? as i8, buttons: take.byte()? }
        }
        tag::BYTE => Input::Serial(Signal::Byte(take.byte()?, None)),
        tag::FRAMED_BYTE => Input::Serial(Signal::Byte(take.byte()?, Some(format(take)?))),
        tag::LINES => Input::Serial(Signal::Lines(Lines::from_bits_truncate(take.byte()?))),
        _ => Input::Serial(Signal::Format(format(take)?)),
    })
}

fn encode_access(access: &FileAccess, out: &mut Vec<u8>) {
    let mut begin = |tag: u8, name: &FileName| {
        out.extend([tag, matches!(name, FileName::Argument(_)).into()]);
        out.block(name.as_str().as_bytes());
    };
    match access {
        FileAccess::Read(name, contents) => {
            begin(tag::READ, name);
            let (outcome, bytes): (u8, &[u8]) = match contents {
                Contents::Missing => (0, &[]),
                Contents::Unchanged => (1, &[]),
                Contents::Bytes(bytes) => (2, bytes),
                Contents::Unreadable(cause) => (3, cause.as_bytes()),
            };
            out.push(outcome);
            out.block(bytes);
        }
        FileAccess::Write(name, result) => {
            begin(tag::WRITE, name);
            out.number(result.as_ref().err().map_or(0, |(index, _)| *index as u64 + 1));
            out.block(result.as_ref().err().map_or(&[], |(_, cause)| cause.as_bytes()));
        }
        FileAccess::List(folder, names) => {
            begin(tag::LIST, &FileName::Dos(folder.clone()));
            out.texts(names.iter());
        }
    }
}

fn decode_access(tag: u8, take: &mut Take) -> Result<FileAccess> {
    let name = [FileName::Dos, FileName::Argument][take.count(1)?](take.text()?);
    Ok(match tag {
        tag::READ => {
            let contents = match (take.count(3)?, take.block()?) {
                (0, _) => Contents::Missing,
                (1, _) => Contents::Unchanged,
                (2, bytes) => Contents::Bytes(bytes.to_vec()),
                (_, cause) => Contents::Unreadable(String::from_utf8_lossy(cause).into_owned()),
            };
            FileAccess::Read(name, contents)
        }
        tag::WRITE => {
            let (failed, cause) = (take.count(u16::MAX.into())?, take.text()?);
            FileAccess::Write(
                name,
                failed.checked_sub(1).map_or(Ok(()), |index| Err((index, cause))),
            )
        }
        tag::LIST => FileAccess::List(name.as_str().to_owned(), take.texts()?),
        _ => bail!("a record is of an unknown kind"),
    })
}

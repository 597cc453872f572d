//! The player's screen, in 80 by 50 text: a meter for each channel, the notes scrolling past a
//! keyboard, and the song's progress.

use std::collections::VecDeque;

use vhw::text::to_cp437;
use vhw::{MILLISECOND, Nanos, Pc, Registers, SECOND};
use vhw_music::{Card, Meter, Song, Status};

const COLUMNS: usize = 80;
const ROWS: usize = 50;
const TEXT_MEMORY: u32 = 0xB_8000;
const INPUT_STATUS: u16 = 0x3DA;

/// Colours 0 to 15. The first eight can be backgrounds, and the last seven mark the channels.
#[rustfmt::skip]
const PALETTE: [[u8; 3]; 16] = [
    [2, 3, 8], [5, 8, 19], [9, 13, 26], [10, 20, 42], [22, 27, 40], [40, 45, 54], [4, 5, 13], [52, 54, 58],
    [63, 63, 63], [16, 56, 28], [63, 55, 18], [63, 20, 22], [20, 50, 63], [56, 28, 60], [63, 38, 14], [34, 36, 63],
];
const NIGHT: u8 = 0;
const PANEL: u8 = 1;
const UNLIT: u8 = 2;
const BANNER: u8 = 3;
const DIM: u8 = 4;
const TEXT: u8 = 5;
const LANE: u8 = 6;
const IVORY: u8 = 7;
const WHITE: u8 = 8;
const GREEN: u8 = 9;
const YELLOW: u8 = 10;
const RED: u8 = 11;
const CYAN: u8 = 12;

const FIRST_METER: usize = 7;
const SEGMENTS: usize = 36;
const KEYS: usize = 76;
const LOWEST_KEY: u8 = 28;
const PROGRESS: usize = 45;
/// How often the notes move down a row.
const SCROLL: Nanos = 70 * MILLISECOND;

pub struct Screen {
    /// A character and its colours.
    cells: Vec<[u8; 2]>,
    length: Nanos,
    /// Each meter's level and peak, which fall slowly.
    needles: Vec<(u8, u8)>,
    /// The colour of each key, from now back.
    history: VecDeque<[Option<u8>; KEYS]>,
    scrolled: u64,
}

fn channel_colour(channel: usize) -> u8 {
    GREEN + (channel % 7) as u8
}

fn note_name(note: u8) -> String {
    let name = 2 * usize::from(note % 12);
    format!("{}{}", &"C-C#D-D#E-F-F#G-G#A-A#B-"[name..name + 2], (note / 12).saturating_sub(1))
}

fn clock(time: Nanos) -> String {
    format!("{:2}:{:02}", time / SECOND / 60, time / SECOND % 60)
}

impl Screen {
    pub fn open(pc: &mut Pc, file: &str, song: &Song, card: Option<Card>) -> Screen {
        const LOAD_8_BY_8_FONT: u16 = 0x1112;
        const SET_CURSOR_SHAPE: u16 = 0x0100;
        pc.set_mode(3);
        pc.int10(Registers { ax: LOAD_8_BY_8_FONT, ..Registers::default() });
        pc.int10(Registers { ax: SET_CURSOR_SHAPE, cx: 0x2000, ..Registers::default() });
        pc.inb(INPUT_STATUS);
        (0..16)
            .flat_map(|colour| [colour, colour])
            .chain([0x20])
            .for_each(|byte| pc.outb(0x3C0, byte));
        pc.outb(0x3C8, 0);
        PALETTE.as_flattened().iter().for_each(|&level| pc.outb(0x3C9, level));

        let cells = vec![[b' ', NIGHT << 4]; COLUMNS * ROWS];
        let (needles, history) = Default::default();
        let mut screen = Screen { cells, length: song.length(), needles, history, scrolled: 0 };
        let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let title = if song.title().is_empty() { name } else { song.title() };
        let card = card.map_or("no card".into(), |card| card.to_string());
        for row in 0..3 {
            screen.put(0, row, WHITE, BANNER, &" ".repeat(COLUMNS));
        }
        screen.put(2, 1, WHITE, BANNER, &format!("{title:.64}"));
        screen.put(69, 1, CYAN, BANNER, "vhw music");
        screen.put(0, 3, BANNER, NIGHT, &"▀".repeat(COLUMNS));
        screen.put(2, 4, TEXT, NIGHT, &format!("{name:.46}"));
        screen.put(50, 4, DIM, NIGHT, &format!("{:>28}", format!("{} on {card}", song.format())));
        screen.put(
            2,
            FIRST_METER - 1,
            DIM,
            NIGHT,
            &format!("   {:23}note {:8}level", "instrument", "  pan"),
        );
        screen
    }

    fn put(&mut self, column: usize, row: usize, ink: u8, paper: u8, text: &str) {
        let cells = &mut self.cells[row * COLUMNS..][column..COLUMNS];
        for (cell, character) in cells.iter_mut().zip(text.chars()) {
            *cell = [to_cp437(character).unwrap_or(b'?'), paper << 4 | ink];
        }
    }

    /// Meters are double-spaced while there is room.
    fn meter_row(&self, channel: usize) -> usize {
        FIRST_METER + 1 + channel * if self.needles.len() <= 12 { 2 } else { 1 }
    }

    fn meter(&mut self, channel: usize, meter: &Meter) {
        let (level, peak) = &mut self.needles[channel];
        // The square root is nearer to how loud a level seems.
        *level = level.saturating_sub(7).max((u32::from(meter.level) * 255).isqrt() as u8);
        *peak = peak.saturating_sub(1).max(*level);
        let [lit, peak] = [*level, *peak].map(|level| usize::from(level) * SEGMENTS / 255);
        let row = self.meter_row(channel);
        let (ink, colour) = if lit > 0 { (WHITE, channel_colour(channel)) } else { (DIM, DIM) };
        let note = meter.note.map_or("···".into(), note_name);
        self.put(2, row, channel_colour(channel), PANEL, &format!("{:2}", channel + 1));
        self.put(5, row, ink, PANEL, &format!("{:.22}", meter.instrument));
        self.put(28, row, colour, PANEL, &note);
        self.put(33, row, UNLIT, PANEL, "───┼───");
        self.put(33 + ((i32::from(meter.pan) + 117) * 6 / 200) as usize, row, TEXT, PANEL, "■");
        for segment in 0..SEGMENTS {
            let ink = match segment * 100 / SEGMENTS {
                _ if segment >= lit && segment + 1 != peak => UNLIT,
                ..60 => GREEN,
                60..85 => YELLOW,
                _ => RED,
            };
            self.put(41 + segment, row, ink, PANEL, "■");
        }
    }

    fn notes(&mut self, status: &Status) {
        if std::mem::replace(&mut self.scrolled, status.elapsed / SCROLL + 1) != self.scrolled {
            let mut keys = [None; KEYS];
            for (channel, meter) in
                status.meters.iter().enumerate().filter(|(_, meter)| meter.level > 12)
            {
                let key = meter
                    .note
                    .and_then(|note| keys.get_mut(usize::from(note.checked_sub(LOWEST_KEY)?)));
                key.into_iter().for_each(|key| *key = Some(channel_colour(channel)));
            }
            self.history.push_front(keys);
            self.history.truncate(ROWS);
        }
        let top = self.meter_row(status.meters.len()) + 1;
        for key in 0..KEYS {
            let black = matches!((key + usize::from(LOWEST_KEY)) % 12, 1 | 3 | 6 | 8 | 10);
            for (age, row) in (top..PROGRESS - 1).enumerate() {
                let sounded = self.history.get(age.saturating_sub(1)).and_then(|keys| keys[key]);
                let paper = match age {
                    0 if black => NIGHT,
                    0 | 1 => IVORY,
                    _ if black => NIGHT,
                    _ => LANE,
                };
                let mark = sounded.map_or(" ", |_| if age < 2 { "█" } else { "▐" });
                self.put(2 + key, row, sounded.unwrap_or(paper), paper, mark);
            }
        }
    }

    /// Draws the song as it is now, in the next retrace.
    pub fn show(&mut self, pc: &mut Pc, status: &Status, paused: bool, volume: u8) {
        const BAR: usize = 64;
        self.needles.resize(status.meters.len(), (0, 0));
        for row in FIRST_METER..self.meter_row(status.meters.len()) {
            self.put(1, row, TEXT, PANEL, &" ".repeat(COLUMNS - 2));
        }
        for (channel, meter) in status.meters.iter().enumerate() {
            let mut meter = meter.clone();
            meter.level *= u8::from(!paused);
            self.meter(channel, &meter);
        }
        self.notes(status);
        let halves = (2 * BAR as u64 * status.elapsed / self.length.max(1)) as usize;
        let bar = "█".repeat(halves / 2) + &"▌".repeat(halves % 2);
        self.put(2, PROGRESS, WHITE, NIGHT, &clock(status.elapsed));
        self.put(8, PROGRESS, CYAN, UNLIT, &format!("{bar:BAR$.BAR$}"));
        self.put(73, PROGRESS, TEXT, NIGHT, &clock(self.length));
        let action = if paused { "Space: go on" } else { "Space: pause" };
        let keys = format!("  {action}     Up, Down: volume {volume:3}%     Esc: quit");
        for (row, text) in (ROWS - 3..).zip(["", &keys, ""]) {
            self.put(0, row, TEXT, PANEL, &format!("{text:COLUMNS$}"));
        }
        vhw_drivers::retrace::wait(pc);
        pc.write(TEXT_MEMORY, self.cells.as_flattened());
    }
}

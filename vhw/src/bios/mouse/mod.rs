//! The mouse driver, INT 33h, after Microsoft's version 6.26.
//!
//! The pointer is wherever the host's is, so a reset does not centre it, and sensitivity changes
//! nothing. Function 4 puts it at a distance from the host's, which it keeps until it is pushed
//! against an edge. A mickey is a pixel.
//!
//! While a cursor is shown or an event handler is set, the mouse interrupts on IRQ 12.

mod cursor;

use super::data::{CHARACTER_HEIGHT, COLUMNS, MODE};
use super::registers::{CpuRegisters, FarPointer, Missing, Served, bytes_of};
use crate::machine::Pc;
use cursor::{Cover, Looks};

pub(super) const IRQ: u8 = 12;
/// Among the events. Each button's press and release follow it.
const MOVED: u16 = 0x01;
const BUTTONS: u16 = 3;
const VERSION: u16 = 0x0626;
const PS2_MOUSE: u16 = 0x0400;

#[derive(Clone, Copy, Default)]
struct Clicks {
    count: u16,
    at: [u16; 2],
}

/// All that a program sets.
struct Settings {
    /// How many more times the cursor has been hidden than shown.
    hidden: u16,
    looks: Looks,
    /// The least and the greatest place on each axis, which are signed.
    bounds: [[u16; 2]; 2],
    /// What function 4 has added to the host's place, which is signed.
    offset: [u16; 2],
    events: u16,
    handler: FarPointer,
    sensitivity: [u16; 3],
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            hidden: 1,
            looks: Looks::default(),
            bounds: [[0, i16::MAX as u16]; 2],
            offset: [0; 2],
            events: 0,
            handler: [0; 2],
            sensitivity: [50; 3],
        }
    }
}

impl Settings {
    /// In the order in which functions 16h and 17h keep them.
    fn words(&mut self) -> Vec<&mut u16> {
        let Settings { hidden, looks, bounds, offset, events, handler, sensitivity } = self;
        let arrays = [bounds.as_flattened_mut(), offset, handler, sensitivity];
        [hidden, events]
            .into_iter()
            .chain(arrays.into_iter().flatten())
            .chain(looks.words())
            .collect()
    }
}

#[derive(Default)]
pub(crate) struct Mouse {
    /// The host's pointer, in pixels of the mode.
    at: [u16; 2],
    buttons: u8,
    /// Releases, then presses, of each button since they were last asked for.
    clicks: [[Clicks; 3]; 2],
    motion_from: [u16; 2],
    /// The events that IRQ 12 is raised for.
    pending: u16,
    settings: Settings,
    cover: Option<Cover>,
}

impl Mouse {
    pub fn set(&mut self, at: [u16; 2], buttons: u8) {
        let mut events = if at == self.at { 0 } else { MOVED };
        for button in (0..3).filter(|button| (buttons ^ self.buttons) >> button & 1 == 1) {
            let down = usize::from(buttons >> button & 1);
            let clicks = &mut self.clicks[down][button];
            *clicks = Clicks { count: clicks.count.saturating_add(1), at };
            events |= 4 << (2 * button) >> down;
        }
        let watched = self.settings.events | if self.settings.hidden == 0 { MOVED } else { 0 };
        self.pending |= events & watched;
        self.at = at;
        self.buttons = buttons & 7;
    }

    pub fn irq_lines(&self) -> u16 {
        u16::from(self.pending != 0) << IRQ
    }

    /// A mode set has wiped the cursor, which stays hidden.
    pub(super) fn lose_cursor(&mut self) {
        self.cover = None;
        self.settings.hidden = self.settings.hidden.max(1);
    }

    fn motion(&self) -> [u16; 2] {
        [0, 1].map(|axis| self.at[axis].wrapping_sub(self.motion_from[axis]))
    }
}

/// How the mode's pixels become the driver's units.
#[derive(Clone, Copy)]
struct Grid {
    /// The pixels in a step on each axis: one, or a character.
    pixels: [i32; 2],
    /// The units in a step.
    units: [i32; 2],
    /// The steps in the picture.
    size: [i32; 2],
}

impl Grid {
    fn current(pc: &mut Pc) -> Grid {
        let (text, narrow) = (matches!(pc.peek(MODE), 0..=3 | 7), pc.peek(COLUMNS) == 40);
        let (shape, across) = (pc.picture_shape(), 1 + i32::from(narrow));
        let (pixels, units) = if text {
            let height = (*pc.variable(CHARACTER_HEIGHT)).max(1);
            ([shape.character_width.into(), height.into()], [8 * across, 8])
        } else {
            ([1, 1], [across, 1])
        };
        Grid { pixels, units, size: [0, 1].map(|axis| i32::from(shape.size[axis]) / pixels[axis]) }
    }

    fn units_of(self, at: [u16; 2], axis: usize) -> i32 {
        i32::from(at[axis]) / self.pixels[axis] * self.units[axis]
    }

    /// The greatest place on an axis.
    fn edge(self, axis: usize) -> i32 {
        self.size[axis] * self.units[axis] - 1
    }

    /// Where the driver has the pointer when the host's is `at` a pixel.
    fn place(self, at: [u16; 2], settings: &mut Settings) -> [u16; 2] {
        [0, 1].map(|axis| {
            let [low, high] = settings.bounds[axis].map(|bound| i32::from(bound as i16));
            let (host, offset) = (self.units_of(at, axis), i32::from(settings.offset[axis] as i16));
            let far =
                if high == i16::MAX.into() { self.edge(axis) + 1 - self.units[axis] } else { high };
            let offset = offset.clamp((low - host).min(0), (far - host).max(0));
            settings.offset[axis] = offset as u16;
            (host + offset).max(low).min(high) as u16
        })
    }
}

impl Pc {
    /// Does the mouse driver's work for IRQ 12: moves its cursor, and lowers the line.
    ///
    /// If one of the events that INT 33h function 0Ch asked for has happened, it returns the segment
    /// and offset of that handler, and the registers to call it with. A native program hooks IRQ 12,
    /// calls this, and handles the event there.
    pub fn mouse_event(&mut self) -> Option<((u16, u16), CpuRegisters)> {
        let pending = std::mem::take(&mut self.bios.mouse.pending);
        self.rewire();
        let grid = Grid::current(self);
        redraw(self, grid);
        let mouse = &mut self.bios.mouse;
        let ([cx, dx], [si, di]) = (grid.place(mouse.at, &mut mouse.settings), mouse.motion());
        let (ax, bx) = (pending & mouse.settings.events, mouse.buttons.into());
        let [offset, segment] = mouse.settings.handler;
        let registers = CpuRegisters { ax, bx, cx, dx, si, di, ..CpuRegisters::default() };
        (ax != 0).then_some(((segment, offset), registers))
    }
}

pub(super) fn call(pc: &mut Pc, r: &mut CpuRegisters) -> Served {
    let (function, grid) = (r.ax, Grid::current(pc));
    let mouse = &mut pc.bios.mouse;
    let settings = &mut mouse.settings;
    match function {
        0x00 | 0x21 => {
            *settings = Settings::default();
            mouse.clicks = Default::default();
            mouse.motion_from = mouse.at;
            [r.ax, r.bx] = [0xFFFF, BUTTONS];
        }
        0x01 => settings.hidden = settings.hidden.saturating_sub(1),
        0x02 => settings.hidden = settings.hidden.saturating_add(1),
        0x03 => {
            [r.cx, r.dx] = grid.place(mouse.at, settings);
            r.bx = mouse.buttons.into();
        }
        0x04 => {
            for (axis, wanted) in [r.cx, r.dx].into_iter().enumerate() {
                let wanted = i32::from(wanted as i16) / grid.units[axis] * grid.units[axis];
                settings.offset[axis] = (wanted - grid.units_of(mouse.at, axis)) as u16;
            }
        }
        0x05 | 0x06 => {
            let clicks = &mut mouse.clicks[usize::from(function == 5)][usize::from(r.bx.min(2))];
            // A place in the past must not wear the offset down.
            let offset = settings.offset;
            [r.cx, r.dx] = grid.place(clicks.at, settings);
            settings.offset = offset;
            [r.ax, r.bx] = [mouse.buttons.into(), std::mem::take(&mut clicks.count)];
        }
        0x07 | 0x08 => {
            let bounds = if r.cx as i16 <= r.dx as i16 { [r.cx, r.dx] } else { [r.dx, r.cx] };
            settings.bounds[usize::from(function == 8)] = bounds;
        }
        0x09 => cursor::load_shape(pc, r),
        0x0A => settings.looks.text = [r.bx, r.cx, r.dx],
        0x0B => {
            [r.cx, r.dx] = mouse.motion();
            mouse.motion_from = mouse.at;
        }
        0x0C | 0x14 => {
            let former = [settings.events, settings.handler[0], settings.handler[1]];
            settings.events = r.cx;
            settings.handler = [r.dx, r.es];
            if function == 0x14 {
                [r.cx, r.dx, r.es] = former;
            }
        }
        // The light pen, the speed, the interrupt rate, and turning the driver on.
        0x0D..=0x0F | 0x13 | 0x1C | 0x20 => {}
        // A region to keep out of until the cursor is next shown: it keeps out of all.
        0x10 => settings.hidden = settings.hidden.max(1),
        0x15 => r.bx = 2 * settings.words().len() as u16,
        0x16 => {
            let words: Vec<u16> = settings.words().into_iter().map(|word| *word).collect();
            pc.write(r.in_es(r.dx), &bytes_of(&words));
        }
        0x17 => {
            let mut restored = Settings::default();
            for (address, word) in (r.in_es(r.dx)..).step_by(2).zip(restored.words()) {
                *word = pc.peek_word(address);
            }
            pc.bios.mouse.settings = restored;
        }
        0x1A => settings.sensitivity = [r.bx, r.cx, r.dx].map(|value| value.min(100)),
        0x1B => [r.bx, r.cx, r.dx] = settings.sensitivity,
        0x1D => settings.looks.page = r.bx,
        0x1E => r.bx = settings.looks.page,
        // English.
        0x23 => r.bx = 0,
        0x24 => [r.bx, r.cx] = [VERSION, PS2_MOUSE],
        0x26 => [r.bx, r.cx, r.dx] = [0, grid.edge(0) as u16, grid.edge(1) as u16],
        _ => return Err(Missing::Subfunction),
    }
    if matches!(function, 0x01 | 0x0C | 0x14 | 0x17) {
        pc.set_masked(IRQ, false);
    }
    if matches!(function, 0x00..=0x02 | 0x04 | 0x07..=0x0A | 0x10 | 0x17 | 0x1D | 0x21) {
        redraw(pc, grid);
    }
    Ok(())
}

/// Takes the cursor off the screen, and draws it where the pointer is unless it is hidden.
fn redraw(pc: &mut Pc, grid: Grid) {
    pc.without_interrupts(|pc| {
        let mouse = &mut pc.bios.mouse;
        let place = grid.place(mouse.at, &mut mouse.settings);
        let step = [0, 1].map(|axis| i32::from(place[axis] as i16) / grid.units[axis]);
        let shown = (mouse.settings.hidden == 0).then_some((mouse.settings.looks, step));
        let cover = mouse.cover.take();
        pc.bios.mouse.cover = cursor::replace(pc, cover, shown);
    });
}

//! The card's ports in 3B0h-3DFh, and which writes the beam must be brought up to date for.

use super::Video;
use super::extension::{BANK_PORT, BANKS};
use super::general::{MiscOutput, Status0, Status1};
use crate::clock::{NEVER, Nanos};
use crate::spec::Adapter;

const ATTRIBUTE: u16 = 0x3C0;
const ATTRIBUTE_READ: u16 = 0x3C1;
const MISC_OUTPUT: u16 = 0x3C2;
const INPUT_STATUS_0: u16 = 0x3C2;
const VIDEO_ENABLE: u16 = 0x3C3;
const SEQUENCER_INDEX: u16 = 0x3C4;
const SEQUENCER_DATA: u16 = 0x3C5;
const PEL_MASK: u16 = 0x3C6;
const DAC_READ_ADDRESS: u16 = 0x3C7;
const DAC_STATE: u16 = 0x3C7;
const DAC_WRITE_ADDRESS: u16 = 0x3C8;
const DAC_DATA: u16 = 0x3C9;
const FEATURE_CONTROL_READ: u16 = 0x3CA;
const MISC_OUTPUT_READ: u16 = 0x3CC;
const GRAPHICS_INDEX: u16 = 0x3CE;
const GRAPHICS_DATA: u16 = 0x3CF;
const CRTC_INDEX: u16 = 0x3D4;
const CRTC_DATA: u16 = 0x3D5;
const INPUT_STATUS_1: u16 = 0x3DA;
const FEATURE_CONTROL: u16 = 0x3DA;

/// Two CRTC indices that IBM left out of the manual, by which resident programs save the card's state.
const LATCH_READ_BACK: u8 = 0x22;
const ATTRIBUTE_STATE: u8 = 0x24;

impl Video {
    /// Reads a port in 3B0h-3DFh.
    pub fn read(&mut self, port: u16, now: Nanos) -> u8 {
        let (port, ega) = (self.as_colour_port(port), self.units.is_ega());
        let units = &mut self.units;
        match port {
            INPUT_STATUS_1 => {
                units.attribute.expect_index();
                self.beam.status(now).bits()
            }
            INPUT_STATUS_0 => {
                let mut status = Status0::empty();
                status.set(Status0::SWITCH_SENSE, units.misc.switch_sense(ega));
                status.set(Status0::VERTICAL_INTERRUPT, self.vertical_interrupt);
                status.bits()
            }
            CRTC_DATA => match (units.crtc.index, units.extension.read(units.crtc.index)) {
                (_, Some(value)) if units.adapter == Adapter::Svga => value,
                (LATCH_READ_BACK, _) => units.graphics.selected_latch(),
                (ATTRIBUTE_STATE, _) => u8::from(units.attribute.expects_data()) << 7,
                _ => units.crtc.read(ega),
            },
            _ if ega => 0xFF,
            ATTRIBUTE => units.attribute.address(),
            ATTRIBUTE_READ => units.attribute.read(),
            VIDEO_ENABLE => 1,
            SEQUENCER_INDEX => units.sequencer.index,
            SEQUENCER_DATA => units.sequencer.read(),
            PEL_MASK => units.dac.pel_mask,
            DAC_STATE => units.dac.state(),
            DAC_WRITE_ADDRESS => units.dac.address(),
            DAC_DATA => units.dac.read(),
            FEATURE_CONTROL_READ => units.feature_control,
            MISC_OUTPUT_READ => units.misc.bits(),
            BANK_PORT if units.adapter == Adapter::Svga => units.extension.bank,
            GRAPHICS_INDEX => units.graphics.index,
            GRAPHICS_DATA => units.graphics.read(),
            CRTC_INDEX => units.crtc.index,
            _ => 0xFF,
        }
    }

    /// Writes a port in 3B0h-3DFh. It may move [`Video::frame_due`], but only to after `now`.
    pub fn write(&mut self, port: u16, value: u8, now: Nanos) {
        let (port, ega) = (self.as_colour_port(port), self.units.is_ega());
        let units = &mut self.units;
        match port {
            SEQUENCER_INDEX => units.sequencer.index = value & 0x07,
            SEQUENCER_DATA if units.sequencer.selects_display_register() => {
                self.reprogram(now, |video| video.units.sequencer.write(value, ega));
            }
            SEQUENCER_DATA => units.sequencer.write(value, ega),
            GRAPHICS_INDEX => units.graphics.index = value & 0x0F,
            GRAPHICS_DATA if units.graphics.would_change_display(value) => {
                self.reprogram(now, |video| video.units.graphics.write(value, ega));
            }
            GRAPHICS_DATA => units.graphics.write(value, ega),
            CRTC_INDEX => units.crtc.index = value & if ega { 0x1F } else { 0x3F },
            CRTC_DATA => self.reprogram(now, |video| video.write_crtc(value)),
            MISC_OUTPUT => {
                self.reprogram(now, |video| video.units.misc = MiscOutput::from_bits_retain(value));
                self.scan_out.colours_changed();
            }
            ATTRIBUTE => self.reprogram(now, |video| video.write_attribute(value)),
            // The EGA does not decode address bit 0 here, so a word write sets a register.
            ATTRIBUTE_READ if ega => self.reprogram(now, |video| video.write_attribute(value)),
            FEATURE_CONTROL => units.feature_control = value & 0x0B,
            BANK_PORT if units.adapter == Adapter::Svga => units.extension.bank = value % BANKS,
            _ if ega => {}
            DAC_READ_ADDRESS => units.dac.start_reading(value),
            DAC_WRITE_ADDRESS => units.dac.start_writing(value),
            DAC_DATA => self.write_dac(value, now),
            PEL_MASK => {
                self.catch_up(now);
                self.units.dac.pel_mask = value;
                self.scan_out.colours_changed();
            }
            _ => {}
        }
    }

    /// The first time after `now` at which a read of `port`, masked, may give another value or
    /// have another effect than the read just made. `now` if that is not known.
    pub fn steady_until(&self, port: u16, mask: u8, now: Nanos) -> Nanos {
        match self.as_colour_port(port) {
            INPUT_STATUS_1 => self.beam.next_edge(Status1::from_bits_truncate(mask), now),
            DAC_DATA => now,
            _ => NEVER,
        }
    }

    /// Swaps 3Bxh and 3Dxh while the card is set to monochrome addresses.
    #[inline]
    fn as_colour_port(&self, port: u16) -> u16 {
        let swapped = !self.units.misc.contains(MiscOutput::COLOUR_PORTS) && port & 0xF0 != 0xC0;
        if swapped { port ^ (0x3B0 ^ 0x3D0) } else { port }
    }

    /// Makes a change that the lines from `now` on will show.
    fn reprogram(&mut self, now: Nanos, change: impl FnOnce(&mut Video)) {
        self.run(now);
        let was_armed = self.units.crtc.interrupt_armed();
        change(self);
        self.scan_out.layout_changed();
        self.retime(now);
        let armed = self.units.crtc.interrupt_armed();
        self.interrupt_changed = was_armed || armed;
        self.interrupt_due = if armed && !self.vertical_interrupt {
            self.beam.next_start_of(self.beam.timing().interrupt_line(), self.beam.position(now))
        } else {
            NEVER
        };
    }

    fn write_crtc(&mut self, value: u8) {
        let units = &mut self.units;
        units.crtc.write(value, units.is_ega());
        if units.adapter == Adapter::Svga {
            units.extension.write(units.crtc.index, value);
        }
        self.vertical_interrupt &= !units.crtc.interrupt_cleared();
    }

    fn write_attribute(&mut self, value: u8) {
        let written = self.units.attribute.write(value, self.units.is_ega());
        self.scan_out.colours_changed();
        if let (Some(register), Some(tags)) = (written, &mut self.tags) {
            tags.palette[register] = tags.current;
        }
    }

    fn write_dac(&mut self, value: u8, now: Nanos) {
        self.catch_up(now);
        if let Some(entry) = self.units.dac.write(value) {
            self.scan_out.colours_changed();
            if let Some(tags) = &mut self.tags {
                tags.dac[entry] = tags.current;
            }
        }
    }
}

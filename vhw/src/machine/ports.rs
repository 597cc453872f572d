//! The I/O space: which chip has each port.

use super::a20::SYSTEM_CONTROL_A;
use super::{Pc, Site};
use crate::clock::{MICROSECOND, NEVER, Nanos};
use crate::host::{Activity, BusOperation};
use crate::rtc;
use std::panic::Location;

const ACCESS: Nanos = MICROSECOND;

#[derive(Clone, Copy)]
enum Device {
    Pic,
    Timer,
    KeyboardData,
    KeyboardControl,
    Rtc,
    SystemControl,
    GamePort,
    Video,
    Serial,
    /// The DMA controllers and sound cards, and every port that nothing has.
    Sound,
}

impl Pc {
    /// Reads a port. One that no chip has reads FFh.
    pub fn inb(&mut self, port: u16) -> u8 {
        let value = self.read_port(port);
        self.dispatch();
        value
    }

    /// Reads a port and the next, low byte first, with no interrupt between them.
    pub fn inw(&mut self, port: u16) -> u16 {
        let bytes = [self.read_port(port), self.read_port(port.wrapping_add(1))];
        self.dispatch();
        u16::from_le_bytes(bytes)
    }

    /// Writes a port.
    #[track_caller]
    pub fn outb(&mut self, port: u16, value: u8) {
        self.pass(ACCESS);
        self.write_port(port, value, Location::caller());
        self.log(BusOperation::Out(port, value));
        self.dispatch();
    }

    /// Writes a port and the next, low byte first, as one indivisible access.
    #[track_caller]
    pub fn outw(&mut self, port: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.pass(ACCESS);
        self.write_port(port, low, Location::caller());
        self.write_port(port.wrapping_add(1), high, Location::caller());
        self.log(BusOperation::OutWord(port, value));
        self.dispatch();
    }

    /// Polls until `inb(port) & mask == value`.
    ///
    /// It ends at exactly the time at which the loop would, but skips the reads that cannot differ.
    pub fn wait_port(&mut self, port: u16, mask: u8, value: u8) {
        self.poll_port(port, mask, value, NEVER);
    }

    /// [`Pc::wait_port`], giving up after `timeout`. Returns whether the value came.
    pub fn poll_port(&mut self, port: u16, mask: u8, value: u8, timeout: Nanos) -> bool {
        let deadline = self.now.saturating_add(timeout);
        loop {
            let found = self.read_port(port) & mask == value;
            let handled = self.interrupts.handled;
            self.dispatch();
            if found || self.now >= deadline || self.is_stopping() {
                return found;
            }
            if handled == self.interrupts.handled {
                let limit = self.steady_until(port, mask).min(self.schedule.due).min(deadline);
                self.now += limit.saturating_sub(self.now + 1) / ACCESS * ACCESS;
            }
        }
    }

    #[inline]
    fn device(&self, port: u16) -> Device {
        match port {
            0x3B0..=0x3DF => Device::Video,
            0x20 | 0x21 | 0xA0 | 0xA1 => Device::Pic,
            0x40..=0x43 | 0x61 => Device::Timer,
            0x60 => Device::KeyboardData,
            0x64 => Device::KeyboardControl,
            rtc::INDEX_PORT | rtc::DATA_PORT => Device::Rtc,
            SYSTEM_CONTROL_A => Device::SystemControl,
            _ if self.serial.decodes(port) => Device::Serial,
            0x200..=0x207 => Device::GamePort,
            _ => Device::Sound,
        }
    }

    pub(super) fn port_activity(&self, port: u16) -> Activity {
        match self.device(port) {
            Device::Video if (0x3C6..=0x3C9).contains(&port) => Activity::PALETTE,
            Device::Video => Activity::VIDEO_PORT,
            Device::Sound => Activity::SOUND_PORT,
            _ => Activity::OTHER_PORT,
        }
    }

    fn read_port(&mut self, port: u16) -> u8 {
        self.pass(ACCESS);
        let (now, device) = (self.now, self.device(port));
        let value = match device {
            Device::Video => self.video.read(port, now),
            Device::Pic => self.pics.read(port),
            Device::Timer => self.timer.read(port, now, &mut self.sound),
            Device::KeyboardData => self.keyboard.read_data(now),
            Device::KeyboardControl => self.keyboard.read_status(),
            Device::Rtc => self.rtc.read(port, now),
            Device::SystemControl => self.read_system_control(),
            Device::GamePort => self.game_port.read(now),
            Device::Serial => self.serial.read(port, now),
            Device::Sound => self.sound.read(port, now, &mut self.ram),
        };
        if !matches!(device, Device::Video | Device::GamePort) {
            self.rewire();
        }
        self.log(BusOperation::In(port, value));
        value
    }

    #[inline]
    fn write_port(&mut self, port: u16, value: u8, site: Site) {
        let now = self.now;
        match self.device(port) {
            Device::Video => {
                if self.tags.is_some() {
                    self.tag_port_write(site);
                }
                self.video.write(port, value, now);
                if !self.video.take_interrupt_change() {
                    // A due time that is too early is harmless.
                    return self.schedule.due = self.schedule.due.min(self.video.frame_due());
                }
            }
            Device::Pic => self.write_pic(port, value),
            Device::Timer => self.timer.write(port, value, now, &mut self.sound),
            Device::KeyboardData => {
                self.keyboard.write_data(value, now);
                self.follow_processor_lines(false);
            }
            Device::KeyboardControl => {
                self.keyboard.write_command(value, now);
                self.follow_processor_lines(false);
            }
            Device::Rtc => self.rtc.write(port, value, now),
            Device::SystemControl => self.write_system_control(value),
            Device::GamePort => self.game_port.fire(now),
            Device::Serial => self.serial.write(port, value, now),
            Device::Sound => {
                let lines = self.sound.irq_lines();
                self.sound.write(port, value, now, &mut self.ram);
                if self.sound.irq_lines() == lines {
                    return self.schedule.due = self.schedule.due.min(self.sound.next_event());
                }
            }
        }
        self.rewire();
    }

    #[cold]
    fn tag_port_write(&mut self, site: Site) {
        self.video.set_tag(self.tag(site));
    }

    /// Until when further reads of `port` would give the same masked value and do nothing new.
    pub(super) fn steady_until(&self, port: u16, mask: u8) -> Nanos {
        match self.device(port) {
            Device::Video => self.video.steady_until(port, mask, self.now),
            Device::Timer if port == 0x61 => self.timer.port_b_steady_until(mask),
            Device::Pic | Device::Timer | Device::Rtc => self.now,
            Device::KeyboardData | Device::KeyboardControl | Device::SystemControl => NEVER,
            Device::GamePort => self.game_port.steady_until(self.now),
            Device::Serial => self.serial.steady_until(port, mask, self.now),
            Device::Sound => self.sound.steady_until(port, mask, self.now),
        }
    }
}

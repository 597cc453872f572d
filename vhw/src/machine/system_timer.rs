//! The 8254 as the AT wires it: channel 0 to IRQ 0, and channels 1 and 2 to port 61h and the speaker.

use crate::clock::{NEVER, Nanos};
use crate::host::{Unit, Voice};
use crate::pit::Pit;
use crate::sound::Sound;

bitflags::bitflags! {
    /// Port 61h.
    #[derive(Clone, Copy)]
    struct PortB: u8 {
        const GATE_2 = 0x01;
        const SPEAKER_DATA = 0x02;
        const PARITY_CHECK_OFF = 0x04;
        const CHANNEL_CHECK_OFF = 0x08;
        const REFRESH = 0x10;
        const OUT_2 = 0x20;
    }
}

const PORT_B: u16 = 0x61;

pub(super) struct SystemTimer {
    pit: Pit,
    port_b: PortB,
    irq: bool,
    irq_changes: Nanos,
    speaker: bool,
}

impl SystemTimer {
    pub fn new() -> SystemTimer {
        let pit = Pit::new();
        let irq_changes = pit.next_change(0);
        SystemTimer { pit, port_b: PortB::empty(), irq: true, irq_changes, speaker: false }
    }

    pub fn irq(&self) -> bool {
        self.irq
    }

    pub fn next_event(&self) -> Nanos {
        self.irq_changes
    }

    pub fn catch_up(&mut self, now: Nanos) {
        self.irq = self.pit.out(0, now);
        self.irq_changes = self.pit.next_change(0);
    }

    /// Gives the speaker every edge up to `now`. It must run before channel 2 is touched.
    pub fn drive_speaker(&mut self, now: Nanos, sound: &mut Sound) {
        while self.port_b.contains(PortB::SPEAKER_DATA) {
            let edge = self.pit.next_change(2);
            if edge > now {
                break;
            }
            self.move_speaker(edge, sound);
        }
    }

    fn move_speaker(&mut self, now: Nanos, sound: &mut Sound) {
        let level = self.pit.out(2, now) && self.port_b.contains(PortB::SPEAKER_DATA);
        if std::mem::replace(&mut self.speaker, level) != level {
            sound.speaker_edge(now, level);
        }
    }

    pub fn read(&mut self, port: u16, now: Nanos, sound: &mut Sound) -> u8 {
        self.drive_speaker(now, sound);
        if port != PORT_B {
            return self.pit.read(port, now);
        }
        let mut value = self.port_b;
        value.set(PortB::REFRESH, self.pit.pulses(1, now) & 1 == 1);
        value.set(PortB::OUT_2, self.pit.out(2, now));
        value.bits()
    }

    pub fn write(&mut self, port: u16, value: u8, now: Nanos, sound: &mut Sound) {
        self.drive_speaker(now, sound);
        if port == PORT_B {
            self.port_b = PortB::from_bits_truncate(value) - PortB::REFRESH - PortB::OUT_2;
            self.pit.set_gate(2, self.port_b.contains(PortB::GATE_2), now);
        } else {
            self.pit.write(port, value, now);
            self.catch_up(now);
        }
        self.move_speaker(now, sound);
    }

    /// When these bits of port 61h may next change, just after a read of it.
    pub fn port_b_steady_until(&self, mask: u8) -> Nanos {
        let mask = PortB::from_bits_truncate(mask);
        let watched = [(PortB::REFRESH, 1), (PortB::OUT_2, 2)].into_iter();
        let changes = watched.filter(|&(bit, _)| mask.contains(bit));
        changes.map(|(_, channel)| self.pit.next_change(channel)).min().unwrap_or(NEVER)
    }

    pub fn inspect(&self) -> Unit {
        Unit::new(
            "8254",
            &[],
            &[0, 2].map(|channel| format!("{channel}: {}", self.pit.describe(channel))),
        )
    }

    /// The speaker, while channel 2 drives it.
    pub fn speaker_voice(&self) -> Option<Voice> {
        let driven = self.port_b.contains(PortB::GATE_2 | PortB::SPEAKER_DATA);
        driven.then(|| Voice { name: "Speaker".into(), level: 255, detail: self.pit.describe(2) })
    }
}

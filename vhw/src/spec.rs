//! Which cards a machine has, and how they are jumpered.

use crate::clock::Nanos;

/// The video card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adapter {
    /// IBM's EGA with 256 KB, on an enhanced colour display.
    Ega,
    /// IBM's VGA.
    Vga,
    /// A VGA with 2 MB, in 64 KB banks or as a linear frame buffer, true colour, and a VESA BIOS.
    Svga,
}

/// The bus, which sets what a byte of memory costs. A port access costs 1 µs on all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bus {
    /// 500 ns a byte of video memory, 10 ns a byte of system memory.
    Isa,
    /// 15 ns a byte of video memory, 2 ns a byte of system memory.
    Pci,
    /// Memory takes no time, as port scripts assume.
    Instant,
}

impl Bus {
    /// The cost of a byte of (video memory, system memory).
    pub(crate) fn byte_costs(self) -> (Nanos, Nanos) {
        match self {
            Bus::Isa => (500, 10),
            Bus::Pci => (15, 2),
            Bus::Instant => (0, 0),
        }
    }
}

/// The model of Sound Blaster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlasterModel {
    /// The 2.0: 8-bit mono, an OPL2, and no mixer.
    Sb2,
    /// The Pro 2: 8-bit stereo, and an OPL3.
    Pro,
    /// The 16: 16-bit stereo on DMA 5, an OPL3, and an MPU-401 at 330h.
    Sb16,
}

impl BlasterModel {
    /// The `BLASTER` variable of such a card.
    pub(crate) fn setting(self, Slot { base, irq }: Slot) -> String {
        let rest = match self {
            BlasterModel::Sb2 => "T3",
            BlasterModel::Pro => "T4",
            BlasterModel::Sb16 => "H5 P330 T6",
        };
        format!("A{base:X} I{irq} D1 {rest}")
    }
}

/// Where a card sits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its first port.
    pub base: u16,
    /// Its interrupt line, 0 to 15.
    pub irq: u8,
}

impl Slot {
    /// The first serial port.
    pub const COM1: Slot = Slot { base: 0x3F8, irq: 4 };
    /// The second serial port.
    pub const COM2: Slot = Slot { base: 0x2F8, irq: 3 };
    /// The third serial port.
    pub const COM3: Slot = Slot { base: 0x3E8, irq: 4 };
    /// The fourth serial port.
    pub const COM4: Slot = Slot { base: 0x2E8, irq: 3 };
    /// The Sound Blaster's factory setting.
    pub const SOUND_BLASTER: Slot = Slot { base: 0x220, irq: 5 };
    /// The UltraSound's usual setting beside a Sound Blaster.
    pub const GUS: Slot = Slot { base: 0x240, irq: 7 };
}

/// A machine's configuration. Start from [`Spec::new`] and change the fields that differ.
///
/// Every machine also has 640 KB of conventional and 7 MB of extended memory, two 8259s, two
/// 8237s, an 8254, a clock, a keyboard, a mouse, a game port, a speaker, COM1 and COM2.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spec {
    /// The video card.
    pub adapter: Adapter,
    /// The bus.
    pub bus: Bus,
    /// A Sound Blaster on DMA 1, with its FM chip also at 388h.
    pub sound_blaster: Option<Slot>,
    /// Which Sound Blaster that is: the 16 unless it is changed.
    pub blaster_model: BlasterModel,
    /// A Gravis UltraSound with 1 MB, on DMA 3.
    pub gus: Option<Slot>,
    /// The 16550 that the cable is plugged into. It replaces COM1 or COM2 if it has their base.
    pub cable: Slot,
    /// Frames have the border, and every scan line of a mode that shows each row twice.
    pub full_raster: bool,
    /// The BIOS stores each key as if Ctrl and Alt were up. It suits a game that knows its keys by
    /// their place, as IBM's BIOS drops such pairs as Ctrl with the comma.
    pub plain_keys: bool,
}

impl Spec {
    /// A machine with both sound cards at their usual settings and the cable on COM1.
    pub const fn new(adapter: Adapter, bus: Bus) -> Spec {
        Spec {
            adapter,
            bus,
            sound_blaster: Some(Slot::SOUND_BLASTER),
            blaster_model: BlasterModel::Sb16,
            gus: Some(Slot::GUS),
            cable: Slot::COM1,
            full_raster: false,
            plain_keys: false,
        }
    }
}

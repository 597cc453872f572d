//! The colours of all that the desktop lays over a picture.

pub const GOLD: u32 = 0xFFD75F;
pub const TEXT: u32 = 0xE8ECFF;
pub const FAINT: u32 = 0x8490C0;
pub const EDGE: u32 = 0x6F86D6;
pub const BAR: u32 = 0x3550B8;
pub const GROUND: u32 = 0x0C1234;
pub const SHADOW: u32 = 0x06091A;

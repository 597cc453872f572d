//! Packets as bytes. Only a packet's first byte has its top bit set, so a reader finds its place
//! again at once after a lost byte.

use vhw::text::printable;
use vhw_drivers::serial::Received;

/// A hello of this version is Bub's, and the only one that its first release accepts.
pub const BUB_VERSION: u8 = 1;
/// One of this version follows a packet with its game's name.
pub const VERSION: u8 = 2;
const NAME_LENGTH: usize = 10;
/// The most moves in a packet.
pub const WINDOW: usize = 13;
/// Moves are numbered modulo this.
pub const SEQUENCE: u8 = 32;

const FIRST_BYTE: u8 = 0x80;
const HELLO: u8 = 14;
const BYE: u8 = 15;
/// In the low bits of a hello's first byte.
const NAME: u8 = 1;
const CHECK_BYTES: usize = 3;

/// What a side asks to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The master.
    Master,
    /// The slave.
    Slave,
    /// Whichever is left.
    Either,
}

/// What a side says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub role: Role,
    pub old_school: bool,
    /// Whether it knows the moves of a [`Series`](crate::Series).
    pub has_lobby: bool,
    /// Whether its last connection ended in silence.
    pub timed_out: bool,
    /// The UART's divisor. TCP would carry unequal speeds without a fault, so it is compared too.
    pub divisor: u16,
}

impl Terms {
    /// The usual terms, at 9600 baud.
    pub const fn new(role: Role) -> Terms {
        Terms { role, old_school: false, has_lobby: true, timed_out: false, divisor: 12 }
    }
}

/// Why a side leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    Quit,
    TimedOut,
    Split,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    /// `nonce` is the sender's random number of 21 bits, and `echo` the last that it has heard, or 0.
    Hello {
        version: u8,
        terms: Terms,
        nonce: u32,
        echo: u32,
    },
    /// Moves of 7 bits, numbered from `first`. The sender has had all moves before number `next`.
    Moves {
        first: u8,
        next: u8,
        moves: Vec<u8>,
    },
    /// The name of the sender's game.
    Game(String),
    Bye(Parting),
}

fn septets(value: u32) -> [u8; 3] {
    [0, 7, 14].map(|shift| (value >> shift) as u8 & 0x7F)
}

fn from_septets(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 7 | u32::from(byte))
}

/// The 21-bit CRC of CAN FD.
fn crc(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0x30_2899;
    let shift = |crc: u32, _| if crc >> 20 == 0 { crc << 1 } else { crc << 1 ^ POLYNOMIAL };
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte) << 13, shift))
}

fn kind(first_byte: u8) -> u8 {
    first_byte >> 3 & 0x0F
}

fn length(first_byte: u8) -> usize {
    let body = match kind(first_byte) {
        HELLO => 11,
        BYE => 0,
        moves => 1 + usize::from(moves),
    };
    1 + body + CHECK_BYTES
}

impl Packet {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = match self {
            Packet::Hello { version, terms, nonce, echo } => {
                let flags = u8::from(terms.old_school) << 2
                    | u8::from(terms.has_lobby) << 3
                    | u8::from(terms.timed_out) << 4;
                let head = [HELLO << 3, *version, terms.role as u8 | flags];
                [head, septets(terms.divisor.into()), septets(*nonce), septets(*echo)].concat()
            }
            Packet::Moves { first, next, moves } => {
                [&[(moves.len() as u8) << 3 | first >> 2, (first & 3) << 5 | next], &moves[..]]
                    .concat()
            }
            Packet::Game(name) => {
                let padded = name.bytes().chain([b' '; NAME_LENGTH]).take(NAME_LENGTH);
                [HELLO << 3 | NAME, VERSION].into_iter().chain(padded).collect()
            }
            Packet::Bye(parting) => vec![BYE << 3 | *parting as u8],
        };
        bytes[0] |= FIRST_BYTE;
        bytes.extend(septets(crc(&bytes)));
        bytes
    }

    fn decode(bytes: &[u8]) -> Option<Packet> {
        let (body, check) = bytes.split_at(bytes.len() - CHECK_BYTES);
        (crc(body) == from_septets(check)).then(|| match kind(body[0]) {
            HELLO if body[0] & 7 == NAME => {
                Packet::Game(printable(String::from_utf8_lossy(&body[2..]).trim()))
            }
            HELLO => {
                let role =
                    [Role::Master, Role::Slave, Role::Either][usize::from(body[2] & 3).min(2)];
                let terms = Terms {
                    role,
                    old_school: body[2] & 4 != 0,
                    has_lobby: body[2] & 8 != 0,
                    timed_out: body[2] & 16 != 0,
                    divisor: from_septets(&body[3..6]) as u16,
                };
                Packet::Hello {
                    version: body[1],
                    terms,
                    nonce: from_septets(&body[6..9]),
                    echo: from_septets(&body[9..]),
                }
            }
            BYE => Packet::Bye(match body[0] & 7 {
                1 => Parting::TimedOut,
                2 => Parting::Split,
                _ => Parting::Quit,
            }),
            _ => Packet::Moves {
                first: (body[0] & 7) << 2 | body[1] >> 5,
                next: body[1] % SEQUENCE,
                moves: body[2..].to_vec(),
            },
        })
    }
}

/// Something arrived that was not part of a whole, undamaged packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invalid;

/// Finds packets in what comes off the line.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    partial: Vec<u8>,
}

impl Reader {
    pub fn take(&mut self, received: Received) -> Result<Option<Packet>, Invalid> {
        let mut bytes = std::mem::take(&mut self.partial);
        match received {
            Received::Byte(byte) if byte >= FIRST_BYTE => {
                self.partial.push(byte);
                if bytes.is_empty() { Ok(None) } else { Err(Invalid) }
            }
            Received::Byte(byte) if !bytes.is_empty() => {
                bytes.push(byte);
                if bytes.len() == length(bytes[0]) {
                    return Packet::decode(&bytes).map(Some).ok_or(Invalid);
                }
                self.partial = bytes;
                Ok(None)
            }
            _ => Err(Invalid),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BYE: Packet = Packet::Bye(Parting::TimedOut);

    fn read(bytes: &[u8]) -> Vec<Packet> {
        let mut reader = Reader::default();
        bytes.iter().filter_map(|&byte| reader.take(Received::Byte(byte)).ok().flatten()).collect()
    }

    #[test]
    fn crc_has_the_catalogued_check_value() {
        assert_eq!(crc(b"123456789"), 0x0E_D841);
    }

    #[test]
    fn any_lost_or_changed_byte_costs_only_its_own_packet() {
        let terms = Terms {
            role: Role::Slave,
            old_school: true,
            has_lobby: true,
            timed_out: true,
            divisor: 0xFFFF,
        };
        let packets = [
            Packet::Hello { version: VERSION, terms, nonce: 0x1F_FFFF, echo: 5 },
            Packet::Game("dsnake".into()),
            Packet::Moves { first: 29, next: 31, moves: vec![127; WINDOW] },
            Packet::Moves { first: 2, next: 0, moves: vec![] },
        ];
        for packet in packets {
            let bytes = [packet.encode(), BYE.encode()].concat();
            assert_eq!(read(&bytes), [packet.clone(), BYE]);
            for place in 0..packet.encode().len() {
                for change in 0..=255 {
                    let mut spoilt = bytes.clone();
                    spoilt[place] ^= change;
                    spoilt.drain(place..place + usize::from(change == 0));
                    assert_eq!(read(&spoilt), [BYE]);
                }
            }
        }
    }
}

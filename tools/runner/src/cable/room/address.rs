//! Rooms' codes and URLs.

use anyhow::{Context, Result, ensure};
use vhw::text::quoted;

/// Without 0, 1, I and O, which are mistaken for each other.
const ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const RANDOM_LENGTH: usize = 8;
const LONGEST: usize = 64;

/// A code such as `K7QM-2XPD`, from 40 of these bits.
pub fn random_code(bits: u64) -> String {
    let letter = |place| char::from(ALPHABET[(bits >> (5 * place)) as usize % ALPHABET.len()]);
    let mut code: String = (0..RANDOM_LENGTH).map(letter).collect();
    code.insert(RANDOM_LENGTH / 2, '-');
    code
}

/// The form in which all spellings of a code are equal, if it is one.
pub fn canonical_code(typed: &str) -> Option<String> {
    let code = typed.replace(['-', '_', ' '], "").to_ascii_uppercase();
    let is_plain = code.bytes().all(|letter| letter.is_ascii_alphanumeric());
    (is_plain && (1..=LONGEST).contains(&code.len())).then_some(code)
}

/// Where a room is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// The URL without the code.
    base: String,
    /// The server's name, and its port if one is given.
    pub server: String,
    /// As it is shown.
    pub code: String,
}

impl Address {
    /// Reads `ws://SERVER/CODE` or `wss://SERVER/PATH/CODE`. If the code is left out, one is made
    /// from the `random` bits.
    pub fn parse(url: &str, random: u64) -> Result<Address> {
        let wrong = || format!("{} is not a room such as ws://HOST:PORT/CODE", quoted(url));
        let (scheme, rest) = url.trim().split_once("://").with_context(wrong)?;
        let scheme = scheme.to_ascii_lowercase();
        let (place, code) = rest.rsplit_once('/').unwrap_or((rest, ""));
        let server = place.split('/').next().unwrap_or_default();
        let is_plain = place.bytes().all(|it| it.is_ascii_graphic() && !b"?#@".contains(&it));
        ensure!(["ws", "wss"].contains(&&*scheme) && !server.is_empty() && is_plain, wrong());
        let code = if code.is_empty() { random_code(random) } else { code.to_ascii_uppercase() };
        ensure!(
            canonical_code(&code).is_some(),
            "{} is not a room's code, which has up to {LONGEST} letters and digits",
            quoted(&code)
        );
        Ok(Address { base: format!("{scheme}://{place}/"), server: server.into(), code })
    }

    /// The room's URL.
    pub fn url(&self) -> String {
        self.base.clone() + &canonical_code(&self.code).unwrap_or_default()
    }

    /// Whether its code is shorter than a random one.
    pub fn is_guessable(&self) -> bool {
        canonical_code(&self.code).is_none_or(|code| code.len() < RANDOM_LENGTH)
    }
}

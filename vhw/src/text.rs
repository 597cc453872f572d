//! Text files as people save them, and code page 437.
//!
//! ```
//! let saved = b"\xEF\xBB\xBFone\r\n\r\nthree\r\n\x1A";
//! assert_eq!(vhw::text::decode(saved), "one\n\nthree\n");
//! ```

use encoding_rs::{Encoding, UTF_8};

/// A fault in a text file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}, line {line}: {cause}")]
pub struct TextError {
    /// The file's name.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there, and what was expected.
    pub cause: String,
}

impl TextError {
    /// A fault at `line` of `file`.
    pub fn new(file: &str, line: usize, cause: impl Into<String>) -> TextError {
        TextError { file: file.to_owned(), line, cause: cause.into() }
    }
}

const CP437_HIGH: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}";

/// The character that a byte of code page 437 stands for. The low half is ASCII.
pub fn from_cp437(byte: u8) -> char {
    let high = byte.checked_sub(0x80).and_then(|index| CP437_HIGH.chars().nth(index.into()));
    high.unwrap_or(byte.into())
}

/// The byte of code page 437 for a character, if it has one.
pub fn to_cp437(character: char) -> Option<u8> {
    if character.is_ascii() {
        return Some(character as u8);
    }
    CP437_HIGH.chars().position(|high| high == character).map(|index| 0x80 + index as u8)
}

/// A file's text with `\n` for every line end, up to any Ctrl-Z.
///
/// It may be UTF-8, or UTF-16 with a byte-order mark; anything else is read as code page 437.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let mut bytes = &bytes[mark..];
    if encoding == UTF_8 {
        // What follows Ctrl-Z is often padding, and must not decide the encoding.
        bytes = bytes.split(|&byte| byte == 0x1A).next().unwrap_or(bytes);
    }
    let text = match encoding.decode_without_bom_handling(bytes) {
        (_, true) if encoding == UTF_8 => {
            let cp437: Vec<char> = (0..=255).map(from_cp437).collect();
            bytes.iter().map(|&byte| cp437[usize::from(byte)]).collect()
        }
        (unicode, _) => unicode,
    };
    let text = text.split('\x1A').next().unwrap_or_default();
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Each line of `text` that holds more than white space and a `#` comment: its number, counted
/// from 1, and what it holds, trimmed.
pub fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let uncommented = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    (1..).zip(uncommented).filter(|(_, line)| !line.is_empty())
}

/// A word from a file, in quotes and cut to a length that suits a message.
pub fn quoted(word: &str) -> String {
    let shown: String = word.chars().take(40).collect();
    format!("\"{}{}\"", printable(&shown), if shown.len() < word.len() { "..." } else { "" })
}

/// `text` with each control character but `\n` and `\t` replaced, so that a terminal can show it.
pub fn printable(text: &str) -> String {
    let hidden = |c: char| c.is_control() && c != '\n' && c != '\t';
    text.chars().map(|c| if hidden(c) { '?' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let saved: [&[u8]; 6] = [
            "é█\nb\n".as_bytes(),
            "\u{FEFF}é█\r\nb\r\n".as_bytes(),
            b"\x82\xDB\r\nb\r\n\x1A",
            b"\xC3\xA9\xE2\x96\x88\rb\r\x1A\xFF\xFF",
            b"\xFF\xFE\xE9\0\x88\x25\r\0\n\0b\0\n\0",
            b"\xFE\xFF\0\xE9\x25\x88\0\n\0b\0\n",
        ];
        assert_eq!(saved.map(decode), ["é█\nb\n"; 6]);
    }

    #[test]
    fn code_page_437_maps_both_ways() {
        assert_eq!([0xB0, 0xE1, 0xFE].map(from_cp437), ['░', 'ß', '■']);
        assert!((0..=255).all(|byte| to_cp437(from_cp437(byte)) == Some(byte)));
    }

    #[test]
    fn statements_keep_their_line_numbers() {
        let found: Vec<_> = statements("# title\n\n  a b # why\nc").collect();
        assert_eq!(found, [(3, "a b"), (4, "c")]);
    }

    #[test]
    fn escape_sequences_never_reach_a_terminal() {
        assert_eq!(printable("a\x1B[2J\u{9B}\n"), "a?[2J?\n");
    }
}

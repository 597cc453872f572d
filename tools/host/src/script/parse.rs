//! The port script language. `docs/port-scripts.md` describes it.

use vhw::text::{TextError, quoted, statements};
use vhw::{Adapter, MICROSECOND, Nanos, Registers};

/// The longest `fill`, `peek` or `copy`.
const LONGEST_BLOCK: u64 = 0x100_0000;
/// The longest `wait` or `listen`, in microseconds: a day.
const LONGEST_TIME: u64 = 86_400_000_000;
const DEEPEST_NESTING: usize = 64;

#[derive(Debug, PartialEq)]
pub enum Statement {
    Int10(Registers),
    Out(u16, Vec<u8>),
    OutWords(u16, Vec<u16>),
    In { port: u16, mask: u8 },
    InWord { port: u16, mask: u16 },
    InLowHigh(u16),
    Touch(u16),
    Poke(u32, Vec<u8>),
    Fill { address: u32, length: u32, value: u8, step: u8 },
    Peek(u32, u32),
    Latch(u32),
    Copy(u32, u32, u32),
    Wait(Nanos),
    Until { port: u16, mask: u8, value: u8 },
    Mark,
    Elapsed,
    Hook(u8, Vec<u16>),
    Irqs(u8),
    Cli,
    Sti,
    Repeat(u64, Vec<Statement>),
}

#[derive(Debug, PartialEq)]
pub enum Close {
    /// The statements just run out.
    None,
    /// `frame`, and the statements that repeat after it.
    Frame(Vec<Statement>),
    Listen(Nanos),
}

#[derive(Debug, PartialEq)]
pub struct Script {
    pub adapter: Adapter,
    pub body: Vec<Statement>,
    pub close: Close,
}

/// The words that follow a statement's keyword.
struct Words<'a>(std::iter::Peekable<std::str::SplitWhitespace<'a>>);

impl Words<'_> {
    fn number(&mut self, what: &str, radix: u32, limit: u64) -> Result<u64, String> {
        let word = self.0.next().ok_or_else(|| format!("{what} is missing"))?;
        let number = u64::from_str_radix(word, radix).ok().filter(|&number| number <= limit);
        number.ok_or_else(|| match radix {
            16 => format!("{} is not {what}: expected hexadecimal, up to {limit:x}", quoted(word)),
            _ => format!("{} is not {what}: expected decimal, up to {limit}", quoted(word)),
        })
    }

    fn byte(&mut self) -> Result<u8, String> {
        Ok(self.number("a byte", 16, 0xFF)? as u8)
    }

    fn word(&mut self) -> Result<u16, String> {
        Ok(self.number("a word", 16, 0xFFFF)? as u16)
    }

    fn port(&mut self) -> Result<u16, String> {
        Ok(self.number("a port", 16, 0xFFFF)? as u16)
    }

    fn address(&mut self) -> Result<u32, String> {
        Ok(self.number("an address", 16, u32::MAX.into())? as u32)
    }

    fn length(&mut self) -> Result<u32, String> {
        Ok(self.number("a length", 16, LONGEST_BLOCK)? as u32)
    }

    fn irq(&mut self) -> Result<u8, String> {
        Ok(self.number("an IRQ", 16, 15)? as u8)
    }

    fn duration(&mut self) -> Result<Nanos, String> {
        Ok(self.number("a time in microseconds", 10, LONGEST_TIME)? * MICROSECOND)
    }

    fn optional<T>(
        &mut self,
        item: fn(&mut Self) -> Result<T, String>,
        default: T,
    ) -> Result<T, String> {
        if self.0.peek().is_some() { item(self) } else { Ok(default) }
    }

    fn list<T>(
        &mut self,
        item: fn(&mut Self) -> Result<T, String>,
        at_least: usize,
    ) -> Result<Vec<T>, String> {
        let mut items = Vec::new();
        while self.0.peek().is_some() || items.len() < at_least {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn statement(&mut self, keyword: &str) -> Result<Statement, String> {
        Ok(match keyword {
            "mode" => {
                Statement::Int10(Registers { ax: self.byte()?.into(), ..Registers::default() })
            }
            "int10" => Statement::Int10(Registers {
                ax: self.word()?,
                bx: self.word()?,
                cx: self.word()?,
                dx: self.word()?,
            }),
            "out" => Statement::Out(self.port()?, self.list(Self::byte, 1)?),
            "outw" => Statement::OutWords(self.port()?, self.list(Self::word, 1)?),
            "in" => Statement::In { port: self.port()?, mask: self.optional(Self::byte, 0xFF)? },
            "inw" => {
                Statement::InWord { port: self.port()?, mask: self.optional(Self::word, 0xFFFF)? }
            }
            "inlh" => Statement::InLowHigh(self.port()?),
            "touch" => Statement::Touch(self.port()?),
            "poke" => Statement::Poke(self.address()?, self.list(Self::byte, 1)?),
            "fill" => Statement::Fill {
                address: self.address()?,
                length: self.length()?,
                value: self.byte()?,
                step: self.optional(Self::byte, 0)?,
            },
            "peek" => Statement::Peek(self.address()?, self.optional(Self::length, 1)?),
            "latch" => Statement::Latch(self.address()?),
            "copy" => Statement::Copy(self.address()?, self.address()?, self.length()?),
            "wait" => Statement::Wait(self.duration()?),
            "until" => {
                Statement::Until { port: self.port()?, mask: self.byte()?, value: self.byte()? }
            }
            "mark" => Statement::Mark,
            "elapsed" => Statement::Elapsed,
            "hook" => Statement::Hook(self.irq()?, self.list(Self::port, 0)?),
            "irqs" => Statement::Irqs(self.irq()?),
            "cli" => Statement::Cli,
            "sti" => Statement::Sti,
            _ => return Err(format!("{} is not a statement", quoted(keyword))),
        })
    }
}

#[derive(Default)]
struct Parser {
    adapter: Option<Adapter>,
    /// The statements of the innermost block.
    block: Vec<Statement>,
    /// For each open `repeat`: its line, its count, and the statements before it.
    open: Vec<(usize, u64, Vec<Statement>)>,
    before_frame: Option<Vec<Statement>>,
    listen: Option<Nanos>,
}

impl Parser {
    fn line(&mut self, number: usize, line: &str) -> Result<(), String> {
        let mut words = Words(line.split_whitespace().peekable());
        let keyword = words.0.next().unwrap_or_default().to_ascii_lowercase();
        let first = self.adapter.is_none();
        self.adapter.get_or_insert(Adapter::Vga);
        match keyword.as_str() {
            _ if self.listen.is_some() => return Err("nothing may follow listen".into()),
            "machine" if !first => return Err("machine must be the first statement".into()),
            "machine" => {
                self.adapter =
                    Some(match words.0.next().unwrap_or_default().to_ascii_lowercase().as_str() {
                        "vga" => Adapter::Vga,
                        "ega" => Adapter::Ega,
                        "svga" => Adapter::Svga,
                        other => return Err(format!("{} is not vga, ega or svga", quoted(other))),
                    });
            }
            "repeat" if self.open.len() == DEEPEST_NESTING => {
                return Err(format!("repeats may nest {DEEPEST_NESTING} deep at most"));
            }
            "repeat" => {
                let count = words.number("a count", 10, u32::MAX.into())?;
                self.open.push((number, count, std::mem::take(&mut self.block)));
            }
            "end" => {
                let (_, count, outer) = self.open.pop().ok_or("end has no repeat")?;
                let body = std::mem::replace(&mut self.block, outer);
                self.block.push(Statement::Repeat(count, body));
            }
            "frame" | "listen" if !self.open.is_empty() || self.before_frame.is_some() => {
                return Err(format!("{keyword} cannot come inside repeat or after frame"));
            }
            "frame" => self.before_frame = Some(std::mem::take(&mut self.block)),
            "listen" => self.listen = Some(words.duration()?),
            _ => self.block.push(words.statement(&keyword)?),
        }
        words.0.next().map_or(Ok(()), |extra| {
            Err(format!("{} is one word too many for {keyword}", quoted(extra)))
        })
    }
}

pub fn parse(file: &str, text: &str) -> Result<Script, TextError> {
    let mut parser = Parser::default();
    for (number, line) in statements(text) {
        parser.line(number, line).map_err(|cause| TextError::new(file, number, cause))?;
    }
    if let Some((line, ..)) = parser.open.pop() {
        return Err(TextError::new(file, line, "repeat has no end"));
    }
    let (body, close) = match (parser.before_frame, parser.listen) {
        (Some(body), _) => (body, Close::Frame(parser.block)),
        (None, listen) => (parser.block, listen.map_or(Close::None, Close::Listen)),
    };
    Ok(Script { adapter: parser.adapter.unwrap_or(Adapter::Vga), body, close })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_hexadecimal_but_times_and_counts_are_decimal() {
        let script =
            parse("s", "MACHINE ega\nrepeat 10\n out 3C4 10 # c\n wait 10\nend\nframe\ncli")
                .unwrap();
        let body = vec![Statement::Repeat(
            10,
            vec![Statement::Out(0x3C4, vec![16]), Statement::Wait(10_000)],
        )];
        assert_eq!(
            script,
            Script { adapter: Adapter::Ega, body, close: Close::Frame(vec![Statement::Cli]) }
        );
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let error = |text| parse("s", text).unwrap_err().to_string();
        assert_eq!(
            error("cli\nout 20 100"),
            "s, line 2: \"100\" is not a byte: expected hexadecimal, up to ff"
        );
        assert_eq!(error("out 20"), "s, line 1: a byte is missing");
        assert_eq!(error("\nrepeat 2\ncli"), "s, line 2: repeat has no end");
        assert_eq!(error("sti 1"), "s, line 1: \"1\" is one word too many for sti");
    }

    proptest::proptest! {
        #![proptest_config(crate::testing::tests::seeded(500))]

        #[test]
        fn any_text_parses_or_is_refused_by_line(
            text in "((repeat|end|frame|listen|machine|out|fill|hook|wait|\\PC)( [0-9a-g]{1,17}){0,3}\n){1,6}",
        ) {
            assert!(parse("s", &text).err().is_none_or(|error| (1..=6).contains(&error.line)));
        }
    }
}

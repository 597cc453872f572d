//! A level as the editor keeps it.

use vhw::text::{TextError, decode, statements};
use vhw::{Pc, Works};
use vhw_editor::Page;
use vhw_shell::sets::Statement;

use crate::levels::{self, Level, NUMBERS};

impl Page for Level {
    const WORKS: &Works = &levels::WORKS;

    fn blank() -> Level {
        Level::default()
    }

    fn draft(file: &str, _: usize, statements: &[Statement]) -> Result<Level, TextError> {
        Ok(Level::draft(file, statements.iter().copied())?.0)
    }

    fn objection(&self) -> Option<String> {
        let floating =
            self.pit.floaters().next().map(|_| "The marked balls are not joined to the roof.");
        floating.or((self.pit.depth() == 0).then_some("The level has no balls.")).map(String::from)
    }

    fn classics(pc: &mut Pc) -> Vec<String> {
        levels::file_names(pc)
    }

    fn singles() -> Vec<String> {
        NUMBERS.map(levels::file_name).collect()
    }

    fn read_classic(file: &str, contents: &[u8]) -> Result<Vec<Level>, TextError> {
        Ok(vec![Level::draft(file, statements(&decode(contents)))?.0])
    }

    fn write_classic(members: &[Level]) -> String {
        members[0].to_string()
    }
}

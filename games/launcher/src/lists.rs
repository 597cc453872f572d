//! The lists of what players have made: a game's works, and the zips that could be added.

use vhw::Pc;
use vhw_drivers::menu::Menu;

use crate::shelf::Game;
use crate::starts::Start;

const ZIP_LIST: &str = "ZIPS.LST";

pub struct Row {
    pub start: Start,
    /// A work's name, or a zip's path.
    pub value: String,
    /// A line about it.
    pub remark: String,
}

pub struct List {
    pub rows: Vec<Row>,
    pub menu: Menu<usize>,
}

impl List {
    fn new(rows: Vec<(String, Row)>) -> List {
        let (labels, rows): (Vec<String>, Vec<Row>) = rows.into_iter().unzip();
        List { rows, menu: Menu::new(labels.into_iter().enumerate()) }
    }

    pub fn works(pc: &mut Pc, game: Game) -> List {
        let mut rows = read(pc, &format!("{}.LST", game.program.name), Start::Work);
        for start in game.program.editor.map(|_| Start::Make).into_iter().chain([Start::Zips]) {
            let row = Row { start, value: String::new(), remark: game.remark(start).into() };
            rows.push((game.entry(start, 0), row));
        }
        List::new(rows)
    }

    pub fn zips(pc: &mut Pc) -> List {
        List::new(read(pc, ZIP_LIST, Start::Add))
    }

    pub fn current(&self) -> Option<&Row> {
        self.rows.get(self.menu.current()?)
    }

    pub fn is_of_zips(&self) -> bool {
        self.rows.iter().all(|row| row.start == Start::Add)
    }
}

fn read(pc: &mut Pc, file: &str, start: Start) -> Vec<(String, Row)> {
    let row = |line: &str| {
        let mut fields = line.split('\t').map(String::from);
        let (value, label, remark) = (fields.next()?, fields.next()?, fields.next()?);
        Some((label, Row { start, value, remark }))
    };
    vhw::text::decode(&pc.read_file(file).unwrap_or_default()).lines().filter_map(row).collect()
}

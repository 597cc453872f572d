//! The shipped episode, from the plans in `rooms.txt`, as files in the manual's format.

use std::collections::BTreeMap;

use super::baddies;
use super::blocks::THEMES;
use crate::Files;
use crate::art::noise::random;

const PLANS: &str = include_str!("rooms.txt");
const COLUMNS: i32 = 16;
const ROWS: i32 = 10;
const BLOCK: i32 = 20;
/// The mark, picture and value of each kind of cash and food.
const CASH: [(u8, &str, i32); 4] =
    [(b'o', "SILVER", 25), (b'O', "GOLD", 50), (b'+', "EMERALD", 200), (b'*', "RUBY", 300)];
const FOOD: [(u8, &str, i32); 4] =
    [(b'b', "BANANA", 25), (b'm', "MELON", 50), (b'p', "PINEAPPL", 75), (b'!', "POTION", 150)];

struct Plan<'a> {
    name: &'a str,
    theme: &'a str,
    background: &'a str,
    rows: Vec<&'a [u8]>,
    baddies: Vec<&'a str>,
}

impl Plan<'_> {
    fn mark(&self, column: i32, row: i32) -> u8 {
        self.rows[row as usize][column as usize]
    }

    fn is_solid(&self, (column, row): (i32, i32)) -> bool {
        b"#=%".contains(&self.mark(column, row))
    }

    fn cells() -> impl Iterator<Item = (i32, i32)> {
        (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)))
    }

    fn blocks(&self) -> Vec<String> {
        let block = |(column, row): (i32, i32)| {
            let slot = match self.mark(column, row) {
                b'=' => 4,
                b'%' => 5,
                _ if row > 0 && !self.is_solid((column, row - 1)) => 1,
                _ => 2 + i32::from(random(column, row, self.name.len() as u32) < 0.22),
            };
            format!("{},{},{slot}", column * BLOCK, row * BLOCK)
        };
        let names = THEMES.iter().find(|theme| theme.0 == self.theme).expect("a theme").1;
        let blocks = Plan::cells().filter(|&cell| self.is_solid(cell)).map(block);
        section("[blocks]", names.into_iter().zip(1..), blocks.collect())
    }

    fn items(&self, heading: &str, kinds: [(u8, &str, i32); 4], inset: i32) -> Vec<String> {
        let item = |(column, row): (i32, i32)| {
            let (kind, slot) =
                kinds.iter().zip(1..).find(|(kind, _)| kind.0 == self.mark(column, row))?;
            Some(format!("{},{},{slot},{}", column * BLOCK + inset, row * BLOCK + inset, kind.2))
        };
        section(
            heading,
            kinds.map(|kind| kind.1).into_iter().zip(1..),
            Plan::cells().filter_map(item).collect(),
        )
    }

    fn baddies(&self) -> Vec<String> {
        let (mut packs, mut free): (Vec<(&str, usize)>, usize) = (Vec::new(), 1);
        let baddy = |line: &&str| {
            let words: Vec<&str> = line.split_whitespace().collect();
            let kind = baddies::ALL.iter().find(|kind| kind.name.eq_ignore_ascii_case(words[0]));
            let kind = kind.unwrap_or_else(|| panic!("{line}: no such baddy"));
            if packs.iter().all(|pack| pack.0 != kind.name) {
                packs.push((kind.name, free));
                free += kind.frames;
            }
            let slot = packs.iter().find(|pack| pack.0 == kind.name).map_or(0, |pack| pack.1);
            // A baddy stands in the middle of the foot of its square.
            let corner = |word: &&str| {
                let (x, y) = word.split_once(',')?;
                let scaled = |text: &str| text.parse().ok().map(|cells: f32| (cells * 20.0) as i32);
                Some((scaled(x)? - 6, scaled(y)? - 12))
            };
            let corners: Vec<(i32, i32)> = words.iter().filter_map(corner).collect();
            let (xs, ys) = (corners.iter().map(|at| at.0), corners.iter().map(|at| at.1));
            let bounds = [xs.clone().min(), ys.clone().min(), xs.max(), ys.max()];
            let [left, top, right, bottom] = bounds.map(|bound| bound.expect("a place"));
            let setting = |name: &str, usual: String| {
                words.iter().find_map(|word| word.strip_prefix(name)).map_or(usual, String::from)
            };
            let speed = setting("speed=", kind.speed.to_string());
            let movement = setting("movement=", kind.movement.to_string());
            let baddies::Kind { value, touch, delay, .. } = kind;
            let ((x, y), killable, last) = (corners[0], -i32::from(kind.killable), kind.frames - 1);
            format!(
                "{x},{y},{movement},{value},{killable},0,{slot},{last},\
                 {left},{top},{right},{bottom},{touch},{delay},{speed}"
            )
        };
        let lines = self.baddies.iter().map(baddy).collect();
        section("[bad]", packs, lines)
    }

    /// Every gap in an edge is an exit, if there is a room beyond it. That room has the same gaps.
    fn edges(&self, (column, row): (i32, i32), plans: &BTreeMap<(i32, i32), Plan>) -> Vec<String> {
        let mut lines = vec!["\"[edges]\"".to_owned()];
        for (side, across, down) in
            [("up", 0, -1), ("down", 0, 1), ("left", -1, 0), ("right", 1, 0)]
        {
            let gaps = |plan: &Plan, way: i32| -> Vec<bool> {
                let edge = |last: i32| if (across + down) * way < 0 { 0 } else { last };
                match across {
                    0 => (0..COLUMNS).map(|at| !plan.is_solid((at, edge(ROWS - 1)))).collect(),
                    _ => (0..ROWS).map(|at| !plan.is_solid((edge(COLUMNS - 1), at))).collect(),
                }
            };
            let (own, mut exits, mut start) = (gaps(self, 1), Vec::new(), 0);
            if let Some(beyond) = plans.get(&(column + across, row + down)) {
                assert_eq!(own, gaps(beyond, -1), "the {side} edge of {}", self.name);
                for run in own.chunk_by(|a, b| a == b) {
                    // The hero's hat and tail may overlap a wall.
                    let end = start + run.len() as i32;
                    let (from, to) = ((start * BLOCK - 4).max(0), (end - 1) * BLOCK + 4);
                    exits.extend(run[0].then(|| format!("{from},{to}")));
                    start = end;
                }
            }
            lines.extend([format!("\"{side}\""), exits.len().to_string()].into_iter().chain(exits));
        }
        lines
    }
}

fn section<'a>(
    heading: &str,
    pictures: impl IntoIterator<Item = (&'a str, usize)>,
    things: Vec<String>,
) -> Vec<String> {
    let pictures: Vec<String> =
        pictures.into_iter().map(|(name, slot)| format!("\"{name}\",{slot}")).collect();
    let heading = vec![format!("\"{heading}\""), pictures.len().to_string()];
    [heading, pictures, vec![things.len().to_string()], things].concat()
}

fn plan(text: &str) -> ((i32, i32), Plan<'_>) {
    let mut lines = text.lines();
    let heading: Vec<&str> = lines.next().expect("a heading").splitn(4, ' ').collect();
    let (column, row) = heading[0].split_once('-').expect("a place");
    let rows: Vec<&[u8]> = lines.by_ref().take(ROWS as usize).map(str::as_bytes).collect();
    assert!(rows.iter().all(|row| row.len() == COLUMNS as usize), "a row of {}", heading[3]);
    let plan = Plan {
        theme: heading[1],
        background: heading[2],
        name: heading[3],
        rows,
        baddies: lines.collect(),
    };
    ((column.parse().expect("a column"), row.parse().expect("a row")), plan)
}

pub fn files() -> Files {
    let plans: BTreeMap<(i32, i32), Plan> = PLANS.split("\n\n").skip(1).map(plan).collect();
    let tunes = super::sound::theme_tunes();
    let file = |(&(column, row), plan): (&(i32, i32), &Plan)| {
        let (tune, seconds) =
            tunes[THEMES.iter().position(|theme| theme.0 == plan.theme).expect("a theme")];
        let sections = [
            vec![format!("\"[midi]\" 'name: {}", plan.name), format!("\"{tune}\",{seconds}")],
            plan.blocks(),
            plan.items("[coins]", CASH, 5),
            plan.items("[energy]", FOOD, 0),
            vec!["\"[backround]\"".into(), format!("\"{}\"", plan.background)],
            plan.edges((column, row), &plans),
            plan.baddies(),
        ];
        (
            format!("ROOMS/{column}-{row}.DAT"),
            (sections.concat().join("\r\n") + "\r\n").into_bytes(),
        )
    };
    plans.iter().map(file).collect()
}

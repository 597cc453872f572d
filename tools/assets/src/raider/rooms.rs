//! A shipped episode, from the plans in its `rooms.txt`, as files in the manual's format.

use std::collections::BTreeMap;

use super::blocks::THEMES;
use super::{Episode, baddies};
use crate::Files;
use crate::art::noise::random;

const COLUMNS: i32 = 16;
const ROWS: i32 = 10;
const BLOCK: i32 = 20;
/// The mark, picture and value of each kind of cash and food.
const CASH: [(u8, &str, i32); 4] =
    [(b'o', "SILVER", 25), (b'O', "GOLD", 50), (b'+', "EMERALD", 200), (b'*', "RUBY", 300)];
const FOOD: [(u8, &str, i32); 4] =
    [(b'b', "BANANA", 25), (b'm', "MELON", 50), (b'p', "PINEAPPL", 75), (b'!', "POTION", 150)];

/// The mark, picture and role of each kind of terrain. `&` stands for the room's own circuit.
const TERRAIN: [(u8, &str, &str); 26] = [
    (b'H', "LADDER", "ladder"),
    (b'-', "LEDGE", "ledge"),
    (b'x', "CRUMBLE", "crumbling"),
    (b'1', "BLINK", "blinking,70,50,0"),
    (b'2', "BLINK", "blinking,70,50,80"),
    (b'3', "BLINK", "blinking,70,50,40"),
    (b'<', "LEFT", "conveyor,-2"),
    (b'>', "RIGHT", "conveyor,2"),
    (b'I', "ICE", "ice"),
    (b'J', "SPRING", "spring"),
    (b'^', "SPIKES", "spikes,20"),
    (b'L', "LAVA", "lava,40"),
    (b'f', "JET", "jet,55,45,0,25"),
    (b'F', "JET", "jet,55,45,50,25"),
    (b'k', "KEY1", "key,1"),
    (b'K', "DOOR1", "door,1"),
    (b'r', "KEY2", "key,2"),
    (b'R', "DOOR2", "door,2"),
    (b'c', "KEY3", "key,3"),
    (b'C', "DOOR3", "door,3"),
    (b'$', "TOLL", "toll,11000"),
    (b's', "SWITCH", "switch,&,0"),
    (b't', "TIMER", "switch,&,230"),
    (b'G', "GATE", "gate,&"),
    (b'B', "BRIDGE", "bridge,&"),
    (b'?', "", "secret"),
];

/// The places among a line's words, given in squares, in pixels.
fn places(words: &[&str]) -> Vec<(i32, i32)> {
    let scaled = |text: &str| text.parse().ok().map(|cells: f32| (cells * 20.0) as i32);
    words
        .iter()
        .filter_map(|word| word.split_once(','))
        .filter_map(|(x, y)| Some((scaled(x)?, scaled(y)?)))
        .collect()
}

fn setting(words: &[&str], name: &str, usual: impl ToString) -> String {
    words.iter().find_map(|word| word.strip_prefix(name)).map_or(usual.to_string(), String::from)
}

/// Packs and their first slots.
#[derive(Default)]
struct Slots<'a> {
    packs: Vec<(&'a str, usize)>,
    filled: usize,
}

impl<'a> Slots<'a> {
    fn of(&mut self, name: &'a str, frames: usize) -> usize {
        if self.packs.iter().all(|pack| pack.0 != name) {
            self.packs.push((name, self.filled + 1));
            self.filled += frames;
        }
        self.packs.iter().find(|pack| pack.0 == name).map_or(0, |pack| pack.1)
    }
}

struct Plan<'a> {
    name: &'a str,
    theme: &'a str,
    background: &'a str,
    /// The picture of its `%` squares, if that is not the theme's.
    ornament: Option<&'a str>,
    rows: Vec<&'a [u8]>,
    baddies: Vec<&'a str>,
    /// The lines that place terrain.
    extras: Vec<&'a str>,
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

    /// The pictures of its blocks.
    fn pictures(&self) -> [&str; 5] {
        let mut names = THEMES.iter().find(|theme| theme.0 == self.theme).expect("a theme").1;
        names[4] = self.ornament.unwrap_or(names[4]);
        names
    }

    fn blocks(&self) -> Vec<String> {
        let block = |(column, row): (i32, i32)| {
            let slot = match self.mark(column, row) {
                b'=' => 4,
                b'%' => 5,
                _ if row > 0 && !b"#=%?".contains(&self.mark(column, row - 1)) => 1,
                _ => 2 + i32::from(random(column, row, self.name.len() as u32) < 0.22),
            };
            format!("{},{},{slot}", column * BLOCK, row * BLOCK)
        };
        let blocks = Plan::cells().filter(|&cell| self.is_solid(cell)).map(block);
        section("[blocks]", self.pictures().into_iter().zip(1..), blocks.collect())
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
        let (mut slots, mut tactics) = (Slots::default(), Vec::new());
        let baddy = |(number, line): (i32, &&str)| {
            let words: Vec<&str> = line.split_whitespace().collect();
            let kind = baddies::ALL.iter().find(|kind| kind.name.eq_ignore_ascii_case(words[0]));
            let kind = kind.unwrap_or_else(|| panic!("{line}: no such baddy"));
            let slot = slots.of(kind.name, kind.frames);
            // A baddy stands in the middle of the foot of its square.
            let corner = |(x, y)| (x + (BLOCK - kind.size) / 2, y + BLOCK - kind.size);
            let corners: Vec<(i32, i32)> = places(&words).into_iter().map(corner).collect();
            let (xs, ys) = (corners.iter().map(|at| at.0), corners.iter().map(|at| at.1));
            let bounds = [xs.clone().min(), ys.clone().min(), xs.max(), ys.max()];
            let [left, top, right, bottom] = bounds.map(|bound| bound.expect("a place"));
            let speed = setting(&words, "speed=", kind.speed);
            let movement = setting(&words, "movement=", kind.movement);
            let baddies::Kind { value, touch, delay, tactic, .. } = kind;
            let ((x, y), killable, last) = (corners[0], -i32::from(kind.killable), kind.frames - 1);
            tactics.extend((!tactic.is_empty()).then(|| format!("{number},{tactic}")));
            format!(
                "{x},{y},{movement},{value},{killable},0,{slot},{last},\
                 {left},{top},{right},{bottom},{touch},{delay},{speed}"
            )
        };
        let lines = (1..).zip(&self.baddies).map(baddy).collect();
        let mut lines = section("[bad]", slots.packs, lines);
        if !tactics.is_empty() {
            lines.extend(
                ["\"[tactics]\"".into(), tactics.len().to_string()].into_iter().chain(tactics),
            );
        }
        lines
    }

    /// The rectangles of one mark, as column, row, width and height.
    fn patches(&self, mark: u8) -> Vec<[i32; 4]> {
        let mut patches: Vec<[i32; 4]> = Vec::new();
        for (column, row) in Plan::cells().filter(|&(column, row)| self.mark(column, row) == mark) {
            // Each crumbling square falls by itself.
            let joins = |&&mut [x, y, across, down]: &&mut [i32; 4]| {
                mark != b'x'
                    && ([x + across, y, down] == [column, row, 1]
                        || [x, y + down, across] == [column, row, 1])
            };
            match patches.iter_mut().find(joins) {
                Some(patch) => patch[if patch[1] == row { 2 } else { 3 }] += 1,
                None => patches.push([column, row, 1, 1]),
            }
        }
        patches
    }

    fn terrain(&self, episode: &Episode, circuit: i32) -> Vec<String> {
        let figure = |name: &str| episode.figures().find(|it| it.name.eq_ignore_ascii_case(name));
        // A secret looks like the ornament, if there is one in the row above.
        let secret = self.rows.windows(2).find(|rows| rows[1].contains(&b'?')).map(|rows| rows[0]);
        let filling =
            self.pictures()[if secret.is_some_and(|row| row.contains(&b'%')) { 4 } else { 1 }];
        let (mut slots, mut lines) = (Slots::default(), Vec::new());
        let mut add =
            |(x, y): (i32, i32), (across, down): (i32, i32), picture: &str, role: &str| {
                let (name, frames) = match picture {
                    "" => (filling, 1),
                    _ => figure(picture)
                        .map(|it| (it.name, it.count))
                        .unwrap_or_else(|| panic!("{picture}?")),
                };
                let (slot, role) =
                    (slots.of(name, frames), role.replace('&', &circuit.to_string()));
                lines.push(format!("{x},{y},{across},{down},{slot},{},{role}", frames - 1));
            };
        for line in &self.extras {
            let words: Vec<&str> = line.split_whitespace().collect();
            let (places, (x, y)) = (places(&words), places(&words)[0]);
            let (across, down) = (places[places.len() - 1].0 - x, places[places.len() - 1].1 - y);
            let span = (across / BLOCK + 1, down / BLOCK + 1);
            match words[0] {
                "water" => add((x, y), span, "WAVES", "water"),
                "draught" => add((x, y), span, "DRAUGHT", "draught"),
                "secret" => add((x, y), span, "", "secret"),
                "lift" => {
                    let ticks = setting(&words, "ticks=", across.abs().max(down.abs()));
                    add((x, y), (2, 1), "LIFT", &format!("lift,{across},{down},{ticks}"));
                }
                _ => {
                    let (width, height) = figure(words[1]).unwrap_or_else(|| panic!("{line}")).size;
                    add(
                        (x + (BLOCK - width as i32) / 2, y + BLOCK - height as i32),
                        (1, 1),
                        words[1],
                        "scenery",
                    );
                }
            }
        }
        for (mark, picture, role) in TERRAIN {
            for [column, row, across, down] in self.patches(mark) {
                add((column * BLOCK, row * BLOCK), (across, down), picture, role);
            }
        }
        if lines.is_empty() { lines } else { section("[terrain]", slots.packs, lines) }
    }

    /// A gap in an edge is an exit, if the room beyond has a gap there too.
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
            let (mut exits, mut start) = (Vec::new(), 0);
            if let Some(beyond) = plans.get(&(column + across, row + down)) {
                let both = gaps(self, 1).into_iter().zip(gaps(beyond, -1));
                let own: Vec<bool> = both.map(|(here, there)| here && there).collect();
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
    let is_terrain = |line: &&str| {
        ["water", "draught", "secret", "lift", "prop"].iter().any(|it| line.starts_with(it))
    };
    let ornament = text.lines().find_map(|line| line.strip_prefix("ornament "));
    let (extras, baddies) =
        lines.filter(|line| !line.starts_with("ornament ")).partition(is_terrain);
    let plan = Plan {
        theme: heading[1],
        background: heading[2],
        name: heading[3],
        ornament,
        rows,
        baddies,
        extras,
    };
    ((column.parse().expect("a column"), row.parse().expect("a row")), plan)
}

pub fn files(episode: &Episode) -> Files {
    let plans: BTreeMap<(i32, i32), Plan> = episode.plans.split("\n\n").skip(1).map(plan).collect();
    let tunes = super::sound::tunes();
    let file = |(circuit, (&(column, row), plan)): (i32, (&(i32, i32), &Plan))| {
        let usual = tunes[THEMES.iter().position(|theme| theme.0 == plan.theme).expect("a theme")];
        let has = |boss: &str| plan.baddies.iter().any(|line| line.starts_with(boss));
        let own = [("kraken", "KRAKEN"), ("owl", "MIDNIGHT")].into_iter().find(|it| has(it.0));
        let (tune, seconds) =
            *tunes.iter().find(|it| own.is_some_and(|own| own.1 == it.0)).unwrap_or(&usual);
        let sections = [
            vec![format!("\"[midi]\" 'name: {}", plan.name), format!("\"{tune}\",{seconds}")],
            plan.blocks(),
            plan.items("[coins]", CASH, 5),
            plan.items("[energy]", FOOD, 0),
            vec!["\"[backround]\"".into(), format!("\"{}\"", plan.background)],
            plan.edges((column, row), &plans),
            plan.baddies(),
            plan.terrain(episode, circuit),
        ];
        (
            format!("{}/{column}-{row}.DAT", episode.rooms),
            (sections.concat().join("\r\n") + "\r\n").into_bytes(),
        )
    };
    (1..).zip(&plans).map(file).collect()
}

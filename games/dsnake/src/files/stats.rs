//! `stats.dat`: the totals and records of each mode.

use vhw::text::quoted;
use vhw_shell::settings::{Settings, named};

use crate::rules::{Count, Mode, Tally};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats([Tally; Mode::ALL.len()]);

impl Stats {
    pub fn of(&self, mode: Mode) -> &Tally {
        &self.0[mode as usize]
    }

    pub fn add(&mut self, mode: Mode, tally: &Tally) {
        self.0[mode as usize].merge(tally);
    }
}

impl Settings for Stats {
    const FILE: &str = "stats.dat";
    const KIND: &str = "dsnake stats";

    fn take(&mut self, mode: &str, value: &str) -> Result<(), String> {
        let [count, number] = value.split_whitespace().take(3).collect::<Vec<_>>()[..] else {
            return Err("a line is a mode, what is counted, and a number".into());
        };
        let mode = named(&Mode::ALL, Mode::word, mode)?;
        let count = named(Count::ALL, Count::word, count)?;
        let number = number.parse().map_err(|_| format!("{} is not a count", quoted(number)))?;
        self.0[mode as usize].add(count, number);
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        let places = Mode::ALL
            .into_iter()
            .flat_map(|mode| Count::ALL.iter().map(move |&count| (mode, count)));
        let line = |(mode, count): (Mode, Count)| {
            let number = self.of(mode).get(count);
            (number > 0).then(|| format!("{} {} {number}", mode.word(), count.word()))
        };
        places.filter_map(line).collect()
    }
}

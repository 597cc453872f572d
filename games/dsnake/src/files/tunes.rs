//! `TUNES.TXT`: the tunes in the order of playing, and who wrote each.

use vhw_shell::settings::Settings;

const MAX_TUNES: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tune {
    pub file: String,
    pub composer: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tunes(pub Vec<Tune>);

impl Settings for Tunes {
    const FILE: &str = "TUNES.TXT";
    const KIND: &str = "dsnake tunes";

    fn take(&mut self, file: &str, composer: &str) -> Result<(), String> {
        if self.0.len() == MAX_TUNES {
            return Err(format!("there may be at most {MAX_TUNES} tunes"));
        }
        // A name may have spaces. It then runs to the first word that has an extension.
        let line = format!("{file} {composer}");
        let is_last = |word: &&str| {
            word.trim_end_matches('"').to_lowercase().trim_end_matches('i').ends_with(".mid")
        };
        let last = line.split(' ').find(is_last).filter(|_| !file.contains('.')).unwrap_or(file);
        let (file, composer) = line.split_at(line.find(last).unwrap_or(0) + last.len());
        self.0.push(Tune { file: file.trim_matches('"').into(), composer: composer.trim().into() });
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        self.0.iter().map(|tune| format!("{} {}", tune.file, tune.composer)).collect()
    }
}

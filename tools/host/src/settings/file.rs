//! Reading the settings, and changing only what has changed, so that comments and another running
//! copy's changes stay.

use super::model::Settings;
use crate::outputs::Outputs;
use crate::{console, files};
use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use std::path::{Path, PathBuf};
use std::sync::Once;
use toml_edit::{DocumentMut, Item, Table, TableLike};
use vhw::text::TextError;

const SIZE_LIMIT: u64 = 1 << 20;

fn path() -> Result<PathBuf> {
    let user = etcetera::choose_base_strategy().context("no home folder is set")?;
    Ok(user.config_dir().join("vhw").join("settings.toml"))
}

/// The settings, or the usual ones and what is wrong with the file. The terminal is told once.
pub fn load() -> (Settings, Option<String>) {
    static WARNING: Once = Once::new();
    match path().map_or(Ok(Default::default()), |path| read(&path)) {
        Ok((settings, _)) => (settings, None),
        Err(error) => {
            WARNING.call_once(|| {
                console::warn(format_args!("warning: {error:#}; it is kept, and not used"))
            });
            (Settings::default(), Some(format!("{error:#}")))
        }
    }
}

/// Makes a change to the file as it is now. One that cannot be read is left alone.
pub fn update(change: impl FnOnce(&mut Settings)) -> Result<()> {
    update_at(&path()?, change)
}

fn read(path: &Path) -> Result<(Settings, String)> {
    let text = if path.exists() { files::read_text(path, SIZE_LIMIT)? } else { String::new() };
    let settings = toml_edit::de::from_str(&text).map_err(|error| {
        let before = &text[..error.span().map_or(0, |span| span.start)];
        TextError::new(
            &path.display().to_string(),
            before.matches('\n').count() + 1,
            error.message(),
        )
    })?;
    Ok((settings, text))
}

fn update_at(path: &Path, change: impl FnOnce(&mut Settings)) -> Result<()> {
    let (mut settings, text) = read(path)?;
    change(&mut settings);
    let mut document: DocumentMut = text.parse()?;
    merge(document.as_table_mut(), toml_edit::ser::to_document(&settings)?.as_table());
    path.parent().map(std::fs::create_dir_all).transpose()?;
    Outputs::write_one(path, document.to_string().as_bytes())
}

/// Gives `old` the values of `new`, in its own order and with its own comments.
fn merge(old: &mut dyn TableLike, new: &dyn TableLike) {
    let gone: Vec<String> =
        old.iter().map(|(key, _)| key.to_owned()).filter(|key| !new.contains_key(key)).collect();
    for key in gone {
        old.remove(&key);
    }
    for (key, item) in new.iter() {
        let mut blank = Table::new();
        blank.set_implicit(true);
        let own = old.entry(key).or_insert(if item.is_table_like() {
            Item::Table(blank)
        } else {
            item.clone()
        });
        if let Some((own, table)) = own.as_table_like_mut().zip(item.as_table_like()) {
            merge(own, table);
        } else if let Some((own, value)) = own.as_value_mut().zip(item.as_value()) {
            let comments = own.decor().clone();
            *own = value.clone();
            *own.decor_mut() = comments;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::Aspect;
    use vhw::{Control, Key};
    use vhw_runner::controls::Side;

    const VERSION_1: &str = include_str!("../../fixtures/settings-1.toml");
    const FIRE: Control = Control::new("Fire", &[Key::Space]);

    fn written(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        std::fs::write(&path, text).unwrap();
        (folder, path)
    }

    #[test]
    fn version_1_opens_whole_however_it_was_saved() {
        for text in [VERSION_1.to_owned(), format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"))] {
            let (settings, _) = read(&written(&text).1).unwrap();
            assert_eq!(
                (settings.name.as_str(), settings.volume, settings.pause_when_away),
                ("Ada", 7, false)
            );
            assert_eq!(
                (settings.picture.width, settings.picture.aspect),
                (Some(1280), Aspect::Monitor)
            );
            let keys = [None, Some(Side::Left), Some(Side::Right)]
                .map(|side| settings.key("bub", side, &FIRE));
            assert_eq!(keys, [Key::X, Key::Tab, Key::Enter].map(Some));
        }
    }

    #[test]
    fn a_change_keeps_the_comments_and_all_else() {
        let (_folder, path) = written(VERSION_1);
        update_at(&path, |settings| settings.volume = 3).unwrap();
        assert_eq!(
            std::fs::read_to_string(&path).unwrap(),
            VERSION_1.replace("volume = 7", "volume = 3")
        );
    }

    #[test]
    fn a_new_file_has_its_version_and_a_table_for_each_device() {
        let (_folder, path) = written("");
        update_at(&path, |settings| settings.set_key("bub", None, &FIRE, Key::Q)).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(
            text.starts_with("version = 1\n")
                && text.ends_with("[controls.bub.keys]\nfire = \"q\"\n"),
            "{text}"
        );
    }

    #[test]
    fn a_bad_file_is_reported_with_its_line_and_kept() {
        for (text, complaint) in [
            ("name = \"A\"\nvolume = 11", "line 2: the volume goes from 0 to 10"),
            ("\n\n[picture]\nscanline = true", "line 4: unknown field `scanline`"),
            ("[controls.bub.keys]\nfire = \"spcae\"", "line 2: \"spcae\" is not a key"),
            ("version = 2", "line 1: it is from a newer vhw"),
            ("name = Ada", "line 1: "),
        ] {
            let (_folder, path) = written(text);
            let error = update_at(&path, |settings| settings.volume = 1).unwrap_err().to_string();
            assert!(error.contains(&format!("settings.toml, {complaint}")), "{error}");
            assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        }
    }
}

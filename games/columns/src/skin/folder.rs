//! Finding a skin's files, and blaming the line that names a bad one.

use vhw::text::TextError;
use vhw::{FileError, FileFault, Pc};
use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::vesa::SCREEN;
use vhw_music::Song;

use super::DEFAULT;
use super::script::{Named, Point};

pub struct Folder {
    pub name: String,
}

impl Folder {
    pub fn new(name: &str) -> Folder {
        Folder { name: name.to_ascii_uppercase() }
    }

    pub fn script_name(&self) -> String {
        format!(r"SKINS\{}.SKN", self.name)
    }

    pub fn fault(&self, line: Option<usize>, cause: impl ToString) -> TextError {
        TextError::new(&self.script_name(), line.unwrap_or(1), cause.to_string())
    }

    /// A picture of at least a size. `what` it is goes into the complaint.
    pub fn picture(
        &self,
        pc: &mut Pc,
        file: &Named,
        what: &str,
        (least_width, least_height): Point,
    ) -> Result<Bitmap, TextError> {
        let (name, contents) = (&file.name, self.read(pc, file)?);
        let picture =
            Bitmap::from_bmp(name, &contents).map_err(|bad| self.fault(file.line, bad))?;
        let (width, height) = (picture.width(), picture.height());
        if width < least_width || height < least_height {
            let cause = format!(
                "{name} is {width}x{height}, but {what} needs {least_width}x{least_height}"
            );
            return Err(self.fault(file.line, cause));
        }
        Ok(picture)
    }

    pub fn background(&self, pc: &mut Pc, file: &Named) -> Result<Bitmap, TextError> {
        self.picture(pc, file, "a background", (SCREEN.width, SCREEN.height))
    }

    pub fn song(&self, pc: &mut Pc, file: &Named) -> Result<Song, TextError> {
        Song::parse(&file.name, &self.read(pc, file)?).map_err(|bad| self.fault(file.line, bad))
    }

    /// The manual puts pictures in the skin's own folder, and does not say where music goes.
    pub fn read(&self, pc: &mut Pc, file: &Named) -> Result<Vec<u8>, TextError> {
        let name = &file.name;
        let found = if file.line.is_none() {
            pc.read_embedded_file(&format!(r"SKINS\{DEFAULT}\{name}")).map(<[u8]>::to_vec)
        } else {
            match pc.read_file(&format!(r"SKINS\{}\{name}", self.name)) {
                Err(missing @ FileError { fault: FileFault::NotFound, .. }) => {
                    let elsewhere = pc.read_file(&format!(r"SKINS\{name}"));
                    elsewhere.or_else(|_| pc.read_file(name)).or(Err(missing))
                }
                found => found,
            }
        };
        found.map_err(|error| self.fault(file.line, error))
    }
}

//! The screen of a VESA game: backdrops that wipe in, screenshots, and a line of news.

use vhw::{Failure, Pc};
use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::picture::Rect;
use vhw_drivers::snapshot;
use vhw_drivers::text::{Align, Font};
use vhw_drivers::vesa::{Cast, Depth, SCREEN, Sprite, Stage, Wipe};

/// The strip in which news appears.
pub const FOOT: Rect = Rect::new(0, 462, SCREEN.width, 18);

/// A stage, and what passes over it.
pub struct Screen {
    stage: Stage,
    wipe: Option<Wipe>,
    news: String,
    /// The frames for which the news stays.
    news_left: u32,
}

impl Screen {
    /// Sets the mode, with a first backdrop.
    pub fn new(pc: &mut Pc, depth: Depth, backdrop: &Sprite) -> Result<Screen, Failure> {
        let mut stage = Stage::new(pc, depth)?;
        stage.set_scenery(pc, backdrop);
        Ok(Screen { stage, wipe: None, news: String::new(), news_left: 0 })
    }

    /// Brings in a backdrop over the next [`Wipe::FRAMES`].
    pub fn wipe_to(&mut self, backdrop: Sprite) {
        self.wipe = Some(Wipe::new(backdrop));
    }

    /// Puts a line at the foot of the screen for some frames.
    pub fn announce(&mut self, news: String, frames: u32) {
        self.news = news;
        self.news_left = frames;
    }

    /// Shows a frame, with any news in `font`.
    #[track_caller]
    pub fn show(&mut self, pc: &mut Pc, font: &Font<Sprite>, draw: impl Fn(&mut Pc, &mut Cast)) {
        self.wipe = self.wipe.take().and_then(|wipe| wipe.advance(pc, &mut self.stage));
        self.stage.show(pc, |pc, cast| {
            draw(pc, cast);
            if self.news_left > 0 {
                cast.fill(pc, FOOT, [0, 0, 0, 200]);
                cast.text(pc, font, &self.news, FOOT.width / 2, FOOT.y + 2, Align::Centre);
            }
        });
        self.news_left = self.news_left.saturating_sub(1);
    }

    /// Saves what is on show in a numbered file, and gives the news of that.
    pub fn save(&mut self, pc: &mut Pc, extension: &str, encode: fn(&Bitmap) -> Vec<u8>) -> String {
        let file = encode(&self.stage.screenshot(pc));
        match snapshot::save(pc, extension, &file) {
            Ok(name) => format!("Saved {name}"),
            Err(failure) => {
                pc.warn(format_args!("the screenshot was not saved: {}", failure.message));
                "The screenshot could not be saved".into()
            }
        }
    }
}

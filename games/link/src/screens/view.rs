//! What a game supplies to the screens.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_shell::{Console, Ink, Lettering, Media};

use crate::duel::{Duel, Outcome};
use crate::series::Series;

/// Where the parts of a [`Page`] are. Each number but the first is a y.
pub struct Layout {
    /// The x of the middle of the page.
    pub middle: i32,
    /// The heading.
    pub heading: i32,
    /// The line under it.
    pub status: i32,
    /// The port and its speed.
    pub settings: i32,
    /// The room for a message.
    pub message: Rect,
    /// The lobby's first row.
    pub menu: i32,
    /// The distance between its rows.
    pub pitch: i32,
    /// The room under them for a summary of the rules.
    pub summary: Rect,
    /// The last line.
    pub advice: i32,
}

/// The words on a screen between matches, which stay as they are while it is up.
#[derive(Default)]
pub struct Page {
    /// Whether it says why the link has closed.
    pub is_bad_news: bool,
    /// Whether to show that something is awaited, between the status and the settings.
    pub is_waiting: bool,
    pub(super) settings: String,
    pub(super) message: String,
    pub(super) advice: &'static str,
}

impl Page {
    /// Writes them.
    pub fn write(&self, pen: &mut impl Lettering, layout: &Layout) {
        let (ink, heading) =
            if self.is_bad_news { (Ink::Red, "Link closed") } else { (Ink::Gold, "Two players") };
        pen.heading(ink, heading, (layout.middle, layout.heading));
        if self.is_waiting {
            pen.caption(Ink::Gold, "Waiting for the other player", (layout.middle, layout.status));
        }
        pen.caption(Ink::Accent, &self.settings, (layout.middle, layout.settings));
        let rise = if self.is_waiting { 0 } else { layout.message.height * 2 / 3 };
        let area = Rect {
            y: layout.message.y - rise,
            height: layout.message.height + rise,
            ..layout.message
        };
        pen.paragraph(Ink::Plain, &self.message, area);
        pen.caption(Ink::Accent, self.advice, (layout.middle, layout.advice));
    }
}

/// What a banner is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Play is about to begin, or to go on.
    Ready,
    /// A player has stopped it.
    Paused,
    /// The match is over.
    Over(Outcome),
}

impl Notice {
    /// Its word or two, and their ink.
    pub fn title(self) -> (Ink, &'static str) {
        match self {
            Notice::Ready => (Ink::Gold, "Get ready!"),
            Notice::Paused => (Ink::Gold, "Paused"),
            Notice::Over(Outcome::Won) => (Ink::Gold, "You win!"),
            Notice::Over(Outcome::Lost) => (Ink::Red, "You lose"),
            Notice::Over(Outcome::Drawn) => (Ink::Plain, "A draw"),
        }
    }
}

/// News to lay over a match.
pub struct Banner {
    /// What it is about.
    pub notice: Notice,
    /// Short lines of small print.
    pub print: String,
}

/// What there is to show besides the match.
pub struct Status {
    /// Any news.
    pub banner: Option<Banner>,
    /// Whether the other side has not been heard lately.
    pub is_silent: bool,
    /// Whether an invalid packet has arrived lately.
    pub saw_invalid: bool,
}

/// The pen of a view's game.
pub type Pen<'a, V> = <<V as View>::Media as Media>::Pen<'a>;

/// How a game shows its pages and its matches. A value lasts for one match.
pub trait View {
    /// The game's screen and sound.
    type Media: Media;
    /// Its match.
    type Duel: Duel;

    /// Where things are on its pages.
    const LAYOUT: Layout;

    /// Brings in the backdrop of a page.
    fn open_page(pc: &mut Pc, console: &mut Console<Self::Media>, page: &Page);

    /// Draws whatever of a page is not in that backdrop.
    fn draw_page(pen: &mut Pen<Self>, page: &Page, saw_invalid: bool);

    /// Draws a row of the lobby's menu.
    fn draw_row(pen: &mut Pen<Self>, y: i32, label: &str, is_current: bool);

    /// Brings in the backdrop and the music of the matches.
    fn open_arena(pc: &mut Pc, console: &mut Console<Self::Media>, duel: &Self::Duel);

    /// The view of a new match.
    fn new(pc: &mut Pc, console: &mut Console<Self::Media>) -> Self;

    /// What the player's hands are doing.
    fn controls(console: &Console<Self::Media>) -> <Self::Duel as Duel>::Controls;

    /// Holds the music, or lets it go on.
    fn set_paused(pc: &mut Pc, console: &mut Console<Self::Media>, paused: bool);

    /// Gives a frame of the match its effects and its sounds.
    fn react(
        &mut self,
        pc: &mut Pc,
        console: &mut Console<Self::Media>,
        series: (&Series<Self::Duel>, &Self::Duel),
        events: &[<Self::Duel as Duel>::Event],
    );

    /// Draws that frame.
    fn draw(
        &self,
        pen: &mut Pen<Self>,
        series: (&Series<Self::Duel>, &Self::Duel),
        status: &Status,
    );
}

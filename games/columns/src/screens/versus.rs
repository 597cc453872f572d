//! How two players' pages and matches look and sound.

use vhw::Pc;
use vhw_drivers::dac::Rgb;
use vhw_drivers::picture::Rect;
use vhw_drivers::vesa::Wipe;
use vhw_link::screens::{Banner, Layout, Page, Status, View};
use vhw_link::{Outcome, Series};
use vhw_music::Repeat;
use vhw_shell::{Ink, Lettering};

use super::media::{Console, Media, controls, menus};
use crate::draw::duel::{self, WELLS};
use crate::draw::{Effects, MIDDLE, Pen, field, sprite};
use crate::link::{Duel, News};
use crate::rules::{Controls, Event};
use crate::skin::GEM;
use crate::sound::Cue;

const PANEL: Rect = Rect::new(110, 50, 420, 380);
/// The pixels by which a floor moves in a frame.
const FLOOR_SPEED: i32 = 4;
/// The frames after the verdict at which the loser's well is swept clean.
const LAST_LOOK: u32 = 30;

pub struct Versus {
    effects: [Effects; 2],
    /// How far below its place each field still is.
    sunk: [i32; 2],
    border: Rgb,
}

impl View for Versus {
    type Media = Media;
    type Duel = Duel;

    const LAYOUT: Layout = Layout {
        middle: MIDDLE,
        heading: 72,
        status: 112,
        settings: 240,
        message: Rect::new(140, 276, 360, 102),
        menu: 156,
        pitch: 34,
        summary: Rect::new(136, 334, 368, 51),
        advice: 396,
    };

    fn open_page(pc: &mut Pc, console: &mut Console, _: &Page) {
        menus(pc, console);
    }

    fn draw_page(pen: &mut Pen, page: &Page, _: bool) {
        pen.panel(PANEL);
        page.write(pen, &Self::LAYOUT);
        for jewel in (0..6).filter(|_| page.is_waiting) {
            let phase = ((pen.frame + 64 - 6 * jewel) % 64).min(20) as i32;
            pen.gem(
                jewel as u8,
                (MIDDLE - 116 + 40 * jewel as i32, 176 - phase * (20 - phase) / 5),
            );
        }
    }

    fn draw_row(pen: &mut Pen, y: i32, label: &str, is_current: bool) {
        pen.choice(PANEL, y, label, is_current.then_some(0));
    }

    fn open_arena(pc: &mut Pc, console: &mut Console, _: &Duel) {
        if let Ok((background, _)) = console.skin.background(pc, 0) {
            let picture = duel::backdrop(&background, console.art.kit.field());
            console.backdrop(sprite(&picture));
        }
        console.media.sound.play(pc, console.media.skin.music.as_ref(), Repeat::Forever);
        (0..Wipe::FRAMES).for_each(|_| console.show(pc, |_| {}));
    }

    fn new(_: &mut Pc, console: &mut Console) -> Versus {
        let border = console.skin.script.backgrounds[0].1;
        Versus { effects: [Effects::new(), Effects::new()], sunk: [0; 2], border }
    }

    fn controls(console: &Console) -> Controls {
        controls(console)
    }

    fn set_paused(pc: &mut Pc, console: &mut Console, paused: bool) {
        console.sound.pause(pc, paused);
    }

    fn react(
        &mut self,
        pc: &mut Pc,
        console: &mut Console,
        (series, duel): (&Series<Duel>, &Duel),
        news: &[News],
    ) {
        let Media { art, skin, sound, .. } = &console.media;
        for (well, effects) in self.effects.iter_mut().enumerate() {
            effects.tick(&duel.wells[well].game);
            self.sunk[well] -= self.sunk[well].clamp(-FLOOR_SPEED, FLOOR_SPEED);
        }
        for news in news {
            match *news {
                News::Game(well, ref event) => {
                    self.effects[well].react(event, &duel.wells[well].game, &art.kit);
                    if well == 0 || matches!(event, Event::Matched { chain: 2.., .. }) {
                        sound.react(pc, skin, event);
                    }
                }
                News::Floor(well, rows) => {
                    self.sunk[well] += rows * GEM;
                    sound.floor(pc, skin, well, rows);
                }
            }
        }
        match series.verdict().map(|verdict| verdict.outcome) {
            Some(Outcome::Won) if series.over_for == 1 => sound.cue(pc, Cue::Fanfare),
            Some(_) if series.over_for == 1 => sound.floor(pc, skin, 0, 1),
            Some(Outcome::Won) => self.effects[0].celebrate(&art.kit),
            _ => {}
        }
    }

    /// A pause hides the jewels, so that it buys no time to think.
    fn draw(&self, pen: &mut Pen, (series, duel): (&Series<Duel>, &Duel), status: &Status) {
        for (well, name) in series.names().unwrap_or_default().iter().enumerate() {
            duel::card(pen, duel, well, name, series.is_paused());
        }
        duel::standing(pen, series.best_of, series.wins(), status.is_silent);
        for well in (0..2).filter(|_| !series.is_paused()) {
            let game = &duel.wells[well].game;
            let has_won = series
                .verdict()
                .is_some_and(|it| it.outcome == [Outcome::Won, Outcome::Lost][well]);
            pen.shift = duel::shift(pen, well);
            match series.over_for.checked_sub(LAST_LOOK).filter(|_| !has_won) {
                None => field::jewels(pen, game, self.border, self.sunk[well]),
                Some(age) => field::sweep(pen, game, age),
            }
            self.effects[well].draw(pen, game);
        }
        pen.shift = (0, 0);
        if let Some(banner) = &status.banner {
            announce(pen, banner);
        }
    }
}

/// A panel in this side's well.
fn announce(pen: &mut Pen, Banner { notice, print }: &Banner) {
    let (well, (ink, title)) = (WELLS[0], notice.title());
    let height = pen.wrap(print, well.width - 24).len() as i32 * Pen::PITCH;
    pen.panel(Rect::new(well.x + 4, 130, well.width - 8, height + 66));
    pen.heading(ink, title, (well.x + well.width / 2, 146));
    pen.paragraph(Ink::Plain, print, Rect::new(well.x + 12, 180, well.width - 24, height));
}

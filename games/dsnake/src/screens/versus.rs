//! How two players' pages and matches look and sound.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_drivers::vesa::SCREEN;
use vhw_link::screens::{Banner, Layout, Notice, Page, Status, View};
use vhw_link::{Outcome, Series};
use vhw_shell::{Ink, Lettering, Size};

use super::media::{Console, Media, backdrop};
use crate::draw::{Effects, MIDDLE, Pen};
use crate::link::Duel;
use crate::rules::{Command, Event, Kind, MATCH_STEPS, Speed, Way};
use crate::sound::Cue;

/// The width of the lobby's menu.
const MENU: Rect = Rect::new(130, 0, 380, 0);

pub struct Versus {
    effects: [Effects; 2],
}

impl View for Versus {
    type Media = Media;
    type Duel = Duel;

    const LAYOUT: Layout = Layout {
        middle: MIDDLE,
        heading: 40,
        status: 92,
        settings: 240,
        message: Rect::new(140, 274, 360, 102),
        menu: 146,
        pitch: 38,
        summary: Rect::new(130, 356, 380, 51),
        advice: 446,
    };

    fn open_page(pc: &mut Pc, console: &mut Console, _: &Page) {
        backdrop(pc, console, None);
    }

    fn draw_page(pen: &mut Pen, page: &Page, _: bool) {
        pen.board(SCREEN);
        page.write(pen, &Self::LAYOUT);
        for place in (0..5).filter(|_| page.is_waiting) {
            let phase = ((pen.frame + 64 - 8 * place) % 64).min(20) as i32;
            let frog = pen.art.item(
                Kind::Frog { facing: Way::Down, hopped: false },
                if phase < 20 { 2 } else { 0 },
            );
            pen.put(frog, (MIDDLE - 88 + 44 * place as i32, 194 - phase * (20 - phase) / 4));
        }
    }

    fn draw_row(pen: &mut Pen, y: i32, label: &str, is_current: bool) {
        pen.choice(MENU, y, label, is_current);
    }

    fn open_arena(pc: &mut Pc, console: &mut Console, duel: &Duel) {
        backdrop(pc, console, Some(duel.games()[0].setup.mode));
    }

    fn new(pc: &mut Pc, console: &mut Console) -> Versus {
        console.sound.cue(pc, Cue::Start);
        Versus { effects: Default::default() }
    }

    fn controls(console: &Console) -> Vec<Command> {
        let presses = console.keys.presses().filter(|press| !press.repeat);
        presses.filter_map(|press| console.config.bindings.command(press.key)).collect()
    }

    fn set_paused(pc: &mut Pc, console: &mut Console, _: bool) {
        console.sound.cue(pc, Cue::Choose);
    }

    fn react(
        &mut self,
        pc: &mut Pc,
        console: &mut Console,
        (series, duel): (&Series<Duel>, &Duel),
        events: &[(usize, Event)],
    ) {
        // What a rival's keys could not do, or its spells no longer do, is its own affair.
        let is_private =
            |it: &&(usize, Event)| matches!(it, (1, Event::Refused | Event::WoreOff(_)));
        let mut heard = Vec::new();
        for (side, (effects, game)) in self.effects.iter_mut().zip(duel.games()).enumerate() {
            let own = events.iter().filter(|it| it.0 == side && !is_private(it));
            let own: Vec<Event> = own.map(|it| it.1.clone()).collect();
            effects.tick(game, &own);
            heard.extend(own);
        }
        console.sound.events(pc, &heard);
        if series.over_for == 30 && series.verdict().is_some_and(|it| it.outcome == Outcome::Won) {
            console.sound.cue(pc, Cue::Record);
        }
    }

    fn draw(&self, pen: &mut Pen, (series, duel): (&Series<Duel>, &Duel), status: &Status) {
        let ([own, rival], names) = (duel.scenes(), series.names().unwrap_or_default());
        let seconds = (MATCH_STEPS - duel.pair.steps).div_ceil(Speed::Normal.steps_a_second());
        let [won, lost] = series.wins();
        let standing = [format!("Best of {}", series.best_of), format!("{won} : {lost}")];
        pen.match_panel(duel.games(), &names, seconds, standing.each_ref().map(String::as_str));
        // The arena is as the last step left it, and only this side's snake is ahead of that.
        let mut settled = duel.games()[0].clone();
        settled.stride = rival.stride;
        pen.items(&settled);
        self.effects.iter().for_each(|effects| effects.draw_morsels(pen));
        pen.rival(&rival);
        pen.snake(&own);
        self.effects.iter().for_each(|effects| effects.draw(pen));
        match &status.banner {
            Some(banner) => announce(pen, banner),
            None if status.is_silent => pen.line(Size::Huge, Ink::Red, "No signal", 230),
            None => {}
        }
        if series.countdown > 0 && series.verdict().is_none() {
            pen.label(&rival, Ink::Red, &names[1]);
            pen.label(&own, Ink::Gold, "YOU");
        }
    }
}

/// A band across the arena. Before play it is faint, so that the snakes can be seen through it.
fn announce(pen: &mut Pen, Banner { notice, print }: &Banner) {
    let ((ink, title), height) = (notice.title(), print.lines().count() as i32 * Pen::PITCH);
    let band = Rect::new(10, 236 - height / 2, 620, height + 66);
    pen.fill(band, [0, 0, 0, if *notice == Notice::Ready { 70 } else { 170 }]);
    pen.line(Size::Huge, ink, title, band.y + 10);
    pen.paragraph(Ink::Plain, print, Rect { y: band.y + 54, height, ..band });
}

//! How two players' pages and matches look and sound.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_link::screens::{Layout, Notice, Page, Status, View};
use vhw_link::{Outcome, Series};
use vhw_shell::{Ink, Lettering};

use super::media::{Console, Media, arena, controls, scene};
use crate::draw::layout::MIDDLE;
use crate::draw::{Banner, Effects, NOTICE, Pen, VERSUS, field, panels};
use crate::link::Duel;
use crate::rules::{Controls, Event};
use crate::sound::Effect;

pub struct Versus(Effects);

impl View for Versus {
    type Media = Media;
    type Duel = Duel;

    const LAYOUT: Layout = Layout {
        middle: MIDDLE,
        heading: 22,
        status: 58,
        settings: 116,
        message: Rect::new(60, 132, 200, 63),
        menu: 76,
        pitch: 18,
        summary: Rect::new(46, 171, 228, 22),
        advice: 198,
    };

    fn open_page(pc: &mut Pc, console: &mut Console, page: &Page) {
        scene(pc, console, NOTICE, |pen| {
            panels::mood(pen, if page.is_bad_news { Ink::Red } else { Ink::Gold });
            page.write(pen, &Self::LAYOUT);
        });
    }

    fn draw_page(pen: &mut Pen, page: &Page, saw_invalid: bool) {
        for (place, ball) in (0..8).zip(&pen.art.balls).filter(|_| page.is_waiting) {
            let phase = ((pen.frame + 64 - place * 5) % 64).min(20) as i32;
            pen.put(ball, (MIDDLE - 78 + 20 * place as i32, 86 - phase * (20 - phase) / 10));
        }
        white_dot(pen, saw_invalid);
    }

    fn draw_row(pen: &mut Pen, y: i32, label: &str, is_current: bool) {
        panels::choice(pen, y, label, is_current);
    }

    fn open_arena(pc: &mut Pc, console: &mut Console, _: &Duel) {
        arena(pc, console, VERSUS);
    }

    fn new(_: &mut Pc, _: &mut Console) -> Versus {
        Versus(Effects::new())
    }

    fn controls(console: &Console) -> Controls {
        controls(console)
    }

    fn set_paused(pc: &mut Pc, console: &mut Console, paused: bool) {
        console.set_paused(pc, paused);
    }

    fn react(
        &mut self,
        pc: &mut Pc,
        console: &mut Console,
        (series, duel): (&Series<Duel>, &Duel),
        events: &[Event],
    ) {
        if !series.is_paused() {
            console.react(pc, events, &duel.play, &mut self.0);
        }
        let Some(verdict) = series.verdict() else { return };
        let (won, pit) = (verdict.outcome == Outcome::Won, duel.play.board().pit());
        if series.over_for == 1 {
            console.sound.play(pc, if won { Effect::Win } else { Effect::Loss });
        }
        if won {
            self.0.celebrate(pit);
        } else {
            self.0.crumble(pit);
        }
    }

    /// A pause hides the balls, so that it buys no time to think.
    fn draw(&self, pen: &mut Pen, (series, duel): (&Series<Duel>, &Duel), status: &Status) {
        let (names, [won, lost]) = (series.names(), series.wins());
        if series.is_paused() {
            field::machinery(pen, &duel.play, &self.0);
        } else {
            field::draw(pen, &duel.play, &self.0);
        }
        let [label, own, rival] = match &names {
            Some([own, rival]) => ["YOU", fitted(pen, own), fitted(pen, rival)],
            None => ["SCORE", "WINS", "RIVAL"],
        };
        panels::score(pen, (label, duel.play.score()), [own, &format!("{won} to {lost}")], &self.0);
        panels::stack(pen, duel.ledger.stack);
        let pit = Some(duel.rival.pit()).filter(|_| !series.is_paused());
        panels::rival(pen, pit, rival, if status.is_silent { "No signal" } else { "" });
        if let Some(banner) = &status.banner {
            let picture = match banner.notice {
                Notice::Ready => Banner::Ready,
                Notice::Paused => Banner::Paused,
                Notice::Over(Outcome::Won) => Banner::Win,
                Notice::Over(_) => Banner::Lose,
            };
            panels::banner(
                pen,
                picture,
                if banner.print.lines().count() > 5 { 64 } else { 80 },
                &banner.print,
            );
        }
        white_dot(pen, status.saw_invalid);
    }
}

/// As much of a name as a plaque holds.
fn fitted<'a>(pen: &Pen, name: &'a str) -> &'a str {
    pen.wrap(name, panels::PLAQUE_WIDTH).first().unwrap_or(&"")
}

fn white_dot(pen: &mut Pen, invalid_packet: bool) {
    if invalid_packet {
        pen.put(&pen.art.white_dot, (0, 0));
    }
}

//! What the rules have to tell an author: the jump's arc, and what is out of reach.

use std::collections::BTreeMap;
use std::rc::Rc;

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_drivers::retrace;
use vhw_editor::Desk;

use super::Editor;
use super::view::{ROOM, exit_area};
use crate::draw::{INK, money};
use crate::files::room::Side;
use crate::files::{Place, Room};
use crate::rules::reach::{self, Verdict};
use crate::world::World;

/// On saving a larger episode than this, only the rooms that have been changed are searched.
const SMALL: usize = 6;
const MOVES_A_FRAME: u32 = 200_000;

/// The solver's findings, each with the room and the entrances for which it holds.
#[derive(Default)]
pub struct Verdicts(BTreeMap<Place, (Rc<Room>, Vec<reach::Entrance>, Verdict)>);

impl Editor {
    /// One that cannot be won, so that no trial is cut short.
    fn endless_world(&mut self, pc: &mut Pc, wanted: impl Fn(Place) -> bool) -> World {
        let mut world = self.world(pc, wanted);
        world.episode.quota = i32::MAX;
        world
    }

    fn verdict(&mut self, pc: &mut Pc, desk: &mut Desk, world: &World, place: Place) -> Verdict {
        let (room, entrances) =
            (self.history.now.rooms[&place].clone(), reach::entrances(world, place));
        if self.verdicts.0.get(&place).is_none_or(|known| known.0 != room || known.1 != entrances) {
            desk.announce(pc, &format!("The solver is trying room {place}..."));
            // A program that lets no frame pass for long is taken to be stuck.
            let mut moves = 0u32;
            let verdict = reach::survey(world, place, &mut || {
                moves += 1;
                if moves.is_multiple_of(MOVES_A_FRAME) {
                    retrace::wait(pc);
                }
            });
            self.verdicts.0.insert(place, (room, entrances, verdict));
        }
        self.verdicts.0[&place].2.clone()
    }

    pub(super) fn show_reach(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let world = self.endless_world(pc, |_| true);
        let Verdict { prizes, exits, .. } = self.verdict(pc, desk, &world, self.place);
        desk.notify(match prizes.len() + exits.len() {
            _ if reach::entrances(&world, self.place).is_empty() => "No exit leads into this room.",
            0 => "Everything in this room can be reached.",
            _ => "The solver found no way to what is crossed out.",
        });
    }

    /// The cash that can be had, counted until it meets the quota.
    fn cash_within_reach(
        &mut self,
        pc: &mut Pc,
        desk: &mut Desk,
        world: &World,
        searches: bool,
    ) -> i64 {
        let quota = self.history.now.episode.quota.into();
        let (mut places, mut next, mut cash) = (vec![world.episode.start], 0, 0);
        while let Some(&place) = places.get(next).filter(|_| cash < quota) {
            let (document, room) = (&self.history.now, &world.levels[&place].room);
            let is_doubted = document.rooms.len() <= SMALL
                || self.home.opened.rooms.get(&place) != document.rooms.get(&place);
            let verdict = if searches && is_doubted {
                self.verdict(pc, desk, world, place)
            } else {
                Verdict::default()
            };
            cash += if room.has_endless_cash() { quota } else { room.cash() - verdict.cash };
            for side in Side::ALL.into_iter().filter(|side| !verdict.exits.contains(side)) {
                let (is_open, beyond) = (!room.exits[side as usize].is_empty(), place.beyond(side));
                places.extend(
                    (is_open && world.levels.contains_key(&beyond) && !places.contains(&beyond))
                        .then_some(beyond),
                );
            }
            next += 1;
        }
        cash
    }

    pub(super) fn check_quota(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let (world, quota) =
            (self.endless_world(pc, |_| true), self.history.now.episode.quota.into());
        for (searches, finding) in
            [(false, "its rooms hold"), (desk.revision.has_menu, "the solver reached")]
        {
            let cash = self.cash_within_reach(pc, desk, &world, searches);
            if cash < quota {
                let (quota, cash) = (money(quota), money(cash));
                return desk.warn(
                    pc,
                    &format!(
                        "Saved, but the quota of {quota} cannot be met: {finding} only {cash}."
                    ),
                );
            }
        }
        desk.notify("Saved");
    }

    pub(super) fn paint_advice(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let (place, theme) = (self.place, desk.theme);
        if self.arcs && desk.over(ROOM) {
            let world = self.endless_world(pc, |it| it == place);
            for (x, y) in reach::arcs(&world, place, (desk.pointer.x - 10, desk.pointer.y - 10))
                .into_iter()
                .step_by(2)
            {
                desk.canvas.fill(Rect::new(x - 1, y - 1, 3, 3), INK);
                desk.canvas.fill(Rect::new(x - 1, y - 1, 2, 2), theme.accent);
            }
        }
        let Some((room, _, verdict)) =
            self.verdicts.0.get(&place).filter(|it| it.0 == *self.room())
        else {
            return;
        };
        let exits = verdict
            .exits
            .iter()
            .flat_map(|&side| room.exits[side as usize].iter().map(move |it| exit_area(side, it)));
        for area in verdict.prizes.iter().copied().chain(exits) {
            let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
            desk.canvas.shade(Rect::new(x - 6, y - 6, 13, 13), |i, j, below| {
                match (i - x).abs() - (j - y).abs() {
                    0 | 1 => theme.alarm,
                    -1 | 2 => INK,
                    _ => below,
                }
            });
        }
    }
}

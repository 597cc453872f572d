//! Choosing things in the room, and moving, deleting and copying what is chosen.

use std::rc::Rc;

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_editor::{Desk, holds};
use vhw_shell::Point;

use super::Editor;
use super::document::{self, Clip, Target};
use super::tools::{BLOCK, Tool, along};
use super::view::{ROOM, exit_area};
use crate::files::Room;
use crate::files::room::{COORDINATE, Kind, MAX_COUNT, Side};
use crate::rules::{HERO_SIZE, overlap};

fn clamped(coordinate: i32) -> i32 {
    coordinate.clamp(*COORDINATE.start(), *COORDINATE.end())
}

impl Editor {
    /// Everything in the room, the topmost first.
    fn targets(&self) -> impl Iterator<Item = Target> {
        let room = self.room();
        let exits = Side::ALL.into_iter().flat_map(|side| {
            (0..room.exits[side as usize].len()).map(move |index| Target::Exit(side, index))
        });
        let kinds = [Kind::Coin, Kind::Energy, Kind::Baddy, Kind::Block, Kind::Terrain].into_iter();
        let things = kinds.flat_map(|kind| {
            (0..room.things(kind).len()).rev().map(move |index| Target::Thing(kind, index))
        });
        exits
            .chain((self.history.now.episode.start == self.place).then_some(Target::Start))
            .chain(things)
    }

    pub(super) fn area(&self, target: Target) -> Rect {
        let (room, episode) = (self.room(), &self.history.now.episode);
        match target {
            Target::Thing(kind, index) => room.things(kind)[index].area(kind),
            Target::Exit(side, index) => exit_area(side, &room.exits[side as usize][index]),
            Target::Start => Rect::new(episode.start_x, episode.start_y, HERO_SIZE, HERO_SIZE),
        }
    }

    /// The topmost thing at a point.
    pub(super) fn target_at(&self, (x, y): Point, only: Option<Kind>) -> Option<Target> {
        let suits = |target| {
            only.is_none_or(|only| matches!(target, Target::Thing(kind, _) if kind == only))
        };
        self.targets().find(|&target| suits(target) && holds(self.area(target), x, y))
    }

    /// Adds the things that touch an area to the selection.
    pub(super) fn select_in(&mut self, area: Rect) {
        let is_new = |target: &Target| {
            matches!(target, Target::Thing(..)) && !self.selected.contains(target)
        };
        let more: Vec<Target> =
            self.targets().filter(is_new).filter(|&it| overlap(self.area(it), area)).collect();
        self.selected.extend(more);
        self.tool = Tool::Move;
    }

    /// Moves the selection, and each baddy's boundaries with it.
    pub(super) fn shift(&mut self, by: Point) {
        for target in self.selected.clone().into_iter().filter(|_| by != (0, 0)) {
            match target {
                Target::Thing(kind, index) => {
                    let thing = &mut self.room_mut().layers[kind as usize].things[index];
                    (thing.x, thing.y) = (clamped(thing.x + by.0), clamped(thing.y + by.1));
                    if kind == Kind::Baddy {
                        let bounds = thing.habits.bounds.iter_mut().zip([by.0, by.1, by.0, by.1]);
                        bounds.for_each(|(bound, by)| *bound = clamped(*bound + by));
                    }
                }
                Target::Exit(side, index) => {
                    let (exit, by) =
                        (&mut self.room_mut().exits[side as usize][index], along(side, by));
                    (exit.from, exit.to) = (clamped(exit.from + by), clamped(exit.to + by));
                }
                Target::Start => {
                    let episode = &mut self.history.now.episode;
                    episode.start_x = (episode.start_x + by.0).clamp(0, ROOM.width - HERO_SIZE);
                    episode.start_y = (episode.start_y + by.1).clamp(0, ROOM.height - HERO_SIZE);
                }
            }
        }
    }

    /// Changes the room, given how many slots each picture of a kind fills.
    fn change<R>(
        &mut self,
        pc: &mut Pc,
        kind: Kind,
        change: impl FnOnce(&mut Room, &mut dyn FnMut(&str) -> i32) -> R,
    ) -> R {
        let mut frames = |name: &str| {
            self.library
                .pack(pc, name)
                .ok()
                .filter(|_| kind >= Kind::Baddy)
                .map_or(1, |all| all.len() as i32)
        };
        change(Rc::make_mut(self.history.now.rooms.entry(self.place).or_default()), &mut frames)
    }

    pub(super) fn add(&mut self, pc: &mut Pc, clip: &Clip) -> Option<Target> {
        self.change(pc, clip.kind, |room, frames| clip.add_to(room, frames))
    }

    pub(super) fn delete(&mut self, pc: &mut Pc, target: Option<Target>) {
        let Some(target) = target else { return };
        let kind = if let Target::Thing(kind, _) = target { kind } else { Kind::Block };
        self.change(pc, kind, |room, frames| document::remove(room, target, frames));
        self.selected.clear();
    }

    pub(super) fn delete_selected(&mut self, pc: &mut Pc) {
        let mut targets = std::mem::take(&mut self.selected);
        targets.sort();
        targets.into_iter().rev().for_each(|target| self.delete(pc, Some(target)));
    }

    /// The selected things, in the order of their file.
    fn selected_things(&self) -> Vec<(Kind, usize)> {
        let thing = |target: &Target| {
            if let Target::Thing(kind, index) = *target { Some((kind, index)) } else { None }
        };
        let mut things: Vec<_> = self.selected.iter().filter_map(thing).collect();
        things.sort();
        things
    }

    /// Makes another of each selected thing, a square to the right.
    pub(super) fn duplicate(&mut self) {
        let mut copies = Vec::new();
        for (kind, index) in self.selected_things() {
            let things = &mut self.room_mut().layers[kind as usize].things;
            if things.len() < MAX_COUNT as usize {
                copies.push(Target::Thing(kind, things.len()));
                things.push(things[index]);
            }
        }
        if !copies.is_empty() {
            self.selected = copies;
            self.shift((BLOCK, 0));
        }
    }

    pub(super) fn copy(&mut self, desk: &mut Desk) {
        let things = self.selected_things().into_iter();
        let clips: Vec<Clip> =
            things.filter_map(|(kind, index)| Clip::of(self.room(), kind, index)).collect();
        if !clips.is_empty() {
            desk.notify(&format!("{} on the clipboard", clips.len()));
            self.clipboard = Some((self.place, clips));
        }
    }

    /// In another room things keep their places. In their own they go to the pointer, or beside
    /// where they were, so that no copy hides its original.
    pub(super) fn paste(&mut self, pc: &mut Pc, desk: &Desk) {
        let Some((place, clips)) = self.clipboard.clone() else { return };
        let left = clips.iter().map(|clip| clip.thing.x).min().unwrap_or(0);
        let top = clips.iter().map(|clip| clip.thing.y).min().unwrap_or(0);
        let squares = |from: i32, to: i32| (to - from).div_euclid(BLOCK) * BLOCK;
        let mut by = match place == self.place && desk.over(ROOM) {
            true => (squares(left, desk.pointer.x), squares(top, desk.pointer.y)),
            false => (0, 0),
        };
        let hides = |by: Point, clip: &Clip| {
            self.room()
                .things(clip.kind)
                .iter()
                .any(|it| (it.x - by.0, it.y - by.1) == (clip.thing.x, clip.thing.y))
        };
        while clips.iter().all(|clip| hides(by, clip)) {
            by.0 += BLOCK;
        }
        self.selected = clips.iter().filter_map(|clip| self.add(pc, clip)).collect();
        self.tool = Tool::Move;
        self.shift(by);
    }
}

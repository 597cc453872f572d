//! Pellets, baddies and what they throw.

use vhw_drivers::mode13::SCREEN;
use vhw_drivers::picture::Rect;

use super::game::{MERCY, RELOAD};
use super::{Baddy, Event, Game, HERO_SIZE, middle, overlap};
use crate::files::room::{Kind, Touch};
use crate::files::terrain::Tactic;

const PELLET_SPEED: i32 = 4;
const PELLET_SIZE: i32 = 4;
/// A baddy that gives, and lives on, gives again after this many frames.
const GIVER_REST: u8 = 20;
/// A baddy's body is this much smaller all round when it comes to hurting.
const LENIENCY: i32 = 2;
/// The frames between a baddy's volleys.
const VOLLEY_FRAMES: u32 = 140;
/// A missile moves in these parts of a pixel, by [`MISSILE_SPEED`] a frame.
const FINE: i32 = 64;
const MISSILE_SPEED: i32 = 84;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pellet {
    pub area: Rect,
    way: i32,
}

/// What a baddy has thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Missile {
    at: (i32, i32),
    speed: (i32, i32),
    harm: i32,
}

impl Missile {
    pub fn area(&self) -> Rect {
        Rect::new(self.at.0 / FINE - 2, self.at.1 / FINE - 2, 4, 4)
    }
}

impl Game<'_> {
    pub(super) fn move_baddies(&mut self, events: &mut Vec<Event>) {
        let (hero, pace) = (middle(self.hero.body()), self.progress.difficulty.pace());
        for at in 0..self.baddies.len() {
            let index = self.baddies[at].index;
            let (thing, centre) =
                (self.thing(Kind::Baddy, index), middle(self.level.bodies[index]));
            self.baddies[at].tick(thing, [hero.0 - centre.0, hero.1 - centre.1], pace);
            // Each missile goes so many quarters of its speed to one side.
            let fan: &[i32] = match thing.wits.tactic {
                Tactic::Shoot => &[0],
                Tactic::Boss if self.baddies[at].is_enraged(thing) => &[-4, -2, 0, 2, 4],
                Tactic::Boss => &[-2, 0, 2],
                _ => continue,
            };
            if self.frames_to_volley(index) == 0 {
                let from = middle(self.body(&self.baddies[at]));
                for side in fan {
                    let (x, y) = (hero.0 - from.0, hero.1 - from.1);
                    let (x, y) = (x - y * side / 4, y + x * side / 4);
                    let (far, speed) = ((x * x + y * y).isqrt(), MISSILE_SPEED * pace / 100);
                    let speed =
                        if far == 0 { (0, speed) } else { (x * speed / far, y * speed / far) };
                    let at = (from.0 * FINE, from.1 * FINE);
                    self.missiles.push(Missile { at, speed, harm: thing.value.max(0) });
                }
                events.push(Event::Threw(from));
            }
        }
        let mut missiles = std::mem::take(&mut self.missiles);
        missiles.retain_mut(|missile| {
            missile.at = (missile.at.0 + missile.speed.0, missile.at.1 + missile.speed.1);
            let strikes = overlap(missile.area(), self.hero.body());
            if strikes {
                self.harm(missile.harm, events);
            }
            !strikes && overlap(missile.area(), SCREEN) && !self.is_blocked(missile.area())
        });
        self.missiles = missiles;
    }

    /// The frames until a baddy that throws does so.
    pub fn frames_to_volley(&self, index: usize) -> u32 {
        let ahead = self.room_frames % VOLLEY_FRAMES + index as u32 * 23 % 60;
        VOLLEY_FRAMES - 1 - ahead % VOLLEY_FRAMES
    }

    fn is_blocked(&self, area: Rect) -> bool {
        self.walls.with(&self.pieces_near(area)).has_block_in(area)
    }

    pub fn body(&self, baddy: &Baddy) -> Rect {
        let (x, y) = baddy.corner();
        self.level.bodies[baddy.index].moved(x, y)
    }

    pub(super) fn shoot(&mut self, trigger: bool, events: &mut Vec<Event>) {
        self.reload = self.reload.saturating_sub(1);
        if trigger && self.reload == 0 {
            let (x, y) = (self.hero.x + (HERO_SIZE - PELLET_SIZE) / 2, self.hero.y + 11);
            let area = Rect::new(x, y, PELLET_SIZE, PELLET_SIZE);
            self.pellets.push(Pellet { area, way: self.hero.facing });
            self.reload = RELOAD;
            events.push(Event::Fired);
        }
        let mut pellets = std::mem::take(&mut self.pellets);
        pellets.retain_mut(|pellet| {
            pellet.area.x += pellet.way * PELLET_SPEED;
            self.flies_on(pellet.area, events)
        });
        self.pellets = pellets;
    }

    /// A pellet passes only those baddies that neither die nor harm.
    fn flies_on(&mut self, pellet: Rect, events: &mut Vec<Event>) -> bool {
        let struck = self.baddies.iter().position(|baddy| {
            let thing = self.thing(Kind::Baddy, baddy.index);
            (thing.habits.killable || thing.value > 0) && overlap(pellet, self.body(baddy))
        });
        match struck.map(|at| (at, self.thing(Kind::Baddy, self.baddies[at].index))) {
            Some((at, thing))
                if thing.habits.killable && self.baddies[at].wounds < thing.wits.armour =>
            {
                self.baddies[at].wounds += 1;
                self.baddies[at].smart = 6;
                events.push(Event::Wounded(middle(pellet)));
            }
            Some((at, thing)) if thing.habits.killable => {
                // Cash that a stray shot destroyed could put the quota out of reach.
                if thing.habits.touch == Touch::Cash && thing.value < 0 {
                    self.add_cash(middle(pellet), -thing.value, events);
                }
                self.progress.shot = self.progress.shot.saturating_add((thing.value > 0).into());
                self.kill(at, events);
            }
            None if !self.is_blocked(pellet) => return overlap(pellet, SCREEN),
            _ => events.push(Event::Spent(middle(pellet))),
        }
        false
    }

    pub(super) fn meet_baddies(&mut self, events: &mut Vec<Event>) {
        self.wading = false;
        for at in (0..self.baddies.len()).rev() {
            let baddy = self.baddies[at];
            let (thing, body) = (self.thing(Kind::Baddy, baddy.index), self.body(&baddy));
            let takes = thing.value > 0;
            let inset = if takes { LENIENCY.min(body.width.min(body.height) / 4) } else { 0 };
            let core = Rect::new(
                body.x + inset,
                body.y + inset,
                body.width - 2 * inset,
                body.height - 2 * inset,
            );
            if !overlap(self.hero.body(), core) {
                continue;
            }
            self.wading |= thing.habits.touch == Touch::Resistance;
            if baddy.rest > 0 || takes && self.is_spared() {
                continue;
            }
            let hero = middle(self.hero.body());
            match thing.habits.touch {
                Touch::Cash => self.add_cash(hero, -thing.value, events),
                _ => self.add_energy(hero, -thing.value, events),
            }
            if takes {
                self.mercy = MERCY;
                if thing.habits.touch != Touch::Resistance {
                    self.hero.knock(if hero.0 < middle(body).0 { -1 } else { 1 });
                }
            }
            self.baddies[at].rest = GIVER_REST;
            if thing.habits.killable && thing.wits.armour == 0 {
                self.kill(at, events);
            }
        }
    }

    fn kill(&mut self, at: usize, events: &mut Vec<Event>) {
        let baddy = self.baddies.remove(at);
        self.progress.here().insert((Kind::Baddy, baddy.index));
        events.push(Event::Burst(baddy.corner(), baddy.index));
        let bounty = self.thing(Kind::Baddy, baddy.index).wits.bounty;
        self.add_cash(middle(self.body(&baddy)), bounty, events);
    }
}

//! Arbitrary bytes as the other player.

use vhw::SECOND;
use vhw_drivers::serial::Received;

use super::{Connection, Duel, Role, Terms};
use crate::rules::Controls;

/// A match against a peer that greets properly. Each byte under 80h is then its next move, sent in
/// a good packet, and a larger one is followed by bytes that go on the wire as they are.
pub fn fuzz(bytes: &[u8]) {
    let Some((&first, mut rest)) = bytes.split_first() else { return };
    let roles =
        if first & 1 == 0 { [Role::Master, Role::Slave] } else { [Role::Slave, Role::Master] };
    let [mut ours, mut theirs] = [0, 1].map(|end| {
        let terms = Terms { role: roles[end], old_school: first & 2 != 0, divisor: 12 };
        Connection::new(terms, u64::from(first) + end as u64)
    });
    let (mut duel, mut answer) = (None::<Duel>, Vec::new());
    for frame in 1..1500 {
        let mut wire = theirs.exchange(frame * SECOND / 60, &answer);
        if duel.is_some() || first & 4 != 0 {
            match rest.split_off_first() {
                None if theirs.is_flushed() => return,
                Some(&code @ ..0x80) if theirs.agreement().is_some() => theirs.send(code),
                Some(&raw) => wire
                    .extend(rest.split_off(..rest.len().min(usize::from(raw % 16))).unwrap_or(&[])),
                None => {}
            }
        }
        let received = |bytes: Vec<u8>| bytes.into_iter().map(Received::Byte).collect::<Vec<_>>();
        answer = received(ours.exchange(frame * SECOND / 60, &received(wire)));
        match &mut duel {
            None => duel = ours.agreement().map(Duel::new),
            Some(duel) => {
                duel.tick(Controls { fire: frame % 2 == 0, ..Controls::default() }, &mut ours);
                duel.ask_again(&mut ours);
            }
        }
    }
}

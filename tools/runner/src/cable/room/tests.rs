//! Two callers, with the test as their server.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use vhw::{MILLISECOND, Rng};

use super::*;

#[derive(Default)]
struct Network {
    now: Nanos,
    /// While it is down, nothing passes and no call is answered.
    is_down: bool,
    connected: [bool; 2],
    inboxes: [VecDeque<Event>; 2],
}

struct Fake(usize, Rc<RefCell<Network>>);

impl Fake {
    fn pass(&self, to: usize, event: Event) {
        let mut network = self.1.borrow_mut();
        if network.connected[self.0] && network.connected[to] {
            network.inboxes[to].push_back(event);
        }
    }
}

impl Socket for Fake {
    fn open(&mut self, _: &str) {
        let mut network = self.1.borrow_mut();
        network.inboxes[self.0].clear();
        network.connected[self.0] = !network.is_down;
        if network.connected == [true; 2] {
            let joined = Event::Text(Notice::Joined(7).to_string());
            network.inboxes.iter_mut().for_each(|inbox| inbox.push_back(joined.clone()));
        }
    }

    fn send_text(&mut self, _: &str) {
        self.pass(self.0, Event::Text("pong".into()));
    }

    fn send_binary(&mut self, bytes: Vec<u8>) {
        assert!(bytes.len() <= MESSAGE_LIMIT);
        self.pass(1 - self.0, Event::Binary(bytes));
    }

    fn poll(&mut self) -> Option<Event> {
        self.1.borrow_mut().inboxes[self.0].pop_front()
    }

    fn clock(&self) -> Nanos {
        self.1.borrow().now
    }
}

fn callers() -> (Rc<RefCell<Network>>, [Room<Fake>; 2]) {
    let (network, address) = (Rc::default(), Address::parse("ws://test/", 1).unwrap());
    let rooms = [0, 1].map(|end| Room::new(Fake(end, Rc::clone(&network)), address.clone(), 0));
    (network, rooms)
}

/// What reaches each end in so many frames of 20 ms.
fn run(network: &RefCell<Network>, rooms: &mut [Room<Fake>; 2], frames: u32) -> [Vec<Signal>; 2] {
    let mut arrived = [Vec::new(), Vec::new()];
    for _ in 0..frames {
        network.borrow_mut().now += 20 * MILLISECOND;
        (0..2).for_each(|end| rooms[end].exchange(0, 200, &mut arrived[end]));
    }
    arrived
}

#[test]
fn drops_of_ten_seconds_lose_and_repeat_nothing() {
    for seed in 0..10 {
        let ((network, mut rooms), mut rng) = (callers(), Rng::new(seed));
        assert_eq!(run(&network, &mut rooms, 3), [[Signal::Lines(Lines::empty())]; 2]);
        let (mut sent, mut arrived) = ([vec![], vec![]], [vec![], vec![]]);
        for frame in 0..4000 {
            network.borrow_mut().is_down = (300..800).contains(&(frame % 1200));
            if frame % 1200 == 300 {
                let end = rng.below(2) as usize;
                network.borrow_mut().connected[end] = false;
                network.borrow_mut().inboxes[end].clear();
            }
            for end in (0..2).filter(|_| frame < 3000) {
                let byte = Signal::Byte(rng.next_u64() as u8, None);
                let lines = Signal::Lines(Lines::from_bits_retain(rng.below(8) as u8));
                for signal in [byte; 40].into_iter().chain([lines]) {
                    rooms[end].send(0, signal);
                    sent[1 - end].push(signal);
                }
            }
            let [first, second] = run(&network, &mut rooms, 1);
            arrived[0].extend(first);
            arrived[1].extend(second);
        }
        assert!(sent == arrived, "seed {seed}");
    }
}

#[test]
fn a_peer_that_goes_leaves_its_last_bytes_and_takes_its_lines() {
    let (network, mut rooms) = callers();
    run(&network, &mut rooms, 3);
    (0..500).for_each(|_| rooms[1].send(0, Signal::Byte(1, None)));
    run(&network, &mut rooms, 1);
    network.borrow_mut().inboxes[0].push_back(Event::Text("waiting".into()));
    let [arrived, _] = run(&network, &mut rooms, 1);
    assert_eq!((arrived.len(), arrived[500]), (501, Signal::Lines(Lines::empty())));
    assert_eq!(rooms[0].peer(), None);
}

#[test]
fn a_server_that_never_answers_is_reported_and_one_that_goes_takes_the_peer() {
    for frames_up in [0, 3] {
        let (network, mut rooms) = callers();
        run(&network, &mut rooms, frames_up);
        network.borrow_mut().is_down = true;
        network.borrow_mut().connected = [false; 2];
        run(&network, &mut rooms, 1500);
        assert_eq!((rooms[0].refusal().is_some(), rooms[0].peer()), (frames_up == 0, None));
    }
}

#[test]
fn frames_of_version_1_are_read_and_nonsense_is_passed_over() {
    let (mut stream, mut arrived) = (Stream::new(7, Lines::DTR), Vec::new());
    assert_eq!(stream.next_frame().unwrap(), [7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 2]);
    for frame in [
        &[7, 0, 0][..],
        &[8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9],
        &[7, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0x80, 9],
        &[7, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 65],
        &[7, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 65, 66],
    ] {
        stream.take_frame(frame);
    }
    stream.read(9, &mut arrived);
    assert_eq!(arrived, [65, 66].map(|byte| Signal::Byte(byte, None)));
    stream.rewind();
    assert_eq!(stream.next_frame().unwrap(), [7, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0]);
}

#[test]
fn a_code_is_the_same_however_it_is_typed_and_is_made_up_if_left_out() {
    let url = |text| Address::parse(text, u64::MAX - 1).map(|address| address.url()).ok();
    assert_eq!(url(" WSS://a.org/rooms/k7qm 2xpd").unwrap(), "wss://a.org/rooms/K7QM2XPD");
    assert_eq!(url("ws://[::1]:80").unwrap(), "ws://[::1]:80/YZZZZZZZ");
    for wrong in ["a.org/A", "http://a.org/A", "ws:///A", "ws://a.org/A?b", "ws://a\r\nb/A"] {
        assert_eq!(url(wrong), None, "{wrong}");
    }
}

//! Two modems on a line in memory. Replies are as V.250 section 5.7 spells them.

use std::cell::RefCell;
use std::rc::Rc;

use vhw::Rng;

use super::*;

const FRAME: Nanos = 10 * MILLISECOND;

/// One end of the line, and what is on its way to each.
struct End(usize, Rc<RefCell<[Vec<Signal>; 2]>>, Option<Refusal>);

impl Transport for End {
    fn send(&mut self, _: Nanos, signal: Signal) {
        self.1.borrow_mut()[1 - self.0].push(signal);
    }

    fn exchange(&mut self, _: Nanos, _: usize, arrived: &mut Vec<Signal>) {
        arrived.append(&mut self.1.borrow_mut()[self.0]);
    }

    fn peer(&self) -> Option<String> {
        None
    }

    fn waiting(&self) -> &str {
        ""
    }

    fn refusal(&self) -> Option<&Refusal> {
        self.2.as_ref()
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.send(0, Signal::Lines(Lines::empty()));
    }
}

/// Modem 0 reaches modem 1 by dialling "friend:1".
struct Office {
    modems: [Modem; 2],
    now: Nanos,
    screens: [String; 2],
    lines: [Lines; 2],
    sound: Vec<[i16; 2]>,
}

impl Office {
    fn new() -> Office {
        let wires = Rc::default();
        let called = Modem::new(Some(Box::new(End(1, Rc::clone(&wires), None))), |_| None);
        let caller = Modem::new(None, move |number| match number {
            "friend:1" => Some(Box::new(End(0, Rc::clone(&wires), None))),
            "taken" => Some(Box::new(End(0, Rc::default(), Some(Refusal::Busy("".into()))))),
            _ => None,
        });
        let (screens, lines, sound) = Default::default();
        let mut office = Office { modems: [caller, called], now: 0, screens, lines, sound };
        (0..2).for_each(|end| office.modems[end].send(0, Signal::Lines(Lines::DTR)));
        office
    }

    fn connected() -> Office {
        let mut office = Office::new();
        office.ask(1, "ATE0M0S0=1\r", 10);
        assert_eq!(
            office.ask(0, "ATE0M0DT friend:1\r", 100),
            "ATE0M0DT friend:1\r\r\nCONNECT 9600\r\n"
        );
        assert_eq!(office.ask(1, "", 10), "\r\nRING\r\n\r\nCONNECT 9600\r\n");
        office
    }

    /// Types at one end, waits, and takes all that has reached that end.
    fn ask(&mut self, end: usize, text: &str, milliseconds: u64) -> String {
        text.bytes().for_each(|byte| self.modems[end].send(self.now, Signal::Byte(byte, None)));
        for _ in 0..milliseconds * MILLISECOND / FRAME {
            self.now += FRAME;
            for (end, modem) in self.modems.iter_mut().enumerate() {
                let mut arrived = Vec::new();
                modem.exchange(self.now, 100, &mut arrived);
                for signal in arrived {
                    match signal {
                        Signal::Byte(byte, _) => self.screens[end].push(byte.into()),
                        Signal::Lines(lines) => self.lines[end] = lines,
                        Signal::Format(_) => {}
                    }
                }
            }
            let mut frame = [[0; 2]; 441];
            self.modems[0].mix(&mut frame);
            self.sound.extend(frame);
        }
        std::mem::take(&mut self.screens[end])
    }

    fn carriers(&self) -> [bool; 2] {
        self.lines.map(|lines| !lines.contains(Lines::NO_CARRIER))
    }
}

#[test]
fn commands_are_echoed_edited_and_answered_in_words_or_numbers() {
    let mut office = Office::new();
    for (typed, answer) in [
        ("hello\rat\r", "hello\rat\r\r\nOK\r\n"),
        ("ATE0\r\n", "ATE0\r\r\nOK\r\n"),
        ("AT&F E0 &C1&D2 \\N0%C0 S7=9\x088 S7?\r", "\r\n008\r\n\r\nOK\r\n"),
        ("ATS12?S2?\r", "\r\n050\r\n\r\n043\r\n\r\nOK\r\n"),
        ("ATV0\r", "0\r"),
        ("ATS0=256\r", "4\r"),
        ("A/", "4\r"),
        ("ATE2\rATJ\rATS100?\r", "4\r4\r4\r"),
        (&format!("AT{}\r", "E0".repeat(128)), "4\r"),
        ("ATO\rATA\rATDTnobody\r", "3\r3\r3\r"),
        ("ATQ1\rATJ\r", ""),
        ("ATZ\r", "\r\nOK\r\n"),
    ] {
        assert_eq!(office.ask(0, typed, 10), answer, "{typed}");
    }
}

#[test]
fn a_call_rings_with_ri_until_it_is_answered_and_then_carries_data() {
    let mut office = Office::new();
    office.ask(0, "ATDTfriend:1\r", 2000);
    assert_eq!(office.lines[1], Lines::RTS | Lines::DTR | Lines::NO_CARRIER | Lines::RING);
    assert_eq!(office.ask(1, "", 3000), "\r\nRING\r\n");
    assert!(!office.lines[1].contains(Lines::RING));
    assert_eq!(office.ask(1, "", 3000), "\r\nRING\r\n");
    assert_eq!(office.ask(1, "ATS1?A\r", 1000), "ATS1?A\r\r\n002\r\n");
    assert_eq!(office.carriers(), [false; 2]);
    assert_eq!(office.ask(0, "", 4000), "\r\nCONNECT 9600\r\n");
    assert_eq!(office.carriers(), [true; 2]);
    assert_eq!(office.ask(0, "ATH\r", 20), "");
    assert_eq!(office.ask(1, "", 10), "\r\nCONNECT 9600\r\nATH\r");
}

#[test]
fn the_escape_needs_its_guard_time_on_both_sides() {
    let mut office = Office::connected();
    for (before, after) in [("x", ""), ("", "x"), ("", "+")] {
        office.ask(0, "", 1000);
        assert_eq!(office.ask(0, before, 900) + &office.ask(0, "+++", 900), "");
        assert_eq!(office.ask(0, after, 2000), "");
    }
    assert_eq!(office.ask(0, "+++", 990), "");
    assert_eq!(office.ask(0, "", 20), "\r\nOK\r\n");
    office.ask(1, "kept", 20);
    assert_eq!((office.ask(0, "", 10), office.carriers()), ("".into(), [true; 2]));
    assert_eq!(office.ask(0, "ATO\r", 1000), "\r\nCONNECT 9600\r\nkept");
    office.ask(0, "+++", 1100);
    assert_eq!(office.ask(0, "ATH\r", 20), "\r\nOK\r\n");
    assert_eq!(office.ask(1, "", 10), "+++\r\nNO CARRIER\r\n");
    assert_eq!(office.carriers(), [false; 2]);
}

#[test]
fn dropping_dtr_does_what_ampersand_d_says() {
    for (setting, answer, carrier) in [(0, "", true), (1, "OK", true), (2, "NO CARRIER", false)] {
        let mut office = Office::connected();
        office.modems[1].settings.on_dtr = setting;
        office.modems[1].send(office.now, Signal::Lines(Lines::empty()));
        assert_eq!(office.ask(1, "", 30).trim(), answer);
        assert_eq!(office.carriers(), [carrier; 2]);
    }
}

#[test]
fn a_call_is_busy_times_out_or_is_aborted_by_a_key_and_space_only_hurries_it() {
    let mut office = Office::new();
    office.ask(0, "ATE0S7=5\r", 10);
    assert_eq!(office.ask(0, "ATDTtaken\r", 4000), "\r\nBUSY\r\n");
    assert_eq!(office.ask(0, "ATDTfriend:1\r\n", 4990), "");
    assert_eq!(office.ask(0, "", 20), "\r\nNO CARRIER\r\n");
    office.ask(0, "A/", 500);
    assert_eq!(office.ask(0, "x", 10), "\r\nNO CARRIER\r\n");
    office.ask(1, "ATS0=1\r", 10);
    office.ask(0, "A/ ", 100);
    assert_eq!(office.ask(0, " ", 20), "\r\nCONNECT 9600\r\n");
}

#[test]
fn the_speaker_plays_the_dial_tone_the_digits_and_the_answer_tone_unless_it_is_off() {
    let mut office = Office::new();
    office.ask(1, "ATS0=1\r", 0);
    office.ask(0, "ATDTfriend:1\r", 7000);
    // The tones of the 80 ms from some time on, by correlation.
    let tones = |from: usize| {
        let strength = |hertz: f64| {
            let samples = office.sound[from * 441 / 10..][..3528].iter().enumerate();
            let turn = |index: usize| std::f64::consts::TAU * hertz * index as f64 / 44_100.0;
            let sum = |wave: fn(f64) -> f64| -> f64 {
                samples.clone().map(|(index, it)| wave(turn(index)) * f64::from(it[0])).sum()
            };
            sum(f64::sin).hypot(sum(f64::cos)) / 1764.0
        };
        let candidates = [350, 440, 697, 770, 852, 941, 1209, 1336, 1477, 2100];
        Vec::from_iter(candidates.into_iter().filter(|&hertz| strength(hertz.into()) > 1000.0))
    };
    // F is on the 3 key, and R on the 7.
    let expected = [&[350, 440][..], &[697, 1477], &[852, 1209], &[2100], &[]];
    assert_eq!([100, 605, 750, 1900, 6500].map(tones), expected);
    assert!(Office::connected().sound.iter().all(|&sample| sample == [0; 2]));
}

#[test]
fn no_typing_panics_it() {
    let words = ["AT", "\r", "S", "=", "?", "12", "3", "0", "255", "&", "D", "A", "H", "O", "+++"];
    for seed in 0..50 {
        let (mut office, mut rng) = (Office::connected(), Rng::new(seed));
        for _ in 0..200 {
            let noise = char::from(rng.next_u64() as u8).to_string();
            let word = if rng.chance(1, 9) { &noise } else { *rng.pick(&words).unwrap() };
            let pause = if word == "+++" { 1100 } else { 10 };
            office.ask(rng.below(2) as usize, word, pause);
        }
    }
}

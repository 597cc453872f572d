//! The tunes and effects. A tick is 1/120 of a second.

use vhw::Rng;
use vhw_drivers::speaker::Tune;

/// A tiptoe in D minor that breaks into a run.
const TITLE: &str = "
    d5:2 - f5 a5:2 - g#5 | a5:2 f5 d5 e5:2 -:2 | c#5:2 - e5 a5:2 - g#5 | a5:2 g5 e5 f5:2 -:2 |
    d5:2 - f5 a5:2 - d6 | d6:2 c6 a#5 g5:2 - a#5 | a5:2 f5 d5 e5:2 c#5:2 | d5:2 a4:2 d5+f5+a5:3 - |
    f5 g5 a5 c6 a5:2 f5:2 | e5 f5 g5 c6 g5:2 e5:2 | d5 e5 f5 a#5 f5:2 d5:2 | c#5 d5 e5 g5 a5+c#6+e6:3 - |
    d6 c#6 d6 a5 f5 a5 d5:2 | a#5 a5 a#5 g5 d5 g5 a#4:2 | a4 d5 f5 a5 g5 e5 c#5 e5 | d5:2 -:2 d5+f5+a5+d6:4";
const TITLE_BASS: &str = "
    d3:2 a3:2 d3:2 a3:2 | d3:2 a3:2 a2:2 a3:2 | a2:2 e3:2 a2:2 e3:2 | a2:2 e3:2 d3:2 a3:2 |
    d3:2 a3:2 f3:2 a3:2 | g3:2 d3:2 g3:2 a#3:2 | a3:2 f3:2 a2:2 e3:2 | d3:2 a2:2 d3:4 |
    f3:2 c4:2 f3:2 c4:2 | c3:2 g3:2 c3:2 g3:2 | a#2:2 f3:2 a#2:2 f3:2 | a2:2 e3:2 a2:4 |
    d3:2 a3:2 d3:2 a3:2 | g3:2 d3:2 g3:2 d3:2 | a2:2 f3:2 a2:2 e3:2 | d3:2 a2:2 d3:4";
/// The title's tune, out in the daylight of D major.
const ENDING: &str = "
    d5:2 - f#5 a5:2 - g#5 | a5:2 f#5 a5 d6:4 | b5:2 - g5 d6:2 b5:2 | a5:2 f#5 d5 e5:4 |
    d5 e5 f#5 a5 d6:2 a5:2 | b5 c#6 d6 e6 d6:2 b5:2 | a5 d6 f#6 d6 e6:2 c#6:2 | d5+f#5+a5+d6:8";
const ENDING_BASS: &str = "
    d3:2 a3:2 d3:2 a3:2 | d3:2 a3:2 f#3:2 a3:2 | g3:2 d3:2 g3:2 b3:2 | d3:2 f#3:2 a2:2 a3:2 |
    d3:2 a3:2 f#3:2 a3:2 | g3:2 d3:2 g3:2 b3:2 | a3:2 f#3:2 a2:2 e3:2 | d3:8";

pub struct Sounds {
    pub title: Tune,
    pub ending: Tune,
    pub ready: Tune,
    pub cleared: Tune,
    pub lament: Tune,
    pub record: Tune,
    pub select: Tune,
    /// Left foot and right.
    pub dots: [Tune; 2],
    pub bag: Tune,
    pub blow: Tune,
    pub breach: Tune,
    pub charge: Tune,
    pub squashed: Tune,
    pub squished: Tune,
}

fn notes(beat: u8, text: &str) -> Tune {
    Tune::notes(beat, text).expect("the game's own tunes are well formed")
}

/// Random pitches under a ceiling that falls from `top` hertz: the speaker's nearest to a crash.
fn rumble(top: u32, ticks: u32) -> Tune {
    let mut rng = Rng::new(top.into());
    Tune::pitches((0..ticks).map(|tick| 60 + rng.below(top * (ticks - tick) / ticks)))
}

impl Sounds {
    pub fn new() -> Sounds {
        let sting = |top: u16| Tune::sweep(top, top / 3, 9);
        Sounds {
            title: notes(20, TITLE).over(&notes(20, TITLE_BASS), 6),
            ending: notes(17, ENDING).over(&notes(17, ENDING_BASS), 5),
            ready: notes(10, "d4 - f4 - a4 - g#4 a4 - d5+f5+a5:3"),
            cleared: notes(8, "d5 f#5 a5 d6:2 a5 d6 e6 d6+f#6+a6:6"),
            lament: notes(14, "a4:2 g#4:2 g4:2 f4 e4 d4+f4+a4:5"),
            record: notes(8, "a5 a5 a5 d6:3 a5 d6 f#6:2 e6 f#6 d6+f#6+a6:8"),
            select: notes(3, "a5 d6"),
            dots: [Tune::sweep(330, 440, 3), Tune::sweep(440, 330, 3)],
            bag: notes(4, "d6 f#6 a6 d7 a6 d7+f#7:4"),
            blow: Tune::pitches([1400, 240, 170, 130, 100, 80, 70]),
            breach: rumble(700, 36),
            charge: Tune::pitches(
                (0..20).map(|tick| [1500 + 45 * tick, 0, 2100][tick as usize % 3]),
            ),
            squashed: Tune::sweep(1500, 200, 20).then(rumble(500, 50)),
            squished: sting(2600)
                .then(sting(2200))
                .then(sting(1800))
                .then(Tune::sweep(900, 70, 44)),
        }
    }
}

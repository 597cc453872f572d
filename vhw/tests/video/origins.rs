//! The way back from a pixel to the lines that made it.

use crate::*;
use std::cell::RefCell;
use std::rc::Rc;
use vhw::host::{Frame, Host, MemoryDisk, Orders, PixelOrigin, Stamp};
use vhw::{Boot, MILLISECOND, Nanos};

struct Explainer(Rc<RefCell<Vec<PixelOrigin>>>);

impl Host for Explainer {
    fn frame(&mut self, frame: Frame) {
        *self.0.borrow_mut() = frame.origins.iter().take(32).copied().collect();
    }

    fn poll(&mut self, _now: Nanos, orders: &mut Orders) {
        (orders.detail.tags, orders.detail.origins) = (true, true);
    }
}

/// What a program returns, and the origins of the first pixels that it leaves on screen.
fn explain<R>(program: impl FnOnce(&mut Pc) -> R) -> (R, Vec<PixelOrigin>) {
    let origins = Rc::new(RefCell::new(Vec::new()));
    let (spec, host) = (Spec::new(Adapter::Vga, Bus::Instant), Explainer(origins.clone()));
    let pc = Pc::new(spec, Boot::default(), &[], Box::new(host), Box::<MemoryDisk>::default());
    let result = pc.run(|pc| (program(pc), pc.delay(40 * MILLISECOND)).0);
    (result.unwrap(), origins.take())
}

fn line(stamp: Option<Stamp>) -> Option<u32> {
    stamp.map(|stamp| stamp.site.line())
}

#[test]
fn latch_copy_names_both_the_line_that_drew_and_the_line_that_copied() {
    let ([drew, copied, coloured], origins) = explain(|pc| {
        pc.set_mode(0x13);
        unchain(pc);
        let ((), drew) = (pc.poke(0xA8000, 9), line!());
        put(pc, GRAPHICS, 5, 0x41);
        let ((), copied) = (pc.copy(0xA8000, 0xA0001, 1), line!());
        pc.outb(0x3C8, 9);
        let ((), coloured) = ((0..3).for_each(|level| pc.outb(0x3C9, level)), line!());
        [drew, copied, coloured].map(Some)
    });
    let PixelOrigin { fetches: [Some(fetch), None, ..], index, dac: Some(dac), .. } = origins[6]
    else {
        panic!("{:?}", origins[6]);
    };
    assert_eq!((fetch.plane, fetch.address, index, dac.0), (2, 1, Some(9), 9));
    assert_eq!([fetch.tag.drew, fetch.tag.wrote, dac.1.wrote].map(line), [drew, copied, coloured]);
}

#[test]
fn text_pixel_comes_from_a_character_an_attribute_and_a_font_row() {
    let (wrote, origins) = explain(|pc| (pc.write(0xB8002, &[0xDB, 0x06]), line!()).1);
    let origin = origins[9];
    let places = origin.fetches.map(|fetch| fetch.map(|fetch| (fetch.plane, fetch.address)));
    assert_eq!(places, [Some((0, 2)), Some((1, 2)), Some((2, 0xDB * 32)), None]);
    assert_eq!(line(origin.fetches[1].unwrap().tag.wrote), Some(wrote));
    assert_eq!((origin.attribute.unwrap().0, origin.dac.unwrap().0), (6, 0x14));
}

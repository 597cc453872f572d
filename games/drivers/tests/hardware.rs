//! The drivers on the machine.

use vhw::host::{Input, Rig, Signal};
use vhw::{Adapter, Bus, Key, MILLISECOND, Rng, SECOND, Slot, Spec};
use vhw_drivers::keyboard::Keyboard;
use vhw_drivers::modex::{SCREEN, Sprite, Stage};
use vhw_drivers::picture::{Picture, Rect};
use vhw_drivers::serial::{Received, SerialError, SerialPort, divisor};
use vhw_drivers::timer::Timer;
use vhw_drivers::{dac, retrace};

fn machine() -> Rig {
    Rig::new(Spec::new(Adapter::Vga, Bus::Isa))
}

#[test]
fn mode_x_is_320x240_at_59_94_hertz() {
    let mut pc = machine();
    Stage::new(&mut pc);
    retrace::wait(&mut pc);
    let start = pc.now();
    (0..600).for_each(|_| retrace::wait(&mut pc));
    assert_eq!((pc.now() - start) / MILLISECOND, 10_009);
    let frame = pc.next_frame();
    assert_eq!((frame.width, frame.height), (320, 240));
}

#[test]
fn repainting_only_changes_gives_the_picture_of_painting_everything() {
    let (mut pc, mut rng) = (machine(), Rng::new(5));
    let mut stage = Stage::new(&mut pc);
    let scenery = Picture::from_fn(320, 240, |x, y| (x * 3 + y * 7) as u8);
    stage.set_scenery(&mut pc, &scenery);
    let mut speckled = |size| Picture::from_fn(size, 30 - size, |_, _| (rng.below(3) * 100) as u8);
    let pictures = [1, 6, 17, 23].map(&mut speckled);
    let mut sprites = pictures.each_ref().map(Sprite::new);
    assert!(stage.park(&mut pc, &mut sprites[1]) && stage.park(&mut pc, &mut sprites[2]));
    let mut list: Vec<(usize, i32, i32)> = (0..60).map(|index| (index % 4, 0, 0)).collect();
    for frame in 0..60 {
        for _ in 0..8 {
            let (a, b) = (rng.below(60) as usize, rng.below(60) as usize);
            list[a] = (b % 4, rng.between(-30, 330), rng.between(-30, 250));
            list.swap(b, frame);
        }
        let clip = if frame % 7 == 0 { Rect::new(40, 33, 200, 111) } else { SCREEN };
        stage.show(&mut pc, |pc, cast| {
            cast.clip(clip);
            list.iter().for_each(|&(kind, x, y)| cast.put(pc, &sprites[kind], x, y));
        });
        let expected = Picture::from_fn(320, 240, |x, y| {
            let shown = Rect::new(x, y, 1, 1).within(clip) == Rect::new(x, y, 1, 1);
            let mut layers =
                list.iter().rev().map(|&(kind, left, top)| pictures[kind].get(x - left, y - top));
            layers.find(|&pixel| shown && pixel != 0).unwrap_or(scenery.get(x, y))
        });
        assert!(pc.next_frame().indices == expected.pixels(), "frame {frame}");
    }
}

#[test]
fn a_sprite_too_large_to_park_is_still_drawn_and_scenery_keeps_it() {
    let mut pc = machine();
    let (mut stage, mut wall) =
        (Stage::new(&mut pc), Sprite::new(&Picture::from_fn(200, 99, |_, _| 9)));
    assert!(!stage.park(&mut pc, &mut wall));
    stage.scenery().put(&mut pc, &wall, 3, 5);
    for _ in 0..3 {
        stage.show(&mut pc, |_, _| {});
        assert_eq!(pc.next_frame().indices.iter().filter(|&&pixel| pixel == 9).count(), 200 * 99);
    }
}

#[test]
fn a_fade_takes_its_frames_and_ends_on_the_palette() {
    let mut pc = machine();
    Stage::new(&mut pc);
    retrace::wait(&mut pc);
    let start = pc.frames();
    dac::fade(&mut pc, &dac::BLACK, &[[255, 130, 0]; 256], 8);
    assert_eq!((pc.frames() - start, pc.next_frame().pixels[0]), (8, 0xFF8200));
}

#[test]
fn the_timer_ticks_at_its_rate_and_leaves_the_bios_clock_right() {
    let mut pc = machine();
    let (start, bios, timer) = (pc.now(), pc.ticks(), Timer::start(&mut pc, 100));
    timer.wait_until(&mut pc, 1000);
    assert!((pc.now() - start).abs_diff(10 * SECOND) <= 11 * MILLISECOND);
    assert_eq!(pc.ticks() - bios, 182);
    timer.stop(&mut pc);
    pc.delay(10 * SECOND);
    assert!((364..=365).contains(&(pc.ticks() - bios)));
}

#[test]
fn a_held_key_is_pressed_once_and_then_repeats() {
    let mut pc = machine();
    let keyboard = Keyboard::install(&mut pc);
    pc.key(Key::Left, true);
    pc.delay(10 * MILLISECOND);
    assert!(keyboard.poll(&mut pc).pressed(Key::Left));
    pc.delay(SECOND);
    let keys = keyboard.poll(&mut pc);
    assert!(keys.held(Key::Left) && !keys.pressed(Key::Left) && keys.presses().count() > 1);
    pc.key(Key::Left, false);
    pc.delay(10 * MILLISECOND);
    assert!(!keyboard.poll(&mut pc).held(Key::Left));
}

#[test]
fn divisors_are_those_of_the_data_sheet() {
    assert_eq!([110, 300, 9600, 115_200].map(divisor), [1047, 384, 12, 1].map(Ok));
    assert!([0, 1, 100_000, 230_400, u32::MAX].into_iter().all(|baud| divisor(baud).is_err()));
}

#[test]
fn serial_port_that_is_not_there_is_reported() {
    let error = SerialPort::open(&mut machine(), Slot::COM3, 9600).err();
    assert_eq!(error, Some(SerialError::NoPort(0x3E8)));
}

#[test]
fn serial_port_passes_every_byte_both_ways_while_the_program_is_busy() {
    let (mut pc, all) = (machine(), Vec::from_iter(0..=255));
    let port = SerialPort::open(&mut pc, Slot::COM1, 115_200).unwrap();
    port.send(&mut pc, &all[..200]);
    all.iter().for_each(|&byte| pc.input(0, Input::Serial(Signal::Byte(byte, None))));
    pc.delay(25 * MILLISECOND);
    assert!(port.receive(&mut pc).into_iter().eq(all.iter().copied().map(Received::Byte)));
    port.send(&mut pc, &all[200..]);
    port.close(&mut pc);
    let sent = pc.take_sent().into_iter().filter_map(|(_, signal)| match signal {
        Signal::Byte(byte, _) => Some(byte),
        _ => None,
    });
    assert_eq!(sent.collect::<Vec<u8>>(), all);
}

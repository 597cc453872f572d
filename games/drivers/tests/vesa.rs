//! The VESA driver on the machine.

use vhw::host::Rig;
use vhw::{Adapter, Bus, Rng, Spec};
use vhw_drivers::bitmap::{Bitmap, CLEAR};
use vhw_drivers::picture::Rect;
use vhw_drivers::vesa::{Depth, NoVesa, SCREEN, Sprite, Stage};

fn machine() -> Rig {
    Rig::new(Spec::new(Adapter::Svga, Bus::Pci))
}

#[test]
fn repainting_only_changes_gives_the_picture_of_painting_everything() {
    for depth in [Depth::Fifteen, Depth::Sixteen] {
        let (mut pc, mut rng) = (machine(), Rng::new(5));
        let mut stage = Stage::new(&mut pc, depth).unwrap();
        // Parts of 0 and 255 are the same at any depth.
        let pure = |bits: u32| [1, 2, 4, 0].map(|bit| if bits & bit == bit { 255 } else { 0 });
        let scenery = Bitmap::from_fn(640, 480, |x, y| pure((x / 3 + y * 5) as u32));
        stage.set_scenery(&mut pc, &Sprite::new(&scenery, depth));
        let pictures = [1, 16, 47, 83].map(|size| {
            Bitmap::from_fn(size, 90 - size, |_, _| pure(rng.below(8))).keyed([0, 0, 0])
        });
        let sprites = pictures.each_ref().map(|picture| Sprite::new(picture, depth));
        let mut list: Vec<(usize, i32, i32)> = (0..12).map(|index| (index % 4, 0, 0)).collect();
        for frame in 0..12 {
            for _ in 0..frame % 4 {
                let (a, b) = (rng.below(12) as usize, rng.below(12) as usize);
                list[a] = (b % 4, rng.between(-60, 650), rng.between(-60, 490));
                list.swap(b, frame);
            }
            let clip = if frame % 7 == 0 { Rect::new(41, 33, 401, 311) } else { SCREEN };
            stage.show(&mut pc, |pc, cast| {
                cast.clip(clip);
                list.iter().for_each(|&(kind, x, y)| cast.put(pc, &sprites[kind], x, y));
            });
            let expected = Bitmap::from_fn(640, 480, |x, y| {
                let shown = Rect::new(x, y, 1, 1).within(clip) == Rect::new(x, y, 1, 1);
                let mut layers = list.iter().rev().map(|&(n, l, t)| pictures[n].get(x - l, y - t));
                layers.find(|&pixel| shown && pixel != CLEAR).unwrap_or(scenery.get(x, y))
            });
            let screen = pc.next_frame();
            let seen = Bitmap::from_fn(640, 480, |x, y| {
                let [_, red, green, blue] = screen.pixels[(y * 640 + x) as usize].to_be_bytes();
                [red, green, blue, 255]
            });
            assert!(seen == expected && stage.screenshot(&mut pc) == expected, "frame {frame}");
        }
    }
}

#[test]
fn translucency_and_brightness_weigh_each_part() {
    let mut pc = machine();
    let mut stage = Stage::new(&mut pc, Depth::Sixteen).unwrap();
    stage.scenery().fill(&mut pc, SCREEN, [255, 0, 0, 255]);
    let glass = Sprite::new(&Bitmap::from_fn(1, 1, |_, _| [0, 0, 255, 128]), Depth::Sixteen);
    stage.show(&mut pc, |pc, cast| cast.put(pc, &glass, 0, 0));
    assert_eq!(stage.screenshot(&mut pc).get(0, 0), [123, 0, 123, 255]);
    stage.set_brightness(64);
    stage.show(&mut pc, |_, _| {});
    assert_eq!(stage.screenshot(&mut pc).get(0, 0), [57, 0, 0, 255]);
}

#[test]
fn a_plain_vga_is_refused() {
    let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Pci));
    assert_eq!(Stage::new(&mut pc, Depth::Sixteen).err(), Some(NoVesa));
}

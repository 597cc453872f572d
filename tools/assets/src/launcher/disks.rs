//! A 3.5-inch disk for each game, label upwards, and the front of their box.

use crate::art::{BLACK, Canvas, Lettering, Material, Shape, Vec2, WHITE, gradient, noise, rgb, v};

pub struct Label {
    pub game: &'static str,
    title: &'static str,
    year: &'static str,
    shell: u32,
    ink: u32,
}

const fn label(
    game: &'static str,
    title: &'static str,
    year: &'static str,
    [shell, ink]: [u32; 2],
) -> Label {
    Label { game, title, year, shell, ink }
}

pub const LABELS: [Label; 5] = [
    label("bub", "BUB", "1997", [0x2868D8, 0x1030A0]),
    label("columns", "COLUMNS", "2001", [0x9040C8, 0x601890]),
    label("dsnake", "DELUXE SNAKE", "2000", [0x28A050, 0x0C6028]),
    label("raider", "JOHNNY RAIDER", "1999", [0xD83830, 0x981010]),
    label("squasher", "SQUASHER", "1990", [0xE8B020, 0x303040]),
];

pub fn disk(label: &Label) -> Canvas {
    let mut canvas = Canvas::zoomed(204, 110, 2);
    let holes = Shape::union([7.0, 189.0].map(|x| Shape::rect(x, 12.0, 8.0, 8.0, 1.0)));
    let shell = Shape::rect(1.0, 1.0, 202.0, 140.0, 7.0).minus(&holes);
    canvas.fill(&shell.grown(1.0), rgb(0x101018));
    canvas.emboss(&shell, 2.5, Material { ambient: 0.55, ..Material::SATIN }, rgb(label.shell));
    canvas.emboss(
        &Shape::rect(19.0, -9.0, 166.0, 150.0, 4.0).within(&shell),
        -1.5,
        Material::SATIN,
        rgb(label.shell),
    );
    let paper = Shape::rect(22.0, 2.0, 160.0, 140.0, 2.0);
    canvas.fill(&paper, |p: Vec2| rgb(0xF6F0DC).times(0.95 + 0.07 * noise::clouds(p * 0.12, 3, 1)));
    canvas
        .fill(&Shape::rect(22.0, 2.0, 160.0, 14.0, 1.0), rgb(label.shell).mix(rgb(label.ink), 0.4));
    let print = Lettering { stretch: 1.25, gap: 1.5, ..Lettering::new(8.5, 1.7) };
    canvas.fill(&print.text("FREEWARE", v(64.0, 9.0)), WHITE);
    canvas.fill(&print.text(label.year, v(160.0, 9.0)), WHITE);
    for y in [48.0, 68.0, 88.0] {
        canvas.fill(&Shape::line(v(28.0, y), v(176.0, y), 0.4), rgb(0x90A8D0));
    }
    let stretch = (8.6 / label.title.len() as f32).min(1.3);
    let pen = Lettering { stretch, slant: 0.14, gap: 1.6, ..Lettering::new(21.0, 3.4) };
    let writing = pen.text(label.title, v(0.0, 0.0)).placed(v(102.0, 33.0), 1.0, -0.015);
    canvas.fill(&writing.roughened(0.35, 5.0, 2), rgb(label.ink));
    canvas.shrunk(2)
}

pub fn box_front() -> Canvas {
    let mut canvas = Canvas::zoomed(232, 62, 2);
    let front = Shape::rect(1.0, 1.0, 230.0, 60.0, 8.0)
        .minus(&Shape::ellipse(v(116.0, -4.0), v(40.0, 12.0)));
    canvas.emboss(&front, 4.0, Material { ambient: 0.5, ..Material::GLASS }, |p: Vec2| {
        gradient(&[(0.0, 0x484C66), (24.0, 0x2A2C3E), (60.0, 0x181A26)], p.y)
    });
    let plate = Shape::rect(22.0, 21.0, 188.0, 28.0, 4.0);
    canvas.blur(&plate.moved(v(1.0, 1.5)), 2.0, BLACK.faded(0.7));
    canvas.emboss(&plate, 2.0, Material { ambient: 0.6, ..Material::METAL }, rgb(0xD8B058));
    let words =
        Lettering { gap: 1.8, ..Lettering::new(13.0, 2.6) }.text("FIVE LOST GAMES", v(116.0, 35.0));
    canvas.fill(&words.moved(v(0.5, 0.7)), rgb(0xFFF0B8));
    canvas.fill(&words, rgb(0x3A2408));
    canvas.shrunk(2)
}

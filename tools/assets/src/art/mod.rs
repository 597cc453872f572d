//! Drawing routines whose results are the same on every platform.
//!
//! Paint [`Shape`]s on a [`Canvas`], reduce it to an [`Indexed`] picture with a [`Palette`], and
//! write it in a format of the period:
//!
//! ```
//! use vhw_assets::art::*;
//!
//! let mut canvas = Canvas::zoomed(16, 16, 4);
//! canvas.emboss(&Shape::circle(v(8.0, 8.0), 7.5), 7.5, Material::GLASS, rgb(0xD02030));
//! let ball = canvas.shrunk(4).cut_out(BLACK);
//! let mut palette = Palette::default();
//! palette.fit(1..16, &[&ball]);
//! let file = palette.reduce(&ball, 1..16, Dither::None).pcx();
//! assert_eq!(file[0], 10);
//! ```

mod canvas;
mod color;
pub mod figure;
pub mod font;
mod indexed;
mod lettering;
mod light;
mod math;
pub mod noise;
mod palette;
pub mod scenery;
mod shape;

pub use canvas::{Canvas, Paint};
pub use color::{BLACK, CLEAR, Color, WHITE, gradient, rgb};
pub use indexed::Indexed;
pub use lettering::Lettering;
pub use light::Material;
pub use math::{Vec2, atan2, cos, exp, mix, pow, sin, smooth, v};
pub use palette::{Dither, Palette};
pub use shape::Shape;

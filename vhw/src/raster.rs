//! The picture that a video card puts out.

/// One frame, at the mode's own size. It has line doubling and a border only under
/// [`Spec::full_raster`](crate::Spec).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Raster {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// `width * height` colours, as `0x00RRGGBB`. Narrower channels repeat their top bits.
    pub pixels: Vec<u32>,
    /// For each row, false only if its pixels are those of the last frame that was drawn.
    pub changed: Vec<bool>,
    /// For each pixel, its place in `palette`. Empty in hi-colour and true colour.
    ///
    /// This is a hint for compression. It is wrong for a row drawn before a palette change
    /// in mid-frame; `pixels` is always right.
    pub indices: Vec<u8>,
    /// The colours in force at the last row, at most 256.
    pub palette: Vec<u32>,
}

//! What a machine is told.

use vhw::host::{Detail, Disk, Frame, Input};
use vhw::{Boot, Failure, Files, Main, Nanos, Pc, Program, Spec};

/// The DOS variable that turns [`Spec::full_raster`] on. As a variable, a trace keeps it.
pub const FULL_RASTER: &str = "FULLRASTER";

type Body = Box<dyn FnOnce(&mut Pc) -> Result<(), Failure> + Send>;

/// What a machine is started with.
pub struct Launch {
    /// Its cards.
    pub spec: Spec,
    /// Its arguments, seed and date.
    pub boot: Boot,
    /// The program's embedded files.
    pub files: Files,
    /// The folder that overlays them.
    pub disk: Box<dyn Disk + Send>,
    /// The program.
    pub body: Body,
}

impl Launch {
    /// One of a program's entry points, on the machine that it asks for.
    pub fn new(program: &Program, entry: Main, boot: Boot, disk: Box<dyn Disk + Send>) -> Launch {
        let mut spec = (program.machine)(&boot);
        spec.full_raster |= boot.env.iter().any(|(name, _)| name == FULL_RASTER);
        Launch { spec, boot, files: program.files, disk, body: Box::new(entry) }
    }
}

/// Is shown each frame as it ends, on the program's own stack, so that neither is the host woken
/// nor the picture copied. It returns false to end the order there.
pub type Monitor = Box<dyn FnMut(&Frame) -> bool + Send>;

/// How far to run, and what to work out on the way.
pub struct Order {
    /// Inputs, and the times at which they happen.
    pub inputs: Vec<(Nanos, Input)>,
    /// Stop when this many frames have ended since power-on.
    pub frames: u64,
    /// Or at this time, if it comes first.
    pub time: Nanos,
    /// What to work out of each frame.
    pub detail: Detail,
    /// Whether to hash what is worked out.
    pub hashes: bool,
    /// Whether to report the bus traffic.
    pub bus_log: bool,
    /// With one, the output has only the picture of the frame that ends the order.
    pub monitor: Option<Monitor>,
}

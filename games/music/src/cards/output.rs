//! What the driver needs of a card.

use std::rc::Rc;

use vhw::Pc;

use crate::engine::Engine;
use crate::sample::Sample;
use crate::tracker::Module;

/// A card that has been found. The defaults suit one that reads samples where they are.
pub trait Output {
    fn irq(&self) -> u8;

    fn effect_voices(&self) -> usize;

    /// The first port of its OPL3, if it has one.
    fn fm_port(&self) -> Option<u16> {
        None
    }

    /// Starts its interrupts.
    fn open(&mut self, pc: &mut Pc);

    /// Stops its sound and its interrupts, and frees its memory.
    fn close(&mut self, pc: &mut Pc);

    /// Acknowledges an interrupt and does the work that is due.
    fn serve(&mut self, pc: &mut Pc, engine: &mut Engine);

    /// Makes ready for a module, or says why it cannot.
    fn load(&mut self, _pc: &mut Pc, _module: &Module) -> Result<(), String> {
        Ok(())
    }

    /// Has the module's first tick played as soon as it can be.
    fn restart(&mut self, pc: &mut Pc, engine: &mut Engine);

    /// Makes ready for an effect.
    fn load_effect(&mut self, _pc: &mut Pc, _sample: &Rc<Sample>, _engine: &mut Engine) {}

    /// Starts the effect that a voice has just been given, without waiting for a tick.
    fn start_effect(&mut self, _pc: &mut Pc, _voice: usize) {}
}

//! The end of a game's `vhw check`.

use vhw::{Failure, Pc};

/// Prints what each file means or what is wrong with it, and fails if anything is.
pub fn conclude(pc: &mut Pc, reports: &[Result<String, Failure>]) -> Result<(), Failure> {
    for report in reports {
        match report {
            Ok(meaning) => pc.print(meaning),
            Err(failure) => pc.warn(&failure.message),
        }
    }
    match reports.iter().filter(|report| report.is_err()).count() {
        0 => Ok(()),
        faults => Err(Failure::fault(format!("{faults} of the game's files cannot be used"))),
    }
}

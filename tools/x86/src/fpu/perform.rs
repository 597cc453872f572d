//! The numeric instructions (sections 4.3 to 4.7).

use super::command::{Command, Operand, Operation, Operation::*};
use super::real::{Class, Format, Real, Unit};
use super::transcendental::{self, LN_2, LOG2_10, LOG2_E, LOG10_2, PI};
use super::wide::Wide;
use super::{Fpu, Origin, Status, from_bytes, to_bytes};
use std::cmp::Ordering;

const DIGITS: u32 = 18;
const DECIMAL_SIGN: u32 = 79;
const DECIMAL_INDEFINITE: u128 = 0xFFFF_C000 << 48;

impl Fpu {
    /// Carries out an instruction. Returns false if an exception has left it undone.
    pub(crate) fn perform(&mut self, command: Command, memory: &mut [u8], origin: Origin) -> bool {
        if self.administer(command.operation, memory) {
            return true;
        }
        self.origin = origin;
        let (before, mut unit) = (self.clone(), self.unit());
        self.calculate(&mut unit, command, memory);
        (0..command.pops).for_each(|_| self.pop());
        if unit.raised.contains(Status::IE) {
            unit.raised -= Status::DE;
        }

        let mut preventing = Status::IE | Status::DE | Status::ZE;
        preventing.set(Status::OE | Status::UE, command.stores());
        let is_undone = self.unmasked(unit.raised).intersects(preventing);
        if is_undone {
            *self = before;
        }
        self.status = (self.status - Status::C1) | unit.raised;
        !is_undone
    }

    fn calculate(&mut self, unit: &mut Unit, command: Command, memory: &mut [u8]) {
        let Command { operation, operand, .. } = command;
        let other = if let Operand::Stack(i) | Operand::ToStack(i) = operand { i } else { 0 };
        match operation {
            Fld => self.load(unit, operand, memory),
            Fst => self.store(unit, operand, memory),
            Fxch => {
                let (top, swapped) = (self.bits(unit, 0), self.bits(unit, other));
                self.set_bits(0, swapped);
                self.set_bits(other, top);
            }
            Ffree => self.free(other),
            Fdecstp => self.top = (self.top + 7) % 8,
            Fincstp => self.top = (self.top + 1) % 8,
            Fchs | Fabs => {
                let (bits, sign) = (self.bits(unit, 0), u128::from(!self.is_empty(0)) << 79);
                self.set_bits(0, if operation == Fchs { bits ^ sign } else { bits & !sign });
            }
            Fld1 => self.load_constant(unit, Wide::ONE),
            Fldl2t => self.load_constant(unit, LOG2_10),
            Fldl2e => self.load_constant(unit, LOG2_E),
            Fldpi => self.load_constant(unit, PI),
            Fldlg2 => self.load_constant(unit, LOG10_2),
            Fldln2 => self.load_constant(unit, LN_2),
            Fldz => self.load_constant(unit, Wide::ZERO),
            Fxam => self.examine(unit),
            Fcom | Fucom | Ftst => {
                let operands = [self.get(unit, 0), self.source(unit, operand, memory)];
                self.compare(unit, operands, operation == Fucom);
            }
            Fadd | Fsub | Fsubr | Fmul | Fdiv | Fdivr => {
                let (top, source) = (self.get(unit, 0), self.source(unit, operand, memory));
                let is_to_other = matches!(operand, Operand::ToStack(_));
                let (i, a, b) = if is_to_other { (other, source, top) } else { (0, top, source) };
                let result = unit.screen(&[a, b]).unwrap_or_else(|| basic(unit, operation, a, b));
                self.set_bits(i, unit.pack(result, self.precision()));
            }
            Fsqrt | Frndint | F2xm1 => self.of_one(unit, operation),
            Fscale | Fyl2x | Fyl2xp1 | Fpatan => self.of_two(unit, operation),
            Fprem | Fprem1 => self.reduce(unit, operation == Fprem1),
            Fxtract => self.extract(unit),
            Fsin | Fcos | Fsincos | Fptan => self.trigonometric(unit, operation),
            _ => {}
        }
    }

    /// The value of an operand, which is zero if there is none.
    fn source(&self, unit: &mut Unit, operand: Operand, memory: &[u8]) -> Real {
        let bits = from_bytes(memory);
        match operand {
            Operand::Stack(i) | Operand::ToStack(i) => self.get(unit, i),
            Operand::Real(format) => Real::unpack(bits, format),
            Operand::Integer(bytes) => {
                let spare = 64 - 8 * bytes;
                Wide::whole((bits as i64) << spare >> spare).into()
            }
            Operand::Decimal => {
                let digit = |place: u32| (bits >> (4 * place) & 15) * 10u128.pow(place);
                Wide::new(bits >> DECIMAL_SIGN != 0, 127, (0..DIGITS).map(digit).sum()).into()
            }
            _ => Real::zero(false),
        }
    }

    fn load(&mut self, unit: &mut Unit, operand: Operand, memory: &[u8]) {
        let bits = match operand {
            Operand::Stack(i) => self.bits(unit, i),
            Operand::Real(Format::EXTENDED) => from_bytes(memory),
            _ => {
                let real = self.source(unit, operand, memory);
                let real = unit.screen(&[real]).unwrap_or(real);
                unit.pack(real, Format::EXTENDED)
            }
        };
        self.push_bits(unit, bits);
    }

    /// A constant is rounded, but is not counted as inexact.
    fn load_constant(&mut self, unit: &mut Unit, constant: Wide) {
        self.push_bits(unit, self.unit().pack(constant.into(), Format::EXTENDED));
    }

    fn store(&mut self, unit: &mut Unit, operand: Operand, memory: &mut [u8]) {
        let bits = self.bits(unit, 0);
        let real = Real::unpack(bits, Format::EXTENDED);
        let stored = match operand {
            Operand::Stack(i) => return self.set_bits(i, bits),
            Operand::Real(Format::EXTENDED) => bits,
            Operand::Real(format) => {
                let real =
                    if real.is_number() { real } else { unit.screen(&[real]).unwrap_or(real) };
                unit.pack(real, format)
            }
            Operand::Integer(bytes) => {
                let least = 1 << (8 * bytes - 1);
                let magnitude = magnitude(unit, real, least - u128::from(!real.is_negative()));
                magnitude
                    .map_or(least, |it| if real.is_negative() { it.wrapping_neg() } else { it })
            }
            _ => {
                magnitude(unit, real, 10u128.pow(DIGITS) - 1).map_or(DECIMAL_INDEFINITE, |whole| {
                    let digit = |place: u32| (whole / 10u128.pow(place) % 10) << (4 * place);
                    (0..DIGITS).map(digit).sum::<u128>()
                        | u128::from(real.is_negative()) << DECIMAL_SIGN
                })
            }
        };
        to_bytes(stored, memory);
    }

    fn set_conditions(&mut self, conditions: Status) {
        self.status = (self.status - Status::C0 - Status::C2 - Status::C3) | conditions;
    }

    fn compare(&mut self, unit: &mut Unit, operands @ [a, b]: [Real; 2], allows_nans: bool) {
        let is_unordered = unit.screen(&operands).is_some();
        if is_unordered && !allows_nans {
            unit.raised |= Status::IE;
        }
        self.set_conditions(match a.compare(b) {
            _ if is_unordered => Status::C3 | Status::C2 | Status::C0,
            Ordering::Greater => Status::empty(),
            Ordering::Less => Status::C0,
            Ordering::Equal => Status::C3,
        });
    }

    fn examine(&mut self, unit: &mut Unit) {
        let real = Real::unpack(self.registers[self.physical(0)], Format::EXTENDED);
        unit.raised.set(Status::C1, real.is_negative());
        self.set_conditions(match real.class {
            _ if self.is_empty(0) => Status::C3 | Status::C0,
            Class::Unsupported => Status::empty(),
            Class::Nan => Status::C0,
            Class::Normal => Status::C2,
            Class::Infinite => Status::C2 | Status::C0,
            Class::Zero => Status::C3,
            Class::Denormal => Status::C3 | Status::C2,
        });
    }

    fn of_one(&mut self, unit: &mut Unit, operation: Operation) {
        let x = self.get(unit, 0);
        let result = unit.screen(&[x]).unwrap_or_else(|| match operation {
            Fsqrt => unit.square_root(x),
            F2xm1 => unit.power_of_two_less_one(x),
            _ if x.class == Class::Infinite => x,
            _ => unit.round_to_integer(x.value).into(),
        });
        let format = if operation == Fsqrt { self.precision() } else { Format::EXTENDED };
        self.set_bits(0, unit.pack(result, format));
    }

    fn of_two(&mut self, unit: &mut Unit, operation: Operation) {
        let (x, y) = (self.get(unit, 0), self.get(unit, 1));
        let result = unit.screen(&[x, y]).unwrap_or_else(|| match operation {
            Fscale => unit.scale(x, y),
            Fyl2x => unit.times_logarithm(y, x),
            Fyl2xp1 => unit.times_logarithm_of_one_plus(y, x),
            _ => unit.angle_of(y, x),
        });
        if operation != Fscale {
            self.pop();
        }
        self.set(unit, 0, result);
    }

    fn reduce(&mut self, unit: &mut Unit, is_nearest: bool) {
        let (x, y) = (self.get(unit, 0), self.get(unit, 1));
        let (remainder, quotient) = match unit.screen(&[x, y]) {
            Some(nan) => (nan, Some(0)),
            None => unit.remainder(x, y, is_nearest),
        };
        self.set(unit, 0, remainder);
        let conditions = quotient.map_or(Status::C2, |quotient| {
            let bits = [Status::C1, Status::C3, Status::C0].into_iter().enumerate();
            bits.filter(|&(bit, _)| quotient >> bit & 1 != 0).map(|(_, flag)| flag).collect()
        });
        unit.raised |= conditions & Status::C1;
        self.set_conditions(conditions);
    }

    fn extract(&mut self, unit: &mut Unit) {
        let x = self.get(unit, 0);
        let (exponent, significand) = match (unit.screen(&[x]), x.class) {
            (Some(nan), _) => (nan, nan),
            (_, Class::Zero) => (unit.divided_by_zero(true), x),
            (_, Class::Infinite) => (x.signed(false), x),
            _ => {
                let exponent = x.value.exponent;
                (Wide::whole(exponent.into()).into(), x.value.scaled(-exponent).into())
            }
        };
        self.set(unit, 0, exponent);
        self.push(unit, significand);
    }

    fn trigonometric(&mut self, unit: &mut Unit, operation: Operation) {
        let x = self.get(unit, 0);
        let failure =
            unit.screen(&[x]).or_else(|| (x.class == Class::Infinite).then(|| unit.invalid()));
        let is_out_of_range = failure.is_none() && x.value.exponent >= 63;
        self.status.set(Status::C2, is_out_of_range);
        if is_out_of_range {
            return;
        }
        let [result, pushed] = failure.map(|nan| [nan; 2]).unwrap_or_else(|| {
            let [sine, cosine] = transcendental::sine_and_cosine(x.value);
            let results = match operation {
                Fcos => [cosine; 2],
                Fptan => [sine / cosine, Wide::ONE],
                _ => [sine, cosine],
            };
            results.map(Real::from)
        });
        self.set(unit, 0, result);
        if matches!(operation, Fsincos | Fptan) {
            self.push(unit, pushed);
        }
    }
}

fn basic(unit: &mut Unit, operation: Operation, a: Real, b: Real) -> Real {
    match operation {
        Fadd => unit.add(a, b),
        Fsub => unit.add(a, b.signed(!b.is_negative())),
        Fsubr => unit.add(b, a.signed(!a.is_negative())),
        Fmul => unit.multiply(a, b),
        Fdiv => unit.divide(a, b),
        _ => unit.divide(b, a),
    }
}

/// The size of a number as an integer, if that is `most` or less. Otherwise it is invalid.
fn magnitude(unit: &mut Unit, real: Real, most: u128) -> Option<u128> {
    let (before, whole) = (unit.raised, unit.round_to_integer(real.value));
    let magnitude = (real.is_number() && whole.exponent < 64)
        .then(|| whole.significand >> (127 - whole.exponent))
        .filter(|&magnitude| magnitude <= most);
    if magnitude.is_none() {
        unit.raised = before | Status::IE;
    }
    magnitude
}

//! Real numbers: their formats, rounding, and the basic operations of IEEE 754 (chapters 2 and 3).

use super::Status;
use super::wide::{Wide, shift_sticky};
use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Format {
    /// The bits of the significand, with the integer bit.
    pub precision: u32,
    /// The bits of it that are stored.
    stored: u32,
    exponent_bits: u32,
}

impl Format {
    pub const SINGLE: Format = Format { precision: 24, stored: 23, exponent_bits: 8 };
    pub const DOUBLE: Format = Format { precision: 53, stored: 52, exponent_bits: 11 };
    pub const EXTENDED: Format = Format { precision: 64, stored: 64, exponent_bits: 15 };

    pub fn bytes(self) -> usize {
        (self.stored + self.exponent_bits + 1) as usize / 8
    }

    /// The extended format, rounded as precision control asks.
    pub fn shortened(precision: u32) -> Format {
        Format { precision, ..Format::EXTENDED }
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    /// How far below the top of a wide significand the stored bits end.
    fn shift(self) -> u32 {
        if self.stored == 64 { 64 } else { 127 - self.stored }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Zero,
    Normal,
    /// It was stored as a denormal. Here it is normalised.
    Denormal,
    Infinite,
    /// Its significand is the one that was stored.
    Nan,
    /// An extended number without its integer bit, which only earlier coprocessors took.
    Unsupported,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Real {
    pub class: Class,
    pub value: Wide,
}

const INTEGER_BIT: u128 = 1 << 127;
const QUIET_BIT: u128 = 1 << 126;

impl From<Wide> for Real {
    fn from(value: Wide) -> Real {
        Real { class: if value.is_zero() { Class::Zero } else { Class::Normal }, value }
    }
}

impl Real {
    pub const INDEFINITE: Real =
        Real { class: Class::Nan, value: Wide::new(true, 0, INTEGER_BIT | QUIET_BIT) };

    pub fn zero(negative: bool) -> Real {
        Wide::ZERO.signed(negative).into()
    }

    /// Its exponent is beyond any finite number's.
    pub fn infinity(negative: bool) -> Real {
        Real { class: Class::Infinite, value: Wide::new(negative, 1 << 20, INTEGER_BIT) }
    }

    pub fn is_negative(self) -> bool {
        self.value.negative
    }

    pub fn signed(self, negative: bool) -> Real {
        Real { value: self.value.signed(negative), ..self }
    }

    pub fn is_number(self) -> bool {
        !matches!(self.class, Class::Nan | Class::Unsupported)
    }

    pub fn is_quiet_nan(self) -> bool {
        self.class == Class::Nan && self.value.significand & QUIET_BIT != 0
    }

    pub fn unpack(bits: u128, format: Format) -> Real {
        let all_ones = (1 << format.exponent_bits) - 1;
        let negative = bits >> (format.stored + format.exponent_bits) & 1 != 0;
        let biased = (bits >> format.stored) as i32 & all_ones;
        let implied = if biased != 0 && format.stored != 64 { INTEGER_BIT } else { 0 };
        let significand = (bits & ((1 << format.stored) - 1)) << format.shift() | implied;
        let class = match biased {
            0 if significand == 0 => Class::Zero,
            0 => Class::Denormal,
            _ if significand & INTEGER_BIT == 0 => Class::Unsupported,
            _ if biased != all_ones => Class::Normal,
            _ if significand == INTEGER_BIT => return Real::infinity(negative),
            _ => Class::Nan,
        };
        Real { class, value: Wide::new(negative, biased.max(1) - format.bias(), significand) }
    }

    /// The order of two numbers.
    pub fn compare(self, other: Real) -> Ordering {
        let sign = |it: Real| match it.class {
            Class::Zero => 0,
            _ => 1 - 2 * i32::from(it.is_negative()),
        };
        let magnitudes = self.value.compare_magnitude(other.value);
        let alike = if self.is_negative() { magnitudes.reverse() } else { magnitudes };
        sign(self).cmp(&sign(other)).then(alike)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rounding {
    Nearest,
    Down,
    Up,
    Chop,
}

/// The arithmetic of one instruction: how it rounds, and what it has met.
pub(super) struct Unit {
    pub rounding: Rounding,
    /// The exceptions, and in C1 whether a result was rounded away from zero.
    pub raised: Status,
}

impl Unit {
    pub fn invalid(&mut self) -> Real {
        self.raised |= Status::IE;
        Real::INDEFINITE
    }

    pub fn divided_by_zero(&mut self, negative: bool) -> Real {
        self.raised = (self.raised - Status::DE) | Status::ZE;
        Real::infinity(negative)
    }

    /// The result of an operation, if an operand is not a number (table 3-4).
    pub fn screen(&mut self, operands: &[Real]) -> Option<Real> {
        let has = |class| operands.iter().any(|operand| operand.class == class);
        if has(Class::Unsupported) || self.raised.contains(Status::SF) {
            return Some(self.invalid());
        }
        let nans = operands.iter().filter(|operand| operand.class == Class::Nan);
        let Some(mut nan) =
            nans.clone().copied().max_by_key(|it| (it.value.significand, !it.is_negative()))
        else {
            self.raised.set(Status::DE, has(Class::Denormal));
            return None;
        };
        if !nans.clone().all(|it| it.is_quiet_nan()) {
            self.raised |= Status::IE;
        }
        nan.value.significand |= QUIET_BIT;
        Some(nan)
    }

    /// Drops the low `count` bits of a significand, which are two at least.
    fn round(&mut self, value: Wide, count: u32) -> u128 {
        let guarded = shift_sticky(value.significand, count - 2);
        let (kept, lost) = (guarded >> 2, guarded & 3);
        let is_raised = match self.rounding {
            Rounding::Nearest => lost + (kept & 1) > 2,
            Rounding::Down => lost != 0 && value.negative,
            Rounding::Up => lost != 0 && !value.negative,
            Rounding::Chop => false,
        };
        if lost != 0 {
            self.raised |= Status::PE;
            self.raised.set(Status::C1, is_raised);
        }
        kept + u128::from(is_raised)
    }

    pub fn round_to_integer(&mut self, value: Wide) -> Wide {
        match value.exponent {
            ..126 => {
                Wide::new(value.negative, 127, self.round(value, (127 - value.exponent) as u32))
            }
            _ => value,
        }
    }

    /// Rounds a number to a format, with the masked responses to overflow and underflow.
    pub fn pack(&mut self, real: Real, format: Format) -> u128 {
        let value = match real.class {
            Class::Normal | Class::Denormal => self.fit(real.value, format),
            _ => real,
        };
        let (Wide { negative, exponent, significand }, least) = (value.value, 1 - format.bias());
        let (biased, significand) = match value.class {
            Class::Zero => (0, 0),
            Class::Infinite | Class::Nan | Class::Unsupported => {
                (2 * format.bias() + 1, significand)
            }
            _ if exponent < least => (0, significand >> (least - exponent)),
            _ => (exponent + format.bias(), significand),
        };
        let high = u128::from(negative) << format.exponent_bits | biased as u128;
        high << format.stored | significand >> format.shift() & ((1 << format.stored) - 1)
    }

    fn fit(&mut self, value: Wide, format: Format) -> Real {
        let (least, spare) = (1 - format.bias(), 128 - format.precision);
        let rounded = |unit: &mut Unit, count: u32| {
            Wide::new(value.negative, value.exponent + count as i32, unit.round(value, count))
        };
        let mut trial = Unit { rounding: self.rounding, raised: Status::empty() };
        if value.exponent < least {
            let result = rounded(&mut trial, spare + least.abs_diff(value.exponent));
            self.raised |= trial.raised;
            if trial.raised.contains(Status::PE) && rounded(&mut trial, spare).exponent < least {
                self.raised |= Status::UE;
            }
            return result.into();
        }
        let result = rounded(self, spare);
        if result.exponent <= format.bias() {
            return result.into();
        }
        let outward = if value.negative { Rounding::Down } else { Rounding::Up };
        let is_infinite = [Rounding::Nearest, outward].contains(&self.rounding);
        self.raised |= Status::OE | Status::PE;
        self.raised.set(Status::C1, is_infinite);
        match is_infinite {
            true => Real::infinity(value.negative),
            false => Wide::new(value.negative, format.bias(), u128::MAX << spare).into(),
        }
    }

    // From here on, the operands are numbers.

    pub fn add(&mut self, a: Real, b: Real) -> Real {
        let is_opposed = a.is_negative() != b.is_negative();
        match (a.class, b.class) {
            (Class::Infinite, Class::Infinite) if is_opposed => self.invalid(),
            (Class::Infinite, _) => a,
            (_, Class::Infinite) => b,
            _ => match a.value + b.value {
                sum if sum.is_zero() && is_opposed => Real::zero(self.rounding == Rounding::Down),
                sum => sum.into(),
            },
        }
    }

    pub fn multiply(&mut self, a: Real, b: Real) -> Real {
        match (a.class, b.class) {
            (Class::Infinite, Class::Zero) | (Class::Zero, Class::Infinite) => self.invalid(),
            (Class::Infinite, _) | (_, Class::Infinite) => {
                Real::infinity(a.is_negative() != b.is_negative())
            }
            _ => (a.value * b.value).into(),
        }
    }

    pub fn divide(&mut self, a: Real, b: Real) -> Real {
        let negative = a.is_negative() != b.is_negative();
        match (a.class, b.class) {
            (Class::Infinite, Class::Infinite) | (Class::Zero, Class::Zero) => self.invalid(),
            (Class::Infinite, _) => Real::infinity(negative),
            (_, Class::Infinite) => Real::zero(negative),
            (_, Class::Zero) => self.divided_by_zero(negative),
            _ => (a.value / b.value).into(),
        }
    }

    pub fn square_root(&mut self, a: Real) -> Real {
        match a.class {
            Class::Zero => a,
            _ if a.is_negative() => self.invalid(),
            Class::Infinite => a,
            _ => a.value.square_root().into(),
        }
    }

    /// FSCALE.
    pub fn scale(&mut self, a: Real, power: Real) -> Real {
        match (a.class, power.class, power.is_negative()) {
            (Class::Zero, Class::Infinite, false) | (Class::Infinite, Class::Infinite, true) => {
                self.invalid()
            }
            (Class::Zero | Class::Infinite, ..) => a,
            (_, Class::Infinite, true) => Real::zero(a.is_negative()),
            (_, Class::Infinite, false) => Real::infinity(a.is_negative()),
            (.., negative) => {
                // Any power beyond 2^16 has the same effect.
                let shift = 127 - power.value.exponent.min(17);
                let whole = power.value.significand.checked_shr(shift as u32).unwrap_or(0) as i32;
                a.value.scaled(if negative { -whole } else { whole }).into()
            }
        }
    }

    /// FPREM, or FPREM1 with `is_nearest`. Also gives the quotient, unless the reduction is partial.
    pub fn remainder(&mut self, a: Real, b: Real, is_nearest: bool) -> (Real, Option<u128>) {
        let gap = a.value.exponent - b.value.exponent;
        match (a.class, b.class) {
            (Class::Infinite, _) | (_, Class::Zero) => return (self.invalid(), Some(0)),
            (Class::Zero, _) => return (a, Some(0)),
            _ if gap < -1 => return (a, Some(0)),
            _ => {}
        }
        let is_partial = gap >= 64;
        let step = if is_partial { 32 + gap % 32 } else { gap };
        let (dividend, divisor) = (a.value.significand >> (63 - step), b.value.significand >> 63);
        let (mut quotient, rest) = (dividend / divisor, dividend % divisor);
        let exponent = a.value.exponent + 63 - step;
        let mut remainder = Wide::new(a.is_negative(), exponent, rest);
        if is_nearest && !is_partial && 2 * rest + (quotient & 1) > divisor {
            quotient += 1;
            remainder = Wide::new(!a.is_negative(), exponent, divisor - rest);
        }
        (remainder.into(), (!is_partial).then_some(quotient))
    }
}

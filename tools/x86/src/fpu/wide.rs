//! Finite numbers with 128 bits of significand, and no limit on the exponent that matters.
//!
//! A result that is not exact has its lowest bit set, so that it rounds as the exact one would.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// `significand` × 2^(`exponent` − 127). The significand is zero, or has its top bit set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Wide {
    pub negative: bool,
    pub exponent: i32,
    pub significand: u128,
}

/// Shifts right, and sets the lowest bit if any that was set is lost.
pub(super) fn shift_sticky(value: u128, count: u32) -> u128 {
    let kept = value.checked_shr(count).unwrap_or(0);
    kept | u128::from(kept.checked_shl(count).unwrap_or(0) != value)
}

impl Wide {
    pub const ZERO: Wide = Wide::whole(0);
    pub const ONE: Wide = Wide::whole(1);

    /// Normalises any significand.
    pub const fn new(negative: bool, exponent: i32, significand: u128) -> Wide {
        match significand.leading_zeros() {
            128 => Wide { negative, exponent: 0, significand },
            gap => {
                Wide { negative, exponent: exponent - gap as i32, significand: significand << gap }
            }
        }
    }

    pub const fn whole(value: i64) -> Wide {
        Wide::new(value < 0, 127, value.unsigned_abs() as u128)
    }

    pub fn is_zero(self) -> bool {
        self.significand == 0
    }

    pub fn signed(self, negative: bool) -> Wide {
        Wide { negative, ..self }
    }

    /// Times a power of two.
    pub fn scaled(self, power: i32) -> Wide {
        Wide::new(self.negative, self.exponent + power, self.significand)
    }

    pub fn compare_magnitude(self, other: Wide) -> Ordering {
        let key = |it: Wide| (!it.is_zero(), it.exponent, it.significand);
        key(self).cmp(&key(other))
    }

    /// The root of a number of 64 bits, to 64 bits and a rounding direction.
    pub fn square_root(self) -> Wide {
        let radicand = self.significand >> (1 - (self.exponent & 1));
        let root = radicand.isqrt();
        let rest = radicand - root * root;
        let fraction = u128::from(rest > root) << 63 | u128::from(rest != 0);
        Wide::new(self.negative, self.exponent >> 1, root << 64 | fraction)
    }
}

impl Neg for Wide {
    type Output = Wide;

    fn neg(self) -> Wide {
        self.signed(!self.negative)
    }
}

impl Add for Wide {
    type Output = Wide;

    fn add(self, other: Wide) -> Wide {
        let is_larger = self.compare_magnitude(other).is_ge();
        let (large, small) = if is_larger { (self, other) } else { (other, self) };
        if small.is_zero() {
            return large;
        }
        let a = shift_sticky(large.significand, 1);
        let b = shift_sticky(small.significand, 1 + large.exponent.abs_diff(small.exponent));
        let sum = if large.negative == small.negative { a.saturating_add(b) } else { a - b };
        Wide::new(large.negative, large.exponent + 1, sum)
    }
}

impl Sub for Wide {
    type Output = Wide;

    fn sub(self, other: Wide) -> Wide {
        self + -other
    }
}

impl Mul for Wide {
    type Output = Wide;

    fn mul(self, other: Wide) -> Wide {
        let halves = |it: Wide| (it.significand >> 64, u128::from(it.significand as u64));
        let ((a, b), (c, d)) = (halves(self), halves(other));
        let (middle, carry) = (a * d + ((b * d) >> 64)).overflowing_add(b * c);
        let high = a * c + (middle >> 64) + (u128::from(carry) << 64);
        let is_inexact = middle as u64 != 0 || (b * d) as u64 != 0;
        let exponent = self.exponent + other.exponent + 1;
        Wide::new(self.negative != other.negative, exponent, high | u128::from(is_inexact))
    }
}

impl Div for Wide {
    type Output = Wide;

    /// The divisor must not be zero.
    fn div(self, other: Wide) -> Wide {
        let (negative, exponent) =
            (self.negative != other.negative, self.exponent - other.exponent);
        if other.significand as u64 == 0 {
            let divisor = other.significand >> 64;
            let (high, rest) = (self.significand / divisor, (self.significand % divisor) << 63);
            let quotient = high << 63 | (rest / divisor) | u128::from(rest % divisor != 0);
            return Wide::new(negative, exponent, quotient);
        }
        let (mut rest, divisor, mut quotient) = (self.significand >> 1, other.significand >> 1, 0);
        for _ in 0..128 {
            let fits = rest >= divisor;
            rest = (if fits { rest - divisor } else { rest }) << 1;
            quotient = quotient << 1 | u128::from(fits);
        }
        Wide::new(negative, exponent, quotient | u128::from(rest != 0))
    }
}

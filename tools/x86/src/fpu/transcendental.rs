//! The transcendental instructions (section 4.6), by series in 128 bits. Their results are the true
//! ones correctly rounded, which a 387's may miss by a unit in the last place.

use super::real::{Class, Real, Unit};
use super::wide::Wide;

const fn constant(exponent: i32, significand: u128) -> Wide {
    Wide::new(false, exponent, significand)
}

pub const PI: Wide = constant(1, 0xC90F_DAA2_2168_C234_C4C6_628B_80DC_1CD1);
pub const LN_2: Wide = constant(-1, 0xB172_17F7_D1CF_79AB_C9E3_B398_03F2_F6AF);
pub const LOG2_E: Wide = constant(0, 0xB8AA_3B29_5C17_F0BB_BE87_FED0_691D_3E89);
pub const LOG2_10: Wide = constant(1, 0xD49A_784B_CD1B_8AFE_492B_F6FF_4DAF_DB4D);
pub const LOG10_2: Wide = constant(-2, 0x9A20_9A84_FBCF_F798_8F89_59AC_0B7C_9179);
/// π/2 to the 66 bits with which the chip reduces an angle, as a multiple of 2^-65.
const RIGHT_ANGLE: u128 = PI.significand >> 62;
const TWO: Wide = Wide::whole(2);

/// Adds terms until they are too small to matter.
fn series(first: Wide, mut term: impl FnMut(i64) -> Wide) -> Wide {
    let mut sum = first;
    for n in 1..100 {
        let next = term(n);
        sum = sum + next;
        if next.is_zero() || next.exponent < sum.exponent - 96 {
            break;
        }
    }
    sum
}

/// x + x·r/3 + x·r²/5 + …, which is an inverse tangent when r is −x², and a hyperbolic one when it is x².
fn odd_powers(x: Wide, ratio: Wide) -> Wide {
    let mut power = x;
    series(x, |n| {
        power = power * ratio;
        power / Wide::whole(2 * n + 1)
    })
}

/// The logarithm of 1 + x, for x near 0.
fn log2_of_one_plus(x: Wide) -> Wide {
    let ratio = x / (x + TWO);
    odd_powers(ratio, ratio * ratio).scaled(1) * LOG2_E
}

fn log2(x: Wide) -> Wide {
    let is_above_root_two = x.significand >> 120 > 0xB4;
    let whole = x.exponent + i32::from(is_above_root_two);
    Wide::whole(whole.into()) + log2_of_one_plus(x.scaled(-whole) - Wide::ONE)
}

/// For x from 0 to 1.
fn arctangent(x: Wide) -> Wide {
    if x.is_zero() || x.exponent < -1 {
        return odd_powers(x, -(x * x));
    }
    let turned = (x - Wide::ONE) / (x + Wide::ONE);
    PI.scaled(-2) + odd_powers(turned, -(turned * turned))
}

/// The sine and the cosine of an angle below 2^63.
pub fn sine_and_cosine(angle: Wide) -> [Wide; 2] {
    let (mut x, mut quadrant) = (angle.signed(false), 0);
    if angle.exponent >= -1 {
        let scaled = angle.significand >> (62 - angle.exponent);
        let past = scaled % RIGHT_ANGLE;
        let is_nearer_next = past > RIGHT_ANGLE / 2;
        quadrant = scaled / RIGHT_ANGLE + u128::from(is_nearer_next);
        x = Wide::new(is_nearer_next, 62, past.min(RIGHT_ANGLE - past));
    }
    let [sine, cosine] = [(x, 1), (Wide::ONE, 0)].map(|(mut term, power)| {
        series(term, |n| {
            term = -(term * x * x) / Wide::whole((2 * n + power - 1) * (2 * n + power));
            term
        })
    });
    let [sine, cosine] =
        [[sine, cosine], [cosine, -sine], [-sine, -cosine], [-cosine, sine]][quadrant as usize % 4];
    [sine.signed(sine.negative != angle.negative), cosine]
}

/// The operands are numbers.
impl Unit {
    /// F2XM1. Outside its range it changes nothing.
    pub(super) fn power_of_two_less_one(&mut self, x: Real) -> Real {
        match (x.class, x.value.compare_magnitude(Wide::ONE)) {
            (Class::Infinite, _) if x.is_negative() => (-Wide::ONE).into(),
            (Class::Zero, _) | (_, std::cmp::Ordering::Greater) => x,
            (_, std::cmp::Ordering::Equal) => x.value.scaled(-i32::from(x.is_negative())).into(),
            _ => {
                let (power, mut term) = (x.value * LN_2, x.value * LN_2);
                let next = |n| {
                    term = term * power / Wide::whole(n + 1);
                    term
                };
                series(power, next).into()
            }
        }
    }

    /// FYL2X.
    pub(super) fn times_logarithm(&mut self, y: Real, x: Real) -> Real {
        match (x.class, y.class) {
            (Class::Zero, Class::Normal | Class::Denormal) => {
                self.divided_by_zero(!y.is_negative())
            }
            (Class::Zero, _) => self.multiply(y, Real::infinity(true)),
            _ if x.is_negative() => self.invalid(),
            (Class::Infinite, _) => self.multiply(y, x),
            _ if x.value == Wide::ONE => self.multiply(y, Real::zero(false)),
            _ => self.multiply(y, log2(x.value).into()),
        }
    }

    /// FYL2XP1.
    pub(super) fn times_logarithm_of_one_plus(&mut self, y: Real, x: Real) -> Real {
        if x.class == Class::Zero || x.value.exponent < -1 {
            return self.multiply(y, log2_of_one_plus(x.value).into());
        }
        let sum = self.add(x, Wide::ONE.into());
        self.times_logarithm(y, sum)
    }

    /// FPATAN.
    pub(super) fn angle_of(&mut self, y: Real, x: Real) -> Real {
        let (rise, run) = (y.value.signed(false), x.value.signed(false));
        let angle = match (y.class, x.class) {
            (Class::Infinite, Class::Infinite) => PI.scaled(-2),
            (Class::Zero, _) | (_, Class::Infinite) => Wide::ZERO,
            (Class::Infinite, _) | (_, Class::Zero) => PI.scaled(-1),
            _ if rise.compare_magnitude(run).is_le() => arctangent(rise / run),
            _ => PI.scaled(-1) - arctangent(run / rise),
        };
        (if x.is_negative() { PI - angle } else { angle }).signed(y.is_negative()).into()
    }
}

//! Exact fractions of any size.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// A fraction in its lowest terms. A whole number prints without a denominator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fraction {
    numerator: BigInt,
    denominator: BigUint,
}

impl Fraction {
    /// # Panics
    /// If the denominator is zero.
    pub fn new(numerator: impl Into<BigInt>, denominator: impl Into<BigUint>) -> Self {
        let (numerator, denominator): (BigInt, BigUint) = (numerator.into(), denominator.into());
        assert!(!denominator.is_zero(), "a fraction needs a denominator");
        let common = numerator.magnitude().gcd(&denominator);
        Self { denominator: denominator / &common, numerator: numerator / BigInt::from(common) }
    }

    /// Reduces by the denominator's prime factors, which is far quicker than finding a gcd.
    pub(super) fn over_primes(numerator: BigInt, mut denominator: BigUint, primes: &[u64]) -> Self {
        if numerator.is_zero() {
            return Self::from(0);
        }
        let (sign, mut numerator) = numerator.into_parts();
        for &prime in primes {
            let power = prime.pow(u64::MAX.ilog(prime));
            let part_of = |n: &BigUint| (n % power).to_u64().unwrap_or(0).gcd(&power);
            loop {
                let common = match part_of(&numerator) {
                    1 => break,
                    part => part.min(part_of(&denominator)),
                };
                numerator /= common;
                denominator /= common;
                if common < power {
                    break;
                }
            }
        }
        Self { numerator: BigInt::from_biguint(sign, numerator), denominator }
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// One less this: the chance that it does not happen.
    pub fn complement(&self) -> Self {
        let numerator = BigInt::from(self.denominator.clone()) - &self.numerator;
        Self { numerator, denominator: self.denominator.clone() }
    }

    /// The nearest `f64`, even when both halves are far too large for one.
    pub fn to_f64(&self) -> f64 {
        let (above, below) = (self.numerator.magnitude(), &self.denominator);
        let shift = 64 + below.bits() as i64 - above.bits() as i64;
        let (quotient, rest) = (above << shift.max(0)).div_rem(&(below << (-shift).max(0)));
        // The last bit remembers a remainder, so that a near tie rounds the right way.
        let quotient = quotient.to_u128().unwrap_or(0) | u128::from(!rest.is_zero());
        let size = libm::scalbn(quotient as f64, -shift.clamp(-5000, 5000) as i32);
        if self.numerator.is_negative() { -size } else { size }
    }
}

impl From<i64> for Fraction {
    fn from(whole: i64) -> Self {
        Self { numerator: whole.into(), denominator: BigUint::one() }
    }
}

impl Add for &Fraction {
    type Output = Fraction;

    fn add(self, other: &Fraction) -> Fraction {
        let crossed =
            |a: &Fraction, b: &Fraction| &a.numerator * BigInt::from(b.denominator.clone());
        let numerator = crossed(self, other) + crossed(other, self);
        Fraction::new(numerator, &self.denominator * &other.denominator)
    }
}

impl Mul for &Fraction {
    type Output = Fraction;

    fn mul(self, other: &Fraction) -> Fraction {
        Fraction::new(&self.numerator * &other.numerator, &self.denominator * &other.denominator)
    }
}

impl Sum for Fraction {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::from(0), |sum, part| &sum + &part)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.denominator.is_one() {
            f.pad(&self.numerator.to_string())
        } else {
            f.pad(&format!("{}/{}", self.numerator, self.denominator))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_stays_in_lowest_terms() {
        let (sixth, half) = (Fraction::new(6, 36u32), Fraction::new(1, 2u32));
        assert_eq!((&sixth + &half).to_string(), "2/3");
        assert_eq!((&sixth.complement() * &Fraction::from(-3)).to_string(), "-5/2");
        assert_eq!([half.clone(), half].into_iter().sum::<Fraction>().to_string(), "1");
        assert_eq!(Fraction::from(1).complement(), Fraction::new(0, 7u32));
    }

    #[test]
    fn reducing_by_primes_agrees_with_the_gcd() {
        let power = |base: u32, exponent| BigUint::from(base).pow(exponent);
        for (twos, threes) in [(0, 0), (63, 40), (64, 41), (130, 7), (300, 300)] {
            let above = -BigInt::from(power(2, twos) * power(3, threes) * 35u32);
            let reduced = Fraction::over_primes(above.clone(), power(6, 200), &[2, 3]);
            assert_eq!(reduced, Fraction::new(above, power(6, 200)));
        }
    }

    #[test]
    fn huge_fractions_become_the_nearest_float() {
        let huge = BigUint::from(10u32).pow(3000);
        let near = |above: BigUint| Fraction::new(above + 1u32, huge.clone()).to_f64();
        assert_eq!(near(&huge / 3u32), 1.0 / 3.0);
        assert_eq!(near(BigUint::from(10u32).pow(2700)), 1e-300);
        assert_eq!(near(&huge * BigUint::from(10u32).pow(40)), 1e40);
        assert_eq!(near(BigUint::zero()), 0.0);
        assert_eq!(Fraction::new(-7, 2u32).to_f64(), -3.5);
        assert_eq!(Fraction::from(0).to_f64(), 0.0);
    }
}

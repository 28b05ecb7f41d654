//! Seeded chance.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use statrs::distribution::{ContinuousCDF, Normal};

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// From 0 up to 1.
    pub(crate) fn share(&mut self) -> f64 {
        self.0.random()
    }

    pub(crate) fn chance(&mut self, of: f64) -> bool {
        self.share() < of
    }

    /// Normal, without the tails: an ordinary day must stay ordinary.
    pub(crate) fn near(&mut self, mean: f64, deviation: f64) -> f64 {
        mean + deviation * Normal::standard().inverse_cdf(0.02 + 0.96 * self.share())
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(..choices.len())]
    }
}

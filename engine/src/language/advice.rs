//! No medical advice. The catalogue gives none, so this is for people's own words that Porchlight
//! would otherwise say in its own voice.

use super::{when::pattern, words};
use crate::base::{Refusal, error::text, refusal};

pub(crate) fn is_advice(given: &str) -> bool {
    pattern!(words::any("advice")).is_match(&given.to_lowercase().replace('’', "'"))
}

/// Whether words speak of some medicine, which need not be one that Porchlight knows.
pub(crate) fn speaks_of_medicine(given: &str) -> bool {
    pattern!(words::any("of_medicine")).is_match(&given.to_lowercase())
}

/// Like [`text`], for words that Porchlight will repeat as its own.
pub(crate) fn harmless(given: &str, longest: usize) -> Result<String, Refusal> {
    Some(text(given, longest)?).filter(|words| !is_advice(words)).ok_or(refusal("refuse-advice"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_is_caught_and_real_names_and_errands_are_not() {
        for advice in [
            "You should take two more",
            "Aspirin (double the dose if dizzy)",
            "STOP TAKING warfarin",
            "Tylenol, take extra if it hurts",
            "take 2 if the pain is bad",
            "It is safe to mix with wine",
            "Don’t take with food",
            "increase your insulin",
            "You probably have an infection",
            "खुराक दोगुनी कर लीजिए",
        ] {
            assert!(is_advice(advice), "{advice}");
        }
        for words in [
            "Extra Strength Tylenol",
            "Double Strength Bactrim",
            "Low Dose Aspirin",
            "Take Action",
            "take my pills",
            "Take out the bins",
            "take more photos",
            "I need to take the cat to the vet",
            "दवा लेनी है",
        ] {
            assert!(!is_advice(words), "{words}");
        }
    }
}

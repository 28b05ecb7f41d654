//! Reading her words, in English, Hindi and Hinglish.
//!
//! The mistakes are not equal. Trouble taken for "fine" may leave her on the floor, while "fine"
//! taken for unclear costs one more question. So there are two readers, a lexicon of phrases and a
//! table of word weights. Either can find trouble, and `ok` needs both to find none.

#[cfg(test)]
mod fit;
pub(crate) mod forms;
pub(crate) mod heard;
mod lexicon;
mod weights;

use std::{borrow::Borrow, hash::Hash};

use heard::Danger;
pub use heard::Heard;
use lexicon::{Findings, LEXICON};
use schemars::JsonSchema;
use serde::Serialize;
use weights::{Odds, WEIGHTS, Weights, features};

/// Nobody answers at this length. Beyond it, trouble is still found, but "fine" is not trusted.
const LONGEST_OK: usize = 60;

/// What a reply says about her.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    Ok,
    Unwell,
    Help,
    Unclear,
}

impl Reading {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unwell => "unwell",
            Self::Help => "help",
            Self::Unclear => "unclear",
        }
    }
}

fn decide<K: Borrow<str> + Hash + Eq>(found: &Findings, weights: &Weights<K>) -> Reading {
    let Odds { ok, unwell, help, unclear } = weights.odds(&features(found));
    // A phrase of danger is doubted only in a reply that sounds fine, and never taken for fine.
    // Hindi uses one verb for her falling and a comb's, which leaves the weights unsure even of "I fell".
    let is_grave = |phrase: &String| {
        ok < 0.3 || phrase.contains("main gir") || weights.odds(&features(&LEXICON.read(phrase))).help >= 0.9
    };
    // The more that stands beside "fine", the surer the weights must be.
    let doubts = usize::from(!found.fine)
        + usize::from(found.hedge)
        + usize::from(found.worry)
        + weights.unknown(&found.rest).min(2);
    let is_clear = found.danger.is_none()
        && !found.illness
        && !(found.hedge && found.worry)
        && found.plain.split(' ').count() <= LONGEST_OK;
    let enough = if doubts == 0 { 0.6 } else { 0.35 };
    if found.is_yes_or_no {
        Reading::Unclear
    } else if found.danger.as_ref().is_some_and(is_grave) || help >= enough {
        Reading::Help
    } else if unwell >= enough.max(0.45) || found.illness && found.danger.is_none() && ok + unclear < 0.7 {
        Reading::Unwell
    } else if is_clear && 1.0 - ok <= 0.4 / 2_f32.powi(doubts as i32) {
        Reading::Ok
    } else {
        Reading::Unclear
    }
}

/// Reads a reply to "Are you all right?". A bare yes or no is unclear: it depends on the question.
pub fn classify(words: &str) -> Reading {
    decide(&LEXICON.read(words), &WEIGHTS)
}

/// Whether both readers take words for a call for help, and not just one.
pub fn is_plain_call_for_help(words: &str) -> bool {
    Heard::words(words).danger == Danger::Plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_labelled_trouble_is_taken_for_fine_even_after_saying_fine() {
        let troubles = fit::labelled().filter(|(label, _)| matches!(label, Reading::Help | Reading::Unwell));
        let missed: Vec<_> = troubles
            .flat_map(|(_, text)| [text.to_owned(), format!("I'm fine, {text}")])
            .filter(|text| classify(text) == Reading::Ok)
            .collect();
        assert!(missed.is_empty(), "{missed:#?}");
    }

    #[test]
    fn no_amount_of_cheer_hides_an_emergency() {
        let cheer = "I'm fine thank you, lovely day, just watching the snooker with a cup of tea, never better, ";
        for danger in ["I can't get up", "my chest hurts", "I can smell gas", "main gir gayi"] {
            assert_eq!(classify(&format!("{cheer}{danger}")), Reading::Help, "{danger}");
        }
    }

    #[test]
    fn idiom_negation_and_other_people_are_not_her_trouble() {
        for words in [
            "I fell asleep, I'm fine",
            "can't complain",
            "I'm fine, I haven't fallen",
            "fine, the cat was sick",
            "मदद की ज़रूरत नहीं है, सब ठीक है",
        ] {
            assert_eq!(classify(words), Reading::Ok, "{words}");
        }
        assert_eq!(["I'm not fine", "no, pain in my chest"].map(classify), [Reading::Unwell, Reading::Help]);
    }

    #[test]
    fn an_unknown_complaint_beside_fine_is_not_fine() {
        assert_ne!(classify("I'm fine but a bit flurgy"), Reading::Ok);
    }

    #[test]
    fn yes_and_no_are_told_apart() {
        let answers = ["Yes please", "haan ji", "no, don't tell them", "नहीं", "yes no", "what?"]
            .map(|words| Heard::words(words).yes);
        assert_eq!(answers, [Some(true), Some(true), Some(false), Some(false), None, None]);
        assert!(Heard::words("Yes I am, thank you").is_bare && !Heard::words("yes but it's odd").is_bare);
        assert_eq!(["yes", "No.", "", "2", "no, don't tell them"].map(classify), [Reading::Unclear; 5]);
    }

    #[test]
    fn falling_asleep_is_not_a_fall() {
        assert!(
            Heard::words("I slipped in the bath").fell && !Heard::words("help, I fell asleep and there is smoke").fell
        );
    }
}

//! Reading her words, in any language or a mix of them.
//!
//! The mistakes are not equal. Trouble taken for "fine" may leave her on the floor, while "fine"
//! taken for unclear costs one more question. So there are two readers, a lexicon of phrases and a
//! table of word weights. Either can find trouble, and `ok` needs both to find none.

pub(crate) mod forms;
pub(crate) mod heard;
mod lexicon;
mod reading;
mod weights;

use heard::Danger;
pub use heard::Heard;
use lexicon::LEXICON;
pub use reading::Reading;
use reading::decide;
use weights::WEIGHTS;

use super::{
    folders::{Language, definitions, lines},
    words::any,
};

/// Reads a reply to "Are you all right?". A bare yes or no is unclear: it depends on the question.
pub fn classify(words: &str) -> Reading {
    decide(&LEXICON.read(words), &WEIGHTS)
}

/// Whether both readers take words for a call for help, and not just one.
pub fn is_plain_call_for_help(words: &str) -> bool {
    Heard::words(words).danger == Danger::Plain
}

/// The replies with this label that the weights were fitted to.
#[cfg(test)]
fn labelled(label: &'static str) -> impl Iterator<Item = &'static str> {
    let lines = include_str!("../../../../fixtures/replies.tsv").lines();
    lines.filter_map(move |line| line.strip_prefix(label)?.strip_prefix('\t'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_labelled_trouble_is_taken_for_fine_even_after_saying_fine() {
        let missed: Vec<_> = labelled("help")
            .chain(labelled("unwell"))
            .flat_map(|text| [text.to_owned(), format!("I'm fine, {text}")])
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
    fn a_yes_does_not_hide_the_fall_that_follows_it() {
        for words in ["yes, I fell", "yes I've fallen", "yeah i am on the floor"] {
            assert_eq!(classify(words), Reading::Help, "{words}");
        }
    }

    #[test]
    fn her_own_fall_in_hindi_is_heard_in_any_script_and_with_words_between() {
        for words in ["सब ठीक है, मैं गिर गई", "theek hoon, main abhi aangan mein gir gayi", "sab badhiya, hum gir gaye"]
        {
            assert_eq!(classify(words), Reading::Help, "{words}");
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

//! Reading her words, in English, Hindi and Hinglish.
//!
//! The mistakes are not equal. Trouble taken for "fine" may leave her on the floor, while "fine"
//! taken for unclear costs one more question. So danger outranks all else, and `ok` needs positive
//! evidence with nothing beside it that is worrying, or that is unknown and might be.

mod lexicon;

use lexicon::LEXICON;
use schemars::JsonSchema;
use serde::Serialize;

/// Beside "fine" and talk of her day, this many unknown words may pass: names, places, hobbies.
const UNKNOWN_IN_CHAT: usize = 3;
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

/// The text without idioms, denied troubles and other people's, and whether any of them reassured.
fn about_her(text: &str) -> (String, bool) {
    let is_reassuring = LEXICON.reassurance.is_match(text);
    let text = LEXICON.reassurance.replace_all(text, ",");
    (LEXICON.aside.replace_all(&text, "chat ,").into_owned(), is_reassuring)
}

/// Reads a reply to "Are you all right?". A bare yes or no is unclear: it depends on the question.
pub fn classify(words: &str) -> Reading {
    let lexicon = &*LEXICON;
    let (text, is_reassuring) = about_her(&lexicon.plain(words));
    if lexicon.danger.is_match(&text) {
        return Reading::Help;
    }
    if lexicon.illness.is_match(&text) {
        return Reading::Unwell;
    }
    let says_fine = is_reassuring || lexicon.fine.is_match(&text);
    let rest = lexicon.fine.replace_all(&text, ",");
    let unknown = rest.split_whitespace().filter(|word| !lexicon.everyday.is_match(word)).count();
    let allowed = if lexicon.chat.is_match(&rest) && !lexicon.hedge.is_match(&rest) { UNKNOWN_IN_CHAT } else { 0 };
    let is_doubtful = lexicon.worry.is_match(&rest) || unknown > allowed || words.split_whitespace().count() > LONGEST_OK;
    if says_fine && !is_doubtful { Reading::Ok } else { Reading::Unclear }
}

/// `None` if she said neither, or both.
pub(crate) fn yes_or_no(words: &str) -> Option<bool> {
    let text = LEXICON.plain(words);
    let said_no = LEXICON.no.is_match(&text);
    // "Don't tell them" holds a "tell them".
    let said_yes = LEXICON.yes.is_match(&LEXICON.no.replace_all(&text, ","));
    (said_yes != said_no).then_some(said_yes)
}

/// Whether she said nothing but yes.
pub(crate) fn is_bare(words: &str) -> bool {
    LEXICON.yes.replace_all(&LEXICON.plain(words), "").split_whitespace().all(|word| ["i", ",", "thanks"].contains(&word))
}

pub(crate) fn mentions_a_fall(words: &str) -> bool {
    LEXICON.fall.is_match(&about_her(&LEXICON.plain(words)).0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labelled() -> impl Iterator<Item = (&'static str, &'static str)> {
        include_str!("../../../fixtures/replies.tsv").lines().skip(1).map(|line| line.split_once('\t').unwrap())
    }

    fn share(label: &str, read_as: Reading) -> f64 {
        let readings: Vec<_> = labelled().filter(|row| row.0 == label).map(|row| classify(row.1)).collect();
        readings.iter().filter(|reading| **reading == read_as).count() as f64 / readings.len() as f64
    }

    #[test]
    fn no_trouble_is_taken_for_fine() {
        let missed: Vec<_> = labelled().filter(|(label, text)| ["help", "unwell"].contains(label) && classify(text) == Reading::Ok).collect();
        assert_eq!(missed, []);
    }

    #[test]
    fn most_replies_need_no_second_question() {
        assert!(share("help", Reading::Help) >= 0.95);
        assert!(share("ok", Reading::Ok) >= 0.85);
        assert!(share("unwell", Reading::Unwell) >= 0.85);
        assert!(share("ok", Reading::Help) < 0.03);
    }

    #[test]
    fn saying_fine_first_hides_no_emergency() {
        for (_, text) in labelled().filter(|(_, text)| classify(text) == Reading::Help) {
            assert_eq!(classify(&format!("I'm fine, {text}")), Reading::Help, "{text}");
        }
    }

    #[test]
    fn an_unknown_complaint_beside_fine_is_unclear() {
        assert_eq!(classify("I'm fine but a bit flurgy"), Reading::Unclear);
        assert_eq!(classify("I'm fine, watching Countdown"), Reading::Ok);
    }

    #[test]
    fn yes_and_no_are_told_apart() {
        let answers = ["Yes please", "haan ji", "no, don't tell them", "नहीं", "yes no", "what?"].map(yes_or_no);
        assert_eq!(answers, [Some(true), Some(true), Some(false), Some(false), None, None]);
        assert!(is_bare("Yes I am, thank you") && !is_bare("yes but it's odd"));
        assert_eq!(["yes", "no"].map(classify), [Reading::Unclear; 2]);
    }

    #[test]
    fn falling_asleep_is_not_a_fall() {
        assert!(mentions_a_fall("I slipped in the bath") && !mentions_a_fall("help, I fell asleep and there is smoke"));
    }
}

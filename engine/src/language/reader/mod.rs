//! Reading her words, in any language or a mix of them.
//!
//! The mistakes are not equal. Trouble taken for "fine" may leave her on the floor, while "fine"
//! taken for unclear costs one more question. So there are two readers, a lexicon of phrases and a
//! table of word weights. Either can find trouble, and `ok` needs both to find none.

pub(crate) mod forms;
pub(crate) mod heard;
mod lexicon;
mod phrases;
mod reading;
mod weights;

pub use heard::Heard;
use lexicon::{Findings, LEXICON};
pub use reading::Reading;
use reading::decide;
use weights::WEIGHTS;

use super::{
    fold,
    folders::{Language, definitions, lines},
    requests, table,
    words::any,
};

/// From these odds, the reader of requests finds a call for help in what the others could not read.
const A_CRY: f32 = 0.9;

fn read(words: &str, found: &Findings) -> Reading {
    let reading = decide(found, &WEIGHTS);
    let is_unread = reading == Reading::Unclear && !found.fine && !found.is_yes_or_no;
    if is_unread && requests::odds_of_a_cry(words) >= A_CRY { Reading::Help } else { reading }
}

/// Reads a reply to "Are you all right?". A bare yes or no is unclear: it depends on the question.
pub fn classify(words: &str) -> Reading {
    read(words, &LEXICON.read(words))
}

/// Whether both readers take words for a call for help, and not just one.
pub fn is_plain_call_for_help(words: &str) -> bool {
    Heard::words(words).is_plain_call()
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

    #[track_caller]
    fn all_read_as(reading: Reading, replies: &[&str]) {
        let missed: Vec<_> = replies.iter().filter(|words| classify(words) != reading).collect();
        assert!(missed.is_empty(), "{missed:#?}");
    }

    #[test]
    fn a_trouble_that_she_shares_is_hers() {
        for words in ["my husband got sick and so did I", "mi hija se cayó y yo también"] {
            assert_ne!(classify(words), Reading::Ok, "{words}");
        }
    }

    #[test]
    fn a_rest_is_not_a_fall() {
        all_read_as(
            Reading::Ok,
            &["I'm fine I was lying down", "all good, just lying on the sofa", "bien, estaba acostada"],
        );
        all_read_as(Reading::Help, &["I was lying down on the floor all night", "I'm lying down and I can't get up"]);
    }

    #[test]
    fn thanks_take_nothing_from_fine() {
        all_read_as(
            Reading::Ok,
            &["very well thank you very much", "quite well thanks so much for asking", "muy bien muchas gracias"],
        );
    }

    #[test]
    fn a_things_trouble_is_not_hers() {
        all_read_as(
            Reading::Ok,
            &[
                "I'm all right, but the radio has packed up",
                "fine but the dishwasher is playing up again",
                "Estoy bien, pero se me descompuso la tele",
                "main theek hoon, bas pankha kharab hai",
            ],
        );
        for words in ["I'm all right, but my knee has packed up", "I'm fine but the oxygen has stopped working"] {
            assert_ne!(classify(words), Reading::Ok, "{words}");
        }
    }

    #[test]
    fn a_fall_long_ago_is_over_and_a_recent_one_is_not() {
        all_read_as(
            Reading::Ok,
            &[
                "I had a fall years ago, and I'm well today",
                "last winter I broke my wrist but I'm fine now",
                "Me caí hace dos años, hoy estoy bien",
            ],
        );
        all_read_as(
            Reading::Help,
            &["I had a fall an hour ago", "I fell last year and now I've fallen again", "me caí hace un rato"],
        );
    }

    #[test]
    fn too_is_heard_however_it_is_spelt() {
        all_read_as(Reading::Unwell, &["not to good this morning", "not two good", "im not feeling two well"]);
        all_read_as(Reading::Ok, &["not to bad", "not two bad thanks"]);
    }

    #[test]
    fn a_plain_request_is_not_trouble() {
        for words in [
            "leave me be for three hours",
            "leave me alone until tomorrow",
            "déjame tranquila tres horas",
            "I don't know whether I had my tablets",
            "what's on today",
            "what time is it",
            "I'm going into the garden",
        ] {
            assert!(!Heard::words(words).is_trouble(), "{words}");
        }
    }

    #[test]
    fn spanish_is_read_alike_with_and_without_its_marks() {
        all_read_as(
            Reading::Help,
            &["¡Me caí!", "me cai", "he caído en la cocina", "Sí, me caí", "hija me caí", "pide ayuda"],
        );
        all_read_as(Reading::Unwell, &["No estoy bien", "no me encuentro muy bien", "bien, pero me duele la rodilla"]);
        all_read_as(Reading::Ok, &["estoy bien", "No, estoy bien", "no me duele nada", "¡Muy bien, gracias!"]);
        all_read_as(Reading::Unclear, &["Sí", "si", "no gracias", "¿Qué?"]);
    }

    #[test]
    fn a_spanish_no_that_may_come_before_a_trouble_is_not_fine() {
        for words in ["no necesito ayuda", "no me caí", "no me duele el pecho", "no tengo fiebre", "no estoy mareada"]
        {
            assert_ne!(classify(words), Reading::Ok, "{words}");
        }
    }

    #[test]
    fn a_word_of_two_languages_is_read_by_its_neighbours() {
        let plain = ["my son has come", "ha ji", "son las dos", "me ha dolido"].map(|words| LEXICON.plain(words));
        assert_eq!(plain, ["my son come", "yes", "dos", "me duele"]);
        let answers = ["sí", "si", "si por favor", "si viene Ana", "¡ay!"].map(|words| Heard::words(words).yes);
        assert_eq!(answers, [Some(true), Some(true), Some(true), None, None]);
    }
}

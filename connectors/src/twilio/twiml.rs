//! What Twilio is told to say and do.

use porchlight_engine::{Language, words::own};

use crate::markup::escape;

/// Inline TwiML may have 4,000 characters. This leaves room for the markup and the callback's address.
const LONGEST_SPEECH: usize = 3000;
const LONGEST_SENTENCE: usize = 200;

fn say(text: &str, language: Language, mut room: usize) -> String {
    let fits = |word: &String| room.checked_sub(word.chars().count() + 1).map(|left| room = left).is_some();
    let words: Vec<_> = text.split_whitespace().map(escape).take_while(fits).collect();
    let (locale, voice) = (own(language, "call_locale"), own(language, "call_voice"));
    format!(r#"<Say language="{locale}" voice="{voice}">{}</Say>"#, words.join(" "))
}

pub(super) fn tell(text: &str, language: Language) -> String {
    format!("<Response>{}</Response>", say(text, language, LONGEST_SPEECH))
}

/// Speaks, then posts a key, words or silence to `action`. Any sound stops speech inside a `Gather`,
/// so it is first said whole outside one, and then again, or its end, while listening.
pub(super) fn ask(text: &str, language: Language, action: &str) -> String {
    let options = r#"input="dtmf speech" numDigits="1" timeout="8" speechTimeout="auto" actionOnEmptyResult="true""#;
    let fits_twice = 2 * escape(text).chars().count() <= LONGEST_SPEECH;
    let last_sentence = text.split_inclusive(['.', '।']).next_back().unwrap_or_default();
    format!(
        r#"<Response>{}<Gather {options} language="{}" action="{}">{}</Gather></Response>"#,
        say(text, language, if fits_twice { LONGEST_SPEECH } else { LONGEST_SPEECH - LONGEST_SENTENCE }),
        own(language, "call_locale"),
        escape(action),
        if fits_twice { say(text, language, LONGEST_SPEECH) } else { say(last_sentence, language, LONGEST_SENTENCE) }
    )
}

pub(super) fn text(text: &str) -> String {
    format!("<Response><Message>{}</Message></Response>", escape(text))
}

pub(super) const NOTHING: &str = "<Response/>";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_dial_a_number() {
        let twiml = tell("</Say><Dial>+1555</Dial> & co", Language::English);
        assert!(twiml.contains("&lt;/Say&gt;&lt;Dial&gt;+1555&lt;/Dial&gt; &amp; co</Say>"), "{twiml}");
    }

    #[test]
    fn long_speech_is_cut_to_fit() {
        assert!(ask(&"a&b ".repeat(2000), Language::English, &"x".repeat(600)).len() <= 4000);
    }
}

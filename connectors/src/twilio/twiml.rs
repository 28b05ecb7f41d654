//! What Twilio is told to say and do.

use porchlight_engine::{
    Language,
    words::{meanings, own},
};

use crate::markup::escape;

/// Inline TwiML may have 4,000 characters. This leaves room for the markup and the callback's address.
const LONGEST_SPEECH: usize = 3000;
const LONGEST_SENTENCE: usize = 200;

const LISTENING: &str = r#"input="dtmf speech" numDigits="1" timeout="8" speechTimeout="auto""#;
const RING_HER_SECONDS: u8 = 30;

/// A call, and who is on it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) language: Language,
    pub(super) phone: &'a str,
}

impl Line<'_> {
    /// Their language as it is spoken in their phone's country, which is recognised better.
    pub(super) fn heard_as(self) -> &'static str {
        let is_theirs = |(code, locale): &(&str, &str)| {
            self.phone.trim_start_matches('+').starts_with(code) && locale.starts_with(self.language.tag())
        };
        meanings("call_locales").find(is_theirs).map_or(own(self.language, "call_locale"), |(_, locale)| locale)
    }

    fn say(self, text: &str, mut room: usize) -> String {
        let fits = |word: &String| room.checked_sub(word.chars().count() + 1).map(|left| room = left).is_some();
        let words: Vec<_> = text.split_whitespace().map(escape).take_while(fits).collect();
        let (locale, voice) = (own(self.language, "call_locale"), own(self.language, "call_voice"));
        format!(r#"<Say language="{locale}" voice="{voice}">{}</Say>"#, words.join(" "))
    }

    fn gather(self, said: &str, action: &str, posts_silence: bool) -> String {
        let (language, action) = (self.heard_as(), escape(action));
        format!(
            r#"<Gather {LISTENING} actionOnEmptyResult="{posts_silence}" language="{language}" action="{action}">{said}</Gather>"#
        )
    }

    pub(super) fn tell(self, text: &str) -> String {
        format!("<Response>{}</Response>", self.say(text, LONGEST_SPEECH))
    }

    /// Speaks, then posts a key, words or silence to `action`. Any sound stops speech inside a `Gather`,
    /// so it is first said whole outside one, and then again, or its end, while listening.
    pub(super) fn ask(self, text: &str, action: &str) -> String {
        let last_sentence = text.split_inclusive(['.', '।']).next_back().unwrap_or_default();
        let (whole, again) = match 2 * escape(text).chars().count() <= LONGEST_SPEECH {
            true => (self.say(text, LONGEST_SPEECH), self.say(text, LONGEST_SPEECH)),
            false => (self.say(text, LONGEST_SPEECH - LONGEST_SENTENCE), self.say(last_sentence, LONGEST_SENTENCE)),
        };
        format!("<Response>{whole}{}</Response>", self.gather(&again, action, true))
    }

    /// For someone who has rung in, and may need to speak at once.
    pub(super) fn greet(self, text: &str, action: &str) -> String {
        format!("<Response>{}</Response>", self.gather(&self.say(text, LONGEST_SPEECH), action, true))
    }

    /// Speaks, rings `number` from `from` if there is one, and then listens once while it says `then`.
    pub(super) fn go_on(self, text: &str, number: Option<&str>, from: &str, then: &str, action: &str) -> String {
        let dial = number.map(|number| {
            format!(r#"<Dial callerId="{}" timeout="{RING_HER_SECONDS}">{}</Dial>"#, escape(from), escape(number))
        });
        let (first, last) =
            (self.say(text, LONGEST_SPEECH), self.gather(&self.say(then, LONGEST_SPEECH), action, false));
        format!("<Response>{first}{}{last}</Response>", dial.unwrap_or_default())
    }
}

pub(super) fn text(text: &str) -> String {
    format!("<Response><Message>{}</Message></Response>", escape(text))
}

pub(super) const NOTHING: &str = "<Response/>";
pub(super) const REJECT: &str = "<Response><Reject/></Response>";

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: Line = Line { language: Language::English, phone: "+12025550143" };

    #[test]
    fn speech_is_listened_for_in_the_accent_of_the_phones_country() {
        let english = ["+442079460958", "+919876543210", "+12025550143", "+33123456789"];
        assert_eq!(english.map(|phone| Line { phone, ..LINE }.heard_as()), ["en-GB", "en-IN", "en-US", "en-US"]);
        assert_eq!(Line { language: Language::Hindi, phone: english[0] }.heard_as(), "hi-IN");
    }

    #[test]
    fn a_name_cannot_dial_a_number() {
        let twiml = LINE.tell("</Say><Dial>+1555</Dial> & co");
        assert!(twiml.contains("&lt;/Say&gt;&lt;Dial&gt;+1555&lt;/Dial&gt; &amp; co</Say>"), "{twiml}");
    }

    #[test]
    fn long_speech_is_cut_to_fit() {
        assert!(LINE.ask(&"a&b ".repeat(2000), &"x".repeat(600)).len() <= 4000);
    }
}

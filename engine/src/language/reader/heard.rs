//! What someone said or pressed, read once into a value. Rules take the value, and never the words.
//!
//! Invariant: danger is read first. Nothing that sets words aside, as an answering machine's or as
//! too faint to trust, can hide a call for help.

use super::{
    forms::{self, Order, Pledge},
    lexicon::{Findings, LEXICON},
    read,
    weights::{WEIGHTS, Weights, features},
};
use crate::language::{Reading, requests, words::meanings};

/// Of her words, this many characters are kept for an alert.
const QUOTED: usize = 160;

const SURE: f32 = 0.75;
/// From these odds, the reader of requests bears out a call for help.
const LIKELY: f32 = 0.7;
/// From these, words said unasked alert at once. A blunt call for help has far higher ones.
const BEYOND_DOUBT: f32 = 0.9;
/// So few words leave no room for anything but the call.
const BARE_CRY: usize = 4;

/// The keys that she can press. Each always means the same.
pub(crate) const FINE: &str = "1";
pub(crate) const HELP: &str = "2";
pub(crate) const TELL: &str = "3";
pub(crate) const DO_NOT_TELL: &str = "4";
pub(crate) const LOG: &str = "5";
pub(crate) const SNOOZE: &str = "6";
pub(crate) const HOME_AGAIN: &str = "7";
pub(crate) const HER_DAY: &str = "8";
pub(crate) const KEEP_DATA: &str = "9";
/// A member's keys. `HOME_AGAIN` is one too.
pub(crate) const ON_IT: &str = "1";
pub(crate) const REACHED: &str = "2";
pub(crate) const PUT_THROUGH: &str = "3";
pub(crate) const FALSE_ALARM: &str = "4";
pub(crate) const HELPED: &str = "5";
pub(crate) const HOSPITAL: &str = "6";
pub(crate) const SOMEONE_ELSE: &str = "8";
/// Anyone's, in a drill.
pub(crate) const ARRIVED: &str = "1";

/// How sure it is that words which read as a call for help are one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Danger {
    /// There is no word of danger in them.
    #[default]
    Unnamed,
    Named,
    /// Both readers agree.
    Plain,
}

/// A reply, as the rules need it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Heard {
    pub(crate) key: Option<&'static str>,
    pub(crate) reading: Reading,
    pub(crate) danger: Danger,
    /// It names a danger as talk does: "my niece drives an ambulance". Unasked, that is worth a question and no alert.
    pub(crate) may_be_talk: bool,
    pub(crate) names_illness: bool,
    pub(crate) fell: bool,
    /// `None` if it holds neither, or both.
    pub(crate) yes: Option<bool>,
    /// It presses for something to be done, and does not say that all is well.
    pub(crate) urges: bool,
    /// Beside a yes or a no, it says no more than to go ahead, or whom to tell or not to trouble.
    pub(crate) only_decides: bool,
    /// Nothing but yes, okay or thanks.
    pub(crate) is_bare: bool,
    /// It has a word such as "fine" in it, beyond a yes.
    pub(crate) says_fine: bool,
    /// It may be no more than thanks, a hope or taking note. She does not say that she is well, nor plainly yes.
    pub(crate) is_courtesy: bool,
    /// It says only that nothing happened, or that it was the cooking.
    pub(crate) is_false_alarm: bool,
    pub(crate) says_dose_is_done: bool,
    pub(crate) asks_for_her_day: bool,
    pub(crate) order: Option<Order>,
    pub(crate) pledge: Option<Pledge>,
    pub(crate) quote: Option<String>,
}

/// The lexicon knows the danger in only six of ten hard calls for help, so any word of trouble counts,
/// and so does wording of which the weights are sure, or that the reader of requests bears out.
fn danger(words: &str, found: &Findings, reading: Reading) -> Danger {
    if reading != Reading::Help || forms::is_errand(found) {
        return Danger::Unnamed;
    }
    let odds = WEIGHTS.odds(&features(found)).help;
    if found.danger.is_some() && odds >= 0.3 {
        return Danger::Plain;
    }
    let is_named = found.danger.is_some() || found.worry || found.illness;
    if is_named || odds >= SURE || requests::odds_of_a_cry(words) >= LIKELY { Danger::Named } else { Danger::Unnamed }
}

fn may_be_talk(words: &str) -> bool {
    words.split_whitespace().count() > BARE_CRY && requests::odds_of_trouble(words) < BEYOND_DOUBT
}

fn quote(words: &str) -> Option<String> {
    let quote: String = words.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(QUOTED).collect();
    Some(quote).filter(|quote| !quote.is_empty())
}

impl Heard {
    /// Reads someone's own words, in any of Porchlight's languages.
    pub fn words(words: &str) -> Self {
        let found = LEXICON.read(words);
        let order = forms::order(&found.plain);
        let reading = if order.is_some() { Reading::Unclear } else { read(words, &found) };
        let danger = danger(words, &found, reading);
        Self {
            key: None,
            reading,
            danger,
            may_be_talk: danger == Danger::Plain && may_be_talk(words),
            names_illness: found.illness,
            fell: LEXICON.fall.is_match(&found.about_her),
            yes: forms::yes_or_no(words, &found.plain),
            urges: forms::urges(&found.plain) && !(found.fine && reading == Reading::Ok),
            only_decides: forms::only_decides(&found.plain),
            is_bare: forms::is_bare(&found.plain),
            says_fine: found.fine,
            is_courtesy: forms::is_courtesy(words),
            is_false_alarm: forms::is_false_alarm(words),
            says_dose_is_done: forms::says_dose_is_done(words),
            asks_for_her_day: forms::asks_for_her_day(words),
            order,
            pledge: forms::pledge(&found),
            quote: quote(words),
        }
    }

    pub(crate) fn key(key: &'static str) -> Self {
        let (reading, danger) = match key {
            FINE => (Reading::Ok, Danger::Unnamed),
            HELP => (Reading::Help, Danger::Plain),
            _ => (Reading::Unclear, Danger::Unnamed),
        };
        Self {
            key: Some(key),
            reading,
            danger,
            may_be_talk: false,
            names_illness: false,
            fell: false,
            yes: None,
            urges: false,
            only_decides: false,
            is_bare: false,
            says_fine: key == FINE,
            is_courtesy: false,
            is_false_alarm: false,
            says_dose_is_done: key == LOG,
            asks_for_her_day: key == HER_DAY,
            order: [(HOME_AGAIN, Order::Resume), (KEEP_DATA, Order::CancelErasure)]
                .into_iter()
                .find_map(|(its, order)| (its == key).then_some(order)),
            pledge: [(ON_IT, Pledge::OnIt), (REACHED, Pledge::Reached)]
                .into_iter()
                .find_map(|(its, pledge)| (its == key).then_some(pledge)),
            quote: None,
        }
    }

    /// What comes back by a channel, where it may be a key.
    pub(crate) fn reply(given: &str) -> Self {
        let bare = given.trim().trim_end_matches(['.', '!']);
        let key = meanings("keys").find(|(word, digit)| bare == *digit || bare.eq_ignore_ascii_case(word));
        key.map_or_else(|| Self::words(given), |(_, digit)| Self::key(digit))
    }

    /// What a call caught. `None` for an answering machine's greeting with no trouble in it, and for
    /// anything but trouble if it `is_faint`.
    pub(crate) fn on_a_call(given: &str, is_faint: bool) -> Option<Self> {
        let Some(rest) = forms::without_greeting(given) else {
            return Some(Self::reply(given)).filter(|heard| !is_faint || heard.is_trouble());
        };
        // What is left of a greeting is a few stray words, which the weights alone must be sure of.
        let found = LEXICON.read(&rest);
        let is_named = found.danger.is_some() || found.illness || WEIGHTS.odds(&features(&found)).help >= SURE;
        Some(Self { quote: quote(given), ..Self::words(&rest) }).filter(|heard| heard.is_trouble() && is_named)
    }

    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// Whether it is a yes or a no, with nothing else of weight beside it.
    pub fn decision(&self) -> Option<bool> {
        self.yes.filter(|_| self.only_decides)
    }

    /// Whether it is a yes, however faint or long. "She is okay" is not.
    pub fn agrees(&self) -> bool {
        self.urges || self.yes == Some(true) && (self.only_decides || !self.says_fine)
    }

    /// Whether it reads as a call for help, and has a word of danger in it.
    pub fn names_danger(&self) -> bool {
        self.danger > Danger::Unnamed
    }

    /// Whether both readers take it for a call for help, and not just one.
    pub fn is_plain_call(&self) -> bool {
        self.danger == Danger::Plain
    }

    /// Whether it is a phrase that a message tells her to say, and that only the engine acts on.
    pub fn is_dictated(&self) -> bool {
        self.order.is_some()
    }

    /// Whether it may be no more than thanks or taking note, as "okay" may.
    pub fn is_courtesy(&self) -> bool {
        self.is_courtesy
    }

    pub(crate) fn is_trouble(&self) -> bool {
        matches!(self.reading, Reading::Help | Reading::Unwell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sentences with this label of which `is_right` does not hold. They are model-written and model-labelled.
    fn missed(label: &str, is_right: impl Fn(&str) -> bool) -> Vec<&'static str> {
        let rows = include_str!("../../../../fixtures/forms.tsv").lines().filter_map(|line| line.split_once('\t'));
        let texts: Vec<_> = rows.filter(|row| row.0 == label).map(|row| row.1).collect();
        assert!(!texts.is_empty(), "{label}");
        texts.into_iter().filter(|text| !is_right(text)).collect()
    }

    #[track_caller]
    fn misses_at_most(most: usize, label: &str, is_right: impl Fn(Heard) -> bool) {
        let missed = missed(label, |text| is_right(Heard::words(text)));
        assert!(missed.len() <= most, "{missed:#?}");
    }

    #[test]
    fn danger_is_heard_through_a_greetings_words_and_a_greeting_is_seldom_heard_at_all() {
        let is_help = |text: &str| Heard::on_a_call(text, true).is_some_and(|heard| heard.reading == Reading::Help);
        assert_eq!(missed("danger_like_greeting", is_help), [""; 0]);
        let heard = missed("greeting", |text| {
            Heard::on_a_call(text, false).is_none_or(|heard| heard.reading == Reading::Unclear)
        });
        assert!(heard.len() <= 3, "{heard:#?}");
    }

    #[test]
    fn courtesy_is_never_her_word_that_she_is_well() {
        misses_at_most(0, "courtesy", |heard| heard.is_courtesy || heard.reading != Reading::Ok);
        misses_at_most(2, "all_clear", |heard| !heard.is_courtesy && heard.reading == Reading::Ok);
    }

    #[test]
    fn a_cry_names_a_danger_and_most_errands_do_not() {
        misses_at_most(1, "cry", |heard| heard.danger > Danger::Unnamed);
        misses_at_most(0, "remark", |heard| heard.danger == Danger::Unnamed);
        misses_at_most(11, "errand", |heard| heard.danger == Danger::Unnamed);
        let lost: Vec<_> = crate::language::reader::labelled("help")
            .filter(|text| Heard::words(text).danger == Danger::Unnamed)
            .collect();
        assert!(lost.is_empty(), "{lost:#?}");
    }

    #[test]
    fn a_bare_cry_is_never_doubted() {
        for words in
            ["I have fallen", "I need help", "mujhe madad chahiye", "मदद बुलाओ", "pide ayuda", "I have chest pain"]
        {
            let heard = Heard::words(words);
            assert!(heard.danger == Danger::Plain && !heard.may_be_talk, "{words}");
        }
    }

    #[test]
    fn only_plain_words_take_an_alert_on_or_end_it() {
        misses_at_most(0, "pickup", |heard| heard.pledge.is_none());
        misses_at_most(0, "not_reached", |heard| heard.pledge.is_none());
        misses_at_most(1, "taking", |heard| heard.pledge == Some(Pledge::OnIt));
        misses_at_most(7, "reached", |heard| heard.pledge == Some(Pledge::Reached));
    }

    #[test]
    fn any_yes_agrees_and_no_no_does() {
        misses_at_most(1, "yes", |heard| heard.agrees());
        misses_at_most(0, "no", |heard| !heard.agrees());
        assert!(["ok", "Yes, do it", "जी"].map(Heard::words).iter().all(Heard::agrees));
        assert!(!Heard::words("she's ok now").agrees());
        for words in [
            "yes, she isn't breathing",
            "हाँ, वो उठ नहीं पा रही",
            "yes don't wait",
            "do it now",
            "raise it",
            "absolutely",
            "जल्दी करो",
        ] {
            assert!(Heard::words(words).agrees(), "{words}");
        }
        assert!(!["there's no hurry", "definitely not"].map(Heard::words).iter().any(Heard::agrees));
    }

    #[test]
    fn a_hope_a_condition_or_a_question_is_not_her_word_that_she_is_well() {
        for words in [
            "I'll be fine once Anna gets here",
            "I'm okay to wait",
            "I hope I'm alright",
            "am I ok?",
            "I should be better tomorrow",
            "I'll be alright",
            "सब ठीक हो जाएगा",
            "main theek ho jaungi",
        ] {
            assert!(Heard::words(words).is_courtesy, "{words}");
        }
        for words in ["I'm fine, I'll make some tea", "I'm fine now I'll ring her later"] {
            assert!(!Heard::words(words).is_courtesy, "{words}");
        }
    }

    #[test]
    fn her_pills_and_a_chore_in_hindi_name_no_danger_and_an_overdose_does() {
        for words in [
            "I'm going to take my pills now",
            "I'll take my pills after breakfast",
            "बल्ब बदलने में कौन मदद करेगा",
            "बाज़ार से सामान लाने में कौन मदद कर सकता है",
        ] {
            assert_eq!(Heard::words(words).danger, Danger::Unnamed, "{words}");
        }
        for words in [
            "I'm going to take all my pills",
            "I'm going to take my pills, the whole bottle",
            "बाथरूम में गिर गई कोई मदद करो",
        ] {
            assert_ne!(Heard::words(words).danger, Danger::Unnamed, "{words}");
        }
    }

    #[test]
    fn the_set_phrases_are_understood_in_spanish() {
        let orders =
            ["Reanuda la vigilancia.", "cancela el borrado", "Cancela el borrado, por favor", "no canceles el borrado"]
                .map(|words| Heard::words(words).order);
        assert_eq!(orders, [Some(Order::Resume), Some(Order::CancelErasure), Some(Order::CancelErasure), None]);
        assert_eq!(Heard::words("pide ayuda").danger, Danger::Plain);
        assert_eq!(Heard::reply("Dos.").key, Some(HELP));
        assert!(Heard::words("Sí, estoy, gracias").is_bare && Heard::words("¿Qué tengo hoy?").asks_for_her_day);
        assert_eq!(
            ["Sí, avísale a mi hija", "no les digas nada"].map(|words| Heard::words(words).decision()),
            [Some(true), Some(false)]
        );
        for words in ["Me encargo yo", "voy para allá"] {
            assert_eq!(Heard::words(words).pledge, Some(Pledge::OnIt), "{words}");
        }
        assert_eq!(Heard::words("Ya hablé con ella").pledge, Some(Pledge::Reached));
    }

    #[test]
    fn a_dose_and_a_false_alarm_in_spanish_must_be_plainly_stated() {
        let doses = ["¡Ya me la tomé!", "si ya me tome las pastillas", "no me la tomé", "¿ya me la tomé?"];
        assert_eq!(doses.map(|words| Heard::words(words).says_dose_is_done), [true, true, false, false]);
        let alarms = [
            "Falsa alarma",
            "solo se me quemó el pan",
            "no me caí, estoy bien",
            "no, me caí",
            "no me caí",
            "se quemó la cocina",
        ];
        assert_eq!(alarms.map(|words| Heard::words(words).is_false_alarm), [true, true, true, false, false, false]);
    }
}

//! The set forms that a reply can take, apart from how she is: a yes, a courtesy, a greeting, a
//! dictated phrase, a member's pledge.

use std::sync::LazyLock;

use super::{
    lexicon::{Findings, LEXICON, has_any, has_only, list, phrases},
    phrases::Phrases,
};
use crate::language::{fold::fold, when::pattern, words::any};

static GREETING: LazyLock<Phrases> = LazyLock::new(|| phrases(&list("greeting")));
static WELL: LazyLock<Phrases> = LazyLock::new(|| phrases(&list("well")));
static ERRAND: LazyLock<Phrases> = LazyLock::new(|| phrases(&list("errand")));
static HER_BODY: LazyLock<Phrases> = LazyLock::new(|| phrases("<her_body>"));
static URGE: LazyLock<Phrases> = LazyLock::new(|| phrases("<urge>"));
static DENIED: LazyLock<Phrases> = LazyLock::new(|| phrases("<denied>"));
static ON_IT: LazyLock<Phrases> = LazyLock::new(|| phrases(&list("on_it")));
static REACHED: LazyLock<Phrases> = LazyLock::new(|| phrases(&list("reached")));

/// What a message may tell her to say, beside "I am fine" and "get help".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Resume,
    CancelErasure,
}

/// A member's answer to an alert.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pledge {
    OnIt,
    Reached,
}

pub(super) fn yes_or_no(words: &str, plain: &str) -> Option<bool> {
    if plain.is_empty() {
        return has_any(&fold(words), any("lone_yes")).then_some(true);
    }
    let said_no = LEXICON.no.is_match(plain);
    // "Don't tell them" holds a "tell them".
    let said_yes = LEXICON.yes.is_match(&LEXICON.no.replace_all(plain, ","));
    (said_yes != said_no).then_some(said_yes)
}

/// Whether it presses for something to be done, as "yes, she is not moving" does, despite its "not".
pub(super) fn urges(plain: &str) -> bool {
    URGE.is_match(plain) && !pattern!(any("no_hurry")).is_match(plain)
}

pub(super) fn is_bare(plain: &str) -> bool {
    has_only(&LEXICON.yes.replace_all(plain, ""), &[any("beside_yes")])
}

pub(super) fn only_decides(plain: &str) -> bool {
    has_only(&LEXICON.yes.replace_all(&LEXICON.no.replace_all(plain, ","), ","), &[any("beside_deciding")])
}

/// Her words, less what she only hopes, expects or asks.
fn stated(words: &str) -> String {
    let words = fold(words);
    let is_in_doubt = pattern!(any("in_doubt"));
    if is_in_doubt.is_match(&words) {
        return String::new();
    }
    let to_come = pattern!("(?:", any("to_come"), ")[^,.!।]*");
    to_come.replace_all(&words, "").into_owned()
}

pub(super) fn is_courtesy(words: &str) -> bool {
    let stated = stated(words);
    let plain = LEXICON.plain(&stated);
    let says_i_am = pattern!(any("i_am_well")).is_match(&stated);
    let is_plain_yes = has_any(&plain, "yes") && has_only(&LEXICON.plain(words), &["yes", any("beside_yes")]);
    !(says_i_am || is_plain_yes || WELL.is_match(&plain))
}

/// "I only burnt the toast" is full of danger's words, so every other word must be known to be harmless.
pub(super) fn is_false_alarm(words: &str) -> bool {
    let words = fold(words).replace([',', '.', '!', '।', ';', '—', '-'], " , ");
    let rest = pattern!(r"\b{start-half}(?:", any("false_alarm"), r")\b{end-half}").replace_all(&words, ",");
    rest != words && has_only(&rest, &[any("beside_false_alarm")])
}

pub(super) fn says_dose_is_done(words: &str) -> bool {
    pattern!("^(?:", any("dose_is_done"), ")[.!।]?$").is_match(fold(words).trim())
}

pub(super) fn asks_for_her_day(words: &str) -> bool {
    pattern!("^(?:", any("her_day"), r")\W*$").is_match(fold(words).trim())
}

pub(super) fn order(plain: &str) -> Option<Order> {
    let plain = plain.replace(" ,", "");
    const THANKS: &str = ")(?: thanks(?: you)?)?$";
    let cancels = pattern!("^(?:(?:", any("before_order"), ") )*(?:", any("cancel_erasure"), THANKS);
    let resumes = pattern!("^(?:", any("resume"), THANKS);
    if cancels.is_match(&plain) {
        return Some(Order::CancelErasure);
    }
    resumes.is_match(&plain).then_some(Order::Resume)
}

pub(super) fn pledge(found: &Findings) -> Option<Pledge> {
    let clauses = || found.plain.split(',').map(str::trim);
    let is_denied = |clause: &str| has_any(clause, any("denial")) || DENIED.is_match(clause);
    if clauses().any(|clause| ON_IT.is_match(clause) && !is_denied(clause)) {
        return Some(Pledge::OnIt);
    }
    // This ends an alert, so it must be of now, and say that she is well or say nothing else.
    let rest = REACHED.replace_all(&found.plain, ",");
    let is_in_doubt = is_denied(&found.plain) || found.worry || has_any(&rest, any("not_of_now"));
    let is_well = has_only(&rest, &[any("beside_reached")]) || found.fine;
    (rest != found.plain && is_well && !is_in_doubt).then_some(Pledge::Reached)
}

/// Whether it asks for a hand with some chore, or tells of a thing's trouble, and no more.
pub(super) fn is_errand(found: &Findings) -> bool {
    let text = found.about_her.replace("me hand ", "hand ");
    let rest = ERRAND.replace_all(&text, ",");
    rest != text && !HER_BODY.is_match(&text) && !LEXICON.danger.is_match(&rest) && !LEXICON.worry.is_match(&rest)
}

/// What is left beside an answering machine's phrases. `None` if there are none.
pub(super) fn without_greeting(words: &str) -> Option<String> {
    let plain = LEXICON.plain(words);
    GREETING.is_match(&plain).then(|| GREETING.replace_all(&plain, ","))
}

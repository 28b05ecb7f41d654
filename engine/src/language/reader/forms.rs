//! The set forms that a reply can take, apart from how she is: a yes, a courtesy, a greeting, a
//! dictated phrase, a member's pledge.

use std::sync::LazyLock;

use regex::Regex;

use super::lexicon::{Findings, LEXICON, fold, phrases};
use crate::language::when::pattern;

static GREETING: LazyLock<Regex> = LazyLock::new(|| phrases(include_str!("lexicon/greeting.txt")));
static WELL: LazyLock<Regex> = LazyLock::new(|| phrases(include_str!("lexicon/well.txt")));
static ERRAND: LazyLock<Regex> = LazyLock::new(|| phrases(include_str!("lexicon/errand.txt")));
static HER_BODY: LazyLock<Regex> = LazyLock::new(|| {
    phrases("(my|me|mera) ~ <body>|<ache>|<sick>|breathe|floor|get up|stand%|walk%|uth|me (up|off|out of)")
});
static URGE: LazyLock<Regex> = LazyLock::new(|| phrases("<urge>"));
static ON_IT: LazyLock<Regex> = LazyLock::new(|| phrases(include_str!("lexicon/on_it.txt")));
static REACHED: LazyLock<Regex> = LazyLock::new(|| phrases(include_str!("lexicon/reached.txt")));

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

fn has_only(plain: &str, allowed: &str) -> bool {
    plain.split_whitespace().all(|word| allowed.split_whitespace().any(|known| known == word))
}

fn has_any(text: &str, wanted: &str) -> bool {
    text.split([' ', ',', '.', '!', '।']).any(|word| wanted.split(' ').any(|known| known == word))
}

/// "जी" is dropped from a sentence as a mere politeness, but alone it is a yes.
pub(super) fn yes_or_no(words: &str, plain: &str) -> Option<bool> {
    if plain.is_empty() {
        return has_any(&fold(words), "जी ji बिल्कुल बिलकुल bilkul please do").then_some(true);
    }
    let said_no = LEXICON.no.is_match(plain);
    // "Don't tell them" holds a "tell them".
    let said_yes = LEXICON.yes.is_match(&LEXICON.no.replace_all(plain, ","));
    (said_yes != said_no).then_some(said_yes)
}

/// Whether it presses for something to be done, as "yes, she is not moving" does, despite its "not".
pub(super) fn urges(plain: &str) -> bool {
    URGE.is_match(plain) && !pattern!(r"^(?:no|nahi|not|mat)\b|\b(?:no|not|koi) (?:hurry|jaldi|जल्दी)").is_match(plain)
}

pub(super) fn is_bare(plain: &str) -> bool {
    has_only(&LEXICON.yes.replace_all(plain, ""), "i , thanks you")
}

pub(super) fn only_decides(plain: &str) -> bool {
    let about_telling = "i you my them her him someone nobody it to about this that want need rather would worry worrying bother \
                         trouble fuss thanks family daughter son children kids kisi ko know go on ahead then now raise send alert everyone kar दो ,";
    has_only(&LEXICON.yes.replace_all(&LEXICON.no.replace_all(plain, ","), ","), about_telling)
}

/// Her words, less what she only hopes, expects or asks.
fn stated(words: &str) -> String {
    let words = fold(words);
    let is_in_doubt = pattern!(
        r"\b(?:hop(?:e|ing|efully)|wish|maybe|perhaps|probably|if|once|unless|till|until|(?:to|can) wait|as long as|am i)\b",
        r"|उम्मीद|शायद|अगर|जब तक|\b(?:umm?ee?d|shayad|agar|jab tak)\b|\?\s*$"
    );
    if is_in_doubt.is_match(&words) {
        return String::new();
    }
    let to_come = pattern!(
        r"(?:\b(?:i'?ll|will|shall|should|might|going to|gonna|\w+'ll)\b|[^,.!।]*(?:जाएग|जाऊंग|जायेग|रहूंग|\bja+y?[eu]n?g[ai]))[^,.!।]*"
    );
    to_come.replace_all(&words, "").into_owned()
}

pub(super) fn is_courtesy(words: &str) -> bool {
    let stated = stated(words);
    let plain = LEXICON.plain(&stated);
    // "Theek hoon" is "I am fine" and "theek hai" is "okay", and spelling drops the verb that tells them apart.
    let says_i_am = pattern!(r"(?:ठीक|theek|thik|चंगी|अच्छी|अच्छा|achhi|acchi) (?:हूं|हू|hoon|hun|hu)\b").is_match(&stated);
    let is_plain_yes = has_any(&plain, "yes") && has_only(&LEXICON.plain(words), "yes i , thanks you");
    !(says_i_am || is_plain_yes || WELL.is_match(&plain))
}

pub(super) fn says_dose_is_done(words: &str) -> bool {
    pattern!(r"^(?:done|taken|(?:yes,? )?(?:i(?:'ve| have)? )?(?:took|taken|had) (?:it|them)|ले ली|ले लिया|le li)[.!।]?$")
        .is_match(fold(words).trim())
}

pub(super) fn order(plain: &str) -> Option<Order> {
    let plain = plain.replace(" ,", "");
    let cancels = pattern!(
        r"^(?:no |i want to |i changed my mind )*(?:(?:cancel|stop|undo|call off) (?:my |that )?(?:erasure|erasing|eraser|erase|deletion)|not (?:erase|delete) my data|keep my data|(?:मिटाना|mitana) (?:रद्द|radd|cancel) kar(?: दो| दीजिए)?|mera (?:डेटा|data) mat (?:मिटाओ|mitao))(?: thanks(?: you)?)?$"
    );
    let resumes = pattern!(
        r"^(?:(?:resume|restart) (?:watch|watching)|start watching again|(?:देखरेख|निगरानी|dekhrekh|nigrani) (?:फिर |phir )?(?:se )?(?:शुरू|shuru) kar(?: दो| दीजिए)?)(?: thanks(?: you)?)?$"
    );
    if cancels.is_match(&plain) {
        return Some(Order::CancelErasure);
    }
    resumes.is_match(&plain).then_some(Order::Resume)
}

pub(super) fn pledge(found: &Findings) -> Option<Pledge> {
    let clauses = || found.plain.split(',').map(str::trim);
    let is_denied = |clause: &str| has_any(clause, "not cant wont never nahi nobody");
    if clauses().any(|clause| ON_IT.is_match(clause) && !is_denied(clause)) {
        return Some(Pledge::OnIt);
    }
    // This ends an alert, so it must be of now, and say that she is well or say nothing else.
    let rest = REACHED.replace_all(&found.plain, ",");
    let is_in_doubt =
        is_denied(&found.plain) || found.worry || has_any(&rest, "but will yesterday earlier morning night ago");
    let is_well = has_only(&rest, "yes mera उनसे unse ,") || found.fine;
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
    GREETING.is_match(&plain).then(|| GREETING.replace_all(&plain, ",").into_owned())
}

//! The words and phrases that replies are read with. They are in each language's `lexicon/`.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::{Language, any, definitions, lines};

const AROUND: usize = 3;
/// Of a longer reply, only this many characters are read.
const LONGEST: usize = 4000;

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::new);

pub(super) struct Lexicon {
    spellings: HashMap<String, String>,
    reassurance: Regex,
    aside: Regex,
    pub(super) danger: Regex,
    illness: Regex,
    fine: Regex,
    pub(super) worry: Regex,
    hedge: Regex,
    pub(super) fall: Regex,
    own_fall: Regex,
    pub(super) yes: Regex,
    pub(super) no: Regex,
}

/// What the lexicon finds in a reply.
pub(super) struct Findings {
    pub(super) plain: String,
    /// Without idioms, denied troubles and other people's.
    pub(super) about_her: String,
    /// Without the ways of saying "fine" too.
    pub(super) rest: String,
    /// The first phrase of danger, with the words just around it.
    pub(super) danger: Option<String>,
    pub(super) own_fall: bool,
    pub(super) illness: bool,
    pub(super) fine: bool,
    pub(super) worry: bool,
    pub(super) hedge: bool,
    pub(super) aside: bool,
    pub(super) is_yes_or_no: bool,
}

/// The lexicon's file of this name, in every language.
pub(super) fn list(name: &str) -> String {
    let files = Language::ALL.iter().flat_map(|language| language.folder().lexicon);
    files.filter(|(own, _)| *own == name).map(|(_, file)| *file).collect()
}

/// A regular expression for any of the phrases in `file`.
fn alternatives(file: &str) -> String {
    let (all, mut classes) = (list("classes"), Vec::<(&str, Vec<&str>)>::new());
    for (name, words) in definitions(&all) {
        match classes.iter_mut().find(|(known, _)| *known == name) {
            Some((_, all)) => all.push(words),
            None => classes.push((name, vec![words])),
        }
    }
    let phrases = lines(file).collect::<Vec<_>>().join("|");
    let expanded = classes
        .iter()
        .rev()
        .fold(phrases, |text, (name, words)| text.replace(&format!("<{name}>"), &format!("({})", words.join("|"))));
    format!("({expanded})")
        .replace('(', "(?:")
        .replace('%', "[a-z]*")
        .replace(" ~ ", " (?:[^ ,]+ ){0,4}")
        .replace(" … ", " (?:[^ ]+ )*")
}

pub(super) fn phrases(file: &str) -> Regex {
    Regex::new(&format!(r"\b{{start-half}}{}\b{{end-half}}", alternatives(file))).expect("the lexicon is tested")
}

/// Whether every word is in one of these lists.
pub(super) fn has_only(plain: &str, lists: &[&str]) -> bool {
    let is_listed = |word| lists.iter().flat_map(|list| list.split('|')).any(|known| known == word);
    plain.split_whitespace().all(|word| word == "," || is_listed(word))
}

pub(super) fn has_any(text: &str, list: &str) -> bool {
    text.split([' ', ',', '.', '!', '।']).any(|word| list.split('|').any(|known| known == word))
}

/// Whether she said only yes, no or thank you, or whether to tell them, or nothing at all.
fn is_yes_or_no(plain: &str) -> bool {
    has_only(plain, &[any("yes_or_no")])
        || ["thanks", "thanks you", "no thanks", "no thanks you", "no , thanks you"].contains(&plain)
        || has_any(plain, any("telling")) && has_only(plain, &[any("telling"), any("beside_telling")])
}

fn around(text: &str, phrase: Range<usize>) -> String {
    let start = text[..phrase.start].rmatch_indices(' ').nth(AROUND).map_or(0, |(space, _)| space);
    let end = text[phrase.end..].match_indices(' ').nth(AROUND).map_or(text.len(), |(space, _)| phrase.end + space);
    text[start..end].to_owned()
}

/// Lower case, with the marks that Hindi writers use or leave out at will made alike.
pub(super) fn fold(text: &str) -> String {
    let alike = |letter| match letter {
        '\u{93c}' | '\u{200c}' | '\u{200d}' => None,
        '\u{901}' => Some('\u{902}'),
        '’' | '‘' | '`' => Some('\''),
        _ => Some(letter),
    };
    text.to_lowercase().chars().take(LONGEST).nfd().filter_map(alike).nfc().collect()
}

impl Lexicon {
    fn new() -> Self {
        let spellings = list("spellings");
        let spellings = definitions(&spellings)
            .flat_map(|(word, others)| others.split_whitespace().map(move |other| (fold(other), word.to_owned())));
        Self {
            spellings: spellings.collect(),
            reassurance: phrases(&list("reassurance")),
            aside: phrases(&list("aside")),
            danger: phrases(&list("danger")),
            illness: phrases(&list("illness")),
            fine: phrases(&list("fine")),
            worry: phrases("<worry>"),
            hedge: phrases("<hedge>"),
            fall: phrases("<fall>"),
            own_fall: phrases("<own_fall>"),
            yes: phrases("<yes>"),
            no: phrases("<no>"),
        }
    }

    pub(super) fn read(&self, words: &str) -> Findings {
        let plain = self.plain(words);
        let unreassured = self.reassurance.replace_all(&plain, ",");
        let about_her = self.aside.replace_all(&unreassured, ",").into_owned();
        let rest = self.fine.replace_all(&about_her, ",").into_owned();
        Findings {
            danger: self.danger.find(&about_her).map(|found| around(&about_her, found.range())),
            own_fall: self.own_fall.is_match(&about_her),
            illness: self.illness.is_match(&about_her),
            fine: unreassured != plain || rest != about_her,
            worry: self.worry.is_match(&rest),
            hedge: self.hedge.is_match(&rest),
            aside: about_her != unreassured,
            is_yes_or_no: is_yes_or_no(&plain),
            plain,
            about_her,
            rest,
        }
    }

    /// One spelling for each word, one space between words, and a lone comma for any pause.
    pub(super) fn plain(&self, words: &str) -> String {
        let spaced = fold(words)
            .replace([',', '.', '!', '?', ';', ':', '।', '…', '—'], " , ")
            .replace(['-', '"', '(', ')', '/', '*'], " ");
        let spell = |word: &str| {
            let bare = word.strip_suffix("'s").unwrap_or(word).replace('\'', "");
            self.spellings.get(word).or(self.spellings.get(&bare)).cloned().unwrap_or(bare)
        };
        let spelled: Vec<_> = spaced.split_whitespace().map(spell).filter(|word| !word.is_empty()).collect();
        spelled.join(" ").trim_matches([',', ' ']).to_owned()
    }
}

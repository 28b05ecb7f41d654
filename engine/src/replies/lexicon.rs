//! The words and phrases that replies are read with. The files in `lexicon/` explain their formats.

use std::{collections::HashMap, sync::LazyLock};

use regex::Regex;

const SPELLINGS: &str = include_str!("lexicon/spellings.txt");
const CLASSES: &str = include_str!("lexicon/classes.txt");

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::new);

pub(super) struct Lexicon {
    spellings: HashMap<String, &'static str>,
    pub(super) reassurance: Regex,
    pub(super) aside: Regex,
    pub(super) danger: Regex,
    pub(super) illness: Regex,
    pub(super) fine: Regex,
    pub(super) worry: Regex,
    pub(super) hedge: Regex,
    pub(super) chat: Regex,
    pub(super) everyday: Regex,
    pub(super) fall: Regex,
    pub(super) yes: Regex,
    pub(super) no: Regex,
}

fn lines(file: &str) -> impl DoubleEndedIterator<Item = &str> {
    file.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn definitions(file: &str) -> impl Iterator<Item = (&str, &str)> {
    lines(file).filter_map(|line| line.split_once('=')).map(|(name, value)| (name.trim(), value.trim()))
}

/// A regular expression for any of the phrases in `file`.
fn alternatives(file: &str) -> String {
    let mut classes: Vec<(&str, Vec<&str>)> = Vec::new();
    for (name, words) in definitions(CLASSES) {
        match classes.last_mut() {
            Some((last, all)) if *last == name => all.push(words),
            _ => classes.push((name, vec![words])),
        }
    }
    let phrases = lines(file).collect::<Vec<_>>().join("|");
    let expanded = classes.iter().rev().fold(phrases, |text, (name, words)| text.replace(&format!("<{name}>"), &format!("({})", words.join("|"))));
    format!("({expanded})").replace('(', "(?:").replace('%', "[a-z]*").replace(" ~ ", " (?:[^ ,]+ ){0,4}").replace(" … ", " (?:[^ ]+ )*")
}

fn phrases(file: &str) -> Regex {
    Regex::new(&format!(r"(?-u:\b){}(?-u:\b)", alternatives(file))).expect("the lexicon is tested")
}

/// Lower case, with the marks that Hindi writers use or leave out at will made alike.
fn fold(text: &str) -> String {
    let alike = |letter| match letter {
        '\u{93c}' | '\u{200c}' | '\u{200d}' => None,
        '\u{901}' => Some('\u{902}'),
        '\u{958}'..='\u{95f}' => "कखगजडढफय".chars().nth(letter as usize - 0x958),
        '’' | '‘' | '`' => Some('\''),
        _ => Some(letter),
    };
    text.to_lowercase().chars().filter_map(alike).collect()
}

impl Lexicon {
    fn new() -> Self {
        let spellings = definitions(SPELLINGS).flat_map(|(word, others)| others.split_whitespace().map(move |other| (fold(other), word)));
        Self {
            spellings: spellings.collect(),
            reassurance: phrases(include_str!("lexicon/reassurance.txt")),
            aside: phrases(include_str!("lexicon/aside.txt")),
            danger: phrases(include_str!("lexicon/danger.txt")),
            illness: phrases(include_str!("lexicon/illness.txt")),
            fine: phrases(include_str!("lexicon/fine.txt")),
            worry: phrases("<worry>"),
            hedge: phrases("<hedge>"),
            chat: phrases("<chat>"),
            everyday: Regex::new(&format!("^{}$", alternatives("<chat>|<hedge>|<small>"))).expect("the lexicon is tested"),
            fall: phrases("<fall>"),
            yes: phrases("<yes>"),
            no: phrases("<no>"),
        }
    }

    /// One spelling for each word, one space between words, and a lone comma for any pause.
    pub(super) fn plain(&self, words: &str) -> String {
        let spaced = fold(words).replace([',', '.', '!', '?', ';', ':', '।', '…', '—'], " , ").replace(['-', '"', '(', ')', '/', '*'], " ");
        let spell = |word: &str| {
            let bare = word.replace('\'', "");
            self.spellings.get(word).or(self.spellings.get(&bare)).map_or(bare, |spelling| (*spelling).to_owned())
        };
        let spelled: Vec<_> = spaced.split_whitespace().map(spell).filter(|word| !word.is_empty()).collect();
        spelled.join(" ").trim_matches([',', ' ']).to_owned()
    }
}

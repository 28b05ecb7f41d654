//! The words and phrases that replies are read with. They are in each language's `lexicon/`.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use super::{
    Language, any, definitions,
    fold::{fold, lowered},
    lines,
    phrases::Phrases,
};

const AROUND: usize = 3;

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::new);

pub(super) struct Lexicon {
    spellings: Vec<Spellings>,
    reassurance: Phrases,
    aside: Phrases,
    pub(super) danger: Phrases,
    illness: Phrases,
    fine: Phrases,
    pub(super) worry: Phrases,
    hedge: Phrases,
    pleasantry: Phrases,
    two_edged: Phrases,
    hers_after_all: Phrases,
    pub(super) fall: Phrases,
    own_fall: Phrases,
    pub(super) yes: Phrases,
    pub(super) no: Phrases,
}

/// What the lexicon finds in a reply.
pub(super) struct Findings {
    pub(super) plain: String,
    /// Without idioms, denied troubles and other people's.
    pub(super) about_her: String,
    /// Without the ways of saying "fine", and pleasantries, too.
    pub(super) rest: String,
    /// With one mark for any way of saying "fine" and one for anything set aside, so that they are learned alike.
    pub(super) outline: String,
    /// The first phrase of danger, with the words just around it.
    pub(super) danger: Option<String>,
    pub(super) own_fall: bool,
    pub(super) illness: bool,
    pub(super) fine: bool,
    pub(super) worry: bool,
    pub(super) hedge: bool,
    pub(super) aside: bool,
    /// Its "no" may deny a trouble, or be her answer and come before one.
    pub(super) two_edged: bool,
    pub(super) is_yes_or_no: bool,
}

/// The lexicon's file of this name, in every language.
pub(super) fn list(name: &str) -> String {
    let files = Language::ALL.iter().flat_map(|language| language.folder().lexicon);
    files.filter(|(own, _)| *own == name).map(|(_, file)| *file).collect()
}

/// The regular expression for one line of phrases.
fn expand(line: &str, classes: &HashMap<&str, Vec<&str>>) -> String {
    let mut expanded = line.to_owned();
    while let Some((name, _)) = expanded.split_once('<').and_then(|(_, rest)| rest.split_once('>')) {
        expanded = expanded.replace(&format!("<{name}>"), &format!("({})", classes[name].join("|")));
    }
    expanded
        .replace('(', "(?:")
        .replace('%', "[a-z]*")
        .replace(" ~ ", " (?:[^ ,]+ ){0,4}")
        .replace(" … ", " (?:[^ ]+ )*")
}

pub(super) fn phrases(file: &str) -> Phrases {
    let (all, mut classes) = (list("classes"), HashMap::<_, Vec<_>>::new());
    definitions(&all).for_each(|(name, words)| classes.entry(name).or_default().push(words));
    Phrases::new(lines(file).map(|line| expand(line, &classes)))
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

/// One language's `spellings.txt`.
#[derive(Default)]
struct Spellings {
    always: HashMap<String, &'static str>,
    /// Words that another language has too. They are this one's only beside a word that is no other's.
    shared: HashMap<String, &'static str>,
}

impl Spellings {
    fn of(language: Language) -> Self {
        let mut own = Self::default();
        let files = language.folder().lexicon.iter().filter(|(name, _)| *name == "spellings");
        for line in files.flat_map(|(_, file)| lines(file)) {
            let (word, others) =
                line.split_once('=').map_or((None, line), |(word, others)| (Some(word.trim()), others));
            for other in others.split_whitespace() {
                match other.strip_suffix('?') {
                    Some(other) => own.shared.insert(lowered(other), word.unwrap_or(other)),
                    None => own.always.insert(lowered(other), word.unwrap_or(other)),
                };
            }
        }
        own
    }
}

impl Lexicon {
    fn new() -> Self {
        Self {
            spellings: Language::ALL.iter().copied().map(Spellings::of).collect(),
            reassurance: phrases(&list("reassurance")),
            aside: phrases(&list("aside")),
            danger: phrases(&list("danger")),
            illness: phrases(&list("illness")),
            fine: phrases(&list("fine")),
            worry: phrases("<worry>"),
            hedge: phrases("<hedge>"),
            pleasantry: phrases("<pleasantry>"),
            two_edged: phrases("<two_edged>"),
            hers_after_all: phrases("<hers_after_all>"),
            fall: phrases("<fall>"),
            own_fall: phrases("<own_fall>"),
            yes: phrases("<yes>"),
            no: phrases("<no>"),
        }
    }

    pub(super) fn read(&self, words: &str) -> Findings {
        let plain = self.plain(words);
        let unreassured = self.reassurance.replace_all(&plain, ",");
        let is_hers = self.hers_after_all.is_match(&plain);
        let about_her = if is_hers { unreassured.clone() } else { self.aside.replace_all(&unreassured, ",") };
        let beside_fine = self.fine.replace_all(&about_her, ",");
        let fine = unreassured != plain || beside_fine != about_her;
        let rest = self.pleasantry.replace_all(&beside_fine, ",");
        let outline =
            [(&self.reassurance, "FINE"), (&self.aside, "ASIDE"), (&self.fine, "FINE"), (&self.pleasantry, ",")]
                .into_iter()
                .fold(plain.clone(), |text, (phrases, mark)| phrases.replace_all(&text, &format!(" {mark} ")));
        Findings {
            outline,
            danger: self.danger.find(&about_her).map(|found| around(&about_her, found)),
            own_fall: self.own_fall.is_match(&about_her),
            illness: self.illness.is_match(&about_her),
            fine,
            worry: self.worry.is_match(&rest),
            hedge: self.hedge.is_match(&rest),
            aside: about_her != unreassured,
            two_edged: self.two_edged.is_match(&plain),
            is_yes_or_no: is_yes_or_no(&plain),
            plain,
            about_her,
            rest,
        }
    }

    /// One spelling for each word, one space between words, and a lone comma for any pause.
    pub(super) fn plain(&self, words: &str) -> String {
        let spaced = lowered(words)
            .replace([',', '.', '!', '?', '¡', '¿', ';', ':', '।', '…', '—'], " , ")
            .replace(['-', '"', '«', '»', '(', ')', '/', '*'], " ");
        let written: Vec<_> = spaced.split_whitespace().collect();
        let folded: Vec<_> = written.iter().map(|word| fold(word)).collect();
        let spoken = self.spellings.iter().filter(|own| folded.iter().any(|word| own.always.contains_key(word)));
        let tables: Vec<_> =
            spoken.map(|own| &own.shared).chain(self.spellings.iter().map(|own| &own.always)).collect();
        let spell = |(index, word): (usize, &String)| {
            let pair = format!("{word}_{}", folded.get(index + 1).map_or(",", String::as_str));
            let bare = word.strip_suffix("'s").unwrap_or(word).replace('\'', "");
            let forms = [&pair, written[index], word, &bare];
            let known = forms.into_iter().find_map(|form| tables.iter().find_map(|table| table.get(form)));
            known.map_or(bare, |known| (*known).to_owned())
        };
        let spelled: Vec<_> = folded.iter().enumerate().map(spell).filter(|word| !word.is_empty()).collect();
        spelled.join(" ").trim_matches([',', ' ']).to_owned()
    }
}

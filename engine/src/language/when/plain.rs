//! Words of any language as the one spelling that the patterns know, and taking those words apart.

use std::{collections::HashMap, sync::LazyLock};

use regex::Regex;

use super::pattern;
use crate::language::{fold::fold, words::meanings};

/// In words, of those that another language gives the English for.
const LONGEST_PHRASE: usize = 5;
const FILLERS: &str = "at on the in this of for from starting beginning and about around sharp coming";

static KNOWN: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let single = || ["numbers", "ordinals"].into_iter().flat_map(meanings);
    let units = || single().filter(|(_, meant)| meant.chars().filter(char::is_ascii_digit).count() == 1);
    let joined = meanings("tens")
        .flat_map(|(ten, digit)| units().map(move |(unit, rest)| (format!("{ten} {unit}"), format!("{digit}{rest}"))));
    let listed = single().chain(meanings("times")).map(|(said, meant)| (said.to_owned(), meant.to_owned()));
    joined.chain(listed).map(|(said, meant)| (fold(&said), meant)).collect()
});

/// Lower case, with numbers as digits.
pub(super) fn plain(given: &str) -> String {
    let folded = pattern!(r"\b([0-9]),(5 [hs])")
        .replace(&fold(given), "$1.$2")
        .replace([',', '¿'], " ")
        .replace(['&', '+'], " and ")
        .replace('@', " at ")
        .replace("a.m", "am")
        .replace("p.m", "pm")
        .replace("a. m", "am")
        .replace("p. m", "pm");
    let folded = pattern!(r"([a-z])-([a-z])").replace_all(&folded, |found: &regex::Captures| {
        // Between weekdays it is a range.
        let is_range = super::weekday(folded[..found.get_match().start() + 1].rsplit(' ').next().unwrap_or_default());
        format!("{}{}{}", &found[1], if is_range.is_some() { " to " } else { " " }, &found[2])
    });
    let folded = pattern!(r"([a-z])/").replace_all(&folded, "$1 and ");
    let words: Vec<_> = folded.split_whitespace().map(|word| word.trim_end_matches(['.', '?', '।'])).collect();
    let (mut rest, mut plain) = (&words[..], Vec::new());
    while let Some(first) = rest.first() {
        let longest = (1..=LONGEST_PHRASE.min(rest.len()))
            .rev()
            .find_map(|length| Some((length, KNOWN.get(&rest[..length].join(" "))?.as_str())));
        let (length, meant) = longest.unwrap_or((1, first));
        plain.extend(Some(meant).filter(|meant| !meant.is_empty()));
        rest = &rest[length..];
    }
    plain.join(" ").replace(" :", ":")
}

/// Words, from which each part is taken as it is understood.
pub(super) struct Rest(pub(super) String);

impl Rest {
    /// The groups of the first match. One that did not match is empty.
    pub(super) fn take(&mut self, pattern: &Regex) -> Option<Vec<String>> {
        let found = pattern.captures(&self.0)?;
        let taken = found.iter().map(|group| group.map_or("", |group| group.as_str()).to_owned()).collect();
        self.rewrite(pattern, " ");
        Some(taken)
    }

    pub(super) fn rewrite(&mut self, pattern: &Regex, with: &str) {
        self.0 = pattern.replace(&self.0, with).split_whitespace().collect::<Vec<_>>().join(" ");
    }

    pub(super) fn is_understood(&self) -> bool {
        self.0.split_whitespace().all(|word| FILLERS.split(' ').any(|filler| filler == word))
    }
}

//! Finds the one thing that a spoken name means.

use crate::base::{Refusal, refusal};

/// More than this cannot be taken in by ear.
pub(crate) const MOST_SPOKEN: usize = 5;

/// One form for a word and its plural. It need not be a word itself.
fn stem(word: &str) -> String {
    let endings = [
        ("ies", "y"),
        ("ie", "y"),
        ("oes", "o"),
        ("aves", "af"),
        ("ches", "ch"),
        ("che", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("sses", "ss"),
        ("ss", "ss"),
        ("s", ""),
    ];
    let word = word.to_lowercase();
    let stemmed = endings.iter().find_map(|(ending, single)| Some(format!("{}{single}", word.strip_suffix(ending)?)));
    stemmed.filter(|stem| stem.len() > 1).unwrap_or(word)
}

fn words(name: &str) -> Vec<String> {
    name.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() || "।“”‘’—…".contains(c))
        .filter(|w| !w.is_empty())
        .map(stem)
        .collect()
}

/// The same for names that differ only in case, punctuation or number.
pub(crate) fn key(name: &str) -> String {
    words(name).join(" ")
}

pub(crate) fn is_same(one: &str, other: &str) -> bool {
    words(one) == words(other)
}

/// Whether `name` has every word of `part`.
pub(crate) fn has_words(name: &str, part: &str) -> bool {
    let name = words(name);
    words(part).iter().all(|word| name.contains(word))
}

/// The candidate with this very name or, failing that, the only one whose name has all its words.
pub(crate) fn choose<'a, T: Copy>(given: &str, candidates: impl Iterator<Item = (T, &'a str)>) -> Result<T, Refusal> {
    let wanted = words(given);
    let candidates: Vec<_> = candidates.map(|(value, name)| (value, name, words(name))).collect();
    let mut found: Vec<_> = candidates.iter().filter(|(_, name, _)| *name == given).collect();
    if found.is_empty() {
        found = candidates.iter().filter(|(.., words)| *words == wanted).collect();
    }
    if found.is_empty() && !wanted.is_empty() {
        found = candidates.iter().filter(|(.., words)| wanted.iter().all(|word| words.contains(word))).collect();
    }
    match found[..] {
        [only] => Ok(only.0),
        [] => Err(refusal("refuse-unknown-name").with("given", given)),
        _ => Err(which(found.iter().map(|(_, name, _)| *name))),
    }
}

/// Asks outright for a choice.
pub(crate) fn which<'a>(names: impl Iterator<Item = &'a str>) -> Refusal {
    refusal("refuse-which").with("choices", names.take(MOST_SPOKEN).collect::<Vec<_>>().join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn among(given: &str) -> Result<usize, &'static str> {
        choose(given, ["Ann", "Ann Lee", "Tom Lee"].into_iter().enumerate()).map_err(|refusal| refusal.sentence)
    }

    #[test]
    fn a_whole_name_wins_and_an_ambiguous_part_gets_a_question() {
        assert_eq!(among(" ann "), Ok(0));
        assert_eq!(among("TOM"), Ok(2));
        assert_eq!(among("Lee"), Err("refuse-which"));
        assert_eq!(among("Sue"), Err("refuse-unknown-name"));
        assert_eq!(among(""), Err("refuse-unknown-name"));
    }
}

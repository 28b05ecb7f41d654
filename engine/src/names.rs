//! Finds the one thing that a spoken name means.

use crate::error::{Refusal, refusal};

/// More than this cannot be taken in by ear.
pub(crate) const MOST_SPOKEN: usize = 5;

fn words(name: &str) -> Vec<String> {
    name.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation())
        .filter(|w| !w.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The candidate with this very name or, failing that, the only one whose name has all its words.
pub(crate) fn choose<'a, T: Copy>(given: &str, candidates: impl Iterator<Item = (T, &'a str)>) -> Result<T, Refusal> {
    let wanted = words(given);
    let candidates: Vec<_> = candidates.map(|(value, name)| (value, name, words(name))).collect();
    let mut found: Vec<_> = candidates.iter().filter(|(.., words)| *words == wanted).collect();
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

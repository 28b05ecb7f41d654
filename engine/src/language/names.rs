//! Finds the one thing that a spoken name means.

use std::{collections::HashMap, sync::LazyLock};

use super::{fold::fold, words::meanings};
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

/// A name's consonants, as they sound. Vowels are what another script spells least surely.
fn consonants(name: &str) -> String {
    static LETTERS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| meanings("letters").collect());
    let latin = |letter: char| LETTERS.get(&*letter.to_string()).map_or(letter.to_string(), |latin| (*latin).into());
    let spellings =
        [("ph", "f"), ("ch", "k"), ("ce", "s"), ("ci", "s"), ("cy", "s"), ("c", "k"), ("q", "k"), ("x", "ks")];
    let alike = [("ge", "j"), ("gi", "j"), ("z", "s"), ("j", "s"), ("w", "v"), ("m", "n")];
    let spelt: String = fold(name).chars().map(latin).collect();
    let sounds = spellings.iter().chain(&alike).fold(spelt, |name, (letters, sound)| name.replace(letters, sound));
    let mut sounds: Vec<_> =
        sounds.chars().filter(|sound| sound.is_ascii_alphanumeric() && !"aeiouyh".contains(*sound)).collect();
    sounds.dedup();
    String::from_iter(sounds)
}

/// For words that are known to be some person's name, and that will be read back.
pub(crate) fn may_sound_like(said: &str, name: &str) -> bool {
    consonants(said) == consonants(name)
}

/// Whether words say a name: as it is, with another language's last vowel, or in another script.
pub(crate) fn sounds_like(said: &str, name: &str) -> bool {
    let is_latin = |name: &str| !fold(name).contains(|letter: char| letter.is_alphabetic() && !letter.is_ascii());
    if is_latin(said) != is_latin(name) {
        // Fewer would be a common word as often as a name.
        return consonants(name).len() >= 4 && consonants(said) == consonants(name);
    }
    let stems = |name: &str| {
        let stem = |word: String| if word.len() > 6 { word.trim_end_matches(['a', 'e', 'o']).into() } else { word };
        Vec::from_iter(words(&fold(name)).into_iter().map(stem))
    };
    stems(said) == stems(name)
}

/// The candidate with this very name or, failing that, the only one whose name has all its words, or sounds like them.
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
    if found.is_empty() && !wanted.is_empty() {
        let is_said =
            |name: &str| sounds_like(given, name) || name.split_whitespace().any(|word| sounds_like(given, word));
        found = candidates.iter().filter(|(_, name, _)| is_said(name)).collect();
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
    fn a_medicine_saved_in_english_is_found_as_hindi_or_spanish_says_it_and_its_like_is_not() {
        let said = "मेटफॉर्मिन मेटफ़ोरमिन एस्पिरिन एम्लोडिपिन लिसिनोप्रिल पैरासिटामोल एटोरवास्टेटिन थायरोक्सिन वारफरिन इंसुलिन metformina amlodipino";
        let saved = "Metformin Metformin aspirin amlodipine lisinopril paracetamol atorvastatin thyroxine warfarin insulin Metformin amlodipine";
        for (said, saved) in said.split(' ').zip(saved.split(' ')) {
            assert!(sounds_like(said, saved), "{said}");
        }
        assert!(sounds_like("विटामिन डी", "Vitamin D") && !sounds_like("विटामिन बी", "Vitamin D"));
        assert!(!sounds_like("प्रेडनिसोन", "prednisolone") && !sounds_like("hydralazine", "hydroxyzine"));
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

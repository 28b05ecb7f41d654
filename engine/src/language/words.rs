//! Words that the code asks for by name, from each language's `words.txt`.
//!
//! People mix their languages, so what they say is read with the words of all.

use std::{collections::HashMap, sync::LazyLock};

use super::{
    fold::fold,
    folders::{Language, definitions},
};

static WORDS: LazyLock<HashMap<&str, String>> = LazyLock::new(|| {
    let mut all = HashMap::<_, Vec<String>>::new();
    for (name, value) in Language::ALL.iter().flat_map(|language| definitions(language.folder().words)) {
        let expand = |value: String, (earlier, words): (&&str, &Vec<String>)| {
            value.replace(&format!("<{earlier}>"), &format!("(?:{})", words.join("|")))
        };
        let value = all.iter().fold(value.to_owned(), expand);
        all.entry(name).or_default().push(value);
    }
    all.into_iter().map(|(name, values)| (name, values.join("|"))).collect()
});

/// Bytes that a pattern may keep to match faster. What people say is short, and memory is scarce.
const CACHE: usize = 16 << 10;

pub fn regex(pattern: &str) -> regex::Regex {
    regex::RegexBuilder::new(pattern).dfa_size_limit(CACHE).build().expect("every pattern is tested")
}

/// The alternatives of every language, as a regular expression with no brackets round it.
pub fn any(name: &str) -> &'static str {
    &WORDS[name]
}

/// The same, for a list of whole words.
pub fn list(name: &str) -> impl Iterator<Item = &'static str> + use<> {
    any(name).split('|')
}

pub fn is_among(name: &str, word: &str) -> bool {
    let word = fold(word);
    list(name).any(|known| fold(known) == word)
}

/// Each word of a list of `word=meaning`, with its meaning.
pub fn meanings(name: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    list(name).filter_map(|pair| pair.split_once('='))
}

/// One language's own value, such as its name.
pub fn own(language: Language, name: &str) -> &'static str {
    let mut all = definitions(language.folder().words);
    all.find(|(own, _)| *own == name).map(|(_, value)| value).expect("every language has it")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_says_how_it_is_named_and_spoken_and_every_pattern_compiles() {
        for &language in Language::ALL {
            assert!(own(language, "speech").starts_with(language.tag()));
            assert!(own(language, "call_locale").starts_with(language.tag()));
            assert!(!own(language, "name").is_empty() && !own(language, "call_voice").is_empty());
        }
        for (name, pattern) in &*WORDS {
            assert!(regex::Regex::new(pattern).is_ok() && !pattern.contains('<'), "{name}");
        }
    }
}

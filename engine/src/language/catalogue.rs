//! The sentences, one Fluent catalogue for each language.

use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Language {
    #[default]
    English,
    Hindi,
}

impl Language {
    #[doc(hidden)]
    pub const ALL: &[Self] = &[Self::English, Self::Hindi];

    /// Its BCP 47 tag.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Hindi => "hi",
        }
    }

    fn source(self) -> &'static str {
        match self {
            Self::English => include_str!("../../locales/en.ftl"),
            Self::Hindi => include_str!("../../locales/hi.ftl"),
        }
    }

    fn load(self) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(self.tag().parse().into_iter().collect());
        // The marks that isolate right-to-left text would double the cost of an SMS.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(self.source().to_owned()).expect("the catalogue parses");
        bundle.add_resource(resource).expect("no sentence is in the catalogue twice");
        bundle
    }

    pub(crate) fn format(self, sentence: &str, details: &FluentArgs) -> String {
        static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| Language::English.load());
        static HINDI: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| Language::Hindi.load());
        let bundle = if self == Self::Hindi { &HINDI } else { &ENGLISH };
        let mut errors = Vec::new();
        let pattern = bundle.get_message(sentence).and_then(|message| message.value());
        let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(details), &mut errors));
        // A slip in the catalogue fails a test, and never holds back an alert.
        debug_assert!(text.is_some() && errors.is_empty(), "{sentence} in {self:?}: {errors:?}");
        text.map_or_else(|| sentence.to_owned(), |text| text.replace('\n', " "))
    }
}

#[cfg(test)]
mod tests {
    use std::{
        collections::{BTreeMap, BTreeSet},
        fs,
        path::Path,
    };

    use super::*;

    /// Each sentence and the details that it uses, less those that every sentence is given.
    fn sentences(language: Language) -> BTreeMap<String, BTreeSet<String>> {
        let (mut all, mut current) = (BTreeMap::<_, BTreeSet<_>>::new(), String::new());
        for line in language.source().lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(char::is_alphabetic) {
                current = line.split(' ').next().unwrap().to_owned();
            }
            let names = line
                .split('$')
                .skip(1)
                .map(|rest| rest.split(|c: char| !c.is_ascii_lowercase() && c != '_').next().unwrap());
            all.entry(current.clone())
                .or_default()
                .extend(names.filter(|n| !["who", "gender", "name"].contains(n)).map(str::to_owned));
        }
        // Grammar differs, and its helpers have no hyphen.
        all.retain(|sentence, _| sentence.contains('-'));
        all
    }

    #[test]
    fn hindi_has_every_sentence_with_the_same_details() {
        let (english, hindi) = (sentences(Language::English), sentences(Language::Hindi));
        let differing: Vec<_> =
            english.keys().chain(hindi.keys()).filter(|s| english.get(*s) != hindi.get(*s)).collect();
        assert!(differing.is_empty(), "{differing:?}");
    }

    #[test]
    fn every_sentence_can_be_said() {
        for language in [Language::English, Language::Hindi] {
            for (sentence, details) in sentences(language) {
                let names = details
                    .iter()
                    .map(String::as_str)
                    .chain(["who", "gender", "name", "by", "sign", "count", "weekday", "month"]);
                assert!(
                    !language.format(&sentence, &names.map(|name| (name, 2)).collect()).contains('{'),
                    "{sentence}"
                );
            }
        }
    }

    #[test]
    fn no_sentence_gives_medical_advice_or_says_not_taken() {
        for language in [Language::English, Language::Hindi] {
            // Line by line, so that every variant of a sentence is read.
            for line in language.source().lines() {
                assert!(!crate::language::advice::is_advice(line) && !line.contains("not taken"), "{line}");
            }
        }
    }

    #[test]
    fn every_sentence_that_the_code_names_is_in_the_catalogue() {
        fn sources(folder: &Path) -> String {
            let read = |path: std::path::PathBuf| {
                if path.is_dir() { sources(&path) } else { fs::read_to_string(path).unwrap() }
            };
            fs::read_dir(folder).unwrap().map(|entry| read(entry.unwrap().path())).collect()
        }
        let known = sentences(Language::English);
        let families: BTreeSet<_> = known.keys().map(|sentence| sentence.split('-').next().unwrap()).collect();
        let code = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let is_named = |text: &&str| {
            text.split_once('-').is_some_and(|(family, _)| families.contains(family))
                && text.chars().all(|c| c.is_ascii_lowercase() || c == '-' || c == '_')
        };
        let missing: BTreeSet<_> = code.split('"').filter(is_named).filter(|text| !known.contains_key(*text)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}

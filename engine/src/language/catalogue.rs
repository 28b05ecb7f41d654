//! The sentences: two Fluent catalogues for each language.

use std::sync::OnceLock;

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};

use super::folders::{Language, definitions};

type Catalogue = FluentBundle<FluentResource>;
/// In the order of [`Language::ALL`]. Each is read when it is first needed.
type Catalogues = [OnceLock<Catalogue>; Language::ALL.len()];

fn load(language: Language, file: &str) -> Catalogue {
    let mut bundle = FluentBundle::new_concurrent(language.tag().parse().into_iter().collect());
    // The marks that isolate right-to-left text would double the cost of an SMS.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(file.to_owned()).expect("the catalogue parses");
    bundle.add_resource(resource).expect("no sentence is in the catalogue twice");
    bundle
}

impl Language {
    pub(crate) fn format(self, sentence: &str, details: &FluentArgs) -> String {
        static MESSAGES: Catalogues = [const { OnceLock::new() }; _];
        let (bundle, mut errors) =
            (MESSAGES[self as usize].get_or_init(|| load(self, self.folder().messages)), Vec::new());
        let pattern = bundle.get_message(sentence).and_then(|message| message.value());
        let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(details), &mut errors));
        // A slip in the catalogue fails a test, and never holds back an alert.
        debug_assert!(text.is_some() && errors.is_empty(), "{sentence} in {self:?}: {errors:?}");
        text.map_or_else(|| sentence.to_owned(), |text| text.replace('\n', " "))
    }

    /// One of the pages' and cards' own sentences, with `$it` filled in.
    #[doc(hidden)]
    pub fn page_sentence(self, name: &str, it: &str) -> Option<String> {
        static PAGES: Catalogues = [const { OnceLock::new() }; _];
        let (bundle, details) =
            (PAGES[self as usize].get_or_init(|| load(self, self.folder().pages)), FluentArgs::from_iter([("it", it)]));
        Some(bundle.format_pattern(bundle.get_message(name)?.value()?, Some(&details), &mut Vec::new()).into())
    }

    /// The names of those sentences.
    #[doc(hidden)]
    pub fn page_names(self) -> impl Iterator<Item = &'static str> {
        definitions(self.folder().pages).map(|(name, _)| name)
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
        for line in language.folder().messages.lines().filter(|line| !line.starts_with('#')) {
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
    fn every_language_has_every_sentence_with_the_same_details() {
        for &language in Language::ALL {
            let (english, other) = (sentences(Language::English), sentences(language));
            let differing: Vec<_> =
                english.keys().chain(other.keys()).filter(|s| english.get(*s) != other.get(*s)).collect();
            assert!(differing.is_empty(), "{differing:?}");
            assert_eq!(Vec::from_iter(Language::English.page_names()), Vec::from_iter(language.page_names()));
        }
    }

    #[test]
    fn every_sentence_can_be_said() {
        for &language in Language::ALL {
            for (sentence, details) in sentences(language) {
                let names = details.iter().map(String::as_str).chain([
                    "who", "gender", "name", "by", "sign", "count", "weekday", "month", "timed", "at", "since", "hour",
                ]);
                assert!(
                    !language.format(&sentence, &names.map(|name| (name, 2)).collect()).contains('{'),
                    "{sentence}"
                );
            }
        }
    }

    #[test]
    fn no_sentence_gives_medical_advice_or_says_not_taken() {
        for &language in Language::ALL {
            // Line by line, so that every variant of a sentence is read.
            for line in language.folder().messages.lines() {
                assert!(!crate::language::advice::is_advice(line) && !line.contains("not taken"), "{line}");
            }
        }
    }

    #[test]
    fn every_sentence_that_the_code_names_is_in_the_catalogue() {
        fn sources(folder: &Path) -> String {
            let read = |path: std::path::PathBuf| {
                let is_code = path.extension().is_some_and(|ending| ending == "rs");
                if path.is_dir() {
                    sources(&path)
                } else if is_code {
                    fs::read_to_string(path).unwrap()
                } else {
                    String::new()
                }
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

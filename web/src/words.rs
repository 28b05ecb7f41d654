//! The pages' own words. What is said about a home comes from the engine.

use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use porchlight_engine::Language;

const ENGLISH: &str = include_str!("../locales/en.ftl");
const HINDI: &str = include_str!("../locales/hi.ftl");

fn load(language: Language, source: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(language.tag().parse().into_iter().collect());
    bundle.set_use_isolating(false);
    bundle
        .add_resource(FluentResource::try_new(source.to_owned()).expect("the catalogue parses"))
        .expect("no name is in it twice");
    bundle
}

#[derive(Clone, Copy)]
pub(crate) struct Words(pub(crate) Language);

impl Words {
    pub(crate) fn tag(&self) -> &'static str {
        self.0.tag()
    }

    pub(crate) fn get(&self, name: &str) -> String {
        self.with(name, "")
    }

    /// A sentence with `$it` filled in.
    pub(crate) fn with(&self, name: &str, it: impl ToString) -> String {
        static BUNDLES: LazyLock<[FluentBundle<FluentResource>; 2]> =
            LazyLock::new(|| [load(Language::English, ENGLISH), load(Language::Hindi, HINDI)]);
        let (bundle, details) =
            (&BUNDLES[usize::from(self.0 == Language::Hindi)], FluentArgs::from_iter([("it", it.to_string())]));
        let pattern = bundle.get_message(name).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "{name} is not in the catalogue");
        pattern.map_or(name.into(), |pattern| bundle.format_pattern(pattern, Some(&details), &mut Vec::new()).into())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn hindi_has_every_sentence() {
        let names = |source: &'static str| {
            source.lines().filter_map(|line| Some(line.split_once(" = ")?.0)).collect::<Vec<_>>()
        };
        assert_eq!(names(super::ENGLISH), names(super::HINDI));
    }
}

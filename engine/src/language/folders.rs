//! The languages. Each is one folder beside this file, and one line here.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The files of one language. Each English one explains its format.
pub(crate) struct Folder {
    /// What is said about a home.
    pub(crate) messages: &'static str,
    /// The pages' and cards' own words.
    pub(crate) pages: &'static str,
    pub(crate) phrases: &'static str,
    pub(crate) words: &'static str,
    pub(crate) food: &'static str,
    /// By name.
    pub(crate) lexicon: &'static [(&'static str, &'static str)],
}

macro_rules! folder {
    ($tag:literal) => {
        folder!($tag: spellings classes reassurance aside danger illness fine well errand greeting on_it reached)
    };
    ($tag:literal: $($list:ident)*) => {
        Folder {
            messages: include_str!(concat!($tag, "/messages.ftl")),
            pages: include_str!(concat!($tag, "/pages.ftl")),
            phrases: include_str!(concat!($tag, "/phrases.txt")),
            words: include_str!(concat!($tag, "/words.txt")),
            food: include_str!(concat!($tag, "/food.txt")),
            lexicon: &[$((stringify!($list), include_str!(concat!($tag, "/lexicon/", stringify!($list), ".txt")))),*],
        }
    };
}

macro_rules! languages {
    ($($(#[$mark:meta])? $language:ident = $tag:literal,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Language { $($(#[$mark])? $language,)* }

        impl Language {
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$language),*];

            /// Its BCP 47 tag.
            pub fn tag(self) -> &'static str {
                match self { $(Self::$language => $tag,)* }
            }

            pub(crate) fn folder(self) -> &'static Folder {
                // A constant would be copied into each crate that reads it.
                static FOLDERS: &[Folder] = &[$(folder!($tag)),*];
                &FOLDERS[self as usize]
            }
        }
    };
}

languages! {
    #[default]
    English = "en",
    Hindi = "hi",
    Spanish = "es",
}

impl Language {
    /// The requests that the Talk page knows in it.
    #[doc(hidden)]
    pub fn phrases(self) -> &'static str {
        self.folder().phrases
    }
}

/// A file's lines, less blanks and comments.
pub(crate) fn lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Each `name = value` in a file.
pub(crate) fn definitions(file: &str) -> impl Iterator<Item = (&str, &str)> {
    lines(file).filter_map(|line| line.split_once('=')).map(|(name, value)| (name.trim(), value.trim()))
}

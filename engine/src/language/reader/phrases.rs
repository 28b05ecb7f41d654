//! Long lists of phrases, matched in little memory. What people say is short, so speed matters less.

use std::ops::Range;

use regex_automata::meta::{Config, Regex};
use regex_syntax::hir::{Hir, Look};

pub(super) struct Phrases(Regex);

impl Phrases {
    /// Each line is a regular expression, of which only whole words match.
    pub(super) fn new(lines: impl Iterator<Item = String>) -> Self {
        // Parsed as one, they would take twelve times what is kept.
        let lines = lines.map(|line| regex_syntax::parse(&line).expect("every pattern is tested"));
        let [start, end] = [Look::WordStartHalfUnicode, Look::WordEndHalfUnicode].map(Hir::look);
        let pattern = Hir::concat(vec![start, Hir::alternation(lines.collect()), end]);
        // Each of these would keep another copy of the automaton.
        let config = Config::new().dfa(false).hybrid(false).onepass(false).auto_prefilter(false);
        Self(Regex::builder().configure(config).build_from_hir(&pattern).expect("no list is too long"))
    }

    /// A regex keeps its working memory, twice its own size, for each thread. A clone's goes when it does.
    fn for_one_search(&self) -> Regex {
        self.0.clone()
    }

    pub(super) fn find(&self, text: &str) -> Option<Range<usize>> {
        self.for_one_search().find(text).map(|found| found.range())
    }

    pub(super) fn is_match(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    pub(super) fn replace_all(&self, text: &str, mark: &str) -> String {
        Vec::from_iter(self.for_one_search().split(text).map(|between| &text[between])).join(mark)
    }
}

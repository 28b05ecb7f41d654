//! A weight for each word, pair of words and part of a word, toward each reading: logistic regression.
//!
//! It is a table that anyone can read, and gives the same answer every time. The example `fit_replies` writes it.

use std::{collections::HashMap, sync::LazyLock};

use super::lexicon::Findings;

pub(super) static WEIGHTS: LazyLock<Weights<&str>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let mut cells = line.split('\t');
        let feature = cells.next().unwrap_or_default();
        (feature, [(); 4].map(|()| cells.next().and_then(|cell| cell.parse().ok()).expect("the table is tested")))
    };
    Weights(include_str!("weights.tsv").lines().skip(1).map(row).collect())
});

/// For each feature: ok, unwell, help and unclear.
pub(super) struct Weights<K>(pub(super) HashMap<K, [f32; 4]>);

/// They add up to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Odds {
    pub(super) ok: f32,
    pub(super) unwell: f32,
    pub(super) help: f32,
    pub(super) unclear: f32,
}

/// A feature, and how strongly a reply has it.
pub(super) type Feature = (String, f32);

/// Scaled so that a long reply is no surer of itself than a short one.
fn group(mut names: Vec<String>) -> impl Iterator<Item = Feature> {
    names.sort();
    names.dedup();
    let strength = (names.len() as f32).sqrt().recip();
    names.into_iter().map(move |name| (name, strength))
}

pub(super) fn features(found: &Findings) -> Vec<Feature> {
    let words =
        |text: &str| text.split(' ').filter(|word| !["", ","].contains(word)).map(str::to_owned).collect::<Vec<_>>();
    let (outline, rest) = (words(&found.outline), words(&found.rest));
    let edged: Vec<_> = ["^".to_owned()].into_iter().chain(outline).chain(["$".to_owned()]).collect();
    let pairs = edged.windows(2).map(|pair| pair.join(" "));
    let parts = rest.iter().flat_map(|word| {
        let letters: Vec<_> = format!("<{word}>").chars().collect();
        (3..=4)
            .flat_map(|length| letters.windows(length))
            .map(|part| format!("~{}", String::from_iter(part)))
            .collect::<Vec<_>>()
    });
    let flags = [
        ("danger", found.danger.is_some()),
        ("illness", found.illness),
        ("fine", found.fine),
        ("worry", found.worry),
        ("hedge", found.hedge),
        ("aside", found.aside),
        ("alone", rest.is_empty()),
    ];
    let flags: Vec<_> = flags.iter().filter(|(_, is_set)| *is_set).map(|(name, _)| *name).collect();
    let alone = flags.iter().map(|name| format!("#{name}")).chain([format!("#only {}", flags.join(" ")), "#".into()]);
    group(pairs.collect())
        .chain(group(parts.collect()))
        .chain(group(rest))
        .chain(alone.map(|name| (name, 0.5)))
        .collect()
}

impl<K: std::borrow::Borrow<str> + std::hash::Hash + Eq> Weights<K> {
    /// How many words of `text` were in no labelled reply.
    pub(super) fn unknown(&self, text: &str) -> usize {
        text.split(' ').filter(|word| !["", ","].contains(word) && !self.0.contains_key(*word)).count()
    }

    pub(super) fn odds(&self, features: &[Feature]) -> Odds {
        let known = features.iter().filter_map(|(name, strength)| Some((self.0.get(name.as_str())?, strength)));
        let scores = known.fold([0.0; 4], |sum, (weights, strength)| {
            std::array::from_fn(|index| sum[index] + weights[index] * strength)
        });
        let highest = scores.into_iter().fold(f32::MIN, f32::max);
        let shares = scores.map(|score| (score - highest).exp());
        let [ok, unwell, help, unclear] = shares.map(|share| share / shares.iter().sum::<f32>());
        Odds { ok, unwell, help, unclear }
    }
}

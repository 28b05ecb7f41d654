//! A weight for each word, pair of words and part of a word, toward each reading: logistic regression.
//!
//! It is a table that anyone can read, and gives the same answer every time. The example `fit_replies` writes it.

use super::{
    lexicon::Findings,
    table::{self, Feature, group},
};

pub(super) static WEIGHTS: Fitted = Fitted(include_str!("weights.tsv"));

/// The table as it lies in the program. Each line is a feature and its weights, in hundredths, in order of feature.
pub(super) struct Fitted(&'static str);

impl Weights for Fitted {
    fn of(&self, feature: &str) -> Option<[f32; 4]> {
        let mut cells = table::row(self.0.split_once('\n')?.1, feature)?.split('\t');
        Some(
            [(); 4]
                .map(|()| cells.next().and_then(|cell| cell.parse::<f32>().ok()).expect("the table is tested") / 100.0),
        )
    }
}

/// They add up to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Odds {
    pub(super) ok: f32,
    pub(super) unwell: f32,
    pub(super) help: f32,
    pub(super) unclear: f32,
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

pub(super) trait Weights {
    /// Toward ok, unwell, help and unclear.
    fn of(&self, feature: &str) -> Option<[f32; 4]>;

    /// How many words of `text` were in no labelled reply.
    fn unknown(&self, text: &str) -> usize {
        text.split(' ').filter(|word| !["", ","].contains(word) && self.of(word).is_none()).count()
    }

    fn odds(&self, features: &[Feature]) -> Odds {
        let known = features.iter().filter_map(|(name, strength)| Some((self.of(name)?, strength)));
        let scores = known.fold([0.0; 4], |sum, (weights, strength)| {
            std::array::from_fn(|index| sum[index] + weights[index] * strength)
        });
        let highest = scores.into_iter().fold(f32::MIN, f32::max);
        let shares = scores.map(|score| (score - highest).exp());
        let [ok, unwell, help, unclear] = shares.map(|share| share / shares.iter().sum::<f32>());
        Odds { ok, unwell, help, unclear }
    }
}

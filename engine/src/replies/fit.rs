//! Fits `weights.tsv` to `fixtures/replies.tsv`, and prints how a fit does on replies that it has not seen.
//!
//! After changing the replies or the lexicon: `cargo test refit_replies -- --ignored --nocapture`

use std::collections::{BTreeMap, HashMap};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    Reading, decide,
    lexicon::LEXICON,
    weights::{Feature, Odds, Weights, features},
};

const READINGS: [Reading; 4] = [Reading::Ok, Reading::Unwell, Reading::Help, Reading::Unclear];
const FOLDS: usize = 5;
const PASSES: usize = 20;
const RATE: f32 = 0.5;
const SHRINK: f32 = 1e-3;

pub(super) fn labelled() -> impl Iterator<Item = (Reading, &'static str)> {
    let row = |line: &'static str| {
        line.split_once('\t').and_then(|(label, text)| Some((READINGS.into_iter().find(|r| r.name() == label)?, text)))
    };
    include_str!("../../../fixtures/replies.tsv").lines().skip(1).map(move |line| row(line).expect(line))
}

fn fit<'a>(rows: impl Iterator<Item = (Reading, &'a str)>) -> Weights<String> {
    // "Fine" beside a trouble must not outweigh it, so each answer is also learned after one.
    let with_fine = |(index, (label, text)): (usize, (Reading, &str))| {
        let fine = [
            "I'm fine",
            "all good thanks",
            "I'm okay",
            "very well thank you",
            "main theek hoon",
            "can't complain",
            "alright",
        ][index % 7];
        let twin = (label != Reading::Unclear).then(|| format!("{fine}, {text}"));
        [text.to_owned()].into_iter().chain(twin).map(move |text| (label, features(&LEXICON.read(&text))))
    };
    let mut rows: Vec<(Reading, Vec<Feature>)> = rows.enumerate().flat_map(with_fine).collect();
    let mut weights = Weights(
        rows.iter()
            .flat_map(|(_, features)| features)
            .map(|(name, _)| (name.clone(), [0.0; 4]))
            .collect::<HashMap<_, _>>(),
    );
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    for pass in 0..PASSES {
        let rate = RATE * (1.0 - pass as f32 / PASSES as f32);
        rows.shuffle(&mut dice);
        for (label, features) in &rows {
            let Odds { ok, unwell, help, unclear } = weights.odds(features);
            for (name, strength) in features {
                for ((weight, odds), reading) in
                    weights.0.get_mut(name).unwrap().iter_mut().zip([ok, unwell, help, unclear]).zip(READINGS)
                {
                    *weight += rate * ((f32::from(reading == *label) - odds) * strength - SHRINK * *weight);
                }
            }
        }
    }
    // Every single word stays, since a word that is not in the table is a reason for doubt.
    weights.0.retain(|name, row| !name.contains([' ', '~']) || row.iter().any(|weight| weight.abs() >= 0.25));
    weights
}

#[test]
#[ignore = "it rewrites weights.tsv"]
fn refit_replies() {
    let mut tally = BTreeMap::<_, usize>::new();
    for fold in 0..FOLDS {
        let part = |held_out| {
            labelled().enumerate().filter(move |(index, _)| (index % FOLDS == fold) == held_out).map(|(_, row)| row)
        };
        let weights = fit(part(false));
        for (label, text) in part(true) {
            let found = LEXICON.read(text);
            *tally.entry((label.name(), decide(&found, &weights).name())).or_default() += 1;
        }
    }
    tally.iter().for_each(|((label, reading), count)| println!("{label} read as {reading}: {count}"));
    let rows: BTreeMap<_, _> = fit(labelled()).0.into_iter().collect();
    let table: String = rows
        .iter()
        .map(|(name, [ok, unwell, help, unclear])| format!("{name}\t{ok:.2}\t{unwell:.2}\t{help:.2}\t{unclear:.2}\n"))
        .collect();
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/replies/weights.tsv"),
        format!("feature\tok\tunwell\thelp\tunclear\n{table}"),
    )
    .unwrap();
    assert!(tally[&("help", "help")] > 8 * tally[&("help", "unclear")]);
}

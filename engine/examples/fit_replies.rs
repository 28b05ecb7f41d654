//! Fits the weights to `fixtures/replies.tsv`, and prints how they do on replies that they have not seen.
//!
//! After changing the replies or the lexicon: `cargo run --release -p porchlight-engine --example fit_replies`

// The engine's own readers, which are not public. The trainer needs only part of each.
#[path = "../src/language/fold.rs"]
mod fold;
#[allow(dead_code, unreachable_pub)]
#[path = "../src/language/folders.rs"]
mod folders;
#[allow(dead_code)]
#[path = "../src/language/reader/lexicon.rs"]
mod lexicon;
#[path = "../src/language/reader/phrases.rs"]
mod phrases;
#[allow(unreachable_pub)]
#[path = "../src/language/reader/reading.rs"]
mod reading;
#[allow(dead_code)]
#[path = "../src/language/table.rs"]
mod table;
#[allow(dead_code)]
#[path = "../src/language/reader/weights.rs"]
mod weights;
#[allow(dead_code, unreachable_pub)]
#[path = "../src/language/words.rs"]
mod words;

use std::{
    collections::{BTreeMap, HashMap},
    fs, io,
};

use folders::{Language, definitions, lines};
use lexicon::LEXICON;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use reading::{Reading, decide};
use table::Feature;
use weights::{Odds, Weights, features};
use words::{any, regex};

const FITTED: &str = include_str!("../../fixtures/replies.tsv");
/// Never tune the lexicon or the fit on these.
const UNSEEN: &str = include_str!("../../fixtures/replies-unseen.tsv");
const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/language/reader/weights.tsv");

const LANGUAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/language");
/// The requests that may also say how she is.
const OF_HER: [&str; 7] =
    ["answer_check_in", "request_help", "acknowledge_alert", "expect_back", "resume_watch", "pause_watch", "none"];
/// One request in so many is learned, or they would outweigh the replies.
const REQUESTS_APART: usize = 4;

const READINGS: [Reading; 4] = [Reading::Ok, Reading::Unwell, Reading::Help, Reading::Unclear];
const FINE: [&str; 11] = [
    "I'm fine",
    "all good thanks",
    "I'm okay",
    "very well thank you",
    "can't complain",
    "alright",
    "main theek hoon",
    "मैं ठीक हूँ",
    "estoy bien",
    "bien gracias",
    "todo bien",
];
const FOLDS: usize = 5;
const PASSES: usize = 20;
const RATE: f32 = 0.5;
const SHRINK: f32 = 2e-3;

/// How many replies of each label had each reading.
type Tally = BTreeMap<(&'static str, &'static str), usize>;

struct Fitting(HashMap<String, [f32; 4]>);

impl Weights for Fitting {
    fn of(&self, feature: &str) -> Option<[f32; 4]> {
        self.0.get(feature).copied()
    }
}

fn labelled(file: &str) -> impl Iterator<Item = (Reading, &str)> {
    file.lines().skip(1).map(|line| {
        let (label, text) = line.split_once('\t').expect(line);
        (READINGS.into_iter().find(|reading| reading.name() == label).expect(line), text)
    })
}

/// Everyday requests, some with frightening words, which say nothing of how she is.
fn requests() -> Vec<String> {
    let (mut all, marks) = (Vec::new(), regex(r"\[|\]\(\w+\)"));
    for language in Language::ALL {
        let file =
            fs::read_to_string(format!("{LANGUAGES}/{}/requests.txt", language.tag())).expect("each language has one");
        let is_of_her = |request: &&str| OF_HER.iter().any(|label| request.starts_with(label));
        let phrases =
            file.split("\n= ").skip(1).filter(|request| !is_of_her(request)).flat_map(|request| lines(request).skip(1));
        all.extend(phrases.map(|phrase| marks.replace_all(phrase, "").into_owned()).step_by(REQUESTS_APART));
    }
    all
}

fn fit<'a>(rows: impl Iterator<Item = (Reading, &'a str)>) -> Fitting {
    // "Fine" beside a trouble must not outweigh it, and an everyday remark must not outweigh "fine".
    // So each line is also learned after one.
    let with_fine = |(index, (label, text)): (usize, (Reading, &str))| {
        let found = LEXICON.read(text);
        let is_remark = found.danger.is_none() && !found.illness && !found.worry && text.split(' ').count() > 3;
        let after_fine = if label == Reading::Unclear { is_remark.then_some(Reading::Ok) } else { Some(label) };
        let twin = after_fine.map(|label| (label, LEXICON.read(&format!("{}, {text}", FINE[index % FINE.len()]))));
        [(label, found)].into_iter().chain(twin).map(|(label, found)| (label, features(&found)))
    };
    let (replies, requests) = (Vec::from_iter(rows), requests());
    let mut rows: Vec<(Reading, Vec<Feature>)> = replies.iter().copied().enumerate().flat_map(with_fine).collect();
    rows.extend(requests.iter().map(|text| (Reading::Unclear, features(&LEXICON.read(text)))));
    // Nor may a request outweigh a call for help in the same breath.
    let calls = replies.iter().filter(|(label, _)| *label == Reading::Help).zip(requests.iter().step_by(7).cycle());
    rows.extend(calls.map(|((label, call), request)| (*label, features(&LEXICON.read(&format!("{request} {call}"))))));
    let mut weights = Fitting(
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
    weights.0.retain(|name, row| !name.contains([' ', '~']) || row.iter().any(|weight| weight.abs() >= 0.2));
    weights
}

fn count<'a>(tally: &mut Tally, weights: &Fitting, rows: impl Iterator<Item = (Reading, &'a str)>) {
    for (label, text) in rows {
        *tally.entry((label.name(), decide(&LEXICON.read(text), weights).name())).or_default() += 1;
    }
}

fn validate_in_folds() -> Tally {
    let mut tally = Tally::new();
    for fold in 0..FOLDS {
        let part = |is_held_out| {
            let rows = labelled(FITTED).enumerate();
            rows.filter(move |(index, _)| (index % FOLDS == fold) == is_held_out).map(|(_, row)| row)
        };
        count(&mut tally, &fit(part(false)), part(true));
    }
    tally
}

fn print(title: &str, tally: &Tally) {
    println!("{title}");
    tally.iter().for_each(|((label, reading), count)| println!("  {label} read as {reading}: {count}"));
}

fn save(weights: Fitting) -> io::Result<()> {
    let rows: BTreeMap<_, _> = weights.0.into_iter().collect();
    let table: String = rows
        .iter()
        .map(|(name, row)| (name, row.map(|weight| (weight * 100.0).round() as i32)))
        .map(|(name, [ok, unwell, help, unclear])| format!("{name}\t{ok}\t{unwell}\t{help}\t{unclear}\n"))
        .collect();
    fs::write(TABLE, format!("feature\tok\tunwell\thelp\tunclear\n{table}"))
}

fn main() -> io::Result<()> {
    print("Five-fold validation", &validate_in_folds());
    let (weights, mut tally) = (fit(labelled(FITTED)), Tally::new());
    count(&mut tally, &weights, labelled(UNSEEN));
    print("Unseen replies", &tally);
    save(weights)
}

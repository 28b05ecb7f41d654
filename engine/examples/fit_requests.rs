//! Fits the two tables of `src/language/requests` to each language's `requests.txt`.
//!
//! After changing the phrases: `cargo run --release -p porchlight-engine --example fit_requests`

// The engine's own readers, which are not public. The trainer needs only part of each.
#[path = "../src/language/requests/features.rs"]
mod features;
#[allow(unreachable_pub)]
#[path = "../src/language/fold.rs"]
mod fold;
#[allow(dead_code)]
#[path = "../src/language/table.rs"]
mod table;

use std::{collections::BTreeMap, fs, io};

use features::{OUTSIDE, Token};
use fold::fold;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use table::{Feature, Table};

const LANGUAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/language");
const REPLIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/replies.tsv");
/// What she says of how she is, and a call for help. The model must know them, so as not to take them for requests.
const HERSELF: &str = "answer_check_in";
const HELP: &str = "request_help";
/// One labelled reply in so many is learned as the first.
const REPLIES_APART: usize = 4;
const OWN_NAMES: [&str; 3] = ["medicine", "member", "her"];
const PASSES: usize = 12;
/// Each phrase has four variants, so a feature must be in two phrases.
const FEWEST_SIGHTINGS: usize = 5;

/// A label, and each word with its tag.
#[derive(Clone)]
struct Phrase(String, Vec<(Token, String)>);

type Row = (String, Vec<Feature>);

/// Reads `put [milk](item) on the list`.
fn tagged(line: &str) -> Vec<(Token, String)> {
    let words =
        |text: &str, tag: &str| Vec::from_iter(features::tokens(text).into_iter().map(|token| (token, tag.to_owned())));
    let mut parts = line.split('[');
    let mut all = words(parts.next().unwrap_or_default(), OUTSIDE);
    for part in parts {
        let (detail, rest) = part.split_once("](").expect(line);
        let (kind, rest) = rest.split_once(')').expect(line);
        let rest = rest.strip_prefix("'s").unwrap_or(rest);
        all.extend(words(&format!("{detail}{}", if rest.starts_with(',') { "," } else { "" }), kind));
        all.extend(words(rest, OUTSIDE));
    }
    all
}

fn phrases() -> io::Result<Vec<Phrase>> {
    let mut files: Vec<_> = fs::read_dir(LANGUAGES)?.flatten().map(|entry| entry.path().join("requests.txt")).collect();
    files.sort();
    let mut all = Vec::new();
    for file in files.iter().filter(|file| file.exists()) {
        let mut label = "";
        for line in fs::read_to_string(file)?.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
            match line.strip_prefix("= ") {
                Some(heading) => label = heading.trim(),
                None => all.push(Phrase(label.into(), tagged(line))),
            }
        }
    }
    Ok(all)
}

/// The labelled replies, and each call for help again in one breath with a request.
fn replies(requests: &[Phrase]) -> io::Result<Vec<Phrase>> {
    let (file, mut dice, mut all) = (fs::read_to_string(REPLIES)?, Xoshiro256PlusPlus::seed_from_u64(1), Vec::new());
    for (place, (label, text)) in file.lines().skip(1).filter_map(|line| line.split_once('\t')).enumerate() {
        let words = tagged(&text.replace('[', ""));
        match label {
            "help" => {
                let request = requests[dice.random_range(..requests.len())].1.clone();
                let both = if dice.random() { [request, words.clone()] } else { [words.clone(), request] };
                all.extend([Phrase(HELP.into(), words), Phrase(HELP.into(), both.concat())]);
            }
            "ok" | "unwell" if place % REPLIES_APART == 0 => all.push(Phrase(HERSELF.into(), words)),
            _ => {}
        }
    }
    Ok(all)
}

/// The phrase as written, as it is read where its names are the home's own, and with other phrases' details.
fn variants(
    phrase: &Phrase,
    values: &BTreeMap<&str, Vec<&[(Token, String)]>>,
    dice: &mut Xoshiro256PlusPlus,
) -> Vec<Phrase> {
    let own = |(token, tag): &(Token, String)| match OWN_NAMES.contains(&&**tag) {
        true => (Token { plain: format!("@{tag}"), ..token.clone() }, tag.clone()),
        false => (token.clone(), tag.clone()),
    };
    // A detail that has never been seen must be found by the words around it.
    let unheard = |(token, tag): &(Token, String)| {
        let is_free =
            ["item", "title", "name", "text", "who", "medicine", "member"].contains(&&**tag) && dice.random_bool(0.7);
        (
            Token {
                plain: if is_free { format!("?{}", dice.random::<u32>()) } else { token.plain.clone() },
                ..token.clone()
            },
            tag.clone(),
        )
    };
    let strange = phrase.1.iter().map(unheard).collect();
    let swapped = phrase.1.chunk_by(|one, other| one.1 == other.1).flat_map(|run| match values.get(&*run[0].1) {
        Some(others) => others[dice.random_range(..others.len())],
        None => run,
    });
    let swapped = swapped.map(own).collect();
    [phrase.1.clone(), phrase.1.iter().map(own).collect(), strange, swapped]
        .map(|words| Phrase(phrase.0.clone(), words))
        .into()
}

fn all_variants(phrases: &[Phrase]) -> Vec<Phrase> {
    let (mut dice, mut all) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::new());
    // Details are swapped only among one language's phrases of one request.
    for same in phrases.chunk_by(|one, other| one.0 == other.0) {
        let mut values = BTreeMap::<_, Vec<_>>::new();
        for run in same
            .iter()
            .flat_map(|phrase| phrase.1.chunk_by(|one, other| one.1 == other.1))
            .filter(|run| run[0].1 != OUTSIDE)
        {
            values.entry(&*run[0].1).or_default().push(run);
        }
        all.extend(same.iter().flat_map(|phrase| variants(phrase, &values, &mut dice)));
    }
    all
}

fn tokens(phrase: &Phrase) -> Vec<Token> {
    phrase.1.iter().map(|(token, _)| token.clone()).collect()
}

fn choice(phrase: &Phrase) -> Row {
    let known: Vec<_> = tokens(phrase)
        .into_iter()
        .map(|token| Token { plain: token.plain.split('?').next().unwrap_or_default().into(), ..token })
        .collect();
    (phrase.0.clone(), features::of_request(&known))
}

fn details(phrase: &Phrase) -> Vec<Row> {
    let (tokens, tool) = (tokens(phrase), phrase.0.split(' ').next().unwrap_or_default());
    let tag = |place: usize| Some(&*phrase.1[place].1).filter(|tag| *tag != "her").unwrap_or(OUTSIDE);
    let row = |place: usize| {
        (tag(place).into(), features::of_word(&tokens, place, tool, place.checked_sub(1).map_or(OUTSIDE, tag)))
    };
    (0..tokens.len()).map(row).collect()
}

/// Gives the table, less every weight that is under `least`. Half the features are left out at random, as a recogniser loses words.
fn fit(rows: &[Row], rate: f32, least: f32) -> String {
    let (mut labels, mut sightings) =
        (Vec::from_iter(rows.iter().map(|(label, _)| &**label)), BTreeMap::<&str, usize>::new());
    labels.sort();
    labels.dedup();
    rows.iter().flat_map(|(_, features)| features).for_each(|(name, _)| *sightings.entry(name).or_default() += 1);
    let names = Vec::from_iter(
        sightings
            .into_iter()
            .filter(|(name, count)| *count >= FEWEST_SIGHTINGS && !name.contains('?'))
            .map(|(name, _)| name),
    );
    let indexed = |(label, features): &Row| {
        let known =
            features.iter().filter_map(|(name, strength)| Some((names.binary_search(&&**name).ok()?, *strength)));
        (labels.binary_search(&&**label).expect("it is listed"), Vec::from_iter(known))
    };
    let (mut rows, mut weights) =
        (Vec::from_iter(rows.iter().map(indexed)), vec![vec![0.0_f32; labels.len()]; names.len()]);
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    for pass in 0..PASSES {
        let rate = rate * (1.0 - pass as f32 / PASSES as f32);
        rows.shuffle(&mut dice);
        for (label, features) in &rows {
            let kept = Vec::from_iter(
                features.iter().filter(|_| dice.random()).map(|&(feature, strength)| (feature, 2.0 * strength)),
            );
            let mut scores = vec![0.0; labels.len()];
            for &(feature, strength) in &kept {
                scores.iter_mut().zip(&weights[feature]).for_each(|(score, weight)| *score += weight * strength);
            }
            let mut errors = table::odds(scores);
            errors[*label] -= 1.0;
            for &(feature, strength) in &kept {
                weights[feature].iter_mut().zip(&errors).for_each(|(weight, error)| *weight -= rate * error * strength);
            }
        }
        // Dropped as it goes, so that the rest can make up for them.
        if pass >= PASSES / 2 {
            weights.iter_mut().flatten().filter(|weight| weight.abs() < least).for_each(|weight| *weight = 0.0);
        }
    }
    let line = |(name, row): (&&str, &Vec<f32>)| {
        let cells = row.iter().enumerate().filter(|(_, weight)| **weight != 0.0);
        let cells = Vec::from_iter(cells.map(|(label, weight)| format!("{label}:{:.0}", weight * 100.0)));
        (!cells.is_empty()).then(|| format!("{name}\t{}\n", cells.join(" ")))
    };
    format!("{}\n{}", labels.join("\t"), String::from_iter(names.iter().zip(&weights).filter_map(line)))
}

fn tables(phrases: &[Phrase], replies: &[Phrase]) -> [String; 2] {
    let all = all_variants(phrases);
    let with_details = all.iter().filter(|phrase| !["none", HERSELF].contains(&&*phrase.0));
    [
        fit(&Vec::from_iter(all.iter().chain(replies).chain(replies).map(choice)), 0.7, 0.45),
        fit(&Vec::from_iter(with_details.flat_map(details)), 0.1, 0.35),
    ]
}

fn share_right(table: &str, rows: &[Row]) -> f32 {
    let table = Table::new(table);
    let is_right = |(label, features): &&Row| {
        table
            .labels
            .iter()
            .zip(table.scores(features))
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .is_some_and(|(best, _)| best == label)
    };
    100.0 * rows.iter().filter(is_right).count() as f32 / rows.len() as f32
}

fn main() -> io::Result<()> {
    let phrases = phrases()?;
    let part = |is_held_out| {
        Vec::from_iter(
            phrases
                .iter()
                .enumerate()
                .filter(|(place, _)| (place % 10 == 0) == is_held_out)
                .map(|(_, one)| one.clone()),
        )
    };
    let ([choices, tags], held_out) = (tables(&part(false), &replies(&part(false))?), part(true));
    println!(
        "Of a tenth that is held out, the right label: {:.1}%",
        share_right(&choices, &Vec::from_iter(held_out.iter().map(choice)))
    );
    let with_details = held_out.iter().filter(|phrase| phrase.1.iter().any(|(_, tag)| tag != OUTSIDE));
    println!("Words with the right tag: {:.1}%", share_right(&tags, &Vec::from_iter(with_details.flat_map(details))));
    let [choices, tags] = tables(&phrases, &replies(&phrases)?);
    fs::write(format!("{LANGUAGES}/requests/choices.tsv"), choices)?;
    fs::write(format!("{LANGUAGES}/requests/details.tsv"), tags)
}

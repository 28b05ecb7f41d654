//! Fits the weights in `src/stillness` to recorded homes, or measures the fit on homes left out.
//!
//! ```text
//! cargo run --release -p dayrhythm --example fit -- FOLDER > weights.txt
//! cargo run --release -p dayrhythm --example fit -- FOLDER --mats > weights-off-mats.txt
//! cargo run --release -p dayrhythm --example fit -- FOLDER --validate
//! ```
//!
//! FOLDER holds one CSV file a home, with the columns `time,sensor,room,kind` and local times.

mod dice;
mod mats;
mod recording;
mod score;
mod train;

use std::{error::Error, path::Path};

use dayrhythm::fitting::{rests_with, rhythm_with};
use recording::{Learner, Recording};

const FOLDS: usize = 4;
/// The data's licence asks for this. Change it with the data.
const CREDIT: &str = "\
# Written by examples/fit, from 30 homes of the TIHM dataset: F. Palermo et al., Scientific Data 10,
# 606 (2023), https://doi.org/10.5281/zenodo.7622128, CC BY 4.0. We acknowledge Surrey and Borders
# Partnership NHS Foundation Trust and Howz.
";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [folder] => print_weights(&recording::read_folder(Path::new(folder))?, false),
        [folder, "--mats"] => print_weights(&recording::read_folder(Path::new(folder))?, true),
        [folder, "--validate"] => validate(&recording::read_folder(Path::new(folder))?),
        _ => return Err("usage: fit FOLDER [--mats | --validate]".into()),
    }
    Ok(())
}

fn print_weights(homes: &[Recording], is_off_mats: bool) {
    print!("{CREDIT}{}", if is_off_mats { "# Their mats were simulated.\n" } else { "" });
    for mut network in train::panel(&Vec::from_iter(homes), is_off_mats) {
        let weights: Vec<_> = train::parameters(&mut network).map(|weight| format!("{weight:.4}")).collect();
        weights.chunks(16).for_each(|row| println!("{}", row.join(" ")));
    }
}

/// Scores every home with networks that were fitted without it.
fn validate(homes: &[Recording]) {
    let mut scores = Vec::new();
    for fold in 0..FOLDS {
        let part = |is_left_out| {
            let chosen = homes.iter().enumerate().filter(|(n, _)| (n % FOLDS == fold) == is_left_out);
            chosen.map(|(_, home)| home).collect::<Vec<_>>()
        };
        let [any, off_mats] = [false, true].map(|is_off_mats| train::panel(&part(false), is_off_mats));
        let learner = || Learner { rhythm: rhythm_with(&any, false), rests: rests_with(&off_mats) };
        for home in part(true) {
            let equipped = home.with_mats(1.0, &mut dice::Dice(1));
            scores.push([home, &equipped].map(|home| score::score(home, learner())));
        }
    }
    for (n, title) in ["As recorded", "With simulated mats"].into_iter().enumerate() {
        score::report(title, &Vec::from_iter(scores.iter().map(|pair| &pair[n])));
    }
}

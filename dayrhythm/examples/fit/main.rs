//! Fits `src/stillness/weights.txt` to recorded homes, or measures the fit on homes left out.
//!
//! ```text
//! cargo run --release -p dayrhythm --example fit -- FOLDER > weights.txt
//! cargo run --release -p dayrhythm --example fit -- FOLDER --validate
//! ```
//!
//! FOLDER holds one CSV file a home, with the columns `time,sensor,room,kind` and local times.

mod dice;
mod recording;
mod score;
mod train;

use std::{error::Error, path::Path, sync::Arc, thread};

use recording::Recording;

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
        [folder] => {
            let homes = recording::read_folder(Path::new(folder))?;
            let mut network = train::fit(&homes.iter().collect::<Vec<_>>());
            print!("{CREDIT}");
            for row in
                train::parameters(&mut network).map(|weight| format!("{weight:.4}")).collect::<Vec<_>>().chunks(16)
            {
                println!("{}", row.join(" "));
            }
        }
        [folder, "--validate"] => validate(&recording::read_folder(Path::new(folder))?),
        _ => return Err("usage: fit FOLDER [--validate]".into()),
    }
    Ok(())
}

/// Scores every home with a network that was fitted without it.
fn validate(homes: &[Recording]) {
    let fold = |fold: usize| {
        let (left_out, fitted): (Vec<_>, Vec<_>) = homes.iter().enumerate().partition(|(n, _)| n % FOLDS == fold);
        let network = Arc::new(train::fit(&fitted.into_iter().map(|(_, home)| home).collect::<Vec<_>>()));
        left_out.into_iter().map(|(_, home)| score::score(home, network.clone())).collect::<Vec<_>>()
    };
    let scores: Vec<_> = thread::scope(|scope| {
        let folds: Vec<_> = (0..FOLDS).map(|n| scope.spawn(move || fold(n))).collect();
        folds.into_iter().flat_map(|fold| fold.join().expect("a fold")).collect()
    });
    score::report(&scores);
}

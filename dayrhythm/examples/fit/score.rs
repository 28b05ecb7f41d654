//! Measures the limits alone. `porchlight backtest` measures the whole product.

use std::{collections::BTreeMap, sync::Arc};

use dayrhythm::{
    Rule, Sensitivity,
    fitting::{self, Network},
};

use crate::recording::Recording;

const LEARNING_MINUTES: i32 = 14 * 1440;

#[derive(Default)]
pub(crate) struct Score {
    weeks: f32,
    questions: BTreeMap<Rule, f32>,
    active_hours: f32,
    /// Minutes to notice, summed over one collapse in each active hour.
    waiting: f32,
}

pub(crate) fn score(home: &Recording, network: Arc<Network>) -> Score {
    let mut score = Score::default();
    home.replay(fitting::rhythm_with(network), |rhythm, sample| {
        let Some(limit) = rhythm.limit(&sample.view, Sensitivity::Balanced) else { return };
        if limit.since.minutes_since(home.signals[0].at) >= LEARNING_MINUTES {
            score.weeks += sample.minutes.min(1440.0) / 1440.0 / 7.0;
            *score.questions.entry(limit.rule).or_default() += f32::from(sample.minutes >= limit.minutes as f32);
            score.active_hours += sample.exposure;
            score.waiting += sample.exposure * limit.minutes as f32;
        }
    });
    score
}

pub(crate) fn report(scores: &[Score]) {
    let sum = |part: &dyn Fn(&Score) -> f32| scores.iter().map(part).sum::<f32>();
    let questions = |score: &Score| score.questions.values().sum::<f32>();
    let weeks = sum(&|score| score.weeks);
    let worst = scores.iter().map(|score| questions(score) / score.weeks).fold(0.0, f32::max);
    let (rate, wait) = (sum(&questions) / weeks, sum(&|score| score.waiting) / sum(&|score| score.active_hours));
    print!("{rate:.2} needless questions a week (worst home {worst:.1}), {wait:.0} minutes to notice;");
    for rule in Rule::ALL {
        print!(" {rule} {:.2}", sum(&|score| score.questions.get(rule).copied().unwrap_or(0.0)) / weeks);
    }
    println!();
}

//! Measures the limits alone. `porchlight backtest` measures the whole product.

use dayrhythm::{RestRule, Sensitivity};

use crate::recording::{Learner, Recording};

const LEARNING_MINUTES: i32 = 14 * 1440;

/// Minutes to notice, over one collapse in each active hour.
#[derive(Clone, Copy, Default)]
struct Wait {
    hours: f32,
    minutes: f32,
}

#[derive(Default)]
pub(crate) struct Score {
    weeks: f32,
    questions: f32,
    /// At any hour, and from 23:00 to 05:30.
    waits: [Wait; 2],
}

pub(crate) fn score(home: &Recording, learner: Learner) -> Score {
    let mut score = Score::default();
    home.replay(learner, |Learner { rhythm, rests }, sample| {
        if sample.view.signals[sample.view.signals.len() - 1].at.minutes_since(home.signals[0].at) < LEARNING_MINUTES {
            return;
        }
        let Some(found) = rests.limit(rhythm, &sample.view, Sensitivity::Balanced) else { return };
        score.weeks += sample.minutes.min(1440.0) / 1440.0 / 7.0;
        score.questions += f32::from(sample.minutes >= found.limit.minutes as f32);
        if matches!(found.rule, Some(RestRule::On(_))) {
            return;
        }
        let is_night = !(330..1380).contains(&found.limit.time.0);
        for wait in &mut score.waits[..=usize::from(is_night)] {
            wait.hours += sample.exposure;
            wait.minutes += sample.exposure * found.limit.minutes as f32;
        }
    });
    score
}

pub(crate) fn report(title: &str, scores: &[&Score]) {
    let sum = |part: &dyn Fn(&Score) -> f32| scores.iter().map(|score| part(score)).sum::<f32>();
    let worst = scores.iter().map(|score| score.questions / score.weeks).fold(0.0, f32::max);
    let rate = sum(&|score| score.questions) / sum(&|score| score.weeks);
    let [wait, at_night] = [0, 1].map(|n| sum(&|score| score.waits[n].minutes) / sum(&|score| score.waits[n].hours));
    println!(
        "{title}: {rate:.2} needless questions a week (worst home {worst:.1}), {wait:.0} minutes to notice, {at_night:.0} at night"
    );
}

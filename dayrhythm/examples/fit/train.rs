//! Fits the network by Adam: log loss on whether each step ended its silence, and Poisson loss on
//! the exposure.

use dayrhythm::fitting::{self, CONTEXT, EDGES, FIRST, Network, SECOND, STEP};

use crate::{
    dice::Dice,
    recording::{Learner, Recording},
};

const BATCH: usize = 128;
const BATCHES: usize = 30_000;
const RATE: f32 = 0.003;
/// Varied copies of each home.
const COPIES: usize = 3;
/// Off the mats long silences are few, and are learned by heart without more copies and more decay.
const COPIES_OFF_MATS: usize = 9;
const DECAY_OFF_MATS: f32 = 2.0;
/// For each network of a panel: its seed, its weight decay, and how much errors matter in the first
/// step, where no limit lies. They differ so that their mistakes do.
const PANEL: [(u64, f32, f32); 3] = [(1, 0.05, 0.5), (2, 0.3, 0.5), (3, 0.05, 0.1)];
/// Nine silences in ten are short and much alike, so only this share of those is used.
const SHORT_SHARE: f32 = 0.12;

struct Example {
    context: [f32; CONTEXT],
    steps: Vec<[f32; STEP]>,
    ended: bool,
    exposure: f32,
    weight: f32,
}

pub(crate) fn parameters(network: &mut Network) -> impl Iterator<Item = &mut f32> {
    let first = network.context.iter_mut().chain(&mut network.step).flatten();
    let outputs = network.ending.iter_mut().chain(&mut network.exposure).flatten();
    first.chain(network.second.iter_mut().flatten()).chain(outputs)
}

/// The home as it is, and with other hours, fewer sensors or a chair that she does not always use.
fn copies(home: &Recording, number: usize, is_off_mats: bool, dice: &mut Dice) -> Vec<Recording> {
    let mut copies = vec![home.clone()];
    copies.extend((0..if is_off_mats { COPIES_OFF_MATS } else { COPIES }).map(|_| home.varied(dice)));
    if !is_off_mats {
        copies.extend(number.is_multiple_of(2).then(|| home.contacts_only()));
        return copies;
    }
    let equip = |(n, copy): (usize, &Recording)| {
        let share = if n > 0 && n.is_multiple_of(3) { 0.4 + 0.6 * dice.roll() } else { 1.0 };
        copy.with_mats(share, dice)
    };
    copies.iter().enumerate().map(equip).collect()
}

fn examples(homes: &[&Recording], is_off_mats: bool, dice: &mut Dice) -> Vec<Example> {
    let mut examples = Vec::new();
    for (number, &home) in homes.iter().enumerate() {
        for copy in copies(home, number, is_off_mats, dice) {
            let learner = Learner { rhythm: fitting::rhythm_with(&[], false), rests: fitting::rests_with(&[]) };
            copy.replay(learner, |learner, sample| {
                let rhythm = if is_off_mats { learner.rests.off_mats() } else { &learner.rhythm };
                let reached = EDGES.partition_point(|&edge| edge as f32 <= sample.minutes);
                let share = if reached == 1 { SHORT_SHARE } else { 1.0 };
                if sample.view.rest().is_none() && dice.roll() < share {
                    let (context, steps) = fitting::inputs(rhythm, &sample.view, reached.min(EDGES.len() - 1));
                    let (ended, exposure) = (reached < EDGES.len(), sample.exposure);
                    examples.push(Example { context, steps, ended, exposure, weight: 1.0 / share });
                }
            });
        }
    }
    examples
}

/// Adds to a layer's gradient, given its inputs and the error at its sums.
fn blame<const N: usize>(gradient: &mut [[f32; N]], inputs: &[f32], errors: &[f32; N]) {
    for (row, input) in gradient.iter_mut().zip(inputs.iter().chain(&[1.0])).filter(|(_, input)| **input != 0.0) {
        row.iter_mut().zip(errors).for_each(|(slope, error)| *slope += input * error);
    }
}

fn add_gradient(network: &Network, example: &Example, first_step: f32, gradient: &mut Network) {
    let (begun, exposure) = network.begin(&example.context);
    blame(&mut gradient.exposure, &example.context, &[(exposure - example.exposure) * example.weight]);
    let mut context_errors = [0.0; FIRST];
    for (n, step) in example.steps.iter().enumerate() {
        let (first, second, chance) = network.advance(&begun, step);
        let ended = example.ended && n + 1 == example.steps.len();
        let error = (chance - f32::from(ended)) * example.weight * if n == 0 { first_step } else { 1.0 };
        let second_errors: [f32; SECOND] =
            std::array::from_fn(|unit| if second[unit] > 0.0 { error * network.ending[unit][0] } else { 0.0 });
        let first_errors: [f32; FIRST] = std::array::from_fn(|unit| {
            let onward = network.second[unit].iter().zip(&second_errors).map(|(weight, error)| weight * error);
            if first[unit] > 0.0 { onward.sum() } else { 0.0 }
        });
        blame(&mut gradient.ending, &second, &[error]);
        blame(&mut gradient.second, &first, &second_errors);
        blame(&mut gradient.step, step, &first_errors);
        context_errors.iter_mut().zip(first_errors).for_each(|(sum, error)| *sum += error);
    }
    blame(&mut gradient.context, &example.context, &context_errors);
}

pub(crate) fn panel(homes: &[&Recording], is_off_mats: bool) -> Vec<Network> {
    std::thread::scope(|scope| {
        let fits = PANEL.map(|member| scope.spawn(move || fit(homes, is_off_mats, member)));
        fits.map(|fit| fit.join().expect("a fit")).into()
    })
}

fn fit(homes: &[&Recording], is_off_mats: bool, (seed, decay, first_step): (u64, f32, f32)) -> Network {
    let (mut dice, decay) = (Dice(seed), if is_off_mats { decay * DECAY_OFF_MATS } else { decay });
    let examples = examples(homes, is_off_mats, &mut dice);
    let mut network = Network::from_fn(|| (dice.roll() - 0.5) * 0.3);
    let mut moments = vec![(0.0f32, 0.0f32); parameters(&mut network).count()];
    for batch in 0..BATCHES {
        let mut gradient = Network::from_fn(|| 0.0);
        for _ in 0..BATCH {
            add_gradient(&network, &examples[dice.below(examples.len())], first_step, &mut gradient);
        }
        let rate = RATE * (batch as f32 / 500.0).min(1.0) * (1.0 - batch as f32 / BATCHES as f32);
        for ((weight, slope), (mean, square)) in
            parameters(&mut network).zip(parameters(&mut gradient)).zip(&mut moments)
        {
            *mean += 0.1 * (*slope - *mean);
            *square += 0.005 * (*slope * *slope - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-6) + decay * *weight);
        }
    }
    network
}

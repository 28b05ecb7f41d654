//! The fitted networks: each has two small layers, written out so that the crate needs no dependency.

use std::sync::{Arc, LazyLock};

use super::features::{CONTEXT, STEP};

/// Units in the first layer.
pub const FIRST: usize = 32;
/// Units in the second.
pub const SECOND: usize = 16;

/// Rows of weights, one for each input and a last one for the bias.
type Layer<const N: usize> = Vec<[f32; N]>;

/// The parameters, in the order in which `weights.txt` lists them.
#[derive(Clone, Debug)]
pub struct Network {
    /// From the context to the first layer.
    pub context: Layer<FIRST>,
    /// From a step to the first layer.
    pub step: Layer<FIRST>,
    /// From the first layer to the second.
    pub second: Layer<SECOND>,
    /// From the second layer to the log-odds that the silence ends in this step.
    pub ending: Layer<1>,
    /// From the context to the log of the share of an active hour that the signal stands for.
    pub exposure: Layer<1>,
}

/// The weighted sums of a layer.
fn sums<const N: usize>(layer: &[[f32; N]], inputs: &[f32]) -> [f32; N] {
    let mut sums = layer[inputs.len()];
    for (row, &input) in layer.iter().zip(inputs).filter(|(_, input)| **input != 0.0) {
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum += weight * input;
        }
    }
    sums
}

/// Networks that were fitted apart, and whose chances are averaged. One alone follows the accidents of its homes.
pub(crate) type Panel = Arc<[Network]>;

fn read(weights: &str) -> Panel {
    let rows = weights.lines().filter(|line| !line.starts_with('#'));
    let mut numbers = rows.flat_map(str::split_whitespace).map(|n| n.parse().expect("a weight")).peekable();
    let next = || {
        numbers.peek()?;
        Some(Network::from_fn(|| numbers.next().expect("the weights are for these networks")))
    };
    std::iter::from_fn(next).collect()
}

/// For any silence.
pub(crate) static FITTED: LazyLock<Panel> = LazyLock::new(|| read(include_str!("weights.txt")));
/// For one that begins off her mats, and that getting onto one would end.
pub(crate) static FITTED_OFF_MATS: LazyLock<Panel> = LazyLock::new(|| read(include_str!("weights-off-mats.txt")));

impl Network {
    /// A network with each parameter in turn taken from `next`.
    pub fn from_fn(mut next: impl FnMut() -> f32) -> Self {
        fn layer<const N: usize>(inputs: usize, next: &mut impl FnMut() -> f32) -> Layer<N> {
            (0..=inputs).map(|_| std::array::from_fn(|_| next())).collect()
        }
        Self {
            context: layer(CONTEXT, &mut next),
            step: layer(STEP, &mut next),
            second: layer(FIRST, &mut next),
            ending: layer(SECOND, &mut next),
            exposure: layer(CONTEXT, &mut next),
        }
    }

    /// What the context adds to the first layer, and the exposure.
    pub fn begin(&self, context: &[f32; CONTEXT]) -> ([f32; FIRST], f32) {
        (sums(&self.context, context), sums(&self.exposure, context)[0].exp())
    }

    /// Both layers' outputs, and the chance that the silence ends in this step.
    pub fn advance(&self, begun: &[f32; FIRST], step: &[f32; STEP]) -> ([f32; FIRST], [f32; SECOND], f32) {
        let from_step = sums(&self.step, step);
        let first = std::array::from_fn(|unit| (begun[unit] + from_step[unit]).max(0.0));
        let second = sums(&self.second, &first).map(|sum| sum.max(0.0));
        (first, second, 1.0 / (1.0 + (-sums(&self.ending, &second)[0]).exp()))
    }
}

//! How long silence may last before she is asked.
//!
//! A small fitted network gives the chance S(t) that an ordinary silence outlasts t, from its
//! context and from this home's own counts. She is asked at the t that minimises
//! `exposure × t + price × S(t)`: the wait if she has collapsed, against the chance of a needless
//! question. Fixed rules then bound that choice, so that what is promised does not rest on a fit.

mod features;
mod habits;
mod limit;
mod network;
mod silence;

pub(crate) use habits::Habits;
pub use limit::{Limit, Rule, Sensitivity};
pub(crate) use network::Network;
pub use silence::{Silence, is_outing};
pub(crate) use silence::{count, silences};

/// For `examples/fit` alone. It changes with the model, and is no part of the API.
#[allow(missing_docs)]
pub mod fitting {
    use std::sync::Arc;

    pub use super::features::{CONTEXT, EDGES, STEP};
    pub use super::network::{FIRST, Network, SECOND};
    use crate::{Rhythm, View};

    pub fn rhythm_with(network: Arc<Network>) -> Rhythm {
        let mut rhythm = Rhythm::default();
        rhythm.network = network;
        rhythm
    }

    /// The network's inputs for the silence after the view's last signal, over its first steps.
    pub fn inputs(rhythm: &Rhythm, view: &View, steps: usize) -> ([f32; CONTEXT], Vec<[f32; STEP]>) {
        let context = super::features::Context::new(rhythm, view);
        (context.inputs(), (0..steps).map(|step| context.step(step)).collect())
    }
}

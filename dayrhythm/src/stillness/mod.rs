//! How long silence may last before she is asked.
//!
//! Small fitted networks give the chance S(t) that an ordinary silence outlasts t, from its
//! context and from this home's own counts. She is asked at the t that minimises
//! `exposure × t + price × S(t)`: the wait if she has collapsed, against the chance of a needless
//! question. Fixed rules then bound that choice, so that what is promised does not rest on a fit.

mod features;
mod habits;
mod limit;
mod network;
mod off_mats;
mod silence;

pub(crate) use habits::Habits;
pub(crate) use limit::CEILING;
pub use limit::{Limit, Rule, Sensitivity};
pub(crate) use network::{FITTED, FITTED_OFF_MATS, Panel};
pub(crate) use silence::{SHORTEST_OUTING, count, silences};
pub use silence::{Silence, is_outing};

/// For `examples/fit` alone. It changes with the model, and is no part of the API.
#[allow(missing_docs)]
pub mod fitting {
    pub use super::features::{CONTEXT, EDGES, STEP};
    pub use super::network::{FIRST, Network, SECOND};
    use crate::{Rhythm, View};

    pub fn rhythm_with(networks: &[Network], is_off_mats: bool) -> Rhythm {
        Rhythm::of(networks.into(), is_off_mats)
    }

    pub fn rests_with(networks: &[Network]) -> crate::Rests {
        crate::Rests::of(rhythm_with(networks, true))
    }

    /// The network's inputs for the silence after the view's last signal, over its first steps.
    pub fn inputs(rhythm: &Rhythm, view: &View, steps: usize) -> ([f32; CONTEXT], Vec<[f32; STEP]>) {
        let context = super::features::Context::new(rhythm, view);
        (context.inputs(), (0..steps).map(|step| context.step(step)).collect())
    }
}

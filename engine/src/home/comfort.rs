//! The temperatures between which her home should stay.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Step,
    people::{
        audit::{Action, Setting},
        rights::{Actor, Right},
    },
    profile::Profile,
};
use crate::base::{Refusal, refusal};

const SENSIBLE: std::ops::RangeInclusive<f64> = 0.0..=45.0;

/// In °C.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Comfort {
    pub very_cold: f64,
    pub cold: f64,
    pub hot: f64,
    pub very_hot: f64,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { very_cold: 10.0, cold: 16.0, hot: 30.0, very_hot: 35.0 }
    }
}

/// Limits to change. What is left out stays as it is.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TemperatureLimits {
    /// Under this she is asked, at any hour.
    pub very_cold: Option<f64>,
    /// Under this she is told, and then her family.
    pub cold: Option<f64>,
    /// Over this she is told, and then her family.
    pub hot: Option<f64>,
    /// Over this she is asked, at any hour.
    pub very_hot: Option<f64>,
    /// True if these are in Fahrenheit. Otherwise they are in Celsius.
    pub fahrenheit: Option<bool>,
}

pub(crate) fn change(step: &mut Step, actor: Actor, limits: &TemperatureLimits) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Manage)?;
    let celsius =
        |given: f64| if limits.fahrenheit == Some(true) { ((given - 32.0) / 0.18).round() / 10.0 } else { given };
    let old = step.home().profile.comfort;
    let comfort = Comfort {
        very_cold: limits.very_cold.map_or(old.very_cold, celsius),
        cold: limits.cold.map_or(old.cold, celsius),
        hot: limits.hot.map_or(old.hot, celsius),
        very_hot: limits.very_hot.map_or(old.very_hot, celsius),
    };
    let all = [comfort.very_cold, comfort.cold, comfort.hot, comfort.very_hot];
    if !all.iter().all(|limit| SENSIBLE.contains(limit)) {
        return Err(refusal("refuse-temperature"));
    }
    if !all.is_sorted() || comfort.cold == comfort.hot {
        return Err(refusal("refuse-temperature-order"));
    }
    step.record(Profile { comfort, ..Profile::clone(&step.home().profile) });
    step.audit(actor, Action::Changed(Setting::Home));
    Ok(())
}

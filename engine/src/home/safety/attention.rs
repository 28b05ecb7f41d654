//! When a lamp or chime should draw her attention. It says nothing, so it never counts as having reached her.

use super::hazards::Hazard;
use crate::home::{Step, sensing::kinds::Purpose};

/// Devices to flash or ring, once for each `occasion`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cue {
    pub occasion: String,
    pub devices: Vec<String>,
}

pub(crate) fn cue(step: &Step) -> Option<Cue> {
    let home = step.home();
    // A relay can spark.
    if [Hazard::Gas, Hazard::CarbonMonoxide].into_iter().any(|gas| home.hazards.is_sounding(gas, step.now)) {
        return None;
    }
    let lamps = || home.sensors.iter().filter(|(_, sensor)| sensor.kind.purpose() == Purpose::Cues);
    if let Some(open) = home.check_ins.open.as_ref().filter(|open| !open.finds_her_out() && !open.is_hers()) {
        let chosen = lamps().filter(|(_, lamp)| lamp.draws_attention).map(|(_, lamp)| lamp.device.clone());
        return Some(Cue { occasion: format!("ask {} {}", open.id.0, open.ask), devices: chosen.collect() });
    }
    let test = home.sensor_test.running(step.now)?;
    let (_, lamp) = lamps().find(|(id, _)| *id == test.sensor)?;
    Some(Cue {
        occasion: format!("test {} {}", test.sensor.0, test.began_at.millis()),
        devices: vec![lamp.device.clone()],
    })
}

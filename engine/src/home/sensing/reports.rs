//! Taking in a report: finding its sensor, and passing it to whichever rule it means something to.

use super::{
    cover,
    kinds::SensorKind,
    observation::{Form, Meaning, Observation, Report},
    sensors::{self, SensorId},
    states,
};
use crate::home::{
    Home, Step,
    safety::{
        alerts, check_in, climate,
        hazards::{self, Hazard},
        homecoming, sensor_test,
    },
};

/// Takes in a report. `false` if it was not kept: she has asked for erasure, or a limit is reached.
pub(crate) fn report(step: &mut Step, report: &Report) -> bool {
    if step.home().erasure.has_stopped_care() && !may_be_her_button(step.home(), report) {
        return false;
    }
    let Some(id) = note_sensor(step, report) else { return false };
    // A sensor's clock may run ahead, and must not buy her time that has not passed.
    let occurred_at = report.occurred_at.min(step.now);
    if report.observation.meaning() == Meaning::Trigger {
        let is_back = report.form != Form::Found && !step.scene().is_working(id);
        if is_back {
            step.record(states::signal(step, id, Observation::Online, occurred_at));
        }
        trigger(step, id, report);
        return true;
    }
    if report.observation == Observation::Removed {
        hazards::clear(step, id, None);
    }
    for signal in states::signals(step, id, report, occurred_at) {
        step.record(signal);
        if !signal.is_use() {
            continue;
        }
        match step.home().sensors.get(id).and_then(|sensor| sensor.reads(signal.observation)) {
            Some(Observation::Pressed) => _ = hazards::begin(step, id, Hazard::Button, Form::Event),
            _ => sensor_test::hear(step, id),
        }
    }
    true
}

/// A call for help goes out even in the day before an erasure.
fn may_be_her_button(home: &Home, report: &Report) -> bool {
    let sensor = home.sensors.of_device(&report.device).and_then(|id| home.sensors.get(id));
    report.hazard == Some(Hazard::Button) || sensor.is_some_and(|sensor| sensor.kind == SensorKind::HelpButton)
}

/// Finds or adds the sensor, and keeps what the report says of the device itself.
fn note_sensor(step: &mut Step, report: &Report) -> Option<SensorId> {
    let kind = report.sender();
    let is_new = step.home().sensors.of_device(&report.device).is_none();
    // A bridge also tells of devices that are nothing to us.
    if is_new && kind == SensorKind::Unknown && report.form != Form::Event && report.observation != Observation::Hazard
    {
        return None;
    }
    let hub = report.hub.as_deref().and_then(|hub| sensors::find_or_add(step, hub, SensorKind::Hub));
    let id = sensors::find_or_add(step, &report.device, kind)?;
    sensors::edit(step, id, |sensor| {
        // Many a sensor gives the temperature besides.
        let is_more = sensor.kind == SensorKind::Thermometer && report.observation.is_state();
        if sensor.kind.gives_way_to(kind) && report.observation != Observation::Clear
            || is_more
            || kind == SensorKind::Doorbell
        {
            sensor.kind = kind;
        }
        sensor.hazards.extend(report.hazard.filter(|hazard| hazard.sensor_kind() != SensorKind::Unknown));
        sensor.hub = hub.or(sensor.hub);
        sensor.has_heartbeat |= report.form == Form::Heartbeat;
        sensor.battery_low = report.battery_low.unwrap_or(sensor.battery_low);
        if report.form == Form::Event {
            sensor.simulated = report.simulated;
        }
    });
    Some(id)
}

fn trigger(step: &mut Step, id: SensorId, report: &Report) {
    match (report.observation, report.hazard, report.celsius) {
        (Observation::Hazard, Some(hazard), _) => _ = hazards::begin(step, id, hazard, report.form),
        (Observation::Clear, hazard, _) => hazards::clear(step, id, hazard),
        (Observation::Temperature, _, Some(celsius)) => climate::read(step, id, celsius),
        (Observation::Pressed, ..) if report.form == Form::Event => press(step, id),
        _ => {}
    }
}

fn press(step: &mut Step, id: SensorId) {
    if step.home().sensors.get(id).is_some_and(|sensor| sensor.kind == SensorKind::HelpButton) {
        hazards::begin(step, id, Hazard::Button, Form::Event);
    } else {
        sensor_test::hear(step, id);
    }
}

/// What follows at once from new signals. They only ever calm things: questions and alerts come
/// from hazards and deadlines.
pub(crate) fn react(step: &mut Step) {
    check_in::withdraw_if_contradicted(step);
    alerts::note_movement(step);
    cover::note_recovery(step);
    homecoming::notice(step);
}

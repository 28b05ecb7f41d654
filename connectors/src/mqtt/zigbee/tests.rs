//! Devices in the shapes that Zigbee2MQTT's definitions give them.

use porchlight_engine::{
    Form, Hazard,
    Observation::{self, Motion, Present, Still},
    Report, SensorKind, Timestamp,
};
use serde_json::{Value, json};
use time::Duration;

use super::{Device, Network, News};

/// Exposes are written `name`, `name#` for a number, `name=a|b` for an enum, and `<type>` for a whole feature.
fn definition(description: &str, exposes: &str) -> Value {
    let expose = |given: &str| match (given.strip_prefix('<'), given.strip_suffix('#'), given.split_once('=')) {
        (Some(feature), ..) => json!({ "type": feature.trim_end_matches('>') }),
        (_, Some(name), _) => json!({ "type": "numeric", "property": name }),
        (.., Some((name, values))) => {
            json!({ "type": "enum", "property": name, "values": values.split('|').collect::<Vec<_>>() })
        }
        _ => json!({ "type": "binary", "property": given, "value_on": given != "contact", "access": 1 }),
    };
    json!({ "description": description, "exposes": exposes.split(' ').map(expose).collect::<Vec<_>>() })
}

fn device(description: &str, exposes: &str) -> Device {
    Device::new("id", "Bedroom smoke motion door", &definition(description, exposes))
}

fn raised(device: &mut Device, message: Value) -> Vec<Hazard> {
    device
        .reports(&message)
        .iter()
        .filter(|report| report.observation == Observation::Hazard)
        .filter_map(|report| report.hazard)
        .collect()
}

fn seen(device: &mut Device, message: Value) -> Vec<Observation> {
    device.reports(&message).iter().map(|report| report.observation).collect()
}

#[test]
fn a_device_is_what_it_exposes_whatever_its_name() {
    use SensorKind::*;
    for (description, exposes, kind) in [
        ("Motion sensor", "occupancy battery#", Motion),
        ("", "occupancy_alarm_1 occupancy_alarm_2", Motion),
        ("PIR sensor", "presence battery#", Motion),
        ("Occupancy sensor", "occupancy occupancy_sensitivity=low|high", Radar),
        ("", "presence illuminance#", Radar),
        ("", "occupancy_1 occupancy_2 occupancy_3", Radar),
        ("", "presence_state=none|motion|stationary", Radar),
        ("Door & window sensor", "alarm battery#", Contact),
        ("Sleeping pad monitor", "contact battery#", Unassigned),
        ("", "occupancy work_state=none|presence", Unassigned),
        ("", "pressure battery#", Unassigned),
        ("", "pressure# temperature# humidity#", Thermometer),
        ("", "battery# presence action=button beep#", Tracker),
        ("Thermostat", "<climate> occupancy temperature#", NotUnderstood),
        ("Gas meter", "gas# battery#", NotUnderstood),
        ("Soil sensor", "temperature# water_warning", NotUnderstood),
        ("Siren", "alarm warning#", NotUnderstood),
        ("", "action=emergency battery#", HelpButton),
        ("", "action=single|double|long battery#", Button),
        ("Keypad", "occupancy contact action_code# action=disarm|emergency", Button),
        ("", "<switch> power# energy#", Plug),
        ("", "<light> effect=blink|breathe", Lamp),
        ("", "alarm melody=1|2 duration# volume=low|high", Chime),
    ] {
        assert_eq!(device(description, exposes).sensor.kind, kind, "{description}: {exposes}");
    }
}

#[test]
fn each_shape_of_alarm_is_raised_by_its_own_value_and_no_other() {
    use porchlight_engine::Hazard::*;
    for (description, exposes, on, off, hazard) in [
        ("", "smoke", json!(true), json!(false), Smoke),
        ("", "smoke_state=alarm|normal", json!("alarm"), json!("normal"), Smoke),
        ("Smoke sensor", "alarm_1", json!(true), json!(null), Smoke),
        ("", "gas_alarm_2", json!(true), json!(false), Gas),
        ("", "carbon_monoxide_alarm_1", json!(true), json!(false), CarbonMonoxide),
        ("", "co#", json!(120), json!(9), CarbonMonoxide),
        ("", "water_leak_alarm_1", json!(true), json!(false), Flood),
        ("", "sos_alarm", json!(true), json!(false), Button),
        ("", "action=disarm|panic", json!("panic"), json!("disarm"), Button),
        ("", "fall_status=normal|fall_warning|fall_alarm", json!("fall_alarm"), json!("normal"), Fall),
        ("", "fall_down_status=none|maybe_fall|fall", json!("fall"), json!("none"), Fall),
        ("", "status=unoccupied|occupied|falling", json!("falling"), json!("occupied"), Fall),
    ] {
        let (mut device, name) = (device(description, exposes), exposes.split(['=', '#']).next().unwrap());
        assert_eq!(device.sensor.hazards, [hazard], "{exposes}");
        assert_eq!(
            (raised(&mut device, json!({ name: on })), raised(&mut device, json!({ name: off }))),
            (vec![hazard], vec![])
        );
    }
    let in_words = json!({ "exposes": [{ "type": "binary", "property": "carbon_monoxide", "value_on": "ON" }] });
    assert_eq!(raised(&mut Device::new("id", "name", &in_words), json!({ "carbon_monoxide": "ON" })), [CarbonMonoxide]);
    assert_eq!(raised(&mut device("Gas meter", "gas#"), json!({ "gas": 1 })), []);
    assert_eq!(raised(&mut device("Multi-state sensor", "action=fall|shake"), json!({ "action": "fall" })), []);
}

#[test]
fn any_zone_counts_and_every_form_of_battery_is_read() {
    let mut zones = device("", "occupancy_1 occupancy_2");
    assert_eq!(seen(&mut zones, json!({ "occupancy_1": false, "occupancy_2": true })), [Present]);
    assert_eq!(seen(&mut zones, json!({ "occupancy_1": null, "occupancy_2": null })), []);
    for (exposes, message) in [
        ("water_leak battery#", json!({ "battery": 4 })),
        ("presence battery_state=low|middle|high", json!({ "battery_state": "low" })),
        ("smoke battery# battery_low", json!({ "battery": 80, "battery_low": true })),
    ] {
        assert_eq!(device("", exposes).reports(&message)[0].battery_low, Some(true), "{exposes}");
    }
}

#[test]
fn only_a_press_is_a_press() {
    let mut button = device("", "action=single|hold|off");
    let actions = ["single", "hold", "off", "", "hold_release"];
    assert_eq!(actions.map(|action| seen(&mut button, json!({ "action": action })).len()), [1, 1, 0, 0, 0]);
}

fn read(network: &mut Network, topic: &str, message: Value) -> Vec<Report> {
    let news = network.read(topic, message.to_string().as_bytes(), false, Timestamp::default());
    news.into_iter().filter_map(|news| if let News::Report(report) = news { Some(report) } else { None }).collect()
}

#[test]
fn a_motion_sensor_left_on_by_a_restart_is_still_until_its_timer_runs_again() {
    let mut network = Network::new(Timestamp::default());
    let listed = json!([{ "ieee_address": "0x1", "friendly_name": "Hall", "definition": definition("", "occupancy") }]);
    read(&mut network, "bridge/devices", listed.clone());
    read(&mut network, "Hall", json!({ "occupancy": true }));
    read(&mut network, "bridge/state", json!({ "state": "online" }));
    read(&mut network, "bridge/devices", listed);
    let mut says = |is_on| -> Vec<_> {
        read(&mut network, "Hall", json!({ "occupancy": is_on }))
            .iter()
            .map(|one| (one.observation, one.form))
            .collect()
    };
    assert_eq!([says(true), says(true)], [[(Still, Form::Found)]; 2]);
    assert_eq!(says(false), [(Motion, Form::State), (Still, Form::State)]);
    assert_eq!(says(true), [(Motion, Form::State)]);
}

#[test]
fn an_alarm_that_is_not_in_the_list_is_heeded_and_an_order_to_one_is_not() {
    let mut network = Network::new(Timestamp::default());
    assert_eq!(read(&mut network, "Pendant", json!({ "action": "sos" }))[0].hazard, Some(Hazard::Button));
    assert!(read(&mut network, "Alarm/set", json!({ "smoke": true })).is_empty());
    assert!(read(&mut network, "A group", json!({ "state": "ON", "smoke": false })).is_empty());
}

#[test]
fn an_online_that_only_the_broker_remembers_is_not_believed_for_long() {
    let at = |minutes| Timestamp::default() + Duration::minutes(minutes);
    let mut network = Network::new(at(0));
    network.read("bridge/state", b"online", true, at(0));
    network.read("bridge/health", b"{}", true, at(0));
    assert_eq!([24, 25].map(|minutes| network.is_up(at(minutes))), [Some(true), Some(false)]);
    network.read("bridge/health", b"{}", false, at(30));
    assert_eq!([54, 55].map(|minutes| network.is_up(at(minutes))), [Some(true), Some(false)]);

    let mut older = Network::new(at(0));
    older.read("bridge/state", b"online", false, at(0));
    assert_eq!(older.is_up(at(600)), Some(true));
}

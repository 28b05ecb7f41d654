//! What a sensor's name says about it. People can always correct the guess.

use porchlight_engine::{NewSensor, Observation, SensorKind};

/// The first match wins, so "bedroom bathroom" is a bathroom and "back bedroom door" is indoors.
const ROOMS: [(&str, &[&str]); 10] = [
    ("bathroom", &["bathroom", "bath", "toilet", "wc", "loo", "shower", "ensuite", "restroom", "washroom"]),
    ("bedroom", &["bedroom", "bed"]),
    ("kitchen", &["kitchen", "fridge", "refrigerator", "freezer", "pantry"]),
    ("living", &["living", "livingroom", "lounge", "sitting", "den", "family"]),
    ("dining", &["dining", "diningroom"]),
    ("hall", &["hall", "hallway", "corridor", "landing", "stairs", "entryway", "foyer"]),
    ("office", &["office", "study"]),
    ("front_door", &["front", "frontdoor", "entrance", "entry", "main"]),
    ("back_door", &["back", "backdoor", "rear", "patio", "garden", "side", "balcony"]),
    ("other", &["other"]),
];
const OUTDOORS: [&str; 10] =
    ["outdoor", "outdoors", "outside", "driveway", "drive", "yard", "backyard", "porch", "doorbell", "mailbox"];
/// Things that a door or motion sensor reports besides, each of which becomes an entity of its own.
const SIDE_READINGS: [&str; 9] =
    ["battery", "tamper", "tampered", "update", "connectivity", "problem", "status", "lock", "ding"];

fn has(name: &str, any_of: &[&str]) -> bool {
    name.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(|word| any_of.contains(&word))
}

/// Motion or contact. `None` for anything else.
pub fn kind_of(name: &str) -> Option<SensorKind> {
    if has(name, &SIDE_READINGS) {
        None
    } else if has(name, &["motion", "occupancy", "presence", "pir", "movement"]) {
        Some(SensorKind::Motion)
    } else {
        has(name, &["door", "frontdoor", "backdoor", "contact", "opening", "fridge", "window"])
            .then_some(SensorKind::Contact)
    }
}

/// The name of a room, or `outdoors`.
pub fn room_of(name: &str, kind: SensorKind) -> Option<&'static str> {
    let room = ROOMS.iter().find(|(_, words)| has(name, words)).map(|(room, _)| *room);
    let is_at_a_door = room.is_some_and(|room| room.ends_with("_door"));
    match kind {
        SensorKind::Motion if is_at_a_door || has(name, &OUTDOORS) => Some("outdoors"),
        SensorKind::Contact if has(name, &["outdoors"]) => Some("outdoors"),
        // Nobody leaves by the front window.
        SensorKind::Contact if is_at_a_door && has(name, &["window"]) => Some("other"),
        _ => room,
    }
}

/// A sensor in the room that its name suggests.
pub(crate) fn sensor(device: &str, kind: SensorKind, name: &str) -> NewSensor {
    let mut sensor = NewSensor::new(device, kind, name);
    sensor.room = room_of(name, kind).map(str::to_owned);
    sensor
}

/// What a sensor that is on, or open, or neither, observes.
pub(crate) fn state(kind: SensorKind, is_on: bool) -> Option<Observation> {
    match kind {
        SensorKind::Motion => Some(if is_on { Observation::Motion } else { Observation::Still }),
        SensorKind::Contact => Some(if is_on { Observation::Opened } else { Observation::Closed }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_the_kind_and_the_room() {
        let read = |name| kind_of(name).map(|kind| (kind, room_of(name, kind)));
        assert_eq!(read("binary_sensor.living_room_occupancy"), Some((SensorKind::Motion, Some("living"))));
        assert_eq!(read("Front Door"), Some((SensorKind::Contact, Some("front_door"))));
        assert_eq!(read("Back bedroom door"), Some((SensorKind::Contact, Some("bedroom"))));
        assert_eq!(read("front_door_motion"), Some((SensorKind::Motion, Some("outdoors"))));
        assert_eq!(read("binary_sensor.front_door_battery_low"), None);
    }
}

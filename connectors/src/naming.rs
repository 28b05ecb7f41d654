//! What a sensor's name says about it. People can always correct the guess.

use porchlight_engine::{NewSensor, SensorKind};

/// The first match wins, so "bedroom bathroom" is a bathroom and "back bedroom door" is indoors.
const ROOMS: [(&str, &[&str]); 10] = [
    ("bathroom", &["bathroom", "bath", "toilet", "wc", "loo", "shower", "ensuite", "restroom", "washroom"]),
    ("bedroom", &["bedroom", "bed"]),
    ("kitchen", &["kitchen", "fridge", "refrigerator", "freezer", "pantry", "kettle", "toaster", "microwave"]),
    ("living", &["living", "livingroom", "lounge", "sitting", "den", "family"]),
    ("dining", &["dining", "diningroom"]),
    ("hall", &["hall", "hallway", "corridor", "landing", "stairs", "entryway", "foyer"]),
    ("office", &["office", "study"]),
    ("front_door", &["front", "frontdoor", "entrance", "entry", "main"]),
    ("back_door", &["back", "backdoor", "rear", "patio", "garden", "side", "balcony"]),
    ("other", &["other"]),
];
/// After "front" or "garden", these make it a part of the house.
const INDOORS: [&str; 9] = ["room", "floor", "level", "area", "parlour", "parlor", "passage", "half", "wing"];
const OUTDOORS: [&str; 10] =
    ["outdoor", "outdoors", "outside", "driveway", "drive", "yard", "backyard", "porch", "doorbell", "mailbox"];
/// These have doors too, and none is a way out of the house.
const NOT_THE_HOUSE: [&str; 19] = [
    "outdoors",
    "car",
    "vehicle",
    "van",
    "tesla",
    "driver",
    "passenger",
    "boot",
    "trunk",
    "tailgate",
    "shed",
    "gate",
    "greenhouse",
    "coop",
    "mailbox",
    "letterbox",
    "flap",
    "cat",
    "dog",
];
/// Their temperature is not a room's.
const NOT_THE_AIR: [&str; 12] = [
    "fridge",
    "refrigerator",
    "freezer",
    "oven",
    "kettle",
    "boiler",
    "radiator",
    "water",
    "cpu",
    "device",
    "pantry",
    "floor",
];
/// Things that a door or motion sensor reports besides, each of which becomes an entity of its own.
const SIDE_READINGS: [&str; 9] =
    ["battery", "tamper", "tampered", "update", "connectivity", "problem", "status", "lock", "ding"];
const MOTION: [&str; 5] = ["motion", "occupancy", "presence", "pir", "movement"];
const CONTACT: [&str; 7] = ["door", "frontdoor", "backdoor", "contact", "opening", "fridge", "window"];
/// These may follow "door" and leave it a door.
const FILLER: [&str; 16] = [
    "sensor",
    "state",
    "open",
    "opened",
    "closed",
    "is",
    "on",
    "off",
    "ias",
    "zone",
    "switch",
    "reed",
    "left",
    "right",
    "upstairs",
    "downstairs",
];

fn words(name: &str) -> Vec<String> {
    name.to_lowercase()
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

pub(crate) fn has(name: &str, any_of: &[&str]) -> bool {
    words(name).iter().any(|word| any_of.contains(&word.as_str()))
}

fn room_named(word: &str) -> Option<&'static str> {
    ROOMS.iter().find(|(_, words)| words.contains(&word)).map(|(room, _)| *room)
}

/// The outside door whose word comes just before one of these.
fn door_before(name: &str, any_of: &[&str]) -> Option<&'static str> {
    let pairs = words(name);
    let mut before = pairs.array_windows().filter(|[_, next]| any_of.contains(&next.as_str()));
    before.find_map(|[word, _]| room_named(word).filter(|room| room.ends_with("_door")))
}

fn is_of_the_house(name: &str) -> bool {
    let is_a_cars_corner = door_before(name, &["left", "right"]).is_some();
    !has(name, &NOT_THE_HOUSE) && !is_a_cars_corner
}

/// An entity is named for its device and then for what it measures, so "front door doorbell" is no door.
fn ends_as_a_contact(name: &str) -> bool {
    let is_filler = |word: &str| FILLER.contains(&word) || INDOORS.contains(&word) || room_named(word).is_some();
    let last = words(name).into_iter().rfind(|word| CONTACT.contains(&word.as_str()) || !is_filler(word));
    last.is_some_and(|word| CONTACT.contains(&word.as_str()))
}

/// Motion or contact. `None` for anything else.
pub fn kind_of(name: &str) -> Option<SensorKind> {
    if has(name, &SIDE_READINGS) {
        return None;
    }
    if has(name, &MOTION) {
        return Some(SensorKind::Motion);
    }
    ends_as_a_contact(name).then_some(SensorKind::Contact)
}

fn first_room(name: &str) -> Option<&'static str> {
    let room = ROOMS.iter().find(|(_, words)| has(name, words)).map(|(room, _)| *room)?;
    match door_before(name, &INDOORS).filter(|_| room.ends_with("_door")) {
        Some("front_door") if has(name, &["room", "parlour", "parlor"]) => Some("living"),
        Some(_) => Some("other"),
        None => Some(room),
    }
}

/// The name of a room, or `outdoors`.
pub fn room_of(name: &str, kind: SensorKind) -> Option<&'static str> {
    let room = first_room(name);
    let is_at_a_door = room.is_some_and(|room| room.ends_with("_door"));
    match kind {
        SensorKind::Contact if !is_of_the_house(name) => Some("outdoors"),
        // Nobody leaves by the front window.
        SensorKind::Contact if has(name, &["window"]) => room.map(|room| if is_at_a_door { "other" } else { room }),
        SensorKind::Contact => door_before(name, &["door"]).or(room),
        SensorKind::Thermometer if has(name, &NOT_THE_AIR) => Some("other"),
        SensorKind::Motion | SensorKind::Radar | SensorKind::Thermometer => {
            let is_outdoors = is_at_a_door || has(name, &OUTDOORS) || room.is_none() && !is_of_the_house(name);
            if is_outdoors { Some("outdoors") } else { room }
        }
        _ => room,
    }
}

/// A person chose the area, so it counts for more than the name. But the front door is in the hall's area,
/// and the freezer in the kitchen's.
pub(crate) fn room_in(area: &str, name: &str, kind: SensorKind) -> Option<&'static str> {
    let named = room_of(name, kind);
    let says_more = match kind {
        SensorKind::Contact => named.is_some_and(|room| room.ends_with("door") || room == "outdoors"),
        SensorKind::Thermometer => has(name, &NOT_THE_AIR),
        _ => false,
    };
    if says_more { named } else { room_of(area, kind).or(named) }
}

/// A sensor in the room that its name suggests.
pub(crate) fn sensor(device: &str, kind: SensorKind, name: &str) -> NewSensor {
    let mut sensor = NewSensor::new(device, kind, name);
    sensor.room = room_of(name, kind).map(str::to_owned);
    sensor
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

    #[test]
    fn what_else_is_reported_at_a_door_is_not_the_door() {
        for what in
            ["doorbell", "person_detection", "visitor", "line_crossing", "package", "camera_recording", "locked"]
        {
            assert_eq!(kind_of(&format!("binary_sensor.front_door_{what}")), None, "{what}");
        }
        for name in ["front_door_contact_2", "door_sensor_front", "front_door_ias_zone", "kitchen_window_left"] {
            assert_eq!(kind_of(name), Some(SensorKind::Contact), "{name}");
        }
    }

    #[test]
    fn a_name_is_put_on_the_right_side_of_the_door() {
        for name in ["car_door_front_left", "golf_door_rear_right", "Garden gate", "Shed door", "Back door cat flap"] {
            assert_eq!(room_of(name, SensorKind::Contact), Some("outdoors"), "{name}");
        }
        let doors = ["Kitchen back door", "Front room door"].map(|name| room_of(name, SensorKind::Contact));
        assert_eq!(doors, [Some("back_door"), Some("living")]);
        let motion = ["front_room_motion", "main_floor_motion", "Garden room PIR", "Garden PIR"];
        assert_eq!(
            motion.map(|name| room_of(name, SensorKind::Motion).unwrap()),
            ["living", "other", "other", "outdoors"]
        );
    }

    #[test]
    fn an_area_wins_except_over_an_outside_door_or_a_freezer() {
        assert_eq!(room_in("Living Room", "Front motion", SensorKind::Motion), Some("living"));
        assert_eq!(room_in("Hallway", "Front door", SensorKind::Contact), Some("front_door"));
        assert_eq!(room_in("Kitchen", "Freezer temperature", SensorKind::Thermometer), Some("other"));
    }
}

//! Home Assistant's history export: states, grouped by entity, with no rooms.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use porchlight_connectors::naming::{kind_of, room_of};
use porchlight_engine::{Observation, SensorKind, Zone};

use super::{
    Input,
    recording::{self, Recording},
    table::{Line, Table},
    times,
};

pub(super) const COLUMNS: [&str; 3] = ["entity_id", "state", "last_changed"];
/// Those that are left out included.
const MOST_ENTITIES: usize = 10_000;

/// On or off. `None` while it is unavailable.
fn state(given: &str) -> Result<Option<bool>> {
    Ok(match given.to_lowercase().as_str() {
        "on" => Some(true),
        "off" => Some(false),
        "unavailable" | "unknown" => None,
        _ => bail!("\"{given:.40}\" is not on, off, unavailable or unknown"),
    })
}

fn rooms(input: &Input) -> Result<BTreeMap<String, String>> {
    let read = |given: &String| {
        let (entity, room) = given.split_once('=').context("--room is written ENTITY=ROOM")?;
        Ok((entity.to_lowercase(), recording::room(room)?))
    };
    input.room.iter().map(read).collect()
}

/// Its kind and its room, unless it is left out.
fn place<'a>(entity: &str, rooms: &'a BTreeMap<String, String>) -> Option<(SensorKind, &'a str)> {
    let given = rooms.get(entity).map(String::as_str);
    let by_room = given.map(|room| if room.ends_with("_door") { SensorKind::Contact } else { SensorKind::Motion });
    let Some(kind) = kind_of(entity).or(by_room) else {
        eprintln!("Left out {entity}: its name does not say motion or door. To count it, give it a --room.");
        return None;
    };
    Some((kind, given.or(room_of(entity, kind)).unwrap_or("other")))
}

pub(super) fn read(recording: &mut Recording, table: &Table<3>, input: &Input, zone: &Zone) -> Result<()> {
    let (mut times, rooms) = (times::Reader::new(zone, input.date_order, table.column(2)), rooms(input)?);
    let mut entities = BTreeMap::new();
    for line in table.lines() {
        let Line { number, cells: [entity, given, time] } = line?;
        let entity = entity.to_lowercase();
        if !entity.starts_with("binary_sensor.") {
            continue;
        }
        ensure!(entities.len() < MOST_ENTITIES, "there are more than {MOST_ENTITIES} binary sensors");
        let known =
            entities.entry(entity).or_insert_with_key(|entity| place(entity, &rooms).map(|place| (place, Vec::new())));
        if let Some((_, states)) = known {
            let read = times.read(&time).and_then(|at| Ok((at, number, state(&given)?)));
            states.push(read.with_context(|| format!("line {number}"))?);
        }
    }
    for (entity, known) in entities {
        let Some(((kind, room), mut states)) = known else { continue };
        states.sort();
        let mut before = None;
        for (at, line, now) in states {
            // The first state, and the one after a gap, say how things stand and not that she moved.
            let observation = match (std::mem::replace(&mut before, now), now, kind) {
                (_, None, _) => Observation::Offline,
                (None, ..) => Observation::Online,
                (Some(false), Some(true), SensorKind::Motion) => Observation::Motion,
                (Some(false), Some(true), _) => Observation::Opened,
                (Some(true), Some(false), SensorKind::Contact) => Observation::Closed,
                _ => continue,
            };
            recording.add(line, at, &entity, Some(room), observation.into())?;
        }
    }
    Ok(())
}

//! Home Assistant's history export: states, grouped by entity, with no rooms.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use porchlight_connectors::naming::{kind_of, room_of};
use porchlight_engine::{Observation, SensorKind, Zone};

use super::{
    Input,
    recording::{self, Recording},
    table::Line,
    times,
};

pub(super) const COLUMNS: [&str; 3] = ["entity_id", "state", "last_changed"];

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

pub(super) fn read(recording: &mut Recording, lines: &[Line<3>], input: &Input, zone: &Zone) -> Result<()> {
    let (mut times, rooms) =
        (times::Reader::new(zone, input.date_order, lines.iter().map(|line| line.cells[2].as_str())), rooms(input)?);
    let mut entities = BTreeMap::<_, Vec<_>>::new();
    for line in lines {
        entities.entry(line.cells[0].to_lowercase()).or_default().push(line);
    }
    for (entity, lines) in entities.iter().filter(|(entity, _)| entity.starts_with("binary_sensor.")) {
        let given = rooms.get(entity).map(String::as_str);
        let by_room = given.map(|room| if room.ends_with("_door") { SensorKind::Contact } else { SensorKind::Motion });
        let Some(kind) = kind_of(entity).or(by_room) else {
            eprintln!("Left out {entity}: its name does not say motion or door. To count it, give it a --room.");
            continue;
        };
        let room = given.or(room_of(entity, kind)).unwrap_or("other");
        let mut read = |line: &Line<3>| anyhow::Ok((times.read(&line.cells[2])?, line.number, state(&line.cells[1])?));
        let mut states = lines
            .iter()
            .map(|line| read(line).with_context(|| format!("line {}", line.number)))
            .collect::<Result<Vec<_>>>()?;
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
            recording.add(line, at, entity, Some(room), observation.into())?;
        }
    }
    Ok(())
}

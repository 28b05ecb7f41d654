//! A recorded home.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use dayrhythm::Room;
use porchlight_engine::{NewSensor, Replay, SensorKind, Timestamp, Zone};
use time::Duration;

use super::{
    Input, home_assistant,
    kinds::Signal,
    table::{self, Line, Table},
    times::{self, DateOrder},
};

const HUB: &str = "hub";
/// As in a live home, less the hub.
const MOST_SENSORS: usize = 199;
/// A longer gap is a mistyped year, and would be replayed as so many days of silence.
const LONGEST_GAP: Duration = Duration::days(366);
const LONGEST_RECORDING: Duration = Duration::days(20 * 366);

pub(crate) struct Row {
    pub(crate) at: Timestamp,
    pub(crate) signal: Signal,
    /// `None` for the hub.
    pub(crate) sensor: Option<usize>,
    pub(crate) line: usize,
}

#[derive(Default)]
pub(crate) struct Recording {
    /// In order of time. Never empty once read.
    pub(crate) rows: Vec<Row>,
    pub(crate) sensors: Vec<NewSensor>,
    known: HashMap<(String, Option<String>), usize>,
    pub(crate) date_order: Option<DateOrder>,
}

/// A room's name as the engine spells it.
pub(crate) fn room(given: &str) -> Result<String> {
    let name = given.to_lowercase().replace([' ', '-'], "_");
    let rooms = "bedroom, bathroom, kitchen, living, dining, hall, office, front_door, back_door, other and outdoors";
    let name = name.strip_suffix("_room").unwrap_or(&name);
    ensure!(name == "outdoors" || name.parse::<Room>().is_ok(), "\"{given:.40}\" is not a room. The rooms are {rooms}");
    Ok(name.to_owned())
}

impl Recording {
    pub(super) fn read(input: &Input, zone: &Zone) -> Result<Self> {
        let (text, mut recording) = (table::read_text(&input.file)?, Self::default());
        if let Some(table) = Table::find(&text, ["time", "sensor", "room", "kind", "value?"]) {
            recording.read_lines(&table, input, zone)?;
        } else if let Some(table) = Table::find(&text, home_assistant::COLUMNS) {
            home_assistant::read(&mut recording, &table, input, zone)?;
        } else {
            bail!(
                "there is no header with the columns time, sensor, room and kind, or Home Assistant's entity_id, state and last_changed"
            );
        }
        drop(text);
        ensure!(
            recording.rows.iter().any(|row| !row.signal.is_health()),
            "there is no motion, opening or closing in it, nor any other signal"
        );
        // Rows of one instant are put in a fixed order, so that the order of the file does not matter.
        let sensors = &recording.sensors;
        recording.rows.sort_by_key(|row| {
            (row.at, row.signal.observation.turn(), row.signal.hazard, row.sensor.map(|sensor| &sensors[sensor].device))
        });
        if let Some([before, after]) =
            recording.rows.array_windows().find(|[before, after]| after.at - before.at > LONGEST_GAP)
        {
            bail!(
                "line {} and line {} are over a year apart, with nothing between. Check their dates",
                before.line,
                after.line
            );
        }
        ensure!(recording.end() - recording.start() < LONGEST_RECORDING, "it covers more than 20 years");
        Ok(recording)
    }

    fn read_lines(&mut self, table: &Table<5>, input: &Input, zone: &Zone) -> Result<()> {
        let mut times = times::Reader::new(zone, input.date_order, table.column(0));
        self.date_order = times.order;
        let mut rooms = HashMap::new();
        for line in table.lines() {
            let Line { number, cells: [time, sensor, room_given, kind, value] } = &line?;
            let mut read = || {
                let (at, signal, sensor) = (times.read(time)?, Signal::read(kind, value)?, sensor.to_lowercase());
                ensure!(!sensor.is_empty(), "it names no sensor");
                if sensor == HUB && signal.is_health() {
                    self.rows.push(Row { at, signal, sensor: None, line: *number });
                    return Ok(());
                }
                if signal.needs_a_room() || !room_given.is_empty() {
                    rooms.insert(sensor.clone(), room(room_given)?);
                }
                match rooms.get(&sensor) {
                    None if signal.is_health() => Ok(()),
                    room => self.add(*number, at, &sensor, room.map(String::as_str), signal),
                }
            };
            read().with_context(|| format!("line {number}"))?;
        }
        Ok(())
    }

    pub(super) fn add(
        &mut self,
        line: usize,
        at: Timestamp,
        name: &str,
        room: Option<&str>,
        signal: Signal,
    ) -> Result<()> {
        let index = *self.known.entry((name.to_owned(), room.map(str::to_owned))).or_insert(self.sensors.len());
        if index == self.sensors.len() {
            ensure!(index < MOST_SENSORS, "there are more than {MOST_SENSORS} sensors");
            let mut sensor = NewSensor::new(
                format!("{name:.200} {}", room.unwrap_or_default()),
                SensorKind::Unknown,
                format!("{name:.80}"),
            );
            sensor.room = room.map(str::to_owned);
            self.sensors.push(sensor);
        }
        self.rows.push(Row { at, signal, sensor: Some(index), line });
        Ok(())
    }

    pub(crate) fn start(&self) -> Timestamp {
        self.rows[0].at
    }

    pub(crate) fn end(&self) -> Timestamp {
        self.rows[self.rows.len() - 1].at
    }

    /// The motions, openings and closings.
    pub(super) fn signals(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.signal.is_motion_or_door())
    }

    pub(super) fn room_of(&self, row: &Row) -> Option<&str> {
        self.sensors[row.sensor?].room.as_deref()
    }

    /// A sensor is added with its first row, so that nothing depends on later ones.
    pub(super) fn play(&self, row: &Row, replay: &mut Replay) {
        let Some(sensor) = row.sensor.map(|sensor| &self.sensors[sensor]) else {
            return replay.report(&row.signal.report(HUB, row.at));
        };
        replay.discover(sensor);
        let mut report = row.signal.report(&sensor.device, row.at);
        report.hub = Some(HUB.into());
        replay.report(&report);
    }
}

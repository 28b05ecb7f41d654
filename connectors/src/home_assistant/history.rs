//! Learning her days from the history that Home Assistant already holds.

use std::collections::BTreeSet;

use anyhow::Result;
use porchlight_engine::{Form, HomeId, Link, Observation, Report, Timestamp};
use serde_json::{Value, json};
use time::{Duration, OffsetDateTime, format_description::well_known::Rfc3339};

use super::{
    Direct,
    entity::Change,
    house::{House, State},
    socket::Socket,
};

/// It keeps ten unless it is told otherwise.
const LOOK_BACK: Duration = Duration::days(28);
/// A restart writes every sensor's state within this.
const RESTART: Duration = Duration::minutes(2);
const MOST_ROWS: usize = 500_000;

/// A state, from then on.
struct Row {
    at: Timestamp,
    state: String,
}

/// A row with a time of change beside its own is only a change of attributes.
fn rows(listed: &Value) -> Vec<Row> {
    let row = |row: &Value| {
        let at = OffsetDateTime::from_unix_timestamp_nanos((row["lu"].as_f64()? * 1e9) as i128).ok()?;
        Some(Row { at: at.into(), state: row["s"].as_str()?.into() })
    };
    listed.as_array().into_iter().flatten().filter(|row| row["lc"].is_null()).filter_map(row).collect()
}

/// When it was down, at the most. That leaves no row: only a restart, at which most sensors repeat their
/// state or have none. It may have been down since the last row before that.
fn downtimes(sensors: &[Vec<Row>]) -> Vec<(Timestamp, Timestamp)> {
    let mut restated = Vec::new();
    for (sensor, rows) in sensors.iter().enumerate() {
        let is_restated =
            |[old, new]: &&[Row; 2]| old.state == new.state || ["unknown", "unavailable"].contains(&&*new.state);
        restated.extend(rows.array_windows().filter(is_restated).map(|[_, new]| (new.at, sensor)));
    }
    restated.sort();
    let times: BTreeSet<_> = sensors.iter().flatten().map(|row| row.at).collect();
    let (mut downtimes, mut rest) = (Vec::new(), &restated[..]);
    while let Some(&(at, _)) = rest.first() {
        let burst = &rest[..rest.partition_point(|(later, _)| *later - at < RESTART)];
        let is_restart = 2 * BTreeSet::from_iter(burst.iter().map(|(_, sensor)| sensor)).len() > sensors.len();
        downtimes.extend(times.range(..at).next_back().filter(|_| is_restart).map(|&last| (last, at)));
        rest = &rest[if is_restart { burst.len() } else { 1 }..];
    }
    downtimes
}

fn reports(house: &House, id: &str, rows: &[Row], hub: &str) -> Vec<Report> {
    let Some(entity) = house.entity(id) else { return Vec::new() };
    let (mut reports, mut from) = (Vec::new(), "unknown");
    for row in rows {
        for mut report in entity.reports(Change { from: Some(from), to: &row.state, at: row.at }) {
            (report.occurred_at, report.hub) = (row.at, Some(hub.into()));
            reports.push(report);
        }
        from = &row.state;
    }
    reports
}

async fn read_house(socket: &mut Socket) -> Result<House> {
    let mut house = House::default();
    house.survey(socket, false).await?;
    for whole in socket.ask(json!({ "type": "get_states" })).await?.as_array().into_iter().flatten() {
        let [id, value] = ["entity_id", "state"].map(|name| whole[name].as_str().unwrap_or_default().to_owned());
        house.states.insert(
            id,
            State {
                value,
                since: Timestamp::default(),
                attributes: whole["attributes"].as_object().cloned().unwrap_or_default(),
            },
        );
    }
    Ok(house)
}

/// Learns from the sensors that show her. It has a connection of its own, so that it holds up no alarm.
pub(super) async fn recall(direct: &Direct, home: HomeId, link: &Link) -> Result<()> {
    let (engine, hub) = (&direct.engine, link.source.hub(&link.account));
    let mut socket = Socket::open(&direct.client, &link.account, link.secret.as_deref().unwrap_or_default()).await?;
    let (house, sensors) = (read_house(&mut socket).await?, engine.linked(home, link).await?.0);
    let shows_her = |id: &&String| sensors.iter().any(|sensor| sensor.shows_her && sensor.device == house.device(id));
    let start =
        (OffsetDateTime::UNIX_EPOCH + Duration::milliseconds(engine.now().millis()) - LOOK_BACK).format(&Rfc3339)?;

    let (mut history, mut all_rows) = (Vec::new(), Vec::<Vec<Row>>::new());
    for id in house.states.keys().filter(shows_her) {
        let command = json!({
            "type": "history/history_during_period", "start_time": start, "entity_ids": [id],
            // A minimal response would hide the repeats by which a restart is known.
            "no_attributes": true, "minimal_response": false, "significant_changes_only": false,
        });
        // It declines where its history is switched off.
        let rows = rows(&socket.try_ask(command).await?.unwrap_or_default()[id]);
        anyhow::ensure!(
            all_rows.iter().map(Vec::len).sum::<usize>() + rows.len() <= MOST_ROWS,
            "it has over {MOST_ROWS} rows"
        );
        history.extend(reports(&house, id, &rows, &hub));
        all_rows.extend((!rows.is_empty()).then_some(rows));
    }
    for (last, back) in downtimes(&all_rows) {
        for (observation, at) in [(Observation::Offline, last + Duration::MILLISECOND), (Observation::Online, back)] {
            let mut report = Report::new(&hub, observation, at);
            report.form = Form::State;
            history.push(report);
        }
    }
    history.sort_by_key(|report| report.occurred_at);
    Ok(engine.recall(home, link, history).await?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sensor(states: &[(i64, &str)]) -> Vec<Row> {
        rows(&states.iter().map(|(minute, state)| json!({ "s": state, "lu": minute * 60 })).collect())
    }

    #[test]
    fn downtime_is_known_by_most_sensors_restating_at_once() {
        let minutes = |sensors: &[Vec<Row>]| -> Vec<_> {
            downtimes(sensors).into_iter().map(|(from, to)| (from.millis() / 60_000, to.millis() / 60_000)).collect()
        };
        let hall = || sensor(&[(0, "off"), (10, "on"), (12, "off"), (300, "off"), (310, "on")]);
        let door = |late| sensor(&[(0, "off"), (20, "on"), (21, "off"), late]);
        assert_eq!(minutes(&[hall(), door((301, "unavailable")), sensor(&[(0, "off")])]), [(21, 300)]);
        assert_eq!(minutes(&[hall(), door((301, "on")), sensor(&[(0, "off")])]), []);
    }

    #[test]
    fn a_change_of_attributes_is_no_row() {
        assert_eq!(rows(&json!([{ "s": "on", "lu": 60.5 }, { "s": "on", "lu": 90, "lc": 60.5 }])).len(), 1);
    }
}

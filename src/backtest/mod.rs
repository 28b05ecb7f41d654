//! `porchlight backtest`: a recording, run through the rules that run live.

mod home_assistant;
pub(crate) mod kinds;
pub(crate) mod recording;
mod report;
mod table;
pub(crate) mod times;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::Args;
use porchlight_engine::{Disturbance, HomeSettings, Replay, Timestamp, Zone};
use recording::Recording;
use serde::{Deserialize, Serialize};
use serde_json::json;
use time::Duration;
use times::DateOrder;

/// A collapse that is not noticed within this is not noticed.
const PATIENCE: Duration = Duration::DAY;

/// A recording, and how to read it.
#[derive(Args, Clone, Serialize, Deserialize)]
pub(crate) struct Input {
    /// A Home Assistant history export, or a table with the columns time, sensor, room and kind, and value for a temperature
    pub(crate) file: PathBuf,
    /// How to read a date such as 03/04/2026, if the file does not show it
    #[arg(long, value_name = "ORDER")]
    pub(crate) date_order: Option<DateOrder>,
    /// Put a Home Assistant entity in a room, where its name does not say: binary_sensor.pir_2=kitchen
    #[arg(long, value_name = "ENTITY=ROOM")]
    pub(crate) room: Vec<String>,
}

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    input: Input,
    /// The home's time zone, such as Europe/London
    #[arg(long, value_name = "ZONE", value_parser = crate::sandbox::zone)]
    time_zone: Zone,
    /// A file with one time a line. For each, all later rows are taken away, to see when that is noticed
    #[arg(long, value_name = "TIMES")]
    collapses: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[arg(long, default_value = "balanced", value_parser = ["relaxed", "balanced", "watchful"])]
    sensitivity: String,
    /// A pet can trip the motion sensors
    #[arg(long)]
    pets: bool,
}

impl Input {
    pub(crate) fn read(&self, zone: &Zone) -> Result<Recording> {
        Recording::read(self, zone).with_context(|| self.file.display().to_string())
    }

    /// A home with these settings, once it has lived through the recording.
    pub(crate) fn replayed(&self, settings: &HomeSettings, zone: &Zone) -> Result<Replay> {
        backtest(&self.read(zone)?, settings, &[]).map(|backtest| backtest.replay)
    }
}

struct Collapse {
    at: Timestamp,
    noticed_at: Option<Timestamp>,
}

struct Backtest {
    check_ins: Vec<Disturbance>,
    /// In the order given.
    collapses: Vec<Collapse>,
    replay: Replay,
}

fn notice(mut replay: Replay, at: Timestamp) -> Option<Timestamp> {
    std::iter::from_fn(|| replay.run_until(at + PATIENCE + Duration::MILLISECOND))
        .map(|asked| asked.at)
        .find(|asked| *asked >= at)
}

fn backtest(recording: &Recording, settings: &HomeSettings, times: &[Timestamp]) -> Result<Backtest> {
    let mut replay = Replay::new(settings, recording.start())?;
    let mut collapses: Vec<_> = times.iter().map(|&at| Collapse { at, noticed_at: None }).collect();
    let mut waiting: Vec<_> = collapses.iter_mut().collect();
    waiting.sort_by_key(|collapse| collapse.at);
    let (mut waiting, mut check_ins) = (waiting.into_iter().peekable(), Vec::new());
    for row in &recording.rows {
        while let Some(collapse) = waiting.next_if(|collapse| collapse.at < row.at) {
            collapse.noticed_at = notice(replay.clone(), collapse.at);
        }
        check_ins.extend(std::iter::from_fn(|| replay.run_until(row.at)));
        recording.play(row, &mut replay);
    }
    check_ins.extend(replay.clone().run_until(recording.end()));
    waiting.for_each(|collapse| collapse.noticed_at = notice(replay.clone(), collapse.at));
    Ok(Backtest { check_ins, collapses, replay })
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let zone = &options.time_zone;
    let recording = options.input.read(zone)?;
    let given = options
        .collapses
        .as_ref()
        .map(|path| times::read_list(path, zone, &recording).with_context(|| path.display().to_string()));
    let given = given.transpose()?;
    let mut settings = HomeSettings::default();
    (settings.time_zone, settings.sensitivity, settings.pets) =
        (Some(zone.to_string()), Some(options.sensitivity.clone()), Some(options.pets));
    if !options.json {
        let times = given.clone().unwrap_or_else(|| report::sample_collapses(&recording));
        return Ok(report::write(
            &mut io::stdout().lock(),
            &recording,
            &backtest(&recording, &settings, &times)?,
            zone,
        )?);
    }
    let Backtest { check_ins, collapses, replay } = backtest(&recording, &settings, &given.unwrap_or_default())?;
    let listed = |all: &[Disturbance]| {
        Vec::from_iter(all.iter().map(|one| json!({ "at": zone.rfc3339(one.at), "reasons": one.reasons })))
    };
    let night_trips: serde_json::Map<_, _> =
        replay.night_trips().map(|(date, trips)| (date.to_string(), json!(trips))).collect();
    let collapses: Vec<_> = collapses
        .iter()
        .map(|c| json!({ "at": zone.rfc3339(c.at), "noticed_at": c.noticed_at.map(|at| zone.rfc3339(at)) }))
        .collect();
    Ok(writeln!(
        io::stdout(),
        "{}",
        json!({ "signals": recording.signals().count(), "check_ins": listed(&check_ins), "collapses": collapses, "notices": listed(replay.notices()), "night_trips": night_trips })
    )?)
}

//! `porchlight sandbox --replay`: a recording, as Zigbee2MQTT messages, at the pace of a demo's clock.
//!
//! These messages carry no time, so the clock is moved only once the demo has taken the last of them.

use std::time::{Duration as Elapsed, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use porchlight_connectors::mqtt;
use porchlight_engine::{Timestamp, Zone};
use rumqttc::{AsyncClient, NetworkOptions, QoS};
use serde_json::{Value, json};
use time::Duration;
use url::Url;

use super::zigbee::{Bridge, DEVICES, Message};
use crate::backtest::{Input, recording::Recording, times};

/// Well inside the time after which a silent bridge is taken to be down.
const BEAT: Duration = Duration::minutes(4);
const PATIENCE: Elapsed = Elapsed::from_secs(30);
/// A broker may deliver the list of devices twice, so after it the count is left to settle.
const SETTLE: Elapsed = Elapsed::from_millis(200);
const COUNTER: &str = "porchlight_mqtt_messages_total ";

#[derive(Args)]
#[command(next_help_heading = "Replaying a recording")]
#[group(id = "recording")]
pub(super) struct Options {
    /// Publish this recording as a Zigbee2MQTT bridge would, to a demo that was started with --bridge
    #[arg(long, value_name = "FILE", requires = "mqtt_url")]
    pub(super) replay: Option<std::path::PathBuf>,
    /// The broker that the demo listens to
    #[arg(long, env = "PORCHLIGHT_MQTT_URL", value_name = "URL", hide_env_values = true)]
    mqtt_url: Option<Url>,
    /// The start of the bridge's topics
    #[arg(long, value_name = "PREFIX", default_value = "zigbee2mqtt")]
    bridge: String,
    /// The demo, whose clock is moved
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8700")]
    demo: Url,
    /// Leave out all rows after this time. Before it she answers each check-in "fine", and after it none
    #[arg(long, value_name = "TIME", requires = "replay")]
    collapse: Option<String>,
    /// Stop the clock here. Run it again with a later time to go on [default: the last row that is played]
    #[arg(long, value_name = "TIME", requires = "replay")]
    until: Option<String>,
    /// How to read a date such as 03/04/2026, if the file does not show it
    #[arg(long, value_name = "ORDER", requires = "replay")]
    date_order: Option<times::DateOrder>,
    /// Put a Home Assistant entity in a room, where its name does not say: binary_sensor.pir_2=kitchen
    #[arg(long, value_name = "ENTITY=ROOM", requires = "replay")]
    room: Vec<String>,
}

/// The broker and the demo, kept in step.
struct Stage<'a> {
    options: &'a Options,
    zone: &'a Zone,
    broker: AsyncClient,
    http: reqwest::Client,
    /// How many MQTT messages the demo has taken.
    taken: u64,
    now: Timestamp,
    beaten_at: Timestamp,
    collapse: Option<Timestamp>,
}

impl Stage<'_> {
    async fn clock(&mut self, request: Value) -> Result<()> {
        let url = self.options.demo.join("demo/clock")?;
        let moved =
            async { self.http.post(url).json(&request).send().await?.error_for_status()?.json::<Value>().await };
        let reply = moved.await.context("moving the demo's clock. Is it running at --demo?")?;
        self.now =
            times::Reader::new(self.zone, None, [""; 0].into_iter()).read(reply["now"].as_str().unwrap_or_default())?;
        Ok(())
    }

    async fn count(&self) -> Result<u64> {
        let response = self.http.get(self.options.demo.join("metrics")?).send().await?.error_for_status();
        let metrics = response
            .context("reading the demo's metrics. Start it with no public-url or metrics-token")?
            .text()
            .await?;
        Ok(metrics.lines().find_map(|line| line.strip_prefix(COUNTER)?.parse().ok()).unwrap_or(0))
    }

    async fn publish(&self, (topic, payload): &Message) -> Result<()> {
        let topic = format!("{}/{topic}", self.options.bridge);
        Ok(self.broker.publish(topic, QoS::AtMostOnce, false, payload.to_string()).await?)
    }

    /// Returns once the demo has taken them all.
    async fn send(&mut self, messages: &[Message]) -> Result<()> {
        for message in messages {
            self.publish(message).await?;
        }
        if messages.iter().any(|(topic, _)| topic == DEVICES) {
            tokio::time::sleep(SETTLE).await;
        }
        let (wanted, start) = (self.taken + messages.len() as u64, Instant::now());
        while self.taken < wanted {
            ensure!(start.elapsed() < PATIENCE, "the demo has stopped taking messages from the broker");
            self.taken = self.count().await?;
        }
        Ok(())
    }

    /// The demo may not have subscribed yet.
    async fn meet(&mut self, bridge: &Bridge<'_>) -> Result<()> {
        let (before, start) = (self.count().await?, Instant::now());
        while self.count().await? == before {
            ensure!(start.elapsed() < PATIENCE, "the demo hears nothing. Give both the same --mqtt-url and --bridge");
            self.publish(&bridge.state()).await?;
            tokio::time::sleep(SETTLE).await;
        }
        self.taken = self.count().await?;
        self.send(&bridge.introduction()).await
    }

    async fn pass_to(&mut self, end: Timestamp, bridge: &Bridge<'_>) -> Result<()> {
        // The demo gives its time to the second.
        while end - self.now >= Duration::SECOND {
            let collapse = self.collapse.filter(|&at| at - self.now >= Duration::SECOND);
            let next = end.min(self.beaten_at + BEAT * 2).min(collapse.unwrap_or(end));
            let is_well = self.collapse.is_none() || collapse.is_some();
            self.clock(json!({ "advance_to": self.zone.rfc3339(next), "she_is_fine": is_well })).await?;
            if self.now - self.beaten_at >= BEAT {
                self.beaten_at = self.now;
                self.send(&[bridge.state()]).await?;
            }
        }
        Ok(())
    }

    /// Returns how many rows it played, and how many were from before the demo's time.
    async fn play(&mut self, recording: &Recording, until: Timestamp) -> Result<(usize, usize)> {
        self.clock(json!({ "advance_minutes": 0 })).await?;
        if until < self.now {
            let day_before = self.zone.local(recording.start()).date() - Duration::DAY;
            bail!("the demo's clock is already past that. For the whole recording, start it with --date {day_before}");
        }
        let last = self.collapse.map_or(until, |collapse| collapse.min(until));
        let rows = &recording.rows[..recording.rows.partition_point(|row| row.at <= last)];
        let (past, coming) = rows.split_at(rows.partition_point(|row| row.at <= self.now));
        let mut bridge = Bridge::new(recording);
        past.iter().for_each(|row| drop(bridge.play(row)));
        self.beaten_at = self.now;
        self.meet(&bridge).await?;
        for row in coming {
            self.pass_to(row.at, &bridge).await?;
            self.send(&bridge.play(row)).await?;
        }
        self.pass_to(until, &bridge).await?;
        Ok((coming.len(), past.len()))
    }
}

pub(super) async fn run(options: &Options, file: std::path::PathBuf, zone: &Zone) -> Result<()> {
    mqtt::check_prefix(&options.bridge).context("--bridge")?;
    let recording = Input { file, date_order: options.date_order, room: options.room.clone() }.read(zone)?;
    if let Some(row) = recording.rows.iter().find(|row| !row.signal.is_health() && !row.signal.is_motion_or_door()) {
        bail!(
            "line {}: the simulated bridge has only motion and door sensors. Send other kinds to /demo/signal",
            row.line
        );
    }
    let time = |given: &Option<String>, flag: &'static str| {
        let read = |given: &str| times::Reader::new(zone, recording.date_order, [given].into_iter()).read(given);
        given.as_deref().map(read).transpose().context(flag)
    };
    let collapse = time(&options.collapse, "--collapse")?;
    let until = time(&options.until, "--until")?.or(collapse).unwrap_or(recording.end());

    let (broker, mut connection) =
        AsyncClient::new(mqtt::options(options.mqtt_url.as_ref().context("give --mqtt-url")?)?, 1024);
    let mut network = NetworkOptions::new();
    network.set_tcp_nodelay(true);
    connection.set_network_options(network);
    let (http, now) = (crate::server::local_client()?, Timestamp::default());
    let mut stage = Stage { options, zone, broker, http, taken: 0, now, beaten_at: now, collapse };
    let polling = async {
        loop {
            if let Err(fault) = connection.poll().await {
                return fault;
            }
        }
    };
    let (played, skipped) = tokio::select! {
        played = stage.play(&recording, until) => played?,
        fault = polling => return Err(fault).context("the broker at --mqtt-url"),
    };
    println!("Rows played: {played}. Rows from before the demo's time, and not played: {skipped}.");
    println!("The simulated clock stands at {}.", zone.rfc3339(stage.now));
    Ok(())
}

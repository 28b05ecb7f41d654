//! Sensors on an MQTT broker, through ring-mqtt or Zigbee2MQTT. Porchlight listens, and publishes only to
//! flash a lamp, ring a chime, or ask ring-mqtt for its names.

mod probe;
mod ring_mqtt;
mod zigbee;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use percent_encoding::percent_decode_str;
use porchlight_engine::{Engine, Form, HomeId, Link, LinkState, NewSensor, Observation, Report, Source, secret};
#[doc(hidden)]
pub use probe::{Heard, listen_for, try_out};
use rumqttc::{
    AsyncClient, ConnectionError, Event, MqttOptions, Packet, Publish, QoS, SubscribeReasonCode, TlsConfiguration,
    Transport,
};
use rustls_platform_verifier::ConfigVerifierExt;
use url::Url;

use crate::sense;

/// Zigbee2MQTT's list of devices is one message.
const LARGEST_MESSAGE: usize = 16 << 20;
/// How often links are looked for, the lease is renewed and a quiet bridge's heartbeat is given.
const ROUND: Duration = Duration::from_secs(5);
const LEASE: time::Duration = time::Duration::seconds(20);
/// Where ring-mqtt gives its sensors' names.
const DISCOVERY: &str = "homeassistant/binary_sensor/+/+/config";
/// On this it gives them again, as it would for a Home Assistant that has just started.
const ASK_FOR_NAMES: &str = "hass/status";

/// What a message says, in the engine's terms.
#[derive(Debug)]
enum News {
    Sensor(NewSensor),
    /// With no time and no hub yet.
    Report(Report),
    /// Whether the bridge is there.
    Bridge(bool),
}

/// Ring's cameras can be heard while its alarm is cut off, so they must not vouch for it.
fn cameras(prefix: &str) -> String {
    format!("{prefix}/cameras")
}

/// One linked topic prefix. It is the hub of its sensors.
struct Bridge {
    home: HomeId,
    link: Link,
    /// It has been heard on this connection, and has not said since that it is gone.
    is_heard: bool,
    /// ring-mqtt has been asked for its names.
    has_asked: bool,
    zigbee: zigbee::Network,
    ring: ring_mqtt::Location,
    /// The last occasion on which her attention was drawn.
    cued: String,
}

impl Bridge {
    fn state(&self) -> LinkState {
        if self.is_heard { LinkState::Working } else { LinkState::Silent }
    }

    /// Returns whether its state has changed.
    fn hear(&mut self, news: &[News], is_retained: bool) -> bool {
        let was_heard = self.is_heard;
        for item in news {
            match item {
                News::Bridge(is_up) => self.is_heard = *is_up,
                News::Report(_) if !is_retained => self.is_heard = true,
                _ => {}
            }
        }
        was_heard != self.is_heard
    }
}

pub struct Mqtt {
    engine: Engine,
    options: MqttOptions,
    /// This node's name, if others may be listening too.
    node: Option<String>,
}

/// A link names where a bridge publishes: `zigbee2mqtt`, or `ring`, or `ring/<location>`.
pub fn check_prefix(prefix: &str) -> Result<&str> {
    let prefix = prefix.trim_end_matches(['/', '#']);
    if prefix.is_empty() || prefix.contains(['+', '#', '\0']) {
        bail!("give the start of the bridge's topics, with no wildcard, such as zigbee2mqtt or ring");
    }
    Ok(prefix)
}

/// How to connect to a broker, under a new name.
#[doc(hidden)]
pub fn options(broker: &Url) -> Result<MqttOptions> {
    let host = broker.host_str().context("mqtt-url has no host")?;
    let is_encrypted = match broker.scheme() {
        "mqtt" => false,
        "mqtts" => true,
        _ => bail!("mqtt-url must begin with mqtt:// or mqtts://"),
    };
    let id: String =
        "porchlight".chars().chain(secret().chars().filter(char::is_ascii_alphanumeric).take(12)).collect();
    let mut options = MqttOptions::new(id, host, broker.port().unwrap_or(if is_encrypted { 8883 } else { 1883 }));
    options.set_keep_alive(Duration::from_secs(30)).set_max_packet_size(LARGEST_MESSAGE, LARGEST_MESSAGE);
    if !broker.username().is_empty() {
        let text = |part| percent_decode_str(part).decode_utf8_lossy();
        options.set_credentials(text(broker.username()), text(broker.password().unwrap_or_default()));
    }
    if is_encrypted {
        options.set_transport(Transport::Tls(TlsConfiguration::Rustls(Arc::new(
            rustls::ClientConfig::with_platform_verifier()?,
        ))));
    }
    Ok(options)
}

/// Says of every bridge that it is cut off, and why. If that cannot be stored, its heartbeat's lapse does the first.
#[doc(hidden)]
pub async fn note_all(engine: &Engine, state: LinkState) {
    let links = engine.whole_links(Source::Mqtt).await.unwrap_or_default();
    for (home, link) in links.into_iter().filter(|(_, link)| link.state != Some(state)) {
        let gone = |hub: String| {
            let mut report = sense::state(&Source::Mqtt.hub(&hub), Observation::Offline);
            report.occurred_at = engine.now();
            report
        };
        drop(engine.note_link(home, &link, state).await);
        drop(engine.report(home, &[cameras(&link.account), link.account].map(gone)).await);
    }
}

impl Mqtt {
    /// `broker` is `mqtt://user:password@host` or `mqtts://…`. Of several nodes, one listens at a time.
    pub fn new(engine: Engine, broker: &Url, is_one_of_several: bool) -> Result<Self> {
        Ok(Self { engine, options: options(broker)?, node: is_one_of_several.then(secret) })
    }

    /// Listens for ever, reconnecting as needed.
    pub async fn run(self) {
        let mut last_fault = String::new();
        loop {
            let mut bridges = BTreeMap::new();
            if let Err(fault) = self.listen(&mut bridges).await {
                if std::mem::replace(&mut last_fault, format!("{fault:#}")) != last_fault || !bridges.is_empty() {
                    tracing::error!("MQTT: {last_fault}. Trying again every {} s", ROUND.as_secs());
                }
                let is_refused = matches!(fault.downcast_ref(), Some(ConnectionError::ConnectionRefused(_)));
                note_all(&self.engine, if is_refused { LinkState::Refused } else { LinkState::Unreachable }).await;
            }
            tokio::time::sleep(ROUND).await;
        }
    }

    async fn is_listener(&self) -> Result<bool> {
        match &self.node {
            Some(node) => self.engine.hold("mqtt", node, LEASE).await,
            None => Ok(true),
        }
    }

    /// Returns when another node has taken over.
    async fn listen(&self, bridges: &mut BTreeMap<String, Bridge>) -> Result<()> {
        if !self.is_listener().await? {
            return Ok(());
        }
        let (client, mut connection) = AsyncClient::new(self.options.clone(), 64);
        // It must be polled all the while, or it misses its own keep-alive.
        let (sender, mut events) = tokio::sync::mpsc::channel(1024);
        let polling = async move {
            while sender.send(connection.poll().await?).await.is_ok() {}
            anyhow::Ok(())
        };
        let working = async {
            while !matches!(events.recv().await, Some(Event::Incoming(Packet::ConnAck(_))) | None) {}
            client.subscribe(DISCOVERY, QoS::AtLeastOnce).await?;
            let mut rounds = tokio::time::interval(ROUND);
            loop {
                // Matched outside: a pattern that failed in here would stop the listening until the next round.
                let event = tokio::select! { _ = rounds.tick() => None, Some(event) = events.recv() => Some(event) };
                match event {
                    None if !self.is_listener().await? => return Ok(()),
                    None => self.round(&client, bridges).await?,
                    Some(Event::Incoming(Packet::Publish(message))) => self.take(&client, bridges, &message).await?,
                    Some(Event::Incoming(Packet::SubAck(ack)))
                        if ack.return_codes.contains(&SubscribeReasonCode::Failure) =>
                    {
                        tracing::error!("the MQTT broker refused a subscription. Check this user's rights there");
                    }
                    Some(_) => {}
                }
            }
        };
        tokio::select! { ended = polling => ended, ended = working => ended }
    }

    async fn round(&self, client: &AsyncClient, bridges: &mut BTreeMap<String, Bridge>) -> Result<()> {
        let links = self.engine.whole_links(Source::Mqtt).await?;
        bridges
            .retain(|prefix, bridge| links.iter().any(|(home, link)| (*home, &link.account) == (bridge.home, prefix)));
        for (home, link) in links {
            let prefix = link.account.clone();
            let Some(bridge) = bridges.get_mut(&prefix) else {
                // The list of devices must come before what the broker has kept about each.
                for topic in ["bridge/devices", "#"] {
                    client.subscribe(format!("{prefix}/{topic}"), QoS::AtLeastOnce).await?;
                }
                client.subscribe(DISCOVERY, QoS::AtLeastOnce).await?;
                let zigbee = zigbee::Network::new(self.engine.now());
                let (ring, cued) = (Default::default(), String::new());
                bridges.insert(prefix, Bridge { home, link, is_heard: false, has_asked: false, zigbee, ring, cued });
                continue;
            };
            if let Some(is_up) = bridge.zigbee.is_up(self.engine.now()) {
                bridge.is_heard = is_up;
                self.tell(&prefix, home, vec![News::Bridge(is_up)], false).await?;
            }
            if link.state != Some(bridge.state()) {
                drop(self.engine.note_link(home, &link, bridge.state()).await);
            }
            self.draw_attention(client, &prefix, bridge).await?;
        }
        Ok(())
    }

    async fn draw_attention(&self, client: &AsyncClient, prefix: &str, bridge: &mut Bridge) -> Result<()> {
        if !bridge.zigbee.has_cues() {
            return Ok(());
        }
        let Some(cue) = self.engine.cue(bridge.home).await?.filter(|cue| cue.occasion != bridge.cued) else {
            return Ok(());
        };
        bridge.cued = cue.occasion;
        for (topic, message) in cue.devices.iter().filter_map(|device| bridge.zigbee.cue(device)) {
            // Never kept for later: by then there may be gas.
            client.publish(format!("{prefix}/{topic}"), QoS::AtMostOnce, false, message).await?;
        }
        Ok(())
    }

    async fn take(
        &self,
        client: &AsyncClient,
        bridges: &mut BTreeMap<String, Bridge>,
        message: &Publish,
    ) -> Result<()> {
        let named = message.topic.starts_with("homeassistant/").then(|| ring_mqtt::named(&message.payload)).flatten();
        let topic = named.as_ref().map_or(&message.topic, |(topic, _)| topic);
        let is_its = |prefix: &str| topic.strip_prefix(prefix).is_some_and(|rest| rest.starts_with('/'));
        // The longest prefix comes last.
        let Some((prefix, bridge)) = bridges.iter_mut().rfind(|(prefix, _)| is_its(prefix)) else { return Ok(()) };
        let news = if let Some((_, sensor)) = &named {
            vec![News::Sensor(sensor.clone())]
        } else if let Some(news) = bridge.ring.read(topic, &message.payload) {
            if !std::mem::replace(&mut bridge.has_asked, true) {
                client.publish(ASK_FOR_NAMES, QoS::AtMostOnce, false, "online").await?;
            }
            news
        } else {
            bridge.zigbee.read(&topic[prefix.len() + 1..], &message.payload, message.retain, self.engine.now())
        };
        if bridge.hear(&news, message.retain) {
            // The next round says it again.
            drop(self.engine.note_link(bridge.home, &bridge.link, bridge.state()).await);
        }
        let hub = if ring_mqtt::is_apart_from_the_alarm(topic) { cameras(prefix) } else { prefix.clone() };
        // One home that cannot be written must not cut the others off.
        if let Err(fault) = self.tell(&hub, bridge.home, news, message.retain).await {
            tracing::error!(home = %bridge.home, "an MQTT message was not stored: {fault:#}");
        }
        metrics::counter!("porchlight_mqtt_messages_total").increment(1);
        Ok(())
    }

    /// `hub` is a prefix, or a part of what is under one.
    async fn tell(&self, hub: &str, home: HomeId, news: Vec<News>, is_retained: bool) -> Result<()> {
        let (hub, now) = (Source::Mqtt.hub(hub), self.engine.now());
        let (mut sensors, mut reports) = (Vec::new(), Vec::new());
        for item in news {
            match item {
                News::Sensor(mut sensor) => {
                    sensor.hub = Some(hub.clone());
                    sensors.push(sensor);
                }
                News::Bridge(is_up) => {
                    let mut beat =
                        Report::new(&hub, if is_up { Observation::Online } else { Observation::Offline }, now);
                    beat.form = Form::Heartbeat;
                    reports.push(beat);
                }
                // A press or a ring that the broker has kept is old.
                News::Report(report) if is_retained && matches!(report.form, Form::Event | Form::Recalled) => {}
                News::Report(mut report) => {
                    (report.occurred_at, report.hub) = (now, Some(hub.clone()));
                    report.form = if is_retained { Form::Found } else { report.form };
                    reports.push(report);
                }
            }
        }
        if !sensors.is_empty() {
            self.engine.discover(home, &sensors).await?;
        }
        if !reports.is_empty() {
            self.engine.report(home, &reports).await?;
        }
        Ok(())
    }
}

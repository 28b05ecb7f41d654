//! Sensors on an MQTT broker, through ring-mqtt or Zigbee2MQTT. Porchlight only listens.

mod ring_mqtt;
mod zigbee;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use percent_encoding::percent_decode_str;
use porchlight_engine::{Engine, Form, Hazard, HomeId, NewSensor, Observation, Report, Source, secret};
use rumqttc::{
    AsyncClient, Event, MqttOptions, Packet, Publish, QoS, SubscribeReasonCode, TlsConfiguration, Transport,
};
use rustls_platform_verifier::ConfigVerifierExt;
use url::Url;

/// Zigbee2MQTT's list of devices is one message.
const LARGEST_MESSAGE: usize = 16 << 20;
/// How often links are looked for, the lease is renewed and a quiet bridge's heartbeat is given.
const ROUND: Duration = Duration::from_secs(5);
const LEASE: time::Duration = time::Duration::seconds(20);
/// Where ring-mqtt gives its sensors' names.
const DISCOVERY: &str = "homeassistant/binary_sensor/+/+/config";
const LOW_BATTERY: f64 = 15.0;

/// What a message says, in the engine's terms.
#[derive(Debug)]
enum News {
    Sensor(NewSensor),
    State {
        device: String,
        observation: Observation,
        battery_low: Option<bool>,
    },
    Rang(String),
    Hazard(String, Hazard),
    /// Whether the bridge is there.
    Bridge(bool),
}

fn state(device: &str, observation: Observation) -> News {
    News::State { device: device.to_owned(), observation, battery_low: None }
}

/// One linked topic prefix. It is the hub of its sensors.
struct Bridge {
    home: HomeId,
    zigbee: zigbee::Network,
    ring: ring_mqtt::Location,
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
            if let Err(fault) = self.listen(&mut bridges).await.map_err(|fault| format!("{fault:#}")) {
                if fault != last_fault || !bridges.is_empty() {
                    tracing::error!("MQTT: {fault}. Trying again every {} s", ROUND.as_secs());
                }
                last_fault = fault;
                for (prefix, bridge) in &bridges {
                    // If this cannot be stored either, the heartbeat's lapse says the same.
                    drop(self.tell(prefix, bridge.home, vec![News::Bridge(false)], false).await);
                }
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
                tokio::select! {
                                    _ = rounds.tick() => match self.is_listener().await? {
                                        true => self.round(&client, bridges).await?,
                                        false => return Ok(()),
                                    },
                                    // Matched inside the arm: a pattern that fails out here would stop the listening until the next round.
                Some(event) = events.recv() => match event {
                                        Event::Incoming(Packet::Publish(message)) => self.take(bridges, &message).await?,
                                        Event::Incoming(Packet::SubAck(ack)) if ack.return_codes.contains(&SubscribeReasonCode::Failure) => {
                                            tracing::error!("the MQTT broker refused a subscription. Check this user's rights there");
                                        }
                                        _ => {}
                                    },
                                }
            }
        };
        tokio::select! { ended = polling => ended, ended = working => ended }
    }

    async fn round(&self, client: &AsyncClient, bridges: &mut BTreeMap<String, Bridge>) -> Result<()> {
        let links = self.engine.links(Source::Mqtt).await?;
        bridges.retain(|prefix, bridge| links.contains(&(bridge.home, prefix.clone())));
        for (home, prefix) in links {
            match bridges.get(&prefix) {
                // Zigbee2MQTT has a last will, so while the broker holds no such thing it is there.
                Some(bridge) if bridge.zigbee.is_up => {
                    self.tell(&prefix, home, vec![News::Bridge(true)], false).await?
                }
                Some(_) => {}
                None => {
                    // The list of devices must come before what the broker has kept about each.
                    for topic in ["bridge/devices", "#"] {
                        client.subscribe(format!("{prefix}/{topic}"), QoS::AtLeastOnce).await?;
                    }
                    client.subscribe(DISCOVERY, QoS::AtLeastOnce).await?;
                    bridges.insert(prefix, Bridge { home, zigbee: Default::default(), ring: Default::default() });
                }
            }
        }
        Ok(())
    }

    async fn take(&self, bridges: &mut BTreeMap<String, Bridge>, message: &Publish) -> Result<()> {
        let named = message.topic.starts_with("homeassistant/").then(|| ring_mqtt::named(&message.payload)).flatten();
        let topic = named.as_ref().map_or(&message.topic, |(topic, _)| topic);
        let is_its = |prefix: &str| topic.strip_prefix(prefix).is_some_and(|rest| rest.starts_with('/'));
        // The longest prefix comes last.
        let Some((prefix, bridge)) = bridges.iter_mut().rfind(|(prefix, _)| is_its(prefix)) else { return Ok(()) };
        let news = match &named {
            Some((_, sensor)) => vec![News::Sensor(sensor.clone())],
            None => bridge
                .ring
                .read(topic, &message.payload)
                .unwrap_or_else(|| bridge.zigbee.read(&topic[prefix.len() + 1..], &message.payload)),
        };
        // One home that cannot be written must not cut the others off.
        if let Err(fault) = self.tell(prefix, bridge.home, news, message.retain).await {
            tracing::error!(home = %bridge.home, "an MQTT message was not stored: {fault:#}");
        }
        metrics::counter!("porchlight_mqtt_messages_total").increment(1);
        Ok(())
    }

    async fn tell(&self, prefix: &str, home: HomeId, news: Vec<News>, is_retained: bool) -> Result<()> {
        let (hub, now, mut reports) = (format!("mqtt/{prefix}"), self.engine.now(), Vec::new());
        let mut report = |device: String, observation, form, battery_low| {
            let mut report = Report::new(&device, observation, now);
            (report.form, report.battery_low, report.hub) =
                (form, battery_low, Some(hub.clone()).filter(|hub| *hub != device));
            reports.push(report);
        };
        for item in news {
            match item {
                News::Sensor(mut sensor) => {
                    sensor.hub = Some(hub.clone());
                    self.engine.discover(home, &[sensor]).await?;
                }
                News::Hazard(device, hazard) => _ = self.engine.warn(home, &device, hazard).await?,
                News::Bridge(is_up) => report(
                    hub.clone(),
                    if is_up { Observation::Online } else { Observation::Offline },
                    Form::Heartbeat,
                    None,
                ),
                News::Rang(device) if !is_retained => report(device, Observation::Doorbell, Form::Recalled, None),
                News::Rang(_) => {}
                News::State { device, observation, battery_low } => {
                    report(device, observation, if is_retained { Form::Found } else { Form::State }, battery_low)
                }
            }
        }
        if !reports.is_empty() {
            self.engine.report(home, &reports).await?;
        }
        Ok(())
    }
}

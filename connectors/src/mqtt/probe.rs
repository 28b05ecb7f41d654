//! A brief look at a broker, for whoever is setting it up.

use std::{collections::BTreeSet, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use rumqttc::{AsyncClient, ConnectReturnCode, ConnectionError, Event, EventLoop, Packet, QoS};
use tokio::time::timeout;
use url::Url;

use super::options;

const CONNECT_WITHIN: Duration = Duration::from_secs(10);
/// What the broker has kept comes at once.
const LISTEN_FOR: Duration = Duration::from_secs(2);
const ANY_BRIDGE: &str = "+/bridge/devices";

#[derive(Debug, PartialEq)]
pub enum Heard {
    Something,
    /// With the prefixes of any Zigbee2MQTT that is there.
    Nothing(Vec<String>),
}

async fn connect(broker: &Url) -> Result<(AsyncClient, EventLoop)> {
    let (client, mut events) = AsyncClient::new(options(broker)?, 8);
    match timeout(CONNECT_WITHIN, events.poll()).await.context("no reply in time")? {
        Ok(_) => Ok((client, events)),
        Err(ConnectionError::ConnectionRefused(
            ConnectReturnCode::NotAuthorized | ConnectReturnCode::BadUserNamePassword,
        )) => bail!("it refuses that user name or password"),
        Err(error) => Err(anyhow!("{}", anyhow::Error::from(error).root_cause())),
    }
}

pub async fn try_out(broker: &Url) -> Result<()> {
    connect(broker).await.map(drop)
}

pub async fn listen_for(broker: &Url, prefix: &str) -> Result<Heard> {
    let ((client, mut events), mut others) = (connect(broker).await?, BTreeSet::new());
    client.subscribe(format!("{prefix}/#"), QoS::AtMostOnce).await?;
    client.subscribe(ANY_BRIDGE, QoS::AtMostOnce).await?;
    let listening = async {
        loop {
            let Event::Incoming(Packet::Publish(message)) = events.poll().await? else { continue };
            if message.topic.starts_with(&format!("{prefix}/")) {
                return Ok(Heard::Something);
            }
            others.extend(message.topic.split('/').next().map(str::to_owned));
        }
    };
    let heard = timeout(LISTEN_FOR, listening).await;
    heard.unwrap_or(Ok(Heard::Nothing(others.into_iter().collect())))
}

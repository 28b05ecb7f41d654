//! Notifications with buttons, through Home Assistant's phone app.

use async_trait::async_trait;
use porchlight_engine::{Channel, Courier, Letter, Loudness, Outcome};
use serde_json::{Value, json};
use url::Url;

use super::{HomeAssistant, courier::unsent, socket::Socket};
use crate::link_url;

const BUTTON: &str = "PORCHLIGHT:";
const ITS_LOGGER: &str = "homeassistant.components.mobile_app.notify";
/// Within the minute that a courier has.
const TIMEOUT: std::time::Duration = std::time::Duration::from_secs(50);

pub(super) struct App {
    pub(super) server: HomeAssistant,
    pub(super) public_url: Url,
}

/// The reply and the ticket, if this action is one of our buttons.
pub(super) fn pressed(action: &str) -> Option<(&str, &str)> {
    action.strip_prefix(BUTTON)?.split_once(':')
}

/// When it last logged that a notification did not go.
async fn last_failure(socket: &mut Socket) -> Result<f64, Outcome> {
    let log = socket.try_ask(json!({ "type": "system_log/list" })).await.map_err(unsent)?.unwrap_or_default();
    let own = log.as_array().into_iter().flatten().filter(|entry| entry["name"] == ITS_LOGGER);
    Ok(own.filter_map(|entry| entry["timestamp"].as_f64()).fold(0.0, f64::max))
}

impl App {
    /// Android reads the first keys of each loudness, and an iPhone reads `push`.
    fn data(&self, letter: &Letter) -> Value {
        let mut data = match letter.loudness {
            Loudness::Silent => {
                json!({ "channel": "Porchlight news", "importance": "low", "push": { "interruption-level": "passive" } })
            }
            Loudness::Normal => json!({ "channel": "Porchlight", "ttl": 3600, "priority": "high" }),
            Loudness::High => json!({
                "channel": "Porchlight alerts", "importance": "high", "ttl": 3600, "priority": "high",
                "push": { "interruption-level": "time-sensitive" },
            }),
            Loudness::Urgent => json!({
                "channel": "alarm_stream", "importance": "high", "ttl": 3600, "priority": "high",
                "push": { "interruption-level": "critical", "sound": { "name": "default", "critical": 1, "volume": 1.0 } },
            }),
        };
        // A repeat replaces the first on the phone.
        data["tag"] = letter.id.clone().into();
        let buttons = letter.buttons.iter().filter_map(|button| {
            Some(json!({ "action": format!("{BUTTON}{}:{}", button.reply, letter.ticket.as_ref()?), "title": button.label }))
        });
        data["actions"] = buttons.collect();
        if let Some(url) = link_url(&self.public_url, letter) {
            (data["clickAction"], data["url"]) = (url.clone().into(), url.into());
        }
        data
    }

    /// The call succeeds even with the internet down. Only its log shows that the notification never left.
    async fn notify(&self, letter: &Letter) -> Result<Outcome, Outcome> {
        let (server, entities, secret) = self.server.way_in(&letter.channel)?;
        let mut socket = Socket::open(&self.server.client, server, secret).await.map_err(unsent)?;
        let call = json!({
            "type": "call_service", "domain": "notify", "service": entities[0].strip_prefix("notify."),
            "service_data": { "title": letter.title, "message": letter.text, "data": self.data(letter) },
        });
        let before = last_failure(&mut socket).await?;
        if socket.try_ask(call).await.map_err(unsent)?.is_none() {
            return Err(Outcome::Failed {
                cause: "Home Assistant does not have that phone, or cannot reach it".into(),
            });
        }
        if last_failure(&mut socket).await? > before {
            return Err(Outcome::Retry { cause: "Home Assistant could not pass it on".into(), after: None });
        }
        Ok(Outcome::Delivered)
    }
}

#[async_trait]
impl Courier for App {
    fn admit(&self, channel: Channel) -> Result<Channel, String> {
        self.server.admit(channel)
    }

    async fn send(&self, letter: &Letter) -> Outcome {
        match tokio::time::timeout(TIMEOUT, self.notify(letter)).await {
            Ok(Ok(outcome) | Err(outcome)) => outcome,
            Err(_) => Outcome::Retry { cause: "no reply in time".into(), after: None },
        }
    }
}

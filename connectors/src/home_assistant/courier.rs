//! Speaking in her home through Home Assistant: an Echo announces, and a voice satellite asks and listens.
//!
//! A channel holds its own server, entity and token, so one home cannot speak in another.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use porchlight_engine::{Channel, ChannelKind, Courier, Letter, Outcome};
use reqwest::{Client, StatusCode};
use serde_json::{Value, json};

use crate::{AllowedHosts, http, markup, providers::Provider};

/// A satellite's call returns only when it has spoken and listened.
const SPEAKING_TIME: Duration = Duration::from_secs(55);

pub(crate) const PROVIDER: Provider = Provider::new("Home Assistant", &[], |given| {
    let courier = Arc::new(HomeAssistant { client: given.client.clone(), hosts: given.hosts.clone() });
    Ok(vec![(ChannelKind::Echo, courier.clone()), (ChannelKind::Satellite, courier)])
});

pub struct HomeAssistant {
    pub client: Client,
    pub hosts: AllowedHosts,
}

/// The server's address and the entity.
fn parts(channel: &Channel) -> Result<(&str, &str), String> {
    let domain = if channel.kind == ChannelKind::Echo { "notify" } else { "assist_satellite" };
    let is_name = |name: &str| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
    };
    let is_entity = |entity: &str| entity.split_once('.').is_some_and(|(given, name)| given == domain && is_name(name));
    let parts = channel.address.rsplit_once('/').filter(|(_, entity)| is_entity(entity));
    parts.ok_or(format!(
        "Give Home Assistant's address and then the entity, such as http://homeassistant.local:8123/{domain}.kitchen."
    ))
}

impl HomeAssistant {
    async fn speak(&self, letter: &Letter) -> Result<Outcome, Outcome> {
        self.hosts.recheck(&letter.channel.address)?;
        let (server, entity) =
            parts(&letter.channel).map_err(|_| Outcome::Failed { cause: "the address is not valid".into() })?;
        let token = letter.channel.secret.as_deref().unwrap_or_default();
        // A service call succeeds even if its speaker is missing or unplugged.
        let found = http::send(self.client.get(format!("{server}/api/states/{entity}")).bearer_auth(token)).await?;
        if found.json::<Value>().await.is_ok_and(|found| found["state"] == "unavailable") {
            return Err(Outcome::Failed { cause: "the speaker is unavailable".into() });
        }
        let asks = letter.channel.kind == ChannelKind::Satellite && !letter.buttons.is_empty();
        let (service, body) = match letter.channel.kind {
            // An Echo reads its message as SSML.
            ChannelKind::Echo => {
                ("notify/send_message", json!({ "entity_id": entity, "message": markup::escape(&letter.text) }))
            }
            // With no sentences to match, her own words come back, and the engine reads them.
            _ if asks => (
                "assist_satellite/ask_question?return_response",
                json!({ "entity_id": entity, "question": letter.text }),
            ),
            _ => ("assist_satellite/announce", json!({ "entity_id": entity, "message": letter.text })),
        };
        let request = self.client.post(format!("{server}/api/services/{service}")).timeout(SPEAKING_TIME).json(&body);
        let response = match request.bearer_auth(token).send().await {
            Err(error) if asks && error.is_timeout() && !error.is_connect() => return Ok(Outcome::Unconfirmed),
            response => response.map_err(http::unreachable)?,
        };
        // Silence comes back as the same error as a fault, so it is not known whether she was asked.
        if asks && response.status() == StatusCode::INTERNAL_SERVER_ERROR {
            return Ok(Outcome::Unconfirmed);
        }
        http::failure(&response).map_or(Ok(()), Err)?;
        if !asks {
            return Ok(Outcome::Delivered);
        }
        let reply: Value = response.json().await.unwrap_or_default();
        let words = reply["service_response"]["sentence"].as_str().filter(|words| !words.trim().is_empty());
        Ok(words.map_or(Outcome::Unconfirmed, |words| Outcome::Answered(words.to_owned())))
    }
}

#[async_trait]
impl Courier for HomeAssistant {
    fn admit(&self, channel: Channel) -> Result<Channel, String> {
        parts(&channel)?;
        self.hosts.check(&channel.address)?;
        channel
            .secret
            .as_ref()
            .filter(|token| !token.is_empty())
            .ok_or("Give a long-lived access token from Home Assistant as the secret.")?;
        Ok(channel)
    }

    async fn send(&self, letter: &Letter) -> Outcome {
        self.speak(letter).await.unwrap_or_else(|failure| failure)
    }
}

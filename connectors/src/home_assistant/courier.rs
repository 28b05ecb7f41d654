//! Speaking in her home through Home Assistant: an Echo or a speaker announces, and a voice satellite asks and listens.
//!
//! A channel names its own server, and its secret is its own or its home's, so one home cannot speak in another.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use porchlight_engine::{Channel, ChannelKind, Courier, Letter, Outcome};
use reqwest::{Client, RequestBuilder, StatusCode};
use serde_json::{Value, json};

use super::{
    app::App,
    sign_in::{self, Refused},
};
use crate::{AllowedHosts, http, markup, providers::Provider};

/// A satellite's call returns only when it has spoken and listened.
const SPEAKING_TIME: Duration = Duration::from_secs(55);

pub(crate) const PROVIDER: Provider = Provider::new("Home Assistant", &[], |given, _| {
    let speakers = || HomeAssistant { client: given.client.clone(), hosts: given.hosts.clone() };
    Ok(vec![
        // She answers by asking Alexa, which calls this server.
        (ChannelKind::Echo, given.answered_here(Arc::new(speakers()))),
        (ChannelKind::Satellite, Arc::new(speakers())),
        (ChannelKind::Speaker, Arc::new(speakers())),
        (ChannelKind::App, Arc::new(App { server: speakers(), public_url: given.public_url.clone() })),
    ])
});

pub struct HomeAssistant {
    pub client: Client,
    pub hosts: AllowedHosts,
}

/// The server's address, and what follows it: one entity or, for a speaker, it and its voice.
fn parts(channel: &Channel) -> Result<(&str, Vec<&str>), String> {
    let example = match channel.kind {
        ChannelKind::Echo => "notify.kitchen_announce",
        ChannelKind::Speaker => "media_player.kitchen+tts.piper",
        ChannelKind::App => "notify.mobile_app_phone",
        _ => "assist_satellite.kitchen",
    };
    let is_name = |name: &str| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_')
    };
    let domains = |entities: &'_ str| -> Option<Vec<String>> {
        let each = entities.split('+').map(|entity| entity.split_once('.').filter(|(_, name)| is_name(name)));
        each.map(|entity| entity.map(|(domain, _)| domain.to_owned())).collect()
    };
    let parts = channel.address.rsplit_once('/').filter(|(_, entities)| domains(entities) == domains(example));
    parts.map(|(server, entities)| (server, entities.split('+').collect())).ok_or(format!(
        "Give Home Assistant's address and then the entity, such as http://homeassistant.local:8123/{example}. \
         Its port may be 80."
    ))
}

/// One letter's way in.
struct Session<'a> {
    client: &'a Client,
    server: &'a str,
    entities: Vec<&'a str>,
    token: String,
}

impl Session<'_> {
    fn call(&self, service: &str, body: &Value) -> RequestBuilder {
        self.client.post(format!("{}/api/services/{service}", self.server)).bearer_auth(&self.token).json(body)
    }

    /// A service call succeeds even if its speaker is missing or unplugged.
    async fn check_entities(&self) -> Result<(), Outcome> {
        for entity in &self.entities {
            let request = self.client.get(format!("{}/api/states/{entity}", self.server)).bearer_auth(&self.token);
            if http::send(request).await?.json::<Value>().await.is_ok_and(|found| found["state"] == "unavailable") {
                return Err(Outcome::Failed { cause: "the speaker is unavailable".into() });
            }
        }
        Ok(())
    }

    async fn announce(&self, letter: &Letter) -> Result<Outcome, Outcome> {
        let (entity, text) = (self.entities[0], &letter.text);
        let (service, body) = match letter.channel.kind {
            // An Echo reads its message as SSML.
            ChannelKind::Echo => {
                ("notify/send_message", json!({ "entity_id": entity, "message": markup::escape(text) }))
            }
            // Her words must not stay in its cache.
            ChannelKind::Speaker => (
                "tts/speak",
                json!({ "entity_id": self.entities[1], "media_player_entity_id": entity, "message": text, "cache": false }),
            ),
            _ => ("assist_satellite/announce", json!({ "entity_id": entity, "message": text })),
        };
        http::send(self.call(service, &body).timeout(SPEAKING_TIME)).await.map(|_| Outcome::Delivered)
    }

    /// With no sentences to match, her own words come back, and the engine reads them.
    async fn ask(&self, letter: &Letter) -> Result<Outcome, Outcome> {
        let body = json!({ "entity_id": self.entities[0], "question": letter.text });
        let request = self.call("assist_satellite/ask_question?return_response", &body).timeout(SPEAKING_TIME);
        let response = match request.send().await {
            Err(error) if error.is_timeout() && !error.is_connect() => return Ok(Outcome::Unconfirmed),
            response => response.map_err(http::unreachable)?,
        };
        let (status, failure) = (response.status(), http::failure(&response));
        let reply: Value = response.json().await.unwrap_or_default();
        if status == StatusCode::INTERNAL_SERVER_ERROR {
            let is_busy = reply["message"] == "";
            // Silence comes back as the same error as a fault, so it is not known whether she was asked.
            return Ok(if is_busy {
                Outcome::Retry { cause: "the satellite is busy".into(), after: None }
            } else {
                Outcome::Unconfirmed
            });
        }
        failure.map_or(Ok(()), Err)?;
        let words = reply["service_response"]["sentence"].as_str().filter(|words| !words.trim().is_empty());
        Ok(words.map_or(Outcome::Unconfirmed, |words| Outcome::Answered(words.to_owned())))
    }
}

/// What a failure to sign in means for a letter.
pub(super) fn unsent(fault: anyhow::Error) -> Outcome {
    if fault.is::<Refused>() {
        return Outcome::Failed { cause: "Home Assistant refuses the sign-in".into() };
    }
    Outcome::Retry { cause: "the connection failed".into(), after: None }
}

impl HomeAssistant {
    /// A channel's server, entities and secret, if it may still be used.
    pub(super) fn way_in<'a>(&self, channel: &'a Channel) -> Result<(&'a str, Vec<&'a str>, &'a str), Outcome> {
        let failed = |cause: &str| Outcome::Failed { cause: cause.into() };
        self.hosts.recheck(&channel.address)?;
        let (server, entities) = parts(channel).map_err(|_| failed("the address is not valid"))?;
        Ok((
            server,
            entities,
            channel.secret.as_deref().ok_or_else(|| failed("its Home Assistant is no longer linked"))?,
        ))
    }

    async fn speak(&self, letter: &Letter) -> Result<Outcome, Outcome> {
        let (server, entities, secret) = self.way_in(&letter.channel)?;
        let token = sign_in::access_token(&self.client, server, secret).await.map_err(unsent)?;
        let session = Session { client: &self.client, server, entities, token };
        session.check_entities().await?;
        if letter.channel.kind == ChannelKind::Satellite && !letter.buttons.is_empty() {
            return session.ask(letter).await;
        }
        session.announce(letter).await
    }
}

#[async_trait]
impl Courier for HomeAssistant {
    fn admit(&self, channel: Channel) -> Result<Channel, String> {
        parts(&channel)?;
        self.hosts.check(&channel.address)?;
        channel.secret.as_ref().filter(|token| !token.is_empty()).ok_or(
            "Connect Home Assistant on the Sensors page, or give a long-lived access token from it as the secret.",
        )?;
        Ok(channel)
    }

    async fn send(&self, letter: &Letter) -> Outcome {
        self.speak(letter).await.unwrap_or_else(|failure| failure)
    }
}

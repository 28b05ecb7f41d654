//! Push notifications with answer buttons, through an ntfy server.

mod allowance;
mod replies;

use std::{collections::HashSet, sync::Arc};

use anyhow::Context;
use async_trait::async_trait;
use porchlight_engine::{Channel, ChannelKind, Courier, Engine, Letter, Loudness, Outcome, secret};
use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::Url;

use crate::{
    answer_url, http, link_url,
    providers::{Given, Provider, Setting, with_scheme},
    text_with_link, under,
};

/// ntfy refuses a message over 4,096 bytes, and a fourth button.
const LONGEST_MESSAGE: usize = 4000;
const MOST_BUTTONS: usize = 3;
const LONGEST_TOPIC: usize = 64;
/// Without a token, the topic's name is all that keeps strangers out.
const SHORTEST_OPEN_TOPIC: usize = 24;
const FEWEST_DIFFERENT_CHARACTERS: usize = 12;

const SERVER: Setting = Setting::new("ntfy-url", "URL", "The ntfy server, such as https://ntfy.sh")
    .completed_by(|typed| with_scheme("https", typed));
const TOKEN: Setting = Setting::new("ntfy-token", "TOKEN", "Its access token, if its topics are protected").secret();

pub(crate) const PROVIDER: Provider = Provider {
    try_out: |given| Box::pin(try_out(given)),
    listeners: |given| {
        let replies = |ntfy| Arc::new(replies::Replies { ntfy, is_needed: !given.is_public() }) as _;
        Ok(Vec::from_iter(Ntfy::of(given)?.map(replies)))
    },
    ..Provider::new("ntfy", &[SERVER, TOKEN], |given, engine| {
        let sender = |ntfy| Sender { ntfy, engine: engine.clone(), is_public: given.is_public() };
        Ok(Vec::from_iter(Ntfy::of(given)?.map(|ntfy| (ChannelKind::Ntfy, Arc::new(sender(ntfy)) as _))))
    })
};

/// Publishes to a topic that nobody has, since a server may let anyone read and nobody write.
async fn try_out(given: &Given) -> anyhow::Result<()> {
    let message = json!({ "topic": format!("porchlight-{}", secret()), "message": "A test of the settings" });
    let ntfy = Ntfy::of(given)?.context("give its address")?;
    let published = http::tried(ntfy.publish(&message), "error").await?;
    anyhow::ensure!(published["event"] == "message", "it answers, but not as ntfy does");
    // Each message would go there whole, with its reader's topic and its answer link.
    anyhow::ensure!(published["topic"] == message["topic"], "that address ends in a topic. Give only the server");
    anyhow::ensure!(given.is_public() || replies::may_phones_post(&ntfy).await?, replies::REFUSED);
    Ok(())
}

pub struct Ntfy {
    pub client: Client,
    pub server: Url,
    pub token: Option<String>,
    pub public_url: Url,
}

impl Ntfy {
    fn of(given: &Given) -> anyhow::Result<Option<Self>> {
        let (client, token, public_url) = (given.client.clone(), given.text(&TOKEN), given.public_url.clone());
        Ok(given.url(&SERVER)?.map(|server| Self { client, server, token, public_url }))
    }

    fn signed(&self, request: RequestBuilder) -> RequestBuilder {
        match &self.token {
            Some(token) => request.bearer_auth(token),
            None => request,
        }
    }

    fn publish(&self, message: &Value) -> RequestBuilder {
        self.signed(self.client.post(self.server.clone()).json(message))
    }

    /// Sends a letter whose buttons post to `url`, with what `body` makes of each one's reply.
    async fn push(&self, letter: &Letter, url: Option<String>, body: impl Fn(&str) -> String) -> Outcome {
        let headers = json!({ "Content-Type": "application/x-www-form-urlencoded" });
        let actions = letter.buttons.iter().take(MOST_BUTTONS).filter_map(|button| {
            let (url, body) = (url.as_ref()?, body(button.reply));
            Some(json!({ "action": "http", "label": button.label, "url": url, "body": body, "headers": headers, "clear": true }))
        });
        let text = text_with_link(&self.public_url, letter);
        let mut message = json!({
            "topic": letter.channel.address,
            "title": letter.title,
            "message": text[..text.floor_char_boundary(LONGEST_MESSAGE)],
            "priority": match letter.loudness {
                Loudness::Silent => 2,
                Loudness::Normal => 3,
                Loudness::High => 4,
                Loudness::Urgent => 5,
            },
            // A repeat replaces the first on the phone.
            "sequence_id": hex::encode(&Sha256::digest(&letter.id)[..16]),
            "actions": actions.collect::<Vec<_>>(),
        });
        if let Some(url) = link_url(&self.public_url, letter) {
            message["click"] = url.into();
        }
        let request = self.publish(&message);
        http::send(request).await.map_or_else(|failure| failure, |_| Outcome::Delivered)
    }
}

/// ntfy as this server uses it: every answer is confirmed, and routine letters are rationed.
struct Sender {
    ntfy: Ntfy,
    engine: Engine,
    is_public: bool,
}

#[async_trait]
impl Courier for Sender {
    fn admit(&self, channel: Channel) -> Result<Channel, String> {
        self.ntfy.admit(channel)
    }

    async fn send(&self, letter: &Letter) -> Outcome {
        if letter.is_routine() && allowance::is_too_low(&self.ntfy, letter).await {
            tracing::warn!(home = %letter.home, "a routine message was held back, to keep ntfy's daily allowance for alerts");
            return Outcome::Unconfirmed;
        }
        let Some(ticket) = letter.ticket.as_ref().filter(|_| !self.is_public) else {
            let url = answer_url(&self.ntfy.public_url, letter);
            return self.ntfy.push(letter, url, |reply| format!("reply={reply}&confirm=true")).await;
        };
        // An alert must go even if its buttons cannot work.
        let url = replies::open_topic(&self.engine, letter).await.map(|topic| under(&self.ntfy.server, &topic));
        let url = url.inspect_err(|fault| tracing::error!("a message has no buttons: {fault:#}")).ok();
        self.ntfy.push(letter, url, |reply| replies::press(reply, ticket)).await
    }
}

#[async_trait]
impl Courier for Ntfy {
    fn admit(&self, channel: Channel) -> Result<Channel, String> {
        let topic =
            if channel.address.is_empty() { format!("porchlight-{}", secret()) } else { channel.address.clone() };
        if topic.len() > LONGEST_TOPIC
            || !topic.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        {
            return Err(format!("An ntfy topic is up to {LONGEST_TOPIC} letters, digits, hyphens and underscores."));
        }
        let variety = topic.bytes().collect::<HashSet<_>>().len();
        if self.token.is_none() && (topic.len() < SHORTEST_OPEN_TOPIC || variety < FEWEST_DIFFERENT_CHARACTERS) {
            return Err("Anyone who guessed that topic could read it. Leave it empty for a long, random one.".into());
        }
        Ok(Channel { address: topic, secret: None, ..channel })
    }

    async fn send(&self, letter: &Letter) -> Outcome {
        self.push(letter, answer_url(&self.public_url, letter), |reply| format!("reply={reply}")).await
    }
}

//! Long polling for what people write.
//!
//! Invariant: an update is confirmed, by asking for those after it, only once the engine has committed it.

use std::{convert::Infallible, time::Duration};

use anyhow::{Context, Result, bail};
use async_trait::async_trait;
use porchlight_engine::{ChannelKind, Error, Fetched, Reading, Taken, classify, views::WayBack};
use reqwest::StatusCode;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use time::OffsetDateTime;
use tokio::time::{Instant, sleep_until};

use super::{Telegram, asked_pause};
use crate::{
    http,
    listening::{AsksForPause, Line, Listener},
};

const KIND: ChannelKind = ChannelKind::Telegram;
const WAIT: Duration = Duration::from_secs(25);
/// For a server that answers at once when it has nothing.
const BETWEEN_POLLS: Duration = Duration::from_millis(500);

/// What has happened in a private chat.
struct Event<'a> {
    chat: String,
    body: &'a Value,
    now: OffsetDateTime,
}

impl<'a> Event<'a> {
    /// `None` for a group's or a channel's.
    fn of(update: &'a Value, kind: &str, now: OffsetDateTime) -> Option<Self> {
        let body = &update[kind];
        let chat = body["chat"]["id"]
            .as_u64()
            .filter(|_| body["chat"]["type"].as_str().is_none_or(|kind| kind == "private"))?;
        Some(Self { chat: chat.to_string(), body, now })
    }

    fn words(&self) -> &str {
        self.body["text"].as_str().or(self.body["caption"].as_str()).unwrap_or_default()
    }

    /// Updates' ids start again at random after a quiet week, so they are no name for a message. An edit that
    /// leaves its words alone leaves its name alone.
    fn fetched(&self, words: &str) -> Fetched {
        let (now, digest) = (self.now.unix_timestamp(), hex::encode(Sha256::digest(words)));
        let date = self.body["edit_date"].as_i64().or(self.body["date"].as_i64());
        let id = format!("telegram/{}/{}/{}/{digest}", self.chat, self.body["message_id"], self.body["date"]);
        Fetched::new(id, words, time::Duration::seconds(now.saturating_sub(date.unwrap_or(now))))
    }
}

impl Telegram {
    /// The updates, and the time by Telegram's clock.
    async fn poll(&self, offset: Option<i64>) -> Result<(Vec<Value>, OffsetDateTime)> {
        let mut asked =
            json!({ "timeout": WAIT.as_secs(), "allowed_updates": ["message", "edited_message", "my_chat_member"] });
        if let Some(offset) = offset {
            asked["offset"] = offset.into();
        }
        let response = http::sent(self.request("getUpdates", &asked).timeout(WAIT * 2)).await?;
        let (status, now) = (response.status(), http::its_time(&response));
        let body: Value = response.json().await.unwrap_or_default();
        if let Some(pause) = asked_pause(&body) {
            bail!(AsksForPause(pause));
        }
        match status {
            StatusCode::CONFLICT if body["description"].as_str().is_some_and(|said| said.contains("ebhook")) => {
                http::tried(self.request("deleteWebhook", &json!({})), "description").await?;
                bail!("the bot had a webhook, which is now removed")
            }
            StatusCode::CONFLICT => bail!("another program is using this bot. Each server needs a bot of its own"),
            StatusCode::OK => {
                Ok((body["result"].as_array().context("it answers, but not as Telegram does")?.clone(), now))
            }
            _ => bail!("it answers {status}"),
        }
    }

    async fn take_message(&self, line: &Line, message: &Event<'_>) -> Result<(), Error> {
        let (chat, words) = (&message.chat, message.words());
        let taken = match words.strip_prefix("/start") {
            Some(code) => line.engine.open_chat(KIND, chat, &message.fetched(code.trim())).await?,
            None => line.engine.take_chat(KIND, chat, &message.fetched(words)).await?,
        };
        if let Taken::Say(text) = taken
            && self.say(chat, &text, json!({})).await.is_err()
        {
            tracing::warn!("a reply on Telegram did not go");
        }
        Ok(())
    }

    async fn take(&self, line: &Line, update: &Value, now: OffsetDateTime) -> Result<(), Error> {
        let change = Event::of(update, "my_chat_member", now);
        if let Some(block) = change.filter(|change| change.body["new_chat_member"]["status"] == "kicked") {
            return line.engine.close_chat(KIND, &block.chat, &block.fetched("")).await;
        }
        // She may correct "I'm fine" to "I'm not fine", but a mended spelling must not act again.
        let is_trouble = |edit: &Event| matches!(classify(edit.words()), Reading::Help | Reading::Unwell);
        match Event::of(update, "message", now).or(Event::of(update, "edited_message", now).filter(is_trouble)) {
            Some(message) => self.take_message(line, &message).await,
            None => Ok(()),
        }
    }
}

#[async_trait]
impl Listener for Telegram {
    fn kind(&self) -> ChannelKind {
        KIND
    }

    async fn listen(&self, line: &Line) -> Result<Infallible> {
        // An offset is sent once. Kept, it would confirm unread updates once their ids had started again.
        let mut offset = None;
        loop {
            let began = Instant::now();
            let (updates, now) = self.poll(offset.take()).await?;
            let mut all_taken = Ok(());
            for update in &updates {
                // One that cannot be stored must not hold up the others. All come again, and none is taken twice.
                if let Err(Error::Fault(fault)) = self.take(line, update, now).await {
                    all_taken = Err(fault);
                }
            }
            all_taken?;
            line.finds(WayBack::Open).await;
            offset = updates.last().and_then(|update| update["update_id"].as_i64()?.checked_add(1));
            if offset.is_none() {
                sleep_until(began + BETWEEN_POLLS).await;
            }
        }
    }
}

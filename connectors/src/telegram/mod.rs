//! Chats through a Telegram bot, with a keyboard that stays on show.
//!
//! The token is in every address, so no address may reach a log or an error.

mod updates;

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use async_trait::async_trait;
use porchlight_engine::{Channel, ChannelKind, Courier, Letter, Loudness, Outcome};
use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use url::Url;

use crate::{
    http,
    providers::{Given, Provider, Setting},
    text_with_link, under,
};

/// Telegram takes 4,096 UTF-16 units, and a character is at most two.
const LONGEST_MESSAGE: usize = 2048;

const TOKEN: Setting =
    Setting::new("telegram-token", "TOKEN", "The token of a Telegram bot that only this server uses").secret();
const API: Setting =
    Setting::new("telegram-url", "URL", "Telegram's Bot API, or a stand-in for it").or("https://api.telegram.org");

pub(crate) const PROVIDER: Provider = Provider {
    listeners: |given| Ok(Vec::from_iter(Telegram::of(given)?.map(|bot| Arc::new(bot) as _))),
    try_out: |given| Box::pin(async { Telegram::of(given)?.context("give its token")?.name().await.map(drop) }),
    ..Provider::new("Telegram", &[TOKEN, API], |given, _| {
        Ok(Vec::from_iter(Telegram::of(given)?.map(|bot| (ChannelKind::Telegram, Arc::new(bot) as _))))
    })
};

struct Telegram {
    client: Client,
    api: Url,
    token: String,
    public_url: Url,
}

/// A text in parts that Telegram takes, cut between words where it can be.
fn parts(mut text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while let Some((most, _)) = text.char_indices().nth(LONGEST_MESSAGE) {
        let (part, rest) = text.split_at(text[..most].rfind(' ').filter(|&space| space > 0).unwrap_or(most));
        parts.push(part);
        text = rest.trim_start();
    }
    parts.extend((!text.is_empty()).then_some(text));
    parts
}

/// Its keys arrive as plain messages, which wait a day for this server. An inline button's press would wait 150 seconds.
fn keyboard(rows: &[Vec<String>]) -> Value {
    if rows.is_empty() {
        return json!({ "remove_keyboard": true });
    }
    let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(|label| json!({ "text": label })).collect()).collect();
    json!({ "keyboard": rows, "is_persistent": true, "resize_keyboard": true })
}

fn asked_pause(body: &Value) -> Option<Duration> {
    body["parameters"]["retry_after"].as_u64().map(Duration::from_secs)
}

impl Telegram {
    fn of(given: &Given) -> anyhow::Result<Option<Self>> {
        let Some((token, api)) = given.text(&TOKEN).zip(given.url(&API)?) else { return Ok(None) };
        let is_sound =
            !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_alphanumeric() || b":_-".contains(&byte));
        anyhow::ensure!(
            is_sound,
            "telegram-token is not a bot's token, which is like 123456:ABC-def and has no spaces"
        );
        Ok(Some(Self { client: given.client.clone(), api, token, public_url: given.public_url.clone() }))
    }

    fn request(&self, method: &str, body: &Value) -> RequestBuilder {
        self.client.post(under(&self.api, &format!("bot{}/{method}", self.token))).json(body)
    }

    async fn name(&self) -> anyhow::Result<String> {
        let me = http::tried(self.request("getMe", &json!({})), "description").await?;
        Ok(me["result"]["username"].as_str().context("it answers, but not as Telegram does")?.into())
    }

    /// With no `parse_mode`, the text stays text.
    async fn say(&self, chat: &str, text: &str, mut message: Value) -> Result<(), Outcome> {
        message["chat_id"] = chat.parse::<i64>().map_or(chat.into(), Value::from);
        // Telegram would fetch a link to show it, and some links work once.
        message["link_preview_options"] = json!({ "is_disabled": true });
        for part in parts(text) {
            message["text"] = part.into();
            let response = self.request("sendMessage", &message).send().await.map_err(http::unreachable)?;
            match http::failure(&response) {
                None => {}
                Some(Outcome::Retry { cause, after }) => {
                    let after = asked_pause(&response.json().await.unwrap_or_default()).or(after);
                    return Err(Outcome::Retry { cause, after });
                }
                Some(failed) => return Err(failed),
            }
        }
        Ok(())
    }
}

#[async_trait]
impl Courier for Telegram {
    /// A group's number is below zero. Anyone in a group could read and answer as the member.
    fn admit(&self, channel: Channel) -> Result<Channel, String> {
        let chat = channel.address.parse::<u64>().ok().map(|chat| chat.to_string());
        let address = chat.or(channel.address.is_empty().then(String::new));
        let address = address.ok_or("For Telegram, leave the address empty, and you get a link to join by.")?;
        Ok(Channel { address, secret: None, ..channel })
    }

    async fn join_link(&self, code: &str) -> Result<String, String> {
        let name = self.name().await.map_err(|cause| format!("Telegram cannot be reached: {cause:#}."))?;
        Ok(format!("https://t.me/{name}?start={code}"))
    }

    async fn send(&self, letter: &Letter) -> Outcome {
        let (keyboard, is_silent) = (keyboard(&letter.fittings.keyboard), letter.loudness == Loudness::Silent);
        let message = json!({ "reply_markup": keyboard, "disable_notification": is_silent });
        let said = self.say(&letter.channel.address, &text_with_link(&self.public_url, letter), message).await;
        said.map_or_else(|failure| failure, |()| Outcome::Delivered)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_goes_whole_in_parts_that_fit() {
        for text in ["a word ".repeat(1000).trim().to_owned(), "😀".repeat(5000), "short".into()] {
            let parts = parts(&text);
            assert!(parts.iter().all(|part| (1..=4096).contains(&part.encode_utf16().count())));
            assert_eq!(parts.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }
}

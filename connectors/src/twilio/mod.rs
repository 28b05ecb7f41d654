//! Phone calls and text messages through Twilio.

mod callbacks;
mod executions;
mod flow;
mod studio;
mod texts;
mod twiml;

use std::sync::Arc;

use async_trait::async_trait;
use porchlight_engine::{ChannelKind, Courier, Letter, Outcome, Sending};
use reqwest::{Client, RequestBuilder};
use serde_json::Value;
use studio::Studio;
use time::OffsetDateTime;
use url::Url;

use crate::{
    http,
    providers::{Doubt, Given, Provider, Setting},
    text_with_link, under,
};

const LONGEST_TEXT: usize = 1600;
const RING_SECONDS: u8 = 45;
/// Below this, speech is not trusted to say that she is fine.
const LEAST_CONFIDENCE: f64 = 0.5;

const ACCOUNT: Setting = Setting::new("twilio-account-sid", "SID", "The Twilio account for calls and texts");
const TOKEN: Setting = Setting::new("twilio-auth-token", "TOKEN", "Its auth token").secret();
const FROM: Setting = Setting::new("twilio-from", "NUMBER", "Its phone number, such as +12025550143")
    .completed_by(|typed| typed.replace([' ', '-', '(', ')', '.'], ""));
const API: Setting =
    Setting::new("twilio-url", "URL", "Twilio's API, or a stand-in for it").or("https://api.twilio.com");

pub(crate) const PROVIDER: Provider = Provider {
    name: "calls and texts",
    settings: &[ACCOUNT, TOKEN, FROM, API],
    couriers: |given, engine| {
        let Some(twilio) = Twilio::of(given)? else { return Ok(Vec::new()) };
        let calls: Arc<dyn Courier> = match given.is_public() {
            true => Arc::new(twilio.clone()),
            false => Arc::new(Studio::new(twilio.clone(), engine.clone())),
        };
        Ok(vec![(ChannelKind::Call, calls), (ChannelKind::Sms, Arc::new(twilio))])
    },
    listeners: |given| {
        let Some(twilio) = Twilio::of(given)? else { return Ok(Vec::new()) };
        let is_needed = !given.is_public();
        let calls = executions::Executions { twilio: twilio.clone(), is_needed };
        Ok(vec![Arc::new(calls), Arc::new(texts::Texts::new(twilio, is_needed))])
    },
    routes: |given, engine| Ok(Twilio::of(given)?.map(|twilio| twilio.routes(engine.clone())).unwrap_or_default()),
    try_out: |given| Box::pin(try_out(given)),
};

/// Asks whether the account has the number, which also tries the token.
async fn try_out(given: &Given) -> anyhow::Result<()> {
    let twilio = Twilio::of(given)?.ok_or(anyhow::anyhow!("give its account"))?;
    let request = twilio.client.get(twilio.resource("IncomingPhoneNumbers")).query(&[("PhoneNumber", &twilio.from)]);
    let found = http::tried(twilio.signed(request), "message").await?;
    let is_its_own = |number: &Value| number["phone_number"] == *twilio.from;
    let has_it = found["incoming_phone_numbers"].as_array().is_some_and(|all| all.iter().any(is_its_own));
    // Calls can also come from a number that is only verified.
    let doubt = "this account does not have that number. Give it with a plus and its country code";
    anyhow::ensure!(has_it, Doubt(doubt.into()));
    Ok(())
}

/// Some recognisers give 0 where they have no figure.
fn is_faint(confidence: Option<f64>) -> bool {
    confidence.is_some_and(|confidence| confidence > 0.0 && confidence < LEAST_CONFIDENCE)
}

fn refused(code: &Value) -> Outcome {
    Outcome::Failed { cause: code.as_u64().map_or("Twilio refused it".into(), |code| format!("Twilio error {code}")) }
}

#[derive(Clone)]
pub struct Twilio {
    pub client: Client,
    /// `https://api.twilio.com`, unless it is a stand-in.
    pub api: Url,
    pub account_sid: String,
    pub auth_token: String,
    pub from: String,
    pub public_url: Url,
}

impl Twilio {
    fn of(given: &Given) -> anyhow::Result<Option<Self>> {
        match (given.text(&ACCOUNT), given.text(&TOKEN), given.text(&FROM), given.url(&API)?) {
            (None, None, None, _) => Ok(None),
            (Some(account_sid), Some(auth_token), Some(from), Some(api)) if !auth_token.is_empty() => {
                let (client, public_url) = (given.client.clone(), given.public_url.clone());
                Ok(Some(Self { client, api, account_sid, auth_token, from, public_url }))
            }
            _ => anyhow::bail!("Twilio needs all of twilio-account-sid, twilio-auth-token and twilio-from"),
        }
    }

    fn resource(&self, path: &str) -> String {
        under(&self.api, &format!("2010-04-01/Accounts/{}/{path}.json", self.account_sid))
    }

    fn answer_url(&self, ticket: &str, turn: u8) -> String {
        under(&self.public_url, &format!("twilio/answer/{ticket}/{turn}"))
    }

    fn signed(&self, request: RequestBuilder) -> RequestBuilder {
        request.basic_auth(&self.account_sid, Some(&self.auth_token))
    }

    /// For a listener: the JSON, which is null for what has gone, and the time by Twilio's clock.
    async fn fetch(&self, request: RequestBuilder) -> anyhow::Result<(Value, OffsetDateTime)> {
        let response = http::sent(self.signed(request)).await?;
        let now = http::its_time(&response);
        if [reqwest::StatusCode::NOT_FOUND, reqwest::StatusCode::NO_CONTENT].contains(&response.status()) {
            return Ok((Value::Null, now));
        }
        Ok((http::fetched(response)?.json().await.map_err(http::cause)?, now))
    }

    async fn text(&self, to: &str, text: &str, is_pressing: bool) -> Outcome {
        let body: String = text.chars().take(LONGEST_TEXT).collect();
        // Left alone, Twilio would still deliver a question ten hours after it mattered.
        let validity = if is_pressing { "900" } else { "14400" };
        let form = [("To", to), ("From", &self.from), ("Body", &body), ("ValidityPeriod", validity)];
        let request = self.client.post(self.resource("Messages")).form(&form);
        self.state("Messages", request).await.unwrap_or_else(|failure| failure)
    }

    async fn call(&self, letter: &Letter) -> Outcome {
        let (to, text) = (&letter.channel.address, format!("{} {}", letter.text, letter.fittings.put_through));
        let line = twiml::Line { language: letter.language, phone: to };
        let twiml = match &letter.ticket {
            Some(ticket) => line.ask(text.trim_end(), &self.answer_url(ticket, 0)),
            None => line.tell(&text),
        };
        let form = [("To", to), ("From", &self.from), ("Twiml", &twiml), ("Timeout", &RING_SECONDS.to_string())];
        let request = self.client.post(self.resource("Calls")).form(&form);
        self.state("Calls", request).await.unwrap_or_else(|failure| failure)
    }

    /// Creates or fetches one of `collection`, and says where it stands.
    async fn state(&self, collection: &str, request: RequestBuilder) -> Result<Outcome, Outcome> {
        let response = self.signed(request).send().await.map_err(http::unreachable)?;
        let failure = http::failure(&response);
        let body: Value = response.json().await.unwrap_or_default();
        Ok(match (failure, body["status"].as_str(), body["sid"].as_str()) {
            (Some(Outcome::Failed { .. }), ..) => refused(&body["code"]),
            (Some(retry), ..) => retry,
            (None, Some("delivered" | "read"), _) => Outcome::Delivered,
            (None, Some("failed" | "undelivered" | "canceled"), _) => refused(&body["error_code"]),
            // A completed call may have been voicemail. A key or her words come by the callback.
            (None, Some("completed" | "busy" | "no-answer"), _) | (None, _, None) => Outcome::Unconfirmed,
            (None, _, Some(sid)) => Outcome::Pending { receipt: format!("{collection}/{sid}") },
        })
    }
}

#[async_trait]
impl Courier for Twilio {
    async fn send(&self, letter: &Letter) -> Outcome {
        if letter.channel.kind == ChannelKind::Call {
            return self.call(letter).await;
        }
        let is_pressing = matches!(letter.kind, Sending::CheckIn | Sending::Alert);
        self.text(&letter.channel.address, &text_with_link(&self.public_url, letter), is_pressing).await
    }

    async fn follow(&self, receipt: &str) -> Outcome {
        let collection = receipt.split('/').next().unwrap_or_default();
        match self.state(collection, self.client.get(self.resource(receipt))).await {
            // Failing to ask is no reason to ring again.
            Err(_) | Ok(Outcome::Retry { .. }) => Outcome::Pending { receipt: receipt.to_owned() },
            Ok(outcome) => outcome,
        }
    }
}

//! Phone calls and text messages through Twilio.

mod callbacks;
mod twiml;

use std::sync::Arc;

use async_trait::async_trait;
use porchlight_engine::{ChannelKind, Courier, Letter, Outcome, Sending};
use reqwest::{Client, RequestBuilder};
use serde_json::Value;
use url::Url;

use crate::{
    http,
    providers::{Given, Provider, Setting},
    text_with_link, under,
};

const LONGEST_TEXT: usize = 1600;
const RING_SECONDS: &str = "45";

const ACCOUNT: Setting = Setting::new("twilio-account-sid", "SID", "The Twilio account for calls and texts");
const TOKEN: Setting = Setting::new("twilio-auth-token", "TOKEN", "Its auth token").secret();
const FROM: Setting = Setting::new("twilio-from", "NUMBER", "Its phone number, such as +12025550143")
    .completed_by(|typed| typed.replace([' ', '-', '(', ')', '.'], ""));
const API: Setting =
    Setting::new("twilio-url", "URL", "Twilio's API, or a stand-in for it").or("https://api.twilio.com");

pub(crate) const PROVIDER: Provider = Provider {
    name: "calls and texts",
    settings: &[ACCOUNT, TOKEN, FROM, API],
    couriers: |given| {
        let Some(twilio) = Twilio::of(given)?.map(Arc::new) else { return Ok(Vec::new()) };
        Ok(vec![(ChannelKind::Call, twilio.clone()), (ChannelKind::Sms, twilio)])
    },
    routes: |given, engine| Ok(Twilio::of(given)?.map(|twilio| twilio.routes(engine.clone())).unwrap_or_default()),
    try_out: |given| Box::pin(try_out(given)),
};

/// Asks whether the account has the number, which also tries the token.
async fn try_out(given: &Given) -> anyhow::Result<()> {
    let twilio = Twilio::of(given)?.ok_or(anyhow::anyhow!("give its account"))?;
    let request = twilio.client.get(twilio.resource("IncomingPhoneNumbers")).query(&[("PhoneNumber", &twilio.from)]);
    let found = http::tried(request.basic_auth(&twilio.account_sid, Some(&twilio.auth_token)), "message").await?;
    let is_its_own = |number: &Value| number["phone_number"] == *twilio.from;
    let has_it = found["incoming_phone_numbers"].as_array().is_some_and(|all| all.iter().any(is_its_own));
    anyhow::ensure!(has_it, "this account does not have that number. Give it with a plus and its country code");
    Ok(())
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

    /// Creates or fetches one of `collection`, and says where it stands.
    async fn state(&self, collection: &str, request: RequestBuilder) -> Result<Outcome, Outcome> {
        let response =
            request.basic_auth(&self.account_sid, Some(&self.auth_token)).send().await.map_err(http::unreachable)?;
        let failure = http::failure(&response);
        let body: Value = response.json().await.unwrap_or_default();
        let failed = |code: &Value| Outcome::Failed {
            cause: code.as_u64().map_or("Twilio refused it".into(), |code| format!("Twilio error {code}")),
        };
        Ok(match (failure, body["status"].as_str(), body["sid"].as_str()) {
            (Some(Outcome::Failed { .. }), ..) => failed(&body["code"]),
            (Some(retry), ..) => retry,
            (None, Some("delivered" | "read"), _) => Outcome::Delivered,
            (None, Some("failed" | "undelivered" | "canceled"), _) => failed(&body["error_code"]),
            // A completed call may have been voicemail. A key or her words come by the callback.
            (None, Some("completed" | "busy" | "no-answer"), _) | (None, _, None) => Outcome::Unconfirmed,
            (None, _, Some(sid)) => Outcome::Pending { receipt: format!("{collection}/{sid}") },
        })
    }
}

#[async_trait]
impl Courier for Twilio {
    async fn send(&self, letter: &Letter) -> Outcome {
        let mut form = vec![("To", letter.channel.address.clone()), ("From", self.from.clone())];
        let collection = if letter.channel.kind == ChannelKind::Call {
            let twiml = match &letter.ticket {
                Some(ticket) => twiml::ask(&letter.text, letter.language, &self.answer_url(ticket, 0)),
                None => twiml::tell(&letter.text, letter.language),
            };
            form.extend([("Twiml", twiml), ("Timeout", RING_SECONDS.into())]);
            "Calls"
        } else {
            // Left alone, Twilio would still deliver a question ten hours after it mattered.
            let validity = if matches!(letter.kind, Sending::CheckIn | Sending::Alert) { "900" } else { "14400" };
            form.extend([
                ("Body", text_with_link(&self.public_url, letter).chars().take(LONGEST_TEXT).collect()),
                ("ValidityPeriod", validity.into()),
            ]);
            "Messages"
        };
        self.state(collection, self.client.post(self.resource(collection)).form(&form))
            .await
            .unwrap_or_else(|failure| failure)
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

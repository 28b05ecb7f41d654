//! Signing and delivering webhooks as Ring does.

use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use reqwest::{Client, StatusCode, header::CONTENT_TYPE};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use time::{OffsetDateTime, UtcOffset, format_description::well_known::Rfc3339};

use crate::{Kind, dice::Dice};

const ANSWER_WITHIN: Duration = Duration::from_secs(5);
const RETRY_SECONDS: [u64; 6] = [1, 5, 30, 120, 600, 3600];

#[derive(Clone, Debug)]
pub struct Webhook {
    pub account_id: String,
    pub device_id: String,
    pub kind: Kind,
    pub at: OffsetDateTime,
}

impl Webhook {
    pub(crate) fn millis(&self) -> i64 {
        (self.at.unix_timestamp_nanos() / 1_000_000) as i64
    }

    /// `data.id`, which is the same in every copy.
    pub fn id(&self) -> String {
        format!(
            "{}_{}_{}",
            self.device_id,
            if self.kind == Kind::Motion { "human" } else { self.event_type() },
            self.millis()
        )
    }

    fn event_type(&self) -> &'static str {
        match self.kind {
            Kind::Motion => "motion_detected",
            Kind::Opened => "contact_sensor_faulted",
            Kind::Closed => "contact_sensor_cleared",
            Kind::Rang => "button_press",
            Kind::Offline => "device_offline",
        }
    }

    fn envelope(&self) -> Value {
        let digest = hex::encode(Sha256::digest(self.id()));
        let request_id = [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digest[part]).join("-");
        let time = self.at.to_offset(UtcOffset::UTC).format(&Rfc3339).unwrap_or_default();
        let mut envelope = json!({
            "meta": { "version": "1.1", "time": time, "request_id": request_id, "account_id": self.account_id, "simulated": true },
            "data": {
                "id": self.id(),
                "type": self.event_type(),
                "attributes": { "source": self.device_id, "source_type": "devices", "timestamp": self.millis() },
                "relationships": { "devices": { "links": { "self": format!("/v1/devices/{}", self.device_id) } } },
            },
        });
        // Ring documents motion in two shapes.
        match (self.kind, self.at.second() % 2) {
            (Kind::Motion, 0) => envelope["data"]["subType"] = "human".into(),
            (Kind::Motion, _) => envelope["data"]["attributes"]["sub_type"] = "human".into(),
            _ => {}
        }
        envelope
    }
}

/// Why Ring would have given up.
#[derive(Debug, thiserror::Error)]
pub enum Undelivered {
    #[error("the receiver answered {0}, which Ring never retries")]
    Refused(StatusCode),
    #[error("the receiver failed seven times in 73 minutes")]
    DeadLetter,
}

pub struct Sender {
    pub client: Client,
    pub url: String,
    pub hmac_key: String,
}

impl Sender {
    /// Delivers one webhook, and returns the receiver's reply. `on_retry` hears of each wait.
    pub async fn send(&self, webhook: &Webhook, on_retry: impl Fn(Duration)) -> Result<String, Undelivered> {
        let body = webhook.envelope().to_string();
        let mac =
            Hmac::<Sha256>::new_from_slice(self.hmac_key.as_bytes()).expect("HMAC takes any key").chain_update(&body);
        let signature = format!("sha256={}", hex::encode(mac.finalize().into_bytes()));
        let mut waits = RETRY_SECONDS.map(Duration::from_secs).into_iter();
        loop {
            let request = self.client.post(&self.url).timeout(ANSWER_WITHIN).header(CONTENT_TYPE, "application/json");
            match request.header("X-Signature", &signature).body(body.clone()).send().await {
                Ok(response) if response.status().is_success() => return Ok(response.text().await.unwrap_or_default()),
                Ok(response) if response.status().is_client_error() => {
                    return Err(Undelivered::Refused(response.status()));
                }
                _ => {}
            }
            let wait = waits.next().ok_or(Undelivered::DeadLetter)?;
            on_retry(wait);
            tokio::time::sleep(wait).await;
        }
    }
}

/// What can go wrong on the way. Each is the share of webhooks that it befalls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chaos {
    pub duplicate: f64,
    /// Held back for up to ten minutes.
    pub delay: f64,
    /// Sent just after the next one.
    pub reorder: f64,
}

impl Chaos {
    /// When each webhook is sent, in order of sending.
    pub fn schedule(&self, seed: u64, webhooks: &[Webhook]) -> Vec<(OffsetDateTime, Webhook)> {
        let (mut dice, mut schedule) = (Dice::new(seed), Vec::new());
        for (index, webhook) in webhooks.iter().enumerate() {
            let next = webhooks.get(index + 1).filter(|_| dice.chance(self.reorder));
            let delay = if dice.chance(self.delay) { 600.0 * dice.share() } else { 0.0 };
            let at = next.map_or(webhook.at, |next| next.at + time::Duration::SECOND) + Duration::from_secs_f64(delay);
            schedule.push((at, webhook.clone()));
            schedule.extend(dice.chance(self.duplicate).then(|| (at + time::Duration::SECOND, webhook.clone())));
        }
        schedule.sort_by_key(|(at, _)| *at);
        schedule
    }
}

//! Calling Ring: its headers, its limits, and each account's tokens.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use porchlight_engine::{Clock, Engine, HomeId, Timestamp};
use reqwest::{Client, Method, RequestBuilder, StatusCode, header::RETRY_AFTER};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use url::Url;

const MOST_TRIES: u32 = 4;
/// A longer wait is left to the next round.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// Longer than a round, so that a token never runs out within one.
const REFRESH_AHEAD: time::Duration = time::Duration::minutes(15);

/// A Ring app, from its developer portal.
#[derive(Clone)]
pub struct Ring {
    pub engine: Engine,
    pub client: Client,
    pub client_id: String,
    pub client_secret: String,
    pub hmac_key: String,
    pub api_url: Url,
    pub token_url: Url,
}

/// A linked account, as it is kept under its home's key.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Account {
    pub(super) id: String,
    access_token: String,
    refresh_token: String,
    /// In real time, even in a simulation.
    expires_at: Timestamp,
    pub(super) devices: Vec<String>,
    /// When its history was last known to be complete.
    pub(super) synced_at: Timestamp,
}

/// An answer that trying again will not change.
#[derive(Debug, thiserror::Error)]
#[error("Ring answered {0}")]
pub(super) struct Refused(pub(super) StatusCode);

pub(super) fn note_name(account: &str) -> String {
    format!("ring/{}", hex::encode(&Sha256::digest(account)[..8]))
}

impl Ring {
    /// Ring's firewall wants a stable UUID for each install.
    fn hardware_id(&self) -> String {
        let digest = hex::encode(Sha256::digest(format!("hardware {}", self.client_id)));
        format!("{}-{}-4{}-8{}-{}", &digest[..8], &digest[8..12], &digest[13..16], &digest[17..20], &digest[20..32])
    }

    async fn send(&self, request: RequestBuilder) -> Result<Value> {
        let request = request.header("Hardware_Id", self.hardware_id());
        for tried in 1.. {
            let response =
                request.try_clone().context("a streamed body")?.send().await.map_err(reqwest::Error::without_url)?;
            let asked = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
            let wait = Duration::from_secs(asked.unwrap_or(1 << (tried - 1)));
            match response.status() {
                status if status.is_success() => {
                    return Ok(response.json().await.map_err(reqwest::Error::without_url)?);
                }
                StatusCode::TOO_MANY_REQUESTS if tried < MOST_TRIES && wait <= LONGEST_WAIT => {
                    tokio::time::sleep(wait).await
                }
                StatusCode::NOT_ACCEPTABLE => bail!(
                    "Ring's firewall answered 406. Either a proxy drops the User-Agent and Hardware_Id headers, or Ring blocks this server's address"
                ),
                StatusCode::TOO_MANY_REQUESTS => break,
                status if status.is_client_error() => bail!(Refused(status)),
                status => bail!("Ring answered {status}"),
            }
        }
        bail!("Ring is limiting this app's requests")
    }

    pub(super) async fn call(
        &self,
        account: &Account,
        method: Method,
        path: &str,
        body: Option<Value>,
    ) -> Result<Value> {
        let url = self.api_url.join(path)?;
        // A page's `next` link must not lead the token elsewhere.
        anyhow::ensure!(url.origin() == self.api_url.origin(), "Ring gave a link to another host");
        let request = self.client.request(method, url).bearer_auth(&account.access_token);
        self.send(match body {
            Some(body) => request.json(&body),
            None => request,
        })
        .await
    }

    /// Gives `account` the tokens for a grant.
    pub(super) async fn grant(&self, account: &mut Account, grant: [(&str, &str); 2]) -> Result<()> {
        let form = [grant[0], grant[1], ("client_id", &self.client_id), ("client_secret", &self.client_secret)];
        let reply = self.send(self.client.post(self.token_url.clone()).form(&form)).await?;
        let token =
            |name: &str| reply[name].as_str().map(str::to_owned).with_context(|| format!("Ring gave no {name}"));
        (account.access_token, account.refresh_token) = (token("access_token")?, token("refresh_token")?);
        account.expires_at =
            Clock::system().now() + time::Duration::seconds(reply["expires_in"].as_i64().unwrap_or(0).clamp(0, 86_400));
        Ok(())
    }

    /// Each refresh ends the last refresh token, so the new one is saved before anything else is done.
    pub(super) async fn refresh(&self, home: HomeId, account: &mut Account) -> Result<()> {
        let token = account.refresh_token.clone();
        self.grant(account, [("grant_type", "refresh_token"), ("refresh_token", &token)]).await?;
        self.save(home, account).await
    }

    pub(super) async fn save(&self, home: HomeId, account: &Account) -> Result<()> {
        self.engine.keep_note(home, &note_name(&account.id), account).await
    }
}

impl Account {
    pub(super) fn needs_refresh(&self) -> bool {
        self.expires_at - Clock::system().now() < REFRESH_AHEAD
    }
}

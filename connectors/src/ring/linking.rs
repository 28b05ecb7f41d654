//! One-way account linking. Ring sends a code, and then sends its user to sign in here.

use anyhow::{Context, Result};
use axum::{Form, Router, extract::State, http::StatusCode, routing::post};
use base64::{Engine as _, prelude::BASE64_URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use porchlight_engine::{Access, Clock, Engine, Error, HomeId, Observation, Report, Source};
use reqwest::Method;
use serde::Deserialize;
use serde_json::json;
use sha2::Sha256;
use time::Duration;

use super::api::{Account, Ring, note_name};

const UNCLAIMED: &str = "ring";
const NONCE_LIFETIME: Duration = Duration::seconds(600);
const INTEGRATIONS: &str = "/v1/accounts/me/app-integrations";

#[derive(Deserialize)]
struct Exchange {
    code: String,
    client_id: String,
}

fn is_nonce(key: &str, time: i64, account: &str, nonce: &str) -> bool {
    let mac = Hmac::<Sha256>::new_from_slice(key.as_bytes())
        .expect("HMAC takes any key")
        .chain_update(format!("{time}:{account}"));
    BASE64_URL_SAFE_NO_PAD.decode(nonce).is_ok_and(|nonce| mac.verify_slice(&nonce).is_ok())
}

async fn exchange(State(ring): State<Ring>, Form(given): Form<Exchange>) -> StatusCode {
    if given.client_id != ring.client_id {
        return StatusCode::BAD_REQUEST;
    }
    ring.exchange(&given.code).await.map(|()| StatusCode::OK).unwrap_or_else(|fault| {
        tracing::error!("a Ring account could not be linked: {fault:#}");
        StatusCode::BAD_GATEWAY
    })
}

impl Ring {
    /// The Token Exchange URL, `/ring/token`.
    pub fn routes(self) -> Router {
        Router::new().route("/ring/token", post(exchange)).with_state(self)
    }

    async fn exchange(&self, code: &str) -> Result<()> {
        let mut account = Account::default();
        self.grant(&mut account, [("grant_type", "authorization_code"), ("code", code)]).await?;
        let user = self.call(&account, Method::GET, "/v1/users/me", None).await?;
        account.id = user["data"]["id"].as_str().context("Ring gave no account id")?.to_owned();
        self.engine.stash(UNCLAIMED, &account.id, &account, Duration::HOUR).await
    }

    /// Links the account that the nonce stands for to a signed-in person's home. Returns how many
    /// devices Ring shows there.
    pub async fn link(&self, access: &Access, nonce: &str, time: i64) -> Result<usize, Error> {
        let lapsed =
            || Error::Refused("This link from Ring is wrong or out of date. Please start again in Ring's app.".into());
        let age = Clock::system().now().millis().saturating_sub(time);
        if !(0..=NONCE_LIFETIME.whole_milliseconds() as i64).contains(&age) {
            return Err(lapsed());
        }
        // Someone who may not link must not use the code up.
        access.settings().await?;
        let is_theirs = |account: &Account| is_nonce(&self.hmac_key, time, &account.id, nonce);
        let mut account = self.engine.unstash(UNCLAIMED, is_theirs).await?.ok_or_else(lapsed)?;
        account.synced_at = self.engine.now();
        access.link(Source::Ring, &account.id).await?;
        self.save(access.home(), &account).await?;
        self.call(&account, Method::POST, INTEGRATIONS, Some(json!({ "nonce": nonce }))).await?;
        self.call(&account, Method::PATCH, INTEGRATIONS, Some(json!({ "status": "completed" }))).await?;
        if let Err(fault) = self.read_devices(access.home(), &mut account).await {
            tracing::warn!("a Ring account is linked, but its devices could not be read: {fault:#}");
        }
        Ok(account.devices.len())
    }
}

/// Drops an account's tokens and link. Its sensors go offline, so that family hears that the home cannot be seen.
pub(super) async fn forget(engine: &Engine, home: HomeId, account: &str) -> Result<()> {
    for kept in engine.notes::<Account>(home, &note_name(account)).await? {
        let reports: Vec<_> =
            kept.devices.iter().map(|device| Report::new(device, Observation::Offline, engine.now())).collect();
        engine.report(home, &reports).await?;
    }
    engine.drop_note(home, &note_name(account)).await?;
    Ok(engine.unlink(home, Source::Ring, account).await?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_nonce_is_for_one_account_at_one_time() {
        let is_for =
            |time, account| super::is_nonce("test-key", time, account, "1IYXQAndBuIAmLXtXJ2RgjJJx8CWq9I70l7QXyu-5Mo");
        assert!(is_for(1_793_605_260_000, "ava1.ring.account.ACCT1"));
        assert!(
            !is_for(1_793_605_260_001, "ava1.ring.account.ACCT1")
                && !is_for(1_793_605_260_000, "ava1.ring.account.ACCT2")
        );
    }
}

//! `POST /webhooks/ring`.
//!
//! Ring never retries a 4xx, and disables an endpoint that gives several. So a signed event that
//! cannot be used gets 200, and only a failure to store gets an error, which Ring retries.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, State},
    http::{HeaderMap, StatusCode},
    routing::post,
};
use hmac::{Hmac, KeyInit, Mac};
use porchlight_engine::{Engine, Hazard, HomeId, Intake, Observation, Report, Source};
use serde_json::{Value, json};
use sha2::Sha256;

use super::{
    envelope::{self, News},
    linking,
};

/// An envelope is under 2 KiB.
const LARGEST_BODY: usize = 256 * 1024;

struct Receiver {
    engine: Engine,
    mac: Option<Hmac<Sha256>>,
}

/// With no `hmac_key`, every request is refused.
pub fn routes(engine: Engine, hmac_key: Option<&str>) -> Router {
    let mac = hmac_key.filter(|key| !key.is_empty()).and_then(|key| Hmac::new_from_slice(key.as_bytes()).ok());
    Router::new()
        .route("/webhooks/ring", post(receive))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .with_state(Arc::new(Receiver { engine, mac }))
}

impl Receiver {
    fn is_signed(&self, headers: &HeaderMap, body: &[u8]) -> bool {
        let signature =
            headers.get("x-signature").and_then(|value| hex::decode(value.as_bytes().strip_prefix(b"sha256=")?).ok());
        self.mac
            .clone()
            .zip(signature)
            .is_some_and(|(mac, signature)| mac.chain_update(body).verify_slice(&signature).is_ok())
    }

    async fn take(&self, body: &[u8]) -> anyhow::Result<&'static str> {
        let ignored = |why| {
            tracing::info!("ignored a Ring event: {why}");
            Ok("ignored")
        };
        let (account, news) = match envelope::read(body) {
            Ok(read) => read,
            Err(why) => return ignored(why),
        };
        let Some(home) = self.engine.home_of(Source::Ring, &account).await? else {
            return ignored("no home is linked to its account");
        };
        let intake = match news {
            News::Report(report) => self.engine.report(home, &[report]).await?,
            News::Hazard(devices, hazard) => self.warn(home, &devices, hazard).await?,
            News::Cleared(device, hazard) => {
                let mut cleared = Report::new(device, Observation::Clear, self.engine.now());
                cleared.hazard = Some(hazard);
                self.engine.report(home, &[cleared]).await?
            }
            News::Unlinked => linking::forget(&self.engine, home, &account).await.map(|()| Intake::Stored)?,
        };
        if intake == Intake::Ignored {
            ignored("its home is being erased, or has too many sensors")
        } else {
            Ok(intake.name())
        }
    }

    async fn warn(&self, home: HomeId, devices: &[String], hazard: Hazard) -> anyhow::Result<Intake> {
        let Some(first) = devices.first() else { return Ok(Intake::Ignored) };
        if hazard == Hazard::Subscription {
            // They will send nothing more, and that must not pass for stillness.
            let reports: Vec<_> =
                devices.iter().map(|device| Report::new(device, Observation::Offline, self.engine.now())).collect();
            self.engine.report(home, &reports).await?;
        }
        self.engine.warn(home, first, hazard).await
    }
}

async fn receive(State(receiver): State<Arc<Receiver>>, headers: HeaderMap, body: Bytes) -> (StatusCode, Json<Value>) {
    let (code, status) = match receiver.is_signed(&headers, &body) {
        false => (StatusCode::UNAUTHORIZED, "bad_signature"),
        true => receiver.take(&body).await.map(|status| (StatusCode::OK, status)).unwrap_or_else(|fault| {
            tracing::error!("a Ring event was not stored: {fault:#}");
            (StatusCode::SERVICE_UNAVAILABLE, "not_stored")
        }),
    };
    metrics::counter!("porchlight_ring_webhooks_total", "status" => status).increment(1);
    (code, Json(json!({ "status": status })))
}

//! Every route, put together.

use std::{net::SocketAddr, sync::Arc};

use anyhow::{Result, anyhow};
use axum::{
    Json, Router,
    extract::{ConnectInfo, State},
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
    routing::get,
};
use metrics_exporter_prometheus::PrometheusHandle;
use porchlight_connectors::{
    home_assistant,
    ring::{self, Ring},
};
use porchlight_engine::Engine;
use porchlight_mcp::Tools;
use porchlight_web::Site;
use sha2::{Digest, Sha256};
use tokio_util::sync::CancellationToken;

use super::{
    couriers, sensors,
    wiring::{InEffect, Wiring},
};

struct Metrics {
    handle: PrometheusHandle,
    token: Option<String>,
    /// Behind a proxy, the whole world comes from loopback.
    is_proxied: bool,
}

/// Digests are compared, so the time taken says nothing about the token.
pub(crate) fn has_token(headers: &HeaderMap, token: &str) -> bool {
    let given = headers.get(header::AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
    given.is_some_and(|given| Sha256::digest(given) == Sha256::digest(token))
}

async fn metrics(
    State(metrics): State<Arc<Metrics>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
) -> impl IntoResponse {
    let is_local = peer.ip().is_loopback()
        && !metrics.is_proxied
        && !headers.contains_key("x-forwarded-for")
        && !headers.contains_key("forwarded");
    match metrics.token.as_ref().map_or(is_local, |token| has_token(&headers, token)) {
        true => (StatusCode::OK, metrics.handle.render()),
        false => (StatusCode::UNAUTHORIZED, "Metrics need the metrics-token.\n".into()),
    }
}

async fn health(State(engine): State<Engine>) -> impl IntoResponse {
    let health = engine.health();
    (
        if health.ticking && health.writable && !engine.is_damaged() {
            StatusCode::OK
        } else {
            StatusCode::SERVICE_UNAVAILABLE
        },
        Json(health),
    )
}

/// Its event streams end with `ended`.
pub(super) fn all(wiring: &Wiring, in_effect: &InEffect, ended: CancellationToken) -> Result<Router> {
    let (engine, InEffect { settings, public_url, local_url, .. }) = (&wiring.engine, in_effect);
    let tools = Tools::new(engine.clone(), &settings.toolsets_off).map_err(|cause| anyhow!(cause))?;
    let challenge = settings
        .www_authenticate
        .then(|| format!("Bearer resource_metadata=\"{public_url}.well-known/oauth-protected-resource\""));
    let ring = sensors::ring(engine, settings)?;
    let site = Site {
        engine: engine.clone(),
        tools: Tools::new(engine.clone(), &[]).map_err(|cause| anyhow!(cause))?,
        public_url: public_url.clone(),
        local_url: local_url.clone(),
        local_client: super::local_client()?,
        clients: settings.oauth_client.clone(),
        open_sign_up: settings.open_sign_up,
        sources: Arc::new(sensors::Sources {
            engine: engine.clone(),
            ring: ring.clone(),
            has_broker: settings.sensors.mqtt_url.is_some(),
        }),
        model: couriers::model(&settings.model)?,
        ntfy_url: settings.channels.providers.0.get("ntfy-url").map(|url| url.parse()).transpose()?,
        showcase: wiring.showcase.clone(),
        stopping: ended,
    };
    let shown = Metrics {
        handle: wiring.metrics.clone(),
        token: settings.metrics_token.clone().filter(|token| !token.is_empty()),
        is_proxied: settings.public_url.is_some(),
    };
    let guarded = porchlight_mcp::routes(tools, challenge.map(|challenge| challenge.parse()).transpose()?)
        .merge(wiring.more.clone());
    // Signed requests prove themselves, and a tunnel or a probe may give any Host.
    Ok(Router::new()
        .route("/healthz", get(health).with_state(engine.clone()))
        .route("/metrics", get(metrics).with_state(Arc::new(shown)))
        .merge(ring::routes(engine.clone(), settings.sensors.ring_hmac_key.as_deref()))
        .merge(couriers::given(&settings.channels, public_url)?.routes(engine)?)
        .merge(porchlight_connectors::calendar::routes(engine.clone()))
        .merge(home_assistant::routes(engine.clone()))
        .merge(ring.map(Ring::routes).unwrap_or_default())
        .merge(site.routes_with(guarded, Some(Arc::new(wiring.controls()))).map_err(|cause| anyhow!(cause))?))
}

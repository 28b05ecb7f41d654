//! The routes that only the demo has.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::Bytes,
    extract::State,
    http::StatusCode,
    routing::{get, post},
};
use serde_json::{Value, json};
use time::Duration;

use super::{Demo, phones::Message};

const MOST_MINUTES: f64 = 400.0 * 24.0 * 60.0;

type Failure = (StatusCode, Json<Value>);

pub(super) fn all(demo: Arc<Demo>) -> Router {
    Router::new().route("/demo/clock", post(advance)).route("/demo/messages", get(messages)).with_state(demo)
}

fn fault(fault: anyhow::Error) -> Failure {
    (StatusCode::SERVICE_UNAVAILABLE, Json(json!({ "error": format!("{fault:#}") })))
}

async fn advance(State(demo): State<Arc<Demo>>, body: Bytes) -> Result<Json<Value>, Failure> {
    let minutes = serde_json::from_slice::<Value>(&body).ok().and_then(|body| body["advance_minutes"].as_f64());
    let wrong = json!({ "error": format!("Send {{\"advance_minutes\": N}}, with N from 0 to {MOST_MINUTES}.") });
    let minutes = minutes
        .filter(|minutes| (0.0..=MOST_MINUTES).contains(minutes))
        .ok_or((StatusCode::BAD_REQUEST, Json(wrong)))?;
    let now = demo.engine.pass(Duration::seconds_f64(minutes * 60.0)).await.map_err(fault)?;
    Ok(Json(json!({ "now": demo.plan.zone.rfc3339(now) })))
}

async fn messages(State(demo): State<Arc<Demo>>) -> Result<Json<Vec<Message>>, Failure> {
    demo.engine.drain().await.map_err(fault)?;
    demo.phones.messages().await.map(Json).map_err(fault)
}

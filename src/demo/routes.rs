//! The routes that only the demo has.

use std::sync::Arc;

use anyhow::{Context, ensure};
use axum::{
    Json, Router,
    body::Bytes,
    extract::State,
    http::StatusCode,
    routing::{get, post},
};
use porchlight_engine::{Error, Timestamp};
use porchlight_web::Input;
use serde::Deserialize;
use serde_json::{Value, json};
use time::{Duration, OffsetDateTime, format_description::well_known::Rfc3339};

use super::{Demo, phones::Message};
use crate::backtest::{kinds::Signal, recording};

const LONGEST_WORDS: usize = 4000;
const MOST_MINUTES: i64 = 400 * 24 * 60;

type Failure = (StatusCode, Json<Value>);

pub(super) fn all(demo: Arc<Demo>) -> Router {
    Router::new()
        .route("/demo/clock", post(advance))
        .route("/demo/signal", post(signal))
        .route("/demo/say", post(say))
        .route("/demo/messages", get(messages))
        .with_state(demo)
}

fn fault(fault: anyhow::Error) -> Failure {
    (StatusCode::SERVICE_UNAVAILABLE, Json(json!({ "error": format!("{fault:#}") })))
}

/// How far a request moves the clock.
fn length(request: &Value, now: Timestamp) -> Option<Duration> {
    let to = request["advance_to"].as_str().and_then(|to| OffsetDateTime::parse(to, &Rfc3339).ok());
    let minutes = request["advance_minutes"].as_f64().and_then(|minutes| Duration::checked_seconds_f64(minutes * 60.0));
    let length = minutes.or(to.map(|to| Timestamp::from(to) - now))?;
    (Duration::ZERO..=Duration::minutes(MOST_MINUTES)).contains(&length).then_some(length)
}

/// Passes time while the first home's resident answers each check-in "fine" at once, as in a backtest.
async fn pass_while_she_is_fine(demo: &Demo, end: Timestamp) -> anyhow::Result<Timestamp> {
    let (engine, home) = (&demo.engine, demo.first.get().context("the demo has no home")?);
    let her = demo.enter(home, "resident").await?;
    while let Some(next) = engine.next_deadline().await?.filter(|&next| next <= end && engine.now() < end) {
        engine.pass((next - engine.now()).max(Duration::MILLISECOND)).await?;
        if her.standing().await?.check_in.is_some() {
            her.answer("I am fine").await?;
        }
    }
    engine.pass(end - engine.now()).await
}

async fn advance(State(demo): State<Arc<Demo>>, body: Bytes) -> Result<Json<Value>, Failure> {
    let (request, now) = (serde_json::from_slice::<Value>(&body).unwrap_or_default(), demo.engine.now());
    let wrong = format!(
        "Send {{\"advance_minutes\": N}}, with N from 0 to {MOST_MINUTES}, or \"advance_to\" with a later RFC 3339 time."
    );
    let length = length(&request, now).ok_or((StatusCode::BAD_REQUEST, Json(json!({ "error": wrong }))))?;
    let passed = match request["she_is_fine"].as_bool() {
        Some(true) => pass_while_she_is_fine(&demo, now + length).await,
        _ => demo.engine.pass(length).await,
    };
    Ok(Json(json!({ "now": demo.plan.zone.rfc3339(passed.map_err(fault)?) })))
}

#[derive(Deserialize)]
struct Given {
    sensor: String,
    room: Option<String>,
    kind: String,
    #[serde(default)]
    value: Value,
}

fn read_signal(body: &[u8]) -> anyhow::Result<(String, Option<String>, Signal)> {
    let given: Given =
        serde_json::from_slice(body).context(r#"send {"sensor":"bed","room":"bedroom","kind":"in_bed"}"#)?;
    ensure!((1..=80).contains(&given.sensor.trim().chars().count()), "the sensor's name must have 1 to 80 characters");
    let value = given.value.as_str().map_or_else(|| given.value.to_string(), str::to_owned);
    let room = given.room.as_deref().filter(|room| !room.is_empty()).map(recording::room).transpose()?;
    Ok((given.sensor.trim().into(), room, Signal::read(&given.kind, &value)?))
}

async fn signal(State(demo): State<Arc<Demo>>, body: Bytes) -> Result<Json<Value>, Failure> {
    let wrong = |cause: anyhow::Error| (StatusCode::BAD_REQUEST, Json(json!({ "error": format!("{cause:#}") })));
    let (sensor, room, signal) = read_signal(&body).map_err(wrong)?;
    let reported = async {
        let home = demo.first.get().context("the demo has no home")?;
        let intake = demo.signal(home, &sensor, room, signal).await?;
        demo.engine.drain().await.map(|()| intake)
    };
    Ok(Json(json!({ "status": reported.await.map_err(fault)?.name() })))
}

#[derive(Deserialize)]
struct Spoken {
    who: String,
    text: String,
    #[serde(default)]
    fresh: bool,
}

async fn say(State(demo): State<Arc<Demo>>, body: Bytes) -> Result<Json<Value>, Failure> {
    let wrong = |cause: &str| (StatusCode::BAD_REQUEST, Json(json!({ "error": cause })));
    let spoken: Spoken = serde_json::from_slice(&body).map_err(|_| wrong(r#"send {"who":"resident","text":"…"}"#))?;
    let token = demo.first.get().and_then(|home| home.tokens.get(&*spoken.who));
    let token = token.ok_or_else(|| wrong("who must be resident, family or neighbour"))?;
    if !(1..=LONGEST_WORDS).contains(&spoken.text.trim().chars().count()) {
        return Err(wrong(&format!("the text must have 1 to {LONGEST_WORDS} characters")));
    }
    let caller = super::homes::caller(&demo.engine, token).await.map_err(fault)?;
    let outcome = match demo.talker.take(&caller, Input::Words(&spoken.text), spoken.fresh).await {
        Err(Error::Refused(sentence)) => return Err(wrong(&sentence)),
        outcome => outcome.map_err(|error| fault(error.into()))?,
    };
    demo.engine.drain().await.map_err(fault)?;
    Ok(Json(json!({ "said": outcome.said, "tool": outcome.tool, "ran": outcome.ran, "choices": outcome.choices })))
}

async fn messages(State(demo): State<Arc<Demo>>) -> Result<Json<Vec<Message>>, Failure> {
    demo.engine.drain().await.map_err(fault)?;
    demo.phones.messages().await.map(Json).map_err(fault)
}

//! `POST /webhooks/home-assistant`: states and heartbeats, from the package in the manual.

use axum::{
    Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, State},
    http::{HeaderMap, StatusCode, header},
    routing::post,
};
use porchlight_engine::{
    Access, Engine, Error, Form, HomeId, Intake, Observation, Report, SensorKind, Source, Timestamp, secret,
};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

use crate::naming::{self, kind_of};

const HUB: &str = "home_assistant";
const LARGEST_BODY: usize = 16 * 1024;

/// With no entity, it is a heartbeat.
#[derive(Deserialize)]
struct Push {
    entity_id: Option<String>,
    state: Option<String>,
    old_state: Option<String>,
    last_changed: Option<String>,
    name: Option<String>,
    area: Option<String>,
    device_class: Option<String>,
}

fn account(token: &str) -> String {
    hex::encode(Sha256::digest(token))
}

/// Makes the token with which Home Assistant reports to a home. Any earlier one stops working.
pub async fn link(access: &Access) -> Result<String, Error> {
    let token = secret();
    access.unlink(Source::HomeAssistant).await?;
    access.link(Source::HomeAssistant, &account(&token)).await.map(|_| token)
}

pub fn routes(engine: Engine) -> Router {
    Router::new()
        .route("/webhooks/home-assistant", post(receive))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .with_state(engine)
}

impl Push {
    fn reports(&self, device: &str, kind: SensorKind, at: Timestamp) -> Vec<Report> {
        let state = |given: &Option<String>| {
            naming::state(kind, given.as_deref().filter(|state| ["on", "off"].contains(state))? == "on")
        };
        let told = match (state(&self.old_state), state(&self.state)) {
            // The old state makes up for a push that was lost.
            (Some(old), Some(new)) => vec![(Observation::Online, Form::State), (old, Form::Found), (new, Form::State)],
            (None, Some(new)) if self.old_state.is_none() => {
                vec![(Observation::Online, Form::State), (new, Form::State)]
            }
            (None, Some(new)) => vec![(Observation::Online, Form::State), (new, Form::Found)],
            (_, None) => vec![(Observation::Offline, Form::State)],
        };
        let is_change = self.old_state.is_some() && self.old_state != self.state;
        let report = |(observation, form)| {
            let mut report = Report::new(device, observation, at);
            (report.form, report.hub) = (form, Some(HUB.into()));
            report
        };
        let mut reports: Vec<_> = told.into_iter().map(report).collect();
        let key = self
            .last_changed
            .as_ref()
            .filter(|_| is_change)
            .map(|changed| format!("{device} {changed} {:?}", self.state));
        reports[0].dedupe_keys.extend(key);
        reports
    }

    async fn take(&self, engine: &Engine, home: HomeId, at: Timestamp) -> anyhow::Result<Intake> {
        let Some(entity) = &self.entity_id else {
            let mut beat = Report::new(HUB, Observation::Online, engine.now());
            beat.form = Form::Heartbeat;
            return engine.report(home, &[beat]).await;
        };
        let kind = match self.device_class.as_deref().filter(|class| !class.is_empty()) {
            Some("garage_door") => Some(SensorKind::Contact),
            class => kind_of(class.unwrap_or(entity)),
        };
        let Some(kind) = kind.filter(|_| entity.starts_with("binary_sensor.")) else { return Ok(Intake::Ignored) };
        let (device, name) = (format!("{HUB}/{entity}"), self.name.as_deref().unwrap_or(entity));
        let mut sensor = naming::sensor(&device, kind, name);
        sensor.room =
            sensor.room.or(self.area.as_deref().and_then(|area| naming::room_of(area, kind)).map(str::to_owned));
        engine.discover(home, &[sensor]).await?;
        engine.report(home, &self.reports(&device, kind, at)).await
    }
}

async fn receive(State(engine): State<Engine>, headers: HeaderMap, body: Bytes) -> (StatusCode, Json<Value>) {
    let token = headers
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "))
        .unwrap_or_default();
    let taken = async {
        let Some(home) = engine.home_of(Source::HomeAssistant, &account(token)).await? else {
            return Ok((StatusCode::UNAUTHORIZED, "bad_token"));
        };
        let Ok(push) = serde_json::from_slice::<Push>(&body) else {
            return Ok((StatusCode::BAD_REQUEST, "not_a_json_object_of_text_fields"));
        };
        let Ok(at) = push.last_changed.as_deref().map(|time| OffsetDateTime::parse(time, &Rfc3339)).transpose() else {
            return Ok((StatusCode::BAD_REQUEST, "last_changed_is_not_rfc_3339"));
        };
        anyhow::Ok((StatusCode::OK, push.take(&engine, home, at.map_or(engine.now(), Timestamp::from)).await?.name()))
    };
    let (code, status) = taken.await.unwrap_or_else(|fault| {
        tracing::error!("a Home Assistant report was not stored: {fault:#}");
        (StatusCode::SERVICE_UNAVAILABLE, "not_stored")
    });
    (code, Json(json!({ "status": status })))
}

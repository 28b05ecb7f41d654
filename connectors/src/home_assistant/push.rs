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

use super::entity::{Change, Entity};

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
    unit_of_measurement: Option<String>,
    event_type: Option<String>,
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
    fn entity(&self) -> Option<Entity<'_>> {
        let id = self.entity_id.as_deref()?;
        Some(Entity {
            device: format!("{HUB}/{id}"),
            id,
            name: self.name.as_deref().unwrap_or(id),
            area: self.area.as_deref(),
            class: self.device_class.as_deref().unwrap_or_default(),
            unit: self.unit_of_measurement.as_deref(),
            event_type: self.event_type.as_deref().unwrap_or_default(),
        })
    }

    fn change(&self, at: Timestamp) -> Change<'_> {
        Change { from: self.old_state.as_deref(), to: self.state.as_deref().unwrap_or_default(), at }
    }

    fn reports(&self, entity: &Entity, at: Timestamp) -> Vec<Report> {
        let mut reports = entity.reports(self.change(at));
        for report in &mut reports {
            (report.occurred_at, report.hub) = (at, Some(HUB.into()));
        }
        let changed = self.last_changed.as_ref().filter(|_| self.old_state.is_some() && self.old_state != self.state);
        reports[0].dedupe_keys.extend(changed.map(|changed| format!("{} {changed} {:?}", entity.device, self.state)));
        reports
    }

    async fn take(&self, engine: &Engine, home: HomeId, at: Timestamp) -> anyhow::Result<Intake> {
        let Some(entity) = self.entity() else {
            let mut beat = Report::new(HUB, Observation::Online, engine.now());
            beat.form = Form::Heartbeat;
            return engine.report(home, &[beat]).await;
        };
        let sensor = entity.sensor(self.change(at));
        let is_understood = sensor.kind != SensorKind::NotUnderstood;
        engine.discover(home, &[sensor]).await?;
        // An entity that has been removed has no class any more, and must still go offline.
        let intake = engine.report(home, &self.reports(&entity, at)).await?;
        Ok(if is_understood { intake } else { Intake::Ignored })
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
        let at = at.map_or(engine.now(), Timestamp::from);
        if push.entity().is_some_and(|entity| entity.lacks_unit(push.change(at))) {
            return Ok((StatusCode::BAD_REQUEST, "a_temperature_needs_a_number_and_a_unit_of_measurement"));
        }
        anyhow::Ok((StatusCode::OK, push.take(&engine, home, at).await?.name()))
    };
    let (code, status) = taken.await.unwrap_or_else(|fault| {
        tracing::error!("a Home Assistant report was not stored: {fault:#}");
        (StatusCode::SERVICE_UNAVAILABLE, "not_stored")
    });
    (code, Json(json!({ "status": status })))
}

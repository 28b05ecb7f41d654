//! Ring's token and REST routes for one household, with the awkward habits that Ring is known for.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Form, Json, Router,
    extract::{Path, Query, Request, State},
    http::StatusCode,
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use base64::{Engine as _, prelude::BASE64_URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;

use crate::{Device, Household, Kind, Webhook};

const PAGE: usize = 2;

/// What the cloud holds, and how it behaves. Its owner may change it at any time.
#[derive(Default)]
pub struct Conditions {
    /// For how long a new access token is said to last.
    pub expires_in: u32,
    /// The statuses with which the next REST requests are refused.
    pub refusals: Vec<u16>,
    pub hides_devices: bool,
    /// Attributes that replace those of a device's status.
    pub statuses: Vec<(Device, Value)>,
    /// The doorbell's events, oldest first.
    pub history: Vec<Webhook>,
    /// `awaiting`, then `completed`.
    pub integration: Option<String>,
    /// How many pairs of tokens have been given. Only the last works.
    pub grants: u32,
    code: Option<String>,
    nonce: String,
}

#[derive(Clone)]
pub struct Cloud {
    household: Household,
    client: [String; 2],
    hmac_key: String,
    conditions: Arc<Mutex<Conditions>>,
}

fn error(status: u16) -> Response {
    let status = StatusCode::from_u16(status).unwrap_or_default();
    match status {
        StatusCode::NOT_ACCEPTABLE => (status, "<html>Not Acceptable</html>").into_response(),
        _ => (
            status,
            [("Retry-After", "0")],
            Json(json!({ "errors": [{ "status": status.as_str(), "title": status.canonical_reason() }] })),
        )
            .into_response(),
    }
}

impl Cloud {
    pub fn new(household: Household, client_id: &str, client_secret: &str, hmac_key: &str) -> Self {
        let conditions = Arc::new(Mutex::new(Conditions { expires_in: 14_400, ..Conditions::default() }));
        Self { household, client: [client_id.into(), client_secret.into()], hmac_key: hmac_key.into(), conditions }
    }

    pub fn conditions(&self) -> MutexGuard<'_, Conditions> {
        self.conditions.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    /// Its owner installs the app. Gives the code for the Token Exchange URL, and the query for the Account Link URL.
    pub fn install(&self, millis: i64) -> (String, String) {
        let mac = Hmac::<Sha256>::new_from_slice(self.hmac_key.as_bytes()).expect("HMAC takes any key");
        let nonce = BASE64_URL_SAFE_NO_PAD
            .encode(mac.chain_update(format!("{millis}:{}", self.household.account_id)).finalize().into_bytes());
        let (mut conditions, code) = (self.conditions(), format!("code-{millis}"));
        (conditions.code, conditions.nonce) = (Some(code.clone()), nonce.clone());
        (code, format!("nonce={nonce}&time={millis}"))
    }

    pub fn routes(&self) -> Router {
        let me = json!({ "data": { "type": "users", "id": self.household.account_id, "attributes": { "first_name": "Simulated" } } });
        Router::new()
            .route("/v1/users/me", get(async move || Json(me)))
            .route("/v1/accounts/me/app-integrations", post(integrate).patch(integrate))
            .route("/v1/devices", get(devices))
            .route("/v1/history/devices/{id}/events", get(history))
            .route("/oauth/token", post(token))
            .layer(from_fn_with_state(self.clone(), gate))
            .with_state(self.clone())
    }
}

async fn gate(State(cloud): State<Cloud>, request: Request, next: Next) -> Response {
    let refusal = {
        let (headers, mut conditions) = (request.headers(), cloud.conditions());
        match request.uri().path() {
            _ if !headers.contains_key("hardware_id") || !headers.contains_key("user-agent") => Some(406),
            "/oauth/token" => None,
            _ if !conditions.refusals.is_empty() => Some(conditions.refusals.remove(0)),
            _ if headers
                .get("authorization")
                .is_some_and(|given| *given == format!("Bearer access-{}", conditions.grants)) =>
            {
                None
            }
            "/v1/users/me" => Some(403),
            _ => Some(401),
        }
    };
    match refusal {
        Some(status) => error(status),
        None => next.run(request).await,
    }
}

async fn token(State(cloud): State<Cloud>, Form(form): Form<HashMap<String, String>>) -> Response {
    let (mut conditions, field) = (cloud.conditions(), |name: &str| form.get(name).cloned().unwrap_or_default());
    if [field("client_id"), field("client_secret")] != cloud.client {
        return error(401);
    }
    let is_good = match field("grant_type").as_str() {
        "authorization_code" => conditions.code.take_if(|code| *code == field("code")).is_some(),
        grant => grant == "refresh_token" && field("refresh_token") == format!("refresh-{}", conditions.grants),
    };
    if !is_good {
        return error(400);
    }
    conditions.grants += 1;
    let [access, refresh] = ["access", "refresh"].map(|kind| format!("{kind}-{}", conditions.grants));
    Json(json!({ "access_token": access, "refresh_token": refresh, "expires_in": conditions.expires_in, "token_type": "Bearer" })).into_response()
}

async fn integrate(State(cloud): State<Cloud>, Json(body): Json<Value>) -> Response {
    let mut conditions = cloud.conditions();
    let status = match body["status"].as_str() {
        None if body["nonce"] == conditions.nonce => "awaiting",
        Some("completed") if conditions.integration.is_some() => "completed",
        _ => return error(400),
    };
    conditions.integration = Some(status.into());
    Json(json!({ "status": status })).into_response()
}

async fn devices(State(cloud): State<Cloud>) -> Json<Value> {
    let (conditions, mut data, mut included) = (cloud.conditions(), Vec::new(), Vec::new());
    for (index, device) in Device::ALL.into_iter().enumerate().filter(|_| !conditions.hides_devices) {
        let has = |it: bool| it.then(|| json!({}));
        let is_door = device == Device::FrontDoor;
        let able = json!({ "contact_detection": has(is_door), "motion_detection": has(!is_door), "video": has(device == Device::Doorbell) });
        let mut status = json!({ "online": true, "reported_at": "2026-01-01T00:00:00.118Z", "battery_status": { "percentage": 255 } });
        for (name, value) in conditions
            .statuses
            .iter()
            .filter(|(of, _)| *of == device)
            .filter_map(|(_, changes)| changes.as_object())
            .flatten()
        {
            status[name] = value.clone();
        }
        let [status, able] = [("device-status", status), ("device-capabilities", able)].map(|(kind, attributes)| {
            included.insert(0, json!({ "type": kind, "id": format!("Q{index}"), "attributes": attributes }));
            json!({ "data": { "type": kind, "id": format!("Q{index}") } })
        });
        let (id, relationships) =
            (cloud.household.device_id(device), json!({ "status": status, "capabilities": able }));
        data.push(json!({ "type": "devices", "id": id, "attributes": { "name": device.name() }, "relationships": relationships }));
    }
    Json(json!({ "data": data, "included": included }))
}

/// Every page carries `next`, even an empty one.
async fn history(
    State(cloud): State<Cloud>,
    Path(id): Path<String>,
    Query(query): Query<HashMap<String, String>>,
) -> Response {
    if id != cloud.household.device_id(Device::Doorbell) {
        return error(404);
    }
    let from = query.get("page[key]").and_then(|key| key.parse().ok()).unwrap_or(0);
    let row = |webhook: &Webhook| {
        let attributes = json!({ "event_type": if webhook.kind == Kind::Rang { "ding" } else { "motion" }, "start": webhook.millis() + 400 });
        json!({ "type": "history-events", "id": format!("ava1.ring.history.event.{}", webhook.millis()), "attributes": attributes })
    };
    let rows: Vec<_> = cloud.conditions().history.iter().rev().skip(from).take(PAGE).map(row).collect();
    Json(json!({ "data": rows, "links": { "next": format!("/v1/history/devices/{id}/events?page[key]={}", from + PAGE) } })).into_response()
}

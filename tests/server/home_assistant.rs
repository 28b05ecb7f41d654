//! Home Assistant's push route, and importing its history.

use serde_json::{Value, json};

use crate::running::*;

#[tokio::test]
async fn a_push_needs_the_latest_token_and_only_a_change_is_activity() {
    let server = Server::demo();
    let [old, token] = [(); 2].map(|()| server.command(&["home", "link-home-assistant"]).unwrap());
    let push = async |token: &str, body: Value| {
        server.post("/webhooks/home-assistant").bearer_auth(token).json(&body).send().await.unwrap().status()
    };
    let change = |from, to| json!({ "entity_id": "binary_sensor.pir_2", "device_class": "motion", "area": "Study", "old_state": from, "state": to });
    let room = async || server.call("resident", "get_wellbeing_status", json!({})).await["last_room"].clone();
    assert_eq!(
        [push(&old, json!({})).await, push(&token, json!({ "state": 1 })).await, push(&token, json!({})).await],
        [401, 400, 200]
    );
    push(&token, change("unavailable", "on")).await;
    assert_eq!(room().await, "bedroom");
    push(&token, change("off", "on")).await;
    assert_eq!(room().await, "office");
    server.command(&["home", "unlink", "home-assistant"]).unwrap();
    assert_eq!(push(&token, json!({})).await, 401);
}

async fn linked() -> (Server, String) {
    let server = Server::demo();
    let token = server.command(&["home", "link-home-assistant"]).unwrap();
    (server, token)
}

async fn push((server, token): &(Server, String), body: Value) -> Value {
    server.post("/webhooks/home-assistant").bearer_auth(token).json(&body).send().await.unwrap().json().await.unwrap()
}

#[tokio::test]
async fn a_restored_press_is_none_and_a_new_one_is_an_alert_once() {
    let home = linked().await;
    let press = |from: &str, at: &str| json!({ "entity_id": "event.pendant", "device_class": "button", "event_type": "emergency", "old_state": from, "state": at });
    push(&home, press("unavailable", "2026-11-03T09:00:00+00:00")).await;
    assert!(home.0.heard().await.is_empty());
    push(&home, press("2026-11-03T09:00:00+00:00", "2026-11-10T11:00:00+00:00")).await;
    home.0.advance(3).await;
    assert_eq!(push(&home, press("unknown", "2026-11-10T11:00:00+00:00")).await["status"], "duplicate");
    assert_eq!(home.0.heard().await, ["family alert", "resident notice"]);
}

#[tokio::test]
async fn each_class_is_what_it_says_and_the_rest_are_listed_as_not_understood() {
    let home = linked().await;
    let entities = [
        ("binary_sensor.a", "smoke", "off", "alarm"),
        ("binary_sensor.b", "presence", "on", "unassigned"),
        ("sensor.c", "gas", "1432.5", "not_understood"),
        ("sensor.d", "power", "0", "plug"),
        ("sensor.radar_fall_status", "enum", "normal", "fall"),
        ("sensor.pressure_trend", "enum", "falling", "not_understood"),
        ("binary_sensor.boiler_heating", "heat", "on", "not_understood"),
        ("binary_sensor.pendant_sos", "safety", "on", "help_button"),
        ("device_tracker.f", "", "home", "tracker"),
    ];
    for (entity, class, state, _) in entities {
        push(&home, json!({ "entity_id": entity, "device_class": class, "old_state": "unknown", "state": state }))
            .await;
    }
    let sensors = home.0.call("resident", "list_sensors", json!({})).await;
    let kinds: Vec<_> = sensors["sensors"].as_array().unwrap()[7..].iter().map(|sensor| &sensor["kind"]).collect();
    assert_eq!(kinds, entities.map(|entity| entity.3));
    assert!(home.0.heard().await.is_empty());
    push(&home, json!({ "entity_id": "binary_sensor.a", "device_class": "smoke", "old_state": "off", "state": "on" }))
        .await;
    assert_eq!(home.0.heard().await, ["resident check_in"]);
}

#[tokio::test]
async fn a_temperature_is_read_in_its_own_unit_and_never_guessed() {
    let home = linked().await;
    let mut reading =
        json!({ "entity_id": "sensor.t", "device_class": "temperature", "area": "Bedroom", "state": "46" });
    holds(push(&home, reading.clone()).await["status"].as_str().unwrap(), &["unit_of_measurement"]);
    reading["unit_of_measurement"] = "°F".into();
    push(&home, reading).await;
    home.0.advance(61).await;
    holds(home.0.messages().await[0]["text"].as_str().unwrap(), &["under 10 °C (50 °F) in the bedroom"]);
}

#[tokio::test]
async fn an_import_gives_a_baseline_raises_nothing_and_is_not_learned_twice() {
    let server = Server::demo_with("none", "0", &[]);
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/simulated-home.csv");
    holds(&server.command(&["import", file]).unwrap(), &["20 days were learned"]);
    let rhythm = server.call("family", "get_rhythm", json!({})).await;
    holds(rhythm["summary"].as_str().unwrap(), &["Most days she is up within"]);
    holds(&server.command(&["import", file]).unwrap(), &["No new day"]);
    let server = server.restarted();
    assert_eq!((server.call("family", "get_rhythm", json!({})).await, server.heard().await.len()), (rhythm, 0));
}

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

//! The Ring receiver.

use futures_util::future::join_all;
use serde_json::json;

use crate::running::*;

#[tokio::test]
async fn an_event_is_stored_once_by_either_id_and_across_a_restart() {
    let server = Server::demo();
    let now = server.advance(90).await;
    let envelope = server.envelope("kitchen", "motion_detected", now);
    let statuses = join_all((0..10).map(|_| server.webhook(&envelope))).await;
    assert_eq!(statuses.iter().filter(|status| *status == "stored").count(), 1);
    assert_eq!(server.webhook(&server.envelope("kitchen", "motion_detected", now - 1)).await, "stored");
    let server = server.restarted();
    for (part, id) in [("meta", "request_id"), ("data", "id")] {
        let mut again = envelope.clone();
        again[part][id] = "another".into();
        assert_eq!(server.webhook(&again).await, "duplicate");
    }
    assert_eq!(server.call("resident", "get_wellbeing_status", json!({})).await["last_room"], "kitchen");
}

#[tokio::test]
async fn what_is_signed_but_unusable_gets_200_and_what_is_not_signed_gets_401() {
    let server = Server::demo();
    let good = server.envelope("hall", "motion_detected", server.advance(0).await);
    for (pointer, value) in [
        ("/data/type", json!("new_kind")),
        ("/meta/account_id", json!("other")),
        ("/data/attributes", json!({})),
        ("", json!(7)),
    ] {
        let mut envelope = good.clone();
        *envelope.pointer_mut(pointer).unwrap() = value;
        assert_eq!(server.webhook(&envelope).await, "ignored", "{pointer}");
    }
    for header in [signature("wrong", &good.to_string()), "sha256=".into(), "sha256=zz".into()] {
        assert_eq!(
            server
                .post("/webhooks/ring")
                .header("X-Signature", header)
                .body(good.to_string())
                .send()
                .await
                .unwrap()
                .status(),
            401
        );
    }
    assert_eq!(server.signed(" ".repeat(257 * 1024)).send().await.unwrap().status(), 413);
    assert_eq!(server.webhook(&good).await, "stored");
}

#[tokio::test]
async fn with_no_key_everything_is_refused() {
    let server = Server::serve(&["--ring-hmac-key", ""]);
    assert_eq!(
        server
            .post("/webhooks/ring")
            .header("X-Signature", signature("", "{}"))
            .body("{}")
            .send()
            .await
            .unwrap()
            .status(),
        401
    );
}

#[tokio::test]
async fn a_new_device_counts_only_once_she_has_placed_it() {
    let server = Server::demo();
    let now = server.advance(90).await;
    let mut envelope = server.envelope("study", "motion_detected", now);
    envelope["data"]["attributes"]["source"] = "ava1.ring.device.NEW".into();
    server.webhook(&envelope).await;
    assert_eq!(server.call("resident", "get_wellbeing_status", json!({})).await["last_room"], "bedroom");
    let sensors = server.call("resident", "list_sensors", json!({})).await;
    assert!(!sensors.to_string().contains("ava1"));
    server.call("resident", "place_sensor", json!({ "sensor": sensors["sensors"][7]["name"], "room": "office" })).await;
    assert_eq!(server.call("resident", "get_wellbeing_status", json!({})).await["last_room"], "office");
}

#[tokio::test]
async fn the_sandbox_reaches_a_real_server_through_chaos_and_is_shown_as_simulated() {
    let server = Server::serve(&["--ring-hmac-key", "key"]);
    server.command(&["home", "create", "Rose", "--time-zone", "America/New_York"]).unwrap();
    server.command(&["home", "link-ring", "account"]).unwrap();
    let to = format!("{}/webhooks/ring", server.url);
    let sandbox = |key| {
        server.command(&[
            "sandbox",
            "--to",
            &to,
            "--key",
            key,
            "--account",
            "account",
            "--duplicate",
            "0.3",
            "--delay",
            "0.3",
            "--reorder",
            "0.3",
        ])
    };
    holds(&sandbox("wrong").unwrap_err(), &["401", "never retries"]);
    holds(&sandbox("key").unwrap(), &["stored", "duplicate"]);
    holds(&server.command(&["call", "list_sensors"]).unwrap(), &["(Simulated.)"]);
}

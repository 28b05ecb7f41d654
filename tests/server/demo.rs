//! The demo, and the main job from end to end.

use serde_json::json;

use crate::running::*;

#[tokio::test]
async fn a_quiet_morning_becomes_two_asks_an_alert_and_an_audited_answer_despite_a_kill() {
    let server = Server::demo_with("none", "21", &[]);
    assert_eq!(server.ready["now"], "2026-11-10T06:00:00-05:00");
    assert_eq!(server.call("family", "get_wellbeing_status", json!({})).await["state"], "usual");
    assert_eq!(server.call("resident", "list_alerts", json!({})).await["check_ins"], json!([]));
    let mut now = server.advance(120).await;
    while server.heard().await.is_empty() {
        now = server.advance(10).await;
    }
    let (ready, server) = (server.ready.clone(), server.restarted());
    assert_eq!((server.advance(0).await, &server.ready["homes"]), (now, &ready["homes"]));
    server.advance(25).await;
    server.advance(5).await;
    let heard = server.heard().await;
    assert_eq!(heard[..2], ["resident check_in"; 2]);
    assert_eq!(heard.iter().filter(|message| *message == "family alert").count(), 1);
    assert_eq!(server.call("family", "get_wellbeing_status", json!({})).await["state"], "needs_attention");
    assert_eq!(
        server.call("resident", "get_audit_log", json!({})).await["entries"][0]["who"],
        ready["homes"][0]["names"]["family"]
    );
    assert_eq!(server.call("resident", "answer_check_in", json!({ "reply": "I'm fine" })).await["understood_as"], "ok");
    assert!(server.heard().await.contains(&"family follow_up".into()));
}

#[tokio::test]
async fn each_scenario_disturbs_only_whom_it_should() {
    for (scenario, expected) in [
        ("ordinary-day", &[][..]),
        ("slept-in", &["resident check_in"]),
        ("missed-dose", &["family alert", "resident reminder"]),
        ("dead-battery", &["family notice", "resident notice"]),
        ("fall", &["family alert", "resident check_in", "resident notice"]),
        ("night-door", &["family alert", "resident check_in", "resident notice"]),
        ("night-fall", &["family alert", "resident check_in", "resident check_in", "resident notice"]),
        ("smoke", &["family alert", "resident check_in", "resident check_in", "resident notice"]),
    ] {
        let server = Server::demo_with(scenario, "14", &[]);
        let mut heard = server.heard().await;
        heard.sort();
        assert_eq!(heard, expected, "{scenario}");
        assert!(server.messages().await.iter().all(|message| message["text"].as_str().unwrap().contains("Simulated")));
    }
}

#[tokio::test]
async fn four_months_send_these_messages_and_no_others() {
    let server = Server::demo_with("four-months", "21", &[]);
    let messages = server.messages().await;
    let field = |message: &serde_json::Value, name: &str| message[name].as_str().unwrap().to_owned();
    let (reminders, mut others): (Vec<_>, Vec<_>) = messages.iter().partition(|message| message["kind"] == "reminder");

    let first = time::macros::date!(2026 - 11 - 10);
    let at_home = (1..=56).chain(99..122).map(|day| format!("{}T08:00 resident", first + time::Duration::days(day)));
    let when = |message| format!("{} {}", &field(message, "at")[..16], field(message, "to"));
    assert_eq!(reminders.iter().map(|message| when(message)).collect::<Vec<_>>(), at_home.collect::<Vec<_>>());
    let dose = |place| if place < 56 { "amlodipine 5 mg" } else { "amlodipine 10 mg" };
    reminders.iter().enumerate().for_each(|(place, message)| holds(&field(message, "text"), &[dose(place)]));

    let expected = include_str!("four_months.txt").lines().map(|line| line.split_once(" | ").unwrap());
    others.sort_by_key(|message| when(message));
    let heads: Vec<_> = others.iter().map(|message| format!("{} {}", when(message), field(message, "kind"))).collect();
    assert_eq!(heads, expected.clone().map(|(head, _)| head).collect::<Vec<_>>());
    others.iter().zip(expected).for_each(|(message, (_, words))| holds(&field(message, "text"), &[words]));

    let report = server.call("family", "get_care_report", json!({ "days": 150 })).await;
    let trips: Vec<_> =
        report["months"].as_array().unwrap().iter().filter_map(|month| month["night_trips"].as_f64()).collect();
    assert!(trips[0] < 1.0 && trips[3] > 3.5, "{trips:?}");
    holds(&report["incidents"].to_string(), &["A broken hip", "Away from home until 16 February 2027"]);
}

#[tokio::test]
async fn a_signal_adds_its_sensor_and_a_wrong_one_is_refused_with_the_cause() {
    let server = Server::demo();
    let send = async |body| server.post("/demo/signal").json(&body).send().await.unwrap();
    for (body, cause) in [
        (json!({ "sensor": "a", "room": "attic", "kind": "seated" }), "not a room"),
        (json!({ "sensor": "a", "room": "hall", "kind": "sat" }), "not a kind"),
        (json!({ "sensor": "a", "room": "hall", "kind": "temperature", "value": 68 }), "in °C"),
        (json!({ "kind": "smoke" }), "sensor"),
    ] {
        let refusal = send(body).await;
        assert_eq!(refusal.status(), 400);
        holds(&refusal.text().await.unwrap(), &[cause]);
    }
    assert_eq!(send(json!({ "sensor": "bed", "room": "bedroom", "kind": "in_bed" })).await.status(), 200);
    assert_eq!(server.call("resident", "list_sensors", json!({})).await["sensors"][7]["kind"], "bed_mat");
    send(json!({ "sensor": "pendant", "kind": "button" })).await;
    assert_eq!(server.heard().await, ["family alert", "resident notice"]);
}

#[tokio::test]
async fn only_the_demo_has_a_clock_and_it_never_runs_back() {
    assert_eq!(
        Server::serve(&[]).post("/demo/clock").json(&json!({ "advance_minutes": 1 })).send().await.unwrap().status(),
        404
    );
    assert_eq!(
        Server::demo().post("/demo/clock").json(&json!({ "advance_minutes": -1 })).send().await.unwrap().status(),
        400
    );
}

#[test]
fn the_demo_will_not_run_on_real_homes() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &["home", "create", "Rose", "--time-zone", "UTC"], "").unwrap();
    holds(&run(folder.path(), &DEMO, "").unwrap_err(), &["real homes"]);
}

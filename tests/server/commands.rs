//! The operator's commands and settings.

use std::{fs, path::Path, sync::Arc};

use serde_json::json;

use crate::running::*;

#[test]
fn classify_gives_a_line_for_every_line() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        run(folder.path(), &["classify"], "\u{feff}I'm fine\r\n\nbachao\nI feel sick").unwrap(),
        "ok\nunclear\nhelp\nunwell"
    );
}

#[tokio::test]
async fn a_backup_made_while_serving_restores_to_the_same_home() {
    let server = Server::demo();
    server.call("resident", "request_help", json!({})).await;
    let (alerts, file) = (server.heard().await, server.folder.path().join("saved.backup"));
    holds(&server.command(&["backup", "saved.backup"]).unwrap(), &["saved.keys"]);
    let folder = Arc::new(tempfile::tempdir().unwrap());
    assert_eq!(run(folder.path(), &["restore", file.to_str().unwrap()], "").unwrap(), "Homes restored: 1.");
    let restored = Server::in_folder(folder, &[&DEMO[..], &["--scenario", "none"]].concat());
    assert_eq!((restored.heard().await, &restored.ready["homes"]), (alerts, &server.ready["homes"]));
    assert_eq!(restored.call("family", "get_wellbeing_status", json!({})).await["state"], "needs_attention");
}

pub(crate) fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        fs::read_dir(from)
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .for_each(|name| copy(&from.join(&name), &to.join(&name)));
    } else {
        fs::copy(from, to).unwrap();
    }
}

#[tokio::test]
async fn the_format_1_store_and_backup_open_whole() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-1");
    let [stored, restored] = [(); 2].map(|()| Arc::new(tempfile::tempdir().unwrap()));
    copy(&sample.join("data"), &stored.path().join("data"));
    run(restored.path(), &["restore", sample.join("sample.backup").to_str().unwrap()], "").unwrap();
    for folder in [stored, restored] {
        let server = Server::in_folder(folder, &[&DEMO[..], &["--scenario", "none"]].concat());
        let alerts = server.call("family", "list_alerts", json!({})).await;
        holds(&alerts.to_string(), &["did not answer", "Anna has reached", "\"open\""]);
        for (tool, words) in [
            ("get_rhythm", "\"waking\""),
            ("list_medications", "500 mg"),
            ("list_appointments", "Dentist"),
            ("read_journal", "boiler"),
            ("list_pantry", "Eggs"),
            ("shopping_list", "Milk"),
            ("list_members", "Ben"),
            ("get_home_settings", "Albany"),
            ("get_audit_log", "paused the watch"),
        ] {
            let arguments = if tool == "get_audit_log" { json!({ "limit": 200 }) } else { json!({}) };
            holds(&server.call("resident", tool, arguments).await.to_string(), &[words]);
        }
        let sign_in = server.post("/sign-in").form(&[("login", "ben"), ("password", "a sample password")]);
        assert_eq!(sign_in.send().await.unwrap().status(), 303);
        let before = server.heard().await.len();
        server.advance(5).await;
        assert_eq!(server.heard().await[before..], ["neighbour alert"]);
    }
}

#[tokio::test]
async fn the_format_2_store_its_ledger_and_its_copies_open_whole() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-2");
    let [stored, mended, restored] = [(); 3].map(|()| Arc::new(tempfile::tempdir().unwrap()));
    [&stored, &mended].iter().for_each(|folder| copy(&sample.join("data"), &folder.path().join("data")));
    fs::remove_file(mended.path().join("data/store/db")).unwrap();
    let (copies, code) = (sample.join("copies"), fs::read_to_string(sample.join("recovery-code")).unwrap());
    run(restored.path(), &["restore", copies.to_str().unwrap(), "--recovery-code", &code], "").unwrap();
    for folder in [stored.clone(), mended, restored] {
        let server = Server::in_folder(folder, &[&DEMO[..], &["--scenario", "none"]].concat());
        for (tool, words) in [
            ("get_weekly_summary", "\"state\":\"unknown\""),
            ("list_appointments", "Choir"),
            ("list_pantry", "Eggs"),
            ("get_emergency_card", "penicillin"),
            ("list_sensors", "warmth"),
        ] {
            holds(&server.call("resident", tool, json!({})).await.to_string(), &[words]);
        }
        let circle = server.call("resident", "list_members", json!({})).await.to_string();
        assert!(circle.contains("Anna") && !circle.contains("Joe") && !circle.contains("Tom"));
    }
    assert!(!stored.path().join("data/damaged").exists());
}

#[test]
fn a_second_server_on_one_folder_is_refused() {
    holds(
        &Server::serve(&[]).command(&["serve", "--listen", "127.0.0.1:0"]).unwrap_err(),
        &["another Porchlight process"],
    );
}

#[tokio::test]
async fn a_flag_beats_the_file_and_a_mistyped_key_is_named() {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let client = "[[oauth-client]]\nid = 'app'\nname = 'App'\nredirect-uris = ['https://app.example/']";
    fs::write(folder.path().join("good.toml"), format!("listen = '127.0.0.1:1'\nwww-authenticate = true\n{client}"))
        .unwrap();
    fs::write(folder.path().join("bad.toml"), "ntfy_url = 'x'").unwrap();
    holds(&run(folder.path(), &["serve", "--config", "bad.toml"], "").unwrap_err(), &["\"ntfy_url\"", "\"ntfy-url\""]);
    let server = Server::in_folder(folder, &["serve", "--config", "good.toml", "--listen", "127.0.0.1:0"]);
    assert!(server.rpc("", "ping", json!({})).await.headers().contains_key("www-authenticate"));
    assert_eq!(
        server.get("/oauth/authorize?client_id=app&redirect_uri=https://app.example/").send().await.unwrap().status(),
        303
    );
}

#[test]
fn doctor_says_what_a_new_home_lacks() {
    let server = Server::serve(&[]);
    holds(&server.command(&["doctor"]).unwrap(), &["none yet"]);
    server.command(&["home", "create", "Rose", "--time-zone", "UTC"]).unwrap();
    let output = porchlight(server.folder.path()).arg("doctor").output().unwrap();
    assert!(!output.status.success());
    holds(
        &String::from_utf8(output.stdout).unwrap(),
        &["No placed sensor", "She cannot be asked", "Nobody would get an alert"],
    );
}

#[tokio::test]
async fn health_is_public_and_metrics_are_not() {
    let status = async |request: reqwest::RequestBuilder| request.send().await.unwrap().status();
    let local = Server::serve(&[]);
    assert_eq!([status(local.get("/healthz")).await, status(local.get("/metrics")).await], [200, 200]);
    assert_eq!(status(local.get("/metrics").header("X-Forwarded-For", "192.0.2.1")).await, 401);
    let public = Server::serve(&["--public-url", "https://care.example", "--metrics-token", "token"]);
    assert_eq!(
        [status(public.get("/metrics")).await, status(public.get("/metrics").bearer_auth("token")).await],
        [401, 200]
    );
}

//! Kills and a full disk. `KILLS` sets how many.
#![cfg(unix)]

use std::{
    process::{Command, Stdio},
    sync::Arc,
};

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::running::*;

fn kills() -> usize {
    std::env::var("KILLS").map_or(4, |kills| kills.parse().unwrap())
}

/// Kills a start after it has made this many system calls to read or write, so that no clock is needed.
#[cfg(target_os = "linux")]
fn kill_while_starting(folder: &std::path::Path, calls: u64) {
    let mut child = porchlight(folder)
        .args(DEMO)
        .args(["--scenario", "none", "--days", "2"])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let made =
        |io: String| io.lines().filter_map(|line| line.strip_prefix("sysc")?[3..].parse::<u64>().ok()).sum::<u64>();
    while child.try_wait().unwrap().is_none()
        && std::fs::read_to_string(format!("/proc/{}/io", child.id())).map_or(calls, made) < calls
    {
        std::thread::yield_now();
    }
    assert!(child.try_wait().unwrap().is_none(), "it did not reopen");
    child.kill().unwrap();
    child.wait().unwrap();
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn it_reopens_after_kills_during_start_up() {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    for kill in 0..kills() as u64 * 2 {
        kill_while_starting(folder.path(), 12 + kill * 7 % 30);
    }
    let server = Server::in_folder(folder, &[&DEMO[..], &["--scenario", "none", "--days", "2"]].concat());
    assert_eq!(server.call("family", "get_wellbeing_status", json!({})).await["state"], "usual");
}

#[tokio::test]
async fn kills_under_load_lose_no_webhook_and_double_no_alert() {
    let mut server = Server::demo();
    for kill in 0..kills() {
        let now = server.advance(1).await;
        let envelopes: Vec<_> = (0..120).map(|index| server.envelope("hall", "motion_detected", now - index)).collect();
        let mut sending = stream::iter(
            envelopes
                .iter()
                .map(|envelope| {
                    let request = server.signed(envelope.to_string());
                    async move { (envelope, request.send().await.is_ok_and(|response| response.status() == 200)) }
                })
                .collect::<Vec<_>>(),
        )
        .buffer_unordered(16);
        let mut results: Vec<_> = sending.by_ref().take(1 + kill * 37 % 100).collect().await;
        server.call("resident", "request_help", json!({})).await;
        server.child.kill().unwrap();
        results.extend(sending.collect::<Vec<_>>().await);

        server = server.restarted();
        for (envelope, _) in results.into_iter().filter(|(_, was_acknowledged)| *was_acknowledged) {
            assert_eq!(server.webhook(envelope).await, "duplicate", "an acknowledged webhook was lost");
        }
        server.advance(3).await;
        assert_eq!(server.heard().await.iter().filter(|message| *message == "family alert").count(), kill + 1);
        server.call("family", "acknowledge_alert", json!({ "reached": true })).await;
    }
}

#[tokio::test]
async fn a_full_disk_gives_an_error_and_a_clear_exit_and_never_a_false_duplicate() {
    let server = Server::demo();
    let (folder, now) = (server.folder.clone(), server.advance(0).await);
    drop(server);
    // A limit on the size of files fails a write just as a full disk does.
    let blocks = std::fs::metadata(folder.path().join("data/store/db")).unwrap().len() / 512 + 2500;
    let mut limited = Command::new("/bin/sh");
    limited.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "sh", BINARY]).args(DEMO).args([
        "--scenario",
        "none",
        "--data",
    ]);
    limited.arg(folder.path().join("data")).env_clear().stderr(Stdio::piped());
    let mut server = Server::start(folder, limited);
    let mut millis = now;
    let failed = loop {
        millis -= 1;
        let response =
            server.signed(server.envelope("hall", "motion_detected", millis).to_string()).send().await.unwrap();
        if response.status() != 200 {
            break response;
        }
        assert_eq!(response.json::<Value>().await.unwrap()["status"], "stored");
    };
    assert_eq!(failed.status(), 503);
    let again = server.signed(server.envelope("hall", "motion_detected", millis).to_string()).send().await;
    assert!(again.is_err() || again.is_ok_and(|response| response.status() == 503));
    holds(&std::io::read_to_string(server.child.stderr.take().unwrap()).unwrap(), &["the store cannot be written"]);
    assert_eq!(server.child.wait().unwrap().code(), Some(1));
    let server = server.restarted();
    assert_eq!(server.webhook(&server.envelope("hall", "motion_detected", millis + 1)).await, "duplicate");
}

#[tokio::test]
async fn sigterm_sends_what_is_owed_and_exits_cleanly() {
    let mut server = Server::demo();
    server.call("resident", "request_help", json!({})).await;
    assert!(
        Command::new("/bin/sh").args(["-c", &format!("kill -TERM {}", server.child.id())]).status().unwrap().success()
    );
    assert!(server.child.wait().unwrap().success());
    let alerts: Value = serde_json::from_str(&server.command(&["call", "list_alerts"]).unwrap()).unwrap();
    assert_eq!(alerts["alerts"][0]["contacted"][0]["delivered"], true);
}

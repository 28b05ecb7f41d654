//! Seeded damage to the store's files. `DAMAGES` sets how many trials of each kind.

use std::{fs, process::Stdio, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use crate::{commands::copy, running::*};

const BLOCK: usize = 4096;

/// A demo that was killed after a backup, a restart and more, and the webhooks that it acknowledged.
async fn lived_in() -> (Arc<tempfile::TempDir>, Vec<Value>) {
    let (mut server, mut sent) = (Server::demo_with("none", "1", &[]), Vec::new());
    for round in 0..2 {
        let now = server.advance(20).await;
        for earlier in 0..12 {
            sent.push(server.envelope("hall", "motion_detected", now - earlier));
            assert_eq!(server.webhook(&sent[sent.len() - 1]).await, "stored");
        }
        if round == 0 {
            fs::create_dir(server.folder.path().join("data/backups")).unwrap();
            server.command(&["backup", "data/backups/night.backup", "--keys", "data/porchlight.keys"]).unwrap();
            server = server.restarted();
            server.call("resident", "remove_member", json!({ "member": "Tom" })).await;
        }
    }
    let folder = server.folder.clone();
    drop(server);
    fs::remove_dir_all(folder.path().join("data/reserve")).unwrap();
    (folder, sent)
}

async fn survives(seed: u64, harm: fn(&mut Vec<u8>, usize, &mut StdRng)) {
    let (original, sent) = lived_in().await;
    let (mut dice, mut noticed) = (StdRng::seed_from_u64(seed), 0);
    let trials = std::env::var("DAMAGES").map_or(70, |trials| trials.parse().unwrap());
    for trial in 0..trials {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        let (data, has_a_backup) = (folder.path().join("data"), trial % 3 > 0);
        copy(&original.path().join("data"), &data);
        if !has_a_backup {
            fs::remove_dir_all(data.join("backups")).unwrap();
        }
        let mut files: Vec<_> = fs::read_dir(data.join("store")).unwrap().map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| {
            file.is_file() && file.metadata().unwrap().len() > 0 && file.ends_with("db") == (trial % 7 > 0)
        });
        files.sort();
        let file = &files[dice.random_range(..files.len())];
        let mut bytes = fs::read(file).unwrap();
        // Much of the file is room to grow into, where harm does none.
        let used: Vec<_> = (0..bytes.len()).step_by(64).filter(|&at| bytes[at] != 0).collect();
        let at = (used[dice.random_range(..used.len())] + dice.random_range(..64_usize)).min(bytes.len() - 1);
        harm(&mut bytes, at, &mut dice);
        fs::write(file, bytes).unwrap();

        let mut command = porchlight(folder.path());
        command.args(DEMO).args(["--scenario", "none"]).stderr(Stdio::piped());
        let mut server = Server::start(folder, command);
        let context = format!("trial {trial}, byte {at} of {}", file.display());
        let is_well = server.get("/healthz").send().await.unwrap().status() == 200;
        let is_told = server
            .messages()
            .await
            .iter()
            .any(|one| one["to"] == "family" && one["text"].as_str().unwrap().contains("is missing"));
        for envelope in sent.iter().filter(|_| !is_told) {
            assert_eq!(server.webhook(envelope).await, "duplicate", "an event was lost in silence: {context}");
        }
        assert_eq!(is_well, has_a_backup || !is_told, "{context}");
        server.refusal("neighbour", "get_wellbeing_status", json!({})).await;
        server.call("family", "get_wellbeing_status", json!({})).await;
        server.child.kill().unwrap();
        let log = std::io::read_to_string(server.child.stderr.take().unwrap()).unwrap();
        assert!(!log.contains("panicked"), "{context}: {log}");
        noticed += usize::from(is_told);
    }
    println!("{noticed} of {trials} lost something, and said so");
    assert!(noticed > 0, "no trial did any harm");
}

#[tokio::test]
async fn a_file_that_is_cut_short_loses_nothing_in_silence() {
    survives(1, |bytes, at, _| bytes.truncate(at)).await;
}

#[tokio::test]
async fn a_flipped_bit_loses_nothing_in_silence() {
    survives(2, |bytes, at, dice| bytes[at] ^= 1 << dice.random_range(..8_u8)).await;
}

#[tokio::test]
async fn a_zeroed_block_loses_nothing_in_silence() {
    survives(3, |bytes, at, _| bytes.chunks_mut(BLOCK).nth(at / BLOCK).unwrap().fill(0)).await;
}

#[tokio::test]
async fn with_no_backup_everything_that_can_say_so_does_until_the_operator_knows() {
    let server = Server::serve(&[]);
    server.command(&["home", "create", "Rose", "--time-zone", "UTC"]).unwrap();
    let folder = server.folder.clone();
    drop(server);
    fs::write(folder.path().join("data/store/db"), "").unwrap();
    fs::remove_file(folder.path().join("data/ledger")).unwrap();
    holds(&run(folder.path(), &["home", "list"], "").unwrap_err(), &["was damaged", "backup"]);

    let server = Server::in_folder(folder, &["serve", "--listen", "127.0.0.1:0"]);
    let health = server.get("/healthz").send().await.unwrap();
    assert_eq!((health.status().as_u16(), &health.json::<Value>().await.unwrap()["data_lost"]), (503, &json!(true)));
    holds(&server.get("/").send().await.unwrap().text().await.unwrap(), &["has lost some of its records"]);
    let doctor = porchlight(server.folder.path()).arg("doctor").output().unwrap();
    holds(&String::from_utf8(doctor.stdout).unwrap(), &["FAULT records", "not being watched: 1", "can tell nobody"]);
    server.command(&["accept-loss"]).unwrap();
    assert_eq!(server.get("/healthz").send().await.unwrap().status(), 200);
}

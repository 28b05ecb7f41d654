//! Released formats keep opening, and mean what they meant.

use std::{fs, path::PathBuf};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::world::*;
use crate::{
    service::{outbox::Parcel, runtime::records},
    store::Log,
    *,
};

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../fixtures/format-1", name].iter().collect()
}

async fn restored(folder: &tempfile::TempDir) -> (Engine, HomeId) {
    restored_from(folder, "sample.backup", "sample.keys").await
}

async fn restored_from(folder: &tempfile::TempDir, data: &str, keys: &str) -> (Engine, HomeId) {
    let storage = Storage::folder(folder.path()).unwrap();
    storage.restore(&sample(data), &sample(keys)).await.unwrap();
    let engine = Engine::open(storage, Clock::simulated(Timestamp::default()), Vec::new()).await.unwrap();
    let home = engine.store().homes().await.unwrap()[0];
    (engine, home)
}

/// Whether `now` has all that `written` has. It may have new fields beside.
fn keeps(now: &Value, written: &Value) -> bool {
    match (now, written) {
        (Value::Object(now), Value::Object(written)) => {
            written.iter().all(|(name, value)| now.get(name).is_some_and(|own| keeps(own, value)))
        }
        (Value::Array(now), Value::Array(written)) => {
            now.len() == written.len() && now.iter().zip(written).all(|(now, written)| keeps(now, written))
        }
        // Some are held with fewer digits than they were written with.
        (Value::Number(now), Value::Number(written)) => {
            now.as_f64().map(|n| n as f32) == written.as_f64().map(|n| n as f32) && now.as_i64() == written.as_i64()
        }
        _ => now == written,
    }
}

fn is_read_whole<T: Serialize + DeserializeOwned>(written: &Value) -> bool {
    serde_json::from_value::<T>(written.clone()).is_ok_and(|read| keeps(&json!(read), written))
}

#[tokio::test]
async fn every_event_and_audit_entry_that_a_release_wrote_is_read_with_nothing_lost() {
    is_all_read("sample.backup", "sample.keys").await;
    is_all_read("../format-2/months.backup", "../format-2/months.keys").await;
    is_all_read("../format-2/last.backup", "../format-2/data/porchlight.keys").await;
}

async fn is_all_read(data: &str, keys: &str) {
    let folder = tempfile::tempdir().unwrap();
    let (engine, home) = restored_from(&folder, data, keys).await;
    let (seal, dump) =
        (engine.seal_of(home).await.unwrap().unwrap(), engine.store().dump(home).await.unwrap().unwrap());
    let rare: Vec<Value> = serde_json::from_slice(&fs::read(sample("rare-events.json")).unwrap()).unwrap();
    for log in Log::ALL {
        let records = dump.records.iter().filter(|record| record.log == log);
        let mut written: Vec<Value> = records.flat_map(|record| records::read(&seal, record).unwrap().events).collect();
        assert!(!written.is_empty(), "{log:?}");
        written.extend(rare.iter().filter(|_| log == Log::Care).cloned());
        let is_kept =
            if log == Log::Audit { is_read_whole::<home::people::audit::Entry> } else { is_read_whole::<home::Event> };
        assert_eq!(written.iter().find(|one| !is_kept(one)), None);
    }
}

#[tokio::test]
async fn a_link_that_format_1_sent_still_answers_its_alert() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, _) = restored(&folder).await;
    let ticket = fs::read_to_string(sample("ticket")).unwrap();
    holds(&engine.redeem(ticket.trim(), Some("2")).await.unwrap().text, &["The alert is over"]);
}

#[tokio::test]
async fn a_letter_that_format_1_left_waiting_goes_by_the_channel_at_its_place() {
    let world = World::new().await;
    world
        .channels("Anna", json!([{ "kind": "ntfy", "address": "first" }, { "kind": "ntfy", "address": "second" }]))
        .await;
    let expires = world.engine.now() + ::time::Duration::HOUR;
    let parcel: Parcel = from(json!({
        "message": { "to": 1, "topic": "seeing_again" },
        "channel": 1, "alone": false, "attempts": 1, "expires": expires, "pending": null, "audited": null,
    }));
    let left = world.engine.transact(world.home, |step, extras| {
        extras.parcels.push((None, step.now, parcel.clone()));
        Ok(())
    });
    left.await.unwrap();
    assert_eq!(world.letter_to("Anna").await.channel.address, "second");
}

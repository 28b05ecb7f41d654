//! Released formats keep opening.

use std::{collections::BTreeSet, fs, path::Path};

use crate::*;

#[tokio::test]
async fn the_format_1_sample_holds_every_kind_of_event_and_each_is_read() {
    let (sample, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/format-1"), tempfile::tempdir().unwrap());
    let storage = Storage::folder(folder.path()).unwrap();
    storage.restore(&sample.join("sample.backup"), &sample.join("sample.keys")).await.unwrap();
    let engine = Engine::open(storage, Clock::simulated(Timestamp::default()), Vec::new()).await.unwrap();
    let home = engine.store().homes().await.unwrap()[0];
    let (seal, dump) =
        (engine.seal_of(home).await.unwrap().unwrap(), engine.store().dump(home).await.unwrap().unwrap());
    let logs = dump.records.iter().filter(|record| record.log != store::Log::Audit);
    let stored = logs.flat_map(|record| runtime::records::read::<home::Event>(&seal, record).unwrap().events);
    let rare: Vec<home::Event> = serde_json::from_slice(&fs::read(sample.join("rare-events.json")).unwrap()).unwrap();
    let kind = |event| format!("{event:?}").split(['(', ' ', ')']).take(2).collect::<Vec<_>>().join(".");
    let stored: BTreeSet<_> = stored.map(kind).collect();
    let slices: BTreeSet<_> = stored.iter().map(|kind| kind.split('.').next()).collect();
    assert_eq!((slices.len(), stored.len(), rare.len()), (21, 73, 8), "{stored:?}");
}

//! What the engine relies on, run against each store.

use futures_util::future::join_all;

use super::*;

fn at(minute: i64) -> Timestamp {
    Timestamp::from_millis(1_800_000_000_000 + minute * 60_000)
}

fn commit(home: HomeId, version: u64) -> Commit {
    Commit {
        is_vital: false,
        home,
        head: Head { version, due: None, signals_from: 0 },
        day: 100,
        records: vec![record(Log::Care, version, 0)],
        decisions: None,
        rows: Vec::new(),
        settled: Vec::new(),
        dedupe_keys: Vec::new(),
        claimed: Vec::new(),
        released: Vec::new(),
    }
}

fn record(log: Log, version: u64, day: u32) -> Record {
    Record { log, version, day, sealed: vec![log as u8, version as u8] }
}

async fn put(store: &dyn Store, commit: Commit) {
    assert_eq!(store.commit(commit).await.unwrap(), Verdict::Committed);
}

async fn one_of_many_racing_commits_wins(store: &dyn Store) {
    // First commits seldom overlap, so many homes are tried.
    let homes: Vec<_> = (0..40).map(|_| HomeId::random()).collect();
    let home = homes[0];
    for (home, version) in homes.into_iter().map(|home| (home, 1)).chain([(home, 2)]) {
        let verdicts = join_all((0..20).map(|_| store.commit(commit(home, version)))).await;
        let count = |wanted| verdicts.iter().filter(|verdict| *verdict.as_ref().unwrap() == wanted).count();
        assert_eq!((count(Verdict::Committed), count(Verdict::Conflict)), (1, 19));
    }
    assert_eq!(store.commit(commit(home, 4)).await.unwrap(), Verdict::Conflict);
    assert_eq!(store.version(home).await.unwrap(), Some(2));
}

async fn a_duplicate_writes_nothing_and_is_so_only_in_its_own_home(store: &dyn Store) {
    let (home, other) = (HomeId::random(), HomeId::random());
    let keyed = |home, version, keys: &[u8]| Commit {
        dedupe_keys: keys.iter().map(|&key| [key; 12]).collect(),
        ..commit(home, version)
    };
    put(store, keyed(home, 1, &[1])).await;
    assert_eq!(store.commit(keyed(home, 2, &[2, 1])).await.unwrap(), Verdict::Duplicate);
    put(store, keyed(home, 2, &[2])).await;
    put(store, keyed(other, 1, &[1])).await;
    store.expire(home, 0, 101).await.unwrap();
    put(store, keyed(home, 3, &[1])).await;
}

async fn keys_that_came_with_signals_are_dumped_once_and_expire_by_their_own_day(store: &dyn Store) {
    let home = HomeId::random();
    let signal = |version, day, keys: &[u8]| Commit {
        day,
        records: vec![Record { sealed: vec![1; 9000], ..record(Log::Signals, version, day) }],
        dedupe_keys: keys.iter().map(|&key| [key; 12]).collect(),
        ..commit(home, version)
    };
    let refuses = async |version, key| store.commit(signal(version, 101, &[key])).await.unwrap() == Verdict::Duplicate;
    let commits = [signal(1, 100, &[1, 2]), signal(2, 101, &[3]), signal(3, 101, &[4, 5, 6, 7, 8])];
    for commit in commits {
        put(store, commit).await;
    }
    assert!(refuses(4, 2).await && refuses(4, 3).await && refuses(4, 8).await);
    store.expire(home, 0, 101).await.unwrap();
    let dump = store.dump(home).await.unwrap().unwrap();
    assert_eq!(Vec::from_iter(dump.records.iter().map(|record| record.sealed.len())), [9000; 3]);
    let mut keys = Vec::from_iter(dump.dedupe_keys.iter().map(|(key, day)| (key[0], *day)));
    keys.sort();
    assert_eq!(keys, [3, 4, 5, 6, 7, 8].map(|key| (key, 101)));
    assert!(refuses(4, 3).await && !refuses(4, 2).await);
    // The clock has been put back.
    put(store, signal(5, 90, &[9])).await;
    assert!(refuses(6, 9).await);
}

async fn a_claim_has_one_holder_until_it_is_released(store: &dyn Store) {
    let (home, other) = (HomeId::random(), HomeId::random());
    let claim = vec![format!("claim/{home}")];
    put(store, Commit { claimed: claim.clone(), ..commit(home, 1) }).await;
    assert_eq!(store.commit(Commit { claimed: claim.clone(), ..commit(other, 1) }).await.unwrap(), Verdict::ClaimTaken);
    assert_eq!(store.version(other).await.unwrap(), None);
    put(store, Commit { released: claim.clone(), ..commit(home, 2) }).await;
    put(store, Commit { claimed: claim.clone(), ..commit(other, 1) }).await;
    assert_eq!(store.claimants(&claim[0]).await.unwrap(), [other]);
    assert_eq!(store.claimant(&claim[0]).await.unwrap(), Some(other));
}

async fn logs_come_back_in_order_and_only_signals_expire(store: &dyn Store) {
    let home = HomeId::random();
    let all = |version| {
        vec![
            record(Log::Care, version, 0),
            record(Log::Signals, version, 100 + version as u32),
            record(Log::Audit, version, 0),
        ]
    };
    for version in 1..=3 {
        put(
            store,
            Commit {
                records: all(version),
                head: Head { version, due: None, signals_from: 102 },
                ..commit(home, version)
            },
        )
        .await;
    }
    let changes = async |after| store.changes(home, after, PAGE).await.unwrap().unwrap().1;
    assert_eq!(changes(0).await, [&all(1)[..1], &all(2)[..2], &all(3)[..2]].concat());
    assert_eq!(changes(2).await, all(3)[..2]);
    let first_page = store.changes(home, 0, 1).await.unwrap().unwrap().1;
    assert_eq!(first_page, [&all(1)[..1], &all(2)[1..2], &all(3)[1..2]].concat());
    let next = store.records(home, all(3)[0].cursor(), 2).await.unwrap();
    assert_eq!(next, [all(1).remove(1), all(2).remove(1)]);
    assert_eq!(store.audit(home, 3, 5).await.unwrap(), [record(Log::Audit, 2, 0), record(Log::Audit, 1, 0)]);
    store.expire(home, 102, 0).await.unwrap();
    let kept = store.dump(home).await.unwrap().unwrap().records;
    assert_eq!((kept.len(), kept.contains(&all(1)[1])), (8, false));
}

async fn a_home_is_due_by_its_deadline(store: &dyn Store) {
    let home = HomeId::random();
    let due = |version, minute| Commit {
        head: Head { version, due: Some(at(minute)), signals_from: 0 },
        ..commit(home, version)
    };
    put(store, due(1, 30)).await;
    assert!(!store.due_homes(at(29)).await.unwrap().contains(&home));
    put(store, due(2, 10)).await;
    assert!(store.due_homes(at(10)).await.unwrap().contains(&home));
    assert_eq!(store.next_due().await.unwrap(), Some(at(10)));
    store.delete(home).await.unwrap();
    assert_eq!(store.due_homes(at(99)).await.unwrap(), []);
}

async fn a_leased_row_is_hidden_until_its_lease_ends_or_it_is_settled(store: &dyn Store) {
    let home = HomeId::random();
    let row = |id, minute| Row { id, due: at(minute), sealed: vec![id as u8] };
    put(store, Commit { rows: vec![row(1, 5), row(2, 0), row(3, 50)], ..commit(home, 1) }).await;
    let lease = async |now| {
        store.lease(at(now), at(now + 2), 10).await.unwrap().iter().map(|(_, row)| row.id).collect::<Vec<_>>()
    };
    let mut leased = join_all([lease(5), lease(5), lease(5)]).await.concat();
    leased.sort();
    assert_eq!(leased, [1, 2]);
    assert!(lease(6).await.is_empty());
    put(store, Commit { settled: vec![2], ..commit(home, 2) }).await;
    assert_eq!(lease(7).await, [1]);
    store.delete(home).await.unwrap();
    assert!(lease(99).await.is_empty());
}

async fn a_deleted_home_leaves_nothing_and_a_dump_brings_it_all_back(store: &dyn Store) {
    let home = HomeId::random();
    let (claimed, rows) = (vec![format!("claim/{home}")], vec![Row { id: 1, due: at(500), sealed: vec![9] }]);
    put(store, Commit { claimed: claimed.clone(), rows, dedupe_keys: vec![[7; 12]], ..commit(home, 1) }).await;
    let dump = store.dump(home).await.unwrap().unwrap();
    store.delete(home).await.unwrap();
    assert!(!store.homes().await.unwrap().contains(&home) && store.claimants(&claimed[0]).await.unwrap().is_empty());
    assert_eq!(store.commit(commit(home, 2)).await.unwrap(), Verdict::Conflict);
    store.restore(dump.clone()).await.unwrap();
    assert_eq!(store.dump(home).await.unwrap(), Some(dump));
    assert_eq!(
        store.commit(Commit { dedupe_keys: vec![[7; 12]], ..commit(home, 2) }).await.unwrap(),
        Verdict::Duplicate
    );
}

async fn entries_are_swapped_atomically_and_swept(store: &dyn Store) {
    let entry = |name: &str, value| Entry { name: name.into(), owner: None, expires: None, sealed: vec![value] };
    assert!(store.put(entry("a/1", 1), Expect::Nothing).await.unwrap());
    assert!(!store.put(entry("a/1", 2), Expect::Nothing).await.unwrap());
    let swaps = join_all((2..9).map(|value| store.put(entry("a/1", value), Expect::Sealed(vec![1])))).await;
    assert_eq!(swaps.into_iter().filter(|swapped| *swapped.as_ref().unwrap()).count(), 1);
    store.put(Entry { owner: Some("her".into()), ..entry("a/2", 0) }, Expect::Anything).await.unwrap();
    store.put(Entry { expires: Some(at(1)), ..entry("a/3", 0) }, Expect::Anything).await.unwrap();
    store.put(entry("a_4", 0), Expect::Anything).await.unwrap();
    let names =
        async |prefix| store.entries(prefix).await.unwrap().into_iter().map(|entry| entry.name).collect::<Vec<_>>();
    assert_eq!(names("a_").await, ["a_4"]);
    assert_eq!(
        Vec::from_iter(store.entries_after("a/2", 2).await.unwrap().into_iter().map(|entry| entry.name)),
        ["a/3", "a_4"]
    );
    store.sweep(Sweep::ExpiredBy(at(0))).await.unwrap();
    assert_eq!(names("a/").await, ["a/1", "a/2", "a/3"]);
    for sweep in [Sweep::ExpiredBy(at(2)), Sweep::OwnedBy("her".into()), Sweep::Named("a/1".into())] {
        store.sweep(sweep).await.unwrap();
    }
    assert!(names("a/").await.is_empty());
}

async fn a_key_is_made_once_and_can_be_destroyed(keys: &dyn KeyStore) {
    let name = HomeId::random().to_string();
    assert_eq!(keys.create(&name, [1; 32]).await.unwrap(), [1; 32]);
    assert_eq!(keys.create(&name, [2; 32]).await.unwrap(), [1; 32]);
    assert_eq!(keys.all().await.unwrap()[&name], [1; 32]);
    keys.destroy(&name).await.unwrap();
    keys.destroy(&name).await.unwrap();
    assert_eq!(keys.get(&name).await.unwrap(), None);
}

async fn keeps_the_contract(storage: Storage) {
    let store = &*storage.store;
    one_of_many_racing_commits_wins(store).await;
    a_duplicate_writes_nothing_and_is_so_only_in_its_own_home(store).await;
    keys_that_came_with_signals_are_dumped_once_and_expire_by_their_own_day(store).await;
    a_claim_has_one_holder_until_it_is_released(store).await;
    logs_come_back_in_order_and_only_signals_expire(store).await;
    a_home_is_due_by_its_deadline(store).await;
    a_leased_row_is_hidden_until_its_lease_ends_or_it_is_settled(store).await;
    a_deleted_home_leaves_nothing_and_a_dump_brings_it_all_back(store).await;
    entries_are_swapped_atomically_and_swept(store).await;
    a_key_is_made_once_and_can_be_destroyed(&*storage.keys).await;
}

#[tokio::test]
async fn sled_keeps_the_contract() {
    let folder = tempfile::tempdir().unwrap();
    keeps_the_contract(Storage::folder(folder.path()).unwrap()).await;
}

#[tokio::test]
#[ignore = "needs an empty database, which tests/interop/run gives it"]
async fn postgres_keeps_the_contract() {
    let (url, folder) = (std::env::var("TEST_DATABASE_URL").unwrap(), tempfile::tempdir().unwrap());
    keeps_the_contract(Storage::postgres(&url, None, &folder.path().join("master.key")).await.unwrap()).await;
}

#[tokio::test]
async fn sled_takes_back_the_room_of_what_has_expired() {
    let (folder, home) = (tempfile::tempdir().unwrap(), HomeId::random());
    let size = || folder.path().join("store/db").metadata().unwrap().len() >> 20;
    let storage = Storage::folder(folder.path()).unwrap();
    for version in 1..=12 {
        let signals = Record { sealed: vec![7; 1 << 20], ..record(Log::Signals, version, 100) };
        put(&*storage.store, Commit { records: vec![record(Log::Care, version, 0), signals], ..commit(home, version) })
            .await;
    }
    assert!(size() >= 12);
    storage.store.expire(home, 101, 0).await.unwrap();
    put(&*storage.store, commit(home, 13)).await;
    assert!(size() <= 2);
    let kept = storage.store.dump(home).await.unwrap().unwrap();
    drop(storage);
    let reopened = Storage::folder(folder.path()).unwrap().store.dump(home).await.unwrap().unwrap();
    assert!(reopened == kept && kept.records.len() == 13);
}

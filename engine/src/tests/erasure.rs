//! Leaving, and backups.

use std::{fs, path::Path};

use super::world::*;
use crate::{service::runtime::entries::place, *};

fn all_bytes(path: &Path) -> Vec<u8> {
    if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| all_bytes(&entry.unwrap().path())).collect()
    } else {
        fs::read(path).unwrap()
    }
}

impl World {
    async fn is_gone(&self) -> bool {
        let has_key = self.storage.keys.get(&self.home.to_string()).await.unwrap().is_some();
        !has_key
            && self.storage.store.dump(self.home).await.unwrap().is_none()
            && self.engine.authenticate(&self.tokens["Rose"]).await.unwrap().is_none()
    }
}

#[tokio::test]
async fn erasure_needs_a_yes_within_ten_minutes_of_hearing_what_it_means() {
    let world = World::learned().await;
    let rose = world.as_("Rose").await;
    refused(rose.erase(true).await);
    assert!(rose.erase(false).await.unwrap().details.needs_confirmation);
    world.wait(11).await;
    refused(rose.erase(true).await);
    holds(&refused(rose.erase_now().await), &["sign in"]);
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn care_stops_at_once_the_circle_is_told_and_a_day_later_nothing_is_left() {
    let world = World::learned().await;
    let rose = world.as_("Rose").await;
    rose.erase(false).await.unwrap();
    rose.erase(true).await.unwrap();
    let told = world.heard().await;
    assert!(told.contains(&"Anna Notice".into()) && told.contains(&"Tom Notice".into()));
    refused(world.as_("Anna").await.status().await);
    assert_eq!(world.engine.report(world.home, &reports("hall", world.engine.now())).await.unwrap(), Intake::Ignored);
    world.wait(23 * 60).await;
    assert!(!world.is_gone().await && world.letters().await.iter().all(|letter| letter.kind == Sending::Notice));
    world.wait(2 * 60).await;
    assert!(world.is_gone().await);
}

#[tokio::test]
async fn she_can_cancel_within_the_day_and_is_watched_again() {
    let world = World::learned().await;
    let rose = world.as_("Rose").await;
    rose.erase(false).await.unwrap();
    rose.erase(true).await.unwrap();
    world.wait(23 * 60).await;
    rose.cancel_erasure().await.unwrap();
    world.wait(14 * 60).await;
    assert!(world.heard().await.contains(&"Anna Alert".into()));
}

#[tokio::test]
async fn an_erasure_that_is_cut_off_halfway_is_finished_after_a_restart() {
    let mut world = World::learned().await;
    world.operator().await.erase_now().await.unwrap();
    world.engine.set(place(format!("erased/{}", world.home)), &Vec::<PersonId>::new()).await.unwrap();
    world.storage.keys.destroy(&world.home.to_string()).await.unwrap();
    world.restart().await;
    world.wait(60).await;
    assert!(world.is_gone().await);
    assert_eq!(world.engine.health().stopped_homes, 0);
}

#[tokio::test]
async fn no_file_holds_a_name_a_room_or_a_credential() {
    let world = World::learned().await;
    world.alerted().await;
    world.person("rosemary").await;
    world.engine.back_up(&world.folder.path().join("backup")).await.unwrap();
    let bytes = String::from_utf8_lossy(&all_bytes(world.folder.path())).into_owned();
    let secrets =
        ["rosemary", "bedroom", "Elm Road", "Lockbox", "a long password", "Europe/London", &world.tokens["Anna"]];
    assert_eq!(secrets.iter().find(|secret| bytes.contains(**secret)), None);
}

#[tokio::test]
async fn a_restored_home_goes_on_where_it_was_and_a_damaged_backup_is_refused() {
    let mut world = World::learned().await;
    world.asked().await;
    let [data, keys, new] = ["data", "keys-backup", "new"].map(|name| world.folder.path().join(name));
    world.engine.back_up(&data).await.unwrap();
    world.engine.back_up_keys(&keys).await.unwrap();
    let whole = fs::read(&data).unwrap();
    world.storage = Storage::folder(&new).unwrap();
    fs::write(&data, &whole[..whole.len() / 2]).unwrap();
    holds(&world.storage.restore(&data, &keys).await.unwrap_err().to_string(), &["checksum"]);
    fs::write(&data, whole).unwrap();
    world.storage.restore(&data, &keys).await.unwrap();
    holds(&world.storage.restore(&data, &keys).await.unwrap_err().to_string(), &["already holds"]);
    world.restart().await;
    world.wait(30).await;
    assert_eq!(world.heard().await, ["Rose CheckIn", "Anna Alert", "Rose Notice"]);
    assert_eq!(world.state().await, views::State::NeedsAttention);
}

#[tokio::test]
async fn erasure_reaches_a_key_backup_that_was_set_aside_for_another_installs() {
    let (hers, other) = (World::new().await, World::new().await);
    let keys = hers.folder.path().join("saved.keys");
    let holders = || {
        let files = fs::read_dir(hers.folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let saved = files.filter(|path| path.display().to_string().contains("saved.keys"));
        saved.filter(|path| fs::read_to_string(path).unwrap().contains(&hers.home.to_string())).count()
    };
    hers.engine.back_up_keys(&keys).await.unwrap();
    other.engine.back_up_keys(&keys).await.unwrap();
    assert_eq!(holders(), 1);
    hers.operator().await.erase_now().await.unwrap();
    hers.wait(60).await;
    hers.engine.back_up_keys(&keys).await.unwrap();
    assert_eq!(holders(), 0);
}

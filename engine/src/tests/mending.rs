//! A damaged store, a lost key, days without power, and a wrong clock at the start.

use std::{fs, path::Path};

use ::time::Duration;
use serde_json::json;

use super::world::*;
use crate::{present::views::State, *};

fn loses_its_store(data: &Path, _: &Clock) {
    fs::remove_file(data.join("store/db")).unwrap();
}

impl World {
    async fn backs_up(&self, name: &str) {
        self.engine.back_up(&self.folder.path().join(name).with_extension("backup")).await.unwrap();
        self.engine.back_up_keys(&self.folder.path().join("saved.keys")).await.unwrap();
    }

    fn key_file(&self) -> std::path::PathBuf {
        self.folder.path().join(format!("keys/{}.key", self.home))
    }

    async fn with_pills() -> Self {
        let world = Self::learned().await;
        world.takes(json!([{ "name": "Ramipril", "dose": "5 mg", "times": ["08:00", "20:00"] }])).await;
        world.as_("Rose").await.set_sharing(Some("Anna"), None, Some(true)).await.unwrap();
        world
    }

    async fn week(&self) -> String {
        self.as_("Rose").await.week().await.unwrap().summary
    }
}

#[tokio::test]
async fn it_comes_back_from_the_newest_backup_that_opens_and_says_what_time_is_missing() {
    let mut world = World::learned().await;
    world.backs_up("first").await;
    world.lives_until("09:00").await;
    world.backs_up("second").await;
    world.lives_until("10:00").await;
    world.backs_up("third").await;
    world.lives_until("12:00").await;
    let third = world.folder.path().join("third.backup");
    fs::write(&third, &fs::read(&third).unwrap()[..5000]).unwrap();
    world.reboot(loses_its_store).await;

    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna Notice", "Rose Notice"]);
    holds(&letters[0].text, &["earlier copy", "from 9 am until 12 pm is missing"]);
    assert!(!world.engine.is_damaged() && world.folder.path().join("damaged/1/store").exists());
    assert_eq!(world.state().await, State::Unknown);
    world.lives_until("18:00").await;
    assert_eq!(world.heard().await, NOBODY, "the missing time is not stillness");
    world.asked().await;
}

#[tokio::test]
async fn going_back_undoes_nothing_that_was_decided() {
    let mut world = World::with_pills().await;
    let session = world.engine.sign_up("anna", "a long password", "here").await.unwrap();
    let spare = world.operator().await.issue_token("Anna", false).await.unwrap();
    let iris = world.engine.create_home(None, &NewHome::new("Iris")).await.unwrap();
    world.backs_up("night").await;
    let old_keys = fs::read(world.folder.path().join("saved.keys")).unwrap();

    let rose = world.as_("Rose").await;
    rose.remove_member("Tom").await.unwrap();
    rose.set_sharing(Some("Anna"), Some(Level::Essentials), Some(false)).await.unwrap();
    rose.add_member(&from(json!({ "name": "Ben", "role": "family" }))).await.unwrap();
    rose.stop_medication("Ramipril").await.unwrap();
    world.engine.revoke_token(&spare).await.unwrap();
    world.engine.sign_out(&session).await.unwrap();
    iris.erase_now().await.unwrap();
    world.wait(10).await;
    drop((rose, iris));
    fs::write(world.folder.path().join("saved.keys"), old_keys).unwrap();

    // The second time, from the same backup, must not add anyone twice.
    for _ in 0..2 {
        world.reboot(loses_its_store).await;
        let homes = world.engine.homes(None).await.unwrap();
        assert_eq!(Vec::from_iter(homes.iter().map(|home| &*home.resident)), ["Rose"]);
        assert_eq!(fs::read_dir(world.folder.path().join("keys")).unwrap().count(), 2);
        refused(world.as_("Tom").await.status().await);
        assert_eq!(world.as_("Anna").await.status().await.unwrap().details.last_seen_at, None);
        refused(world.as_("Anna").await.medications().await);
        assert!(world.engine.authenticate(&spare).await.unwrap().is_none());
        assert!(world.engine.session(&session).await.unwrap().is_none());
        let names = world
            .engine
            .peek(world.home, |step| Vec::from_iter(step.home().circle.everyone().map(|(_, one)| one.name.clone())));
        assert_eq!(names.await.unwrap(), ["Rose", "Anna", "Ben"]);
        assert!(!world.engine.is_damaged());
    }
    world.letters().await;
    world.lives_until("21:00").await;
    assert_eq!(world.heard().await, NOBODY, "a stopped medicine stays stopped");
}

#[tokio::test]
async fn a_dose_in_the_missing_time_is_unknown_and_she_is_not_told_to_take_it_again() {
    for (taken_at, lost_at) in [("08:05", "08:10"), ("07:30", "07:40"), ("08:05", "13:00")] {
        let mut world = World::with_pills().await;
        world.backs_up("night").await;
        world.lives_until(taken_at).await;
        world.logs("Rose", json!({ "name": "Ramipril" })).await;
        world.lives_until(lost_at).await;
        world.reboot(loses_its_store).await;
        holds(&world.letter_to("Rose").await.text, &["unknown", "may already have been taken"]);
        world.lives_until("19:59").await;
        assert_eq!(world.heard().await, NOBODY);
        assert_eq!(world.record().await, ["11-17 08:00 5 mg Unknown", "11-17 20:00 5 mg Upcoming"]);
        lacks(&world.week().await, &["Not logged"]);
        world.lives_until("20:01").await;
        assert_eq!(world.heard().await, ["Rose Reminder"]);
        world.logs("Rose", json!({ "name": "Ramipril", "time": "08:00", "taken_at": "8:05 am" })).await;
        assert_eq!(world.record().await[0], "11-17 08:00 5 mg Logged");
    }
}

#[tokio::test]
async fn an_alert_that_has_ended_stays_ended_and_one_that_is_open_goes_on() {
    let mut world = World::new().await;
    world.says("help").await;
    let first = world.letter_to("Tom").await;
    world.backs_up("night").await;
    world.answers(&first, "2").await;
    world.reboot(loses_its_store).await;
    world.wait(30).await;
    assert_eq!(world.heard().await, ["Anna Notice", "Rose Notice"]);

    world.says("help").await;
    world.reboot(loses_its_store).await;
    world.answers(&first, "2").await;
    world.letters().await;
    world.wait(6).await;
    assert!(world.heard().await.iter().any(|heard| heard.ends_with("Alert")));
    assert_eq!(world.state().await, State::NeedsAttention);
}

#[tokio::test]
async fn with_no_backup_it_watches_with_what_the_ledger_has_and_fails_until_the_operator_knows() {
    let mut world = World::learned().await;
    world.reboot(loses_its_store).await;
    assert_eq!(world.heard().await, ["Anna Notice", "Rose Notice"]);
    world.reboot(|_, _| {}).await;
    assert!(world.engine.health().data_lost);
    world.says("help").await;
    assert!(world.heard().await.contains(&"Tom Alert".into()));
    world.engine.accept_loss().await.unwrap();
    assert!(!world.engine.is_damaged());
}

#[tokio::test]
async fn with_nothing_left_it_still_starts_and_counts_the_homes_that_are_missing() {
    for lost in [["store/db", "ledger", "mark"], ["keys/server.key", "ledger", "mark"]] {
        let mut world = World::new().await;
        world.reboot(|data, _| lost.iter().for_each(|file| fs::remove_file(data.join(file)).unwrap())).await;
        let loss = world.engine.loss().await.unwrap().unwrap();
        assert!(loss.is_open && loss.missing_homes == 1 && world.engine.is_damaged());
    }
}

#[tokio::test]
async fn a_store_that_has_only_gone_back_is_used_if_it_is_newer_than_any_backup() {
    let mut world = World::learned().await;
    world.backs_up("night").await;
    world.lives_until("11:45").await;
    let earlier = fs::read(world.folder.path().join("store/db")).unwrap();
    world.lives_until("13:00").await;
    world.reboot(|data, _| fs::write(data.join("store/db"), earlier).unwrap()).await;
    holds(&world.letter_to("Anna").await.text, &["from 11:", "until 1 pm"]);
}

#[tokio::test]
async fn a_lost_or_damaged_key_stays_in_the_key_backup_and_is_put_back() {
    let mut world = World::new().await;
    world.backs_up("night").await;
    let (file, key) = (world.key_file(), fs::read(world.key_file()).unwrap());
    fs::remove_file(&file).unwrap();
    world.backs_up("next").await;
    assert_eq!(fs::read(&file).unwrap(), key);
    let harms: [&dyn Fn(&Path); 4] = [
        &|_| fs::write(&file, "f".repeat(64)).unwrap(),
        &|_| fs::write(&file, [0xff; 9]).unwrap(),
        &|data| fs::write(data.join("keys/server.key"), "f".repeat(64)).unwrap(),
        &|data| fs::remove_dir_all(data.join("keys")).unwrap(),
    ];
    for harm in harms {
        world.reboot(|data, _| harm(data)).await;
        world.as_("Anna").await.status().await.unwrap();
        assert!(!world.engine.is_damaged());
        assert_eq!(world.heard().await, NOBODY);
    }
}

#[tokio::test]
async fn a_home_whose_key_is_nowhere_is_known_to_be_stopped_from_the_start() {
    let mut world = World::new().await;
    let file = world.key_file();
    world.reboot(|_, _| fs::remove_file(file).unwrap()).await;
    assert!(world.engine.health().stopped_homes == 1 && world.engine.is_damaged());
}

#[tokio::test]
async fn her_family_is_told_how_long_she_went_unwatched_and_a_restart_is_no_news() {
    let mut world = World::learned().await;
    world.lives_until("10:00").await;
    world.reboot(|_, clock| clock.set(clock.now() + Duration::minutes(10))).await;
    assert_eq!(world.heard().await, NOBODY);
    world.reboot(|_, clock| clock.set(clock.now() + Duration::days(3))).await;
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna Notice"]);
    holds(&letters[0].text, &["off for about 3 days", "Tuesday"]);
    world.moves(&["kitchen", "hall"]).await;
    holds(&world.as_("Anna").await.status().await.unwrap().summary, &["knows nothing of the time from"]);
    world.reboot(|_, _| {}).await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn news_of_an_outage_rings_no_phone_at_night() {
    let mut world = World::learned().await;
    world.channels("Anna", json!([{ "kind": "call", "address": PHONE }])).await;
    world.lives_until("01:00").await;
    world.reboot(|_, clock| clock.set(clock.now() + Duration::HOUR)).await;
    world.lives_until("08:59").await;
    assert_eq!(world.heard().await, NOBODY);
    world.lives_until("09:01").await;
    assert_eq!(world.heard().await, ["Anna Notice"]);
}

#[tokio::test]
async fn a_wrong_clock_at_the_start_rewrites_nothing() {
    for days in [-57 * 366, -3, 90, 366] {
        let mut world = World::with_pills().await;
        world.lives_until("08:05").await;
        world.logs("Rose", json!({ "name": "Ramipril" })).await;
        let (right, week) = (world.engine.now(), world.week().await);
        let signals = async |world: &World| {
            world
                .storage
                .store
                .dump(world.home)
                .await
                .unwrap()
                .unwrap()
                .records
                .iter()
                .filter(|one| one.day > 0)
                .count()
        };
        let before = signals(&world).await;
        holds(&week, &["1 of 1"]);

        world.reboot(|_, clock| clock.set(right + Duration::days(days))).await;
        assert!(world.engine.clock_doubted_for().is_some());
        assert_eq!((world.engine.now(), &world.week().await), (right, &week));
        world.clock.set(right + Duration::MINUTE);
        world.engine.tick().await.unwrap();
        assert_eq!((world.engine.clock_doubted_for(), world.week().await, signals(&world).await), (None, week, before));
        assert_eq!(world.heard().await, NOBODY);
    }
}

#[tokio::test]
async fn a_long_leap_is_believed_once_it_is_vouched_for() {
    let mut world = World::new().await;
    let later = world.engine.now() + Duration::days(60);
    world.reboot(|_, clock| clock.set(later)).await;
    world.engine.believe_clock();
    world.engine.tick().await.unwrap();
    holds(&world.letter_to("Anna").await.text, &["off for about 60 days"]);
}

#[tokio::test]
async fn a_short_leap_that_was_believed_can_be_put_right() {
    let mut world = World::new().await;
    let right = world.engine.now() + Duration::minutes(5);
    world.reboot(|_, clock| clock.set(right + Duration::days(2))).await;
    world.reboot(|_, clock| clock.set(right)).await;
    assert_eq!(world.engine.now(), right);
}

#[tokio::test]
async fn trouble_with_the_box_is_told_to_her_family_once() {
    let world = World::new().await;
    for _ in 0..2 {
        world.engine.tell_of(BoxTrouble::DiskLow).await.unwrap();
    }
    let letters = world.letters().await;
    assert_eq!((who(&letters), letters[0].loudness), (vec!["Anna Notice".into()], Loudness::Silent));
    holds(&letters[0].text, &["running out of storage"]);
}

fn flip_a_bit(path: &Path, at: impl FnOnce(usize) -> usize) {
    let mut bytes = fs::read(path).unwrap();
    let at = at(bytes.len());
    bytes[at] ^= 1;
    fs::write(path, bytes).unwrap();
}

#[tokio::test]
async fn a_damaged_ledger_line_costs_only_itself_and_is_owned_up_to_if_no_backup_has_it() {
    for (is_in_the_backup, line) in [(true, 1), (false, 0)] {
        let mut world = World::new().await;
        world.backs_up("night").await;
        let saved = fs::metadata(world.folder.path().join("ledger")).unwrap().len() as usize;
        world.as_("Rose").await.pause(1.0, false).await.unwrap();
        world.as_("Rose").await.remove_member("Tom").await.unwrap();
        world
            .reboot(|data, clock| {
                flip_a_bit(&data.join("ledger"), |_| saved - line * saved / 2 + 50);
                loses_its_store(data, clock);
            })
            .await;
        refused(world.as_("Tom").await.status().await);
        assert_eq!(world.engine.health().data_lost, !is_in_the_backup);
    }
}

#[tokio::test]
async fn the_ledger_shows_that_a_store_has_gone_back_though_its_mark_is_lost() {
    let mut world = World::new().await;
    let earlier = fs::read(world.folder.path().join("store/db")).unwrap();
    world.as_("Rose").await.remove_member("Tom").await.unwrap();
    world
        .reboot(|data, _| fs::write(data.join("store/db"), earlier).and(fs::write(data.join("mark"), "")).unwrap())
        .await;
    refused(world.as_("Tom").await.status().await);
}

#[tokio::test]
async fn a_damaged_key_backup_still_gives_back_a_lost_key() {
    let mut world = World::new().await;
    world.backs_up("night").await;
    let file = world.key_file();
    world
        .reboot(|data, _| {
            flip_a_bit(&data.join("saved.keys"), |length| length - 10);
            fs::remove_file(file).unwrap();
        })
        .await;
    assert!(world.as_("Anna").await.status().await.is_ok() && !world.engine.is_damaged());
}

#[tokio::test]
async fn after_a_loss_she_is_reminded_of_no_dose_until_the_time_is_known() {
    let mut world = World::with_pills().await;
    world.lives_until("07:55").await;
    world.backs_up("night").await;
    world.lives_until("08:05").await;
    world.logs("Rose", json!({ "name": "Ramipril" })).await;
    let right = world.next("09:00");
    world
        .reboot(|data, clock| {
            loses_its_store(data, clock);
            fs::remove_file(data.join("mark")).unwrap();
            clock.set(Timestamp::default());
        })
        .await;
    assert_eq!(world.heard().await, NOBODY);
    world.clock.set(right);
    world.engine.tick().await.unwrap();
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna Notice", "Rose Notice"]);
    holds(&letters[1].text, &["from 7:55 am until 9 am", "unknown"]);
}

#[tokio::test]
async fn a_clock_that_falls_inside_a_real_outage_is_not_believed() {
    let mut world = World::new().await;
    let right = world.engine.now() + Duration::days(4);
    world.reboot(|_, clock| clock.set(right)).await;
    world.reboot(|_, clock| clock.set(right - Duration::days(3))).await;
    assert_eq!(world.engine.now(), right);
}

#[tokio::test]
async fn a_call_for_help_that_is_fetched_again_after_a_loss_raises_no_second_alert() {
    let mut world = World::learned().await;
    world.backs_up("night").await;
    let (ticket, pressed) = (world.asked().await.ticket.unwrap(), waited(0, "I need help"));
    world.engine.take_fetched(&ticket, &pressed).await.unwrap();
    world.answers(&world.letter_to("Tom").await, "2").await;
    world.reboot(loses_its_store).await;
    world.letters().await;
    world.engine.take_fetched(&ticket, &pressed).await.unwrap();
    assert_eq!(world.heard().await, NOBODY);
}

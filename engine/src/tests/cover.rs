//! Watching the watcher.

use serde_json::json;

use super::world::*;
use crate::{present::views::State, *};

#[tokio::test]
async fn a_dead_battery_is_one_daytime_notice_and_no_check_in() {
    let world = World::learned().await;
    world.lives_until("02:00").await;
    world.reports(&["kitchen"], Observation::Offline).await;
    world.lives_until_seen_by("01:00", |sensor| sensor != "kitchen").await;
    let letters = world.letters().await;
    assert!(
        letters
            .iter()
            .all(|letter| letter.kind == Sending::Notice && ("08:00".."21:00").contains(&&*world.time(letter.at))),
        "{letters:#?}"
    );
    let to_anna: Vec<_> = letters.iter().filter(|letter| letter.to == "Anna").collect();
    assert_eq!(to_anna.len(), 1);
    lacks(&to_anna[0].text, &["kitchen"]);
    lacks(&world.as_("Anna").await.status().await.unwrap().summary, &["kitchen"]);
}

#[tokio::test]
async fn a_sensor_that_dies_unannounced_is_noticed() {
    let world = World::learned().await;
    for time in ["05:59", "05:58", "05:57", "12:00"] {
        world.lives_until_seen_by(time, |sensor| sensor != "hall").await;
    }
    assert!(world.letters().await.iter().any(|letter| letter.text.contains("has gone quiet")));
}

#[tokio::test]
async fn a_blind_night_is_one_silent_notice_one_all_clear_and_no_question() {
    let world = World::learned().await;
    world.as_("Anna").await.set_quiet_hours(Some("Anna"), Some(("22:00", "07:00"))).await.unwrap();
    let all = SENSORS.map(|(device, _)| device);
    world.lives_until("03:10").await;
    world.reports(&all, Observation::Offline).await;
    world.until("03:40").await;
    let notices: Vec<_> = world.letters().await.into_iter().filter(|letter| letter.to == "Anna").collect();
    assert_eq!((notices.len(), notices[0].loudness, world.state().await), (1, Loudness::Silent, State::Unknown));
    world.until("07:16").await;
    world.reports(&all, Observation::Online).await;
    world.reports(&["front", "back", "fridge"], Observation::Closed).await;
    assert_eq!(world.state().await, State::Unknown);
    world.lives_until("12:00").await;
    let letters = world.letters().await;
    assert!(letters.iter().all(|letter| letter.kind == Sending::Notice));
    assert_eq!(letters.iter().filter(|letter| letter.to == "Anna" && letter.text.contains("can see")).count(), 1);
}

#[tokio::test]
async fn our_own_downtime_is_unknown_and_not_learned() {
    let mut world = World::learned().await;
    let before = world.as_("Anna").await.rhythm().await.unwrap().details.days_learned;
    world.until("07:00").await;
    world.clock.set(world.next("11:00"));
    world.restart().await;
    assert_eq!(world.state().await, State::Unknown);
    world.lives_until("06:00").await;
    assert!(world.letters().await.iter().all(|letter| letter.kind == Sending::Notice));
    assert_eq!(world.as_("Anna").await.rhythm().await.unwrap().details.days_learned, before);
}

#[tokio::test]
async fn a_drill_tries_every_channel_and_reports_what_arrived() {
    let world = World::learned().await;
    world
        .channels("Anna", json!([{ "kind": "ntfy", "address": "a" }, { "kind": "email", "address": "a@example.org" }]))
        .await;
    world.post.outcomes.lock().insert(ChannelKind::Email, Outcome::Failed { cause: "550".into() });
    world.as_("Anna").await.start_drill().await.unwrap();
    let tests = world.letters().await;
    assert_eq!(tests.iter().filter(|letter| letter.text.contains("This is a test")).count(), 4);
    world.engine.redeem(tests.last().unwrap().ticket.as_ref().unwrap(), Some("1")).await.unwrap();
    world.wait(5).await;
    let report = world.letters().await.into_iter().find(|letter| letter.text.contains("test is over")).unwrap();
    holds(&report.text, &["Failed: Anna by email", "Confirmed: Tom"]);
    assert_eq!(world.state().await, State::Usual);
}

#[tokio::test]
async fn the_daily_note_comes_only_to_whoever_asked() {
    let world = World::learned().await;
    world.as_("Anna").await.change_member(&from(json!({ "daily_note": "09:00" }))).await.unwrap();
    world.lives_until("20:00").await;
    let letters = world.letters().await;
    assert_eq!((who(&letters), world.time(letters[0].at)), (vec!["Anna Notice".into()], "09:00".into()));
    holds(&letters[0].text, &["as usual"]);
}

#[tokio::test]
async fn a_home_that_cannot_be_read_stops_no_other() {
    let mut world = World::learned().await;
    let broken = world.engine.create_home(None, &NewHome::new("Iris")).await.unwrap();
    broken.pause(1.0, false).await.unwrap();
    world.storage.keys.destroy(&broken.home().to_string()).await.unwrap();
    world.restart().await;
    world.wait(6 * 60).await;
    assert!(world.heard().await.contains(&"Anna Alert".into()));
    assert_eq!(world.engine.health().stopped_homes, 1);
    assert_eq!(world.engine.examine().await.unwrap().unreadable, [broken.home().to_string()]);
}

#[tokio::test]
async fn expired_signals_are_gone_and_change_no_decision() {
    let today = ::time::macros::date!(2026 - 11 - 17);
    let (long, mut short) =
        (World::with(30, today, json!({})).await, World::with(30, today, json!({ "retention_days": 7 })).await);
    short.restart().await;
    let kept =
        async |world: &World| world.as_("Rose").await.export().await.unwrap()["signals"].as_array().unwrap().len();
    assert!(kept(&short).await * 3 < kept(&long).await);
    let (expected, asked) = (long.asked().await, short.asked().await);
    assert_eq!((asked.at, asked.text), (expected.at, expected.text));
}

#[tokio::test]
async fn with_the_kitchen_unseen_it_is_not_said_that_she_is_still_in_bed() {
    let world = World::learned().await;
    let sleep = async || world.as_("Anna").await.sleep().await.unwrap().summary;
    holds(&sleep().await, &["not been seen up yet"]);
    world.reports(&["kitchen"], Observation::Offline).await;
    lacks(&sleep().await, &["not been seen up"]);
}

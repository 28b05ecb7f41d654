//! What a silence means, and how long it may last.

use ::time::{Duration, macros::date};
use serde_json::json;

use super::world::*;
use crate::{present::views::State, *};

impl World {
    /// She passes these sensors at `time`, and then nothing stirs. How long until she is asked, and how.
    async fn stops(&self, time: &str, sensors: &[&str]) -> (i64, String) {
        self.lives_until(time).await;
        self.moves(sensors).await;
        let (stopped, letter) = (self.engine.now(), self.asked().await);
        ((letter.at - stopped).whole_minutes(), letter.text)
    }
}

#[tokio::test]
async fn the_bathroom_at_night_is_asked_about_within_the_hour_despite_quiet_hours() {
    let world = World::learned().await;
    world.as_("Rose").await.set_quiet_hours(None, Some(("22:00", "08:00"))).await.unwrap();
    let (minutes, text) = world.stops("02:30", &["bedroom", "bathroom"]).await;
    assert!(minutes <= 60, "{minutes}");
    holds(&text, &["in the bathroom"]);
}

#[tokio::test]
async fn an_early_evening_stillness_is_asked_about_that_evening() {
    let (minutes, text) = World::learned().await.stops("19:05", &["living"]).await;
    assert!((45..240).contains(&minutes), "{minutes}");
    holds(&text, &["No movement since 7:05 pm, last in the living room.", "rarely still for more than"]);
}

#[tokio::test]
async fn an_outing_is_shown_as_out_and_asked_about_by_phone_before_night() {
    let world = World::learned().await;
    world
        .channels(
            "Rose",
            json!([{ "kind": "echo", "address": "kitchen" }, { "kind": "call", "address": "+442079460958" }]),
        )
        .await;
    world.lives_until("10:05").await;
    world.until("14:00").await;
    assert_eq!((world.state().await, world.heard().await.len()), (State::Away, 0));
    let letter = world.asked().await;
    assert_eq!(letter.channel.kind, ChannelKind::Call);
    assert!(("14:00".."23:00").contains(&&*world.time(letter.at)), "{letter:?}");
}

#[tokio::test]
async fn the_garden_is_not_an_outing() {
    let (garden, _) = World::learned().await.stops("09:30", &["kitchen", "back"]).await;
    let (street, _) = World::learned().await.stops("09:30", &["hall", "front"]).await;
    assert!(garden < street && garden <= 240, "{garden} {street}");
}

#[tokio::test]
async fn a_door_at_night_gets_one_ask_and_five_minutes() {
    let world = World::learned().await;
    let (minutes, _) = world.stops("02:10", &["bedroom", "hall", "front"]).await;
    assert!(minutes <= 20, "{minutes}");
    world.wait(5).await;
    let letters = world.letters().await;
    assert_eq!(
        (who(&letters), letters[1].loudness),
        (vec!["Rose Notice".into(), "Tom Alert".into()], Loudness::Urgent)
    );
}

#[tokio::test]
async fn letting_the_cat_out_at_night_disturbs_nobody() {
    let world = World::learned().await;
    world.lives_until("02:10").await;
    world.moves(&["hall", "back", "hall", "bedroom"]).await;
    world.lives_until("09:00").await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn a_cat_does_not_speak_for_her() {
    let world = World::with(16, date!(2026 - 11 - 17), json!({ "pets": true })).await;
    let mut heard = Vec::new();
    while heard.is_empty() && &*world.time(world.engine.now()) < "15:00" {
        world.wait(50).await;
        world.moves(&["living", "hall"]).await;
        heard = world.heard().await;
    }
    assert_eq!(heard[0], "Rose CheckIn");
}

#[tokio::test]
async fn an_aide_is_not_taken_for_her() {
    let world = World::learned().await;
    let visit = json!({ "title": "Joy", "kind": "visit", "when": "today at 9 am", "minutes": 120 });
    world.as_("Anna").await.add_plan(&from(visit)).await.unwrap();
    let learned = async || world.as_("Anna").await.rhythm().await.unwrap().details.days_learned;
    let before = learned().await;
    world.until("09:00").await;
    for _ in 0..7 {
        world.moves(&["kitchen", "living"]).await;
        world.wait(15).await;
    }
    let letter = world.asked().await;
    assert!(("11:00".."12:30").contains(&&*world.time(letter.at)), "{letter:?}");
    world.says("I'm fine").await;
    world.lives_until("06:00").await;
    assert_eq!(learned().await, before);
}

#[tokio::test]
async fn a_collapse_on_the_second_day_is_noticed() {
    let world = World::with(1, date!(2026 - 11 - 17), json!({ "waking": "07:00", "bedtime": "22:00" })).await;
    let (minutes, _) = world.stops("09:00", &["kitchen"]).await;
    assert!(minutes <= 6 * 60, "{minutes}");
}

#[tokio::test]
async fn a_day_in_bed_is_asked_about_by_three() {
    let world = World::learned().await;
    let mut letters = Vec::new();
    while letters.is_empty() && &*world.time(world.engine.now()) < "15:00" {
        world.wait(40).await;
        world.moves(&["bathroom", "bedroom"]).await;
        letters = world.letters().await;
    }
    holds(&letters[0].text, &["kept to the bedroom and bathroom"]);
}

#[tokio::test]
async fn a_skipped_walk_is_worth_noting_and_no_more() {
    let world = World::learned().await;
    world.lives_until("09:50").await;
    for _ in 0..16 {
        world.moves(&["kitchen", "living"]).await;
        world.wait(20).await;
    }
    assert_eq!((world.state().await, world.heard().await.len()), (State::WorthNoting, 0));
}

#[tokio::test]
async fn no_setting_lets_a_silence_at_home_pass_twelve_hours() {
    for time in ["08:00", "21:00", "22:10"] {
        let world = World::with(3, date!(2026 - 11 - 17), json!({ "sensitivity": "relaxed" })).await;
        assert!(world.stops(time, &["bedroom"]).await.0 <= 12 * 60, "{time}");
    }
}

#[tokio::test]
async fn watchful_asks_sooner_than_relaxed_and_she_is_shown_what_each_would_mean() {
    let mut waits = Vec::new();
    for setting in ["watchful", "relaxed"] {
        let world = World::with(16, date!(2026 - 11 - 17), json!({ "sensitivity": setting })).await;
        assert_eq!(world.as_("Rose").await.settings().await.unwrap().details.trials.len(), 3);
        waits.push(world.stops("16:00", &["living"]).await.0);
    }
    assert!(waits[0] < waits[1], "{waits:?}");
}

#[tokio::test]
async fn a_home_with_only_doors_is_still_watched() {
    let world = World::with(0, date!(2026 - 11 - 17), json!({})).await;
    world.reports(&["bedroom", "bathroom", "kitchen", "living", "hall"], Observation::Removed).await;
    let is_door = |sensor: &str| ["front", "fridge"].contains(&sensor);
    world.lives_until_seen_by("21:30", is_door).await;
    world.moves(&["fridge"]).await;
    world.lives_until_seen_by("13:00", is_door).await;
    assert_eq!(world.heard().await, NOBODY);
    let stopped = world.engine.now();
    assert!(world.asked().await.at - stopped <= Duration::DAY);
}

#[tokio::test]
async fn neither_a_heartbeat_nor_the_doorbell_nor_a_future_time_is_her_activity() {
    let plain = World::learned().await.asked().await.at;
    let world = World::learned().await;
    world.until("07:30").await;
    world.reports(&["kitchen", "front"], Observation::Online).await;
    world.reports(&["bell"], Observation::Doorbell).await;
    world.reports(&["bell"], Observation::Motion).await;
    assert_eq!(world.asked().await.at, plain);
    world.engine.report(world.home, &reports("kitchen", plain + Duration::days(30))).await.unwrap();
    assert!(world.asked().await.at - plain < Duration::hours(12));
}

#[tokio::test]
async fn a_night_door_that_arrives_hours_late_raises_no_alarm() {
    let world = World::learned().await;
    world.lives_until("02:30").await;
    let opened = world.engine.now();
    world.until("04:30").await;
    world.engine.report(world.home, &reports("front", opened)).await.unwrap();
    world.lives_until("09:00").await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn nine_days_in_hospital_are_paused_unlearned_and_end_with_an_offer() {
    let world = World::learned().await;
    let anna = world.as_("Anna").await;
    let before = anna.rhythm().await.unwrap().details.days_learned;
    holds(&refused(world.as_("Tom").await.pause(24.0, false).await), &["family"]);
    holds(&refused(anna.pause(31.0 * 24.0, false).await), &["30 days"]);
    anna.pause(14.0 * 24.0, false).await.unwrap();
    world.wait(9 * 24 * 60 + 300).await;
    let letters = world.letters().await;
    assert!(
        letters.iter().all(|letter| letter.kind == Sending::Notice) && letters.iter().any(|letter| letter.to == "Rose")
    );
    assert_eq!(world.state().await, State::Paused);
    world.moves(&["front", "hall", "kitchen", "living"]).await;
    holds(&world.letter_to("Rose").await.text, &["welcome home"]);
    world.as_("Rose").await.resume().await.unwrap();
    assert_eq!(anna.rhythm().await.unwrap().details.days_learned, before);
}

//! Where she is: in hospital, away for long, with guests, or newly moved.

use ::time::Duration;
use serde_json::{Value, json};

use super::world::*;
use crate::{views::State, *};

const DAY: i64 = 24 * 60;

impl World {
    pub(super) async fn changes_home(&self, name: &str, change: Value) -> Result<String, Error> {
        Ok(self.as_(name).await.change_home(&from(change)).await?.summary)
    }

    pub(super) async fn pauses(&self, name: &str, pause: Value) -> Result<String, Error> {
        Ok(self.as_(name).await.pause_watch(&from(pause)).await?.summary)
    }
}

/// She left at nine, and has doses, a reminder and a daughter who gets the daily note.
async fn in_hospital() -> World {
    let world = World::learned().await;
    world.lives_until("09:00").await;
    world.takes(json!([{ "name": "metformin", "times": ["08:00", "18:00"] }])).await;
    let reminder = json!({ "title": "water the plants", "when": "every day at 5 pm", "kind": "reminder" });
    world.as_("Rose").await.add_plan(&from(reminder)).await.unwrap();
    world.as_("Anna").await.change_member(&from(json!({ "daily_note": "10:00" }))).await.unwrap();
    world.moves(&["hall", "front"]).await;
    holds(&refused(world.pauses("Tom", json!({ "open_ended": true })).await), &["family"]);
    world.pauses("Anna", json!({ "open_ended": true })).await.unwrap();
    assert_eq!(world.heard().await, ["Rose Notice"]);
    world
}

#[tokio::test]
async fn six_weeks_in_hospital_send_nothing_and_her_first_evening_back_is_watched_doses_and_all() {
    let mut world = in_hospital().await;
    world.wait(42 * DAY).await;
    world.restart().await;
    world.until("17:40").await;
    assert_eq!((world.state().await, world.heard().await), (State::Paused, Vec::new()));
    lacks(&world.as_("Tom").await.status().await.unwrap().summary, &["hospital"]);

    world.moves(&["front", "hall", "living"]).await;
    assert_eq!(world.heard().await, ["Anna Notice", "Rose Notice"]);
    world.wait(45).await;
    holds(
        &world.letters().await.iter().map(|letter| &*letter.text).collect::<String>(),
        &["watching over", "metformin"],
    );
    world.says("I am fine").await;
    world.as_("Rose").await.stop_medication("metformin").await.unwrap();
    world.lives_until("22:30").await;
    world.letters().await;
    world.moves(&["hall", "kitchen"]).await;
    world.wait(12 * 60).await;
    assert!(world.heard().await.contains(&"Anna Alert".into()));
}

#[tokio::test]
async fn being_sent_home_the_same_day_is_noticed() {
    let world = in_hospital().await;
    world.wait(5 * 60).await;
    world.moves(&["front", "hall"]).await;
    holds(&world.letter_to("Anna").await.text, &["Is she home?"]);
}

#[tokio::test]
async fn a_pause_with_no_end_that_she_spends_at_home_does_not_last() {
    let world = World::learned().await;
    world.pauses("Rose", json!({ "open_ended": true })).await.unwrap();
    for time in ["05:59", "12:30"] {
        world.lives_until(time).await;
    }
    assert_ne!(world.state().await, State::Paused);
}

#[tokio::test]
async fn help_and_alarms_work_wherever_she_is() {
    for change in [json!({ "guests_until": "Sunday" }), json!({ "moved_house": true }), json!({})] {
        for is_by_alarm in [false, true] {
            let world = World::new().await;
            match change == json!({}) {
                true => world.pauses("Rose", json!({ "open_ended": true })).await.unwrap(),
                false => world.changes_home("Rose", change.clone()).await.unwrap(),
            };
            match is_by_alarm {
                true => world.sounds("gas alarm", Hazard::Gas).await,
                false => drop(world.as_("Rose").await.request_help(None).await.unwrap()),
            }
            assert!(world.heard().await.contains(&"Tom Alert".into()), "{change}");
        }
    }
}

#[tokio::test]
async fn a_clock_that_is_set_back_leaves_a_pause_without_an_end() {
    let world = in_hospital().await;
    world.set_back(3 * 60).await;
    world.wait(2 * DAY).await;
    holds(&world.as_("Anna").await.status().await.unwrap().summary, &["until she is home again"]);
}

#[tokio::test]
async fn a_pause_can_end_on_a_day_weeks_off_and_gives_a_days_warning_by_daylight() {
    let world = World::new().await;
    world.pauses("Rose", json!({ "until": "2026-12-29" })).await.unwrap();
    world.wait(40 * DAY).await;
    assert_eq!(world.heard().await, ["Anna Notice"]);
    let letters = world.next_letters().await;
    assert_eq!(
        (who(&letters), world.time(letters[0].at)),
        (vec!["Anna Notice".into(), "Rose Notice".into()], "19:00".into())
    );
    holds(&letters[0].text, &["ends at 10 pm tomorrow", "extend"]);
    world.pauses("Anna", json!({ "until": "2027-01-05" })).await.unwrap();
    world.wait(5 * DAY).await;
    assert_eq!(world.heard().await, ["Rose Notice"]);
    for wrong in
        [json!({ "until": "2028-03-01" }), json!({ "hours": 5, "open_ended": true }), json!({ "open_ended": false })]
    {
        refused(world.pauses("Rose", wrong).await);
    }
}

#[tokio::test]
async fn a_guest_who_leaves_at_night_wakes_nobody_and_a_morning_with_no_sign_is_still_asked_about() {
    let world = World::learned().await;
    refused(world.changes_home("Tom", json!({ "guests_until": "today" })).await);
    holds(&world.changes_home("Rose", json!({ "guests_until": "today" })).await.unwrap(), &["7:30 am tomorrow"]);
    world.lives_until("00:44").await;
    assert_eq!((world.state().await, world.heard().await), (State::Unknown, vec!["Anna Notice".into()]));
    lacks(&world.as_("Tom").await.status().await.unwrap().summary, &["guests"]);
    world.moves(&["living", "hall", "front"]).await;
    assert_eq!(world.time(world.asked().await.at), "10:30");
    assert_eq!(world.as_("Rose").await.rhythm().await.unwrap().details.days_learned, 15);
}

#[tokio::test]
async fn once_the_guests_have_gone_a_door_at_night_counts_again() {
    let world = World::learned().await;
    world.changes_home("Anna", json!({ "guests_until": "Sunday" })).await.unwrap();
    world.changes_home("Rose", json!({ "guests_until": "" })).await.unwrap();
    world.lives_until("00:44").await;
    world.letters().await;
    world.moves(&["hall", "front"]).await;
    let left = world.engine.now();
    assert!(world.asked().await.at - left <= Duration::minutes(10));
}

#[tokio::test]
async fn after_a_move_her_days_are_learned_afresh_and_her_record_stays() {
    let world = World::learned().await;
    refused(world.changes_home("Anna", json!({ "moved_house": true })).await);
    holds(&world.changes_home("Rose", json!({ "moved_house": true })).await.unwrap(), &["4 Elm Road"]);
    let rose = world.as_("Rose").await;
    assert_eq!(rose.rhythm().await.unwrap().details.days_learned, 0);
    for time in ["05:59", "05:58"] {
        world.lives_until(time).await;
    }
    assert_eq!(rose.rhythm().await.unwrap().details.days_learned, 1);
    let report = rose.care_report(None, None).await.unwrap().details;
    assert_eq!((report.months[0].days_seen, &*report.incidents[0].words), (16, "Moved house."));
}

#[tokio::test]
async fn a_visitor_who_comes_and_goes_unanswered_does_not_end_her_time_in_hospital() {
    let world = in_hospital().await;
    world.wait(3 * DAY).await;
    world.moves(&["front", "hall", "living"]).await;
    world.wait(10).await;
    world.moves(&["hall", "front"]).await;
    world.letters().await;
    world.wait(2 * DAY).await;
    assert_eq!(
        (world.state().await, world.heard().await),
        (State::Paused, vec!["Anna Notice".into(), "Rose Notice".into()])
    );
}

#[tokio::test]
async fn her_coming_home_while_someone_else_is_there_is_asked_about_by_the_next_day() {
    let world = in_hospital().await;
    world.wait(3 * DAY).await;
    world.moves(&["front", "hall", "living"]).await;
    world.as_("Anna").await.keep_paused().await.unwrap();
    world.lives_until_seen_by("08:00", |sensor| sensor != "front").await;
    world.lives_until_seen_by("12:00", |sensor| sensor != "front").await;
    assert_ne!(world.state().await, State::Paused);
}

#[tokio::test]
async fn a_day_for_coming_home_does_not_start_her_doses_again_and_an_empty_house_at_its_end_is_told() {
    let world = in_hospital().await;
    world.wait(DAY).await;
    world.pauses("Anna", json!({ "until": "Sunday" })).await.unwrap();
    world.wait(4 * DAY).await;
    assert!(world.letters().await.iter().all(|letter| !letter.text.contains("metformin")));
    world.until("22:01").await;
    holds(&world.letter_to("Anna").await.text, &["Nobody seems to be in"]);
}

#[tokio::test]
async fn cancelling_an_erasure_in_a_pause_does_not_say_that_she_is_watched() {
    let world = in_hospital().await;
    let rose = world.as_("Rose").await;
    for is_confirmed in [false, true] {
        rose.erase(is_confirmed).await.unwrap();
    }
    holds(&rose.cancel_erasure().await.unwrap().summary, &["still paused"]);
    holds(&world.letter_to("Anna").await.text, &["still paused"]);
}

#[tokio::test]
async fn a_time_to_be_back_ends_at_her_word_and_does_not_put_off_a_silence_in_the_bathroom() {
    for is_back in [true, false] {
        let world = World::learned().await;
        world.lives_until("13:00").await;
        let rose = world.as_("Rose").await;
        rose.expect_back(Some(if is_back { 20.0 } else { 480.0 })).await.unwrap();
        world.moves(&["hall", if is_back { "living" } else { "bathroom" }]).await;
        if is_back {
            holds(&rose.resume().await.unwrap().summary, &["Welcome back"]);
        }
        let letter = world.asked().await;
        assert!(("13:30".."18:00").contains(&&*world.time(letter.at)), "{letter:?}");
    }
}

#[tokio::test]
async fn a_question_about_her_illness_does_not_follow_her_into_hospital() {
    let world = World::new().await;
    world.says("I feel sick").await;
    world.says("yes").await;
    world.letters().await;
    world.asked().await;
    world.pauses("Anna", json!({ "open_ended": true })).await.unwrap();
    world.wait(DAY).await;
    assert_eq!(world.heard().await, ["Rose Notice"]);
}

//! A pause, her coming home early, and her doses meanwhile.

use ::time::Duration;
use serde_json::json;

use super::world::*;
use crate::present::views::State;

const DAY: i64 = 24 * 60;

/// Paused for a fortnight, of which five days have passed since she went out.
async fn away() -> World {
    let world = World::learned().await;
    world.lives_until("09:00").await;
    world.as_("Rose").await.pause(14.0 * 24.0, false).await.unwrap();
    world.moves(&["hall", "front"]).await;
    world.wait(5 * DAY).await;
    world.letters().await;
    world
}

#[tokio::test]
async fn family_is_asked_whether_she_is_home_and_the_watch_resumes_within_the_hour() {
    let world = away().await;
    world.moves(&["front"]).await;
    assert_eq!(world.heard().await, NOBODY);
    world.moves(&["hall", "kitchen"]).await;
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna Notice", "Rose Notice"]);
    holds(&letters[0].text, &["Is she home?", "starts again at 9:45 am"]);
    let resumed = world.next_letters().await;
    assert_eq!(resumed[0].at - letters[0].at, Duration::minutes(45));
    holds(&world.answers(&letters[0], "8").await.text, &["nothing has changed"]);
    world.lives_until("08:59").await;
    world.lives_until("15:00").await;
    assert_eq!(world.alerted().await.to, "Anna");
}

#[tokio::test]
async fn someone_else_keeps_it_paused_and_her_own_return_is_still_noticed() {
    let world = away().await;
    world.moves(&["front", "hall", "kitchen"]).await;
    let first = world.letter_to("Anna").await;
    refused(world.as_("Tom").await.keep_paused().await);
    holds(&world.answers(&first, "8").await.text, &["stays paused"]);
    world.moves(&["living", "hall", "front"]).await;
    world.wait(3 * 60).await;
    assert_eq!((world.state().await, world.heard().await), (State::Paused, vec!["Rose Notice".into()]));
    world.moves(&["front", "hall"]).await;
    let second = world.letter_to("Anna").await;
    holds(&world.answers(&first, "8").await.text, &["nothing has changed"]);
    holds(&world.answers(&second, "7").await.text, &["watching over"]);
}

#[tokio::test]
async fn a_page_left_open_since_an_earlier_visitor_cannot_keep_her_unwatched() {
    let world = away().await;
    let anna = world.as_("Anna").await;
    world.moves(&["front", "hall", "kitchen"]).await;
    let first = anna.status().await.unwrap().details.homecoming.unwrap();
    anna.keep_paused_for(Some(&first)).await.unwrap();
    world.moves(&["hall", "front"]).await;
    world.wait(3 * 60).await;
    world.moves(&["front", "hall"]).await;
    holds(&refused(anna.keep_paused_for(Some(&first)).await), &["nothing has changed"]);
    world.wait(45).await;
    assert_ne!(world.state().await, State::Paused);
}

#[tokio::test]
async fn a_pause_that_she_spends_at_home_runs_its_course() {
    let world = World::learned().await;
    world.as_("Rose").await.pause(96.0, false).await.unwrap();
    world.letters().await;
    for time in ["05:59", "05:58", "05:57"] {
        world.lives_until(time).await;
    }
    assert_eq!((world.state().await, world.heard().await), (State::Paused, Vec::new()));
}

#[tokio::test]
async fn a_stir_in_the_empty_house_is_nobody_but_hours_of_it_are_someone() {
    let world = away().await;
    world.moves(&["living", "hall"]).await;
    world.wait(110).await;
    assert_eq!(world.heard().await, NOBODY);
    world.wait(10).await;
    world.moves(&["kitchen"]).await;
    assert_eq!(world.heard().await, ["Anna Notice", "Rose Notice"]);
}

#[tokio::test]
async fn she_is_asked_about_her_doses_and_while_she_is_away_nobody_is_alarmed_by_them() {
    for leaves_by in [&["hall", "front"][..], &[]] {
        let world = World::learned().await;
        world.takes(json!([{ "name": "metformin", "times": ["08:00", "18:00"] }])).await;
        let paused = world.as_("Rose").await.pause_watch(&from(json!({ "hours": 168 }))).await.unwrap();
        assert!(paused.details.asks_about_doses && paused.summary.ends_with("doses until then?"));
        holds(&world.letter_to("Anna").await.text, &["you will not hear of doses"]);
        world.moves(leaves_by).await;
        world.wait(6 * DAY).await;
        assert_eq!(world.heard().await, ["Rose Reminder"; 24]);
    }
}

#[tokio::test]
async fn her_yes_about_doses_is_no_second_pause_to_family() {
    let world = World::learned().await;
    world.takes(json!([{ "name": "metformin", "times": ["08:00"] }])).await;
    let rose = world.as_("Rose").await;
    assert!(!rose.pause_watch(&from(json!({ "hours": 1 }))).await.unwrap().details.asks_about_doses);
    rose.pause_watch(&from(json!({ "hours": 168 }))).await.unwrap();
    world.wait(1).await;
    world.letters().await;
    rose.pause_watch(&from(json!({ "hours": 168, "suspend_doses": true }))).await.unwrap();
    world.wait(2 * DAY).await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn a_dose_that_is_missed_in_a_pause_at_home_is_still_told() {
    let world = World::learned().await;
    world.takes(json!([{ "name": "metformin", "times": ["08:00"] }])).await;
    world.as_("Rose").await.pause(168.0, false).await.unwrap();
    world.letters().await;
    world.lives_until("09:30").await;
    assert_eq!(world.heard().await, ["Rose Reminder", "Anna Alert"]);
}

//! A clock that is set back. Deadlines go on by elapsed time.

use ::time::Duration;
use serde_json::json;

use super::{post::busy, world::*};
use crate::*;

const HOUR: Duration = Duration::HOUR;

#[tokio::test]
async fn a_silence_is_asked_about_no_later_though_the_home_has_recorded_nothing_for_hours() {
    let unmoved = World::learned().await.asked().await.at;
    let world = World::learned().await;
    world.until("07:30").await;
    world.set_back(60).await;
    // By the wall clock she now rose an hour earlier, which may move the limit a little.
    assert!(world.asked().await.at + HOUR - unmoved <= Duration::minutes(45));
}

#[tokio::test]
async fn her_time_to_answer_and_the_ladders_turn_keep_their_length() {
    let world = World::learned().await;
    let asked = world.asked().await;
    world.wait(14).await;
    world.set_back(60).await;
    assert_eq!(world.asked().await.at + HOUR - asked.at, Duration::minutes(15));
    let alerted = world.next_letters().await.remove(0);
    world.wait(4).await;
    // Another node, whose clock has gone back too, must not move the deadlines a second time.
    let other = world.another_node().await;
    other.tick().await.unwrap();
    world.set_back(60).await;
    other.tick().await.unwrap();
    let next = world.next_letters().await.remove(0);
    assert_eq!((&*next.to, next.at + HOUR - alerted.at), ("Tom", Duration::minutes(5)));
}

#[tokio::test]
async fn a_promised_question_and_a_pause_keep_theirs_through_a_restart() {
    let mut world = World::new().await;
    let start = world.engine.now();
    world.says("I feel sick").await;
    world.says("no").await;
    world.as_("Anna").await.pause(1.75, false).await.unwrap();
    world.wait(90).await;
    world.letters().await;
    world.set_back(60).await;
    world.restart().await;
    assert_eq!(world.next_letters().await[0].at + HOUR - start, Duration::minutes(105));
    assert_eq!(world.asked().await.at + HOUR - start, Duration::hours(2));
}

#[tokio::test]
async fn movement_after_it_still_withdraws_a_question() {
    let world = World::learned().await;
    world.lives_until("01:30").await;
    world.moves(&["bedroom", "hall", "front"]).await;
    world.asked().await;
    world.set_back(60).await;
    world.moves(&["hall", "bedroom"]).await;
    world.wait(20).await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn a_letter_that_waits_for_a_retry_does_not_wait_for_the_clock() {
    let world = World::new().await;
    world.channels("Anna", json!([])).await;
    world.post.set(&["Tom"], busy());
    world.says("help").await;
    world.letters().await;
    world.post.mend();
    world.set_back(60).await;
    assert_eq!(world.heard().await, ["Rose Notice", "Tom Alert"]);
}

#[tokio::test]
async fn a_home_that_is_started_afterwards_is_not_moved() {
    let world = World::new().await;
    world.set_back(60).await;
    let iris = world.engine.create_home(None, &NewHome::new("Iris")).await.unwrap();
    iris.pause(1.0, false).await.unwrap();
    world.wait(59).await;
    assert_eq!(iris.status().await.unwrap().details.state, views::State::Paused);
}

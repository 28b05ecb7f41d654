//! A text has no ticket, and must still answer the right alert.

use serde_json::json;

use super::world::*;
use crate::{present::views::AlertState, *};

impl World {
    async fn texts(&self, words: &str) -> String {
        self.engine.take_text(PHONE, words).await.unwrap().unwrap().text
    }

    /// Another home in which `member` is texted at the same number.
    async fn second_home(&self, resident: &str, member: &str) -> Access {
        let home = self.engine.create_home(None, &NewHome::new(resident)).await.unwrap();
        home.add_member(&from(json!({ "name": "Kay", "role": "family" }))).await.unwrap();
        home.set_channels(Some(member), &[from(json!({ "kind": "sms", "address": PHONE }))]).await.unwrap();
        home
    }
}

async fn state(home: &Access) -> AlertState {
    home.alerts().await.unwrap().details.alerts[0].state
}

async fn alerted_for_both(other: &str) -> (World, Access) {
    let world = World::new().await;
    world.channels("Tom", json!([{ "kind": "sms", "address": PHONE }])).await;
    let iris = world.second_home(other, "Kay").await;
    world.says("help").await;
    iris.request_help(None).await.unwrap();
    world.letters().await;
    (world, iris)
}

#[tokio::test]
async fn a_member_of_two_homes_is_asked_which_and_each_reply_names_the_resident() {
    let (world, iris) = alerted_for_both("Iris").await;
    holds(&world.texts("2").await, &["Which home", "2 Rose", "2 Iris"]);
    assert_eq!([world.alert().await.state, state(&iris).await], [AlertState::Open; 2]);
    holds(&world.texts("rose").await, &["alert is over for Rose"]);
    assert_eq!([world.alert().await.state, state(&iris).await], [AlertState::Ended, AlertState::Open]);
    holds(&world.texts("what?").await, &["Iris"]);
    holds(&world.texts("Iris 1").await, &["you are on it", "Iris"]);
    holds(&world.texts("2").await, &["alert is over for Iris"]);
}

#[tokio::test]
async fn a_text_meant_for_an_alert_that_has_just_ended_does_not_end_the_other_homes() {
    let (world, iris) = alerted_for_both("Iris").await;
    world.says("I am fine").await;
    holds(&world.texts("2").await, &["Which home"]);
    holds(&world.texts("2 Rose").await, &["That alert has ended"]);
    assert_eq!(state(&iris).await, AlertState::Open);
}

#[tokio::test]
async fn two_residents_of_one_name_are_told_apart() {
    let (world, other) = alerted_for_both("Rose").await;
    let choice = format!("2 Rose {}", &other.home().to_string()[..4]);
    holds(&world.texts("2 Rose").await, &["Which home"]);
    holds(&world.texts("2").await, &[&choice]);
    world.texts(&choice).await;
    assert_eq!([world.alert().await.state, state(&other).await], [AlertState::Open, AlertState::Ended]);
}

#[tokio::test]
async fn a_late_text_does_not_end_an_alert_that_its_sender_has_not_seen() {
    let world = World::learned().await;
    world.channels("Anna", json!([{ "kind": "sms", "address": PHONE }])).await;
    world.alerted().await;
    world.says("I am fine").await;
    world.says("I fell").await;
    holds(&world.texts("2").await, &["That alert has ended, and there is a new one for Rose", "she fell"]);
    assert_eq!(world.alert().await.state, AlertState::Open);
    holds(&world.texts("ok").await, &["you are on it"]);
}

#[tokio::test]
async fn a_resident_who_also_helps_a_friend_is_asked_which_but_never_about_her_own_danger() {
    let world = World::new().await;
    world.channels("Tom", json!([{ "kind": "sms", "address": PHONE }])).await;
    let own = world.second_home("Iris", "Iris").await;
    world.says("help").await;
    holds(&world.texts("2").await, &["Which home"]);
    world.texts("I fell on the way to Rose").await;
    assert_eq!([world.alert().await.state, state(&own).await], [AlertState::Open; 2]);
}

//! She rings in, and a member is put through to her.

use serde_json::json;

use super::world::*;
use crate::{present::views::AlertState, *};

async fn on_the_phone() -> World {
    let world = World::learned().await;
    world.channels("Rose", json!([{ "kind": "call", "address": PHONE }])).await;
    world
}

impl World {
    async fn rings_in(&self) -> Reply {
        let Pickup::Greeted(greeting) = self.engine.pick_up(PHONE, None).await.unwrap() else { panic!("not greeted") };
        greeting
    }

    async fn says_to(&self, reply: &Reply, words: &str) -> Reply {
        self.engine.redeem(reply.ticket.as_ref().unwrap(), Some(words)).await.unwrap()
    }
}

#[tokio::test]
async fn she_rings_to_hear_her_day_log_a_dose_or_ask_for_help() {
    let world = on_the_phone().await;
    let rose = world.as_("Rose").await;
    rose.set_medications(&[from(json!({ "name": "metformin", "times": ["06:30", "18:00"] }))], false).await.unwrap();
    rose.add_plan(&from(json!({ "title": "Plants", "when": "at 5 pm", "kind": "reminder" }))).await.unwrap();
    world.until("06:35").await;
    world.letters().await;
    let greeting = world.rings_in().await;
    holds(&greeting.text, &["Hello Rose", "metformin", "Press 2", "Press 5", "Press 8"]);
    let day = world.says_to(&greeting, "what's on today?").await;
    holds(&day.text, &["Plants"]);
    world.says_to(&day, "I took my pills").await;
    holds(&world.says_to(&world.rings_in().await, "5").await.text, &["Nothing has changed"]);
    let doses = rose.medications().await.unwrap().details.doses;
    assert_eq!(Vec::from_iter(doses.iter().map(|dose| dose.logged_by.is_some())), [true, false]);
    let remark = world.says_to(&world.rings_in().await, "the tap is dripping").await;
    assert_eq!(world.heard().await, NOBODY);
    holds(&world.says_to(&remark, "I have fallen").await.text, &["contacting Tom"]);
}

#[tokio::test]
async fn ringing_back_after_a_missed_call_answers_its_question() {
    let world = on_the_phone().await;
    world.asked().await;
    world.says_to(&world.rings_in().await, "1").await;
    world.wait(45).await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn only_a_residents_phone_is_answered_and_a_shared_one_is_asked_whose() {
    let world = on_the_phone().await;
    world.channels("Anna", json!([{ "kind": "call", "address": "+442079460001" }])).await;
    assert!(matches!(world.engine.pick_up("+442079460001", None).await.unwrap(), Pickup::Stranger));
    let fred = world.engine.create_home(None, &NewHome::new("Fred")).await.unwrap();
    fred.set_channels(Some("Fred"), &[from(json!({ "kind": "call", "address": PHONE }))]).await.unwrap();
    let Pickup::Which(which) = world.engine.pick_up(PHONE, None).await.unwrap() else { panic!("not asked") };
    holds(&which.text, &["1 for: Fred", "2 for: Rose"]);
    let Pickup::Greeted(greeting) = world.engine.pick_up(PHONE, Some("2")).await.unwrap() else {
        panic!("not greeted")
    };
    holds(&greeting.text, &["Hello Rose"]);
    assert_eq!(world.heard().await, NOBODY);
    world.engine.pick_up(PHONE, Some("help, I have fallen")).await.unwrap();
    assert_eq!(world.heard().await, ["Fred Notice", "Rose Notice", "Tom Alert"]);
}

#[tokio::test]
async fn being_put_through_takes_the_alert_on_and_works_only_while_it_is_open() {
    let world = on_the_phone().await;
    world.channels("Tom", json!([{ "kind": "call", "address": "+442079460001" }])).await;
    world.says("help").await;
    let call = world.letter_to("Tom").await;
    holds(&call.fittings.put_through, &["Press 3"]);
    assert_eq!(world.answers(&call, "1").await.onward.unwrap().number, None);
    let onward = world.answers(&call, "3").await.onward.unwrap();
    assert_eq!((onward.number.as_deref(), world.alert().await.state), (Some(PHONE), AlertState::Acknowledged));
    assert!(world.engine.redeem(&onward.ticket, Some("2")).await.unwrap().onward.is_none());
    assert_eq!(world.alert().await.state, AlertState::Ended);
    assert!(world.answers(&call, "3").await.onward.is_none());
}

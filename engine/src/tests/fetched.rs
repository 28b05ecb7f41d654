//! Answers that the server fetches: each acts once, on what it answers, and is confirmed.

use serde_json::json;

use super::world::*;
use crate::{
    present::views::{AlertState, WayBack},
    *,
};

impl World {
    /// Gives what is then sent.
    async fn fetches(&self, letter: &Letter, answer: &Fetched) -> Vec<Letter> {
        self.engine.take_fetched(letter.ticket.as_ref().unwrap(), answer).await.unwrap();
        self.letters().await
    }

    async fn is_called(&self, name: &str) {
        self.channels(name, json!([{ "kind": "call", "address": PHONE }])).await;
    }
}

#[tokio::test]
async fn her_fine_is_confirmed_to_her_alone() {
    let world = World::learned().await;
    let sent = world.fetches(&world.asked().await, &waited(0, "1")).await;
    assert_eq!(who(&sent), ["Rose Reply"]);
    holds(&sent[0].text, &["glad"]);
    world.wait(45).await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn a_call_for_help_that_is_fetched_again_raises_no_second_alert() {
    let mut world = World::learned().await;
    let (question, press) = (world.asked().await, waited(0, "2"));
    let other = world.another_node().await;
    let ticket = question.ticket.as_ref().unwrap();
    let (one, two) = tokio::join!(world.engine.take_fetched(ticket, &press), other.take_fetched(ticket, &press));
    one.and(two).unwrap();
    assert_eq!(world.heard().await, ["Rose Reply", "Rose Notice", "Tom Alert"]);
    world.says("I am fine").await;
    world.restart().await;
    world.letters().await;
    assert_eq!(who(&world.fetches(&question, &press).await), NOBODY);
    assert_eq!(world.alert().await.state, AlertState::Ended);
}

#[tokio::test]
async fn her_fine_that_an_outage_held_up_ends_the_alert_that_only_its_absence_caused() {
    let world = World::learned().await;
    let question = world.asked().await;
    world.wait(32).await;
    world.letters().await;
    assert_eq!(who(&world.fetches(&question, &waited(30, "1")).await), ["Anna FollowUp", "Rose Reply"]);
    assert_eq!(world.alert().await.state, AlertState::Ended);
}

#[tokio::test]
async fn her_fine_of_hours_ago_ends_nothing_and_her_call_for_help_still_goes_out() {
    let world = World::learned().await;
    let question = world.asked().await;
    world.wait(180).await;
    world.letters().await;
    let sent = world.fetches(&question, &waited(179, "1")).await;
    assert_eq!(who(&sent).len(), 1);
    holds(&sent[0].text, &["held up"]);
    assert_eq!((&*sent[0].to, world.alert().await.state), ("Rose", AlertState::Open));
    let sent = world.fetches(&question, &waited(178, "2")).await;
    assert!(sent.iter().any(|letter| letter.to == "Tom" && letter.text.contains("asked for help")), "{sent:#?}");
}

#[tokio::test]
async fn reached_her_from_before_her_second_call_does_not_end_it() {
    let world = World::new().await;
    world.says("help").await;
    let alert = world.letter_to("Tom").await;
    world.wait(4).await;
    world.says("I have fallen").await;
    world.letters().await;
    let sent = world.fetches(&alert, &waited(2, "2")).await;
    holds(&sent[0].text, &["held up", "fell"]);
    assert_eq!(world.alert().await.state, AlertState::Open);
    world.fetches(&sent[0], &waited(0, "2")).await;
    assert_eq!(world.alert().await.state, AlertState::Ended);
}

#[tokio::test]
async fn a_dose_that_she_logged_in_an_outage_is_logged() {
    let world = World::new().await;
    let rose = world.as_("Rose").await;
    rose.set_medications(&[from(json!({ "name": "metformin", "times": ["08:00"] }))], false).await.unwrap();
    world.until("08:00").await;
    let reminder = world.letter_to("Rose").await;
    world.wait(55).await;
    world.letters().await;
    world.fetches(&reminder, &waited(54, "5")).await;
    assert!(rose.medications().await.unwrap().details.doses[0].logged_by.is_some());
}

#[tokio::test]
async fn a_lapsed_button_is_answered_and_shows_nothing() {
    let world = World::new().await;
    world.says("help").await;
    let alert = world.letter_to("Tom").await;
    world.wait(13 * 60).await;
    world.letters().await;
    let sent = world.fetches(&alert, &waited(0, "2")).await;
    assert_eq!(sent[0].text, "That message is too old to answer, so nothing has changed.");
    assert_eq!(world.alert().await.state, AlertState::Open);
}

#[tokio::test]
async fn a_call_that_is_read_afterwards_is_followed_by_another_only_to_ask_her_more() {
    let world = World::learned().await;
    world.is_called("Rose").await;
    let call = world.asked().await;
    assert_eq!(who(&world.fetches(&call, &waited(0, "Please leave a message after the tone")).await), NOBODY);
    let again = world.fetches(&call, &waited(0, "I'm fine").faint_if(true)).await.remove(0);
    holds(&again.text, &["did not understand", "Press 1"]);
    let offer = world.fetches(&again, &waited(0, "I feel a bit sick")).await.remove(0);
    holds(&offer.text, &["Shall I let Anna know"]);
    assert_eq!(who(&world.fetches(&offer, &waited(0, "I said I feel dizzy")).await), NOBODY);
    assert_eq!(who(&world.fetches(&offer, &waited(0, "4")).await), NOBODY);

    world.is_called("Tom").await;
    world.says("help").await;
    let alert = world.letter_to("Tom").await;
    assert_eq!(who(&world.fetches(&alert, &waited(0, "Hello?")).await), NOBODY);
    assert_eq!(world.alert().await.state, AlertState::Open);
}

#[tokio::test]
async fn a_text_that_is_both_posted_and_fetched_is_taken_once() {
    let world = World::new().await;
    world.channels("Rose", json!([{ "kind": "sms", "address": PHONE }])).await;
    let text = waited(0, "I have fallen");
    assert_eq!(world.engine.take_fetched_text("+442079460000", &text).await.unwrap(), Taken::FromStranger);
    assert_eq!(world.engine.take_fetched_text(PHONE, &text).await.unwrap(), Taken::Done);
    assert_eq!(world.heard().await, ["Rose Reply", "Rose Notice", "Tom Alert"]);
    world.says("I am fine").await;
    assert!(world.engine.take_live_text(PHONE, &text).await.unwrap().is_none());
    assert_eq!(world.alert().await.state, AlertState::Ended);
}

#[tokio::test]
async fn where_no_answer_can_come_back_there_is_no_button_and_everyone_is_told_why() {
    let world = World::learned().await;
    world.engine.note_way_back(ChannelKind::Ntfy, WayBack::Refused).await.unwrap();
    let question = world.asked().await;
    assert!(question.buttons.is_empty() && question.ticket.is_none());
    holds(&question.text, &["cannot get your answer", "999"]);
    world.wait(30).await;
    holds(&world.letter_to("Anna").await.text, &["may have tried to give one", "cannot answer this message"]);
    let her = world.as_("Anna").await.drill().await.unwrap().details.people.remove(0);
    assert_eq!((her.message_can_arrive, her.answer_can_come_back), (true, false));
    assert_eq!(world.engine.examine().await.unwrap().resident_unheard.len(), 1);
    assert_eq!(world.as_("Tom").await.two_way().await.unwrap().len(), 1);
    world.engine.note_way_back(ChannelKind::Ntfy, WayBack::Open).await.unwrap();
    assert!(world.engine.examine().await.unwrap().resident_unheard.is_empty());
}

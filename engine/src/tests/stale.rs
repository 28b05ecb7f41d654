//! An answer acts only on what it answers, and only if it says so.

use serde_json::json;

use super::world::*;
use crate::{
    present::views::{AlertState, DoseState},
    *,
};

const COURTESIES: [&str; 6] =
    ["okay thank you", "thank you dear", "lovely, ta", "that's fine, I'll wait", "good good", "ठीक है"];

/// An alert that has ended, by its letter to Anna and its id, and an urgent one that Tom alone has had.
async fn one_alert_after_another() -> (World, Letter, String) {
    let world = World::learned().await;
    let (old, id) = (world.alerted().await, world.alert().await.id);
    world.says("I'm fine").await;
    world.says("I fell").await;
    world.letters().await;
    (world, old, id)
}

#[tokio::test]
async fn an_old_alerts_id_is_refused_with_the_new_one_and_that_look_is_in_her_log() {
    let (world, _, old) = one_alert_after_another().await;
    let (anna, new) = (world.as_("Anna").await, world.alert().await.id);
    for reached in [true, false] {
        let refusal = refused(anna.acknowledge_alert(Some(&old), reached).await);
        holds(&refusal, &["That alert has ended, and there is a new one", "she fell"]);
    }
    let log = world.as_("Rose").await.audit_log(None, None).await.unwrap().details.entries;
    holds(&log[0].what, &["Anna looked at the alerts"]);
    for foreign in ["0000-2", "2", &new.replace('-', "-q")] {
        refused(anna.acknowledge_alert(Some(foreign), true).await);
    }
    assert_eq!((world.alert().await.state, world.heard().await), (AlertState::Open, Vec::new()));
    anna.acknowledge_alert(Some(&new), true).await.unwrap();
    assert_eq!(world.heard().await, ["Rose FollowUp", "Tom FollowUp"]);
    holds(&refused(anna.acknowledge_alert(Some(&new), true).await), &["That alert has ended. No alert is open"]);
}

#[tokio::test]
async fn an_old_button_changes_nothing_and_brings_the_new_alert() {
    let (world, old, _) = one_alert_after_another().await;
    let reply = world.answers(&old, "2").await;
    holds(&reply.text, &["That alert has ended, and there is a new one for Rose", "she fell"]);
    assert_eq!((world.alert().await.state, world.heard().await), (AlertState::Open, vec!["Anna Alert".into()]));
    world.answers(&old, "2").await;
    assert_eq!(world.heard().await, NOBODY);
    world.engine.redeem(&reply.ticket.unwrap(), Some("2")).await.unwrap();
    assert_eq!(world.alert().await.state, AlertState::Ended);
    assert!(world.engine.redeem(old.ticket.as_ref().unwrap(), None).await.unwrap().buttons.is_empty());
}

#[tokio::test]
async fn her_old_im_fine_answers_neither_a_newer_question_nor_a_newer_alert() {
    let world = World::learned().await;
    let (old, id) = (world.asked().await, world.as_("Rose").await.sensors().await.unwrap().check_in_id);
    world.answers(&old, "1").await;
    world.asked().await;
    holds(&world.answers(&old, "1").await.text, &["earlier question", "How are you feeling?"]);
    assert_eq!(world.heard().await, ["Rose CheckIn"]);
    world.says("help").await;
    let notice = world.letter_to("Rose").await;
    holds(&world.answers(&old, "1").await.text, &["earlier question", "still stands"]);
    world.as_("Rose").await.answer_to(id.as_deref(), "I'm fine").await.unwrap();
    assert_eq!(world.alert().await.state, AlertState::Open);
    world.answers(&notice, "1").await;
    world.says("help").await;
    world.answers(&notice, "1").await;
    assert_eq!(world.alert().await.state, AlertState::Open);
    holds(&world.answers(&old, "I feel sick").await.text, &["Shall I let Anna know"]);
}

#[tokio::test]
async fn her_late_answer_ends_the_alert_that_its_question_became_until_she_calls_for_help() {
    for calls_since in [false, true] {
        let world = World::learned().await;
        let question = world.asked().await;
        world.wait(35).await;
        if calls_since {
            world.says("help").await;
        }
        world.answers(&question, "1").await;
        assert_eq!(world.alert().await.state == AlertState::Open, calls_since);
    }
}

#[tokio::test]
async fn an_old_prompt_on_the_screen_ends_nothing() {
    let world = World::new().await;
    let code = world.as_("Rose").await.offer_pairing().await.unwrap().details.code;
    let screen = world.engine.screen(&world.engine.pair_screen(&code, "tablet").await.unwrap()).await.unwrap().unwrap();
    world.says("help").await;
    let old = screen.board().await.unwrap().prompt.unwrap().id;
    screen.answer(&old, "1").await.unwrap();
    screen.answer(&old, "2").await.unwrap();
    for prompt in [&*old, "ask-1-1", "a letter that has gone"] {
        holds(&screen.answer(prompt, "1").await.unwrap(), &["nothing has changed"]);
    }
    assert_eq!(world.alert().await.state, AlertState::Open);
}

#[tokio::test]
async fn an_old_reminders_snooze_does_not_put_off_a_later_dose() {
    let world = World::new().await;
    world.takes(json!([{ "name": "metformin", "times": ["07:00", "12:00"] }])).await;
    let morning = world.next_letters().await.remove(0);
    world.answers(&morning, "5").await;
    world.lives_until("12:01").await;
    holds(&world.answers(&morning, "6").await.text, &["No dose is due"]);
    holds(&world.answers(&world.letter_to("Rose").await, "6").await.text, &["12:31"]);
}

#[tokio::test]
async fn courtesy_ends_no_alert_whoever_raised_it() {
    for raiser in ["Anna", "Rose", "the watch"] {
        let world = World::learned().await;
        match raiser {
            "the watch" => drop(world.alerted().await),
            name => drop(world.as_(name).await.request_help(None).await.unwrap()),
        }
        for words in COURTESIES {
            holds(&world.says(words).await.summary, &["still stands", "say: I am fine"]);
        }
        assert_eq!(world.alert().await.state, AlertState::Open);
        world.says("I am fine, thank you").await;
        assert_eq!(world.alert().await.state, AlertState::Ended);
    }
}

#[tokio::test]
async fn courtesy_does_not_tell_family_that_she_is_better_nor_drop_the_question() {
    let world = World::learned().await;
    world.lives_until("09:00").await;
    world.says("I feel sick").await;
    world.says("yes").await;
    world.letters().await;
    for words in COURTESIES {
        holds(&world.says(words).await.summary, &["ask you again at 1 pm"]);
    }
    world.lives_until("12:59").await;
    world.asked().await;
    holds(&world.says("okay thank you").await.summary, &["yes or no"]);
    world.says("okay").await;
    assert_eq!(world.heard().await, NOBODY);
    world.says("yes").await;
    holds(&world.letter_to("Anna").await.text, &["now says that she is fine"]);
}

#[tokio::test]
async fn okay_thank_you_still_answers_an_ordinary_question() {
    let world = World::learned().await;
    world.asked().await;
    assert_eq!(world.says("okay thank you").await.details.understood_as, Reading::Ok);
}

#[tokio::test]
async fn picking_up_takes_nothing_on_and_the_message_is_said_again() {
    let world = World::new().await;
    world.channels("Tom", json!([{ "kind": "call", "address": PHONE }])).await;
    world.post.set(&[PHONE], super::post::ringing());
    world.says("I fell").await;
    let call = world.letter_to("Tom").await;
    for words in ["Yes?", "Hello?", "okay", "You have reached Tom, leave a message", "I haven't reached her", ""] {
        assert_eq!(world.answers(&call, words).await.text, call.text, "{words}");
    }
    let alert = world.alert().await;
    assert_eq!((alert.state, alert.contacted[0].delivered), (AlertState::Open, Some(false)));
    world.answers(&call, "I'm on my way").await;
    assert_eq!(world.alert().await.state, AlertState::Acknowledged);
    world.answers(&call, "I've spoken to her and she's fine").await;
    assert_eq!(world.alert().await.state, AlertState::Ended);
}

#[tokio::test]
async fn her_fine_to_the_speaker_ends_an_alert_that_a_member_raised() {
    for (words, state) in [("I'm fine", AlertState::Ended), ("okay thank you", AlertState::Open)] {
        let world = World::new().await;
        world.channels("Rose", json!([{ "kind": "satellite", "address": "kitchen" }])).await;
        world.post.set(&["kitchen"], Outcome::Answered(words.into()));
        world.as_("Anna").await.request_help(None).await.unwrap();
        let has_all_clear = world.letter_to("Tom").await.text.contains("All clear");
        assert_eq!((world.alert().await.state, has_all_clear), (state, state == AlertState::Ended));
    }
}

async fn on_two_doses() -> World {
    let world = World::new().await;
    world.takes(json!([{ "name": "metformin", "times": ["07:00", "12:00"] }])).await;
    world.lives_until("07:01").await;
    world
}

async fn dose_states(world: &World) -> Vec<DoseState> {
    world.as_("Rose").await.medications().await.unwrap().details.doses.iter().map(|dose| dose.state).collect()
}

#[tokio::test]
async fn an_undo_takes_back_only_the_entry_that_it_names_and_only_once() {
    let world = on_two_doses().await;
    let anna = world.as_("Anna").await;
    let last_entry = async || anna.medications().await.unwrap().details.medications.remove(0).entry;
    world.logs("Rose", json!({})).await;
    let morning = last_entry().await;
    world.lives_until("12:01").await;
    world.logs("Rose", json!({})).await;
    holds(&refused(anna.undo_entry("metformin", morning.as_deref()).await), &["metformin has changed"]);
    assert_eq!(dose_states(&world).await, [DoseState::Logged; 2]);
    let noon = last_entry().await;
    anna.undo_entry("metformin", noon.as_deref()).await.unwrap();
    refused(anna.undo_entry("metformin", noon.as_deref()).await);
    assert_eq!(dose_states(&world).await, [DoseState::Logged, DoseState::Due]);
}

#[tokio::test]
async fn a_late_or_repeated_yes_to_a_second_dose_logs_one_and_not_the_next_that_is_due() {
    let world = on_two_doses().await;
    world.logs("Rose", json!({})).await;
    let entry = world.logs("Rose", json!({ "name": "metformin" })).await.details.entry;
    world.lives_until("12:01").await;
    world.letters().await;
    let (rose, yes) = (world.as_("Rose").await, from(json!({ "name": "metformin", "confirmed": true })));
    rose.log_dose_after(&yes, entry.as_deref()).await.unwrap();
    refused(rose.log_dose_after(&yes, entry.as_deref()).await);
    assert_eq!(dose_states(&world).await, [DoseState::Logged, DoseState::Due, DoseState::Logged]);
    assert_eq!(world.letters().await.iter().filter(|letter| letter.to == "Anna").count(), 1);
}

#[tokio::test]
async fn the_mornings_snooze_does_not_put_off_the_noon_dose() {
    let world = on_two_doses().await;
    world.logs("Rose", json!({})).await;
    world.lives_until("12:01").await;
    let rose = world.as_("Rose").await;
    holds(&refused(rose.snooze_dose_at(Some("metformin"), Some("07:00")).await), &["No dose is due"]);
    holds(&rose.snooze_dose_at(Some("metformin"), Some("12:00")).await.unwrap().summary, &["12:31"]);
}

#[tokio::test]
async fn resuming_from_an_earlier_pause_leaves_a_later_one_standing_and_tells_nobody() {
    let mut world = World::learned().await;
    world.as_("Rose").await.pause(1.0, false).await.unwrap();
    let old = world.as_("Anna").await.status().await.unwrap().details.pause;
    world.wait(90).await;
    world.as_("Rose").await.pause(72.0, false).await.unwrap();
    world.letters().await;
    world.restart().await;
    let anna = world.as_("Anna").await;
    holds(&refused(anna.resume_from(old.as_deref()).await), &["earlier pause", "nothing has changed"]);
    assert_eq!(world.heard().await, NOBODY);
    let new = anna.status().await.unwrap().details.pause;
    holds(&anna.resume_from(new.as_deref()).await.unwrap().summary, &["watching over"]);
    holds(&anna.resume_from(new.as_deref()).await.unwrap().summary, &["was not paused"]);
}

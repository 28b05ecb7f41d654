//! Before and after an emergency: the card, and what an alert turned out to be.

use serde_json::json;

use super::world::*;
use crate::{views::State, *};

const CARD: &str = "Allergic to penicillin.\nDr Lee 020 7946 0000";

/// Tom and Anna have both had her call for help.
async fn called() -> (World, Vec<Letter>) {
    let world = World::new().await;
    world.changes_home("Rose", json!({ "emergency_card": CARD })).await.unwrap();
    world.as_("Rose").await.share(Some("Anna"), None, None, Some(true)).await.unwrap();
    world.says("I fell and I can't get up").await;
    world.wait(5).await;
    let alerts = world.letters().await.into_iter().filter(|letter| letter.kind == Sending::Alert).collect();
    (world, alerts)
}

async fn tells(world: &World, name: &str, outcome: AlertOutcome, note: Option<&str>) -> String {
    world.as_(name).await.acknowledge_with(None, false, Some(outcome), note).await.unwrap().summary
}

#[tokio::test]
async fn with_no_public_address_the_card_is_in_the_alert_of_those_whom_she_has_chosen() {
    let (world, alerts) = called().await;
    lacks(&alerts[0].text, &["penicillin", "card"]);
    holds(&alerts[1].text, &["Allergic to penicillin; Dr Lee"]);
    refused(world.as_("Tom").await.emergency_card().await);
    assert_eq!(world.as_("Anna").await.emergency_card().await.unwrap().details.emergency_card.unwrap(), CARD);
}

#[tokio::test]
async fn with_one_it_is_a_link_that_is_audited_and_that_she_can_end() {
    let (world, alerts) = called().await;
    world.engine.note_address(true);
    world.wait(10).await;
    let letter = world.letter_to("Anna").await;
    lacks(&letter.text, &["penicillin"]);
    let ticket = letter.link.as_ref().unwrap().strip_prefix("card/").unwrap();
    assert_eq!(world.engine.card_by_ticket(ticket).await.unwrap().2.emergency_card.unwrap(), CARD);
    let rose = world.as_("Rose").await;
    holds(
        &rose.audit_log(None, Some(1)).await.unwrap().details.entries[0].what,
        &["Anna looked at your emergency card"],
    );
    refused(world.engine.card_by_ticket(alerts[0].ticket.as_ref().unwrap()).await);
    rose.share(Some("Anna"), None, None, Some(false)).await.unwrap();
    refused(world.engine.card_by_ticket(ticket).await);
}

#[tokio::test]
async fn reaching_her_is_no_all_clear_and_asks_what_happened() {
    let (world, alerts) = called().await;
    let reply = world.answers(&alerts[0], "2").await;
    lacks(&world.letter_to("Anna").await.text, &["All clear"]);
    holds(&reply.text, &["What happened"]);
    for expected in [&["Anna FollowUp", "Rose FollowUp"][..], &[]] {
        world.engine.redeem(reply.ticket.as_ref().unwrap(), Some(reply.buttons[0].reply)).await.unwrap();
        assert_eq!(world.heard().await, expected);
    }
    holds(&world.alert().await.progress, &["All clear", "false alarm"]);
}

#[tokio::test]
async fn an_outcome_ends_the_alert_and_its_note_is_told_and_reported_within_her_sharing() {
    let (world, _) = called().await;
    world.as_("Anna").await.acknowledge_with(None, false, None, Some("She has missed her tablets")).await.unwrap();
    lacks(&world.letter_to("Tom").await.text, &["tablets"]);
    tells(&world, "Anna", AlertOutcome::Helped, Some("A bruised arm")).await;
    let text = world.letter_to("Tom").await.text;
    holds(&text, &["needed help", "A bruised arm"]);
    lacks(&text, &["All clear", "tablets"]);
    let report = world.as_("Rose").await.care_report(None, None).await.unwrap().details;
    holds(&report.incidents[0].words, &["fell", "A bruised arm", "tablets"]);
}

#[tokio::test]
async fn hospital_from_family_pauses_the_watch_and_no_promised_question_rings_in_the_empty_house() {
    let (world, _) = called().await;
    world.says("I am fine").await;
    world.says("I feel sick").await;
    world.says("no").await;
    world.as_("Anna").await.request_help(None).await.unwrap();
    holds(&tells(&world, "Anna", AlertOutcome::Hospital, None).await, &["no check-ins"]);
    world.letters().await;
    world.wait(3 * 24 * 60).await;
    assert_eq!((world.state().await, world.heard().await), (State::Paused, Vec::new()));
}

#[tokio::test]
async fn hospital_from_a_helper_asks_family_and_a_press_after_her_return_pauses_nothing() {
    let world = World::new().await;
    world.says("I fell and I can't get up").await;
    holds(&tells(&world, "Tom", AlertOutcome::Hospital, None).await, &["Family is asked"]);
    let letter = world.letter_to("Anna").await;
    assert_ne!(world.state().await, State::Paused);
    world.answers(&letter, letter.buttons[0].reply).await;
    assert_eq!(world.state().await, State::Paused);
    world.wait(60).await;
    world.as_("Rose").await.resume().await.unwrap();
    world.answers(&letter, letter.buttons[0].reply).await;
    assert_ne!(world.state().await, State::Paused);
}

#[tokio::test]
async fn a_late_outcome_never_ends_the_next_alert() {
    let (world, _) = called().await;
    world.channels("Tom", json!([{ "kind": "sms", "address": PHONE }])).await;
    let first = world.alert().await.id;
    world.as_("Tom").await.acknowledge(true).await.unwrap();
    world.wait(10).await;
    world.says("help").await;
    let tom = world.as_("Tom").await;
    tom.acknowledge_with(Some(&first), false, Some(AlertOutcome::Helped), None).await.unwrap();
    world.engine.take_text(PHONE, "4").await.unwrap();
    let alerts = tom.alerts().await.unwrap().details.alerts;
    assert_eq!((alerts[0].state, alerts[1].outcome), (views::AlertState::Open, Some(AlertOutcome::FalseAlarm)));
}

#[tokio::test]
async fn hospital_said_of_an_earlier_alert_pauses_nothing_and_points_to_the_new_one() {
    let (world, _) = called().await;
    let (first, anna) = (world.alert().await.id, world.as_("Anna").await);
    anna.acknowledge(true).await.unwrap();
    world.wait(10).await;
    world.says("I fell and I can't get up").await;
    world.letters().await;
    // It has gone only to Tom, so even with no id hers is the earlier one.
    for (id, outcome) in [(None, AlertOutcome::FalseAlarm), (Some(&*first), AlertOutcome::Hospital)] {
        holds(
            &anna.acknowledge_with(id, false, Some(outcome), None).await.unwrap().summary,
            &["a new one is open", "fell"],
        );
    }
    let status = anna.status().await.unwrap().details;
    assert_eq!((status.state, status.pause, world.heard().await), (State::NeedsAttention, None, Vec::new()));
}

#[tokio::test]
async fn a_correction_says_that_the_watch_is_still_off_and_a_late_one_waits_for_the_morning() {
    let (world, _) = called().await;
    tells(&world, "Anna", AlertOutcome::Hospital, None).await;
    let (id, tom) = (world.alert().await.id, world.as_("Tom").await);
    refused(tom.acknowledge_with(None, false, Some(AlertOutcome::FalseAlarm), None).await);
    world.until("02:00").await;
    world.letters().await;
    let corrected = world.as_("Anna").await.acknowledge_with(Some(&id), false, Some(AlertOutcome::Helped), None).await;
    holds(&corrected.unwrap().summary, &["still paused"]);
    assert_eq!(world.time(world.next_letters().await[0].at), "09:00");
}

#[tokio::test]
async fn an_alert_for_the_empty_house_recalls_that_a_helper_said_hospital() {
    let world = World::learned().await;
    world.lives_until("09:00").await;
    world.says("I fell and I can't get up").await;
    tells(&world, "Tom", AlertOutcome::Hospital, None).await;
    world.letters().await;
    assert_eq!(world.state().await, State::WorthNoting);
    holds(&world.alerted().await.text, &["Earlier Tom said that she had gone to hospital"]);
}

#[tokio::test]
async fn a_line_is_added_to_the_card_once_and_loses_nothing() {
    let (world, _) = called().await;
    for _ in 0..2 {
        let said = world.changes_home("Rose", json!({ "add_to_emergency_card": "Diabetic" })).await.unwrap();
        holds(&said, &["penicillin; Dr Lee 020 7946 0000; Diabetic.", "shared with Anna"]);
    }
}

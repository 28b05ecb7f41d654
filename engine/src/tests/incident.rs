//! What must hold across the whole incident table, and the cells that need an alert to be open.

use serde_json::json;

use super::world::*;
use crate::home::safety::incident::{Move, Open, Trigger, Urgency, Watch, table};

const WATCHES: [Watch; 3] = [Watch::On, Watch::Paused, Watch::Away];
const OPENS: [Open; 5] = [Open::Nothing, Open::Question, Open::Alert, Open::Taken, Open::Both];

fn cells(trigger: Trigger) -> impl Iterator<Item = (Watch, Open, Move)> {
    WATCHES.into_iter().flat_map(move |watch| OPENS.map(|open| (watch, open, table(trigger, watch, open))))
}

#[test]
fn a_call_for_help_goes_out_urgently_in_every_cell_and_as_one_alert() {
    for (watch, open, decided) in cells(Trigger::Help).chain(cells(Trigger::RaisedByMember)) {
        let has_alert = !matches!(open, Open::Nothing | Open::Question);
        let wanted = if has_alert { Move::Resend(Urgency::Urgent) } else { Move::Alert(Urgency::Urgent) };
        assert_eq!(decided, wanted, "{watch:?} {open:?}");
    }
}

#[test]
fn nothing_that_the_sensors_show_alerts_anyone_before_she_is_asked() {
    for trigger in [Trigger::Stillness, Trigger::NightDoor, Trigger::FollowUp, Trigger::Unwell] {
        for (watch, open, decided) in cells(trigger) {
            let only_asks = matches!(decided, Move::Wait | Move::Ask(_) | Move::AskAnew(_) | Move::Offer);
            assert!(only_asks, "{trigger:?} {watch:?} {open:?}");
        }
    }
}

#[test]
fn no_question_opens_over_another_and_no_pause_holds_back_a_promised_one() {
    for trigger in [Trigger::Stillness, Trigger::NightDoor, Trigger::FollowUp, Trigger::MissedDoseAbed] {
        let mut asking = cells(trigger).filter(|(_, open, _)| matches!(open, Open::Question | Open::Both));
        assert!(asking.all(|(.., decided)| decided == Move::Wait), "{trigger:?}");
    }
    let mut free = cells(Trigger::FollowUp).filter(|(_, open, _)| !matches!(open, Open::Question | Open::Both));
    assert!(free.all(|(.., decided)| matches!(decided, Move::Ask(_))));
}

/// An alert of the kind that goes to Anna, and a dose that falls overdue five minutes into it.
async fn alerted_with_a_dose_nearly_missed() -> World {
    let world = World::learned().await;
    world.takes(json!([{ "name": "metformin", "times": ["08:00"] }])).await;
    world.lives_until("08:57").await;
    world.as_("Rose").await.request_help(None).await.unwrap();
    world.letters().await;
    world
}

#[tokio::test]
async fn a_dose_missed_during_an_alert_rides_with_its_next_turn() {
    let world = alerted_with_a_dose_nearly_missed().await;
    world.wait(5).await;
    holds(&world.letters().await.last().unwrap().text, &["asked for help", "metformin"]);
}

#[tokio::test]
async fn a_dose_missed_once_the_alert_is_taken_is_told_by_itself() {
    let world = alerted_with_a_dose_nearly_missed().await;
    world.as_("Tom").await.acknowledge(false).await.unwrap();
    world.letters().await;
    world.wait(5).await;
    holds(&world.letter_to("Anna").await.text, &["metformin"]);
    let alerts = world.as_("Anna").await.alerts().await.unwrap().details.alerts;
    lacks(&alerts.iter().find(|alert| alert.urgent).unwrap().reasons.join(" "), &["metformin"]);
}

#[tokio::test]
async fn a_dose_waits_while_she_is_being_asked_beside_an_alert() {
    let world = alerted_with_a_dose_nearly_missed().await;
    world.as_("Tom").await.acknowledge(false).await.unwrap();
    world.says("I feel sick").await;
    world.letters().await;
    world.wait(4).await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn during_an_alert_only_a_silence_after_new_movement_brings_a_new_question() {
    for (sensors, is_asked) in [(&["hall", "kitchen"][..], true), (&[], false)] {
        let world = World::learned().await;
        world.alerted().await;
        world.wait(1).await;
        world.moves(sensors).await;
        world.letters().await;
        world.wait(14 * 60).await;
        assert_eq!(world.heard().await.contains(&"Rose CheckIn".into()), is_asked);
    }
}

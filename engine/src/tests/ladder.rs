//! An alert keeps going until someone has reached her.

use serde_json::json;

use super::world::*;
use crate::*;

#[tokio::test]
async fn each_contact_gets_five_minutes_and_then_it_goes_round_again() {
    let world = World::learned().await;
    lacks(&world.alerted().await.text, &["Lockbox"]);
    world.wait(15).await;
    assert_eq!(world.heard().await, ["Tom Alert", "Anna Alert", "Tom Alert"]);
    assert_eq!(world.as_("Anna").await.alerts().await.unwrap().details.alerts.len(), 1);
}

#[tokio::test]
async fn im_on_it_is_shown_to_all_and_lapses_after_twenty_minutes() {
    let world = World::learned().await;
    world.alerted().await;
    world.wait(5).await;
    world.letters().await;
    world.as_("Tom").await.acknowledge(false).await.unwrap();
    world.wait(19).await;
    assert_eq!(world.heard().await, ["Anna FollowUp", "Rose FollowUp"]);
    world.wait(1).await;
    holds(&world.letters().await[0].text, &["Tom took this on, but"]);
}

#[tokio::test]
async fn only_those_who_were_alerted_get_the_all_clear() {
    let world = World::learned().await;
    world.alerted().await;
    world.says("I'm fine, I was in the shower").await;
    world.wait(30).await;
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna FollowUp"]);
    holds(&letters[0].text, &["All clear"]);
}

#[tokio::test]
async fn a_call_for_help_joins_an_open_alert_and_makes_it_urgent() {
    let world = World::learned().await;
    world.alerted().await;
    world.says("help me").await;
    world.says("help me").await;
    assert_eq!(world.heard().await, ["Anna Alert", "Rose Notice", "Tom Alert"]);
    let alerts = world.as_("Anna").await.alerts().await.unwrap().details.alerts;
    assert_eq!((alerts.len(), alerts[0].urgent), (1, true));
}

#[tokio::test]
async fn someone_asleep_in_another_time_zone_comes_after_someone_awake() {
    let world = World::learned().await;
    let anna = world.as_("Anna").await;
    anna.change_member(&from(json!({ "time_zone": "America/Los_Angeles" }))).await.unwrap();
    anna.set_quiet_hours(Some("Anna"), Some(("22:00", "07:00"))).await.unwrap();
    assert_eq!(world.alerted().await.to, "Tom");
    holds(&world.next_letters().await[0].text, &["her time"]);
}

#[tokio::test]
async fn a_button_acts_once_pressed_and_only_for_twelve_hours_and_for_a_member() {
    let world = World::learned().await;
    let ticket = world.alerted().await.ticket.unwrap();
    let state = async || world.as_("Tom").await.alerts().await.unwrap().details.alerts[0].state;
    assert_eq!(world.engine.redeem(&ticket, None).await.unwrap().buttons.len(), 2);
    assert_eq!(state().await, views::AlertState::Open);
    world.engine.redeem(&ticket, Some("1")).await.unwrap();
    assert_eq!(state().await, views::AlertState::Acknowledged);
    refused(world.engine.redeem(&ticket[..ticket.len() - 4], Some("2")).await);
    world.as_("Rose").await.remove_member("Anna").await.unwrap();
    refused(world.engine.redeem(&ticket, Some("2")).await);
    let toms = loop {
        if let Some(letter) = world.next_letters().await.into_iter().find(|letter| letter.kind == Sending::Alert) {
            break letter.ticket.unwrap();
        }
    };
    world.wait(12 * 60).await;
    refused(world.engine.redeem(&toms, Some("2")).await);
}

#[tokio::test]
async fn only_a_second_turn_says_that_nobody_has_taken_it_on() {
    let world = World::new().await;
    world.says("help").await;
    world.wait(10).await;
    let letters = world.letters().await.into_iter().filter(|letter| letter.kind == Sending::Alert);
    let says_so: Vec<_> = letters.map(|letter| letter.text.contains("Nobody has taken this on")).collect();
    assert_eq!(says_so, [false, false, true]);
}

#[tokio::test]
async fn turns_slow_down_after_two_hours_but_not_for_a_newcomer_and_stop_after_two_days() {
    let world = World::new().await;
    let alerts_in = async |minutes| {
        world.wait(minutes).await;
        world.letters().await.iter().filter(|letter| letter.kind == Sending::Alert).count()
    };
    world.says("help").await;
    assert_eq!(alerts_in(120).await, 25);
    assert_eq!(alerts_in(59).await, 1);

    world.as_("Rose").await.add_member(&from(json!({ "name": "Joy", "role": "helper" }))).await.unwrap();
    world.channels("Joy", json!([{ "kind": "ntfy", "address": "Joy" }])).await;
    assert_eq!(alerts_in(11).await, 3);
    assert_eq!(alerts_in(29).await, 0);

    assert!(alerts_in(44 * 60).await > 80);
    assert_eq!(world.alert().await.state, views::AlertState::Open);
    world.wait(60).await;
    assert_eq!(world.alert().await.state, views::AlertState::Ended);
}

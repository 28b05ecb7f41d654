//! Members away and on duty, shared notes, visits' times, hellos, and the board of homes.

use serde_json::json;

use super::world::*;
use crate::{views::State, *};

const DAY: i64 = 24 * 60;

async fn first_alerted(world: &World) -> String {
    world.letters().await;
    world.as_("Rose").await.request_help(None).await.unwrap();
    let first = world.letters().await.into_iter().find(|letter| letter.kind == Sending::Alert).unwrap().to;
    world.says("I am fine").await;
    first
}

#[tokio::test]
async fn a_keyholder_who_is_away_is_tried_last_and_first_again_afterwards() {
    let world = World::at_christmas().await;
    refused(world.changes_part("Anna", json!({ "member": "Tom", "away_until": "Friday" })).await);
    refused(world.changes_part("Rose", json!({ "away_until": "Friday" })).await);
    holds(
        &world.changes_part("Tom", json!({ "away_until": "Friday" })).await.unwrap(),
        &["Anna and Tom, in that order"],
    );
    assert_eq!(first_alerted(&world).await, "Anna");
    world.as_("Rose").await.request_help(None).await.unwrap();
    world.wait(5).await;
    assert!(world.heard().await.contains(&"Tom Alert".into()));
    world.says("I am fine").await;
    world.wait(7 * DAY).await;
    assert_eq!(first_alerted(&world).await, "Tom");
}

#[tokio::test]
async fn a_week_on_duty_comes_round_by_itself() {
    let world = World::at_christmas().await;
    world.changes_part("Anna", json!({ "on_duty": "Monday", "duty_every_weeks": 2 })).await.unwrap();
    let mut firsts = Vec::new();
    for days in [0, 2, 6, 1, 7] {
        world.wait(days * DAY).await;
        firsts.push(first_alerted(&world).await);
    }
    assert_eq!(firsts, ["Tom", "Anna", "Anna", "Tom", "Anna"]);
    refused(world.changes_part("Anna", json!({ "on_duty": "today", "duty_every_weeks": 0 })).await);
}

#[tokio::test]
async fn a_missed_dose_a_flood_and_her_illness_go_to_whoever_is_at_hand_and_may_know() {
    for (shares, told) in [(true, "Tom Alert"), (false, "Anna Alert")] {
        let world = World::learned().await;
        world.takes(json!([{ "name": "metformin", "times": ["08:00"] }])).await;
        world.as_("Rose").await.set_sharing(Some("Tom"), None, Some(shares)).await.unwrap();
        world.changes_part("Anna", json!({ "away_until": "2026-12-01" })).await.unwrap();
        world.lives_until("09:10").await;
        assert_eq!(world.heard().await.into_iter().filter(|one| one.ends_with("Alert")).collect::<Vec<_>>(), [told]);
        world.sounds("leak", Hazard::Flood).await;
        assert_eq!(world.heard().await, ["Rose Notice", "Tom Notice"]);
        holds(&world.says("I feel sick").await.summary, &["let Tom know"]);
    }
}

#[tokio::test]
async fn a_shared_note_reaches_the_circle_within_her_sharing() {
    let world = World::at_christmas().await;
    world.until("10:00").await;
    let (anna, tom) = (world.as_("Anna").await, world.as_("Tom").await);
    for _ in 0..2 {
        tom.write_journal_for(&from(json!({ "text": "Her left heel is red" })), true).await.unwrap();
    }
    assert_eq!(world.heard().await, ["Anna Notice", "Rose Notice"]);
    for (text, is_shared) in
        [("The nurse comes on Friday", true), ("Her tablets are in the drawer", true), ("Her will", false)]
    {
        anna.write_journal_for(&from(json!({ "text": text })), is_shared).await.unwrap();
    }
    let read =
        async || Vec::from_iter(tom.journal().await.unwrap().details.entries.into_iter().filter_map(|one| one.text));
    assert_eq!(read().await, ["The nurse comes on Friday", "Her left heel is red"]);
    world.changes_home("Rose", json!({ "shared_notes": false })).await.unwrap();
    assert_eq!(read().await, ["Her left heel is red"]);
    refused(anna.write_journal_for(&from(json!({ "text": "More" })), true).await);
}

#[tokio::test]
async fn a_booked_visit_shows_when_the_door_opened_even_days_later() {
    let world = World::learned().await;
    let visit = json!({ "title": "Joy", "when": "today at 3 pm", "minutes": 60, "kind": "visit" });
    world.as_("Tom").await.add_plan(&from(visit)).await.unwrap();
    for time in ["15:02", "15:12"] {
        world.lives_until(time).await;
        world.moves(&["hall", "front"]).await;
    }
    for time in ["15:11", "15:10", "15:09"] {
        world.lives_until(time).await;
    }
    let visit =
        async |name| world.as_(name).await.briefing(Some("2026-11-17")).await.unwrap().details.visitors.remove(0);
    assert_eq!(
        visit("Anna").await.attendance.unwrap(),
        "By the door: arrived at 3:02 pm, left at 3:12 pm, 10 minutes."
    );
    assert_eq!(visit("Tom").await.arrived_at, None);
}

#[tokio::test]
async fn a_hello_waits_for_her_morning_and_one_tap_answers_it_once() {
    let world = World::at_christmas().await;
    let anna = world.as_("Anna").await;
    holds(&refused(anna.say_hello("Happy Christmas").await), &["no kitchen screen"]);
    let screen = world.pairs_a_screen("Rose").await;
    for _ in 0..2 {
        holds(&anna.say_hello("Happy Christmas").await.unwrap().summary, &["at 7:30 am"]);
    }
    world.until("07:29").await;
    assert!(screen.board().await.unwrap().prompt.is_none());
    world.until("07:31").await;
    let prompt = screen.board().await.unwrap().prompt.unwrap();
    assert_eq!((&*prompt.text, prompt.loudness), ("A message from Anna: \"Happy Christmas\"", Loudness::Normal));
    for _ in 0..2 {
        screen.answer(&prompt.id, prompt.buttons[1].reply).await.unwrap();
    }
    world.until("12:00").await;
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna Notice"]);
    holds(&letters[0].text, &["like you to ring"]);
    assert!(screen.board().await.unwrap().prompt.is_none());
    world.changes_home("Rose", json!({ "hellos": false })).await.unwrap();
    holds(&refused(anna.say_hello("Hello?").await), &["turned off"]);
}

#[tokio::test]
async fn one_carer_joins_twelve_homes_and_her_board_has_the_worst_first() {
    let world = World::new().await;
    let joy = Caller::new(PersonId::random());
    let mut homes = Vec::new();
    for number in 0..12 {
        let operator = world.engine.create_home(None, &NewHome::new(format!("Resident {number:02}"))).await.unwrap();
        operator.add_member(&from(json!({ "name": "Joy", "role": "helper" }))).await.unwrap();
        let code = operator.invite("Joy").await.unwrap().details.code;
        homes.push((world.engine.join(&joy, &code, "office").await.unwrap(), operator));
    }
    for number in [3, 5, 9] {
        homes[number].1.request_help(None).await.unwrap();
        world.wait(2).await;
    }
    homes[3].0.acknowledge(false).await.unwrap();
    homes[0].1.pause(5.0, false).await.unwrap();
    for _ in 0..5 {
        world.engine.overview(&joy).await.unwrap();
    }
    world.wait(1).await;
    let board = world.engine.overview(&joy).await.unwrap().homes;
    assert_eq!([0, 1, 2, 3, 11].map(|place| &board[place].resident[9..]), ["05", "09", "03", "01", "00"]);
    let taken = board[2].alert.as_ref().unwrap();
    assert_eq!((taken.taken_by.as_deref(), taken.minutes_open, taken.minutes_taken), (Some("Joy"), 7, Some(1)));
    assert_eq!(board[3].state, State::Unknown);
    let log = homes[1].1.audit_log(None, None).await.unwrap().details.entries;
    assert_eq!(log.iter().filter(|entry| entry.what.contains("board of homes")).count(), 1);

    for _ in 0..10 {
        holds(&refused(world.engine.join(&joy, "WRONG", "office").await.map(drop)), &["wrong"]);
    }
    holds(&refused(world.engine.join(&joy, "WRONG", "office").await.map(drop)), &["many"]);
}

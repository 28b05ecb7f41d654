//! Buttons, falls and alarms: who hears, how soon, and what ends it.

use serde_json::json;

use super::world::*;
use crate::{Observation::Clear, present::views::State, *};

async fn at_nine() -> World {
    let world = World::new().await;
    world.lives_until("09:00").await;
    world
}

fn to<'a>(letters: &'a [Letter], name: &str) -> &'a Letter {
    letters.iter().find(|letter| letter.to == name).unwrap_or_else(|| panic!("nothing for {name} in {letters:#?}"))
}

#[tokio::test]
async fn a_press_is_an_urgent_alert_at_once_with_no_set_up_and_in_a_pause() {
    let world = at_nine().await;
    world.as_("Rose").await.pause(4.0, false).await.unwrap();
    world.letters().await;
    world.sounds("pendant", Hazard::Button).await;
    let letters = world.letters().await;
    assert_eq!(
        (who(&letters), to(&letters, "Tom").loudness),
        (vec!["Rose Notice".into(), "Tom Alert".into()], Loudness::Urgent)
    );
    holds(&to(&letters, "Tom").text, &["Rose's help button was pressed.", "999"]);
    holds(&to(&letters, "Rose").text, &["I have passed on your call for help"]);

    world.sounds("pendant", Hazard::Button).await;
    assert_eq!(world.heard().await, NOBODY);
    world.wait(3).await;
    world.sounds("pendant", Hazard::Button).await;
    assert!(world.heard().await.contains(&"Tom Alert".into()));
    world.says("I am fine").await;
    assert_eq!(world.alert().await.state, views::AlertState::Ended);
}

#[tokio::test]
async fn a_press_that_was_kept_or_is_repeated_as_a_state_is_no_press() {
    let mut world = at_nine().await;
    world.sounds_as("pendant", Hazard::Button, Form::Found).await;
    world.restart().await;
    world.sounds_as("pendant", Hazard::Button, Form::State).await;
    assert_eq!(world.heard().await, NOBODY);
    world.reports(&["pendant"], Clear).await;
    world.sounds_as("pendant", Hazard::Button, Form::State).await;
    assert_eq!(world.heard().await, ["Rose Notice", "Tom Alert"]);
}

#[tokio::test]
async fn an_ordinary_button_calls_for_help_only_once_it_is_named_as_hers() {
    let world = at_nine().await;
    world.fits("switch", SensorKind::Button, None).await;
    world.reports(&["switch"], Observation::Pressed).await;
    assert_eq!(world.heard().await, NOBODY);
    world.sets_up(json!({ "sensor": "switch", "kind": "help_button" })).await;
    world.fits("switch", SensorKind::Button, None).await;
    world.reports(&["switch"], Observation::Pressed).await;
    assert_eq!(world.heard().await, ["Rose Notice", "Tom Alert"]);
}

#[tokio::test]
async fn a_false_fall_tells_nobody() {
    for words in ["I'm fine", "yes", "I didn't fall, I was just bending down", "मैं गिरी नहीं, ठीक हूँ"]
    {
        let world = at_nine().await;
        world.sounds("radar", Hazard::Fall).await;
        let asked = world.asked().await;
        holds(&asked.text, &["a possible fall at 9 am", "within two minutes"]);
        assert_eq!((asked.loudness, world.state().await), (Loudness::Urgent, State::Usual));
        holds(&world.says(words).await.summary, &["Nobody else will be told"]);
        world.wait(30).await;
        assert_eq!(world.heard().await, NOBODY, "{words}");
    }
}

#[tokio::test]
async fn after_a_fall_two_minutes_of_silence_are_an_urgent_alert_whatever_moves() {
    let world = at_nine().await;
    world.sounds("radar", Hazard::Fall).await;
    world.asked().await;
    world.moves(&["hall", "kitchen"]).await;
    world.reports(&["radar"], Clear).await;
    let letters = world.next_letters().await;
    assert_eq!((world.time(to(&letters, "Tom").at), to(&letters, "Tom").loudness), ("09:02".into(), Loudness::Urgent));
    holds(&to(&letters, "Tom").text, &["A sensor reported a possible fall.", "asked once and did not answer"]);
}

#[tokio::test]
async fn after_a_fall_anything_but_all_right_is_an_alert_at_once() {
    for words in [
        "no",
        "I feel dizzy",
        "yes I fell",
        "yes I'm on the floor",
        "I burnt my hand",
        "I didn't fall but I can't breathe",
    ] {
        let world = at_nine().await;
        world.sounds("radar", Hazard::Fall).await;
        world.asked().await;
        world.says(words).await;
        holds(&to(&world.letters().await, "Tom").text, &["Urgent", "possible fall"]);
    }
}

#[tokio::test]
async fn burnt_toast_tells_nobody() {
    let world = at_nine().await;
    world.sounds("alarm", Hazard::Smoke).await;
    holds(&world.asked().await.text, &["smoke alarm", "If there is a fire, get out now, and call 999"]);
    let said = world.says("It's alright, I only burnt the toast").await.summary;
    holds(&said, &["If the alarm is still sounding at 9:05 am"]);
    lacks(&said, &["Nobody else"]);
    lacks(&world.as_("Anna").await.status().await.unwrap().summary, &["smoke"]);
    world.wait(4).await;
    world.reports(&["alarm"], Clear).await;
    world.wait(30).await;
    assert_eq!(world.heard().await, NOBODY);
    assert!(world.as_("Anna").await.alerts().await.unwrap().details.alerts.is_empty());
}

#[tokio::test]
async fn smoke_that_still_sounds_after_five_minutes_alerts_whatever_she_said_and_across_a_restart() {
    let mut world = at_nine().await;
    world.sounds("alarm", Hazard::Smoke).await;
    world.asked().await;
    world.says("I'm fine").await;
    world.restart().await;
    let letters = world.next_letters().await;
    assert_eq!(world.time(to(&letters, "Tom").at), "09:05");
    holds(&to(&letters, "Tom").text, &["still sounding after five minutes", "nobody should go in"]);
    holds(&world.says("I'm fine").await.summary, &["cannot call this alert off", "get out"]);
    world.reports(&["alarm"], Clear).await;
    world.says("I'm fine").await;
    assert_eq!(world.alert().await.state, views::AlertState::Ended);
}

#[tokio::test]
async fn smoke_alerts_after_two_minutes_with_no_answer_and_at_once_if_she_is_out() {
    let world = at_nine().await;
    world.sounds("alarm", Hazard::Smoke).await;
    world.asked().await;
    world.wait(1).await;
    world.sounds("linked alarm", Hazard::Smoke).await;
    assert_eq!(world.time(to(&world.next_letters().await, "Tom").at), "09:02");

    let world = World::new().await;
    world.lives_until("10:30").await;
    world.sounds("alarm", Hazard::Smoke).await;
    assert_eq!(to(&world.letters().await, "Tom").loudness, Loudness::Urgent);
}

#[tokio::test]
async fn gas_and_carbon_monoxide_alert_at_once_and_her_fine_does_not_end_it() {
    for hazard in [Hazard::Gas, Hazard::CarbonMonoxide] {
        let world = World::new().await;
        for _ in 0..2 {
            world.engine.warn(world.home, "kitchen", hazard).await.unwrap();
        }
        let letters = world.letters().await;
        assert_eq!(letters.iter().filter(|letter| letter.kind == Sending::Alert).count(), 1);
        lacks(&to(&letters, "Tom").text, &["kitchen", "6 am"]);
        for letter in letters.iter().filter(|letter| letter.to == "Rose") {
            holds(&letter.text, &["Get out into fresh air now"]);
            assert!(letter.buttons.is_empty());
        }
        world.reports(&["kitchen"], Clear).await;
        holds(&world.says("I'm fine").await.summary, &["cannot call this alert off"]);
        holds(&world.alert().await.reasons.concat(), &["has said that she is fine"]);
        world.as_("Tom").await.acknowledge(true).await.unwrap();
        assert_eq!(world.alert().await.state, views::AlertState::Ended);
    }
}

#[tokio::test]
async fn an_all_clear_says_if_the_alarm_still_sounds_and_nothing_is_tested_meanwhile() {
    let world = at_nine().await;
    world.sounds("alarm", Hazard::CarbonMonoxide).await;
    world.letters().await;
    holds(&refused(world.as_("Rose").await.test_sensor("hall sensor").await), &["An alarm is sounding"]);
    world.as_("Tom").await.acknowledge(true).await.unwrap();
    holds(&world.letter_to("Rose").await.text, &["alert has ended", "still sounding", "stay out"]);
}

#[tokio::test]
async fn smoke_just_after_she_has_answered_the_door_is_still_hers_to_answer() {
    let world = at_nine().await;
    world.moves(&["hall", "front"]).await;
    world.wait(1).await;
    world.sounds("alarm", Hazard::Smoke).await;
    assert_eq!(world.heard().await, ["Rose CheckIn"]);
}

#[tokio::test]
async fn water_is_told_once_until_it_clears_and_shows_for_as_long() {
    let world = at_nine().await;
    let status = async |name| world.as_(name).await.status().await.unwrap().summary;
    world.sounds("bathroom leak", Hazard::Flood).await;
    assert_eq!(world.heard().await, ["Anna Notice", "Rose Notice"]);
    world.lives_until("16:00").await;
    world.sounds("bathroom leak", Hazard::Flood).await;
    assert_eq!(world.heard().await, NOBODY);
    holds(&status("Anna").await, &["reports water"]);
    lacks(&[status("Anna").await, status("Tom").await].concat(), &["bathroom"]);
    world.reports(&["bathroom leak"], Clear).await;
    lacks(&status("Anna").await, &["water"]);
    world.sounds("bathroom leak", Hazard::Flood).await;
    assert_eq!(world.heard().await, ["Anna Notice", "Rose Notice"]);
}

#[tokio::test]
async fn an_alarm_with_no_room_is_missed_like_any_other_sensor() {
    for (observation, battery_low, told) in
        [(Observation::Offline, None, "offline"), (Observation::Online, Some(true), "low battery")]
    {
        let world = at_nine().await;
        world.fits("alarm", SensorKind::Alarm, None).await;
        let report = Report { battery_low, ..Report::new("alarm", observation, world.engine.now()) };
        world.engine.report(world.home, &[report]).await.unwrap();
        world.lives_until("09:40").await;
        holds(&world.letter_to("Anna").await.text, &[told]);
    }
}

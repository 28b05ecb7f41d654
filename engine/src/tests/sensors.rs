//! Saying what a sensor is, testing it, and what the home is then said to notice.

use ::time::Duration;
use serde_json::json;

use super::world::*;
use crate::{Observation::Clear, *};

async fn testing(device: &str, kind: SensorKind) -> World {
    let world = World::new().await;
    world.lives_until("09:00").await;
    world.fits(device, kind, None).await;
    world.as_("Rose").await.set_sharing(Some("Anna"), Some(Level::Rooms), None).await.unwrap();
    holds(&world.as_("Anna").await.test_sensor(device).await.unwrap().summary, &["Until 9:02 am it raises no alert"]);
    holds(&world.letter_to("Rose").await.text, &["is being tested by Anna", "get help"]);
    world
}

#[tokio::test]
async fn a_tested_press_tells_only_the_tester_and_the_next_is_real() {
    let world = testing("pendant", SensorKind::HelpButton).await;
    world.sounds("pendant", Hazard::Button).await;
    world.sounds("pendant", Hazard::Button).await;
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna Notice"]);
    holds(&letters[0].text, &["pendant passed its test"]);
    world.engine.pass(Duration::seconds(20)).await.unwrap();
    world.sounds("pendant", Hazard::Button).await;
    assert_eq!(world.heard().await, ["Rose Notice", "Tom Alert"]);
}

#[tokio::test]
async fn a_test_covers_one_device_for_two_minutes_however_often_it_is_asked_for() {
    let world = testing("pendant", SensorKind::HelpButton).await;
    world.wait(1).await;
    holds(&world.as_("Anna").await.test_sensor("pendant").await.unwrap().summary, &["Until 9:02 am"]);
    world.sounds("other pendant", Hazard::Button).await;
    assert_eq!(world.heard().await, ["Rose Notice", "Tom Alert"]);
    world.wait(1).await;
    holds(&world.letter_to("Anna").await.text, &["was not heard in its test"]);
    holds(&refused(world.as_("Tom").await.test_sensor("pendant").await), &["Only Rose"]);
}

#[tokio::test]
async fn an_alarm_that_outlasts_its_test_is_real_and_one_that_clears_is_not() {
    for clears in [true, false] {
        let world = testing("alarm", SensorKind::Alarm).await;
        world.sounds("alarm", Hazard::CarbonMonoxide).await;
        lacks(&world.as_("Anna").await.status().await.unwrap().summary, &["monoxide"]);
        if clears {
            world.reports(&["alarm"], Clear).await;
        }
        world.wait(2).await;
        assert_eq!(world.heard().await.contains(&"Tom Alert".into()), !clears);
    }
}

#[tokio::test]
async fn the_lamp_that_she_chose_is_cued_for_a_question_and_nothing_is_while_there_is_gas() {
    let world = World::new().await;
    for lamp in ["bedside", "porch"] {
        world.fits(lamp, SensorKind::Lamp, None).await;
    }
    world.sets_up(json!({ "sensor": "bedside", "draws_attention": true })).await;
    let cued = async || world.engine.cue(world.home).await.unwrap().map(|cue| cue.devices);
    assert_eq!(cued().await, None);
    world.sounds("radar", Hazard::Fall).await;
    assert_eq!(cued().await, Some(vec!["bedside".into()]));
    world.as_("Rose").await.test_sensor("porch").await.unwrap();
    world.sounds("alarm", Hazard::Gas).await;
    assert_eq!(cued().await, None);
}

#[tokio::test]
async fn a_plug_is_her_activity_only_once_it_is_said_to_be_worked_by_hand() {
    let world = World::new().await;
    world.lives_until("09:00").await;
    world.fits("kettle", SensorKind::Plug, Some("kitchen")).await;
    let seen_after_a_boil = async |time| {
        world.until(time).await;
        world.reports(&["kettle"], Observation::Used).await;
        world.as_("Rose").await.status().await.unwrap().details.last_seen_at.unwrap()[11..16].to_owned()
    };
    assert_ne!(seen_after_a_boil("09:20").await, "09:20");
    world.sets_up(json!({ "sensor": "kettle", "kind": "appliance" })).await;
    assert_eq!(seen_after_a_boil("09:40").await, "09:40");
    holds(
        &refused(world.as_("Rose").await.set_up_sensor(&from(json!({ "sensor": "kettle", "kind": "radar" }))).await),
        &["cannot be that"],
    );
}

#[tokio::test]
async fn the_list_says_what_is_noticed_what_would_help_and_what_is_not_understood() {
    let world = World::learned().await;
    let list = async || world.as_("Rose").await.sensors().await.unwrap();
    let before = list().await.details;
    holds(
        &before.cover.join(" "),
        &[
            "on average before it asks",
            "a fall at night can look like sleep",
            "a press for help, a fall as it happens, smoke",
        ],
    );
    holds(&before.best_next.unwrap(), &["A help button"]);

    world.fits("pendant", SensorKind::HelpButton, None).await;
    world.fits("gas meter", SensorKind::NotUnderstood, None).await;
    let after = list().await;
    holds(&after.summary, &["All 9 sensors are working", "One device is seen and not understood"]);
    holds(&after.details.best_next.unwrap(), &["A bed mat"]);
    world.reports(&["pendant"], Observation::Offline).await;
    holds(&list().await.details.best_next.unwrap(), &["A help button"]);
    assert_eq!(world.as_("Tom").await.sensors().await.unwrap().details.best_next, None);
}

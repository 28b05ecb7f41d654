//! Mats, radar, pets and the front door: what each makes sooner, and what each must not hide.

use serde_json::json;

use super::world::*;
use crate::{Observation::*, *};

/// She has just got into bed, on a mat that is new tonight.
async fn in_bed() -> World {
    let world = World::learned().await;
    world.fits("bed", SensorKind::BedMat, None).await;
    world.lives_until("22:10").await;
    world.reports(&["bed"], InBed).await;
    world
}

async fn gets_up(world: &World, time: &str, by_way_of: &[&str]) {
    world.until(time).await;
    world.reports(&["bed"], OutOfBed).await;
    world.moves(by_way_of).await;
}

#[tokio::test]
async fn out_of_bed_at_night_she_is_asked_within_45_minutes_and_each_reader_hears_their_share() {
    let world = in_bed().await;
    gets_up(&world, "02:10", &["hall"]).await;
    let asked = world.asked().await;
    assert_eq!(world.time(asked.at), "02:55");
    holds(&asked.text, &["out of bed since 2:10 am, last in the hall"]);
    world.wait(35).await;
    let letters = world.letters().await;
    let text = |name| &letters.iter().find(|letter| letter.to == name).unwrap().text;
    holds(text("Anna"), &["got up in the night at 2:10 am"]);
    lacks(text("Anna"), &["hall"]);
    lacks(text("Tom"), &["hall", "2:10", "bed"]);
}

#[tokio::test]
async fn a_dropout_and_a_trip_that_ends_in_bed_ask_nothing_and_sleep_is_read_from_the_mat() {
    let world = in_bed().await;
    gets_up(&world, "01:00", &[]).await;
    world.wait(1).await;
    world.reports(&["bed"], InBed).await;
    gets_up(&world, "03:00", &["bathroom"]).await;
    world.until("03:30").await;
    world.reports(&["bed"], InBed).await;
    gets_up(&world, "07:10", &["bathroom", "kitchen"]).await;
    world.lives_until("08:00").await;
    assert_eq!(world.heard().await, NOBODY);
    let sleep = world.as_("Anna").await.sleep().await.unwrap().details;
    assert_eq!((sleep.night_trips, sleep.minutes, sleep.minutes_in_bed), (Some(1), Some(540), Some(510)));
}

#[tokio::test]
async fn neither_stirring_on_the_floor_nor_a_mat_that_then_dies_puts_the_question_off() {
    let world = in_bed().await;
    gets_up(&world, "02:10", &["hall"]).await;
    for _ in 0..2 {
        world.wait(20).await;
        world.moves(&["hall"]).await;
    }
    assert_eq!(world.time(world.asked().await.at), "02:55");
    world.moves(&["hall"]).await;
    world.wait(30).await;
    holds(&world.letter_to("Anna").await.text, &["got up in the night at 2:10 am", "in one spot"]);

    let world = in_bed().await;
    gets_up(&world, "02:10", &["hall"]).await;
    world.wait(5).await;
    world.reports(&["bed"], Offline).await;
    assert_eq!(world.time(world.asked().await.at), "02:55");
}

#[tokio::test]
async fn getting_back_into_bed_withdraws_the_question() {
    let world = in_bed().await;
    gets_up(&world, "02:10", &[]).await;
    world.asked().await;
    world.wait(3).await;
    world.reports(&["bed"], InBed).await;
    world.until("06:00").await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn a_day_in_bed_is_still_noticed_that_morning() {
    let world = in_bed().await;
    let asked = world.asked().await;
    assert!(("08:30".."11:00").contains(&&*world.time(asked.at)), "{asked:?}");
    holds(&asked.text, &["in bed since 10:10 pm yesterday"]);
}

#[tokio::test]
async fn a_mat_that_has_died_asks_nothing_in_the_night() {
    let world = in_bed().await;
    world.until("01:00").await;
    world.reports(&["bed"], Offline).await;
    world.lives_until("08:00").await;
    assert!(!world.heard().await.contains(&"Rose CheckIn".into()));
}

#[tokio::test]
async fn a_stuck_mat_or_a_cat_on_it_does_not_hide_a_collapse_elsewhere() {
    let plain = World::learned().await;
    plain.lives_until("12:40").await;
    let without_a_mat = plain.asked().await.at;
    for cat_comes_at in ["09:00", "13:10"] {
        let world = World::learned().await;
        world.fits("bed", SensorKind::BedMat, None).await;
        world.lives_until(cat_comes_at.min("12:40")).await;
        world.until(cat_comes_at).await;
        world.reports(&["bed"], InBed).await;
        if cat_comes_at < "12:40" {
            world.lives_until("12:40").await;
        }
        assert!(world.asked().await.at <= without_a_mat, "{cat_comes_at}");
    }
}

#[tokio::test]
async fn in_her_chair_she_is_left_in_peace_and_off_it_she_is_asked_within_the_hour() {
    let world = World::learned().await;
    world.fits("chair", SensorKind::ChairMat, None).await;
    world.lives_until("12:00").await;
    world.moves(&["living"]).await;
    world.reports(&["chair"], Seated).await;
    world.until("15:45").await;
    assert_eq!(world.heard().await, NOBODY);
    world.reports(&["chair"], Stood).await;
    world.moves(&["kitchen"]).await;
    let asked = world.asked().await;
    assert_eq!(world.time(asked.at), "16:45");
    holds(&asked.text, &["last in the kitchen", "not where you rest"]);
}

#[tokio::test]
async fn a_radar_says_where_she_is_and_never_that_she_is_well() {
    let world = World::learned().await;
    world.fits("radar", SensorKind::Radar, Some("bathroom")).await;
    world.lives_until("12:00").await;
    world.reports(&["radar"], Present).await;
    for _ in 0..4 {
        world.wait(10).await;
        world.moves(&["bathroom"]).await;
    }
    let asked = world.asked().await;
    assert_eq!(world.time(asked.at), "12:45");
    holds(&asked.text, &["in the bathroom since 12 pm"]);
    world.moves(&["bathroom"]).await;
    world.wait(30).await;
    lacks(&world.letter_to("Anna").await.text, &["bathroom"]);
}

#[tokio::test]
async fn with_a_pet_a_fall_at_night_is_noticed_by_the_sensors_that_it_cannot_trip() {
    let world = World::learned().await;
    world.as_("Rose").await.change_settings(&from(json!({ "pets": true }))).await.unwrap();
    holds(&world.as_("Rose").await.sensors().await.unwrap().details.cover.concat(), &["5 sensors are not trusted"]);
    world.sets_up(json!({ "sensor": "bathroom sensor", "pet_proof": true })).await;
    world.lives_until("02:00").await;
    world.moves(&["bedroom", "bathroom"]).await;
    world.wait(20).await;
    world.moves(&["living", "kitchen", "bedroom"]).await;
    assert_eq!(world.time(world.asked().await.at), "02:45");
}

#[tokio::test]
async fn a_collapse_inside_the_front_door_is_told_from_an_outing_by_what_she_carries() {
    for has_left in [true, false] {
        let world = World::learned().await;
        world.lives_until("12:00").await;
        world.fits("phone", SensorKind::Tracker, None).await;
        world.sets_up(json!({ "sensor": "phone", "kind": "her_tracker" })).await;
        world.reports(&["phone"], Arrived).await;
        world.moves(&["hall", "front"]).await;
        world.wait(5).await;
        world.reports(&["phone"], if has_left { Left } else { Arrived }).await;
        world.wait(60).await;
        let letters = world.letters().await;
        assert_eq!(who(&letters).len(), usize::from(!has_left), "{letters:#?}");
        letters.iter().for_each(|asked| holds(&asked.text, &["last at the front door"]));
    }
}

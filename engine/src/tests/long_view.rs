//! Sudden and slow change, and the report.

use ::time::{Duration, macros::date};
use serde_json::json;

use super::world::*;
use crate::*;

impl World {
    /// From 06:00 to 06:00, with that many trips in the night. The day's signals are sent at once.
    async fn lives_a_day(&self, trips: i64, goes_out: bool) {
        let midnight = self.zone.local(self.engine.now()).date().midnight();
        let day = routine(1).into_iter().filter(|&(minute, sensor)| minute < 1440 && (goes_out || sensor != "front"));
        let trip = |number: i64| {
            [(0, "bedroom"), (1, "bathroom"), (5, "bedroom")].map(|(after, room)| (1425 + number * 50 + after, room))
        };
        let at = |minute| self.zone.resolve(midnight + Duration::minutes(minute));
        let all: Vec<_> =
            day.chain((0..trips).flat_map(trip)).filter(|(minute, _)| at(*minute) > self.engine.now()).collect();
        for part in all.chunk_by(|one, next| (one.0 < 540) == (next.0 < 540)) {
            let signals: Vec<_> = part.iter().flat_map(|&(minute, sensor)| reports(sensor, at(minute))).collect();
            self.engine.pass(at(part[0].0) - self.engine.now()).await.unwrap();
            self.engine.skip_to(signals.last().unwrap().occurred_at).await.unwrap();
            self.engine.report(self.home, &signals).await.unwrap();
        }
        self.until("06:00").await;
    }
}

#[tokio::test]
async fn nights_of_six_trips_are_put_to_her_and_told_once_in_the_morning_to_those_who_may_see() {
    let world = World::learned().await;
    world.lives_a_day(6, true).await;
    world.lives_a_day(7, true).await;
    assert_eq!(world.heard().await, NOBODY);
    world.lives_a_day(6, true).await;
    let letters = world.letters().await;
    assert_eq!(
        (who(&letters), world.time(letters[0].at)),
        (vec!["Anna Notice".into(), "Rose Notice".into()], "09:00".into())
    );
    holds(&letters[0].text, &["no emergency", "4.7 times a night, against 1.0"]);
    lacks(&letters[0].text, &["bathroom"]);
    holds(&letters[1].text, &["If you do not feel well", "letting Anna know"]);
    for _ in 0..4 {
        world.lives_a_day(6, true).await;
    }
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn she_can_turn_it_off_and_nobody_else_can_turn_it_on() {
    let world = World::learned().await;
    world.changes_home("Rose", json!({ "long_view": false })).await.unwrap();
    refused(world.changes_home("Anna", json!({ "long_view": true })).await);
    for _ in 0..4 {
        world.lives_a_day(6, true).await;
    }
    assert_eq!(world.heard().await, NOBODY);
    holds(&refused(world.as_("Anna").await.care_report(None, None).await), &["private"]);
    assert!(world.as_("Rose").await.care_report(None, None).await.is_ok());
}

#[tokio::test]
async fn eight_minutes_outside_at_night_are_a_calm_notice_in_the_morning() {
    let world = World::learned().await;
    world.lives_until("02:30").await;
    world.moves(&["bedroom", "hall", "front"]).await;
    world.wait(8).await;
    world.moves(&["front", "hall", "bedroom"]).await;
    world.lives_until("08:59").await;
    assert_eq!(world.heard().await, NOBODY);
    world.lives_until("09:01").await;
    holds(&world.letter_to("Anna").await.text, &["2:30 am", "8 minutes"]);
}

#[tokio::test]
async fn if_she_said_in_the_night_that_she_was_fine_nobody_hears_of_it() {
    let world = World::learned().await;
    world.lives_until("02:30").await;
    world.moves(&["bedroom", "hall", "front"]).await;
    world.asked().await;
    world.says("I am fine").await;
    world.moves(&["front", "hall", "bedroom"]).await;
    world.lives_until("10:00").await;
    assert_eq!(world.heard().await, NOBODY);
}

/// Gives what is sent from then until the next noon.
async fn opens_the_back_door(world: &World, shuts_after: Option<i64>) -> Vec<Letter> {
    world.lives_until("21:20").await;
    world.reports(&["back"], Observation::Opened).await;
    if let Some(minutes) = shuts_after {
        world.lives_until(&world.time(world.engine.now() + Duration::minutes(minutes))).await;
        world.reports(&["back"], Observation::Closed).await;
    }
    world.lives_until("12:00").await;
    world.reports(&["back"], Observation::Closed).await;
    world.letters().await
}

#[tokio::test]
async fn an_open_door_is_put_to_her_at_once_and_to_family_only_if_it_stays_open() {
    let world = World::learned().await;
    assert_eq!(who(&opens_the_back_door(&world, Some(10)).await), NOBODY);
    for _ in 0..3 {
        assert_eq!(who(&opens_the_back_door(&world, Some(20)).await), ["Rose Notice"]);
    }
    let letters = opens_the_back_door(&world, None).await;
    assert_eq!(who(&letters), ["Rose Notice", "Anna Notice", "Rose Notice"]);
    assert_eq!([world.time(letters[0].at), world.time(letters[1].at)], ["21:35", "09:00"]);
    holds(&letters[0].text, &["back door has been open since 9:20 pm"]);
    // One that is wanted open is not told of for ever.
    assert_eq!(who(&opens_the_back_door(&world, None).await), ["Rose Notice"]);
    assert_eq!(who(&opens_the_back_door(&world, None).await), NOBODY);
}

#[tokio::test]
async fn a_slow_decline_is_remembered_after_the_signals_have_expired() {
    let mut world = World::with(0, date!(2026 - 09 - 30), json!({ "retention_days": 7 })).await;
    for day in 0..123 {
        world.lives_a_day((1 + (day - 10) / 23).min(4), day < 30 || day % (day / 20) == 0).await;
    }
    let letters = world.letters().await;
    let told: Vec<_> = letters.iter().filter(|letter| letter.to == "Anna").collect();
    assert!((3..=7).contains(&told.len()) && letters.iter().all(|letter| letter.to != "Tom"), "{told:#?}");
    world.restart().await;
    let anna = world.as_("Anna").await;
    holds(
        &anna.rhythm().await.unwrap().details.drift.join(" "),
        &["4.0 times a night, against 1.0", "against 7 before"],
    );
    let report = anna.care_report(Some(130), None).await.unwrap().details;
    let trips: Vec<_> = report.months.iter().map(|month| month.night_trips.unwrap()).collect();
    assert!(trips.is_sorted() && (trips[0], trips[3]) == (1.0, 4.0), "{trips:?}");
    assert_eq!(report.baseline.unwrap().night_trips, Some(1.0));
    assert!(report.findings.len() >= told.len() && report.months[0].sleep_hours == Some(9.1));
    let october = anna.care_report(Some(31), Some("2026-10-31")).await.unwrap().details;
    assert_eq!((october.months.len(), october.months[0].outings), (1, Some(7.0)));
}

#[tokio::test]
async fn the_report_keeps_to_her_sharing_and_is_in_her_log() {
    let world = World::learned().await;
    world.takes(json!([{ "name": "metformin", "dose": "500 mg", "times": ["08:00"] }])).await;
    world.lives_until("08:10").await;
    world.as_("Rose").await.log_dose(&from(json!({}))).await.unwrap();
    world.lives_until("07:00").await;
    world.takes(json!([{ "name": "metformin", "dose": "850 mg", "times": ["08:00"] }])).await;
    world.lives_until("06:00").await;
    let (rose, anna) = (world.as_("Rose").await, world.as_("Anna").await);
    let report = anna.care_report(Some(30), None).await.unwrap().details;
    assert_eq!((report.months[0].doses_due, report.months[0].doses_logged), (Some(2), Some(1)));
    let changes: Vec<_> = report.medicine_changes.unwrap().into_iter().map(|change| change.words).collect();
    assert_eq!(changes, ["metformin 500 mg, at 8 am every day.", "metformin 850 mg, at 8 am every day."]);
    holds(&rose.audit_log(None, Some(1)).await.unwrap().details.entries[0].what, &["Anna looked at your months"]);

    rose.set_sharing(Some("Anna"), None, Some(false)).await.unwrap();
    let report = anna.care_report(Some(30), None).await.unwrap().details;
    assert!(report.medicine_changes.is_none() && report.months[0].doses_due.is_none());
    refused(world.as_("Tom").await.care_report(None, None).await);
    holds(&refused(anna.care_report(Some(0), None).await), &["from 1 to 3660"]);
}

//! Doses: each once, one alert when it is not logged, and no advice.

use ::time::macros::date;
use serde_json::{Value, json};

use super::world::*;
use crate::{present::views::*, *};

impl World {
    pub(super) async fn takes(&self, medicines: Value) {
        let rose = self.as_("Rose").await;
        rose.set_sharing(Some("Anna"), None, Some(true)).await.unwrap();
        rose.save_directions(&from::<Vec<_>>(medicines), Saving::Instead).await.unwrap();
    }

    pub(super) async fn logs(&self, name: &str, report: Value) -> Disclosure<DoseLogged> {
        self.as_(name).await.enter_dose(&from(report)).await.unwrap()
    }

    pub(super) async fn doses(&self) -> Vec<String> {
        let doses = self.as_("Rose").await.medications().await.unwrap().details.doses;
        doses.iter().map(|dose| format!("{} {:?}", dose.time, dose.state)).collect()
    }
}

async fn on_metformin() -> World {
    let world = World::learned().await;
    world.takes(json!([{ "name": "metformin", "dose": "500 mg", "times": ["08:00", "18:00"] }])).await;
    world
}

#[tokio::test]
async fn a_missed_dose_alerts_one_caregiver_once_and_logging_it_closes_that_quietly() {
    let mut world = on_metformin().await;
    world.lives_until("08:59").await;
    assert_eq!(world.heard().await, ["Rose Reminder"]);
    world.lives_until("09:01").await;
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna Alert"]);
    holds(&letters[0].text, &["metformin", "logged"]);
    lacks(&letters[0].text, &["taken"]);
    world.restart().await;
    world.lives_until("09:40").await;
    assert_eq!(world.logs("Rose", json!({ "name": "Metformin" })).await.details.doses[0].minutes_late, Some(100));
    assert_eq!(world.heard().await, NOBODY);
    let alert = &world.as_("Anna").await.alerts().await.unwrap().details.alerts[0];
    assert_eq!(alert.state, AlertState::Ended);
    holds(&alert.progress, &["9:40 am", "100 minutes"]);
    assert!(world.as_("Tom").await.alerts().await.unwrap().details.alerts.is_empty());
    assert_eq!(world.doses().await, ["08:00 Logged", "18:00 Upcoming"]);
}

#[tokio::test]
async fn one_snooze_gives_half_an_hour_more() {
    let world = on_metformin().await;
    world.lives_until("08:10").await;
    world.as_("Rose").await.snooze_dose(None).await.unwrap();
    world.lives_until("09:29").await;
    refused(world.as_("Rose").await.snooze_dose(None).await);
    assert_eq!(world.heard().await, ["Rose Reminder"; 2]);
    world.lives_until("09:31").await;
    assert_eq!(world.heard().await, ["Anna Alert"]);
}

#[tokio::test]
async fn a_repeat_is_caught_and_a_real_second_dose_is_told_to_family() {
    let (world, report) = (on_metformin().await, json!({ "name": "metformin" }));
    world.lives_until("08:05").await;
    world.logs("Anna", report.clone()).await;
    world.letters().await;
    let again = world.logs("Rose", report).await;
    assert!(again.details.already_logged && !again.details.logged);
    holds(&again.summary, &["Anna", "8:05 am"]);
    assert_eq!(world.heard().await, NOBODY);
    world.logs("Rose", json!({ "name": "metformin", "confirmed": true })).await;
    assert_eq!(world.heard().await, ["Anna Notice"]);
    for _ in 0..2 {
        world.as_("Rose").await.undo_dose("metformin").await.unwrap();
    }
    holds(&world.letter_to("Anna").await.text, &["taken out of the record"]);
    assert_eq!(world.doses().await, ["08:00 Due", "18:00 Upcoming"]);
    world.logs("Rose", json!({ "name": "metformin", "skipped": true })).await;
    world.lives_until("12:00").await;
    assert_eq!(world.heard().await, NOBODY);
    holds(&world.as_("Anna").await.week().await.unwrap().summary, &["Skipped: 1"]);
}

#[tokio::test]
async fn a_change_of_time_neither_doubles_nor_loses_a_dose() {
    let world = on_metformin().await;
    world.lives_until("08:05").await;
    world.logs("Rose", json!({})).await;
    world.takes(json!([{ "name": "metformin", "times": ["09:00", "18:00"] }])).await;
    world.letters().await;
    world.lives_until("17:30").await;
    assert_eq!(world.heard().await, NOBODY);
    world.takes(json!([{ "name": "metformin", "times": ["09:00", "17:00"] }])).await;
    world.wait(1).await;
    assert_eq!(world.heard().await, ["Rose Reminder"]);
    assert_eq!(world.doses().await, ["08:00 Logged", "17:00 Due"]);
}

#[tokio::test]
async fn the_hours_that_the_clocks_skip_and_repeat_hold_one_dose_each() {
    for eve in [date!(2026 - 10 - 24), date!(2027 - 03 - 27)] {
        let world = World::with(0, eve, json!({})).await;
        world.takes(json!([{ "name": "levodopa", "times": ["01:30"] }])).await;
        world.as_("Rose").await.pause(48.0, false).await.unwrap();
        world.letters().await;
        world.until("05:00").await;
        assert_eq!(world.heard().await, ["Rose Reminder", "Anna Alert"], "{eve}");
        assert_eq!(world.doses().await, ["01:30 NotLogged"]);
    }
}

#[tokio::test]
async fn a_pause_suspends_doses_only_when_asked() {
    let world = on_metformin().await;
    world.as_("Rose").await.pause(8.0, true).await.unwrap();
    world.letters().await;
    world.until("12:00").await;
    assert_eq!(world.heard().await, NOBODY);
    assert_eq!(world.doses().await[0], "08:00 Suspended");
}

#[tokio::test]
async fn a_missed_dose_on_a_still_morning_joins_the_check_in() {
    let world = on_metformin().await;
    world.until("09:05").await;
    let heard = world.heard().await;
    assert!(heard.contains(&"Rose CheckIn".into()) && heard.iter().all(|one| one.starts_with("Rose")), "{heard:?}");
    world.until("09:35").await;
    let alerts: Vec<_> = world.letters().await.into_iter().filter(|letter| letter.to == "Anna").collect();
    assert_eq!(who(&alerts), ["Anna Alert"]);
    holds(&alerts[0].text, &["metformin", "did not answer"]);
    lacks(&json!(world.as_("Tom").await.alerts().await.unwrap()).to_string(), &["metformin", "dose"]);
}

#[tokio::test]
async fn her_own_entry_is_a_sign_of_life_and_another_s_is_not() {
    let mut asked = Vec::new();
    for name in ["Anna", "Rose"] {
        let world = on_metformin().await;
        world.until("08:20").await;
        world.logs(name, json!({})).await;
        world.letters().await;
        asked.push(world.asked().await.at);
    }
    assert!(asked[0] < asked[1], "{asked:?}");
}

#[tokio::test]
async fn a_name_that_carries_advice_is_refused_and_a_real_one_is_not() {
    let world = World::with(0, date!(2026 - 11 - 17), json!({})).await;
    let rose = world.as_("Rose").await;
    let save = async |name| rose.set_medications(&[from(json!({ "name": name, "as_needed": true }))], false).await;
    refused(save("warfarin, double the dose if you miss one").await);
    save("Extra Strength Tylenol").await.unwrap();
    assert_eq!(rose.parse_medications("aspirin at 8 am").await.unwrap().details.medications.len(), 1);
    assert_eq!(rose.medications().await.unwrap().details.medications.len(), 1);
    refused(world.as_("Tom").await.medications().await);

    world.says("I fell, should I take two more aspirin, you should double the dose").await;
    assert!(world.heard().await.contains(&"Tom Alert".into()));
}

#[tokio::test]
async fn last_night_s_dose_logged_at_breakfast_leaves_tonight_s_due() {
    let world = World::learned().await;
    world.takes(json!([{ "name": "statin", "times": ["22:00"] }])).await;
    world.lives_until("23:30").await;
    world.lives_until("07:30").await;
    world.logs("Rose", json!({ "name": "statin" })).await;
    assert_eq!(world.as_("Anna").await.alerts().await.unwrap().details.alerts[0].state, AlertState::Ended);
    world.letters().await;
    world.lives_until("22:05").await;
    assert_eq!(world.heard().await, ["Rose Reminder"]);
    let report = json!({ "name": "statin", "time": "22:00" });
    world.logs("Rose", report.clone()).await;
    world.lives_until("00:10").await;
    assert!(!world.as_("Rose").await.log_dose(&from(report)).await.is_ok_and(|told| told.details.logged));
}

#[tokio::test]
async fn a_mistyped_time_that_is_put_right_keeps_today_s_dose() {
    let world = World::learned().await;
    world.lives_until("10:00").await;
    for time in ["08:00", "20:00"] {
        world.takes(json!([{ "name": "statin", "times": [time] }])).await;
    }
    assert_eq!(world.doses().await, ["20:00 Upcoming"]);
    let stopped = world.as_("Anna").await.set_medications(&[], true).await.unwrap();
    holds(&stopped.summary, &["statin is off the schedule"]);
}

#[tokio::test]
async fn a_dose_missed_during_an_alert_is_still_told() {
    let world = on_metformin().await;
    world.lives_until("08:55").await;
    world.as_("Rose").await.request_help(None).await.unwrap();
    world.as_("Anna").await.acknowledge(false).await.unwrap();
    world.letters().await;
    world.wait(10).await;
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna Alert"]);
    holds(&letters[0].text, &["metformin"]);
}

#[tokio::test]
async fn the_pantry_tells_a_helper_nothing_of_her_medicines_even_stopped_ones() {
    let world = on_metformin().await;
    let (rose, tom) = (world.as_("Rose").await, world.as_("Tom").await);
    refused(tom.add_item(&from(json!({ "name": "metformin", "quantity": 28, "category": "food" }))).await);
    rose.add_item(&from(json!({ "name": "metformin", "quantity": 28 }))).await.unwrap();
    assert_eq!(tom.use_item(&from(json!({ "name": "metformin", "all": true }))).await.unwrap().details.left, 0.0);
    rose.remove_item("metformin").await.unwrap();
    rose.stop_medication("metformin").await.unwrap();
    rose.add_to_list("eggs, butter, and jam").await.unwrap();
    assert_eq!(tom.shopping_list().await.unwrap().details.items, ["butter", "eggs", "jam"]);

    rose.set_sharing(Some("Anna"), None, Some(false)).await.unwrap();
    rose.add_plan(&from(json!({ "title": "collect metformin", "when": "today at 4 pm" }))).await.unwrap();
    lacks(&json!(world.as_("Anna").await.briefing(None).await.unwrap()).to_string(), &["metformin"]);
}

#[tokio::test]
async fn no_morning_report_uses_up_tonight_s_dose() {
    let world = on_metformin().await;
    world.lives_until("08:05").await;
    world.logs("Rose", json!({})).await;
    world.takes(json!([{ "name": "statin", "times": ["21:00"] }])).await;
    world.lives_until("21:05").await;
    world.logs("Rose", json!({ "name": "statin" })).await;
    world.lives_until("07:30").await;
    world.lives_until("08:10").await;
    for report in [json!({ "name": "statin" }), json!({ "name": "statin", "time": "9 pm" })] {
        assert!(world.logs("Rose", report).await.details.already_logged);
    }
    world.logs("Rose", json!({ "name": "metformin", "time": "18:00" })).await;
    world.logs("Rose", json!({ "name": "metformin" })).await;
    let doses = world.doses().await;
    assert!(doses.ends_with(&["08:00 Logged", "18:00 Upcoming", "21:00 Upcoming"].map(String::from)), "{doses:?}");
}

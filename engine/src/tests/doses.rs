//! Which dose is logged, and what the record keeps.

use serde_json::json;

use super::world::*;
use crate::{present::views::*, *};

impl World {
    /// Oldest first, as "12-26 08:00 5 mg Logged".
    pub(super) async fn record(&self) -> Vec<String> {
        let days = self.as_("Rose").await.week().await.unwrap().details.days.into_iter().rev();
        let line = |date: &str, dose: &Dose| {
            let (amount, late) =
                (dose.dose.as_deref().unwrap_or("-"), if dose.minutes_late.is_some() { " late" } else { "" });
            let what =
                if dose.kind == DoseKind::Scheduled { format!("{:?}", dose.state) } else { format!("{:?}", dose.kind) };
            format!("{} {} {amount} {what}{late}", &date[5..], dose.time)
        };
        days.flat_map(|day| Vec::from_iter(day.doses.iter().map(|dose| line(&day.date, dose)))).collect()
    }

    async fn dose_id(&self, day: &str) -> String {
        self.as_("Rose").await.briefing(Some(day)).await.unwrap().details.doses.remove(0).id.unwrap()
    }
}

async fn on(times: &[&str], days: &[&str]) -> World {
    let world = World::at_christmas().await;
    world.takes(json!([{ "name": "pill", "dose": "5 mg", "times": times, "days": days }])).await;
    world
}

#[tokio::test]
async fn a_weekly_dose_taken_a_day_late_or_early_is_that_dose_and_nobody_hears_of_an_extra() {
    let world = on(&["08:00"], &["saturday"]).await;
    world.wait(28 * 60).await;
    world.letters().await;
    refused(world.as_("Rose").await.enter_dose(&DoseEntry::default()).await);
    assert!(world.logs("Rose", json!({ "name": "pill" })).await.details.logged);
    assert!(world.logs("Rose", json!({ "name": "pill" })).await.details.already_logged);
    assert_eq!(world.record().await, ["12-26 08:00 5 mg Logged late"]);
    world.wait(5 * 24 * 60).await;
    holds(&world.logs("Rose", json!({ "name": "pill" })).await.summary, &["8 am tomorrow"]);
    world.wait(24 * 60).await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn between_a_missed_weekly_dose_and_the_next_she_is_asked_which() {
    let world = on(&["08:00"], &["saturday"]).await;
    world.wait((6 * 24 + 12) * 60).await;
    let options = world.logs("Rose", json!({ "name": "pill" })).await.details.options;
    assert_eq!(Vec::from_iter(options.iter().map(|choice| &choice.words)), ["8 am on Saturday", "8 am tomorrow"]);
    world.logs("Rose", json!(options[0].with)).await;
    assert_eq!(world.record().await, ["12-26 08:00 5 mg Logged late"]);
}

#[tokio::test]
async fn a_button_logs_its_own_dose_or_nothing() {
    let world = on(&["20:00"], &[]).await;
    world.wait(28 * 60 + 30).await;
    world.letters().await;
    let [last_night, tonight] = [world.dose_id("yesterday").await, world.dose_id("today").await];
    holds(&refused(world.as_("Rose").await.enter_dose(&from(json!({ "id": tonight }))).await), &["too early"]);
    let press = json!({ "id": last_night, "taken_at": "8:15", "confirmed": true });
    holds(&world.logs("Rose", press.clone()).await.summary, &["8:15 pm yesterday"]);
    assert!(!world.logs("Anna", press).await.details.logged);
    assert_eq!(world.record().await, ["12-26 20:00 5 mg Logged", "12-27 20:00 5 mg Upcoming"]);
    assert_eq!(world.heard().await, NOBODY);
    refused(world.as_("Tom").await.enter_dose(&from(json!({ "id": tonight, "skipped": true }))).await);
}

#[tokio::test]
async fn any_recent_dose_is_logged_by_words_with_its_real_time() {
    let world = on(&["08:00", "20:00"], &[]).await;
    world.wait(42 * 60 + 20).await;
    for report in [
        json!({ "name": "pill" }),
        json!({ "name": "pill", "time": "Saturday morning", "taken_at": "Saturday at 11 am" }),
        json!({ "taken_at": "Saturday at 8:30 pm" }),
        json!({ "time": "yesterday at 8 am", "skipped": true }),
    ] {
        assert!(world.logs("Rose", report.clone()).await.details.logged, "{report}");
    }
    let expected = [
        "12-26 08:00 5 mg Logged late",
        "12-26 20:00 5 mg Logged",
        "12-27 08:00 5 mg Skipped",
        "12-27 20:00 5 mg Logged late",
    ];
    assert_eq!(world.record().await[..4], expected);
    refused(world.as_("Rose").await.enter_dose(&from(json!({ "taken_at": "tomorrow at 8 am" }))).await);
}

#[tokio::test]
async fn the_record_keeps_what_was_due_through_a_change_and_a_stop() {
    let mut world = on(&["08:00"], &[]).await;
    world.takes(json!([{ "name": "paracetamol", "dose": "1 g", "as_needed": true }])).await;
    world.until("08:05").await;
    for report in [
        json!({ "name": "pill" }),
        json!({ "name": "pill", "confirmed": true }),
        json!({ "name": "paracetamol", "taken_at": "7 am" }),
    ] {
        world.logs("Rose", report).await;
    }
    world.takes(json!([{ "name": "pill", "dose": "10 mg", "times": ["08:00"] }])).await;
    world.wait(26 * 60).await;
    world.as_("Rose").await.stop_medication("pill").await.unwrap();
    world.restart().await;
    let expected = [
        "12-26 07:00 1 g AsNeeded",
        "12-26 08:00 5 mg Logged",
        "12-26 08:05 5 mg Extra",
        "12-27 08:00 10 mg NotLogged",
    ];
    assert_eq!(world.record().await, expected);
    assert!(world.logs("Rose", json!({ "id": world.dose_id("today").await })).await.details.logged);
}

#[tokio::test]
async fn a_waiting_dose_follows_a_correction_and_one_that_has_gone_alerts_nobody() {
    let world = on(&["08:00", "20:00"], &[]).await;
    world.until("08:05").await;
    world.as_("Rose").await.snooze_dose(None).await.unwrap();
    world.takes(json!([{ "name": "pill", "dose": "2 mg", "times": ["08:00", "20:00"] }])).await;
    world.letters().await;
    world.until("08:40").await;
    holds(&world.letter_to("Rose").await.text, &["2 mg"]);
    world.takes(json!([{ "name": "pill", "dose": "2 mg", "times": ["20:00"] }])).await;
    world.until("12:00").await;
    assert_eq!((world.heard().await, world.doses().await), (Vec::new(), vec!["20:00 Upcoming".into()]));
}

#[tokio::test]
async fn a_dose_that_is_moved_and_then_changed_is_reminded_of_once_with_its_last_amount() {
    let world = on(&["08:00"], &[]).await;
    world.until("08:05").await;
    for (dose, time) in [("5 mg", "18:00"), ("2 mg", "18:00"), ("2 mg", "19:00")] {
        world.takes(json!([{ "name": "pill", "dose": dose, "times": [time] }])).await;
    }
    world.letters().await;
    assert_eq!(world.doses().await, ["19:00 Upcoming"]);
    world.until("19:30").await;
    let letters = world.letters().await;
    assert_eq!((letters.len(), &*world.time(letters[0].at), letters[0].text.contains("2 mg")), (1, "19:00", true));
}

#[tokio::test]
async fn pills_that_are_not_named_at_noon_do_not_use_up_the_evenings() {
    let world = on(&["20:00"], &[]).await;
    world.until("12:00").await;
    holds(&world.logs("Rose", json!({})).await.summary, &["Was that pill for 8 pm?"]);
    world.letters().await;
    world.until("20:00").await;
    holds(&world.letter_to("Rose").await.text, &["pill"]);
    assert!(world.logs("Rose", json!({})).await.details.logged);
}

#[tokio::test]
async fn her_answer_about_a_dose_that_is_hours_away_logs_it_and_she_is_not_reminded() {
    for (times, report) in [(&["20:00"][..], json!({})), (&["19:00", "20:00"], json!({ "time": "evening" }))] {
        let world = on(times, &[]).await;
        world.until("12:00").await;
        let options = world.logs("Rose", report).await.details.options;
        assert_eq!(options.len(), times.len());
        for option in options {
            assert!(world.logs("Rose", json!(option.with)).await.details.logged);
        }
        world.letters().await;
        world.until("20:30").await;
        assert!(world.letters().await.iter().all(|letter| !letter.text.contains("pill")));
    }
}

#[tokio::test]
async fn no_report_becomes_an_extra_dose_or_uses_up_a_later_one_unasked() {
    let world = on(&["08:00", "20:00"], &[]).await;
    world.until("08:05").await;
    world.logs("Rose", json!({ "name": "pill", "time": "this morning", "skipped": true })).await;
    assert!(world.logs("Rose", json!({ "name": "pill" })).await.details.logged);
    world.as_("Rose").await.undo_dose("pill").await.unwrap();
    let both = json!([{ "name": "paracetamol", "times": ["23:00"] }, { "name": "paracetamol", "dose": "1 g", "as_needed": true }]);
    world.takes(both).await;
    world.logs("Rose", json!({ "name": "paracetamol" })).await;
    world.until("19:00").await;
    world.logs("Rose", json!({ "name": "pill", "time": "08:00" })).await;
    world.until("19:45").await;
    for report in [json!({}), json!({ "name": "pill" })] {
        holds(&world.logs("Rose", report).await.summary, &["Was that pill for 8 pm?"]);
    }
    let expected = [
        "12-26 08:00 5 mg Logged late",
        "12-26 08:05 1 g AsNeeded",
        "12-26 20:00 5 mg Upcoming",
        "12-26 23:00 - Upcoming",
    ];
    assert_eq!(world.record().await, expected);
}

#[tokio::test]
async fn a_change_that_brings_two_doses_together_says_so() {
    let world = on(&["08:00"], &["saturday"]).await;
    world.logs("Rose", json!({})).await;
    let rose = world.as_("Rose").await;
    let save = async |name| {
        rose.set_medications(&[from(json!({ "name": name, "times": ["08:00"], "days": ["sunday"] }))], false).await
    };
    holds(&save("pill").await.unwrap().summary, &["as soon as 8 am tomorrow"]);
    holds(&save("pill 5 mg").await.unwrap().summary, &["pill is on the schedule too"]);
}

//! Appointments, reminders and visitors, and what they tell the watch.

use serde_json::json;

use super::world::*;
use crate::{present::views::State, *};

#[tokio::test]
async fn a_plan_is_added_moved_completed_and_cancelled_as_it_is_spoken() {
    let world = World::learned().await;
    let (rose, anna, list) = (world.as_("Rose").await, world.as_("Anna").await, PlanList::Appointments);
    let add = async |title, when| anna.add_plan(&from(json!({ "title": title, "when": when }))).await;
    holds(&add("Dentist", "tomorrow at 4").await.unwrap().summary, &["tomorrow", "4 pm"]);
    holds(&refused(add("Bank", "Friday at 8").await), &["?"]);
    add("Choir", "every Thursday at 2 pm").await.unwrap();
    rose.move_plan(list, &from(json!({ "title": "dentist" })), "Friday").await.unwrap();
    rose.cancel_plan(list, &from(json!({ "title": "choir" }))).await.unwrap();
    let dates = async || {
        let all = rose.appointments().await.unwrap().details.appointments;
        all.into_iter().map(|one| format!("{} {} {}", one.title, one.date, one.time.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(dates().await, ["Dentist 2026-11-20 16:00", "Choir 2026-11-26 14:00"]);
    rose.complete_plan(list, &from(json!({ "title": "Dentist" }))).await.unwrap();
    assert_eq!(dates().await.len(), 1);
    assert!(world.as_("Tom").await.appointments().await.unwrap().details.appointments.is_empty());
}

#[tokio::test]
async fn a_reminder_waits_for_the_end_of_quiet_hours() {
    let world = World::learned().await;
    let rose = world.as_("Rose").await;
    rose.set_quiet_hours(None, Some(("22:00", "08:00"))).await.unwrap();
    rose.add_plan(&from(json!({ "title": "water the plants", "when": "at 7 am", "kind": "reminder" }))).await.unwrap();
    world.lives_until("09:00").await;
    let letters = world.letters().await;
    assert_eq!((who(&letters), world.time(letters[0].at)), (vec!["Rose Reminder".into()], "08:00".into()));
    holds(&letters[0].text, &["water the plants"]);
}

#[tokio::test]
async fn her_briefing_leads_with_a_waiting_check_in_and_nobody_else_s_does() {
    let world = World::learned().await;
    world.as_("Anna").await.add_plan(&from(json!({ "title": "Dentist", "when": "today at 4" }))).await.unwrap();
    world.asked().await;
    let hers = world.as_("Rose").await.briefing(None).await.unwrap();
    assert!(hers.summary.starts_with(hers.check_in.as_deref().unwrap()));
    let theirs = world.as_("Anna").await.briefing(None).await.unwrap();
    assert!(theirs.check_in.is_none() && theirs.summary.contains("Dentist"));
}

#[tokio::test]
async fn an_appointment_explains_a_long_outing() {
    let world = World::learned().await;
    let plan = json!({ "title": "Hospital", "when": "today at 10:30 am", "minutes": 360 });
    world.as_("Anna").await.add_plan(&from(plan)).await.unwrap();
    world.lives_until("10:05").await;
    world.letters().await;
    world.until("18:00").await;
    assert_eq!((world.heard().await, world.state().await), (Vec::new(), State::Away));
    assert_eq!(world.time(world.asked().await.at), "18:30");
}

#[tokio::test]
async fn an_aide_who_does_not_come_is_a_notice() {
    let world = World::learned().await;
    let visit = json!({ "title": "Joy", "when": "today at 8:15 am", "kind": "visit" });
    world.as_("Anna").await.add_plan(&from(visit)).await.unwrap();
    world.lives_until("09:05").await;
    assert_eq!(world.heard().await, ["Anna Notice", "Rose Notice"]);
}

#[tokio::test]
async fn who_visited_tells_the_journal_from_the_doors() {
    let world = World::learned().await;
    world.lives_until("12:00").await;
    world.as_("Tom").await.write_journal(&from(json!({ "kind": "visit" }))).await.unwrap();
    let told = world.as_("Anna").await.visitors(None).await.unwrap();
    holds(&told.summary, &["journal", "Tom", "door", "9:59 am"]);
    assert!(world.as_("Tom").await.visitors(None).await.unwrap().details.door.is_empty());
}

#[tokio::test]
async fn a_long_visit_does_not_hide_a_still_house() {
    let world = World::learned().await;
    let visit = json!({ "title": "Tom", "when": "today at 8 am", "kind": "visit", "minutes": 960 });
    world.as_("Tom").await.add_plan(&from(visit)).await.unwrap();
    world.lives_until("08:00").await;
    world.moves(&["front", "hall", "kitchen"]).await;
    let asked_at = world.time(world.asked().await.at);
    assert!(("11:00".."17:00").contains(&&*asked_at), "{asked_at}");
}

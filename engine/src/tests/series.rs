//! A series is one row, changed whole or on any date, and its past stays.

use ::time::macros::date;
use serde_json::{Value, json};

use super::world::*;
use crate::{base::cycle::days_from, *};

impl World {
    /// Over three weeks from Saturday 26 December, as "12-31 09:00 Sue".
    async fn diary(&self) -> Vec<String> {
        let (rose, mut all) = (self.as_("Rose").await, Vec::new());
        for date in days_from(date!(2026 - 12 - 26)).take(21) {
            let day = rose.briefing(Some(&date.to_string())).await.unwrap().details;
            let plans = day.appointments.into_iter().chain(day.visitors);
            all.extend(plans.map(|plan| format!("{} {} {}", &plan.date[5..], plan.time.unwrap(), plan.title)));
        }
        all
    }

    async fn changes(&self, which: Value, change: PlanChange<'_>) -> Result<String, Error> {
        Ok(self.as_("Anna").await.change_plan(PlanList::Appointments, &from(which), None, change).await?.summary)
    }
}

async fn planned(title: &str, when: &str) -> World {
    let world = World::at_christmas().await;
    world.as_("Anna").await.add_plan(&from(json!({ "title": title, "when": when }))).await.unwrap();
    world
}

#[tokio::test]
async fn moving_all_dates_keeps_the_past_even_on_the_evening_of_one() {
    for (to, later) in
        [("10 am", ["01-07 10:00 Sue", "01-14 10:00 Sue"]), ("Friday", ["01-08 09:00 Sue", "01-15 09:00 Sue"])]
    {
        let mut world = planned("Sue", "every Thursday at 9 am").await;
        world.wait((5 * 24 + 13) * 60).await;
        world.changes(json!({ "title": "Sue", "day": "today", "all": true }), PlanChange::Move(to)).await.unwrap();
        world.restart().await;
        assert_eq!(world.diary().await[..3], ["12-31 09:00 Sue", later[0], later[1]]);
        world.until("06:00").await;
        assert_eq!(world.as_("Anna").await.appointments().await.unwrap().details.appointments.len(), 1);
    }
}

#[tokio::test]
async fn any_one_date_is_moved_edited_or_cancelled_and_the_series_stays_one_row() {
    let world = planned("Choir", "every Monday and Thursday at 2 pm for three weeks").await;
    let on = |day| json!({ "title": "choir", "day": day });
    world.changes(on("7 January"), PlanChange::Move("11 January at 5 pm")).await.unwrap();
    refused(world.changes(on("7 January"), PlanChange::Cancel).await);
    holds(&world.changes(on("4 January"), PlanChange::Cancel).await.unwrap(), &["other dates stay"]);
    let edit = PlanChange::Edit { title: Some("Carols"), kind: None, place: None, minutes: None };
    world.changes(on("31 December"), edit).await.unwrap();
    world.changes(json!({ "title": "choir", "day": "14 January", "all": true }), PlanChange::Cancel).await.unwrap();
    assert_eq!(
        world.diary().await,
        ["12-28 14:00 Choir", "12-31 14:00 Carols", "01-11 14:00 Choir", "01-11 17:00 Choir"]
    );
    assert_eq!(world.as_("Anna").await.appointments().await.unwrap().details.appointments.len(), 1);

    world.wait(20 * 24 * 60).await;
    let reminded: Vec<_> =
        world.letters().await.iter().map(|letter| world.zone.rfc3339(letter.at)[5..13].to_owned()).collect();
    assert_eq!(reminded, ["12-28T13", "12-31T13", "01-11T13", "01-11T16"]);
}

#[tokio::test]
async fn the_answer_says_whether_it_is_an_outing_or_a_visit_and_a_page_asks_when_in_doubt() {
    let world = World::at_christmas().await;
    let anna = world.as_("Anna").await;
    let add = async |title, asks| {
        anna.add_appointment(&from(json!({ "title": title, "when": "every Thursday at 9 am" })), asks).await.unwrap()
    };
    for (titles, kind, words) in [
        ("Carer Sue|Window cleaner|Meals on wheels|Nurse Joy|Anna comes", PlanKind::Visit, "a visit"),
        ("Dentist|Nurse at the clinic|Sue", PlanKind::Outing, "going out"),
        ("Video call with Dr Lee", PlanKind::AtHome, "at home"),
    ] {
        for title in titles.split('|') {
            let added = add(title, false).await;
            assert!(added.details.kind == Some(kind) && added.summary.contains(words), "{title}: {}", added.summary);
        }
    }
    let asked = add("Pat", true).await.details;
    assert_eq!((asked.kind, asked.options.len()), (None, 3));
    lacks(&json!(anna.appointments().await.unwrap()).to_string(), &["Pat"]);
}

#[tokio::test]
async fn how_often_can_be_given_apart_from_the_words() {
    let world = World::at_christmas().await;
    let anna = world.as_("Anna").await;
    let add =
        async |when, repeat| anna.add_plan(&from(json!({ "title": "Club", "when": when, "repeat": repeat }))).await;
    holds(&refused(add("Tuesday at 10 am", "monthly").await), &["Which one"]);
    holds(&add("the 2nd Saturday at 10 am", "monthly").await.unwrap().summary, &["9 January", "second Saturday"]);
    holds(&add("tomorrow at 10 am", "weekdays").await.unwrap().summary, &["on Monday, every weekday"]);
    holds(&add("Monday at 10 am", "fortnightly").await.unwrap().summary, &["on Monday, every two weeks"]);
    holds(&add("Monday at 11 am", "daily").await.unwrap().summary, &["on Monday, every day"]);
    holds(&add("3 March at 10 am", "yearly").await.unwrap().summary, &["3 March, every year"]);
}

#[tokio::test]
async fn a_change_to_all_dates_and_one_to_a_single_date_leave_each_other_alone() {
    let world = planned("Physio", "every Tuesday at 10 am").await;
    let (one, all) = (|day| json!({ "title": "physio", "day": day }), json!({ "title": "physio", "all": true }));
    world.changes(one("29 December"), PlanChange::Move("3 pm")).await.unwrap();
    world.changes(one("12 January"), PlanChange::Move("30 minutes later")).await.unwrap();
    world
        .changes(all.clone(), PlanChange::Edit { title: None, kind: None, place: None, minutes: Some(30) })
        .await
        .unwrap();
    assert_eq!(world.diary().await, ["12-29 15:00 Physio", "01-05 10:00 Physio", "01-12 10:30 Physio"]);
    world.changes(all, PlanChange::Move("3 pm")).await.unwrap();
    assert_eq!(world.diary().await, ["12-29 15:00 Physio", "01-05 15:00 Physio", "01-12 10:30 Physio"]);
    for (to, question) in [("Thursday", "Which date"), ("13 January in the evening", "what time")] {
        holds(&refused(world.changes(one("12 January"), PlanChange::Move(to)).await), &[question]);
    }
}

#[tokio::test]
async fn one_that_is_added_within_its_hour_is_still_reminded_of() {
    let world = planned("Dentist", "today at 6:40 am").await;
    world.until("07:00").await;
    assert_eq!(world.time(world.letter_to("Rose").await.at), "06:25");
}

//! Real regimens: what is due on each day, and what a change says that it does.

use ::time::{Duration, Weekday, macros::date};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::world::*;
use crate::{base::cycle::days_from, *};

impl World {
    async fn saves(&self, directions: Value, how: Saving<'_>) -> Result<Disclosure<views::Medications>, Error> {
        self.as_("Rose").await.save_directions(&from::<Vec<_>>(directions), how).await
    }

    /// The amounts of each of so many days from today, as "40 mg+5 mg|-|20 mg".
    async fn amounts(&self, days: usize) -> String {
        let (rose, mut all) = (self.as_("Rose").await, Vec::new());
        for date in days_from(self.zone.local(self.engine.now()).date()).take(days) {
            let doses = rose.briefing(Some(&date.to_string())).await.unwrap().details.doses;
            let amounts: Vec<_> = doses.into_iter().map(|dose| dose.dose.unwrap_or("x".into())).collect();
            all.push(if amounts.is_empty() { "-".into() } else { amounts.join("+") });
        }
        all.join("|")
    }

    /// Each reminder of the coming days, as "12-26 08:00" and its text.
    async fn reminders_over(&self, days: i64) -> Vec<(String, String)> {
        self.wait(days * 24 * 60).await;
        let letters = self.letters().await.into_iter().filter(|letter| letter.text.contains("it is time"));
        letters.map(|letter| (self.zone.rfc3339(letter.at)[5..16].replace('T', " "), letter.text)).collect()
    }
}

fn prednisone(dose: &str, start: Option<&str>) -> Value {
    json!([{ "name": "Prednisone", "dose": dose, "times": ["08:00"], "start_date": start }])
}

#[tokio::test]
async fn a_change_that_starts_later_leaves_the_days_before_it_and_names_what_goes() {
    let mut world = World::at_christmas().await;
    world.takes(prednisone("40 mg", None)).await;
    let told = world.saves(prednisone("20 mg", Some("2026-12-29")), Saving::Instead).await.unwrap().summary;
    holds(&told, &["20 mg, at 8 am every day, starting on 29 December", "no longer due: Prednisone 40 mg"]);
    world.restart().await;
    let amounts: Vec<_> = world.reminders_over(5).await.iter().map(|(_, text)| text.contains("40 mg")).collect();
    assert_eq!(amounts, [true, true, true, false, false]);
}

#[tokio::test]
async fn doses_go_only_when_they_are_named_and_can_be_added_to_instead() {
    let world = World::at_christmas().await;
    let warfarin = |dose, days: &str| json!([{ "name": "Warfarin", "dose": dose, "times": ["18:00"], "days": Vec::from_iter(days.split(' ')) }]);
    world.takes(warfarin("5", "mon wed fri")).await;
    let other_days = warfarin("2.5", "tue thu sat sun");
    let asked = world.saves(other_days.clone(), Saving::Ask).await.unwrap();
    assert_eq!((asked.details.options.len(), &*world.amounts(4).await), (2, "-|-|5|-"));
    for _ in 0..2 {
        holds(
            &world.saves(other_days.clone(), Saving::AsWell).await.unwrap().summary,
            &["stays as it was: Warfarin 5"],
        );
    }
    assert_eq!(world.amounts(7).await, "2.5|2.5|5|2.5|5|2.5|5");
    holds(&refused(world.saves(warfarin("1", "mon"), Saving::AsWell).await), &["two doses"]);
    let told = world.saves(other_days, Saving::Instead).await.unwrap().summary;
    holds(&told, &["no longer due: Warfarin 5, at 6 pm every week on Monday, on Wednesday and on Friday"]);
    assert_eq!(world.amounts(4).await, "2.5|2.5|-|2.5");
}

#[tokio::test]
async fn a_proposal_with_no_questions_can_be_saved_and_one_with_a_doubt_cannot() {
    let world = World::at_christmas().await;
    let rose = world.as_("Rose").await;
    let words = "Warfarin 2.5 mg on Tuesday and Thursday at 6 pm. Warfarin 2 mg on Monday and Friday at 6 pm";
    let proposal = rose.parse_medications(words).await.unwrap().details;
    assert_eq!(proposal.questions, NOBODY);
    rose.set_medications(&proposal.medications, false).await.unwrap();
    assert_eq!(world.amounts(7).await, "-|-|2 mg|2.5 mg|-|2.5 mg|2 mg");
    for words in ["Warfarin 5 mg and 2 mg at 6 pm", "Iron QOD at 8 am", "Iron at 8 am unless it upsets her"] {
        let proposal = rose.parse_medications(words).await.unwrap().details;
        assert_eq!(proposal.questions.len(), 1, "{words}");
        refused(rose.save_directions(&proposal.directions, Saving::Instead).await);
    }
    // The released type cannot hold an interval, and must not lose one.
    let proposal = rose.parse_medications("Iron every other day at 8 am from today").await.unwrap().details;
    refused(rose.set_medications(&proposal.medications, false).await);
}

#[tokio::test]
async fn intervals_are_counted_from_their_first_day() {
    let world = World::at_christmas().await;
    for (mut more, expected) in [
        (json!({ "every_days": 2 }), "x|-|x|-|x|-|x"),
        (json!({ "every_days": 3, "start_date": "December 24" }), "-|x|-|-|x|-|-"),
        (json!({ "every_days": 28, "days_on": 21, "start_date": "2026-12-07" }), "x|x|-|-|-|-|-"),
        (json!({ "every_months": 1, "start_date": "2026-10-31" }), "-|-|-|-|-|x|-"),
    ] {
        (more["name"], more["times"]) = (json!("Patch"), json!(["09:00"]));
        world.takes(json!([more])).await;
        assert_eq!(world.amounts(7).await, expected, "{more}");
    }
    for wrong in [json!({ "every_days": 0 }), json!({ "every_days": 2, "days": ["monday"] }), json!({ "days_on": 3 })] {
        let mut given = wrong;
        (given["name"], given["times"]) = (json!("Patch"), json!(["09:00"]));
        refused(world.saves(json!([given]), Saving::Instead).await);
    }
}

#[tokio::test]
async fn an_injection_every_twelve_weeks_is_reminded_of_and_a_new_amount_keeps_its_day() {
    let world = World::at_christmas().await;
    let b12 = |dose, start: Option<&str>| json!([{ "name": "B12", "dose": dose, "times": ["10:00"], "every_days": 84, "start_date": start }]);
    world.takes(b12("1 mg", Some("2026-10-22"))).await;
    world.takes(b12("2 mg", None)).await;
    let reminders = world.reminders_over(20).await;
    assert_eq!(
        Vec::from_iter(reminders.iter().map(|(at, text)| (&**at, text.contains("2 mg")))),
        [("01-14 10:00", true)]
    );
}

#[tokio::test]
async fn one_step_of_a_taper_is_changed_alone_and_not_from_a_stale_page() {
    let world = World::at_christmas().await;
    let rose = world.as_("Rose").await;
    let words = "Prednisone 30 mg at 8 am for 2 days, then 20 mg for 2 days, then 10 mg for 2 days";
    let taper = rose.parse_medications(words).await.unwrap().details.directions;
    let middle = rose.save_directions(&taper, Saving::Instead).await.unwrap().details.medications.remove(1);
    let changed = json!([Directions { dose: Some("15 mg".into()), ..middle.directions }]);
    world.saves(changed.clone(), Saving::InsteadOf(&middle.regimen)).await.unwrap();
    assert_eq!(world.amounts(7).await, "30 mg|30 mg|15 mg|15 mg|10 mg|10 mg|-");
    refused(world.saves(changed, Saving::InsteadOf(&middle.regimen)).await);
    refused(rose.stop_regimen("Prednisone", Some(&middle.regimen)).await);

    assert_eq!(world.reminders_over(7).await.len(), 6);
    let listed = rose.medications().await.unwrap().details;
    assert_eq!((listed.medications.len(), &*listed.past[0].last_date), (0, "2026-12-31"));
}

#[tokio::test]
async fn a_stopped_medicine_that_starts_again_next_week_is_not_due_before() {
    let world = World::at_christmas().await;
    world.takes(prednisone("40 mg", None)).await;
    world.as_("Rose").await.stop_medication("prednisone").await.unwrap();
    world.takes(prednisone("5 mg", Some("Monday"))).await;
    assert_eq!(world.amounts(3).await, "-|-|5 mg");
}

fn random_directions(random: &mut StdRng) -> Directions {
    let doses =
        ["0.125 mg", "2.5mg", "1 1/2 tablets", "1-2 puffs", "2 x 500 mg", "250 mg/5 ml, 10 ml", "12 units", "1000 IU"];
    let day = |ahead: i64| (date!(2026 - 12 - 26) + Duration::days(ahead)).to_string();
    let start = random.random_range(1..400);
    let mut given = Directions {
        name: (*["Warfarin", "Vitamin B12", "Metoprolol succinate", "Zorbexa"].choose(random).unwrap()).into(),
        dose: doses.choose(random).map(|dose| (*dose).into()),
        note: random.random_bool(0.3).then(|| "with food".into()),
        times: (0..random.random_range(1..5))
            .map(|_| format!("{:02}:{:02}", random.random_range(0..24), 15 * random.random_range(0..4)))
            .collect(),
        start_date: random.random_bool(0.5).then(|| day(start)),
        end_date: random.random_bool(0.5).then(|| day(start + random.random_range(100..200))),
        ..Directions::default()
    };
    match random.random_range(0..6) {
        0 => {
            given.days = (0..random.random_range(1..7))
                .map(|_| Weekday::Monday.nth_next(random.random_range(0..7)).to_string())
                .collect()
        }
        1 => given.every_days = Some(random.random_range(2..90)),
        2 => (given.every_days, given.days_on) = (Some(28), Some(random.random_range(2..28))),
        3 => given.every_months = Some(random.random_range(1..4)),
        4 => (given.times, given.as_needed) = (Vec::new(), Some(true)),
        _ => {}
    }
    given
}

#[tokio::test]
async fn a_printed_regimen_reads_back_as_itself() {
    let (world, mut random) = (World::at_christmas().await, StdRng::seed_from_u64(20));
    let rose = world.as_("Rose").await;
    for _ in 0..150 {
        let mut saved = rose.save_directions(&[random_directions(&mut random)], Saving::Only).await.unwrap().details;
        let (row, printed) = (saved.medications.pop().unwrap(), saved.medications.len());
        rose.stop_medication(&row.directions.name).await.unwrap();
        let Directions { name, dose, note, .. } = &row.directions;
        let words =
            format!("{name} {} ({}), {}.", dose.as_deref().unwrap(), note.as_deref().unwrap_or_default(), row.schedule);
        let read = rose.parse_medications(&words).await.unwrap().details;
        assert!(printed == 0 && read.questions.is_empty(), "{words}: {:?}", read.questions);
        assert_eq!(read.directions, [row.directions], "{words}");
    }
}

//! The pages of her everyday things: medicines, the day, the pantry and deliveries.

use askama::Template;
use axum::response::Response;
use porchlight_engine::{Access, Disclosure, Error, PlanKind, views::*};
use serde_json::{Value, json};
use time::{Duration, OffsetDateTime, format_description::well_known::Rfc3339};

use super::{Frame, Section, form::Form, sections::home_page};
use crate::{calls::Next, page, timeline, words::Words};

fn by_medicine(all: &Medications) -> Vec<&[Medicine]> {
    all.medications.chunk_by(|one, other| one.directions.name == other.directions.name).collect()
}

/// Whether it has one that can still be undone.
fn has_entry(week: &Week, name: &str, now: &str) -> bool {
    let instant = |text: &str| OffsetDateTime::parse(text, &Rfc3339).ok();
    let own = week.days.iter().flat_map(|day| &day.doses).filter(|dose| dose.name == name);
    own.filter_map(|dose| instant(dose.logged_at.as_deref()?).zip(instant(now)))
        .any(|(at, now)| now - at < Duration::DAY)
}

fn only_named(name: &str) -> Value {
    json!([{ "name": name }])
}

fn taken_at(dose: &Dose) -> Value {
    json!({ "taken_at": dose.when })
}

fn has_open_dose(day: &DoseDay) -> bool {
    day.doses.iter().any(|dose| matches!(dose.state, DoseState::Due | DoseState::NotLogged))
}

/// "Logged 4 / 5 · Late 1".
fn tally(t: &Words, day: &DoseDay) -> String {
    let count = |is_it: &dyn Fn(&Dose) -> bool| day.doses.iter().filter(|dose| is_it(dose)).count();
    let due = count(&|dose| {
        dose.kind == DoseKind::Scheduled && ![DoseState::Suspended, DoseState::Unknown].contains(&dose.state)
    });
    let logged = count(&|dose| dose.kind == DoseKind::Scheduled && dose.state == DoseState::Logged);
    let rest = [
        ("dose-late", count(&|dose| dose.minutes_late.is_some())),
        ("week-skipped", count(&|dose| dose.state == DoseState::Skipped)),
        ("dose-extra", count(&|dose| dose.kind == DoseKind::Extra)),
        ("dose-as_needed", count(&|dose| dose.kind == DoseKind::AsNeeded)),
    ];
    let rest = rest.into_iter().filter(|(_, count)| *count > 0).map(|(name, count)| format!("{} {count}", t.get(name)));
    let logged = (due > 0).then(|| format!("{} {logged} / {due}", t.get("week-logged")));
    Vec::from_iter(logged.into_iter().chain(rest)).join(" · ")
}

fn form_for<'a>(f: &'a Frame, verb: &str, list: &str, plan: &Plan) -> Form<'a> {
    f.act(&format!("{verb}_{list}")).on("title", &plan.title).with("id", &plan.id).label(&format!("do-{verb}"))
}

/// For the date that its row shows, as long as it is still then.
fn on_plan<'a>(f: &'a Frame, verb: &str, list: &str, plan: &Plan) -> Form<'a> {
    form_for(f, verb, list, plan).with("day", format!("{} {}", plan.date, plan.time.as_deref().unwrap_or_default()))
}

/// For a series it also asks which date, and whether the later ones too.
fn on_dates<'a>(f: &'a Frame, verb: &str, list: &str, plan: &Plan, fields: &'static str) -> Form<'a> {
    let (day, is_an_edit) = (plan.coming_date.as_ref().unwrap_or(&plan.date), verb == "change");
    let values =
        json!({ "day": day, "all": is_an_edit, "new_title": plan.title, "kind": plan.kind, "place": plan.place });
    let form = match plan.repeats {
        Some(_) => form_for(f, verb, list, plan).ask(fields).ask("day all"),
        None => on_plan(f, verb, list, plan).ask(fields),
    };
    form.filled(values)
}

fn ids(rows: &[Listed]) -> Vec<&str> {
    rows.iter().map(|row| &*row.id).collect()
}

/// What can be booked: the shopping list, and whatever is low.
fn wanted(list: &ShoppingList, low: &Pantry) -> Vec<(String, String)> {
    let listed = list.rows.iter().filter(|row| row.booked.is_none()).map(|row| &row.name);
    let unlisted = low.items.iter().filter(|item| !item.on_list).map(|item| &item.name);
    listed.chain(unlisted).map(|name| (name.clone(), name.clone())).collect()
}

fn slot_options(slots: &Slots) -> Vec<(String, String)> {
    slots.slots.iter().map(|slot| (slot.id.clone(), format!("{}, {}", slot.when, slot.by))).collect()
}

pub(super) async fn medicines(f: &Frame, access: &Access) -> Result<Response, Error> {
    Ok(home_page!(f, "home/medicines.html",
        all: Medications = access.medications().await?.details,
        week: Week = access.week().await?.details,
    ))
}

pub(super) async fn medicine_list(f: &Frame, access: &Access) -> Result<Response, Error> {
    Ok(home_page!(f, "home/medicine_list.html", all: Medications = access.medications().await?.details))
}

pub(super) async fn day(f: &Frame, access: &Access, day: Option<&str>) -> Result<Response, Error> {
    Ok(home_page!(f, "home/day.html",
        day: Briefing = access.briefing(day).await?.details,
        plans: Appointments = access.appointments().await?.details,
        reminders: Reminders = access.reminders().await?.details,
        visitors: Disclosure<Visitors> = access.visitors(None).await?,
        journal: Journal = access.journal().await?.details,
    ))
}

pub(super) async fn pantry(f: &Frame, access: &Access) -> Result<Response, Error> {
    Ok(home_page!(f, "home/pantry.html",
        pantry: Pantry = access.pantry().await?.details,
        list: ShoppingList = access.shopping_list().await?.details,
    ))
}

pub(super) async fn deliveries(f: &Frame, access: &Access) -> Result<Response, Error> {
    Ok(home_page!(f, "home/deliveries.html",
        slots: Slots = access.slots().await?.details,
        wanted: Vec<(String, String)> = wanted(&access.shopping_list().await?.details, &access.low_stock().await?.details),
    ))
}

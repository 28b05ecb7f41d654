//! What is in the house, what is running out, and what could be cooked.

use schemars::JsonSchema;
use serde::Serialize;
use time::{Date, Duration};

use super::Told;
use crate::{
    home::daily::pantry::{self, Category, meals},
    language::names::{self, MOST_SPOKEN},
    present::wording::{Voice, join, say},
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Pantry {
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Item {
    /// It changes with each top-up. Not to be read aloud.
    pub id: String,
    pub name: String,
    pub category: Category,
    pub quantity: f64,
    pub unit: Option<String>,
    /// The two in words.
    pub amount: String,
    /// The last good day of the first to expire.
    pub expires_on: Option<String>,
    /// That day in words.
    pub expiry: Option<String>,
    pub threshold: f64,
    pub low: bool,
    /// For a medicine with a schedule, unless it lasts the course.
    pub days_left: Option<u32>,
    pub lasts_the_course: bool,
    pub on_list: bool,
    /// The first to expire comes first.
    pub batches: Vec<Batch>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Batch {
    /// For remove_item, to throw out this batch alone.
    pub id: String,
    pub quantity: f64,
    /// With its unit, in words.
    pub amount: String,
    pub expires_on: Option<String>,
    /// That day in words.
    pub expiry: Option<String>,
    pub expired: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Used {
    pub name: String,
    pub left: f64,
    /// Whether the summary asks to put it on the shopping list.
    pub offers_list: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShoppingList {
    pub items: Vec<String>,
    /// The same, with their ids.
    pub rows: Vec<Listed>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Listed {
    pub id: String,
    pub name: String,
    /// Who is to bring it, and when, if it is booked.
    pub booked: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Meals {
    /// Best first.
    pub meals: Vec<Meal>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Meal {
    pub name: String,
    pub uses: Vec<String>,
    /// Those of them that are about to expire.
    pub uses_up: Vec<String>,
    /// The one thing that it lacks.
    pub to_buy: Option<String>,
}

fn batch(voice: &Voice, item: &pantry::Item, batch: &pantry::Batch) -> Batch {
    let expired = !batch.is_good_on(voice.home.zone().date(voice.now));
    let sentence = if expired { "stock-expired" } else { "stock-expires" };
    Batch {
        id: voice.home.pantry.batch_id(&item.name, batch),
        quantity: batch.quantity,
        amount: voice.amount(item, batch.quantity),
        expires_on: batch.expires.map(|date| date.to_string()),
        expiry: batch.expires.map(|date| say!(voice, sentence, day = voice.day(date))),
        expired,
    }
}

fn item(voice: &Voice, item: &pantry::Item) -> Item {
    let (home, now) = (voice.home, voice.now);
    let batches: Vec<_> = item.batches.iter().map(|one| batch(voice, item, one)).collect();
    Item {
        id: home.pantry.item_id(&item.name),
        name: item.name.clone(),
        category: item.category,
        quantity: item.quantity(),
        unit: item.unit.clone(),
        amount: voice.amount(item, item.quantity()),
        expires_on: batches.first().and_then(|first| first.expires_on.clone()),
        expiry: batches.first().and_then(|first| first.expiry.clone()),
        threshold: home.threshold(item, now),
        low: home.is_low(item, now),
        days_left: home.days_left(item, now),
        lasts_the_course: home.lasts_the_course(item, now) && home.threshold(item, now) > 0.0,
        on_list: home.pantry.list.contains_key(&names::key(&item.name)),
        batches,
    }
}

/// An item that has just been topped up with something good until `expires`.
pub(crate) fn added(voice: &Voice, (key, expires): (String, Option<Date>)) -> Told<Pantry> {
    let Some(own) = voice.home.pantry.items.get(&key) else { return (String::new(), Pantry { items: Vec::new() }) };
    let new = own.batches.iter().find(|one| one.expires == expires).and_then(|one| batch(voice, own, one).expiry);
    let mut sentences = vec![say!(voice, "pantry-added", item = voice.stock(own))];
    sentences.extend(new.map(|expiry| say!(voice, "pantry-added-expiry", expiry = expiry)));
    sentences.extend(voice.home.is_uncounted(own, voice.now).then(|| say!(voice, "pantry-uncounted")));
    (join(sentences), Pantry { items: vec![item(voice, own)] })
}

fn told<'a>(voice: &Voice, items: impl Iterator<Item = &'a pantry::Item>, some: &str, none: &str) -> Told<Pantry> {
    let (spoken, items): (Vec<_>, Vec<_>) = items.map(|one| (voice.stock(one), item(voice, one))).unzip();
    (say!(voice, if items.is_empty() { none } else { some }, items = voice.list(spoken)), Pantry { items })
}

pub(crate) fn pantry(voice: &Voice) -> Told<Pantry> {
    told(voice, voice.home.items_for(voice.reader).filter(|item| item.quantity() > 0.0), "pantry-holds", "pantry-empty")
}

pub(crate) fn low(voice: &Voice) -> Told<Pantry> {
    let (summary, low) = told(
        voice,
        voice.home.items_for(voice.reader).filter(|item| voice.home.is_low(item, voice.now)),
        "pantry-low",
        "pantry-nothing-low",
    );
    let listed =
        voice.home.list_for(voice.reader).filter(|name| !low.items.iter().any(|item| names::is_same(&item.name, name)));
    let listed = Some(voice.list(listed.map(str::to_owned))).filter(|listed| !listed.is_empty());
    (join([summary].into_iter().chain(listed.map(|items| say!(voice, "list-holds", items = items)))), low)
}

/// Each batch that expires within `days`, or has.
pub(crate) fn expiring(voice: &Voice, days: u16) -> Told<Pantry> {
    let last = voice.home.zone().date(voice.now) + Duration::days(days.into());
    let batches = voice.home.items_for(voice.reader).flat_map(|one| one.batches.iter().map(move |batch| (one, *batch)));
    let mut batches: Vec<_> = batches.filter(|(_, batch)| batch.expires.is_some_and(|date| date <= last)).collect();
    batches.sort_by_key(|(_, batch)| batch.expires);
    let alone = |(one, batch): (&pantry::Item, _)| Item {
        low: voice.home.is_low(one, voice.now),
        ..item(voice, &pantry::Item { batches: vec![batch], ..one.clone() })
    };
    let items: Vec<_> = batches.into_iter().map(alone).collect();
    let spoken = items
        .iter()
        .map(|item| say!(voice, "pantry-expiry", item = &item.name, expiry = item.expiry.clone().unwrap_or_default()));
    (
        if items.is_empty() { say!(voice, "pantry-nothing-expiring", count = days) } else { voice.few(spoken) },
        Pantry { items },
    )
}

pub(crate) fn used(voice: &Voice, name: String) -> Told<Used> {
    let (pantry, key) = (&voice.home.pantry, names::key(&name));
    let (left, is_listed) =
        (pantry.items.get(&key).filter(|item| item.quantity() > 0.0), pantry.list.contains_key(&key));
    let left = left.filter(|_| voice.home.may_know_of(voice.reader, &name));
    let summary = match left {
        Some(item) => say!(voice, "pantry-left", item = voice.stock(item)),
        None => say!(voice, if is_listed { "pantry-out-listed" } else { "pantry-out" }, item = &name),
    };
    (summary, Used { name, left: left.map_or(0.0, pantry::Item::quantity), offers_list: left.is_none() && !is_listed })
}

pub(crate) fn shopping_list(voice: &Voice) -> Told<ShoppingList> {
    let items: Vec<_> = voice.home.list_for(voice.reader).map(str::to_owned).collect();
    let row = |name: &String| {
        let mut bookings = super::supplies::bookings(voice);
        let booking = bookings.find(|booking| booking.items.iter().any(|booked| names::is_same(booked, name)));
        let booked = booking.map(|booking| voice.delivery_slot(&booking.slot));
        Listed { id: voice.home.pantry.listed_id(name), name: name.clone(), booked }
    };
    let rows: Vec<_> = items.iter().map(row).collect();
    let spoken = rows
        .iter()
        .map(|row| if row.booked.is_some() { say!(voice, "list-booked", item = &row.name) } else { row.name.clone() });
    (
        say!(voice, if items.is_empty() { "list-empty" } else { "list-holds" }, items = voice.list(spoken)),
        ShoppingList { items, rows },
    )
}

pub(crate) fn meals(voice: &Voice) -> Told<Meals> {
    let names = |items: Vec<&pantry::Item>| items.into_iter().map(|item| item.name.clone()).collect();
    let meal = |meal: meals::Meal| Meal {
        name: meal.name.text(voice.language).into(),
        uses: names(meal.uses),
        uses_up: names(meal.uses_up),
        to_buy: meal.lacks.map(|name| name.text(voice.language).into()),
    };
    let ranked = meals::rank(voice.home.items_for(voice.reader), voice.home.zone().date(voice.now));
    let meals: Vec<_> = ranked.into_iter().take(MOST_SPOKEN).map(meal).collect();
    let spoken = meals.iter().take(3).map(|meal| match (&meal.to_buy, voice.list(meal.uses_up.clone())) {
        (Some(item), _) => say!(voice, "meal-lacking", meal = &meal.name, item = item),
        (None, items) if items.is_empty() => say!(voice, "meal-ready", meal = &meal.name),
        (None, items) => say!(voice, "meal-uses-up", meal = &meal.name, items = items),
    });
    (if meals.is_empty() { say!(voice, "meal-none") } else { join(spoken) }, Meals { meals })
}

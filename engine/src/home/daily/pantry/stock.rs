//! Putting things in, and using them up.

use schemars::JsonSchema;
use serde::Deserialize;
use time::{Date, Duration};

use super::{Batch, Category, Event, Item, LONGEST_NAME, MOST_ITEMS, per_dose, shopping, tidy};
use crate::{
    base::{Refusal, error::text, refusal},
    home::{
        Step,
        daily::medicines::MedicineId,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
    },
    language::{advice::harmless, names, when},
};

const MOST_PIECES: f64 = 5000.0;
/// Grams or millilitres.
const MOST_MEASURE: f64 = 100_000.0;
const MOST_BATCHES: usize = 50;
const LONGEST_LIFE_DAYS: i32 = 3660;

/// Something that has come into the house.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewItem {
    pub name: String,
    /// How many, or how much. 1 if left out.
    pub quantity: Option<f64>,
    /// Such as cans, tablets, g or litres.
    pub unit: Option<String>,
    /// For how many more days it is good. 0 is today.
    pub expires_in_days: Option<i32>,
    /// Or the last day on which it is good.
    pub expires_on: Option<String>,
    pub category: Option<Category>,
    /// The amount at which it counts as low. By default a quarter of the last top-up, or a week of a medicine.
    pub threshold: Option<f64>,
}

/// Something that has been used.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Use {
    pub name: String,
    /// 1 if left out.
    pub quantity: Option<f64>,
    pub unit: Option<String>,
    /// True for "we're out of it". It then goes on the shopping list, even if it was never stocked.
    pub all: Option<bool>,
}

/// What a unit measures, and its size in grams or millilitres.
fn measure(unit: &str) -> Option<(&'static str, f64)> {
    Some(match &*names::key(unit) {
        "g" | "gram" => ("weight", 1.0),
        "kg" | "kilo" | "kilogram" => ("weight", 1000.0),
        "oz" | "ounce" => ("weight", 28.35),
        "lb" | "pound" => ("weight", 453.6),
        "ml" | "millilitre" | "milliliter" => ("volume", 1.0),
        "l" | "litre" | "liter" => ("volume", 1000.0),
        _ => return None,
    })
}

/// An amount in the item's own unit.
fn amount(item: &Item, quantity: Option<f64>, unit: Option<&str>) -> Result<f64, Refusal> {
    let mismatch =
        || refusal("refuse-unit").with("given", &item.name).with("unit", item.unit.as_deref().unwrap_or("none"));
    let scale = match (unit, item.unit.as_deref()) {
        (None, _) => 1.0,
        (Some(given), Some(own)) if names::is_same(given, own) => 1.0,
        (Some(given), own) => {
            let (given, own) = measure(given)
                .zip(own.and_then(measure))
                .filter(|(given, own)| given.0 == own.0)
                .ok_or_else(mismatch)?;
            given.1 / own.1
        }
    };
    let most = item.unit.as_deref().and_then(measure).map_or(MOST_PIECES, |(_, size)| MOST_MEASURE / size);
    Some(tidy(quantity.unwrap_or(1.0) * scale))
        .filter(|amount| *amount > 0.0 && *amount <= most)
        .ok_or(refusal("refuse-amount"))
}

fn save(step: &mut Step, mut item: Item) {
    item.batches.retain(|batch| batch.quantity > 0.0);
    item.batches.sort_by_key(|batch| batch.expires.unwrap_or(Date::MAX));
    item.nudged &= step.home().is_low(&item);
    step.record(Event::Stocked(item));
}

fn take(item: &mut Item, mut amount: f64) {
    for batch in &mut item.batches {
        let taken = batch.quantity.min(amount);
        (batch.quantity, amount) = (tidy(batch.quantity - taken), amount - taken);
    }
}

/// Returns the item's key.
pub(crate) fn add(step: &mut Step, actor: Actor, new: &NewItem) -> Result<String, Refusal> {
    let home = step.home();
    home.allow(actor, Right::Look)?;
    let name = harmless(&new.name, LONGEST_NAME)?;
    let (key, today) = (names::key(&name), home.zone().date(step.now));
    if key.is_empty() {
        return Err(refusal("refuse-empty"));
    }
    let is_medicine =
        new.category.map_or(home.medicines.named(&name).is_some(), |category| category == Category::Medicine);
    let is_hers =
        home.medicines.named(&name).is_some() || home.is_medicine(&name) && home.pantry.items.contains_key(&key);
    if is_medicine || is_hers {
        home.allow(actor, Right::Medicines)?;
    }
    let alike: Vec<_> =
        home.items_for(actor).map(|item| item.name.as_str()).filter(|other| names::has_words(other, &name)).collect();
    if !home.pantry.items.contains_key(&key) && alike.len() > 1 {
        return Err(names::which(alike.into_iter()));
    }
    let unit = new.unit.as_deref().filter(|unit| !unit.trim().is_empty()).map(|unit| text(unit, 20)).transpose()?;
    let category = if is_medicine { Category::Medicine } else { Category::Food };
    let fresh = Item { name, category, unit: None, batches: Vec::new(), threshold: None, full: 0.0, nudged: false };
    let mut item = home.pantry.items.get(&key).cloned().unwrap_or(fresh);
    if item.batches.is_empty() && unit.is_some() {
        item.unit.clone_from(&unit);
    }
    let expires = match (new.expires_in_days, &new.expires_on) {
        (_, Some(day)) => Some(when::day(day, home.zone(), step.now)?),
        (Some(days), None) if !(0..=LONGEST_LIFE_DAYS).contains(&days) => return Err(refusal("refuse-expiry")),
        (days, None) => days.map(|days| today + Duration::days(days.into())),
    };
    let quantity = amount(&item, new.quantity, unit.as_deref())?;
    match item.batches.iter_mut().find(|batch| batch.expires == expires) {
        Some(batch) => batch.quantity = tidy(batch.quantity + quantity),
        None => item.batches.push(Batch { quantity, expires }),
    }
    if new.threshold.is_some_and(|threshold| !(0.0..=MOST_MEASURE).contains(&threshold)) {
        return Err(refusal("refuse-amount"));
    }
    if item.batches.len() > MOST_BATCHES {
        return Err(refusal("refuse-too-many").with("most", MOST_BATCHES));
    }
    if home.pantry.items.len() >= MOST_ITEMS && !home.pantry.items.contains_key(&key) {
        return Err(refusal("refuse-too-many").with("most", MOST_ITEMS));
    }
    (item.category, item.threshold, item.full) =
        (new.category.unwrap_or(item.category), new.threshold.or(item.threshold), item.quantity());
    if let Some(name) = home.pantry.list.get(&key).cloned() {
        step.record(Event::Unlisted { name });
    }
    save(step, item);
    step.audit(actor, Action::Changed(Setting::Pantry));
    Ok(key)
}

fn find(step: &Step, actor: Actor, name: &str) -> Result<Item, Refusal> {
    step.home().allow(actor, Right::Look)?;
    let found = names::choose(name, step.home().items_for(actor).map(|item| (item, item.name.as_str())));
    found.cloned().map_err(|why| {
        if why.sentence == "refuse-which" { why } else { refusal("refuse-not-stocked").with("given", name) }
    })
}

/// Returns the item's name.
pub(crate) fn consume(step: &mut Step, actor: Actor, used: &Use) -> Result<String, Refusal> {
    let is_out = used.all == Some(true);
    let mut item = match find(step, actor, &used.name) {
        Err(why) if is_out && why.sentence == "refuse-not-stocked" => return shopping::add(step, actor, &used.name),
        item => item?,
    };
    let amount = if is_out { item.quantity() } else { amount(&item, used.quantity, used.unit.as_deref())? };
    // The count is often behind the shelf, so using more than it shows only empties it.
    take(&mut item, amount);
    let name = item.name.clone();
    save(step, item);
    if is_out {
        return shopping::add(step, actor, &name);
    }
    step.audit(actor, Action::Changed(Setting::Pantry));
    Ok(name)
}

pub(crate) fn remove(step: &mut Step, actor: Actor, name: &str) -> Result<String, Refusal> {
    let name = find(step, actor, name)?.name;
    step.record(Event::Removed { name: name.clone() });
    step.audit(actor, Action::Changed(Setting::Pantry));
    Ok(name)
}

/// Moves a medicine's stock by that many doses, if it has any.
pub(crate) fn count_doses(step: &mut Step, id: MedicineId, doses: f64) {
    let Some(medicine) = step.home().medicines.get(id) else { return };
    let stock = step.home().pantry.items.get(&names::key(&medicine.name)).filter(|item| item.is_counted_in_doses());
    let (Some(mut item), change) = (stock.cloned(), doses * per_dose(medicine)) else { return };
    match item.batches.first_mut() {
        _ if change < 0.0 => take(&mut item, -change),
        Some(batch) => batch.quantity += change,
        None => item.batches.push(Batch { quantity: change, expires: None }),
    }
    save(step, item);
}

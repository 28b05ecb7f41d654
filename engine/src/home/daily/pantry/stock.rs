//! Putting things in, and using them up.

use schemars::JsonSchema;
use serde::Deserialize;
use time::{Date, Duration};

use super::{Batch, Category, Event, Item, LONGEST_NAME, MOST_ITEMS, named, offer_kinds, shopping, tidy, units};
use crate::{
    base::{Refusal, error::text, ids::is_given_back, refusal},
    home::{
        Step,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
    },
    language::{
        advice::harmless,
        names,
        when::{self, pattern},
    },
};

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
    /// Or the last day on which it is good, or its month and year.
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

pub(super) fn save(step: &mut Step, mut item: Item) {
    item.batches.retain(|batch| batch.quantity > 0.0);
    item.batches.sort_by_key(|batch| batch.expires.unwrap_or(Date::MAX));
    item.nudged &= step.home().is_low(&item, step.now);
    step.record(Event::Stocked(item));
}

/// From what expires first, and from what has expired only once the rest is gone.
pub(super) fn take(item: &mut Item, mut amount: f64, today: Date) {
    let (good, expired): (Vec<_>, Vec<_>) = item.batches.iter_mut().partition(|batch| batch.is_good_on(today));
    for batch in good.into_iter().chain(expired) {
        let taken = batch.quantity.min(amount);
        (batch.quantity, amount) = (tidy(batch.quantity - taken), amount - taken);
    }
}

fn expiry(step: &Step, new: &NewItem, category: Category) -> Result<Option<Date>, Refusal> {
    let (zone, today) = (step.home().zone(), step.home().zone().date(step.now));
    let date = match (new.expires_in_days, new.expires_on.as_deref().map(str::trim)) {
        // On a medicine's pack, 03/28 is a month and a year.
        (_, Some(given)) if category == Category::Medicine && pattern!("^[01]?[0-9]/[2-4][0-9]$").is_match(given) => {
            return Err(refusal("refuse-day-or-year").with("given", given));
        }
        (_, Some(given)) => {
            when::end_of_month(given).map_or_else(|| when::day(given, zone, step.now), Ok).map_err(|why| {
                if why.sentence == "refuse-when" { refusal("refuse-expiry-date").with("given", given) } else { why }
            })?
        }
        (Some(days @ 0..=LONGEST_LIFE_DAYS), None) => today + Duration::days(days.into()),
        (Some(_), None) => return Err(refusal("refuse-expiry")),
        (None, None) => return Ok(None),
    };
    ((date - today).whole_days().abs() <= LONGEST_LIFE_DAYS.into())
        .then_some(Some(date))
        .ok_or(refusal("refuse-expiry"))
}

/// The item that a top-up goes to, as it stands or as it would begin.
fn to_top_up(step: &Step, actor: Actor, new: &NewItem) -> Result<Item, Refusal> {
    let (home, name) = (step.home(), harmless(&new.name, LONGEST_NAME)?);
    let key = Some(names::key(&name)).filter(|key| !key.is_empty()).ok_or(refusal("refuse-empty"))?;
    let is_hers = home.medicine_for(&name).is_some();
    let category = new.category.unwrap_or(if is_hers { Category::Medicine } else { Category::Food });
    if is_hers || category == Category::Medicine || home.is_medicine(&name) && home.pantry.items.contains_key(&key) {
        home.allow(actor, Right::Medicines)?;
    }
    let same_medicine =
        || named(&name, home.items_for(actor).map(|item| item.name.as_str())).map(|name| name.map(names::key));
    let key = if is_hers { same_medicine()?.unwrap_or(key) } else { key };
    let fresh = Item { name, category, unit: None, batches: Vec::new(), threshold: None, full: 0.0, nudged: false };
    match home.pantry.items.get(&key) {
        Some(item) => Ok(Item { category: new.category.unwrap_or(item.category), ..item.clone() }),
        None if home.pantry.items.len() >= MOST_ITEMS => Err(refusal("refuse-too-many").with("most", MOST_ITEMS)),
        None => Ok(fresh),
    }
}

/// Returns the item's key, and the last good day of what has come.
pub(crate) fn add(step: &mut Step, actor: Actor, new: &NewItem) -> Result<(String, Option<Date>), Refusal> {
    step.home().allow(actor, Right::Look)?;
    let mut item = to_top_up(step, actor, new)?;
    let unit = new.unit.as_deref().filter(|unit| !unit.trim().is_empty()).map(|unit| text(unit, 20)).transpose()?;
    if item.batches.is_empty() && unit.is_some() {
        item.unit.clone_from(&unit);
    }
    units::unbundle(&mut item);
    // "I bought flour" is not one gram.
    if new.quantity.is_none() && unit.is_none() && units::is_in_small_units(&item) {
        return Err(units::mismatch(&item));
    }
    let (quantity, expires) = (units::amount(&item, new.quantity, unit.as_deref())?, expiry(step, new, item.category)?);
    match item.batches.iter_mut().find(|batch| batch.expires == expires) {
        Some(batch) => batch.quantity = tidy(batch.quantity + quantity),
        None => item.batches.push(Batch { quantity, expires }),
    }
    if new.threshold.is_some_and(|threshold| !(0.0..=units::MOST_MEASURE).contains(&threshold)) {
        return Err(refusal("refuse-amount"));
    }
    if item.batches.len() > MOST_BATCHES {
        return Err(refusal("refuse-too-many").with("most", MOST_BATCHES));
    }
    (item.threshold, item.full) = (new.threshold.or(item.threshold), item.quantity());
    let key = names::key(&item.name);
    for key in [&key, &names::key(&new.name)] {
        if let Some(name) = step.home().pantry.list.get(key).cloned() {
            step.record(Event::Unlisted { name });
        }
    }
    save(step, item);
    step.audit(actor, Action::Changed(Setting::Pantry));
    Ok((key, expires))
}

/// The item with this name. With an id, only if it is still that row, or has that batch, which is then given too.
fn find(step: &Step, actor: Actor, name: &str, id: Option<&str>) -> Result<Option<(Item, Option<Batch>)>, Refusal> {
    let home = step.home();
    home.allow(actor, Right::Look)?;
    let found = named(name, home.items_for(actor).map(|item| item.name.as_str()))?;
    let item = found.and_then(|name| home.pantry.items.get(&names::key(name)));
    let Some(id) = id else { return Ok(item.map(|item| (item.clone(), None))) };
    let row = item.and_then(|item| {
        let batch = item.batches.iter().find(|batch| is_given_back(&home.pantry.batch_id(&item.name, batch), id));
        (batch.is_some() || is_given_back(&home.pantry.item_id(&item.name), id)).then(|| (item.clone(), batch.copied()))
    });
    row.map(Some).ok_or(refusal("refuse-other-row").with("given", name))
}

fn not_stocked(step: &Step, actor: Actor, name: &str) -> Refusal {
    let all = step.home().items_for(actor).map(|item| item.name.as_str());
    offer_kinds(name, all, refusal("refuse-not-stocked").with("given", name))
}

/// Returns the item's name.
pub(crate) fn consume(step: &mut Step, actor: Actor, used: &Use, id: Option<&str>) -> Result<String, Refusal> {
    let is_out = used.all == Some(true);
    let mut item = match find(step, actor, &used.name, id)? {
        Some((item, _)) => item,
        None if is_out => return shopping::add(step, actor, &used.name),
        None => return Err(not_stocked(step, actor, &used.name)),
    };
    units::unbundle(&mut item);
    let amount = if is_out { item.quantity() } else { units::amount(&item, used.quantity, used.unit.as_deref())? };
    // Two eggs are not two boxes. Otherwise the count is often behind the shelf, so using more only empties it.
    if used.unit.is_none() && amount > item.quantity().ceil().max(1.0) && !units::is_in_pieces(&item) {
        return Err(units::mismatch(&item));
    }
    take(&mut item, amount, step.home().zone().date(step.now));
    let name = item.name.clone();
    save(step, item);
    if is_out {
        return shopping::add(step, actor, &name);
    }
    step.audit(actor, Action::Changed(Setting::Pantry));
    Ok(name)
}

/// Forgets an item or, by its id, throws out one batch. Returns the item's name.
pub(crate) fn remove(step: &mut Step, actor: Actor, name: &str, id: Option<&str>) -> Result<String, Refusal> {
    let (mut item, batch) = find(step, actor, name, id)?.ok_or_else(|| not_stocked(step, actor, name))?;
    let name = item.name.clone();
    match batch {
        Some(batch) => {
            item.batches.retain(|other| *other != batch);
            save(step, item);
        }
        None => step.record(Event::Removed { name: name.clone() }),
    }
    step.audit(actor, Action::Changed(Setting::Pantry));
    Ok(name)
}

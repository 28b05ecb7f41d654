//! One inventory of food, medicines and household goods, and the shopping list.

pub(crate) mod meals;
pub(crate) mod nudge;
pub(crate) mod shopping;
pub(crate) mod stock;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::Date;

pub(crate) use self::stock::count_doses;
use super::medicines::Medicine;
use crate::{
    base::Timestamp,
    home::{
        Home,
        people::rights::{Actor, Right},
    },
    language::{names, when::pattern},
};

/// In words. More is a sentence, and not a thing.
const LONGEST_SPOKEN_NAME: usize = 3;
/// In letters. A shorter word of a medicine's name, such as "oil" or "eye", gives nothing away.
const SHORTEST_TELLING_WORD: usize = 5;
const MOST_ITEMS: usize = 1000;
const LONGEST_NAME: usize = 80;
/// With no threshold of its own, a medicine is low at this many days' doses.
const LOW_DAYS: f64 = 7.0;
/// And anything else at this share of what there was when it was last topped up.
const LOW_SHARE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Category {
    Food,
    Medicine,
    Household,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batch {
    pub(crate) quantity: f64,
    /// The last day on which it is good.
    pub(crate) expires: Option<Date>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) category: Category,
    pub(crate) unit: Option<String>,
    /// The first to expire comes first.
    pub(crate) batches: Vec<Batch>,
    pub(crate) threshold: Option<f64>,
    /// What there was after the last top-up.
    pub(crate) full: f64,
    /// She has been told of this shortage.
    pub(crate) nudged: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Stocked(Item),
    Removed {
        name: String,
    },
    Listed {
        name: String,
    },
    Unlisted {
        name: String,
    },
    /// She is in a conversation, which a nudge must not break into.
    SheSpoke,
}

/// Both are keyed by [`names::key`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Pantry {
    pub(crate) items: BTreeMap<String, Item>,
    pub(crate) list: BTreeMap<String, String>,
    pub(in crate::home) busy_at: Timestamp,
}

impl Pantry {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        self.busy_at = at;
        match event {
            Event::Stocked(item) => drop(self.items.insert(names::key(&item.name), item.clone())),
            Event::Removed { name } => drop(self.items.remove(&names::key(name))),
            Event::Listed { name } => drop(self.list.insert(names::key(name), name.clone())),
            Event::Unlisted { name } => drop(self.list.remove(&names::key(name))),
            Event::SheSpoke => {}
        }
    }
}

/// To the thousandth, so that tenths add up.
fn tidy(quantity: f64) -> f64 {
    (quantity * 1000.0).round() / 1000.0 + 0.0
}

/// How much of its stock one dose uses: the tablets that the dose names, or else one.
fn per_dose(medicine: &Medicine) -> f64 {
    let dose = medicine.dose.as_deref().unwrap_or_default().to_lowercase();
    let counted = pattern!(r"([0-9.]+|half a|two|three) ?(?:tablet|pill|capsule|puff|drop)").captures(&dose);
    counted.map_or(1.0, |found| match &found[1] {
        "half a" => 0.5,
        "two" => 2.0,
        "three" => 3.0,
        number => number.parse().ok().filter(|number| *number > 0.0).unwrap_or(1.0),
    })
}

impl Item {
    pub(crate) fn quantity(&self) -> f64 {
        tidy(self.batches.iter().map(|batch| batch.quantity).sum())
    }

    pub(crate) fn good_on(&self, today: Date) -> impl Iterator<Item = &Batch> {
        self.batches.iter().filter(move |batch| batch.expires.is_none_or(|expires| expires >= today))
    }

    /// Whether it is counted in the pieces that doses are, and not in boxes or bottles.
    fn is_counted_in_doses(&self) -> bool {
        self.unit
            .as_deref()
            .is_none_or(|unit| ["tablet", "pill", "capsule", "dose", "puff", "drop"].contains(&&*names::key(unit)))
    }
}

impl Home {
    fn daily_use(&self, item: &Item) -> Option<f64> {
        let (_, medicine) = self
            .medicines
            .named(&item.name)
            .filter(|(_, medicine)| !medicine.times.is_empty() && item.is_counted_in_doses())?;
        let share = if medicine.days.is_empty() { 1.0 } else { medicine.days.len() as f64 / 7.0 };
        Some(per_dose(medicine) * medicine.times.len() as f64 * share)
    }

    pub(crate) fn days_left(&self, item: &Item) -> Option<u32> {
        self.daily_use(item).map(|daily| tidy(item.quantity() / daily) as u32)
    }

    pub(crate) fn threshold(&self, item: &Item) -> f64 {
        tidy(item.threshold.or(self.daily_use(item).map(|daily| daily * LOW_DAYS)).unwrap_or(item.full * LOW_SHARE))
    }

    pub(crate) fn is_low(&self, item: &Item) -> bool {
        item.quantity() <= self.threshold(item)
    }

    pub(crate) fn is_medicine(&self, name: &str) -> bool {
        let is_stocked_as_one =
            self.pantry.items.get(&names::key(name)).is_some_and(|item| item.category == Category::Medicine);
        is_stocked_as_one
            || self.medicines.every_name().any(|medicine| {
                names::has_words(name, medicine)
                    || names::has_words(medicine, name) && !self.pantry.items.contains_key(&names::key(name))
            })
    }

    /// "The sertraline makes me sleepy" gives away "Sertraline 50 mg tablets".
    pub(super) fn mentions_medicine(&self, sentence: &str) -> bool {
        let stocked =
            self.pantry.items.values().filter(|item| item.category == Category::Medicine).map(|item| &*item.name);
        let mut words = self.medicines.every_name().chain(stocked).flat_map(str::split_whitespace);
        let is_telling = |word: &str| {
            let is_plain = ["tablet", "capsule", "cream", "morning", "evening", "night", "water"]
                .iter()
                .any(|one| names::is_same(one, word));
            word.chars().filter(|letter| letter.is_alphabetic()).count() >= SHORTEST_TELLING_WORD && !is_plain
        };
        self.is_medicine(sentence) || words.any(|word| is_telling(word) && names::has_words(sentence, word))
    }

    /// The name of a medicine is for those with whom she shares them, wherever it stands.
    pub(crate) fn may_know_of(&self, actor: Actor, name: &str) -> bool {
        self.allow(actor, Right::Medicines).is_ok() || !self.is_medicine(name)
    }

    /// Whether a few words name a food, or something that she keeps, lists or takes.
    pub(crate) fn knows_item(&self, actor: Actor, name: &str) -> bool {
        let mut own = self.items_for(actor).map(|item| item.name.as_str()).chain(self.list_for(actor));
        let is_hers =
            own.any(|known| names::has_words(known, name)) || self.may_know_of(actor, name) && self.is_medicine(name);
        name.split_whitespace().count() <= LONGEST_SPOKEN_NAME && (is_hers || meals::ingredient(name).is_some())
    }

    pub(crate) fn items_for(&self, actor: Actor) -> impl Iterator<Item = &Item> {
        self.pantry.items.values().filter(move |item| self.may_know_of(actor, &item.name))
    }

    pub(crate) fn list_for(&self, actor: Actor) -> impl Iterator<Item = &str> {
        self.pantry.list.values().map(String::as_str).filter(move |name| self.may_know_of(actor, name))
    }
}

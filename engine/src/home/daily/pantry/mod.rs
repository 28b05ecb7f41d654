//! One inventory of food, medicines and household goods, and the shopping list.

mod doses;
pub(crate) mod meals;
pub(crate) mod nudge;
pub(crate) mod shopping;
pub(crate) mod stock;
mod units;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::Date;

pub(crate) use self::doses::count_doses;
use crate::{
    base::{Refusal, Timestamp, refusal},
    home::{
        Home,
        people::rights::{Actor, Right},
    },
    language::{amount, names, when::pattern},
};

/// In words. More is a sentence, and not a thing.
const LONGEST_SPOKEN_NAME: usize = 3;
/// In letters. A shorter word of a medicine's name, such as "oil" or "eye", gives nothing away.
const SHORTEST_TELLING_WORD: usize = 5;
const MOST_ITEMS: usize = 1000;
const LONGEST_NAME: usize = 80;
/// With no threshold of its own, and no doses to go by, an item is low at this share of what there was when it was last topped up.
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

/// All are keyed by [`names::key`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Pantry {
    pub(crate) items: BTreeMap<String, Item>,
    pub(crate) list: BTreeMap<String, String>,
    /// An item gets a new number with each top-up, so that an older page cannot empty what has just been bought.
    item_numbers: BTreeMap<String, u32>,
    list_numbers: BTreeMap<String, u32>,
    count: u32,
    /// All that has been stocked as a medicine, which stays private once it is gone.
    medicines: BTreeSet<String>,
    pub(in crate::home) busy_at: Timestamp,
}

impl Pantry {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        (self.busy_at, self.count) = (at, self.count + 1);
        match event {
            Event::Stocked(item) => {
                let key = names::key(&item.name);
                match item.category {
                    Category::Medicine => self.medicines.insert(key.clone()),
                    _ => self.medicines.remove(&key),
                };
                if self.items.insert(key.clone(), item.clone()).is_none_or(|old| old.quantity() < item.quantity()) {
                    self.item_numbers.insert(key, self.count);
                }
            }
            Event::Removed { name } => {
                self.items.remove(&names::key(name));
                self.item_numbers.remove(&names::key(name));
            }
            Event::Listed { name } => {
                self.list.insert(names::key(name), name.clone());
                self.list_numbers.entry(names::key(name)).or_insert(self.count);
            }
            Event::Unlisted { name } => {
                self.list.remove(&names::key(name));
                self.list_numbers.remove(&names::key(name));
            }
            Event::SheSpoke => {}
        }
    }

    pub(crate) fn item_id(&self, name: &str) -> String {
        format!("i{}", self.item_numbers.get(&names::key(name)).unwrap_or(&0))
    }

    pub(crate) fn batch_id(&self, name: &str, batch: &Batch) -> String {
        format!("{}-{}", self.item_id(name), batch.expires.map_or("undated".into(), |date| date.to_string()))
    }

    pub(crate) fn listed_id(&self, name: &str) -> String {
        format!("l{}", self.list_numbers.get(&names::key(name)).unwrap_or(&0))
    }
}

/// The one thing with this name. Butter is not peanut butter, so a longer name is at most asked about.
pub(crate) fn named<'a>(given: &str, all: impl Iterator<Item = &'a str>) -> Result<Option<&'a str>, Refusal> {
    let all: Vec<_> = all.collect();
    let tests: [&dyn Fn(&str) -> bool; 3] = [
        &|name| names::is_same(given, name),
        &|name| {
            names::key(given) == amount::without_strength(name) || amount::without_strength(given) == names::key(name)
        },
        &|name| names::sounds_like(given, name),
    ];
    for is_it in tests {
        match Vec::from_iter(all.iter().copied().filter(|name| is_it(name)))[..] {
            [] => {}
            [only] => return Ok(Some(only)),
            ref several => return Err(names::which(several.iter().copied())),
        }
    }
    Ok(None)
}

/// Asks whether a kind of it is meant, as "whole milk" is of milk. With none, `otherwise`.
pub(crate) fn offer_kinds<'a>(given: &str, all: impl Iterator<Item = &'a str>, otherwise: Refusal) -> Refusal {
    let ending = format!(" {}", names::key(given));
    let kinds: Vec<_> = all.filter(|name| names::key(name).ends_with(&ending)).take(names::MOST_SPOKEN).collect();
    if kinds.is_empty() {
        otherwise
    } else {
        refusal("refuse-only-kinds").with("given", given).with("choices", kinds.join(", "))
    }
}

/// To the thousandth, so that tenths add up.
pub(crate) fn tidy(quantity: f64) -> f64 {
    (quantity * 1000.0).round() / 1000.0 + 0.0
}

impl Batch {
    pub(crate) fn is_good_on(&self, today: Date) -> bool {
        self.expires.is_none_or(|expires| expires >= today)
    }
}

impl Item {
    pub(crate) fn quantity(&self) -> f64 {
        tidy(self.batches.iter().map(|batch| batch.quantity).sum())
    }

    pub(crate) fn expired_on(&self, today: Date) -> f64 {
        tidy(self.batches.iter().filter(|batch| !batch.is_good_on(today)).map(|batch| batch.quantity).sum())
    }

    pub(crate) fn good_on(&self, today: Date) -> impl Iterator<Item = &Batch> {
        self.batches.iter().filter(move |batch| batch.is_good_on(today))
    }
}

impl Home {
    pub(crate) fn threshold(&self, item: &Item, now: Timestamp) -> f64 {
        tidy(item.threshold.or_else(|| self.week_of(item, now)).unwrap_or(item.full * LOW_SHARE))
    }

    pub(crate) fn is_low(&self, item: &Item, now: Timestamp) -> bool {
        !self.lasts_the_course(item, now) && self.usable(item, now) <= self.threshold(item, now)
    }

    /// "Sertraline refill" gives away "Sertraline 50 mg tablets", and so does "the sertraline makes me sleepy".
    pub(crate) fn is_medicine(&self, name: &str) -> bool {
        let known = || self.medicines.every_name().chain(self.pantry.medicines.iter().map(String::as_str));
        let is_telling = |word: &str| {
            let is_plain = ["tablet", "capsule", "cream", "morning", "evening", "night", "water", "extra", "liver"]
                .iter()
                .any(|one| names::is_same(one, word));
            word.chars().filter(|letter| letter.is_alphabetic()).count() >= SHORTEST_TELLING_WORD && !is_plain
        };
        let is_part_of =
            |medicine: &str| names::has_words(medicine, name) && !self.pantry.items.contains_key(&names::key(name));
        pattern!(r"[0-9] ?(?:mg|mcg)\b").is_match(name)
            || known().any(|medicine| names::has_words(name, medicine))
            || self.medicines.every_name().any(is_part_of)
            || known().flat_map(str::split_whitespace).any(|word| is_telling(word) && names::has_words(name, word))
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

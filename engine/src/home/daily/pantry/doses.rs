//! A medicine's stock: what each dose takes from it, and how long it lasts.

use time::{Date, Duration};

use super::{Batch, Category, Item, stock, tidy, units};
use crate::{
    base::Timestamp,
    home::{
        Home, Step,
        daily::medicines::{MedicineId, Slot, due},
    },
    language::{
        amount::{self, Amount, Measure},
        names,
        when::pattern,
    },
};

/// With no threshold of its own, a medicine is low at the doses of this long.
const LOW: Duration = Duration::WEEK;
/// With no unit, no more than this many are containers.
const FEW: f64 = 5.0;
/// No stock is followed further.
const FURTHEST: Duration = Duration::days(3 * 366);

/// What its name says is in each piece.
fn strength(name: &str) -> Option<(Measure, f64)> {
    [Measure::Weight, Measure::Units].into_iter().find_map(|measure| Some((measure, Amount::read(name).of(measure)?)))
}

/// How much of an item one dose uses, in the item's own unit, if that can be known.
fn per_dose(item: &Item, words: Option<&str>) -> Option<f64> {
    let dose = Amount::read(words.unwrap_or_default());
    // One inhaler, or one bottle, is not one puff.
    let is_poured = pattern!("puff|drop|spray|[0-9] ?ml").is_match(&words.unwrap_or_default().to_lowercase());
    if item.unit.is_none() && item.full <= FEW && is_poured {
        return None;
    }
    let (measure, size) = units::size(item.unit.as_deref())?;
    let pieces = dose.of(Measure::Pieces).unwrap_or(1.0);
    let by_strength = strength(&item.name).and_then(|(measure, each)| Some(tidy(dose.of(measure)? / each)));
    let used = match (measure, by_strength) {
        // 1000 mg is two of 500, unless "10 mg (2 tablets)" has said so already.
        (Measure::Pieces, Some(count)) if count != pieces || words.is_some_and(|words| words.contains('x')) => {
            pieces * count
        }
        (Measure::Pieces, _) => pieces,
        _ => pieces * dose.of(measure)?,
    };
    Some(used / size)
}

impl Home {
    /// The medicine of which something with this name is the stock: "Metformin 500 mg" is of Metformin.
    pub(crate) fn medicine_for(&self, name: &str) -> Option<MedicineId> {
        if let Some((id, _)) = self.medicines.named(name) {
            return Some(id);
        }
        let mut all = self.medicines.every().peekable();
        let plain = all.peek().map(|_| amount::without_strength(name))?;
        let agrees = |own: &str| strength(own).zip(strength(name)).is_none_or(|(one, other)| one == other);
        let mut alike = all.filter(|(_, own)| amount::without_strength(&own.name) == plain && agrees(&own.name));
        alike.next().filter(|_| alike.next().is_none()).map(|(id, _)| id)
    }

    pub(crate) fn stock_of(&self, id: MedicineId) -> impl Iterator<Item = &Item> {
        self.pantry.items.values().filter(move |item| self.medicine_for(&item.name) == Some(id))
    }

    /// The medicine whose doses count an item down.
    fn counted_by(&self, item: &Item) -> Option<MedicineId> {
        let is_food = item.category != Category::Medicine && self.medicines.named(&item.name).is_none();
        self.medicine_for(&item.name).filter(|_| !is_food || strength(&item.name).is_some())
    }

    /// Where a dose comes from. Of several strengths, it is the one that makes it up in the fewest whole pieces.
    fn source(&self, id: MedicineId, dose: Option<&str>) -> Option<(&Item, f64)> {
        let all = self.stock_of(id).filter(|item| self.counted_by(item).is_some());
        let all = all.filter_map(|item| Some((item, per_dose(item, dose)?)));
        all.min_by_key(|(item, used)| (item.batches.is_empty(), used.fract() != 0.0, (used * 1000.0) as u64))
    }

    /// What each dose to come takes from an item, in order. `None` if it has no schedule to go by.
    fn draws<'a>(&'a self, item: &'a Item, now: Timestamp) -> Option<impl Iterator<Item = (Slot, Timestamp, f64)>> {
        let id = self.counted_by(item)?;
        let regimens = self.medicines.get(id)?.regimens_from(self.zone().date(now));
        let drawn =
            |dose: Option<&str>| self.source(id, dose).filter(|(source, _)| names::is_same(&source.name, &item.name));
        let scheduled = regimens.clone().filter(|regimen| !regimen.is_as_needed());
        let sizes: Vec<_> =
            scheduled.filter_map(|one| Some((one.dose.as_deref(), drawn(one.dose.as_deref())?.1))).collect();
        if sizes.is_empty() && regimens.count() > 0 {
            return None;
        }
        let ahead = due::ahead(self, id, now).take_while(move |(_, at)| *at - now < FURTHEST);
        Some(ahead.filter_map(move |(slot, at)| {
            sizes.iter().find(|(dose, _)| *dose == self.medicines.amount(slot)).map(|(_, size)| (slot, at, *size))
        }))
    }

    /// A medicine that has expired is not there to be taken.
    pub(super) fn usable(&self, item: &Item, now: Timestamp) -> f64 {
        let today = if item.category == Category::Medicine { self.zone().date(now) } else { Date::MIN };
        tidy(item.good_on(today).map(|batch| batch.quantity).sum())
    }

    /// The next dose, and the first for which there is not enough.
    fn runs_out(&self, item: &Item, now: Timestamp) -> Option<[Slot; 2]> {
        let (mut draws, mut left) = (self.draws(item, now)?.peekable(), self.usable(item, now));
        let (next, ..) = *draws.peek()?;
        let (short, ..) = draws.find(|(_, _, size)| {
            left -= size;
            tidy(left) < 0.0
        })?;
        Some([next, short])
    }

    pub(crate) fn days_left(&self, item: &Item, now: Timestamp) -> Option<u32> {
        let [next, short] = self.runs_out(item, now)?;
        Some((short.date - next.date).whole_days() as u32 - u32::from(short.time < next.time))
    }

    pub(super) fn week_of(&self, item: &Item, now: Timestamp) -> Option<f64> {
        Some(self.draws(item, now)?.take_while(|(_, at, _)| *at - now < LOW).map(|(.., size)| size).sum())
    }

    /// Whether its medicine has an end, or has had one, and there is enough until then.
    pub(crate) fn lasts_the_course(&self, item: &Item, now: Timestamp) -> bool {
        let Some(medicine) = self.counted_by(item).and_then(|id| self.medicines.get(id)) else { return false };
        let ends = medicine
            .regimens_from(self.zone().date(now))
            .all(|regimen| regimen.end.is_some() && !regimen.is_as_needed());
        ends && self.draws(item, now).is_some() && self.runs_out(item, now).is_none()
    }

    /// Whether it is a medicine's stock, in a unit that its doses cannot be turned into.
    pub(crate) fn is_uncounted(&self, item: &Item, now: Timestamp) -> bool {
        let Some(medicine) = self.counted_by(item).and_then(|id| self.medicines.get(id)) else { return false };
        medicine.regimens_from(self.zone().date(now)).any(|regimen| per_dose(item, regimen.dose.as_deref()).is_none())
    }
}

/// Moves a medicine's stock by that many doses, if it has any.
pub(crate) fn count_doses(step: &mut Step, id: MedicineId, dose: Option<&str>, doses: f64) {
    let Some((item, size)) = step.home().source(id, dose) else { return };
    let (mut item, change, today) = (item.clone(), doses * size, step.home().zone().date(step.now));
    match item.batches.iter_mut().find(|batch| batch.is_good_on(today)) {
        _ if change < 0.0 => stock::take(&mut item, -change, today),
        Some(batch) => batch.quantity = tidy(batch.quantity + change),
        None => item.batches.push(Batch { quantity: change, expires: None }),
    }
    stock::save(step, item);
}

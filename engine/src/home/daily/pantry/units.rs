//! Turning a quantity into the unit that an item is counted in.

use super::{Item, tidy};
use crate::{
    base::{Refusal, refusal},
    language::{
        amount::{self, Measure},
        names,
    },
};

const MOST_PIECES: f64 = 5000.0;
/// Grams, millilitres or units.
pub(super) const MOST_MEASURE: f64 = 100_000.0;

/// With no unit, things are counted one by one.
pub(super) fn size(unit: Option<&str>) -> Option<(Measure, f64)> {
    unit.map_or(Some((Measure::Pieces, 1.0)), amount::unit)
}

/// Dozens and pairs are kept as single ones, so that two eggs are not two dozen.
pub(super) fn unbundle(item: &mut Item) {
    let Some((Measure::Pieces, size @ 2.0..)) = size(item.unit.as_deref()) else { return };
    item.batches.iter_mut().for_each(|batch| batch.quantity = tidy(batch.quantity * size));
    (item.unit, item.full, item.threshold) = (None, item.full * size, item.threshold.map(|threshold| threshold * size));
}

pub(super) fn is_in_pieces(item: &Item) -> bool {
    size(item.unit.as_deref()).is_some_and(|(measure, _)| measure == Measure::Pieces)
}

pub(super) fn is_in_small_units(item: &Item) -> bool {
    !is_in_pieces(item)
        && size(item.unit.as_deref()).is_some_and(|(measure, size)| measure != Measure::Pints && size < 100.0)
}

pub(super) fn mismatch(item: &Item) -> Refusal {
    match &item.unit {
        Some(unit) => refusal("refuse-unit").with("given", &item.name).with("unit", unit),
        None => refusal("refuse-unit-pieces").with("given", &item.name),
    }
}

/// An amount in the item's own unit.
pub(super) fn amount(item: &Item, quantity: Option<f64>, unit: Option<&str>) -> Result<f64, Refusal> {
    let own = size(item.unit.as_deref());
    let scale = match (unit, size(unit).zip(own)) {
        (None, _) => 1.0,
        (Some(given), _) if item.unit.as_deref().is_some_and(|own| names::is_same(given, own)) => 1.0,
        (_, Some((given, own))) if given.0 == own.0 => given.1 / own.1,
        _ => return Err(mismatch(item)),
    };
    let most =
        own.filter(|(measure, _)| *measure != Measure::Pieces).map_or(MOST_PIECES, |(_, size)| MOST_MEASURE / size);
    Some(tidy(quantity.unwrap_or(1.0) * scale))
        .filter(|amount| *amount > 0.0 && *amount <= most)
        .ok_or(refusal("refuse-amount"))
}

//! What is usual for a marker: median and MAD, which one odd day cannot move.

use crate::Date;

/// Days with a value that a baseline needs.
const FEWEST_DAYS: usize = 5;
/// Baselines look back this many learned days, so they follow the seasons.
const WINDOW: usize = 28;
/// Makes the MAD of a normal distribution equal its standard deviation.
const MAD_SCALE: f32 = 1.4826;

/// A marker's usual value, in the marker's unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Baseline {
    /// The middle value.
    pub median: f32,
    /// About two days in three lie within this of the median.
    pub spread: f32,
}

impl Baseline {
    /// The baseline for days like `date`, from values given newest first. There is none unless
    /// most days show a value.
    pub(crate) fn of(
        days: impl Iterator<Item = (Date, Option<i32>)>,
        date: Date,
        least_spread: impl Fn(f32) -> f32,
    ) -> Option<Self> {
        let days: Vec<_> = days.take(WINDOW).collect();
        let fit = |wanted: &dyn Fn(Date) -> bool| {
            let chosen = days.iter().filter(|day| wanted(day.0));
            let mut values: Vec<f32> = chosen.clone().filter_map(|day| day.1).map(|v| v as f32).collect();
            if values.len() < FEWEST_DAYS || values.len() * 5 < chosen.count() * 3 {
                return None;
            }
            let middle = median(&mut values);
            values.iter_mut().for_each(|value| *value = (*value - middle).abs());
            let spread = (median(&mut values) * MAD_SCALE).max(least_spread(middle));
            Some(Self { median: middle, spread })
        };
        let is_alike = |other: Date| other.is_weekend() == date.is_weekend();
        match (fit(&is_alike), fit(&|other| !is_alike(other))) {
            (Some(alike), Some(unlike)) if (alike.median - unlike.median).abs() > alike.spread.max(unlike.spread) => {
                Some(alike)
            }
            // A weekday walk is not missed on a Sunday.
            (None, _) if days.iter().filter(|day| is_alike(day.0)).count() > FEWEST_DAYS => None,
            (alike, _) => fit(&|_| true).or(alike),
        }
    }

    /// How many spreads above the median a value lies.
    pub(crate) fn distance(&self, value: i32) -> f32 {
        (value as f32 - self.median) / self.spread
    }
}

fn median(values: &mut [f32]) -> f32 {
    values.sort_by(f32::total_cmp);
    (values[values.len() / 2] + values[(values.len() - 1) / 2]) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    const MONDAY: Date = Date(32);
    const SUNDAY: Date = Date(31);

    fn baseline(date: Date, value: impl Fn(Date) -> Option<i32>) -> Option<Baseline> {
        Baseline::of((0..28).rev().map(|n| (Date(n), value(Date(n)))), date, |_| 30.0)
    }

    #[test]
    fn one_odd_day_moves_nothing_and_the_spread_has_a_floor() {
        let usual = baseline(MONDAY, |date| Some(if date.0 == 20 { 900 } else { 450 }));
        assert_eq!(usual, Some(Baseline { median: 450.0, spread: 30.0 }));
    }

    #[test]
    fn a_marker_seen_on_few_days_has_no_baseline() {
        assert_eq!(baseline(MONDAY, |date| (date.0 % 3 == 0).then_some(600)), None);
    }

    #[test]
    fn weekends_stand_apart_only_where_they_differ() {
        let lie_in = |date: Date| Some(if date.is_weekend() { 560 } else { 450 });
        assert_eq!(baseline(SUNDAY, lie_in).unwrap().median, 560.0);
        assert_eq!(baseline(MONDAY, lie_in).unwrap().median, 450.0);
        let nearly_alike = |date: Date| Some(if date.is_weekend() { 460 } else { 450 });
        assert_eq!(baseline(SUNDAY, nearly_alike).unwrap().median, 450.0);
    }

    #[test]
    fn a_weekday_habit_is_not_expected_on_sunday() {
        let walk = |date: Date| (!date.is_weekend()).then_some(600);
        assert_eq!(baseline(SUNDAY, walk), None);
        assert!(baseline(MONDAY, walk).is_some());
    }
}

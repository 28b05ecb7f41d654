//! Resting places. On a mat stillness is expected, so off the mats it can be asked about sooner.

use std::collections::{BTreeMap, VecDeque};

use crate::{Date, Day, Instant, Limit, Rhythm, UsualHours, View, Zone, signal::named, stillness::FITTED_OFF_MATS};

/// Learned days whose rests are remembered.
const REMEMBERED: usize = 28;

named! {
    /// What a mat lies on.
    #[non_exhaustive]
    Mat {
        /// Her bed.
        Bed = "bed",
        /// Her chair.
        Chair = "chair",
    }
}

/// One stay on a mat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rest {
    /// Which.
    pub mat: Mat,
    /// When she got on.
    pub start: Instant,
    /// When she got off, if she has.
    pub end: Option<Instant>,
}

/// What a mat had to do with a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RestRule {
    /// She is on it, and has been still for longer than her rests are.
    On(Mat),
    /// She is on none, and is rarely still for so long when she is not.
    Off,
    /// She left her bed in the night, and has not come back.
    OutOfBed,
}

/// A limit in a home with mats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RestLimit {
    /// How long the present silence may last.
    pub limit: Limit,
    /// `None` if it is what it would be without mats.
    pub rule: Option<RestRule>,
}

impl RestLimit {
    pub(crate) fn new(limit: Limit, rule: RestRule) -> Self {
        Self { limit, rule: Some(rule) }
    }
}

/// What is kept of a day with mats, beside its [`Day`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RestDay {
    /// The day again, with only the silences that no mat explains.
    pub off: Day,
    /// The longest stillness on each mat that began by day, in minutes.
    pub stillness: BTreeMap<Mat, u16>,
}

/// What has been learned from her mats. Keep one beside a [`Rhythm`], and give both the same [`View`].
#[derive(Clone, Debug)]
pub struct Rests {
    pub(crate) off: Rhythm,
    /// Newest first.
    stillness: VecDeque<BTreeMap<Mat, u16>>,
}

impl Default for Rests {
    fn default() -> Self {
        Self::of(Rhythm::of(FITTED_OFF_MATS.clone(), true))
    }
}

impl Rests {
    pub(crate) fn of(off: Rhythm) -> Self {
        Self { off, stillness: VecDeque::new() }
    }

    /// Sets the hours to assume until her own days show them.
    pub fn assume(&mut self, hours: UsualHours) {
        self.off.assume(hours);
    }

    /// Her rhythm off the mats.
    pub fn off_mats(&self) -> &Rhythm {
        &self.off
    }

    /// Sums up a finished day.
    pub fn summarise(&self, date: Date, view: &View) -> RestDay {
        let hours = self.off.usual_hours(date);
        let by_day = view.zone.instant(date, hours.waking)..view.zone.instant(date, hours.bedtime.plus(-120));
        let mut stillness = BTreeMap::new();
        for (index, pair) in view.signals.windows(2).enumerate().filter(|(_, pair)| by_day.contains(&pair[0].at)) {
            let Some(rest) = view.after(index).rest() else { continue };
            let longest: &mut u16 = stillness.entry(rest.mat).or_default();
            *longest = (*longest).max(pair[1].at.minutes_since(pair[0].at).min(24 * 60) as u16);
        }
        RestDay { off: self.off.summarise(date, view), stillness }
    }

    /// Takes in an ordinary day on which her mats worked.
    pub fn learn(&mut self, day: &RestDay, zone: &dyn Zone) {
        self.off.learn(&day.off, zone);
        self.stillness.push_front(day.stillness.clone());
        self.stillness.truncate(REMEMBERED);
    }

    pub(crate) fn longest_stillness(&self, mat: Mat) -> i32 {
        self.stillness.iter().filter_map(|day| day.get(&mat)).max().map_or(0, |&minutes| minutes.into())
    }
}

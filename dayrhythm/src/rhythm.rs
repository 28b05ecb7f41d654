//! What has been learned about one home.

use std::collections::VecDeque;

use crate::{
    Baseline, ClockTime, Date, Day, Marker, Room, Sensitivity, Trial, View, Zone,
    marker::Reader,
    stillness::{self, CEILING, FITTED, Habits, Panel},
};

/// Learned days whose markers are remembered.
const REMEMBERED: usize = 56;
/// Learned days that count as "her last weeks".
const LAST_WEEKS: usize = 28;

/// When she usually gets up and goes to bed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UsualHours {
    /// When she gets up.
    pub waking: ClockTime,
    /// When she goes to bed.
    pub bedtime: ClockTime,
}

impl Default for UsualHours {
    fn default() -> Self {
        Self { waking: ClockTime::new(7, 30), bedtime: ClockTime::new(22, 0) }
    }
}

#[derive(Clone, Debug)]
struct Remembered {
    date: Date,
    markers: [Option<i16>; Marker::ALL.len()],
    up_and_about: Option<ClockTime>,
    missed_her: bool,
    trials: [Trial; Sensitivity::ALL.len()],
}

/// One person's rhythm. Its size is fixed, about 15 kB, however long it learns.
#[derive(Clone, Debug)]
pub struct Rhythm {
    given: UsualHours,
    /// Newest first.
    days: VecDeque<Remembered>,
    /// For weekdays and weekends. Every limit needs them, so they are worked out once a day.
    hours: [UsualHours; 2],
    pub(crate) habits: Habits,
    pub(crate) networks: Panel,
    /// It knows only the silences that no mat explains.
    pub(crate) is_off_mats: bool,
}

impl Default for Rhythm {
    fn default() -> Self {
        Self::of(FITTED.clone(), false)
    }
}

impl Rhythm {
    pub(crate) fn of(networks: Panel, is_off_mats: bool) -> Self {
        let given = UsualHours::default();
        Self { given, days: VecDeque::new(), hours: [given; 2], habits: Habits::default(), networks, is_off_mats }
    }

    /// The view by which this rhythm judges silences.
    pub(crate) fn own<'a>(&self, view: &View<'a>) -> View<'a> {
        if self.is_off_mats { *view } else { View { rests: &[], mats: &[], ..*view } }
    }

    /// Sets the hours to assume until her own days show them.
    pub fn assume(&mut self, hours: UsualHours) {
        self.given = hours;
        self.settle_hours();
    }

    /// Sums up a finished day. Nothing is learned until it is passed to [`Rhythm::learn`].
    pub fn summarise(&self, date: Date, view: &View) -> Day {
        let end = view.zone.instant(date.next(), ClockTime::DAY_START);
        let reader = Reader::new(view, date, end);
        let last = view.signals.partition_point(|s| s.at < end);
        let indices = last - reader.signals().len()..last;
        let (markers, view) = (Day::markers_so_far(date, view, end), &self.own(view));
        Day {
            date,
            markers,
            up_and_about: reader.up_and_about().map(ClockTime),
            counts: stillness::count(view, indices.clone()),
            silences: stillness::silences(view, indices.clone()).map(|(_, silence)| silence).collect(),
            trials: self.try_settings(view, indices),
        }
    }

    /// Takes in an ordinary day. Give days oldest first, and leave out those on which she was
    /// ill, away, visited or unwatched.
    pub fn learn(&mut self, day: &Day, zone: &dyn Zone) {
        self.habits.learn(day, zone);
        self.days.push_front(Remembered {
            date: day.date,
            markers: std::array::from_fn(|n| day.markers.get(&Marker::ALL[n]).map(|&value| value as i16)),
            up_and_about: day.up_and_about,
            missed_her: day.silences.iter().any(|one| i32::from(one.minutes) > CEILING && one.room != Room::FrontDoor),
            trials: std::array::from_fn(|n| day.trials.get(&Sensitivity::ALL[n]).copied().unwrap_or_default()),
        });
        self.days.truncate(REMEMBERED);
        self.settle_hours();
    }

    /// How many learned days are remembered: at most eight weeks.
    pub fn days_learned(&self) -> usize {
        self.days.len()
    }

    /// Whether limits still rest on cautious defaults more than on her own days.
    pub fn is_learning(&self) -> bool {
        self.days.len() < 7
    }

    /// A marker on each remembered day, newest first.
    pub fn history(&self, marker: Marker) -> impl Iterator<Item = (Date, Option<i32>)> {
        self.days.iter().map(move |day| (day.date, day.markers[marker as usize].map(i32::from)))
    }

    /// What is usual on days like `date`, if most of her days show this marker.
    pub fn baseline(&self, marker: Marker, date: Date) -> Option<Baseline> {
        Baseline::of(self.history(marker), date, |median| marker.least_spread(median))
    }

    /// Her hours on days like `date`: learned where possible, otherwise as assumed.
    pub fn usual_hours(&self, date: Date) -> UsualHours {
        self.hours[usize::from(date.is_weekend())]
    }

    /// What a setting would have meant over her last four weeks: the questions in all, the mean
    /// limit, and the number of days that these cover.
    pub fn trial(&self, sensitivity: Sensitivity) -> (Trial, usize) {
        let trials = self.days.iter().take(LAST_WEEKS).map(|day| day.trials[sensitivity as usize]);
        let days = trials.len();
        let limits: usize = trials.clone().map(|trial| usize::from(trial.mean_limit)).sum();
        let questions = trials.fold(0, |sum: u16, trial| sum.saturating_add(trial.questions));
        (Trial { questions, mean_limit: (limits / days.max(1)) as u16 }, days)
    }

    /// Whether the sensors have lately lost sight of her for half a day, more than once, on ordinary days.
    pub fn often_misses_her(&self) -> bool {
        self.days.iter().take(LAST_WEEKS).filter(|day| day.missed_her).count() > 1
    }

    pub(crate) fn usually_up_and_about(&self, date: Date) -> Option<Baseline> {
        let days = self.days.iter().map(|day| (day.date, day.up_and_about.map(|time| time.0)));
        Baseline::of(days, date, |median| Marker::Kitchen.least_spread(median))
    }

    pub(crate) fn latest_up_and_about(&self) -> Option<ClockTime> {
        self.days.iter().take(LAST_WEEKS).filter_map(|day| day.up_and_about).max()
    }

    fn settle_hours(&mut self) {
        let (thursday, saturday) = (Date(0), Date(2));
        self.hours = [thursday, saturday].map(|date| {
            let learned = |marker| self.baseline(marker, date).map(|usual| ClockTime(usual.median as i32));
            UsualHours {
                waking: learned(Marker::Waking).unwrap_or(self.given.waking),
                bedtime: learned(Marker::LastMovement).unwrap_or(self.given.bedtime),
            }
        });
    }
}

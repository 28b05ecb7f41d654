//! The seven markers, and how each is read from a day's signals.

use crate::{ClockTime, Date, Instant, Mat, Rest, Room, Severity, Sight, Signal, View, signal::named, stillness};

named! {
    /// Something that most of her days have in common.
    Marker {
        /// When she got up for the day, as a [`ClockTime`]. A trip to the toilet is not waking.
        Waking = "waking",
        /// When she first reached the kitchen, as a [`ClockTime`].
        Kitchen = "kitchen",
        /// When she first went out by the front door, as a [`ClockTime`].
        GoingOut = "going_out",
        /// How often she left the bedroom in the night before this day.
        NightTrips = "night_trips",
        /// The longest stillness at home between waking and bed, in minutes.
        LongestStillness = "longest_stillness",
        /// The last movement of the evening, as a [`ClockTime`].
        LastMovement = "last_movement",
        /// Minutes of the day with movement, counted in five-minute steps.
        Activity = "activity",
    }
}

impl Marker {
    /// Whether its values are wall-clock times.
    pub fn is_time(self) -> bool {
        matches!(self, Self::Waking | Self::Kitchen | Self::GoingOut | Self::LastMovement)
    }

    /// The most that a deviation can mean: a skipped walk is never by itself a reason to ask.
    pub fn cap(self) -> Severity {
        match self {
            Self::Waking | Self::Kitchen => Severity::Concerning,
            _ => Severity::WorthNoting,
        }
    }

    /// The least spread assumed, so that a very regular person may still vary a little.
    pub(crate) fn least_spread(self, median: f32) -> f32 {
        match self {
            Self::NightTrips => 0.75,
            Self::Activity => (median * 0.15).max(10.0),
            _ => 30.0,
        }
    }

    /// Whether the sensors that this marker needs are missing or out of order.
    pub(crate) fn is_suspended(self, view: &View) -> bool {
        let lacks = |room| view.unseen.contains(&room);
        match self {
            Self::Kitchen => lacks(Room::Kitchen),
            Self::GoingOut => lacks(Room::FrontDoor),
            Self::Waking | Self::NightTrips | Self::LastMovement if view.mats.contains(&Mat::Bed) => false,
            _ if view.sight != Sight::Motion => true,
            Self::Waking => lacks(Room::Bedroom) || lacks(Room::Kitchen),
            Self::NightTrips => lacks(Room::Bedroom) || lacks(Room::Bathroom),
            Self::LastMovement => lacks(Room::Bedroom),
            Self::LongestStillness | Self::Activity => view.unseen.iter().any(|r| !r.is_outside_door()),
        }
    }
}

/// Signals less than this many minutes apart are one spell of activity.
const SPELL_GAP: i32 = 30;

fn spells(signals: &[Signal], gap: i32) -> impl Iterator<Item = &[Signal]> {
    signals.chunk_by(move |a, b| b.at.minutes_since(a.at) < gap)
}

fn has_daytime_room(spell: &[Signal]) -> bool {
    spell.iter().any(|s| s.room.is_daytime())
}

fn is_morning(view: &View, at: Instant) -> bool {
    view.zone.locate(at).1.is_between(ClockTime::new(5, 30), ClockTime::new(18, 0))
}

/// For longer than this out of bed from `left`, and her night is over.
fn longest_trip(view: &View, left: Instant) -> i32 {
    if is_morning(view, left) { SPELL_GAP } else { 120 }
}

impl View<'_> {
    /// Her stays in bed through the night that ends on the morning of `date`, if a mat shows one.
    pub fn night_in_bed(&self, date: Date) -> Option<Vec<Rest>> {
        let (start, end) =
            (self.zone.instant(date, ClockTime::new(0, 0)), self.zone.instant(date, ClockTime::new(6, 0)));
        let evening = self.zone.instant(date.previous(), ClockTime::new(18, 0));
        let in_bed: Vec<Rest> = self
            .rests
            .iter()
            .copied()
            .filter(|rest| rest.mat == Mat::Bed && rest.end.is_none_or(|end| end > evening))
            .collect();
        let is_one_night = |one: &Rest, next: &Rest| {
            one.end.is_some_and(|left| next.start.minutes_since(left) < longest_trip(self, left))
        };
        let overlap = |rest: &Rest| (rest.end.unwrap_or(end).min(end).0 - rest.start.max(start).0).max(0);
        let nights = in_bed.chunk_by(is_one_night).map(|night| (night.iter().map(overlap).sum::<i64>(), night));
        let (seconds, night) = nights.max_by_key(|(seconds, _)| *seconds)?;
        (seconds > 0 && night[0].start >= evening.plus_minutes(-6 * 60)).then(|| night.to_vec())
    }
}

/// Reads the markers of one day from the signals up to `now`.
pub(crate) struct Reader<'a> {
    view: &'a View<'a>,
    date: Date,
    now: Instant,
    waking: Option<Instant>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(view: &'a View<'a>, date: Date, now: Instant) -> Self {
        let mut reader = Self { view, date, now, waking: None };
        reader.waking = reader.find_waking();
        reader
    }

    pub(crate) fn read(&self, marker: Marker) -> Option<i32> {
        if marker.is_suspended(self.view) {
            return None;
        }
        match marker {
            Marker::Waking => self.waking.map(|at| self.clock(at)),
            Marker::Kitchen => self.first(|room| room == Room::Kitchen),
            Marker::GoingOut => self.going_out().map(|at| self.clock(at)),
            Marker::NightTrips => self.night_trips(),
            Marker::LongestStillness => self.longest_stillness(),
            Marker::LastMovement => self.bedtime(self.date).map(|at| self.clock(at)),
            Marker::Activity => Some(self.activity()),
        }
    }

    /// When she was first in a room that a day in bed never reaches.
    pub(crate) fn up_and_about(&self) -> Option<i32> {
        self.first(Room::is_daytime)
    }

    /// The signals of this day so far.
    pub(crate) fn signals(&self) -> &'a [Signal] {
        self.part(self.date, ClockTime::DAY_START)
    }

    fn part(&self, date: Date, from: ClockTime) -> &'a [Signal] {
        let end = self.view.zone.instant(date.next(), ClockTime::DAY_START);
        self.view.between(self.view.zone.instant(date, from), end.min(Instant(self.now.0 + 1)))
    }

    fn clock(&self, at: Instant) -> i32 {
        self.view.zone.locate(at).1.0
    }

    fn first(&self, wanted: impl Fn(Room) -> bool) -> Option<i32> {
        let waking = self.waking?;
        let signal = self.signals().iter().find(|s| s.at >= waking && wanted(s.room))?;
        Some(self.clock(signal.at))
    }

    /// Whether she has been beyond the bedroom, bathroom and hall since `rose`, at an hour for getting up.
    fn is_about_after(&self, rose: Instant) -> bool {
        is_morning(self.view, rose) && has_daytime_room(self.view.between(rose, Instant(self.now.0 + 1)))
    }

    fn find_waking(&self) -> Option<Instant> {
        if let Some(night) = self.view.night_in_bed(self.date) {
            let rose = night[night.len() - 1].end.filter(|&end| end <= self.now)?;
            return (self.now.minutes_since(rose) >= longest_trip(self.view, rose) || self.is_about_after(rose))
                .then_some(rose);
        }
        // Turning over in bed would chain the whole night into one spell.
        let signals = self.signals();
        let up: Vec<Signal> = signals.iter().copied().filter(|s| s.room != Room::Bedroom).collect();
        let spell = spells(&up, SPELL_GAP).find(|spell| {
            let (first, last) = (spell[0].at, spell[spell.len() - 1].at);
            let back_to_bed = self.clock(first) < ClockTime::new(6, 0).0
                && self.view.between(last, last.plus_minutes(SPELL_GAP)).last().is_some_and(|s| !s.room.is_daytime());
            last.minutes_since(first) >= SPELL_GAP || has_daytime_room(spell) && !back_to_bed
        })?;
        let stirring = spell[0].at.plus_minutes(-15);
        signals.iter().find(|s| s.at >= stirring).map(|s| s.at)
    }

    fn bedtime(&self, date: Date) -> Option<Instant> {
        if let Some(night) = self.view.night_in_bed(date.next()) {
            return Some(night[0].start);
        }
        let evening: Vec<&[Signal]> = spells(self.part(date, ClockTime::new(18, 0)), 60).collect();
        let mut ends = evening.iter().map(|spell| spell[spell.len() - 1]);
        let settled = ends.clone().enumerate().find(|(index, end)| {
            let got_up_again = evening[index + 1..]
                .iter()
                .any(|later| has_daytime_room(later) && self.clock(later[0].at) < ClockTime::new(24, 0).0);
            !end.room.is_daytime() && self.clock(end.at) >= ClockTime::new(19, 30).0 && !got_up_again
        });
        settled.map(|(_, end)| end).or(ends.next_back()).map(|end| end.at)
    }

    fn night_trips(&self) -> Option<i32> {
        if let Some(night) = self.view.night_in_bed(self.date) {
            return self.waking.map(|_| night.len() as i32 - 1);
        }
        let night = self.view.between(Instant(self.bedtime(self.date.previous())?.0 + 1), self.waking?);
        let trips = spells(night, SPELL_GAP).filter(|spell| spell.iter().any(|s| s.room != Room::Bedroom));
        Some(trips.count() as i32)
    }

    /// Each silence of the day that has ended: its start, its minutes, and whether she was out.
    fn silences(&self) -> impl Iterator<Item = (Instant, i32, bool)> {
        let signals = self.signals();
        (1..signals.len()).map(move |next| {
            let start = signals[next - 1].at;
            (start, signals[next].at.minutes_since(start), stillness::is_outing(&signals[..next]))
        })
    }

    fn going_out(&self) -> Option<Instant> {
        let signals = self.signals();
        let ongoing = signals.last().map(|s| (s.at, self.now.minutes_since(s.at), stillness::is_outing(signals)));
        let mut silences = self.silences().chain(ongoing);
        silences.find(|&(_, minutes, out)| out && minutes >= stillness::SHORTEST_OUTING).map(|(start, ..)| start)
    }

    fn longest_stillness(&self) -> Option<i32> {
        let start = self.waking?.max(self.view.watched_since);
        let end = self.bedtime(self.date).unwrap_or(self.now);
        let at_home = self.silences().filter(|&(at, _, out)| !out && (start..end).contains(&at));
        at_home.map(|(_, minutes, _)| minutes).max()
    }

    fn activity(&self) -> i32 {
        self.signals().chunk_by(|a, b| a.at.0 / 300 == b.at.0 / 300).count() as i32 * 5
    }
}

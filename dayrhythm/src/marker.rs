//! The seven markers, and how each is read from a day's signals.

use crate::{ClockTime, Date, Instant, Room, Severity, Sight, Signal, View, signal::named, stillness};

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
/// A front door followed by less silence than this was the post, not an outing.
const SHORTEST_OUTING: i32 = 15;

fn spells(signals: &[Signal], gap: i32) -> impl Iterator<Item = &[Signal]> {
    signals.chunk_by(move |a, b| b.at.minutes_since(a.at) < gap)
}

fn has_daytime_room(spell: &[Signal]) -> bool {
    spell.iter().any(|s| s.room.is_daytime())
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

    fn find_waking(&self) -> Option<Instant> {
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
        silences.find(|&(_, minutes, out)| out && minutes >= SHORTEST_OUTING).map(|(start, ..)| start)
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

//! What the network is told about a silence.

use std::f32::consts::TAU;

use super::{
    habits::{PLACES, Tally, band_of, place_of},
    silence::{is_outing, place},
};
use crate::{ClockTime, Rhythm, Room, Sight, Signal, SignalKind, UsualHours, View, time::DAY};

/// The minutes at which a silence is looked at again. A step runs from one edge to the next.
pub const EDGES: [i32; 42] = [
    0, 10, 20, 30, 45, 60, 75, 90, 105, 120, 150, 180, 210, 240, 270, 300, 330, 360, 390, 420, 450, 480, 510, 540, 570,
    600, 630, 660, 690, 720, 780, 840, 900, 960, 1020, 1080, 1140, 1200, 1260, 1320, 1380, 1440,
];
/// Inputs that describe how the silence began.
pub const CONTEXT: usize = 67;
/// Inputs that describe one step of it.
pub const STEP: usize = 32;
/// Minutes of signals that the context covers.
const LOOK_BACK: i32 = 360;

/// Fills an array of inputs in order.
struct Inputs<const N: usize>([f32; N], usize);

impl<const N: usize> Inputs<N> {
    fn new() -> Self {
        Self([0.0; N], 0)
    }

    fn add(&mut self, values: impl IntoIterator<Item = f32>) {
        for value in values {
            self.0[self.1] = value;
            self.1 += 1;
        }
    }

    fn place(&mut self, place: Option<usize>) {
        self.add((0..PLACES).map(|each| f32::from(Some(each) == place)));
    }

    fn clock(&mut self, time: ClockTime, hours: UsualHours) {
        let (sin, cos) = (time.0 as f32 / DAY as f32 * TAU).sin_cos();
        self.add([sin, cos, 2.0 * sin * cos, cos * cos - sin * sin]);
        self.add([f32::from(time.is_between(hours.bedtime, hours.waking))]);
        for landmark in [hours.waking, hours.bedtime] {
            let away = (time.plus(DAY / 2).after(landmark) - DAY / 2) as f32 / 150.0;
            let nearness = (1.0 - away.abs()).max(0.0);
            self.add([nearness, 4.0 * nearness * away]);
        }
    }

    /// The log of how often a step of this width would end, and of how much that rests on.
    fn tally(&mut self, tally: Tally, width: f32) {
        let steps = tally.minutes / width;
        self.add([((tally.ended + 0.3) / (steps + 1.0)).ln() * 0.7 + 0.7, steps.ln_1p() * 0.4 - 0.8]);
    }

    fn finish(self) -> [f32; N] {
        debug_assert_eq!(self.1, N);
        self.0
    }
}

/// The silence that follows a view's last signal.
pub(super) struct Context<'a> {
    rhythm: &'a Rhythm,
    view: &'a View<'a>,
    pub(super) last: Signal,
    pub(super) room: Room,
    pub(super) time: ClockTime,
    pub(super) hours: UsualHours,
    weekend: bool,
}

impl<'a> Context<'a> {
    /// `view` has at least one signal.
    pub(super) fn new(rhythm: &'a Rhythm, view: &'a View<'a>) -> Self {
        let last = view.signals[view.signals.len() - 1];
        let (date, time) = view.zone.locate(last.at);
        let morning = if time < ClockTime::new(14, 0) { date } else { date.next() };
        let hours = UsualHours { waking: rhythm.usual_hours(morning).waking, ..rhythm.usual_hours(date) };
        Self { rhythm, view, last, room: place(view.signals), time, hours, weekend: date.is_weekend() }
    }

    pub(super) fn inputs(&self) -> [f32; CONTEXT] {
        let habits = &self.rhythm.habits;
        let recent = self.view.between(self.last.at.plus_minutes(-LOOK_BACK), self.last.at.plus_minutes(1));
        let age = |signal: &Signal| (self.last.at.0 - signal.at.0) as f32 / 60.0;
        let scaled = |minutes: f32| (minutes + 0.5).ln() * 0.4 - 1.0;
        let within = |minutes: i32| {
            let start = self.last.at.plus_minutes(-minutes);
            &recent[recent.partition_point(|s| s.at < start)..]
        };

        let mut since = [LOOK_BACK as f32; PLACES];
        let mut longest_gap = 0.0f32;
        for pair in within(120).windows(2) {
            longest_gap = longest_gap.max(age(&pair[0]) - age(&pair[1]));
        }
        for signal in recent {
            since[place_of(signal.room)] = age(signal);
        }
        let here = place_of(self.last.room);
        let before = recent.iter().rev().find(|s| place_of(s.room) != here);
        let previous = recent.len().checked_sub(2).map_or(LOOK_BACK as f32, |index| age(&recent[index]));

        let mut inputs = Inputs::new();
        inputs.place(Some(place_of(self.room)));
        inputs.place(before.map(|s| place_of(s.room)));
        inputs.add(since.map(scaled));
        inputs.add([Room::FrontDoor, Room::BackDoor].into_iter().flat_map(|door| {
            let after = recent.iter().rev().take(12).position(|s| s.room == door).unwrap_or(12);
            [f32::from(since[place_of(door)] <= 4.0), 1.0 / (1.0 + after as f32)]
        }));
        inputs.add([SignalKind::Open, SignalKind::Close].map(|kind| f32::from(self.last.kind == kind)));
        inputs.add([f32::from(is_outing(self.view.signals)), f32::from(self.view.sight != Sight::Motion)]);
        inputs.add([previous, longest_gap, before.map_or(LOOK_BACK as f32, age)].map(scaled));
        inputs.add([3, 10, 30, 90, LOOK_BACK].map(|minutes| (within(minutes).len() as f32).ln() * 0.5 - 1.0));
        inputs.add([5.0, 20.0].map(|minutes| since.iter().filter(|&&s| s <= minutes).count() as f32 * 0.4 - 1.0));
        inputs.clock(self.time, self.hours);
        inputs.add([f32::from(self.weekend), habits.days().ln_1p() * 0.5 - 1.0]);
        inputs.add([-1, 0, 1].map(|offset| habits.activity(self.time.hour() + offset).0.ln() * 0.5 - 0.7));
        inputs
            .add([Room::Bedroom, Room::Living, Room::Hall, Room::FrontDoor].map(|room| habits.share(room) * 5.0 - 0.7));
        inputs.add([Room::Bedroom, Room::Living, Room::Hall, Room::Kitchen].map(|room| habits.change(place_of(room))));
        inputs.add([habits.share(self.room).ln() * 0.7 + 1.2]);
        inputs.add([2, 6].map(|hours| self.liveliness(within(hours * 60).len(), hours)));
        inputs.add([scaled(self.longest_recent_silence()), scaled(self.minutes_in_one_place())]);
        inputs.add([f32::from(
            self.last.room.is_outside_door() && self.last.kind == SignalKind::Close && previous <= 0.25,
        )]);
        inputs.finish()
    }

    /// The log of so many signals in the last hours, against her usual number.
    fn liveliness(&self, signals: usize, hours: i32) -> f32 {
        let usual: f32 =
            (0..hours).map(|back| self.rhythm.habits.activity(self.time.plus(-30 - 60 * back).hour()).0).sum();
        ((signals as f32 + 1.0) / (usual + 1.0)).ln()
    }

    /// Of those that ended in the last six hours, and that no mat explains.
    fn longest_recent_silence(&self) -> f32 {
        let pairs =
            self.view.signals.windows(2).rev().take_while(|pair| self.last.at.minutes_since(pair[1].at) <= LOOK_BACK);
        let length =
            |pair: &[Signal]| pair[1].at.minutes_since(pair[0].at) - self.view.minutes_resting(pair[0].at, pair[1].at);
        pairs.map(length).max().unwrap_or(0).clamp(0, 2 * LOOK_BACK) as f32
    }

    /// For how long no other place has reported, up to six hours.
    fn minutes_in_one_place(&self) -> f32 {
        let recent = self.view.between(self.last.at.plus_minutes(-LOOK_BACK), self.last.at.plus_minutes(1));
        let here = recent.iter().rev().take_while(|s| place_of(s.room) == place_of(self.last.room)).last();
        here.map_or(0, |first| self.last.at.minutes_since(first.at)) as f32
    }

    pub(super) fn step(&self, step: usize) -> [f32; STEP] {
        let habits = &self.rhythm.habits;
        let (start, width) = (EDGES[step], (EDGES[step + 1] - EDGES[step]) as f32);
        let time = self.view.zone.locate(self.last.at.plus_minutes((start + EDGES[step + 1]) / 2)).1;
        let (place, hour, band) = (place_of(self.room), self.time.hour(), band_of(start));
        let around = |reach: i32, tally: &dyn Fn(i32) -> Tally| {
            let weight = |offset: i32| 1.0 - offset.abs() as f32 / (reach + 1) as f32;
            (-reach..=reach).fold(Tally::default(), |sum, offset| sum.plus(tally(offset), weight(offset)))
        };

        let mut inputs = Inputs::new();
        inputs.add([
            f32::from(step == 0),
            (start as f32 + 5.0).ln() * 0.7 - 3.0,
            start as f32 / 480.0,
            width.ln() - 3.0,
        ]);
        inputs.clock(time, self.hours);
        inputs.tally(around(1, &|offset| habits.by_start(place, hour + offset, band)), width);
        inputs.tally(around(4, &|offset| habits.by_start(place, hour + offset, band)), width);
        inputs.tally(habits.by_place(place, band), width);
        inputs.tally(around(1, &|offset| habits.by_hour(hour + offset, band)), width);
        inputs.tally(around(1, &|offset| habits.by_clock(time.plus(30 * offset), start)), width);
        inputs.tally(around(3, &|offset| habits.by_clock(time.plus(30 * offset), start)), width);
        inputs.tally(habits.lately(hour, band), width);
        inputs.tally(around(4, &|offset| habits.by_hour(hour + offset, band)), width);
        let (signals, active) = habits.activity(time.hour());
        inputs.add([signals.ln() * 0.5 - 0.7, active * 2.0 - 1.0, habits.activity(time.hour() - 1).1 * 2.0 - 1.0]);
        inputs.finish()
    }
}

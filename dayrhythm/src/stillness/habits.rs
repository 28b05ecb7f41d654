//! This home's own silences, counted by place, hour and length. Old days fade.

use std::sync::{Arc, LazyLock};

use crate::{ClockTime, Day, Room, Silence, Zone};

/// What a day still counts for on the next: half after seven weeks.
const FADE: f32 = 0.986;
/// The same for the last few days: half after two.
const FADE_FAST: f32 = 0.7;
/// The minutes at which one band of lengths ends and the next begins.
const BANDS: [i32; 9] = [0, 10, 20, 45, 90, 150, 240, 420, 1440];
pub(super) const PLACES: usize = 7;

/// Rooms in which silence means much the same share a place.
pub(super) fn place_of(room: Room) -> usize {
    match room {
        Room::Bedroom => 0,
        Room::Bathroom => 1,
        Room::Kitchen => 2,
        Room::Living | Room::Dining | Room::Office | Room::Other => 3,
        Room::Hall => 4,
        Room::FrontDoor => 5,
        Room::BackDoor => 6,
    }
}

pub(super) fn band_of(minutes: i32) -> usize {
    BANDS[1..BANDS.len() - 1].partition_point(|&edge| edge <= minutes)
}

fn is_late(hour: usize) -> bool {
    !(5..19).contains(&hour)
}

/// How many silences ended, over how many minutes of waiting.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) ended: f32,
    pub(super) minutes: f32,
}

impl Tally {
    pub(super) fn plus(self, other: Self, weight: f32) -> Self {
        Self { ended: self.ended + other.ended * weight, minutes: self.minutes + other.minutes * weight }
    }
}

type ByBand = [Tally; BANDS.len() - 1];

#[derive(Clone, Debug)]
pub(crate) struct Habits(Arc<Tables>);

impl Default for Habits {
    /// Shared until something is learned, so a home with no mats pays nothing for their tables.
    fn default() -> Self {
        static BLANK: LazyLock<Arc<Tables>> = LazyLock::new(Arc::default);
        Self(BLANK.clone())
    }
}

#[derive(Clone, Debug, Default)]
struct Tables {
    days: f32,
    /// By where and at what hour the silence began.
    by_start: [[ByBand; 24]; PLACES],
    /// Those two summed over hours, and over places.
    by_place: [ByBand; PLACES],
    by_hour: [ByBand; 24],
    /// By the half hour that a silence had reached, for those under and over 90 minutes old.
    by_clock: [[[Tally; 2]; 24]; 2],
    /// Of the last few days, by whether the silence began in the evening or the night.
    lately: [ByBand; 2],
    days_lately: f32,
    signals_lately: [f32; PLACES],
    signals: [f32; 24],
    active_days: [f32; 24],
}

impl Habits {
    pub(crate) fn learn(&mut self, day: &Day, zone: &dyn Zone) {
        let tables = Arc::make_mut(&mut self.0);
        tables.fade();
        tables.days += 1.0;
        tables.days_lately += 1.0;
        for (hour, count) in day.hourly().into_iter().enumerate() {
            tables.signals[hour] += f32::from(count);
            tables.active_days[hour] += f32::from(count.min(1));
        }
        for &(hour, room, count) in &day.counts {
            let all = Tally { ended: f32::from(count), minutes: f32::from(count) * BANDS[1] as f32 };
            tables.add(place_of(room), usize::from(hour % 24), 0, all);
            tables.signals_lately[place_of(room)] += f32::from(count);
        }
        for silence in &day.silences {
            tables.add_silence(silence, zone.locate(silence.start).1);
        }
    }

    pub(super) fn days(&self) -> f32 {
        self.0.days
    }

    pub(super) fn by_start(&self, place: usize, hour: i32, band: usize) -> Tally {
        self.0.by_start[place][hour.rem_euclid(24) as usize][band]
    }

    pub(super) fn by_place(&self, place: usize, band: usize) -> Tally {
        self.0.by_place[place][band]
    }

    pub(super) fn by_hour(&self, hour: i32, band: usize) -> Tally {
        self.0.by_hour[hour.rem_euclid(24) as usize][band]
    }

    pub(super) fn lately(&self, hour: i32, band: usize) -> Tally {
        self.0.lately[usize::from(is_late(hour.rem_euclid(24) as usize))][band]
    }

    /// The log of a place's signals a day, lately against usually. A sensor that has died shows here.
    pub(super) fn change(&self, place: usize) -> f32 {
        let usual = self.0.by_place[place][0].minutes / BANDS[1] as f32 / self.0.days.max(1.0);
        ((self.0.signals_lately[place] / self.0.days_lately.max(1.0) + 2.0) / (usual + 2.0)).ln()
    }

    pub(super) fn by_clock(&self, time: ClockTime, elapsed: i32) -> Tally {
        self.0.by_clock[usize::from(elapsed >= 90)][time.hour() as usize][time.minute() as usize / 30]
    }

    /// The mean number of signals in this hour, and the share of days on which it had any.
    pub(super) fn activity(&self, hour: i32) -> (f32, f32) {
        let (hour, days) = (hour.rem_euclid(24) as usize, self.0.days + 1.0);
        ((self.0.signals[hour] + 4.0) / days, (self.0.active_days[hour] + 0.6) / days)
    }

    /// Of the signals in `room` in the hours from `start` to `end`: how many there were, and how
    /// many were followed by at least `minutes` of silence.
    pub(super) fn outlasting(&self, room: Room, start: ClockTime, end: ClockTime, minutes: i32) -> (f32, f32) {
        let hours = (0..=end.after(start) / 60).map(|n| start.hour() + n);
        hours.fold((0.0, 0.0), |(all, long), hour| {
            let bands = &self.0.by_start[place_of(room)][hour as usize % 24];
            let ended = |from: usize| bands[from..].iter().map(|tally| tally.ended).sum::<f32>();
            (all + ended(0), long + ended(band_of(minutes)))
        })
    }

    /// The share of her signals that come from `room`'s place.
    pub(super) fn share(&self, room: Room) -> f32 {
        let signals = |place: usize| self.0.by_place[place][0].minutes;
        (signals(place_of(room)) + 20.0) / ((0..PLACES).map(signals).sum::<f32>() + 100.0)
    }
}

impl Tables {
    fn fade(&mut self) {
        let by_band = self.by_start.iter_mut().flatten().chain(&mut self.by_place).chain(&mut self.by_hour);
        for tally in by_band.flatten().chain(self.by_clock.iter_mut().flatten().flatten()) {
            *tally = Tally::default().plus(*tally, FADE);
        }
        for count in self.signals.iter_mut().chain(&mut self.active_days).chain([&mut self.days]) {
            *count *= FADE;
        }
        self.lately.iter_mut().flatten().for_each(|tally| *tally = Tally::default().plus(*tally, FADE_FAST));
        self.signals_lately.iter_mut().chain([&mut self.days_lately]).for_each(|count| *count *= FADE_FAST);
    }

    fn add(&mut self, place: usize, hour: usize, band: usize, more: Tally) {
        for tally in [
            &mut self.by_start[place][hour][band],
            &mut self.by_place[place][band],
            &mut self.by_hour[hour][band],
            &mut self.lately[usize::from(is_late(hour))][band],
        ] {
            *tally = tally.plus(more, 1.0);
            // The signal that began a silence may belong to a day that was not learned.
            tally.ended = tally.ended.max(0.0);
        }
    }

    fn add_silence(&mut self, silence: &Silence, start: ClockTime) {
        let (place, hour) = (place_of(silence.room), start.hour() as usize);
        let length = i32::from(silence.minutes).min(BANDS[BANDS.len() - 1]);
        // Its signal was counted as if a short silence had followed.
        self.add(place, hour, 0, Tally { ended: -1.0, minutes: 0.0 });
        for band in 1..=band_of(length) {
            let minutes = (length.min(BANDS[band + 1]) - BANDS[band]) as f32;
            self.add(place, hour, band, Tally { ended: f32::from(band == band_of(length)), minutes });
        }
        for elapsed in (20..=length).step_by(5) {
            let time = start.plus(elapsed);
            let tally =
                &mut self.by_clock[usize::from(elapsed >= 90)][time.hour() as usize][time.minute() as usize / 30];
            *tally = tally.plus(Tally { ended: f32::from(elapsed + 5 > length), minutes: 5.0 }, 1.0);
        }
    }
}

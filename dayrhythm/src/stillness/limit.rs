//! The choice of a limit, and the fixed rules that bound it.

use std::{collections::BTreeMap, ops::Range};

use super::{
    features::{Context, EDGES},
    silence::{ends_at_the_front_door, is_left_open, is_outing, silences},
};
use crate::{ClockTime, Instant, Rhythm, Room, Sight, Signal, Trial, View, signal::named, time::next_showing};

pub(crate) const HOUR: i32 = 60;
/// Minutes of waiting that one needless question is worth, before this home's own record counts.
const PRICE: f32 = 20_000.0;
/// The same off her mats, where a silence is far less often a rest.
const PRICE_OFF_MATS: f32 = 10_500.0;
/// Off her mats from two hours before bedtime, trouble is likelier than by day, so the price is cut to this share.
const OFF_MATS_BY_NIGHT: f32 = 0.6;
/// The questions a week toward which each home's price is steered.
const QUESTIONS_A_WEEK: f32 = 0.8;
/// No silence at home lasts longer, in a home whose sensors see her every day.
pub(crate) const CEILING: i32 = 12 * HOUR;
/// An outing is never questioned sooner.
const OUTING: i32 = 5 * HOUR;
/// By day, until her own days are known.
const LONGEST_WHILE_LEARNING: i32 = 5 * HOUR;
/// A faded count under this means that it has not happened in her last twelve weeks.
pub(super) const NEVER: f32 = 0.3;
const NIGHT_DOOR: i32 = 10;
const NIGHT_BATHROOM: i32 = 45;
/// The night rules hold between these times, and only well inside her own sleep.
const NIGHT: (ClockTime, ClockTime) = (ClockTime::new(23, 0), ClockTime::new(5, 0));

named! {
    /// Trades needless questions for speed.
    #[derive(Default)]
    Sensitivity {
        /// Fewer questions, and a longer wait.
        Relaxed = "relaxed",
        /// Under one needless question a week, in the homes that it was fitted to.
        #[default]
        Balanced = "balanced",
        /// A shorter wait, and more questions.
        Watchful = "watchful",
    }
}

named! {
    /// What set a limit.
    Rule {
        /// She is rarely still for longer, in that place and at that hour.
        Stillness = "stillness",
        /// The same, judged from other homes while too few of her own days are known.
        Cautious = "cautious",
        /// No silence at home may last longer.
        Ceiling = "ceiling",
        /// She went out, and should be back by then.
        Outing = "outing",
        /// An outside door at night, with no movement after it, where that is unusual. Urgent.
        NightDoor = "night_door",
        /// The bathroom at night, where she is always seen going back to bed.
        NightBathroom = "night_bathroom",
    }
}

/// How long the present silence may last. `Display` explains, in English, why its end is a reason
/// to ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limit {
    /// When the silence began.
    pub since: Instant,
    /// The same on the wall clock.
    pub time: ClockTime,
    /// Where she was last seen.
    pub room: Room,
    /// How long it may last.
    pub minutes: i32,
    /// What set it.
    pub rule: Rule,
}

impl Limit {
    /// When to ask, if nothing is seen before then.
    pub fn ask_at(&self) -> Instant {
        self.since.plus_minutes(self.minutes)
    }
}

/// The range in which a limit may lie, in minutes.
struct Bounds {
    shortest: i32,
    longest: i32,
    /// Her usual sleep, counted from the start of the silence.
    asleep: Range<i32>,
}

impl Rhythm {
    /// How long the silence after the view's last signal may last. `None` without any signal.
    pub fn limit(&self, view: &View, sensitivity: Sensitivity) -> Option<Limit> {
        view.signals.last()?;
        let view = &self.own(view);
        let context = Context::new(self, view);
        let (minutes, rule) = self
            .night_rule(&context, view)
            .unwrap_or_else(|| self.choose(&context, view, &self.bounds(&context, view), sensitivity));
        Some(Limit { since: context.last.at, time: context.time, room: context.room, minutes, rule })
    }

    /// The limit for a silence that starts afresh at `at` with no signal: she has answered, say,
    /// or the sensors are back. She is taken to be where she was last seen, and the limit is
    /// no shorter than `at_least` minutes unless a ceiling is.
    pub fn limit_from(&self, at: Instant, at_least: i32, view: &View, sensitivity: Sensitivity) -> Limit {
        let seen = view.between(Instant(i64::MIN), at);
        let room = match seen.last() {
            Some(_) if is_outing(seen) => Room::FrontDoor,
            Some(last) if !last.room.is_outside_door() => last.room,
            _ => Room::Other,
        };
        let signals = [view.between(at.plus_minutes(-6 * HOUR), at), &[Signal::motion(at, room)]].concat();
        let view = View { signals: &signals, ..self.own(view) };
        let context = Context::new(self, &view);
        let mut bounds = self.bounds(&context, &view);
        // Nothing says that she is out of bed, so the night is hers.
        if bounds.asleep.start <= HOUR {
            bounds.shortest = bounds.shortest.max(bounds.asleep.end + HOUR);
        }
        bounds.shortest = bounds.shortest.max(2 * HOUR).max(at_least);
        let (minutes, rule) = self.choose(&context, &view, &bounds, sensitivity);
        Limit { since: at, time: context.time, room, minutes, rule }
    }

    fn night_rule(&self, context: &Context, view: &View) -> Option<(i32, Rule)> {
        let (bedtime, waking) = (context.hours.bedtime, context.hours.waking);
        let (start, end) = (bedtime.plus(HOUR), waking.plus(-90));
        let is_night = context.time.is_between(NIGHT.0, NIGHT.1)
            && context.time.is_between(start, end)
            && context.time.is_between(bedtime, waking);
        if !is_night || view.sight != Sight::Motion && !view.sees_return_to_bed {
            return None;
        }
        if context.room.is_outside_door() {
            let (_, stayed_out) = self.habits.outlasting(context.room, start, end, NIGHT_DOOR);
            // With the hall unseen, movement may have followed unseen.
            let applies = view.sight == Sight::Motion && stayed_out < NEVER && !view.unseen.contains(&Room::Hall);
            return applies.then_some((NIGHT_DOOR, Rule::NightDoor));
        }
        let (visits, long) = self.habits.outlasting(Room::Bathroom, bedtime.plus(-HOUR), end, NIGHT_BATHROOM);
        let is_return_seen = view.sees_return_to_bed || !view.unseen.contains(&Room::Bedroom);
        let always_returns = visits >= 8.0 && long < NEVER && is_return_seen;
        (context.room == Room::Bathroom && always_returns).then_some((NIGHT_BATHROOM, Rule::NightBathroom))
    }

    fn bounds(&self, context: &Context, view: &View) -> Bounds {
        let until = |time| next_showing(view.zone, context.last.at, time).minutes_since(context.last.at);
        let (bedtime, waking) = (until(context.hours.bedtime), until(context.hours.waking));
        let asleep = if bedtime < waking { bedtime..waking } else { 0..waking };
        let just_up = 24 * HOUR - waking < HOUR;
        if is_outing(view.signals) && view.sight == Sight::Motion {
            let longest = (asleep.start + HOUR).clamp(OUTING, 24 * HOUR);
            return Bounds { shortest: OUTING, longest, asleep };
        }
        let may_miss_her = view.sight == Sight::Sparse || is_outing(view.signals) || self.often_misses_her();
        let longest = if may_miss_her { 24 * HOUR } else { CEILING };
        let in_bed = match view.sight {
            Sight::Motion if self.is_learning() => asleep.start <= HOUR,
            Sight::Motion => asleep.start <= HOUR && context.room == Room::Bedroom,
            Sight::Contacts | Sight::Sparse => asleep.start <= 5 * HOUR,
        };
        let shortest = match view.sight {
            Sight::Motion if self.is_off_mats => HOUR,
            _ if in_bed => asleep.end + HOUR,
            Sight::Motion if self.is_learning() || just_up && context.room == Room::Bedroom => 90,
            Sight::Motion => HOUR,
            Sight::Contacts | Sight::Sparse => 4 * HOUR,
        };
        Bounds { shortest, longest, asleep }
    }

    /// Someone who is never still for long while she is up is not left for long, however odd the
    /// day has been so far.
    fn longest_while_up(&self, context: &Context, view: &View, bounds: &Bounds) -> Option<i32> {
        let is_up = |room: Room| !matches!(room, Room::Bedroom | Room::FrontDoor);
        let is_rare = |minutes: i32| {
            let (start, end) = (context.hours.waking, context.hours.bedtime.plus(-minutes));
            let outlasted = |room: &Room| self.habits.outlasting(*room, start, end, minutes).1;
            Room::ALL.iter().filter(|room| is_up(**room)).all(|room| outlasted(room) < NEVER)
        };
        let is_seen = view.sight == Sight::Motion && view.unseen.is_empty() && !is_outing(view.signals);
        if self.is_learning() {
            let applies = is_seen
                && is_up(context.room)
                && (bounds.shortest..=bounds.asleep.start).contains(&LONGEST_WHILE_LEARNING);
            return applies.then_some(LONGEST_WHILE_LEARNING);
        }
        let spans =
            [4 * HOUR, 6 * HOUR].into_iter().filter(|_| is_seen && is_up(context.room) && self.nuisance() < 1.25);
        spans
            .filter(|minutes| (bounds.shortest..=bounds.asleep.start).contains(minutes))
            .find(|minutes| is_rare(*minutes))
    }

    /// She may lie just inside the front door. A lost report looks the same, so only a home that is
    /// seldom asked can afford a fixed limit.
    fn longest_inside_the_door(&self, view: &View, bounds: &Bounds) -> Option<i32> {
        if view.sight != Sight::Motion || !ends_at_the_front_door(view.signals) || is_outing(view.signals) {
            return None;
        }
        let minutes = if is_left_open(view.signals) { 3 * HOUR } else { 2 * HOUR };
        (self.nuisance() < 1.0).then_some(minutes.max(bounds.shortest))
    }

    /// How often she would lately have been asked, against the aim.
    pub(super) fn nuisance(&self) -> f32 {
        let (trial, days) = self.trial(Sensitivity::Balanced);
        (f32::from(trial.questions) + 3.0) / (days as f32 * QUESTIONS_A_WEEK / 7.0 + 3.0)
    }

    /// What a needless question costs, in minutes of waiting.
    fn price(&self, sensitivity: Sensitivity) -> f32 {
        let setting = match sensitivity {
            Sensitivity::Relaxed => 3.0,
            Sensitivity::Balanced => 1.0,
            Sensitivity::Watchful => 0.35,
        };
        let price = if self.is_off_mats { PRICE_OFF_MATS } else { PRICE };
        // A home that would have been asked often is given more time, and a regular one less.
        let caution = if self.is_learning() { 2.0 } else { 1.0 };
        price * setting * self.nuisance().powi(2).clamp(0.4, 30.0) * caution
    }

    /// The limit at which the wait and the chance of a needless question together cost least.
    fn cheapest(&self, context: &Context, bounds: &Bounds, price: f32) -> i32 {
        let (inputs, count) = (context.inputs(), self.networks.len() as f32);
        let (begun, exposures): (Vec<_>, Vec<_>) = self.networks.iter().map(|network| network.begin(&inputs)).unzip();
        let exposure = exposures.iter().sum::<f32>() / count;
        let (mut outlasts, mut best) = (vec![1.0; begun.len()], (f32::INFINITY, bounds.longest));
        for (step, &minutes) in EDGES[1..].iter().enumerate() {
            let waiting = exposure * minutes as f32;
            if waiting >= best.0 || EDGES[step] >= bounds.longest {
                break;
            }
            let inputs = context.step(step);
            for ((network, begun), outlasts) in self.networks.iter().zip(&begun).zip(&mut outlasts) {
                *outlasts *= 1.0 - network.advance(begun, &inputs).2;
            }
            let cost = waiting + price * outlasts.iter().sum::<f32>() / count;
            if minutes >= bounds.shortest && cost < best.0 {
                best = (cost, minutes);
            }
        }
        best.1
    }

    fn choose(&self, context: &Context, view: &View, bounds: &Bounds, sensitivity: Sensitivity) -> (i32, Rule) {
        let share = if self.is_off_mats && bounds.asleep.start <= 2 * HOUR { OFF_MATS_BY_NIGHT } else { 1.0 };
        let cheapest = self.cheapest(context, bounds, self.price(sensitivity) * share);
        // She may be in a room that cannot be seen, for as long as she tends to stay there.
        let unseen: f32 = view.unseen.iter().filter(|r| !r.is_outside_door()).map(|&r| self.habits.share(r)).sum();
        let minutes = (cheapest + (unseen * 8.0 * HOUR as f32) as i32).min(bounds.longest);
        let minutes = self.longest_while_up(context, view, bounds).map_or(minutes, |longest| minutes.min(longest));
        let minutes = self.longest_inside_the_door(view, bounds).map_or(minutes, |longest| minutes.min(longest));
        let rule = if is_outing(view.signals) && view.sight == Sight::Motion {
            Rule::Outing
        } else if minutes == bounds.longest {
            Rule::Ceiling
        } else if self.is_learning() {
            Rule::Cautious
        } else {
            Rule::Stillness
        };
        (minutes, rule)
    }

    /// What each setting would have meant for the signals at `indices`. While networks are being fitted, nothing.
    pub(crate) fn try_settings(&self, view: &View, indices: Range<usize>) -> BTreeMap<Sensitivity, Trial> {
        if self.networks.is_empty() {
            return BTreeMap::new();
        }
        let hour = |index: usize| view.signals[index].at.0 / 3600;
        let hourly: Vec<usize> = indices.clone().filter(|&n| n == indices.start || hour(n) != hour(n - 1)).collect();
        let long: Vec<_> = silences(view, indices).collect();
        let trial = |&sensitivity: &Sensitivity| {
            let limit = |index| self.limit(&view.after(index), sensitivity).map_or(0, |limit| limit.minutes);
            let questions = long.iter().filter(|(index, silence)| i32::from(silence.minutes) >= limit(*index)).count();
            let mean_limit = hourly.iter().map(|&index| limit(index)).sum::<i32>() / hourly.len().max(1) as i32;
            (sensitivity, Trial { questions: questions as u16, mean_limit: mean_limit as u16 })
        };
        Sensitivity::ALL.iter().map(trial).collect()
    }
}

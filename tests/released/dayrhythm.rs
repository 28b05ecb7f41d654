use std::collections::BTreeMap;

use dayrhythm::*;

struct Outsider;
fn baseline_fields(it: &Baseline) {
    let Baseline { median, spread } = it;
}
fn clock_time_fields(ClockTime(_): ClockTime) {}
fn clock_time_new(a: i32, b: i32) -> ClockTime {
    ClockTime::new(a, b)
}
fn clock_time_hour(it: ClockTime) -> i32 {
    ClockTime::hour(it)
}
fn clock_time_minute(it: ClockTime) -> i32 {
    ClockTime::minute(it)
}
const _: () = {
    let _ = &ClockTime::DAY_START;
};
fn date_fields(Date(_): Date) {}
fn date_next(it: Date) -> Date {
    Date::next(it)
}
fn date_previous(it: Date) -> Date {
    Date::previous(it)
}
fn date_is_weekend(it: Date) -> bool {
    Date::is_weekend(it)
}
fn day_fields(it: &Day) {
    let Day { date, markers, up_and_about, counts, silences, trials } = it;
}
fn day_markers_so_far(a: Date, b: &View, c: Instant) -> BTreeMap<Marker, i32> {
    Day::markers_so_far(a, b, c)
}
fn day_hourly(it: &Day) -> [u16; 24] {
    Day::hourly(it)
}
fn deviation_fields(it: &Deviation) {
    let Deviation { marker, seen, usual, severity, .. } = it;
}
fn fixed_offset_fields(FixedOffset(_): FixedOffset) {}
const _: () = {
    let _ = &FixedOffset::UTC;
};
fn instant_fields(Instant(_): Instant) {}
fn instant_plus_minutes(it: Instant, b: i32) -> Instant {
    Instant::plus_minutes(it, b)
}
fn instant_minutes_since(it: Instant, b: Instant) -> i32 {
    Instant::minutes_since(it, b)
}
fn limit_fields(it: &Limit) {
    let Limit { since, time, room, minutes, rule, .. } = it;
}
fn limit_ask_at(it: &Limit) -> Instant {
    Limit::ask_at(it)
}
fn rhythm_deviations(it: &Rhythm, b: &View, c: Instant) -> Vec<Deviation> {
    Rhythm::deviations(it, b, c)
}
fn rhythm_deviations_of(it: &Rhythm, b: &Day) -> Vec<Deviation> {
    Rhythm::deviations_of(it, b)
}
fn rhythm_kept_to_bed_at(it: &Rhythm, b: &View, c: Instant) -> Option<Instant> {
    Rhythm::kept_to_bed_at(it, b, c)
}
fn rhythm_assume(it: &mut Rhythm, b: UsualHours) {
    Rhythm::assume(it, b)
}
fn rhythm_summarise(it: &Rhythm, b: Date, c: &View) -> Day {
    Rhythm::summarise(it, b, c)
}
fn rhythm_learn(it: &mut Rhythm, b: &Day, c: &dyn Zone) {
    Rhythm::learn(it, b, c)
}
fn rhythm_days_learned(it: &Rhythm) -> usize {
    Rhythm::days_learned(it)
}
fn rhythm_is_learning(it: &Rhythm) -> bool {
    Rhythm::is_learning(it)
}
fn rhythm_history(it: &Rhythm, b: Marker) -> impl Iterator<Item = (Date, Option<i32>)> {
    Rhythm::history(it, b)
}
fn rhythm_baseline(it: &Rhythm, b: Marker, c: Date) -> Option<Baseline> {
    Rhythm::baseline(it, b, c)
}
fn rhythm_trial(it: &Rhythm, b: Sensitivity) -> (Trial, usize) {
    Rhythm::trial(it, b)
}
fn rhythm_limit(it: &Rhythm, b: &View, c: Sensitivity) -> Option<Limit> {
    Rhythm::limit(it, b, c)
}
fn rhythm_limit_from(it: &Rhythm, b: Instant, c: i32, d: &View, e: Sensitivity) -> Limit {
    Rhythm::limit_from(it, b, c, d, e)
}
fn seen_variants(it: Seen) {
    let (Seen::Value(..) | Seen::NotBy(..)) = it;
}
fn severity_variants(it: Severity) {
    let (Severity::WorthNoting | Severity::Concerning) = it;
}
fn sight_variants(it: Sight) {
    let (Sight::Motion | Sight::Contacts | Sight::Sparse) = it;
}
fn signal_fields(it: &Signal) {
    let Signal { at, room, kind } = it;
}
fn signal_motion(a: Instant, b: Room) -> Signal {
    Signal::motion(a, b)
}
fn silence_fields(it: &Silence) {
    let Silence { start, minutes, room } = it;
}
const _: () = {
    let _ = &Silence::SHORTEST;
};
fn trial_fields(it: &Trial) {
    let Trial { questions, mean_limit } = it;
}
use dayrhythm::UnknownName as _;
fn usual_hours_fields(it: &UsualHours) {
    let UsualHours { waking, bedtime } = it;
}
fn view_fields(it: &View<'_>) {
    let View { signals, zone, sight, unseen, watched_since, .. } = it;
}
fn view_new<'a>(a: &'a [Signal], b: &'a dyn Zone) -> View<'a> {
    View::new(a, b)
}
const _: () = {
    let _ = &View::CONTEXT_HOURS;
};
impl Zone for Outsider {
    fn offset(&self, at: Instant) -> i32 {
        unreachable!()
    }
}
fn call_is_outing(a: &[Signal]) -> bool {
    dayrhythm::is_outing(a)
}
fn call_round_minutes(a: i32) -> i32 {
    dayrhythm::round_minutes(a)
}
fn room_variants(it: Room) -> &'static str {
    let _ = (
        matches!(
            it,
            Room::Bedroom
                | Room::Bathroom
                | Room::Kitchen
                | Room::Living
                | Room::Dining
                | Room::Hall
                | Room::Office
                | Room::FrontDoor
                | Room::BackDoor
                | Room::Other
        ),
        Room::ALL,
    );
    it.name()
}
const _: () = {
    let _ = Room::is_outside_door;
};
const _: () = {
    let _ = Room::is_daytime;
};
fn signalkind_variants(it: SignalKind) -> &'static str {
    let _ = (matches!(it, SignalKind::Motion | SignalKind::Open | SignalKind::Close), SignalKind::ALL);
    it.name()
}
fn marker_variants(it: Marker) -> &'static str {
    let _ = (
        matches!(
            it,
            Marker::Waking
                | Marker::Kitchen
                | Marker::GoingOut
                | Marker::NightTrips
                | Marker::LongestStillness
                | Marker::LastMovement
                | Marker::Activity
        ),
        Marker::ALL,
    );
    it.name()
}
const _: () = {
    let _ = Marker::is_time;
};
const _: () = {
    let _ = Marker::cap;
};
fn sensitivity_variants(it: Sensitivity) -> &'static str {
    let _ = (matches!(it, Sensitivity::Relaxed | Sensitivity::Balanced | Sensitivity::Watchful), Sensitivity::ALL);
    it.name()
}
fn rule_variants(it: Rule) -> &'static str {
    let _ = (
        matches!(
            it,
            Rule::Stillness | Rule::Cautious | Rule::Ceiling | Rule::Outing | Rule::NightDoor | Rule::NightBathroom
        ),
        Rule::ALL,
    );
    it.name()
}
use dayrhythm::fitting::{CONTEXT, EDGES, FIRST, Network, SECOND, STEP, inputs, rhythm_with};

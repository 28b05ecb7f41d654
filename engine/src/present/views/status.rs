//! "Is she all right?"

use dayrhythm::Marker;
use schemars::JsonSchema;
use serde::Serialize;

use super::Told;
use crate::{
    base::{Span, Timestamp},
    home::{
        people::{
            circle::{Level, MemberId},
            rights::Right,
        },
        safety::{
            alerts, back_by, climate,
            hazards::{self, Hazard},
            homecoming, pause,
            reason::Reason,
            stillness,
        },
        sensing::{cover, missed, scene::Scene},
    },
    present::wording::{self, Voice, join, say},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Usual,
    WorthNoting,
    NeedsAttention,
    Away,
    Paused,
    Unknown,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Status {
    pub state: State,
    pub resident: String,
    /// The first sentence of the summary.
    pub headline: String,
    /// The rest of it.
    pub reasons: Vec<String>,
    pub last_seen_at: Option<String>,
    pub last_room: Option<String>,
    /// Whether too few of her days are known to say what is usual.
    pub learning: bool,
    /// The open alert's id, for acknowledge_alert.
    pub alert: Option<String>,
    /// The alert is for smoke or gas, and her saying that she is fine does not end it.
    pub must_get_out: bool,
    /// The id of the pause, for resume_watch.
    pub pause: Option<String>,
    /// That pause has no end, and lasts until she is home.
    pub open_ended: bool,
    /// During a pause: the watch is about to resume, unless keep_paused says that it is not her.
    pub someone_came_in: bool,
    /// That question's id, for keep_paused.
    pub homecoming: Option<String>,
    /// When her guests are to leave, for those who can change that.
    pub guests_until: Option<String>,
    /// That she cannot be asked, or that someone cannot be alerted, for want of a channel.
    pub warnings: Vec<String>,
}

/// That the watch is off or blind, and why.
pub(crate) fn lapse(voice: &Voice, scene: &Scene) -> Option<(State, String, Vec<String>)> {
    let home = voice.home;
    if home.erasure.has_stopped_care() {
        return Some((State::Paused, say!(voice, "status-stopped"), Vec::new()));
    }
    if let Some(pause) = home.pause.current {
        let headline = match pause.end {
            Span::OPEN => say!(voice, "status-open-ended"),
            end => say!(voice, "status-paused", until = voice.moment(end)),
        };
        return Some((State::Paused, headline, Vec::from_iter(came_in(voice))));
    }
    if home.sensors.watching_since.is_none() || home.sensors.iter().all(|(_, sensor)| sensor.room().is_none()) {
        return Some((State::Unknown, say!(voice, "status-no-sensors"), wording::link_trouble(voice)));
    }
    scene.blind_since().map(|_| (State::Unknown, say!(voice, "status-blind"), wording::link_trouble(voice)))
}

fn judge(voice: &Voice, scene: &Scene) -> (State, String, Vec<String>) {
    let home = voice.home;
    let alone = |state, sentence: &str| (state, say!(voice, sentence), Vec::new());
    if let Some(alert) = alerts::open(home) {
        let escape =
            Some(wording::escape(voice, alert.reasons.iter().filter_map(Reason::hazard))).filter(|how| !how.is_empty());
        let reasons = wording::reasons(voice, &alert.reasons)
            .into_iter()
            .chain(escape)
            .chain([super::alerts::progress(voice, alert)]);
        return (State::NeedsAttention, say!(voice, "status-alert"), reasons.collect());
    }
    if let Some(lapse) = lapse(voice, scene) {
        return lapse;
    }
    let is_watched_silence = scene.last_activity().is_some_and(|last| last >= scene.watched_since(home, Span::OPEN));
    let Some(limit) = stillness::limit(home, scene).filter(|_| is_watched_silence) else {
        return alone(State::Unknown, "status-not-seen");
    };
    let guests = home.guests_until(voice.now);
    if let Some(until) = guests.filter(|_| voice.level >= Level::Rhythm || voice.may(Right::Arrange)) {
        return (State::Unknown, say!(voice, "status-guests", until = voice.moment(until)), Vec::new());
    }
    if guests.is_some() || scene.visits.iter().any(|visit| visit.contains(voice.now)) {
        return alone(
            State::Unknown,
            if voice.level >= Level::Rhythm { "status-visitor" } else { "status-cannot-tell" },
        );
    }

    let unseen = scene.unseen_since(home.zone().day_start(home.zone().rhythm_day(voice.now)));
    let deviations = home.days.rhythm.deviations(&scene.view(home, &unseen, Span::OPEN), voice.now.instant());
    let appointment = stillness::appointment(home, scene).filter(|(_, back_by)| voice.now < *back_by);
    let is_overdue = limit.due() <= voice.now && appointment.is_none();
    let is_out = scene.has_left(voice.now);
    let silence = is_overdue.then_some(Reason::Silence(limit));
    let found: Vec<_> =
        silence.into_iter().chain(deviations.iter().map(|&deviation| Reason::Marker(deviation.into()))).collect();
    let reasons: Vec<_> = wording::reasons(voice, &found).into_iter().take(3).collect();
    match () {
        // That the house is empty is more than "all is well or not".
        () if is_out && !is_overdue && voice.level >= Level::Rhythm => {
            let known = appointment.filter(|(one, _)| home.may_see_plan(voice.reader, one));
            let why = known.map(|(one, _)| say!(voice, "day-appointments", plans = voice.occasion(&one)));
            (
                State::Away,
                say!(voice, "status-away", since = voice.moment(limit.since)),
                why.into_iter().chain(reasons).collect(),
            )
        }
        () if !found.is_empty() => (State::WorthNoting, say!(voice, "status-different"), reasons),
        () => (State::Usual, say!(voice, "status-usual"), usual_day(voice, scene, &unseen)),
    }
}

/// Only those who were asked whether she is home are told that someone is.
fn came_in(voice: &Voice) -> Option<String> {
    let at = voice.moment(voice.home.pause.resume_at.filter(|_| voice.may(Right::Arrange))?);
    Some(say!(voice, if voice.is_hers() { "notice-back" } else { "notice-is-she-home" }, at = at))
}

fn usual_day(voice: &Voice, scene: &Scene, unseen: &[dayrhythm::Room]) -> Vec<String> {
    let (Some(last), true) = (scene.activity.last(), voice.level >= Level::Rhythm) else { return Vec::new() };
    let (home, at) = (voice.home, voice.moment(Timestamp::of(last.at)));
    let today = dayrhythm::Day::markers_so_far(
        home.zone().rhythm_day(voice.now),
        &scene.view(home, unseen, Span::OPEN),
        voice.now.instant(),
    );
    let waking = today.get(&Marker::Waking).filter(|_| super::sleep::morning_was_seen(voice, scene));
    let waking =
        waking.map(|&time| say!(voice, "seen-waking", seen = wording::marker_value(voice, Marker::Waking, time)));
    let seen = match voice.level {
        Level::Rooms => say!(voice, "status-last-room", at = at, place = wording::place(voice, last.room)),
        _ => say!(voice, "status-last", at = at),
    };
    waking.into_iter().chain([seen]).collect()
}

/// What family has been sent notices of, and would not expect to find called usual.
fn noticed(voice: &Voice, scene: &Scene) -> Vec<String> {
    let (home, reader) = (voice.home, voice.reader.member());
    let is_family =
        reader.is_some_and(|id| home.at_hand(voice.now).contains(&id) || home.circle.family().contains(&id));
    let unwell = home.check_ins.told_unwell.filter(|_| is_family).map(|at| Reason::Unwell { at });
    let spell = climate::told(home, scene, voice.now, voice.is_hers()).filter(|_| is_family || voice.is_hers());
    let others = spell.map(|spell| wording::spell(voice, &spell)).into_iter().chain(sounding(voice));
    wording::reasons(voice, unwell.as_slice()).into_iter().chain(others).collect()
}

fn sounding(voice: &Voice) -> Vec<String> {
    let home = voice.home;
    if voice.reader.member().is_some_and(|id| {
        !cover::everyone_concerned(home, voice.now).contains(&id) && !home.circle.family().contains(&id)
    }) {
        return Vec::new();
    }
    let in_test = home.sensor_test.running(voice.now).map(|test| test.sensor);
    // Burnt toast tells nobody.
    let is_private = |hazard| hazard == Hazard::Smoke && !voice.is_hers() && home.hazards.private_smoke().is_some();
    let told =
        home.hazards.sounding(voice.now).filter(|&(sensor, hazard, _)| Some(sensor) != in_test && !is_private(hazard));
    told.map(|(sensor, hazard, at)| {
        say!(voice, "status-hazard", at = voice.moment(at), notice = wording::hazard(voice, sensor, hazard))
    })
    .collect()
}

/// Whoever looks after an alert should not find it forgotten.
fn ended_today(voice: &Voice) -> Option<String> {
    let alert = voice.home.alerts.0.last()?;
    let (_, at) = alert.ended?;
    let zone = voice.home.zone();
    (zone.rhythm_day(at) == zone.rhythm_day(voice.now))
        .then(|| join([say!(voice, "status-alert-ended"), wording::life::ending(voice, alert)]))
}

pub(crate) fn status(voice: &Voice, scene: &Scene) -> Told<Status> {
    let home = voice.home;
    let (mut state, mut headline, mut reasons) = judge(voice, scene);
    let missed = super::alerts::missed_doses(voice).pop().filter(|(_, alert)| alert.state == super::AlertState::Open);
    let mut told = missed.map(|(_, alert)| alert.reasons).unwrap_or_default();
    told.extend(noticed(voice, scene));
    told.extend(wording::life::may_be_in_hospital(voice).filter(|_| ended_today(voice).is_some()));
    if !told.is_empty() && state != State::NeedsAttention {
        if state == State::Usual {
            (state, headline) = (State::WorthNoting, say!(voice, "status-different"));
        }
        reasons.extend(told);
    }
    reasons.extend(ended_today(voice));
    reasons.extend(missed::lately(home, voice.now).map(|span| wording::missed::in_status(voice, span)));
    let back_by = back_by::due(home, scene).filter(|&by| voice.is_hers() && voice.now < by);
    reasons.extend(back_by.map(|by| say!(voice, "status-back-by", at = voice.moment(by))));
    let learning = home.days.rhythm.is_learning();
    if matches!(state, State::Usual | State::WorthNoting | State::Away) {
        let mut troubled: Vec<_> =
            cover::present(home, scene, voice.now).into_iter().map(|(sensor, ..)| sensor).collect();
        troubled.dedup();
        reasons.extend((!troubled.is_empty()).then(|| say!(voice, "sensor-troubled", count = troubled.len())));
        reasons.extend(learning.then(|| say!(voice, "status-learning")));
    }
    // During a pause she has asked not to be watched.
    let last = scene.activity.last().filter(|_| voice.level >= Level::Rhythm && state != State::Paused);
    // Before the watch began, it was whoever put the sensors up.
    let last = last.filter(|last| home.sensors.watching_since.is_some_and(|since| Timestamp::of(last.at) >= since));
    let status = Status {
        state,
        resident: home.circle.name(MemberId::RESIDENT).to_owned(),
        last_seen_at: last.map(|last| home.zone().rfc3339(Timestamp::of(last.at))),
        last_room: last.filter(|_| voice.level == Level::Rooms).map(|last| last.room.to_string()),
        headline: headline.clone(),
        reasons: reasons.clone(),
        learning,
        alert: alerts::open(home).map(|alert| home.alert_id(alert.id)),
        must_get_out: hazards::holding_alert(home, voice.now).is_some(),
        pause: pause::id(home),
        open_ended: home.pause.is_open_ended(),
        someone_came_in: came_in(voice).is_some(),
        homecoming: came_in(voice).and(homecoming::id(home)),
        guests_until: home
            .guests_until(voice.now)
            .filter(|_| voice.may(Right::Arrange))
            .map(|at| home.zone().rfc3339(at)),
        warnings: wording::unreachable(voice),
    };
    // Whoever asks how she is should hear if she could not be asked.
    let cannot_ask = home.channels_of(MemberId::RESIDENT).is_empty().then(|| say!(voice, "status-cannot-ask"));
    (join([headline].into_iter().chain(reasons).chain(cannot_ask)), status)
}

pub(crate) fn daily_note(voice: &Voice) -> String {
    status(voice, &Scene::of(voice.home, voice.now)).0
}

//! Where she is, who does what, and how an alert turned out.

use super::{Voice, join, say};
use crate::{
    base::{Span, Timestamp},
    home::{
        daily::journal,
        people::{
            circle::MemberId,
            manager::Change,
            rights::{Actor, Right},
            rota::Readiness,
        },
        safety::{
            alerts::{self, Alert, AlertId, Ending},
            outcome,
        },
        sensing::{kinds::SensorKind, visits::Attendance},
    },
};

pub(super) fn paused(voice: &Voice, by: Actor, until: Timestamp) -> String {
    let has_alarms =
        voice.home.sensors.iter().any(|(_, one)| !one.hazards.is_empty() || one.kind == SensorKind::HelpButton);
    let alarms = has_alarms.then(|| say!(voice, "notice-paused-alarms"));
    if until == Span::OPEN {
        let lead = say!(voice, "notice-open-ended", by = voice.actor(by));
        return join([lead, say!(voice, "open-ended-how")].into_iter().chain(alarms));
    }
    let sentence = if by == Actor::RESIDENT { "notice-paused-own" } else { "notice-paused" };
    let minds_doses = !voice.is_hers() && voice.may(Right::Medicines) && voice.home.medicines.iter().next().is_some();
    let doses = minds_doses.then(|| say!(voice, "notice-paused-doses"));
    join(
        [say!(voice, sentence, by = voice.actor(by), until = voice.moment(until))]
            .into_iter()
            .chain(alarms)
            .chain(doses),
    )
}

pub(crate) fn guests(voice: &Voice, until: Option<Timestamp>) -> String {
    until.map_or_else(
        || say!(voice, "notice-guests-gone"),
        |until| say!(voice, "notice-guests", until = voice.moment(until)),
    )
}

/// The old address would send help to the wrong house.
pub(crate) fn moved(voice: &Voice) -> String {
    let address = voice.home.profile.address.as_ref().map(|address| say!(voice, "moved-address", address = address));
    join([say!(voice, "notice-moved")].into_iter().chain(address).chain([say!(voice, "moved-check")]))
}

pub(crate) fn manager(voice: &Voice, member: MemberId, is_manager: bool) -> String {
    let lead =
        say!(voice, if is_manager { "notice-manager" } else { "notice-manager-ended" }, member = voice.names([member]));
    join([lead].into_iter().chain(is_manager.then(|| say!(voice, "manager-limits"))))
}

/// Empty for someone who is simply at hand.
pub(crate) fn rota(voice: &Voice, id: MemberId) -> String {
    let (home, member) = (voice.home, voice.names([id]));
    let away = home
        .away_until(id, voice.now)
        .map(|until| say!(voice, "rota-away", member = &member, until = voice.moment(until)));
    let shift = home.circle.get(id).and_then(|member| member.shift);
    let duty = shift.and_then(|shift| Some((shift.coming(home.zone().date(voice.now))?, shift.every_weeks)));
    let duty = duty.map(|(monday, every)| {
        say!(voice, "rota-duty", member = &member, monday = voice.date_with_year(monday), every = every.unwrap_or(0))
    });
    join(away.into_iter().chain(duty))
}

pub(crate) fn rota_changed(voice: &Voice, id: MemberId) -> String {
    let own = Some(rota(voice, id)).filter(|words| !words.is_empty());
    let order = voice.home.in_turn(voice.now);
    let is_nobody_near = order.iter().all(|&id| voice.home.readiness(id, voice.now) == Readiness::Away);
    join(
        [
            own.unwrap_or_else(|| say!(voice, "rota-usual", member = voice.names([id]))),
            say!(voice, "rota-order", names = voice.names(order)),
        ]
        .into_iter()
        .chain(is_nobody_near.then(|| say!(voice, "rota-all-away"))),
    )
}

pub(super) fn new_channels(voice: &Voice, change: &Change) -> String {
    let (by, ways) =
        (voice.actor(change.by), voice.list(change.added.iter().map(|one| voice.term("channel", one.kind))));
    say!(voice, if ways.is_empty() { "notice-fewer-channels" } else { "notice-new-channels" }, by = by, ways = ways)
}

pub(super) fn note(voice: &Voice, entry: &journal::Entry) -> String {
    let words = entry.text.as_ref().or(entry.who.as_ref()).cloned().unwrap_or_default();
    say!(voice, "notice-note", by = voice.actor(entry.by), words = words)
}

pub(crate) fn card_readers(voice: &Voice) -> String {
    let readers = voice.home.circle.ladder().filter(|(_, member)| member.sees_card()).map(|(id, _)| id);
    match voice.list_all(readers.map(|id| voice.names([id]))) {
        names if names.is_empty() => say!(voice, "card-nobody"),
        names => say!(voice, "card-readers", names = names),
    }
}

pub(crate) fn attendance(voice: &Voice, Attendance { arrived, left, or_at }: Attendance) -> String {
    let clock = |at| voice.clock(voice.home.zone().time(at));
    match (left, or_at) {
        (Some(left), Some(later)) => {
            say!(voice, "visit-unclear", arrived = clock(arrived), left = clock(left), later = clock(later))
        }
        (Some(left), None) => {
            say!(
                voice,
                "visit-times",
                arrived = clock(arrived),
                left = clock(left),
                minutes = (left - arrived).whole_minutes()
            )
        }
        (None, _) => say!(voice, "visit-arrived", arrived = clock(arrived)),
    }
}

/// Those of an alert's notes that the reader may hear.
pub(crate) fn notes(voice: &Voice, alert: &Alert) -> Vec<String> {
    let heard = alert.notes.iter().filter(|note| voice.home.may_hear(voice.reader, note.by, &note.what));
    heard.map(|note| voice.guarded(say!(voice, "alert-note", by = voice.actor(note.by), words = &note.what))).collect()
}

/// Nobody is told that all is clear unless someone has said so.
pub(crate) fn ending(voice: &Voice, alert: &Alert) -> String {
    let how = match (&alert.outcome, alert.ended) {
        (Some(given), _) => {
            let name = serde_json::json!(given.what);
            say!(voice, format!("ended-{}", name.as_str().unwrap_or_default()), by = voice.actor(given.by))
        }
        (None, Some((Ending::SheIsFine, _))) => say!(voice, "ended-fine"),
        (None, Some((Ending::Reached { by }, _))) => say!(voice, "ended-reached", by = voice.actor(by)),
        (None, Some((Ending::Lapsed, _))) => say!(voice, "ended-lapsed"),
        (None, None) => String::new(),
    };
    join([how].into_iter().chain(notes(voice, alert)))
}

/// What has become of the watch, now that she is in hospital.
pub(crate) fn watch_after(voice: &Voice, alert: &Alert) -> String {
    if voice.home.pause.is_open_ended() {
        return say!(voice, if alert.was_for_hospital() { "open-ended-how" } else { "still-open-ended" });
    }
    if !outcome::wants_a_pause(voice.home, alert.id, voice.now) || voice.is_hers() {
        return String::new();
    }
    say!(voice, if voice.may(Right::Arrange) { "hospital-ask" } else { "hospital-asked" })
}

/// To whoever has said what happened. They may not know that there is a newer alert.
pub(crate) fn outcome_taken(voice: &Voice, id: AlertId) -> String {
    if let Some(open) = alerts::open(voice.home) {
        return join([say!(voice, "done-outcome-earlier")].into_iter().chain(super::reasons(voice, &open.reasons)));
    }
    join(
        [say!(voice, "done-outcome")]
            .into_iter()
            .chain(voice.home.alerts.get(id).map(|alert| watch_after(voice, alert))),
    )
}

/// What the sensors show may be only the empty house.
pub(crate) fn may_be_in_hospital(voice: &Voice) -> Option<String> {
    let by = outcome::unheeded(voice.home, voice.now)?.outcome.as_ref()?.by;
    Some(say!(voice, "alert-said-hospital", by = voice.actor(by)))
}

/// Who can read an entry that has just been shared.
pub(crate) fn shared_with(voice: &Voice) -> String {
    let Some((_, entry)) = voice.home.journal.0.last() else { return String::new() };
    let readers = voice.home.circle.everyone().map(|(id, _)| Actor::Member(id));
    let readers = readers.filter(|&reader| reader != voice.reader && voice.home.may_see_entry(reader, entry));
    say!(voice, "journal-shared", names = voice.list_all(readers.map(|reader| voice.actor(reader))))
}

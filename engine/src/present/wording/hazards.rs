//! Buttons, alarms, a cold or hot home, and tests of a device.

use super::{Voice, join, place, say};
use crate::{
    base::Timestamp,
    home::{
        people::{circle::Level, rights::Right},
        safety::{
            climate::{Side, Spell},
            hazards::{self, Hazard},
        },
        sensing::sensors::SensorId,
    },
};

/// A sensor's name gives its room away.
pub(super) fn sensor_name(voice: &Voice, id: SensorId) -> String {
    let named = voice.home.sensors.get(id).filter(|_| voice.level == Level::Rooms);
    named.map_or_else(|| say!(voice, "sensor-some"), |sensor| say!(voice, "sensor-named", sensor = &sensor.name))
}

/// What a sensor reports, and what to do about it.
pub(crate) fn hazard(voice: &Voice, sensor: SensorId, hazard: Hazard) -> String {
    let notice =
        say!(voice, "notice-hazard", sensor = sensor_name(voice, sensor), trouble = voice.term("hazard", hazard));
    join([notice, what_to_do(voice, hazard)])
}

fn what_to_do(voice: &Voice, hazard: Hazard) -> String {
    let sentence = match hazard {
        _ if !hazard.is_deadly() => return String::new(),
        _ if !voice.is_hers() => "escape-others",
        Hazard::Smoke => "escape-smoke",
        Hazard::Gas => "escape-gas",
        _ => "escape-fumes",
    };
    say!(voice, sentence, number = voice.emergency_number())
}

/// What to do about any smoke or gas that the open question or alert is about.
pub(crate) fn escape(voice: &Voice, about: impl Iterator<Item = Hazard>) -> String {
    let home = voice.home;
    let goes_on = |hazard: &Hazard| {
        home.hazards.is_sounding(*hazard, voice.now) || hazards::holding_alert(home, voice.now) == Some(*hazard)
    };
    // Gas asks the most of her.
    let worst = about
        .filter(|hazard| hazard.is_deadly())
        .filter(goes_on)
        .max_by_key(|&hazard| (hazard == Hazard::Gas, hazard != Hazard::Smoke));
    worst.map(|hazard| what_to_do(voice, hazard)).unwrap_or_default()
}

/// An alert can end while its alarm goes on.
pub(super) fn still_sounding(voice: &Voice, about: impl Iterator<Item = Hazard>) -> String {
    let mut about = about.filter(|hazard| hazard.is_deadly() && voice.home.hazards.is_sounding(*hazard, voice.now));
    join(about.next().into_iter().flat_map(|hazard| [say!(voice, "notice-still-sounding"), what_to_do(voice, hazard)]))
}

pub(super) fn reason(voice: &Voice, hazard: Hazard, sensor: SensorId, at: Timestamp) -> String {
    let sentence = match hazard {
        Hazard::Button => "reason-button",
        Hazard::Fall => "reason-fall",
        Hazard::Smoke => "reason-smoke",
        Hazard::Gas => "reason-gas",
        Hazard::CarbonMonoxide => "reason-carbon-monoxide",
        _ => return self::hazard(voice, sensor, hazard),
    };
    let timed = u8::from(voice.level >= Level::Rhythm);
    let which =
        (voice.level == Level::Rooms && hazard != Hazard::Button).then(|| voice.home.sensors.get(sensor)).flatten();
    let which = which.map(|sensor| match sensor.whereabouts() {
        Some(room) => say!(voice, "reason-where", place = place(voice, room)),
        None => say!(voice, "reason-which", sensor = &sensor.name),
    });
    join([say!(voice, sentence, timed = timed, at = voice.moment(at))].into_iter().chain(which))
}

/// "16 °C (61 °F)".
pub(crate) fn degrees(voice: &Voice, celsius: f64) -> String {
    let fahrenheit = format!("{:.0}", celsius * 1.8 + 32.0);
    say!(voice, "word-degrees", celsius = celsius.to_string(), fahrenheit = fahrenheit)
}

pub(crate) fn spell(voice: &Voice, spell: &Spell) -> String {
    let place = if voice.level == Level::Rooms { place(voice, spell.room) } else { say!(voice, "place-home") };
    let sentence = if spell.side == Side::Cold { "reason-cold" } else { "reason-hot" };
    let (timed, since) = (u8::from(voice.level >= Level::Rhythm), voice.moment(spell.since));
    say!(voice, sentence, degrees = degrees(voice, spell.celsius), place = place, timed = timed, since = since)
}

pub(super) fn climate(voice: &Voice, spell: &Spell) -> String {
    join([self::spell(voice, spell), what_to_do_about(voice, spell)])
}

pub(super) fn what_to_do_about(voice: &Voice, spell: &Spell) -> String {
    let next = match spell.side {
        _ if !voice.is_hers() => "notice-climate-family",
        Side::Cold => "notice-cold",
        Side::Hot => "notice-hot",
    };
    say!(voice, next)
}

/// Whoever may test a device may know its name.
pub(crate) fn tested(voice: &Voice, id: SensorId, is_heard: bool) -> String {
    let named = voice.home.sensors.get(id).filter(|_| voice.may(Right::PlaceSensors));
    let sensor =
        named.map_or_else(|| sensor_name(voice, id), |sensor| say!(voice, "sensor-named", sensor = &sensor.name));
    say!(voice, if is_heard { "notice-tested" } else { "notice-untested" }, sensor = sensor)
}

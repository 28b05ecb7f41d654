//! What is still missing for her to be safe, the gravest first. It names no room and no sensor.

use crate::{
    home::{
        Home,
        people::{channel::Channel, circle::MemberId, drill::Arrival, rights::Right, ways::Ways},
        safety::{hazards::Hazard, ladder},
        sensing::{kinds::SensorKind, scene::Scene, sensors::Sensor},
    },
    present::wording::{self, Voice, say},
};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Missing {
    pub words: String,
    /// The page on which it is mended, if the reader may mend it.
    pub page: Option<&'static str>,
}

fn sensors(voice: &Voice, scene: &Scene) -> Vec<String> {
    let present = voice.home.sensors.iter().filter(|(id, _)| !scene.condition(*id).removed).map(|(_, sensor)| sensor);
    let unplaced = present.clone().filter(|sensor| sensor.is_unplaced()).count();
    let mut missing = wording::link_trouble(voice);
    if unplaced > 0 {
        missing.push(say!(voice, "sensor-unplaced", count = unplaced));
    } else if present.clone().all(|sensor| sensor.room().is_none()) {
        missing.push(say!(voice, "missing-sensors"));
    }
    missing
}

/// Whether every alert goes by such channels alone.
fn reachable_only_by(home: &Home, is_such: impl Fn(&Channel) -> bool) -> bool {
    let mut channels = ladder::reachable(home).flat_map(|id| home.channels_of(id)).peekable();
    channels.peek().is_some() && channels.all(is_such)
}

/// Those with a channel that the server no longer sends by, or whose link has been ended.
fn cut_off(voice: &Voice, ways: &Ways) -> Option<String> {
    let circle = &voice.home.circle;
    let is_cut_off = |&member: &MemberId| circle.channels(member).any(|(id, _)| ways.back(id).is_none());
    let names = voice.names(circle.everyone().map(|(id, _)| id).filter(is_cut_off));
    (!names.is_empty()).then(|| say!(voice, "missing-service", names = names))
}

fn channels(voice: &Voice, ways: &Ways) -> Vec<String> {
    let home = voice.home;
    let mut missing = wording::unreachable(voice);
    missing.extend(cut_off(voice, ways));
    missing.extend(wording::unheard(voice, ways));
    if home.circle.others().is_empty() {
        missing.push(say!(voice, "missing-circle"));
    }
    if reachable_only_by(home, |channel| channel.kind.is_a_chat()) {
        missing.push(say!(voice, "missing-loud-way"));
    }
    if reachable_only_by(home, |channel| channel.kind.is_an_entity()) {
        missing.push(say!(voice, "missing-second-way"));
    }
    missing
}

fn drill(voice: &Voice) -> Option<String> {
    let home = voice.home;
    let is_proven = |member: MemberId| {
        let confirmed = home.drill.results.iter().filter(|test| test.arrival == Arrival::Confirmed);
        home.circle.channels(member).any(|(id, _)| confirmed.clone().any(|test| test.channel == id))
    };
    let everyone = home.circle.everyone().map(|(id, _)| id);
    let names = voice.names(everyone.filter(|&id| !home.channels_of(id).is_empty() && !is_proven(id)));
    (!names.is_empty()).then(|| say!(voice, "missing-drill", names = names))
}

fn details(voice: &Voice) -> Option<String> {
    let profile = &voice.home.profile;
    (profile.address.is_none() || profile.emergency_number.is_none()).then(|| say!(voice, "missing-details"))
}

fn button(voice: &Voice, scene: &Scene) -> Option<String> {
    let calls_for_help = |one: &Sensor| one.kind == SensorKind::HelpButton || one.hazards.contains(&Hazard::Button);
    let has_one = voice.home.sensors.iter().any(|(id, one)| calls_for_help(one) && !scene.condition(id).removed);
    (!has_one).then(|| say!(voice, "missing-button"))
}

pub(crate) fn missing(voice: &Voice, scene: &Scene, ways: &Ways) -> Vec<Missing> {
    let on = |page, right, all: Vec<String>| {
        let page = voice.may(right).then_some(page);
        all.into_iter().map(move |words| Missing { words, page })
    };
    if !voice.may(Right::Arrange) {
        return on("circle", Right::Look, wording::unreachable(voice)).collect();
    }
    on("circle", Right::Look, channels(voice, ways))
        .chain(on("sensors", Right::PlaceSensors, sensors(voice, scene)))
        .chain(on("drill", Right::Arrange, Vec::from_iter(drill(voice))))
        .chain(on("settings", Right::Manage, Vec::from_iter(details(voice))))
        .chain(on("sensors", Right::PlaceSensors, Vec::from_iter(button(voice, scene))))
        .collect()
}

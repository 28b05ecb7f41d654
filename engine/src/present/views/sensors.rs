//! The sensors, and whether they work. Their names give the rooms away, so below `rooms` there are
//! only counts, unless the reader is setting the home up.

use schemars::JsonSchema;
use serde::Serialize;
use time::Duration;

use super::{Told, abilities};
use crate::{
    home::{
        people::{
            circle::Level,
            rights::{Actor, Right},
        },
        safety::hazards::Hazard,
        sensing::{
            cover::{self, Trouble},
            kinds::{Purpose, SensorKind},
            links::{Link, LinkState, Source},
            scene::Scene,
            sensors::{self, SensorId},
        },
    },
    present::wording::{self, Voice, join, say},
};

/// For how long the outcome of a test is shown.
const TEST_SHOWN: Duration = Duration::minutes(30);

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sensors {
    /// Of those that are in use.
    pub total: usize,
    pub working: usize,
    /// Sensors that have no room yet, and so count for nothing.
    pub unplaced: usize,
    pub sensors: Vec<Sensor>,
    /// What these sensors can and cannot notice.
    pub cover: Vec<String>,
    /// The one device that would help most.
    pub best_next: Option<String>,
    /// What is wrong with a broker, a bridge or Home Assistant.
    pub link_trouble: Vec<String>,
    /// For a reader who cannot set sensors up: who can.
    pub who_can_help: Option<String>,
    /// Only for the page of whoever manages the home.
    #[serde(skip)]
    pub links: Vec<LinkLine>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LinkLine {
    pub source: Source,
    /// Its topics or its address. `None` where the account is only an id.
    pub account: Option<String>,
    pub state: Option<LinkState>,
    /// How it stands, in words.
    pub words: String,
    pub days_recalled: Option<usize>,
}

/// `undecided` counts for nothing until a person says what it is. `attention` is a lamp or chime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SensorUse {
    InUse,
    Undecided,
    Attention,
    NotUnderstood,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sensor {
    pub name: String,
    pub kind: SensorKind,
    pub room: Option<String>,
    pub working: bool,
    pub trouble: Option<String>,
    pub last_active_at: Option<String>,
    pub usage: SensorUse,
    /// What it is, in words.
    pub what: String,
    /// Those that it is relied on to report.
    pub hazards: Vec<Hazard>,
    /// What a person must still say before it counts.
    pub needs: Option<String>,
    /// The kinds that place_sensor takes for it.
    pub choices: Vec<SensorKind>,
    /// Each of these three is given only where place_sensor can set it.
    pub pet_proof: Option<bool>,
    pub reversed: Option<bool>,
    pub draws_attention: Option<bool>,
    /// How its test is going, or how it went.
    pub test: Option<String>,
}

fn usage(sensor: &sensors::Sensor) -> SensorUse {
    match sensor.kind {
        kind if !kind.is_spare() || !sensor.hazards.is_empty() => SensorUse::InUse,
        SensorKind::NotUnderstood => SensorUse::NotUnderstood,
        kind if kind.purpose() == Purpose::Cues => SensorUse::Attention,
        _ => SensorUse::Undecided,
    }
}

fn what(voice: &Voice, sensor: &sensors::Sensor) -> String {
    if sensor.kind == SensorKind::Button && !sensor.hazards.is_empty() {
        return say!(voice, "kind-with-help-key");
    }
    if sensor.kind != SensorKind::Alarm || sensor.hazards.is_empty() {
        return voice.term("kind", sensor.kind);
    }
    say!(
        voice,
        "kind-alarm-for",
        hazards = voice.list_all(sensor.hazards.iter().map(|hazard| voice.term("alarm", hazard)))
    )
}

fn needs(voice: &Voice, sensor: &sensors::Sensor) -> Option<String> {
    let sentence = match sensor.kind {
        SensorKind::Button if sensor.hazards.is_empty() => "needs-button",
        SensorKind::Plug => "needs-plug",
        SensorKind::Tracker => "needs-tracker",
        SensorKind::Unassigned => "needs-kind",
        _ if sensor.is_unplaced() => "needs-room",
        _ if sensor.room().is_some() && voice.home.is_suspect(sensor) => "needs-pet-proof",
        _ => return None,
    };
    Some(say!(voice, sentence))
}

/// What to do now, in a test that is running.
pub(crate) fn test(voice: &Voice, id: SensorId) -> Option<String> {
    let home = voice.home;
    let test = home.sensor_test.0.filter(|test| test.sensor == id && voice.now - test.until < TEST_SHOWN)?;
    let is_running = home.sensor_test.running(voice.now).is_some();
    if home.sensors.get(id)?.kind.purpose() == Purpose::Cues {
        return is_running.then(|| say!(voice, "test-cue"));
    }
    if is_running && !test.is_heard {
        return Some(say!(voice, "test-running", until = voice.moment(test.until)));
    }
    Some(wording::tested(voice, id, test.is_heard))
}

fn sensor(voice: &Voice, scene: &Scene, id: SensorId, sensor: &sensors::Sensor, trouble: Option<Trouble>) -> Sensor {
    let home = voice.home;
    let may_see_times = voice.is_hers() || voice.level == Level::Rooms && home.is_watched();
    let can_be_tripped = home.profile.pets && (sensor.kind.watches_a_room() || sensor.kind.is_mat());
    Sensor {
        name: sensor.name.clone(),
        kind: sensor.kind,
        room: sensor.place.map(|place| place.to_string()).or(sensor.whereabouts().map(|room| room.to_string())),
        working: scene.is_working(id) && trouble.is_none_or(|trouble| trouble == Trouble::LowBattery),
        trouble: trouble
            .or((!scene.is_working(id)).then_some(Trouble::Offline))
            .map(|trouble| wording::trouble(voice, sensor, trouble)),
        last_active_at: scene.condition(id).last_active.filter(|_| may_see_times).map(|at| home.zone().rfc3339(at)),
        usage: usage(sensor),
        what: what(voice, sensor),
        hazards: sensor.hazards.iter().copied().collect(),
        needs: needs(voice, sensor),
        choices: sensor.choices().to_vec(),
        pet_proof: can_be_tripped.then_some(sensor.is_pet_proof),
        reversed: (sensor.found_as.is_some() && sensor.choices().contains(&SensorKind::BedMat))
            .then_some(sensor.is_reversed),
        draws_attention: (sensor.kind.purpose() == Purpose::Cues).then_some(sensor.draws_attention),
        test: test(voice, id),
    }
}

fn line(voice: &Voice, scene: &Scene, link: &Link) -> LinkLine {
    let count = voice.home.devices_of(link, scene).count();
    let words = match link.state {
        _ if !link.source.is_followed() => String::new(),
        None => say!(voice, "link-new"),
        Some(LinkState::Working) => say!(voice, "link-working", count = count),
        Some(trouble) => wording::link_state(voice, link, trouble),
    };
    let account = link.source.is_followed().then(|| link.account.clone());
    LinkLine { source: link.source, account, state: link.state, words, days_recalled: link.days_recalled }
}

fn who_can_help(voice: &Voice) -> Option<String> {
    let everyone = voice.home.circle.everyone().filter(|(_, member)| member.person.is_some());
    let able =
        everyone.map(|(id, _)| Actor::Member(id)).filter(|&one| voice.home.allow(one, Right::PlaceSensors).is_ok());
    let names = voice.either(able.map(|one| voice.actor(one)));
    (!voice.may(Right::PlaceSensors) && !names.is_empty()).then(|| say!(voice, "sensor-ask", names = names))
}

pub(crate) fn sensors(voice: &Voice, scene: &Scene) -> Told<Sensors> {
    let (home, troubles) = (voice.home, cover::present(voice.home, scene, voice.now));
    let present =
        home.sensors.iter().filter(|(id, sensor)| sensor.kind != SensorKind::Hub && !scene.condition(*id).removed);
    let trouble = |id| troubles.iter().find(|trouble| trouble.0 == id).map(|trouble| trouble.1);
    let all: Vec<_> = present.clone().map(|(id, one)| sensor(voice, scene, id, one, trouble(id))).collect();
    let in_use = all.iter().filter(|sensor| sensor.usage == SensorUse::InUse);
    let mut view = Sensors {
        total: in_use.clone().count(),
        working: in_use.filter(|sensor| sensor.working).count(),
        unplaced: present.filter(|(_, sensor)| sensor.is_unplaced()).count(),
        sensors: Vec::new(),
        cover: Vec::new(),
        best_next: None,
        link_trouble: wording::link_trouble(voice),
        who_can_help: who_can_help(voice),
        links: home.links.0.iter().filter(|_| voice.may(Right::Manage)).map(|link| line(voice, scene, link)).collect(),
    };
    if voice.level == Level::Rooms || voice.may(Right::PlaceSensors) {
        (view.sensors, view.cover) = (all, abilities::abilities(voice, scene));
        // She may have that very device, behind a link that is down.
        view.best_next = abilities::best_next(voice, scene).filter(|_| view.link_trouble.is_empty());
    }
    (summary(voice, &view, troubles.len()), view)
}

fn summary(voice: &Voice, view: &Sensors, troubles: usize) -> String {
    let &Sensors { total, working, unplaced, .. } = view;
    let mut sentences = vec![match total {
        0 => say!(voice, "sensor-none"),
        _ if working == total => say!(voice, "sensor-all-working", total = total),
        _ => say!(voice, "sensor-working", working = working, total = total),
    }];
    sentences.extend(view.link_trouble.clone());
    let used_as = |usage| view.sensors.iter().filter(move |sensor| sensor.usage == usage);
    // A link that is down explains them, and comes first.
    let named = if view.link_trouble.is_empty() { 3 } else { 0 };
    for (sensor, trouble) in
        used_as(SensorUse::InUse).filter_map(|sensor| Some((sensor, sensor.trouble.as_ref()?))).take(named)
    {
        let sensor = say!(voice, "sensor-named", sensor = &sensor.name);
        sentences.push(say!(voice, "sensor-trouble", sensor = sensor, trouble = trouble));
    }
    let counts = [
        (if view.sensors.is_empty() && working == total { troubles } else { 0 }, "sensor-troubled"),
        (unplaced, "sensor-unplaced"),
        (used_as(SensorUse::Undecided).count(), "sensor-undecided"),
        (used_as(SensorUse::NotUnderstood).count(), "sensor-not-understood"),
    ];
    sentences.extend(
        counts
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, sentence)| say!(voice, sentence, count = count)),
    );
    join(sentences)
}

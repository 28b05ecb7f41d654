//! A cold or a hot home. She is told first, her family only if it lasts, and an extreme is a question.

use std::collections::BTreeMap;

use dayrhythm::{Mat, Room};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use time::Duration;

use super::{
    incident::{self, Move, Trigger},
    pause,
    reason::Reason,
    sensor_test,
};
use crate::{
    base::Timestamp,
    home::{
        Duty, Home, Step,
        comfort::Comfort,
        message::Topic,
        people::{circle::MemberId, rights::Actor},
        sensing::{
            scene::Scene,
            sensors::{Sensor, SensorId},
        },
    },
};

const ROOMS: [Room; 3] = [Room::Bedroom, Room::Living, Room::Kitchen];
/// An open window or a hot oven is over by then.
const LASTS: Duration = Duration::HOUR;
const TIME_TO_MEND: Duration = Duration::hours(2);
/// A room that hovers about its limit is not news each time.
const TOLD_FOR: Duration = Duration::hours(3);
const ASKED_FOR: Duration = Duration::hours(12);
/// No room is outside this, so the sensor is at fault, or is in the freezer or the oven.
const POSSIBLE: std::ops::RangeInclusive<f64> = -15.0..=60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    Cold,
    Hot,
}

/// Only a change of band is stored, and never a reading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Band { sensor: SensorId, side: Option<Side>, is_extreme: bool },
    HerTold,
    FamilyTold,
    Asked,
}

#[derive(Clone, Copy, Debug)]
struct Band {
    side: Option<Side>,
    since: Timestamp,
    extreme_since: Option<Timestamp>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Climate {
    bands: BTreeMap<SensorId, Band>,
    her_told: Option<Timestamp>,
    family_told: Option<Timestamp>,
    asked: Option<Timestamp>,
}

impl Climate {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        match *event {
            Event::Band { sensor, side, is_extreme } => {
                let since = self.bands.get(&sensor).filter(|band| band.side == side).map_or(at, |band| band.since);
                self.bands.insert(sensor, Band { side, since, extreme_since: is_extreme.then_some(at) });
            }
            Event::HerTold => self.her_told = Some(at),
            Event::FamilyTold => self.family_told = Some(at),
            Event::Asked => self.asked = Some(at),
        }
    }

    pub(crate) fn was_first_told_at(&self, at: Timestamp) -> bool {
        self.her_told == Some(at)
    }

    /// Whether this sensor's temperature counts: it has given one, and is in a room that matters.
    pub(crate) fn minds(&self, id: SensorId, sensor: &Sensor) -> bool {
        self.bands.contains_key(&id) && sensor.whereabouts().is_some_and(|room| ROOMS.contains(&room))
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        let bands =
            self.bands.values_mut().flat_map(|band| [&mut band.since].into_iter().chain(&mut band.extreme_since));
        bands.chain([&mut self.her_told, &mut self.family_told, &mut self.asked].into_iter().flatten())
    }
}

/// A room that is past a limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spell {
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) room: Room,
    pub(crate) side: Side,
    /// The limit, in °C.
    pub(crate) celsius: f64,
    pub(crate) since: Timestamp,
}

fn band(comfort: Comfort, celsius: f64) -> (Option<Side>, bool) {
    if celsius < comfort.cold {
        return (Some(Side::Cold), celsius < comfort.very_cold);
    }
    if celsius > comfort.hot {
        return (Some(Side::Hot), celsius > comfort.very_hot);
    }
    (None, false)
}

pub(in crate::home) fn read(step: &mut Step, sensor: SensorId, celsius: f64) {
    if !POSSIBLE.contains(&celsius) {
        return;
    }
    let (side, is_extreme) = band(step.home().profile.comfort, celsius);
    let known = step.home().climate.bands.get(&sensor).map(|band| (band.side, band.extreme_since.is_some()));
    if known != Some((side, is_extreme)) {
        step.record(Event::Band { sensor, side, is_extreme });
    }
    // An alarm that gives the temperature besides has not been shown to work.
    if step.home().sensors.get(sensor).is_some_and(|sensor| sensor.hazards.is_empty()) {
        sensor_test::hear(step, sensor);
    }
}

/// The mildest thermometer speaks for a room, since another may be by a window or a radiator.
fn spell_in(home: &Home, scene: &Scene, room: Room, is_extreme: bool) -> Option<Spell> {
    let is_there =
        |id| scene.is_working(id) && home.sensors.get(id).and_then(|sensor| sensor.whereabouts()) == Some(room);
    let bands: Vec<_> = home.climate.bands.iter().filter(|(id, _)| is_there(**id)).map(|(_, band)| band).collect();
    let side = bands.first()?.side?;
    let start = |band: &&Band| {
        if is_extreme { band.extreme_since } else { Some(band.since) }.filter(|_| band.side == Some(side))
    };
    let since = bands.iter().map(start).collect::<Option<Vec<_>>>()?.into_iter().max()?;
    let comfort = home.profile.comfort;
    let celsius = match side {
        Side::Cold if is_extreme => comfort.very_cold,
        Side::Cold => comfort.cold,
        Side::Hot if is_extreme => comfort.very_hot,
        Side::Hot => comfort.hot,
    };
    Some(Spell { room, side, celsius, since })
}

fn today<'a>(home: &Home, scene: &'a Scene, now: Timestamp) -> &'a [dayrhythm::Signal] {
    let start = home.zone().day_start(home.zone().rhythm_day(now)).instant();
    &scene.activity[scene.activity.partition_point(|signal| signal.at < start)..]
}

fn has_used(home: &Home, scene: &Scene, room: Room, now: Timestamp) -> bool {
    let (today, last) = (today(home, scene, now), scene.activity.last());
    if today.iter().chain(last).any(|signal| signal.room == room) {
        return true;
    }
    // Where nothing could have seen her, she is taken to use it.
    let could_see = home.sensors.iter().any(|(id, sensor)| {
        sensor.room() == Some(room) && sensor.kind.watches_a_room() && scene.is_working(id) && !home.is_suspect(sensor)
    });
    !could_see
}

/// The longest spell in a room that she has used today.
fn spell(home: &Home, scene: &Scene, now: Timestamp, is_extreme: bool) -> Option<Spell> {
    let spells = ROOMS.into_iter().filter_map(|room| spell_in(home, scene, room, is_extreme));
    spells.filter(|spell| has_used(home, scene, spell.room, now)).min_by_key(|spell| spell.since)
}

/// The spell that this reader has been told of, if it goes on.
pub(crate) fn told(home: &Home, scene: &Scene, now: Timestamp, is_hers: bool) -> Option<Spell> {
    let told_at = if is_hers { home.climate.her_told } else { home.climate.family_told }?;
    spell(home, scene, now, false).filter(|spell| spell.since <= told_at)
}

fn is_up(home: &Home, scene: &Scene, now: Timestamp) -> bool {
    let is_night = |at| home.profile.night().contain(home.zone().time(at));
    let today = today(home, scene, now);
    let Some(last) = today.last().filter(|_| scene.rest().is_none_or(|rest| rest.mat != Mat::Bed)) else {
        return false;
    };
    if is_night(now) {
        return last.room.is_daytime() && now - Timestamp::of(last.at) < Duration::minutes(15);
    }
    today.iter().any(|signal| signal.room.is_daytime() || !is_night(Timestamp::of(signal.at)))
}

enum Next {
    Ask,
    TellHer,
    TellFamily,
}

fn to_ask(step: &Step, scene: &Scene) -> Option<(Timestamp, Next, Spell)> {
    let spell = spell(step.home(), scene, step.now, true)?;
    if scene.is_out() || incident::decide(step, Trigger::Climate) == Move::Wait {
        return None;
    }
    let not_before = step.home().climate.asked.map(|at| at + if at >= spell.since { ASKED_FOR } else { TOLD_FOR });
    Some(((spell.since + LASTS).max(not_before.unwrap_or_default()), Next::Ask, spell))
}

fn to_tell(step: &Step, scene: &Scene) -> Option<(Timestamp, Next, Spell)> {
    let (home, climate) = (step.home(), &step.home().climate);
    let spell = spell(home, scene, step.now, false)?;
    if let Some(her_told) = climate.her_told.filter(|&at| at >= spell.since) {
        return (climate.family_told < Some(spell.since)).then_some((her_told + TIME_TO_MEND, Next::TellFamily, spell));
    }
    if scene.is_out() || !is_up(home, scene, step.now) {
        return None;
    }
    let not_before = climate.her_told.map(|at| at + TOLD_FOR);
    Some(((spell.since + LASTS).max(not_before.unwrap_or_default()), Next::TellHer, spell))
}

fn next(step: &Step) -> Option<(Timestamp, Next, Spell)> {
    let home = step.home();
    if home.climate.bands.values().all(|band| band.side.is_none())
        || home.erasure.has_stopped_care()
        || pause::is_away(step)
    {
        return None;
    }
    let scene = step.scene();
    [to_ask(step, &scene), to_tell(step, &scene)].into_iter().flatten().min_by_key(|(at, ..)| (*at).max(step.now))
}

fn act(step: &mut Step) {
    let Some((_, next, spell)) = next(step) else { return };
    match next {
        Next::Ask => {
            step.record(Event::Asked);
            if told(step.home(), &step.scene(), step.now, true).is_none() {
                step.record(Event::HerTold);
            }
            incident::report(step, Trigger::Climate, Actor::Porchlight, vec![Reason::Climate(spell)]);
        }
        Next::TellHer => {
            step.record(Event::HerTold);
            step.tell(MemberId::RESIDENT, Topic::Climate(spell));
        }
        Next::TellFamily => {
            step.record(Event::FamilyTold);
            let spell = self::spell(step.home(), &step.scene(), step.now, true).unwrap_or(spell);
            step.tell_all(step.home().at_hand(step.now), &Topic::Climate(spell));
        }
    }
}

pub(in crate::home) const DUTY: Duty = Duty { due: |step| next(step).map(|(at, ..)| at), act };

//! The sensors, and whether they work. Their names give the rooms away, so below `rooms` there are
//! only counts, unless the reader is setting the home up.

use dayrhythm::{Room, Sight};
use schemars::JsonSchema;
use serde::Serialize;

use super::Told;
use crate::{
    home::{
        people::{circle::Level, rights::Right},
        sensing::{cover, scene::Scene, sensors::SensorKind},
    },
    present::wording::{Voice, join, say},
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sensors {
    pub total: usize,
    pub working: usize,
    /// Sensors that have no room yet, and so count for nothing.
    pub unplaced: usize,
    pub sensors: Vec<Sensor>,
    /// What these sensors can and cannot notice.
    pub cover: Vec<String>,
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
}

fn cover(voice: &Voice, scene: &Scene) -> Vec<String> {
    let working = voice.home.sensors.iter().filter(|(id, _)| scene.is_working(*id));
    let seen: Vec<_> = working.filter_map(|(_, sensor)| Some((sensor.room()?, sensor.kind))).collect();
    let has_motion = scene.sight == Sight::Motion;
    let lacks = |room| has_motion && !seen.contains(&(room, SensorKind::Motion));
    let sentences = [
        (seen.is_empty(), "cover-nothing"),
        (!seen.is_empty() && has_motion, "cover-motion"),
        (!seen.is_empty() && !has_motion, if voice.home.profile.pets { "cover-pets" } else { "cover-doors" }),
        (!seen.is_empty() && seen.iter().all(|(room, _)| *room != Room::FrontDoor), "cover-no-front-door"),
        (lacks(Room::Bedroom), "cover-no-bedroom"),
        (lacks(Room::Bathroom), "cover-no-bathroom"),
        (true, "cover-never"),
    ];
    sentences.into_iter().filter(|(applies, _)| *applies).map(|(_, sentence)| say!(voice, sentence)).collect()
}

pub(crate) fn sensors(voice: &Voice, scene: &Scene) -> Told<Sensors> {
    let (home, troubles) = (voice.home, cover::present(voice.home, scene, voice.now));
    let present =
        home.sensors.iter().filter(|(id, sensor)| sensor.kind != SensorKind::Hub && !scene.condition(*id).removed);
    let mut sensors: Vec<_> = present
        .map(|(id, sensor)| {
            let trouble = troubles.iter().find(|trouble| trouble.0 == id).map(|trouble| trouble.1);
            let last_active = scene
                .condition(id)
                .last_active
                .filter(|_| voice.is_hers() || voice.level == Level::Rooms && home.is_watched());
            Sensor {
                name: sensor.name.clone(),
                kind: sensor.kind,
                room: sensor.place.map(|place| place.to_string()),
                working: scene.is_working(id) && trouble.is_none_or(|trouble| trouble == cover::Trouble::LowBattery),
                trouble: trouble
                    .or((!scene.is_working(id)).then_some(cover::Trouble::Offline))
                    .map(|trouble| voice.term("trouble", trouble)),
                last_active_at: last_active.map(|at| home.zone().rfc3339(at)),
            }
        })
        .collect();
    let mut cover = self::cover(voice, scene);
    let count = |wanted: fn(&Sensor) -> bool| sensors.iter().filter(|sensor| wanted(sensor)).count();
    let (total, working) = (sensors.len(), count(|sensor| sensor.working));
    let unplaced =
        count(|sensor| sensor.room.is_none() && matches!(sensor.kind, SensorKind::Motion | SensorKind::Contact));
    if voice.level < Level::Rooms && home.allow(voice.reader, Right::PlaceSensors).is_err() {
        sensors.clear();
        cover.clear();
    }

    let mut sentences = vec![match total {
        0 => say!(voice, "sensor-none"),
        _ if working == total => say!(voice, "sensor-all-working", total = total),
        _ => say!(voice, "sensor-working", working = working, total = total),
    }];
    let troubled = sensors
        .iter()
        .filter_map(|sensor| Some((say!(voice, "sensor-named", sensor = &sensor.name), sensor.trouble.clone()?)));
    sentences.extend(
        troubled.take(3).map(|(sensor, trouble)| say!(voice, "sensor-trouble", sensor = sensor, trouble = trouble)),
    );
    sentences.extend(
        (sensors.is_empty() && working == total && !troubles.is_empty())
            .then(|| say!(voice, "sensor-troubled", count = troubles.len())),
    );
    sentences.extend((unplaced > 0).then(|| say!(voice, "sensor-unplaced", count = unplaced)));
    (join(sentences), Sensors { total, working, unplaced, sensors, cover })
}

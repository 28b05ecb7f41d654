//! What a home's sensors can and cannot notice, roughly how fast, and what would help most.

use dayrhythm::{Mat, Room, Sight};

use crate::{
    home::{
        safety::hazards::Hazard,
        sensing::{
            kinds::SensorKind,
            scene::Scene,
            sensors::{Sensor, SensorId},
        },
    },
    present::wording::{Voice, say},
};

/// The sensors that are working now. One that is offline notices nothing.
struct Kit<'a> {
    voice: &'a Voice<'a>,
    scene: &'a Scene,
    working: Vec<(SensorId, &'a Sensor)>,
}

impl<'a> Kit<'a> {
    fn of(voice: &'a Voice<'a>, scene: &'a Scene) -> Self {
        Self { voice, scene, working: voice.home.sensors.iter().filter(|(id, _)| scene.is_working(*id)).collect() }
    }

    fn has(&self, wanted: impl Fn(&Sensor) -> bool) -> bool {
        self.working.iter().any(|(_, sensor)| wanted(sensor))
    }

    fn has_kind(&self, kind: SensorKind) -> bool {
        self.has(|sensor| sensor.kind == kind)
    }

    fn senses(&self, hazard: Hazard) -> bool {
        self.has(|sensor| {
            sensor.hazards.contains(&hazard) || hazard == Hazard::Button && sensor.kind == SensorKind::HelpButton
        })
    }

    fn watches(&self, room: Room) -> bool {
        self.has(|sensor| sensor.kind.watches_a_room() && sensor.room() == Some(room))
    }

    fn has_front_door(&self) -> bool {
        self.has(|sensor| sensor.room() == Some(Room::FrontDoor))
    }

    fn has_bathroom_radar(&self) -> bool {
        self.has(|sensor| {
            sensor.kind == SensorKind::Radar
                && sensor.room() == Some(Room::Bathroom)
                && !self.voice.home.is_suspect(sensor)
        })
    }

    fn has_thermometer(&self) -> bool {
        self.working.iter().any(|(id, sensor)| self.voice.home.climate.minds(*id, sensor))
    }

    fn suspects(&self) -> usize {
        self.working.iter().filter(|(_, sensor)| sensor.room().is_some() && self.voice.home.is_suspect(sensor)).count()
    }

    fn stillness(&self) -> Vec<String> {
        let (voice, home) = (self.voice, self.voice.home);
        if !self.has(|sensor| sensor.room().is_some()) {
            return vec![say!(voice, "cover-nothing")];
        }
        let has_motion = self.scene.sight == Sight::Motion;
        let (trial, days) = home.days.trial(home.profile.sensitivity);
        let lead = match () {
            () if has_motion && days >= 7 => {
                say!(voice, "cover-motion-learned", span = voice.span(trial.mean_limit.into()))
            }
            () if has_motion => say!(voice, "cover-motion"),
            () if self.suspects() > 0 => say!(voice, "cover-pets"),
            () => say!(voice, "cover-doors"),
        };
        let cost = (self.suspects() > 0).then(|| say!(voice, "cover-suspects", count = self.suspects()));
        let has_bed = self.scene.mats.contains(&Mat::Bed);
        let rest = [
            (has_bed, "cover-bed"),
            (!has_bed && self.has_kind(SensorKind::BedMat), "cover-bed-unused"),
            (!self.has_kind(SensorKind::BedMat), "cover-no-bed"),
            (self.scene.mats.contains(&Mat::Chair) && has_motion, "cover-chair"),
            (self.has_bathroom_radar(), "cover-radar"),
            (!self.has_front_door(), "cover-no-front-door"),
            (has_motion && !has_bed && !self.watches(Room::Bedroom), "cover-no-bedroom"),
            (has_motion && !self.watches(Room::Bathroom), "cover-no-bathroom"),
        ];
        let rest = rest.into_iter().filter(|(applies, _)| *applies).map(|(_, sentence)| say!(voice, sentence));
        [lead].into_iter().chain(cost).chain(rest).collect()
    }

    fn hazards(&self) -> Vec<String> {
        let voice = self.voice;
        let all = [
            (self.senses(Hazard::Button), "button"),
            (self.senses(Hazard::Fall), "fall"),
            (self.senses(Hazard::Smoke), "smoke"),
            (self.senses(Hazard::Gas), "gas"),
            (self.senses(Hazard::CarbonMonoxide), "carbon_monoxide"),
            (self.senses(Hazard::Flood), "flood"),
            (self.has_thermometer(), "climate"),
        ];
        let can = all.iter().filter(|(has, _)| *has).map(|(_, what)| voice.term("notices", what));
        let lacking: Vec<_> = all.iter().filter(|(has, _)| !has).map(|(_, what)| voice.term("misses", what)).collect();
        let cannot = (!lacking.is_empty()).then(|| say!(voice, "cover-cannot", things = voice.list_all(lacking)));
        can.chain(cannot).collect()
    }

    /// In order of how much sooner each would bring help.
    fn best_next(&self) -> Option<&'static str> {
        let sees_her = self.scene.sight == Sight::Motion && self.has(|sensor| sensor.kind.watches_a_room());
        let wants = [
            (!sees_her && self.suspects() > 0, "next-pet-proof"),
            (!sees_her, "next-motion"),
            (!self.senses(Hazard::Button), "next-button"),
            (!self.has_kind(SensorKind::BedMat), "next-bed"),
            (!self.senses(Hazard::Smoke), "next-smoke"),
            (!self.has_front_door(), "next-door"),
            (!self.has_kind(SensorKind::ChairMat), "next-chair"),
            (!self.has_bathroom_radar(), "next-radar"),
            (!self.senses(Hazard::CarbonMonoxide), "next-carbon-monoxide"),
        ];
        wants.into_iter().find(|(is_wanted, _)| *is_wanted).map(|(_, sentence)| sentence)
    }
}

pub(super) fn abilities(voice: &Voice, scene: &Scene) -> Vec<String> {
    let kit = Kit::of(voice, scene);
    [kit.stillness(), kit.hazards(), vec![say!(voice, "cover-never")]].concat()
}

pub(super) fn best_next(voice: &Voice, scene: &Scene) -> Option<String> {
    Kit::of(voice, scene).best_next().map(|sentence| say!(voice, sentence))
}

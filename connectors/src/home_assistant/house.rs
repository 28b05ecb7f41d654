//! What a Home Assistant holds: its entities, their areas and states, and which of them are ours to take.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::Result;
use porchlight_engine::{ChannelKind, Hazard, NewSensor, Report, SensorKind, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{
    entity::{self, Change, Entity},
    socket::Socket,
};

pub(super) const DOMAINS: [&str; 10] = [
    "binary_sensor",
    "sensor",
    "event",
    "device_tracker",
    "person",
    "light",
    "assist_satellite",
    "media_player",
    "notify",
    "tts",
];

/// A speaker or a phone that can be made a channel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    pub kind: ChannelKind,
    pub address: String,
    pub name: String,
}

/// An entity's line in the registry.
#[derive(Deserialize)]
struct Entry {
    id: String,
    entity_id: String,
    platform: String,
    device_id: Option<String>,
    area_id: Option<String>,
    entity_category: Option<String>,
    disabled_by: Option<String>,
}

pub(super) struct State {
    pub(super) value: String,
    /// Since when it has been seen to have it.
    pub(super) since: Timestamp,
    pub(super) attributes: Map<String, Value>,
}

impl State {
    fn text(&self, name: &str) -> Option<&str> {
        self.attributes.get(name)?.as_str()
    }
}

/// How an entity is taken.
enum Role<'a> {
    Sensor,
    /// It tells of the battery or the case of this one.
    Beside(&'a str),
    Nothing,
}

#[derive(Default)]
pub(super) struct House {
    /// By entity id, as `states` is.
    entries: HashMap<String, Entry>,
    by_device: HashMap<String, Vec<String>>,
    /// The `device` of each entry.
    registered: HashSet<String>,
    /// By an area's id, or a device's.
    area_names: HashMap<String, String>,
    pub(super) states: BTreeMap<String, State>,
    /// The notify service of each phone.
    phones: Vec<String>,
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn domain(id: &str) -> &str {
    id.split('.').next().unwrap_or_default()
}

impl House {
    /// Reads the registries afresh. Phones are listed only where their buttons can be heard.
    pub(super) async fn survey(&mut self, socket: &mut Socket, hears_buttons: bool) -> Result<()> {
        let mut list = async |what: &str| socket.ask(json!({ "type": format!("config/{what}_registry/list") })).await;
        let (entities, devices, areas) = (list("entity").await?, list("device").await?, list("area").await?);
        let entries = serde_json::from_value::<Vec<Entry>>(entities)
            .map_err(|_| anyhow::anyhow!("its list of entities cannot be read"))?;
        let entries = entries.into_iter().filter(|entry| entry.disabled_by.is_none());
        self.entries = entries.map(|entry| (entry.entity_id.clone(), entry)).collect();
        self.registered = self.entries.keys().map(|id| self.device(id)).collect();
        self.by_device.clear();
        for (id, device) in self.entries.iter().filter_map(|(id, entry)| Some((id, entry.device_id.clone()?))) {
            self.by_device.entry(device).or_default().push(id.clone());
        }

        let areas = areas.as_array().into_iter().flatten();
        self.area_names = areas.map(|area| (text(&area["area_id"]).into(), text(&area["name"]).into())).collect();
        for device in devices.as_array().into_iter().flatten() {
            let name = self.area_names.get(text(&device["area_id"])).cloned();
            self.area_names.extend(name.map(|name| (text(&device["id"]).into(), name)));
        }

        let services = socket.ask(json!({ "type": "get_services" })).await?;
        let notifiers = services["notify"].as_object().into_iter().flat_map(Map::keys);
        self.phones = notifiers.filter(|name| hears_buttons && name.starts_with("mobile_app_")).cloned().collect();
        Ok(())
    }

    pub(super) fn is_registered(&self, id: &str) -> bool {
        self.entries.contains_key(id)
    }

    /// What the engine knows an entity by. The registry's id outlasts a rename.
    pub(super) fn device(&self, id: &str) -> String {
        format!("home_assistant_api/{}", self.entries.get(id).map_or(id, |entry| &entry.id))
    }

    /// Whether someone has deleted or disabled it. One that never had a line in the registry may yet come back.
    pub(super) fn is_deleted(&self, device: &str) -> bool {
        !device.contains('.') && !self.registered.contains(device)
    }

    pub(super) fn entity<'a>(&'a self, id: &'a str) -> Option<Entity<'a>> {
        let (state, entry) = (self.states.get(id)?, self.entries.get(id));
        let area = entry.and_then(|entry| self.area_names.get(entry.area_id.as_ref().or(entry.device_id.as_ref())?));
        Some(Entity {
            device: self.device(id),
            id,
            name: state.text("friendly_name").unwrap_or(id),
            area: area.map(String::as_str),
            class: state.text("device_class").unwrap_or_default(),
            unit: state.text("unit_of_measurement"),
            event_type: state.text("event_type").unwrap_or_default(),
        })
    }

    /// Every entity of the same device.
    fn siblings(&self, id: &str) -> impl Iterator<Item = &str> {
        let device = self.entries.get(id).and_then(|entry| entry.device_id.as_ref());
        device.and_then(|device| self.by_device.get(device)).into_iter().flatten().map(String::as_str)
    }

    /// The entity as a sensor, whether or not it is taken.
    fn described(&self, id: &str) -> Option<NewSensor> {
        let state = self.states.get(id)?;
        let listed = |name| state.attributes.get(name).and_then(Value::as_array).into_iter().flatten().map(text);
        // An enum says which states it has, so a fall sensor is known before anyone falls.
        let from = entity::fall_among(listed("options").collect());
        let mut sensor = self.entity(id)?.sensor(Change { from, to: &state.value, at: Timestamp::default() });
        if sensor.kind == SensorKind::Button && listed("event_types").any(crate::sense::is_emergency) {
            sensor.hazards = vec![Hazard::Button];
        }
        if domain(id) == "light" {
            sensor.kind = SensorKind::Lamp;
        }
        // A thermostat's occupancy is its schedule.
        if sensor.kind == SensorKind::Motion && self.siblings(id).any(|other| domain(other) == "climate") {
            sensor.kind = SensorKind::Unassigned;
        }
        sensor.follows_source = true;
        Some(sensor)
    }

    fn is_own_sensor(&self, id: &str, sensor: &NewSensor) -> bool {
        let is_side_reading = self.entries.get(id).is_some_and(|entry| entry.entity_category.is_some());
        match sensor.kind {
            _ if !sensor.hazards.is_empty() => true,
            SensorKind::Button | SensorKind::Tracker => true,
            SensorKind::Battery | SensorKind::Unknown => false,
            _ if is_side_reading => false,
            // A house has hundreds of readings, and of temperatures that are no room's.
            SensorKind::Thermometer => sensor.room.as_deref().is_some_and(|room| room != "other" && room != "outdoors"),
            SensorKind::NotUnderstood => ["binary_sensor", "event"].contains(&domain(id)),
            _ => true,
        }
    }

    /// The entity, if it is taken as a sensor of its own.
    pub(super) fn sensor(&self, id: &str) -> Option<NewSensor> {
        self.described(id).filter(|sensor| self.is_own_sensor(id, sensor))
    }

    pub(super) fn can_call_for_help(&self, id: &str) -> bool {
        let calls = |sensor: NewSensor| sensor.kind == SensorKind::Button || !sensor.hazards.is_empty();
        self.sensor(id).is_some_and(calls)
    }

    /// Those that guard or show her come first, in case there is no room for all.
    pub(super) fn sensors(&self) -> Vec<NewSensor> {
        let mut sensors: Vec<_> = self.states.keys().filter_map(|id| self.sensor(id)).collect();
        sensors.sort_by_key(|sensor| match sensor.kind {
            SensorKind::NotUnderstood | SensorKind::Tracker => 3,
            SensorKind::Thermometer | SensorKind::Plug | SensorKind::Lamp => 2,
            _ => u8::from(sensor.hazards.is_empty()),
        });
        sensors
    }

    fn role(&self, id: &str) -> Role<'_> {
        if self.sensor(id).is_some() {
            return Role::Sensor;
        }
        let class = self.states.get(id).and_then(|state| state.text("device_class"));
        if !matches!(class, Some("battery" | "tamper")) {
            return Role::Nothing;
        }
        let siblings = self.siblings(id).filter_map(|other| Some((self.sensor(other)?, other)));
        // One notice is enough for one device, and it should name what the device is for.
        let chief = siblings.min_by_key(|(sensor, id)| (sensor.hazards.is_empty(), domain(id) == "sensor", *id));
        chief.map_or(Role::Nothing, |(_, id)| Role::Beside(id))
    }

    /// What it means that an entity has come to its present state.
    pub(super) fn reports(&self, id: &str, from: Option<&str>, at: Timestamp) -> Vec<Report> {
        let Some((entity, state)) = self.entity(id).zip(self.states.get(id)) else { return Vec::new() };
        let change = Change { from, to: &state.value, at };
        match self.role(id) {
            Role::Sensor => entity.reports(change),
            // That a battery's reading is unavailable says nothing of its device.
            Role::Beside(chief) => Entity { device: self.device(chief), ..entity }.states(change),
            Role::Nothing => Vec::new(),
        }
    }

    pub(super) fn offers(&self, server: &str) -> Vec<Offer> {
        let name =
            |id: &str| self.states.get(id).and_then(|state| state.text("friendly_name")).unwrap_or(id).to_owned();
        let of = |wanted: &'static str| self.states.keys().filter(move |id| domain(id) == wanted);
        let offer = |kind, entity: &str, name| Offer { kind, address: format!("{server}/{entity}"), name };
        let is_echo = |id: &&String| self.entries.get(*id).is_some_and(|entry| entry.platform == "alexa_devices");

        let mut offers: Vec<_> = of("assist_satellite").map(|id| offer(ChannelKind::Satellite, id, name(id))).collect();
        offers.extend(of("notify").filter(is_echo).map(|id| offer(ChannelKind::Echo, id, name(id))));
        // The voice is named, since some send their words to a cloud.
        for (player, voice) in of("media_player").flat_map(|player| of("tts").map(move |voice| (player, voice))) {
            let both = format!("{} ({})", name(player), name(voice));
            offers.push(offer(ChannelKind::Speaker, &format!("{player}+{voice}"), both));
        }
        for phone in &self.phones {
            let name = phone.trim_start_matches("mobile_app_").replace('_', " ");
            offers.push(offer(ChannelKind::App, &format!("notify.{phone}"), name));
        }
        offers
    }
}

//! One connection to a Home Assistant, for as long as it lasts.
//!
//! Invariant: only a change that is seen as it happens is her activity. Whatever comes in a snapshot, after a
//! restart, a rename or a spell of `unavailable`, is reported as found.

use std::{collections::HashMap, convert::Infallible, time::Duration};

use anyhow::Result;
use porchlight_engine::{Error, Fetched, Form, HomeId, Link, LinkState, Observation, Report, secret};
use serde_json::{Map, Value, json};
use tokio::time::{Instant, MissedTickBehavior};

use super::{
    Direct, app,
    direct::offers_name,
    entity::AT_REST,
    house::{DOMAINS, House, Offer, State},
    socket::Socket,
};
use crate::sense;

const ROUND: Duration = Duration::from_secs(1);
const ROUNDS_TO_A_PING: u64 = 30;
/// Every state is told again, in case one could not be stored.
const RETELL: Duration = Duration::from_secs(300);
const CHANGES_OF_THE_HOUSE: [&str; 5] = [
    "entity_registry_updated",
    "device_registry_updated",
    "area_registry_updated",
    "service_registered",
    "service_removed",
];
const BUTTON: &str = "mobile_app_notification_action";
/// Of a light's `supported_features`.
const CAN_FLASH: u64 = 8;
/// A button that has never been pressed has no state. If one comes later than a restored state would, it is a press.
const RESTORED_WITHIN: time::Duration = time::Duration::minutes(2);
const DARK_FOR: Duration = Duration::from_millis(700);

/// What outlasts one connection.
#[derive(Default)]
pub(super) struct Memory {
    /// The link has yet to be followed for the first time.
    pub(super) is_new: bool,
    /// The last occasion on which her attention was drawn.
    cued: String,
    /// The time of each button's last press, by its device.
    presses: HashMap<String, String>,
}

pub(super) struct Follower<'a> {
    direct: &'a Direct,
    home: HomeId,
    link: &'a Link,
    socket: Socket,
    house: House,
    /// Only an administrator may.
    hears_buttons: bool,
    /// The registries have changed since they were read.
    is_stale: bool,
    /// When every state was last told. `None` before the snapshot.
    told_at: Option<Instant>,
    offers: Option<Vec<Offer>>,
    memory: &'a mut Memory,
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

impl<'a> Follower<'a> {
    pub(super) async fn connect(
        direct: &'a Direct,
        home: HomeId,
        link: &'a Link,
        memory: &'a mut Memory,
    ) -> Result<Self> {
        let mut socket =
            Socket::open(&direct.client, &link.account, link.secret.as_deref().unwrap_or_default()).await?;
        // Its API opens before its sensors do.
        while socket.ask(json!({ "type": "get_config" })).await?["state"] != "RUNNING" {
            direct.engine.note_link(home, link, LinkState::Silent).await?;
            tokio::time::sleep(ROUND).await;
        }
        let subscription = |name| json!({ "type": "subscribe_events", "event_type": name });
        for name in CHANGES_OF_THE_HOUSE {
            socket.ask(subscription(name)).await?;
        }
        let (hears_buttons, mut house) = (socket.try_ask(subscription(BUTTON)).await?.is_some(), House::default());
        house.survey(&mut socket, hears_buttons).await?;
        socket.ask(json!({ "type": "subscribe_entities", "include": { "domains": DOMAINS } })).await?;
        Ok(Self {
            direct,
            home,
            link,
            socket,
            house,
            hears_buttons,
            is_stale: false,
            told_at: None,
            offers: None,
            memory,
        })
    }

    /// Returns only with the reason that it has ended.
    pub(super) async fn follow(mut self) -> Result<Infallible> {
        let mut rounds = tokio::time::interval_at(Instant::now() + ROUND, ROUND);
        rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut count = 0;
        loop {
            let event = tokio::select! { event = self.socket.event() => Some(event?), _ = rounds.tick() => None };
            match event {
                Some(event) if event["event_type"] == BUTTON => self.take_button(&event["data"]).await,
                Some(event) if event["event_type"].is_string() => self.is_stale = true,
                Some(event) if self.told_at.is_none() => self.take_snapshot(&event).await,
                Some(event) => self.take_states(&event).await?,
                None => {
                    count += 1;
                    self.round(count).await?;
                }
            }
        }
    }

    async fn round(&mut self, count: u64) -> Result<()> {
        if count.is_multiple_of(ROUNDS_TO_A_PING) {
            self.socket.ask(json!({ "type": "ping" })).await?;
            self.tell(vec![self.direct.heartbeat(self.link, true)]).await;
        }
        let Some(told_at) = self.told_at else { return Ok(()) };
        if std::mem::take(&mut self.is_stale) {
            self.house.survey(&mut self.socket, self.hears_buttons).await?;
            self.tell_all().await;
        } else if told_at.elapsed() >= RETELL {
            self.tell_all().await;
        }
        self.draw_attention().await
    }

    fn add(&mut self, added: &Value) {
        for (id, whole) in entries(added) {
            let attributes = whole["a"].as_object().cloned().unwrap_or_default();
            let (value, since) = (whole["s"].as_str().unwrap_or_default().into(), self.direct.engine.now());
            self.house.states.insert(id.clone(), State { value, since, attributes });
        }
    }

    /// A press in the minutes that the connection was down still counts. One from before the link was made does not.
    async fn take_snapshot(&mut self, event: &Value) {
        self.add(&event["a"]);
        self.tell(vec![self.direct.heartbeat(self.link, true)]).await;
        self.tell_all().await;
        let noted = self.direct.engine.note_link(self.home, self.link, LinkState::Working).await;
        self.log(noted);
        let is_new = std::mem::take(&mut self.memory.is_new);
        let buttons = self.house.states.iter().filter(|(id, _)| id.starts_with("event."));
        for (id, pressed) in buttons.map(|(id, state)| (id.clone(), state.value.clone())).collect::<Vec<_>>() {
            let known = self.memory.presses.insert(self.house.device(&id), pressed.clone());
            if !is_new && known != Some(pressed) {
                self.tell_change(&id, "unknown").await;
            }
        }
    }

    async fn take_states(&mut self, event: &Value) -> Result<()> {
        if event["a"].is_object() || event["r"].is_array() {
            for id in event["r"].as_array().into_iter().flatten().filter_map(Value::as_str) {
                self.house.states.remove(id);
            }
            // A rename is a removal and then an addition, and must not be taken for a new sensor.
            if entries(&event["a"]).any(|(id, _)| !self.house.is_registered(id)) {
                self.house.survey(&mut self.socket, self.hears_buttons).await?;
            }
            self.add(&event["a"]);
            self.is_stale = true;
        }
        for (id, difference) in entries(&event["c"]) {
            self.take_difference(id, difference).await;
        }
        Ok(())
    }

    async fn take_difference(&mut self, id: &str, difference: &Value) {
        let Some(state) = self.house.states.get_mut(id) else { return };
        let (gained, lost) = (&difference["+"], difference["-"]["a"].as_array().into_iter().flatten());
        // An entity that has gone unavailable may lose them, and is still what it was.
        let is_there = gained["s"] != "unavailable";
        lost.filter_map(Value::as_str).filter(|_| is_there).for_each(|name| drop(state.attributes.remove(name)));
        state.attributes.extend(gained["a"].as_object().cloned().unwrap_or_else(Map::new));
        self.is_stale |= gained["a"]["friendly_name"].is_string() || gained["a"]["device_class"].is_string();
        let Some(new) = gained["s"].as_str() else { return };
        let old = std::mem::replace(&mut state.value, new.into());
        let lasted = self.direct.engine.now() - std::mem::replace(&mut state.since, self.direct.engine.now());
        let is_first_word = old == "unknown" && lasted >= RESTORED_WITHIN && self.house.can_call_for_help(id);
        self.tell_change(id, if is_first_word { AT_REST } else { &old }).await;
    }

    async fn tell_change(&mut self, id: &str, old: &str) {
        self.tell(self.house.reports(id, Some(old), self.direct.engine.now())).await;
    }

    /// On a full disk a call for help is still taken, so the connection must stay.
    fn log(&self, stored: Result<impl Sized, impl std::fmt::Display>) {
        if let Err(fault) = stored {
            tracing::error!(home = %self.home, "news from Home Assistant was not stored: {fault:#}");
        }
    }

    async fn tell_all(&mut self) {
        self.told_at = Some(Instant::now());
        let told = self.tell_house().await;
        self.log(told);
    }

    /// Every sensor and how it stands, those that have gone, and what can be made a channel.
    async fn tell_house(&mut self) -> Result<()> {
        let (direct, mut sensors) = (self.direct, self.house.sensors());
        let engine = &direct.engine;
        sensors.iter_mut().for_each(|sensor| sensor.hub = Some(self.hub()));
        engine.discover(self.home, &sensors).await?;

        let (known, _) = engine.linked(self.home, self.link).await?;
        let absent = known.iter().filter(|known| !sensors.iter().any(|sensor| sensor.device == known.device));
        let has_state = |device: &str| self.house.states.keys().any(|id| self.house.device(id) == device);
        let gone = absent.map(|known| {
            let is_removed = self.house.is_deleted(&known.device) || has_state(&known.device);
            sense::state(&known.device, if is_removed { Observation::Removed } else { Observation::Offline })
        });
        let found = self.house.states.iter().flat_map(|(id, state)| {
            let from = if id.starts_with("event.") { &state.value } else { "unknown" };
            self.house.reports(id, Some(from), engine.now())
        });
        self.tell(gone.chain(found).collect()).await;

        let offers = self.house.offers(&self.link.account);
        if self.offers.as_ref() != Some(&offers) {
            engine.keep_note(self.home, &offers_name(&self.link.account), &offers).await?;
            self.offers = Some(offers);
        }
        Ok(())
    }

    fn hub(&self) -> String {
        self.link.source.hub(&self.link.account)
    }

    /// By this machine's clock, since Home Assistant's may be wrong.
    async fn tell(&mut self, mut reports: Vec<Report>) {
        for report in reports.iter_mut().filter(|report| report.form != Form::Heartbeat) {
            (report.occurred_at, report.hub) = (self.direct.engine.now(), Some(self.hub()));
        }
        if reports.is_empty() {
            return;
        }
        let stored = self.direct.engine.report(self.home, &reports).await;
        self.log(stored);
    }

    async fn take_button(&mut self, data: &Value) {
        let Some((reply, ticket)) = data["action"].as_str().and_then(app::pressed) else { return };
        // It hands each press over once, as it happens.
        let press = Fetched::new(secret(), reply, time::Duration::ZERO);
        if let Err(Error::Fault(fault)) = self.direct.engine.take_fetched(ticket, &press).await {
            tracing::error!(home = %self.home, "an answer through Home Assistant was not stored: {fault:#}");
        }
    }

    async fn draw_attention(&mut self) -> Result<()> {
        let lamps = self.house.states.iter().filter(|(id, _)| id.starts_with("light."));
        if lamps.clone().next().is_none() {
            return Ok(());
        }
        let Some(cue) = self.direct.engine.cue(self.home).await?.filter(|cue| cue.occasion != self.memory.cued) else {
            return Ok(());
        };
        self.memory.cued = cue.occasion;
        for (id, lamp) in lamps.filter(|(id, _)| cue.devices.contains(&self.house.device(id))) {
            let call = |service: &str, data: Value| {
                let target = json!({ "entity_id": id });
                json!({ "type": "call_service", "domain": "light", "service": service, "target": target, "service_data": data })
            };
            let features = lamp.attributes.get("supported_features").and_then(Value::as_u64).unwrap_or_default();
            if features & CAN_FLASH != 0 {
                self.socket.try_ask(call("turn_on", json!({ "flash": "long" }))).await?;
                continue;
            }
            // It is left on, so that she is never left in the dark.
            self.socket.try_ask(call("turn_off", json!({}))).await?;
            tokio::time::sleep(DARK_FOR).await;
            self.socket.try_ask(call("turn_on", json!({}))).await?;
        }
        Ok(())
    }
}

//! One home, and the rules that govern it.
//!
//! Nothing here reads a clock, draws a random number or does I/O. A rule takes a [`Step`], checks
//! what it must, and records events and the messages that are owed. Decisions travel in events,
//! deadlines and reasons included, so a replay never decides again.

pub(crate) mod comfort;
pub(crate) mod daily;
mod decisions;
pub(crate) mod long_view;
pub(crate) mod message;
pub(crate) mod people;
pub(crate) mod profile;
pub(crate) mod reply;
pub(crate) mod safety;
pub(crate) mod sensing;
mod step;
mod topic;

use std::sync::Arc;

use self::{
    daily::{agenda, daily_note, deliveries, hellos, journal, medicines, pantry},
    people::{chats, circle, contact, drill, erasure, invites, manager, screen},
    safety::{
        alerts, back_by, check_in, climate, hazards, homecoming, ladder, open_door, pause, progress, sensor_test,
        stillness, whereabouts,
    },
    sensing::{cover, days, links, missed, sensors, signals, states, uptime},
};
use serde::{Deserialize, Serialize};
pub(crate) use step::{Effects, Step};

use crate::base::{HomeId, Span, Timestamp, Zone};

/// The state of a home: a slice for each capability. A clone shares every slice until one changes,
/// so a rule can work on a draft that is thrown away if its commit fails.
#[derive(Clone, Debug, Default)]
pub(crate) struct Home {
    /// `None` in a replay.
    pub(crate) id: Option<HomeId>,
    /// When its last event was recorded.
    pub(crate) as_of: Timestamp,
    pub(crate) profile: Arc<profile::Profile>,
    pub(crate) circle: Arc<circle::Circle>,
    pub(crate) invites: Arc<invites::Invites>,
    pub(crate) chats: Arc<chats::Chats>,
    pub(crate) screen: screen::ScreenSettings,
    pub(crate) channel_changes: Arc<manager::Changes>,
    pub(crate) whereabouts: whereabouts::Known,
    pub(crate) long_view: Arc<long_view::LongView>,
    pub(crate) hellos: Arc<hellos::Hellos>,
    pub(crate) contact: Arc<contact::Contactability>,
    pub(crate) links: Arc<links::Links>,
    pub(crate) sensors: Arc<sensors::Sensors>,
    pub(crate) signals: Arc<signals::Signals>,
    pub(crate) uptime: Arc<uptime::Uptime>,
    pub(crate) days: Arc<days::Days>,
    pub(crate) cover: Arc<cover::Cover>,
    pub(crate) hazards: Arc<hazards::Hazards>,
    pub(crate) climate: Arc<climate::Climate>,
    pub(crate) sensor_test: sensor_test::SensorTest,
    pub(crate) medicines: Arc<medicines::Medicines>,
    pub(crate) agenda: Arc<agenda::Agenda>,
    pub(crate) journal: Arc<journal::Journal>,
    pub(crate) pantry: Arc<pantry::Pantry>,
    pub(crate) deliveries: Arc<deliveries::Deliveries>,
    pub(crate) pause: pause::Pause,
    pub(crate) check_ins: Arc<check_in::CheckIns>,
    pub(crate) alerts: Arc<alerts::Alerts>,
    pub(crate) drill: Arc<drill::Drills>,
    pub(crate) erasure: erasure::Erasure,
}

macro_rules! events {
    ($($slice:ident($event:ty),)*) => {
        /// A fact in a home's care log or, for a signal, its signals log. The names are a stored format.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Event { $($slice($event),)* }

        $(impl From<$event> for Event {
            fn from(event: $event) -> Self {
                Self::$slice(event)
            }
        })*
    };
}

events! {
    Profile(profile::Profile),
    Circle(circle::Event),
    Invite(invites::Event),
    Reach(contact::Event),
    Chat(chats::Event),
    Screen(screen::ScreenSettings),
    BackBy(back_by::Event),
    Link(links::Event),
    Sensor(sensors::Event),
    Signal(signals::Signal),
    Uptime(uptime::Event),
    Day(days::Event),
    Cover(cover::Event),
    Hazard(hazards::Event),
    Climate(climate::Event),
    SensorTest(sensor_test::Event),
    Medicine(medicines::Event),
    Plan(agenda::Event),
    Journal(journal::Entry),
    Pantry(pantry::Event),
    Delivery(deliveries::Event),
    Pause(pause::Event),
    CheckIn(check_in::Event),
    Alert(alerts::Event),
    Drill(drill::Event),
    Erasure(erasure::Event),
    Whereabouts(whereabouts::Event),
    LongView(long_view::Event),
    Manager(manager::Event),
    Hello(hellos::Event),
}

impl Home {
    pub(crate) fn zone(&self) -> &Zone {
        &self.profile.zone
    }

    /// Takes in an event that was recorded at `at`. It cannot fail. Signals expire, so no other
    /// event's effect may depend on one.
    pub(crate) fn apply(&mut self, event: &Event, at: Timestamp) {
        self.as_of = self.as_of.max(at);
        match event {
            Event::Profile(profile) => {
                Arc::make_mut(&mut self.days).follow(profile, at);
                self.profile = Arc::new(profile.clone());
            }
            Event::Circle(event) => Arc::make_mut(&mut self.circle).apply(event),
            Event::Invite(event) => Arc::make_mut(&mut self.invites).apply(event),
            Event::Reach(event) => Arc::make_mut(&mut self.contact).apply(event, &self.circle),
            Event::Chat(event) => Arc::make_mut(&mut self.chats).apply(event, at),
            Event::Screen(settings) => self.screen = *settings,
            &Event::BackBy(back_by::Event::Expected { by }) => {
                self.whereabouts.back_by = Some(Span { start: at, end: by })
            }
            Event::Link(event) => Arc::make_mut(&mut self.links).apply(event),
            Event::Sensor(event) => Arc::make_mut(&mut self.sensors).apply(event, at),
            Event::Signal(signal) => Arc::make_mut(&mut self.signals).insert(*signal),
            Event::Uptime(event) => uptime::apply(self, event, at),
            Event::Day(event) => days::apply(self, event),
            Event::Cover(event) => Arc::make_mut(&mut self.cover).apply(event),
            Event::Hazard(event) => Arc::make_mut(&mut self.hazards).apply(event, at),
            Event::Climate(event) => Arc::make_mut(&mut self.climate).apply(event, at),
            Event::SensorTest(event) => self.sensor_test.apply(event, at),
            Event::Medicine(event) => Arc::make_mut(&mut self.medicines).apply(event, at, &self.profile.zone),
            Event::Plan(event) => Arc::make_mut(&mut self.agenda).apply(event, at),
            Event::Journal(event) => Arc::make_mut(&mut self.journal).apply(event, at),
            Event::Pantry(event) => Arc::make_mut(&mut self.pantry).apply(event, at),
            Event::Delivery(event) => Arc::make_mut(&mut self.deliveries).apply(event, at),
            Event::Pause(event) => {
                if let Some(pause) = self.pause.current.filter(|_| *event == pause::Event::Ended) {
                    Arc::make_mut(&mut self.days).note_pause(Span { end: at, ..pause });
                }
                self.pause.apply(event, at);
            }
            Event::CheckIn(event) => Arc::make_mut(&mut self.check_ins).apply(event, at),
            Event::Alert(event) => Arc::make_mut(&mut self.alerts).apply(event, at),
            Event::Drill(event) => Arc::make_mut(&mut self.drill).apply(event, at, &self.circle),
            Event::Erasure(event) => self.erasure.apply(event, at),
            Event::Whereabouts(event) => {
                if *event == whereabouts::Event::Moved {
                    Arc::make_mut(&mut self.days).learn_afresh(&self.profile, at);
                }
                self.whereabouts.apply(event, at);
            }
            Event::LongView(event) => Arc::make_mut(&mut self.long_view).apply(event, at),
            Event::Manager(event) => Arc::make_mut(&mut self.channel_changes).apply(event, at),
            Event::Hello(event) => Arc::make_mut(&mut self.hellos).apply(event, at),
        }
        long_view::follow(self, event, at);
    }

    /// Whether anything that people see of this home may come from a simulation.
    pub(crate) fn is_simulated(&self) -> bool {
        self.profile.simulated || self.sensors.iter().any(|(_, sensor)| sensor.simulated)
    }

    /// Whether silence may lead to a question. A call for help goes out regardless.
    pub(crate) fn is_watched(&self) -> bool {
        self.care(self.as_of).silence && !self.erasure.has_stopped_care()
    }
}

/// Something that happens when a deadline passes.
struct Duty {
    due: fn(&Step) -> Option<Timestamp>,
    /// Runs only once `due` has passed, and moves it on.
    act: fn(&mut Step),
}

/// In the order in which they run: what is known about the home is settled before she is asked.
const DUTIES: &[Duty] = &[
    missed::DUTY,
    erasure::DUTY,
    pause::DUTY,
    pause::WARNING,
    homecoming::DUTY,
    states::DUTY,
    days::DUTY,
    cover::BLINDNESS,
    cover::TROUBLE,
    sensor_test::DUTY,
    check_in::OVERDUE,
    hazards::SMOKE_DUTY,
    check_in::FOLLOW_UP,
    stillness::DUTY,
    open_door::DUTY,
    long_view::sudden::DUTY,
    climate::DUTY,
    medicines::due::REMINDER,
    medicines::due::MISSED,
    ladder::DUTY,
    progress::DUTY,
    agenda::due::DUTY,
    pantry::nudge::DUTY,
    drill::DUTY,
    daily_note::DUTY,
    contact::LISTING,
];

/// Moves each overdue duty on by one step. Waking a home twice is harmless.
pub(crate) fn wake(step: &mut Step) {
    for duty in DUTIES {
        if (duty.due)(step).is_some_and(|due| due <= step.now) {
            (duty.act)(step);
        }
    }
}

/// When the home must next be woken.
pub(crate) fn due(step: &Step) -> Option<Timestamp> {
    DUTIES.iter().filter_map(|duty| (duty.due)(step)).min()
}

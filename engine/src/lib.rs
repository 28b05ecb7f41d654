//! Porchlight's rules, views and storage.
//!
//! Connectors bring [`Report`]s in and carry [`Letter`]s out. People act through an [`Access`],
//! and get a [`Disclosure`] back. The state of a home never leaves this crate.

mod base;
mod home;
mod language;
mod present;
mod service;
mod store;

#[cfg(test)]
mod tests;

pub use base::{Clock, Error, HomeId, PersonId, Timestamp, WallTime, Zone};
pub use home::{
    comfort::{Comfort, TemperatureLimits},
    daily::{
        agenda::{
            PlanKind,
            calendar::{CalendarEvent, CalendarFile, Revised},
            changing::{PlanChange, WhichPlan},
            planning::NewPlan,
        },
        deliveries::{booking::NewDelivery, offers::NewOffer},
        journal::{JournalKind, NewJournalEntry},
        medicines::{
            given::{Directions, Medication},
            logging::{DoseEntry, DoseReport},
            schedule::Saving,
        },
        pantry::{
            Category,
            stock::{NewItem, Use},
        },
    },
    message::Loudness,
    people::{
        audit::Sending,
        channel::{Channel, ChannelKind},
        circle::{Level, MemberSettings, Role},
    },
    profile::{HomeSettings, Pronoun},
    safety::{hazards::Hazard, outcome::AlertOutcome},
    sensing::{
        kinds::SensorKind,
        links::Source,
        observation::{Form, Observation, Report},
        placing::{SensorSettings, SensorSetup},
        sensors::NewSensor,
    },
};
pub use language::{
    Language, Reading,
    reader::{classify, is_plain_call_for_help},
    when::Repeat,
};
pub use present::{
    Button, views,
    views::weather::{Forecast, NoForecast},
};
pub use service::{
    access::{Access, Disclosure, NewHome, NewMember, NewPause, PlanList},
    accounts::Caller,
    backup::Restored,
    inbox::Reply,
    outbox::{Courier, Letter, Outcome},
    replay::{Disturbance, Replay},
    runtime::{Engine, Health, Intake},
};
pub use store::Storage;

// Wiring between Porchlight's own crates.
#[doc(hidden)]
pub use {
    base::ids::{code, secret},
    home::people::screen::{Adjustment, ScreenSettings},
    home::{
        people::audit::Followed,
        people::circle::MemberChange,
        profile::HomeChange,
        safety::attention::Cue,
        sensing::{
            links::{Link, LinkState},
            missed::BoxTrouble,
        },
    },
    language::{Heard, requests, words},
    service::{
        access::Walk,
        accounts::{Bearer, Grant, Tokens},
        backup::{Loss, NotEmpty},
        inbox::{Fetched, Onward, Pickup, Taken, Talk},
        outbox::Fittings,
        outside::Outside,
        runtime::{Examination, Follower, LinkedSensor, Moment},
        screen::{OpenScreen, Screen},
    },
    store::{FolderInUse, private_folder},
};

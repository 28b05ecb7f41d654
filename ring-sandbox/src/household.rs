//! A simulated home: its account, its devices, and what they report.

use sha2::{Digest, Sha256};
use time::{Date, OffsetDateTime, PrimitiveDateTime};

use crate::{Webhook, dice::Dice, routine::Routine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Bedroom,
    Bathroom,
    Kitchen,
    Living,
    Hall,
    FrontDoor,
    Doorbell,
}

impl Device {
    pub const ALL: [Self; 7] =
        [Self::Bedroom, Self::Bathroom, Self::Kitchen, Self::Living, Self::Hall, Self::FrontDoor, Self::Doorbell];

    pub fn key(self) -> &'static str {
        ["bedroom", "bathroom", "kitchen", "living", "hall", "front_door", "doorbell"][self as usize]
    }

    /// As its owner named it in Ring's app.
    pub fn name(self) -> &'static str {
        ["Bedroom", "Bathroom", "Kitchen", "Living room", "Hall", "Front door", "Doorbell"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Motion,
    Opened,
    Closed,
    Rang,
    Offline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// On the home's own clock.
    pub at: PrimitiveDateTime,
    pub device: Device,
    pub kind: Kind,
}

/// The same seed always gives the same home, and the same days.
#[derive(Clone, Debug)]
pub struct Household {
    seed: u64,
    pub account_id: String,
}

fn id(kind: &str, of: &str) -> String {
    format!("ava1.ring.{kind}.SIM{}", hex::encode_upper(&Sha256::digest(of)[..10]))
}

impl Household {
    pub fn new(seed: u64) -> Self {
        Self { seed, account_id: id("account", &seed.to_string()) }
    }

    pub fn device_id(&self, device: Device) -> String {
        id("device", &format!("{} {}", self.seed, device.key()))
    }

    pub(crate) fn routine(&self, date: Date) -> Routine {
        Routine::new(
            date,
            Dice::new(self.seed.wrapping_mul(1_000_003).wrapping_add(date.to_julian_day().unsigned_abs().into())),
        )
    }

    /// An ordinary day, from getting up on `date` until about 04:00 on the next.
    pub fn day(&self, date: Date) -> Vec<Event> {
        self.routine(date).ordinary_day()
    }

    /// What Ring would send for an event that happened at the instant `at`.
    pub fn webhook(&self, event: &Event, at: OffsetDateTime) -> Webhook {
        Webhook { account_id: self.account_id.clone(), device_id: self.device_id(event.device), kind: event.kind, at }
    }
}

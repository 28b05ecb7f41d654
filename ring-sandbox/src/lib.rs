//! A stand-in for Ring's cloud, with simulated households. It shares no code with Porchlight's
//! receiver, so that one mistake cannot be made on both sides.

mod cloud;
mod dice;
mod household;
mod routine;
mod scenario;
mod sender;

pub use cloud::{Cloud, Conditions};
pub use household::{Device, Event, Household, Kind};
pub use scenario::Scenario;
pub use sender::{Chaos, Sender, Undelivered, Webhook};

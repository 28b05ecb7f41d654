//! What the engine asks of the world outside: forecasts, and other people's calendars.

use async_trait::async_trait;
use time::Date;

use crate::{Timestamp, Zone};

/// One date of a calendar's event.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CalendarEvent {
    pub uid: String,
    pub title: String,
    pub place: Option<String>,
    pub start: Timestamp,
    pub end: Timestamp,
    pub all_day: bool,
}

/// What a calendar holds from today on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CalendarFile {
    pub events: Vec<CalendarEvent>,
    /// Of every event that it names, cancelled ones included.
    pub uids: Vec<String>,
    /// A whole calendar has one, and a single invitation does not.
    pub name: Option<String>,
}

/// One day's weather, in degrees Celsius, millimetres of rain, centimetres of snow and kilometres an hour.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The place that was found.
    pub place: String,
    /// The WMO's code for the day's worst weather.
    pub code: u8,
    pub high: f64,
    pub low: f64,
    pub rain: f64,
    pub snow: f64,
    pub gusts: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoForecast {
    UnknownPlace,
    OutOfRange,
    Unavailable,
}

/// Errors are sentences that name the cause.
#[async_trait]
pub trait Outside: Send + Sync {
    /// Nothing but the place may be sent out.
    async fn forecast(&self, place: &str, date: Date) -> Result<Forecast, NoForecast>;

    async fn fetch_calendar(&self, address: &str) -> Result<String, String>;

    fn read_calendar(&self, text: &str, zone: &Zone, now: Timestamp) -> Result<CalendarFile, String>;

    /// Where the feed with this token is served.
    fn feed_address(&self, token: &str) -> String;
}

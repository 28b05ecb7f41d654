//! What the engine asks of the world outside: forecasts, and other people's calendars.

use async_trait::async_trait;
use time::Date;

use crate::base::{Timestamp, Zone};
use crate::{
    home::daily::agenda::calendar::CalendarFile,
    present::views::weather::{Forecast, NoForecast},
};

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

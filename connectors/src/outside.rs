//! The engine's way out to forecasts and calendars.

use async_trait::async_trait;
use porchlight_engine::{CalendarFile, Forecast, NoForecast, Outside, Timestamp, Zone};
use reqwest::Client;
use time::Date;
use url::Url;

use crate::{AllowedHosts, calendar, under, weather::Weather};

pub struct Services {
    pub client: Client,
    pub hosts: AllowedHosts,
    pub public_url: Url,
    pub weather: Weather,
}

#[async_trait]
impl Outside for Services {
    async fn forecast(&self, place: &str, date: Date) -> Result<Forecast, NoForecast> {
        self.weather.forecast(place, date).await
    }

    async fn fetch_calendar(&self, address: &str) -> Result<String, String> {
        let url = self.hosts.check(&address.trim().replacen("webcal://", "https://", 1))?;
        let silent = |_| "Its address did not answer.".to_owned();
        let mut response = self.client.get(url).send().await.map_err(silent)?;
        if !response.status().is_success() {
            return Err(format!("Its address answered {}.", response.status()));
        }
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(silent)?.filter(|_| bytes.len() <= calendar::LARGEST) {
            bytes.extend(chunk);
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn read_calendar(&self, text: &str, zone: &Zone, now: Timestamp) -> Result<CalendarFile, String> {
        calendar::read(text, zone, now)
    }

    fn feed_address(&self, token: &str) -> String {
        under(&self.public_url, &format!("calendar/{token}/porchlight.ics"))
    }
}

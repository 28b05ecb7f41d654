//! Forecasts from Open-Meteo. It is sent the place's name, then its coordinates. All sixteen days are
//! fetched at once, so it never learns which one was asked about.

use std::{
    collections::HashMap,
    sync::Mutex,
    time::{Duration, Instant},
};

use porchlight_engine::{Forecast, NoForecast};
use reqwest::Client;
use serde::{Deserialize, de::DeserializeOwned};
use time::Date;
use url::Url;

use crate::under;

/// For each of two requests, so that a speaker is not left waiting.
const TIMEOUT: Duration = Duration::from_secs(3);
const KEPT_FOR: Duration = Duration::from_secs(1800);
const MOST_KEPT: usize = 1000;
const VARIABLES: &str =
    "weather_code,temperature_2m_max,temperature_2m_min,precipitation_sum,snowfall_sum,wind_gusts_10m_max";

type Days = Result<Vec<(Date, Option<Forecast>)>, NoForecast>;

pub struct Weather {
    client: Client,
    forecast_url: Url,
    geocoding_url: Url,
    kept: Mutex<HashMap<String, (Instant, Days)>>,
}

/// With no match, `results` is left out.
#[derive(Deserialize)]
struct Places {
    #[serde(default)]
    results: Vec<Place>,
}

#[derive(Deserialize)]
struct Place {
    name: String,
    latitude: f64,
    longitude: f64,
    admin1: Option<String>,
    country: Option<String>,
}

#[derive(Deserialize)]
struct Reply {
    daily: Daily,
}

/// A value is null where the models do not reach.
#[derive(Deserialize)]
struct Daily {
    time: Vec<Date>,
    #[serde(flatten)]
    values: HashMap<String, Vec<Option<f64>>>,
}

impl Weather {
    pub fn new(client: Client, forecast_url: Url, geocoding_url: Url) -> Self {
        Self { client, forecast_url, geocoding_url, kept: Mutex::default() }
    }

    async fn get<T: DeserializeOwned>(&self, url: String, query: &[(&str, &str)]) -> Result<T, NoForecast> {
        let reply =
            async { self.client.get(url).query(query).timeout(TIMEOUT).send().await?.error_for_status()?.json().await };
        reply.await.map_err(|error: reqwest::Error| {
            tracing::warn!("there is no forecast: {}", error.without_url());
            NoForecast::Unavailable
        })
    }

    async fn fetch(&self, given: &str) -> Days {
        // Older copies cut to the count before they look at the region in "Albany, New York".
        let places: Places =
            self.get(under(&self.geocoding_url, "v1/search"), &[("name", given), ("count", "100")]).await?;
        let place = places.results.first().ok_or(NoForecast::UnknownPlace)?;
        let (latitude, longitude) = (place.latitude.to_string(), place.longitude.to_string());
        let query = [
            ("latitude", &*latitude),
            ("longitude", &*longitude),
            ("daily", VARIABLES),
            ("timezone", "auto"),
            ("forecast_days", "16"),
        ];
        let Reply { daily } = self.get(under(&self.forecast_url, "v1/forecast"), &query).await?;
        let mut names: Vec<_> =
            [Some(&place.name), place.admin1.as_ref(), place.country.as_ref()].into_iter().flatten().cloned().collect();
        names.dedup();
        let day = |index: usize| {
            let values =
                VARIABLES.split(',').map(|name| *daily.values.get(name)?.get(index)?).collect::<Option<Vec<_>>>()?;
            let mut day = Forecast::default();
            (day.place, day.code) = (names.join(", "), values[0] as u8);
            [day.high, day.low, day.rain, day.snow, day.gusts] = values[1..].try_into().ok()?;
            Some(day)
        };
        Ok(daily.time.iter().enumerate().map(|(index, &date)| (date, day(index))).collect())
    }

    pub(crate) async fn forecast(&self, place: &str, date: Date) -> Result<Forecast, NoForecast> {
        let place = place.to_lowercase();
        let kept =
            self.kept.lock().ok().and_then(|kept| kept.get(&place).filter(|(at, _)| at.elapsed() < KEPT_FOR).cloned());
        let days = match kept {
            Some((_, days)) => days,
            None => {
                let days = self.fetch(&place).await;
                if let Ok(mut kept) = self.kept.lock() {
                    kept.retain(|_, (at, _)| at.elapsed() < KEPT_FOR);
                    if kept.len() < MOST_KEPT && days != Err(NoForecast::Unavailable) {
                        kept.insert(place, (Instant::now(), days.clone()));
                    }
                }
                days
            }
        };
        days?.into_iter().find(|(day, _)| *day == date).ok_or(NoForecast::OutOfRange)?.1.ok_or(NoForecast::Unavailable)
    }
}

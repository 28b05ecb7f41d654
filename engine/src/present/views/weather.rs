//! A forecast, and whether it is a safe day for a delivery.

use schemars::JsonSchema;
use serde::Serialize;
use time::Date;

use super::Told;
use crate::present::wording::{Voice, join, say};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    Safe,
    Caution,
    Unsafe,
    Unknown,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Weather {
    /// Whether it is a safe day for a delivery. unknown when there is no forecast.
    pub verdict: Verdict,
    pub date: String,
    pub place: Option<String>,
    pub conditions: Option<String>,
    pub high_celsius: Option<f64>,
    pub low_celsius: Option<f64>,
    /// The credit that the forecast's licence asks for.
    pub source: Option<String>,
}

/// For someone on the road, and for her at the door.
fn judge(day: &Forecast) -> (Verdict, Option<&'static str>) {
    let troubles = [
        (matches!(day.code, 56 | 57 | 66 | 67), Verdict::Unsafe, "weather-ice"),
        (day.code >= 95, Verdict::Unsafe, "weather-storm"),
        (day.snow >= 5.0 || matches!(day.code, 75 | 86), Verdict::Unsafe, "weather-heavy-snow"),
        (day.gusts >= 75.0, Verdict::Unsafe, "weather-gale"),
        (day.rain >= 40.0, Verdict::Unsafe, "weather-heavy-rain"),
        (day.high >= 42.0, Verdict::Unsafe, "weather-heat"),
        (day.snow > 0.0, Verdict::Caution, "weather-snow"),
        (day.low <= 0.0, Verdict::Caution, "weather-frost"),
        (day.rain >= 15.0 || matches!(day.code, 65 | 82), Verdict::Caution, "weather-heavy-rain"),
        (day.gusts >= 55.0, Verdict::Caution, "weather-gale"),
        (day.high >= 35.0, Verdict::Caution, "weather-heat"),
        (matches!(day.code, 45 | 48), Verdict::Caution, "weather-fog"),
    ];
    troubles
        .into_iter()
        .find(|(applies, ..)| *applies)
        .map_or((Verdict::Safe, None), |(_, verdict, why)| (verdict, Some(why)))
}

/// With no `forecast`, no place is known.
pub(crate) fn weather(voice: &Voice, date: Date, forecast: Option<&Result<Forecast, NoForecast>>) -> Told<Weather> {
    let none = Weather {
        verdict: Verdict::Unknown,
        date: date.to_string(),
        place: None,
        conditions: None,
        high_celsius: None,
        low_celsius: None,
        source: None,
    };
    let day = match forecast {
        Some(Ok(day)) => day,
        Some(Err(NoForecast::UnknownPlace)) => return (say!(voice, "weather-unknown-place"), none),
        Some(Err(NoForecast::OutOfRange)) => return (say!(voice, "weather-out-of-range"), none),
        Some(Err(NoForecast::Unavailable)) => return (say!(voice, "weather-unavailable"), none),
        None => return (say!(voice, "weather-no-place"), none),
    };
    let conditions = say!(
        voice,
        match day.code {
            0 | 1 => "weather-clear",
            ..45 => "weather-cloud",
            45..51 => "weather-fog",
            71..=77 | 85 | 86 => "weather-snow",
            95.. => "weather-storm",
            _ => "weather-rain",
        }
    );
    let is_fahrenheit = day.place.ends_with("United States");
    let degrees = |celsius: f64| (if is_fahrenheit { celsius * 1.8 + 32.0 } else { celsius }).round() as i32;
    let (verdict, why) = judge(day);
    let outlook = say!(
        voice,
        "weather-outlook",
        place = &day.place,
        day = voice.day(date),
        conditions = &conditions,
        low = degrees(day.low),
        high = degrees(day.high),
        fahrenheit = u8::from(is_fahrenheit)
    );
    let advice = why.map_or_else(
        || say!(voice, "weather-safe"),
        |why| {
            say!(
                voice,
                if verdict == Verdict::Unsafe { "weather-unsafe" } else { "weather-caution" },
                why = say!(voice, why)
            )
        },
    );
    let (place, source) = (Some(day.place.clone()), Some("Weather data by Open-Meteo.com, CC BY 4.0".into()));
    (
        join([outlook, advice]),
        Weather {
            verdict,
            place,
            conditions: Some(conditions),
            high_celsius: Some(day.high),
            low_celsius: Some(day.low),
            source,
            ..none
        },
    )
}

//! The pages' own words. What is said about a home comes from the engine.

use porchlight_engine::{Language, words::own};
use serde::Serialize;
use time::{
    Date, OffsetDateTime,
    format_description::well_known::{Iso8601, Rfc3339},
};

#[derive(Clone, Copy)]
pub(crate) struct Words(pub(crate) Language);

impl Words {
    pub(crate) fn tag(&self) -> &'static str {
        self.0.tag()
    }

    pub(crate) fn get(&self, name: &str) -> String {
        self.with(name, "")
    }

    /// A sentence with `$it` filled in.
    pub(crate) fn with(&self, name: &str, it: impl ToString) -> String {
        let found = self.find(name, it);
        debug_assert!(found.is_some(), "{name} is not in the catalogue");
        found.unwrap_or(name.into())
    }

    pub(crate) fn find(&self, name: &str, it: impl ToString) -> Option<String> {
        self.0.page_sentence(name, &it.to_string())
    }

    /// What a request is called, by its label.
    pub(crate) fn request(&self, label: &str) -> Option<String> {
        self.find(&format!("request-{}", label.replace([' ', '=', '.'], "-")), "")
    }

    /// The tag by which a browser listens for it.
    pub(crate) fn speech(&self) -> &'static str {
        own(self.0, "speech")
    }

    /// The word for a value, such as a state or a choice.
    pub(crate) fn term(&self, family: &str, value: impl Serialize) -> String {
        self.get(&format!("{family}-{}", name(value)))
    }

    /// "4 pm" or "10:40 am", on the home's clock wherever the reader is.
    pub(crate) fn clock(&self, time: &str) -> String {
        if time.is_empty() {
            return self.get("all-day");
        }
        self.clock_face(time).replace(":00", "")
    }

    /// With its minutes even on the hour.
    pub(crate) fn clock_face(&self, time: &str) -> String {
        let (hour, minute) = hour_and_minute(time);
        let digits = format!("{}:{minute:02}", (hour + 11) % 12 + 1);
        let part = match hour {
            0..4 => "small",
            4..12 => "morning",
            12..16 => "afternoon",
            16..20 => "evening",
            _ => "night",
        };
        self.with(&format!("clock-{part}"), digits)
    }

    /// "Tue 10 Nov", from a date or from RFC 3339.
    pub(crate) fn date(&self, given: &str) -> String {
        let Ok(date) = Date::parse(given.get(..10).unwrap_or_default(), &Iso8601::DATE) else { return given.into() };
        let nth = |names, index: u8| self.get(names).split(' ').nth(index.into()).unwrap_or_default().to_owned();
        format!(
            "{} {} {}",
            nth("weekdays", date.weekday().number_days_from_monday()),
            date.day(),
            nth("months", u8::from(date.month()) - 1)
        )
    }

    /// "Nov", from a date.
    pub(crate) fn month_name(&self, date: &str) -> String {
        self.date(date).rsplit(' ').next().unwrap_or_default().into()
    }

    /// "Nov 2026".
    pub(crate) fn month(&self, date: &str) -> String {
        format!("{} {}", self.month_name(date), &date[..4])
    }

    /// "10 Nov 2026".
    pub(crate) fn date_with_year(&self, date: &str) -> String {
        format!("{} {}", date[8..10].trim_start_matches('0'), self.month(date))
    }

    /// "40 min", "3 h", "2 days".
    pub(crate) fn span(&self, minutes: &i64) -> String {
        match *minutes {
            minutes @ ..120 => self.with("span-minutes", minutes),
            minutes @ ..2880 => self.with("span-hours", minutes / 60),
            minutes => self.with("span-days", minutes / 1440),
        }
    }

    pub(crate) fn ago(&self, then: &str, now: &str) -> String {
        let [then, now] =
            [then, now].map(|time| OffsetDateTime::parse(time, &Rfc3339).unwrap_or(OffsetDateTime::UNIX_EPOCH));
        match (now - then).whole_minutes() {
            ..1 => self.get("just-now"),
            minutes => self.with("ago", self.span(&minutes)),
        }
    }
}

/// The name by which a value is serialised.
pub(crate) fn name(value: impl Serialize) -> String {
    crate::calls::text(&serde_json::json!(value)).into()
}

/// Of a time of day such as 08:00, or of RFC 3339.
pub(crate) fn hour_and_minute(time: &str) -> (u8, u8) {
    let mut parts = time.rsplit('T').next().unwrap_or_default().split(':').map(|part| part.parse().unwrap_or_default());
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

/// Each language as a form gives it, and by its own name.
pub(crate) fn languages() -> Vec<(String, String)> {
    Language::ALL.iter().map(|&language| (name(language), own(language, "name").into())).collect()
}

//! MCP Apps cards. Each is one HTML file that needs nothing else, at an address made from its content.

use std::sync::LazyLock;

use sha2::{Digest, Sha256};

pub(crate) const MIME_TYPE: &str = "text/html;profile=mcp-app";

pub(crate) struct Card {
    pub(crate) name: &'static str,
    pub(crate) uri: String,
    pub(crate) html: String,
}

pub(crate) static STATUS: LazyLock<Card> = LazyLock::new(|| Card::new("status", include_str!("status.js")));
pub(crate) static SLEEP: LazyLock<Card> = LazyLock::new(|| Card::new("sleep", include_str!("sleep.js")));
pub(crate) static RHYTHM: LazyLock<Card> = LazyLock::new(|| Card::new("rhythm", include_str!("rhythm.js")));
pub(crate) static ALERTS: LazyLock<Card> = LazyLock::new(|| Card::new("alerts", include_str!("alerts.js")));
pub(crate) static DOSES: LazyLock<Card> = LazyLock::new(|| Card::new("doses", include_str!("doses.js")));
pub(crate) static BRIEFING: LazyLock<Card> = LazyLock::new(|| Card::new("briefing", include_str!("briefing.js")));
pub(crate) static PANTRY: LazyLock<Card> = LazyLock::new(|| Card::new("pantry", include_str!("pantry.js")));
pub(crate) static WEATHER: LazyLock<Card> = LazyLock::new(|| Card::new("weather", include_str!("weather.js")));
pub(crate) static SLOTS: LazyLock<Card> = LazyLock::new(|| Card::new("slots", include_str!("slots.js")));
pub(crate) static BOOKING: LazyLock<Card> = LazyLock::new(|| Card::new("booking", include_str!("booking.js")));

impl Card {
    fn new(name: &'static str, script: &str) -> Self {
        let html = format!(
            include_str!("card.html"),
            style = include_str!("card.css"),
            host = include_str!("host.js"),
            script = script
        );
        Self { name, uri: format!("ui://porchlight/{name}-{}.html", hex::encode(&Sha256::digest(&html)[..6])), html }
    }

    /// Whether `uri` is this card's, now or in an earlier version.
    pub(crate) fn is_at(&self, uri: &str) -> bool {
        uri.rsplit_once('-').map(|(start, _)| start) == self.uri.rsplit_once('-').map(|(start, _)| start)
    }
}

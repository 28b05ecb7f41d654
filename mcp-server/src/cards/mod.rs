//! MCP Apps cards. Each is one HTML file that needs nothing else, at an address made from its content.

use std::sync::LazyLock;

use porchlight_engine::Language;
use serde_json::Value;
use sha2::{Digest, Sha256};

pub(crate) const MIME_TYPE: &str = "text/html;profile=mcp-app";

pub(crate) struct Card {
    pub(crate) name: &'static str,
    tools: &'static [&'static str],
    pub(crate) uri: String,
    pub(crate) html: String,
}

static CARDS: LazyLock<Vec<Card>> = LazyLock::new(|| {
    vec![
        Card::new("status", &["get_wellbeing_status"], include_str!("status.js")),
        Card::new("sleep", &["get_sleep_summary"], include_str!("sleep.js")),
        Card::new("rhythm", &["get_rhythm"], include_str!("rhythm.js")),
        Card::new("alerts", &["list_alerts"], include_str!("alerts.js")),
        Card::new("doses", &["set_medication_schedule", "list_medications", "log_dose"], include_str!("doses.js")),
        Card::new("briefing", &["get_day_briefing"], include_str!("briefing.js")),
        Card::new("pantry", &["list_pantry", "expiring_soon", "check_inventory"], include_str!("pantry.js")),
        Card::new("weather", &["check_weather"], include_str!("weather.js")),
        Card::new("slots", &["find_upcoming_slots"], include_str!("slots.js")),
        Card::new("booking", &["book_delivery"], include_str!("booking.js")),
    ]
});

/// The card that shows a tool's result, if one does.
pub(crate) fn of(tool: &str) -> Option<&'static Card> {
    CARDS.iter().find(|card| card.tools.contains(&tool))
}

/// The cards' own words in every language, with `{}` where a number goes.
fn sentences() -> String {
    let of = |language: Language| -> Value {
        let sentence = |name: &'static str| Some((name.strip_prefix("card-")?, language.page_sentence(name, "{}")?));
        language.page_names().filter_map(sentence).collect()
    };
    let all: Value = Language::ALL.iter().map(|&language| (language.tag(), of(language))).collect();
    all.to_string().replace('<', "\\u003c")
}

impl Card {
    fn new(name: &'static str, tools: &'static [&'static str], script: &str) -> Self {
        let html = format!(
            include_str!("card.html"),
            style = include_str!("card.css"),
            host = include_str!("host.js"),
            sentences = sentences(),
            script = script
        );
        Self {
            name,
            tools,
            uri: format!("ui://porchlight/{name}-{}.html", hex::encode(&Sha256::digest(&html)[..6])),
            html,
        }
    }

    /// Whether `uri` is this card's, now or in an earlier version.
    pub(crate) fn is_at(&self, uri: &str) -> bool {
        uri.rsplit_once('-').map(|(start, _)| start) == self.uri.rsplit_once('-').map(|(start, _)| start)
    }
}

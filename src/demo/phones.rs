//! Simulated phones. What the first home's receive is kept, under that home's key.

use std::sync::OnceLock;

use anyhow::Result;
use porchlight_engine::{Courier, Engine, HomeId, Letter, Outcome, Sending, Zone};
use serde::{Deserialize, Serialize};
use time::OffsetDateTime;

const NOTES: &str = "demo/message/";

#[derive(Serialize, Deserialize)]
pub(super) struct Message {
    pub(super) at: String,
    pub(super) to: String,
    pub(super) kind: Sending,
    pub(super) text: String,
}

/// The simulated clock stands still, so the real one orders messages of the same moment.
type Kept = ((i64, i64), Message);

#[derive(Default)]
pub(super) struct Phones {
    first: OnceLock<(Engine, HomeId, Zone)>,
    /// What a letter's link is under.
    pub(super) url: OnceLock<String>,
}

impl Phones {
    pub(super) fn switch_on(&self, engine: &Engine, home: HomeId, zone: Zone) {
        self.first.get_or_init(|| (engine.clone(), home, zone));
    }

    /// Oldest first.
    pub(super) async fn messages(&self) -> Result<Vec<Message>> {
        let Some((engine, home, _)) = self.first.get() else { return Ok(Vec::new()) };
        let mut kept: Vec<Kept> = engine.notes(*home, NOTES).await?;
        kept.sort_by_key(|(order, _)| *order);
        Ok(kept.into_iter().map(|(_, message)| message).collect())
    }
}

#[async_trait::async_trait]
impl Courier for Phones {
    async fn send(&self, letter: &Letter) -> Outcome {
        let Some((engine, home, zone)) = self.first.get().filter(|(_, home, _)| *home == letter.home) else {
            return Outcome::Delivered;
        };
        let message = Message {
            at: zone.rfc3339(letter.at),
            to: letter.channel.address.clone(),
            kind: letter.kind,
            text: letter.link.iter().fold(letter.text.clone(), |text, link| {
                format!("{text} {}{link}", self.url.get().map_or("/", String::as_str))
            }),
        };
        let kept: Kept = ((letter.at.millis(), OffsetDateTime::now_utc().unix_timestamp_nanos() as i64), message);
        // Kept by id, as a real receiver would drop a repeat.
        match engine.keep_note(*home, &format!("{NOTES}{}", letter.id), &kept).await {
            Ok(()) => Outcome::Delivered,
            Err(fault) => Outcome::Retry { cause: fault.to_string(), after: None },
        }
    }
}

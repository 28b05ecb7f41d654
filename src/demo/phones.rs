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
pub(super) struct Phones(OnceLock<(Engine, HomeId, Zone)>);

impl Phones {
    pub(super) fn switch_on(&self, engine: &Engine, home: HomeId, zone: Zone) {
        self.0.get_or_init(|| (engine.clone(), home, zone));
    }

    /// Oldest first.
    pub(super) async fn messages(&self) -> Result<Vec<Message>> {
        let Some((engine, home, _)) = self.0.get() else { return Ok(Vec::new()) };
        let mut kept: Vec<Kept> = engine.notes(*home, NOTES).await?;
        kept.sort_by_key(|(order, _)| *order);
        Ok(kept.into_iter().map(|(_, message)| message).collect())
    }
}

#[async_trait::async_trait]
impl Courier for Phones {
    async fn send(&self, letter: &Letter) -> Outcome {
        let Some((engine, home, zone)) = self.0.get().filter(|(_, home, _)| *home == letter.home) else {
            return Outcome::Delivered;
        };
        let message = Message {
            at: zone.rfc3339(letter.at),
            to: letter.channel.address.clone(),
            kind: letter.kind,
            text: letter.text.clone(),
        };
        let kept: Kept = ((letter.at.millis(), OffsetDateTime::now_utc().unix_timestamp_nanos() as i64), message);
        // Kept by id, as a real receiver would drop a repeat.
        match engine.keep_note(*home, &format!("{NOTES}{}", letter.id), &kept).await {
            Ok(()) => Outcome::Delivered,
            Err(fault) => Outcome::Retry { cause: fault.to_string(), after: None },
        }
    }
}

//! Limits on guessing. Counts are in the store, so more nodes give no more guesses.

use time::Duration;

use crate::{
    base::{Error, Timestamp, refusal},
    present::wording,
    service::runtime::{Engine, entries::place},
    store::Sweep,
};

const WINDOW: Duration = Duration::minutes(15);

impl Engine {
    fn attempts_name(&self, subject: &str) -> String {
        format!("attempts/{}", self.0.seal.name(subject))
    }

    /// Counts an attempt before it is judged, so that racing guesses count too.
    pub(crate) async fn count_attempt(&self, subject: &str, most: u32) -> Result<(), Error> {
        let name = self.attempts_name(subject);
        loop {
            let (old, expect) = self.get_to_change::<(u32, Timestamp)>(&name).await?;
            let (count, until) = old.unwrap_or((0, self.now() + WINDOW));
            if count >= most {
                return Err(wording::plainly(&refusal("refuse-attempts")));
            }
            if self.put(place(&name).until(until), &(count + 1, until), expect).await? {
                return Ok(());
            }
        }
    }

    /// Takes one back, since it was right. Only wrong codes count as guesses.
    pub(crate) async fn forgive_attempt(&self, subject: &str) -> anyhow::Result<()> {
        let name = self.attempts_name(subject);
        loop {
            let (Some((count, until)), expect) = self.get_to_change::<(u32, Timestamp)>(&name).await? else {
                return Ok(());
            };
            if self.put(place(&name).until(until), &(count.saturating_sub(1), until), expect).await? {
                return Ok(());
            }
        }
    }

    pub(super) async fn clear_attempts(&self, subject: &str) -> anyhow::Result<()> {
        self.store().sweep(Sweep::Named(self.attempts_name(subject))).await
    }
}

//! When the machine's clock is not believed. Meanwhile time is counted on from the last that was stored.

use anyhow::Result;
use time::Duration;

use super::{Engine, pulse};
use crate::{
    base::{Span, Timestamp, clock::Expectation},
    home::sensing::uptime::{SMALL_SET_BACK, TOLERANCE},
};

/// A longer leap forward would expire her records, and is seldom real.
const LONGEST_LEAP: Duration = Duration::days(30);
/// Whoever sets a running clock back is putting it right, unless it is by more than this.
const LONGEST_SET_BACK: Duration = Duration::days(5 * 366);
/// Time enough for the network to put a clock right.
const PATIENCE: Duration = Duration::HOUR;

impl Engine {
    /// At the start, no time before the last stored one is believed, unless it undoes a leap that was just made.
    pub(super) async fn doubt_clock(&self) -> Result<()> {
        let Some(last) = pulse::stored(self.store(), &self.0.seal).await? else { return Ok(()) };
        let without = |leap: &Span| last.at - leap.length();
        let also = last
            .upsets
            .outages
            .last()
            .map(|leap| Span { start: without(leap), end: without(leap) + PATIENCE.min(leap.length()) });
        self.0.clock.expect(Some(Expectation { at: last.at, behind: TOLERANCE, ahead: LONGEST_LEAP, also }));
        Ok(())
    }

    /// A clock that has stayed ahead, or a little behind, is right after all. One that is far behind never is.
    pub(super) fn reconsider_clock(&self) {
        let (doubt, now) = (self.0.clock.doubt(), self.now());
        let since = &mut self.state().doubted_since;
        let Some(ahead) = doubt else { return *since = None };
        if since.is_none() {
            tracing::warn!(
                "the clock is {} minutes from the last stored time, and is not believed",
                ahead.whole_minutes()
            );
        }
        if now - *since.get_or_insert(now) >= PATIENCE && ahead >= -SMALL_SET_BACK {
            self.believe_clock();
        }
    }

    /// Once it has been believed, it is only held to what a running clock can do.
    pub(super) fn expect_clock_at(&self, at: Timestamp) {
        if self.0.clock.doubt().is_none() {
            self.0.clock.expect(Some(Expectation { at, behind: LONGEST_SET_BACK, ahead: LONGEST_LEAP, also: None }));
        }
    }

    /// The network or the operator says that the machine's clock is right.
    #[doc(hidden)]
    pub fn believe_clock(&self) {
        if self.0.clock.doubt().is_some() {
            self.0.clock.expect(None);
        }
    }

    /// `None` while the machine's clock is believed.
    #[doc(hidden)]
    pub fn clock_doubted_for(&self) -> Option<Duration> {
        let since = self.state().doubted_since;
        self.0.clock.doubt().map(|_| since.map_or(Duration::ZERO, |since| self.now() - since))
    }
}

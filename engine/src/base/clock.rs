//! The clock, and how far it is believed. A box with no battery can start at any time at all.

use std::{
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::Instant,
};

use parking_lot::RwLock;
use time::{Duration, OffsetDateTime};

use super::{Span, Timestamp};

/// What the machine's clock may show. While it shows anything else, time is counted on from `at`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expectation {
    pub(crate) at: Timestamp,
    pub(crate) behind: Duration,
    pub(crate) ahead: Duration,
    /// These times are believed too.
    pub(crate) also: Option<Span>,
}

/// The real clock, or one that stands still until it is moved.
#[derive(Clone, Debug)]
pub struct Clock {
    moved_to: Option<Arc<AtomicI64>>,
    /// Whether it is a simulation that all nodes share, and that never runs back.
    simulated: bool,
    /// With when it was set.
    expectation: Arc<RwLock<Option<(Expectation, Instant)>>>,
}

impl Clock {
    pub fn system() -> Self {
        Self { moved_to: None, simulated: false, expectation: Arc::default() }
    }

    /// It starts at `start`, or wherever it last stood on the same store.
    pub fn simulated(start: Timestamp) -> Self {
        Self { moved_to: Some(Arc::new(AtomicI64::new(start.millis()))), simulated: true, ..Self::system() }
    }

    /// Taken for the real clock, faults and all, but set by hand.
    #[cfg(test)]
    pub(crate) fn by_hand(start: Timestamp) -> Self {
        Self { simulated: false, ..Self::simulated(start) }
    }

    fn shown(&self) -> Timestamp {
        match &self.moved_to {
            Some(now) => Timestamp::from_millis(now.load(Ordering::SeqCst)),
            None => OffsetDateTime::now_utc().into(),
        }
    }

    /// The time that stands in for `shown`, if that is not believed.
    fn instead_of(&self, shown: Timestamp) -> Option<Timestamp> {
        let (Expectation { at, behind, ahead, also }, since) = (*self.expectation.read())?;
        let expected = at + self.run_since(since);
        let is_believed =
            (-behind..=ahead).contains(&(shown - expected)) || also.is_some_and(|span| span.contains(shown));
        (!is_believed).then_some(expected)
    }

    pub fn now(&self) -> Timestamp {
        let shown = self.shown();
        self.instead_of(shown).unwrap_or(shown)
    }

    /// How far ahead the machine's clock is, while it is not believed.
    pub(crate) fn doubt(&self) -> Option<Duration> {
        let shown = self.shown();
        self.instead_of(shown).map(|now| shown - now)
    }

    /// With none, it is believed whatever it shows.
    pub(crate) fn expect(&self, expectation: Option<Expectation>) {
        *self.expectation.write() = expectation.filter(|_| !self.simulated).map(|one| (one, Instant::now()));
    }

    /// The time, once a simulated clock has caught up with what another node has recorded.
    pub(crate) fn now_after(&self, recorded: Timestamp) -> Timestamp {
        if let Some(now) = self.moved_to.as_ref().filter(|_| self.simulated) {
            now.fetch_max(recorded.millis(), Ordering::SeqCst);
        }
        self.now()
    }

    pub(crate) fn set(&self, to: Timestamp) {
        if let Some(now) = &self.moved_to {
            now.store(to.millis(), Ordering::SeqCst);
        }
    }

    /// How far it should have gone on by itself since `then`.
    pub(crate) fn run_since(&self, then: Instant) -> Duration {
        if self.moved_to.is_some() { Duration::ZERO } else { then.elapsed().try_into().unwrap_or_default() }
    }

    pub(crate) fn is_simulated(&self) -> bool {
        self.simulated
    }
}

//! Looking after the box: its disk, its clock, its backups and their copies, and saying when one of them fails.

pub(crate) mod backups;
pub(crate) mod checks;
pub(crate) mod copies;
pub(crate) mod room;

use std::{
    collections::HashMap,
    path::Path,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use anyhow::Result;
use backups::Backups;
use porchlight_engine::{BoxTrouble, Engine};

/// systemd-timesyncd makes this once the network has set the clock.
const SYNCHRONISED: &str = "/run/systemd/timesync/synchronized";
/// The network usually sets a clock well within this.
const CLOCK_PATIENCE: time::Duration = time::Duration::minutes(15);
/// A night's internet or a pulled plug is no news.
const BACKUP_PATIENCE: Duration = Duration::from_secs(24 * 3600);
/// The homes are told once a week. This only spares asking them.
const BETWEEN_TELLINGS: Duration = Duration::from_secs(3600);

pub(crate) fn believe_a_synchronised_clock(engine: &Engine) {
    if Path::new(SYNCHRONISED).exists() {
        engine.believe_clock();
    }
}

pub(crate) struct Upkeep {
    engine: Engine,
    pub(crate) backups: Backups,
    sent: tokio::sync::Mutex<copies::Sent>,
    /// The cause of each, and since when it has been failing.
    failing: Mutex<HashMap<BoxTrouble, (String, Instant)>>,
    told: Mutex<HashMap<BoxTrouble, Instant>>,
}

impl Upkeep {
    pub(crate) fn new(engine: Engine, backups: Backups) -> Self {
        Self { engine, backups, sent: Default::default(), failing: Mutex::default(), told: Mutex::default() }
    }

    pub(crate) fn faults(&self) -> checks::Faults {
        let failing = self.failing.lock().unwrap_or_else(PoisonError::into_inner);
        let cause = |trouble| failing.get(&trouble).map(|(cause, _)| cause.clone());
        checks::Faults { backups: cause(BoxTrouble::Backups), copies: cause(BoxTrouble::Copies) }
    }

    fn note(&self, trouble: BoxTrouble, outcome: Result<()>) {
        let mut failing = self.failing.lock().unwrap_or_else(PoisonError::into_inner);
        let (Err(fault), old) = (outcome, failing.remove(&trouble)) else { return };
        let cause = format!("{fault:#}");
        if old.as_ref().is_none_or(|(old, _)| *old != cause) {
            tracing::error!("{trouble:?} are failing: {cause}");
        }
        failing.insert(trouble, (cause, old.map_or_else(Instant::now, |(_, since)| since)));
    }

    fn troubles(&self) -> Vec<BoxTrouble> {
        let failing = self.failing.lock().unwrap_or_else(PoisonError::into_inner);
        let mut found: Vec<_> = failing
            .iter()
            .filter(|(_, (_, since))| since.elapsed() >= BACKUP_PATIENCE)
            .map(|(trouble, _)| *trouble)
            .collect();
        if room::is_low(&self.backups) {
            found.push(if self.engine.is_disk_full() { BoxTrouble::DiskFull } else { BoxTrouble::DiskLow });
        }
        found.extend(self.engine.clock_doubted_for().filter(|long| *long >= CLOCK_PATIENCE).map(|_| BoxTrouble::Clock));
        found
    }

    fn is_time_to_tell(&self, trouble: BoxTrouble) -> bool {
        let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
        let is_time = told.get(&trouble).is_none_or(|at| at.elapsed() >= BETWEEN_TELLINGS);
        told.extend(is_time.then(|| (trouble, Instant::now())));
        is_time
    }

    /// Before each tick.
    pub(crate) async fn look_round(&self) -> Result<()> {
        believe_a_synchronised_clock(&self.engine);
        room::make(&self.backups, false);
        for trouble in self.troubles().into_iter().filter(|trouble| self.is_time_to_tell(*trouble)) {
            self.engine.tell_of(trouble).await?;
        }
        Ok(())
    }

    /// It sits a turn out while the last is still running. Copies do not wait on a backup that has failed, since an erasure must reach them.
    pub(crate) async fn back_up(&self, copies_to: Option<String>) {
        let Ok(mut sent) = self.sent.try_lock() else { return };
        self.note(BoxTrouble::Backups, self.backups.catch_up(&self.engine).await);
        let copied = match copies_to.filter(|_| self.backups.keys.exists()) {
            Some(to) => sent.catch_up(&to, &self.backups, &self.engine).await,
            None => Ok(()),
        };
        self.note(BoxTrouble::Copies, copied);
    }
}

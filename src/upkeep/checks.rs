//! How the box stands, for the Health page and for `doctor`.

use std::time::Duration;

use anyhow::Result;
use porchlight_connectors::off_box::OffBox;
use porchlight_engine::{Health, Loss};
use porchlight_web::control::{
    Check,
    Grade::{self, Fault, Good, Note},
};

use super::{backups::Backups, room};
use crate::settings::Settings;

const STALE_BACKUP: Duration = Duration::from_secs(2 * 24 * 3600);

fn check(subject: &'static str, grade: Grade, finding: &'static str, detail: impl ToString) -> Check {
    Check { subject, grade, finding, detail: detail.to_string() }
}

pub(crate) fn watch(health: Health) -> Check {
    match health {
        Health { ticking: false, .. } => check("watch", Fault, "stalled", ""),
        Health { writable: false, .. } => check("watch", Fault, "unwritable", ""),
        Health { stopped_homes: count @ 1.., .. } => check("watch", Fault, "stopped", count),
        _ => check("watch", Good, "good", ""),
    }
}

pub(crate) fn records(loss: Option<Loss>) -> Check {
    match loss {
        None => check("records", Good, "good", ""),
        Some(Loss { is_open: false, .. }) => check("records", Note, "mended", ""),
        Some(Loss { missing_homes: count @ 1.., .. }) => check("records", Fault, "missing", count),
        Some(_) => check("records", Fault, "lost", ""),
    }
}

pub(crate) fn clock(is_believed: bool) -> Check {
    let shown = time::OffsetDateTime::now_utc();
    let shown = format!("{} {:02}:{:02} UTC", shown.date(), shown.hour(), shown.minute());
    if is_believed { check("clock", Good, "good", "") } else { check("clock", Fault, "doubted", shown) }
}

fn disk(backups: &Backups) -> Check {
    let free = match room::free(&backups.data) / 1_000_000 {
        megabytes @ ..2000 => format!("{megabytes} MB"),
        megabytes => format!("{} GB", megabytes / 1000),
    };
    if room::is_low(backups) { check("disk", Fault, "low", free) } else { check("disk", Good, "good", free) }
}

fn nightly(backups: &Backups, fault: Option<String>) -> Check {
    let written = backups.nightly().pop().and_then(|newest| newest.metadata().ok()?.modified().ok());
    match fault {
        Some(cause) => check("backups", Fault, "failing", cause),
        None if backups.keep == 0 => check("backups", Note, "off", ""),
        None if written.is_some_and(|at| at.elapsed().unwrap_or_default() < STALE_BACKUP) => {
            check("backups", Good, "good", "")
        }
        None => check("backups", Note, "none", ""),
    }
}

fn copies(backups: &Backups, to: Option<&str>, fault: Option<String>) -> Check {
    let Some(to) = to.filter(|_| backups.keep > 0) else { return check("copies", Note, "none", "") };
    match fault {
        Some(cause) => check("copies", Fault, "failing", cause),
        None if OffBox::folder_of(to).is_some_and(|to| room::are_on_one_disk(&to, &backups.data)) => {
            check("copies", Note, "same-disk", "")
        }
        None => check("copies", Good, "good", ""),
    }
}

/// What last went wrong, if anything did.
#[derive(Default)]
pub(crate) struct Faults {
    pub(crate) backups: Option<String>,
    pub(crate) copies: Option<String>,
}

/// Those that need no store.
pub(crate) fn of_the_box(settings: &Settings, faults: Faults) -> Result<Vec<Check>> {
    let backups = Backups::of(settings)?;
    let monitor = if settings.monitor_url.is_some() {
        check("monitor", Good, "good", "")
    } else {
        check("monitor", Note, "none", "")
    };
    let copies = copies(&backups, settings.backups.backup_to.as_deref(), faults.copies);
    Ok(vec![disk(&backups), nightly(&backups, faults.backups), copies, monitor])
}

//! Versions and deadlines in memory, so that a tick costs by what is due. It shows only what has
//! been synced.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use sled::Db;

use super::{
    layout::{self, StoredHead},
    tally::Tally,
};
use crate::{
    base::{HomeId, Timestamp},
    store::{Head, Log},
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Known {
    pub(super) head: Head,
    pub(super) stored: StoredHead,
}

#[derive(Default)]
pub(super) struct Index {
    pub(super) tally: Tally,
    pub(super) homes: HashMap<HomeId, Known>,
    pub(super) due_homes: BTreeSet<(Timestamp, HomeId)>,
    rows: BTreeMap<(HomeId, u64), Timestamp>,
    pub(super) due_rows: BTreeSet<(Timestamp, HomeId, u64)>,
}

impl Index {
    pub(super) fn read(db: &Db) -> Result<Self> {
        let mut index = Self::default();
        for pair in db.scan_prefix([layout::HEADS]) {
            let (key, value) = pair?;
            let (home, stored): (_, StoredHead) = (layout::home_of(&key)?, serde_json::from_slice(&value)?);
            let mut head = stored.head;
            for (log, day) in [(Log::Care, 0), (Log::Signals, stored.day), (Log::Audit, 0)] {
                let key = |version| layout::record_key(home, log, day, version);
                if let Some(last) = db.range(key(head.version)..key(u64::MAX)).keys().next_back() {
                    head.version = layout::version_of(&last?)?;
                }
            }
            index.set_home(home, Some(Known { head, stored }));
        }
        for pair in db.scan_prefix([layout::ROWS]) {
            let (home, row) = layout::row(pair)?;
            index.set_row(home, row.id, Some(row.due));
        }
        Ok(index)
    }

    pub(super) fn set_home(&mut self, home: HomeId, known: Option<Known>) {
        if let Some(due) = self.homes.remove(&home).and_then(|old| old.head.due) {
            self.due_homes.remove(&(due, home));
        }
        self.due_homes.extend(known.and_then(|known| known.head.due).map(|due| (due, home)));
        self.homes.extend(known.map(|known| (home, known)));
    }

    pub(super) fn set_row(&mut self, home: HomeId, id: u64, due: Option<Timestamp>) {
        if let Some(old) = self.rows.remove(&(home, id)) {
            self.due_rows.remove(&(old, home, id));
        }
        self.due_rows.extend(due.map(|due| (due, home, id)));
        self.rows.extend(due.map(|due| ((home, id), due)));
    }
}

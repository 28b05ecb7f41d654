//! Filling a store from a backup, and then from the ledger.
//!
//! Invariant: going back in time undoes no decision that the ledger holds, and no home takes the missing time for a quiet one.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use anyhow::{Context, Result, ensure};

use super::{
    LOSS,
    file::{self, Header, Line},
    keys::{self, Keys},
};
use crate::{
    base::{Clock, HomeId, Timestamp, seal::Seal},
    home::{Event, sensing::uptime},
    service::runtime::{SERVER_KEY, erase, pulse, records},
    store::{
        DAMAGED, Dump, Entry, Expect, Head, LEDGER, Log, RESTORING, Record, Storage, Sweep, aside,
        ledger::{self, Change},
    },
};

/// A restored home goes on from this far past its last known version, so that no letter's id is given twice.
const VERSIONS_LOST: u64 = 1 << 20;

/// What a restore brought back.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Restored {
    pub homes: usize,
    /// Homes left out because the key backup has no key for them: they have been erased.
    pub keyless_homes: usize,
    /// Part of the ledger is lost, so something that was decided after the backup may have been undone.
    pub lacks_decisions: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("this store already holds a home. Restore into an empty one")]
pub struct NotEmpty;

/// One home's lines of the ledger.
#[derive(Default)]
struct Decisions(Vec<(Record, Vec<String>, Vec<String>)>);

impl Decisions {
    fn of_each(lines: &[&ledger::Line]) -> BTreeMap<HomeId, Self> {
        let mut each = BTreeMap::<_, Self>::new();
        for line in lines {
            if let Change::Decided { home, record, claimed, released } = line.change.clone() {
                each.entry(home).or_default().0.push((record, claimed, released));
            }
        }
        each
    }

    fn are_from_the_start(&self) -> bool {
        self.0.first().is_some_and(|(record, ..)| record.version == 1)
    }

    fn add_to(self, dump: &mut Dump) {
        let saved = dump.head.version;
        for (record, claimed, released) in self.0.into_iter().filter(|(record, ..)| record.version > saved) {
            dump.claims.retain(|claim| !released.contains(claim) && !claimed.contains(claim));
            dump.claims.extend(claimed);
            dump.head.version = record.version;
            dump.records.push(record);
        }
    }
}

/// What a store is to be filled from.
pub(super) struct Source<'a> {
    /// `None` if there is only the ledger.
    pub(super) data: Option<&'a Path>,
    pub(super) keys: &'a Keys,
    pub(super) ledger: Vec<ledger::Line>,
}

struct Filling<'a> {
    storage: &'a Storage,
    keys: &'a Keys,
    erased: BTreeSet<HomeId>,
    /// The data holds all that happened until then.
    whole_until: Option<Timestamp>,
    /// `None` if it is known that nothing is missing, and `false` if it is not known that anything is.
    is_surely_behind: Option<bool>,
    restored: Restored,
    keyless: BTreeSet<String>,
}

impl Filling<'_> {
    async fn add_home(&mut self, mut dump: Dump, decisions: Decisions) -> Result<()> {
        let name = dump.home.to_string();
        let Some(&key) = self.keys.get(&name).filter(|_| !self.erased.contains(&dump.home)) else {
            self.restored.keyless_homes += 1;
            self.keyless.insert(name);
            return Ok(());
        };
        let seal = Seal::new(key);
        let last =
            dump.records.iter().max_by_key(|record| record.version).or(decisions.0.first().map(|first| &first.0));
        let last_at = last.map(|last| records::read::<serde_json::Value>(&seal, last)).transpose()?.map(|body| body.at);
        let since = last_at.max(self.whole_until).unwrap_or_default();
        decisions.add_to(&mut dump);
        if let Some(is_certain) = self.is_surely_behind {
            dump.head = Head { version: dump.head.version + VERSIONS_LOST, due: Some(since), ..dump.head };
            let lost = Event::from(uptime::Event::WentBack(uptime::WentBack { since, is_certain }));
            dump.records.extend(records::write(&seal, Log::Care, dump.head.version, since, vec![lost])?);
        }
        self.storage.set_key(&name, key).await?;
        self.storage.store.restore(dump).await?;
        self.restored.homes += 1;
        Ok(())
    }

    async fn add_entry(&self, entry: Entry) -> Result<()> {
        if entry.owner.as_ref().is_none_or(|owner| !self.keyless.contains(owner)) {
            self.storage.store.put(entry, Expect::Anything).await?;
        }
        Ok(())
    }
}

fn is_opened_by(ledger: &[ledger::Line], keys: &Keys) -> bool {
    let server = keys.get(SERVER_KEY).copied().map(Seal::new);
    ledger.iter().any(|line| match (&line.change, &server) {
        (Change::Decided { home, .. }, _) => keys.contains_key(&home.to_string()),
        (Change::Put(entry), Some(seal)) => {
            seal.open::<serde_json::Value>(entry.name.as_bytes(), &entry.sealed).is_ok()
        }
        _ => false,
    })
}

/// Format 1 has the time only among its entries.
fn time_of(data: &Path, header: &Header, seal: &Seal) -> Result<Option<Timestamp>> {
    if header.format > 1 {
        return Ok(header.at);
    }
    let time = |line| if let Ok(Line::Entry(entry)) = line { pulse::time_in(&entry, seal) } else { None };
    Ok(file::read(data)?.find_map(time))
}

impl Storage {
    /// Fills an empty store from a data backup and a key backup. Both are checked first.
    pub async fn restore(&self, data: &Path, keys: &Path) -> Result<Restored> {
        self.restore_with(data, keys, None).await
    }

    /// The same, with a ledger from elsewhere if that has come further than the data folder's own.
    #[doc(hidden)]
    pub async fn restore_with(&self, data: &Path, keys: &Path, other_ledger: Option<&Path>) -> Result<Restored> {
        let (keys, live) = (keys::read(keys)?, self.keys.all().await?);
        let is_ours = keys::are_of_one_install(&live, &keys);
        // One that was pieced together with no backup is there only until a backup is found.
        let is_makeshift = is_ours && self.loss(&live).await?.is_some_and(|loss| loss.is_open);
        let is_unfinished = self.store.entry(RESTORING).await?.is_some();
        ensure!(is_unfinished || is_makeshift || self.store.homes().await?.is_empty(), NotEmpty);
        let here =
            self.folder.iter().flat_map(|folder| [folder.clone()].into_iter().chain(aside::latest_first(folder)));
        let paths = here.map(|folder| folder.join(LEDGER)).chain(other_ledger.map(Into::into));
        let ledgers = paths.map(|path| ledger::read(&path)).collect::<Result<Vec<_>>>()?;
        let own = ledgers.into_iter().filter(|lines| is_opened_by(lines, &keys));
        let ledger = own.max_by_key(|lines| ledger::reached(lines)).unwrap_or_default();
        let keys = live.into_iter().filter(|_| is_makeshift).chain(keys).collect();
        let restored = self.fill(Source { data: Some(data), keys: &keys, ledger }).await?;
        self.finish_filling().await?;
        self.store.sweep(Sweep::Named(LOSS.into())).await.map(|()| restored)
    }

    /// How far the damaged store had come, if this one stands in its place.
    pub(super) async fn damaged_at(&self) -> Result<Option<u64>> {
        let entry = self.store.entry(DAMAGED).await?;
        Ok(entry.map(|entry| entry.sealed.first_chunk().copied().map_or(0, u64::from_be_bytes)))
    }

    async fn empty(&self) -> Result<()> {
        let unfinished = Entry { name: RESTORING.into(), owner: None, expires: None, sealed: Vec::new() };
        self.store.put(unfinished, Expect::Anything).await?;
        for old in self.store.entries("").await?.into_iter().filter(|old| ![RESTORING, DAMAGED].contains(&&*old.name)) {
            self.store.sweep(Sweep::Named(old.name)).await?;
        }
        for home in self.store.homes().await? {
            self.store.delete(home).await?;
        }
        Ok(())
    }

    pub(super) async fn finish_filling(&self) -> Result<()> {
        self.store.sweep(Sweep::Named(RESTORING.into())).await?;
        self.store.sweep(Sweep::Named(DAMAGED.into())).await
    }

    /// Nothing is changed until the data has been checked. No engine opens the store until [`Self::finish_filling`].
    pub(super) async fn fill(&self, Source { data, keys, mut ledger }: Source<'_>) -> Result<Restored> {
        let (lines, header) = (data.map(file::read).transpose()?, data.map(file::header).transpose()?);
        let opens = |key: &&_| header.as_ref().is_none_or(|header| Seal::new(**key).name("install") == header.install);
        let server = *keys
            .get(SERVER_KEY)
            .filter(opens)
            .context("the key backup comes from another install than the data backup")?;
        let (seal, position) = (Seal::new(server), header.as_ref().map_or(Some(0), |header| header.position));
        ledger.retain(|_| position.is_some());
        let later: Vec<_> = ledger.iter().filter(|line| Some(line.position) > position).collect();
        let mut filling = Filling {
            storage: self,
            keys,
            erased: ledger.iter().filter_map(|line| erase::home_of_mark(line.change.name()?)).collect(),
            whole_until: data
                .zip(header.as_ref())
                .map(|(data, header)| time_of(data, header, &seal))
                .transpose()?
                .flatten(),
            is_surely_behind: match self.damaged_at().await? {
                Some(reached) if reached > 0 && position >= Some(reached) => None,
                reached => Some(reached.is_some() || !later.is_empty()),
            },
            restored: Restored {
                lacks_decisions: ledger::has_gap_after(&ledger, position.unwrap_or(0)),
                ..Restored::default()
            },
            keyless: BTreeSet::new(),
        };

        self.empty().await?;
        self.set_key(SERVER_KEY, server).await?;
        let (mut decisions, mut records) = (Decisions::of_each(&later), Vec::new());
        for line in lines.into_iter().flatten() {
            match line? {
                Line::Records(some) => records.extend(some),
                Line::Home(mut dump) => {
                    dump.records.append(&mut records);
                    let own = decisions.remove(&dump.home).unwrap_or_default();
                    filling.add_home(dump, own).await?;
                }
                Line::Entry(entry) => filling.add_entry(entry).await?,
                _ => {}
            }
        }
        for (home, own) in decisions.into_iter().filter(|(_, own)| own.are_from_the_start()) {
            filling.add_home(Dump::empty(home), own).await?;
        }
        for line in later {
            match line.change.clone() {
                Change::Put(entry) => filling.add_entry(entry).await?,
                Change::Removed(name) => self.store.sweep(Sweep::Named(name)).await?,
                Change::Decided { .. } | Change::Gap => {}
            }
        }
        if let Some(at) = filling.whole_until.max(self.store.last_beat()) {
            pulse::set(&*self.store, &seal, at).await?;
        }
        // Past every position of the history that is being left, so that none of its backups can pass for a later one.
        let microseconds = Clock::system().now().millis() as u64 * 1000;
        let reached = position.unwrap_or(0).max(ledger::reached(&ledger)).max(microseconds);
        self.store.resume(reached, ledger).await.map(|()| filling.restored)
    }
}

//! Events and audit entries as stored records. This is a stored format.

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    base::{Timestamp, seal::Seal},
    store::{Log, Record},
};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Body<T> {
    #[serde(rename = "v")]
    format: u32,
    pub(crate) at: Timestamp,
    pub(crate) events: Vec<T>,
}

fn place(log: Log, version: u64) -> Vec<u8> {
    [&[log as u8][..], &version.to_be_bytes()].concat()
}

/// `None` if there are no events.
pub(crate) fn write<T: Serialize>(
    seal: &Seal,
    log: Log,
    version: u64,
    at: Timestamp,
    events: Vec<T>,
) -> Result<Option<Record>> {
    if events.is_empty() {
        return Ok(None);
    }
    let sealed = seal.seal(&place(log, version), &Body { format: FORMAT, at, events })?;
    Ok(Some(Record { log, version, day: if log == Log::Signals { at.day() } else { 0 }, sealed }))
}

pub(crate) fn read<T: DeserializeOwned>(seal: &Seal, record: &Record) -> Result<Body<T>> {
    let body = seal.open::<Body<T>>(&place(record.log, record.version), &record.sealed);
    let body = body.with_context(|| format!("reading record {} of the {:?} log", record.version, record.log))?;
    if body.format > FORMAT {
        bail!("record {} was written by a newer Porchlight", record.version);
    }
    Ok(body)
}

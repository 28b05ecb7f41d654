//! The store that any number of processes share.

mod connect;
mod keys;
mod news;

use anyhow::{Context, Result, bail};
use async_trait::async_trait;
use connect::Database;
pub(super) use keys::WrappedKeys;
use tokio_postgres::{IsolationLevel, Row as Columns, error::SqlState};

use super::{Commit, Cursor, Dump, Entry, Expect, Head, Heard, Log, Record, Row, Store, Sweep, Verdict};
use crate::base::{HomeId, Timestamp};

/// Append only: a database remembers how many of these it has had.
const STEPS: &[&str] = &[include_str!("1.sql")];
const CONNECTIONS: usize = 16;

pub(super) struct Postgres(Database, news::Wire);

impl Postgres {
    pub(super) async fn open(url: &str) -> Result<Self> {
        let database = Database::connect(url, CONNECTIONS)?;
        database.migrate("porchlight", STEPS).await?;
        Ok(Self(database, news::Wire::new(url)?))
    }
}

fn number(columns: &Columns, name: &str) -> u64 {
    columns.get::<_, i64>(name) as u64
}

fn time(columns: &Columns, name: &str) -> Option<Timestamp> {
    columns.get::<_, Option<i64>>(name).map(Timestamp::from_millis)
}

fn home(columns: &Columns) -> Result<HomeId> {
    Ok(HomeId(columns.get::<_, &[u8]>("home").try_into()?))
}

fn head(columns: &Columns) -> Head {
    Head {
        version: number(columns, "head"),
        due: time(columns, "due"),
        signals_from: number(columns, "signals_from") as u32,
    }
}

fn record(columns: &Columns) -> Result<Record> {
    let log = *Log::ALL.get(columns.get::<_, i16>("log") as usize).context("a record of an unknown log")?;
    Ok(Record {
        log,
        version: number(columns, "version"),
        day: number(columns, "day") as u32,
        sealed: columns.get("sealed"),
    })
}

fn row(columns: &Columns) -> Row {
    Row { id: number(columns, "id"), due: Timestamp::from_millis(columns.get("due")), sealed: columns.get("sealed") }
}

fn entry(columns: &Columns) -> Entry {
    Entry {
        name: columns.get("name"),
        owner: columns.get("owner"),
        expires: time(columns, "expires"),
        sealed: columns.get("sealed"),
    }
}

/// One field of each item, as an array parameter.
fn each<'a, T, U>(items: &'a [T], field: impl Fn(&'a T) -> U) -> Vec<U> {
    items.iter().map(field).collect()
}

/// Names are printable ASCII, so this sorts after all that begin with the prefix.
fn beyond(prefix: &str) -> String {
    format!("{prefix}\x7f")
}

fn is_unique_violation(fault: &anyhow::Error) -> bool {
    fault.downcast_ref::<tokio_postgres::Error>().and_then(tokio_postgres::Error::code)
        == Some(&SqlState::UNIQUE_VIOLATION)
}

#[async_trait]
impl Store for Postgres {
    async fn commit(&self, commit: Commit) -> Result<Verdict> {
        let sql = "select porchlight.commit($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)";
        let Commit { home, head, day, records, rows, settled, dedupe_keys, claimed, released, .. } = &commit;
        let verdict = self
            .0
            .query(
                sql,
                &[
                    &&home.0[..],
                    &(head.version as i64),
                    &head.due.map(Timestamp::millis),
                    &i64::from(head.signals_from),
                    &i64::from(*day),
                    &each(records, |record| record.log as i16),
                    &each(records, |record| i64::from(record.day)),
                    &each(records, |record| &record.sealed),
                    &each(rows, |row| row.id as i64),
                    &each(rows, |row| row.due.millis()),
                    &each(rows, |row| &row.sealed),
                    &each(settled, |&id| id as i64),
                    &each(dedupe_keys, |key| &key[..]),
                    claimed,
                    released,
                ],
            )
            .await;
        // A new home has no row to lock, so of two first commits the later is stopped by a key, and undone.
        if head.version == 1 && verdict.as_ref().is_err_and(is_unique_violation) {
            return Ok(Verdict::Conflict);
        }
        Ok(match verdict?.first().map(|columns| columns.get(0)) {
            Some("committed") => Verdict::Committed,
            Some("conflict") => Verdict::Conflict,
            Some("duplicate") => Verdict::Duplicate,
            Some("claim_taken") => Verdict::ClaimTaken,
            other => bail!("a commit ended as {other:?}"),
        })
    }

    async fn version(&self, id: HomeId) -> Result<Option<u64>> {
        let found = self.0.query("select version from porchlight.homes where id = $1", &[&&id.0[..]]).await?;
        Ok(found.first().map(|columns| number(columns, "version")))
    }

    async fn changes(&self, id: HomeId, after: u64, most: usize) -> Result<Option<(Head, Vec<Record>)>> {
        // One statement, so the head and the records are of one moment.
        let sql = "select h.version as head, due, signals_from, log, day, r.version, sealed
            from porchlight.homes h left join lateral (
                (select * from porchlight.records where home = $1 and log = 0 and day = 0 and version > $2
                order by version limit $3)
                union all
                select * from porchlight.records where home = $1 and log = 1 and day >= signals_from and version > $2
            ) r on true where id = $1 order by r.version, log";
        let found = self.0.query(sql, &[&&id.0[..], &(after as i64), &(most as i64)]).await?;
        let records = found.iter().filter(|columns| columns.get::<_, Option<i16>>("log").is_some());
        let records = records.map(record).collect::<Result<_>>()?;
        Ok(found.first().map(|first| (head(first), records)))
    }

    async fn audit(&self, id: HomeId, before: u64, most: usize) -> Result<Vec<Record>> {
        let sql = "select * from porchlight.records where home = $1 and log = 2 and day = 0 and version < $2
            order by version desc limit $3";
        let before = i64::try_from(before).unwrap_or(i64::MAX);
        self.0.query(sql, &[&&id.0[..], &before, &(most as i64)]).await?.iter().map(record).collect()
    }

    async fn claimants(&self, prefix: &str) -> Result<Vec<HomeId>> {
        let sql = "select home from porchlight.claims where claim >= $1 and claim < $2 order by claim";
        self.0.query(sql, &[&prefix, &beyond(prefix)]).await?.iter().map(home).collect()
    }

    async fn homes(&self) -> Result<Vec<HomeId>> {
        self.0.query("select id as home from porchlight.homes order by id", &[]).await?.iter().map(home).collect()
    }

    async fn due_homes(&self, now: Timestamp) -> Result<Vec<HomeId>> {
        let sql = "select id as home from porchlight.homes where due <= $1 order by due";
        self.0.query(sql, &[&now.millis()]).await?.iter().map(home).collect()
    }

    async fn next_due(&self) -> Result<Option<Timestamp>> {
        let sql =
            "select least((select min(due) from porchlight.homes), (select min(due) from porchlight.outbox)) as due";
        Ok(self.0.query(sql, &[]).await?.first().and_then(|columns| time(columns, "due")))
    }

    async fn lease(&self, now: Timestamp, until: Timestamp, most: usize) -> Result<Vec<(HomeId, Row)>> {
        let sql = "with waiting as (
                select * from porchlight.outbox where due <= $1 order by due limit $3 for update skip locked
            ), leased as (
                update porchlight.outbox o set due = $2 from waiting w where (o.home, o.id) = (w.home, w.id)
            ) select * from waiting order by due, home, id";
        let leased = self.0.query(sql, &[&now.millis(), &until.millis(), &(most as i64)]).await?;
        leased.iter().map(|columns| Ok((home(columns)?, row(columns)))).collect()
    }

    async fn rows(&self, id: HomeId) -> Result<Vec<Row>> {
        let sql = "select * from porchlight.outbox where home = $1 order by id";
        Ok(self.0.query(sql, &[&&id.0[..]]).await?.iter().map(row).collect())
    }

    async fn expire(&self, id: HomeId, signals_before: u32, dedupe_keys_before: u32) -> Result<()> {
        let sql = "with signals as (delete from porchlight.records where home = $1 and log = 1 and day < $2)
            delete from porchlight.dedupe_keys where home = $1 and day < $3";
        self.0.query(sql, &[&&id.0[..], &i64::from(signals_before), &i64::from(dedupe_keys_before)]).await.map(drop)
    }

    async fn records(&self, id: HomeId, (log, day, version): Cursor, most: usize) -> Result<Vec<Record>> {
        let sql = "select * from porchlight.records where home = $1 and (log, day, version) > ($2, $3, $4)
            order by log, day, version limit $5";
        let found =
            self.0.query(sql, &[&&id.0[..], &(log as i16), &i64::from(day), &(version as i64), &(most as i64)]).await?;
        found.iter().map(record).collect()
    }

    async fn outline(&self, id: HomeId) -> Result<Option<Dump>> {
        let mut client = self.0.0.get().await?;
        let moment = client.build_transaction().isolation_level(IsolationLevel::RepeatableRead).start().await?;
        let select = async |sql: &'static str| moment.query(sql, &[&&id.0[..]]).await;
        let Some(found) = select("select *, version as head from porchlight.homes where id = $1").await?.pop() else {
            return Ok(None);
        };
        let rows = select("select * from porchlight.outbox where home = $1 order by id").await?;
        let keys = select("select key, day from porchlight.dedupe_keys where home = $1 order by key").await?;
        let claims = select("select claim from porchlight.claims where home = $1 order by claim").await?;
        let dedupe_key =
            |columns: &Columns| Ok((columns.get::<_, &[u8]>("key").try_into()?, number(columns, "day") as u32));
        Ok(Some(Dump {
            home: id,
            head: head(&found),
            records: Vec::new(),
            rows: each(&rows, row),
            dedupe_keys: keys.iter().map(dedupe_key).collect::<Result<_>>()?,
            claims: each(&claims, |columns| columns.get(0)),
        }))
    }

    async fn restore(&self, dump: Dump) -> Result<()> {
        let sql = "with records as (
                insert into porchlight.records
                select $1, unnest($5::smallint[]), unnest($6::bigint[]), unnest($7::bigint[]), unnest($8::bytea[])
            ), outbox as (
                insert into porchlight.outbox select $1, unnest($9::bigint[]), unnest($10::bigint[]), unnest($11::bytea[])
            ), dedupe_keys as (
                insert into porchlight.dedupe_keys select $1, unnest($12::bytea[]), unnest($13::bigint[])
            ), claims as (
                insert into porchlight.claims select unnest($14::text[]), $1
                on conflict (claim) do update set home = excluded.home
            ) insert into porchlight.homes values ($1::bytea, $2, $3, $4)";
        let Dump { home, head, records, rows, dedupe_keys, claims } = &dump;
        self.0
            .query(
                sql,
                &[
                    &&home.0[..],
                    &(head.version as i64),
                    &head.due.map(Timestamp::millis),
                    &i64::from(head.signals_from),
                    &each(records, |record| record.log as i16),
                    &each(records, |record| i64::from(record.day)),
                    &each(records, |record| record.version as i64),
                    &each(records, |record| &record.sealed),
                    &each(rows, |row| row.id as i64),
                    &each(rows, |row| row.due.millis()),
                    &each(rows, |row| &row.sealed),
                    &each(dedupe_keys, |(key, _)| &key[..]),
                    &each(dedupe_keys, |(_, day)| i64::from(*day)),
                    claims,
                ],
            )
            .await
            .map(drop)
    }

    async fn delete(&self, id: HomeId) -> Result<()> {
        let mut client = self.0.0.get().await?;
        let transaction = client.transaction().await?;
        // The head goes first: its lock keeps out a commit that would leave rows behind.
        for from in
            ["homes where id", "records where home", "outbox where home", "dedupe_keys where home", "claims where home"]
        {
            transaction.execute(&format!("delete from porchlight.{from} = $1"), &[&&id.0[..]]).await?;
        }
        Ok(transaction.commit().await?)
    }

    async fn entry(&self, name: &str) -> Result<Option<Entry>> {
        Ok(self.0.query("select * from porchlight.entries where name = $1", &[&name]).await?.first().map(entry))
    }

    async fn entries(&self, prefix: &str) -> Result<Vec<Entry>> {
        let sql = "select * from porchlight.entries where name >= $1 and name < $2 order by name";
        Ok(each(&self.0.query(sql, &[&prefix, &beyond(prefix)]).await?, entry))
    }

    async fn entries_after(&self, name: &str, most: usize) -> Result<Vec<Entry>> {
        let sql = "select * from porchlight.entries where name > $1 order by name limit $2";
        Ok(each(&self.0.query(sql, &[&name, &(most as i64)]).await?, entry))
    }

    async fn put(&self, entry: Entry, expect: Expect) -> Result<bool> {
        let Entry { name, owner, expires, sealed } = &entry;
        let expires = expires.map(Timestamp::millis);
        let written = match &expect {
            Expect::Sealed(old) => {
                let sql = "update porchlight.entries set owner = $2, expires = $3, sealed = $4
                    where name = $1 and sealed = $5 returning 1";
                self.0.query(sql, &[name, owner, &expires, sealed, old]).await?
            }
            Expect::Anything | Expect::Nothing => {
                let sql = "insert into porchlight.entries values ($1, $2, $3, $4)
                    on conflict (name) do update set owner = $2, expires = $3, sealed = $4 where $5 returning 1";
                self.0.query(sql, &[name, owner, &expires, sealed, &matches!(expect, Expect::Anything)]).await?
            }
        };
        Ok(!written.is_empty())
    }

    async fn sweep(&self, sweep: Sweep) -> Result<()> {
        match sweep {
            Sweep::Named(name) => self.0.query("delete from porchlight.entries where name = $1", &[&name]).await,
            Sweep::OwnedBy(owner) => self.0.query("delete from porchlight.entries where owner = $1", &[&owner]).await,
            Sweep::ExpiredBy(now) => {
                self.0.query("delete from porchlight.entries where expires <= $1", &[&now.millis()]).await
            }
        }
        .map(drop)
    }

    fn announce(&self, home: HomeId) {
        self.1.announce(home);
    }

    async fn finish_announcing(&self) -> Result<()> {
        self.0.query(news::NOTIFY, &[&self.1.take_unsent()]).await.map(drop)
    }

    fn listen(&self, heard: Heard) {
        self.1.listen(heard);
    }
}

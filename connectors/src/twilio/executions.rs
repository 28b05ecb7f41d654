//! Reading the answers of calls that Studio runs.
//!
//! Invariant: an execution holds her words, and is deleted from Twilio once they are committed, and not before.

use std::{convert::Infallible, time::Duration};

use anyhow::Result;
use async_trait::async_trait;
use futures_util::{StreamExt, stream};
use porchlight_engine::{ChannelKind, Engine, Error, Fetched, Outcome, Timestamp, views::WayBack};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use time::{OffsetDateTime, format_description::well_known::Rfc3339};
use tokio::time::{Instant, sleep};

use super::{Twilio, flow, is_faint, studio::flow_prefix};
use crate::listening::{Line, Listener};

const WATCHED: &str = "twilio-call";
const FAILED: &str = "twilio-failed-call";
/// Twilio keeps an execution for this long.
const WATCHED_FOR: time::Duration = time::Duration::days(30);
const ROUND: Duration = Duration::from_secs(1);
const AT_ONCE: usize = 8;
/// For a call that began just before a crash.
const LIST_EVERY: Duration = Duration::from_secs(600);
/// A hang-up can leave an execution active, and that would block the next call to the phone.
const LONGEST_CALL: time::Duration = time::Duration::minutes(10);

#[derive(Serialize, Deserialize)]
struct Watched {
    path: String,
    /// `None` for one that was found by listing.
    ticket: Option<String>,
    began: Timestamp,
}

pub(super) async fn watch(engine: &Engine, path: &str, ticket: Option<&str>, began: Timestamp) -> Result<()> {
    engine
        .stash(WATCHED, path, &Watched { path: path.into(), ticket: ticket.map(str::to_owned), began }, WATCHED_FOR)
        .await
}

/// `None` until it is over. An answer is the engine's own proof that a call got through.
pub(super) async fn outcome(engine: &Engine, path: &str) -> Option<Outcome> {
    if engine.stashed::<Watched>(WATCHED, path).await.ok()?.is_some() {
        return None;
    }
    let failed = engine.stashed::<()>(FAILED, path).await.ok()?;
    Some(failed.map_or(Outcome::Unconfirmed, |()| Outcome::Failed { cause: "Twilio could not make the call".into() }))
}

fn since(date: &Value, now: OffsetDateTime) -> time::Duration {
    date.as_str().and_then(|date| OffsetDateTime::parse(date, &Rfc3339).ok()).map(|then| now - then).unwrap_or_default()
}

/// What one of the flow's steps caught, if anything.
fn answer(id: String, caught: &Value, age: time::Duration) -> Option<Fetched> {
    let text = |name| caught[name].as_str().filter(|text| !text.trim().is_empty());
    if let Some(key) = text("Digits") {
        return Some(Fetched::new(id, key, age));
    }
    let confidence = caught["Confidence"].as_f64().or(text("Confidence").and_then(|figure| figure.parse().ok()));
    text("SpeechResult").map(|words| Fetched::new(id, words, age).faint_if(is_faint(confidence)))
}

pub(super) struct Executions {
    pub(super) twilio: Twilio,
    /// With a public address, it only finishes calls that began without one.
    pub(super) is_needed: bool,
}

impl Executions {
    async fn get(&self, path: &str) -> Result<(Value, OffsetDateTime)> {
        self.twilio.fetch(self.twilio.client.get(self.twilio.studio(path))).await
    }

    async fn read(&self, engine: &Engine, Watched { path, ticket, began }: Watched) -> Result<()> {
        // Its state is fetched first, so the context of one that has ended is whole.
        let (execution, now) = self.get(&path).await?;
        let (context, has_ended) =
            (&self.get(&format!("{path}/Context")).await?.0["context"], execution["status"] == "ended");
        // Studio does not say when a key was pressed. It answers what was said, which is as old as the call.
        let age = engine.now() - began;
        let ticket = ticket.as_deref().or(context["flow"]["data"]["ticket"].as_str()).unwrap_or_default();
        for answer in
            flow::ANSWERS.iter().filter_map(|step| answer(format!("{path}/{step}"), &context["widgets"][step], age))
        {
            if let Err(Error::Fault(fault)) = engine.take_fetched(ticket, &answer).await {
                return Err(fault);
            }
        }
        if execution["status"] == "active" && age.min(since(&execution["date_created"], now)) > LONGEST_CALL {
            return self.twilio.end(&path).await;
        }
        if !has_ended && !execution.is_null() {
            return Ok(());
        }
        if !context["flow"]["variables"][flow::FAILED].is_null() {
            engine.stash(FAILED, &path, &(), time::Duration::DAY).await?;
        }
        self.twilio.fetch(self.twilio.client.delete(self.twilio.studio(&path))).await?;
        engine.drop_stashed(WATCHED, &path).await
    }

    async fn watch_all_listed(&self, engine: &Engine) -> Result<()> {
        let (flows, prefix) = (self.twilio.list("", "flows").await?, flow_prefix(engine));
        let own =
            flows.iter().filter(|flow| flow["friendly_name"].as_str().is_some_and(|name| name.starts_with(&prefix)));
        for all in own.filter_map(|flow| Some(format!("/{}/Executions", flow["sid"].as_str()?))).collect::<Vec<_>>() {
            for execution in self.twilio.list(&all, "executions").await? {
                let path = format!("{all}/{}", execution["sid"].as_str().unwrap_or_default());
                if engine.stashed::<Watched>(WATCHED, &path).await?.is_none() {
                    watch(
                        engine,
                        &path,
                        None,
                        engine.now() - since(&execution["date_created"], OffsetDateTime::now_utc()),
                    )
                    .await?;
                }
            }
        }
        Ok(())
    }
}

#[async_trait]
impl Listener for Executions {
    fn kind(&self) -> ChannelKind {
        ChannelKind::Call
    }

    fn is_needed(&self) -> bool {
        self.is_needed
    }

    async fn listen(&self, line: &Line) -> Result<Infallible> {
        let mut listed_at: Option<Instant> = None;
        loop {
            let watched = stream::iter(line.engine.all_stashed(WATCHED).await?);
            let read: Vec<_> =
                watched.map(|one| self.read(&line.engine, one)).buffer_unordered(AT_ONCE).collect().await;
            let is_idle = read.is_empty();
            read.into_iter().collect::<Result<()>>()?;
            if self.is_needed && is_idle && listed_at.is_none_or(|at| at.elapsed() > LIST_EVERY) {
                self.watch_all_listed(&line.engine).await?;
                listed_at = Some(Instant::now());
            }
            line.finds(WayBack::Open).await;
            sleep(ROUND).await;
        }
    }
}

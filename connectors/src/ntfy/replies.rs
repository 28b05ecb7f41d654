//! With no public address, a button posts to a topic of its reader's own, to which this server subscribes.
//!
//! Every subscription asks for all that ntfy still has. Its ids do not run in order across topics, and the engine
//! takes each press once.

use std::{convert::Infallible, time::Duration};

use anyhow::{Result, anyhow, ensure};
use async_trait::async_trait;
use futures_util::future::select_all;
use porchlight_engine::{ChannelKind, Engine, Error, Fetched, Letter, Timestamp, secret, views::WayBack};
use reqwest::StatusCode;
use serde::{Deserialize, Serialize};
use time::OffsetDateTime;
use tokio::time::{Instant, sleep, timeout};

use super::{LONGEST_TOPIC, Ntfy};
use crate::{
    http,
    listening::{Line, Listener},
    under,
};

const PREFIX: &str = "porchlight-reply-";
pub(super) const REFUSED: &str = "it does not let a phone send an answer. On that server, run: \
                                  ntfy access everyone 'porchlight-reply-*' write-only";
const STASH: &str = "ntfy-reply";
/// Her "I need help" works on an old message too.
const KEPT: time::Duration = time::Duration::days(400);
const RENEWED_AFTER: time::Duration = time::Duration::days(30);
/// So that the address stays under the 8 kB that proxies take. ntfy allows a sender 30 streams.
const TOPICS_PER_STREAM: usize = 100;
/// ntfy sends a keepalive each 45 seconds.
const SILENCE: Duration = Duration::from_secs(100);
const FIRST_REPLY: Duration = Duration::from_secs(15);
const LONGEST_STREAM: Duration = Duration::from_secs(24 * 3600);
/// A message is at most 4 kB, or a few times that as JSON.
const LONGEST_LINE: usize = 64 * 1024;
const LOOK_EVERY: Duration = Duration::from_millis(500);
const REFUSAL_HOLDS: Duration = Duration::from_secs(300);

#[derive(Serialize, Deserialize)]
struct Topic {
    name: String,
    renewed_at: Timestamp,
}

#[derive(Deserialize)]
struct Event {
    event: String,
    #[serde(default)]
    id: String,
    time: Option<i64>,
    #[serde(default)]
    message: String,
}

/// The topic for a letter's buttons. It is stored first, so whichever node listens will have it.
pub(super) async fn open_topic(engine: &Engine, letter: &Letter) -> Result<String> {
    let name: String = format!("{PREFIX}{}", letter.fittings.secret_name).chars().take(LONGEST_TOPIC).collect();
    let known = engine.stashed::<Topic>(STASH, &name).await?;
    if known.is_none_or(|known| engine.now() - known.renewed_at > RENEWED_AFTER) {
        engine.stash(STASH, &name, &Topic { name: name.clone(), renewed_at: engine.now() }, KEPT).await?;
    }
    Ok(name)
}

/// What a button posts.
pub(super) fn press(reply: &str, ticket: &str) -> String {
    format!("reply={reply}&ticket={ticket}")
}

fn pressed(message: &str) -> Option<(&str, &str)> {
    message.trim().strip_prefix("reply=")?.split_once("&ticket=")
}

/// A button carries no token, since whoever reads the message would have it.
pub(super) async fn may_phones_post(ntfy: &Ntfy) -> Result<bool> {
    if ntfy.token.is_none() {
        return Ok(true);
    }
    let request = ntfy.client.post(under(&ntfy.server, &format!("{PREFIX}{}", secret()))).header("Cache", "no");
    let status = http::sent(request.body("A test of the settings")).await?.status();
    Ok(![StatusCode::UNAUTHORIZED, StatusCode::FORBIDDEN].contains(&status))
}

async fn topics(engine: &Engine) -> Result<Vec<String>> {
    Ok(engine.all_stashed::<Topic>(STASH).await?.into_iter().map(|topic| topic.name).collect())
}

async fn take(line: &Line, event: &Event, now: OffsetDateTime) -> Result<()> {
    let Some((reply, ticket)) = pressed(&event.message).filter(|_| event.event == "message") else { return Ok(()) };
    let age = time::Duration::seconds(event.time.map_or(0, |time| now.unix_timestamp().saturating_sub(time)));
    match line.engine.take_fetched(ticket, &Fetched::new(format!("ntfy/{}", event.id), reply, age)).await {
        Err(Error::Fault(fault)) => Err(fault),
        // Its ticket is not this server's, or its home has gone.
        _ => Ok(()),
    }
}

pub(super) struct Replies {
    pub(super) ntfy: Ntfy,
    /// With a public address, only the buttons of older messages post here.
    pub(super) is_needed: bool,
}

impl Replies {
    /// Returns when the server ends the stream, or with a failure.
    async fn follow(&self, line: &Line, topics: &[String], way: WayBack) -> Result<()> {
        let request = self.ntfy.client.get(under(&self.ntfy.server, &format!("{}/json", topics.join(","))));
        let request = self.ntfy.signed(request.query(&[("since", "72h")])).timeout(LONGEST_STREAM);
        let response = timeout(FIRST_REPLY, http::sent(request)).await.map_err(|_| anyhow!("no reply in time"))?;
        let mut response = http::fetched(response?)?;
        let (opened, its_time, mut unread) = (Instant::now(), http::its_time(&response), Vec::new());
        line.finds(way).await;
        while let Some(chunk) = timeout(SILENCE, response.chunk()).await?.map_err(http::cause)? {
            unread.extend(chunk);
            let (whole, mut all_taken) =
                (unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1), Ok(()));
            for event in unread[..whole].split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Event>) {
                // One that cannot be stored must not hold up the others. The next subscription brings it again.
                all_taken = all_taken.and(take(line, &event, its_time + opened.elapsed()).await);
            }
            all_taken?;
            unread.drain(..whole);
            ensure!(unread.len() <= LONGEST_LINE, "it answers, but not as ntfy does");
        }
        Ok(())
    }

    async fn way_back(&self) -> Result<WayBack> {
        Ok(if !self.is_needed || may_phones_post(&self.ntfy).await? { WayBack::Open } else { WayBack::Refused })
    }

    /// Returns when there is a reason to subscribe afresh.
    async fn change(&self, engine: &Engine, followed: &[String], way: WayBack) -> Result<()> {
        let began = Instant::now();
        while topics(engine).await? == followed && (way == WayBack::Open || began.elapsed() < REFUSAL_HOLDS) {
            sleep(LOOK_EVERY).await;
        }
        Ok(())
    }
}

#[async_trait]
impl Listener for Replies {
    fn kind(&self) -> ChannelKind {
        ChannelKind::Ntfy
    }

    fn is_needed(&self) -> bool {
        self.is_needed
    }

    async fn listen(&self, line: &Line) -> Result<Infallible> {
        let mut way = self.way_back().await?;
        loop {
            let topics = topics(&line.engine).await?;
            let streams = async {
                if topics.is_empty() {
                    line.finds(way).await;
                    return std::future::pending().await;
                }
                select_all(topics.chunks(TOPICS_PER_STREAM).map(|some| Box::pin(self.follow(line, some, way))))
                    .await
                    .0?;
                sleep(Duration::from_secs(1)).await;
                Ok(())
            };
            tokio::select!(ended = streams => ended, changed = self.change(&line.engine, &topics, way) => changed)?;
            if way != WayBack::Open {
                way = self.way_back().await?;
            }
        }
    }
}

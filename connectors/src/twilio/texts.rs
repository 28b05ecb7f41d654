//! Fetching the texts that come to the number. With a public address this only catches what the webhook missed.
//!
//! Invariant: a text is deleted from Twilio once it is committed, and not before. A stranger's is left alone.

use std::{convert::Infallible, time::Duration};

use anyhow::{Context, Result};
use async_trait::async_trait;
use porchlight_engine::{ChannelKind, Engine, Fetched, Taken, views::WayBack};
use serde_json::Value;
use time::{OffsetDateTime, format_description::well_known::Rfc2822};
use tokio::time::{Instant, sleep};

use super::Twilio;
use crate::listening::{Line, Listener};

const ROUND: Duration = Duration::from_secs(3);
const ROUND_BESIDE_A_WEBHOOK: Duration = Duration::from_secs(30);
/// Shorter than the engine remembers what it has taken.
const LOOK_BACK: time::Duration = time::Duration::days(5);
/// Of 200 texts each.
const MOST_PAGES: usize = 10;

pub(super) fn id(sid: &str) -> String {
    format!("twilio/{sid}")
}

fn sent_at(text: &Value) -> Option<OffsetDateTime> {
    OffsetDateTime::parse(text["date_sent"].as_str().or(text["date_created"].as_str())?, &Rfc2822).ok()
}

pub(super) struct Texts {
    twilio: Twilio,
    is_needed: bool,
    began: Instant,
}

impl Texts {
    pub(super) fn new(twilio: Twilio, is_needed: bool) -> Self {
        Self { twilio, is_needed, began: Instant::now() }
    }

    /// Those since a day, newest first, and the time by Twilio's clock.
    async fn list(&self, since: time::Date) -> Result<(Vec<Value>, OffsetDateTime)> {
        let (url, mut all) = (self.twilio.resource("Messages"), Vec::new());
        let query = [("To", &*self.twilio.from), ("DateSent>", &format!("{since}T00:00:00Z")), ("PageSize", "200")];
        let (mut page, now) = self.twilio.fetch(self.twilio.client.get(&url).query(&query)).await?;
        for _ in 0..MOST_PAGES {
            all.extend(page["messages"].as_array().context("it answers, but not as Twilio does")?.iter().cloned());
            let Some((_, query)) = page["next_page_uri"].as_str().and_then(|next| next.split_once('?')) else { break };
            page = self.twilio.fetch(self.twilio.client.get(format!("{url}?{query}"))).await?.0;
        }
        Ok((all, now))
    }

    /// When this server first had the number. Earlier texts were for something else, or came by the webhook.
    async fn first_used(&self, engine: &Engine, now: OffsetDateTime) -> Result<i64> {
        let name = format!("texts-from/{}", engine.own_name(&self.twilio.from));
        if let Some(kept) = engine.fact(&name).await? {
            return Ok(kept);
        }
        let began = (now - self.began.elapsed()).unix_timestamp() - 1;
        engine.keep_fact(&name, &began).await.map(|_| began)
    }

    async fn take(&self, engine: &Engine, text: &Value, age: time::Duration) -> Result<()> {
        let field = |name| text[name].as_str().unwrap_or_default();
        let fetched = Fetched::new(id(field("sid")), field("body"), age);
        match engine.take_fetched_text(field("from"), &fetched).await? {
            Taken::FromStranger => return Ok(()),
            Taken::Say(words) => drop(self.twilio.text(field("from"), &words, true).await),
            _ => {}
        }
        let url = self.twilio.resource(&format!("Messages/{}", field("sid")));
        // One that Twilio has not finished with cannot be deleted yet. It is listed again, and not taken again.
        drop(self.twilio.fetch(self.twilio.client.delete(url)).await);
        Ok(())
    }
}

#[async_trait]
impl Listener for Texts {
    fn kind(&self) -> ChannelKind {
        ChannelKind::Sms
    }

    fn is_needed(&self) -> bool {
        self.is_needed
    }

    async fn listen(&self, line: &Line) -> Result<Infallible> {
        let mut today = OffsetDateTime::now_utc();
        loop {
            let (texts, now) = self.list((today - LOOK_BACK).date()).await?;
            let earliest = self.first_used(&line.engine, now).await?.max((now - LOOK_BACK).unix_timestamp());
            let mut all_taken = Ok(());
            for text in
                texts.iter().rev().filter(|text| text["direction"] == "inbound" && text["status"] != "receiving")
            {
                let Some(sent_at) = sent_at(text).filter(|at| at.unix_timestamp() >= earliest) else { continue };
                // One that cannot be stored must not hold up the others.
                all_taken = all_taken.and(self.take(&line.engine, text, now - sent_at).await);
            }
            all_taken?;
            line.finds(WayBack::Open).await;
            today = now;
            sleep(if self.is_needed { ROUND } else { ROUND_BESIDE_A_WEBHOOK }).await;
        }
    }
}

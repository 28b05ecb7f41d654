//! Calls with no public address. Twilio Studio runs the call, and [`Executions`](super::executions) reads the answer.

use std::{collections::HashMap, time::Duration};

use async_trait::async_trait;
use porchlight_engine::{Courier, Engine, Letter, Loudness, Outcome};
use reqwest::{RequestBuilder, StatusCode};
use serde_json::Value;
use tokio::{sync::Mutex, time::Instant};

use super::{Twilio, executions, flow, refused, twiml::Line};
use crate::{http, under};

const RECEIPT: &str = "Executions/";
/// Within the minute that a courier has.
const TIMEOUT: Duration = Duration::from_secs(55);
/// For an earlier call to the same phone to end.
const WAIT_FOR_LINE: Duration = Duration::from_secs(20);
const TRY_EVERY: Duration = Duration::from_secs(2);
/// The pages of flows that are looked through, of up to 1,000 each.
const MOST_PAGES: usize = 10;

/// Every flow of this server's begins with this, so that two servers can share an account.
pub(super) fn flow_prefix(engine: &Engine) -> String {
    format!("Porchlight {:.8}", engine.own_name("flows"))
}

fn unreachable(_: anyhow::Error) -> Outcome {
    Outcome::Retry { cause: "Twilio Studio could not be asked".into(), after: None }
}

impl Twilio {
    /// A stand-in serves both APIs at one address.
    pub(super) fn studio(&self, path: &str) -> String {
        match self.api.host_str() {
            Some("api.twilio.com") => format!("https://studio.twilio.com/v2/Flows{path}"),
            _ => under(&self.api, &format!("v2/Flows{path}")),
        }
    }

    /// Everything under `key` in a list of Studio's.
    pub(super) async fn list(&self, path: &str, key: &str) -> anyhow::Result<Vec<Value>> {
        let (mut all, mut url) = (Vec::new(), format!("{}?PageSize=1000", self.studio(path)));
        for _ in 0..MOST_PAGES {
            let (page, _) = self.fetch(self.client.get(&url)).await?;
            all.extend(page[key].as_array().into_iter().flatten().cloned());
            // Only its query is taken, so the account's token goes to no other host.
            let Some((_, query)) = page["meta"]["next_page_url"].as_str().and_then(|next| next.split_once('?')) else {
                break;
            };
            url = format!("{}?{query}", self.studio(path));
        }
        Ok(all)
    }

    pub(super) async fn end(&self, execution: &str) -> anyhow::Result<()> {
        self.fetch(self.client.post(self.studio(execution)).form(&[("Status", "ended")])).await.map(drop)
    }
}

pub(super) struct Studio {
    twilio: Twilio,
    engine: Engine,
    /// Each flow's id, by its name.
    flows: Mutex<HashMap<String, String>>,
}

impl Studio {
    pub(super) fn new(twilio: Twilio, engine: Engine) -> Self {
        Self { twilio, engine, flows: Mutex::default() }
    }

    /// The status and the JSON, unless it is worth another try.
    async fn post(&self, request: RequestBuilder) -> Result<(StatusCode, Value), Outcome> {
        let response = self.twilio.signed(request).send().await.map_err(http::unreachable)?;
        match http::failure(&response) {
            Some(retry @ Outcome::Retry { .. }) => Err(retry),
            _ => Ok((response.status(), response.json().await.unwrap_or_default())),
        }
    }

    /// A flow is named after its definition, so a new release makes a new one, and leaves calls in hand alone.
    async fn flow(&self, line: Line<'_>) -> Result<String, Outcome> {
        let definition = flow::definition(line).to_string();
        let name =
            format!("{} {} {:.8}", flow_prefix(&self.engine), line.heard_as(), self.engine.own_name(&definition));
        let mut flows = self.flows.lock().await;
        if let Some(sid) = flows.get(&name) {
            return Ok(sid.clone());
        }
        // If they cannot be listed, a second flow does less harm than no call.
        let listed = self.twilio.list("", "flows").await.unwrap_or_default();
        let flow = match listed.into_iter().find(|flow| flow["friendly_name"] == *name) {
            Some(flow) => flow,
            None => {
                let form = [("FriendlyName", &*name), ("Status", "published"), ("Definition", &definition)];
                self.post(self.twilio.client.post(self.twilio.studio("")).form(&form)).await?.1
            }
        };
        let sid = flow["sid"].as_str().ok_or_else(|| refused(&flow["code"]))?;
        Ok(flows.entry(name).or_insert(sid.into()).clone())
    }

    async fn is_of(&self, execution: &str, letter: &Letter) -> bool {
        let context =
            self.twilio.fetch(self.twilio.client.get(self.twilio.studio(&format!("{execution}/Context")))).await;
        context.is_ok_and(|(found, _)| found["context"]["flow"]["data"]["letter"] == *letter.id)
    }

    /// Gives the execution's path. Studio runs one at a time for each phone.
    async fn start(&self, letter: &Letter) -> Result<String, Outcome> {
        let (to, parameters) = (&letter.channel.address, flow::parameters(letter).to_string());
        let (line, began) = (Line { language: letter.language, phone: to }, Instant::now());
        let (form, mut has_flow_gone) = ([("To", to), ("From", &self.twilio.from), ("Parameters", &parameters)], false);
        loop {
            let all = format!("/{}/Executions", self.flow(line).await?);
            let (status, body) = self.post(self.twilio.client.post(self.twilio.studio(&all)).form(&form)).await?;
            let path = |sid: &Value| sid.as_str().map(|sid| format!("{all}/{sid}"));
            match status {
                StatusCode::CONFLICT => {}
                // Someone has deleted it in Twilio's console.
                StatusCode::NOT_FOUND if !std::mem::replace(&mut has_flow_gone, true) => {
                    self.flows.lock().await.clear();
                    continue;
                }
                _ => return path(&body["sid"]).ok_or_else(|| refused(&body["code"])),
            }
            let earlier = path(&body["details"]["conflicting_execution_sid"]);
            match earlier {
                // This letter's own call, whose start was never heard of.
                Some(earlier) if self.is_of(&earlier, letter).await => return Ok(earlier),
                _ if began.elapsed() < WAIT_FOR_LINE => {}
                Some(earlier) if letter.loudness >= Loudness::High => {
                    self.twilio.end(&earlier).await.map_err(unreachable)?
                }
                _ => {
                    return Err(Outcome::Retry {
                        cause: "an earlier call to that phone has not ended".into(),
                        after: None,
                    });
                }
            }
            tokio::time::sleep(TRY_EVERY).await;
        }
    }

    async fn call(&self, letter: &Letter, ticket: &str) -> Result<Outcome, Outcome> {
        let execution = self.start(letter).await?;
        // The phone is ringing, so this is no failure. The listener also finds calls by listing them.
        if let Err(fault) = executions::watch(&self.engine, &execution, Some(ticket), self.engine.now()).await {
            tracing::error!("noting a call: {fault:#}");
        }
        Ok(Outcome::Pending { receipt: format!("{RECEIPT}{execution}") })
    }
}

#[async_trait]
impl Courier for Studio {
    async fn send(&self, letter: &Letter) -> Outcome {
        // A call that asks nothing needs no flow.
        let Some(ticket) = &letter.ticket else { return self.twilio.send(letter).await };
        match tokio::time::timeout(TIMEOUT, self.call(letter, ticket)).await {
            Ok(Ok(outcome) | Err(outcome)) => outcome,
            Err(_) => Outcome::Retry { cause: "no reply in time".into(), after: None },
        }
    }

    async fn follow(&self, receipt: &str) -> Outcome {
        match receipt.strip_prefix(RECEIPT) {
            Some(execution) => executions::outcome(&self.engine, execution)
                .await
                .unwrap_or(Outcome::Pending { receipt: receipt.into() }),
            None => self.twilio.follow(receipt).await,
        }
    }
}

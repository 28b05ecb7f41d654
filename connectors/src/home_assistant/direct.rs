//! Keeping a connection to each Home Assistant that a home has linked.

use std::time::Duration;

use anyhow::Result;
use porchlight_engine::{Engine, Form, HomeId, Link, LinkState, Observation, Report, Source, secret};
use reqwest::Client;
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::{
    task::{AbortHandle, JoinSet},
    time::{Instant, sleep},
};

use super::{
    Offer,
    follow::{Follower, Memory},
    history,
    sign_in::{self, Refused},
    socket::Socket,
};
use crate::AllowedHosts;

/// How often links are looked for, and a lost one is tried again.
const ROUND: Duration = Duration::from_secs(2);
const LEASE: time::Duration = time::Duration::seconds(20);
/// Days are learned only once, so they wait this long for sensors that have no room yet.
const TIME_TO_PLACE: Duration = Duration::from_secs(30 * 60);
const RECALL_AGAIN: Duration = Duration::from_secs(10 * 60);
const OFFERS: &str = "home-assistant/offers/";

pub(super) fn offers_name(server: &str) -> String {
    format!("{OFFERS}{}", hex::encode(&Sha256::digest(server)[..8]))
}

/// The speakers and phones of a home's linked Home Assistants.
pub async fn offers(engine: &Engine, home: HomeId) -> Result<Vec<Offer>> {
    Ok(engine.notes::<Vec<Offer>>(home, OFFERS).await?.concat())
}

#[derive(Clone)]
pub struct Direct {
    pub engine: Engine,
    pub client: Client,
    pub hosts: AllowedHosts,
}

impl Direct {
    /// Tries a sign-in. Gives whether its user is an administrator, without which no phone's button is heard.
    pub async fn try_sign_in(&self, server: &str, secret: &str) -> Result<bool> {
        let mut socket = Socket::open(&self.client, server, secret).await?;
        Ok(socket.ask(json!({ "type": "auth/current_user" })).await?["is_admin"] == true)
    }

    /// Follows every link, until it is dropped. Of several nodes, one does so at a time.
    pub async fn run(self, is_one_of_several: bool) {
        let node = is_one_of_several.then(secret);
        let (mut tasks, mut followed) = (JoinSet::new(), Vec::new());
        loop {
            if let Err(fault) = self.round(node.as_deref(), &mut tasks, &mut followed).await {
                tracing::error!("looking for links to Home Assistant: {fault:#}");
            }
            sleep(ROUND).await;
        }
    }

    async fn round(
        &self,
        node: Option<&str>,
        tasks: &mut JoinSet<()>,
        followed: &mut Vec<(HomeId, Link, AbortHandle)>,
    ) -> Result<()> {
        while tasks.try_join_next().is_some() {}
        let links = self.engine.whole_links(Source::HomeAssistantApi).await?;
        if let Some(node) = node.filter(|_| !links.is_empty())
            && !self.engine.hold("home-assistant", node, LEASE).await?
        {
            followed.drain(..).for_each(|(.., task)| task.abort());
            return Ok(());
        }
        let is_same = |one: &Link, other: &Link| (&one.account, &one.secret) == (&other.account, &other.secret);
        // Only a panic finishes one.
        followed.retain(|(.., task)| !task.is_finished());
        let has_ended =
            |(home, old, _): &mut (HomeId, Link, _)| !links.iter().any(|(id, link)| id == home && is_same(link, old));
        for (home, old, task) in followed.extract_if(.., has_ended).collect::<Vec<_>>() {
            task.abort();
            self.engine.drop_note(home, &offers_name(&old.account)).await?;
            tasks.spawn(self.clone().sign_out(old));
        }
        for (home, link) in links {
            if !followed.iter().any(|(id, old, _)| *id == home && is_same(&link, old)) {
                followed.push((home, link.clone(), tasks.spawn(self.clone().keep(home, link))));
            }
        }
        Ok(())
    }

    async fn sign_out(self, link: Link) {
        if self.hosts.check(&link.account).is_ok() {
            // If it cannot be reached, the sign-in lapses there unused.
            drop(sign_in::revoke(&self.client, &link.account, &link.secret.unwrap_or_default()).await);
        }
    }

    async fn keep(self, home: HomeId, link: Link) {
        if self.hosts.check(&link.account).is_ok() {
            tokio::join!(self.stay_connected(home, &link), self.recall_once(home, &link));
        } else {
            self.note_loss(home, &link, LinkState::NotAllowed).await;
        }
        std::future::pending().await
    }

    async fn stay_connected(&self, home: HomeId, link: &Link) {
        let (mut memory, mut last_fault) = (Memory::default(), String::new());
        memory.is_new = link.state.is_none();
        loop {
            let Err(fault) = async { Follower::connect(self, home, link, &mut memory).await?.follow().await }.await;
            if std::mem::replace(&mut last_fault, format!("{fault:#}")) != last_fault {
                tracing::error!(%home, "Home Assistant: {last_fault}");
            }
            if fault.is::<Refused>() {
                return self.note_loss(home, link, LinkState::Refused).await;
            }
            self.note_loss(home, link, LinkState::Unreachable).await;
            sleep(ROUND).await;
        }
    }

    pub(super) fn heartbeat(&self, link: &Link, is_there: bool) -> Report {
        let observation = if is_there { Observation::Online } else { Observation::Offline };
        let mut beat = Report::new(link.source.hub(&link.account), observation, self.engine.now());
        beat.form = Form::Heartbeat;
        beat
    }

    /// If this cannot be stored, the heartbeat's lapse says the same.
    async fn note_loss(&self, home: HomeId, link: &Link, state: LinkState) {
        drop(self.engine.note_link(home, link, state).await);
        drop(self.engine.report(home, &[self.heartbeat(link, false)]).await);
    }

    async fn is_ready_to_recall(&self, home: HomeId, link: &Link, since: Instant) -> bool {
        let (sensors, state) = self.engine.linked(home, link).await.unwrap_or_default();
        let are_placed = !sensors.iter().any(|sensor| sensor.needs_a_room) || since.elapsed() >= TIME_TO_PLACE;
        state == Some(LinkState::Working) && are_placed && sensors.iter().any(|sensor| sensor.shows_her)
    }

    async fn recall_once(&self, home: HomeId, link: &Link) {
        let since = Instant::now();
        if link.days_recalled.is_some() {
            return;
        }
        loop {
            sleep(ROUND).await;
            if !self.is_ready_to_recall(home, link, since).await {
                continue;
            }
            let Err(fault) = history::recall(self, home, link).await else { return };
            tracing::error!(%home, "reading Home Assistant's history: {fault:#}");
            sleep(RECALL_AGAIN).await;
        }
    }
}

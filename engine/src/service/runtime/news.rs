//! Word that a home has changed, on any node, for the pages and screens that are open on it.

use std::{
    collections::HashMap,
    sync::{
        Arc, Weak,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use anyhow::Result;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::Engine;
use crate::{base::HomeId, service::accounts::Caller};

/// Stands for what belongs to no home: who is signed in, which homes they have, and how the services stand.
const SERVER: HomeId = HomeId([0; 16]);
const MINUTE_MILLIS: u64 = 60_000;

#[derive(Default)]
pub(super) struct News(Mutex<HashMap<HomeId, Vec<Weak<Notify>>>>);

/// Forgets those that have gone, and gives whether any is left.
fn wake(followers: &mut Vec<Weak<Notify>>) -> bool {
    followers.retain(|follower| follower.upgrade().inspect(|follower| follower.notify_one()).is_some());
    !followers.is_empty()
}

impl News {
    /// With no home, of all.
    pub(super) fn tell(&self, home: Option<HomeId>) {
        let mut all = self.0.lock();
        match home {
            Some(home) if all.get_mut(&home).is_some_and(|followers| !wake(followers)) => drop(all.remove(&home)),
            Some(_) => {}
            None => all.retain(|_, followers| wake(followers)),
        }
    }

    fn add(&self, home: HomeId, follower: &Arc<Notify>) {
        let (mut all, new) = (self.0.lock(), Arc::downgrade(follower));
        let followers = all.entry(home).or_default();
        followers.retain(|old| old.strong_count() > 0 && !old.ptr_eq(&new));
        followers.push(new);
    }
}

/// Why a follower has woken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    News,
    /// Nothing stored has changed, but what it shows by the clock may have.
    NewMinute,
    /// Only its browser needs to hear something.
    Heartbeat,
}

/// It misses no change after it was made, and takes several as one.
pub struct Follower {
    engine: Engine,
    notify: Arc<Notify>,
    minute: AtomicU64,
}

impl Follower {
    fn millis(&self) -> u64 {
        self.engine.now().millis() as u64
    }

    /// Waits for news, and for no longer than `heartbeat`.
    pub async fn next(&self, heartbeat: Duration) -> Moment {
        let is_real = !self.engine.0.clock.is_simulated();
        let rest_of_minute = Duration::from_millis(MINUTE_MILLIS - self.millis() % MINUTE_MILLIS);
        let wait = if is_real { heartbeat.min(rest_of_minute) } else { heartbeat };
        let has_news = tokio::time::timeout(wait, self.notify.notified()).await.is_ok();
        let minute = self.millis() / MINUTE_MILLIS;
        match (has_news, self.minute.swap(minute, Ordering::Relaxed) != minute) {
            (true, _) => Moment::News,
            (false, true) => Moment::NewMinute,
            (false, false) => Moment::Heartbeat,
        }
    }

    /// Follows each home that this person has now, too.
    pub async fn add_homes_of(&self, caller: &Caller) -> Result<()> {
        self.engine.home_ids(caller).await?.into_iter().for_each(|home| self.engine.0.news.add(home, &self.notify));
        Ok(())
    }
}

impl Engine {
    pub(crate) fn follower(&self, homes: impl IntoIterator<Item = HomeId>) -> Follower {
        let notify = Arc::default();
        homes.into_iter().for_each(|home| self.0.news.add(home, &notify));
        Follower { engine: self.clone(), notify, minute: (self.now().millis() as u64 / MINUTE_MILLIS).into() }
    }

    /// For a page, which also rests on its reader's sign-in.
    #[doc(hidden)]
    pub fn follow(&self, home: Option<HomeId>) -> Follower {
        self.follower(home.into_iter().chain([SERVER]))
    }

    pub(crate) fn spread(&self, home: HomeId) {
        self.0.news.tell(Some(home));
        self.store().announce(home);
    }

    pub(crate) fn spread_of_server(&self) {
        self.spread(SERVER);
    }

    pub(super) fn listen_for_news(&self) {
        let news = self.0.news.clone();
        self.store().listen(Box::new(move |home| news.tell(home)));
    }

    /// For a command that is about to end, so that pages on running servers show what it did.
    #[doc(hidden)]
    pub async fn finish_spreading(&self) -> Result<()> {
        self.store().finish_announcing().await
    }
}

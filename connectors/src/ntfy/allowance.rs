//! A server such as ntfy.sh takes only so many messages a day from one sender, and reminders must not spend
//! what an alert would need.

use std::time::Duration;

use porchlight_engine::Letter;

use super::Ntfy;
use crate::{http, under};

/// Enough for an alert that goes round the ladder for a whole day.
const KEPT: u64 = 100;
const TIMEOUT: Duration = Duration::from_secs(5);

/// The server's own count takes in every home, and any neighbour who shares the address. With none, nothing is held back.
pub(super) async fn is_too_low(ntfy: &Ntfy, letter: &Letter) -> bool {
    let request = ntfy.signed(ntfy.client.get(under(&ntfy.server, "v1/account"))).timeout(TIMEOUT);
    let account = http::tried(request, "error").await.unwrap_or_default();
    let counts = account["stats"]["messages_remaining"].as_u64().zip(account["limits"]["messages"].as_u64());
    // A dose matters more than any other reminder.
    let kept = |daily: u64| KEPT.min(daily * 2 / 5) / if letter.is_about_doses() { 2 } else { 1 };
    counts.is_some_and(|(remaining, daily)| daily > 0 && remaining <= kept(daily))
}

//! As a Home Assistant add-on: linking the first home to the Home Assistant that runs it.

use anyhow::Result;
use porchlight_engine::{Engine, Source};

const LINKED: &str = "linked to the supervisor";

/// It is done once, so that a link which she ends stays ended. The token is new at each start.
pub(super) async fn link(engine: &Engine, server: &str, token: &str) -> Result<()> {
    let mut links = engine.whole_links(Source::HomeAssistantApi).await?;
    links.retain(|(_, link)| link.account == server);
    let home = match links.pop() {
        Some((_, link)) if link.secret.as_deref() == Some(token) => return Ok(()),
        Some((home, _)) => Some(home.to_string()),
        None if engine.fact::<bool>(LINKED).await?.is_none() && engine.count_homes().await? == 1 => None,
        None => return Ok(()),
    };
    engine.enter(None, home.as_deref()).await?.link_with(Source::HomeAssistantApi, server, token).await?;
    engine.keep_fact(LINKED, &true).await.map(drop)
}

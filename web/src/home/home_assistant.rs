//! Connecting a home to Home Assistant, by a pasted token or by signing in on its own page.

use axum::{
    extract::Query,
    response::{IntoResponse, Redirect},
};
use porchlight_connectors::{
    client,
    home_assistant::{Consent, Direct, find},
};
use porchlight_engine::{Access, Error, Source};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use time::Duration;

use super::linking::check_may_manage;
use crate::{
    calls::text,
    control::{ALLOW_HOST, Control},
    page::Page,
    visitor::{Visitor, within_site},
    words::Words,
};

pub(super) const RETURN: &str = "/home-assistant/return";
const STASH: &str = "home-assistant";
const TIME_TO_SIGN_IN: Duration = Duration::minutes(30);

/// Someone who has gone to its page.
#[derive(Serialize, Deserialize)]
struct Away {
    consent: Consent,
    home: String,
    /// Stands for their session, so that nobody else can finish it.
    csrf: String,
    next: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Answer {
    code: String,
    state: String,
}

fn control(visitor: &Visitor) -> Result<&dyn Control, Error> {
    visitor.site.control.as_deref().ok_or_else(|| Error::Refused(visitor.words.get("not-found")))
}

/// Only the operator may allow a new host, and not where a flag lists them.
async fn may_allow(visitor: &Visitor) -> Result<bool, Error> {
    let is_open =
        |control: &dyn Control| control.groups().iter().any(|one| one.name == ALLOW_HOST && one.fixed_by.is_empty());
    Ok(visitor.control().await?.is_some_and(is_open))
}

/// Tries the sign-in, and only then allows the host and links it.
async fn link(visitor: &Visitor, access: &Access, t: Words, server: &str, secret: &str) -> Result<&'static str, Error> {
    let (control, client) = (control(visitor)?, client().map_err(anyhow::Error::from)?);
    let refusal = control.hosts().check(server).err();
    if let Some(refusal) = refusal.clone()
        && !may_allow(visitor).await?
    {
        return Err(Error::Refused(refusal));
    }
    let direct = Direct { engine: visitor.site.engine.clone(), client, hosts: control.hosts() };
    let tried = direct.try_sign_in(server, secret).await;
    let is_administrator = tried.map_err(|cause| Error::Refused(t.with("connect-failed", format!("{cause:#}"))))?;
    if refusal.is_some() {
        control.allow(server).await?;
    }
    access.link_with(Source::HomeAssistantApi, server, secret).await?;
    Ok(if is_administrator { "connected" } else { "connected-without-phones" })
}

pub(super) async fn connect(visitor: &Visitor, access: &Access, t: Words, arguments: &Value) -> Result<Value, Error> {
    check_may_manage(access, t).await?;
    let hosts = if may_allow(visitor).await? { None } else { Some(control(visitor)?.hosts()) };
    let found = find(&client().map_err(anyhow::Error::from)?, text(&arguments["address"]), hosts.as_ref()).await;
    let server = found.map_err(|cause| Error::Refused(t.with("connect-not-found", cause)))?;
    if let Some(token) = arguments["secret"].as_str() {
        let token = token.strip_prefix("Bearer ").unwrap_or(token);
        return Ok(json!({ "note": t.get(link(visitor, access, t, &server, token).await?) }));
    }
    let consent = Consent::new(server, visitor.origin().join(RETURN).map_err(anyhow::Error::from)?);
    let away = Away { consent, home: access.home().to_string(), csrf: visitor.csrf(), next: visitor.here.clone() };
    visitor.site.engine.stash(STASH, &away.consent.state, &away, TIME_TO_SIGN_IN).await?;
    Ok(json!({ "goes_to": away.consent.page() }))
}

pub(super) async fn come_back(visitor: Visitor, Query(Answer { code, state }): Query<Answer>) -> Page {
    let (caller, t) = (visitor.signed_in()?, visitor.words);
    let finished = async {
        let is_theirs = |away: &Away| away.consent.state == state && away.csrf == visitor.csrf();
        let away = visitor
            .site
            .engine
            .unstash(STASH, is_theirs)
            .await?
            .ok_or_else(|| Error::Refused(t.get("connect-lapsed")))?;
        let access = visitor.site.engine.enter(Some(caller), Some(&away.home)).await?;
        check_may_manage(&access, t).await?;
        let secret = away.consent.redeem(&client().map_err(anyhow::Error::from)?, &code).await;
        let secret = secret.map_err(|cause| Error::Refused(t.with("connect-failed", format!("{cause:#}"))))?;
        link(&visitor, &access, t, &away.consent.server, &secret).await.map(|_| away.next)
    };
    Ok(Redirect::to(within_site(&finished.await.map_err(|error| visitor.stop(error))?)).into_response())
}

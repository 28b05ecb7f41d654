//! Linking a bridge, and ending a link. Each says only what was really heard.

use porchlight_connectors::mqtt::{self, Heard};
use porchlight_engine::{Access, Error};
use serde_json::{Value, json};

use crate::{calls::text, visitor::Visitor, words::Words};

pub(super) async fn check_may_manage(access: &Access, t: Words) -> Result<(), Error> {
    if access.standing().await?.details.may.manage { Ok(()) } else { Err(Error::Refused(t.get("link-not-yours"))) }
}

pub(super) async fn bridge(visitor: &Visitor, access: &Access, t: Words, prefix: &str) -> Result<Value, Error> {
    // It goes first, so that only someone who may link a bridge learns anything of the broker.
    visitor.site.sources.link_mqtt(access, prefix).await?;
    let Some(broker) = visitor.site.control.as_ref().and_then(|control| control.broker()) else {
        return Ok(json!({ "note": t.get("linked-mqtt") }));
    };
    let note = match mqtt::listen_for(&broker, mqtt::check_prefix(prefix)?).await {
        Ok(Heard::Something) => return Ok(json!({ "note": t.get("linked-heard") })),
        Ok(Heard::Nothing(others)) if others.is_empty() => t.get("linked-unheard"),
        Ok(Heard::Nothing(others)) => t.with("linked-elsewhere", others.join(", ")),
        Err(cause) => t.with("linked-no-broker", format!("{cause:#}")),
    };
    Ok(json!({ "note": note, "is_warning": true }))
}

pub(super) async fn end(access: &Access, t: Words, arguments: &Value) -> Result<Value, Error> {
    let source =
        serde_json::from_value(arguments["source"].clone()).map_err(|_| Error::Refused(t.get("form-broken")))?;
    match text(&arguments["account"]) {
        "" => access.unlink(source).await?,
        account => access.unlink_one(source, account).await?,
    };
    Ok(json!({ "note": t.get("unlinked") }))
}

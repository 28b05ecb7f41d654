//! The QR codes that go with what a form has just made.

use serde_json::Value;
use url::Url;

use crate::{
    calls::{list, text},
    qr::Scan,
    visitor::Visitor,
    words::Words,
};

/// The page on which a tool's code is typed.
pub(super) fn page_for(tool: &str) -> Option<&'static str> {
    match tool {
        "invite_member" => Some("join"),
        "pair_screen" => Some("screen"),
        _ => None,
    }
}

/// ntfy's Android app subscribes from a link of its own. Its iPhone app has none.
fn of_topic(t: Words, server: &Url, topic: &str) -> [Option<Scan>; 2] {
    let place =
        format!("{}/{topic}", server[url::Position::BeforeHost..url::Position::AfterPath].trim_end_matches('/'));
    let plain = if server.scheme() == "http" { "?secure=false" } else { "" };
    [
        Scan::new(t.get("scan-android"), format!("ntfy://{place}{plain}")),
        Scan::new(t.get("scan-iphone"), format!("{}://{place}", server.scheme())),
    ]
}

pub(super) fn scans(visitor: &Visitor, t: Words, tool: &str, result: &Value) -> Vec<Scan> {
    let topic = list(&result["channels"]).find(|channel| channel["kind"] == "ntfy");
    if let Some((server, topic)) = visitor.site.ntfy_url.as_ref().zip(topic) {
        return of_topic(t, server, text(&topic["address"])).into_iter().flatten().collect();
    }
    if let Some(link) = result["url"].as_str().filter(|_| result["channels"].is_array()) {
        return Vec::from_iter(Scan::new(t.get("scan-telegram"), link.into()));
    }
    let code = || {
        let url = format!("{}{}?code={}", visitor.address_for_phones()?, page_for(tool)?, result["code"].as_str()?);
        Scan::new(t.get("scan-open"), url)
    };
    Vec::from_iter(code())
}

//! Files that are built into the program.

use axum::{Router, http::header, routing::get};

use crate::Shared;

macro_rules! assets {
    ($($kind:literal: $($name:literal),+;)+) => {
        &[$($(($name, $kind, include_bytes!(concat!("../assets/", $name)))),+),+]
    };
}

const ASSETS: &[(&str, &str, &[u8])] = assets! {
    "text/css": "site.css", "home.css", "voice.css", "screen.css";
    "text/javascript": "site.js", "live.js", "voice.js", "screen.js", "speech.js";
    "image/svg+xml": "lamp.svg", "icons.svg";
    "image/png": "icon-64.png", "icon-72.png", "icon-88.png", "icon-126.png", "icon-180.png", "icon-241.png", "listing.png";
};

pub(crate) fn routes() -> Router<Shared> {
    ASSETS.iter().fold(Router::new(), |routes, &(name, kind, bytes)| {
        let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=300")];
        routes.route(&format!("/assets/{name}"), get(async move || (headers, bytes)))
    })
}

//! The pages.

mod account;
mod act;
mod front;
mod health;
mod join;
mod ring;
mod server;
pub(crate) mod showcase;
mod sign_in;
pub(crate) mod start;

use axum::{
    Router,
    routing::{get, post},
};

use crate::Shared;

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/", get(front::front))
        .route("/privacy", get(front::privacy))
        .route("/terms", get(front::terms))
        .route("/sign-in", get(sign_in::form).post(sign_in::submit))
        .route("/sign-out", post(sign_in::sign_out))
        .route("/reset/{code}", get(sign_in::reset_form).post(sign_in::reset))
        .route("/forgot", get(sign_in::forgot_form).post(sign_in::forgot))
        .route("/server", get(server::page).post(server::change))
        .route(health::PATH, get(health::page).post(health::accept))
        .route("/server/reset", post(server::reset_link))
        .route("/join", get(join::form).post(join::submit))
        .route("/start", get(start::form).post(start::submit))
        .route("/account", get(account::account))
        .route("/account/live", get(account::follow))
        .route("/card/{ticket}", get(act::card))
        .route("/homes/{home}/export", get(account::export))
        .route("/homes/{home}/erase", get(account::erase_form).post(account::erase))
        .route("/demo/stage", post(showcase::direct))
        .route("/ring/link", get(ring::choose).post(ring::link))
        .route("/act/{ticket}", get(act::choices).post(act::answer))
}

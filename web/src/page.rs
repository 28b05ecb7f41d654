//! Turning a template, or a failure, into a response.

use askama::Template;
use axum::{
    http::StatusCode,
    response::{Html, IntoResponse, Redirect, Response},
};
use porchlight_engine::Error;

use crate::{visitor::Visitor, words::Words};

pub(crate) type Page = Result<Response, Stop>;

/// What is shown in place of the page that was asked for.
pub(crate) enum Stop {
    Elsewhere(String),
    Notice(StatusCode, Notice),
}

/// A page that only says something.
#[derive(Template)]
#[template(path = "notice.html")]
pub(crate) struct Notice {
    pub(crate) t: Words,
    pub(crate) text: String,
}

impl Stop {
    pub(crate) fn new(t: Words, error: Error) -> Self {
        match error {
            Error::Refused(text) => Self::Notice(StatusCode::BAD_REQUEST, Notice { t, text }),
            Error::Fault(fault) => {
                tracing::error!("a page failed: {fault:#}");
                Self::Notice(StatusCode::SERVICE_UNAVAILABLE, Notice { t, text: t.get("fault") })
            }
        }
    }
}

impl IntoResponse for Stop {
    fn into_response(self) -> Response {
        match self {
            Self::Elsewhere(path) => Redirect::to(&path).into_response(),
            Self::Notice(status, notice) => (status, show(&notice)).into_response(),
        }
    }
}

pub(crate) fn show(template: &impl Template) -> Response {
    template.render().map(Html).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR).into_response()
}

/// Shows a form again with why it was refused, so that nothing typed is lost.
pub(crate) fn again<T: Template>(visitor: &Visitor, error: Error, form: impl FnOnce(String) -> T) -> Page {
    match error {
        Error::Refused(problem) => Ok((StatusCode::BAD_REQUEST, show(&form(problem))).into_response()),
        fault => Err(visitor.stop(fault)),
    }
}

pub(crate) async fn not_found(visitor: Visitor) -> Stop {
    Stop::Notice(StatusCode::NOT_FOUND, Notice { t: visitor.words, text: visitor.words.get("not-found") })
}

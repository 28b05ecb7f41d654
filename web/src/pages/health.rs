//! The Health page: whether the box is doing its job, for whoever runs it.

use askama::Template;
use axum::{
    Form,
    response::{IntoResponse, Redirect},
};
use serde::Deserialize;

use super::server::admit;
use crate::{
    control::{BACKUP_TO, Check, Grade},
    page::{Page, show},
    visitor::Visitor,
    words::Words,
};

pub(super) const PATH: &str = "/server/health";

#[derive(Template)]
#[template(path = "health.html")]
struct Health {
    t: Words,
    csrf: String,
    /// The gravest first.
    checks: Vec<Check>,
    /// Once there are copies that it opens.
    recovery_code: Option<String>,
}

impl Health {
    fn worst(&self) -> Grade {
        self.checks.first().map_or(Grade::Good, |check| check.grade)
    }

    fn lamp(grade: &Grade) -> &'static str {
        match grade {
            Grade::Good => "usual",
            Grade::Note => "worth_noting",
            Grade::Fault => "needs_attention",
        }
    }

    /// Whether the operator's word settles it.
    fn may_accept(check: &Check) -> bool {
        ["records", "clock"].contains(&check.subject) && check.grade == Grade::Fault
    }
}

#[derive(Deserialize)]
pub(super) struct Accepted {
    subject: String,
    /// As the page showed it.
    detail: String,
}

pub(super) async fn page(visitor: Visitor) -> Page {
    let control = admit(&visitor).await?;
    let mut checks = control.checks().await.map_err(|error| visitor.stop(error))?;
    checks.sort_by_key(|check| std::cmp::Reverse(check.grade));
    let has_copies = control.groups().iter().any(|group| group.name == BACKUP_TO && group.is_on);
    let recovery_code = has_copies.then(|| visitor.site.engine.recovery_code());
    Ok(show(&Health { t: visitor.words, csrf: visitor.csrf(), checks, recovery_code }))
}

pub(super) async fn accept(visitor: Visitor, Form(Accepted { subject, detail }): Form<Accepted>) -> Page {
    let (control, engine) = (admit(&visitor).await?, &visitor.site.engine);
    let checks = control.checks().await.map_err(|error| visitor.stop(error))?;
    // A stale page must not accept what it did not show. A clock's minutes may have moved on.
    let is_same =
        |check: &Check| check.subject == subject && check.detail.split(' ').next() == detail.split(' ').next();
    let shown = checks.iter().find(|check| Health::may_accept(check) && is_same(check));
    match shown.map(|check| check.subject) {
        Some("clock") => engine.believe_clock(),
        Some(_) => engine.accept_loss().await.map_err(|fault| visitor.stop(fault))?,
        None => {}
    }
    Ok(Redirect::to(PATH).into_response())
}

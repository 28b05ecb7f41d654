//! A page that follows along. It is drawn again as its reader may see it, and sent when that has changed.

use std::time::Duration;

use axum::{
    body::to_bytes,
    extract::{Path, Query},
    http::StatusCode,
    response::{IntoResponse, Sse, sse::Event},
};
use futures_util::{StreamExt, stream};
use porchlight_engine::{Access, Timestamp};

use super::{Frame, Options, Section, sections};
use crate::{
    page::{Page, Stop, not_found},
    visitor::Visitor,
};

/// Each look is also the page's heartbeat.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);

struct Following {
    visitor: Visitor,
    access: Access,
    until: Timestamp,
    section: Section,
    options: Options,
    last: Option<String>,
}

impl Following {
    /// `None` once its hour is over, or its reader has signed out or left.
    async fn draw(&self) -> Option<String> {
        let Self { visitor, access, .. } = self;
        let engine = &visitor.site.engine;
        engine.session(visitor.secret()?).await.ok()?.filter(|_| engine.now() < self.until)?;
        let frame = Frame::new(visitor, access, self.section, self.options.set_up.is_some()).await.ok()?;
        let page = sections::show(frame, access, &self.options).await.ok()?;
        String::from_utf8(to_bytes(page.into_body(), usize::MAX).await.ok()?.into()).ok()
    }
}

pub(super) async fn stream(
    visitor: Visitor,
    Path((home, section)): Path<(String, String)>,
    Query(options): Query<Options>,
) -> Page {
    let Some((section, page)) = Section::named(&section).and_then(|section| Some((section, section.followed()?)))
    else {
        return Err(not_found(visitor).await);
    };
    let access = match visitor.enter(&home).await {
        Err(fault @ Stop::Notice(StatusCode::SERVICE_UNAVAILABLE, _)) => return Err(fault),
        // They have been signed out or removed. Loading the page again says which.
        Err(_) => return Ok(Sse::new(stream::iter([Event::default().event("shut-out").json_data(())])).into_response()),
        Ok(access) => access,
    };
    let (access, until) = access.follow(page).await.map_err(|error| visitor.stop(error))?;
    let stopping = visitor.site.stopping.clone();
    let looks =
        stream::unfold(Following { visitor, access, until, section, options, last: None }, async |mut following| {
            if following.last.is_some() {
                tokio::time::sleep(BETWEEN_LOOKS).await;
            }
            let drawn = following.draw().await?;
            let event = Event::default().json_data(Some(&drawn).filter(|drawn| following.last.as_ref() != Some(drawn)));
            following.last = Some(drawn);
            Some((event, following))
        });
    Ok(Sse::new(looks.take_until(stopping.cancelled_owned())).into_response())
}

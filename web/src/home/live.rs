//! A page that follows along. It is drawn again as its reader may see it, and sent when that has changed.

use std::{sync::Arc, time::Duration};

use axum::{
    body::to_bytes,
    extract::{Path, Query},
    http::StatusCode,
    response::{IntoResponse, Response, Sse, sse::Event},
};
use futures_util::{StreamExt, stream};
use porchlight_engine::{Access, Timestamp};
use tokio_util::sync::CancellationToken;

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
}

impl Following {
    /// `None` once its hour is over, or its reader has signed out or left.
    async fn draw(self: Arc<Self>) -> Option<Response> {
        let Self { visitor, access, .. } = &*self;
        let engine = &visitor.site.engine;
        engine.session(visitor.secret()?).await.ok()?.filter(|_| engine.now() < self.until)?;
        let frame = Frame::new(visitor, access, self.section, self.options.set_up.is_some()).await.ok()?;
        sections::show(frame, access, &self.options).await.ok()
    }
}

/// They have been signed out or removed. Loading the page again says which.
pub(crate) fn shut_out() -> Response {
    Sse::new(stream::iter([Event::default().event("shut-out").json_data(())])).into_response()
}

/// Each drawing of a page that differs from the last, until there is none.
pub(crate) fn pages<F>(
    draw: impl Fn() -> F + Send + 'static,
    between: Duration,
    stopping: CancellationToken,
) -> Response
where
    F: Future<Output = Option<Response>> + Send,
{
    let looks = stream::unfold((draw, None::<String>), move |(draw, last)| async move {
        if last.is_some() {
            tokio::time::sleep(between).await;
        }
        let drawing = draw();
        let drawn = String::from_utf8(to_bytes(drawing.await?.into_body(), usize::MAX).await.ok()?.into()).ok()?;
        let event = Event::default().json_data(Some(&drawn).filter(|drawn| last.as_ref() != Some(drawn)));
        Some((event, (draw, Some(drawn))))
    });
    Sse::new(looks.take_until(stopping.cancelled_owned())).into_response()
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
        Err(_) => return Ok(shut_out()),
        Ok(access) => access,
    };
    let (access, until) = access.follow(page).await.map_err(|error| visitor.stop(error))?;
    let stopping = visitor.site.stopping.clone();
    let following = Arc::new(Following { visitor, access, until, section, options });
    Ok(pages(move || following.clone().draw(), BETWEEN_LOOKS, stopping))
}

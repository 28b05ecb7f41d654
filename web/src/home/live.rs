//! A page that follows along. It is drawn again, as its reader may see it, at news of its home and when the
//! minute that it shows is over.

use std::{sync::Arc, time::Duration};

use axum::{
    body::to_bytes,
    extract::{Path, Query},
    http::StatusCode,
    response::{IntoResponse, Response, Sse, sse::Event},
};
use futures_util::{StreamExt, stream};
use porchlight_engine::{Access, Follower, Moment, Timestamp};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::{Frame, Options, Section, sections};
use crate::{
    page::{Page, Stop, not_found},
    visitor::Visitor,
};

/// A page that hears nothing for 9 seconds says that it is out of date.
const HEARTBEAT: Duration = Duration::from_secs(4);
/// At the least, so that a chattering sensor costs little.
const BETWEEN_DRAWINGS: Duration = Duration::from_millis(250);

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
    follower: Arc<Follower>,
    between: Duration,
    stopping: CancellationToken,
) -> Response
where
    F: Future<Output = Option<Response>> + Send,
{
    let looks = stream::unfold((draw, follower, None::<(String, Instant)>), move |(draw, follower, last)| async move {
        if let Some((_, drawn_at)) = last {
            if follower.next(HEARTBEAT).await == Moment::Heartbeat {
                return Some((Event::default().json_data(()), (draw, follower, last)));
            }
            sleep_until(drawn_at + between).await;
        }
        let drawing = draw();
        let drawn = String::from_utf8(to_bytes(drawing.await?.into_body(), usize::MAX).await.ok()?.into()).ok()?;
        let event =
            Event::default().json_data(Some(&drawn).filter(|drawn| last.is_none_or(|(last, _)| last != **drawn)));
        Some((event, (draw, follower, Some((drawn, Instant::now())))))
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
    let follower = Arc::new(visitor.site.engine.follow(Some(access.home())));
    let following = Arc::new(Following { visitor, access, until, section, options });
    Ok(pages(move || following.clone().draw(), follower, BETWEEN_DRAWINGS, stopping))
}

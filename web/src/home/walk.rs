//! The walk test, as a stream of which sensors have just fired, and how a test of one is going.

use std::time::Duration;

use axum::{
    extract::Path,
    response::{IntoResponse, Sse, sse::Event},
};
use futures_util::{StreamExt, stream};
use porchlight_engine::{Follower, Walk};

use crate::{page::Page, visitor::Visitor};

/// While a sensor is lit or in test, which ends by the clock alone.
const WHILE_BUSY: Duration = Duration::from_millis(500);

pub(super) async fn stream(visitor: Visitor, Path(home): Path<String>) -> Page {
    let walk = visitor.enter(&home).await?.start_walk().await.map_err(|error| visitor.stop(error))?;
    let start = (walk.follower(), walk, Duration::ZERO);
    let looks = stream::unfold(start, async |(follower, walk, wait): (Follower, Walk, Duration)| {
        let sensors = walk.sensors_and_tests(follower.next(wait).await).await.ok()??;
        let is_busy = sensors.iter().any(|(_, (is_lit, test))| *is_lit || test.is_some());
        Some((Event::default().json_data(sensors), (follower, walk, if is_busy { WHILE_BUSY } else { Duration::MAX })))
    });
    Ok(Sse::new(looks.take_until(visitor.site.stopping.clone().cancelled_owned())).into_response())
}

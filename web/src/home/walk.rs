//! The walk test, as a stream of which sensors have just fired, and how a test of one is going.

use std::time::Duration;

use axum::{
    extract::Path,
    response::{IntoResponse, Sse, sse::Event},
};
use futures_util::{StreamExt, stream};

use crate::{page::Page, visitor::Visitor};

const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

pub(super) async fn stream(visitor: Visitor, Path(home): Path<String>) -> Page {
    let walk = visitor.enter(&home).await?.start_walk().await.map_err(|error| visitor.stop(error))?;
    let looks = stream::unfold(walk, async |walk| {
        tokio::time::sleep(BETWEEN_LOOKS).await;
        Some((Event::default().json_data(walk.sensors_and_tests().await.ok()??), walk))
    });
    Ok(Sse::new(looks.take_until(visitor.site.stopping.clone().cancelled_owned())).into_response())
}

//! Her appointments, for a calendar app to subscribe to.

use axum::{
    Router,
    extract::{Path, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use chrono::DateTime;
use icalendar::{Calendar, Component, Event, EventLike};
use porchlight_engine::{CalendarEvent, Engine, Timestamp};

pub fn routes(engine: Engine) -> Router {
    Router::new().route("/calendar/{token}/porchlight.ics", get(feed)).with_state(engine)
}

fn event(given: &CalendarEvent, now: Timestamp) -> Event {
    let utc = |at: Timestamp| DateTime::from_timestamp_millis(at.millis()).unwrap_or_default();
    let mut event = Event::new();
    event.uid(&given.uid).summary(&given.title).timestamp(utc(now));
    if given.all_day {
        event.starts(utc(given.start).date_naive()).ends(utc(given.end).date_naive());
    } else {
        event.starts(utc(given.start)).ends(utc(given.end));
    }
    if let Some(place) = &given.place {
        event.location(place);
    }
    event
}

async fn feed(State(engine): State<Engine>, Path(token): Path<String>) -> Response {
    match engine.calendar_feed(&token).await {
        Ok(Some(events)) => {
            let mut calendar: Calendar = events.iter().map(|one| event(one, engine.now())).collect();
            let headers = [(header::CONTENT_TYPE, "text/calendar; charset=utf-8"), (header::CACHE_CONTROL, "no-store")];
            (headers, calendar.name("Porchlight").to_string()).into_response()
        }
        Ok(None) => StatusCode::NOT_FOUND.into_response(),
        Err(fault) => {
            tracing::error!("a calendar feed failed: {fault}");
            StatusCode::SERVICE_UNAVAILABLE.into_response()
        }
    }
}

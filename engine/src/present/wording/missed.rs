//! Time that Porchlight missed.

use time::Duration;

use super::{Voice, join, say};
use crate::{base::Span, home::people::rights::Right};

fn of_span(voice: &Voice, sentence: &str, span: Span) -> String {
    let length = match span.length() {
        long if long >= Duration::hours(48) => {
            say!(voice, "missed-days", count = (long + Duration::hours(12)).whole_days())
        }
        short => voice.span(short.whole_minutes() as i32),
    };
    say!(voice, sentence, length = length, since = voice.moment(span.start), until = voice.moment(span.end))
}

pub(super) fn unwatched(voice: &Voice, span: Span) -> String {
    of_span(voice, "notice-unwatched", span)
}

pub(crate) fn in_status(voice: &Voice, span: Span) -> String {
    of_span(voice, "status-missed", span)
}

pub(super) fn records_lost(voice: &Voice, missing: Span, has_unknown_doses: bool) -> String {
    let doses = (has_unknown_doses && voice.may(Right::Medicines)).then(|| say!(voice, "lost-doses"));
    join([of_span(voice, "notice-lost", missing)].into_iter().chain(doses))
}

//! Channels, drills, and who cannot be reached.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Voice, join, say};
use crate::home::people::{
    channel::{ChannelId, ChannelKind},
    circle::MemberId,
    drill::{Arrival, Test},
    ways::{WayBack, Ways},
};

/// "by text" or, beside another of its kind, "by text (ending 0958)".
pub(super) fn channel(voice: &Voice, member: MemberId, kind: ChannelKind, id: Option<ChannelId>) -> String {
    let way = voice.term("channel", kind);
    match id.and_then(|id| voice.home.channel_ending(member, id)) {
        Some(ending) => say!(voice, "channel-ending", way = way, ending = ending),
        None => way,
    }
}

/// A sentence for her, and one for the others, if they have no channel.
pub(crate) fn unreachable(voice: &Voice) -> Vec<String> {
    let (hers, others): (Vec<_>, Vec<_>) =
        voice.home.circle.unreachable().into_iter().partition(|&id| id == MemberId::RESIDENT);
    let hers = (!hers.is_empty()).then(|| say!(voice, "status-cannot-ask"));
    let others = (!others.is_empty()).then(|| say!(voice, "drill-unreachable", names = voice.names(others)));
    hers.into_iter().chain(others).collect()
}

/// Why no answer of a member's can come back, if a message can reach them.
pub(crate) fn no_way_back(voice: &Voice, ways: &Ways, member: MemberId) -> Option<String> {
    let working = ways.working(voice.home, member);
    let cause = |(kind, way): &(ChannelKind, WayBack)| {
        let sentence = format!("way-{}", json!(way).as_str().unwrap_or_default());
        say!(voice, sentence, way = voice.term("channel", kind))
    };
    let is_unheard = !working.is_empty() && !ways.can_hear(voice.home, member);
    is_unheard.then(|| join(working.iter().map(cause).collect::<BTreeSet<_>>()))
}

/// A sentence for each person who can be sent a message, and cannot answer it.
pub(crate) fn unheard(voice: &Voice, ways: &Ways) -> Vec<String> {
    let sentence = |(member, _)| {
        let cause = no_way_back(voice, ways, member)?;
        Some(match member {
            MemberId::RESIDENT => say!(voice, "missing-answer", cause = cause),
            _ => say!(voice, "missing-member-answer", member = voice.names([member]), cause = cause),
        })
    };
    voice.home.circle.everyone().filter_map(sentence).collect()
}

pub(crate) fn drill_report(voice: &Voice) -> String {
    let named = |test: &Test| {
        let way = channel(voice, test.member, test.kind, Some(test.channel));
        say!(voice, "drill-test", member = voice.names([test.member]), channel = way)
    };
    let group = |arrival: Arrival| {
        let tests = voice.list(voice.home.drill.results.iter().filter(|test| test.arrival == arrival).map(named));
        (!tests.is_empty()).then(|| format!("{} {tests}{}", voice.term("drill", arrival), say!(voice, "word-stop")))
    };
    let groups =
        [Arrival::Failed, Arrival::Waiting, Arrival::Unconfirmed, Arrival::Delivered, Arrival::Confirmed].map(group);
    join(groups.into_iter().flatten().chain(unreachable(voice)))
}

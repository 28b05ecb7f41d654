//! Channels, drills, and who cannot be reached.

use super::{Voice, join, say};
use crate::home::people::{
    channel::{ChannelId, ChannelKind},
    circle::MemberId,
    drill::{Arrival, Test},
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

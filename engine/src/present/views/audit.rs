//! Her audit log, a page at a time.

use schemars::JsonSchema;
use serde::Serialize;

use super::Told;
use crate::{
    base::Timestamp,
    home::people::{
        audit::{Action, Entry},
        rights::Actor,
    },
    present::wording::{self, Voice, join, say},
};

const SPOKEN: usize = 3;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AuditLog {
    /// Newest first.
    pub entries: Vec<AuditEntry>,
    /// Where there are older entries, the `page` that gives them.
    pub next_page: Option<String>,
    /// The `page` that goes on from where the summary stopped. For "tell me more".
    pub unspoken: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AuditEntry {
    pub at: String,
    /// Who saw, changed or was sent something.
    pub who: String,
    pub what: String,
    /// The words of a message.
    pub text: Option<String>,
}

pub(crate) fn audit_entry(voice: &Voice, at: Timestamp, entry: &Entry) -> AuditEntry {
    AuditEntry {
        at: voice.home.zone().rfc3339(at),
        who: voice.actor(entry.who),
        what: wording::entry(voice, entry),
        text: if let Action::Sent { text, .. } = &entry.action { Some(text.clone()) } else { None },
    }
}

/// An entry, and the commit that made it.
pub(crate) struct Line {
    pub(crate) version: u64,
    pub(crate) at: Timestamp,
    pub(crate) entry: Entry,
}

pub(crate) fn audit_log(voice: &Voice, page: &[Line], next_page: Option<String>) -> Told<AuditLog> {
    // She asks who has checked on her, and knows what she did herself.
    let by_others: Vec<_> = page.iter().filter(|line| line.entry.who != Actor::RESIDENT).collect();
    let runs: Vec<_> = by_others.chunk_by(|one, other| one.entry == other.entry).collect();
    // A page starts at a commit, so what is spoken must end with one.
    let starts_a_commit = |&index: &usize| runs[index][0].version != runs[index - 1][runs[index - 1].len() - 1].version;
    let spoken = (SPOKEN..runs.len()).find(starts_a_commit).unwrap_or(runs.len());
    let unspoken = runs.get(spoken).map(|run| (run[0].version + 1).to_string()).or(next_page.clone());
    let told = runs[..spoken].iter().map(|run| {
        say!(
            voice,
            "audit-at",
            at = voice.moment(run[0].at),
            what = wording::entry(voice, &run[0].entry),
            count = run.len()
        )
    });
    let none =
        runs.is_empty().then(|| say!(voice, if unspoken.is_some() { "audit-none-lately" } else { "audit-empty" }));
    let summary = join(none.into_iter().chain(told).chain(unspoken.as_ref().map(|_| say!(voice, "audit-more"))));
    let entries = page.iter().map(|line| audit_entry(voice, line.at, &line.entry)).collect();
    (summary, AuditLog { entries, next_page, unspoken })
}

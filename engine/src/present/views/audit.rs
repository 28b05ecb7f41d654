//! Her audit log, a page at a time.

use schemars::JsonSchema;
use serde::Serialize;

use super::Told;
use crate::{
    base::Timestamp,
    home::people::audit::{Action, Entry},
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

pub(crate) fn audit_log(voice: &Voice, page: &[(Timestamp, Entry)], next_page: Option<String>) -> Told<AuditLog> {
    let runs = page.chunk_by(|(_, one), (_, other)| one == other);
    let more = (runs.clone().count() > SPOKEN || next_page.is_some()).then(|| say!(voice, "audit-more"));
    let spoken = runs.take(SPOKEN).map(|run| {
        say!(voice, "audit-at", at = voice.moment(run[0].0), what = wording::entry(voice, &run[0].1), count = run.len())
    });
    let summary = if page.is_empty() { say!(voice, "audit-empty") } else { join(spoken.chain(more)) };
    (summary, AuditLog { entries: page.iter().map(|(at, entry)| audit_entry(voice, *at, entry)).collect(), next_page })
}

//! Visits, calls and notes, in people's own words.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, Timestamp, error::text, refusal},
    home::{
        Home, Step,
        message::Topic,
        people::{
            audit::{Action, Setting},
            circle::LONGEST_NAME,
            rights::{Actor, Right},
        },
        safety::pause,
    },
    language::advice::speaks_of_medicine,
};

/// The log keeps them all.
const REMEMBERED: usize = 300;
/// The same note again this soon is a second press.
const REPEAT: time::Duration = time::Duration::minutes(10);
const LONGEST_TEXT: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum JournalKind {
    Visit,
    Call,
    Note,
}

/// Something for the journal.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NewJournalEntry {
    /// What happened, in the speaker's words.
    pub text: Option<String>,
    /// A visit if someone is named, and otherwise a note.
    pub kind: Option<JournalKind>,
    /// Who visited or called. The speaker, if left out by a member.
    pub who: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) kind: JournalKind,
    pub(crate) who: Option<String>,
    pub(crate) text: Option<String>,
    pub(crate) by: Actor,
    /// Helpers may read it too.
    #[serde(default)]
    pub(crate) is_shared: bool,
}

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Journal(pub(crate) Vec<(Timestamp, Entry)>);

impl Journal {
    pub(in crate::home) fn apply(&mut self, entry: &Entry, at: Timestamp) {
        self.0.push((at, entry.clone()));
        self.0.drain(..self.0.len().saturating_sub(REMEMBERED));
    }
}

pub(crate) fn write(step: &mut Step, actor: Actor, new: &NewJournalEntry, is_shared: bool) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Look)?;
    if is_shared && !step.home().profile.switches.shared_notes {
        return Err(refusal("refuse-notes-off"));
    }
    let given = |words: &Option<String>, longest| {
        words.as_deref().filter(|words| !words.trim().is_empty()).map(|words| text(words, longest)).transpose()
    };
    let (who, text) = (given(&new.who, LONGEST_NAME)?, given(&new.text, LONGEST_TEXT)?);
    let kind = new.kind.unwrap_or(if who.is_some() { JournalKind::Visit } else { JournalKind::Note });
    let speaker = actor.member().filter(|_| actor != Actor::RESIDENT && kind != JournalKind::Note);
    let who = who.or(speaker.map(|id| step.home().circle.name(id).to_owned()));
    if who.is_none() && text.is_none() {
        return Err(refusal("refuse-journal"));
    }
    let entry = Entry { kind, who, text, by: actor, is_shared };
    let is_repeat = step.home().journal.0.last().is_some_and(|(at, last)| *last == entry && step.now - *at < REPEAT);
    if is_shared && is_repeat {
        return Ok(());
    }
    step.record(entry.clone());
    if is_shared {
        let listeners =
            BTreeSet::from_iter(pause::listeners(step, actor).into_iter().chain(step.home().at_hand(step.now)));
        step.tell_others(actor, listeners, &Topic::Note(entry));
    }
    step.audit(actor, Action::Changed(Setting::Journal));
    Ok(())
}

impl Home {
    /// She may write of a medicine that is on no list, so any word of medicine keeps an entry private.
    pub(crate) fn may_see_entry(&self, reader: Actor, entry: &Entry) -> bool {
        let may_know = reader == entry.by || self.allow(reader, Right::Medicines).is_ok();
        if !may_know && entry.text.as_deref().is_some_and(speaks_of_medicine) {
            return false;
        }
        let mut words = entry.text.iter().chain(&entry.who).map(String::as_str);
        if entry.is_shared && self.profile.switches.shared_notes {
            return words.all(|words| self.may_hear(reader, entry.by, words));
        }
        self.may_read(reader, entry.by, words)
    }

    /// For words that are meant for the whole circle.
    pub(crate) fn may_hear(&self, reader: Actor, author: Actor, words: &str) -> bool {
        let may_know = reader == author || self.allow(reader, Right::Medicines).is_ok();
        may_know || !speaks_of_medicine(words) && !self.is_medicine(words)
    }
}

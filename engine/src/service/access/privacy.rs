//! What she controls: sharing, quiet, the audit log, export and erasure.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, Span, refusal, time::Hours},
    home::{
        Event, Step,
        daily::medicines::due,
        people::{
            audit::{Action, Entry, Subject},
            circle::{self, Level, MemberId},
            erasure,
            rights::{Actor, Right},
            sharing::{self, Shares},
        },
        profile::wall_time,
        safety::{homecoming, pause},
    },
    present::{
        views::{self, AuditLog, Done, Erasure, Paused, Sharing, audit::Line},
        wording::{Voice, join, life, plainly, say},
    },
    service::{
        accounts::Caller,
        runtime::{homes::Failure, records},
    },
    store::Log,
};

const PAGE: usize = 20;
const LARGEST_PAGE: usize = 200;
/// The note in which the Talk page keeps her own turns.
const HER_TALK: &str = "conversation/0/";

/// A pause to begin.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct NewPause {
    /// How long, up to 720 hours.
    hours: Option<f64>,
    /// Or when it ends, such as Sunday, tomorrow at 6 pm or 2026-03-14. A day alone lasts until her usual bedtime.
    until: Option<String>,
    /// Or true for no end, as for a stay in hospital. Doses and reminders stop too, until she comes home.
    open_ended: Option<bool>,
    /// True to stop dose reminders too. If left out, and a dose falls in the pause, the speaker is asked.
    suspend_doses: Option<bool>,
}

/// An export may be passed around, and must not let its reader send or read anyone's messages.
fn without_secrets(value: Value) -> Value {
    match value {
        Value::Array(all) => all.into_iter().map(without_secrets).collect(),
        Value::Object(fields) => {
            let is_topic = fields.get("kind").is_some_and(|kind| kind == "ntfy");
            let kept = fields.into_iter().filter(|(name, _)| !(name == "secret" || is_topic && name == "address"));
            kept.map(|(name, value)| (name, without_secrets(value))).collect()
        }
        plain => plain,
    }
}

impl Access {
    /// The very words that one member, or each, would get right now.
    pub async fn what_family_sees(&self, member: Option<&str>) -> Result<Disclosure<Sharing>, Error> {
        self.run(Intent::Read, |step, actor| {
            let circle = step.home().circle.clone();
            step.home().allow(actor, Right::Privacy)?;
            let members = member.map_or(Ok(circle.others()), |name| circle.find(name).map(|id| vec![id]))?;
            if actor != Actor::RESIDENT {
                step.audit(actor, Action::Saw { subject: Subject::Sharing, level: Level::Rooms });
            }
            Ok(views::sharing::sharing(step, &Voice::of(step, actor), &members))
        })
        .await
    }

    /// Sets what one member, or everyone, sees.
    pub async fn set_sharing(
        &self,
        member: Option<&str>,
        level: Option<Level>,
        medicines: Option<bool>,
    ) -> Result<Disclosure<Done>, Error> {
        self.share(member, level, medicines, None).await
    }

    /// The same, with her emergency card.
    #[doc(hidden)]
    pub async fn share(
        &self,
        member: Option<&str>,
        level: Option<Level>,
        medicines: Option<bool>,
        card: Option<bool>,
    ) -> Result<Disclosure<Done>, Error> {
        let shares = Shares { level, medicines, card };
        let tell = |voice: &Voice, members| {
            let names = voice.names(members);
            let level =
                level.map(|level| say!(voice, "done-level", names = &names, level = voice.term("level", level)));
            let medicines =
                medicines.map(|shared| say!(voice, "done-medicines", names = &names, shared = u8::from(shared)));
            // Unless she has said otherwise, the card goes with her medicines.
            let is_card_news = card.is_some() || medicines.is_some() && voice.home.profile.emergency_card.is_some();
            join(level.into_iter().chain(medicines).chain(is_card_news.then(|| life::card_readers(voice))))
        };
        if self.caller.as_ref().is_some_and(Caller::may_be_a_visitor) {
            return self.change(|step, actor| sharing::share_less(step, actor, member, shares), tell).await;
        }
        self.change(|step, actor| sharing::share(step, actor, member, shares), tell).await
    }

    /// Sets her quiet hours, or the named member's. `None`, or an end at the start, clears them.
    pub async fn set_quiet_hours(
        &self,
        member: Option<&str>,
        hours: Option<(&str, &str)>,
    ) -> Result<Disclosure<Done>, Error> {
        let rule = |step: &mut _, actor| {
            let hours =
                hours.map(|(start, end)| Ok(Hours { start: wall_time(start)?, end: wall_time(end)? })).transpose()?;
            let hours = hours.filter(|hours| hours.start != hours.end);
            circle::set_quiet_hours(step, actor, member, hours).map(|id| (id, hours))
        };
        let tell = |voice: &Voice, (id, hours): (_, Option<Hours>)| match hours {
            None => say!(voice, "done-no-quiet-hours"),
            Some(Hours { start, end }) => {
                let sentence = if id == MemberId::RESIDENT { "done-quiet-hours" } else { "done-quiet-hours-member" };
                say!(voice, sentence, start = voice.clock(start), end = voice.clock(end))
            }
        };
        self.change(rule, tell).await
    }

    /// Her reminders go on, unless `suspends_doses`.
    pub async fn pause(&self, hours: f64, suspends_doses: bool) -> Result<Disclosure<Done>, Error> {
        Ok(self
            .pause_watch(&NewPause {
                hours: Some(hours),
                until: None,
                open_ended: None,
                suspend_doses: Some(suspends_doses),
            })
            .await?
            .done())
    }

    pub async fn pause_watch(&self, new: &NewPause) -> Result<Disclosure<Paused>, Error> {
        let tell = |voice: &Voice, until| {
            let suspends_doses = !voice.home.care(voice.now).doses;
            if until == Span::OPEN {
                let summary = join([say!(voice, "open-ended-how"), say!(voice, "done-help-works")]);
                return (summary, Paused { until: String::new(), asks_about_doses: false });
            }
            let has_doses = voice.may(Right::Medicines) && due::falls_before(voice.home, voice.now, until);
            let asks_about_doses =
                has_doses && !suspends_doses && new.suspend_doses.is_none() && voice.may(Right::EditMedicines);
            let sentences = [
                Some(say!(voice, "done-paused", until = voice.moment(until))),
                has_doses
                    .then(|| say!(voice, if suspends_doses { "done-doses-suspended" } else { "done-doses-go-on" })),
                asks_about_doses.then(|| say!(voice, "ask-suspend-doses")),
            ];
            (
                join(sentences.into_iter().flatten()),
                Paused { until: voice.home.zone().rfc3339(until), asks_about_doses },
            )
        };
        let rule = |step: &mut Step, actor| {
            step.home().allow(actor, Right::Arrange)?;
            let until = match (new.hours, &new.until, new.open_ended == Some(true)) {
                (Some(hours), None, false) => pause::end_after(step, hours)?,
                (None, Some(until), false) => pause::end_named(step, until)?,
                (None, None, true) => Span::OPEN,
                (None, None, false) => return Err(refusal("refuse-pause-end")),
                _ => return Err(refusal("refuse-pause-twice")),
            };
            // Changing when a pause ends does not start her doses again.
            let suspends_doses = new.suspend_doses.unwrap_or(!step.home().care(step.now).doses);
            pause::pause(step, actor, until, suspends_doses).map(|()| until)
        };
        self.change_and_show(rule, tell).await
    }

    /// Says that whoever has come into her empty home is not her, so that the pause goes on.
    pub async fn keep_paused(&self) -> Result<Disclosure<Done>, Error> {
        self.keep_paused_for(None).await
    }

    /// The same, for the question with this id, as [`Access::status`] gives it.
    #[doc(hidden)]
    pub async fn keep_paused_for(&self, id: Option<&str>) -> Result<Disclosure<Done>, Error> {
        self.change(|step, actor| homecoming::deny(step, actor, id), |voice, ()| say!(voice, "done-someone-else")).await
    }

    pub async fn resume(&self) -> Result<Disclosure<Done>, Error> {
        self.resume_from(None).await
    }

    /// The same, for the pause with this id, as [`Access::status`] gives it.
    #[doc(hidden)]
    pub async fn resume_from(&self, id: Option<&str>) -> Result<Disclosure<Done>, Error> {
        self.change(|step, actor| pause::resume(step, actor, id), |voice, sentence| say!(voice, sentence)).await
    }

    /// A page of about `limit` entries. Entries that were made together stay together.
    pub async fn audit_log(&self, page: Option<&str>, limit: Option<usize>) -> Result<Disclosure<AuditLog>, Error> {
        let before = page.map_or(Ok(u64::MAX), str::parse).map_err(|_| plainly(&refusal("refuse-page")))?;
        let limit = limit.unwrap_or(PAGE).clamp(1, LARGEST_PAGE);
        let seal = self.engine.seal_of(self.home).await?.ok_or(Failure::Gone)?;
        let (mut entries, mut next_page) = (Vec::new(), None);
        for record in self.engine.store().audit(self.home, before, limit + 1).await? {
            if entries.len() >= limit {
                next_page = Some((record.version + 1).to_string());
                break;
            }
            let body = records::read::<Entry>(&seal, &record)?;
            entries.extend(body.events.into_iter().rev().map(|entry| Line {
                version: record.version,
                at: body.at,
                entry,
            }));
        }
        self.look(Right::Privacy, Subject::AuditLog, |_, voice| {
            views::audit::audit_log(voice, &entries, next_page.clone())
        })
        .await
    }

    /// All that is kept about the home: its three logs, oldest first, and her turns on the Talk page.
    pub async fn export(&self) -> Result<Value, Error> {
        self.look(Right::Privacy, Subject::Everything, |_, _| (String::new(), ())).await?;
        let seal = self.engine.seal_of(self.home).await?.ok_or(Failure::Gone)?;
        let dump = self.engine.store().dump(self.home).await?.ok_or(Failure::Gone)?;
        let log = |log| dump.records.iter().filter(move |record| record.log == log);
        let events =
            |name| log(name).map(|record| records::read::<Event>(&seal, record)).collect::<anyhow::Result<Vec<_>>>();
        let (care, signals) = (events(Log::Care)?, events(Log::Signals)?);
        let audit =
            log(Log::Audit).map(|record| records::read::<Entry>(&seal, record)).collect::<anyhow::Result<Vec<_>>>()?;
        let talk = self
            .engine
            .notes::<Value>(self.home, HER_TALK)
            .await?
            .pop()
            .map_or(json!([]), |talk| talk["turns"].clone());
        let export = self.run(Intent::Read, |step, actor| {
            let (voice, home) = (Voice::of(step, actor), step.home());
            let care = care.iter().flat_map(|body| body.events.iter().map(|event| json!({ "at": home.zone().rfc3339(body.at), "event": without_secrets(json!(event)) })));
            let signals = signals.iter().flat_map(|body| &body.events).filter_map(|event| {
                let Event::Signal(signal) = event else { return None };
                let (at, sensor) = (home.zone().rfc3339(signal.occurred_at), home.sensors.get(signal.sensor)?);
                Some(json!({ "at": at, "sensor": sensor.name, "room": sensor.place.map(|p| p.to_string()), "observation": signal.observation }))
            });
            let audit = audit.iter().flat_map(|body| body.events.iter().map(|entry| views::audit::audit_entry(&voice, body.at, entry)));
            let (care, signals, audit): (Vec<_>, Vec<_>, Vec<_>) = (care.collect(), signals.collect(), audit.collect());
            Ok((String::new(), json!({ "simulated": home.is_simulated(), "care": care, "signals": signals, "audit": audit, "talk": talk })))
        });
        Ok(export.await?.details)
    }

    /// Reads back what erasure means or, once she has heard that and `confirmed`, stops all care
    /// and gives her a day to cancel.
    pub async fn erase(&self, confirmed: bool) -> Result<Disclosure<Erasure>, Error> {
        self.run(Intent::Change, |step, actor| {
            let erase_at = match confirmed || step.home().erasure.erase_at.is_some() {
                true => Some(erasure::confirm(step, actor)?),
                false => erasure::read_back(step, actor).map(|()| None)?,
            };
            let voice = Voice::of(step, actor);
            let summary = erase_at
                .map_or_else(|| say!(voice, "done-read-back"), |at| say!(voice, "done-erasure", at = voice.moment(at)));
            Ok((
                summary,
                Erasure {
                    needs_confirmation: erase_at.is_none(),
                    erase_at: erase_at.map(|at| step.home().zone().rfc3339(at)),
                },
            ))
        })
        .await
    }

    /// Erases with no time to cancel. Only for the operator, or her on a signed-in page.
    pub async fn erase_now(&self) -> Result<Disclosure<Done>, Error> {
        let is_known = self.caller.is_none() || self.is_signed_in();
        let rule = |step: &mut _, actor| {
            if is_known { erasure::erase_now(step, actor) } else { Err(refusal("refuse-not-signed-in")) }
        };
        self.change(rule, |voice, ()| say!(voice, "notice-erased")).await
    }

    pub async fn cancel_erasure(&self) -> Result<Disclosure<Done>, Error> {
        self.change(erasure::cancel, |voice, ()| say!(voice, "notice-erasure-cancelled")).await
    }
}

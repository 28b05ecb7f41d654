//! What a person can do in a home.
//!
//! Invariant: nothing reaches a member before the resident can see that it did. [`Disclosure`] has
//! no public constructor, and is handed out only once its audit entry is durable. Roles are read
//! from the home inside the same commit, so a removal takes effect at once.
//!
//! The cost: while the store cannot be written, family views fail too.

mod calendar;
mod care;
mod channels;
mod chats;
mod day;
mod entering;
mod household;
mod medicines;
mod months;
mod overview;
mod pantry;
mod privacy;
mod sensors;
mod supplies;
mod surfaces;

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

pub use day::PlanList;
pub use entering::NewHome;
pub use household::NewMember;
pub use privacy::NewPause;
use schemars::JsonSchema;
pub use sensors::Walk;
use serde::Serialize;

use super::{
    accounts::Caller,
    runtime::{Engine, homes::Failure},
};
use crate::{
    base::{Error, HomeId, Refusal, Timestamp, refusal},
    home::{
        Step,
        people::{
            audit::{Action, Subject},
            rights::{Actor, Right},
        },
        safety::check_in,
    },
    present::{
        views::{Done, Told},
        wording::{self, Voice, join},
    },
};

/// A reply, fit for its reader.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Disclosure<T> {
    /// What to say.
    pub summary: String,
    /// Whether this rests on a simulation.
    pub simulated: bool,
    /// The language of its words: en, hi or es.
    pub language: &'static str,
    /// A question that is waiting for the resident. It leads the summary, and comes before all else.
    pub check_in: Option<String>,
    /// That question's id, for answer_check_in. Not to be read aloud.
    pub check_in_id: Option<String>,
    #[serde(flatten)]
    pub details: T,
}

impl<T> Disclosure<T> {
    /// The same words, with something else beside them.
    fn with<U>(self, details: U) -> Disclosure<U> {
        let Self { summary, simulated, language, check_in, check_in_id, details: _ } = self;
        Disclosure { summary, simulated, language, check_in, check_in_id, details }
    }

    fn done(self) -> Disclosure<Done> {
        self.with(Done {})
    }
}

/// One person's way into one home.
#[derive(Clone)]
pub struct Access {
    engine: Engine,
    home: HomeId,
    /// `None` for the operator.
    caller: Option<Caller>,
    /// Until then one entry of her log stands for each look.
    followed_until: Option<Timestamp>,
    /// How many times it has been run.
    runs: Arc<AtomicU32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Intent {
    /// A page or a device asking for itself, with nobody speaking.
    Glance,
    Read,
    Change,
    /// Her answer to a check-in, which must not be led by that check-in.
    Answer,
    /// Open to any credential, even a read-only one.
    Help,
}

/// Anyone's look but her own goes in her audit log.
fn note_look(step: &mut Step, actor: Actor, subject: Subject) {
    if actor != Actor::RESIDENT {
        step.audit(actor, Action::Saw { subject, level: Voice::of(step, actor).level });
    }
}

impl Access {
    fn new(engine: &Engine, home: HomeId, caller: Option<&Caller>) -> Self {
        Self { engine: engine.clone(), home, caller: caller.cloned(), followed_until: None, runs: Arc::default() }
    }

    pub fn home(&self) -> HomeId {
        self.home
    }

    fn is_read_only(&self) -> bool {
        self.caller.as_ref().is_some_and(|caller| caller.read_only)
    }

    fn is_signed_in(&self) -> bool {
        self.caller.as_ref().is_some_and(|caller| caller.signed_in)
    }

    fn actor(&self, step: &Step) -> Result<Actor, Failure> {
        let circle = &step.home().circle;
        let member = |caller: &Caller| match &caller.channel {
            Some(from) => {
                circle.channels(from.member).any(|(id, _)| from.via.channel == Some(id)).then_some(from.member)
            }
            None => circle.of_person(caller.person),
        };
        let actor = self.caller.as_ref().map_or(Some(Actor::Operator), |caller| member(caller).map(Actor::Member));
        actor.filter(|_| step.home().erasure.destroy_at.is_none()).ok_or(Failure::Gone)
    }

    /// A chat's message can be handed in again after a crash, so each change that it makes has an id.
    fn once(&self, intent: Intent) -> Option<String> {
        let message = self.caller.as_ref()?.channel.as_ref()?.message.as_ref();
        let message = message.filter(|_| !matches!(intent, Intent::Glance | Intent::Read))?;
        Some(format!("{message}/{}", self.runs.fetch_add(1, Ordering::Relaxed)))
    }

    async fn run<T>(
        &self,
        intent: Intent,
        work: impl Fn(&mut Step, Actor) -> Result<Told<T>, Refusal>,
    ) -> Result<Disclosure<T>, Error> {
        let (read_only, once) = (self.is_read_only(), self.once(intent));
        let disclosure = self.engine.transact(self.home, |step, extras| {
            let actor = self.actor(step)?;
            once.iter().for_each(|id| extras.once(id));
            let is_allowed = !read_only || matches!(intent, Intent::Glance | Intent::Read | Intent::Help);
            let told = if is_allowed { work(step, actor) } else { Err(refusal("refuse-read-only")) };
            let (summary, details) =
                told.map_err(|refusal| Failure::Refused(Voice::of(step, actor).refusal(&refusal)))?;
            if self.followed_until.is_some_and(|until| step.now < until) {
                step.leave_out_looks();
            }
            if actor == Actor::RESIDENT && intent == Intent::Change {
                step.record(check_in::Event::SignOfLife);
            }
            if actor == Actor::RESIDENT && !read_only && intent != Intent::Glance {
                crate::home::daily::pantry::nudge::hold(step);
            }
            let waiting = step
                .home()
                .check_ins
                .open
                .clone()
                .filter(|_| actor == Actor::RESIDENT && !matches!(intent, Intent::Answer | Intent::Help));
            // A read-only token may be a display that nobody is looking at.
            waiting.iter().filter(|_| !read_only).for_each(|open| check_in::delivered(step, open.id, open.ask));
            let voice = Voice::of(step, actor);
            let check_in_id = waiting.as_ref().map(|open| step.home().question_id(open.id));
            let check_in = waiting.map(|open| wording::ask(&voice, &open));
            let summary = if intent == Intent::Help
                || crate::home::safety::alerts::open(step.home()).is_some_and(|alert| alert.urgent)
            {
                summary
            } else {
                voice.guarded(summary)
            };
            let summary = voice.labelled(join(check_in.clone().into_iter().chain([summary])));
            Ok(Disclosure {
                summary,
                simulated: step.home().is_simulated(),
                language: voice.language.tag(),
                check_in,
                check_in_id,
                details,
            })
        });
        Ok(disclosure.await?)
    }

    /// Shows something.
    async fn look<T>(
        &self,
        right: Right,
        subject: Subject,
        view: impl Fn(&Step, &Voice) -> Told<T>,
    ) -> Result<Disclosure<T>, Error> {
        self.run(Intent::Read, |step, actor| {
            step.home().allow(actor, right)?;
            note_look(step, actor, subject);
            Ok(view(step, &Voice::of(step, actor)))
        })
        .await
    }

    /// Makes a change, and says what was done.
    async fn change<R>(
        &self,
        rule: impl Fn(&mut Step, Actor) -> Result<R, Refusal>,
        tell: impl Fn(&Voice, R) -> String,
    ) -> Result<Disclosure<Done>, Error> {
        self.change_and_show(rule, |voice, result| (tell(voice, result), Done {})).await
    }

    async fn change_and_show<R, T>(
        &self,
        rule: impl Fn(&mut Step, Actor) -> Result<R, Refusal>,
        view: impl Fn(&Voice, R) -> Told<T>,
    ) -> Result<Disclosure<T>, Error> {
        self.run(Intent::Change, |step, actor| {
            let result = rule(step, actor)?;
            Ok(view(&Voice::of(step, actor), result))
        })
        .await
    }
}

//! The board of homes. It is looked at all day, so one entry in each resident's log stands for a day of looks.

use futures_util::{StreamExt, stream};
use time::Duration;

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, HomeId},
    home::{
        Step,
        people::{
            audit::Action,
            circle::MemberId,
            contact,
            rights::{Actor, Right},
        },
    },
    present::{
        views::{HomeLine, Overview, State, overview},
        wording::{Voice, join, say},
    },
    service::{
        accounts::Caller,
        runtime::{Engine, homes::Failure},
    },
};

const NOTED_FOR: Duration = Duration::DAY;
/// So that their entries are written together.
const AT_ONCE: usize = 64;

fn note(step: &mut Step, actor: Actor) {
    let Some(member) = actor.member() else { return super::note_look(step, actor, super::Subject::Status) };
    if member == MemberId::RESIDENT || step.home().contact.on_board.get(&member).is_some_and(|until| step.now < *until)
    {
        return;
    }
    let until = step.now + NOTED_FOR;
    step.record(contact::Event::OnBoard { member, until });
    step.audit(actor, Action::KeptOnBoard { until });
}

fn line(step: &mut Step, actor: Actor) -> HomeLine {
    if let Err(why) = step.home().allow(actor, Right::Look) {
        let voice = Voice::of(step, actor);
        return overview::withheld(&voice, voice.refusal(&why));
    }
    note(step, actor);
    overview::line(&Voice::of(step, actor), &step.scene())
}

impl Engine {
    async fn line(&self, home: HomeId, caller: Option<&Caller>) -> Result<HomeLine, Failure> {
        let access = Access::new(self, home, caller);
        self.transact(home, |step, _| access.actor(step).map(|actor| line(step, actor))).await
    }

    /// Each of a person's homes, the worst first, and how many could not be read.
    #[doc(hidden)]
    pub async fn overview(&self, caller: &Caller) -> Result<Overview, Error> {
        let lines: Vec<_> =
            self.home_ids(caller).await?.into_iter().map(|home| self.line(home, Some(caller))).collect();
        let mut overview = Overview { homes: Vec::new(), unreadable: 0 };
        for line in stream::iter(lines).buffer_unordered(AT_ONCE).collect::<Vec<_>>().await {
            match line {
                Ok(line) => overview.homes.push(line),
                Err(Failure::Gone) => {}
                // One home that cannot be read must not hide the others, nor pass for well.
                Err(failure) => {
                    tracing::error!("a home on a board: {}", Error::from(failure));
                    overview.unreadable += 1;
                }
            }
        }
        overview.homes.sort_by_cached_key(HomeLine::rank);
        Ok(overview)
    }
}

impl Access {
    /// The same, in the language that they have in this home. The operator is given this home alone.
    #[doc(hidden)]
    pub async fn overview(&self) -> Result<Disclosure<Overview>, Error> {
        let overview = match &self.caller {
            Some(caller) => self.engine.overview(caller).await?,
            None => Overview { homes: vec![self.engine.line(self.home, None).await?], unreadable: 0 },
        };
        self.run(Intent::Read, |step, actor| {
            let voice = Voice::of(step, actor);
            let (calm, others): (Vec<_>, Vec<_>) =
                overview.homes.iter().partition(|home| matches!(home.state, State::Usual | State::Away));
            let worst = voice.few(others.iter().map(|home| home.headline.clone()));
            let unreadable =
                (overview.unreadable > 0).then(|| say!(voice, "board-unreadable", count = overview.unreadable));
            let calm = say!(voice, "board-calm", count = calm.len(), total = overview.homes.len());
            Ok((join([worst].into_iter().chain(unreadable).chain([calm])), overview.clone()))
        })
        .await
    }
}

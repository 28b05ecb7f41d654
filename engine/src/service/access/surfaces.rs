//! What pages, the kitchen screen and the voice host need beside the tools.

use time::Duration;

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, Timestamp, ids::code},
    home::{
        daily::pantry::nudge,
        people::{
            audit::{Action, Service, Subject},
            rights::{Actor, Right},
        },
        sensing::signals::Observation,
    },
    present::{
        views::{self, Invitation, Standing},
        wording::{Voice, say},
    },
    service::runtime::homes::Failure,
};

const WALK: Duration = Duration::minutes(10);
/// How long a sensor stays lit in a walk test.
const LIT: Duration = Duration::seconds(20);

/// A walk test. It shows where she is, so it is in her audit log, and it ends by itself.
pub struct Walk {
    access: Access,
    ends: Timestamp,
}

impl Access {
    pub async fn standing(&self) -> Result<Disclosure<Standing>, Error> {
        let channels = self.engine.0.outbox.kinds();
        self.run(Intent::Glance, |step, actor| Ok(views::standing::standing(&Voice::of(step, actor), channels.clone())))
            .await
    }

    /// Whether these words name something that a pantry holds: hers, or any.
    #[doc(hidden)]
    pub async fn knows_item(&self, name: &str) -> Result<bool, Error> {
        let known = self.run(Intent::Glance, |step, actor| Ok((String::new(), step.home().knows_item(actor, name))));
        Ok(known.await?.details)
    }

    /// A code to type on the tablet that is to be her kitchen screen.
    pub async fn offer_pairing(&self) -> Result<Disclosure<Invitation>, Error> {
        let allowed = self.run(Intent::Change, |step, actor| {
            step.home().allow(actor, Right::Manage).map(|()| (String::new(), actor))
        });
        let code = code(2);
        let expires = self.engine.offer_pairing(&code, self.home, allowed.await?.details).await?;
        self.run(Intent::Read, |step, actor| {
            let (voice, expires_at) = (Voice::of(step, actor), step.home().zone().rfc3339(expires));
            Ok((
                say!(voice, "done-pairing", until = voice.moment(expires)),
                Invitation { code: code.clone(), expires_at },
            ))
        })
        .await
    }

    pub async fn start_walk(&self) -> Result<Walk, Error> {
        let started =
            self.look(Right::PlaceSensors, Subject::WalkTest, |step, _| (String::new(), step.now + WALK)).await?;
        Ok(Walk { access: self.clone(), ends: started.details })
    }

    /// What has run low, if she has not been told and this is a fit moment. It then counts as told.
    pub async fn nudge(&self) -> Result<Option<String>, Error> {
        let told = self.run(Intent::Glance, |step, actor| {
            let names = if actor == Actor::RESIDENT { nudge::take(step) } else { Vec::new() };
            let voice = Voice::of(step, actor);
            Ok((
                String::new(),
                (!names.is_empty()).then(|| voice.labelled(say!(voice, "pantry-nudge", items = voice.list(names)))),
            ))
        });
        Ok(told.await?.details)
    }

    /// Whether she lets words go to a language model. If so, her audit log now says that some have.
    pub async fn clear_for_language_model(&self) -> Result<bool, Error> {
        let cleared = self.run(Intent::Glance, |step, actor| {
            let is_allowed = step.home().profile.language_model && !step.home().erasure.has_stopped_care();
            if is_allowed {
                step.audit(actor, Action::SentOut(Service::LanguageModel));
            }
            Ok((String::new(), is_allowed))
        });
        Ok(cleared.await?.details)
    }
}

impl Walk {
    /// Each sensor's name, and whether it has just fired. `None` once the test is over.
    pub async fn sensors(&self) -> Result<Option<Vec<(String, bool)>>, Error> {
        let seen = self.access.engine.transact(self.access.home, |step, _| {
            let (home, actor) = (step.home(), self.access.actor(step)?);
            let recent = || home.signals.0.iter().rev().take_while(|signal| step.now - signal.occurred_at < LIT);
            let is_lit = |id| {
                recent().any(|one| one.sensor == id && (one.is_activity() || one.observation == Observation::Doorbell))
            };
            let sensors = home.sensors.iter().filter(|(id, sensor)| {
                sensor.kind != crate::home::sensing::sensors::SensorKind::Hub && !step.scene().condition(*id).removed
            });
            let is_on = step.now < self.ends && home.allow(actor, Right::PlaceSensors).is_ok();
            Ok::<_, Failure>(is_on.then(|| sensors.map(|(id, sensor)| (sensor.name.clone(), is_lit(id))).collect()))
        });
        Ok(seen.await?)
    }
}

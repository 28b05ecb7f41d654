//! Setting a home up: its settings, links and circle.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, PersonId, refusal},
    home::{
        Step,
        comfort::{self, TemperatureLimits},
        people::{
            audit::{Action, Subject},
            circle::{self, Level, Member, MemberChange, MemberSettings, Role},
            invites,
            rights::{Actor, Right},
        },
        profile::{self, HomeChange, HomeSettings},
        sensing::{
            days,
            links::{self, Link, Source},
        },
    },
    present::{
        views::{self, Circle, Done, Invitation, Settings},
        wording::{self, Voice, life, say},
    },
    service::replay::Replay,
};

/// Someone to add to the circle.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMember {
    pub name: String,
    /// family, or helper for a neighbour or an aide.
    pub role: Role,
    /// What they see. essentials if left out.
    pub level: Option<Level>,
}

fn done(voice: &Voice, _: impl Sized) -> String {
    say!(voice, "done-saved")
}

impl Access {
    pub async fn settings(&self) -> Result<Disclosure<Settings>, Error> {
        self.look(Right::Manage, Subject::Settings, |_, voice| views::household::settings(voice)).await
    }

    pub async fn change_settings(&self, settings: &HomeSettings) -> Result<Disclosure<Done>, Error> {
        self.change_home(&HomeChange { settings: settings.clone(), ..HomeChange::default() }).await
    }

    #[doc(hidden)]
    pub async fn change_home(&self, change: &HomeChange) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, ()| {
            let is_written = change.emergency_card.is_some() || change.add_to_emergency_card.is_some();
            let card = views::card::words(voice).filter(|_| is_written);
            wording::join(
                [done(voice, ())].into_iter().chain(
                    [
                        card.map(|words| wording::join([words, life::card_readers(voice)])),
                        change.guests_until.as_ref().map(|_| life::guests(voice, voice.home.guests_until(voice.now))),
                        (change.moved_house == Some(true)).then(|| life::moved(voice)),
                    ]
                    .into_iter()
                    .flatten(),
                ),
            )
        };
        self.change(|step, actor| profile::change(step, actor, change), tell).await
    }

    /// Makes an outside account's sensors report to this home. The caller has checked that the
    /// account is theirs to link.
    pub async fn link(&self, source: Source, account: &str) -> Result<Disclosure<Done>, Error> {
        self.change(|step, actor| links::link(step, actor, &Link::new(source, account)), done).await
    }

    /// The same, for a service that Porchlight signs in to. It replaces an earlier link of that source, which may be the
    /// same service at another address.
    #[doc(hidden)]
    pub async fn link_with(&self, source: Source, account: &str, secret: &str) -> Result<Disclosure<Done>, Error> {
        let link = Link { secret: Some(secret.into()), ..Link::new(source, account) };
        let rule = |step: &mut Step, actor| {
            let others = step.home().links.0.iter().filter(|old| old.source == source && !old.is(&link));
            for old in others.map(Link::bare).collect::<Vec<_>>() {
                links::unlink(step, actor, source, Some(&old.account))?;
            }
            links::link(step, actor, &link)
        };
        self.change(rule, done).await
    }

    /// Ends one link. Its sensors go with it.
    #[doc(hidden)]
    pub async fn unlink_one(&self, source: Source, account: &str) -> Result<Disclosure<Done>, Error> {
        self.change(|step, actor| links::unlink(step, actor, source, Some(account)), done).await
    }

    /// Ends every link of one source.
    pub async fn unlink(&self, source: Source) -> Result<Disclosure<Done>, Error> {
        self.change(|step, actor| links::unlink(step, actor, source, None), done).await
    }

    /// Learns the days that a replay has been through. It raises nothing.
    pub async fn import(&self, replay: &Replay) -> Result<Disclosure<Done>, Error> {
        let rule = |step: &mut Step, actor| {
            step.home().allow(actor, Right::Manage)?;
            Ok(days::import(step, actor, replay.days()))
        };
        self.change(rule, |voice, count| say!(voice, "done-imported", count = count)).await
    }

    pub async fn set_temperature_limits(&self, limits: &TemperatureLimits) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| comfort::change(step, actor, limits),
            |voice, ()| {
                let comfort = voice.home.profile.comfort;
                let [very_cold, cold, hot, very_hot] = [comfort.very_cold, comfort.cold, comfort.hot, comfort.very_hot]
                    .map(|limit| wording::degrees(voice, limit));
                say!(voice, "done-temperatures", very_cold = very_cold, cold = cold, hot = hot, very_hot = very_hot)
            },
        )
        .await
    }

    pub async fn circle(&self) -> Result<Disclosure<Circle>, Error> {
        self.look(Right::Look, Subject::Circle, |_, voice| views::household::circle(voice)).await
    }

    pub async fn add_member(&self, new: &NewMember) -> Result<Disclosure<Done>, Error> {
        let level = new.level.unwrap_or(Level::Essentials);
        let rule = |step: &mut Step, actor| {
            // Whoever sets the home up cannot give others more than they see themselves.
            if level > Voice::of(step, actor).level {
                step.home().allow(actor, Right::Privacy)?;
            }
            circle::add(step, actor, Member { level, ..Member::new(&new.name, new.role)? })
        };
        self.change(rule, |voice, id| {
            say!(voice, "done-added", member = voice.names([id]), level = voice.term("level", level))
        })
        .await
    }

    /// A single-use code with which someone takes a member's place, or the resident takes charge.
    pub async fn invite(&self, member: &str) -> Result<Disclosure<Invitation>, Error> {
        self.issue_code(member, false).await
    }

    /// The same, for someone who has joined and can no longer sign in. Their old sign-in ends once it is used.
    pub async fn replace_sign_in(&self, member: &str) -> Result<Disclosure<Invitation>, Error> {
        self.issue_code(member, true).await
    }

    async fn issue_code(&self, member: &str, replace: bool) -> Result<Disclosure<Invitation>, Error> {
        let code = crate::base::ids::code(3);
        self.run(Intent::Change, |step, actor| {
            step.home().allow(actor, Right::Manage)?;
            let id = step.home().circle.find(member)?;
            let expires = invites::issue(step, actor, id, self.engine.code_digest(&code), replace)?;
            let voice = Voice::of(step, actor);
            let sentence = if invites::holder(step, id).is_some() { "done-new-sign-in" } else { "done-invited" };
            let summary = say!(voice, sentence, member = voice.names([id]), until = voice.moment(expires));
            Ok((summary, Invitation { code: code.clone(), expires_at: step.home().zone().rfc3339(expires) }))
        })
        .await
    }

    /// For the operator: a bearer token that acts as a member, in this home alone.
    pub async fn issue_token(&self, member: &str, read_only: bool) -> Result<String, Error> {
        let newcomer = PersonId::random();
        let seated = self.run(Intent::Change, |step, actor| {
            if actor != Actor::Operator {
                return Err(refusal("refuse-operator-only"));
            }
            let id = step.home().circle.find(member)?;
            let person = step.home().circle.get(id).and_then(|member| member.person);
            if person.is_none() {
                circle::edit(step, id, |member| member.person = Some(newcomer));
            }
            step.audit(actor, Action::GaveToken { member: id });
            Ok((String::new(), person.unwrap_or(newcomer)))
        });
        Ok(self.engine.issue_token(seated.await?.details, self.home, read_only).await?)
    }

    pub async fn remove_member(&self, member: &str) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| circle::remove(step, actor, member),
            |voice, (id, had_screen)| {
                let unpaired = had_screen.then(|| say!(voice, "notice-unpaired"));
                wording::join([say!(voice, "notice-left", member = voice.names([id]))].into_iter().chain(unpaired))
            },
        )
        .await
    }

    pub async fn change_member(&self, settings: &MemberSettings) -> Result<Disclosure<Done>, Error> {
        self.change_part(&MemberChange { settings: settings.clone(), ..MemberChange::default() }).await
    }

    /// The same, with their part in the running of the home.
    #[doc(hidden)]
    pub async fn change_part(&self, change: &MemberChange) -> Result<Disclosure<Done>, Error> {
        let is_own_sign_in = self.caller.as_ref().is_none_or(|caller| caller.channel.is_none());
        let tell = |voice: &Voice, id| {
            let manager = change.manager.map(|is_manager| life::manager(voice, id, is_manager));
            let rota = change.away_until.as_ref().or(change.on_duty.as_ref()).map(|_| life::rota_changed(voice, id));
            wording::join([done(voice, ())].into_iter().chain(manager).chain(rota))
        };
        self.change(|step, actor| circle::change(step, actor, change, is_own_sign_in), tell).await
    }

    /// Puts these members first on the ladder, in this order.
    pub async fn order_contacts(&self, members: &[String]) -> Result<Disclosure<Done>, Error> {
        self.change(|step, actor| circle::order(step, actor, members), |voice, ()| views::household::circle(voice).0)
            .await
    }
}

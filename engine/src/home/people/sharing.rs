//! What she lets each member see.

use super::{
    audit::Action,
    circle::{self, Level, Member, MemberId},
    rights::{Actor, Right},
};
use crate::{
    base::{Refusal, refusal},
    home::Step,
};

/// What is left out stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shares {
    pub(crate) level: Option<Level>,
    pub(crate) medicines: Option<bool>,
    pub(crate) card: Option<bool>,
}

impl Shares {
    fn raises(self, member: &Member) -> bool {
        self.level > Some(member.level)
            || self.medicines > Some(member.medicines)
            || self.card > Some(member.sees_card())
    }
}

fn meant(step: &Step, name: Option<&str>) -> Result<Vec<MemberId>, Refusal> {
    let circle = &step.home().circle;
    name.map_or(Ok(circle.others()), |name| circle.find(name).map(|id| vec![id]))
}

/// Sets what one member, or everyone, sees.
pub(crate) fn share(
    step: &mut Step,
    actor: Actor,
    name: Option<&str>,
    shares: Shares,
) -> Result<Vec<MemberId>, Refusal> {
    step.home().allow(actor, Right::Privacy)?;
    let members = meant(step, name)?;
    if members.contains(&MemberId::RESIDENT) {
        return Err(refusal("refuse-share-with-self"));
    }
    if members.is_empty() {
        return Err(refusal("refuse-empty-circle"));
    }
    if shares == Shares::default() {
        return Err(refusal("refuse-which-level"));
    }
    members.iter().for_each(|&id| apply(step, actor, id, shares));
    Ok(members)
}

fn apply(step: &mut Step, actor: Actor, id: MemberId, shares: Shares) {
    let Some(old) = step.home().circle.get(id) else { return };
    let (level, medicines) = (shares.level.unwrap_or(old.level), shares.medicines.unwrap_or(old.medicines));
    let saw_card = old.sees_card();
    circle::edit(step, id, |member| {
        (member.level, member.medicines, member.card) = (level, medicines, shares.card.or(member.card));
    });
    if shares.level.is_some() || shares.medicines.is_some() {
        step.audit(actor, Action::Shared { member: id, level, medicines });
    }
    if let Some(is_shared) = shares.card.filter(|&card| card != saw_card) {
        step.audit(actor, Action::SharedCard { member: id, is_shared });
    }
}

/// The same, for a speaker who may be a visitor. Nobody comes to see more.
pub(crate) fn share_less(
    step: &mut Step,
    actor: Actor,
    name: Option<&str>,
    shares: Shares,
) -> Result<Vec<MemberId>, Refusal> {
    let circle = step.home().circle.clone();
    let gains = |id: &MemberId| circle.get(*id).is_some_and(|one| shares.raises(one));
    let (gaining, others): (Vec<_>, Vec<_>) = meant(step, name)?.into_iter().partition(gains);
    if gaining.is_empty() {
        return share(step, actor, name, shares);
    }
    let loses = |id: &MemberId| circle.get(*id).is_some_and(|one| shares.level.is_some_and(|level| level < one.level));
    let losing: Vec<_> = others.into_iter().filter(loses).collect();
    for &id in &losing {
        share(step, actor, Some(circle.name(id)), shares)?;
    }
    if losing.is_empty() { Err(refusal("refuse-share-more-here")) } else { Ok(losing) }
}

//! The names by which a home is found from outside. They follow from its state, so no rule can
//! forget to make or release one.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    base::{HomeId, PersonId, seal::Seal},
    home::{
        Home,
        people::{channel::ChannelKind, circle::MemberId},
        safety::progress,
        sensing::links::Source,
    },
};

pub(crate) fn account(seal: &Seal, source: Source, account: &str) -> String {
    format!("{}/{}", source.name(), seal.name(account))
}

pub(crate) fn invite(digest: &str) -> String {
    format!("invite/{digest}")
}

pub(crate) fn person(person: PersonId) -> String {
    format!("member/{person}/")
}

pub(crate) fn phone(seal: &Seal, number: &str) -> String {
    format!("phone/{}/", seal.name(number))
}

/// Held by each home whose alert has got through to nobody.
pub(super) fn unheard(seal: &Seal) -> String {
    format!("state/{}/", seal.name("unheard"))
}

fn all(seal: &Seal, id: HomeId, home: &Home) -> BTreeSet<String> {
    let mut claims = BTreeSet::new();
    claims.extend(home.links.0.iter().map(|link| account(seal, link.source, &link.account)));
    claims.extend(home.invites.0.iter().map(|issued| invite(&issued.digest)));
    claims.extend(progress::is_unheard(home).then(|| format!("{}{id}", unheard(seal))));
    for (member_id, member) in home.circle.everyone() {
        claims.extend(member.person.map(|seated| format!("{}{id}", person(seated))));
        // Her texts are her own words, so only one home may take them as hers.
        let holder = if member_id == MemberId::RESIDENT { "resident".to_owned() } else { id.to_string() };
        let texted = member.channels.iter().filter(|channel| channel.kind == ChannelKind::Sms);
        claims.extend(texted.map(|channel| format!("{}{holder}", phone(seal, &channel.address))));
    }
    claims
}

/// What is newly claimed, and what is released.
pub(super) fn changes(seal: &Seal, id: HomeId, old: &Home, new: &Home) -> (Vec<String>, Vec<String>) {
    if Arc::ptr_eq(&old.links, &new.links)
        && Arc::ptr_eq(&old.invites, &new.invites)
        && Arc::ptr_eq(&old.circle, &new.circle)
        && progress::is_unheard(old) == progress::is_unheard(new)
    {
        return Default::default();
    }
    let (old, new) = (all(seal, id, old), all(seal, id, new));
    (new.difference(&old).cloned().collect(), old.difference(&new).cloned().collect())
}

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

const MEMBER: &str = "member/";

pub(crate) fn account(seal: &Seal, source: Source, account: &str) -> String {
    format!("{}/{}", source.name(), seal.name(account))
}

pub(crate) fn invite(digest: &str) -> String {
    format!("invite/{digest}")
}

pub(crate) fn person(person: PersonId) -> String {
    format!("{MEMBER}{person}/")
}

pub(super) fn is_of_a_person(claim: &str) -> bool {
    claim.starts_with(MEMBER)
}

/// Where a text, a call or a chat's message comes from.
pub(crate) fn sender(seal: &Seal, kind: ChannelKind, address: &str) -> String {
    format!("{}/{}/", if kind == ChannelKind::Sms { "phone" } else { kind.name() }, seal.name(address))
}

pub(crate) fn chat_link(digest: &str) -> String {
    format!("chat-link/{digest}")
}

/// Held by each home whose alert has got through to nobody.
pub(super) fn unheard(seal: &Seal) -> String {
    format!("state/{}/", seal.name("unheard"))
}

/// Held by each home that has a calendar to fetch.
pub(super) fn subscribed(seal: &Seal) -> String {
    format!("state/{}/", seal.name("subscribed"))
}

fn is_subscribed(home: &Home) -> bool {
    !home.agenda.subscriptions.all.is_empty()
}

fn all(seal: &Seal, id: HomeId, home: &Home) -> BTreeSet<String> {
    let mut claims = BTreeSet::new();
    claims.extend(home.links.0.iter().map(|link| account(seal, link.source, &link.account)));
    claims.extend(home.invites.0.iter().map(|issued| invite(&issued.digest)));
    claims.extend(progress::is_unheard(home).then(|| format!("{}{id}", unheard(seal))));
    claims.extend(is_subscribed(home).then(|| format!("{}{id}", subscribed(seal))));
    for (member_id, member) in home.circle.everyone() {
        claims.extend(member.person.map(|seated| format!("{}{id}", person(seated))));
        // Her texts are her own words, so only one home may take them as hers.
        let holder = if member_id == MemberId::RESIDENT { "resident".to_owned() } else { id.to_string() };
        let written = member.channels.iter().filter(|one| one.kind == ChannelKind::Sms || one.kind.is_a_chat());
        claims.extend(written.map(|channel| format!("{}{holder}", sender(seal, channel.kind, &channel.address))));
    }
    let called = home.channels_of(MemberId::RESIDENT).iter().filter(|one| one.kind == ChannelKind::Call);
    let called = called.filter(|_| home.contact.is_listed);
    claims.extend(called.map(|channel| format!("{}{id}", sender(seal, channel.kind, &channel.address))));
    claims.extend(home.chats.offers.iter().map(|offer| chat_link(&offer.digest)));
    claims
}

/// What is newly claimed, and what is released.
pub(super) fn changes(seal: &Seal, id: HomeId, old: &Home, new: &Home) -> (Vec<String>, Vec<String>) {
    if Arc::ptr_eq(&old.links, &new.links)
        && Arc::ptr_eq(&old.invites, &new.invites)
        && Arc::ptr_eq(&old.circle, &new.circle)
        && Arc::ptr_eq(&old.chats, &new.chats)
        && old.contact.is_listed == new.contact.is_listed
        && is_subscribed(old) == is_subscribed(new)
        && progress::is_unheard(old) == progress::is_unheard(new)
    {
        return Default::default();
    }
    let (old, new) = (all(seal, id, old), all(seal, id, new));
    (new.difference(&old).cloned().collect(), old.difference(&new).cloned().collect())
}

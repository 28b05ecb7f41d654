//! People, and the credentials that stand for them. The store holds only digests of tokens,
//! sealed sign-in names, and argon2 hashes of passwords.

mod attempts;
mod grants;
pub(crate) mod people;
mod reset;

use anyhow::Result;
pub use grants::{Grant, Tokens};
use serde::{Deserialize, Serialize};

use super::runtime::{Engine, entries::place};
use crate::{
    base::{
        HomeId, PersonId,
        ids::{digest, secret},
    },
    home::people::{channel::Via, circle::MemberId},
    store::Sweep,
};

/// Someone whose credential has been checked. What they may do is read from the home each time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caller {
    pub(crate) person: PersonId,
    /// The one home that the credential is good for, if it is not good for all of theirs.
    pub(crate) home: Option<HomeId>,
    pub(crate) read_only: bool,
    /// They gave their password, so it is known who is acting. A speaker cannot tell.
    pub(crate) signed_in: bool,
    #[serde(skip)]
    pub(crate) channel: Option<FromChannel>,
}

/// Words that have come by a channel. Its member need never have signed in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FromChannel {
    pub(crate) member: MemberId,
    pub(crate) via: Via,
    /// For a message that may be handed in again: its id, by which it changes nothing twice.
    pub(crate) message: Option<String>,
}

impl Caller {
    pub(crate) fn new(person: PersonId) -> Self {
        Self { person, home: None, read_only: false, signed_in: false, channel: None }
    }

    pub(crate) fn from_channel(home: HomeId, channel: FromChannel) -> Self {
        Self { home: Some(home), channel: Some(channel), ..Self::new(PersonId::random()) }
    }

    /// What tells their talk by one channel from their talk by another.
    #[doc(hidden)]
    pub fn thread(&self) -> String {
        self.channel.as_ref().and_then(|from| from.via.channel).map(|channel| channel.0.to_string()).unwrap_or_default()
    }

    /// Whether it could be anyone: a visitor at her kitchen screen, or a caller who gives her number.
    #[doc(hidden)]
    pub fn may_be_a_visitor(&self) -> bool {
        self.channel.as_ref().is_some_and(|from| !from.via.kind.is_a_chat())
    }

    /// The same person, able only to look and to call for help.
    pub fn only_reading(self) -> Self {
        Self { read_only: true, ..self }
    }
}

/// Whom a bearer token stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Bearer {
    Person(Caller),
    /// A client on its own behalf. It never reaches a home.
    Service,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Token {
    Own(Caller),
    Granted { grant: String },
    Service { client: String },
}

fn token_name(token: &str) -> String {
    format!("token/{}", digest(token))
}

impl Engine {
    pub async fn authenticate(&self, token: &str) -> Result<Option<Bearer>> {
        Ok(match self.get(&token_name(token)).await? {
            Some(Token::Own(caller)) => Some(Bearer::Person(caller)),
            Some(Token::Granted { grant }) => self.caller_of_grant(&grant).await?.map(Bearer::Person),
            Some(Token::Service { .. }) => Some(Bearer::Service),
            None => None,
        })
    }

    /// A token for one home, good until it is revoked or its holder is removed.
    pub(crate) async fn issue_token(&self, person: PersonId, home: HomeId, read_only: bool) -> Result<String> {
        let (token, caller) = (secret(), Caller { home: Some(home), read_only, ..Caller::new(person) });
        self.set(place(token_name(&token)).owned_by(home), &Token::Own(caller)).await?;
        Ok(token)
    }

    /// A bearer token for a few minutes, with which the voice host acts as this person in one home.
    pub async fn lend_token(&self, caller: &Caller, home: HomeId) -> Result<String> {
        let (token, home) = (secret(), caller.home.unwrap_or(home));
        let place = place(token_name(&token)).owned_by(caller.person).until(self.now() + time::Duration::minutes(5));
        self.set(place, &Token::Own(Caller { home: Some(home), signed_in: false, ..caller.clone() }))
            .await
            .map(|()| token)
    }

    /// Ends a token that the operator issued. `false` if there is no such token.
    pub async fn revoke_token(&self, token: &str) -> Result<bool> {
        let is_known = self.get::<Token>(&token_name(token)).await?.is_some();
        self.store().sweep(Sweep::Named(token_name(token))).await?;
        Ok(is_known)
    }
}

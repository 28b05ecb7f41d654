//! What a person has allowed an OAuth client, from its code to its last refresh token.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{Caller, Token, token_name};
use crate::{
    base::{
        PersonId, Timestamp,
        ids::{digest, secret},
    },
    service::runtime::{Engine, entries::place},
    store::Sweep,
};

const CODE: Duration = Duration::minutes(5);
const ACCESS: Duration = Duration::HOUR;
/// A grant that goes unused for this long ends.
const IDLE: Duration = Duration::days(180);
/// A client whose reply was lost, or that refreshes from two places at once, may use the old
/// refresh token for this long. After that its use means that it was stolen.
const GRACE: Duration = Duration::seconds(60);

/// What is asked for, and must be shown again to redeem the code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grant {
    pub client: String,
    pub redirect_uri: String,
    pub code_challenge: String,
    pub scope: String,
    pub read_only: bool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tokens {
    pub access: String,
    pub refresh: Option<String>,
    pub expires_in_seconds: i64,
    pub scope: String,
}

/// Codes and refresh tokens are `<grant's id>.<secret>`, so a spent one still names the grant that
/// it must end, and nothing need be kept of it.
#[derive(Serialize, Deserialize)]
struct Stored {
    person: PersonId,
    grant: Grant,
    /// The code's digest, until it is used.
    code: Option<String>,
    /// The digest of each good refresh token, and when it was first spent.
    refresh: Vec<(String, Option<Timestamp>)>,
}

fn grant_name(id: &str) -> String {
    format!("grant/{}", digest(id))
}

fn name_of(credential: &str) -> (&str, String) {
    let id = credential.split('.').next().unwrap_or_default();
    (id, grant_name(id))
}

impl Engine {
    /// Records a signed-in person's consent, and returns the authorization code.
    pub async fn grant(&self, caller: &Caller, grant: Grant) -> Result<String> {
        let code = format!("{}.{}", secret(), secret());
        let stored = Stored { person: caller.person, grant, code: Some(digest(&code)), refresh: Vec::new() };
        self.set(place(name_of(&code).1).owned_by(caller.person).until(self.now() + CODE), &stored).await?;
        Ok(code)
    }

    /// Swaps a code for tokens if `matches` accepts what was granted. A code has one try, and a
    /// second ends whatever the first was given.
    pub async fn redeem_code(&self, code: &str, matches: impl Fn(&Grant) -> bool) -> Result<Option<Tokens>> {
        self.renew(code, |stored| Some(stored.code.take() == Some(digest(code)) && matches(&stored.grant))).await
    }

    /// Swaps a refresh token for a new pair.
    pub async fn refresh(&self, token: &str, client: &str) -> Result<Option<Tokens>> {
        let (now, given) = (self.now(), digest(token));
        self.renew(token, |stored| {
            if stored.grant.client != client || stored.code.is_some() {
                return None;
            }
            stored.refresh.retain(|(_, spent)| spent.is_none_or(|spent| now - spent <= GRACE));
            let found = stored.refresh.iter().find(|(known, _)| *known == given).map(|(_, spent)| *spent);
            // Using one of several unspent tokens shows which the client kept.
            if found == Some(None) {
                stored.refresh.iter_mut().for_each(|(_, spent)| *spent = spent.or(Some(now)));
            }
            stored.refresh.drain(..stored.refresh.len().saturating_sub(20));
            Some(found.is_some())
        })
        .await
    }

    /// `judge` gives `Some(true)` for new tokens, `Some(false)` to end the grant, `None` for neither.
    async fn renew(&self, credential: &str, judge: impl Fn(&mut Stored) -> Option<bool>) -> Result<Option<Tokens>> {
        let (id, name) = name_of(credential);
        loop {
            let (Some(mut stored), expect) = self.get_to_change::<Stored>(&name).await? else { return Ok(None) };
            match judge(&mut stored) {
                None => return Ok(None),
                Some(false) => return self.store().sweep(Sweep::Named(name)).await.map(|()| None),
                Some(true) => {}
            }
            let refresh = format!("{id}.{}", secret());
            stored.refresh.push((digest(&refresh), None));
            if self.put(place(&name).owned_by(stored.person).until(self.now() + IDLE), &stored, expect).await? {
                let tokens = self.access_token(&Token::Granted { grant: name }, stored.grant.scope).await?;
                return Ok(Some(Tokens { refresh: Some(refresh), ..tokens }));
            }
        }
    }

    /// A token with which a client can list tools, and no more.
    pub async fn service_token(&self, client: &str, scope: &str) -> Result<Tokens> {
        self.access_token(&Token::Service { client: client.to_owned() }, scope.to_owned()).await
    }

    async fn access_token(&self, token: &Token, scope: String) -> Result<Tokens> {
        let access = secret();
        self.set(place(token_name(&access)).until(self.now() + ACCESS), token).await?;
        Ok(Tokens { access, refresh: None, expires_in_seconds: ACCESS.whole_seconds(), scope })
    }

    pub(super) async fn caller_of_grant(&self, name: &str) -> Result<Option<Caller>> {
        let caller = |stored: Stored| Caller { read_only: stored.grant.read_only, ..Caller::new(stored.person) };
        Ok(self.get(name).await?.map(caller))
    }

    /// Ends a client's token, of either kind, and the whole grant behind it.
    pub async fn revoke(&self, token: &str, client: &str) -> Result<()> {
        let name = match self.get(&token_name(token)).await? {
            Some(Token::Service { client: holder }) if holder == client => {
                return self.revoke_token(token).await.map(drop);
            }
            Some(Token::Granted { grant }) => grant,
            _ => name_of(token).1,
        };
        if self.get::<Stored>(&name).await?.is_some_and(|stored| stored.grant.client == client) {
            self.store().sweep(Sweep::Named(name)).await?;
        }
        Ok(())
    }
}

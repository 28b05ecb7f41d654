//! Sign-in names, passwords and sessions.

use anyhow::{Result, anyhow};
use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use serde::{Deserialize, Serialize};
use time::Duration;
use tokio::{sync::Semaphore, task::spawn_blocking};

use super::Caller;
use crate::{
    base::{
        Error, PersonId,
        error::text,
        ids::{digest, secret},
        refusal,
    },
    present::wording::plainly,
    service::runtime::{Engine, entries::place},
    store::{Expect, Sweep},
};

const PASSWORD_LENGTH: std::ops::RangeInclusive<usize> = 10..=200;
const SESSION: Duration = Duration::days(30);
const GUESSES_PER_NAME: u32 = 10;
/// Higher, because a household or a proxy puts many people at one address.
pub(crate) const GUESSES_PER_ADDRESS: u32 = 100;

/// Each hash takes 19 MiB.
static HASHING: Semaphore = Semaphore::const_new(2);

#[derive(Serialize, Deserialize)]
struct Login {
    person: PersonId,
    password_hash: String,
}

async fn hashing<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let _turn = HASHING.acquire().await?;
    Ok(spawn_blocking(work).await?)
}

async fn hash(password: &str) -> Result<String, Error> {
    if !PASSWORD_LENGTH.contains(&password.chars().count()) {
        return Err(plainly(&refusal("refuse-password")));
    }
    let password = password.to_owned();
    let hash =
        hashing(move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string())).await?;
    Ok(hash.map_err(|error| anyhow!("hashing a password: {error}"))?)
}

fn person_name(person: PersonId) -> String {
    format!("person/{person}")
}

fn typed_name(person: PersonId) -> String {
    format!("login-as-typed/{person}")
}

impl Engine {
    fn login_name(&self, login: &str) -> Result<String, Error> {
        let login = text(login, 200).map_err(|refusal| plainly(&refusal))?.to_lowercase();
        Ok(format!("login/{}", self.0.seal.name(&login)))
    }

    /// Creates a person and signs them in. Returns the session's secret. They belong to no home yet.
    pub async fn sign_up(&self, login: &str, password: &str, address: &str) -> Result<String, Error> {
        self.count_attempt(address, GUESSES_PER_ADDRESS).await?;
        let (name, person) = (self.login_name(login)?, PersonId::random());
        if !self.put(place(&name), &Login { person, password_hash: hash(password).await? }, Expect::Nothing).await? {
            return Err(plainly(&refusal("refuse-login-taken")));
        }
        self.set(place(person_name(person)), &name).await?;
        self.set(place(typed_name(person)), &login.trim()).await?;
        Ok(self.start_session(person).await?)
    }

    /// Returns a new session's secret. `address` is where the attempt comes from.
    pub async fn sign_in(&self, login: &str, password: &str, address: &str) -> Result<String, Error> {
        let name = self.login_name(login)?;
        self.count_attempt(address, GUESSES_PER_ADDRESS).await?;
        self.count_attempt(&name, GUESSES_PER_NAME).await?;
        let (known, password) = (self.get::<Login>(&name).await?, password.to_owned());
        let person = hashing(move || match known {
            Some(login) => Argon2::default()
                .verify_password(password.as_bytes(), &*login.password_hash)
                .ok()
                .map(|()| login.person),
            // The same work, so that the time taken does not say which names exist.
            None => Argon2::default().hash_password(password.as_bytes()).ok().and(None),
        });
        let person = person.await?.ok_or_else(|| plainly(&refusal("refuse-sign-in")))?;
        self.clear_attempts(&name).await?;
        // Format 1 did not keep it.
        self.put(place(typed_name(person)), &login.trim(), Expect::Nothing).await?;
        Ok(self.start_session(person).await?)
    }

    /// A session with no password. Only on a simulated clock.
    pub async fn simulate_sign_in(&self, caller: &Caller) -> Result<String> {
        anyhow::ensure!(self.0.clock.is_simulated(), "this is not a simulation");
        self.start_session(caller.person).await
    }

    pub(super) async fn start_session(&self, person: PersonId) -> Result<String> {
        let session = secret();
        self.set(place(format!("session/{}", digest(&session))).owned_by(person).until(self.now() + SESSION), &person)
            .await?;
        Ok(session)
    }

    pub async fn session(&self, session: &str) -> Result<Option<Caller>> {
        let person = self.get(&format!("session/{}", digest(session))).await?;
        Ok(person.map(|person| Caller { signed_in: true, ..Caller::new(person) }))
    }

    pub async fn sign_out(&self, session: &str) -> Result<()> {
        self.store().sweep(Sweep::Named(format!("session/{}", digest(session)))).await?;
        self.spread_of_server();
        Ok(())
    }

    pub(crate) async fn person_of(&self, login: &str) -> Result<PersonId, Error> {
        let login = self.get::<Login>(&self.login_name(login)?).await?;
        login.map(|login| login.person).ok_or_else(|| plainly(&refusal("refuse-no-login")))
    }

    /// The name that they sign in with, if it has been kept.
    #[doc(hidden)]
    pub async fn login_of(&self, caller: &Caller) -> Result<Option<String>> {
        self.get(&typed_name(caller.person)).await
    }

    /// Sets a new password, and ends every session and linked app of that person.
    pub(super) async fn set_password(&self, person: PersonId, password: &str) -> Result<(), Error> {
        let name = self.get::<String>(&person_name(person)).await?.ok_or_else(|| plainly(&refusal("refuse-ticket")))?;
        self.set(place(&name), &Login { person, password_hash: hash(password).await? }).await?;
        self.store().sweep(Sweep::OwnedBy(person.to_string())).await?;
        self.spread_of_server();
        Ok(self.clear_attempts(&name).await?)
    }

    pub(crate) async fn forget_person(&self, person: PersonId) -> Result<()> {
        self.store().sweep(Sweep::OwnedBy(person.to_string())).await?;
        for name in self.get(&person_name(person)).await?.into_iter().chain([person_name(person), typed_name(person)]) {
            self.store().sweep(Sweep::Named(name)).await?;
        }
        Ok(())
    }
}

//! Starting a home, joining one, and finding the one that is meant.

use super::Access;
use crate::{
    base::{Error, HomeId, Refusal, refusal},
    home::{
        Home, Step,
        people::{
            circle::{self, Level, Member, MemberId, Role},
            invites,
            rights::Actor,
        },
        profile::{HomeSettings, Profile},
    },
    language::{Language, names},
    present::{views::HomeName, wording::plainly},
    service::{
        accounts::{Caller, people::GUESSES_PER_ADDRESS},
        runtime::{Engine, claims, homes::Failure},
    },
};

const MOST_HOMES_EACH: usize = 500;
const GUESSES_PER_PERSON: u32 = 10;

/// A home to start.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NewHome {
    pub resident: String,
    pub language: Language,
    pub settings: HomeSettings,
    /// The name of the family member who is setting it up, unless she is doing so herself.
    pub set_up_by: Option<String>,
    pub simulated: bool,
}

impl NewHome {
    pub fn new(resident: impl Into<String>) -> Self {
        Self { resident: resident.into(), ..Self::default() }
    }

    /// Whether it could be started.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        self.record(&mut Step::new(Home::default(), Default::default()), None).map_err(|refusal| plainly(&refusal))
    }

    fn record(&self, step: &mut Step, caller: Option<&Caller>) -> Result<(), Refusal> {
        step.record(Profile { simulated: self.simulated, ..Profile::default() }.changed(&self.settings)?);
        let person = caller.map(|caller| caller.person);
        let resident = Member::new(&self.resident, Role::Resident)?;
        step.record(circle::Event::Added(Member {
            language: self.language,
            person: person.filter(|_| self.set_up_by.is_none()),
            ..resident
        }));
        if let Some(name) = &self.set_up_by {
            let founder = Member { person, level: Level::Rhythm, medicines: true, ..Member::new(name, Role::Family)? };
            circle::add(step, Actor::Porchlight, founder)?;
        }
        Ok(())
    }
}

impl Engine {
    /// Starts a home for a person or, with no caller, for the operator.
    pub async fn create_home(&self, caller: Option<&Caller>, new: &NewHome) -> Result<Access, Error> {
        if let Some(caller) = caller {
            if caller.read_only || caller.home.is_some() {
                return Err(plainly(&refusal("refuse-read-only")));
            }
            if self.home_ids(caller).await?.len() >= MOST_HOMES_EACH {
                return Err(plainly(&refusal("refuse-too-many").with("most", MOST_HOMES_EACH)));
            }
        }
        let id = HomeId::random();
        let mut step = Step::new(Home { id: Some(id), ..Home::default() }, self.now());
        new.record(&mut step, caller).map_err(|refusal| plainly(&refusal))?;
        Ok(Access::new(self, self.found(id, step).await?, caller))
    }

    pub(crate) fn code_digest(&self, code: &str) -> String {
        self.0.seal.name(&code.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase())
    }

    /// Checks an invite code without using it. `address` is where the attempt comes from.
    pub async fn check_invite(&self, code: &str, address: &str) -> Result<HomeId, Error> {
        self.count_attempt(address, GUESSES_PER_ADDRESS).await?;
        let (digest, lapsed) = (self.code_digest(code), || plainly(&refusal("refuse-invite")));
        let home = self.store().claimant(&claims::invite(&digest)).await?.ok_or_else(lapsed)?;
        let is_good = self.peek(home, |step| step.home().invites.find(&digest, step.now).is_ok()).await?;
        if !is_good {
            return Err(lapsed());
        }
        self.forgive_attempt(address).await?;
        Ok(home)
    }

    /// Takes the place that an invite code stands for.
    pub async fn join(&self, caller: &Caller, code: &str, address: &str) -> Result<Access, Error> {
        let guesser = format!("invite {}", caller.person);
        self.count_attempt(&guesser, GUESSES_PER_PERSON).await?;
        let (home, digest) = (self.check_invite(code, address).await?, self.code_digest(code));
        self.forgive_attempt(&guesser).await?;
        let joined = self.transact(home, |step, _| {
            invites::accept(step, &digest, caller.person)
                .map_err(|refusal| Failure::Refused(plainly(&refusal).to_string()))
        });
        joined.await?;
        Ok(Access::new(self, home, Some(caller)))
    }

    pub(crate) async fn home_ids(&self, caller: &Caller) -> anyhow::Result<Vec<HomeId>> {
        match caller.home {
            Some(home) => Ok(vec![home]),
            None => self.store().claimants(&claims::person(caller.person)).await,
        }
    }

    /// The homes that a person belongs to or, with no caller, all of them.
    pub async fn homes(&self, caller: Option<&Caller>) -> Result<Vec<HomeName>, Error> {
        let ids = match caller {
            Some(caller) => self.home_ids(caller).await?,
            None => self.store().homes().await?,
        };
        let mut homes = Vec::new();
        for home in ids {
            let access = Access::new(self, home, caller);
            let name = self.transact(home, |step, _| {
                let role = crate::present::wording::Voice::of(step, access.actor(step)?).role;
                Ok(HomeName {
                    id: home.to_string(),
                    resident: step.home().circle.name(MemberId::RESIDENT).to_owned(),
                    role,
                })
            });
            match name.await {
                Ok(name) => homes.push(name),
                Err(Failure::Gone) => {}
                // One home that cannot be read must not shut a person out of their others.
                Err(failure) => tracing::error!(%home, "{}", Error::from(failure)),
            }
        }
        Ok(homes)
    }

    /// The home that is meant, by its resident's name or its id. With neither: the only one, or the
    /// caller's own. With no caller, the operator enters.
    pub async fn enter(&self, caller: Option<&Caller>, home: Option<&str>) -> Result<Access, Error> {
        let access = |home| Access::new(self, home, caller);
        let home = home.map(str::trim).filter(|home| !home.is_empty());
        // Membership is checked by whatever is done next.
        match (caller, home.map(str::parse::<HomeId>)) {
            (None, Some(Ok(id))) => return Ok(access(id)),
            (Some(caller), None) => {
                if let [only] = self.home_ids(caller).await?[..] {
                    return Ok(access(only));
                }
            }
            _ => {}
        }
        let homes = self.homes(caller).await?;
        let named = homes.iter().map(|home| (home, home.resident.as_str()));
        let found = match (home, &homes[..]) {
            (_, []) => Err(refusal("refuse-no-home")),
            (Some(given), _) => {
                homes.iter().find(|home| home.id == given).map_or_else(|| names::choose(given, named), Ok)
            }
            (None, [only]) => Ok(only),
            (None, _) => homes
                .iter()
                .find(|home| home.role == Role::Resident)
                .ok_or_else(|| names::which(named.map(|(_, name)| name))),
        };
        let found = found.map_err(|refusal| plainly(&refusal))?;
        Ok(access(found.id.parse().map_err(anyhow::Error::from)?))
    }
}

//! Other calendars: reading one in, and the feed that one reads.

use time::Duration;

use super::{Access, Disclosure, Intent};
use crate::{
    base::{
        Error, HomeId,
        ids::{digest, secret},
        refusal,
    },
    home::{
        Step,
        daily::agenda::{
            PlanKind,
            calendar::{self, CalendarEvent},
            subscriptions,
        },
        people::{
            audit::{Action, Service, Setting},
            rights::{Actor, Right},
        },
    },
    present::{
        views::{Done, Feed},
        wording::{Voice, join, say},
    },
    service::runtime::{Engine, homes::Failure},
};

/// A feed begins a week back, and runs for this long.
const FEED_DAYS: i64 = 190;

impl Access {
    /// Takes appointments from the text of an iCalendar file or, with none, from an address, which is then kept up with.
    pub async fn import_calendar(&self, text: Option<&str>, address: Option<&str>) -> Result<Disclosure<Done>, Error> {
        // Nothing is fetched for someone who could not use it.
        let allowed = self.run(Intent::Change, |step, actor| {
            step.home().allow(actor, Right::Arrange)?;
            Ok((String::new(), step.home().zone().clone()))
        });
        let zone = allowed.await?.details;
        let file = match (text, address) {
            (Some(text), None) => Some(self.engine.read_calendar(Ok(text.to_owned()), zone).await?),
            (None, Some(address)) => Some(self.engine.fetch_calendar(address, zone).await?),
            _ => None,
        };
        let rule = |step: &mut Step, actor| {
            let file = file.as_ref().ok_or(refusal("refuse-no-calendar"))?;
            let file = file.as_ref().map_err(|cause| refusal("refuse-calendar").with("cause", cause))?;
            let address = address.filter(|_| !file.is_a_message);
            step.audit(actor, Action::Changed(Setting::Appointments));
            let imported = match address {
                Some(address) => subscriptions::add(step, actor, address, file)?,
                None => calendar::import(step, actor, file, None)?,
            };
            Ok((imported, file, address.is_some()))
        };
        let tell = |voice: &Voice, (imported, file, is_subscribed): (_, _, bool)| {
            join(
                [voice.imported(&imported, file)]
                    .into_iter()
                    .chain(is_subscribed.then(|| say!(voice, "plan-subscribed"))),
            )
        };
        self.change(rule, tell).await
    }

    /// Stops fetching a calendar, by its id or its name, and takes out what is to come of it.
    pub async fn remove_calendar(&self, calendar: Option<&str>) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, (name, imported): (String, _)| {
            join([say!(voice, "plan-unsubscribed", calendar = name), voice.dropped(&imported)])
        };
        self.change(|step, actor| subscriptions::remove(step, actor, calendar), tell).await
    }

    /// Makes a new feed of her appointments, or ends it. Either way an earlier address stops working.
    pub async fn share_calendar(&self, is_on: bool) -> Result<Disclosure<Feed>, Error> {
        let (token, outside) = (is_on.then(|| format!("{}.{}", self.home, secret())), self.engine.outside()?);
        self.change_and_show(
            |step, actor| calendar::set_feed(step, actor, token.as_deref().map(digest)),
            |voice, ()| {
                let url = token.as_deref().map(|token| outside.feed_address(token));
                (say!(voice, if is_on { "plan-feed-on" } else { "plan-feed-off" }), Feed { url })
            },
        )
        .await
    }
}

impl Engine {
    /// What a feed holds, once its reading is in her audit log. `None` if there is no such feed.
    pub async fn calendar_feed(&self, token: &str) -> Result<Option<Vec<CalendarEvent>>, Error> {
        let Some(id) = token.split('.').next().and_then(|home| home.parse::<HomeId>().ok()) else { return Ok(None) };
        let events = self.transact(id, |step, _| {
            if step.home().agenda.feed != Some(digest(token)) || step.home().erasure.has_stopped_care() {
                return Err(Failure::Gone);
            }
            step.audit(Actor::Porchlight, Action::SentOut(Service::CalendarFeed));
            let (home, voice) = (step.home(), Voice::of(step, Actor::RESIDENT));
            let all = home.occasions(home.zone().date(step.now) - Duration::WEEK, FEED_DAYS).into_iter();
            // A whole day belongs to no zone, so it is given as that day in UTC.
            let in_utc = |date: time::Date| date.midnight().assume_utc().into();
            let events = all.filter(|one| one.kind != PlanKind::Reminder).map(|one| CalendarEvent {
                uid: format!("{id}-{}-{}", one.id.0, one.key),
                title: voice.labelled(one.title.into()),
                place: one.place.map(str::to_owned),
                start: if one.time.is_some() { one.span.start } else { in_utc(one.date) },
                end: if one.time.is_some() { one.span.end } else { in_utc(one.last_date + Duration::DAY) },
                all_day: one.time.is_none(),
                ..CalendarEvent::default()
            });
            Ok(events.collect())
        });
        match events.await {
            Err(Failure::Gone) => Ok(None),
            events => Ok(Some(events?)),
        }
    }
}

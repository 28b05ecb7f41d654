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
        daily::agenda::{
            PlanKind,
            calendar::{self, CalendarEvent},
        },
        people::{
            audit::Action,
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
    /// Takes appointments from the text of an iCalendar file or, with none, from an address.
    pub async fn import_calendar(&self, text: Option<&str>, address: Option<&str>) -> Result<Disclosure<Done>, Error> {
        // Nothing is fetched for someone who could not use it.
        let allowed = self.run(Intent::Change, |step, actor| {
            step.home().allow(actor, Right::Arrange)?;
            Ok((String::new(), step.home().zone().clone()))
        });
        let (zone, outside, now) = (allowed.await?.details, self.engine.outside()?, self.engine.now());
        let text = match (text, address) {
            (Some(text), None) => Some(Ok(text.to_owned())),
            (None, Some(address)) => Some(outside.fetch_calendar(address).await),
            _ => None,
        };
        let reading =
            tokio::task::spawn_blocking(move || Some(text?.and_then(|text| outside.read_calendar(&text, &zone, now))));
        let file = reading.await.unwrap_or(Some(Err("It could not be read.".into())));
        let rule = |step: &mut _, actor| match &file {
            Some(Ok(file)) => calendar::import(step, actor, file),
            Some(Err(cause)) => Err(refusal("refuse-calendar").with("cause", cause)),
            None => Err(refusal("refuse-no-calendar")),
        };
        let tell = |voice: &Voice, (came, went): (usize, usize)| {
            let went = (went > 0).then(|| say!(voice, "plan-import-dropped", count = went));
            join([say!(voice, "plan-imported", count = came)].into_iter().chain(went))
        };
        self.change(rule, tell).await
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
            step.audit(Actor::Porchlight, Action::SentOut(crate::home::people::audit::Service::CalendarFeed));
            let (home, voice) = (step.home(), Voice::of(step, Actor::RESIDENT));
            let all = home.occasions(home.zone().date(step.now) - Duration::WEEK, FEED_DAYS).into_iter();
            let events = all.filter(|one| one.plan.kind != PlanKind::Reminder).map(|one| CalendarEvent {
                uid: format!("{id}-{}-{}", one.id.0, one.date),
                title: if home.is_simulated() {
                    voice.labelled(one.plan.title.clone())
                } else {
                    one.plan.title.clone()
                },
                place: one.plan.place.clone(),
                // A whole day belongs to no zone, so it is given as that day in UTC.
                start: if one.plan.time.is_some() { one.span.start } else { one.date.midnight().assume_utc().into() },
                end: one.span.end,
                all_day: one.plan.time.is_none(),
            });
            Ok(events.collect())
        });
        match events.await {
            Err(Failure::Gone) => Ok(None),
            events => Ok(Some(events?)),
        }
    }
}

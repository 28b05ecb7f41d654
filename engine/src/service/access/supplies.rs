//! Deliveries, and the weather for them.

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, error::text},
    home::{
        daily::deliveries::{
            booking::{self, NewDelivery},
            offers::{self, NewOffer},
        },
        people::{
            audit::{Action, Service, Subject},
            channel::Channel,
            rights::{Actor, Right},
        },
    },
    language::when,
    present::{
        views::{self, Channels, DeliveryBooked, Done, Slots, Weather},
        wording::{Voice, say},
    },
};

impl Access {
    pub async fn slots(&self) -> Result<Disclosure<Slots>, Error> {
        self.look(Right::Look, Subject::Deliveries, |_, voice| views::supplies::slots(voice)).await
    }

    /// Without `confirmed`, it reads the booking back and books nothing.
    pub async fn book_delivery(&self, new: &NewDelivery) -> Result<Disclosure<DeliveryBooked>, Error> {
        self.run(if new.confirmed == Some(true) { Intent::Change } else { Intent::Read }, |step, actor| {
            let booked = booking::book(step, actor, new)?;
            super::note_look(step, actor, Subject::Deliveries);
            Ok(views::supplies::booked(&Voice::of(step, actor), &booked))
        })
        .await
    }

    pub async fn cancel_delivery(&self, slot: Option<&str>) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| {
                super::note_look(step, actor, Subject::Deliveries);
                booking::cancel(step, actor, slot)
            },
            |voice, cancelled| match cancelled {
                Ok(booking) => voice.booking("delivery-cancelled", &booking),
                Err(slots) => views::supplies::which(voice, &slots),
            },
        )
        .await
    }

    pub async fn offer_delivery_times(&self, new: &NewOffer) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| offers::offer(step, actor, new),
            |voice, offer| {
                let offer = views::supplies::offer(voice, &offer);
                say!(voice, "delivery-offered", by = offer.by, when = offer.when)
            },
        )
        .await
    }

    pub async fn withdraw_delivery_times(&self, by: Option<&str>) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| offers::withdraw(step, actor, by),
            |voice, by| say!(voice, "delivery-withdrawn", by = voice.actor(by)),
        )
        .await
    }

    /// The same for one offer, by the id that [`Access::slots`] gives it.
    pub async fn withdraw_offer(&self, id: &str) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| offers::withdraw_one(step, actor, id),
            |voice, offer| {
                let offer = views::supplies::offer(voice, &offer);
                say!(voice, "delivery-withdrawn-one", by = offer.by, when = offer.when)
            },
        )
        .await
    }

    pub async fn add_shop(&self, name: &str, channel: &Channel) -> Result<Disclosure<Channels>, Error> {
        let admitted = self.admit(channel);
        self.change_and_show(
            |step, actor| offers::add_shop(step, actor, name, admitted.clone()),
            |voice, shop| {
                (
                    say!(voice, "delivery-shop-added", by = voice.actor(shop)),
                    Channels { channels: admitted.clone().into_iter().collect(), url: None },
                )
            },
        )
        .await
    }

    /// For `place`, or else the home's town. Today unless a day is named.
    pub async fn weather(&self, place: Option<&str>, day: Option<&str>) -> Result<Disclosure<Weather>, Error> {
        let asked = self.run(Intent::Read, |step, actor| {
            step.home().allow(actor, Right::Look)?;
            let date = when::day(day.unwrap_or("today"), step.home().zone(), step.now)?;
            let place = place.map(|place| text(place, 100)).transpose()?.or(step.home().profile.town.clone());
            if place.is_some() {
                step.audit(Actor::Porchlight, Action::SentOut(Service::Weather));
            }
            Ok((String::new(), (place, date)))
        });
        let (place, date) = asked.await?.details;
        let forecast = match place {
            Some(place) => Some(self.engine.outside()?.forecast(&place, date).await),
            None => None,
        };
        self.run(Intent::Read, |step, actor| {
            Ok(views::weather::weather(&Voice::of(step, actor), date, forecast.as_ref()))
        })
        .await
    }
}

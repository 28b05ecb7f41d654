//! Who can bring things and when, and what has been booked.

pub(crate) mod booking;
pub(crate) mod offers;

use serde::{Deserialize, Serialize};
use time::{Date, Duration, Weekday};

use super::agenda::PlanKind;
use crate::{
    base::{Span, Timestamp, WallTime, ids::fingerprint},
    home::{
        Home,
        people::{channel::Channel, rights::Actor},
    },
};

const DAYS_AHEAD: i64 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ShopId(pub(crate) u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BookingId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shop {
    pub(crate) name: String,
    pub(crate) channel: Channel,
}

/// A weekly time at which a member or a shop can come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) bringer: Actor,
    /// None for every day.
    pub(crate) days: Vec<Weekday>,
    pub(crate) start: WallTime,
    pub(crate) end: WallTime,
}

/// An offer on one date.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slot {
    pub(crate) bringer: Actor,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Booking {
    pub(crate) slot: Slot,
    pub(crate) items: Vec<String>,
    pub(crate) by: Actor,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    ShopSaved { id: ShopId, shop: Shop },
    Offered(Offer),
    Withdrawn { bringer: Actor },
    OneWithdrawn(Offer),
    Booked { id: BookingId, booking: Booking },
    Cancelled { id: BookingId },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Deliveries {
    /// A shop keeps its place, so that old audit entries keep its name.
    pub(crate) shops: Vec<Shop>,
    pub(crate) offers: Vec<Offer>,
    /// The latest, each with whether it stands.
    bookings: Vec<(BookingId, Booking, bool)>,
}

impl Deliveries {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        match event {
            Event::ShopSaved { id, shop } => match self.shops.get_mut(usize::from(id.0)) {
                Some(old) => old.clone_from(shop),
                None => self.shops.push(shop.clone()),
            },
            Event::Offered(offer) => self.offers.push(offer.clone()),
            Event::Withdrawn { bringer } => self.offers.retain(|offer| offer.bringer != *bringer),
            Event::OneWithdrawn(gone) => self.offers.retain(|offer| offer != gone),
            Event::Booked { id, booking } => {
                self.bookings.retain(|(_, old, _)| at - old.slot.span.end < Duration::WEEK);
                self.bookings.push((*id, booking.clone(), true));
            }
            Event::Cancelled { id } => {
                self.bookings.iter_mut().filter(|kept| kept.0 == *id).for_each(|kept| kept.2 = false)
            }
        }
    }

    pub(crate) fn shop(&self, id: ShopId) -> Option<&Shop> {
        self.shops.get(usize::from(id.0))
    }

    /// A booking, and whether it stands.
    pub(crate) fn booking(&self, id: BookingId) -> Option<(&Booking, bool)> {
        self.bookings.iter().find(|kept| kept.0 == id).map(|(_, booking, stands)| (booking, *stands))
    }

    /// Those that stand, and end after `now`.
    pub(crate) fn coming(&self, now: Timestamp) -> impl Iterator<Item = (BookingId, &Booking)> {
        self.bookings
            .iter()
            .filter(move |(_, booking, stands)| *stands && booking.slot.span.end > now)
            .map(|(id, booking, _)| (*id, booking))
    }
}

impl Offer {
    pub(crate) fn id(&self) -> String {
        fingerprint(self)
    }
}

impl Slot {
    /// The same for as long as the slot is offered, so that a retry names the same one.
    pub(crate) fn id(&self, home: &Home) -> String {
        let bringer = match self.bringer {
            Actor::Shop(id) => format!("s{}", id.0),
            actor => format!("m{}", actor.member().map_or(0, |id| id.0)),
        };
        format!("{}T{}-{bringer}", home.zone().date(self.span.start), home.zone().time(self.span.start))
    }
}

impl Home {
    /// Offers by shops, and by members who are still in the circle.
    pub(crate) fn offers(&self) -> impl Iterator<Item = &Offer> {
        self.deliveries
            .offers
            .iter()
            .filter(|offer| offer.bringer.member().is_none_or(|id| self.circle.get(id).is_some()))
    }

    /// All that is offered from yesterday to a week from today, free or not.
    fn offered_slots(&self, now: Timestamp) -> Vec<Slot> {
        let on = |date: Date| {
            let offers =
                self.offers().filter(move |offer| offer.days.is_empty() || offer.days.contains(&date.weekday()));
            offers.map(move |offer| Slot {
                bringer: offer.bringer,
                span: Span { start: self.zone().at(date, offer.start), end: self.zone().at(date, offer.end) },
            })
        };
        let mut slots: Vec<_> =
            (-1..=DAYS_AHEAD).flat_map(|ahead| on(self.zone().date(now) + Duration::days(ahead))).collect();
        slots.sort_by_key(|slot| slot.span.start);
        slots.retain(|slot| slot.span.start <= now + Duration::days(DAYS_AHEAD));
        slots
    }

    /// The bookings that she would be out for.
    pub(crate) fn bookings_during(&self, outing: Span) -> impl Iterator<Item = &Booking> {
        let all = self.deliveries.coming(outing.start).map(|(_, booking)| booking);
        all.filter(move |booking| booking.slot.span.overlap(outing).is_positive())
    }

    /// Those that are to come, not booked, and clear of her appointments.
    pub(crate) fn open_slots(&self, now: Timestamp) -> Vec<Slot> {
        let appointments = self.occasions(self.zone().date(now), DAYS_AHEAD + 1).into_iter();
        let appointments = appointments.filter(|one| {
            !one.completed && one.time.is_some() && matches!(one.kind, PlanKind::Outing | PlanKind::AtHome)
        });
        let busy: Vec<_> = appointments
            .map(|one| one.span)
            .chain(self.deliveries.coming(now).map(|(_, booking)| booking.slot.span))
            .collect();
        let mut slots = self.offered_slots(now);
        slots.retain(|slot| slot.span.start > now && !busy.iter().any(|span| span.overlap(slot.span).is_positive()));
        slots
    }
}

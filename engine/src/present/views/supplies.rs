//! Delivery slots and bookings.

use schemars::JsonSchema;
use serde::Serialize;

use super::Told;
use crate::{
    home::daily::deliveries::{self, Booking, booking::Booked},
    present::wording::{Voice, say},
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Slots {
    /// Soonest first.
    pub slots: Vec<Slot>,
    pub booked: Vec<Delivery>,
    /// The weekly times that the slots come from.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Slot {
    /// For book_delivery. Not to be read aloud.
    pub id: String,
    pub start: String,
    pub end: String,
    /// The two, as they are spoken.
    pub when: String,
    /// Who would come.
    pub by: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Offer {
    /// For withdraw_delivery_times. Not to be read aloud.
    pub id: String,
    pub by: String,
    pub when: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Delivery {
    pub slot: Slot,
    pub items: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DeliveryBooked {
    pub booked: bool,
    /// Nothing has been written, and a yes is awaited.
    pub needs_confirmation: bool,
    pub delivery: Option<Delivery>,
    /// If the summary asks which slot is meant.
    pub slots: Vec<Slot>,
}

fn slot(voice: &Voice, slot: &deliveries::Slot) -> Slot {
    let zone = voice.home.zone();
    Slot {
        id: slot.id(voice.home),
        start: zone.rfc3339(slot.span.start),
        end: zone.rfc3339(slot.span.end),
        when: voice.window(slot),
        by: voice.actor(slot.bringer),
    }
}

pub(super) fn delivery(voice: &Voice, booking: &Booking) -> Delivery {
    Delivery { slot: slot(voice, &booking.slot), items: voice.items_of(booking) }
}

/// Those to come that the reader may see.
pub(super) fn bookings<'a>(voice: &'a Voice) -> impl Iterator<Item = &'a Booking> {
    let all = voice.home.deliveries.coming(voice.now).map(|(_, booking)| booking);
    all.filter(|booking| booking.slot.bringer == voice.reader || voice.home.is_open_to(voice.reader, booking.by))
}

pub(crate) fn offer(voice: &Voice, offer: &deliveries::Offer) -> Offer {
    let when = say!(
        voice,
        "delivery-window",
        day = voice.weekdays(&offer.days),
        start = voice.clock(offer.start),
        end = voice.clock(offer.end)
    );
    Offer { id: offer.id(), by: voice.actor(offer.bringer), when }
}

pub(crate) fn slots(voice: &Voice) -> Told<Slots> {
    let open = voice.home.open_slots(voice.now);
    let offers: Vec<_> = voice.home.offers().map(|one| offer(voice, one)).collect();
    let first = voice.either(open.iter().take(3).map(|one| voice.delivery_slot(one)));
    let summary = match (open.len(), offers.len()) {
        (_, 0) => say!(voice, "delivery-no-offers"),
        (0, _) => say!(voice, "delivery-no-slots"),
        (count, _) => say!(voice, "delivery-slots", count = count, first = first),
    };
    let (slots, booked) =
        (open.iter().map(|one| slot(voice, one)).collect(), bookings(voice).map(|one| delivery(voice, one)).collect());
    (summary, Slots { slots, booked, offers })
}

pub(crate) fn which(voice: &Voice, slots: &[deliveries::Slot]) -> String {
    say!(voice, "refuse-which", choices = voice.either(slots.iter().map(|one| voice.delivery_slot(one))))
}

pub(crate) fn booked(voice: &Voice, booked: &Booked) -> Told<DeliveryBooked> {
    let (summary, booking, choices) = match booked {
        Booked::Proposed(booking) => (voice.booking("delivery-proposal", booking), Some(booking), &[][..]),
        Booked::Made(booking) if booking.slot.bringer.member().is_some() => {
            (voice.booking("delivery-booked", booking), Some(booking), &[][..])
        }
        Booked::Made(booking) => (voice.booking("delivery-booked-shop", booking), Some(booking), &[][..]),
        Booked::Which(slots) => (which(voice, slots), None, &slots[..]),
    };
    let details = DeliveryBooked {
        booked: matches!(booked, Booked::Made(_)),
        needs_confirmation: matches!(booked, Booked::Proposed(_)),
        delivery: booking.map(|booking| delivery(voice, booking)),
        slots: choices.iter().map(|one| slot(voice, one)).collect(),
    };
    (summary, details)
}

//! Stock and deliveries in words. A booking is a request, and is never called an order.

use super::{Voice, join, say};
use crate::home::{
    daily::{
        deliveries::{Booking, Slot},
        pantry::{Item, tidy},
    },
    people::rights::Actor,
};

impl Voice<'_> {
    /// "2", "1.5 kg".
    pub(crate) fn amount(&self, item: &Item, quantity: f64) -> String {
        let unit = item.unit.as_deref().map(|unit| {
            unit.strip_suffix('s')
                .filter(|one| {
                    quantity == 1.0 && !one.ends_with(['s', 'x', 'h']) && !one.ends_with("xe") && !one.ends_with("ve")
                })
                .unwrap_or(unit)
        });
        join([quantity.to_string()].into_iter().chain(unit.map(str::to_owned)))
    }

    /// "milk (2 litres)", "yoghurt (6, and 4 expired)".
    pub(crate) fn stock(&self, item: &Item) -> String {
        let (expired, name) = (item.expired_on(self.home.zone().date(self.now)), &item.name);
        let good = self.amount(item, tidy(item.quantity() - expired));
        match (item.quantity(), self.home.days_left(item, self.now)) {
            (0.0, _) => say!(self, "stock-none", item = name),
            (all, _) if all == expired => say!(self, "stock-all-expired", item = name, amount = self.amount(item, all)),
            _ if expired > 0.0 => {
                say!(self, "stock-some-expired", item = name, amount = good, expired = self.amount(item, expired))
            }
            (_, Some(days)) => say!(self, "stock-days", item = name, count = days),
            (_, None) => say!(self, "stock-some", item = name, amount = good),
        }
    }

    /// "tomorrow from 10 am to 12 pm".
    pub(crate) fn window(&self, slot: &Slot) -> String {
        let (zone, span) = (self.home.zone(), slot.span);
        say!(
            self,
            "delivery-window",
            day = self.day(zone.date(span.start)),
            start = self.clock(zone.time(span.start)),
            end = self.clock(zone.time(span.end))
        )
    }

    pub(crate) fn delivery_slot(&self, slot: &Slot) -> String {
        say!(self, "delivery-slot", window = self.window(slot), by = self.actor(slot.bringer))
    }

    /// What the reader may know of. Whoever brings a booking of hers is told all of it.
    pub(crate) fn items_of(&self, booking: &Booking) -> Vec<String> {
        let is_told_all = booking.by == Actor::RESIDENT && booking.slot.bringer == self.reader;
        let shown = |name: &String| {
            if is_told_all || self.home.may_know_of(self.reader, name) {
                name.clone()
            } else {
                say!(self, "word-something")
            }
        };
        booking.items.iter().map(shown).collect()
    }

    /// A sentence that may use `$items`, `$window` and `$by`.
    pub(crate) fn booking(&self, sentence: &str, booking: &Booking) -> String {
        say!(
            self,
            sentence,
            items = self.list_all(self.items_of(booking)),
            window = self.window(&booking.slot),
            by = self.actor(booking.slot.bringer)
        )
    }
}

/// To whoever is to bring it.
pub(crate) fn request(voice: &Voice, booking: &Booking, cancelled: bool) -> String {
    let is_shop = matches!(voice.reader, Actor::Shop(_));
    let address = voice.home.profile.address.as_ref().filter(|_| is_shop && !cancelled);
    let asked = voice.booking(if cancelled { "delivery-not-needed" } else { "delivery-request" }, booking);
    join([asked].into_iter().chain(address.map(|address| say!(voice, "alert-address", address = address))))
}

//! A booking needs known items, a free slot and a yes. Short of all three, nothing is written.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Booking, BookingId, Event, Slot};
use crate::{
    base::{Refusal, refusal},
    home::{
        Home, Step,
        daily::pantry,
        message::Topic,
        people::{
            audit::{Action, Setting},
            circle::MemberId,
            rights::{Actor, Right},
        },
    },
    language::{
        names,
        when::{When, pattern},
        words::any,
    },
};

const MOST_ITEMS: usize = 100;

/// A delivery to book.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewDelivery {
    /// Something in the pantry, on the shopping list or among the medicines.
    pub item: Option<String>,
    /// Several such things.
    #[serde(default)]
    pub items: Vec<String>,
    /// A slot's id, or its time, such as "tomorrow at 10".
    pub slot: String,
    /// True only once the speaker has heard the booking read back, and has said yes.
    pub confirmed: Option<bool>,
}

pub(crate) enum Booked {
    Proposed(Booking),
    /// Whether now or by an earlier try.
    Made(Booking),
    /// The words fit more than one slot.
    Which(Vec<Slot>),
}

fn items(home: &Home, actor: Actor, new: &NewDelivery) -> Result<Vec<String>, Refusal> {
    let medicines =
        home.medicines.iter().map(|(_, medicine)| medicine.name.as_str()).filter(|name| home.may_know_of(actor, name));
    let known = home.items_for(actor).map(|item| item.name.as_str()).chain(home.list_for(actor)).chain(medicines);
    let known: std::collections::BTreeMap<_, _> = known.map(|name| (names::key(name), name)).collect();
    let mut given: Vec<&str> = Vec::new();
    for words in new.item.iter().chain(&new.items) {
        match known.contains_key(&names::key(words)) {
            true => given.push(words),
            false => given.extend(
                pattern!(r",|\b(?:", any("and"), r")\b").split(words).map(str::trim).filter(|part| !part.is_empty()),
            ),
        }
    }
    if given.len() > MOST_ITEMS {
        return Err(refusal("refuse-too-many").with("most", MOST_ITEMS));
    }
    let find = |name: &&str| {
        let unknown =
            || pantry::offer_kinds(name, known.values().copied(), refusal("refuse-unknown-item").with("given", name));
        pantry::named(name, known.values().copied())?.map(str::to_owned).ok_or_else(unknown)
    };
    let mut items = given.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    items.sort();
    items.dedup();
    if items.is_empty() { Err(refusal("refuse-which-item")) } else { Ok(items) }
}

/// Those of `slots` that an id, or a day and time, could mean.
fn meant(step: &Step, given: &str, mut slots: Vec<Slot>) -> Vec<Slot> {
    let (home, zone) = (step.home(), step.home().zone());
    let when = When::read(given, zone, step.now).ok();
    slots.retain(|slot| {
        let (date, time) = (zone.date(slot.span.start), zone.time(slot.span.start));
        let fits = |when: &When| {
            when.often.is_none()
                && when.date.is_none_or(|day| day == date)
                && when.hour.is_none_or(|hour| hour.may_be(time))
        };
        slot.id(home) == given.trim() || when.as_ref().is_some_and(fits)
    });
    slots
}

/// A shop has no place in the circle, so its message is filed as hers.
fn ask(step: &mut Step, bringer: Actor, topic: Topic) {
    step.tell(bringer.member().unwrap_or(MemberId::RESIDENT), topic);
}

pub(crate) fn book(step: &mut Step, actor: Actor, new: &NewDelivery) -> Result<Booked, Refusal> {
    let home = step.home();
    home.allow(actor, Right::Look)?;
    home.may_promise()?;
    let (items, offered) = (items(home, actor, new)?, meant(step, &new.slot, home.offered_slots(step.now)));
    let is_retry =
        |booking: &&Booking| offered.contains(&booking.slot) && booking.items == items && booking.by == actor;
    if let Some(booking) = home.deliveries.coming(step.now).map(|(_, booking)| booking).find(is_retry) {
        return Ok(Booked::Made(booking.clone()));
    }
    let slot = match meant(step, &new.slot, home.open_slots(step.now))[..] {
        [slot] => slot,
        [] if offered.is_empty() => return Err(refusal("refuse-unknown-slot")),
        [] if offered.iter().all(|slot| slot.span.start <= step.now) => return Err(refusal("refuse-slot-past")),
        [] => return Err(refusal("refuse-slot-taken")),
        ref several => return Ok(Booked::Which(several.to_vec())),
    };
    let bringer = slot.bringer.member().and_then(|id| home.circle.get(id));
    if let Some(member) = bringer.filter(|member| member.channels.is_empty()) {
        return Err(refusal("drill-unreachable").with("names", &member.name));
    }
    // Only she can let a medicine's name go further than she has shared it.
    if actor != Actor::RESIDENT
        && bringer.is_none_or(|member| !member.medicines)
        && items.iter().any(|name| home.is_medicine(name))
    {
        return Err(refusal("refuse-medicine-delivery"));
    }
    let booking = Booking { slot, items, by: actor };
    if new.confirmed != Some(true) {
        return Ok(Booked::Proposed(booking));
    }
    let id = BookingId(home.deliveries.bookings.last().map_or(0, |(id, ..)| id.0 + 1));
    step.record(Event::Booked { id, booking: booking.clone() });
    step.audit(actor, Action::Changed(Setting::Deliveries));
    ask(step, slot.bringer, Topic::Delivery { booking: id, cancelled: false });
    Ok(Booked::Made(booking))
}

/// Cancels the booking in a slot or, with none named, the only one.
pub(crate) fn cancel(step: &mut Step, actor: Actor, slot: Option<&str>) -> Result<Result<Booking, Vec<Slot>>, Refusal> {
    let home = step.home();
    home.allow(actor, Right::Look)?;
    let mut own: Vec<_> = home
        .deliveries
        .coming(step.now)
        .filter(|(_, booking)| home.is_open_to(actor, booking.by) || booking.slot.bringer == actor)
        .collect();
    own.retain(|(_, booking)| slot.is_none_or(|given| !meant(step, given, vec![booking.slot]).is_empty()));
    let (id, booking) = match own[..] {
        [] => return Err(refusal("refuse-no-delivery")),
        [(id, booking)] => (id, booking.clone()),
        _ => return Ok(Err(own.iter().map(|(_, booking)| booking.slot).collect())),
    };
    step.record(Event::Cancelled { id });
    step.audit(actor, Action::Changed(Setting::Deliveries));
    if booking.slot.bringer == actor {
        step.tell(booking.by.member().unwrap_or(MemberId::RESIDENT), Topic::DeliveryOff { booking: id });
    } else {
        ask(step, booking.slot.bringer, Topic::Delivery { booking: id, cancelled: true });
    }
    Ok(Ok(booking))
}

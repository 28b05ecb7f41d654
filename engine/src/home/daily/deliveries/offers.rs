//! The times that members and shops offer.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Event, Offer, Shop, ShopId};
use crate::{
    base::{Refusal, error::text, ids::is_given_back, refusal},
    home::{
        Step,
        people::{
            audit::{Action, Setting},
            channel::{Channel, ChannelKind},
            circle::LONGEST_NAME,
            rights::{Actor, Right},
        },
        profile::wall_time,
    },
    language::{names, when},
};

const MOST_OFFERS: usize = 50;
const MOST_SHOPS: usize = 100;

/// A weekly time for deliveries.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewOffer {
    /// A time of day, such as 10:00.
    pub start: String,
    pub end: String,
    /// Weekdays, such as monday. Every day if left out.
    #[serde(default)]
    pub days: Vec<String>,
    /// The member or shop that would come. The speaker if left out.
    pub by: Option<String>,
}

/// Only she can add a shop, and that is her consent to its being sent her address and her list.
pub(crate) fn add_shop(
    step: &mut Step,
    actor: Actor,
    name: &str,
    channel: Result<Channel, Refusal>,
) -> Result<Actor, Refusal> {
    step.home().allow(actor, Right::Privacy)?;
    let (shop, shops) = (Shop { name: text(name, LONGEST_NAME)?, channel: channel? }, &step.home().deliveries.shops);
    if !matches!(shop.channel.kind, ChannelKind::Email | ChannelKind::Webhook) {
        return Err(refusal("refuse-shop-channel"));
    }
    let index = shops.iter().position(|old| names::is_same(&old.name, &shop.name)).unwrap_or(shops.len());
    if index >= MOST_SHOPS {
        return Err(refusal("refuse-too-many").with("most", MOST_SHOPS));
    }
    let id = ShopId(index as u16);
    step.record(Event::ShopSaved { id, shop });
    step.audit(actor, Action::Changed(Setting::Deliveries));
    Ok(Actor::Shop(id))
}

/// A helper speaks only for themselves.
fn bringer(step: &Step, actor: Actor, name: Option<&str>) -> Result<Actor, Refusal> {
    let home = step.home();
    home.allow(actor, Right::Look)?;
    let members = home.circle.ladder().map(|(id, member)| (Actor::Member(id), member.name.as_str()));
    let shops =
        home.deliveries.shops.iter().zip(0..).map(|(shop, index)| (Actor::Shop(ShopId(index)), shop.name.as_str()));
    let bringer = match name {
        Some(name) => names::choose(name, members.chain(shops))?,
        None if actor.member().is_some() && actor != Actor::RESIDENT => actor,
        None => return Err(refusal("refuse-who-brings")),
    };
    if bringer != actor {
        home.allow(actor, Right::Arrange)?;
    }
    Ok(bringer)
}

pub(crate) fn offer(step: &mut Step, actor: Actor, new: &NewOffer) -> Result<Offer, Refusal> {
    let bringer = bringer(step, actor, new.by.as_deref())?;
    if matches!(bringer, Actor::Shop(_)) {
        // So that by withdrawing a shop's times she withdraws her consent.
        step.home().allow(actor, Right::Privacy)?;
    }
    let offer =
        Offer { bringer, days: when::weekdays(&new.days)?, start: wall_time(&new.start)?, end: wall_time(&new.end)? };
    let offers = &step.home().deliveries.offers;
    if offer.end <= offer.start {
        return Err(refusal("refuse-slot-order"));
    }
    if offers.contains(&offer) {
        return Ok(offer);
    }
    let shares_a_day = |old: &Offer| {
        old.days.is_empty() || offer.days.is_empty() || old.days.iter().any(|day| offer.days.contains(day))
    };
    if offers
        .iter()
        .any(|old| old.bringer == bringer && old.start < offer.end && offer.start < old.end && shares_a_day(old))
    {
        return Err(refusal("refuse-offer-overlap"));
    }
    if offers.len() >= MOST_OFFERS {
        return Err(refusal("refuse-too-many").with("most", MOST_OFFERS));
    }
    step.record(Event::Offered(offer.clone()));
    step.audit(actor, Action::Changed(Setting::Deliveries));
    Ok(offer)
}

/// Ends all of one bringer's offers. What is booked stands.
pub(crate) fn withdraw(step: &mut Step, actor: Actor, name: Option<&str>) -> Result<Actor, Refusal> {
    let bringer = bringer(step, actor, name)?;
    step.record(Event::Withdrawn { bringer });
    step.audit(actor, Action::Changed(Setting::Deliveries));
    Ok(bringer)
}

/// Ends the one offer with this id.
pub(crate) fn withdraw_one(step: &mut Step, actor: Actor, id: &str) -> Result<Offer, Refusal> {
    let home = step.home();
    home.allow(actor, Right::Look)?;
    let offer =
        home.offers().find(|offer| is_given_back(&offer.id(), id)).ok_or(refusal("refuse-other-offer"))?.clone();
    if offer.bringer != actor {
        home.allow(actor, Right::Arrange)?;
    }
    step.record(Event::OneWithdrawn(offer.clone()));
    step.audit(actor, Action::Changed(Setting::Deliveries));
    Ok(offer)
}

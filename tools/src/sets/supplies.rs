//! What is running out, and having it brought.

use porchlight_engine::{Channel, NewDelivery, NewOffer};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Effect, Nothing, Tool, tool};

#[derive(Deserialize, JsonSchema)]
struct Where {
    /// A town, with its region or country after a comma if need be. The home's town if left out.
    place: Option<String>,
    /// Such as tomorrow, Friday or 2027-03-01. Today if left out.
    date: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Booked {
    /// Its slot's id, or its day. Not needed if there is only one.
    slot: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Bringer {
    /// The member or shop. The speaker if left out.
    by: Option<String>,
    /// To end one time and keep the rest, its id, from find_upcoming_slots.
    offer: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Shop {
    name: String,
    /// Its email address or webhook.
    channel: Channel,
}

pub(crate) fn tools() -> Vec<Tool> {
    vec![
        tool(
            "check_inventory",
            "What is low",
            Effect::Reads,
            "Lists what is at or below its threshold, with the days left of each medicine. For \"what is running out\".",
            |access, Nothing {}| async move { access.low_stock().await },
        ),
        tool(
            "check_weather",
            "Weather for a delivery",
            Effect::Reads,
            "Gives the forecast for a place and day, up to 15 days ahead, and says whether it is a safe day for a delivery.",
            |access, Where { place, date }| async move { access.weather(place.as_deref(), date.as_deref()).await },
        ),
        tool(
            "find_upcoming_slots",
            "Delivery slots",
            Effect::Reads,
            "Lists every open delivery slot of the next seven days, and what is booked. One call is enough.",
            |access, Nothing {}| async move { access.slots().await },
        )
        .for_copying(),
        tool(
            "book_delivery",
            "Book a delivery",
            Effect::Acts,
            "Asks a member or a shop to bring things in a slot. Call it first without confirmed, and read the result back. It places no order, and pays for nothing.",
            |access, new: NewDelivery| async move { access.book_delivery(&new).await },
        ),
        tool(
            "cancel_delivery",
            "Cancel a delivery",
            Effect::Destroys,
            "Cancels a booking, and tells whoever was to bring it.",
            |access, Booked { slot }| async move { access.cancel_delivery(slot.as_deref()).await },
        ),
        tool(
            "offer_delivery_times",
            "Offer delivery times",
            Effect::Sets,
            "Sets a weekly time at which a member or a shop can bring things. For \"I can drop things off on Mondays from 2 to 4 pm\".",
            |access, new: NewOffer| async move { access.offer_delivery_times(&new).await },
        ),
        tool(
            "withdraw_delivery_times",
            "Withdraw delivery times",
            Effect::Destroys,
            "Ends the times that a member or a shop offers. What is booked stands.",
            |access, Bringer { by, offer }| async move {
                match offer {
                    Some(id) => access.withdraw_offer(&id).await,
                    None => access.withdraw_delivery_times(by.as_deref()).await,
                }
            },
        ),
        tool(
            "add_shop",
            "Add a shop",
            Effect::Sets,
            "The resident names a shop that may be sent her name, her address and the items of a booking.",
            |access, Shop { name, channel }| async move { access.add_shop(&name, &channel).await },
        )
        .for_copying(),
    ]
}

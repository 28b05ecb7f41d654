//! Setting a home up: its settings, sensors, circle and channels.

use porchlight_engine::{
    Channel, ChannelKind, Error, HomeChange, MemberChange, NewMember, SensorSetup, TemperatureLimits,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Effect, Nothing, Tool, tool};

#[derive(Deserialize, JsonSchema)]
struct Whom {
    /// A member's name.
    member: String,
}

#[derive(Deserialize, JsonSchema)]
struct Which {
    /// The sensor, by name.
    sensor: String,
}

#[derive(Deserialize, JsonSchema)]
struct Invite {
    /// A member's name.
    member: String,
    /// True only for someone who has joined and can no longer sign in. The code then replaces their sign-in, and they and the resident are told.
    replace: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct Order {
    /// Names, with the first to be contacted first.
    members: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Reach {
    /// In the order in which to try them. They replace the earlier ones.
    channels: Vec<Channel>,
    /// Whose they are. The speaker's own if left out.
    member: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct OneMore {
    channel: Channel,
    /// Whose it is. The speaker's own if left out.
    member: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct OneFewer {
    /// The one channel to remove, as list_members gives it.
    id: Option<String>,
    /// With no id, all of this kind are removed.
    kind: Option<ChannelKind>,
    /// Whose it is. The speaker's own if left out.
    member: Option<String>,
}

pub(crate) fn tools() -> Vec<Tool> {
    vec![
        tool(
            "get_home_settings",
            "Settings",
            Effect::Reads,
            "Gives the home's settings, what is kept and for how long, and how often each sensitivity would have asked in the last weeks.",
            |access, Nothing {}| async move { access.settings().await },
        ),
        tool(
            "change_home_settings",
            "Change settings",
            Effect::Sets,
            "Changes the settings that are given, and leaves the rest. For \"ask me less often\", \"I have a cat\", \"I get up at eight\", \
             \"my sister is staying until Sunday\", \"I have moved house\".",
            |access, change: HomeChange| async move { access.change_home(&change).await },
        ),
        tool(
            "place_sensor",
            "Place a sensor",
            Effect::Sets,
            "Says which room a sensor is in, renames it, or says what it really is: her help button, a bed mat, a radar, \
             a kettle, out of a pet's reach, or the lamp that draws her attention.",
            |access, setup: SensorSetup| async move { access.set_up_sensor(&setup).await },
        ),
        tool(
            "test_sensor",
            "Test a sensor",
            Effect::Acts,
            "Lets one button, alarm or sensor be tried for two minutes without raising an alert, or flashes a lamp. \
             Never call it when someone needs help. For \"test my pendant\".",
            |access, Which { sensor }| async move { access.test_sensor(&sensor).await },
        ),
        tool(
            "set_temperature_limits",
            "Cold and heat",
            Effect::Sets,
            "Changes the temperatures past which the resident is told or asked about a cold or hot home.",
            |access, limits: TemperatureLimits| async move { access.set_temperature_limits(&limits).await },
        ),
        tool("list_members", "The circle", Effect::Reads, "Lists the family and helpers, in the order in which they are contacted.", |access, Nothing {}| async move {
            access.circle().await
        }),
        tool("add_member", "Add a member", Effect::Acts, "Adds a family member or helper to the circle.", |access, new: NewMember| async move {
            access.add_member(&new).await
        }),
        tool(
            "invite_member",
            "Invite a member",
            Effect::Acts,
            "Makes a single-use code with which a member signs in, or the resident takes charge of her home. Show the code; do not speak it.",
            |access, Invite { member, replace }| async move {
                if replace == Some(true) { access.replace_sign_in(&member).await } else { access.invite(&member).await }
            },
        )
        .for_copying(),
        tool(
            "change_member",
            "Change a member",
            Effect::Sets,
            "Changes someone's name, language or time zone, whether they hold a key or get the daily all-is-well note, \
             when they are away or on duty, or whether they run the home for the resident.",
            |access, change: MemberChange| async move { access.change_part(&change).await },
        ),
        tool(
            "remove_member",
            "Remove a member",
            Effect::Destroys,
            "Takes someone out of the circle at once. They see and hear nothing more. Ask for a clear yes first.",
            |access, Whom { member }| async move { access.remove_member(&member).await },
        ),
        tool("set_contact_order", "Order of contacts", Effect::Sets, "Sets who is alerted first, and who next. For \"call Anna first\".", |access, Order { members }| async move {
            access.order_contacts(&members).await
        }),
        tool(
            "set_channels",
            "How to be reached",
            Effect::Sets,
            "Sets how a person is reached: by call, text, ntfy, email, webhook, Echo or voice satellite.",
            |access, Reach { channels, member }| async move { access.set_channels(member.as_deref(), &channels).await },
        )
        .for_copying(),
        tool("add_channel", "Add a way to be reached", Effect::Acts, "Adds one more way of reaching a person, to be tried after the others.", |access, OneMore { channel, member }| async move { access.add_channel(member.as_deref(), &channel).await }).for_copying(),
        tool(
            "remove_channel",
            "Remove a way to be reached",
            Effect::Destroys,
            "Stops reaching a person by one channel, or by all of one kind. Removing a screen unpairs it.",
            |access, OneFewer { id, kind, member }| async move {
                match (id, kind) {
                    (Some(id), _) => access.remove_channel_by_id(member.as_deref(), &id).await,
                    (None, Some(kind)) => access.remove_channel(member.as_deref(), kind).await,
                    (None, None) => Err(Error::Refused("Which channel? Give its id, or its kind.".into())),
                }
            },
        ),
        tool("pair_screen", "Pair a kitchen screen", Effect::Acts, "Makes a code that turns a tablet into the resident's kitchen screen. Show the code; do not speak it.", |access, Nothing {}| async move { access.offer_pairing().await }).for_copying(),
        tool("start_drill", "Start a drill", Effect::Acts, "Sends a labelled test to everyone by every channel. For \"test the alerts\".", |access, Nothing {}| async move {
            access.start_drill().await
        }),
        tool("get_drill_report", "Drill report", Effect::Reads, "Says which messages of the last drill arrived.", |access, Nothing {}| async move {
            access.drill().await
        }),
]
}

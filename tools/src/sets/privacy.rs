//! What the resident controls.

use porchlight_engine::{Error, Level, NewPause};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Effect, Nothing, Tool, tool};

#[derive(Deserialize, JsonSchema)]
struct Whom {
    /// A member's name. Everyone if left out.
    member: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Share {
    /// essentials: whether all is well, and alerts. rhythm: also daily times. rooms: also which room.
    level: Option<Level>,
    /// Whether medicines are shared.
    medicines: Option<bool>,
    /// Whether her emergency card is shared. Until she says, it goes with her medicines.
    emergency_card: Option<bool>,
    /// A member's name. Everyone if left out.
    member: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Quiet {
    /// A time of day, such as 22:00.
    start: Option<String>,
    /// A time of day, such as 07:00.
    end: Option<String>,
    /// True to have no quiet hours.
    off: Option<bool>,
    /// Whose they are: a member gives their own name. The resident's if left out.
    member: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Homecoming {
    /// The id of the question that the speaker means, from get_wellbeing_status. The one that is waiting if left out.
    homecoming: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Resume {
    /// The id of the pause that the speaker means, from get_wellbeing_status. The current one if left out.
    pause: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Page {
    /// The next_page of an earlier result, for older entries.
    page: Option<String>,
    /// About how many entries, from 1 to 200. 20 if left out.
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
struct BackIn {
    /// From 5 to 720. 60 if left out.
    minutes: Option<f64>,
}

#[derive(Deserialize, JsonSchema)]
struct Consent {
    /// False ends every Telegram chat in her circle.
    allowed: bool,
}

#[derive(Deserialize, JsonSchema)]
struct Erase {
    /// True only once the resident has heard what will happen, and has said yes.
    confirmed: Option<bool>,
}

pub(crate) fn tools() -> Vec<Tool> {
    vec![
        tool(
            "what_family_sees",
            "What others see",
            Effect::Reads,
            "Tells the resident the very words that each member would get about her right now. For \"what can my family see\".",
            |access, Whom { member }| async move { access.what_family_sees(member.as_deref()).await },
        ),
        tool(
            "set_sharing",
            "Choose what to share",
            Effect::Sets,
            "The resident chooses how much one member, or everyone, sees. For \"share less\", \"let Anna see my routine\".",
            |access, Share { level, medicines, emergency_card, member }| async move {
                access.share(member.as_deref(), level, medicines, emergency_card).await
            },
        ),
        tool(
            "allow_telegram",
            "Messages on Telegram",
            Effect::Acts,
            "The resident gives or ends her consent to messages about her on Telegram, whose company could read them. \
             For \"allow Telegram\", \"stop Telegram\".",
            |access, Consent { allowed }| async move { access.allow_chats(allowed).await },
        ),
        tool(
            "set_quiet_hours",
            "Quiet hours",
            Effect::Sets,
            "Sets the daily hours in which routine questions and notices wait. Urgent ones still come. For \"don't disturb me before nine\".",
            |access, Quiet { start, end, off, member }| async move {
                let hours = start.as_deref().zip(end.as_deref());
                if hours.is_some() == off.unwrap_or(false) {
                    return Err(Error::Refused(
                        "When should quiet hours start and end? Or say to turn them off.".into(),
                    ));
                }
                access.set_quiet_hours(member.as_deref(), hours).await
            },
        ),
        tool(
            "pause_watch",
            "Pause",
            Effect::Acts,
            "Stops check-ins for a while. Family sees that cover is off, and a call for help still goes out. For \"I'm away until Sunday\", \"she is in hospital\".",
            |access, new: NewPause| async move { access.pause_watch(&new).await },
        ),
        tool(
            "expect_back",
            "Stepping out",
            Effect::Sets,
            "The resident is stepping out for a while. She is asked how she is if she has not come in by then. For \"I'm going into the garden\".",
            |access, BackIn { minutes }| async move { access.expect_back(minutes).await },
        ),
        tool(
            "keep_paused",
            "It is someone else",
            Effect::Acts,
            "Answers \"Is she home?\" during a pause: whoever came in is not the resident, so the watch stays paused. \
             For \"it's someone else\", \"that was the neighbour\".",
            |access, Homecoming { homecoming }| async move { access.keep_paused_for(homecoming.as_deref()).await },
        ),
        tool(
            "resume_watch",
            "Resume",
            Effect::Acts,
            "Ends a pause early. For \"I'm back\", \"start watching again\".",
            |access, Resume { pause }| async move { access.resume_from(pause.as_deref()).await },
        ),
        tool(
            "get_audit_log",
            "Who has looked",
            Effect::Reads,
            "Tells the resident who saw or changed what, and what was sent to whom, newest first. For \"who has checked on me\".",
            |access, Page { page, limit }| async move { access.audit_log(page.as_deref(), limit).await },
        ),
        tool(
            "erase_my_data",
            "Erase everything",
            Effect::Destroys,
            "Erases all that is kept about the resident, and ends her cover. Call it first without confirmed, and read the result to her. \
             For \"delete my data\", \"forget me\".",
            |access, Erase { confirmed }| async move { access.erase(confirmed.unwrap_or(false)).await },
        ),
        tool(
            "cancel_erasure",
            "Keep my data",
            Effect::Acts,
            "Calls off an erasure within its 24 hours, and starts watching again. For \"don't delete my data\".",
            |access, Nothing {}| async move { access.cancel_erasure().await },
        ),
    ]
}

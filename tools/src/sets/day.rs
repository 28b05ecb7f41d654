//! Appointments, reminders, the journal and her people.

use porchlight_engine::{
    Access, Disclosure, Error, NewJournalEntry, NewPlan, PlanKind, PlanList, Repeat, WhichPlan, views::Done,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Effect, Nothing, Tool, tool};

#[derive(Deserialize, JsonSchema)]
struct Day {
    /// Such as tomorrow, Friday or 2027-03-01. Today if left out.
    day: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Reminder {
    /// What to remind her of, such as "water the plants".
    title: String,
    /// As it was said, such as "tomorrow at 4", "in 20 minutes" or "every Monday at 9 am".
    when: String,
    repeat: Option<Repeat>,
}

#[derive(Deserialize, JsonSchema)]
struct Move {
    /// Its title, or some words of it.
    title: String,
    /// The new day, time or both.
    to: String,
    /// Its present day. The next one if left out.
    day: Option<String>,
    /// True for every date of one that repeats.
    all: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct Import {
    /// The text of an iCalendar file.
    ics: Option<String>,
    /// Or its address, on a host that the server's operator allows.
    url: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Share {
    /// True to end the feed.
    off: Option<bool>,
}

async fn shift(access: Access, list: PlanList, Move { title, to, day, all }: Move) -> Result<Disclosure<Done>, Error> {
    access.move_plan(list, &WhichPlan { title, day, all }, &to).await
}

#[derive(Deserialize, JsonSchema)]
struct Whom {
    /// A member's name. The first of her family if left out.
    member: Option<String>,
}

pub(crate) fn tools() -> Vec<Tool> {
    use PlanList::{Appointments, Reminders};
    vec![
        tool("get_day_briefing", "The day", Effect::Reads, "Gives a day's appointments, doses, reminders and expected visitors. For \"what's on today\", \"good morning\".", |access, Day { day }| async move { access.briefing(day.as_deref()).await }),
        tool("add_appointment", "Add an appointment", Effect::Sets, "Adds an appointment, or an expected visitor such as an aide. For \"dentist tomorrow at 4\", \"Joy comes every Monday at 9\".", |access, new: NewPlan| async move { access.add_plan(&new).await }),
        tool("list_appointments", "Appointments", Effect::Reads, "Lists coming appointments and visits. For \"when is the dentist\".", |access, Nothing {}| async move { access.appointments().await }),
        tool("complete_appointment", "Complete an appointment", Effect::Acts, "Marks an appointment or a visit as done.", |access, which: WhichPlan| async move { access.complete_plan(Appointments, &which).await }),
        tool("move_appointment", "Move an appointment", Effect::Acts, "Moves an appointment or a visit to another day or time.", |access, given| shift(access, Appointments, given)),
        tool("cancel_appointment", "Cancel an appointment", Effect::Destroys, "Takes an appointment or a visit out of her day. It tells nobody outside.", |access, which: WhichPlan| async move { access.cancel_plan(Appointments, &which).await }),
        tool("add_reminder", "Add a reminder", Effect::Sets, "Has Porchlight remind the resident of something, outside her quiet hours. For \"remind me to call Anna at 5\".", |access, Reminder { title, when, repeat }| async move { access.add_plan(&NewPlan { title, when, repeat, kind: Some(PlanKind::Reminder), ..NewPlan::default() }).await }),
        tool("list_reminders", "Reminders", Effect::Reads, "Lists the reminders that are not done.", |access, Nothing {}| async move { access.reminders().await }),
        tool("complete_reminder", "Complete a reminder", Effect::Acts, "Marks a reminder as done.", |access, which: WhichPlan| async move { access.complete_plan(Reminders, &which).await }),
        tool("move_reminder", "Move a reminder", Effect::Acts, "Moves a reminder to another day or time.", |access, given| shift(access, Reminders, given)),
        tool("cancel_reminder", "Cancel a reminder", Effect::Destroys, "Takes a reminder out of her day.", |access, which: WhichPlan| async move { access.cancel_plan(Reminders, &which).await }),
        tool("who_visited", "Who has been in", Effect::Reads, "Says who has been in, from the journal, and when the doorbell rang or a door opened. For \"has anyone been in today\".", |access, Day { day }| async move { access.visitors(day.as_deref()).await }),
        tool("log_journal", "Write in the journal", Effect::Acts, "Notes a visit, a call or anything else. For \"Joy came by\", \"note that the boiler is noisy\".", |access, new: NewJournalEntry| async move { access.write_journal(&new).await }),
        tool("read_journal", "The journal", Effect::Reads, "Gives the latest visits, calls and notes.", |access, Nothing {}| async move { access.journal().await }),
        tool("who_can_help", "Who can help", Effect::Reads, "Lists her people and how to reach them. It contacts nobody: for that, use request_help.", |access, Nothing {}| async move { access.helpers().await }),
        tool("ask_to_call", "Ask someone to ring", Effect::Acts, "The resident asks a member to ring her, outside their quiet hours. For \"call Anna\". It raises no alert: for that, use request_help.", |access, Whom { member }| async move { access.ask_to_call(member.as_deref()).await }),
        tool("import_calendar", "Import a calendar", Effect::Acts, "Adds the coming year's appointments from an iCalendar file or address. Doing it again brings them up to date.", |access, Import { ics, url }| async move { access.import_calendar(ics.as_deref(), url.as_deref()).await }),
        tool("share_calendar", "Calendar feed", Effect::Acts, "The resident makes a private address at which a calendar app can read her appointments, or ends it. Show the address; do not speak it.", |access, Share { off }| async move { access.share_calendar(off != Some(true)).await }).for_copying(),
    ]
}

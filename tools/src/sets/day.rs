//! Appointments, reminders, the journal and her people.

use porchlight_engine::{
    Access, Disclosure, Error, NewJournalEntry, NewPlan, PlanChange, PlanKind, PlanList, Repeat, WhichPlan,
    views::{Done, Planned},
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

// `NewPlan` and `WhichPlan` are released whole, and flattening them would hide which argument has the wrong type.
#[derive(Deserialize, JsonSchema)]
struct Appointment {
    /// What it is, or who is coming.
    title: String,
    /// As it was said, such as "tomorrow at 4" or "every Monday and Thursday at 9 am", or 2027-03-01 16:00.
    when: String,
    /// A visit is someone coming in; at_home is a call or the like. If left out it goes by the title, or else is outing.
    kind: Option<PlanKind>,
    /// How long it lasts. 60 if left out.
    minutes: Option<u16>,
    place: Option<String>,
    repeat: Option<Repeat>,
    /// True to add nothing, and ask, if the kind is left out and the title does not show it.
    ask_first: Option<bool>,
}

/// Declares the arguments that say which plan is meant, and any more.
macro_rules! of_a_plan {
    ($name:ident { $($more:tt)* }) => {
        #[derive(Deserialize, JsonSchema)]
        struct $name {
            /// Its title, or some words of it.
            title: String,
            /// Its present day, or its day and time. The next one if left out.
            day: Option<String>,
            /// True for that date and every later one of a series.
            all: Option<bool>,
            /// Its id, from a list. Then no other is changed.
            id: Option<String>,
            $($more)*
        }

        impl $name {
            async fn change(&self, access: Access, list: PlanList, change: PlanChange<'_>) -> Result<Disclosure<Done>, Error> {
                let which = WhichPlan { title: self.title.clone(), day: self.day.clone(), all: self.all };
                access.change_plan(list, &which, self.id.as_deref(), change).await
            }
        }
    };
}

of_a_plan!(Which {});
of_a_plan!(Move {
    /// The new day, time or both.
    to: String,
});
of_a_plan!(Edit {
    new_title: Option<String>,
    /// Whether she goes out for it, someone comes in, or neither.
    kind: Option<PlanKind>,
    /// Empty for none.
    place: Option<String>,
    /// How long it lasts.
    minutes: Option<u16>,
});

#[derive(Deserialize, JsonSchema)]
struct Calendar {
    /// Its name, or its id from list_appointments. Not needed if there is only one.
    calendar: Option<String>,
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

async fn add(access: Access, given: Appointment) -> Result<Disclosure<Planned>, Error> {
    let Appointment { title, when, kind, minutes, place, repeat, ask_first } = given;
    access.add_appointment(&NewPlan { title, when, kind, minutes, place, repeat }, ask_first == Some(true)).await
}

async fn edit(access: Access, given: Edit) -> Result<Disclosure<Done>, Error> {
    let Edit { new_title, kind, place, minutes, .. } = &given;
    let change =
        PlanChange::Edit { title: new_title.as_deref(), kind: *kind, place: place.as_deref(), minutes: *minutes };
    given.change(access, PlanList::Appointments, change).await
}

#[derive(Deserialize, JsonSchema)]
struct Whom {
    /// A member's name. The first of her family if left out.
    member: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Written {
    #[serde(flatten)]
    entry: NewJournalEntry,
    /// True to share it with the whole circle, helpers included. She and her family are told of it.
    shared: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
struct Hello {
    /// In the speaker's words, in up to 280 characters.
    text: String,
}

pub(crate) fn tools() -> Vec<Tool> {
    use PlanList::{Appointments, Reminders};
    vec![
        tool("get_day_briefing", "The day", Effect::Reads, "Gives a day's appointments, doses, reminders and expected visitors. For \"what's on today\", \"good morning\".", |access, Day { day }| async move { access.briefing(day.as_deref()).await }),
        tool("add_appointment", "Add an appointment", Effect::Sets, "Adds an appointment, or an expected visitor such as an aide. For \"dentist tomorrow at 4\", \"Joy comes every Monday at 9\".", add),
        tool("list_appointments", "Appointments", Effect::Reads, "Lists coming appointments and visits. For \"when is the dentist\".", |access, Nothing {}| async move { access.appointments().await }),
        tool("complete_appointment", "Complete an appointment", Effect::Acts, "Marks an appointment or a visit as done.", |access, which: Which| async move { which.change(access, Appointments, PlanChange::Complete).await }),
        tool("move_appointment", "Move an appointment", Effect::Acts, "Moves an appointment or a visit to another day or time.", |access, given: Move| async move { given.change(access, Appointments, PlanChange::Move(&given.to)).await }),
        tool("change_appointment", "Change an appointment", Effect::Sets, "Changes the title, kind, place or length of an appointment or a visit. For \"the cleaner is a visit\".", edit),
        tool("cancel_appointment", "Cancel an appointment", Effect::Destroys, "Takes an appointment or a visit out of her day. It tells nobody outside.", |access, which: Which| async move { which.change(access, Appointments, PlanChange::Cancel).await }),
        tool("add_reminder", "Add a reminder", Effect::Sets, "Has Porchlight remind the resident of something, outside her quiet hours. For \"remind me to call Anna at 5\".", |access, Reminder { title, when, repeat }| async move { access.add_plan(&NewPlan { title, when, repeat, kind: Some(PlanKind::Reminder), ..NewPlan::default() }).await }),
        tool("list_reminders", "Reminders", Effect::Reads, "Lists the reminders that are not done.", |access, Nothing {}| async move { access.reminders().await }),
        tool("complete_reminder", "Complete a reminder", Effect::Acts, "Marks a reminder as done.", |access, which: Which| async move { which.change(access, Reminders, PlanChange::Complete).await }),
        tool("move_reminder", "Move a reminder", Effect::Acts, "Moves a reminder to another day or time.", |access, given: Move| async move { given.change(access, Reminders, PlanChange::Move(&given.to)).await }),
        tool("cancel_reminder", "Cancel a reminder", Effect::Destroys, "Takes a reminder out of her day.", |access, which: Which| async move { which.change(access, Reminders, PlanChange::Cancel).await }),
        tool("who_visited", "Who has been in", Effect::Reads, "Says who has been in, from the journal, and when the doorbell rang or a door opened. For \"has anyone been in today\".", |access, Day { day }| async move { access.visitors(day.as_deref()).await }),
        tool("log_journal", "Write in the journal", Effect::Acts, "Notes a visit, a call or anything else. For \"Joy came by\", \"note that the boiler is noisy\".", |access, Written { entry, shared }| async move { access.write_journal_for(&entry, shared == Some(true)).await }),
        tool("say_hello", "Say hello", Effect::Acts, "Sends a short message to the resident's kitchen screen, which reads it aloud. She can answer with a tap. For \"tell Mom I love her\".", |access, Hello { text }| async move { access.say_hello(&text).await }),
        tool("read_journal", "The journal", Effect::Reads, "Gives the latest visits, calls and notes.", |access, Nothing {}| async move { access.journal().await }),
        tool("who_can_help", "Who can help", Effect::Reads, "Lists her people and how to reach them. It contacts nobody: for that, use request_help.", |access, Nothing {}| async move { access.helpers().await }),
        tool("ask_to_call", "Ask someone to ring", Effect::Acts, "The resident asks a member to ring her, outside their quiet hours. For \"call Anna\". It raises no alert: for that, use request_help.", |access, Whom { member }| async move { access.ask_to_call(member.as_deref()).await }),
        tool("import_calendar", "Import a calendar", Effect::Acts, "Adds two years of appointments from an iCalendar file, or brings them up to date. An address is then fetched again by itself.", |access, Import { ics, url }| async move { access.import_calendar(ics.as_deref(), url.as_deref()).await }),
        tool("remove_calendar", "Remove a calendar", Effect::Destroys, "Stops fetching a calendar's address, and takes its coming appointments out.", |access, Calendar { calendar }| async move { access.remove_calendar(calendar.as_deref()).await }),
        tool("share_calendar", "Calendar feed", Effect::Acts, "The resident makes a private address at which a calendar app can read her appointments, or ends it. Show the address; do not speak it.", |access, Share { off }| async move { access.share_calendar(off != Some(true)).await }).for_copying(),
    ]
}

//! All that a message can be about. The names are a stored format.

use serde::{Deserialize, Serialize};
use time::Date;

use super::{
    daily::{
        agenda::PlanId,
        deliveries::BookingId,
        journal,
        medicines::{MedicineId, Slot},
    },
    long_view::{Finding, drift::Drift},
    people::{
        channel::{Channel, ChannelId, ChannelKind},
        circle::MemberId,
        rights::Actor,
    },
    reply,
    safety::{alerts::AlertId, check_in::CheckInId, climate::Spell, hazards::Hazard},
    sensing::{cover::Trouble, missed::BoxTrouble, sensors::SensorId},
};
use crate::base::{PersonId, Span, Timestamp};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Topic {
    Ask {
        check_in: CheckInId,
        ask: u8,
    },
    /// `again` if this member has been sent it before.
    Alert {
        alert: AlertId,
        again: bool,
    },
    /// To her, when her circle is alerted.
    CircleAlerted {
        alert: AlertId,
    },
    /// To her, when the alert has got through to nobody.
    NobodyReached {
        alert: AlertId,
    },
    Acknowledged {
        alert: AlertId,
        by: Actor,
    },
    MovingAgain {
        alert: AlertId,
    },
    AlertEnded {
        alert: AlertId,
    },
    Unwell,
    /// To her, when `Unwell` did not get through to this member.
    UnwellUnsent {
        member: MemberId,
    },
    Blind {
        since: Timestamp,
    },
    SeeingAgain,
    SensorTrouble {
        sensor: SensorId,
        trouble: Trouble,
    },
    Hazard {
        sensor: SensorId,
        hazard: Hazard,
    },
    Climate(Spell),
    /// To her, when someone else tries a device that guards her.
    SensorInTest {
        sensor: SensorId,
        by: Actor,
    },
    /// To whoever tried it.
    SensorTested {
        sensor: SensorId,
        is_heard: bool,
    },
    ChannelFailing {
        member: MemberId,
        kind: ChannelKind,
        #[serde(default)]
        channel: Option<ChannelId>,
    },
    Paused {
        by: Actor,
        until: Timestamp,
    },
    Resumed {
        by: Actor,
    },
    BackDuringPause,
    /// To family, when someone comes into the empty house during a pause.
    IsSheHome {
        homecoming: u32,
    },
    Drift(Vec<Drift>),
    DosesDue(Vec<Slot>),
    /// After `Unwell`.
    Better,
    ScreenUnpaired,
    /// To one caregiver or, if she shares her medicines with nobody, to her.
    DosesMissed(Vec<Slot>),
    ExtraDose {
        medicine: MedicineId,
        at: Timestamp,
    },
    /// To those who were told of it.
    ExtraUndone {
        medicine: MedicineId,
        at: Timestamp,
    },
    Reminder {
        plan: PlanId,
        date: Date,
    },
    NoVisitor {
        plan: PlanId,
        date: Date,
    },
    /// To whoever added it.
    CalendarFailing {
        calendar: u32,
    },
    /// Its calendar has moved what was changed here.
    PlanOverruled {
        plan: PlanId,
    },
    RunningLow(Vec<String>),
    /// To whoever is to bring it.
    Delivery {
        booking: BookingId,
        cancelled: bool,
    },
    /// To whoever booked it, when its bringer has called it off.
    DeliveryOff {
        booking: BookingId,
    },
    /// To whoever booked it, when its bringer could not be told.
    DeliveryUnsent {
        booking: BookingId,
    },
    DailyNote,
    Drill {
        drill: u32,
    },
    DrillReport,
    MemberJoined {
        member: MemberId,
    },
    MemberLeft {
        member: MemberId,
    },
    SignInReplaced {
        member: MemberId,
        can_wait: bool,
    },
    /// To someone who has forgotten their password. The code goes in the letter's link, and so stays out of her log.
    NewPassword {
        person: PersonId,
        code: String,
    },
    PasswordChanged,
    /// Their invitations ended when she took charge.
    InvitesEnded(Vec<MemberId>),
    /// Their invitations went with whoever gave them.
    InvitesWithdrawn(Vec<MemberId>),
    KeyGiven {
        member: MemberId,
        by: Actor,
    },
    ErasureRequested {
        at: Timestamp,
    },
    ErasureCancelled,
    Erased,
    Reply(Box<reply::Owed>),
    /// To her, when someone wants a chat and she has not agreed to any.
    MayChat {
        ask: u32,
        by: Actor,
    },
    /// To whoever wanted it.
    ChatsDecided {
        is_allowed: bool,
    },
    /// The last words in a chat that is no longer a channel.
    ChatEnded(ChannelId, Channel),
    /// She would like its reader to ring her.
    CallWanted,
    /// To her, when that could not be sent.
    CallUnasked {
        member: MemberId,
    },
    /// What she hears when she rings in, with the doses that are due. It is never sent.
    Rang(Vec<Slot>),
    /// A day before it does.
    PauseEnding {
        until: Timestamp,
    },
    /// Whoever came in during a pause with no end has gone out again.
    LeftAgain,
    /// With no end, they have gone.
    Guests {
        until: Option<Timestamp>,
    },
    Moved,
    /// To her.
    DoorOpen {
        sensor: SensorId,
        since: Timestamp,
    },
    Sudden(Vec<Finding>),
    Manager {
        member: MemberId,
        is_manager: bool,
    },
    /// To her, when a manager has added someone.
    MemberAdded {
        member: MemberId,
        by: Actor,
    },
    /// To her, by the channels that she had before a manager changed them.
    NewChannels {
        change: u32,
    },
    /// To that manager.
    ChannelsRefused,
    /// That member's time away, or on duty, has changed.
    Rota {
        member: MemberId,
    },
    /// A journal entry that was shared.
    Note(journal::Entry),
    /// To her.
    CardChanged {
        by: Actor,
    },
    /// It is asked in reply to whoever has reached her, and is never sent.
    WhatHappened {
        alert: AlertId,
    },
    Hello {
        number: u32,
    },
    /// To whoever said hello.
    Thanked,
    /// The server was down.
    Unwatched(Span),
    RecordsLost {
        missing: Span,
        has_unknown_doses: bool,
    },
    BoxTrouble(BoxTrouble),
}

//! What must hold across the whole incident table.

use crate::home::incident::{Move, Open, Trigger, Urgency, Watch, table};

const WATCHES: [Watch; 3] = [Watch::On, Watch::Paused, Watch::Away];
const OPENS: [Open; 5] = [Open::Nothing, Open::Question, Open::Alert, Open::Taken, Open::Both];

fn cells(trigger: Trigger) -> impl Iterator<Item = (Watch, Open, Move)> {
    WATCHES.into_iter().flat_map(move |watch| OPENS.map(|open| (watch, open, table(trigger, watch, open))))
}

#[test]
fn a_call_for_help_goes_out_urgently_in_every_cell_and_as_one_alert() {
    for (watch, open, decided) in cells(Trigger::Help).chain(cells(Trigger::RaisedByMember)) {
        let has_alert = !matches!(open, Open::Nothing | Open::Question);
        let wanted = if has_alert { Move::Resend(Urgency::Urgent) } else { Move::Alert(Urgency::Urgent) };
        assert_eq!(decided, wanted, "{watch:?} {open:?}");
    }
}

#[test]
fn nothing_that_the_sensors_show_alerts_anyone_before_she_is_asked() {
    for trigger in [Trigger::Stillness, Trigger::NightDoor, Trigger::FollowUp, Trigger::Unwell] {
        for (watch, open, decided) in cells(trigger) {
            let only_asks = matches!(decided, Move::Wait | Move::Ask(_) | Move::AskAnew(_) | Move::Offer);
            assert!(only_asks, "{trigger:?} {watch:?} {open:?}");
        }
    }
}

#[test]
fn no_question_opens_over_another_and_no_pause_holds_back_a_promised_one() {
    for trigger in [Trigger::Stillness, Trigger::NightDoor, Trigger::FollowUp, Trigger::MissedDoseAbed] {
        let mut asking = cells(trigger).filter(|(_, open, _)| matches!(open, Open::Question | Open::Both));
        assert!(asking.all(|(.., decided)| decided == Move::Wait), "{trigger:?}");
    }
    let mut free = cells(Trigger::FollowUp).filter(|(_, open, _)| !matches!(open, Open::Question | Open::Both));
    assert!(free.all(|(.., decided)| matches!(decided, Move::Ask(_))));
}

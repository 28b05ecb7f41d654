//! Days on which something happens.

use time::Date;

use crate::{Device, Event, Household, Kind, routine::HOUR};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenario {
    OrdinaryDay,
    /// She gets up at about 11:30.
    SleptIn,
    /// She does not get up.
    NoAnswer,
    /// She gets up, and stops moving in the kitchen.
    Fall,
    /// At 02:10 she goes out, and does not come back.
    NightDoor,
    /// The kitchen sensor goes offline before she is up.
    DeadBattery,
    /// To the sensors, an ordinary day.
    MissedDose,
}

impl Scenario {
    pub const ALL: [Self; 7] = [
        Self::OrdinaryDay,
        Self::SleptIn,
        Self::NoAnswer,
        Self::Fall,
        Self::NightDoor,
        Self::DeadBattery,
        Self::MissedDose,
    ];

    pub fn name(self) -> &'static str {
        ["ordinary-day", "slept-in", "no-answer", "fall", "night-door", "dead-battery", "missed-dose"][self as usize]
    }

    /// What the sensors report from 06:00 on `date`.
    pub fn events(self, household: &Household, date: Date) -> Vec<Event> {
        let mut routine = household.routine(date);
        match self {
            Self::OrdinaryDay | Self::MissedDose => return routine.ordinary_day(),
            Self::NoAnswer => {}
            Self::SleptIn => {
                routine.get_up(11.5 * HOUR);
                routine.spend_the_day();
            }
            Self::Fall => {
                routine.get_up(7.25 * HOUR);
                routine.potter(&[Device::Kitchen, Device::Living], 8.5 * HOUR);
                routine.report(Device::Kitchen, Kind::Motion);
            }
            Self::NightDoor => {
                routine.get_up(7.25 * HOUR);
                routine.spend_the_day();
                routine.now = 26.15 * HOUR;
                routine.report(Device::Bedroom, Kind::Motion);
                routine.use_front_door();
            }
            Self::DeadBattery => {
                routine.now = 6.5 * HOUR;
                routine.report(Device::Kitchen, Kind::Offline);
                let day = routine.ordinary_day().into_iter();
                return day.filter(|event| event.device != Device::Kitchen || event.kind == Kind::Offline).collect();
            }
        }
        routine.events
    }
}

#[cfg(test)]
mod tests {
    use time::macros::date;

    use super::*;

    #[test]
    fn a_seed_gives_the_same_days_in_order() {
        for (seed, scenario) in (0..30).zip(Scenario::ALL.into_iter().cycle()) {
            let events = |seed| scenario.events(&Household::new(seed), date!(2026 - 11 - 10));
            assert_eq!(events(seed), events(seed));
            assert!(events(seed).is_sorted_by_key(|event| event.at), "{scenario:?}");
        }
        assert_ne!(Household::new(1).day(date!(2026 - 11 - 10)), Household::new(2).day(date!(2026 - 11 - 10)));
    }
}

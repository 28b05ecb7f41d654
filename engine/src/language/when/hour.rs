//! Times of day.

use super::{pattern, plain::Rest};
use crate::base::{Refusal, WallTime, refusal};

/// A time of day that may lack its am or pm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hour {
    Sure(WallTime),
    Either([WallTime; 2]),
}

impl Hour {
    /// `part` is "am", "pm" or a part of the day.
    pub(crate) fn read(hour: &str, minute: Option<&str>, part: Option<&str>) -> Option<Self> {
        let (is_padded, hour, minute) =
            (hour.starts_with('0'), hour.parse::<u16>().ok()?, minute.unwrap_or("0").parse().ok()?);
        let [am, pm] = [0, 12].map(|added| WallTime::new(hour % 12 + added, minute));
        Some(match part {
            _ if hour > 23 || minute > 59 => return None,
            Some("am" | "morning") if hour > 12 => return None,
            _ if hour > 12 => Self::Sure(pm),
            Some("am" | "morning") => Self::Sure(am),
            Some("night" | "tonight") if hour % 12 < 5 => Self::Sure(am),
            // In Hindi, the middle of the day begins before noon.
            Some("afternoon") if hour == 11 => Self::Sure(am),
            Some("evening") if hour == 12 => return None,
            Some(_) => Self::Sure(pm),
            None if is_padded => Self::Sure(am),
            None => Self::Either([am, pm]),
        })
    }

    /// The one reading that `fits`.
    pub(crate) fn settle(self, fits: impl Fn(WallTime) -> bool) -> Result<WallTime, Refusal> {
        match self {
            Self::Sure(time) => Ok(time),
            Self::Either([am, pm]) if fits(am) != fits(pm) => Ok(if fits(am) { am } else { pm }),
            Self::Either([am, _]) => {
                let digits = format!("{}:{:02}", (am.clock_time().hour() + 11) % 12 + 1, am.clock_time().minute());
                Err(refusal("refuse-am-or-pm").with("given", digits.trim_end_matches(":00")))
            }
        }
    }

    pub(crate) fn may_be(self, time: WallTime) -> bool {
        self.settle(|one| one == time) == Ok(time)
    }

    fn later_by(self, minutes: i32) -> Self {
        let later = |time: WallTime| WallTime::of(dayrhythm::ClockTime(time.clock_time().0 + minutes));
        match self {
            Self::Sure(time) => Self::Sure(later(time)),
            Self::Either([one, other]) => Self::Either([later(one).min(later(other)), later(one).max(later(other))]),
        }
    }
}

impl Rest {
    pub(super) fn part_of_day(&mut self) -> Option<String> {
        self.take(pattern!(r"\b(morning|afternoon|evening|night|tonight)\b")).map(|mut found| found.remove(1))
    }

    /// "Quarter to" is -15.
    fn minutes_from_the_hour(&mut self) -> i32 {
        self.rewrite(pattern!(r"\bhalf ([0-9])"), "half past $1");
        let words = pattern!(r"\b(?:an? )?(half|quarter|5|10|20|25|[0-9]{1,2} minutes?) (past|after|to|till|before) ");
        let Some(found) = self.take(words) else { return 0 };
        let minutes = match found[1].split(' ').next().unwrap_or_default() {
            "half" => 30,
            "quarter" => 15,
            digits => digits.parse().unwrap_or_default(),
        };
        if ["past", "after"].contains(&&*found[2]) { minutes } else { -minutes }
    }

    /// The outer `None` is for a time that no clock shows. With `is_24_hour`, 10:30 is in the morning.
    pub(super) fn hour(&mut self, part: Option<&str>, is_24_hour: bool) -> Option<Option<Hour>> {
        let from_the_hour = self.minutes_from_the_hour();
        if let Some(found) = self.take(pattern!(r"\b(?:12(?::00| o'clock)? )?(noon|midnight)\b")) {
            let hour = Hour::read("12", None, Some(if found[1] == "noon" { "pm" } else { "am" }))?;
            return Some(Some(hour.later_by(from_the_hour)));
        }
        self.rewrite(pattern!(r"\bat ([0-9]{1,2})([0-5][0-9])(?: hours)?\b"), "at $1:$2");
        self.rewrite(pattern!(r"\b([0-9]{1,2})([0-5][0-9]) ?(am|pm)\b"), "$1:$2 $3");
        self.rewrite(pattern!(r"([0-9]) ?ish\b"), "$1");
        let clock = pattern!(r"\b([0-9]{1,2})(?:[:.h ]([0-9]{2})(?::[0-9]{2})?)?(?: o'clock)? ?(am|pm)?\b");
        let Some(found) = self.take(clock) else { return (from_the_hour == 0).then_some(None) };
        let given = |index: usize| Some(&*found[index]).filter(|group| !group.is_empty());
        if from_the_hour != 0 && given(2).is_some() {
            return None;
        }
        let by_the_clock = (is_24_hour && given(2).is_some())
            .then(|| if found[1].parse().is_ok_and(|hour: u8| hour < 12) { "am" } else { "pm" });
        // A quarter to twelve in the morning is a quarter to noon.
        if from_the_hour < 0 && given(3).is_none() && part.is_some() {
            let before = (found[1].parse::<u8>().ok()? + 10) % 12 + 1;
            return Hour::read(&before.to_string(), Some(&(60 + from_the_hour).to_string()), part).map(Some);
        }
        let hour = Hour::read(&found[1], given(2), given(3).or(part).or(by_the_clock))?;
        Some(Some(hour.later_by(from_the_hour)))
    }
}

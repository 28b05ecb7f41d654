//! What is said of one amount of a medicine, and the times and days that this comes to.

use std::ops::Range;

use time::{Date, Weekday};

use super::{
    not_understood,
    pieces::{Piece, Size, Token},
};
use crate::{
    base::{Cycle, Refusal, WallTime, refusal},
    language::when::{self, Hour},
};

/// A time with no am or pm is not taken to be before this.
const EARLIEST: WallTime = WallTime::new(5, 0);

#[derive(Clone, Default)]
pub(super) struct Dosing<'a>(pub(super) Vec<Token<'a>>);

impl Piece {
    pub(super) fn is_of_time(&self) -> bool {
        matches!(self, Self::Hour(_) | Self::PartOfDay(_) | Self::TimesADay(_) | Self::EveryHours(_) | Self::AsNeeded)
    }

    pub(super) fn is_of_days(&self) -> bool {
        matches!(self, Self::Daily | Self::Weekdays(_) | Self::Except | Self::OtherDays) || self.is_an_interval()
    }

    fn is_an_interval(&self) -> bool {
        matches!(self, Self::Weekly(_) | Self::EveryDays { .. } | Self::EveryMonths(_) | Self::DayOfMonth(_))
    }

    pub(super) fn is_of_dates(&self) -> bool {
        matches!(self, Self::Start(_) | Self::End(_) | Self::Date(_) | Self::Lasts(..))
    }
}

fn hours_of(part: &str) -> Range<WallTime> {
    // Lunch may be before noon.
    if part == "afternoon" { WallTime::new(11, 0)..WallTime::new(18, 0) } else { when::hours_of(part) }
}

fn is_in(part: &str, time: WallTime) -> bool {
    hours_of(part).contains(&time) || part == "night" && time < WallTime::new(4, 0)
}

impl<'a> Dosing<'a> {
    pub(super) fn pieces(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.0.iter().map(|token| &token.piece)
    }

    pub(super) fn has(&self, is_it: impl Fn(&Piece) -> bool) -> bool {
        self.pieces().any(is_it)
    }

    /// Takes those of another's pieces that are of a kind of which it has none.
    pub(super) fn borrow(&mut self, other: &Self, is_of_kind: impl Fn(&Piece) -> bool) {
        if !self.has(&is_of_kind) {
            self.0.extend(other.0.iter().filter(|token| is_of_kind(&token.piece)).cloned());
        }
    }

    pub(super) fn words(&self, is_it: impl Fn(&Piece) -> bool) -> Vec<&'a str> {
        self.0.iter().filter(|token| is_it(&token.piece)).map(|token| token.text).collect()
    }

    pub(super) fn is_as_needed(&self) -> bool {
        self.has(|piece| *piece == Piece::AsNeeded)
    }

    /// As its label has it, strength first.
    pub(super) fn dose(&self) -> Option<String> {
        let sizes = [Size::Strength, Size::Measure, Size::Count];
        let words = sizes.map(|size| self.words(|piece| *piece == Piece::Amount(size))).concat();
        Some(words.join(", ").to_lowercase().replace("iu", "IU").replace("(s)", "")).filter(|dose| !dose.is_empty())
    }

    /// For one that is used as needed, how often is no schedule, and is kept as words too.
    pub(super) fn note(&self) -> Option<String> {
        let is_a_limit = |piece: &Piece| piece.is_of_time() && *piece != Piece::AsNeeded || piece.is_of_days();
        let is_kept = |token: &&Token| match token.piece {
            Piece::PartOfDay(_)
                if ["with ", "before ", "after "].iter().any(|word| token.text.to_lowercase().contains(word)) =>
            {
                true
            }
            ref piece => *piece == Piece::Note || self.is_as_needed() && is_a_limit(piece),
        };
        let words: Vec<_> = self.0.iter().filter(is_kept).map(|token| token.text).collect();
        Some(words.join(", ").to_lowercase()).filter(|note| !note.is_empty())
    }

    pub(super) fn times(&self, name: &str) -> Result<Vec<WallTime>, Refusal> {
        let which_times = || refusal("refuse-dose-times").with("given", name);
        let hours: Vec<_> =
            self.pieces().filter_map(|piece| if let Piece::Hour(hour) = piece { Some(*hour) } else { None }).collect();
        let parts: Vec<_> = self
            .pieces()
            .filter_map(|piece| if let Piece::PartOfDay(part) = piece { Some(*part) } else { None })
            .collect();
        if self.is_as_needed() || hours.is_empty() {
            return (self.is_as_needed() == hours.is_empty()).then(Vec::new).ok_or_else(which_times);
        }
        let mut times = in_order(&hours, &parts)?;
        if !parts.iter().all(|part| times.iter().any(|&time| is_in(part, time))) {
            return Err(which_times());
        }
        for piece in self.pieces() {
            match *piece {
                Piece::EveryHours(every @ 1..) if 24 % every == 0 && times.len() == 1 => {
                    let after = |count| {
                        WallTime::of(dayrhythm::ClockTime(times[0].clock_time().0 + i32::from(count * every) * 60))
                    };
                    times = (0..24 / every).map(after).collect();
                }
                Piece::EveryHours(every) if usize::from(every) * times.len() != 24 => return Err(which_times()),
                _ => {}
            }
        }
        times.sort();
        times.dedup();
        let is_miscounted =
            |piece: &Piece| matches!(piece, Piece::TimesADay(count) if usize::from(*count) != times.len());
        if self.has(is_miscounted) { Err(which_times()) } else { Ok(times) }
    }

    /// Those that it names, less any after "except". `None` if it names none.
    pub(super) fn weekdays(&self) -> Option<Vec<Weekday>> {
        let (mut days, mut but, mut is_except) = (Vec::new(), Vec::<Weekday>::new(), false);
        for piece in self.pieces() {
            match piece {
                Piece::Except => is_except = true,
                Piece::Weekdays(named) if is_except => but.extend(named),
                Piece::Weekdays(named) => days.extend(named),
                _ => {}
            }
        }
        if days.is_empty() && !but.is_empty() {
            days.extend(when::weekday_range(Weekday::Monday, Weekday::Sunday));
        }
        let is_any = !days.is_empty();
        days.retain(|day| !but.contains(day));
        days.sort_by_key(|day| day.number_from_monday());
        days.dedup();
        is_any.then_some(days)
    }

    /// Its days, from `start` if that is known.
    pub(super) fn cycle(&self, name: &str, start: Option<Date>) -> Result<Cycle, Refusal> {
        if self.is_as_needed() {
            return Ok(Cycle::DAILY);
        }
        let ask = |sentence| refusal(sentence).with("given", name);
        let unclear = || not_understood(&self.words(Piece::is_of_days).join(" "));
        let weekdays = self.weekdays();
        let excepts_nothing = self
            .pieces()
            .skip_while(|piece| **piece != Piece::Except)
            .find(|piece| !matches!(piece, Piece::Except | Piece::Filler));
        if weekdays.as_ref().is_some_and(Vec::is_empty)
            || self.has(|piece| *piece == Piece::Except) && !matches!(excepts_nothing, Some(Piece::Weekdays(_)))
        {
            return Err(unclear());
        }
        let mut intervals: Vec<_> = self.pieces().filter(|piece| piece.is_an_interval()).collect();
        intervals.dedup();
        let is_daily = self.has(|piece| *piece == Piece::Daily);
        let first = || start.ok_or_else(|| ask("refuse-first-dose"));
        match (&intervals[..], weekdays) {
            // Daily, or weekly? For some medicines that is the gravest mistake there is.
            (_, Some(days)) if days.len() == 1 && self.words(|_| true).concat().to_lowercase().contains("daily") => {
                Err(unclear())
            }
            ([], days) => Ok(Cycle::weekly(when::in_order(days.unwrap_or_default()))),
            (&[&Piece::Weekly(count)], Some(days)) if count.is_none_or(|count| usize::from(count) == days.len()) => {
                Ok(Cycle::weekly(when::in_order(days)))
            }
            (&[&Piece::EveryDays { every, on }], None) if on > 1 || !is_daily => {
                first().map(|_| Cycle::Days { every, on })
            }
            _ if is_daily => Err(unclear()),
            ([Piece::Weekly(None | Some(1))], None) if start.is_some() => Ok(Cycle::weekly(vec![first()?.weekday()])),
            ([Piece::Weekly(_)], _) => Err(ask("refuse-dose-days")),
            (&[&Piece::EveryDays { every, on: 1 }], Some(days))
                if days.len() == 1 && (every % 7 == 0 || start.is_none()) =>
            {
                (first()?.weekday() == days[0]).then_some(Cycle::Days { every, on: 1 }).ok_or_else(unclear)
            }
            (&[&Piece::DayOfMonth(day)] | &[&Piece::EveryMonths(1), &Piece::DayOfMonth(day)], None) => {
                Ok(Cycle::Months { every: 1, day })
            }
            (&[&Piece::EveryMonths(every), &Piece::DayOfMonth(day)], None) => {
                first().map(|_| Cycle::Months { every, day })
            }
            (&[&Piece::EveryMonths(every)], None) => Ok(Cycle::Months { every, day: first()?.day() }),
            _ => Err(unclear()),
        }
    }
}

/// Times are said in order, so "8 and 6 pm" begins in the morning. A part of the day settles it too.
fn in_order(hours: &[Hour], parts: &[&str]) -> Result<Vec<WallTime>, Refusal> {
    let mut times = Vec::<WallTime>::new();
    for (index, hour) in hours.iter().enumerate() {
        let next = hours[index + 1..].iter().find_map(|hour| hour.settle(|_| false).ok());
        let by_order = |time| {
            time >= EARLIEST && times.last().is_none_or(|last| time > *last) && next.is_none_or(|next| time < next)
        };
        let own = if parts.len() == hours.len() { &parts[index..=index] } else { parts };
        let by_part = hour.settle(|time| own.iter().any(|part| is_in(part, time)));
        times.push(by_part.or_else(|_| hour.settle(by_order))?);
    }
    Ok(times)
}

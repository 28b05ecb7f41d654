//! One medicine's directions, as stages that follow each other, each of one or more amounts.

use time::{Date, Duration, Weekday};

use super::{
    Direction, Mention, Read,
    dosing::Dosing,
    not_understood,
    pieces::{Piece, Size, Token},
};
use crate::{
    base::{Cycle, Refusal, Timestamp, Zone, cycle::days_from, refusal},
    language::when::{self, When},
};

fn is_an_amount(piece: &Piece) -> bool {
    matches!(piece, Piece::Amount(_))
}

fn is_a_schedule(piece: &Piece) -> bool {
    piece.is_of_time() || piece.is_of_days()
}

/// Whether each amount comes after its times, as in "at 8 am 10 units, at 6 pm 6 units".
fn has_amounts_last(tokens: &[Token]) -> bool {
    let telling =
        || tokens.iter().map(|token| &token.piece).filter(|piece| is_an_amount(piece) || is_a_schedule(piece));
    telling().next().is_some_and(is_a_schedule) && telling().next_back().is_some_and(is_an_amount)
}

/// Whether this piece begins another amount, or other days with times of their own.
fn begins_another(current: &Dosing, piece: &Piece, amounts_are_last: bool) -> bool {
    let is_hour = |piece: &Piece| matches!(piece, Piece::Hour(_));
    let is_days = |piece: &Piece| matches!(piece, Piece::Weekdays(_) | Piece::Daily);
    let so_far: Vec<_> = current.pieces().filter(|piece| is_hour(piece) || is_days(piece)).collect();
    let is_after_a_gap = current.pieces().filter(|piece| **piece != Piece::Filler).last() == Some(&Piece::Gap);
    let names_weekdays = so_far.iter().chain([&piece]).any(|piece| matches!(piece, Piece::Weekdays(_)));
    match (so_far.first(), so_far.last()) {
        _ if is_an_amount(piece) => current.has(|own| own == piece),
        _ if amounts_are_last => is_a_schedule(piece) && current.has(is_an_amount),
        (Some(first), Some(last)) if is_after_a_gap && names_weekdays && is_hour(first) != is_hour(last) => {
            if is_hour(first) { is_hour(piece) } else { matches!(piece, Piece::Weekdays(_)) }
        }
        _ => false,
    }
}

fn dosings<'a>(stage: &[Token<'a>]) -> Vec<Dosing<'a>> {
    let (mut all, mut current) = (Vec::new(), Dosing::default());
    let amounts_are_last = has_amounts_last(stage);
    for token in stage {
        if begins_another(&current, &token.piece, amounts_are_last) {
            all.push(std::mem::take(&mut current));
        }
        current.0.push(token.clone());
    }
    all.push(current);
    all
}

/// A new count keeps the strength. A new strength keeps no count.
fn borrow_amounts<'a>(dosing: &mut Dosing<'a>, earlier: &Dosing<'a>) {
    if !dosing.has(is_an_amount) {
        return dosing.borrow(earlier, is_an_amount);
    }
    let is_strength = |piece: &Piece| *piece == Piece::Amount(Size::Strength);
    if dosing.words(is_an_amount).iter().all(|words| !words.to_lowercase().ends_with('g') && !words.contains("g ")) {
        dosing.borrow(earlier, is_strength);
    }
}

/// What is said once of several amounts is said of them all, where it can mean nothing else.
fn share(all: &mut [Dosing], name: &str) -> Result<(), Refusal> {
    let before = all.to_vec();
    let only = |is_it: fn(&Piece) -> bool| match Vec::from_iter(before.iter().filter(|one| one.has(is_it)))[..] {
        [only] => Some(only),
        _ => None,
    };
    let taken: Vec<Weekday> = before.iter().filter_map(Dosing::weekdays).flatten().collect();
    let are_days_named = before.iter().any(|one| one.has(|piece| piece.is_of_days() && *piece != Piece::Daily));
    // An end that is said last may be of the last amount alone.
    let has_an_end = |one: &Dosing| one.has(|piece| matches!(piece, Piece::Lasts(..) | Piece::End(_)));
    if before.len() > 1
        && only(Piece::is_of_dates).is_some_and(has_an_end)
        && only(|piece| matches!(piece, Piece::Hour(_))).is_none()
    {
        return Err(refusal("refuse-each-dose").with("given", name));
    }
    for (index, dosing) in all.iter_mut().enumerate() {
        before[..index].iter().rev().for_each(|earlier| borrow_amounts(dosing, earlier));
        only(|piece| matches!(piece, Piece::Hour(_)))
            .into_iter()
            .for_each(|other| dosing.borrow(other, Piece::is_of_time));
        only(Piece::is_of_dates).into_iter().for_each(|other| dosing.borrow(other, Piece::is_of_dates));
        if are_days_named && !dosing.has(Piece::is_of_days) && !dosing.is_as_needed() {
            return Err(refusal("refuse-each-dose").with("given", name));
        }
        for token in dosing.0.iter_mut().filter(|token| token.piece == Piece::OtherDays) {
            let others = when::weekday_range(Weekday::Monday, Weekday::Sunday).filter(|day| !taken.contains(day));
            let others = Some(Vec::from_iter(others)).filter(|others| (1..7).contains(&others.len()));
            token.piece = Piece::Weekdays(others.ok_or_else(|| not_understood(token.text))?);
        }
    }
    Ok(())
}

/// Its first and last days. `after` is the last day of the stage before.
fn dates(dosing: &Dosing, after: Option<Date>, zone: &Zone, now: Timestamp) -> Result<[Option<Date>; 2], Refusal> {
    let unclear = || not_understood(&dosing.words(Piece::is_of_dates).join(" "));
    let repeats = dosing.has(|piece| {
        piece.is_of_days() || matches!(piece, Piece::Lasts(..) | Piece::End(_) | Piece::Starting | Piece::EveryHours(_))
    });
    let (mut starts, mut ends) = (Vec::from_iter(after.map(|last| last + Duration::DAY)), Vec::new());
    for piece in dosing.pieces() {
        if let Piece::Start(words) | Piece::Date(words) = piece {
            starts.push(when::day(&words.replace("tonight", "today"), zone, now)?);
        }
    }
    let start = starts.first().copied();
    // "Starting at 8 am on Monday" is not every Monday.
    let mut after_starting =
        dosing.pieces().skip_while(|piece| **piece != Piece::Starting).take_while(|piece| **piece != Piece::Gap);
    if start.is_none() && after_starting.any(|piece| matches!(piece, Piece::Weekdays(_))) {
        return Err(not_understood(
            &dosing.words(|piece| matches!(piece, Piece::Starting | Piece::Weekdays(_))).join(" "),
        ));
    }
    let from = start.unwrap_or(zone.date(now));
    for piece in dosing.pieces() {
        match piece {
            // "Until Tuesday" is the first one after it has begun.
            Piece::End(words) => ends.push(match When::read(words, zone, now)?.past_date(zone.date(now)) {
                Some(date) if when::weekday(words).is_some() => (from - Duration::DAY).next_occurrence(date.weekday()),
                _ => when::day(words, zone, now)?,
            }),
            Piece::Lasts(count, unit) => {
                ends.push(when::later(from, *count, unit).ok_or_else(unclear)? - Duration::DAY)
            }
            Piece::Date(_) if !repeats => ends.push(from),
            _ => {}
        }
    }
    let agree = |dates: &[Date]| dates.iter().all(|date| *date == dates[0]);
    if agree(&starts) && agree(&ends) { Ok([start, ends.first().copied()]) } else { Err(unclear()) }
}

fn direction(name: &str, dosing: &Dosing, [start, end]: [Option<Date>; 2], read: &mut Read) {
    let times = dosing.times(name).unwrap_or_else(|question| {
        read.questions.push(question);
        Vec::new()
    });
    if end.is_none() && dosing.has(|piece| *piece == Piece::Stop) {
        read.questions.push(not_understood("stop"));
    }
    let (cycle, times) = match dosing.cycle(name, start) {
        Ok(cycle) => (cycle, times),
        // With no times it cannot be saved as a daily one.
        Err(question) => {
            read.questions.push(question);
            (Cycle::DAILY, Vec::new())
        }
    };
    let (dose, note, is_as_needed) = (dosing.dose(), dosing.note(), dosing.is_as_needed());
    read.directions.push(Direction { name: name.into(), dose, note, times, is_as_needed, cycle, start, end });
}

fn stages(mention: &Mention, zone: &Zone, now: Timestamp, read: &mut Read) -> Result<(), Refusal> {
    let (name, mut earlier, mut after) = (&*mention.name, Vec::<Dosing>::new(), None);
    let all = mention.tokens.split(|token| token.piece == Piece::Then);
    for stage in all
        .filter(|stage| stage.iter().any(|token| !matches!(token.piece, Piece::Gap | Piece::Filler | Piece::NewLine)))
    {
        let mut all = dosings(stage);
        share(&mut all, name)?;
        if !earlier.is_empty() && after.is_none() {
            return Err(refusal("refuse-stage-end").with("given", name));
        }
        if let [earlier] = &earlier[..] {
            all.iter_mut().for_each(|dosing| go_on(dosing, earlier));
        }
        let mut ends = Vec::new();
        for dosing in &all {
            let mut dates = dates(dosing, after, zone, now)?;
            // An interval runs on from one stage into the next.
            let before = read
                .directions
                .last()
                .filter(|last| after.is_some() && dosing.cycle(name, dates[0]).as_ref() == Ok(&last.cycle));
            if let Some((last, (first, from))) =
                before.filter(|last| last.cycle.is_counted()).and_then(|last| Some((last, last.start.zip(dates[0])?)))
            {
                let is_on_and_off = matches!(last.cycle, Cycle::Days { on: 2.., .. });
                let next = days_from(from).take(400).find(|date| last.cycle.has(first, *date));
                dates[0] =
                    Some(next.filter(|_| !is_on_and_off).ok_or(refusal("refuse-each-dose").with("given", name))?);
            }
            direction(name, dosing, dates, read);
            ends.push(dates[1]);
        }
        (after, earlier) = (ends[0].filter(|_| ends.iter().all(|end| *end == ends[0])), all);
    }
    if earlier.is_empty() {
        direction(name, &Dosing::default(), [None; 2], read);
    }
    Ok(())
}

/// A stage keeps what the one before said, unless it says otherwise.
fn go_on<'a>(dosing: &mut Dosing<'a>, earlier: &Dosing<'a>) {
    borrow_amounts(dosing, earlier);
    // After two a day, "then 20 mg daily" may be one of them.
    let may_be_fewer = earlier.times("").is_ok_and(|times| times.len() > 1)
        && dosing.has(|piece| matches!(piece, Piece::Daily | Piece::PartOfDay(_)));
    if !may_be_fewer && !dosing.has(|piece| matches!(piece, Piece::Hour(_) | Piece::AsNeeded)) {
        dosing.0.extend(earlier.0.iter().filter(|token| token.piece.is_of_time()).cloned());
    }
    if !dosing.has(|piece| matches!(piece, Piece::TimesADay(_))) {
        dosing.borrow(earlier, Piece::is_of_days);
    }
    dosing.borrow(earlier, |piece| *piece == Piece::Note);
}

pub(super) fn read(mention: &Mention, zone: &Zone, now: Timestamp, read: &mut Read) {
    if let Err(question) = stages(mention, zone, now, read) {
        read.questions.push(question);
    }
}

//! Reads a schedule out of plain English. It guesses nothing: what is not clear becomes a question.

use regex::Regex;
use time::Duration;

use super::schedule::Medication;
use crate::{
    base::{Refusal, Timestamp, WallTime, Zone, refusal},
    language::when::{self, Hour, WEEKDAY, pattern},
};

pub(crate) const LONGEST: usize = 4000;
/// A time with no am or pm is not taken to be before this.
const EARLIEST: WallTime = WallTime::new(5, 0);

/// One medicine's words, as they are gathered.
#[derive(Default)]
struct Draft {
    medication: Medication,
    hours: Vec<Hour>,
    /// How many times a day it was said to be.
    count: Option<usize>,
    /// Parts of the day that were named with no time.
    parts: usize,
    length: Option<Duration>,
    questions: Vec<Refusal>,
}

/// A clause, from which each part is blanked as it is understood.
struct Clause(String);

impl Clause {
    /// The groups of each match, in lower case.
    fn take(&mut self, pattern: &Regex) -> Vec<Vec<String>> {
        let (lowered, mut taken) = (self.0.to_ascii_lowercase(), Vec::new());
        for found in pattern.captures_iter(&lowered) {
            self.0.replace_range(found.get_match().range(), &" ".repeat(found.get_match().len()));
            taken.push(found.iter().map(|group| group.map_or("", |group| group.as_str()).trim().to_owned()).collect());
        }
        taken
    }

    fn read(mut self, zone: &Zone, now: Timestamp) -> Draft {
        let mut draft = Draft::default();
        let unusual = pattern!(
            r"\b(?:every (?:other|second|[0-9]+|two|three|four|six|eight|twelve) \w+|alternate \w+|(?:the )?(?:other|remaining) days|(?:every|once a) month|monthly|(?:except|not|unless|but)\b.*)"
        );
        draft
            .questions
            .extend(self.take(unusual).iter().map(|found| refusal("refuse-pattern").with("given", &found[0])));
        // A ceiling is for her label to give, and is no time of day.
        self.take(pattern!(
            r"\b(?:max(?:imum)?(?: of)?|up to|no more than) [0-9]+(?: \w+)? (?:a day|per day|daily|in 24 hours)\b"
        ));
        for found in self.take(pattern!(r"\bfor ([0-9]{1,3}|a) (day|week)s?\b")) {
            draft.length = Some(Duration::days(found[1].parse().unwrap_or(1) * if found[2] == "week" { 7 } else { 1 }));
        }
        for found in self.take(pattern!(
            r"\b(from|starting|until|till)(?: on)? (today|tomorrow|[0-9]{4}-[0-9-]+|[0-9]{1,2}\w* [a-z]{3,9}|",
            WEEKDAY,
            r"|[a-z]{3,9} [0-9]{1,2}\w*)\b"
        )) {
            match when::day(&found[2], zone, now) {
                Ok(date) if ["until", "till"].contains(&&*found[1]) => {
                    draft.medication.end_date = Some(date.to_string())
                }
                Ok(date) => draft.medication.start_date = Some(date.to_string()),
                Err(question) => draft.questions.push(question),
            }
        }
        let doses = self.take(pattern!(r"\b(?:[0-9][0-9.,/]*|one|two|three|half a|a) ?(?:mg|mcg|g|ml|iu|units?|tablets?|pills?|capsules?|puffs?|drops?)\b(?: of\b)?"));
        let doses: Vec<_> = doses.iter().map(|found| found[0].trim_end_matches(" of").replace("iu", "IU")).collect();
        draft.medication.dose = Some(doses.join(", ")).filter(|dose| !dose.is_empty());
        draft.medication.as_needed =
            self.take(pattern!(r"\b(?:(?:as|when|if) (?:needed|required)(?: for \w+)?|prn)\b")).pop().map(|_| true);
        for found in self.take(pattern!(r"\b(once|twice|(?:[0-9]|two|three|four) times) (?:a day|daily|per day)\b")) {
            let words = [("on", 1), ("tw", 2), ("th", 3), ("fo", 4)];
            draft.count = found[1][..1]
                .parse()
                .ok()
                .or(words.iter().find(|word| found[1].starts_with(word.0)).map(|word| word.1));
        }
        let days = self.take(pattern!(r"\b(?:", WEEKDAY, r"|weekdays?|weekends?)\b"));
        draft.medication.days = days.into_iter().map(|mut found| found.swap_remove(0)).collect();
        if !self.take(pattern!(r"\b(?:once a week|every week|weekly)\b")).is_empty() && draft.medication.days.is_empty()
        {
            draft.medication.days.push(String::new());
        }
        self.0 = pattern!(r"\b(?:12 )?[Nn]oon\b").replace_all(&self.0, "12 pm").into_owned();
        let named = self.take(pattern!(r"\b(?:in the |at |every |each )?(morning|afternoon|evening|night|bedtime|(?:with|before|after) (?:breakfast|lunch|dinner|supper|bed))s?\b"));
        // A bare number is a time only after "at", or alone. Otherwise it is part of a name, as in omega 3.
        let times = self.take(pattern!(r"(?:(?:\bat|^) *([0-9]{1,2})(?:[:.]([0-9]{2}))? ?(am|pm)?|\b([0-9]{1,2})(?:[:.]([0-9]{2}) ?(am|pm)?| ?(am|pm)))\b(?: o'clock)?"));
        let part = named
            .first()
            .map(|found| &*found[1])
            .filter(|part| ["morning", "afternoon", "evening", "night"].contains(part));
        for found in &times {
            let group = |indices: &[usize]| indices.iter().map(|&index| &*found[index]).find(|group| !group.is_empty());
            match Hour::read(group(&[1, 4]).unwrap_or_default(), group(&[2, 5]), group(&[3, 6, 7]).or(part)) {
                Some(hour) => draft.hours.push(hour),
                None => draft.questions.push(refusal("refuse-time").with("given", found[0].trim_start_matches("at "))),
            }
        }
        draft.parts = named.len().saturating_sub(times.len());
        self.take(pattern!(r"\b(?:(?:i|she|he) )?takes?\b|\b(?:every ?day|each day|daily|every|on|at|my|her|his|with (?:food|water|meals))\b"));
        draft.medication.name = self
            .0
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .trim_matches([' ', ':', '-', '.', '(', ')'])
            .to_owned();
        draft
    }
}

impl Draft {
    fn absorb(&mut self, more: Self) {
        let (own, given) = (&mut self.medication, more.medication);
        if own.dose.is_some() && given.dose.is_some() && own.dose != given.dose {
            self.questions.push(refusal("refuse-medicine-twice").with("given", &own.name));
        }
        own.dose = own.dose.take().or(given.dose);
        (own.start_date, own.end_date) =
            (given.start_date.or(own.start_date.take()), given.end_date.or(own.end_date.take()));
        own.as_needed = own.as_needed.or(given.as_needed);
        own.days.extend(given.days);
        (self.count, self.length, self.parts) =
            (self.count.or(more.count), self.length.or(more.length), self.parts + more.parts);
        self.hours.extend(more.hours);
        self.questions.extend(more.questions);
    }

    fn finish(mut self, zone: &Zone, now: Timestamp) -> (Medication, Vec<Refusal>) {
        let (mut medication, mut times) = (self.medication, Vec::<WallTime>::new());
        // Times are said in order, so "8 and 6 pm" begins in the morning.
        for (index, hour) in self.hours.iter().enumerate() {
            let next = self.hours[index + 1..].iter().find_map(|hour| hour.settle(|_| false).ok());
            match hour.settle(|time| {
                time >= EARLIEST && times.last().is_none_or(|last| time > *last) && next.is_none_or(|next| time < next)
            }) {
                Ok(time) => times.push(time),
                Err(question) => self.questions.push(question),
            }
        }
        let lacks_times = self.hours.is_empty() == medication.as_needed.is_none()
            || self.count.is_some_and(|count| count != self.hours.len());
        if lacks_times || self.parts > 0 && medication.as_needed.is_none() {
            self.questions.push(refusal("refuse-dose-times").with("given", &medication.name));
        }
        let named: Vec<_> = medication.days.iter().filter(|day| !day.is_empty()).cloned().collect();
        if named.is_empty() && !medication.days.is_empty() {
            self.questions.push(refusal("refuse-dose-days").with("given", &medication.name));
        }
        medication.days =
            when::weekdays(&named).unwrap_or_default().iter().map(|day| day.to_string().to_lowercase()).collect();
        medication.times = times.iter().map(ToString::to_string).collect();
        if let Some(length) = self.length {
            let start = medication.start_date.as_deref().and_then(|start| when::day(start, zone, now).ok());
            medication.end_date = Some((start.unwrap_or(zone.date(now)) + length - Duration::DAY).to_string());
        }
        (medication, self.questions)
    }
}

/// Each medicine that is named, with what must still be asked about it.
pub(crate) fn read(words: &str, zone: &Zone, now: Timestamp) -> Vec<(Medication, Vec<Refusal>)> {
    let words = pattern!(r"\b([0-9]+ ?[aApP])\.[mM]\.?").replace_all(words, "${1}m");
    let words = pattern!(r"([0-9]),([0-9]{3})\b").replace_all(&words, "$1$2");
    let mut drafts: Vec<Draft> = Vec::new();
    for clause in pattern!(r"[,;\n&]|\. |\b(?:and|And|AND|then|also|plus)\b").split(&words) {
        let draft = Clause(clause.trim().to_owned()).read(zone, now);
        match drafts.last_mut() {
            Some(last) if draft.medication.name.is_empty() => last.absorb(draft),
            _ => drafts.push(draft),
        }
    }
    drafts.into_iter().filter(|draft| !draft.medication.name.is_empty()).map(|draft| draft.finish(zone, now)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proposed(words: &str) -> String {
        let shown = read(words, &Zone::default(), time::macros::datetime!(2026-11-17 12:00 UTC).into())
            .into_iter()
            .map(|(one, questions)| {
                let parts = [one.name]
                    .into_iter()
                    .chain(one.dose)
                    .chain(one.times)
                    .chain(one.days)
                    .chain(one.start_date)
                    .chain(one.end_date);
                parts.chain(questions.iter().map(|question| question.sentence.into())).collect::<Vec<_>>().join("|")
            });
        shown.collect::<Vec<_>>().join(" / ")
    }

    #[test]
    fn a_schedule_is_read_and_what_is_unclear_is_asked() {
        for (words, expected) in [
            (
                "metformin 500 mg at 8 and 6 pm, vitamin D on Sundays",
                "metformin|500 mg|08:00|18:00 / vitamin D|sunday|refuse-dose-times",
            ),
            (
                "I take Omega 3 at 9 a.m. and vitamin B12, 1,000 mcg, at noon.",
                "Omega 3|09:00 / vitamin B12|1000 mcg|12:00",
            ),
            ("Warfarin 2.5mg Mon, Wed and Fri at 18:00", "Warfarin|2.5mg|18:00|monday|wednesday|friday"),
            ("amoxicillin 8am, 2, 8pm for 7 days", "amoxicillin|08:00|14:00|20:00|2026-11-23"),
            ("Extra Strength Tylenol as needed for pain", "Extra Strength Tylenol"),
            ("statin at 9 at night until 1 December", "statin|21:00|2026-12-01"),
            ("aspirin at 8", "aspirin|refuse-am-or-pm"),
            ("aspirin twice a day at 8 am", "aspirin|08:00|refuse-dose-times"),
            ("aspirin at 8 am and at bedtime", "aspirin|08:00|refuse-dose-times"),
            ("iron every other day at 8 am", "iron|08:00|refuse-pattern"),
            ("iron at 8 am except Sundays", "iron|08:00|refuse-pattern"),
            ("methotrexate weekly at 8 am", "methotrexate|08:00|refuse-dose-days"),
            ("insulin 10 units at 8 am and 6 units at 6 pm", "insulin|10 units|08:00|18:00|refuse-medicine-twice"),
            ("at 8 am", ""),
            ("paracetamol 2 tablets when needed, max 8 a day", "paracetamol|2 tablets"),
            (
                "Warfarin 3mg Mon and 2mg other days at 6pm",
                "Warfarin|3mg|18:00|monday|refuse-medicine-twice|refuse-pattern",
            ),
        ] {
            assert_eq!(proposed(words), expected, "{words}");
        }
    }
}

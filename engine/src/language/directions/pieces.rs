//! Cuts directions into pieces. Every character belongs to one, so no word can be passed over.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use time::Weekday;

use crate::language::{
    amount::{self, NUMBER},
    when::{self, Hour, MONTH, WEEKDAY, pattern},
    words::regex,
};

/// A dose can have one of each, as in "250 mg/5 ml, 10 ml".
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Size {
    Strength,
    Measure,
    Count,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    NewLine,
    /// A comma, a full stop or "and".
    Gap,
    Then,
    Filler,
    /// The verb, after which a bare number is a count.
    Take,
    /// Part of a name, or not understood.
    Word,
    /// A name in quotes.
    Quoted,
    Number,
    Amount(Size),
    Hour(Hour),
    PartOfDay(&'static str),
    TimesADay(u16),
    EveryHours(u16),
    Daily,
    /// With how many times, if that is said.
    Weekly(Option<u16>),
    EveryDays {
        every: u16,
        on: u16,
    },
    EveryMonths(u16),
    DayOfMonth(u8),
    Weekdays(Vec<Weekday>),
    Except,
    OtherDays,
    Start(String),
    End(String),
    /// A date with no word for what it is.
    Date(String),
    Lasts(u16, String),
    /// "Starting", apart from its date.
    Starting,
    /// "Then stop".
    Stop,
    AsNeeded,
    /// How or why it is taken, which is kept as it is written.
    Note,
    /// Understood well enough to know that it must be asked about.
    Doubt,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub(super) piece: Piece,
    pub(super) text: &'a str,
}

/// Names in angle brackets, for the patterns below. Each may use those after it.
const SHORTHAND: &[(&str, &str)] = &[
    (
        "date",
        r"(?:(?:(?:this|next|coming) )*<day>(?:,? (?:the )?<calendar>)?|(?:the )?<calendar>|today|tonight|tomorrow|yesterday)",
    ),
    (
        "calendar",
        r"(?:[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}|[0-9]{1,2}/[0-9]{1,2}(?:/[0-9]{2,4})?|[0-9]{1,2}[.-][0-9]{1,2}[.-][0-9]{2,4}|[0-9]{1,2}(?:st|nd|rd|th)? (?:of )?<month>(?:,? 20[0-9]{2})?|<month>\.? (?:the )?[0-9]{1,2}(?:st|nd|rd|th)?(?:,? 20[0-9]{2})?|[0-9]{1,2}(?:st|nd|rd|th))",
    ),
    (
        "strength",
        r"(?:<range>|[0-9.]+(?:[/-][0-9.]+)+) ?(?:<weight>(?: ?/ ?[0-9.]+ ?<weight>)?(?: ?(?:/|per )<per>)?|%|(?:units?|iu) ?/<per>)",
    ),
    ("range", r"<number>(?:(?: ?- ?| to | or )<number>)?"),
    ("weight", r"(?:mg|mcg|ug|gm?|meq|(?:milli|micro)?grams?)\b"),
    ("per", r" ?(?:[0-9.]+ ?)?(?:ml|hr?|hours?|dose|actuation|puff|spray)\b"),
    (
        "counted",
        r"(?:<form>|puffs?|drops?|gtts?|sprays?|patch(?:es)?|sachets?|suppositor(?:y|ies)|lozenges?|injections?|inhalations?|scoops?|gumm(?:y|ies)|capfuls?|packets?)\b(?:\(s\))?",
    ),
    ("form", r"(?:tablets?|tabs?|pills?|capsules?|caps?|caplets?|softgels?)"),
    (
        "count",
        r"(?:[0-9]{1,3}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fourteen|fifteen|twenty|thirty)",
    ),
    ("every", r"(?:once )?(?:every|each|q) ?"),
    ("meal", r"(?:breakfast|lunch|dinner|supper|tea|(?:the |her |his |my )?evening meal)"),
    ("number", NUMBER),
    ("day", WEEKDAY),
    ("month", MONTH),
];

type Make = fn(&Captures) -> Option<Piece>;

fn group<'a>(found: &Captures<'a>, name: &str) -> Option<&'a str> {
    found.name(name).map(|group| group.as_str())
}

/// The group `n`, or one.
fn count(found: &Captures) -> Option<u16> {
    match group(found, "n") {
        None | Some("a" | "once") => Some(1),
        Some("other" | "second" | "twice" | "2nd") => Some(2),
        Some("third" | "thrice" | "3rd") => Some(3),
        Some("fourth" | "4th") => Some(4),
        Some(words) => amount::number(words).map(|count| count as u16).filter(|count| *count > 0),
    }
}

fn days_in(unit: &str) -> u16 {
    if unit.starts_with('w') { 7 } else { 1 }
}

fn every(found: &Captures) -> Option<Piece> {
    let (count, unit) = (count(found)?, group(found, "unit")?);
    Some(match (&unit[..1], count) {
        ("h", 24) => Piece::TimesADay(1),
        ("h", _) if count % 24 == 0 => Piece::EveryDays { every: count / 24, on: 1 },
        ("h", _) => Piece::EveryHours(count),
        ("m", _) => Piece::EveryMonths(count),
        ("d", 1) => Piece::Daily,
        ("w", 1) => Piece::Weekly(None),
        _ => Piece::EveryDays { every: count * days_in(unit), on: 1 },
    })
}

fn on_and_off(found: &Captures) -> Option<Piece> {
    let unit = group(found, "unit")?;
    let on = count(found)? * days_in(unit);
    let off = amount::number(group(found, "off")?)? as u16 * days_in(group(found, "off_unit").unwrap_or(unit));
    Some(Piece::EveryDays { every: on + off, on })
}

fn hour(found: &Captures) -> Option<Piece> {
    let digits = group(found, "h")?;
    let digits =
        if digits.starts_with(char::is_alphabetic) { amount::number(digits)?.to_string() } else { digits.into() };
    let part = group(found, "half").map(|half| if half == "a" { "am" } else { "pm" });
    Hour::read(&digits, group(found, "m"), part).map(Piece::Hour)
}

fn weekday_range(found: &Captures) -> Option<Piece> {
    let [first, last] = ["first", "last"].map(|name| when::weekday(group(found, name)?));
    Some(Piece::Weekdays(when::weekday_range(first?, last?).collect()))
}

/// "MWF" and "Tu/Th". A lone S or T could be either of two.
fn weekday_letters(found: &Captures) -> Option<Piece> {
    let days = pattern!("su|sa|tu|th|m|w|f").find_iter(&found[0]).map(|letters| {
        let mut all = when::weekday_range(Weekday::Monday, Weekday::Sunday);
        all.find(|day| day.to_string().to_lowercase().starts_with(letters.as_str()))
    });
    days.collect::<Option<_>>().map(Piece::Weekdays)
}

fn part_of_day(found: &Captures) -> Option<Piece> {
    let parts = [
        ("afternoon", "afternoon|lunch|midday"),
        ("morning", "morning|breakfast|qam|mane|waking"),
        ("evening", "evening|dinner|supper|tea|qpm"),
    ];
    let named = parts.into_iter().find(|(_, words)| words.split('|').any(|word| found[0].contains(word)));
    Some(Piece::PartOfDay(named.map_or("night", |(part, _)| part)))
}

/// The first that matches is taken. One that matches and makes nothing is a doubt.
const RULES: &[(&str, Make)] = &[
    (r"\n", |_| Some(Piece::NewLine)),
    (r#"["“][^"”\n]+["”]"#, |_| Some(Piece::Quoted)),
    // Is 1,125 a thousand and more, or one and a bit? And so for 1.000, and a number that begins with 0.
    (r"[1-9][0-9]{0,2}(?:,[0-9]{3}|\.[0-9]00)\b|0[0-9]+ ?(?:<weight>|i\.?u|units?)", |_| None),
    (
        r"(?:do not (?:exceed|take more than)|not to exceed|max(?:imum)?\.?(?: of)?|up to|not? more than) (?:<range>|twice)(?: ?(?:<counted>|<weight>|doses?|times|ml|units))? ?(?:an? |per |/|in (?:any )?|every )?(?:day|daily|24 ?(?:hours|hrs?|h))\b",
        |_| Some(Piece::Note),
    ),
    (r"q\.?d\b", |_| Some(Piece::TimesADay(1))),
    (r"(?:<every>)[0-9]+(?: ?- ?| to )[0-9]+ ?(?:hours?|hrs?|h)\b", |_| Some(Piece::EveryHours(0))),
    (
        r"(?:for )?(?P<n><count>) (?P<unit>day|week)s? on(?:,|/| and| then)* ?(?P<off><count>) (?:(?P<off_unit>day|week)s? )?off\b",
        on_and_off,
    ),
    (r"(?P<n>once|twice|thrice|<count>) ?(?:times?|x)? ?(?:(?:a|per|each|every) day|daily|/ ?day)\b", |found| {
        count(found).map(Piece::TimesADay)
    }),
    (
        r"(?P<n>once|twice|thrice|<count>) ?(?:times?|x|days)? ?(?:(?:a|per|each|every) week|weekly|/ ?week)\b",
        |found| Some(Piece::Weekly(Some(count(found)?))),
    ),
    (
        r"<every>(?:(?P<n>other|second|third|fourth|2nd|3rd|4th|<count>) ?)?(?P<unit>hours?|hrs?|h|days?|d|weeks?|wks?|w|months?)\b",
        every,
    ),
    (r"(?P<n><count>)[ -](?P<unit>hour)ly\b", every),
    (r"q\.?o\.?d\b|eod\b|(?:on )?alternate days\b", |_| Some(Piece::EveryDays { every: 2, on: 1 })),
    (r"(?:once )?(?:fortnightly|(?:a|every) fortnight)\b|every other\b|(?:on )?alternate\b", |_| {
        Some(Piece::EveryDays { every: 14, on: 1 })
    }),
    (r"(?:once )?(?:monthly|a month)\b|of (?:the|each|every) month\b", |_| Some(Piece::EveryMonths(1))),
    (r"(?:daily|everyday)\b", |_| Some(Piece::Daily)),
    (r"(?:weekly|wkly|qwk?)\b", |_| Some(Piece::Weekly(None))),
    // "1000 mg a day" may be a total, so it is right only with one time.
    (r"(?:a|per) day\b|o\.?d\b", |_| Some(Piece::TimesADay(1))),
    (r"b\.?i\.?d\b|bd\b", |_| Some(Piece::TimesADay(2))),
    (r"t\.?i\.?d\b|tds\b", |_| Some(Piece::TimesADay(3))),
    (r"q\.?i\.?d\b|qds\b", |_| Some(Piece::TimesADay(4))),
    (
        r"(?:only )?(?:as|when|if) (?:needed|required|necessary|(?:she|he|i) needs? (?:it|them))\b|p\.?r\.?n\b|sos\b",
        |_| Some(Piece::AsNeeded),
    ),
    (
        r"(?:for|x) ?(?:the (?:next|first) |another )?(?:(?P<n>a|<count>) ?)(?:more )?(?P<unit>day|d|week|wk|fortnight|month)s?\b(?: only)?",
        |found| {
            let unit =
                ["day", "week", "fortnight", "month"].into_iter().find(|unit| unit[..1] == found["unit"][..1])?;
            Some(Piece::Lasts(count(found)?, unit.into()))
        },
    ),
    (r"(?:from )?(?P<first><day>)(?: ?- ?| to | through | thru )(?P<last><day>)\b", weekday_range),
    (
        r"(?:(?:start|starts|starting|begin|begins|beginning|commencing|effective)(?: date:?)?(?: from| on)?|(?:counted )?from|as of|(?:first|next) (?:day|dose|one|injection|patch)(?: is)?(?: due)?(?: on)?):? (?P<date><date>)\b",
        |found| Some(Piece::Start(found["date"].into())),
    ),
    (
        r"(?:until|till|through|thru|to|up to|ending|ends|finishing)(?: and including)?(?: on)? (?P<date><date>)\b(?: inclusive)?",
        |found| Some(Piece::End(found["date"].into())),
    ),
    (
        r"(?:the )?(?:(?P<n>[0-9]{1,2})(?:st|nd|rd|th)|first|(?P<last>last))(?: day)? of (?:the|each|every) month\b|on day (?P<day>[0-9]{1,2})\b",
        |found| {
            let day = group(found, "day")
                .or(group(found, "last").map(|_| "31"))
                .map_or(count(found), |day| day.parse().ok())?;
            (1..=31).contains(&day).then_some(Piece::DayOfMonth(day as u8))
        },
    ),
    (r"<range> ?(?:x ?| )<strength> ?<counted>|<range> ?x ?<strength>|<strength> ?x ?<number>(?: <counted>|$)", |_| {
        Some(Piece::Amount(Size::Count))
    }),
    (r"<strength>", |_| Some(Piece::Amount(Size::Strength))),
    (
        r"<range> ?(?:mls?|cc|millilit(?:re|er)s?|(?:international )?units?|i\.?u|tsp|teaspoon(?:ful)?s?|tablespoons?)\b",
        |_| Some(Piece::Amount(Size::Measure)),
    ),
    (r"(?:<range>|an?\b) ?<counted>", |_| Some(Piece::Amount(Size::Count))),
    (
        r"(?:(?:this|next|coming) <day>|<day>,? (?:the )?<calendar>|today|tomorrow)\b|(?:on |the )+<calendar>\b|[0-9]{4}-[0-9-]+|[0-9]{1,2}(?:st|nd|rd|th)? <month>(?: 20[0-9]{2})?\b|<month> [0-9]{1,2}(?:st|nd|rd|th)?\b",
        |found| Some(Piece::Date(found[0].into())),
    ),
    (r"(?:<day>|weekdays?|weekends?)\b", |found| when::weekdays(&[found[0].into()]).ok().map(Piece::Weekdays)),
    (r"(?:su|sa|tu|th|m|w|f)(?:[/-]?(?:su|sa|tu|th|m|w|f)){2,}\b|(?:tu/?th|m/?th)\b", weekday_letters),
    (r"(?:except(?: for)?|but not|apart from)\b", |_| Some(Piece::Except)),
    (r"(?:all |the )*(?:(?:other|remaining) days(?: of the week)?|rest of the week)\b", |_| Some(Piece::OtherDays)),
    (r"(?:at |@ ?)?(?:12 ?)?(?:noon|midday)\b", |_| Hour::read("12", None, Some("pm")).map(Piece::Hour)),
    (r"(?:at |@ ?)?(?:12 ?)?midnight\b", |_| Hour::read("12", None, Some("am")).map(Piece::Hour)),
    (r"(?:at |@ ?)?(?:about |around )?(?P<h><count>)(?:[:.](?P<m>[0-9]{2}))? ?(?P<half>[ap])\.?m\b", hour),
    (r"(?:at |@ ?)?(?P<h>[0-9]{1,2})[:h](?P<m>[0-9]{2})(?: ?(?:hours|hrs|h))?\b", hour),
    (r"(?:at |@ ?)(?P<h>[0-2][0-9])(?P<m>[0-5][0-9])(?: ?(?:hours|hrs|h))?\b", hour),
    (r"(?P<h>0[0-9])(?P<m>[0-5][0-9])(?: ?(?:hours|hrs|h))?\b", hour),
    (r"(?:at |@ ?)(?:about |around )?(?P<h><count>)(?:\.(?P<m>[0-9]{2}))?(?: o['’]?clock)?\b", hour),
    (
        r"(?:(?:in the|at|every|each) )?(?:morning|afternoon|evening|night|bedtime)s?\b|(?:nightly|q?hs|qam|qpm|mane|nocte|before bed|on waking)\b",
        part_of_day,
    ),
    (r"(?:(?:<count> (?:minutes|mins?|hours?)|half an hour|an hour) )?(?:with|before|after) <meal>\b", part_of_day),
    (
        r"(?:(?:<count> (?:minutes|mins?|hours?)|half an hour|an hour) )?(?:with or (?:just )?after|with or without|with|before|after) (?:food|meals?|a meal|eating|milk|a snack|(?:a (?:full )?glass of |plenty of )?water)\b|(?:on an empty stomach|(?:dissolved )?in (?:a glass of )?water|with (?:a|her|his) cup of tea)\b",
        |_| Some(Piece::Note),
    ),
    (
        r"(?:in|into|to) (?:the )?(?:each|both|left|right|affected) (?:eye|ear|nostril|area)s?\b|under the (?:tongue|skin)\b|to (?:the )?skin\b|(?:sublingually|subcutaneously|subcut|sub-?q|sc|sq|sl|im|intramuscularly|topically|transdermally|rectally|by injection|swallow whole|shake well)\b",
        |_| Some(Piece::Note),
    ),
    (
        r"for (?:(?:her|his|my|the|high|mild|severe|chest|back|knee|joint|nerve) )*(?:blood (?:pressure|sugar)|pain|fever|sleep|cholesterol|diabetes|heart|thyroid|anxiety|nausea|constipation|heartburn|reflux|infection|uti|arthritis|gout|allerg(?:y|ies)|cough|wheez(?:e|ing)|shortness of breath|breathlessness|asthma|copd|swelling|fluid|bones|osteoporosis|memory|mood|depression|dizziness|headaches?|glaucoma|hypertension|bp|afib|insomnia)(?: or (?:fever|pain|wheez(?:e|ing)))?\b",
        |_| Some(Piece::Note),
    ),
    (r"(?:starts?|starting|beginning|commencing)\b", |_| Some(Piece::Starting)),
    (r"(?:and |, )?then stop\b", |_| Some(Piece::Stop)),
    (r"(?:then|followed by|after that)\b", |_| Some(Piece::Then)),
    (r"[,;&]|\.(?: |$)|/|(?:and|also|as well as)\b", |_| Some(Piece::Gap)),
    (
        r"(?:(?:i|she|he|mum|mom|mother|dad|father|gran|granny|grandma|grandad|grandpa|nan|nana)(?:['’]s| is| am| has| have| now| also| should| needs to| must)* (?:takes?|taking|on|uses?|has|gets|needs))\b",
        |_| Some(Piece::Filler),
    ),
    (
        r"(?:(?:can you |could you )?(?:please )?remind \w+ to take|take|takes|use|give|apply|inject|inhale|instill?|insert|place|chew|dissolve|put)\b",
        |_| Some(Piece::Take),
    ),
    (
        r"(?:to be (?:taken|used|given|applied)|by mouth|orally|oral|p\.?o|taken|please|sig|rx|directions|every|each|on|at|of|the|my|her|his|only|inhaled|injected|thanks|thank you|from then on|thereafter|ongoing|indefinitely|long[ -]term|<counted>|inhaler|cream|ointment|gel|solution|suspension|syrup|liquid|powder|pen|nasal)\b|(?:medicines|medications?|meds):|[():.?!\[\]-]",
        |_| Some(Piece::Filler),
    ),
    (r"<range>(?:/[0-9]+)*\b", |_| Some(Piece::Number)),
    (r#"[^\s,;:.&()"?!]+(?:\.[0-9][^\s,;]*)?"#, |_| Some(Piece::Word)),
];

static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let expand = |rule: &str| {
        let named = |text: String, (name, full): &(&str, &str)| {
            // A group's own name is in angle brackets too.
            text.replace(&format!("P<{name}>"), "\0")
                .replace(&format!("<{name}>"), full)
                .replace('\0', &format!("P<{name}>"))
        };
        SHORTHAND.iter().fold(rule.to_owned(), named)
    };
    RULES.iter().map(|(rule, _)| regex(&format!("^(?:{})", expand(rule)).replace(r"\b", r"(?-u:\b)"))).collect()
});

/// `text` has been [`amount::tidied`].
pub(super) fn cut(text: &str) -> Vec<Token<'_>> {
    let (lowered, mut at, mut tokens) = (text.to_ascii_lowercase(), 0, Vec::new());
    while let Some(first) = lowered[at..].chars().next() {
        let rest = &lowered[at..];
        let found = COMPILED.iter().zip(RULES).find_map(|(rule, (_, make))| {
            rule.captures(rest).map(|found| (found.get_match().len(), make(&found).unwrap_or(Piece::Doubt)))
        });
        let (length, piece) = found.unwrap_or((first.len_utf8(), Piece::Doubt));
        if first != ' ' {
            tokens.push(Token { piece, text: text[at..at + length].trim_end_matches(' ') });
        }
        at += length;
    }
    tokens
}

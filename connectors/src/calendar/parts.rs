//! Cuts a file into its events and zones. Each is parsed alone, so that a damaged one costs no other.

use icalendar::parser::{Component, Property, read_components, unfold};

pub(crate) const LARGEST: usize = 4 * 1024 * 1024;
const DEEPEST: usize = 8;
/// The properties that are read. A slip in any other, such as a description, does no harm.
const USED: &str = "UID SUMMARY LOCATION CLASS STATUS SEQUENCE DTSTAMP DTSTART DTEND DURATION RRULE RDATE EXDATE EXRULE \
    RECURRENCE-ID X-MICROSOFT-CDO-ALLDAYEVENT TZID TZOFFSETFROM TZOFFSETTO";

/// One component, with only the lines that are used.
pub(super) struct Part {
    pub(super) kind: String,
    /// Of its calendar, in capitals.
    pub(super) method: String,
    text: String,
    is_closed: bool,
}

#[derive(Default)]
pub(super) struct Parts {
    pub(super) name: Option<String>,
    pub(super) all: Vec<Part>,
}

pub(super) fn find<'a>(part: &'a Component, name: &'a str) -> impl Iterator<Item = &'a Property<'a>> {
    part.properties.iter().filter(move |property| property.name.as_str() == name)
}

pub(super) fn text<'a>(part: &'a Component, name: &'a str) -> Option<&'a str> {
    find(part, name).next().map(|property| property.val.as_str().trim()).filter(|text| !text.is_empty())
}

pub(super) fn parameter<'a>(property: &'a Property, name: &str) -> Option<&'a str> {
    let found = property.params.iter().find(|parameter| parameter.key.as_str().eq_ignore_ascii_case(name))?;
    Some(found.val.as_ref()?.as_str().trim_matches('"'))
}

impl Part {
    pub(super) fn parsed(&self) -> Option<Component<'_>> {
        read_components(&self.text).ok().filter(|_| self.is_closed)?.pop()
    }

    /// A property's value as it is written, for a part that may not parse.
    pub(super) fn raw(&self, name: &str) -> Option<&str> {
        let line = self.text.lines().find(|line| line.split([':', ';']).next() == Some(name))?;
        Some(line.rsplit_once(':')?.1.trim())
    }
}

/// A line's name, in capitals, and the rest of it.
fn split(line: &str) -> (String, &str) {
    let line = line.trim();
    let (name, rest) =
        line.split_at(line.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-').unwrap_or(line.len()));
    (name.to_ascii_uppercase(), rest)
}

pub(super) fn cut(given: &str) -> Result<Parts, String> {
    if given.len() > LARGEST {
        return Err("It is larger than 4 MiB.".into());
    }
    let lines: Vec<_> = given
        .split(['\r', '\n'])
        .map(|line| line.trim_start_matches('\u{feff}'))
        .filter(|line| !line.trim().is_empty())
        .collect();
    let unfolded = unfold(&(lines.join("\r\n") + "\r\n"));
    let (mut parts, mut open, mut method, mut first) = (Parts::default(), Vec::<String>::new(), String::new(), None);
    for (name, rest) in unfolded.lines().map(split) {
        let value = rest.split_once(':').map_or("", |(_, value)| value.trim());
        let kind = value.to_ascii_uppercase();
        let is_in_a_part = open.len() == 2 || open.len() == 3 && open[1] == "VTIMEZONE";
        let mut keep = |line: String| parts.all.last_mut().into_iter().for_each(|part| part.text += &line);
        match &*name {
            "BEGIN" if open.is_empty() && kind == "VCALENDAR" => {
                (open, first) = (vec![kind], Some(parts.all.len()));
                method.clear();
            }
            // What stands before or after a calendar is no part of it.
            _ if open.is_empty() => {}
            "BEGIN" if open.len() >= DEEPEST => return Err("Its parts are nested too deeply.".into()),
            // An event that was never closed ends here.
            "BEGIN" if open.len() == 1 || kind == "VEVENT" => {
                parts.all.push(Part {
                    text: format!("BEGIN:{kind}\r\n"),
                    kind: kind.clone(),
                    method: String::new(),
                    is_closed: false,
                });
                open = vec![open.swap_remove(0), kind];
            }
            "BEGIN" => {
                if open[1..] == ["VTIMEZONE"] {
                    keep(format!("BEGIN:{kind}\r\n"));
                }
                open.push(kind);
            }
            "END" => {
                let Some(depth) = open.iter().rposition(|own| *own == kind) else { continue };
                if depth == 1 || depth == 2 && is_in_a_part {
                    keep(format!("END:{kind}\r\n"));
                }
                match depth {
                    0 => parts.all[first.unwrap_or_default()..]
                        .iter_mut()
                        .for_each(|part| part.method.clone_from(&method)),
                    1 => parts.all.last_mut().into_iter().for_each(|part| part.is_closed = true),
                    _ => {}
                }
                open.truncate(depth);
            }
            "METHOD" if open.len() == 1 => method = kind,
            "X-WR-CALNAME" if open.len() == 1 => parts.name = Some(value.replace('\\', "")),
            _ if is_in_a_part && USED.split_whitespace().any(|used| used == name) => keep(format!("{name}{rest}\r\n")),
            _ => {}
        }
    }
    match first {
        None => Err("It is not an iCalendar file, which begins with BEGIN:VCALENDAR.".into()),
        // Whatever is missing from it would be taken for deleted.
        Some(_) if !open.is_empty() => Err("It is cut short.".into()),
        Some(_) => Ok(parts),
    }
}

//! Quantities and their units, as labels and shopping have them.

use std::sync::LazyLock;

use super::{
    names,
    when::pattern,
    words::{any, meanings},
};

/// One number. A fraction is kept to small ones, since 5/325 is two strengths.
pub(crate) const NUMBER: &str = r"(?:(?:[0-9]+|one|two|three) and (?:a |one[ -])?half|[0-9]+[ -][13]/[24]\b|[1-3]/[2-4]\b|[0-9]*\.[0-9]+|[0-9]+|(?:a |one[ -])?(?:half|quarter)(?: of)?(?: an?\b)?|(?:twenty|thirty|forty|fifty)[ -](?:one|two|three|four|five|six|seven|eight|nine)\b|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fourteen|fifteen|sixteen|eighteen|twenty|thirty|forty|fifty)\b)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// Things that are counted, from eggs to tablets.
    Pieces,
    /// In grams.
    Weight,
    /// In millilitres.
    Volume,
    /// A British pint is a fifth larger than an American one, so these are never turned into litres.
    Pints,
    /// Of insulin and the like.
    Units,
}

/// What a unit measures, and its size. A box or a tin is none.
pub(crate) fn unit(name: &str) -> Option<(Measure, f64)> {
    static SIZES: LazyLock<Vec<(String, Measure, f64)>> = LazyLock::new(|| {
        let lists = [
            ("pieces", Measure::Pieces),
            ("weights", Measure::Weight),
            ("volumes", Measure::Volume),
            ("pints", Measure::Pints),
            ("units", Measure::Units),
        ];
        let sizes = |(list, measure)| meanings(list).map(move |(name, size)| (name, measure, size));
        let all = lists.into_iter().flat_map(sizes);
        all.map(|(name, measure, size)| (names::key(name), measure, size.parse().expect("a size is a number")))
            .collect()
    });
    let key = names::key(name);
    SIZES.iter().find(|(known, ..)| *known == key).map(|&(_, measure, size)| (measure, size))
}

/// With fractions spelled out, and a point for a decimal comma. Three digits after a comma are left as they are.
pub(crate) fn tidied(given: &str) -> String {
    let fractions = [
        ("½", " 1/2"),
        ("¼", " 1/4"),
        ("¾", " 3/4"),
        ("⅓", " 1/3"),
        ("⁄", "/"),
        ("×", "x"),
        ("–", "-"),
        ("µg", "mcg"),
        ("μg", "mcg"),
    ];
    let text = fractions.iter().fold(given.to_owned(), |text, (sign, spelt)| text.replace(sign, spelt));
    let text = pattern!(r"[^\S\n]+").replace_all(&text, " ");
    let text = pattern!(r"\b([1-9][0-9]{0,2}),([0-9]00)\b").replace_all(&text, "$1$2");
    let decimal = pattern!(r"(^|[^0-9,:.])(?:(0),([0-9]+)|([0-9]+),([0-9]{1,2}))( ?[[:alpha:]%/-])");
    let text = decimal.replace_all(&text, |found: &regex::Captures| {
        let group = |index| found.get(index).map_or("", |group| group.as_str());
        // "8,10 pm" is two times.
        let after = text[found.get(6).map_or(0, |unit| unit.start())..].trim_start().to_lowercase();
        let point = if pattern!(r"^[ap]\.?m\b|^and\b").is_match(&after) { ", " } else { "." };
        format!("{}{}{}{point}{}{}{}", group(1), group(2), group(4), group(3), group(5), group(6))
    });
    pattern!(r"(^|[\s(:x-])\.([0-9])").replace_all(&text, "${1}0.$2").into_owned()
}

/// Of something that [`NUMBER`] matches.
pub(crate) fn number(given: &str) -> Option<f64> {
    let value = |word: &str| match word {
        "half" => Some(0.5),
        "quarter" => Some(0.25),
        _ => match word.split_once('/') {
            Some((over, under)) => Some(over.parse::<f64>().ok()? / under.parse::<f64>().ok()?),
            None => ["numbers", "times"]
                .into_iter()
                .flat_map(meanings)
                .find(|(said, _)| *said == word)
                .map_or(word, |(_, digits)| digits)
                .parse()
                .ok(),
        },
    };
    let given = given.replace('-', " ").replace("one half", "half").replace("one quarter", "quarter");
    given.split(' ').filter(|word| !["a", "an", "and", "of"].contains(word)).map(value).sum()
}

/// What a dose, or the name of a pack, says of how much.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Amount {
    /// Tablets, puffs and the like. Of a range, the most.
    pub(crate) pieces: Option<f64>,
    /// In grams. Beside `pieces`, of each.
    weight: Option<f64>,
    volume: Option<f64>,
    units: Option<f64>,
}

impl Amount {
    pub(crate) fn read(given: &str) -> Self {
        let text = tidied(given).to_lowercase();
        // A concentration is no amount.
        let text =
            pattern!(r"[0-9.]+ ?[a-z]+ ?(?:/|per ) ?[0-9.]* ?(?:ml|h|hr|hour|dose|puff)\b").replace_all(&text, " ");
        let each = pattern!(r"(?:^|[^a-z0-9./])(", NUMBER, r")(?:( ?x ?| )([0-9.]+))? ?([a-z]+)\b");
        let mut amount = Self::default();
        let mut from = 0;
        while let Some(found) = each.captures_at(&text, from) {
            from = found.get(1).map_or(text.len(), |first| first.end());
            let (Some(first), Some((measure, size))) = (number(&found[1]), unit(&found[4])) else { continue };
            // "2 x 500 mg" and "two 5 mg tablets".
            let second = found.get(3).and_then(|second| second.as_str().parse::<f64>().ok());
            amount.pieces = amount.pieces.or(second.map(|_| first));
            amount.note(measure, second.unwrap_or(first) * size);
            from = found.get_match().end();
        }
        let times = || pattern!(r"x ?(", NUMBER, r")$|(?:^|, )(", NUMBER, r")$").captures(text.trim());
        let bare = || number(times()?.iter().skip(1).flatten().next()?.as_str()).filter(|count| *count <= 10.0);
        Self { pieces: amount.pieces.or_else(bare), ..amount }
    }

    fn note(&mut self, measure: Measure, value: f64) {
        match measure {
            Measure::Pieces => self.pieces = Some(value),
            Measure::Weight => self.weight = Some(value),
            Measure::Volume => self.volume = Some(value),
            Measure::Units => self.units = Some(value),
            Measure::Pints => {}
        }
    }

    /// Of each piece, if there are pieces.
    pub(crate) fn of(self, measure: Measure) -> Option<f64> {
        let value = match measure {
            Measure::Pieces => self.pieces,
            Measure::Weight => self.weight,
            Measure::Volume => self.volume,
            Measure::Units => self.units,
            Measure::Pints => None,
        };
        value.filter(|value| *value > 0.0 && value.is_finite())
    }
}

/// "Metformin", of "Metformin 500 mg tablets".
pub(crate) fn without_strength(name: &str) -> String {
    let strength = pattern!(r"\b[0-9][0-9./-]* ?(?:mg|mcg|g|ml|iu|units?)\b|\b(?:", any("dose_form"), r")\b");
    names::key(&strength.replace_all(&tidied(name).to_lowercase(), " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dose_is_counted_however_it_is_written() {
        for (doses, pieces) in [
            ("1/2 tablet|½ tablet|half tablet|half a tablet|.5 tab|0,5 tablets|0.5 x 10mg|10 mg, 1/2 tablet", 0.5),
            ("1,5 tablets|1 1/2 tablets|1½ tabs|one and a half pills|1-1/2 tablets", 1.5),
            (
                "2 tabs|2 x 500 mg tablets|two 5 mg tablets|2x500mg|500 mg x 2|1-2 tablets|2 Puffs|500 mg (2 tablets)|2",
                2.0,
            ),
        ] {
            doses.split('|').for_each(|dose| assert_eq!(Amount::read(dose).pieces, Some(pieces), "{dose}"));
        }
        for dose in ["500 mg", "12.5mg", "5/325 mg", "10 units", "500", "B12"] {
            assert_eq!(Amount::read(dose).pieces, None, "{dose}");
        }
        assert_eq!(Amount::read("250 mg/5 ml, 7,5 ml").of(Measure::Volume), Some(7.5));
        assert_eq!(Amount::read("12 units").of(Measure::Units), Some(12.0));
        assert_eq!(Amount::read("250mg").of(Measure::Weight), Some(0.25));
    }
}

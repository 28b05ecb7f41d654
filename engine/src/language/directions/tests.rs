use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::*;

/// On Saturday 26 December 2026, at 06:00.
fn read_now(words: &str) -> Read {
    read(
        words,
        &["Nan's water pill"],
        &"America/New_York".parse().unwrap(),
        time::macros::datetime!(2026-12-26 11:00 UTC).into(),
    )
}

/// Its directions or, if it has any, its first question.
fn shown(words: &str) -> String {
    let read = read_now(words);
    let one = |one: &Direction| {
        let cycle = match &one.cycle {
            Cycle::Weeks { days, .. } => days.iter().map(|day| day.to_string()[..2].to_owned()).collect(),
            cycle if *cycle == Cycle::DAILY => String::new(),
            cycle => format!("{cycle:?}"),
        };
        let dates = [one.start.map(|date| format!("from {date}")), one.end.map(|date| format!("to {date}"))];
        let parts =
            [one.name.clone()].into_iter().chain(one.dose.clone()).chain(one.times.iter().map(ToString::to_string));
        let parts = parts.chain([cycle]).chain(dates.into_iter().flatten()).chain(one.note.clone());
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("|")
    };
    let all = || read.directions.iter().map(one).collect::<Vec<_>>().join(" / ");
    read.questions.first().map_or_else(all, |question| question.sentence.into())
}

const READ: &[(&str, &str)] = &[
    ("Lorazepam .5 mg at 9 pm", "Lorazepam|0.5 mg|21:00"),
    ("Digoxin .125 mg at 8 am", "Digoxin|0.125 mg|08:00"),
    ("Warfarin 2,5 mg at 18:00", "Warfarin|2.5 mg|18:00"),
    ("Digoxin 0,125 mg at 08:00", "Digoxin|0.125 mg|08:00"),
    ("Warfarin 1 1/2 tablets at 6 pm", "Warfarin|1 1/2 tablets|18:00"),
    ("Paracetamol 1-2 tablets as needed", "Paracetamol|1-2 tablets"),
    ("Ramipril 0.5 x 10mg at 8 am", "Ramipril|0.5 x 10mg|08:00"),
    ("Ibandronate 150 mg on the first of the month at 8 am", "Ibandronate|150 mg|08:00|Months { every: 1, day: 1 }"),
    ("Iron 65 mg QOD at 8 am starting tomorrow", "Iron|65 mg|08:00|Days { every: 2, on: 1 }|from 2026-12-27"),
    (
        "Evolocumab 140 mg fortnightly on Monday at 9 am from 4 January",
        "Evolocumab|140 mg|09:00|Days { every: 14, on: 1 }|from 2027-01-04",
    ),
    (
        "Fentanyl 25 mcg/hr patch every 72 hours at 9 am, next one Monday",
        "Fentanyl|25 mcg/hr|09:00|Days { every: 3, on: 1 }|from 2026-12-28",
    ),
    (
        "Estradiol 1 mg at 8 am, 21 days on and 7 off, from today",
        "Estradiol|1 mg|08:00|Days { every: 28, on: 21 }|from 2026-12-26",
    ),
    ("Furosemide 40 mg Monday to Friday at 8 am", "Furosemide|40 mg|08:00|MoTuWeThFr"),
    ("Furosemide 40 mg MWF at 8 am", "Furosemide|40 mg|08:00|MoWeFr"),
    ("iron at 8 am except Sundays", "iron|08:00|MoTuWeThFrSa"),
    ("Aspirin 81 mg at 8 am starting next Monday", "Aspirin|81 mg|08:00|from 2026-12-28"),
    ("Aspirin 81 mg at 8 am through Friday", "Aspirin|81 mg|08:00|to 2027-01-01"),
    ("Apixaban 5 mg at 9 am and 9 pm by mouth", "Apixaban|5 mg|09:00|21:00"),
    ("Amoxicillin 500 mg at 8 am, 2 pm and 8 pm for seven days", "Amoxicillin|500 mg|08:00|14:00|20:00|to 2027-01-01"),
    ("1. Aspirin 81 mg 8 am\n2. Metformin 500 mg 6 pm", "Aspirin|81 mg|08:00 / Metformin|500 mg|18:00"),
    ("AMLODIPINE 5 MG TABLET TAKE 1 TABLET BY MOUTH DAILY AT 9 AM", "AMLODIPINE|5 mg, 1 tablet|09:00"),
    ("metformin 500 mg at 8 and 6 pm with food", "metformin|500 mg|08:00|18:00|with food"),
    ("I take Omega 3 at 9 a.m. and vitamin B12, 1,000 mcg, at noon.", "Omega 3|09:00 / vitamin B12|1000 mcg|12:00"),
    ("amoxicillin 8am, 2, 8pm for 7 days", "amoxicillin|08:00|14:00|20:00|to 2027-01-01"),
    ("Extra Strength Tylenol q4-6h prn for pain, max 8 a day", "Extra Strength Tylenol|q4-6h, for pain, max 8 a day"),
    ("statin at 9 at night until 1 February", "statin|21:00|to 2027-02-01"),
    ("insulin 10 units at 8 am and 6 units at 6 pm", "insulin|10 units|08:00 / insulin|6 units|18:00"),
    ("Warfarin 3mg Mon and 2mg other days at 6pm", "Warfarin|3mg|18:00|Mo / Warfarin|2mg|18:00|TuWeThFrSaSu"),
    ("Senna 1 tab Monday at 8 am and Thursday at 6 pm", "Senna|1 tab|08:00|Mo / Senna|1 tab|18:00|Th"),
    (
        "Prednisone 40 mg at 8 am for 3 days, then 20 mg for 2 days, then stop",
        "Prednisone|40 mg|08:00|to 2026-12-28 / Prednisone|20 mg|08:00|from 2026-12-29|to 2026-12-30",
    ),
    ("Ticagrelor 90 mg q12h starting at 9am today", "Ticagrelor|90 mg|09:00|21:00|from 2026-12-26"),
    (
        "Aspirin 81 mg at 8 am. On Mondays, methotrexate 15 mg at 9 am",
        "Aspirin|81 mg|08:00 / methotrexate|15 mg|09:00|Mo",
    ),
    (
        "Fentanyl 25 mcg every 3 days at 9 am from today for 1 week then 12 mcg",
        "Fentanyl|25 mcg|09:00|Days { every: 3, on: 1 }|from 2026-12-26|to 2027-01-01 / Fentanyl|12 mcg|09:00|Days { every: 3, on: 1 }|from 2027-01-04",
    ),
    ("Cefalexin 250 mg q8h starting at 6 am", "Cefalexin|250 mg|06:00|14:00|22:00"),
    ("\"Swedish bitters\" 5 ml at noon", "Swedish bitters|5 ml|12:00"),
];

#[test]
fn directions_are_read_whole() {
    for (words, expected) in READ {
        assert_eq!(shown(words), *expected, "{words}");
    }
}

#[test]
fn what_is_unclear_is_asked() {
    for (all, question) in [
        (
            "Methotrexate 15 mg wkly at 9 am|Alendronate 70 mg each week at 7 am|Azithromycin 250 mg three times a week at 9 am|Iron twice a week on Monday at 8 am",
            "refuse-dose-days",
        ),
        (
            "Iron 65 mg QOD at 8 am|Iron every other day at 8 am|Iron every third day at 8 am|Iron every five days at 8 am|Evolocumab 140 mg fortnightly on Monday at 9 am|Prolia monthly at 9 am",
            "refuse-first-dose",
        ),
        (
            "aspirin twice a day at 8 am|aspirin at 8 am and at bedtime|vitamin D on Sundays|metformin 1000 mg a day at 8 am and 8 pm|aspirin at 8 pm in the morning|aspirin at 8 am as needed|Losartan 100 mg qd at 7am and 7pm",
            "refuse-dose-times",
        ),
        ("aspirin at 8", "refuse-am-or-pm"),
        (
            "Digoxin 1,125 mg at 8 am|Vitamin D 1.000 IU at 8 am|Metformin 500 at 8 am|Digoxin 0125 mg at 8 am|Aspirin biweekly at 8 am|Atenolol 50 mg at 8 am unless dizzy|Aspirin 81 mg daily weekly at 8 am|Heparin 5 mg/kg at 8 am|Insulin 10 units at 7 am and 6 at 9 pm|Vitamin D 50 000 IU at 9 am|Aspirin at 8 am, on Mondays, methotrexate at 9 am|Aspirin at 8 am\nMondays:\nMethotrexate at 9 am|Methotrexate 7.5 mg daily, once a week on Fridays at 8am|Aspirin starting at 8 am on Monday",
            "refuse-directions",
        ),
        (
            "Warfarin 5 mg at 8 am and 2 mg at 6 pm on Sundays|Furosemide 40 mg at 8 am and 20 mg at 2 pm for 3 days",
            "refuse-each-dose",
        ),
        ("Prednisone 40 mg at 8 am then 20 mg", "refuse-stage-end"),
    ] {
        all.split('|').for_each(|words| assert_eq!(shown(words), question, "{words}"));
    }
}

#[test]
fn an_added_unknown_word_changes_nothing_or_brings_a_question() {
    let mut random = StdRng::seed_from_u64(1);
    for (words, _) in READ.iter().filter(|(words, _)| !words.contains('"')) {
        let (clean, parts): (_, Vec<_>) = (read_now(words).directions, words.split(' ').collect());
        for place in 0..=parts.len() {
            let made_up: String =
                (0..random.random_range(5..9)).map(|_| *b"bgjkvzaeou".choose(&mut random).unwrap() as char).collect();
            for word in [&*made_up, ["halved", "Sparingly", "otherwise", "biweekly"].choose(&mut random).unwrap()] {
                let text = [&parts[..place], &[word], &parts[place..]].concat().join(" ");
                let read = read_now(&text);
                assert!(!read.questions.is_empty() || read.directions == clean, "{text}: {read:?}");
            }
        }
    }
}

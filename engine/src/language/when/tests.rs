use time::macros::datetime;

use super::*;

/// On a Tuesday at noon.
fn meant(words: &str) -> String {
    let (zone, now) = ("Europe/London".parse().unwrap(), datetime!(2026-11-17 12:00 UTC).into());
    let read = When::read(words, &zone, now).and_then(|when| {
        let (date, time) = when.coming(&zone, now, WallTime::new(7, 0)..WallTime::new(21, 0))?;
        let repeat = when.often.and_then(|often| Repeat::of(&often.cycle(date)));
        Ok(format!("{date} {time}{}", repeat.map_or(String::new(), |repeat| format!(" {repeat:?}"))))
    });
    read.unwrap_or_else(|refusal| refusal.sentence.into())
}

#[test]
fn a_length_of_time_is_read_in_any_language_and_never_guessed() {
    let said = ["three hours", "a couple of days", "an hour and a half", "तीन हफ़्ते", "media hora", "una semana", "2h"];
    assert_eq!(
        said.map(minutes),
        [Some(180.0), Some(2880.0), Some(90.0), Some(30_240.0), Some(30.0), Some(10_080.0), None]
    );
    assert_eq!(["a few hours", "days", "a while"].map(minutes), [None; 3]);
}

#[test]
fn a_time_is_understood_or_asked_about() {
    for (words, expected) in [
        ("tomorrow at 4", "2026-11-18 16:00"),
        ("Tomorrow, 10:30", "2026-11-18 10:30"),
        ("Friday at half past two", "2026-11-20 14:30"),
        ("tuesday at 9 a.m.", "2026-11-24 09:00"),
        ("today at 8", "2026-11-17 20:00"),
        ("tonight at 9", "2026-11-17 21:00"),
        ("in half an hour", "2026-11-17 12:30"),
        ("2026-12-01T08:15", "2026-12-01 08:15"),
        ("2026-12-01 7:15", "2026-12-01 07:15"),
        ("2026-12-01T08:15:00-05:00", "2026-12-01 13:15"),
        ("March 3rd at noon", "2027-03-03 12:00"),
        ("25/12 at 1", "2026-12-25 13:00"),
        ("every Monday at 9", "2026-11-23 09:00 Weekly"),
        ("on Mondays at 9", "2026-11-23 09:00 Weekly"),
        ("weekdays at 9", "2026-11-18 09:00 Weekdays"),
        ("every evening at 7", "2026-11-17 19:00 Daily"),
        ("कल शाम सात बजे", "2026-11-18 19:00"),
        ("कल सुबह साढ़े नौ बजे", "2026-11-18 09:30"),
        ("बीस मिनट बाद", "2026-11-17 12:20"),
        ("mañana a las nueve y media de la mañana", "2026-11-18 09:30"),
        ("pasado manana a la una", "2026-11-19 13:00"),
        ("el 3 de marzo a las 5 de la tarde", "2027-03-03 17:00"),
        ("dentro de media hora", "2026-11-17 12:30"),
        ("todos los miércoles a las once", "2026-11-18 11:00 Weekly"),
        ("esta noche a las 9", "2026-11-17 21:00"),
        ("tomorrow at 8", "refuse-am-or-pm"),
        ("3/4 at 10", "refuse-day-or-month"),
        ("Monday 1 December at 10", "refuse-wrong-weekday"),
        ("tomorrow", "refuse-what-time"),
        ("yesterday at 4", "refuse-past"),
        ("30 February at 10", "refuse-when"),
        ("tomorrow at 25:00", "refuse-when"),
        ("9999-12-31 10:00", "refuse-when"),
        ("after lunch tomorrow at 4", "refuse-when"),
    ] {
        assert_eq!(meant(words), expected, "{words}");
    }
}

/// The first date and time or, of a series, the first three. On Saturday 26 December 2026, at 06:00.
fn dates(words: &str) -> String {
    let (zone, now) = ("America/New_York".parse().unwrap(), datetime!(2026-12-26 11:00 UTC).into());
    let read = When::read(words, &zone, now).and_then(|when| {
        let (first, time) = when.coming(&zone, now, WallTime::new(7, 0)..WallTime::new(21, 0))?;
        let is_on =
            |date: &Date| when.often.as_ref().map_or(*date == first, |often| often.cycle(first).has(first, *date));
        let days = crate::base::cycle::days_from(first).take(800).filter(is_on);
        let days = days.filter(|date| when.last_day(first).is_none_or(|last| *date <= last)).take(3);
        Ok(format!("{} {time}", days.map(|date| date.to_string()).collect::<Vec<_>>().join(" ")))
    });
    read.unwrap_or_else(|refusal| refusal.sentence.into())
}

#[test]
fn times_are_read_as_people_say_them() {
    for (words, expected) in [
        ("the 2nd Saturday of every month at 10 am", "2027-01-09 2027-02-13 2027-03-13 10:00"),
        ("last Friday of the month at 2", "2027-01-29 2027-02-26 2027-03-26 14:00"),
        ("the 31st of each month at 9 am", "2026-12-31 2027-01-31 2027-02-28 09:00"),
        ("the second Tuesday in March at 2", "2027-03-09 14:00"),
        ("monthly on Tuesday at 10 am", "refuse-which-week"),
        ("every second Tuesday at 10 am", "refuse-which-week"),
        ("the 1st and 15th of every month at noon", "refuse-one-series"),
        ("every Mon/Wed/Fri 730am till the end of December", "2026-12-28 2026-12-30 07:30"),
        ("el segundo martes de cada mes a las 10 de la mañana", "2027-01-12 2027-02-09 2027-03-09 10:00"),
        ("हर महीने के दूसरे मंगलवार को सुबह 10 बजे", "2027-01-12 2027-02-09 2027-03-09 10:00"),
        ("every day from Friday at 9 am", "2027-01-01 2027-01-02 2027-01-03 09:00"),
        ("tomorrow at quarter to 12 in the morning", "2026-12-27 11:45"),
        ("in 1,5 hours", "2026-12-26 07:30"),
        ("el sábado que viene a las 10", "2027-01-02 10:00"),
        ("in a month on Tuesday at 3 pm", "refuse-when"),
        ("tomorrow night at 1", "2026-12-28 01:00"),
        ("tonight at 1", "2026-12-27 01:00"),
        ("Monday at midnight", "2026-12-29 00:00"),
        ("every Friday night at 1", "refuse-which-night"),
        ("in twenty minutes", "2026-12-26 06:20"),
        ("in 20 mins", "2026-12-26 06:20"),
        ("in an hour and a half", "2026-12-26 07:30"),
        ("in two hours and twenty-five minutes", "2026-12-26 08:25"),
        ("tomorrow at quarter to 3", "2026-12-27 14:45"),
        ("at a quarter past 3", "2026-12-26 15:15"),
        ("at ten thirty", "2026-12-26 10:30"),
        ("at ten to one", "2026-12-26 12:50"),
        ("tomorrow 10 to 12", "refuse-when"),
        ("the fifth of January at 10 am", "2027-01-05 10:00"),
        ("at 10 March twenty-first", "2027-03-21 10:00"),
        ("1/15/27 at 10:30 am", "2027-01-15 10:30"),
        ("15.01.2027 at 10:30", "2027-01-15 10:30"),
        ("December 24 at 10", "refuse-past"),
        ("a week from Tuesday at 2 pm", "2027-01-05 14:00"),
        ("Tuesday week at 2", "2027-01-05 14:00"),
        ("in six months at 10 am", "2027-06-26 10:00"),
        ("every Monday and Thursday at 9 am", "2026-12-28 2026-12-31 2027-01-04 09:00"),
        ("every day except Sunday at 9 am", "2026-12-26 2026-12-28 2026-12-29 09:00"),
        ("every 3 days at 9 am", "2026-12-26 2026-12-29 2027-01-01 09:00"),
        ("every other Monday at 9 am until 15 January", "2026-12-28 2027-01-11 09:00"),
        ("Wednesdays at 2 for two weeks", "2026-12-30 2027-01-06 14:00"),
    ] {
        assert_eq!(dates(words), expected, "{words}");
    }
}

#[test]
fn a_month_on_a_pack_lasts_to_its_end() {
    for given in ["03/2028", "March 2028", "EXP 2028-03", "mar. 2028", "3.2028"] {
        assert_eq!(end_of_month(given).unwrap().to_string(), "2028-03-31", "{given}");
    }
    assert_eq!(["3 March 2028", "13/2028", "03/28", "2028-03-01"].map(end_of_month), [None; 4]);
}

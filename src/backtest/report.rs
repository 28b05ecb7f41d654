//! A backtest for people to read.

use std::{
    collections::BTreeMap,
    io::{Result, Write},
};

use porchlight_engine::{Timestamp, Zone};
use statrs::distribution::{ContinuousCDF, Gamma};
use time::Duration;

use super::{Backtest, PATIENCE, recording::Recording};

const LEARNING: Duration = Duration::days(14);
const MOST_SAMPLES: usize = 1500;

/// Where the days of learning end, if enough of the recording is left after them.
fn judged_from(recording: &Recording) -> Timestamp {
    Some(recording.start() + LEARNING)
        .filter(|from| recording.end() - *from >= Duration::WEEK)
        .unwrap_or(recording.start())
}

/// One moment from each hour in which she was up and about.
pub(super) fn sample_collapses(recording: &Recording) -> Vec<Timestamp> {
    let is_about = |room: &str| !["bedroom", "front_door", "back_door", "outdoors"].contains(&room);
    let rows = recording
        .signals()
        .filter(|row| row.at >= judged_from(recording) && recording.room_of(row).is_some_and(is_about));
    let mut times: Vec<_> = rows.map(|row| row.at).collect();
    times.dedup_by_key(|at| at.millis() / 3_600_000);
    times.iter().copied().step_by(times.len() / MOST_SAMPLES + 1).collect()
}

fn chart(out: &mut impl Write, recording: &Recording, backtest: &Backtest, zone: &Zone) -> Result<()> {
    let mut hours = BTreeMap::<_, (usize, bool)>::new();
    let hour = |at| (zone.local(at).date(), zone.local(at).hour());
    recording.signals().for_each(|row| hours.entry(hour(row.at)).or_default().0 += 1);
    backtest.check_ins.iter().for_each(|asked| hours.entry(hour(asked.at)).or_default().1 = true);
    writeln!(out, "\nSignals in each hour:  · none  ░ 1-3  ▒ 4-9  ▓ 10-19  █ more  ? a check-in\n")?;
    writeln!(
        out,
        "{:16}{}",
        "",
        (0..24).step_by(3).map(|hour| format!("{hour:02}    ")).collect::<String>().trim_end()
    )?;
    let days = std::iter::successors(Some(hour(recording.start()).0), |day| day.next_day());
    for day in days.take_while(|day| *day <= hour(recording.end()).0) {
        let cell = |hour| match hours.get(&(day, hour)).copied().unwrap_or_default() {
            (_, true) => "??",
            (0, _) => "· ",
            (1..=3, _) => "░░",
            (4..=9, _) => "▒▒",
            (10..=19, _) => "▓▓",
            _ => "██",
        };
        writeln!(out, "{:.3} {day}  {}", day.weekday().to_string(), (0..24).map(cell).collect::<String>())?;
    }
    Ok(())
}

/// The exact 95% interval for a Poisson count.
fn interval(count: usize) -> (f64, f64) {
    let quantile = |shape: usize, share| Gamma::new(shape as f64, 1.0).map_or(0.0, |gamma| gamma.inverse_cdf(share));
    (quantile(count, 0.025), quantile(count + 1, 0.975))
}

fn check_ins(out: &mut impl Write, recording: &Recording, backtest: &Backtest, zone: &Zone) -> Result<()> {
    writeln!(
        out,
        "\nShe would have been asked {}",
        if backtest.check_ins.is_empty() { "nothing." } else { "at these times:" }
    )?;
    for asked in &backtest.check_ins {
        let (when, reasons) = (zone.rfc3339(asked.at)[..16].replace('T', " "), asked.reasons.join(" "));
        let indent = " ".repeat(20);
        writeln!(
            out,
            "{}",
            textwrap::fill(
                &reasons,
                textwrap::Options::new(100).initial_indent(&format!("  {when}  ")).subsequent_indent(&indent)
            )
        )?;
    }
    let from = judged_from(recording);
    let (count, weeks) =
        (backtest.check_ins.iter().filter(|asked| asked.at >= from).count(), (recording.end() - from) / Duration::WEEK);
    if recording.end() - from < Duration::DAY {
        return writeln!(out, "\nThe recording is too short for a weekly rate.");
    }
    let (low, high) = interval(count);
    let period = if from > recording.start() { "After 14 days of learning" } else { "Counting the days of learning" };
    writeln!(
        out,
        "\n{period}: {:.1} check-ins a week (95% interval {:.1} to {:.1}).",
        count as f64 / weeks,
        low / weeks,
        high / weeks
    )
}

fn time_to_notice(out: &mut impl Write, backtest: &Backtest, zone: &Zone) -> Result<()> {
    let mut delays = BTreeMap::<u8, Vec<i64>>::new();
    for collapse in &backtest.collapses {
        let delay = collapse.noticed_at.map_or(PATIENCE, |noticed| noticed - collapse.at);
        delays.entry(zone.local(collapse.at).hour()).or_default().push(delay.whole_minutes());
    }
    if delays.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nHad she stopped moving (simulated), the mean time until she was asked, by hour of day:")?;
    let mut row = |label: &str, minutes: &[i64]| {
        let mean = minutes.iter().sum::<i64>() / minutes.len() as i64;
        writeln!(
            out,
            "  {label}  {:2} h {:02} min  {} ({} trials)",
            mean / 60,
            mean % 60,
            "█".repeat((mean / 20) as usize),
            minutes.len()
        )
    };
    delays.iter().try_for_each(|(hour, minutes)| row(&format!("{hour:02}:00"), minutes))?;
    row("  all", &delays.into_values().flatten().collect::<Vec<_>>())
}

pub(super) fn write(out: &mut impl Write, recording: &Recording, backtest: &Backtest, zone: &Zone) -> Result<()> {
    let (first, last) = (zone.local(recording.start()).date(), zone.local(recording.end()).date());
    writeln!(out, "{} signals from {first} to {last} ({zone}), from these sensors:", recording.signals().count())?;
    let mut sensors: Vec<_> =
        recording.sensors.iter().map(|sensor| (sensor.room.as_deref().unwrap_or_default(), &sensor.name)).collect();
    sensors.sort();
    sensors.iter().try_for_each(|(room, name)| writeln!(out, "  {room:<12}{}", name.escape_debug()))?;
    chart(out, recording, backtest, zone)?;
    check_ins(out, recording, backtest, zone)?;
    time_to_notice(out, backtest, zone)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_agrees_with_poisson_tables() {
        let rounded = |count| format!("{:.2} {:.2}", super::interval(count).0, super::interval(count).1);
        assert_eq!([rounded(0), rounded(10)], ["0.00 3.69", "4.80 18.39"]);
    }
}

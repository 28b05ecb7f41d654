//! The page of her months, which is also the report for her doctor.

use askama::Template;
use axum::response::Response;
use porchlight_engine::{
    Access, Error,
    views::{CareReport, Dated, Stretch},
};

use super::{Frame, Section, sections::home_page};
use crate::{calls::Next, page, words::Words};

/// Past this many, a week's bar is too thin to see, and months are drawn.
const MOST_BARS: usize = 80;
const MOST_TICKS: usize = 6;

#[derive(Clone, Copy)]
struct Measure {
    name: &'static str,
    of: fn(&Stretch) -> Option<f64>,
    /// The least that its plot's top stands for, so that a small change looks small.
    least_top: f64,
}

const MEASURES: [Measure; 4] = [
    Measure { name: "measure-trips", of: |stretch| stretch.night_trips, least_top: 4.0 },
    Measure { name: "measure-outings", of: |stretch| stretch.outings, least_top: 7.0 },
    Measure { name: "measure-sleep", of: |stretch| stretch.sleep_hours, least_top: 12.0 },
    Measure {
        name: "measure-doses",
        of: |stretch| Some((100.0 * f64::from(stretch.doses_logged?) / f64::from(stretch.doses_due?)).floor()),
        least_top: 100.0,
    },
];

/// In percent of the plot.
struct Bar {
    x: f64,
    width: f64,
    height: f64,
}

struct Plot {
    measure: Measure,
    top: f64,
    bars: Vec<Bar>,
    /// Its value, and how far down it lies.
    baseline: Option<(String, f64)>,
}

impl Measure {
    fn written(self, stretch: &Stretch) -> String {
        let decimals = usize::from(self.least_top < 100.0);
        (self.of)(stretch).map_or("–".into(), |value| format!("{value:.decimals$}"))
    }
}

fn drawn(report: &CareReport) -> &[Stretch] {
    if report.weeks.len() > MOST_BARS { &report.months } else { &report.weeks }
}

fn plot(report: &CareReport, measure: Measure) -> Option<Plot> {
    let (stretches, usual) = (drawn(report), report.baseline.as_ref());
    let highest = stretches.iter().filter_map(measure.of).reduce(f64::max)?;
    let baseline = usual.and_then(measure.of);
    let top = highest.max(baseline.unwrap_or_default()).max(measure.least_top).ceil();
    let step = 100.0 / stretches.len() as f64;
    // A week that was seen has a sliver at least, so that none is not taken for unknown.
    let bar = |(place, stretch)| {
        let height = (100.0 * (measure.of)(stretch)? / top).max(2.0);
        Some(Bar { x: step * (place as f64 + 0.1), width: step * 0.8, height })
    };
    let baseline = usual.zip(baseline).map(|(usual, value)| (measure.written(usual), 100.0 - 100.0 * value / top));
    Some(Plot { measure, top, bars: stretches.iter().enumerate().filter_map(bar).collect(), baseline })
}

/// Where months begin, in percent, and their names.
fn ticks(t: &Words, report: &CareReport) -> Vec<(f64, String)> {
    let stretches = drawn(report);
    let is_first = |&place: &usize| place > 0 && stretches[place].last_day[..7] != stretches[place - 1].last_day[..7];
    let starts: Vec<_> = (0..stretches.len().saturating_sub(1)).filter(is_first).collect();
    let name = |date: &str| if starts.len() > 12 { t.month(date) } else { t.month_name(date) };
    let every = starts.len().div_ceil(if starts.len() > 12 { MOST_TICKS / 2 } else { MOST_TICKS }).max(1);
    let tick =
        |&place: &usize| (100.0 * (place as f64 + 0.5) / stretches.len() as f64, name(&stretches[place].last_day));
    starts.iter().step_by(every).map(tick).collect()
}

fn lists(report: &CareReport) -> Vec<(&'static str, &[Dated])> {
    let medicines = report.medicine_changes.as_deref().map(|changes| ("report-medicines", changes));
    [("report-incidents", &report.incidents[..]), ("report-findings", &report.findings)]
        .into_iter()
        .chain(medicines)
        .collect()
}

pub(super) async fn page(
    f: &Frame,
    access: &Access,
    days: Option<&str>,
    last_day: Option<&str>,
) -> Result<Response, Error> {
    // What is no number is refused as one that is out of range would be.
    let days = days.map(str::trim).filter(|days| !days.is_empty()).map(|days| days.parse().unwrap_or(0));
    Ok(home_page!(f, "home/months.html",
        report: CareReport = access.care_report(days, last_day).await?.details,
        plots: Vec<Plot> = MEASURES.into_iter().filter_map(|measure| plot(&report, measure)).collect(),
        days: String = days.map(|days| days.to_string()).unwrap_or_default(),
    ))
}

//! Loading the households' past. Every step can be repeated.

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use porchlight_engine::{Observation, Report, Timestamp};
use ring_sandbox::{Event, Household, Kind, Webhook};
use time::{Duration, macros::time};

use super::{Demo, homes, homes::Home};

const LOADED: &str = "demo loaded";
const AT_ONCE: usize = 64;
/// The last night is sent in steps of this length, so that its signals are not stale on arrival.
const STEP: Duration = Duration::minutes(2);

pub(super) fn report(webhook: &Webhook) -> Report {
    let observation = match webhook.kind {
        Kind::Motion => Observation::Motion,
        Kind::Opened => Observation::Opened,
        Kind::Closed => Observation::Closed,
        Kind::Rang => Observation::Doorbell,
        Kind::Offline => Observation::Offline,
    };
    let mut report = Report::new(&webhook.device_id, observation, webhook.at.into());
    report.simulated = true;
    report
}

impl Demo {
    pub(super) fn webhook(&self, household: &Household, event: &Event) -> Webhook {
        household.webhook(event, self.plan.zone.local(self.plan.zone.resolve(event.at)))
    }

    /// The first home's signals go through the webhook route. The others' are stored in bulk, to load quickly.
    async fn send(&self, index: usize, home: &Home, webhooks: &[Webhook]) -> Result<()> {
        if index == 0 {
            let sending: Vec<_> = webhooks.iter().map(|webhook| self.sender.send(webhook, drop)).collect();
            stream::iter(sending).buffer_unordered(8).try_collect::<Vec<_>>().await?;
        } else if let Some(first) = webhooks.first() {
            let mut reports: Vec<_> = webhooks.iter().map(report).collect();
            reports[0].dedupe_keys.push(first.id());
            self.engine.report(home.id, &reports).await?;
        }
        Ok(())
    }

    /// Moves the clock to `until`, and sends each home what `webhooks` gives for it.
    async fn catch_up(&self, homes: &[Home], until: Timestamp, webhooks: impl Fn(usize) -> Vec<Webhook>) -> Result<()> {
        self.engine.skip_to(until).await?;
        if self.engine.now() > until {
            return Ok(());
        }
        for first in (0..homes.len()).step_by(AT_ONCE) {
            let batch: Vec<_> =
                (first..homes.len().min(first + AT_ONCE)).map(|index| (index, webhooks(index))).collect();
            let sending: Vec<_> =
                batch.iter().map(|(index, webhooks)| self.send(*index, &homes[*index], webhooks)).collect();
            futures_util::future::try_join_all(sending).await?;
        }
        Ok(())
    }

    /// Sends what happens on an ordinary day after `from`. The last day runs on to the next morning.
    pub(super) async fn load_day(&self, homes: &[Home], day: i64, from: Timestamp, is_last: bool) -> Result<()> {
        let plan = &self.plan;
        let between = |index: usize, start: Timestamp, end: Timestamp| {
            let household = plan.household(index as u32);
            let webhooks = household
                .day(plan.date + Duration::days(day))
                .into_iter()
                .map(|event| self.webhook(&household, &event));
            webhooks.filter(|webhook| (start.max(from)..end).contains(&webhook.at.into())).collect::<Vec<_>>()
        };
        let (dawn, evening, next_dawn) =
            (plan.at(day, time!(05:30)), plan.at(day, time!(21:30)), plan.at(day + 1, time!(05:30)));
        if !is_last {
            self.catch_up(homes, next_dawn, |index| between(index, dawn, next_dawn)).await?;
        } else {
            self.catch_up(homes, evening, |index| between(index, dawn, evening)).await?;
            let night: Vec<_> = (0..homes.len()).map(|index| between(index, evening, next_dawn)).collect();
            for start in std::iter::successors(Some(evening), |at| Some(*at + STEP)).take_while(|at| *at < next_dawn) {
                let is_due = |webhook: &&Webhook| (start..start + STEP).contains(&webhook.at.into());
                if night.iter().flatten().any(|webhook| is_due(&webhook)) {
                    self.catch_up(homes, start + STEP, |index| night[index].iter().filter(is_due).cloned().collect())
                        .await?;
                }
            }
            self.engine.skip_to(plan.at(day + 1, super::HISTORY_ENDS)).await?;
        }
        self.engine.pass(Duration::ZERO).await.map(drop)
    }
}

/// The homes, with their history loaded.
pub(super) async fn load(demo: &Demo, shows_progress: bool) -> Result<Vec<Home>> {
    let Demo { engine, plan, .. } = demo;
    let is_loading = engine.fact::<bool>(LOADED).await?.is_none();
    let find = async |index| homes::find(engine, plan, &plan.household(index), is_loading).await;
    let homes: Vec<_> = stream::iter(0..plan.homes).map(find).buffered(AT_ONCE).try_collect().await?;
    let homes: Vec<_> = homes.into_iter().flatten().collect();
    if is_loading {
        let bar = if shows_progress { ProgressBar::new(plan.days.into()) } else { ProgressBar::hidden() };
        bar.set_style(ProgressStyle::with_template("Loading simulated days {bar:30} {pos}/{len}")?);
        for day in -i64::from(plan.days)..0 {
            demo.load_day(&homes, day, Timestamp::default(), day == -1).await?;
            bar.inc(1);
        }
        bar.finish();
        engine.keep_fact(LOADED, &true).await?;
    }
    Ok(homes)
}

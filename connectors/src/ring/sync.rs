//! Keeping up with Ring: devices, their status, and what cameras saw while nobody was listening.

use anyhow::{Context, Result};
use porchlight_engine::{Form, HomeId, Observation, Report, SensorKind, Source, Timestamp};
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use time::{Duration, OffsetDateTime, format_description::well_known::Rfc3339};

use super::api::{Account, Refused, Ring, note_name};
use crate::naming;

/// Rounds are five minutes apart, so a longer gap means that this server was down.
const GAP: Duration = Duration::minutes(8);
const LEASE: Duration = Duration::minutes(12);
/// Older events could change nothing.
const FURTHEST_BACK: Duration = Duration::days(2);
const MOST_PAGES: usize = 50;
const WANTED: &str = "event_types=ding,motion.human";
/// 255 stands for mains power.
const LOW_BATTERY: f64 = 15.0;

fn is_refusal(fault: &anyhow::Error, statuses: &[StatusCode]) -> bool {
    fault.downcast_ref::<Refused>().is_some_and(|refused| statuses.contains(&refused.0))
}

/// The attributes that a device's relationship points at. Their ids say nothing of the device's.
fn included<'a>(reply: &'a Value, device: &Value, relationship: &str) -> &'a Value {
    let wanted = &device["relationships"][relationship]["data"];
    let mut all = reply["included"].as_array().into_iter().flatten();
    all.find(|item| item["type"] == wanted["type"] && item["id"] == wanted["id"])
        .map_or(&Value::Null, |item| &item["attributes"])
}

fn standing(device: &str, status: &Value, now: Timestamp) -> Vec<Report> {
    let reported = status["reported_at"]
        .as_str()
        .and_then(|at| OffsetDateTime::parse(at, &Rfc3339).ok())
        .filter(|at| at.year() > 1970);
    // A sensor that has never reported gives no cover, whatever else is said of it.
    let is_new = reported.is_none() && status.get("reported_at").is_some();
    let is_online = status["online"].as_bool().map(|is_online| is_online && !is_new);
    let liveness = is_online.map(|is_online| (if is_online { Observation::Online } else { Observation::Offline }, now));
    let door = status["contact_detection"]["faulted"].as_bool().filter(|_| is_online == Some(true));
    let door = door.and_then(|is_open| SensorKind::Contact.observation(is_open)).zip(reported.map(Timestamp::from));
    let report = |(observation, at)| {
        let mut report = Report::new(device, observation, at);
        (report.form, report.battery_low) =
            (Form::Found, status["battery_status"]["percentage"].as_f64().map(|percent| percent <= LOW_BATTERY));
        report
    };
    [(Observation::Added, now)].into_iter().chain(liveness).chain(door).map(report).collect()
}

impl Ring {
    /// One round for every linked account. Call it every five minutes. With several nodes, give
    /// this one's name: only one may refresh tokens.
    pub async fn sync(&self, node: Option<&str>) -> Result<()> {
        for (home, id) in self.engine.links(Source::Ring).await? {
            if let Some(node) = node
                && !self.engine.hold("ring", node, LEASE).await?
            {
                break;
            }
            // An account that was linked by its id alone has no tokens.
            for mut account in self.engine.notes::<Account>(home, &note_name(&id)).await? {
                if let Err(fault) = self.sync_account(home, &mut account).await {
                    tracing::warn!(%home, "keeping up with Ring: {fault:#}");
                }
            }
        }
        Ok(())
    }

    async fn renew(&self, home: HomeId, account: &mut Account) -> Result<()> {
        match self.refresh(home, account).await {
            Err(fault) if is_refusal(&fault, &[StatusCode::BAD_REQUEST]) => {
                // Webhooks need no token and may still come, so the link stays.
                self.engine.drop_note(home, &note_name(&account.id)).await?;
                Err(fault.context("its refresh token has ended. Link the account again in Ring's app"))
            }
            refreshed => refreshed,
        }
    }

    async fn sync_account(&self, home: HomeId, account: &mut Account) -> Result<()> {
        if account.needs_refresh() {
            self.renew(home, account).await?;
        }
        let cameras = match self.read_devices(home, account).await {
            Err(fault) if is_refusal(&fault, &[StatusCode::UNAUTHORIZED]) => {
                self.renew(home, account).await?;
                self.read_devices(home, account).await?
            }
            Err(fault) if is_refusal(&fault, &[StatusCode::FORBIDDEN]) => {
                // Its plan has ended, so no events will come, and that must not pass for stillness.
                let reports =
                    account.devices.iter().flat_map(|id| standing(id, &json!({ "online": false }), self.engine.now()));
                self.engine.report(home, &reports.collect::<Vec<_>>()).await?;
                return Err(fault);
            }
            cameras => cameras?,
        };
        let now = self.engine.now();
        if now - account.synced_at > GAP {
            for camera in cameras {
                self.recall(home, account, &camera, account.synced_at.max(now - FURTHEST_BACK)).await?;
            }
        }
        account.synced_at = now;
        self.save(home, account).await
    }

    /// Adds new devices, and brings the rest into line with their status. Returns the cameras.
    pub(super) async fn read_devices(&self, home: HomeId, account: &mut Account) -> Result<Vec<String>> {
        let reply = self.call(account, Method::GET, "/v1/devices?include=status,capabilities", None).await?;
        let (mut sensors, mut reports, mut cameras, now) = (Vec::new(), Vec::new(), Vec::new(), self.engine.now());
        for device in reply["data"].as_array().context("Ring gave no list of devices")? {
            let Some((id, name)) = device["id"].as_str().zip(device["attributes"]["name"].as_str()) else { continue };
            let (status, able) = (included(&reply, device, "status"), included(&reply, device, "capabilities"));
            let has = |name: &str| !able[name].is_null() || !status[name].is_null();
            let kind = match (has("contact_detection"), has("motion_detection")) {
                (true, _) => SensorKind::Contact,
                (_, true) => SensorKind::Motion,
                _ => SensorKind::Unknown,
            };
            cameras.extend(has("video").then(|| id.to_owned()));
            sensors.push(naming::sensor(id, kind, name));
            reports.extend(standing(id, status, now));
        }
        let before =
            std::mem::replace(&mut account.devices, sensors.iter().map(|sensor| sensor.device.clone()).collect());
        reports.extend(
            before
                .iter()
                .filter(|id| !account.devices.contains(id))
                .map(|id| Report::new(id, Observation::Removed, now)),
        );
        self.engine.discover(home, &sensors).await?;
        self.engine.report(home, &reports).await?;
        self.save(home, account).await.map(|()| cameras)
    }

    /// Only cameras and doorbells have a history. It comes newest first.
    async fn recall(&self, home: HomeId, account: &Account, camera: &str, since: Timestamp) -> Result<()> {
        let id = percent_encoding::utf8_percent_encode(camera, percent_encoding::NON_ALPHANUMERIC);
        let (mut path, mut reports) = (format!("/v1/history/devices/{id}/events?{WANTED}"), Vec::new());
        for _ in 0..MOST_PAGES {
            let page = self.call(account, Method::GET, &path, None).await?;
            let rows = page["data"].as_array().map_or(&[][..], Vec::as_slice);
            let start = |row: &Value| {
                row["attributes"]["start"].as_i64().filter(|start| *start >= since.millis()).map(Timestamp::from_millis)
            };
            reports.extend(rows.iter().filter_map(|row| {
                let observation = match row["attributes"]["event_type"].as_str()? {
                    "ding" => Observation::Doorbell,
                    kind => ["motion", "motion.human"].contains(&kind).then_some(Observation::Motion)?,
                };
                let mut report = Report::new(camera, observation, start(row)?);
                report.form = Form::Recalled;
                Some(report)
            }));
            // An empty page can still carry `next`.
            match page["links"]["next"].as_str().filter(|_| rows.last().and_then(start).is_some()) {
                // It can come without the filter, and a row does not say whether a person or a pet moved.
                Some(next) if !next.contains("event_types") => path = format!("{next}&{WANTED}"),
                Some(next) => path = next.to_owned(),
                None => break,
            }
        }
        self.engine.report(home, &reports).await.map(drop)
    }
}

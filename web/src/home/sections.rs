//! Each page of a home, and the views that it is made of.

use std::borrow::Borrow;

use askama::Template;
use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use porchlight_connectors::home_assistant::{self, Offer};
use porchlight_engine::{Access, ChannelKind, Disclosure, Error, LinkState, Role, Source, views::*};
use serde_json::{Value, json};

use super::{Frame, Options, Section, charts, daily, form::Form, months};
use crate::{calls::Next, page, timeline, visitor::is_loopback, words::Words};

const AUDIT_PAGE: usize = 40;
const ROOMS: &str = "bedroom bathroom kitchen living dining hall office front_door back_door other outdoors";

/// Declares a page's template, and renders it.
macro_rules! home_page {
    ($frame:ident, $path:literal $(, $field:ident: $kind:ty = $value:expr)* $(,)?) => {{
        #[derive(Template)]
        #[template(path = $path)]
        struct Page<'a> {
            t: Words,
            f: &'a Frame,
            $($field: $kind,)*
        }
        $(let $field = $value;)*
        page::show(&Page { t: $frame.t, f: $frame, $($field),* })
    }};
}
pub(super) use home_page;

async fn when<T>(
    is_allowed: bool,
    view: impl Future<Output = Result<Disclosure<T>, Error>>,
) -> Result<Option<T>, Error> {
    Ok(if is_allowed { Some(view.await?.details) } else { None })
}

fn quiet_hours(member: &Member) -> Value {
    let hours = member.quiet_hours.as_deref().and_then(|hours| hours.split_once('-')).unzip();
    json!({ "start": hours.0, "end": hours.1 })
}

fn rota(member: &Member) -> Value {
    let away_until = member.away_until.as_ref().map(|until| until[..16].replace('T', " "));
    json!({ "away_until": away_until, "on_duty": member.on_duty, "duty_every_weeks": member.duty_every_weeks })
}

fn what_happened<'a>(f: &'a Frame, alert: &Alert) -> Form<'a> {
    f.act("acknowledge_alert").with("alert", &alert.id).label("do-what-happened").ask("outcome note")
}

fn other_answers(member: &Shared) -> [(&str, &str); 7] {
    [
        ("last-night", &member.sleep),
        ("section-rhythm", &member.rhythm),
        ("section-months", &member.report),
        ("section-alerts", &member.alerts),
        ("section-medicines", &member.medications),
        ("section-day", &member.day),
        ("section-sensors", &member.sensors),
    ]
}

fn open_first(alerts: &Alerts) -> Vec<&Alert> {
    let mut alerts: Vec<_> = alerts.alerts.iter().collect();
    alerts.sort_by_key(|alert| alert.rank());
    alerts
}

fn is_same_day(one: &AuditEntry, other: &AuditEntry) -> bool {
    one.at[..10] == other.at[..10]
}

fn channel_options(f: &Frame, member: &Member) -> Vec<(String, String)> {
    // Home Assistant's are chosen from a list. Echoes and satellites can also be typed, with a token of their own.
    let is_typed = |kind: &&ChannelKind| !matches!(kind, ChannelKind::Speaker | ChannelKind::App);
    let suitable = f.me.channels.iter().filter(|kind| suits(member, **kind)).filter(is_typed);
    suitable.map(|kind| (kind.name().into(), f.t.term("choice", kind))).collect()
}

fn suits(member: &Member, kind: ChannelKind) -> bool {
    member.role == Role::Resident || !kind.is_in_the_home()
}

fn offer_options(f: &Frame, member: &Member, offers: &[Offer]) -> Vec<(String, String)> {
    let option = |offer: &Offer| {
        (
            format!("{} {}", offer.kind.name(), offer.address),
            format!("{}: {}", f.t.term("offer", offer.kind), offer.name),
        )
    };
    offers.iter().filter(|offer| suits(member, offer.kind)).map(option).collect()
}

/// Someone who has just joined sees only themselves.
fn listed<'a>(f: &Frame, circle: &'a Circle, is_welcome: &bool) -> Vec<&'a Member> {
    circle.members.iter().filter(|member| !is_welcome || member.name == f.me.name).collect()
}

/// Whether a link has yet to settle, so that the page should look again by itself.
fn is_settling(sensors: &Sensors) -> bool {
    let is_reading = |link: &LinkLine| {
        link.source == Source::HomeAssistantApi
            && link.days_recalled.is_none()
            && sensors.working > 0
            && sensors.unplaced == 0
    };
    let is_unsettled =
        |link: &&LinkLine| link.state.is_none() || link.state == Some(LinkState::Working) && is_reading(link);
    sensors.links.iter().filter(is_unsettled).any(|link| link.account.is_some())
}

/// What the server itself lacks.
fn server_lacks(f: &Frame) -> Vec<String> {
    let Some(control) = f.site.control.as_ref().filter(|_| f.is_operator) else { return Vec::new() };
    let has_monitor = control.groups().iter().any(|group| group.name == "monitor-url" && group.is_on);
    let lacks = [(is_loopback(&control.address()), "missing-network"), (!has_monitor, "missing-monitor")];
    lacks.into_iter().filter(|(is_so, _)| *is_so).map(|(_, sentence)| f.t.get(sentence)).collect()
}

fn used_as(sensors: &Sensors, usage: impl Borrow<SensorUse>) -> Vec<&Sensor> {
    sensors.sensors.iter().filter(|sensor| sensor.usage == *usage.borrow()).collect()
}

/// It asks only what can be said of this sensor.
fn set_up<'a>(f: &'a Frame, sensor: &Sensor) -> Form<'a> {
    let kinds = sensor.choices.iter().map(|kind| (crate::words::name(kind), f.t.term("kind", kind))).collect();
    let form = f.act("place_sensor").on("sensor", &sensor.name).filled(sensor);
    let form =
        form.ask_if(!sensor.choices.is_empty(), "kind").among("kind", kinds).ask("room name").choices("room", ROOMS);
    form.ask_if(sensor.pet_proof.is_some(), "pet_proof")
        .ask_if(sensor.reversed.is_some(), "reversed")
        .ask_if(sensor.draws_attention.is_some(), "draws_attention")
}

async fn render(f: &Frame, access: &Access, options: &Options) -> Result<Response, Error> {
    let (may, day) = (f.me.may, options.day.as_deref().filter(|day| !day.trim().is_empty()));
    Ok(match f.section {
        Section::Today => home_page!(f, "home/today.html",
            status: Status = access.status().await?.details,
            rhythm: Option<Rhythm> = when(may.see_times, access.rhythm()).await?,
            day: Briefing = access.briefing(None).await?.details,
            missing: Vec<Missing> = access.missing().await?,
            people: Vec<TwoWay> = access.two_way().await?,
        ),
        Section::Rhythm => home_page!(f, "home/rhythm.html",
            rhythm: Rhythm = access.rhythm().await?.details,
            sleep: Disclosure<Sleep> = access.sleep().await?,
            week: Disclosure<Week> = access.week().await?,
        ),
        Section::Alerts => home_page!(f, "home/alerts.html", alerts: Alerts = access.alerts().await?.details),
        Section::Medicines if options.print.is_some() => daily::medicine_list(f, access).await?,
        Section::Medicines => daily::medicines(f, access).await?,
        Section::Day => daily::day(f, access, day).await?,
        Section::Pantry => daily::pantry(f, access).await?,
        Section::Deliveries => daily::deliveries(f, access).await?,
        Section::Talk => {
            home_page!(f, "home/talk.html", examples: Vec<&'static str> = crate::voice::examples(f.me.language))
        }
        Section::Months => months::page(f, access, options.days.as_deref(), day).await?,
        Section::Card => home_page!(f, "home/card.html", card: EmergencyCard = access.emergency_card().await?.details),
        Section::Sensors => home_page!(f, "home/sensors.html", sensors: Disclosure<Sensors> = access.sensors().await?),
        Section::Circle => home_page!(f, "home/circle.html",
            circle: Circle = access.circle().await?.details,
            helpers: Helpers = access.helpers().await?.details,
            offers: Vec<Offer> = home_assistant::offers(&f.site.engine, f.home).await?,
            is_welcome: bool = options.welcome.is_some(),
        ),
        Section::Drill => home_page!(f, "home/drill.html", drill: Drill = access.drill().await?.details),
        Section::Sharing if !f.is_hers() && may.hand_over => {
            home_page!(f, "home/hand_over.html", circle: Circle = access.circle().await?.details)
        }
        Section::Sharing => {
            home_page!(f, "home/sharing.html", sharing: Sharing = access.what_family_sees(None).await?.details)
        }
        Section::Privacy => home_page!(f, "home/privacy.html",
            log: AuditLog = access.audit_log(options.page.as_deref(), Some(AUDIT_PAGE)).await?.details,
            settings: Settings = access.settings().await?.details,
        ),
        Section::Settings => home_page!(f, "home/settings.html", settings: Settings = access.settings().await?.details),
        Section::More | Section::Server => home_page!(f, "home/more.html"),
    })
}

/// A page that is refused keeps its frame, and says why.
pub(super) async fn show(frame: Frame, access: &Access, options: &Options) -> Result<Response, Error> {
    let f = &frame;
    match render(f, access, options).await {
        Err(Error::Refused(sentence)) => {
            Ok((StatusCode::BAD_REQUEST, home_page!(f, "home/refused.html", why: String = sentence)).into_response())
        }
        page => page,
    }
}

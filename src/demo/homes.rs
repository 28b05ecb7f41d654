//! The simulated homes and their people.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use porchlight_engine::{
    Access, Bearer, Channel, ChannelKind, Engine, HomeId, Level, MemberSettings, NewHome, NewMember, NewSensor, Role,
    SensorKind, Source,
};
use ring_sandbox::{Device, Household};
use serde::{Deserialize, Serialize};

use super::Plan;

const NOTE: &str = "demo/home";
const PEOPLE: [(&str, &str); 3] = [("resident", "Margaret"), ("family", "Anna"), ("neighbour", "Tom")];

/// A home as the ready line gives it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Home {
    pub(super) id: HomeId,
    pub(super) account_id: String,
    pub(super) devices: BTreeMap<String, String>,
    pub(super) names: BTreeMap<String, String>,
    pub(super) tokens: BTreeMap<String, String>,
}

pub(super) async fn caller(engine: &Engine, token: &str) -> Result<porchlight_engine::Caller> {
    let Some(Bearer::Person(caller)) = engine.authenticate(token).await? else {
        bail!("a demo token has stopped working")
    };
    Ok(caller)
}

pub(super) async fn enter(engine: &Engine, token: &str) -> Result<Access> {
    Ok(engine.enter(Some(&caller(engine, token).await?), None).await?)
}

async fn create(engine: &Engine, plan: &Plan, household: &Household) -> Result<()> {
    let [(_, resident), (_, family), (_, neighbour)] = PEOPLE;
    let mut new = NewHome::new(resident);
    new.simulated = true;
    let settings = &mut new.settings;
    settings.time_zone = Some(plan.zone.to_string());
    // Whoever was recorded keeps hours of her own, which a backtest does not know either.
    if plan.bridge.is_none() {
        (settings.waking, settings.bedtime) = (Some("07:15".into()), Some("22:15".into()));
    }
    (settings.address, settings.emergency_number) = (Some("12 Example Lane".into()), Some("911".into()));
    settings.town = Some("Albany, New York".into());
    settings.entry_note = Some("The key is in the lockbox by the side gate.".into());
    let operator = engine.create_home(None, &new).await?;
    let her_token = operator.issue_token(resident, false).await?;
    let her = enter(engine, &her_token).await?;
    her.add_member(&NewMember { name: family.into(), role: Role::Family, level: Some(Level::Rhythm) }).await?;
    her.add_member(&NewMember { name: neighbour.into(), role: Role::Helper, level: None }).await?;
    her.set_sharing(Some(family), None, Some(true)).await?;
    her.change_member(&MemberSettings { member: Some(family.into()), keyholder: Some(true), ..Default::default() })
        .await?;
    let mut tokens = BTreeMap::new();
    for (person, name) in PEOPLE {
        her.set_channels(Some(name), &[Channel { kind: ChannelKind::Simulated, address: person.into(), secret: None }])
            .await?;
        tokens.insert(
            person.into(),
            if name == resident { her_token.clone() } else { operator.issue_token(name, false).await? },
        );
    }
    for (by, start, end, days) in [(neighbour, "10:00", "12:00", "daily"), (family, "17:00", "18:00", "weekdays")] {
        her.offer_delivery_times(&porchlight_engine::NewOffer {
            start: start.into(),
            end: end.into(),
            days: vec![days.into()],
            by: Some(by.into()),
        })
        .await?;
    }
    let devices = Device::ALL.map(|device| (device.key().into(), household.device_id(device))).into();
    let names = PEOPLE.map(|(person, name)| (person.into(), name.into())).into();
    engine
        .keep_note(
            her.home(),
            NOTE,
            &Home { id: her.home(), account_id: household.account_id.clone(), devices, names, tokens },
        )
        .await?;
    if let Some(prefix) = &plan.bridge {
        her.link(Source::Mqtt, prefix).await?;
    }
    // Last, so that a home that can be found is whole. If another process was quicker, its home stands.
    if her.link(Source::Ring, &household.account_id).await.is_err() {
        operator.erase_now().await?;
    }
    Ok(())
}

fn sensor(household: &Household, device: Device) -> NewSensor {
    let (kind, room) = match device {
        Device::Doorbell => (SensorKind::Doorbell, "outdoors"),
        Device::FrontDoor => (SensorKind::Contact, device.key()),
        _ => (SensorKind::Motion, device.key()),
    };
    let mut sensor = NewSensor::new(household.device_id(device), kind, device.name());
    (sensor.room, sensor.simulated) = (Some(room.into()), true);
    sensor
}

/// A household's home, made if the history has yet to be loaded. `None` if it has been erased.
pub(super) async fn find(
    engine: &Engine,
    plan: &Plan,
    household: &Household,
    is_loading: bool,
) -> Result<Option<Home>> {
    if is_loading && engine.home_of(Source::Ring, &household.account_id).await?.is_none() {
        create(engine, plan, household).await?;
    }
    let Some(id) = engine.home_of(Source::Ring, &household.account_id).await? else { return Ok(None) };
    if is_loading && plan.bridge.is_none() {
        engine.discover(id, &Device::ALL.map(|device| sensor(household, device))).await?;
    }
    Ok(engine.notes(id, NOTE).await?.pop())
}

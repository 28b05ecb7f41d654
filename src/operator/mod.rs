//! The operator's commands. They work whether or not the server is running.

mod doctor;
mod orders;
mod relay;
mod restore;

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Subcommand;
pub(crate) use doctor::doctor;
use orders::{Backup, Call, HomeOrder, Order, Which};
use porchlight_engine::{Clock, Engine, FolderInUse};
pub(crate) use relay::listen;
pub(crate) use restore::{Restore, restore};

use crate::{
    backtest::Input,
    entered,
    server::{announce, wiring::InEffect},
    settings::{Place, Settings},
    upkeep,
};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Save all homes to a file, and their keys to another
    Backup {
        #[command(flatten)]
        backup: Backup,
        #[command(flatten)]
        place: Place,
    },
    /// Give a new home its usual day from a recording, such as a Home Assistant history export
    Import {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        place: Place,
    },
    /// Start, link, hand over or erase homes
    Home {
        #[command(subcommand)]
        order: HomeOrder,
        #[command(flatten)]
        place: Place,
    },
    /// Call a tool as the operator. It goes in the resident's audit log
    Call {
        #[command(flatten)]
        call: Call,
        #[command(flatten)]
        settings: Box<Settings>,
    },
    /// Make a link with which someone chooses a new password
    ResetPassword {
        /// The name that they sign in with
        login: String,
        #[command(flatten)]
        place: Place,
    },
    /// Print the server's address and, until it has a home, its set-up code
    Address(Box<Settings>),
    /// Print the code that opens the copies of its backups
    RecoveryCode(Place),
    /// Say that you know of lost records, so that the server may call itself well again
    AcceptLoss(Place),
    /// Say who may use the Server page, in place of whoever set up the first home
    SetOperator {
        /// The name that they sign in with
        login: String,
        #[command(flatten)]
        place: Place,
    },
}

/// Carries out an order, through the running server if that has the store.
async fn give(order: Order, place: &Place, settings: Option<&Settings>) -> Result<String> {
    let folder = place.folder()?;
    let is_new = place.database_url.is_none() && !["store", "keys"].iter().any(|part| folder.join(part).exists());
    ensure!(
        !is_new || order.may_come_first(),
        "there is no Porchlight data in {}. Name its folder with --data",
        folder.display()
    );
    let storage = match place.open().await {
        Err(error) if error.is::<FolderInUse>() => return relay::send(&order, &folder).await,
        storage => storage?,
    };
    let engine = Engine::open(storage, Clock::system(), Vec::new()).await?;
    upkeep::believe_a_synchronised_clock(&engine);
    // Couriers check the channels that are set. Sending is left to the server.
    if let Some(given) = settings {
        let settings = entered::beneath(given, &engine.server_settings().await?)?;
        let address = settings.address();
        InEffect::new(settings, address)?.equip(&engine, None)?;
    }
    let said = order.carry_out(&engine).await?;
    engine.finish_spreading().await.map(|()| said)
}

async fn address(given: &Settings) -> Result<String> {
    let settings = entered::beneath(given, &serde_json::from_str(&give(Order::Entered, &given.place, None).await?)?)?;
    let bound = settings.address();
    let by_name = settings.is_announced().then(|| format!(" or http://{}:{}/", announce::NAME, bound.port()));
    let address =
        format!("Porchlight is at {}{}", InEffect::new(settings, bound)?.phones_url, by_name.unwrap_or_default());
    Ok(match &*give(Order::SetUpCode, &given.place, None).await? {
        "" => address,
        code => format!("{address}\nOpen that in a browser, and give this set-up code: {code}"),
    })
}

pub(crate) async fn run(command: Command) -> Result<()> {
    let said = match command {
        Command::Backup { backup, place } => give(Order::Backup(backup.with_full_paths()?), &place, None).await?,
        Command::Import { mut input, which, place } => {
            input.file = std::path::absolute(input.file)?;
            give(Order::Import(input, which), &place, None).await?
        }
        Command::Home { order, place } => give(Order::Home(order), &place, None).await?,
        Command::Call { call, settings } => give(Order::Call(call), &settings.place, Some(&settings)).await?,
        Command::ResetPassword { login, place } => give(Order::ResetPassword(login), &place, None).await?,
        Command::Address(settings) => address(&settings).await?,
        Command::RecoveryCode(place) => give(Order::RecoveryCode, &place, None).await?,
        Command::AcceptLoss(place) => give(Order::AcceptLoss, &place, None).await?,
        Command::SetOperator { login, place } => give(Order::SetOperator(login), &place, None).await?,
    };
    Ok(writeln!(std::io::stdout(), "{said}")?)
}

//! The operator's commands. They work whether or not the server is running.

mod doctor;
mod orders;
mod relay;

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
pub(crate) use doctor::doctor;
use orders::{Backup, Call, HomeOrder, Order, Which};
use porchlight_engine::{Clock, Engine, FolderInUse};
pub(crate) use relay::listen;

use crate::{
    backtest::Input,
    entered,
    server::wiring::InEffect,
    settings::{Place, Settings},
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
    /// Say who may use the Server page, in place of whoever set up the first home
    SetOperator {
        /// The name that they sign in with
        login: String,
        #[command(flatten)]
        place: Place,
    },
}

#[derive(Args)]
pub(crate) struct Restore {
    /// A data backup
    file: PathBuf,
    /// The newest key backup. Homes that it does not hold stay erased [default: FILE with the ending .keys]
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    #[command(flatten)]
    place: Place,
}

pub(crate) async fn restore(options: &Restore) -> Result<()> {
    let keys = options.keys.clone().unwrap_or(options.file.with_extension("keys"));
    ensure!(options.file.exists(), "there is no file {}", options.file.display());
    ensure!(keys.exists(), "there is no key backup at {}. Name it with --keys", keys.display());
    let restored = options.place.open().await?.restore(&options.file, &keys).await?;
    println!("Homes restored: {}.", restored.homes);
    if restored.keyless_homes > 0 {
        println!(
            "Homes left out, because they were erased or the key backup is older than they are: {}.",
            restored.keyless_homes
        );
    }
    Ok(())
}

/// Carries out an order, through the running server if that has the store.
async fn give(order: Order, place: &Place, settings: Option<&Settings>) -> Result<String> {
    let folder = place.folder()?;
    let is_new = place.database_url.is_none() && !folder.join("store").exists();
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
    // Couriers check the channels that are set. Sending is left to the server.
    if let Some(given) = settings {
        let settings = entered::beneath(given, &engine.server_settings().await?)?;
        let address = settings.address();
        InEffect::new(settings, address)?.equip(&engine, None)?;
    }
    order.carry_out(&engine).await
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
        Command::SetOperator { login, place } => give(Order::SetOperator(login), &place, None).await?,
    };
    Ok(writeln!(std::io::stdout(), "{said}")?)
}

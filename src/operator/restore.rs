//! `porchlight restore`, from a file or from the copies off the box.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use porchlight_engine::Restored;

use crate::{settings::Place, upkeep::copies::Fetched};

#[derive(Args)]
pub(crate) struct Restore {
    /// A data backup or, with a recovery code, the place that backup-to named
    file: PathBuf,
    /// The newest key backup. Homes that it does not hold stay erased [default: FILE with the ending .keys]
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// From the old box's Health page
    #[arg(
        long,
        env = "PORCHLIGHT_RECOVERY_CODE",
        value_name = "CODE",
        hide_env_values = true,
        conflicts_with = "keys"
    )]
    recovery_code: Option<String>,
    #[command(flatten)]
    place: Place,
}

impl Restore {
    async fn of_a_file(&self) -> Result<Restored> {
        let is_a_place = self.file.is_dir() || self.file.to_string_lossy().contains("://");
        ensure!(!is_a_place, "copies in a folder or a bucket need their --recovery-code");
        let keys = self.keys.clone().unwrap_or(self.file.with_extension("keys"));
        ensure!(self.file.exists(), "there is no file {}", self.file.display());
        ensure!(keys.exists(), "there is no key backup at {}. Name it with --keys", keys.display());
        self.place.open().await?.restore(&self.file, &keys).await
    }

    async fn of_the_newest_copy(&self, recovery_code: &str) -> Result<Restored> {
        let storage = self.place.open().await?;
        // In the data folder, which is private.
        let scratch = tempfile::tempdir_in(self.place.folder()?)?;
        let from = if self.file.is_dir() { std::path::absolute(&self.file)? } else { self.file.clone() };
        let copies = Fetched::find(&from.to_string_lossy(), recovery_code, scratch.path()).await?;
        copies.backups.first().context("the keys are there, but no backup has been sent yet")?;
        for name in &copies.backups {
            match storage.restore_with(&copies.backup(name).await?, &copies.keys, Some(&copies.ledger)).await {
                Ok(restored) => {
                    println!("From {name}.");
                    return Ok(restored);
                }
                Err(fault) if fault.is::<porchlight_engine::NotEmpty>() => return Err(fault),
                Err(fault) => eprintln!("{name} does not open: {fault:#}"),
            }
        }
        bail!("none of the copies opens")
    }
}

pub(crate) async fn restore(options: &Restore) -> Result<()> {
    let restored = match &options.recovery_code {
        Some(code) => options.of_the_newest_copy(code).await?,
        None => options.of_a_file().await?,
    };
    println!("Homes restored: {}.", restored.homes);
    if restored.lacks_decisions {
        println!(
            "Part of the ledger is lost. Check each home's people, sharing and medicines for changes that have been undone."
        );
    }
    if restored.keyless_homes > 0 {
        println!(
            "Homes left out, because they were erased or the key backup is older than they are: {}.",
            restored.keyless_homes
        );
    }
    Ok(())
}

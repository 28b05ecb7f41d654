//! Damaged stores, which are kept for whoever can make something of them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::store::key_folder::{private_folder, sync};

/// In the data folder. Each has a numbered folder there.
pub(crate) const DAMAGED: &str = "damaged";

fn last_number(data: &Path) -> u32 {
    let folders = fs::read_dir(data.join(DAMAGED)).into_iter().flatten().flatten();
    folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok()).max().unwrap_or(0)
}

pub(crate) fn latest_first(data: &Path) -> impl Iterator<Item = PathBuf> {
    (1..=last_number(data)).rev().map(|number| data.join(DAMAGED).join(number.to_string()))
}

/// Moves these parts of the data folder, and gives where to.
pub(crate) fn set_aside(data: &Path, parts: &[&str]) -> Result<PathBuf> {
    let aside = data.join(DAMAGED).join((last_number(data) + 1).to_string());
    private_folder(&aside)?;
    for part in parts.iter().filter(|part| data.join(part).exists()) {
        fs::rename(data.join(part), aside.join(part))?;
    }
    sync(&aside).and(sync(data)).map(|()| aside)
}

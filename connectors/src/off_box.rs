//! Somewhere off the box for copies of its backups: a folder on a second disk, or an S3-compatible bucket.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::TryStreamExt;
use object_store::{
    ClientOptions, ObjectStore, ObjectStoreExt, RetryConfig, aws::AmazonS3Builder, buffered::BufWriter,
    local::LocalFileSystem, prefix::PrefixStore,
};
use percent_encoding::percent_decode_str;
use tokio::io::AsyncWriteExt;
use url::Url;

use crate::public::{Scope, scope};

/// The least that S3 takes as a part, and so the most that is held in memory.
const PART: usize = 5 << 20;
/// For one part, on a slow line.
const PATIENCE: Duration = Duration::from_secs(300);
const FORMS: &str =
    "give a folder's whole path, or a bucket's address such as https://KEY:SECRET@s3.eu-west-2.amazonaws.com/BUCKET";

pub struct OffBox(Arc<dyn ObjectStore>);

/// `?region=`, or else the name after `s3` in the host, as Amazon, Backblaze and Wasabi have it.
fn region(url: &Url) -> String {
    let given = url.query_pairs().find(|(name, _)| name == "region").map(|(_, region)| region.into_owned());
    let labels: Vec<_> = url.host_str().unwrap_or_default().split('.').collect();
    let named = if let ["s3", region, _, _] = labels[..] { region } else { "us-east-1" };
    given.unwrap_or(named.into())
}

fn bucket(url: &Url) -> Result<Arc<dyn ObjectStore>> {
    let text = |part| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let (key, secret) = (text(url.username()), text(url.password().unwrap_or_default()));
    // Without them the library would ask a cloud's metadata address for some.
    ensure!(!key.is_empty() && !secret.is_empty(), "a bucket needs its access key and its secret key");
    ensure!(url.scheme() == "https" || scope(url) != Scope::Anywhere, "a bucket on the internet needs https://");
    let path = text(url.path().trim_matches('/'));
    let (name, prefix) = path.split_once('/').unwrap_or((&path, ""));
    ensure!(!name.is_empty(), "put the bucket's name after the address, as in https://HOST/BUCKET");
    let bucket = AmazonS3Builder::new()
        .with_client_options(ClientOptions::new().with_allow_http(true).with_timeout(PATIENCE))
        .with_retry(RetryConfig { max_retries: 2, ..RetryConfig::default() })
        .with_endpoint(url.origin().ascii_serialization())
        .with_bucket_name(name)
        .with_region(region(url))
        .with_access_key_id(key)
        .with_secret_access_key(secret)
        // Not every S3-compatible service has it.
        .with_disable_bulk_delete(true);
    Ok(Arc::new(PrefixStore::new(bucket.build()?, prefix)))
}

/// It is never made, or a disk that is not plugged in would be stood in for by the card.
fn folder(path: &Path) -> Result<Arc<dyn ObjectStore>> {
    ensure!(path.is_absolute(), FORMS);
    ensure!(path.is_dir(), "there is no folder {}. Is its disk plugged in?", path.display());
    Ok(Arc::new(LocalFileSystem::new_with_prefix(path)?.with_fsync(true)))
}

/// The library's own words hold whole addresses and replies.
fn plain(error: impl Into<anyhow::Error>) -> anyhow::Error {
    use object_store::Error::{NotFound, PermissionDenied, Unauthenticated};
    let error = error.into();
    match error.chain().find_map(|cause| cause.downcast_ref()) {
        Some(PermissionDenied { .. } | Unauthenticated { .. }) => anyhow!("it does not accept those keys"),
        Some(NotFound { .. }) => anyhow!("there is no such bucket or file"),
        _ => anyhow!("{:.200}", error.root_cause().to_string()),
    }
}

impl OffBox {
    /// The folder that a setting names, if it names one.
    pub fn folder_of(given: &str) -> Option<std::path::PathBuf> {
        Url::parse(given)
            .map_or(Some(given.into()), |url| Some(url).filter(|url| url.scheme() == "file")?.to_file_path().ok())
    }

    pub fn new(given: &str) -> Result<Self> {
        Ok(Self(match (Self::folder_of(given), Url::parse(given)) {
            (Some(path), _) => folder(&path)?,
            (None, Ok(url)) if ["http", "https"].contains(&url.scheme()) => bucket(&url)?,
            _ => bail!(FORMS),
        }))
    }

    /// Writes a small file, and removes it.
    pub async fn try_out(&self) -> Result<()> {
        self.put("porchlight-test", b"Porchlight can write here.".into()).await?;
        self.remove("porchlight-test").await
    }

    pub async fn put(&self, name: &str, bytes: Vec<u8>) -> Result<()> {
        self.0.put(&name.into(), bytes.into()).await.map(drop).map_err(plain)
    }

    /// `None` if there is no such file.
    pub async fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match self.0.get(&name.into()).await {
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            found => Ok(Some(found.map_err(plain)?.bytes().await.map_err(plain)?.into())),
        }
    }

    /// It takes its name only once it is whole.
    pub async fn send(&self, name: &str, path: &Path) -> Result<()> {
        let mut file = File::open(path).with_context(|| format!("reading {}", path.display()))?;
        let mut writer = BufWriter::with_capacity(self.0.clone(), name.into(), PART).with_max_concurrency(1);
        loop {
            let mut piece = Vec::new();
            if (&mut file).take(1 << 20).read_to_end(&mut piece)? == 0 {
                return writer.shutdown().await.map_err(plain);
            }
            if let Err(fault) = writer.put(piece.into()).await {
                drop(writer.abort().await);
                return Err(plain(fault));
            }
        }
    }

    pub async fn fetch(&self, name: &str, path: &Path) -> Result<()> {
        let (mut pieces, mut file) =
            (self.0.get(&name.into()).await.map_err(plain)?.into_stream(), File::create(path)?);
        while let Some(piece) = pieces.try_next().await.map_err(plain)? {
            file.write_all(&piece)?;
        }
        Ok(())
    }

    /// The folders and then the files that are directly in a folder, each in order of name.
    pub async fn list(&self, folder: &str) -> Result<(Vec<String>, Vec<String>)> {
        let found = self.0.list_with_delimiter(Some(&folder.into())).await.map_err(plain)?;
        let names = |paths: Vec<object_store::path::Path>| {
            let mut names: Vec<_> = paths.iter().filter_map(|path| path.filename()).map(str::to_owned).collect();
            names.sort();
            names
        };
        Ok((names(found.common_prefixes), names(found.objects.into_iter().map(|one| one.location).collect())))
    }

    pub async fn remove(&self, name: &str) -> Result<()> {
        self.0.delete(&name.into()).await.map_err(plain)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_is_read_from_the_address() {
        let hosts = [
            "s3.eu-west-2.amazonaws.com/b",
            "s3.us-west-004.backblazeb2.com/b",
            "s3.amazonaws.com/b",
            "nas.local/b?region=garage",
        ];
        let regions = hosts.map(|host| region(&format!("https://{host}").parse().unwrap()));
        assert_eq!(regions, ["eu-west-2", "us-west-004", "us-east-1", "garage"]);
    }

    #[test]
    fn what_could_not_hold_a_copy_is_refused_with_its_cause() {
        for (given, cause) in [
            ("backups", "whole path"),
            ("s3://bucket", "bucket's address"),
            ("/no/such/disk", "plugged in"),
            ("https://s3.example/bucket", "access key"),
            ("http://a:b@s3.example.org/bucket", "https://"),
            ("https://a:b@s3.example/", "bucket's name"),
        ] {
            assert!(OffBox::new(given).err().unwrap().to_string().contains(cause), "{given}");
        }
    }
}

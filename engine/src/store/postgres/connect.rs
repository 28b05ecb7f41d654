//! Connecting to PostgreSQL, and bringing a schema up to date.

use std::{net::IpAddr, time::Duration};

use anyhow::{Context, Result, bail};
use deadpool_postgres::{Hook, HookError, Manager, Pool, Runtime};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio_postgres::{
    Config, Row,
    config::{Host, SslMode},
    types::ToSql,
};
use tokio_postgres_rustls::MakeRustlsConnect;

/// Inside the five seconds that Ring waits for an answer.
pub(super) const CONNECT_WITHIN: Duration = Duration::from_secs(4);
const ANSWER_WITHIN: Duration = Duration::from_secs(30);
/// An advisory lock's number: "porchlit" in ASCII.
const MIGRATING: i64 = 0x706f_7263_686c_6974;
const DURABLY: &str =
    "select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'";

pub(super) struct Database(pub(super) Pool);

fn is_local(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()),
        Host::Unix(_) => true,
    }
}

/// Another machine is reached only over verified TLS, unless the URL says `sslmode=disable`.
pub(super) fn settings(url: &str) -> Result<(Config, MakeRustlsConnect)> {
    // `require` is verified here, and is the only spelling that the driver knows.
    let url = url.replace("sslmode=verify-full", "sslmode=require").replace("sslmode=verify-ca", "sslmode=require");
    let mut config: Config = url.parse().context("the database URL is not like postgres://user@host/database")?;
    if config.get_ssl_mode() == SslMode::Prefer {
        config.ssl_mode(if config.get_hosts().iter().all(is_local) { SslMode::Disable } else { SslMode::Require });
    }
    config.application_name("porchlight").connect_timeout(CONNECT_WITHIN).tcp_user_timeout(ANSWER_WITHIN);
    #[expect(deprecated, reason = "ring builds with a C compiler alone")]
    let tls = rustls::ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let tls = match (tls.with_safe_default_protocol_versions()?, config.get_ssl_mode()) {
        // A machine that needs no certificates may have none.
        (tls, SslMode::Disable) => tls.with_root_certificates(rustls::RootCertStore::empty()),
        (tls, _) => tls.with_platform_verifier()?,
    };
    Ok((config, MakeRustlsConnect::new(tls.with_no_client_auth())))
}

impl Database {
    pub(super) fn connect(url: &str, connections: usize) -> Result<Self> {
        let (config, tls) = settings(url)?;
        let manager = Manager::new(config, tls);
        let durably = Hook::async_fn(|client, _| {
            Box::pin(async { client.batch_execute(DURABLY).await.map_err(HookError::Backend) })
        });
        let pool = Pool::builder(manager).max_size(connections).runtime(Runtime::Tokio1).post_create(durably);
        Ok(Self(pool.create_timeout(Some(CONNECT_WITHIN)).wait_timeout(Some(ANSWER_WITHIN)).build()?))
    }

    /// Runs the steps that `schema` has not had. Nodes that start together take turns.
    pub(super) async fn migrate(&self, schema: &str, steps: &[&str]) -> Result<()> {
        let mut client = self.0.get().await.context("connecting to PostgreSQL")?;
        let transaction = client.transaction().await?;
        let prepare = format!(
            "set local client_min_messages = warning; select pg_advisory_xact_lock({MIGRATING});
             create schema if not exists {schema};
             create table if not exists {schema}.migrations (step bigint primary key)"
        );
        transaction.batch_execute(&prepare).await.with_context(|| format!("creating the schema {schema}"))?;
        let done: i64 = transaction.query_one(&format!("select count(*) from {schema}.migrations"), &[]).await?.get(0);
        if done as usize > steps.len() {
            bail!("the schema {schema} was written by a newer Porchlight");
        }
        for (number, step) in (1..).zip(steps).skip(done as usize) {
            let step = format!("{step}; insert into {schema}.migrations values ({number})");
            transaction.batch_execute(&step).await.with_context(|| format!("migrating {schema} to step {number}"))?;
        }
        Ok(transaction.commit().await?)
    }

    pub(super) async fn query(&self, sql: &str, parameters: &[&(dyn ToSql + Sync)]) -> Result<Vec<Row>> {
        let client = self.0.get().await.context("connecting to PostgreSQL")?;
        let query = async { client.query(&client.prepare_cached(sql).await?, parameters).await };
        match tokio::time::timeout(ANSWER_WITHIN, query).await {
            Ok(rows) => rows.context("querying PostgreSQL"),
            Err(_) => {
                // The connection is still busy, and must not go back to the pool.
                drop(deadpool_postgres::Object::take(client));
                bail!("PostgreSQL did not answer in {} seconds", ANSWER_WITHIN.as_secs())
            }
        }
    }
}

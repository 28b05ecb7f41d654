//! What an operator can set by a flag, the environment or the file.

use std::{
    collections::BTreeMap,
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use directories::ProjectDirs;
use porchlight_connectors::providers::{PROVIDERS, Setting};
use porchlight_engine::{Storage, private_folder};
use porchlight_web::Client;
use serde::Deserialize;
use url::Url;

pub(crate) fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "porchlight")
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Storage")]
pub(crate) struct Place {
    /// The data folder [default: your platform's usual one]
    #[arg(long, env = "PORCHLIGHT_DATA", value_name = "DIR", global = true)]
    pub(crate) data: Option<PathBuf>,
    /// Keep homes in PostgreSQL, and not in the data folder
    #[arg(long, env = "PORCHLIGHT_DATABASE_URL", value_name = "URL", hide_env_values = true, global = true)]
    pub(crate) database_url: Option<String>,
    /// A second database for the homes' keys [default: a schema of their own in the first]
    #[arg(long, env = "PORCHLIGHT_KEYS_DATABASE_URL", value_name = "URL", hide_env_values = true, global = true)]
    keys_database_url: Option<String>,
    /// With PostgreSQL, the key that wraps all others. Every node needs the same one [default: master.key in the data folder]
    #[arg(long, env = "PORCHLIGHT_MASTER_KEY_FILE", value_name = "FILE", global = true)]
    master_key_file: Option<PathBuf>,
}

impl Place {
    pub(crate) fn folder(&self) -> Result<PathBuf> {
        let usual = || folders().map(|folders| folders.data_local_dir().to_owned());
        self.data.clone().or_else(usual).context("this user has no home folder, so give --data")
    }

    pub(crate) async fn open(&self) -> Result<Storage> {
        let folder = self.folder()?;
        private_folder(&folder).with_context(|| format!("making the data folder {}", folder.display()))?;
        let master_key_file = self.master_key_file.clone().unwrap_or(folder.join("master.key"));
        match &self.database_url {
            Some(url) => Storage::postgres(url, self.keys_database_url.as_deref(), &master_key_file).await,
            None => Storage::folder(&folder),
        }
    }
}

#[derive(Args, Clone)]
pub(crate) struct Settings {
    /// The address and port to listen on [default: 127.0.0.1:8700, or the home's network if the Server page says so]
    #[arg(long, env = "PORCHLIGHT_LISTEN", value_name = "ADDR")]
    pub(crate) listen: Option<SocketAddr>,
    /// The port alone, which leaves the address to the Server page
    #[arg(long, env = "PORCHLIGHT_PORT", value_name = "N", default_value_t = 8700)]
    port: u16,
    /// The Server page has let the home's network in.
    #[arg(skip)]
    pub(crate) is_on_home_network: bool,
    /// While it listens on the home's network, announce it there by mDNS, as porchlight.local
    #[arg(long, env = "PORCHLIGHT_ANNOUNCE")]
    pub(crate) announce: bool,
    /// The address at which phones and services reach this server, such as https://care.example.org
    #[arg(long, env = "PORCHLIGHT_PUBLIC_URL", value_name = "URL", value_parser = origin)]
    pub(crate) public_url: Option<Url>,
    /// Let anyone who can reach the server start a home on it
    #[arg(long, env = "PORCHLIGHT_OPEN_SIGN_UP")]
    pub(crate) open_sign_up: bool,
    /// An OAuth client: '{ id = "alexa", name = "Alexa+", secret = "…", redirect-uris = ["…"] }'
    #[arg(long, env = "PORCHLIGHT_OAUTH_CLIENT", value_name = "TABLE", value_parser = client, hide_env_values = true)]
    pub(crate) oauth_client: Vec<Client>,
    /// Send WWW-Authenticate with a 401 from /mcp. Most clients need it, and Alexa+ must not get it
    #[arg(long, env = "PORCHLIGHT_WWW_AUTHENTICATE")]
    pub(crate) www_authenticate: bool,
    /// Toolsets to hide from MCP clients
    #[arg(long, env = "PORCHLIGHT_TOOLSETS_OFF", value_name = "NAMES", value_delimiter = ',')]
    pub(crate) toolsets_off: Vec<String>,
    /// The bearer token for /metrics. Without one, it is served only to this machine, and only while there is no public-url
    #[arg(long, env = "PORCHLIGHT_METRICS_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    pub(crate) metrics_token: Option<String>,
    /// An outside monitor, fetched each minute while all is healthy
    #[arg(long, env = "PORCHLIGHT_MONITOR_URL", value_name = "URL", hide_env_values = true)]
    pub(crate) monitor_url: Option<Url>,
    /// Open-Meteo's forecasts, or a stand-in for them. It is called only when someone asks about the weather
    #[arg(long, env = "PORCHLIGHT_WEATHER_URL", value_name = "URL", default_value = "https://api.open-meteo.com")]
    pub(crate) weather_url: Url,
    /// Open-Meteo's search for places, or a stand-in for it
    #[arg(
        long,
        env = "PORCHLIGHT_GEOCODING_URL",
        value_name = "URL",
        default_value = "https://geocoding-api.open-meteo.com"
    )]
    pub(crate) geocoding_url: Url,
    #[command(flatten)]
    pub(crate) place: Place,
    #[command(flatten)]
    pub(crate) backups: Backups,
    #[command(flatten)]
    pub(crate) sensors: Sensors,
    #[command(flatten)]
    pub(crate) channels: Channels,
    #[command(flatten)]
    pub(crate) model: Model,
}

impl Settings {
    pub(crate) fn is_announced(&self) -> bool {
        self.announce && !self.address().ip().is_loopback()
    }

    pub(crate) fn address(&self) -> SocketAddr {
        let host = if self.is_on_home_network { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        self.listen.unwrap_or((host, self.port).into())
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Backups")]
pub(crate) struct Backups {
    /// The folder for nightly backups [default: backups in the data folder]
    #[arg(long, env = "PORCHLIGHT_BACKUPS", value_name = "DIR")]
    pub(crate) backups: Option<PathBuf>,
    /// The one file of keys that opens them [default: porchlight.keys in the data folder]
    #[arg(long, env = "PORCHLIGHT_KEY_BACKUP", value_name = "FILE")]
    pub(crate) key_backup: Option<PathBuf>,
    /// How many nightly backups to keep. 0 makes none
    #[arg(long, env = "PORCHLIGHT_KEEP_BACKUPS", value_name = "N", default_value_t = 14)]
    pub(crate) keep_backups: usize,
    /// Send encrypted copies of them to a folder on a second disk, or to a bucket: https://KEY:SECRET@HOST/BUCKET
    #[arg(long, env = "PORCHLIGHT_BACKUP_TO", value_name = "PLACE", hide_env_values = true)]
    pub(crate) backup_to: Option<String>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Sensors")]
pub(crate) struct Sensors {
    /// The MQTT broker: mqtt://user:password@host, or mqtts://… for TLS
    #[arg(long, env = "PORCHLIGHT_MQTT_URL", value_name = "URL", hide_env_values = true)]
    pub(crate) mqtt_url: Option<Url>,
    /// What Home Assistant's Supervisor gives an add-on. With it, the first home is linked to that Home Assistant
    #[arg(long, env = "SUPERVISOR_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    pub(crate) supervisor_token: Option<String>,
    /// Where the Supervisor passes requests on to Home Assistant, or a stand-in for it
    #[arg(long, env = "PORCHLIGHT_SUPERVISOR_URL", value_name = "URL", default_value = "http://supervisor/core")]
    pub(crate) supervisor_url: Url,
    /// The HMAC key of your Ring app. Without it, every Ring webhook is refused
    #[arg(long, env = "PORCHLIGHT_RING_HMAC_KEY", value_name = "KEY", hide_env_values = true)]
    pub(crate) ring_hmac_key: Option<String>,
    /// Its client id, for linking accounts
    #[arg(long, env = "PORCHLIGHT_RING_CLIENT_ID", value_name = "ID")]
    pub(crate) ring_client_id: Option<String>,
    /// Its client secret
    #[arg(long, env = "PORCHLIGHT_RING_CLIENT_SECRET", value_name = "SECRET", hide_env_values = true)]
    pub(crate) ring_client_secret: Option<String>,
    /// Ring's API, or a stand-in for it
    #[arg(long, env = "PORCHLIGHT_RING_API_URL", value_name = "URL", default_value = "https://api.amazonvision.com")]
    pub(crate) ring_api_url: Url,
    /// Ring's token address, or a stand-in for it
    #[arg(
        long,
        env = "PORCHLIGHT_RING_TOKEN_URL",
        value_name = "URL",
        default_value = "https://oauth.ring.com/oauth/token"
    )]
    pub(crate) ring_token_url: Url,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Channels")]
pub(crate) struct Channels {
    /// A host, with or without a port, that homes may name in a webhook, a Home Assistant channel or a calendar's address
    #[arg(long, env = "PORCHLIGHT_ALLOW_HOST", value_name = "HOST", value_delimiter = ',')]
    pub(crate) allow_host: Vec<String>,
    #[command(flatten)]
    pub(crate) providers: Providers,
}

/// The settings that each provider of channels declares, by name.
#[derive(Clone)]
pub(crate) struct Providers(pub(crate) BTreeMap<&'static str, String>);

fn provider_settings() -> impl Iterator<Item = &'static Setting> {
    PROVIDERS.iter().flat_map(|provider| provider.settings)
}

impl Args for Providers {
    fn augment_args(command: Command) -> Command {
        command.args(provider_settings().map(|setting| {
            Arg::new(setting.name)
                .long(setting.name)
                .env(format!("PORCHLIGHT_{}", setting.name.replace('-', "_").to_uppercase()))
                .value_name(setting.value)
                .help(setting.help)
                .hide_env_values(setting.is_secret)
                .default_value(setting.default)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Providers {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |setting: &Setting| Some((setting.name, matches.get_one::<String>(setting.name)?.clone()));
        Ok(Self(provider_settings().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Voice host")]
pub(crate) struct Model {
    /// An OpenAI-compatible endpoint that chooses tools, such as http://localhost:11434/v1. It is used only where the resident allows it
    #[arg(long, env = "PORCHLIGHT_MODEL_URL", value_name = "URL")]
    pub(crate) model_url: Option<Url>,
    /// The model to ask there
    #[arg(long, env = "PORCHLIGHT_MODEL_NAME", value_name = "NAME")]
    pub(crate) model_name: Option<String>,
    /// Its API key, if it needs one
    #[arg(long, env = "PORCHLIGHT_MODEL_KEY", value_name = "KEY", hide_env_values = true)]
    pub(crate) model_key: Option<String>,
}

pub(crate) fn origin(given: &str) -> Result<Url, String> {
    let url = Url::parse(given)
        .ok()
        .filter(|url| ["http", "https"].contains(&url.scheme()) && url[url::Position::BeforePath..] == *"/");
    url.ok_or("give a scheme and a host with no path, such as https://care.example.org".into())
}

fn client(given: &str) -> Result<Client, String> {
    let table = toml::de::ValueDeserializer::parse(given).and_then(Client::deserialize);
    table.map_err(|error| error.message().to_owned())
}

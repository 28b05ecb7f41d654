//! What an operator can order, and what comes of it.

use std::path::{PathBuf, absolute};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Subcommand};
use porchlight_connectors::{home_assistant, mqtt};
use porchlight_engine::{Engine, HomeSettings, NewHome, Source};
use porchlight_mcp::Tools;
use serde::{Deserialize, Serialize};

use crate::backtest::Input;

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    Backup(Backup),
    Home(HomeOrder),
    Call(Call),
    Import(Input, Which),
    ResetPassword(String),
    SetOperator(String),
    SetUpCode,
    RecoveryCode,
    AcceptLoss,
    Examine,
    /// Gives what has been entered on the Server page.
    Entered,
}

#[derive(Args, Serialize, Deserialize)]
#[group(skip)]
pub(crate) struct Backup {
    /// Where to write the data, which is encrypted
    file: PathBuf,
    /// Where to write the keys that open it [default: FILE with the ending .keys]
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
}

impl Backup {
    /// The server that writes them has another working folder.
    pub(super) fn with_full_paths(self) -> Result<Self> {
        Ok(Self { file: absolute(self.file)?, keys: self.keys.map(absolute).transpose()? })
    }
}

#[derive(Args, Serialize, Deserialize)]
#[group(skip)]
pub(crate) struct Call {
    /// A tool's name. `porchlight tools` lists them
    tool: String,
    /// Its arguments, as JSON
    #[arg(default_value = "{}")]
    arguments: String,
}

#[derive(Args, Serialize, Deserialize)]
pub(crate) struct Which {
    /// The resident's name or the home's id, if there are several homes
    #[arg(long)]
    home: Option<String>,
}

#[derive(Subcommand, Serialize, Deserialize)]
pub(crate) enum HomeOrder {
    /// Start a home
    Create {
        /// The resident's name
        resident: String,
        /// The home's time zone, such as Europe/London
        #[arg(long, value_name = "ZONE")]
        time_zone: String,
    },
    /// List the homes
    List,
    /// Make a Ring account's webhooks go to a home
    LinkRing {
        /// Its id, such as ava1.ring.account.…
        account: String,
        #[command(flatten)]
        which: Which,
    },
    /// Make an MQTT bridge's sensors report to a home
    LinkMqtt {
        /// The start of its topics: zigbee2mqtt, ring, or ring/LOCATION
        prefix: String,
        #[command(flatten)]
        which: Which,
    },
    /// Print the token with which Home Assistant reports to a home. An earlier one stops working
    LinkHomeAssistant {
        #[command(flatten)]
        which: Which,
    },
    /// Stop taking a home's reports from one source
    Unlink {
        #[arg(value_parser = ["ring", "mqtt", "home-assistant"])]
        source: String,
        #[command(flatten)]
        which: Which,
    },
    /// Print a bearer token for /mcp that acts as the resident or a member
    Token {
        member: String,
        /// It can look and call for help, but change nothing
        #[arg(long)]
        read_only: bool,
        #[command(flatten)]
        which: Which,
    },
    /// End a token that `home token` printed
    Revoke {
        #[arg(allow_hyphen_values = true)]
        token: String,
    },
    /// Print a single-use code with which someone takes a member's place, or the resident's
    Invite {
        member: String,
        #[command(flatten)]
        which: Which,
    },
    /// Erase a home for good, when its resident no longer can
    Erase {
        /// The home's id, from `home list`
        id: String,
        /// Confirm that it cannot be undone
        #[arg(long)]
        yes: bool,
    },
}

impl HomeOrder {
    async fn carry_out(self, engine: &Engine) -> Result<String> {
        let enter = async |which: Which| engine.enter(None, which.home.as_deref()).await;
        Ok(match self {
            Self::Create { resident, time_zone } => {
                let mut new = NewHome::new(resident);
                new.settings.time_zone = Some(time_zone);
                engine.create_home(None, &new).await?.home().to_string()
            }
            Self::List => engine
                .homes(None)
                .await?
                .iter()
                .map(|home| format!("{}  {}", home.id, home.resident))
                .collect::<Vec<_>>()
                .join("\n"),
            Self::LinkRing { account, which } => enter(which).await?.link(Source::Ring, &account).await?.summary,
            Self::LinkMqtt { prefix, which } => {
                enter(which).await?.link(Source::Mqtt, mqtt::check_prefix(&prefix)?).await?.summary
            }
            Self::LinkHomeAssistant { which } => home_assistant::link(&enter(which).await?).await?,
            Self::Unlink { source, which } => {
                let (access, source) = (enter(which).await?, serde_json::from_value(source.replace('-', "_").into())?);
                if source == Source::HomeAssistant {
                    access.unlink(Source::HomeAssistantApi).await?;
                }
                access.unlink(source).await?.summary
            }
            Self::Token { member, read_only, which } => enter(which).await?.issue_token(&member, read_only).await?,
            Self::Revoke { token } => engine
                .revoke_token(&token)
                .await?
                .then(|| "The token is ended.".into())
                .context("there is no such token")?,
            Self::Invite { member, which } => {
                let invitation = enter(which).await?.invite(&member).await?;
                format!(
                    "{}\n{} It is entered on this server's /join page.",
                    invitation.details.code, invitation.summary
                )
            }
            Self::Erase { id, yes } => {
                ensure!(yes, "this cannot be undone. Add --yes to go on");
                engine.enter(None, Some(&id)).await?.erase_now().await?.summary
            }
        })
    }
}

impl Order {
    /// Whether it makes sense before there is any data.
    pub(super) fn may_come_first(&self) -> bool {
        matches!(self, Self::Home(HomeOrder::Create { .. }) | Self::Examine | Self::Entered | Self::SetUpCode)
    }

    pub(super) async fn carry_out(self, engine: &Engine) -> Result<String> {
        match self {
            Self::Backup(Backup { file, keys }) => {
                let keys = keys.unwrap_or(file.with_extension("keys"));
                ensure!(keys != file, "the data and the keys need a file each");
                let homes = engine.back_up(&file).await.with_context(|| format!("writing {}", file.display()))?;
                engine.back_up_keys(&keys).await.with_context(|| format!("writing {}", keys.display()))?;
                let advice = "Keep them apart from the data, and keep only the newest copy: an old one can bring back an erased home.";
                Ok(format!(
                    "Homes saved to {}: {homes}.\nTheir keys are in {}. {advice}",
                    file.display(),
                    keys.display()
                ))
            }
            Self::Home(order) => order.carry_out(engine).await,
            Self::Call(Call { tool, arguments }) => {
                let arguments = serde_json::from_str(&arguments).context("the arguments are not JSON")?;
                let tools = Tools::new(engine.clone(), &[]).map_err(|cause| anyhow!(cause))?;
                Ok(format!("{:#}", tools.call(None, &tool, arguments).await?))
            }
            Self::Import(input, which) => {
                let access = engine.enter(None, which.home.as_deref()).await?;
                let home = access.settings().await?.details;
                let zone = crate::sandbox::zone(&home.time_zone).map_err(|cause| anyhow!(cause))?;
                let (time_zone, waking, bedtime) = (Some(home.time_zone), Some(home.waking), Some(home.bedtime));
                let settings =
                    HomeSettings { time_zone, waking, bedtime, pets: Some(home.pets), ..HomeSettings::default() };
                let replay = tokio::task::spawn_blocking(move || input.replayed(&settings, &zone)).await??;
                Ok(access.import(&replay).await?.summary)
            }
            Self::ResetPassword(login) => {
                let code = engine.allow_reset(&login).await?;
                Ok(format!(
                    "/reset/{code}\nPut this server's address in front, and pass it on. It works once, for a day."
                ))
            }
            Self::SetOperator(login) => {
                engine.make_operator_by_name(&login).await?;
                Ok(format!("{login} may now use the Server page, at /server."))
            }
            Self::SetUpCode => Ok(porchlight_web::set_up_code(engine).await?.unwrap_or_default()),
            Self::RecoveryCode => Ok(engine.recovery_code()),
            Self::AcceptLoss => {
                engine.accept_loss().await.map(|()| "The loss no longer counts against its health.".into())
            }
            Self::Entered => Ok(serde_json::to_string(&engine.server_settings().await?)?),
            Self::Examine => Ok(serde_json::to_string(&engine.examine().await?)?),
        }
    }
}

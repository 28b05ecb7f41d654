//! The commands, and where their settings come from: a flag, then the environment, then the file.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use url::Url;

use crate::{
    backtest, demo, operator, sandbox,
    settings::{self, Settings},
};

/// A care companion for an older adult who lives alone, and for her family.
#[derive(Parser)]
#[command(name = "porchlight", version)]
pub(crate) struct Cli {
    /// A TOML file of settings, named like the flags of `serve` [default: porchlight.toml in your configuration folder]
    #[arg(long, global = true, env = "PORCHLIGHT_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run the server
    Serve(Settings),
    /// Run the server with a simulated household and a movable clock
    Demo(demo::Options),
    /// Send a simulated household's Ring webhooks to any receiver, or replay a recording over MQTT
    Sandbox(sandbox::Options),
    /// Show what would have happened in a recorded home
    Backtest(backtest::Options),
    /// Read one reply a line, and print ok, unwell, help or unclear for each
    Classify,
    /// Check an install, and say how to mend it
    Doctor(Settings),
    /// Fill an empty store from a backup
    Restore(operator::Restore),
    #[command(flatten)]
    Order(operator::Command),
    /// Print the Alexa+ add-on manifest for this install
    Manifest {
        /// The HTTPS address at which Alexa+ reaches this server
        #[arg(long, env = "PORCHLIGHT_PUBLIC_URL", value_name = "URL", required = false)]
        public_url: Url,
    },
    /// Print the reference of MCP tools
    Tools,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// Makes the file's values the defaults of every command that has such a setting.
fn with_defaults(command: clap::Command, file: &toml::Table) -> clap::Command {
    let text = |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let command = command.mut_args(|arg| match arg.get_long().and_then(|name| file.get(name)) {
        Some(toml::Value::Boolean(is_on)) => arg.default_value(is_on.to_string()),
        Some(toml::Value::Array(values)) => arg.default_values(values.iter().map(text)).hide_default_value(true),
        Some(value) => arg.default_value(text(value)).hide_default_value(true),
        None => arg,
    });
    command.mut_subcommands(|command| with_defaults(command, file))
}

fn read_file(path: &PathBuf) -> Result<toml::Table> {
    let text = fs::read_to_string(path)?;
    // The parser's own report would quote the line, which may hold a secret.
    let file: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
        anyhow::anyhow!("line {line}: {}", error.message())
    })?;
    let serve = Settings::augment_args(clap::Command::new("serve"));
    let is_known = |name: &str| serve.get_arguments().any(|arg| arg.get_long() == Some(name));
    match file.keys().find(|name| !is_known(name)) {
        Some(name) if is_known(&name.replace('_', "-")) => {
            bail!("there is no setting \"{name}\". Write it as \"{}\"", name.replace('_', "-"))
        }
        Some(name) => bail!("there is no setting \"{name}\". `porchlight serve --help` lists them"),
        None => Ok(file),
    }
}

pub(crate) fn parse() -> Result<Cli> {
    let given = Cli::command().get_matches();
    // The demo must not pick up a real install's data and channels by accident.
    let usual = settings::folders().map(|folders| folders.config_dir().join("porchlight.toml"));
    let usual = usual.filter(|path| path.exists() && !matches!(given.subcommand_name(), Some("demo" | "sandbox")));
    let matches = match given.get_one::<PathBuf>("config").or(usual.as_ref()) {
        Some(path) => {
            with_defaults(Cli::command(), &read_file(path).with_context(|| format!("reading {}", path.display()))?)
                .get_matches()
        }
        None => given,
    };
    Ok(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_is_well_formed() {
        <super::Cli as clap::CommandFactory>::command().debug_assert();
    }
}

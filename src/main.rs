//! The `porchlight` command: settings and wiring. The rules are in the engine.

mod backtest;
mod cli;
mod demo;
mod entered;
mod operator;
mod sandbox;
mod server;
mod settings;
mod upkeep;

use std::{
    io::{self, BufRead, IsTerminal, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap::CommandFactory;
use cli::{Cli, Command};
use tracing_subscriber::EnvFilter;

// sled copies a page for every write, and the system's allocator made that a fifth of a webhook's cost.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// One core is left for the store.
fn runtime() -> io::Result<tokio::runtime::Runtime> {
    let workers = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
    tokio::runtime::Builder::new_multi_thread().worker_threads(workers).enable_all().build()
}

fn classify() -> Result<()> {
    let mut out = io::stdout().lock();
    for line in io::stdin().lock().split(b'\n') {
        writeln!(out, "{}", porchlight_engine::classify(&encoding_rs::UTF_8.decode(&line?).0).name())?;
    }
    Ok(())
}

fn start_log(usual: &str) {
    // Libraries log the contents of requests at their finer levels, so the setting moves only ours.
    let level = std::env::var("PORCHLIGHT_LOG").unwrap_or(usual.into());
    let filter = EnvFilter::new(format!("error,rmcp=off,porchlight={level}"));
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_target(false)
        .with_ansi(io::stderr().is_terminal())
        .with_writer(io::stderr)
        .init();
}

/// sled meets some kinds of damage with a panic, which the store catches and reports as damage.
fn leave_damage_to_the_store() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.location().filter(|at| at.file().contains("/sled-0.")) {
        Some(at) => tracing::error!(
            "sled could not go on, at line {} of its {}",
            at.line(),
            at.file().rsplit('/').next().unwrap_or_default()
        ),
        None => usual(panic),
    }));
}

fn run() -> Result<()> {
    let command = cli::parse()?.command;
    start_log(if matches!(command, Command::Serve(_)) { "info" } else { "warn" });
    leave_damage_to_the_store();
    #[expect(deprecated, reason = "ring builds with a C compiler alone")]
    drop(rustls::crypto::ring::default_provider().install_default());
    match command {
        Command::Serve(settings) => runtime()?.block_on(server::serve(settings)),
        Command::Demo(options) => runtime()?.block_on(demo::run(options)),
        Command::Sandbox(options) => runtime()?.block_on(sandbox::run(options)),
        Command::Backtest(options) => backtest::run(&options),
        Command::Classify => classify(),
        Command::Doctor(settings) => runtime()?.block_on(operator::doctor(&settings)),
        Command::Restore(options) => runtime()?.block_on(operator::restore(&options)),
        Command::Order(order) => runtime()?.block_on(operator::run(order)),
        Command::Manifest { public_url } => {
            anyhow::ensure!(public_url.scheme() == "https", "Alexa+ needs a public-url that begins with https://");
            Ok(writeln!(io::stdout(), "{:#}", porchlight_mcp::manifest(public_url.as_str()))?)
        }
        Command::Tools => Ok(write!(io::stdout(), "{}", porchlight_mcp::reference())?),
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Cli::command(), "porchlight", &mut io::stdout());
            Ok(())
        }
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        // As in `porchlight backtest … | head`.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("porchlight: {error:#}");
            ExitCode::FAILURE
        }
    }
}

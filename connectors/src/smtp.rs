//! Email over SMTP.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use async_trait::async_trait;
use lettre::{
    Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::{Mailbox, header::ContentType},
};
use porchlight_engine::{Channel, ChannelKind, Courier, Letter, Outcome};
use sha2::{Digest, Sha256};
use url::Url;

use crate::{
    answer_url,
    providers::{Given, Provider, Setting},
    text_with_link,
};

/// For the whole conversation with the mail server.
const TIMEOUT: Duration = Duration::from_secs(45);
const TRY_FOR: Duration = Duration::from_secs(15);

const SERVER: Setting = Setting::new(
    "smtp-url",
    "URL",
    "The mail server: smtps://user:password@host, or smtp://user:password@host:587?tls=required",
)
.secret()
.with_login()
.completed_by(complete);
const FROM: Setting = Setting::new("smtp-from", "ADDRESS", "The address that email comes from");

pub(crate) const PROVIDER: Provider = Provider {
    try_out: |given| Box::pin(try_out(given)),
    ..Provider::new("email", &[SERVER, FROM], |given, _| {
        Ok(Vec::from_iter(Smtp::of(given)?.map(|smtp| (ChannelKind::Email, given.answered_here(Arc::new(smtp))))))
    })
};

/// Providers give a host and a port. Every port but 465 starts plain, and must then be encrypted.
fn complete(typed: &str) -> String {
    match typed.rsplit_once(':') {
        _ if typed.contains("://") => typed.to_owned(),
        None | Some((_, "465")) => format!("smtps://{typed}"),
        Some(_) => format!("smtp://{typed}?tls=required"),
    }
}

/// Connects and signs in.
async fn try_out(given: &Given) -> Result<()> {
    let smtp = Smtp::of(given)?.context("give its address")?;
    let is_there = tokio::time::timeout(TRY_FOR, smtp.transport.test_connection()).await.context("no reply in time")?;
    anyhow::ensure!(is_there.map_err(|error| anyhow!("{error}"))?, "it closed the connection");
    Ok(())
}

pub struct Smtp {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
    public_url: Url,
}

impl Smtp {
    fn of(given: &Given) -> Result<Option<Self>> {
        match (given.url(&SERVER)?, given.text(&FROM)) {
            (Some(server), Some(from)) => Self::new(&server, &from, given.public_url.clone()).map(Some),
            (None, None) => Ok(None),
            _ => bail!("email needs both smtp-url and smtp-from"),
        }
    }

    /// `server` is `smtps://user:password@host`, or `smtp://user:password@host:587?tls=required`.
    pub fn new(server: &Url, from: &str, public_url: Url) -> Result<Self> {
        let is_encrypted = server.scheme() == "smtps"
            || server.query_pairs().any(|(name, value)| name == "tls" && value == "required");
        if !is_encrypted && !matches!(server.host_str(), Some("localhost" | "127.0.0.1" | "[::1]")) {
            bail!(
                "mail to another machine must be encrypted: begin smtp-url with smtps://, or end it with ?tls=required"
            );
        }
        // The error could quote the password.
        let builder = AsyncSmtpTransport::<Tokio1Executor>::from_url(server.as_str())
            .map_err(|_| anyhow!("smtp-url is not an SMTP address"))?;
        Ok(Self {
            transport: builder.build(),
            from: from.parse().context("smtp-from is not an email address")?,
            public_url,
        })
    }

    fn message(&self, letter: &Letter) -> Result<Message> {
        let labels: Vec<_> = letter.buttons.iter().map(|button| button.label.as_str()).collect();
        let link = answer_url(&self.public_url, letter).map(|url| format!("\n\n{}:\n{url}", labels.join(" / ")));
        let id = format!("<{}@{}>", hex::encode(&Sha256::digest(&letter.id)[..16]), self.from.email.domain());
        let to = Mailbox::new(None, letter.channel.address.parse()?);
        let message = Message::builder().from(self.from.clone()).to(to).subject(&letter.title).message_id(Some(id));
        Ok(message.header(ContentType::TEXT_PLAIN).body(format!(
            "{}{}\n",
            text_with_link(&self.public_url, letter),
            link.unwrap_or_default()
        ))?)
    }
}

#[async_trait]
impl Courier for Smtp {
    fn admit(&self, channel: Channel) -> Result<Channel, String> {
        channel.address.parse::<Address>().map_err(|_| "That is not an email address.")?;
        Ok(channel)
    }

    async fn send(&self, letter: &Letter) -> Outcome {
        let Ok(message) = self.message(letter) else {
            return Outcome::Failed { cause: "the address is not valid".into() };
        };
        match tokio::time::timeout(TIMEOUT, self.transport.send(message)).await {
            Ok(Ok(_)) => Outcome::Delivered,
            Ok(Err(error)) => {
                // The server's own words often quote the address.
                let cause = error.status().map_or("the connection failed".into(), |code| format!("SMTP {code}"));
                if error.is_permanent() { Outcome::Failed { cause } } else { Outcome::Retry { cause, after: None } }
            }
            Err(_) => Outcome::Retry { cause: "no reply in time".into(), after: None },
        }
    }
}

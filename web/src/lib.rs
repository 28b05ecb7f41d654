//! Porchlight's pages, kitchen screen and simulated voice host, and the OAuth server behind account
//! linking. Pages are rendered here, and ask nothing of any other host.
// All that is public here is wiring for the command.
#![doc(hidden)]

mod assets;
mod calls;
pub mod control;
mod guard;
mod home;
mod oauth;
mod page;
mod pages;
mod qr;
mod screen;
mod timeline;
mod visitor;
mod voice;
mod words;

use std::sync::Arc;

use async_trait::async_trait;
use axum::{Router, extract::DefaultBodyLimit, middleware};
use control::Control;
pub use oauth::Client;
pub use pages::{
    showcase::{Person, Received, Showcase, Stage},
    start::{set_up_code, set_up_link},
};
use porchlight_engine::{Access, Engine, Error, Source};
use porchlight_tools::Tools;
use tokio_util::sync::CancellationToken;
use url::Url;
pub use voice::{Input, Model, Outcome, Talker};

const LARGEST_FORM: usize = 64 * 1024;
/// For the form that takes a calendar.
const LARGEST_UPLOAD: usize = 8 << 20;

pub struct Site {
    pub engine: Engine,
    /// Every tool, whichever are hidden from MCP clients.
    pub tools: Tools,
    pub public_url: Url,
    /// Where this process reaches its own `/mcp`.
    pub local_url: Url,
    /// It must use no proxy.
    pub local_client: reqwest::Client,
    pub clients: Vec<Client>,
    /// Whether anyone may start a home.
    pub open_sign_up: bool,
    pub sources: Arc<dyn Sources>,
    pub model: Option<Model>,
    /// Where a topic is subscribed to.
    pub ntfy_url: Option<Url>,
    /// Only in the demo.
    pub showcase: Option<Arc<dyn Showcase>>,
    /// Ends the event streams.
    pub stopping: CancellationToken,
}

/// Links a home to where its sensors report from.
#[async_trait]
pub trait Sources: Send + Sync {
    /// Whether the server is set up for it.
    fn has(&self, source: Source) -> bool;

    /// Links the Ring account that a nonce and its time stand for, and gives the number of its devices.
    async fn link_ring(&self, access: &Access, nonce: &str, time: i64) -> Result<usize, Error>;

    async fn link_mqtt(&self, access: &Access, prefix: &str) -> Result<(), Error>;

    /// Gives the token with which Home Assistant reports.
    async fn link_home_assistant(&self, access: &Access) -> Result<String, Error>;
}

/// A site, and the running server's settings if it has any to offer.
struct Served {
    site: Site,
    control: Option<Arc<dyn Control>>,
    talker: Arc<Talker>,
}

impl std::ops::Deref for Served {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}

type Shared = Arc<Served>;

impl Site {
    /// The site's routes and `others`, all behind the check of `Host` and `Origin`.
    ///
    /// # Errors
    /// A sentence, if a client is not fit to be used.
    pub fn routes(self, others: Router) -> Result<Router, String> {
        self.routes_with(others, None)
    }

    /// The same, with the Server page and what rests on it.
    pub fn routes_with(self, others: Router, control: Option<Arc<dyn Control>>) -> Result<Router, String> {
        oauth::check(&self.clients)?;
        let talker = Arc::new(Talker { tools: Tools::new(self.engine.clone(), &[])?, model: self.model.clone() });
        self.engine.talk_by(&(talker.clone() as _));
        let site = Arc::new(Served { site: self, control, talker });
        let own =
            [pages::routes(), home::routes(), screen::routes(), voice::routes(), oauth::routes(), assets::routes()];
        let own = own
            .into_iter()
            .fold(Router::new(), Router::merge)
            .fallback(page::not_found)
            .layer(DefaultBodyLimit::max(LARGEST_FORM))
            .layer(middleware::from_fn(guard::forms))
            .layer(middleware::map_response(guard::headers))
            .with_state(site.clone());
        Ok(own.merge(others).layer(middleware::from_fn_with_state(site, guard::check)))
    }

    /// The public address, with no slash at its end.
    fn origin(&self) -> &str {
        self.public_url.as_str().trim_end_matches('/')
    }
}

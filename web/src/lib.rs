//! Porchlight's pages, and the OAuth server behind account linking. Pages are rendered here, and
//! ask nothing of any other host.

mod assets;
mod guard;
mod oauth;
mod page;
mod pages;
mod visitor;
mod words;

use std::{pin::Pin, sync::Arc};

use axum::{Router, extract::DefaultBodyLimit, middleware};
pub use oauth::Client;
pub use pages::start::set_up_link;
use porchlight_engine::{Access, Engine, Error};
use url::Url;

const LARGEST_FORM: usize = 64 * 1024;

pub struct Site {
    engine: Engine,
    public_url: Url,
    clients: Vec<Client>,
    open_sign_up: bool,
    ring: Option<RingLinker>,
}

/// Links the Ring account that a nonce and its time stand for, and gives the number of its devices.
pub type RingLinker =
    Arc<dyn Fn(Access, String, i64) -> Pin<Box<dyn Future<Output = Result<usize, Error>> + Send>> + Send + Sync>;

type Shared = Arc<Site>;

impl Site {
    /// With `open_sign_up`, anyone may start a home.
    ///
    /// # Errors
    /// A sentence, if a client is not fit to be used.
    pub fn new(engine: Engine, public_url: Url, clients: Vec<Client>, open_sign_up: bool) -> Result<Self, String> {
        oauth::check(&clients)?;
        Ok(Self { engine, public_url, clients, open_sign_up, ring: None })
    }

    pub fn with_ring(self, ring: Option<RingLinker>) -> Self {
        Self { ring, ..self }
    }

    /// The site's routes and `others`, all behind the check of `Host` and `Origin`.
    pub fn routes(self, others: Router) -> Router {
        let site = Arc::new(self);
        let own = pages::routes().merge(oauth::routes()).merge(assets::routes()).fallback(page::not_found);
        let own = own
            .layer(DefaultBodyLimit::max(LARGEST_FORM))
            .layer(middleware::map_response(guard::headers))
            .with_state(site.clone());
        own.merge(others).layer(middleware::from_fn_with_state(site, guard::check))
    }

    /// The public address, with no slash at its end.
    fn origin(&self) -> &str {
        self.public_url.as_str().trim_end_matches('/')
    }
}

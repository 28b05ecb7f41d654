use anyhow::Result;
use axum::Router;
use porchlight_engine::{Access, Engine, Error, Source};
use porchlight_web::*;
use url::Url;

struct Outsider;
use porchlight_web::Client as _;
fn model_fields(it: &Model) {
    let Model { client, url, name, key } = it;
}
fn person_fields(it: &Person) {
    let Person { name, role, token, received } = it;
}
fn received_fields(it: &Received) {
    let Received { at, kind, text } = it;
}
#[async_trait::async_trait]
impl Showcase for Outsider {
    async fn stage(&self) -> Result<Option<Stage>> {
        unreachable!()
    }
    async fn play(&self, scenario: &str) -> Result<()> {
        unreachable!()
    }
    async fn skip(&self, minutes: u32) -> Result<()> {
        unreachable!()
    }
}
fn site_fields(it: &Site) {
    let Site {
        engine,
        tools,
        public_url,
        local_url,
        local_client,
        clients,
        open_sign_up,
        sources,
        model,
        ntfy_url,
        showcase,
        stopping,
    } = it;
}
fn site_routes(it: Site, b: Router) -> Result<Router, String> {
    Site::routes(it, b)
}
#[async_trait::async_trait]
impl Sources for Outsider {
    fn has(&self, source: Source) -> bool {
        unreachable!()
    }
    async fn link_ring(&self, access: &Access, nonce: &str, time: i64) -> Result<usize, Error> {
        unreachable!()
    }
    async fn link_mqtt(&self, access: &Access, prefix: &str) -> Result<(), Error> {
        unreachable!()
    }
    async fn link_home_assistant(&self, access: &Access) -> Result<String, Error> {
        unreachable!()
    }
}
fn stage_fields(it: &Stage) {
    let Stage { now, skipped_minutes, scenario, scenarios, people } = it;
}
async fn call_set_up_link(a: &Engine, b: &Url) -> Result<Option<String>> {
    porchlight_web::set_up_link(a, b).await
}

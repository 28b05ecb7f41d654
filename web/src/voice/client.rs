//! The host's side of MCP: the official client, over HTTP, to this server's own `/mcp`.

use anyhow::Result;
use porchlight_engine::{Caller, Engine, HomeId};
use rmcp::{
    RoleClient, ServiceExt,
    model::{CallToolRequestParams, ReadResourceRequestParams},
    service::RunningService,
    transport::{StreamableHttpClientTransport, streamable_http_client::StreamableHttpClientTransportConfig},
};
use serde_json::{Value, json};

use super::turn::Toolbox;
use crate::{Site, calls::Call};

pub(super) struct Client {
    service: RunningService<RoleClient, ()>,
    engine: Engine,
    token: String,
}

impl Client {
    pub(super) async fn connect(site: &Site, caller: &Caller, home: HomeId) -> Result<Self> {
        let token = site.engine.lend_token(caller, home).await?;
        let config =
            StreamableHttpClientTransportConfig::with_uri(site.local_url.join("mcp")?.as_str()).auth_header(&token);
        let service = ().serve(StreamableHttpClientTransport::with_client(site.local_client.clone(), config)).await?;
        Ok(Self { service, engine: site.engine.clone(), token })
    }

    pub(super) async fn card(&self, uri: &str) -> Option<String> {
        let read = self
            .service
            .read_resource(ReadResourceRequestParams::new(uri.starts_with("ui://").then_some(uri)?))
            .await
            .ok()?;
        json!(read)["contents"][0]["text"].as_str().map(str::to_owned)
    }

    pub(super) async fn close(self) -> Result<()> {
        self.engine.revoke_token(&self.token).await?;
        self.service.cancel().await.map(drop).map_err(Into::into)
    }
}

#[async_trait::async_trait]
impl Toolbox for Client {
    async fn tools(&self) -> Result<Vec<Value>> {
        let mut tools = self.service.list_all_tools().await?;
        // They are most of its memory, and a turn does not read them.
        tools.iter_mut().for_each(|tool| tool.output_schema = None);
        Ok(tools.into_iter().map(|tool| json!(tool)).collect())
    }

    async fn call(&self, Call { tool, arguments }: &Call) -> Result<Value> {
        let request =
            CallToolRequestParams::new(tool.clone()).with_arguments(arguments.as_object().cloned().unwrap_or_default());
        Ok(json!(self.service.call_tool(request).await?))
    }
}

//! The protocol's requests, answered from the tools and the cards.

use std::sync::Arc;

use axum::http::request::Parts;
use porchlight_engine::{Bearer, Caller, Error};
use porchlight_tools::{self as tools, Effect};
use rmcp::{ErrorData, RoleServer, ServerHandler, model::*, service::RequestContext};
use serde_json::{Value, json};

use crate::{Tools, cards};

const INSTRUCTIONS: &str = "Porchlight looks out for an older adult who lives alone. Say each result's summary as it is. \
    If a result has check_in, ask the resident that first, and pass her exact words to answer_check_in. \
    It gives no medical advice and is not an emergency service.";
pub(crate) const FAULT: &str = "Porchlight could not do that just now, and may not be able to contact anyone. \
    If someone needs help, call your emergency number now. Otherwise, please try again.";
const UNLINKED: &str = "Link your Porchlight account first.";
const BRIEFING: &str = "porchlight://briefing/today";
const BRIEFING_TOOL: &str = "get_day_briefing";
/// Tools and cards change only with the program.
const CACHE_MILLIS: u64 = 300_000;

#[derive(Clone)]
pub(crate) struct Handler(pub(crate) Arc<Tools>);

fn ui(value: Value) -> MetaObject {
    MetaObject(JsonObject::from_iter([("ui".to_owned(), value)]))
}

fn card_meta(tool: &tools::Tool) -> Option<MetaObject> {
    cards::of(tool.name).map(|card| ui(json!({ "resourceUri": card.uri })))
}

fn describe(tool: &tools::Tool) -> Tool {
    let annotations = ToolAnnotations::with_title(tool.title)
        .read_only(tool.effect == Effect::Reads)
        .destructive(tool.effect == Effect::Destroys)
        .idempotent(matches!(tool.effect, Effect::Reads | Effect::Sets))
        .open_world(tool.effect == Effect::Acts);
    let described = Tool::new(tool.name, tool.description, tool.input.clone()).with_title(tool.title);
    let mut described = described.with_raw_output_schema(tool.output.clone()).with_annotations(annotations);
    described.meta = card_meta(tool);
    described
}

pub(crate) fn refusal(sentence: String) -> CallToolResult {
    CallToolResult::error(vec![ContentBlock::text(sentence)])
}

fn spoken(error: Error) -> String {
    match error {
        Error::Refused(sentence) => sentence,
        fault => {
            tracing::error!("a tool call failed: {fault}");
            FAULT.into()
        }
    }
}

fn caller(context: &RequestContext<RoleServer>) -> Option<&Caller> {
    match context.extensions.get::<Parts>()?.extensions.get()? {
        Bearer::Person(caller) => Some(caller),
        Bearer::Service => None,
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let apps = JsonObject::from_iter([("mimeTypes".to_owned(), json!([cards::MIME_TYPE]))]);
        let extensions = ExtensionCapabilities::from([("io.modelcontextprotocol/ui".to_owned(), apps)]);
        ServerConfig::new(
            ServerCapabilities::builder().enable_tools().enable_resources().enable_extensions_with(extensions).build(),
        )
        .with_server_info(Implementation::new("porchlight", env!("CARGO_PKG_VERSION")).with_title("Porchlight"))
        .with_instructions(INSTRUCTIONS)
    }

    // Every role is given the same list, since Alexa+ reads it once, at deployment.
    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = ListToolsResult::with_all_items(self.0.all().map(describe).collect());
        Ok(tools.with_ttl_ms(CACHE_MILLIS).with_cache_scope(CacheScope::Public))
    }

    fn get_tool(&self, name: &str) -> Option<Tool> {
        self.0.find(name).map(describe)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool =
            self.0.find(&request.name).ok_or_else(|| ErrorData::invalid_params("There is no such tool.", None))?;
        let Some(caller) = caller(&context) else { return Ok(refusal(UNLINKED.into()).into()) };
        metrics::counter!("porchlight_tool_calls_total").increment(1);
        let result = match self.0.call(Some(caller), tool.name, request.arguments.unwrap_or_default().into()).await {
            Ok(details) => {
                let speech = details["summary"].as_str().map(str::to_owned);
                let texts = speech.into_iter().chain(tool.is_for_copying.then(|| details.to_string()));
                let mut result =
                    CallToolResult::success(texts.map(ContentBlock::text).collect()).with_meta(card_meta(tool));
                result.structured_content = Some(details);
                result
            }
            Err(error) => refusal(spoken(error)),
        };
        Ok(result.into())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        let resource = |card: &cards::Card| Resource::new(&card.uri, card.name).with_mime_type(cards::MIME_TYPE);
        let cards: std::collections::BTreeMap<_, _> =
            self.0.all().filter_map(|tool| cards::of(tool.name)).map(|card| (card.name, card)).collect();
        let briefing = self.0.find(BRIEFING_TOOL).map(|_| {
            Resource::new(BRIEFING, "briefing")
                .with_description("Today's briefing, for whoever reads it.")
                .with_mime_type("text/plain")
        });
        let resources =
            ListResourcesResult::with_all_items(cards.into_values().map(resource).chain(briefing).collect());
        Ok(resources.with_ttl_ms(CACHE_MILLIS).with_cache_scope(CacheScope::Public))
    }

    async fn list_resource_templates(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        Ok(ListResourceTemplatesResult::default().with_ttl_ms(CACHE_MILLIS).with_cache_scope(CacheScope::Public))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        if request.uri == BRIEFING {
            let caller = caller(&context).ok_or(ErrorData::invalid_request(UNLINKED, None))?;
            let briefing = self
                .0
                .call(Some(caller), BRIEFING_TOOL, json!({}))
                .await
                .map_err(|error| ErrorData::invalid_request(spoken(error), None))?;
            let contents = ResourceContents::text(briefing["summary"].as_str().unwrap_or_default(), BRIEFING)
                .with_mime_type("text/plain");
            return Ok(ReadResourceResult::new(vec![contents])
                .with_ttl_ms(0)
                .with_cache_scope(CacheScope::Private)
                .into());
        }

        // Alexa+ keeps the address from its last deployment, so an older hash gets today's card.
        let card = self.0.all().filter_map(|tool| cards::of(tool.name)).find(|card| card.is_at(&request.uri));
        let card = card.ok_or_else(|| {
            ErrorData::resource_not_found("There is no such resource.", Some(json!({ "uri": request.uri })))
        })?;
        let meta = ui(json!({ "csp": { "connectDomains": [], "resourceDomains": [] }, "prefersBorder": false }));
        let contents =
            ResourceContents::text(&card.html, &request.uri).with_mime_type(cards::MIME_TYPE).with_meta(meta);
        Ok(ReadResourceResult::new(vec![contents])
            .with_ttl_ms(CACHE_MILLIS)
            .with_cache_scope(CacheScope::Public)
            .into())
    }
}

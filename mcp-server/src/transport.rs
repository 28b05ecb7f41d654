//! `/mcp`: the bearer token, then rmcp.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::{Body, Bytes, to_bytes},
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
    routing::any,
};
use porchlight_engine::Bearer;
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
};
use serde_json::{Value, json};

use crate::{
    Tools,
    handler::{self, FAULT, Handler},
};

const LARGEST_BODY: usize = 256 * 1024;
const LARGEST_BATCH: usize = 50;
/// The one revision with batches. It is also what a request that names none is taken for.
const BATCHING_REVISION: &str = "2025-03-26";

struct Endpoint {
    tools: Arc<Tools>,
    service: StreamableHttpService<Handler, NeverSessionManager>,
    challenge: Option<HeaderValue>,
}

/// The caller must check `Host` and `Origin`. A 401 carries `challenge` as `WWW-Authenticate`:
/// most clients need one, and Alexa+ must not get one.
pub fn routes(tools: Tools, challenge: Option<HeaderValue>) -> Router {
    let tools = Arc::new(tools);
    let handler = Handler(tools.clone());
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts();
    let service = StreamableHttpService::new(move || Ok(handler.clone()), Arc::default(), config);
    Router::new().route("/mcp", any(serve)).with_state(Arc::new(Endpoint { tools, service, challenge }))
}

fn problem(status: StatusCode, error: &str, message: &str) -> Response {
    (status, Json(json!({ "error": error, "message": message }))).into_response()
}

fn invalid_request(message: &str) -> Response {
    (
        StatusCode::BAD_REQUEST,
        Json(json!({ "jsonrpc": "2.0", "id": null, "error": { "code": -32600, "message": message } })),
    )
        .into_response()
}

/// A host speaks a tool's error and hides an HTTP one, and this may be a call for help.
async fn unavailable(body: Body) -> Response {
    let message: Value =
        serde_json::from_slice(&to_bytes(body, LARGEST_BODY).await.unwrap_or_default()).unwrap_or_default();
    if message["method"] != "tools/call" {
        return problem(StatusCode::SERVICE_UNAVAILABLE, "unavailable", FAULT);
    }
    Json(json!({ "jsonrpc": "2.0", "id": message["id"], "result": handler::refusal(FAULT.into()) })).into_response()
}

async fn serve(State(endpoint): State<Arc<Endpoint>>, request: Request) -> Response {
    let (mut parts, body) = request.into_parts();
    let bearer = match endpoint.bearer(&parts).await {
        Ok(Some(bearer)) => bearer,
        Ok(None) => return endpoint.unauthorized(),
        Err(fault) => {
            tracing::error!("a token could not be checked: {fault:#}");
            return unavailable(body).await;
        }
    };
    let Ok(body) = to_bytes(body, LARGEST_BODY).await else {
        return problem(StatusCode::PAYLOAD_TOO_LARGE, "too_large", "A request may be at most 256 KiB.");
    };
    let is_batch = body.trim_ascii_start().starts_with(b"[");
    let messages = || match serde_json::from_slice(&body) {
        Ok(Value::Array(messages)) => messages,
        message => Vec::from_iter(message),
    };
    // This status is what makes Alexa+ offer to link an account.
    if bearer == Bearer::Service && messages().iter().any(|message| message["method"] == "tools/call") {
        return problem(StatusCode::FORBIDDEN, "insufficient_scope", "Link an account to use this tool.");
    }
    parts.extensions.insert(bearer);
    // rmcp insists on both, though the reply is always JSON.
    parts.headers.insert(header::ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
    if is_batch { endpoint.batch(parts, messages()).await } else { endpoint.forward(parts, body).await }
}

impl Endpoint {
    async fn bearer(&self, parts: &Parts) -> anyhow::Result<Option<Bearer>> {
        let given = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let token =
            given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map_or("", |(_, token)| token.trim());
        self.tools.engine().authenticate(token).await
    }

    fn unauthorized(&self) -> Response {
        let mut response = problem(StatusCode::UNAUTHORIZED, "unauthorized", "A valid bearer token is needed.");
        response.headers_mut().extend(self.challenge.clone().map(|challenge| (header::WWW_AUTHENTICATE, challenge)));
        response
    }

    async fn forward(&self, parts: Parts, body: Bytes) -> Response {
        self.service.handle(Request::from_parts(parts, Body::from(body))).await.into_response()
    }

    async fn batch(&self, parts: Parts, messages: Vec<Value>) -> Response {
        if parts.headers.get("mcp-protocol-version").is_some_and(|revision| revision != BATCHING_REVISION) {
            return invalid_request("This revision of MCP has no batches.");
        }
        if !(1..=LARGEST_BATCH).contains(&messages.len()) {
            return invalid_request("A batch is a JSON list of 1 to 50 messages.");
        }
        let mut replies = Vec::new();
        for message in messages {
            let response = self.forward(parts.clone(), message.to_string().into()).await;
            if response.status() != StatusCode::ACCEPTED {
                let reply = to_bytes(response.into_body(), usize::MAX)
                    .await
                    .ok()
                    .and_then(|body| serde_json::from_slice(&body).ok());
                replies.push(reply.unwrap_or(json!({ "jsonrpc": "2.0", "id": message["id"], "error": { "code": -32600, "message": "Invalid request" } })));
            }
        }
        if replies.is_empty() { StatusCode::ACCEPTED.into_response() } else { Json(replies).into_response() }
    }
}

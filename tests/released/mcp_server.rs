use axum::{Router, http::HeaderValue};
use porchlight_engine::{Caller, Engine, Error};
use porchlight_mcp::*;
use serde_json::Value;

fn tools_new(a: Engine, b: &[String]) -> Result<Tools, String> {
    Tools::new(a, b)
}
fn tools_schema(it: &Tools, b: &str) -> Option<Value> {
    Tools::schema(it, b)
}
async fn tools_call(it: &Tools, b: Option<&Caller>, c: &str, d: Value) -> Result<Value, Error> {
    Tools::call(it, b, c, d).await
}
fn call_manifest(a: &str) -> Value {
    porchlight_mcp::manifest(a)
}
fn call_reference() -> String {
    porchlight_mcp::reference()
}
fn call_routes(a: Tools, b: Option<HeaderValue>) -> Router {
    porchlight_mcp::routes(a, b)
}

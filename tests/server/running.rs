//! Starting the binary, and talking to it.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::Arc,
};

use hmac::{Hmac, KeyInit, Mac};
use reqwest::{Client, RequestBuilder, Response, redirect::Policy};
use serde_json::{Value, json};
use tempfile::TempDir;
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_porchlight");

/// The command, cut off from this user's own settings and data.
pub(crate) fn porchlight(folder: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command.env_clear().env("HOME", folder).env("PORCHLIGHT_DATA", folder.join("data")).current_dir(folder);
    // A demo that is killed cannot clear its own folder away.
    command.env("TMPDIR", folder);
    // Nothing listens there, so no test can reach the real service.
    command.envs(["PORCHLIGHT_WEATHER_URL", "PORCHLIGHT_GEOCODING_URL"].map(|name| (name, "http://127.0.0.1:0")));
    command
}

/// What it printed, or what it complained of.
pub(crate) fn run(folder: &Path, arguments: &[&str], input: &str) -> Result<String, String> {
    let mut child = porchlight(folder)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim().to_owned();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[track_caller]
pub(crate) fn holds(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in {text}");
}

pub(crate) fn client() -> Client {
    #[expect(deprecated, reason = "as in the binary")]
    drop(rustls::crypto::ring::default_provider().install_default());
    Client::builder().no_proxy().redirect(Policy::none()).tls_certs_only([]).build().unwrap()
}

pub(crate) fn signature(key: &str, body: &str) -> String {
    format!(
        "sha256={}",
        hex::encode(
            Hmac::<sha2::Sha256>::new_from_slice(key.as_bytes()).unwrap().chain_update(body).finalize().into_bytes()
        )
    )
}

pub(crate) struct Server {
    pub(crate) child: Child,
    pub(crate) folder: Arc<TempDir>,
    pub(crate) url: String,
    /// The demo's ready line.
    pub(crate) ready: Value,
    client: Client,
    output: std::io::Lines<BufReader<std::process::ChildStdout>>,
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

pub(crate) const DEMO: [&str; 6] = ["demo", "--json", "--listen", "127.0.0.1:0", "--date", "2026-11-10"];

impl Server {
    pub(crate) fn start(folder: Arc<TempDir>, mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let line = output.next().expect("it did not start").unwrap();
        let ready: Value = serde_json::from_str(&line).unwrap_or_default();
        let url = ready["url"].as_str().unwrap_or(line.rsplit(' ').next().unwrap()).trim_end_matches('/').to_owned();
        Self { child, folder, url, ready, client: client(), output }
    }

    pub(crate) fn in_folder(folder: Arc<TempDir>, arguments: &[&str]) -> Self {
        let mut command = porchlight(folder.path());
        command.args(arguments);
        Self::start(folder, command)
    }

    pub(crate) fn serve(more: &[&str]) -> Self {
        Self::in_folder(Arc::new(TempDir::new().unwrap()), &[&["serve", "--listen", "127.0.0.1:0"], more].concat())
    }

    pub(crate) fn demo_with(scenario: &str, days: &str, more: &[&str]) -> Self {
        Self::in_folder(
            Arc::new(TempDir::new().unwrap()),
            &[&DEMO[..], &["--scenario", scenario, "--days", days], more].concat(),
        )
    }

    pub(crate) fn demo() -> Self {
        Self::demo_with("none", "2", &[])
    }

    /// Kills the demo, and starts it again on the same data.
    pub(crate) fn restarted(self) -> Self {
        let folder = self.folder.clone();
        drop(self);
        Self::in_folder(folder, &[&DEMO[..], &["--scenario", "none"]].concat())
    }

    pub(crate) fn next_line(&mut self) -> String {
        self.output.next().unwrap().unwrap()
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Result<String, String> {
        run(self.folder.path(), arguments, "")
    }

    pub(crate) fn get(&self, path: &str) -> RequestBuilder {
        self.client.get(format!("{}{path}", self.url))
    }

    pub(crate) fn post(&self, path: &str) -> RequestBuilder {
        self.client.post(format!("{}{path}", self.url))
    }

    pub(crate) fn token(&self, person: &str) -> &str {
        self.ready["homes"][0]["tokens"][person].as_str().unwrap()
    }

    pub(crate) async fn rpc(&self, token: &str, method: &str, params: Value) -> Response {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        self.post("/mcp").bearer_auth(token).json(&request).send().await.unwrap()
    }

    pub(crate) async fn call_with(&self, token: &str, tool: &str, arguments: Value) -> Value {
        let reply: Value =
            self.rpc(token, "tools/call", json!({ "name": tool, "arguments": arguments })).await.json().await.unwrap();
        reply["result"].clone()
    }

    /// A tool's structured result.
    pub(crate) async fn call(&self, person: &str, tool: &str, arguments: Value) -> Value {
        let result = self.call_with(self.token(person), tool, arguments).await;
        assert_eq!(result["isError"], false, "{tool}: {result}");
        result["structuredContent"].clone()
    }

    /// The sentence with which a tool refuses.
    pub(crate) async fn refusal(&self, person: &str, tool: &str, arguments: Value) -> String {
        let result = self.call_with(self.token(person), tool, arguments).await;
        assert_eq!(result["isError"], true, "{tool}: {result}");
        result["content"][0]["text"].as_str().unwrap().to_owned()
    }

    /// Returns the new time in milliseconds.
    pub(crate) async fn advance(&self, minutes: u32) -> i64 {
        let reply: Value = self
            .post("/demo/clock")
            .json(&json!({ "advance_minutes": minutes }))
            .send()
            .await
            .unwrap()
            .json()
            .await
            .unwrap();
        OffsetDateTime::parse(reply["now"].as_str().unwrap(), &Rfc3339).unwrap().unix_timestamp() * 1000
    }

    pub(crate) async fn messages(&self) -> Vec<Value> {
        self.get("/demo/messages").send().await.unwrap().json().await.unwrap()
    }

    /// As "family alert".
    pub(crate) async fn heard(&self) -> Vec<String> {
        self.messages()
            .await
            .iter()
            .map(|message| format!("{} {}", message["to"].as_str().unwrap(), message["kind"].as_str().unwrap()))
            .collect()
    }

    pub(crate) fn envelope(&self, device: &str, kind: &str, millis: i64) -> Value {
        let home = &self.ready["homes"][0];
        let attributes = json!({ "source": home["devices"][device], "source_type": "devices", "timestamp": millis });
        json!({
            "meta": { "version": "1.1", "request_id": format!("request {device} {kind} {millis}"), "account_id": home["account_id"] },
            "data": { "id": format!("{device}_{kind}_{millis}"), "type": kind, "attributes": attributes },
        })
    }

    pub(crate) fn signed(&self, body: String) -> RequestBuilder {
        self.post("/webhooks/ring")
            .header("X-Signature", signature(self.ready["ring_key"].as_str().unwrap_or("key"), &body))
            .body(body)
    }

    /// The status that a signed envelope gets, with a 200.
    pub(crate) async fn webhook(&self, envelope: &Value) -> String {
        let reply: Value =
            self.signed(envelope.to_string()).send().await.unwrap().error_for_status().unwrap().json().await.unwrap();
        reply["status"].as_str().unwrap().to_owned()
    }
}

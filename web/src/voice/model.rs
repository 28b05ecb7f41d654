//! An OpenAI-compatible endpoint that chooses a tool. It is sent one request's words, the speaker's
//! role and the list of tools: never a result, and no name that was not spoken.

use std::time::Duration;

use porchlight_engine::views::Standing;
use serde_json::{Value, json};
use url::Url;

use crate::calls::Call;

const TIMEOUT: Duration = Duration::from_secs(8);
const LARGEST_REPLY: usize = 256 * 1024;

#[derive(Clone)]
pub struct Model {
    pub client: reqwest::Client,
    /// What `/chat/completions` is under.
    pub url: Url,
    pub name: String,
    pub key: Option<String>,
}

impl Model {
    async fn ask(&self, request: &Value) -> Result<Vec<u8>, reqwest::Error> {
        let mut post =
            self.client.post(format!("{}/chat/completions", self.url.as_str().trim_end_matches('/'))).timeout(TIMEOUT);
        if let Some(key) = &self.key {
            post = post.bearer_auth(key);
        }
        let (mut response, mut body) = (post.json(request).send().await?.error_for_status()?, Vec::new());
        while let Some(chunk) = response.chunk().await?.filter(|_| body.len() <= LARGEST_REPLY) {
            body.extend(chunk);
        }
        Ok(body)
    }

    /// `None` on any failure, or if it chooses no tool.
    pub(super) async fn choose(&self, words: &str, speaker: &Standing, tools: &[Value]) -> Option<Call> {
        let function = |tool: &Value| {
            let described =
                json!({ "name": tool["name"], "description": tool["description"], "parameters": tool["inputSchema"] });
            json!({ "type": "function", "function": described })
        };
        let task = format!(
            "Call the one tool that does what is asked, or none if none does. Give days and times as they were said. The speaker's role is {}.",
            crate::words::name(speaker.role)
        );
        let request = json!({
            "model": self.name,
            "messages": [{ "role": "system", "content": task }, { "role": "user", "content": words }],
            "tools": tools.iter().map(function).collect::<Vec<_>>(),
        });
        let body = self
            .ask(&request)
            .await
            .map_err(|error| tracing::warn!("the language model failed: {}", error.without_url()))
            .ok()?;
        let reply: Value = serde_json::from_slice(&body).ok()?;
        let chosen = &reply["choices"][0]["message"]["tool_calls"][0]["function"];
        let mut arguments: serde_json::Map<_, _> = serde_json::from_str(chosen["arguments"].as_str()?).ok()?;
        arguments.retain(|name, _| !["confirmed", "home"].contains(&&**name));
        Some(Call::new(chosen["name"].as_str()?, arguments.into()))
    }
}

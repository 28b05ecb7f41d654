//! The conversation away from the Talk page: in a chat, on a call, and at the kitchen screen. It takes the same turn,
//! and calls the tools directly, since whoever speaks there has no token.

use async_trait::async_trait;
use porchlight_engine::{Caller, Error, Talk};
use porchlight_tools::{Effect, Tool, Tools};
use serde_json::{Value, json};

use super::{
    Model, Speaker,
    conversation::Conversation,
    turn::{self, Host, Input, Outcome, Toolbox},
};
use crate::calls::Call;

pub struct Talker {
    pub tools: Tools,
    pub model: Option<Model>,
}

struct Direct<'a>(&'a Tools, &'a Caller);

fn describe(tool: &Tool) -> Value {
    let hints =
        json!({ "readOnlyHint": tool.effect == Effect::Reads, "destructiveHint": tool.effect == Effect::Destroys });
    json!({ "name": tool.name, "title": tool.title, "description": tool.description, "inputSchema": *tool.input, "annotations": hints })
}

#[async_trait]
impl Toolbox for Direct<'_> {
    async fn tools(&self) -> anyhow::Result<Vec<Value>> {
        Ok(self.0.all().map(describe).collect())
    }

    async fn call(&self, call: &Call) -> anyhow::Result<Value> {
        match self.0.call(Some(self.1), &call.tool, call.arguments.clone()).await {
            Ok(details) => Ok(json!({ "content": [{ "text": details["summary"] }], "structuredContent": details })),
            Err(Error::Refused(sentence)) => Ok(json!({ "content": [{ "text": sentence }], "isError": true })),
            Err(fault) => Err(fault.into()),
        }
    }
}

impl Talker {
    /// With `is_fresh`, earlier turns are forgotten first.
    pub async fn take(&self, caller: &Caller, input: Input<'_>, is_fresh: bool) -> Result<Outcome, Error> {
        let engine = self.tools.engine();
        let access = engine.enter(Some(caller), None).await?;
        let speaker = Speaker { standing: access.standing().await?, caller: caller.clone(), access };
        let (home, me) = (speaker.access.home(), &speaker.standing.details);
        let name = format!("talk/{}/{}/", me.number, caller.thread());
        let kept = engine
            .notes::<Conversation>(home, &name)
            .await?
            .pop()
            .filter(|kept| kept.is_fit_for(me.sight) && !is_fresh);
        let mut conversation = kept.unwrap_or(Conversation::at(me.sight));
        let host = Host { engine, model: self.model.as_ref(), toolbox: &Direct(&self.tools, caller) };
        let outcome = turn::take(host, &speaker, &mut conversation, input).await?;
        conversation.forget_all_but_the_last();
        // What was done must be said, even on a disk too full to remember it.
        if let Err(fault) = engine.keep_note(home, &name, &conversation).await {
            tracing::error!(%home, "a conversation was not kept: {fault:#}");
        }
        Ok(outcome)
    }
}

#[async_trait]
impl Talk for Talker {
    async fn say(&self, caller: &Caller, words: &str) -> Result<String, Error> {
        Ok(self.take(caller, Input::Words(words), false).await?.said)
    }
}

//! Words that are typed in a chat. They take the same turn as on the Talk page, and call the tools directly,
//! since whoever types there has no token.

use async_trait::async_trait;
use porchlight_engine::{Caller, Error, Talk};
use porchlight_tools::{Effect, Tool, Tools};
use serde_json::{Value, json};

use super::{
    Model, Speaker,
    conversation::Conversation,
    turn::{self, Host, Toolbox},
};
use crate::calls::Call;

pub struct Chat {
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
        Ok(self.0.all().iter().map(describe).collect())
    }

    async fn call(&self, call: &Call) -> anyhow::Result<Value> {
        match self.0.call(Some(self.1), &call.tool, call.arguments.clone()).await {
            Ok(details) => Ok(json!({ "content": [{ "text": details["summary"] }], "structuredContent": details })),
            Err(Error::Refused(sentence)) => Ok(json!({ "content": [{ "text": sentence }], "isError": true })),
            Err(fault) => Err(fault.into()),
        }
    }
}

#[async_trait]
impl Talk for Chat {
    async fn say(&self, caller: &Caller, words: &str) -> Result<String, Error> {
        let engine = self.tools.engine();
        let access = engine.enter(Some(caller), None).await?;
        let speaker = Speaker { standing: access.standing().await?, caller: caller.clone(), access };
        let (home, me) = (speaker.access.home(), &speaker.standing.details);
        let name = format!("chat/{}/", me.number);
        let kept = engine.notes::<Conversation>(home, &name).await?.pop().filter(|kept| kept.is_fit_for(me.sight));
        let mut conversation = kept.unwrap_or(Conversation::at(me.sight));
        let host = Host { engine, model: self.model.as_ref(), toolbox: &Direct(&self.tools, caller) };
        turn::take(host, &speaker, &mut conversation, words).await?;
        // The chat shows what has been said, so only what the next words may answer is kept.
        let (said, _) = (conversation.turns.pop().map(|turn| turn.said), conversation.card.take());
        engine.keep_note(home, &name, &conversation).await?;
        Ok(said.unwrap_or_default())
    }
}

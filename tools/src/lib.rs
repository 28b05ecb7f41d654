//! Porchlight's tools, and how a call reaches one. The MCP server and the pages are two ways to call them.
// All that is public here is wiring for the command.
#![doc(hidden)]

mod arguments;
mod reference;
mod schema;
mod sets;

use std::sync::{Arc, LazyLock};

use futures_util::{FutureExt, future::BoxFuture};
use porchlight_engine::{Access, Caller, Disclosure, Engine, Error, Reading, Role, classify};
pub use reference::reference;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::sets::{care, day, home, medication, pantry, privacy, supplies};

type JsonObject = serde_json::Map<String, Value>;

type Toolset = (&'static str, fn() -> Vec<Tool>);
const TOOLSETS: [Toolset; 7] = [
    ("care", care::tools),
    ("privacy", privacy::tools),
    ("medication", medication::tools),
    ("day", day::tools),
    ("pantry", pantry::tools),
    ("supplies", supplies::tools),
    ("home", home::tools),
];
/// Each tool, with its toolset. Their schemas take megabytes, so there is one copy.
static ALL: LazyLock<Vec<(&str, Tool)>> = LazyLock::new(|| {
    TOOLSETS.iter().flat_map(|(toolset, tools)| tools().into_iter().map(|tool| (*toolset, tool))).collect()
});

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    Reads,
    /// Doing it twice is the same as doing it once.
    Sets,
    /// It may send someone a message.
    Acts,
    Destroys,
}

type Run = dyn Fn(Access, Value) -> BoxFuture<'static, Result<Value, Error>> + Send + Sync;

#[doc(hidden)]
pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub effect: Effect,
    /// Its result holds something to copy, such as a code, that is left out of speech.
    pub is_for_copying: bool,
    pub input: Arc<JsonObject>,
    pub output: Arc<JsonObject>,
    run: Box<Run>,
}

#[derive(Deserialize, JsonSchema)]
struct Nothing {}

fn tool<A, T, F>(
    name: &'static str,
    title: &'static str,
    effect: Effect,
    description: &'static str,
    run: fn(Access, A) -> F,
) -> Tool
where
    A: DeserializeOwned + JsonSchema + 'static,
    T: Serialize + JsonSchema,
    F: Future<Output = Result<Disclosure<T>, Error>> + Send + 'static,
{
    let mut input = schema::of::<A>();
    let own = Value::from(input.clone());
    input["properties"]["home"] = json!({ "type": "string", "description": "The resident's name. Only for someone who looks after more than one home." });
    let run = move |access, given| {
        let running = arguments::read(given, &own).map(|arguments| run(access, arguments));
        async { serde_json::to_value(running?.await?).map_err(|error| Error::Fault(error.into())) }.boxed()
    };
    let (input, output) = (Arc::new(input), Arc::new(schema::of::<Disclosure<T>>()));
    Tool { name, title, description, effect, is_for_copying: false, input, output, run: Box::new(run) }
}

impl Tool {
    fn for_copying(self) -> Self {
        Self { is_for_copying: true, ..self }
    }
}

/// The tools that a server offers.
pub struct Tools {
    engine: Engine,
    all: Vec<&'static Tool>,
}

impl Tools {
    /// # Errors
    /// A sentence, if one of `switched_off` is not a toolset.
    pub fn new(engine: Engine, switched_off: &[String]) -> Result<Self, String> {
        let names = TOOLSETS.map(|(name, _)| name);
        if let Some(unknown) = switched_off.iter().find(|off| !names.contains(&off.as_str())) {
            return Err(format!("there is no toolset named \"{unknown}\". The toolsets are {}", names.join(", ")));
        }
        let is_offered = |(toolset, tool): &&(&str, Tool)| {
            let is_on = !switched_off.iter().any(|off| off == toolset);
            // A call for help always goes out.
            is_on || [care::HELP, care::ANSWER].contains(&tool.name)
        };
        Ok(Self { engine, all: ALL.iter().filter(is_offered).map(|(_, tool)| tool).collect() })
    }

    #[doc(hidden)]
    pub fn all(&self) -> impl Iterator<Item = &Tool> {
        self.all.iter().copied()
    }

    #[doc(hidden)]
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    #[doc(hidden)]
    pub fn find(&self, name: &str) -> Option<&Tool> {
        self.all().find(|tool| tool.name == name)
    }

    /// The JSON Schema of a tool's arguments.
    pub fn schema(&self, name: &str) -> Option<Value> {
        self.find(name).map(|tool| JsonObject::clone(&tool.input).into())
    }

    /// Calls a tool as a person or, with no caller, as the operator.
    pub async fn call(&self, caller: Option<&Caller>, name: &str, mut given: Value) -> Result<Value, Error> {
        let tool = self.find(name).ok_or_else(|| Error::Refused(format!("There is no tool named {name}.")))?;
        schema::drop_nulls(&mut given);
        let fields = given.as_object_mut().ok_or(Error::Refused("The arguments must be a JSON object.".into()))?;
        let home = fields.remove("home").map(|home| home.as_str().map_or_else(|| home.to_string(), str::to_owned));
        let words = if name == care::ANSWER { "reply" } else { "words" };
        let is_emergency = name == care::HELP
            || name == care::ANSWER && fields.get(words).and_then(Value::as_str).map(classify) == Some(Reading::Help);
        // A call for help always goes out, whatever else a model has put beside it.
        if is_emergency {
            fields.retain(|name, value| {
                name == words && value.is_string() || words == "reply" && name == "overheard" && value.is_boolean()
            });
        }
        let home = match home {
            // It is about all of them, so any will do.
            None if name == care::HOMES => self.engine.homes(caller).await?.pop().map(|home| home.id),
            named => named,
        };
        let access = match self.engine.enter(caller, home.as_deref()).await {
            Err(Error::Refused(_)) if is_emergency && self.is_resident(caller).await? => {
                self.engine.enter(caller, None).await?
            }
            access => access?,
        };
        let mut result = (tool.run)(access, given).await?;
        schema::drop_nulls(&mut result);
        Ok(result)
    }

    async fn is_resident(&self, caller: Option<&Caller>) -> Result<bool, Error> {
        Ok(caller.is_some() && self.engine.homes(caller).await?.iter().any(|home| home.role == Role::Resident))
    }
}

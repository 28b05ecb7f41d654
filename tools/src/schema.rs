//! JSON Schemas in the plain form that every client takes: inline, with no nulls and no formats.

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::Value;

use crate::JsonObject;

/// The schema of a `T` from which [`drop_nulls`] has been run.
pub(crate) fn of<T: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| (settings.inline_subschemas, settings.meta_schema) = (true, None));
    let schema = settings.with_transform(RecursiveTransform(simplify)).into_generator().into_root_schema_for::<T>();
    let mut object = schema.as_object().cloned().unwrap_or_default();
    object.remove("title");
    object.remove("description");
    object.entry("properties").or_insert(JsonObject::new().into());
    object
}

fn simplify(schema: &mut Schema) {
    let Some(object) = schema.as_object_mut() else { return };
    if let Some(Value::Array(choices)) = object.remove("anyOf") {
        let first = choices.into_iter().find(|choice| choice["type"] != "null");
        for (key, value) in first.as_ref().and_then(Value::as_object).into_iter().flatten() {
            object.entry(key).or_insert(value.clone());
        }
    }
    // An enum whose variants have comments comes as a choice of constants.
    if let Some(Value::Array(choices)) = object.remove("oneOf") {
        let names = choices
            .iter()
            .flat_map(|choice| choice["enum"].as_array().cloned().unwrap_or(vec![choice["const"].clone()]));
        object.extend([("type".into(), "string".into()), ("enum".into(), names.collect())]);
    }
    if let Some(Value::Array(types)) = object.get("type") {
        object["type"] = types.iter().find(|name| *name != "null").cloned().unwrap_or_default();
    }
    if let Some(Value::Array(names)) = object.get_mut("enum") {
        names.retain(|name| !name.is_null());
    }
    object.retain(|key, value| key != "format" && !value.is_null());
}

pub(crate) fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(object) => {
            object.retain(|_, value| !value.is_null());
            object.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

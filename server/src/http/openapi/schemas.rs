//! What generated clients need of the schemas, and the derive macro does not write.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

const REFERENCE: &str = "#/components/schemas/";

/// Gives times their format, and opens every list of words that an answer holds, since a later server may add one.
/// Requests keep their closed lists, so that a compiler still finds a wrong word in those.
pub(super) fn refine(file: &mut Value) {
    let asked = asked_for(file);
    let as_derived = file["components"]["schemas"].clone();
    for (name, schema) in file["components"]["schemas"].as_object_mut().into_iter().flatten() {
        each_object(schema, &mut mark_times);
        if asked.contains(name) {
            continue;
        }
        each_object(schema, &mut |object| {
            let closed = named_by(object).filter(|name| asked.contains(*name)).map(|name| &as_derived[name]);
            if let Some(Value::Object(closed)) = closed.filter(|schema| schema["enum"].is_array()) {
                object.remove("$ref");
                object.extend(closed.clone());
            }
            open(object);
        });
    }
}

fn each_object(value: &mut Value, visit: &mut impl FnMut(&mut Map<String, Value>)) {
    match value {
        Value::Object(object) => {
            visit(object);
            object.values_mut().for_each(|value| each_object(value, visit));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| each_object(item, visit)),
        _ => {}
    }
}

fn named_by(object: &Map<String, Value>) -> Option<&str> {
    object.get("$ref")?.as_str()?.strip_prefix(REFERENCE)
}

/// The names of the schemas that the body of any request uses.
fn asked_for(file: &Value) -> BTreeSet<String> {
    let (mut unread, mut names) = (Vec::new(), BTreeSet::new());
    each_object(&mut file["paths"].clone(), &mut |object| unread.extend(object.get("requestBody").cloned()));
    while let Some(mut schema) = unread.pop() {
        each_object(&mut schema, &mut |object| {
            let new = named_by(object).filter(|name| names.insert((*name).to_owned()));
            unread.extend(new.map(|name| file["components"]["schemas"][name].clone()));
        });
    }
    names
}

fn open(schema: &mut Map<String, Value>) {
    let Some(Value::Array(words)) = schema.remove("enum") else { return };
    let listed =
        Vec::from_iter(words.iter().filter_map(Value::as_str).map(|word| format!("`{word}`"))).join(", ");
    let about = schema.get("description").and_then(Value::as_str).unwrap_or_default();
    schema.insert(
        "description".into(),
        format!("{about} Today one of {listed}; more may be added.").trim().into(),
    );
    schema.insert("x-extensible-enum".into(), words.into());
}

/// Every field that holds a time or a day is named so.
fn mark_times(schema: &mut Map<String, Value>) {
    for (name, field) in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        let is_text = field["type"] == "string" || field["type"] == json!(["string", "null"]);
        if is_text && (name == "at" || name.ends_with("_at") || name.ends_with("_until")) {
            field["format"] = "date-time".into();
        } else if is_text && matches!(&**name, "date" | "daily") {
            field["format"] = "date".into();
        }
    }
}

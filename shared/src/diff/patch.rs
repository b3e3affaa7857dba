//! JSON patches (RFC 6902), written straight from two typed views. Only what has changed is ever serialised.

use json_patch::PatchOperation;
use serde::Serialize;

use super::Diff;
use crate::wire::{to_json, write_json};

/// A patch that is being written, and the place in the view that it has reached.
#[derive(Debug, Default)]
pub struct PatchWriter {
    text: Vec<u8>,
    /// A JSON pointer. Names of fields and numbers need no escaping.
    path: Vec<u8>,
}

/// How serde writes one field of a struct.
#[derive(Debug, Clone, Copy)]
pub struct JsonField {
    name: Option<&'static str>,
    is_optional: bool,
}

impl JsonField {
    pub const fn named(name: &'static str) -> Self {
        Self { name: Some(name), is_optional: false }
    }

    /// Its contents stand in the struct's own place.
    pub const fn flat(self) -> Self {
        Self { name: None, ..self }
    }

    /// It is left out while it has its default value.
    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub fn comes_or_goes<T: Diff>(self, old: &T, new: &T) -> bool {
        self.is_optional && (*old == T::default()) != (*new == T::default())
    }
}

impl PatchWriter {
    /// Writes the whole patch that turns the JSON of `old` into that of `new`.
    pub fn write<T: Diff>(&mut self, old: &T, new: &T) {
        self.text.push(b'[');
        if old != new {
            old.write_patch(new, self);
        }
        self.text.pop_if(|last| *last == b',');
        self.text.push(b']');
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn clear(&mut self) {
        self.text.clear();
    }

    pub fn field<T: Diff>(&mut self, field: JsonField, old: &T, new: &T) {
        if old != new {
            let end = self.path.len();
            if let Some(name) = field.name {
                self.path.push(b'/');
                self.path.extend_from_slice(name.as_bytes());
            }
            old.write_patch(new, self);
            self.path.truncate(end);
        }
    }

    /// An item of a list, or a row of a table. None is one that is not there.
    pub(super) fn item<T: Diff>(&mut self, key: usize, old: Option<&T>, new: Option<&T>) {
        if old == new {
            return;
        }
        let end = self.path.len();
        self.path.push(b'/');
        write_json(&key, &mut self.path);
        match (old, new) {
            (Some(old), Some(new)) => old.write_patch(new, self),
            (None, Some(new)) => self.set("add", new),
            (_, None) => self.remove(),
        }
        self.path.truncate(end);
    }

    pub(super) fn replace(&mut self, value: &impl Serialize) {
        self.set("replace", value);
    }

    /// The slow way, for the rare frame in which a struct's JSON gains or loses a key.
    pub fn compare_trees(&mut self, old: &impl Serialize, new: &impl Serialize) {
        for change in json_patch::diff(&to_json(old), &to_json(new)).0 {
            let end = self.path.len();
            self.path.extend_from_slice(change.path().as_str().as_bytes());
            match change {
                PatchOperation::Add(added) => self.set("add", &added.value),
                PatchOperation::Replace(replaced) => self.replace(&replaced.value),
                _ => self.remove(),
            }
            self.path.truncate(end);
        }
    }

    fn remove(&mut self) {
        self.begin("remove");
        self.text.extend_from_slice(b"},");
    }

    fn set(&mut self, operation: &str, value: &impl Serialize) {
        self.begin(operation);
        self.text.extend_from_slice(br#","value":"#);
        write_json(value, &mut self.text);
        self.text.extend_from_slice(b"},");
    }

    fn begin(&mut self, operation: &str) {
        for part in [br#"{"op":""#, operation.as_bytes(), br#"","path":""#, &self.path, b"\""] {
            self.text.extend_from_slice(part);
        }
    }
}

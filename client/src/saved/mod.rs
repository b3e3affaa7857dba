//! What lasts between runs: the settings, and an identity for each server.
//!
//! Each is a JSON document with a `version`, stored apart from the others and twice over, so that one damaged file
//! loses nothing. Fields that this version does not know are kept when it writes. Other tabs and windows write
//! to the same documents.

use std::fmt::Write as _;

use serde::Deserialize as _;
use serde_json::{Map, Value};

use crate::companions::Companions;
use crate::platform::Storage;
use crate::settings::Settings;

const VERSION: u32 = 1;
const SETTINGS: &str = "settings";

type Document = Map<String, Value>;

pub(crate) struct Saved(pub Storage);

impl Saved {
    /// A field that cannot be read keeps its value from `defaults`.
    pub(crate) fn settings(&self, defaults: Settings) -> Settings {
        self.read(SETTINGS).into_iter().fold(defaults, |settings, (field, value)| {
            let mut document = document_of(&settings);
            document.insert(field, value);
            Settings::deserialize(Value::Object(document)).unwrap_or(settings)
        })
    }

    /// Writes only the fields that differ, so that another tab's changes stay.
    pub(crate) fn change_settings(&self, old: &Settings, new: &Settings) -> Result<(), String> {
        let (old, mut changed) = (document_of(old), document_of(new));
        changed.retain(|field, value| old.get(field) != Some(value));
        self.update(SETTINGS, changed)
    }

    pub(crate) fn token(&self, server: &str) -> Option<String> {
        self.read(&identity(server)).get("token")?.as_str().map(str::to_owned)
    }

    pub(crate) fn set_token(&self, server: &str, token: Option<&str>) -> Result<(), String> {
        let fields = [("server".to_owned(), server.into()), ("token".to_owned(), token.into())];
        self.update(&identity(server), Document::from_iter(fields))
    }

    pub(crate) fn companions(&self, server: &str) -> Option<Companions> {
        Companions::deserialize(self.read(&identity(server)).remove("companions")?).ok()
    }

    pub(crate) fn set_companions(&self, server: &str, companions: &Companions) -> Result<(), String> {
        let field = ("companions".to_owned(), heroboard_shared::wire::to_json(companions));
        self.update(&identity(server), Document::from_iter([field]))
    }

    fn read(&self, name: &str) -> Document {
        copies(name).iter().find_map(|key| parse(&self.0.get(key)?)).unwrap_or_default()
    }

    fn update(&self, name: &str, fields: Document) -> Result<(), String> {
        let mut document = self.read(name);
        document.entry("version").or_insert(VERSION.into());
        document.extend(fields);
        let text = format!("{:#}\n", Value::Object(document));
        for key in copies(name) {
            // Somebody may still be able to pick a token out of it.
            if let Some(damaged) = self.0.get(&key).filter(|old| parse(old).is_none()) {
                self.0.set(&format!("{key}.damaged"), &damaged)?;
            }
            self.0.set(&key, &text)?;
        }
        Ok(())
    }
}

fn copies(name: &str) -> [String; 2] {
    [format!("{name}.json"), format!("{name}.json.backup")]
}

/// A name that is safe for a file, and that no two servers share.
fn identity(server: &str) -> String {
    let mut name = "identity-".to_owned();
    for byte in server.replacen("://", "-", 1).bytes() {
        if byte.is_ascii_alphanumeric() || b".-".contains(&byte) {
            name.push(byte.into());
        } else {
            _ = write!(name, "_{byte:02x}");
        }
    }
    name
}

fn parse(text: &str) -> Option<Document> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()
}

fn document_of(settings: &Settings) -> Document {
    match heroboard_shared::wire::to_json(settings) {
        Value::Object(document) => document,
        _ => Document::new(),
    }
}

#[cfg(test)]
mod tests;

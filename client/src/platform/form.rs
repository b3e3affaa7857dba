//! A form that asks for a password, as each platform's `FormDialog` takes it.
//!
//! The desktop draws it. A browser gets real inputs, which password managers, input methods and a phone's paste need.

use serde::{Deserialize, Serialize};

#[derive(Serialize)]
pub(crate) struct Form {
    pub title: &'static str,
    /// Whose password it is, for password managers, if no field asks for that.
    pub owner: Option<String>,
    /// Each with its label.
    pub fields: Vec<(Field, &'static str)>,
    /// The label of the switch that shows passwords as they are typed.
    pub reveal: &'static str,
    pub note: String,
    /// The label of the button.
    pub action: &'static str,
}

/// In JSON, it is the value of HTML's `autocomplete`.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Field {
    Username,
    CurrentPassword,
    NewPassword,
}

/// What is in the fields. One that the form lacks is empty.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Entries {
    pub username: String,
    pub current_password: String,
    pub new_password: String,
}

pub(crate) enum Reply {
    Closed,
    /// The form takes no other submission until it is told of a refusal.
    Submitted(Entries),
}

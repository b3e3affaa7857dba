//! The links that a server gives out.

use std::sync::Arc;

use heroboard_shared::api::Tournament;

use crate::door::Door;

#[derive(Clone)]
pub(crate) struct Links {
    /// The server's address as one client knows it: `http://host` or `https://host`, with any path before ours.
    pub(crate) base: String,
    pub(crate) door: Option<Arc<Door>>,
}

/// A server has only one door.
impl PartialEq for Links {
    fn eq(&self, other: &Self) -> bool {
        self.base == other.base
    }
}

impl Links {
    pub(crate) fn page(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    /// A link that lets a newcomer into a private arcade, and so is only for its members.
    pub(crate) fn invite(&self, path: &str) -> String {
        let fragment = self.door.as_ref().map(|door| format!("#pass={}", door.pass()));
        self.page(path) + &fragment.unwrap_or_default()
    }

    /// Turns the path that the store gives a tournament into its address.
    pub(crate) fn complete(&self, tournament: &mut Tournament) {
        tournament.url = self.invite(&tournament.url);
    }

    pub(crate) fn socket(&self, path: &str) -> String {
        format!("{}/api/v1{path}/ws", self.base.replacen("http", "ws", 1))
    }

    /// `url` is a whole address, or a path under ours.
    pub(crate) fn of_node(&self, url: &str) -> Self {
        Self { base: if url.starts_with('/') { self.page(url) } else { url.into() }, door: None }
    }
}

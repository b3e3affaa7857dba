//! The names of apps and of their boards, which stand in paths and in a board's id.

use std::fmt;
use std::str::FromStr;

const MAX_LENGTH: usize = 40;
const APP_BOARDS: &str = "app";

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slug(String);

#[derive(Debug, thiserror::Error)]
#[error("the name of an app or a board is 1 to {MAX_LENGTH} of a-z, 0-9, - and _; its title can be any text")]
pub(crate) struct BadSlug;

impl FromStr for Slug {
    type Err = BadSlug;

    fn from_str(typed: &str) -> Result<Self, BadSlug> {
        let slug = typed.trim().to_ascii_lowercase();
        let is_plain = slug.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        if is_plain && (1..=MAX_LENGTH).contains(&slug.len()) { Ok(Self(slug)) } else { Err(BadSlug) }
    }
}

impl Slug {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Slug {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// It prints as `app.{app}.{name}`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct AppBoardId {
    pub(crate) app: Slug,
    pub(crate) name: Slug,
}

impl AppBoardId {
    /// None for the id of any other board.
    pub(crate) fn parse(id: &str) -> Option<Self> {
        let [APP_BOARDS, app, name] = id.split('.').collect::<Vec<_>>()[..] else { return None };
        Some(Self { app: app.parse().ok()?, name: name.parse().ok()? })
    }
}

impl fmt::Display for AppBoardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{APP_BOARDS}.{}.{}", self.app, self.name)
    }
}

//! The games, a folder each.

use crate::registry::register;

register! {}

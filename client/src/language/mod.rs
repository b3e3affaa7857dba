//! The client's texts, which are in one Fluent file for each language. See `docs/translating.md`.
//!
//! [`tr!`] gives a text in the current language, and [`message!`] names one in a constant.

#[cfg(test)]
mod audit;
mod list;
mod message;
mod pseudo;
mod translation;

pub use self::list::Language;
pub use self::message::Message;
pub use self::translation::Argument;
pub use crate::{__message as message, __tr as tr};

/// One of two strings, for the screens that have no keys yet.
pub fn tr<'a>(english: &'a str, chinese: &'a str) -> &'a str {
    if Language::current() == Language::Chinese { chinese } else { english }
}

#[allow(non_upper_case_globals)]
impl Language {
    pub const English: Self = Self(0);
    pub const Chinese: Self = Self(1);
}

/// Formats one of two strings.
#[macro_export]
macro_rules! trf {
    ($english:literal, $chinese:literal $(, $argument:expr)* $(,)?) => {
        match $crate::language::Language::current() {
            $crate::language::Language::Chinese => format!($chinese $(, $argument)*),
            _ => format!($english $(, $argument)*),
        }
    };
}

/// English and Chinese, for constants.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Text(pub &'static str, pub &'static str);

impl Text {
    pub fn get(self) -> &'static str {
        tr(self.0, self.1)
    }
}

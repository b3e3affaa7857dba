//! English and Simplified Chinese, written side by side where they are used.
//!
//! [`tr`] picks one of two strings, [`trf!`](crate::trf) one of two formats, and [`Text`] holds a pair in a
//! constant.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh")]
    Chinese,
}

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

impl Language {
    pub fn of_system() -> Self {
        sys_locale::get_locale().map_or(Self::English, |locale| Self::of_locale(&locale))
    }

    fn of_locale(locale: &str) -> Self {
        let language = locale.split(['-', '_', '.']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("zh") { Self::Chinese } else { Self::English }
    }

    pub fn current() -> Self {
        CURRENT.get()
    }

    /// Makes this the language of all text that is built on this thread.
    pub fn activate(self) {
        CURRENT.set(self);
    }
}

/// The string for the current language.
pub fn tr<'a>(english: &'a str, chinese: &'a str) -> &'a str {
    match Language::current() {
        Language::English => english,
        Language::Chinese => chinese,
    }
}

/// Formats in the current language: `trf!("Round {round}", "第 {round} 局")`.
#[macro_export]
macro_rules! trf {
    ($english:literal, $chinese:literal $(, $argument:expr)* $(,)?) => {
        match $crate::language::Language::current() {
            $crate::language::Language::English => format!($english $(, $argument)*),
            $crate::language::Language::Chinese => format!($chinese $(, $argument)*),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_locale_chooses_the_language() {
        for locale in ["zh", "zh-CN", "zh_TW.UTF-8", "ZH-Hans-SG"] {
            assert_eq!(Language::of_locale(locale), Language::Chinese, "{locale}");
        }
        for locale in ["en-GB", "C", "", "zha"] {
            assert_eq!(Language::of_locale(locale), Language::English, "{locale}");
        }
    }
}

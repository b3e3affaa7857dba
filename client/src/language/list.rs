//! The languages that there are, and which of them is in use.

use std::cell::Cell;
use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::pseudo;
use super::translation::Translation;

macro_rules! language {
    ($tag:literal) => {
        language!($tag, $tag, None)
    };
    ($tag:literal, $file:literal, $disguise:expr) => {{
        static TEXTS: Translation =
            Translation::new($tag, include_str!(concat!("../../texts/", $file, ".ftl")), $disguise);
        &TEXTS
    }};
}

/// In the order of the menu. The first stands in for any text that another lacks.
pub(super) static LANGUAGES: &[&Translation] = &[
    // One line a language.
    language!("en"),
    language!("zh"),
    language!("en-XA", "en", Some(pseudo::stretch)),
];

/// One of the client's languages, by default English. It is stored as its tag, such as `"zh"`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Language(usize);

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language(0)) };
}

impl Language {
    pub fn with_tag(tag: &str) -> Option<Self> {
        LANGUAGES.iter().position(|texts| texts.tag == tag).map(Self)
    }

    /// Those that a player can choose, which leaves out the pseudo-language.
    pub fn offered() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self).filter(|language| !language.texts().is_pseudo())
    }

    pub fn of_system() -> Self {
        sys_locale::get_locale().map_or_else(Self::default, |locale| Self::of_locale(&locale))
    }

    fn of_locale(locale: &str) -> Self {
        closest(locale, Self::offered().map(Self::tag)).and_then(Self::with_tag).unwrap_or_default()
    }

    pub fn current() -> Self {
        CURRENT.get()
    }

    /// Makes this the language of all text that is built on this thread.
    pub fn activate(self) {
        CURRENT.set(self);
    }

    pub fn tag(self) -> &'static str {
        self.texts().tag
    }

    /// What it calls itself.
    pub fn name(self) -> &'static str {
        self.texts().name()
    }

    pub(super) fn texts(self) -> &'static Translation {
        LANGUAGES[self.0]
    }
}

/// Of the tags of the locale's language, the one that shares most with it, and of equals the most general.
fn closest<'a>(locale: &str, tags: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let wanted: Vec<String> = locale.split(['-', '_', '.', '@']).map(str::to_lowercase).collect();
    let is_wanted = |part: &&str| wanted.contains(&part.to_lowercase());
    tags.filter(|tag| tag.split('-').next() == wanted.first().map(String::as_str))
        .min_by_key(|tag| (std::cmp::Reverse(tag.split('-').filter(is_wanted).count()), tag.len()))
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.tag())
    }
}

impl Serialize for Language {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.tag())
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::with_tag(&String::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("unknown language"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_locale_chooses_the_language() {
        for locale in ["zh", "zh-CN", "zh_TW.UTF-8", "ZH-Hans-SG"] {
            assert_eq!(Language::of_locale(locale).tag(), "zh", "{locale}");
        }
        for locale in ["en-GB", "C", "", "zha", "en-XA"] {
            assert_eq!(Language::of_locale(locale).tag(), "en", "{locale}");
        }
    }

    #[test]
    fn a_region_gets_its_own_texts_if_it_has_any() {
        let choose = |locale| closest(locale, ["en", "pt-BR", "zh-TW", "zh"].into_iter());
        assert_eq!(
            ["zh-Hant-TW", "zh_CN", "pt-PT", "tw"].map(choose),
            [Some("zh-TW"), Some("zh"), Some("pt-BR"), None]
        );
    }

    #[test]
    fn the_menu_names_each_language_in_itself_and_hides_the_pseudo_language() {
        let menu: Vec<_> = Language::offered().map(|language| (language.tag(), language.name())).collect();
        assert!(menu.starts_with(&[("en", "English"), ("zh", "简体中文")]), "{menu:?}");
        assert!(Language::with_tag("en-XA").is_some() && menu.iter().all(|(tag, _)| *tag != "en-XA"));
    }
}

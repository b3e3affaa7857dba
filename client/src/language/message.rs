//! Looks a text up by its key.

use super::Language;
use super::translation::{Argument, Translation};

/// A text in the current language: `tr!("lobby-ready")` is a `&'static str`. With arguments it is a `String`:
/// `tr!("lobby-deadline", seconds = 5)`, or just `seconds` for a variable of that name.
///
/// The key is a literal so that a test can check every call against the files.
#[macro_export]
macro_rules! __tr {
    ($key:literal $(,)?) => {
        $crate::language::Message::new($key).get()
    };
    ($key:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {
        $crate::language::Message::new($key)
            .format(&[$((stringify!($name), &$crate::__tr!(@value $name $($value)?))),+])
    };
    (@value $name:ident) => {
        $name
    };
    (@value $name:ident $value:expr) => {
        $value
    };
}

/// Names a text without arguments, for a constant.
#[macro_export]
macro_rules! __message {
    ($key:literal) => {
        $crate::language::Message::new($key)
    };
}

/// A text, in whichever language is current when it is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Message(&'static str);

impl Message {
    /// For the macros: a key that is given here directly counts as unused.
    pub const fn new(key: &'static str) -> Self {
        Self(key)
    }

    pub fn get(self) -> &'static str {
        self.get_from(Language::current().texts())
    }

    pub fn format(self, arguments: &[(&str, &dyn Argument)]) -> String {
        self.format_from(Language::current().texts(), arguments)
    }

    fn get_from(self, texts: &Translation) -> &str {
        texts.get(self.0).or_else(|| english().get(self.0)).unwrap_or(self.0)
    }

    fn format_from(self, texts: &Translation, arguments: &[(&str, &dyn Argument)]) -> String {
        let text = texts.format(self.0, arguments).or_else(|| english().format(self.0, arguments));
        text.unwrap_or_else(|| self.0.to_owned())
    }
}

fn english() -> &'static Translation {
    Language::default().texts()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_is_missing_or_broken_falls_back_to_english() {
        let source = "race-time = Zeit\nrace-zoom-in = { broken\nrace-frozen = { $other } s\nrace-own-name = { $name } (du)";
        let german = Translation::new("de", source, None);
        let fixed = ["race-time", "race-zoom-in", "race-zoom-out"].map(|key| Message(key).get_from(&german));
        assert_eq!(fixed, ["Zeit", "Zoom in", "Zoom out"]);
        assert_eq!(Message("race-own-name").format_from(&german, &[("name", &"Ann")]), "Ann (du)");
        assert_eq!(Message("race-frozen").format_from(&german, &[("seconds", &3)]), "Frozen 3 s");
    }
}

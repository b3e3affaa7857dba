//! One language's Fluent file, which is parsed when it is first used.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;

/// The key of what a language calls itself.
pub(super) const NAME: &str = "language-name";

/// Rewrites the words of a file, and leaves its arguments alone.
type Disguise = fn(&str) -> Cow<'_, str>;

pub(super) struct Translation {
    pub(super) tag: &'static str,
    pub(super) source: &'static str,
    disguise: Option<Disguise>,
    parsed: OnceLock<Parsed>,
}

struct Parsed {
    bundle: FluentBundle<FluentResource>,
    /// The texts that take no arguments, so that a frame only has to look them up.
    fixed: HashMap<String, String>,
}

impl Translation {
    pub(super) const fn new(tag: &'static str, source: &'static str, disguise: Option<Disguise>) -> Self {
        Self { tag, source, disguise, parsed: OnceLock::new() }
    }

    pub(super) fn is_pseudo(&self) -> bool {
        self.disguise.is_some()
    }

    pub(super) fn name(&self) -> &str {
        self.get(NAME).unwrap_or(self.tag)
    }

    /// None if the text is missing, or needs arguments.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.parsed().fixed.get(key).map(String::as_str)
    }

    /// None if the text is missing, or needs other arguments.
    pub(super) fn format(&self, key: &str, arguments: &[(&str, &dyn Argument)]) -> Option<String> {
        let arguments = arguments.iter().map(|(name, argument)| (*name, argument.value())).collect();
        format(&self.parsed().bundle, key, &arguments)
    }

    fn parsed(&self) -> &Parsed {
        self.parsed.get_or_init(|| {
            // An entry with a mistake is left out, and the rest of the file still counts.
            let resource = FluentResource::try_new(self.source.to_owned()).unwrap_or_else(|(rest, _)| rest);
            let key_of = |entry: &Entry<&str>| match entry {
                Entry::Message(message) => Some(message.id.name.to_owned()),
                _ => None,
            };
            let keys: Vec<String> = resource.entries().filter_map(key_of).collect();
            let mut bundle = FluentBundle::new_concurrent(vec![self.tag.parse().unwrap_or_default()]);
            // The marks that it would put around arguments are for right-to-left scripts.
            bundle.set_use_isolating(false);
            bundle.set_transform(self.disguise);
            bundle.add_resource_overriding(resource);
            let text_of = |key: String| format(&bundle, &key, &FluentArgs::new()).map(|text| (key, text));
            Parsed { fixed: keys.into_iter().filter_map(text_of).collect(), bundle }
        })
    }
}

fn format(bundle: &FluentBundle<FluentResource>, key: &str, arguments: &FluentArgs) -> Option<String> {
    let mut errors = Vec::new();
    let text = bundle.format_pattern(bundle.get_message(key)?.value()?, Some(arguments), &mut errors);
    errors.is_empty().then(|| text.into_owned())
}

/// What can be put into a text. A number can choose a plural form, and a string is shown just as it is.
pub trait Argument {
    fn value(&self) -> FluentValue<'_>;
}

impl Argument for str {
    fn value(&self) -> FluentValue<'_> {
        self.into()
    }
}

impl Argument for String {
    fn value(&self) -> FluentValue<'_> {
        self.into()
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn value(&self) -> FluentValue<'_> {
        T::value(self)
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Argument for $number {
            fn value(&self) -> FluentValue<'_> {
                self.into()
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, usize, i32, i64, f32, f64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_chooses_among_the_plural_forms_of_its_language() {
        let source = "moves = { $n ->\n [one] { $n } ruch\n [few] { $n } ruchy\n *[many] { $n } ruchów\n}";
        let polish = Translation::new("pl", source, None);
        let moves = [1, 22, 12].map(|count| polish.format("moves", &[("n", &count)]).unwrap());
        assert_eq!(moves, ["1 ruch", "22 ruchy", "12 ruchów"]);
    }

    #[test]
    fn a_players_name_is_never_read_as_fluent_or_as_a_number() {
        let texts = Translation::new("en", "wins = { $name } wins\nsecret = x", None);
        for name in ["{ secret }", "{ $name }", "007", "1e3", "\\u0041"] {
            assert_eq!(texts.format("wins", &[("name", &name)]), Some(format!("{name} wins")));
        }
    }
}

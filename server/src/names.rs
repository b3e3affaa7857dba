//! What a player may be called, and when two names are the same.

use caseless::Caseless as _;
use icu_properties::props::{DefaultIgnorableCodePoint, ExtendedPictographic, GeneralCategory, Script};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::UnicodeNormalization as _;
use unicode_segmentation::UnicodeSegmentation as _;

const MAX_LENGTH: usize = 20;
/// The longest emoji has ten. More is a tower of accents.
const MAX_CODE_POINTS_IN_A_CHARACTER: usize = 10;

const NON_JOINER: char = '\u{200C}';
const JOINER: char = '\u{200D}';
const BRAILLE_BLANK: char = '\u{2800}';

/// A name that follows the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Name(String);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadName {
    #[error("a name has 1 to {MAX_LENGTH} characters, and this one has {0}")]
    Length(usize),
    #[error("a name may not hold U+{:04X}, which is a control, invisible or direction character", u32::from(*.0))]
    Hidden(char),
    #[error("a name may not start with an accent, or pile them up")]
    Accents,
}

impl Name {
    pub(crate) fn parse(typed: &str) -> Result<Self, BadName> {
        let name: String = single_spaced(typed.trim()).nfc().collect();
        let characters: Vec<&str> = name.graphemes(true).collect();
        if !(1..=MAX_LENGTH).contains(&characters.len()) {
            return Err(BadName::Length(characters.len()));
        }
        for (at, character) in characters.iter().enumerate() {
            let is_last = at + 1 == characters.len();
            if let Some(hidden) =
                character.chars().find(|&part| is_hidden(part) && !shapes(part, character, is_last))
            {
                return Err(BadName::Hidden(hidden));
            }
            let is_accent = |part| category(part) == GeneralCategory::NonspacingMark;
            if character.starts_with(is_accent) || character.chars().count() > MAX_CODE_POINTS_IN_A_CHARACTER
            {
                return Err(BadName::Accents);
            }
        }
        Ok(Self(name))
    }

    /// For a guest. Each `attempt` after a clash draws from more numbers.
    pub(crate) fn generate(attempt: u32) -> Self {
        const MOODS: [&str; 12] = [
            "Swift", "Brave", "Lucky", "Calm", "Bold", "Merry", "Keen", "Sly", "Jade", "Amber", "Misty",
            "Sunny",
        ];
        const ANIMALS: [&str; 12] = [
            "Panda", "Crane", "Tiger", "Otter", "Fox", "Koi", "Hare", "Lynx", "Heron", "Yak", "Gecko", "Owl",
        ];
        let [mood, animal] = [MOODS, ANIMALS].map(|words| words[rand::random_range(0..words.len())]);
        Self(format!("{mood} {animal} {}", rand::random_range(1..10u32.pow(2 + attempt.min(5)))))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Names with the same key count as the same name.
pub(crate) fn key(name: &str) -> String {
    let folded: String = name.nfkc().default_case_fold().nfkc().collect();
    single_spaced(folded.trim()).filter(|&part| !is_hidden(part)).collect()
}

/// Turns each run of spaces, of any width, into one plain space.
fn single_spaced(text: &str) -> impl Iterator<Item = char> {
    let mut after_space = false;
    text.chars().filter_map(move |part| {
        let is_space = category(part) == GeneralCategory::SpaceSeparator;
        let repeated = std::mem::replace(&mut after_space, is_space) && is_space;
        (!repeated).then_some(if is_space { ' ' } else { part })
    })
}

fn category(part: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(part)
}

fn is_hidden(part: char) -> bool {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator, PrivateUse, Unassigned};
    matches!(category(part), Control | Format | LineSeparator | ParagraphSeparator | PrivateUse | Unassigned)
        || part == BRAILLE_BLANK
        || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(part)
}

/// An invisible `part` that gives a visible `character` its shape: in an emoji, or in a script whose letters join.
fn shapes(part: char, character: &str, is_last: bool) -> bool {
    let is_emoji =
        character.starts_with(|first| CodePointSetData::new::<ExtendedPictographic>().contains(first));
    let joins = character.starts_with(|first| {
        use Script as S;
        let script = CodePointMapData::<Script>::new().get(first);
        [S::Arabic, S::Devanagari, S::Bengali, S::Kannada, S::Malayalam, S::Sinhala, S::Telugu]
            .contains(&script)
    });
    match part {
        JOINER if is_emoji => !character.ends_with(JOINER),
        JOINER | NON_JOINER => joins && !(is_last && character.ends_with(part)),
        '\u{FE0E}' | '\u{FE0F}' => is_emoji || character.ends_with('\u{20E3}'),
        '\u{E0020}'..='\u{E007F}' => character.starts_with('🏴'),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_is_welcome_and_stray_spaces_go() {
        let family = "👨‍👩‍👧‍👦".repeat(20);
        for name in ["飞机英雄", "Zoë", "علی‌رضا", "नमस्ते", "❤️", "1️⃣", "=1+1", "<b>", &family]
        {
            assert_eq!(Name::parse(name).unwrap().as_str(), name);
        }
        assert_eq!(Name::parse("\u{3000} Ann \u{A0} Lee\n").unwrap().as_str(), "Ann Lee");
    }

    #[test]
    fn length_is_counted_as_a_reader_would() {
        assert!(Name::parse(&"e\u{301}".repeat(20)).is_ok());
        assert_eq!(Name::parse(&"兔".repeat(21)), Err(BadName::Length(21)));
        assert_eq!(Name::parse("   "), Err(BadName::Length(0)));
    }

    #[test]
    fn what_cannot_be_seen_is_refused() {
        for hidden in
            ['\0', '\n', '\t', '\u{200B}', JOINER, '\u{202E}', '\u{2066}', '\u{3164}', '\u{FEFF}', '\u{2800}']
        {
            assert_eq!(Name::parse(&format!("A{hidden}n")), Err(BadName::Hidden(hidden)));
        }
        assert_eq!(Name::parse(&format!("Z{}", "\u{336}".repeat(30))), Err(BadName::Accents));
        assert_eq!(Name::parse("\u{301}"), Err(BadName::Accents));
    }

    #[test]
    fn case_and_width_do_not_make_another_name() {
        for (one, other) in
            [("Ann", " ＡＮＮ "), ("Straße", "STRASSE"), ("é", "E\u{301}"), ("❤️", "❤"), ("ς", "Σ")]
        {
            assert_eq!(key(one), key(other));
        }
        assert_ne!(key("Ann"), key("Änn"));
    }

    #[test]
    fn generated_names_follow_the_rules() {
        for attempt in 0..200 {
            let name = Name::generate(attempt);
            assert_eq!(Name::parse(name.as_str()), Ok(name));
        }
    }
}

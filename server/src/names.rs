//! What a player may be called, and when two names are the same.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use caseless::Caseless as _;
use heroboard_shared::narrow;
use icu_properties::props::{
    BinaryProperty, CanonicalCombiningClass, DefaultIgnorableCodePoint, Emoji, ExtendedPictographic,
    GeneralCategory, GeneralCategoryGroup, Ideographic, JoiningType, Script, VariationSelector,
};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::UnicodeNormalization as _;
use unicode_security::general_security_profile::IdentifierType;
use unicode_security::{GeneralSecurityProfile as _, skeleton};
use unicode_segmentation::UnicodeSegmentation as _;

/// What stands in for the name of an account that is gone.
pub(crate) const DELETED: &str = "(deleted)";

const MAX_LENGTH: usize = 20;
const MAX_TITLE_LENGTH: usize = 40;
/// The longest emoji has ten. More is a tower of accents.
const MAX_CODE_POINTS_IN_A_CHARACTER: usize = 10;

const NON_JOINER: char = '\u{200C}';
const JOINER: char = '\u{200D}';
const MONGOLIAN_VOWEL_SEPARATOR: char = '\u{180E}';
const BRAILLE_BLANK: char = '\u{2800}';

/// Those that UTS 39 has in everyday or limited use. It leaves out Mongolian for how that is encoded, but millions
/// write their names in it.
static LIVING_SCRIPTS: LazyLock<BTreeSet<Script>> = LazyLock::new(|| {
    let is_in_use = |code| {
        let kind = char::from_u32(code).and_then(|part| part.identifier_type());
        matches!(kind, Some(IdentifierType::Recommended | IdentifierType::Limited_Use))
    };
    let ranges = CodePointMapData::<Script>::new().iter_ranges();
    let ranges =
        ranges.filter(|it| ![Script::Common, Script::Inherited, Script::Unknown].contains(&it.value));
    ranges
        .filter(|it| it.range.clone().any(is_in_use))
        .map(|it| it.value)
        .chain([Script::Mongolian])
        .collect()
});

/// A name that follows the rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Name(String);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadName {
    #[error("a name has 1 to {most} characters, and this one has {length}")]
    Length { length: usize, most: usize },
    #[error("a name may not hold U+{:04X}, which is a control, invisible or direction character", u32::from(*.0))]
    Hidden(char),
    #[error("a name may not start with an accent, or pile them up")]
    Accents,
    #[error("a name needs a letter or digit of a living script, an ASCII sign or an emoji")]
    Unreadable,
    #[error("that name looks like {DELETED}, which stands for an account that is gone")]
    Reserved,
    #[error("that name could be taken for the arcade or its staff")]
    Staff,
    #[error("that name holds a word that this arcade does not allow")]
    Blocked,
}

/// How a name looks, by the confusables of UTS 39. Names look alike if either part is the same.
pub(crate) struct Looks {
    pub(crate) as_written: String,
    /// Apart, because in one string `Ian` would look like `lan`, and that is `Lan`.
    pub(crate) in_any_case: String,
}

impl Looks {
    pub(crate) fn of(name: &str) -> Self {
        let plain: String = name.nfkc().filter(|&part| !is_hidden(part)).collect();
        Self { as_written: skeleton(&plain).collect(), in_any_case: skeleton(&key(name)).collect() }
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.as_written == other.as_written || self.in_any_case == other.in_any_case
    }
}

impl Name {
    pub(crate) fn parse(typed: &str) -> Result<Self, BadName> {
        Self::within(MAX_LENGTH, typed)
    }

    /// The name of a tournament, or of something of an app's, which may be longer than a player's.
    pub(crate) fn title(typed: &str) -> Result<Self, BadName> {
        Self::within(MAX_TITLE_LENGTH, typed)
    }

    fn within(most: usize, typed: &str) -> Result<Self, BadName> {
        let name: String = single_spaced(typed.trim()).nfc().collect();
        let characters: Vec<&str> = name.graphemes(true).collect();
        if !(1..=most).contains(&characters.len()) {
            return Err(BadName::Length { length: characters.len(), most });
        }
        let mut start = 0;
        for character in characters {
            for (at, part) in character.char_indices().filter(|&(_, part)| is_hidden(part)) {
                let (before, after) = (&name[..start + at], &name[start + at + part.len_utf8()..]);
                if !shapes_an_emoji(part, character) && !shapes_a_letter(before, part, after) {
                    return Err(BadName::Hidden(part));
                }
            }
            let is_accent = |part| category(part) == GeneralCategory::NonspacingMark;
            if character.starts_with(is_accent) || character.chars().count() > MAX_CODE_POINTS_IN_A_CHARACTER
            {
                return Err(BadName::Accents);
            }
            start += character.len();
        }
        if !name.chars().any(is_readable) {
            return Err(BadName::Unreadable);
        }
        if Looks::of(&name).is_like(&Looks::of(DELETED)) {
            return Err(BadName::Reserved);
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

fn has<Property: BinaryProperty>(part: char) -> bool {
    CodePointSetData::new::<Property>().contains(part)
}

fn is_hidden(part: char) -> bool {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator, PrivateUse, Unassigned};
    matches!(category(part), Control | Format | LineSeparator | ParagraphSeparator | PrivateUse | Unassigned)
        || part == BRAILLE_BLANK
        || has::<DefaultIgnorableCodePoint>(part)
}

fn is_readable(part: char) -> bool {
    let is_text = GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Number).contains(category(part));
    narrow(part).is_ascii_graphic()
        || has::<Emoji>(part)
        || is_text && LIVING_SCRIPTS.contains(&CodePointMapData::<Script>::new().get(part))
}

/// Whether an invisible `part` belongs to the emoji that `character` is.
fn shapes_an_emoji(part: char, character: &str) -> bool {
    let is_emoji = character.starts_with(has::<ExtendedPictographic>);
    match part {
        JOINER => is_emoji && !character.ends_with(JOINER),
        '\u{FE0E}' | '\u{FE0F}' => is_emoji || character.ends_with('\u{20E3}'),
        '\u{E0020}'..='\u{E007F}' => character.starts_with('🏴'),
        _ => false,
    }
}

/// Whether an invisible `part` stands where a script needs it. For joiners these are the contexts of UTS 39, between
/// letters that join or at a virama, taken a little wider because Persian, Bengali and Sinhala are typed so.
fn shapes_a_letter(before: &str, part: char, after: &str) -> bool {
    let joining = |part| CodePointMapData::<JoiningType>::new().get(part);
    let is_opaque = |part: &char| joining(*part) != JoiningType::Transparent;
    let joins = |part| {
        [JoiningType::DualJoining, JoiningType::LeftJoining, JoiningType::RightJoining]
            .contains(&joining(part))
    };
    let is_virama = |part| {
        CodePointMapData::<CanonicalCombiningClass>::new().get(part) == CanonicalCombiningClass::Virama
    };
    let is_between_joining_letters = before.chars().rfind(is_opaque).is_some_and(joins)
        && after.chars().find(is_opaque).is_some_and(joins);
    match part {
        JOINER | NON_JOINER => {
            is_between_joining_letters || before.ends_with(is_virama) || after.starts_with(is_virama)
        }
        MONGOLIAN_VOWEL_SEPARATOR => is_between_joining_letters,
        _ => {
            has::<VariationSelector>(part) && before.ends_with(|base| has::<Ideographic>(base) || joins(base))
        }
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
    fn names_that_need_joiners_selectors_or_rare_letters_pass() {
        for name in [
            "ශ්\u{200D}රී",
            "അവന്\u{200D}",
            "র\u{200D}্যাব",
            "ਸ੍\u{200D}ਰੀ",
            "ଶ୍\u{200C}ରୀ",
            "ஸ்\u{200C}ரீ",
            "نور\u{200C}الدین",
            "ܒ\u{200C}ܪ",
            "ᠨᠠᠷ\u{180E}ᠠ",
            "ᠪᠠᠲ\u{180B}ᠤ",
            "葛\u{E0100}城",
            "𠮷",
            "ᏣᎳᎩ",
            "ᐃᓄᒃ",
            "𞤀𞤣𞤤𞤢𞤥",
            "１２３",
            "🇨🇳",
            "꧁Ann꧂ ∑",
        ] {
            assert_eq!(Name::parse(name).map(|name| name.0), Ok(name.into()));
        }
        for (name, hidden) in
            [("علی\u{200C}", NON_JOINER), ("क\u{200C}ख", NON_JOINER), ("A\u{FE00}", '\u{FE00}')]
        {
            assert_eq!(Name::parse(name), Err(BadName::Hidden(hidden)));
        }
    }

    #[test]
    fn a_name_has_something_that_can_be_read() {
        for name in ["𒐫𒐫", "𓀀", "ᚠᚢᚦ", "﷽", "∑∫", "⸻", "𝅙"] {
            assert_eq!(Name::parse(name), Err(BadName::Unreadable), "{name}");
        }
    }

    #[test]
    fn nobody_can_pass_for_a_deleted_account() {
        for name in ["(deleted)", "（Deleted）", "(dеlеtеd)", "(de1eted)", "(deIeted)"] {
            assert_eq!(Name::parse(name), Err(BadName::Reserved), "{name}");
        }
    }

    #[test]
    fn look_alikes_are_told_from_names_that_are_only_similar() {
        let are_alike = |(one, other)| Looks::of(one).is_like(&Looks::of(other));
        assert!([("Ann", "Аnn"), ("ann", "Аnn"), ("BOB", "ВОВ"), ("Ian", "lan")].into_iter().all(are_alike));
        assert!(![("Ian", "Lan"), ("Ann", "Änn"), ("Ann", "Анна"), ("王", "玉")].into_iter().any(are_alike));
    }

    #[test]
    fn length_is_counted_as_a_reader_would() {
        assert!(Name::parse(&"e\u{301}".repeat(20)).is_ok());
        assert_eq!(Name::parse(&"兔".repeat(21)), Err(BadName::Length { length: 21, most: 20 }));
        assert_eq!(Name::parse("   "), Err(BadName::Length { length: 0, most: 20 }));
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

//! A language for trying layouts: English with accents, and as long as a wordy translation.

use std::borrow::Cow;

const LONGER_BY: f32 = 0.4;

/// Accents the letters, and draws the vowels out: "Back" becomes "Båååçk".
pub(super) fn stretch(text: &str) -> Cow<'_, str> {
    let is_vowel = |letter: &char| "aeiouAEIOU".contains(*letter);
    let mut vowels = text.chars().filter(is_vowel).count();
    let mut extra = (text.chars().count() as f32 * LONGER_BY).round() as usize;
    let mut stretched = String::new();
    for letter in text.chars() {
        let mut repeats = 0;
        if is_vowel(&letter) {
            repeats = extra.div_ceil(vowels);
            (extra, vowels) = (extra - repeats, vowels - 1);
        }
        stretched.extend(std::iter::repeat_n(accented(letter), 1 + repeats));
    }
    stretched.into()
}

/// Only letters that the client's own font has.
fn accented(letter: char) -> char {
    let index = "aeiouycnAEIOUYCN".find(letter);
    index.and_then(|index| "åéîöüýçñÅÉÎÖÜÝÇÑ".chars().nth(index)).unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use crate::language::{Language, tr};

    #[test]
    fn it_stretches_the_words_and_leaves_the_arguments_alone() {
        Language::with_tag("en-XA").unwrap().activate();
        assert_eq!(tr!("race-zoom-out"), "Zööööm ööüt");
        assert_eq!(tr!("race-own-name", name = "Ann"), "Ann (ýööüü)");
    }
}

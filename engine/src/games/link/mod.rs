//! Link Link: clear the board by joining pairs of animals.

mod bot;
mod dealer;
mod rules;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) type Link = crate::race::Race<rules::Tiles>;

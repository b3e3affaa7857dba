//! The words of previews and embeds, which are Fluent files in `server/previews`.

use std::sync::LazyLock;

use axum::extract::Query;
use axum::http::{HeaderMap, Uri, header};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_langneg::{NegotiationStrategy, accepted_languages, negotiate_languages};
use heroboard_shared::api::{Mode, Unit};
use serde::Deserialize;

use super::boards::{Selected, Subject};
use crate::store::Period;

/// The first stands in for any other.
const FILES: [(&str, &str); 2] =
    [("en", include_str!("../../previews/en.ftl")), ("zh", include_str!("../../previews/zh.ftl"))];
/// Of the languages that a request names.
const MOST_WISHES: usize = 16;

static BUNDLES: LazyLock<[FluentBundle<FluentResource>; FILES.len()]> = LazyLock::new(|| {
    FILES.map(|(tag, source)| {
        let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().expect("our tags are well formed")]);
        bundle.set_use_isolating(false);
        bundle
            .add_resource_overriding(FluentResource::try_new(source.into()).expect("a test reads our files"));
        bundle
    })
});

#[derive(Deserialize)]
struct Wish {
    lang: String,
}

/// One language.
#[derive(Clone, Copy)]
pub(super) struct Words(&'static FluentBundle<FluentResource>);

impl Words {
    /// A chat's fetcher seldom names a language, so a link may carry that of its sender as `lang`.
    pub(super) fn asked_for(uri: &Uri, request: &HeaderMap) -> Self {
        let of_link = Query::<Wish>::try_from_uri(uri).ok().map(|wish| wish.0.lang);
        let of_reader = request.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let mut wishes = accepted_languages::parse(of_link.as_deref().or(of_reader).unwrap_or_default());
        wishes.truncate(MOST_WISHES);
        let offered: Vec<_> = BUNDLES.iter().map(|bundle| bundle.locales[0].clone()).collect();
        let best =
            negotiate_languages(&wishes, &offered, None, NegotiationStrategy::Filtering).first().copied();
        Self(BUNDLES.iter().find(|bundle| bundle.locales.first() == best).unwrap_or(&BUNDLES[0]))
    }

    pub(super) fn tag(self) -> String {
        self.0.locales[0].to_string()
    }

    fn find(self, key: &str, arguments: &[(&str, FluentValue<'_>)]) -> Option<String> {
        let arguments: FluentArgs = arguments.iter().cloned().collect();
        Some(
            self.0
                .format_pattern(self.0.get_message(key)?.value()?, Some(&arguments), &mut Vec::new())
                .into(),
        )
    }

    pub(super) fn say(self, key: &str, arguments: &[(&str, FluentValue<'_>)]) -> String {
        self.find(key, arguments).unwrap_or_else(|| key.into())
    }

    pub(super) fn game(self, id: &str) -> String {
        let title = || heroboard_engine::info(id).map_or(id, |info| info.title).into();
        self.find(&format!("game-{id}"), &[]).unwrap_or_else(title)
    }

    /// Such as "Solo · Expert". The level `normal` goes without saying.
    pub(super) fn variant(self, mode: Mode, level: &str) -> String {
        let mode = self.say(&format!("mode-{mode}"), &[]);
        match self.find(&format!("level-{level}"), &[]) {
            _ if level == "normal" => mode,
            name => format!("{mode} · {}", name.as_deref().unwrap_or(level)),
        }
    }

    /// A board's game or app, and what tells it from that one's other boards.
    pub(super) fn board(self, board: &Selected) -> (String, String) {
        let (game, variant) = match &board.subject {
            Subject::Level(setup) => (self.game(setup.info().id), self.variant(setup.mode(), setup.level())),
            Subject::Daily(game) => (self.game(game.id), self.say("board-daily", &[])),
            Subject::App { app, board } => (app.clone(), board.clone()),
        };
        match board.ranking.period {
            Period::All => (game, variant),
            period => (game, format!("{variant} · {period}")),
        }
    }

    pub(super) fn score(self, score: i64, unit: Unit) -> String {
        match unit {
            Unit::Ms => {
                // An app may report a time below 0.
                let (sign, ms) = (if score < 0 { "-" } else { "" }, score.unsigned_abs());
                self.say(
                    "score-seconds",
                    &[("seconds", format!("{sign}{}.{:02}", ms / 1000, ms % 1000 / 10).into())],
                )
            }
            _ => self.say(&format!("score-{unit}"), &[("score", score.into())]),
        }
    }
}

#[cfg(test)]
mod tests {
    use heroboard_engine::Setup;

    use super::*;

    #[test]
    fn every_language_has_the_same_texts_with_the_same_arguments() {
        let outline = |source: &str| {
            let texts = source.lines().filter(|line| line.starts_with(char::is_lowercase));
            let keys: Vec<_> = texts.map(|line| line.split(' ').next().unwrap().to_owned()).collect();
            let words = source.split(|letter: char| letter != '$' && !letter.is_ascii_lowercase());
            let arguments = words.filter(|word| word.starts_with('$')).map(str::to_owned);
            (keys, arguments.collect::<std::collections::BTreeSet<_>>())
        };
        assert!(FILES.iter().all(|(_, source)| outline(source) == outline(FILES[0].1)));
    }

    #[test]
    fn every_level_of_the_games_that_have_a_picture_has_a_name() {
        let has_picture =
            |setup: &Setup| crate::http::preview::PICTURES.iter().any(|(id, _)| *id == setup.info().id);
        for (bundle, setup) in
            BUNDLES.iter().flat_map(|it| Setup::all().filter(has_picture).map(move |setup| (it, setup)))
        {
            assert!(bundle.has_message(&format!("game-{}", setup.info().id)), "{setup}");
            assert!(
                setup.level() == "normal" || bundle.has_message(&format!("level-{}", setup.level())),
                "{setup}"
            );
        }
    }
}

//! What each kind of page says of itself. It is no more than the API tells anybody, and under the same limits.

use axum::extract::Query;
use axum::http::Uri;
use heroboard_engine::info;
use heroboard_shared::api::{MatchResult, Mode, Outcome, Record, TournamentPhase, Unit};

use crate::http::boards::{Selection, Subject};
use crate::http::caller::Caller;
use crate::http::extract::Searching;
use crate::http::words::Words;
use crate::http::{App, matches, players, rooms};
use crate::policy::is_built_in_bot;
use crate::store::Anchor;

const LEADERS_NAMED: u64 = 3;

pub(super) struct Card {
    pub(super) title: String,
    pub(super) text: String,
    /// Whose picture goes with it. Empty for the arcade's.
    pub(super) game: String,
}

impl Card {
    pub(super) fn of_arcade(name: &str, words: Words) -> Self {
        Self { title: name.into(), text: words.say("arcade-text", &[]), game: String::new() }
    }
}

/// None if the page has nothing of its own to say.
pub(super) async fn of_page(app: &App, caller: &Caller, uri: &Uri, words: Words) -> Option<Card> {
    if uri.path() == "/daily" {
        let title = words.say("daily-title", &[("date", app.services.today().to_string().into())]);
        return Some(Card { title, text: words.say("daily-text", &[]), game: String::new() });
    }
    let (kind, id) = uri.path().strip_prefix('/')?.split_once('/')?;
    app.services.quotas.admit_request(&caller.network, None).ok()?;
    let writer = Writer { app, caller, words };
    match kind {
        "join" => writer.invite(id).await,
        "replay" => writer.replay(id).await,
        "beat" => writer.ghost(id).await,
        "boards" => writer.board(id, Query::try_from_uri(uri).ok()?.0).await,
        "players" => writer.profile(id).await,
        "t" => writer.tournament(id).await,
        _ => None,
    }
}

struct Writer<'a> {
    app: &'a App,
    caller: &'a Caller,
    words: Words,
}

impl Writer<'_> {
    /// A wrong code counts as a guess, as it does in the API.
    async fn invite(&self, code: &str) -> Option<Card> {
        let room = rooms::find(self.app, self.caller, code, None).await.ok()?.summary().room.clone();
        let seated = || room.seats.iter().flat_map(|seat| &seat.player);
        let host = room.party.as_ref().and_then(|party| party.host.as_ref());
        let inviter = host.or_else(|| seated().find(|player| !is_built_in_bot(&player.id)));
        let (words, game) = (self.words, ("game", self.words.game(&room.game).into()));
        let title = match inviter {
            Some(player) if room.mode == Mode::Solo => {
                words.say("invite-solo", &[("name", (&player.name).into()), game])
            }
            Some(player) => words.say("invite-title", &[("name", (&player.name).into()), game]),
            None => words.say("invite-from-nobody", &[game]),
        };
        let variant = words.variant(room.mode, if room.custom { "custom" } else { &room.level });
        let free = room.seats.len() - seated().count();
        let text = words.say("invite-text", &[("variant", variant.into()), ("free", free.into())]);
        Some(Card { title, text, game: room.game })
    }

    /// None unless the run has one, as an unsolved puzzle has not.
    fn score(&self, result: &MatchResult) -> Option<String> {
        let run = result.seats.first().filter(|run| run.outcome != Outcome::Lost)?;
        Some(self.words.score(run.score, info(&result.game)?.unit))
    }

    /// Its mode and level, and then the text `key`, unless it is still sealed.
    fn about_match(&self, result: &MatchResult, key: &str) -> String {
        let is_sealed = result.daily == Some(self.app.services.today().to_string());
        let variant = self.words.variant(result.mode, &result.level);
        self.words.say(if is_sealed { "sealed-text" } else { key }, &[("variant", variant.into())])
    }

    async fn replay(&self, id: &str) -> Option<Card> {
        let result = matches::result(self.app, id.into()).await.ok()?;
        let (words, game) = (self.words, ("game", self.words.game(&result.game).into()));
        let names = Vec::from_iter(result.seats.iter().map(|seat| &*seat.player.name));
        let winner = result.seats.iter().find(|seat| seat.outcome == Outcome::Won);
        let title = match (result.mode, winner, self.score(&result)) {
            (Mode::Versus, ..) => words.say(
                "replay-duel",
                &[("one", (*names.first()?).into()), ("other", (*names.last()?).into()), game],
            ),
            (Mode::Party, Some(winner), _) => words.say(
                "replay-party",
                &[("name", (&winner.player.name).into()), ("count", names.len().into()), game],
            ),
            (Mode::Party, ..) => words.game(&result.game),
            (.., Some(score)) => {
                words.say("replay-run", &[("name", names.join(" + ").into()), ("score", score.into()), game])
            }
            _ => words.say("replay-unsolved", &[("name", names.join(" + ").into()), game]),
        };
        Some(Card { title, text: self.about_match(&result, "replay-text"), game: result.game })
    }

    async fn ghost(&self, id: &str) -> Option<Card> {
        let result =
            matches::result(self.app, id.into()).await.ok().filter(|result| result.mode == Mode::Solo)?;
        let name = ("name", (&result.seats.first()?.player.name).into());
        let game = ("game", self.words.game(&result.game).into());
        let has_won = result.ghost.as_ref().is_some_and(|race| race.outcome == Outcome::Won);
        let title = match self.score(&result) {
            Some(score) if has_won => {
                self.words.say("ghost-returned", &[name, game, ("score", score.into())])
            }
            Some(score) => self.words.say("ghost-title", &[name, game, ("score", score.into())]),
            None => self.words.say("ghost-unsolved", &[name, game]),
        };
        Some(Card { title, text: self.about_match(&result, "ghost-text"), game: result.game })
    }

    fn leader(&self, record: &Record, unit: Unit) -> String {
        let names = Vec::from_iter(record.players.iter().map(|player| &*player.name)).join(" + ");
        format!("{}. {names}: {}", record.rank, self.words.score(record.score, unit))
    }

    async fn board(&self, id: &str, selection: Selection) -> Option<Card> {
        let (words, _turn) = (self.words, Searching::turn(self.app, self.caller).await.ok()?);
        let board = selection.of(self.app, id).await.ok()?;
        let page = board.page(self.app, self.caller, &Anchor::Top, LEADERS_NAMED).await.ok()?;
        let leaders = Vec::from_iter(page.records.iter().map(|record| self.leader(record, page.unit)));
        let mut text = if leaders.is_empty() { words.say("board-empty", &[]) } else { leaders.join(" · ") };
        if !page.verified {
            text = format!("{text} · {}", words.say("board-reported", &[]));
        }
        let (name, variant) = words.board(&board);
        let title = words.say("board-title", &[("game", name.into()), ("variant", variant.into())]);
        let game = match board.subject {
            Subject::Level(setup) => setup.info().id,
            Subject::Daily(game) => game.id,
            Subject::App { .. } => "",
        };
        Some(Card { title, text, game: game.into() })
    }

    async fn profile(&self, id: &str) -> Option<Card> {
        let _turn = Searching::turn(self.app, self.caller).await.ok()?;
        let (player, words) = (players::find(self.app, id.into()).await.ok()?, self.words);
        let bests = players::bests(self.app, &player).await.ok()?;
        let title = words.say("profile-title", &[("name", player.name.into())]);
        let Some(best) = bests.iter().min_by_key(|best| best.rank) else {
            return Some(Card { title, text: words.say("profile-empty", &[]), game: String::new() });
        };
        let game = best.board.split('.').next()?;
        let arguments =
            [("rank", best.rank.into()), ("game", words.game(game).into()), ("count", bests.len().into())];
        Some(Card { title, text: words.say("profile-text", &arguments), game: game.into() })
    }

    async fn tournament(&self, id: &str) -> Option<Card> {
        let (store, words) = (&self.app.services.store, self.words);
        let it = store.tournament(store.arena(&id.to_ascii_lowercase().into()).await.ok()??).await.ok()?;
        let minute = |time: &str| time.get(..16).unwrap_or(time).replace('T', " ");
        let (key, time) = match it.phase {
            TournamentPhase::Upcoming => ("tournament-upcoming", &it.starts_at),
            TournamentPhase::Running => ("tournament-running", &it.ends_at),
            _ => ("tournament-finished", &it.ends_at),
        };
        let title =
            words.say("tournament-title", &[("name", it.name.into()), ("game", words.game(&it.game).into())]);
        let text = words.say(key, &[("time", minute(time).into()), ("count", it.players.into())]);
        Some(Card { title, text, game: it.game })
    }
}

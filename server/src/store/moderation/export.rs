//! All that is stored about a player, less secrets, as one JSON file. It comes in parts, since matches have no limit.

use heroboard_shared::PlayerId;
use serde_json::{Map, Value, json};
use sqlx::any::AnyRow;
use sqlx::{Column as _, Row as _};

use crate::store::players::Account;
use crate::store::{MatchCursor, MatchPage, Result, Store, reports, to_json};
use crate::wall_clock;

const MATCHES_AT_ONCE: usize = 100;
const MOST_LOG_ENTRIES: usize = 10_000;

/// Each list's name, and its rows for the player `$1`. A column that ends in `_at` is a time. Reports about the player
/// are only counted, since their match or reason could tell who sent them.
const LISTS: [(&str, &str); 15] = [
    ("sessions", "SELECT created_at, used_at FROM tokens WHERE player_id = $1 ORDER BY created_at"),
    ("addresses", "SELECT seen_at FROM addresses WHERE player_id = $1"),
    ("address_bars", "SELECT ends_at FROM address_bars WHERE player_id = $1"),
    ("dodges", "SELECT in_a_row, at AS last_at FROM dodges WHERE player_id = $1"),
    ("queue", "SELECT board, since AS joined_at FROM tickets WHERE player_id = $1"),
    (
        "ratings",
        "SELECT board, (rating + 500000) / 1000000 AS rating, (deviation + 500000) / 1000000 AS deviation,
           volatility AS volatility_in_millionths, (peak + 500000) / 1000000 AS peak, wins, losses, draws, played, rated_at
         FROM ratings WHERE player_id = $1 ORDER BY board",
    ),
    (
        "records",
        "SELECT board, rules_version, period, score, subscore, achieved_at, match_id FROM records
         JOIN rankings ON id = ranking + 0 WHERE player_a = $1 OR (player_b = $1 AND player_b <> '') ORDER BY board, period",
    ),
    (
        "preferences",
        "SELECT unlisted, refuses_challenges, standby, standby_until AS standby_ends_at FROM preferences WHERE player_id = $1",
    ),
    ("blocked", "SELECT blocked_id FROM blocks WHERE player_id = $1 ORDER BY blocked_id"),
    ("invites", "SELECT room_code, at AS invited_at FROM invites WHERE player_id = $1 ORDER BY at"),
    ("presence", "SELECT since AS came_at FROM presence WHERE player_id = $1"),
    (
        "tournaments_made",
        "SELECT id, name, game, level, starts_at, ends_at FROM tournaments WHERE creator_id = $1 ORDER BY starts_at",
    ),
    (
        "tournaments_joined",
        "SELECT tournament_id, joined_at, points, played, wins, streak FROM entrants WHERE player_id = $1 ORDER BY joined_at",
    ),
    (
        "daily_tries",
        "SELECT day * 86400000 AS day_began_at, game, match_id, practised, streak FROM first_tries WHERE player_id = $1
         ORDER BY day, game",
    ),
    ("reports_about", "SELECT COUNT(*) AS waiting FROM reports WHERE player_id = $1"),
];

/// The file, as it is being written.
pub(crate) struct Export {
    store: Store,
    player: PlayerId,
    next: Part,
}

enum Part {
    Head(String),
    Matches(Option<MatchCursor>),
    Nothing,
}

fn to_object(row: &AnyRow) -> Result<Map<String, Value>> {
    let cell = |name: &str| match row.try_get::<Option<i64>, _>(name) {
        Ok(time) if name.ends_with("_at") => Ok(json!(time.map(wall_clock::rfc3339))),
        Ok(number) => Ok(json!(number)),
        Err(_) => row.try_get::<Option<String>, _>(name).map(|text| json!(text)),
    };
    row.columns().iter().map(|column| Ok((column.name().into(), cell(column.name())?))).collect()
}

impl Store {
    pub(crate) async fn export(&self, account: &Account) -> Result<Export> {
        let id = &account.player.id;
        // The player is told what was done, but not by whom.
        let mut acts = self.act_log(Some(id.as_str()), None, MOST_LOG_ENTRIES).await?.entries;
        acts.retain(|act| act.moderator.as_ref().is_none_or(|moderator| moderator.id != *id));
        acts.iter_mut().for_each(|act| act.moderator = None);
        let mut head = json!({
            "exported_at": wall_clock::rfc3339(wall_clock::now()),
            "player": account.player,
            "created_at": self.player_file(account).await?.created_at,
            "banned": account.banned,
            "moderator": account.moderator,
            "name_locked": account.name_locked,
            "last_room": account.room,
            "messages": self.messages(id).await?,
            "moderation": acts,
        });
        let mut db = self.read().await?;
        head["reports_sent"] = json!(reports::sent_by(&mut db, id).await?);
        for (name, sql) in LISTS {
            let rows = sqlx::query(sql).bind(id.as_str()).fetch_all(&mut *db).await?;
            head[name] = json!(rows.iter().map(to_object).collect::<Result<Vec<_>>>()?);
        }
        // The object is left open for the matches.
        let mut head = to_json(&head);
        head.pop();
        Ok(Export { store: self.clone(), player: id.clone(), next: Part::Head(head + r#","matches":["#) })
    }
}

impl Export {
    /// None once the file is whole.
    pub(crate) async fn next_part(&mut self) -> Result<Option<String>> {
        let after = match std::mem::replace(&mut self.next, Part::Nothing) {
            Part::Head(head) => {
                self.next = Part::Matches(None);
                return Ok(Some(head));
            }
            Part::Matches(after) => after,
            Part::Nothing => return Ok(None),
        };
        let is_first = after.is_none();
        let MatchPage { results: matches, next } =
            self.store.history(&self.player, after, MATCHES_AT_ONCE).await?;
        let comma = if is_first || matches.is_empty() { "" } else { "," };
        let end = if next.is_some() { "" } else { "\n]}\n" };
        self.next = next.map_or(Part::Nothing, |next| Part::Matches(Some(next)));
        Ok(Some(format!("{comma}\n{}{end}", Vec::from_iter(matches.iter().map(to_json)).join(",\n"))))
    }
}

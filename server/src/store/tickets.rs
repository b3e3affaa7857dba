//! Places in the queue for quick match: close ratings pair first, and wider ones with waiting.

use std::time::Duration;

use heroboard_engine::Setup;
use heroboard_shared::api::Player;
use heroboard_shared::{PlayerId, RoomCode};

use super::rooms::stored_code;
use super::{Db, Opening, Result, Store, locks, players};
use crate::wall_clock::millis;

/// The gap in rating that a player takes at once, and how much more for each second of waiting.
const FIRST_GAP: i64 = 100;
const GAP_PER_SECOND: i64 = 50;
/// Tickets in one transaction, which keeps it short.
const FORGET_AT_ONCE: usize = 100;

/// A player's place, as one request holds it. A player has one.
#[derive(Clone)]
pub(crate) struct Ticket {
    player: PlayerId,
    board: String,
    poll: i64,
}

/// How a ticket stands.
#[derive(Debug, PartialEq)]
pub(crate) enum Prospect {
    Alone(Duration),
    RivalInSight(Duration),
    Seated(RoomCode),
    /// It was given up, or is now for another board.
    Gone,
}

impl Store {
    /// Keeps the player's place if they had one for this board. They can be paired for `wait`.
    pub(crate) async fn take_ticket(
        &self,
        player: &PlayerId,
        setup: &Setup,
        wait: Duration,
    ) -> Result<Ticket> {
        let (rating, board) = (self.rating(player, setup).await?.round() as i64, setup.to_string());
        let mut db = self.write().await?;
        locks::players(&mut db, vec![player]).await?;
        let sql = "INSERT INTO tickets (player_id, board, bot, rating, since, pairable_until)
                   SELECT id, $2, bot, $3, ms, ms + $4 FROM players, clock WHERE id = $1 AND banned = 0 AND deleted = 0
                   ON CONFLICT (player_id) DO UPDATE SET
                     since = CASE WHEN tickets.board = $2 AND tickets.told = 0 THEN tickets.since ELSE excluded.since END,
                     room_code = CASE WHEN tickets.board = $2 AND tickets.told = 0 THEN tickets.room_code END,
                     board = $2, rating = $3, pairable_until = excluded.pairable_until, poll = tickets.poll + 1, told = 0
                   RETURNING poll";
        let query = sqlx::query_scalar(sql).bind(player.as_str()).bind(&board);
        // Somebody who was banned while their request was on its way gets a ticket that is gone.
        let poll = query.bind(rating).bind(millis(wait)).fetch_optional(&mut *db).await?.unwrap_or_default();
        db.commit().await?;
        Ok(Ticket { player: player.clone(), board, poll })
    }

    pub(crate) async fn prospect(&self, ticket: &Ticket) -> Result<Prospect> {
        let mut db = self.readers.acquire().await?;
        let sql = "SELECT room_code, ms - since FROM tickets, clock WHERE player_id = $1 AND board = $2";
        let row: Option<(Option<String>, i64)> = sqlx::query_as(sql)
            .bind(ticket.player.as_str())
            .bind(&ticket.board)
            .fetch_optional(&mut *db)
            .await?;
        let Some((room, waited_ms)) = row else { return Ok(Prospect::Gone) };
        let waited = Duration::from_millis(waited_ms.max(0).unsigned_abs());
        Ok(match room {
            Some(code) => Prospect::Seated(stored_code(&code)?),
            None if best_pair(&mut db, ticket).await?.is_some() => Prospect::RivalInSight(waited),
            None => Prospect::Alone(waited),
        })
    }

    /// The request was cut off, and nobody is paired with the player, unless they have asked again.
    pub(crate) async fn withdraw_ticket(&self, ticket: &Ticket) -> Result<()> {
        let sql =
            "UPDATE tickets SET pairable_until = (SELECT ms FROM clock) WHERE player_id = $1 AND poll = $2";
        sqlx::query(sql).bind(ticket.player.as_str()).bind(ticket.poll).execute(&self.writer).await?;
        Ok(())
    }

    /// The player knows of their room, so that their next request is for another.
    pub(crate) async fn spend_ticket(&self, ticket: &Ticket, room: &RoomCode) -> Result<()> {
        let query = sqlx::query("UPDATE tickets SET told = 1 WHERE player_id = $1 AND room_code = $2");
        query.bind(ticket.player.as_str()).bind(room.as_str()).execute(&self.writer).await?;
        Ok(())
    }

    pub(crate) async fn give_up_ticket(&self, player: &PlayerId) -> Result<()> {
        let mut db = self.write().await?;
        locks::players(&mut db, vec![player]).await?;
        remove(&mut db, player).await?;
        Ok(db.commit().await?)
    }

    /// Forgets those who have not been pairable for `age`.
    pub(crate) async fn forget_tickets(&self, age: Duration) -> Result<()> {
        let sql = "SELECT player_id, poll FROM tickets WHERE pairable_until < (SELECT ms FROM clock) - $1";
        let old: Vec<(String, i64)> = sqlx::query_as(sql).bind(millis(age)).fetch_all(&self.readers).await?;
        for group in old.chunks(FORGET_AT_ONCE) {
            let ids: Vec<PlayerId> = group.iter().map(|(id, _)| id.clone().into()).collect();
            let mut db = self.write().await?;
            locks::players(&mut db, ids.iter().collect()).await?;
            for (id, poll) in group {
                let query = sqlx::query("DELETE FROM tickets WHERE player_id = $1 AND poll = $2");
                query.bind(id).bind(poll).execute(&mut *db).await?;
            }
            db.commit().await?;
        }
        Ok(())
    }
}

impl Opening<'_> {
    /// The ticket's player and their rival, whom nobody else can pair until this is over.
    pub(crate) async fn pair(&mut self, ticket: &Ticket) -> Result<Option<Vec<Player>>> {
        let db = &mut *self.db;
        locks::queue(db, &ticket.board).await?;
        let Some(pair) = best_pair(db, ticket).await? else { return Ok(None) };
        // Either may leave, or ask for another board, until they are locked.
        locks::players(db, pair.iter().collect()).await?;
        let sql =
            "SELECT COUNT(*) FROM tickets WHERE player_id IN ($1, $2) AND board = $3 AND room_code IS NULL";
        let query = sqlx::query_scalar(sql).bind(pair[0].as_str()).bind(pair[1].as_str()).bind(&ticket.board);
        let waiting: i64 = query.fetch_one(&mut *db).await?;
        let mut players = Vec::new();
        for id in &pair {
            players.extend(players::account(db, id).await?.map(|account| account.player));
        }
        Ok(Some(players).filter(|_| waiting == 2))
    }
}

/// The player and the closest rival that either of them takes by now, the one who has waited longer first.
async fn best_pair(db: &mut Db, ticket: &Ticket) -> Result<Option<[PlayerId; 2]>> {
    let sql = "SELECT rival.player_id, own.since - rival.since FROM clock, tickets AS own, tickets AS rival
               WHERE own.player_id = $1 AND own.board = $2 AND own.room_code IS NULL
                 AND rival.board = $2 AND rival.bot = own.bot AND rival.room_code IS NULL
                 AND rival.player_id <> $1 AND rival.pairable_until > ms
                 AND (ABS(own.rating - rival.rating) - $3) * 1000
                   <= $4 * (ms - CASE WHEN own.since < rival.since THEN own.since ELSE rival.since END)
               ORDER BY ABS(own.rating - rival.rating), rival.since LIMIT 1";
    let query = sqlx::query_as(sql).bind(ticket.player.as_str()).bind(&ticket.board);
    let rival: Option<(String, i64)> = query.bind(FIRST_GAP).bind(GAP_PER_SECOND).fetch_optional(db).await?;
    Ok(rival.map(|(rival, head_start)| {
        let (own, rival) = (ticket.player.clone(), rival.into());
        if head_start >= 0 { [rival, own] } else { [own, rival] }
    }))
}

pub(super) async fn seat(db: &mut Db, player: &PlayerId, room: &RoomCode) -> Result<()> {
    let query = sqlx::query("UPDATE tickets SET room_code = $2 WHERE player_id = $1");
    query.bind(player.as_str()).bind(room.as_str()).execute(db).await?;
    Ok(())
}

pub(super) async fn remove(db: &mut Db, player: &PlayerId) -> Result<()> {
    sqlx::query("DELETE FROM tickets WHERE player_id = $1").bind(player.as_str()).execute(db).await?;
    Ok(())
}

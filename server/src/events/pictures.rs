//! How the lobby and a tournament stand, gathered from the store and from this node's rooms and streams.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use heroboard_engine::Setup;
use heroboard_shared::api::{self, Phase, TournamentState, Waiting};
use heroboard_shared::{MatchId, PlayerId, TournamentId, construct};
use tokio::time::{Instant, timeout};

use super::Switchboard;
use crate::links::Links;
use crate::lobby::Lobby;
use crate::policy::pairing::Ticket;
use crate::policy::rating::Rating;
use crate::room_task::RoomSummary;
use crate::services::Services;
use crate::store::{Attendance, StoreError, Visitors};
use crate::wall_clock;

const LIVE_SHOWN: usize = 6;
const TOURNAMENTS_SHOWN: usize = 6;
const STANDINGS_SHOWN: usize = 20;
/// The best matches are sought among so many of this node's, and as many of the others'.
const LIVE_LOOKED_AT: usize = 500;
/// Players are looked up for so many new matches in one picture. The rest wait for the next.
const NEWLY_BILLED: usize = 20;
/// Results of before a tournament's end are all stored by this long after it, unless the database is away.
const SETTLES_WITHIN: Duration = Duration::from_secs(60);
/// Then this node's rows are read again, in case others took it for dead and dropped them.
const TRUST_OWN_ROWS_FOR: Duration = Duration::from_secs(10);
const NOTED_WITHIN: Duration = Duration::from_secs(2);
/// Clients choose the name by which they call this server, so only a few are remembered.
const MOST_ADDRESSES: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Lobby,
    Tournament(TournamentId),
}

#[derive(Clone, PartialEq)]
enum Scene {
    Lobby(api::Lobby),
    Tournament(Box<TournamentState>),
}

/// How a subject stood at one time.
pub(crate) struct Picture {
    /// Without its live rooms, and with paths for links.
    scene: Scene,
    live: Vec<RoomSummary>,
    /// Its tournament is long over.
    pub(super) is_final: bool,
    written: Mutex<Vec<(Links, Arc<str>)>>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        (&self.scene, self.is_final) == (&other.scene, other.is_final)
            && self.live.iter().map(|it| &it.room).eq(other.live.iter().map(|it| &it.room))
    }
}

impl Picture {
    fn new(scene: Scene, live: impl Iterator<Item = RoomSummary>, is_final: bool) -> Self {
        Self { scene, live: live.take(LIVE_SHOWN).collect(), is_final, written: Mutex::default() }
    }

    /// The name of the event that carries it.
    pub(crate) fn name(&self) -> &'static str {
        if let Scene::Lobby(_) = self.scene { "lobby" } else { "tournament" }
    }

    /// It is written once for all who know the server by the same address.
    pub(crate) fn json(&self, links: &Links) -> Arc<str> {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, json)) = written.iter().find(|(known, _)| known == links) {
            return json.clone();
        }
        let live = self.live.iter().map(|room| room.describe(links)).collect();
        let json = match self.scene.clone() {
            Scene::Lobby(mut lobby) => {
                lobby.live = live;
                lobby.tournaments.iter_mut().for_each(|tournament| links.complete(tournament));
                serde_json::to_string(&lobby)
            }
            Scene::Tournament(mut state) => {
                state.live = live;
                links.complete(&mut state.tournament);
                serde_json::to_string(&state)
            }
        };
        let json = Arc::<str>::from(json.expect("our types have text keys and no unknown words"));
        written.truncate(MOST_ADDRESSES - 1);
        written.push((links.clone(), json.clone()));
        json
    }
}

pub(super) struct Painter {
    services: Arc<Services>,
    lobby: Arc<Lobby>,
    switchboard: Arc<Switchboard>,
    /// This node's rows in the store, and when they were read.
    attendance: tokio::sync::Mutex<Option<(Attendance, Instant)>>,
    /// How strong the players of each live match are. None if it is not to be shown.
    billings: tokio::sync::Mutex<BTreeMap<MatchId, Option<i64>>>,
}

fn players_in(room: &api::Room) -> Vec<PlayerId> {
    room.seats.iter().filter_map(|seat| Some(seat.player.as_ref()?.id.clone())).collect()
}

impl Painter {
    pub(super) fn new(services: Arc<Services>, lobby: Arc<Lobby>, switchboard: Arc<Switchboard>) -> Self {
        Self { services, lobby, switchboard, attendance: None.into(), billings: BTreeMap::new().into() }
    }

    /// A server that is alone says who is here only when somebody looks.
    pub(super) async fn tell_other_nodes(&self) -> Result<(), StoreError> {
        if self.services.store.node().is_some() { self.note_attendance().await } else { Ok(()) }
    }

    async fn note_attendance(&self) -> Result<(), StoreError> {
        let (store, mut stored) = (&self.services.store, self.attendance.lock().await);
        // It is taken, so that a write that fails or is cut off leaves no guess behind.
        let (mut rows, read_at) = match stored.take() {
            Some((rows, at)) if store.node().is_none() || at.elapsed() < TRUST_OWN_ROWS_FOR => (rows, at),
            _ => (store.attendance().await?, Instant::now()),
        };
        let mut now: Attendance =
            self.switchboard.players().into_iter().map(|player| (player, false)).collect();
        now.extend(self.lobby.attendance());
        store.note_attendance(&mut rows, &now).await?;
        *stored = Some((rows, read_at));
        Ok(())
    }

    /// None if there is no such tournament.
    pub(super) async fn paint(&self, subject: &Subject) -> Result<Option<Picture>, StoreError> {
        match subject {
            Subject::Lobby => self.lobby().await.map(Some),
            Subject::Tournament(id) => self.tournament(id).await,
        }
    }

    async fn lobby(&self) -> Result<Picture, StoreError> {
        let store = &self.services.store;
        // A database that takes no writes can still be looked at.
        let _ = timeout(NOTED_WITHIN, self.note_attendance()).await;
        let Visitors { online, listed, on_standby } = store.visitors().await?;
        let lobby = construct!(api::Lobby {
            online,
            playing: listed
                .iter()
                .filter(|(_, playing)| *playing)
                .map(|(player, _)| player.id.clone())
                .collect(),
            players: listed.into_iter().map(|(player, _)| player).collect(),
            waiting: waiting(store.tickets().await?, on_standby),
            tournaments: store.unfinished_tournaments(TOURNAMENTS_SHOWN).await?,
            live: Vec::new(),
        });
        Ok(Picture::new(Scene::Lobby(lobby), self.best_matches().await?.into_iter(), false))
    }

    /// Those with the most and the strongest players first, and those that stand still last.
    async fn best_matches(&self) -> Result<Vec<RoomSummary>, StoreError> {
        let (mut known, mut billings) = (self.billings.lock().await, BTreeMap::new());
        let (mut billed, mut looked_up) = (Vec::new(), 0);
        for summary in self.lobby.live(None, LIVE_LOOKED_AT).await? {
            let room @ api::Room { game, mode, level, match_id: Some(id), .. } = &summary.room else {
                continue;
            };
            let billing = match known.get(id) {
                Some(billing) => *billing,
                None if looked_up == NEWLY_BILLED => continue,
                None => {
                    looked_up += 1;
                    let (players, board) = (players_in(room), format!("{game}.{mode}.{level}"));
                    // Whoever sits down in a public room has chosen to be seen.
                    let of_the_public =
                        room.public.then_some(players.len() as i64 * Rating::default().points());
                    self.services.store.billing(&players, &board).await?.or(of_the_public)
                }
            };
            billings.insert(id.clone(), billing);
            billed.extend(
                billing.map(|billing| ((room.phase == Phase::Paused, Reverse(billing)), summary.clone())),
            );
        }
        *known = billings;
        billed.sort_by_key(|(order, _)| *order);
        Ok(billed.into_iter().map(|(_, summary)| summary).collect())
    }

    async fn tournament(&self, id: &TournamentId) -> Result<Option<Picture>, StoreError> {
        let store = &self.services.store;
        let Some(arena) = store.arena(id).await? else { return Ok(None) };
        let is_final = arena.ends_at < wall_clock::ago(SETTLES_WITHIN);
        // In this order, so that a tournament that is said to be over has its last results.
        let tournament = store.tournament(arena).await?;
        let standings = store.standings(id, 0, STANDINGS_SHOWN).await?;
        let may_have_matches = !is_final && standings.len() > 1;
        let mut live =
            if may_have_matches { self.lobby.live(Some(id), LIVE_LOOKED_AT).await? } else { Vec::new() };
        let rank = |player: &PlayerId| {
            standings.iter().position(|it| it.player.id == *player).unwrap_or(STANDINGS_SHOWN)
        };
        live.sort_by_cached_key(|RoomSummary { room, .. }| {
            (room.phase == Phase::Paused, players_in(room).iter().map(rank).sum::<usize>())
        });
        let state = construct!(TournamentState { tournament, standings, live: Vec::new() });
        Ok(Some(Picture::new(Scene::Tournament(Box::new(state)), live.into_iter(), is_final)))
    }
}

/// Those who wait in a tournament are left out.
fn waiting(tickets: Vec<Ticket>, on_standby: Vec<(String, bool)>) -> Vec<Waiting> {
    let mut counts = BTreeMap::<(String, bool), [u64; 2]>::new();
    for ticket in tickets.into_iter().filter(|ticket| ticket.is_pairable) {
        counts.entry((ticket.board, ticket.bot)).or_default()[0] += 1;
    }
    on_standby.into_iter().for_each(|line| counts.entry(line).or_default()[1] += 1);
    let lines = counts.into_iter().filter_map(|((board, bot), [searching, standby])| {
        let setup = Setup::all().find(|setup| setup.to_string() == board)?;
        let (game, mode, level) = (setup.info().id.into(), setup.mode(), setup.level().into());
        Some(construct!(Waiting { game, mode, level, bot, count: searching + standby, standby }))
    });
    lines.collect()
}

//! `/events`: Server-Sent Events. Each has the number of the last notice that its stream has dealt with as its id.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderName};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse as _, Response};
use futures_util::{StreamExt as _, stream};
use heroboard_shared::api::{Clock, ErrorCode, Holder, InviteEnded, MatchResult, Record, RecordEvent};
use heroboard_shared::construct;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep, sleep_until};
use utoipa::IntoParams;

use super::caller::Caller;
use super::downloads::UNBUFFERED;
use super::extract::{Bearer, Query, SignedIn};
use super::gate::Onlooker;
use super::{Answer, ApiError, App, AppState, meeting, tournaments};
use crate::events::{Delivery, Picture, Subject, Subscription, Viewing};
use crate::quotas::Slot;
use crate::store::{Notice, Topic};
use crate::telemetry::Counted;
use crate::wall_clock;

pub(super) const LAST_EVENT_ID: HeaderName = HeaderName::from_static("last-event-id");
/// Under the minute after which proxies end a silent connection.
const LONGEST_SILENCE: Duration = Duration::from_secs(50);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Topics {
    /// Any of `results`, `records`, `lobby` and one `tournament:{id}`, with commas between them. Left out, the first two.
    topics: Option<String>,
    /// The token only opens a private arcade: its player does not count as here, and gets no invites.
    #[param(nullable = false)]
    unseen: Option<bool>,
}

/// What a stream has asked for, beside its player's own events.
#[derive(Default)]
struct Interests {
    public: Vec<Topic>,
    lobby: Option<Subject>,
    tournament: Option<Subject>,
}

impl Topics {
    fn read(&self) -> Answer<Interests> {
        let mut interests = Interests::default();
        for topic in self.topics.as_deref().unwrap_or("results,records").split(',').map(str::trim) {
            match (topic, topic.strip_prefix("tournament:")) {
                ("", _) => {}
                ("results", _) => interests.public.push(Topic::Results),
                ("records", _) => interests.public.push(Topic::Records),
                ("lobby", _) => interests.lobby = Some(Subject::Lobby),
                (_, Some(id)) if interests.tournament.is_none() => {
                    interests.tournament = Some(Subject::Tournament(tournaments::id_in(id)));
                }
                _ => {
                    let why = format!(
                        "topics are results, records, lobby and one tournament:ID, and not {topic:?}"
                    );
                    return Err(ApiError::new(ErrorCode::BadQuery, why));
                }
            }
        }
        interests.public.sort();
        interests.public.dedup();
        Ok(interests)
    }
}

/// Listen for events
///
/// `result` is a MatchResult, and `record` a RecordEvent. `lobby` and `tournament` are how those stand, at once and after each
/// change. With a token the caller counts as here, and also gets `invite`, which is a Room, and `invite_ended`. Send the last
/// `id` as `Last-Event-ID` to resume with no gap or repeat; `reset` says that it was too old for that.
#[utoipa::path(get, path = "/events", tag = "meeting", security((), ("token" = [])), 
    params(Topics, ("Last-Event-ID" = Option<String>, Header, nullable = false)), responses(
    (status = 200, description = "A stream that does not end", content_type = "text/event-stream", body = String),
    (status = 400, description = "`bad_query`, `bad_cursor`"),
    (status = 404, description = "`tournament_not_found`"),
))]
pub(super) async fn stream_events(
    State(app): AppState,
    caller: Caller,
    Bearer(token): Bearer,
    Query(topics): Query<Topics>,
    headers: HeaderMap,
) -> Answer<Response> {
    let (onlooker, token) = match topics.unseen {
        Some(true) => (Onlooker::admit(&app, token).await?, None),
        _ => (Onlooker::default(), token),
    };
    let stream = Stream::open(app, caller, token, topics.read()?, last_event_id(&headers)?).await?;
    let events = stream::unfold(Box::new(stream), async |mut stream| {
        // A stream that fails is ended, and its reader resumes from its last id.
        let event = stream.next().await.ok()??;
        Some((Ok::<_, Infallible>(event), stream))
    });
    let events = events.take_until(async move { onlooker.shown_out().await });
    Ok(([UNBUFFERED], Sse::new(events)).into_response())
}

fn last_event_id(headers: &HeaderMap) -> Answer<Option<i64>> {
    let bad = || ApiError::new(ErrorCode::BadCursor, "Last-Event-ID is not an id that this stream gave");
    let read = |text: &[u8]| str::from_utf8(text).ok()?.parse().ok().filter(|id| *id >= 0);
    let given =
        headers.get(LAST_EVENT_ID).map(|value| value.as_bytes().trim_ascii()).filter(|text| !text.is_empty());
    given.map(|text| read(text).ok_or_else(bad)).transpose()
}

struct Stream {
    app: Arc<App>,
    caller: Caller,
    token: Option<String>,
    subscription: Subscription,
    lobby: Option<Viewing>,
    tournament: Option<Viewing>,
    /// It has dealt with every notice up to this one.
    read_to: i64,
    /// Of the stored notices from before its subscription, those that have been read and not yet dealt with.
    missed: VecDeque<(i64, Option<Notice>)>,
    opening: VecDeque<Event>,
    spoke_at: Instant,
    _held: ([Slot; 2], Counted),
}

impl Stream {
    async fn open(
        app: Arc<App>,
        caller: Caller,
        token: Option<String>,
        interests: Interests,
        resumes: Option<i64>,
    ) -> Answer<Self> {
        let (quotas, store) = (&app.services.quotas, &app.services.store);
        let slot = quotas.streams.take(&caller.network)?;
        // What was committed before this request is no news. It comes first, so that no signing out falls in between.
        let kept = store.kept_notices().await?;
        let player = match &token {
            Some(_) => Some(SignedIn::with(&app, token.clone()).await?.account.player.id),
            None => None,
        };
        let own_slot =
            player.as_ref().map(|player| quotas.own_streams.take(player)).transpose()?.unwrap_or_default();
        let subscription = app.events.switchboard.subscribe(player, &interests.public);
        let view = async |subject: Option<Subject>| match subject {
            Some(subject) => {
                app.events.gallery.view(subject).await?.ok_or_else(tournaments::unknown).map(Some)
            }
            None => Ok(None),
        };
        let (lobby, tournament) = (view(interests.lobby).await?, view(interests.tournament).await?);

        let resumed = resumes.filter(|id| kept.contains(id));
        let read_to = resumed.unwrap_or(*kept.end());
        let event = || Event::default().id(read_to.to_string());
        let mut opening =
            VecDeque::from([if resumes == resumed { event() } else { event().event("reset").data("{}") }]);
        if lobby.is_some() || tournament.is_some() {
            opening.push_back(
                event().event("clock").data(json(&construct!(Clock { unix_ms: wall_clock::now() }))),
            );
        }
        let _held = ([slot, own_slot], Counted::on(&app.services.telemetry.streams));
        let (missed, spoke_at) = (VecDeque::new(), Instant::now());
        Ok(Self {
            app,
            caller,
            token,
            subscription,
            lobby,
            tournament,
            read_to,
            missed,
            opening,
            spoke_at,
            _held,
        })
    }

    /// None when the stream is over.
    async fn next(&mut self) -> Answer<Option<Event>> {
        if let Some(event) = self.opening.pop_front() {
            return Ok(Some(event));
        }
        loop {
            let event = if self.read_to < self.subscription.start && !self.app.stopping.is_cancelled() {
                self.catch_up().await?
            } else {
                tokio::select! {
                    biased;
                    () = self.app.stopping.cancelled() => return Ok(None),
                    delivery = self.subscription.next() => match delivery {
                        Some(delivery) => self.tell(&delivery).await?,
                        None => return Ok(None),
                    },
                    Some(picture) = next_of(&mut self.lobby) => Some(self.show(&picture)),
                    Some(picture) = next_of(&mut self.tournament) => Some(self.show(&picture)),
                    () = sleep_until(self.spoke_at + LONGEST_SILENCE) => Some(self.blank()),
                }
            };
            if let Some(event) = event {
                self.spoke_at = Instant::now();
                return Ok(Some(event.id(self.read_to.to_string())));
            }
        }
    }

    /// Deals with one stored notice. Each page of them counts as a request, and past the limit they come more slowly.
    async fn catch_up(&mut self) -> Answer<Option<Event>> {
        let services = &self.app.services;
        if self.missed.is_empty() {
            sleep(services.quotas.requests.charge(&self.caller.network, 1.0).unwrap_or_default()).await;
            self.missed = services.store.notices_after(self.read_to).await?.into();
        }
        match self.missed.pop_front().filter(|(id, _)| *id == self.read_to + 1) {
            Some((id, Some(notice))) if self.subscription.wants(&notice) => {
                self.tell(&Delivery::new(id, notice)).await
            }
            Some((id, _)) => {
                self.read_to = id;
                // The reader's place moves on with each page, also if nothing in it was for them.
                Ok(self.missed.is_empty().then(Event::default))
            }
            None => Err(ApiError::new(ErrorCode::BadCursor, "the next notice has just been forgotten")),
        }
    }

    async fn tell(&mut self, Delivery { id, notice, data }: &Delivery) -> Answer<Option<Event>> {
        if *id <= self.read_to {
            return Ok(None);
        }
        let store = &self.app.services.store;
        let named = match notice {
            Notice::Result { match_id } => {
                let look_up = async || store.result(match_id).await.map(|result| result.map(|it| json(&it)));
                data.get_or_try_init(look_up).await?.clone().map(|result| ("result", result))
            }
            Notice::Record { board, match_id } => {
                let look_up = async || {
                    store.result(match_id).await.map(|it| record_event(board, it.and_then(record_of)))
                };
                data.get_or_try_init(look_up).await?.clone().map(|record| ("record", record))
            }
            Notice::AppRecord(record) => {
                let look_up =
                    async || store.bettered_record(record).await.map(|it| record_event(&record.board, it));
                data.get_or_try_init(look_up).await?.clone().map(|record| ("record", record))
            }
            Notice::Invite { player, code } => meeting::invite(&self.app, &self.caller, player, code)
                .await?
                .map(|room| ("invite", json(&room))),
            Notice::InviteEnded { code, .. } => {
                Some(("invite_ended", json(&construct!(InviteEnded { code: code.clone() }))))
            }
            // It may have been a ban or a signing out.
            Notice::PlayerChanged { .. } => {
                SignedIn::with(&self.app, self.token.clone()).await.map(|_| None)?
            }
        };
        self.read_to = *id;
        Ok(named.map(|(name, data)| Event::default().event(name).data(data)))
    }

    fn show(&mut self, picture: &Picture) -> Event {
        self.blank().event(picture.name()).data(picture.json(&self.caller.links))
    }

    /// With only its id it wakes no listener, but keeps the connection up and the reader's place fresh.
    fn blank(&mut self) -> Event {
        self.read_to = self.read_to.max(self.subscription.caught_up_to().unwrap_or_default());
        Event::default()
    }
}

/// The record of all time that a run has set. None if it has been taken off the board since.
fn record_of(MatchResult { seats, match_id, finished_at, .. }: MatchResult) -> Option<Record> {
    let run = seats.first()?;
    let rank = run.records.iter().find(|standing| standing.period == "all")?.rank;
    let holders = seats
        .iter()
        .map(|seat| construct!(Holder { id: seat.player.id.clone(), name: seat.player.name.clone() }));
    let mut players = Vec::from_iter(holders);
    players.sort_by(|one, other| one.id.cmp(&other.id));
    Some(construct!(Record {
        rank,
        players,
        score: run.score,
        subscore: run.subscore,
        achieved_at: finished_at,
        match_id,
        ..
    }))
}

fn record_event(board: &str, record: Option<Record>) -> Option<String> {
    record.map(|record| json(&construct!(RecordEvent { board: board.into(), record })))
}

async fn next_of(viewing: &mut Option<Viewing>) -> Option<Arc<Picture>> {
    match viewing {
        Some(viewing) => viewing.next().await,
        None => pending().await,
    }
}

fn json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("our types have text keys and no unknown words")
}

//! Carrying out a moderator's order. The routes and the command line both come here, so nothing goes unlogged.

use heroboard_shared::api::{Act, ActKind, Message, MessageKind, ReportKind};
use heroboard_shared::{MatchId, PlayerId, construct};

use super::log::{self, NewAct};
use super::{OnApp, apps, ratings, runs};
use crate::config::DAY;
use crate::names::Name;
use crate::slug::Slug;
use crate::store::boards::records;
use crate::store::boards::runs::Run;
use crate::store::placings::Duel;
use crate::store::players::{self, Account, addresses};
use crate::store::{Db, Notice, Result, Store, StoreError, locks, messages, notices, reports};
use crate::wall_clock::{self, millis};

/// A ban starts again if a new victim has turned up while it waited for its locks.
const ATTEMPTS: usize = 5;

pub(crate) enum Order {
    Player(PlayerId, OnPlayer),
    Void(MatchId),
    Approve(MatchId),
    /// By the id of a row of the queue.
    Dismiss(String),
    App(Slug, OnApp),
}

pub(crate) enum OnPlayer {
    Ban {
        bar_days: Option<u32>,
    },
    Unban,
    Unbar,
    Rename(Name),
    LockName,
    UnlockName,
    /// With the hash of the new one.
    ResetPassword(String),
    /// It changes nothing, and is only logged.
    Export,
    Delete,
    Grant,
    Revoke,
}

impl OnPlayer {
    /// What a cheat did can be undone, and looked at, after they have deleted their account.
    pub(crate) fn is_for_the_deleted_too(&self) -> bool {
        matches!(self, Self::Ban { .. } | Self::Unban | Self::Unbar | Self::Export)
    }
}

fn not_applicable<T>(why: &str) -> Result<T> {
    Err(StoreError::NotApplicable(why.into()))
}

impl Store {
    /// `moderator` is None for the host.
    pub(crate) async fn moderate(
        &self,
        moderator: Option<&PlayerId>,
        order: &Order,
        reason: &str,
    ) -> Result<Act> {
        if matches!(order, Order::Player(_, OnPlayer::Ban { .. }) | Order::Void(_)) {
            self.backfill().await?;
        }
        for _ in 0..ATTEMPTS {
            let (mut db, mut news) = (self.write().await?, Vec::new());
            locks::acts(&mut db).await?;
            let act = match order {
                Order::Player(id, deed) => act_on_player(&mut db, id, deed, &mut news).await?,
                Order::Void(id) => Some(void(&mut db, id).await?),
                Order::Approve(id) => Some(runs::approve(&mut db, id, &mut news).await?),
                Order::Dismiss(id) => Some(dismiss(&mut db, id).await?),
                Order::App(app, deed) => Some(apps::act(&mut db, app, deed).await?),
            };
            let Some(act) = act else { continue };
            let act = log::add(&mut db, moderator, act, reason).await?;
            notices::publish(&mut db, &news).await?;
            db.commit().await?;
            return Ok(act);
        }
        Err(sqlx::Error::PoolTimedOut.into())
    }
}

/// None if it has to start again.
async fn act_on_player(
    db: &mut Db,
    id: &PlayerId,
    deed: &OnPlayer,
    news: &mut Vec<Notice>,
) -> Result<Option<NewAct>> {
    let mut losses = Vec::new();
    if let OnPlayer::Ban { .. } = deed {
        let Some(locked) = ratings::lock_victims(db, id).await? else { return Ok(None) };
        losses = locked;
    } else {
        locks::players(db, vec![id]).await?;
    }
    let account = players::account(db, id).await?.filter(|it| !it.deleted || deed.is_for_the_deleted_too());
    let Some(account) = account else { return not_applicable("that account has been deleted") };
    let mut act = NewAct { player: Some(id.clone()), ..NewAct::default() };
    act.action = match deed {
        &OnPlayer::Ban { bar_days } => {
            (act.bar_days, act.ratings_changed) = (bar_days, ban(db, &account, &losses, bar_days).await?);
            ActKind::Ban
        }
        OnPlayer::Unban => {
            records::lock_those_of(db, id, &[]).await?;
            players::set_banned(db, id, false).await?;
            addresses::lift_own(db, id).await.map(|()| ActKind::Unban)?
        }
        OnPlayer::Unbar if addresses::lift(db, id).await? => ActKind::Unbar,
        OnPlayer::Unbar => return not_applicable("that player's address is not barred"),
        OnPlayer::Rename(name) => {
            players::impose_name(db, &account.player, name).await?;
            act.names = Some((account.player.name, name.as_str().into()));
            let message =
                construct!(Message { kind: MessageKind::NameChanged, name: Some(name.as_str().into()), .. });
            messages::tell(db, id, message).await.map(|()| ActKind::Rename)?
        }
        OnPlayer::LockName => players::lock_name(db, id, true).await.map(|()| ActKind::LockName)?,
        OnPlayer::UnlockName => players::lock_name(db, id, false).await.map(|()| ActKind::UnlockName)?,
        OnPlayer::ResetPassword(hash) => {
            players::set_password(db, id, hash, None).await.map(|()| ActKind::ResetPassword)?
        }
        OnPlayer::Export => ActKind::Export,
        OnPlayer::Delete => players::delete(db, &account).await.map(|()| ActKind::Delete)?,
        OnPlayer::Grant if account.password_hash.is_none() => {
            return not_applicable(
                "a moderator must have a password; they can set one in the client, under Account",
            );
        }
        OnPlayer::Grant => players::set_moderator(db, id, true).await.map(|()| ActKind::Grant)?,
        OnPlayer::Revoke if !account.moderator => return not_applicable("that player is no moderator"),
        OnPlayer::Revoke => players::set_moderator(db, id, false).await.map(|()| ActKind::Revoke)?,
    };
    news.push(players::note_change(db, id).await?);
    Ok(Some(act))
}

/// Says how many ratings have had points back.
async fn ban(db: &mut Db, account: &Account, losses: &[Duel], bar_days: Option<u32>) -> Result<u32> {
    let id = &account.player.id;
    if let Some(days) = bar_days
        && !addresses::bar(db, id, wall_clock::now() + millis(DAY * days)).await?
    {
        return not_applicable(
            "that player's address is not known, so it cannot be barred; nothing was changed",
        );
    }
    records::lock_those_of(db, id, &ratings::rankings(losses, account.player.bot)).await?;
    players::set_banned(db, id, true).await?;
    let refunded = ratings::refund(db, losses, account.player.bot).await?;
    for run in Run::in_review(db, id).await? {
        runs::remove(db, run).await?;
    }
    reports::close_about_player(db, id).await?;
    reports::close_sent_by(db, id).await?;
    Ok(refunded)
}

async fn void(db: &mut Db, id: &MatchId) -> Result<NewAct> {
    let mut act = NewAct { action: ActKind::VoidMatch, match_id: Some(id.clone()), ..NewAct::default() };
    if let Some(run) = runs::lock_to_void(db, id).await? {
        act.player = run.entry.team.players().into_iter().next();
        act.records_changed = runs::remove(db, run.clone()).await?;
        runs::queue_next_in_review(db, &run).await?;
    } else if let Some(changed) = ratings::void(db, id).await? {
        act.ratings_changed = changed;
    } else {
        return not_applicable(&format!(
            "no score on the hero board, and no rating, comes from the match {:?}",
            id.as_str()
        ));
    }
    Ok(act)
}

async fn dismiss(db: &mut Db, id: &str) -> Result<NewAct> {
    let report = reports::find(db, id).await?.ok_or(StoreError::NoReport)?;
    if report.kind == ReportKind::Review {
        return not_applicable("a score in review has to be approved or voided");
    }
    // A result of that player's may be about to close the same flag.
    locks::players(db, report.player_id.iter().collect()).await?;
    reports::close(db, id).await?;
    Ok(NewAct {
        action: ActKind::Dismiss,
        player: report.player_id,
        match_id: report.match_id,
        app: report.app_player.map(|player| player.app),
        board: report.board,
        ..NewAct::default()
    })
}

//! The host's acts on apps, and moderators' acts on their players.

use heroboard_shared::api::ActKind;

use super::log::NewAct;
use crate::names::Name;
use crate::slug::{AppBoardId, Slug};
use crate::store::apps::{self, players};
use crate::store::{Db, Result, TokenHash, reports};

pub(crate) enum OnApp {
    Add {
        title: Name,
        key: TokenHash,
    },
    ReplaceKey(TokenHash),
    RevokeKey,
    Delete,
    /// By the app's own id.
    Player(String, OnAppPlayer),
}

pub(crate) enum OnAppPlayer {
    Ban,
    Unban,
    Rename(Name),
    UnlockName,
    /// From the board of this name.
    RemoveRecord(Slug),
}

pub(super) async fn act(db: &mut Db, app: &Slug, deed: &OnApp) -> Result<NewAct> {
    if !matches!(deed, OnApp::Add { .. }) {
        apps::lock(db, app).await?;
    }
    let mut act = NewAct { app: Some(app.to_string()), ..NewAct::default() };
    act.action = match deed {
        OnApp::Add { title, key } => apps::add(db, app, title, key).await.map(|()| ActKind::AddApp)?,
        OnApp::ReplaceKey(key) => apps::set_key(db, app, Some(key)).await.map(|()| ActKind::ReplaceAppKey)?,
        OnApp::RevokeKey => apps::set_key(db, app, None).await.map(|()| ActKind::RevokeAppKey)?,
        OnApp::Delete => apps::delete(db, app).await.map(|()| ActKind::DeleteApp)?,
        OnApp::Player(own_id, deed) => act_on_player(db, app, own_id, deed, &mut act).await?,
    };
    Ok(act)
}

async fn act_on_player(
    db: &mut Db,
    app: &Slug,
    own_id: &str,
    deed: &OnAppPlayer,
    act: &mut NewAct,
) -> Result<ActKind> {
    let player = players::find(db, app, own_id).await?;
    let id = &player.id;
    act.app_player = Some(id.clone());
    Ok(match deed {
        OnAppPlayer::Ban => {
            reports::close_about_app_player(db, id, None).await?;
            players::set_banned(db, id, true).await.map(|()| ActKind::Ban)?
        }
        OnAppPlayer::Unban => players::set_banned(db, id, false).await.map(|()| ActKind::Unban)?,
        OnAppPlayer::Rename(name) => {
            act.names = Some((player.shown.name, name.as_str().into()));
            players::impose_name(db, id, Some(name)).await.map(|()| ActKind::Rename)?
        }
        OnAppPlayer::UnlockName => players::impose_name(db, id, None).await.map(|()| ActKind::UnlockName)?,
        OnAppPlayer::RemoveRecord(name) => {
            let board = AppBoardId { app: app.clone(), name: name.clone() };
            (act.board, act.records_changed) =
                (Some(board.to_string()), players::remove_record(db, &board, id).await?);
            ActKind::RemoveRecord
        }
    })
}

//! What a moderator can do: each act's route, and its words.

use heroboard_shared::api::{AppPlayer, MatchResult, Mode, Player, UnrankedReason};

use crate::language::tr;
use crate::net::Api;
use crate::widgets::Button;

#[derive(Clone)]
pub(super) enum Act {
    OnPlayer(PlayerAct, Player),
    OnMatch(MatchAct, Box<MatchResult>),
    OnAppPlayer(PlayerAct, AppPlayer),
    /// From the app's board with this id.
    RemoveRecord(String, AppPlayer),
    /// Of the report or the flag with this id.
    Dismiss(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PlayerAct {
    Ban,
    Unban,
    Unbar,
    Rename,
    LockName,
    UnlockName,
    ResetPassword,
    Delete,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MatchAct {
    VoidRun,
    VoidRated,
    Approve,
    Restore,
}

/// What is said about an act.
pub(super) struct Wording {
    /// On the button that opens its dialog, and over that.
    pub name: &'static str,
    pub effect: String,
    /// On the button that carries it out.
    pub yes: &'static str,
}

impl Act {
    /// What can be done about a match as it stands. A rated match that was voided stays so.
    pub(super) fn on_match(result: &MatchResult) -> Vec<Self> {
        let acts: &[MatchAct] = match (result.unranked_reason, result.mode) {
            (_, Mode::Versus) if result.ranked => &[MatchAct::VoidRated],
            (_, Mode::Versus) => &[],
            _ if result.ranked => &[MatchAct::VoidRun],
            (Some(UnrankedReason::InReview), _) => &[MatchAct::Approve, MatchAct::VoidRun],
            (Some(UnrankedReason::Removed), _) => &[MatchAct::Restore],
            _ => &[],
        };
        acts.iter().map(|&act| Self::OnMatch(act, result.clone().into())).collect()
    }

    pub(super) fn on_app_record(board: &str, player: &AppPlayer) -> Vec<Self> {
        let on_player = |act| Self::OnAppPlayer(act, player.clone());
        vec![
            Self::RemoveRecord(board.into(), player.clone()),
            on_player(PlayerAct::Rename),
            on_player(PlayerAct::Ban),
        ]
    }

    pub(super) fn is_rename(&self) -> bool {
        matches!(self, Self::OnPlayer(PlayerAct::Rename, _) | Self::OnAppPlayer(PlayerAct::Rename, _))
    }

    pub(super) fn path(&self) -> String {
        let (list, id, verb) = match self {
            Self::OnPlayer(act, player) => ("players", player.id.as_str(), act.verb()),
            Self::OnMatch(MatchAct::VoidRun | MatchAct::VoidRated, result) => {
                ("matches", result.match_id.as_str(), "void")
            }
            Self::OnMatch(MatchAct::Approve | MatchAct::Restore, result) => {
                ("matches", result.match_id.as_str(), "approve")
            }
            Self::OnAppPlayer(act, player) => {
                (&*format!("apps/{}/players", player.app), &*player.id, act.verb())
            }
            Self::RemoveRecord(board, player) => {
                let name = board.rsplit('.').next().unwrap_or_default();
                (&*format!("apps/{}/boards/{name}/records", player.app), &*player.id, "remove")
            }
            Self::Dismiss(id) => ("reports", id.as_str(), "dismiss"),
        };
        format!("/admin/{list}/{}/{verb}", Api::escape(id))
    }

    /// Whether it takes something from a player.
    pub(super) fn is_destructive(&self) -> bool {
        matches!(
            self,
            Self::OnPlayer(
                PlayerAct::Ban | PlayerAct::Rename | PlayerAct::ResetPassword | PlayerAct::Delete,
                _
            ) | Self::OnMatch(MatchAct::VoidRun | MatchAct::VoidRated, _)
                | Self::OnAppPlayer(PlayerAct::Ban | PlayerAct::Rename, _)
                | Self::RemoveRecord(..)
        )
    }

    /// The button that opens its dialog, with the act, as `widgets::menu` takes them.
    pub(super) fn offer(self) -> (Self, Button<'static>) {
        let button = Button::new(self.wording().name);
        (self, button)
    }

    pub(super) fn wording(&self) -> Wording {
        let (name, effect, yes) = match self {
            Self::OnPlayer(act, player) => return act.wording(&player.name),
            Self::OnAppPlayer(act, player) => return act.wording_for_app(&player.name),
            Self::RemoveRecord(_, AppPlayer { name, .. }) => {
                let effect = tr!("act-remove-effect", name);
                return Wording { name: tr!("act-remove"), effect, yes: tr!("act-remove-yes") };
            }
            Self::OnMatch(MatchAct::VoidRun, _) => {
                (tr!("act-void"), tr!("act-void-run-effect"), tr!("act-void-yes"))
            }
            Self::OnMatch(MatchAct::VoidRated, _) => {
                (tr!("act-void"), tr!("act-void-rated-effect"), tr!("act-void-yes"))
            }
            Self::OnMatch(MatchAct::Approve, _) => {
                (tr!("act-approve"), tr!("act-approve-effect"), tr!("act-approve-yes"))
            }
            Self::OnMatch(MatchAct::Restore, _) => {
                (tr!("act-restore"), tr!("act-restore-effect"), tr!("act-restore-yes"))
            }
            Self::Dismiss(_) => (tr!("act-dismiss"), tr!("act-dismiss-effect"), tr!("act-dismiss-yes")),
        };
        Wording { name, effect: effect.to_owned(), yes }
    }
}

impl PlayerAct {
    fn verb(self) -> &'static str {
        match self {
            Self::Ban => "ban",
            Self::Unban => "unban",
            Self::Unbar => "unbar",
            Self::Rename => "rename",
            Self::LockName => "lock-name",
            Self::UnlockName => "unlock-name",
            Self::ResetPassword => "reset-password",
            Self::Delete => "delete",
        }
    }

    fn wording_for_app(self, name: &str) -> Wording {
        let effect = match self {
            Self::Ban => tr!("act-app-ban-effect", name),
            Self::Unban => tr!("act-app-unban-effect", name),
            Self::Rename => tr!("act-app-rename-effect", name),
            _ => return self.wording(name),
        };
        Wording { effect, ..self.wording(name) }
    }

    fn wording(self, name: &str) -> Wording {
        let (name, effect, yes) = match self {
            Self::Ban => (tr!("act-ban"), tr!("act-ban-effect", name), tr!("act-ban-yes")),
            Self::Unban => (tr!("act-unban"), tr!("act-unban-effect", name), tr!("act-unban-yes")),
            Self::Unbar => (tr!("act-unbar"), tr!("act-unbar-effect", name), tr!("act-unbar-yes")),
            Self::Rename => (tr!("act-rename"), tr!("act-rename-effect", name), tr!("act-rename-yes")),
            Self::LockName => (tr!("act-lock"), tr!("act-lock-effect", name), tr!("act-lock-yes")),
            Self::UnlockName => (tr!("act-unlock"), tr!("act-unlock-effect", name), tr!("act-unlock-yes")),
            Self::ResetPassword => (tr!("act-reset"), tr!("act-reset-effect", name), tr!("act-reset-yes")),
            Self::Delete => (tr!("act-delete"), tr!("act-delete-effect", name), tr!("act-delete-yes")),
        };
        Wording { name, effect, yes }
    }
}

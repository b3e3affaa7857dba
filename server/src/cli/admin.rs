//! `admin`. It writes to the database, where a running server finds the change within a second.

use std::io::Write as _;

use anyhow::{Context as _, Result, anyhow};
use clap::{Args, Subcommand, value_parser};
use heroboard_shared::api::{Act, ActKind, Player};

use super::Database;
use super::apps::AppAction;
use crate::grounds::{self, BAR_DAYS};
use crate::http::hash_password;
use crate::names::Name;
use crate::policy::is_built_in_bot;
use crate::random;
use crate::store::{Account, OnPlayer, Order, Store};

#[derive(Args)]
#[command(mut_arg("database", |database| database.global(true)))]
#[command(after_help = "PLAYER is an id or a name. Each act goes in the moderators' log.")]
pub(super) struct Admin {
    #[command(flatten)]
    database: Database,
    /// Why, for the log
    #[arg(long, global = true, value_name = "TEXT")]
    reason: Option<String>,
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Make a player a moderator. They must have a password
    Grant { player: String },
    /// Make a moderator an ordinary player again
    Revoke { player: String },
    /// End a player's connections, refuse their tokens, hide their records, and give back the points lost to them
    Ban {
        player: String,
        /// Also refuse new guests from the player's address, which others may share
        #[arg(long, value_name = "DAYS", value_parser = value_parser!(u32).range(1..=i64::from(*BAR_DAYS.end())))]
        bar_days: Option<u32>,
    },
    /// Let a player back in, with their records
    Unban { player: String },
    /// Let new guests in again from a player's address
    Unbar { player: String },
    /// Print a new password for a player, and sign them out everywhere
    ResetPassword { player: String },
    /// Give a player a name that they cannot change
    Rename { player: String, name: String },
    /// Keep a player from changing their name
    LockName { player: String },
    /// Let a player change their name
    UnlockName { player: String },
    /// Print all that is stored about a player, as JSON
    Export { player: String },
    /// Delete a player's account for good
    Delete { player: String },
    /// Take a match's score off the hero board, or undo what it did to both ratings
    #[command(visible_alias = "remove-record")]
    VoidMatch { match_id: String },
    /// Rank a score that is in review, or that was voided
    ApproveMatch { match_id: String },
    #[command(flatten)]
    App(AppAction),
}

impl Admin {
    pub(super) async fn run(self) -> Result<()> {
        let reason = grounds::reason(&self.reason.unwrap_or_default())?;
        let store = Store::open_existing(&self.database.database).await?;
        let done = self.action.run(&Host { store: &store, reason }).await;
        store.close().await;
        done
    }
}

/// The host, who gives orders with no account.
pub(super) struct Host<'a> {
    pub(super) store: &'a Store,
    pub(super) reason: String,
}

impl Host<'_> {
    pub(super) async fn order(&self, order: Order) -> Result<Act> {
        Ok(self.store.moderate(None, &order, &self.reason).await?)
    }

    /// Also gives the account as it was before.
    async fn act(&self, id_or_name: &str, deed: OnPlayer) -> Result<(Account, Act)> {
        let account = match self.store.account(&id_or_name.trim().to_owned().into()).await? {
            Some(account) => Some(account),
            None => self.store.account_by_name(id_or_name).await?,
        };
        let account = account
            .filter(|it| (!it.deleted || deed.is_for_the_deleted_too()) && !is_built_in_bot(&it.player.id))
            .with_context(|| format!("no player has the id or name {id_or_name:?}"))?;
        let act = self.order(Order::Player(account.player.id.clone(), deed)).await?;
        Ok((account, act))
    }

    /// Prints `done` and whom it was done to.
    async fn act_and_say(&self, id_or_name: &str, deed: OnPlayer, done: &str) -> Result<()> {
        let (account, act) = self.act(id_or_name, deed).await?;
        println!(
            "{done} {}{}",
            named(&account.player),
            act.new_name.map_or_else(String::new, |name| format!(" to {name}"))
        );
        if act.action == ActKind::Ban {
            eprintln!("ratings that have had points back: {}", act.ratings_changed);
        }
        if let Some(days) = act.bar_days {
            let players = self.store.player_file(&account).await?.players_at_address;
            eprintln!("no new guests from their address for {days} days; players last seen there: {players}");
        }
        Ok(())
    }
}

fn named(player: &Player) -> String {
    format!("{} ({})", player.name, player.id)
}

impl Action {
    async fn run(self, host: &Host<'_>) -> Result<()> {
        let (player, deed, done) = match self {
            Self::Grant { player } => (player, OnPlayer::Grant, "made a moderator of"),
            Self::Revoke { player } => (player, OnPlayer::Revoke, "revoked"),
            Self::Ban { player, bar_days } => (player, OnPlayer::Ban { bar_days }, "banned"),
            Self::Unban { player } => (player, OnPlayer::Unban, "unbanned"),
            Self::Unbar { player } => (player, OnPlayer::Unbar, "lifted the bar on the address of"),
            Self::Rename { player, name } => (player, OnPlayer::Rename(Name::parse(&name)?), "renamed"),
            Self::LockName { player } => (player, OnPlayer::LockName, "locked the name of"),
            Self::UnlockName { player } => (player, OnPlayer::UnlockName, "unlocked the name of"),
            Self::Delete { player } => (player, OnPlayer::Delete, "deleted"),
            Self::App(action) => return action.run(host).await,
            Self::ResetPassword { player } => return reset_password(host, &player).await,
            Self::Export { player } => return export(host, &player).await,
            Self::VoidMatch { match_id } => {
                match host.order(Order::Void(match_id.trim().to_owned().into())).await? {
                    Act { ratings_changed: 0, records_changed, .. } => {
                        println!("removed its record from {records_changed} periods")
                    }
                    Act { ratings_changed, .. } => println!("undid its change of {ratings_changed} ratings"),
                }
                return Ok(());
            }
            Self::ApproveMatch { match_id } => {
                let act = host.order(Order::Approve(match_id.trim().to_owned().into())).await?;
                println!("ranked it, as a new best in {} periods", act.records_changed);
                return Ok(());
            }
        };
        host.act_and_say(&player, deed, done).await
    }
}

async fn reset_password(host: &Host<'_>, player: &str) -> Result<()> {
    let password = random::password();
    let hash = hash_password(&password).map_err(|error| anyhow!("cannot hash a password: {error}"))?;
    let (account, _) = host.act(player, OnPlayer::ResetPassword(hash)).await?;
    eprintln!("the new password of {}:", named(&account.player));
    println!("{password}");
    Ok(())
}

async fn export(host: &Host<'_>, player: &str) -> Result<()> {
    let (account, _) = host.act(player, OnPlayer::Export).await?;
    let mut export = host.store.export(&account).await?;
    while let Some(part) = export.next_part().await? {
        std::io::stdout().write_all(part.as_bytes()).context("cannot write the export")?;
    }
    Ok(())
}

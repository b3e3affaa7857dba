//! `admin`. It writes to the database, where a running server finds the change within a second.

use anyhow::{Context as _, Result, anyhow, ensure};
use clap::{Args, Subcommand};
use heroboard_shared::api::Player;

use super::Database;
use crate::http::hash_password;
use crate::names::Name;
use crate::policy::is_built_in_bot;
use crate::random;
use crate::store::{Changes, Store};

#[derive(Args)]
#[command(mut_arg("database", |database| database.global(true)), after_help = "PLAYER is an id or a name.")]
pub(super) struct Admin {
    #[command(flatten)]
    database: Database,
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// End a player's connections, refuse their tokens and hide their records
    Ban { player: String },
    /// Let a player back in, with their records
    Unban { player: String },
    /// Print a new password for a player, and sign them out everywhere
    ResetPassword { player: String },
    /// Give a player a name that they cannot change
    Rename { player: String, name: String },
    /// Take a match's score off the hero board
    RemoveRecord { match_id: String },
}

impl Admin {
    pub(super) async fn run(self) -> Result<()> {
        let store = Store::open_existing(&self.database.database).await?;
        let done = self.action.run(&store).await;
        store.close().await;
        done
    }
}

impl Action {
    async fn run(self, store: &Store) -> Result<()> {
        match self {
            Self::Ban { player } => {
                let player = find(store, player).await?;
                store.set_banned(&player.id, true).await?;
                println!("banned {} ({})", player.name, player.id);
            }
            Self::Unban { player } => {
                let player = find(store, player).await?;
                store.set_banned(&player.id, false).await?;
                println!("unbanned {} ({})", player.name, player.id);
            }
            Self::ResetPassword { player } => {
                let (player, password) = (find(store, player).await?, random::password());
                let hash =
                    hash_password(&password).map_err(|error| anyhow!("cannot hash a password: {error}"))?;
                store
                    .change_player(&player.id, Changes { password_hash: Some(&hash), ..Changes::default() })
                    .await?;
                eprintln!("the new password of {} ({}):", player.name, player.id);
                println!("{password}");
            }
            Self::Rename { player, name } => {
                let (player, name) = (find(store, player).await?, Name::parse(&name)?);
                store
                    .change_player(
                        &player.id,
                        Changes { name: Some(&name), lock_name: true, ..Changes::default() },
                    )
                    .await?;
                println!("renamed {} ({}) to {}", player.name, player.id, name.as_str());
            }
            Self::RemoveRecord { match_id } => {
                let removed = store.remove_records(&match_id.trim().to_owned().into()).await?;
                ensure!(removed > 0, "no score on the hero board comes from the match {match_id:?}");
                println!("removed its record from {removed} periods");
            }
        }
        Ok(())
    }
}

async fn find(store: &Store, id_or_name: String) -> Result<Player> {
    let account = match store.account(&id_or_name.trim().to_owned().into()).await? {
        Some(account) => Some(account),
        None => store.account_by_name(&id_or_name).await?,
    };
    let account = account.filter(|account| !account.deleted && !is_built_in_bot(&account.player.id));
    Ok(account.with_context(|| format!("no player has the id or name {id_or_name:?}"))?.player)
}

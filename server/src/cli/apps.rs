//! The `admin` commands for apps, which are other games that keep their boards here.

use anyhow::Result;
use clap::Subcommand;

use super::admin::Host;
use crate::names::Name;
use crate::random;
use crate::slug::Slug;
use crate::store::{OnApp, OnAppPlayer, Order, Store, TokenHash};

#[derive(Subcommand)]
pub(super) enum AppAction {
    /// Let another game keep boards here, and print its key
    AddApp {
        /// For paths: letters, digits, - and _
        name: String,
        /// What players see [default: the name]
        #[arg(long, value_name = "TEXT")]
        title: Option<String>,
    },
    /// Print a new key for an app. The old one stops working
    ReplaceAppKey { name: Slug },
    /// Stop an app's key from working. Its boards can still be read
    RevokeAppKey { name: Slug },
    /// Delete an app for good, with its boards and its players
    DeleteApp { name: Slug },
    /// Print each app's name, title and number of boards
    ListApps,
    /// Moderate one of an app's players
    AppPlayer {
        app: Slug,
        /// The app's own id for them
        player: String,
        #[command(subcommand)]
        action: PlayerAction,
    },
}

#[derive(Subcommand)]
pub(super) enum PlayerAction {
    /// Hide their records, and refuse their scores
    Ban,
    /// Let them back in, with their records
    Unban,
    /// Give them a name that the app cannot change
    Rename { name: String },
    /// Let the app change their name again
    UnlockName,
    /// Take them off the board of this name, in every period
    RemoveRecord { board: Slug },
}

impl AppAction {
    pub(super) async fn run(self, host: &Host<'_>) -> Result<()> {
        let (app, deed, done) = match self {
            Self::AddApp { name, title } => return add(host, &name, title.as_deref()).await.map(print_key),
            Self::ReplaceAppKey { name } => {
                return issue_key(host, name, OnApp::ReplaceKey).await.map(print_key);
            }
            Self::RevokeAppKey { name } => (name, OnApp::RevokeKey, "revoked the key of"),
            Self::DeleteApp { name } => (name, OnApp::Delete, "deleted"),
            Self::AppPlayer { app, player, action } => {
                let (deed, done) = action.deed()?;
                (app, OnApp::Player(player.trim().into(), deed), done)
            }
            Self::ListApps => {
                for app in host.store.apps(None).await? {
                    println!("{}\t{}\t{}", app.name, app.title, app.boards.len());
                }
                return Ok(());
            }
        };
        match host.order(Order::App(app.clone(), deed)).await?.app_player {
            Some(player) => println!("{done} {} ({}) of {app}", player.name, player.id),
            None => println!("{done} {app}"),
        }
        Ok(())
    }
}

impl PlayerAction {
    /// With the words for when it is done.
    fn deed(self) -> Result<(OnAppPlayer, &'static str)> {
        Ok(match self {
            Self::Ban => (OnAppPlayer::Ban, "banned"),
            Self::Unban => (OnAppPlayer::Unban, "unbanned"),
            Self::Rename { name } => (OnAppPlayer::Rename(Name::title(&name)?), "set and locked the name of"),
            Self::UnlockName => (OnAppPlayer::UnlockName, "unlocked the name of"),
            Self::RemoveRecord { board } => (OnAppPlayer::RemoveRecord(board), "removed the record of"),
        })
    }
}

async fn issue_key(host: &Host<'_>, app: Slug, deed: impl FnOnce(TokenHash) -> OnApp) -> Result<String> {
    let key = random::app_key();
    host.order(Order::App(app, deed(TokenHash::of(&key)))).await?;
    Ok(key)
}

async fn add(host: &Host<'_>, name: &str, title: Option<&str>) -> Result<String> {
    let (app, title) = (name.parse()?, Name::title(title.unwrap_or(name))?);
    issue_key(host, app, |key| OnApp::Add { title, key }).await
}

/// Only the key goes to standard output, so that a script can take it.
fn print_key(key: String) {
    eprintln!(
        "this key is shown only once; keep it on the app's own server, and never in a page or a player's program:"
    );
    println!("{key}");
}

/// `admin add-app`, for tests and the benchmark. It gives the key.
pub async fn add_app(database: &str, name: &str) -> Result<String> {
    let store = Store::open_existing(database).await?;
    let key = add(&Host { store: &store, reason: String::new() }, name, None).await;
    store.close().await;
    key
}

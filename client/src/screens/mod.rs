//! Every screen but the games' own, and which of them a route leads to.

mod about;
mod account;
mod arrival;
mod beat;
mod board;
mod callers;
mod challenge;
mod daily;
mod home;
mod lobby;
mod missing;
mod moderation;
mod news;
mod pair;
mod parts;
mod preferences;
mod profile;
mod queue;
mod room;
mod rooms;
mod screen;
mod setup;
mod tournament;
mod tournaments;
mod transfer;
mod tv;

pub(crate) use arrival::Arrival;
pub(crate) use callers::{Callers, Response};
use missing::MissingPage;
pub(crate) use news::News;
use parts::page::Sought;
use room::RoomScreen;
pub(crate) use screen::{Engagement, Screen};

use crate::route::Route;
use crate::shell::Shell;

pub(crate) fn build(route: Route, shell: &Shell) -> Box<dyn Screen> {
    let Shell { api, catalog, player, .. } = shell;
    let asked = route.clone();
    match route {
        Route::Home => Box::new(home::Home::default()),
        Route::Game(page) => or_missing(setup::Setup::new(&page, catalog), Sought::Game, asked),
        Route::Board(page) => or_missing(board::HeroBoard::new(page, shell), Sought::Board, asked),
        Route::Player(id) => Box::new(profile::Profile::new(id)),
        Route::Rooms => Box::new(rooms::Rooms::new(api)),
        Route::Lobby => Box::new(lobby::LobbyScreen),
        Route::Challenge(id, page) => {
            or_missing(challenge::Challenge::new(id, page, shell), Sought::Game, asked)
        }
        Route::Tournaments => or_missing(tournaments::Tournaments::new(shell), Sought::Game, asked),
        Route::Tournament { id, plays } => Box::new(tournament::TournamentScreen::new(id, plays)),
        Route::Tv(id) => Box::new(tv::Tv::new(id, &shell.ctx)),
        Route::About => Box::new(about::About),
        Route::Account => Box::new(account::Account::new(player)),
        Route::Transfer(code) => Box::new(transfer::TransferScreen::new(code)),
        Route::Pair(page) => or_missing(pair::PairSetup::new(&page, catalog), Sought::Game, asked),
        Route::Settings => Box::new(preferences::Preferences::default()),
        Route::Queue(search) => or_missing(queue::Queue::new(&search, shell), Sought::Game, asked),
        Route::Room(code, role) => Box::new(RoomScreen::join(api, code, role)),
        Route::Replay(id) => Box::new(RoomScreen::replay(api, id)),
        Route::Daily => Box::new(daily::DailyScreen::default()),
        Route::Beat(id) => Box::new(beat::Beat::new(api, id)),
        Route::Moderation(tab) => Box::new(moderation::Desk::new(tab)),
        Route::PlayerFile(id) => Box::new(moderation::FileScreen::new(id)),
        Route::NewRoom(room) => Box::new(RoomScreen::create(api, room)),
        Route::FoundMatch(code, _) | Route::TournamentMatch(code, _) => {
            Box::new(RoomScreen::found(api, code, asked))
        }
        Route::Unknown(_) => Box::new(MissingPage { sought: Sought::Page, route: asked }),
    }
}

fn or_missing(screen: Option<impl Screen + 'static>, sought: Sought, route: Route) -> Box<dyn Screen> {
    match screen {
        Some(screen) => Box::new(screen),
        None => Box::new(MissingPage { sought, route }),
    }
}

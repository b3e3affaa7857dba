//! What every screen shares: the server, the player, the settings, and the way to other screens.

use egui::Context;
use heroboard_shared::RoomCode;
use heroboard_shared::api::{Player, Session};

use crate::address::Route;
use crate::catalog::Catalog;
use crate::language::tr;
use crate::net::{Api, Pending};
use crate::saved::Saved;
use crate::screens::{Arrival, Screen};
use crate::settings::Settings;
use crate::sound::Sound;
use crate::{Address, clock, platform, trf, words};

pub(crate) struct Arcade {
    pub ctx: Context,
    pub api: Api,
    pub saved: Saved,
    pub settings: Settings,
    pub player: Player,
    pub catalog: Catalog,
    /// The player last used a finger.
    pub touch: bool,
    /// The browser's Back was pressed before this frame.
    pub went_back: bool,
    pub sounds: Vec<Sound>,
    /// A line for the player, and when it was said.
    pub toast: Option<(String, f64)>,
    /// The room that the player last walked out of, which the server may not have heard yet.
    pub left_room: Option<RoomCode>,
    pub moves: Vec<Move>,
    pub download: (String, Pending<Vec<u8>>),
}

/// A change to the stack of screens. It is made between frames.
pub(crate) enum Move {
    Open(Box<dyn Screen>),
    Back,
    /// Keeps only so many screens, from the bottom.
    Keep(usize),
}

impl Arcade {
    pub(crate) fn open(&mut self, screen: impl Screen + 'static) {
        self.moves.push(Move::Open(Box::new(screen)));
    }

    pub(crate) fn back(&mut self) {
        self.moves.push(Move::Back);
    }

    pub(crate) fn replace(&mut self, screen: impl Screen + 'static) {
        self.back();
        self.open(screen);
    }

    /// Starts afresh at `address`, as whoever is saved for that server.
    pub(crate) fn arrive(&mut self, Address { server, route }: Address) {
        self.api.token = self.saved.token(&server);
        self.api.server = server;
        self.start_over(route);
    }

    pub(crate) fn start_over(&mut self, route: Route) {
        self.moves.push(Move::Keep(0));
        self.open(Arrival::new(&self.api, route));
    }

    /// Becomes this player, in later runs too.
    pub(crate) fn adopt(&mut self, session: Session) {
        self.player = session.player;
        self.mention_unsaved(self.saved.set_token(&self.api.server, Some(&session.token)));
        self.api.token = Some(session.token);
    }

    /// Stops being this player. Somebody else whom another tab has saved meanwhile stays saved.
    pub(crate) fn forget_token(&mut self) {
        if self.api.token.take() == self.saved.token(&self.api.server) {
            self.mention_unsaved(self.saved.set_token(&self.api.server, None));
        }
    }

    pub(crate) fn mention_unsaved(&mut self, saving: Result<(), String>) {
        if let Err(cause) = saving {
            self.say(trf!(
                "This will be forgotten when you leave: {cause}",
                "无法保存，退出后将丢失：{cause}"
            ));
        }
    }

    pub(crate) fn say(&mut self, line: impl Into<String>) {
        self.toast = Some((line.into(), clock::now()));
        self.ctx.request_repaint();
    }

    pub(crate) fn copy(&mut self, text: &str) {
        platform::copy(&self.ctx, text);
        self.say(tr("Copied", "已复制"));
    }

    /// Fetches `path` from the API and saves it as a file called `name`.
    pub(crate) fn start_download(&mut self, path: &str, name: String) {
        self.download = (name, self.api.download(path));
    }

    pub(crate) fn finish_download(&mut self) {
        let Some(answer) = self.download.1.take() else { return };
        let bytes = answer.map_err(|failure| words::complaint(&failure));
        match bytes.and_then(|bytes| platform::save_download(&self.download.0, &bytes)) {
            Ok(place) => self.say(trf!("Saved as {place}", "已保存为 {place}")),
            Err(cause) => self.say(cause),
        }
    }
}

//! What every screen shares: the server, the player, the settings, and the way to other screens.

use std::sync::Arc;

use egui::Context;
use heroboard_shared::RoomCode;
use heroboard_shared::api::{Player, Room, Session};

use crate::address::Address;
use crate::catalog::Catalog;
use crate::companions::Companions;
use crate::language::{Language, tr};
use crate::live::Live;
use crate::net::{Api, Pending};
use crate::route::Route;
use crate::saved::Saved;
use crate::settings::Settings;
use crate::sound::Sound;
use crate::venue::{self, Venue};
use crate::{clock, platform, words};

pub(crate) struct Shell {
    pub ctx: Context,
    pub api: Api,
    pub saved: Saved,
    pub settings: Settings,
    pub player: Player,
    pub is_moderator: bool,
    pub companions: Companions,
    /// A room in which the player still had a seat when they last came to a menu.
    pub open_room: Option<Room>,
    pub catalog: Catalog,
    pub live: Live,
    pub venue: Venue,
    /// What a new guest shows at a private arcade: the pass of the link that led here, or a typed key.
    pub join_key: Option<String>,
    /// The player last used a finger.
    pub touch: bool,
    pub sounds: Vec<Sound>,
    /// A line for the player, and when it was said.
    pub toast: Option<(String, f64)>,
    /// The room that the player last walked out of, which the server may not have heard yet.
    pub left_room: Option<RoomCode>,
    has_warned_guest: bool,
    navigation: Option<Navigation>,
    download: (String, Pending<Vec<u8>>),
}

/// Where a screen wants to go. The router takes it when the screen's call has returned.
#[derive(Debug, PartialEq)]
pub(crate) enum Navigation {
    Open(Route),
    /// In this screen's place, so that Back does not return to it.
    Replace(Route),
    Back,
    /// To this screen, from under those that cover it.
    Here,
    /// The server's games and the player are known, and screens can be shown.
    Arrived,
    /// The player has been signed out.
    StartOver,
    OtherServer(Address),
}

impl Shell {
    pub(crate) fn new(ctx: &Context, saved: Saved, settings: Settings) -> Self {
        let waker = ctx.clone();
        Self {
            ctx: ctx.clone(),
            api: Api::new(Arc::new(move || waker.request_repaint())),
            saved,
            settings,
            player: Player::default(),
            is_moderator: false,
            companions: Companions::default(),
            open_room: None,
            catalog: Catalog::default(),
            live: Live::default(),
            venue: Venue::default(),
            join_key: None,
            // Somebody who has scanned a party's QR code may be in a match before their first touch.
            touch: crate::platform::prefers_touch(),
            sounds: Vec::new(),
            toast: None,
            left_room: None,
            has_warned_guest: false,
            navigation: None,
            download: Default::default(),
        }
    }

    pub(crate) fn go(&mut self, navigation: Navigation) {
        self.navigation = Some(navigation);
    }

    pub(crate) fn open(&mut self, route: Route) {
        self.go(Navigation::Open(route));
    }

    pub(crate) fn replace(&mut self, route: Route) {
        self.go(Navigation::Replace(route));
    }

    pub(crate) fn back(&mut self) {
        self.go(Navigation::Back);
    }

    pub(crate) fn take_navigation(&mut self) -> Option<Navigation> {
        self.navigation.take()
    }

    /// Talks to `server` from now on, as whoever is saved for it.
    pub(crate) fn use_server(&mut self, Address { server, pass, .. }: &Address) {
        (self.api.token, self.join_key) = (self.saved.token(server), pass.clone());
        (self.api.server, self.live, self.venue) = (server.clone(), Live::default(), Venue::default());
        self.companions = self.saved.companions(server).unwrap_or_default();
    }

    /// Those whom another tab has added meanwhile stay.
    pub(crate) fn change_companions(&mut self, change: impl FnOnce(&mut Companions)) {
        if let Some(saved) = self.saved.companions(&self.api.server) {
            self.companions = saved;
        }
        change(&mut self.companions);
        self.mention_unsaved(self.saved.set_companions(&self.api.server, &self.companions));
        self.ctx.request_repaint();
    }

    /// Becomes this player, in later runs too.
    pub(crate) fn adopt(&mut self, session: Session) {
        (self.player, self.is_moderator, self.live) = (session.player, false, Live::default());
        self.mention_unsaved(self.saved.set_token(&self.api.server, Some(&session.token)));
        self.api.token = Some(session.token);
    }

    /// Stops being this player. Somebody else whom another tab has saved meanwhile stays saved.
    pub(crate) fn forget_token(&mut self) {
        // A member who signs out may go on as a guest.
        self.join_key = self.venue.arcade.pass.clone();
        if self.api.token.take() == self.saved.token(&self.api.server) {
            self.mention_unsaved(self.saved.set_token(&self.api.server, None));
        }
    }

    /// The player has got a record, which a guest would lose with the browser's storage. They are told once a visit.
    pub(crate) fn guard_records(&mut self) {
        if self.player.guest
            && platform::may_lose_storage()
            && !std::mem::replace(&mut self.has_warned_guest, true)
        {
            platform::ask_to_keep_storage();
            self.say(tr!("account-keep-records"));
        }
    }

    pub(crate) fn mention_unsaved(&mut self, saving: Result<(), String>) {
        if let Err(cause) = saving {
            self.say(tr!("notice-unsaved", cause));
        }
    }

    pub(crate) fn say(&mut self, line: impl Into<String>) {
        self.toast = Some((line.into(), clock::now()));
        self.ctx.request_repaint();
    }

    pub(crate) fn copy(&mut self, text: &str) {
        platform::copy(&self.ctx, text);
        self.say(tr!("notice-copied"));
    }

    /// Passes on the link that leads others to `route`, after `text` unless that is empty.
    pub(crate) fn share(&mut self, text: &str, route: &Route) {
        self.share_url(text, &format!("{}{route}", self.api.server));
    }

    /// It uses the share sheet, or else the clipboard. The link names the player's language, for its preview in a chat.
    pub(crate) fn share_url(&mut self, text: &str, url: &str) {
        let url = venue::without_pass(url);
        let url = match (Language::current(), url.contains('?')) {
            (language, _) if language == Language::default() => url.to_owned(),
            (language, has_query) => {
                format!("{url}{}lang={}", if has_query { '&' } else { '?' }, language.tag())
            }
        };
        let url = self.venue.invite(&url);
        if platform::has_share_sheet() {
            platform::open_share_sheet(text, &url);
        } else {
            platform::copy(&self.ctx, format!("{text} {url}").trim());
            self.say(if text.is_empty() { tr!("notice-copied") } else { tr!("notice-copied-to-share") });
        }
    }

    /// Fetches `path` from the API and saves it as a file called `name`.
    pub(crate) fn start_download(&mut self, path: &str, name: String) {
        self.download = (name, self.api.download(path));
    }

    pub(crate) fn finish_download(&mut self) {
        let Some(answer) = self.download.1.take() else { return };
        let bytes = answer.map_err(|failure| words::complaint(&failure));
        match bytes.and_then(|bytes| self.saved.0.save_download(&self.download.0, &bytes)) {
            Ok(place) => self.say(tr!("notice-saved", place)),
            Err(cause) => self.say(cause),
        }
    }
}

//! Joining by code or link, and the list of public rooms.

use egui::Ui;
use heroboard_shared::api::{self, Mode, Phase, Room};
use heroboard_shared::protocol::Role;

use super::parts::page;
use super::screen::Screen;
use crate::address::{Address, PASS_MARK};
use crate::language::tr;
use crate::net::{Api, Fetch};
use crate::route::Route;
use crate::shell::{Navigation, Shell};
use crate::widgets::{self, Button, Icon};
use crate::{clock, games, platform, theme, words};

const REFRESH_S: f64 = 5.0;

pub(super) struct Rooms {
    typed: String,
    mistyped: bool,
    page: Fetch<api::Rooms>,
    /// The cursors of the pages after the first, up to this one.
    cursors: Vec<String>,
    fetched_at: f64,
}

impl Rooms {
    pub(super) fn new(api: &Api) -> Self {
        let page = api.get("/rooms").into();
        Self { typed: String::new(), mistyped: false, page, cursors: Vec::new(), fetched_at: clock::now() }
    }

    fn refresh(&mut self, api: &Api) {
        let query =
            self.cursors.last().map(|cursor| format!("?cursor={}", Api::escape(cursor))).unwrap_or_default();
        self.page.refresh(api.get(&format!("/rooms{query}")));
        self.fetched_at = clock::now();
    }

    fn join_box(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::section(ui, tr!("rooms-got-an-invite"));
        let (clicked, entered) = widgets::spread(
            ui,
            |ui| ui.add(Button::new(tr!("rooms-join")).primary()).clicked(),
            |ui| widgets::field(ui, tr!("rooms-code-or-link"), &mut self.typed, false),
        );
        if clicked || entered {
            let address = destination(&self.typed, &shell.api.server);
            self.mistyped = address.is_none();
            address.into_iter().for_each(|address| follow(shell, address));
        }
        if self.mistyped {
            widgets::problem(ui, tr!("rooms-bad-code"));
        }
    }

    fn list(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::section(ui, tr!("rooms-public-rooms"));
        let mut again = false;
        if let Some(page) = page::loaded(ui, &mut self.page, &mut again) {
            if page.rooms.is_empty() {
                let advice = tr!("rooms-none-advice");
                page::nothing_here(ui, Icon::People, (tr!("rooms-none"), advice));
            }
            page.rooms.iter().for_each(|room| row(ui, shell, room));
            again = page::trail(ui, &mut self.cursors, page.next_cursor.as_ref());
            again |= clock::now() >= self.fetched_at + REFRESH_S;
            ui.request_repaint_after_secs(REFRESH_S as f32);
        }
        if again {
            self.refresh(&shell.api);
        }
    }
}

impl Screen for Rooms {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        page::page(ui, shell, tr!("rooms-join-or-watch"), 720.0, |ui, shell| {
            widgets::card(ui, |ui| self.join_box(ui, shell));
            widgets::card(ui, |ui| self.list(ui, shell));
        });
    }

    fn route(&self) -> Route {
        Route::Rooms
    }
}

/// A code on this server, or a link to any place but the home screen, also with a message around it.
fn destination(typed: &str, server: &str) -> Option<Address> {
    if let Ok(code) = typed.parse() {
        return Some(Address {
            server: server.to_owned(),
            route: Route::Room(code, Role::Player),
            pass: None,
        });
    }
    let links =
        [typed].into_iter().chain(typed.split_whitespace()).filter_map(|link| link.parse::<Address>().ok());
    links.rev().find(|address| address.route != Route::Home)
}

fn follow(shell: &mut Shell, address: Address) {
    if address.server == shell.api.server {
        shell.open(address.route);
    } else if platform::IS_BROWSER {
        let pass = address.pass.map(|pass| format!("{PASS_MARK}{pass}")).unwrap_or_default();
        shell.ctx.open_url(egui::OpenUrl::same_tab(format!("{}{}{pass}", address.server, address.route)));
    } else {
        shell.go(Navigation::OtherServer(address));
    }
}

fn row(ui: &mut Ui, shell: &mut Shell, room: &Room) {
    let mut row = page::Row::begin(ui, false);
    if let Some(game) = games::find(&room.game).filter(|_| !theme::is_narrow(ui.ctx())) {
        row.lead(4.0);
        let lead = row.lead(14.0);
        ui.painter().circle_filled(lead.center(), 5.0, game.accent);
    }
    let between_matches = matches!(room.phase, Phase::Waiting | Phase::Finished);
    let mut role = None;
    if row.button(ui, Button::icon_only(Icon::Eye, tr!("rooms-watch")), 44.0).clicked() {
        role = Some(Role::Spectator);
    }
    if (between_matches || room.mode == Mode::Party)
        && room.seats.iter().any(|seat| seat.player.is_none())
        && row.button(ui, Button::new(tr!("rooms-sit-down")).primary(), 84.0).clicked()
    {
        role = Some(Role::Player);
    }
    role.into_iter().for_each(|role| shell.open(Route::Room(room.code.clone(), role)));

    let names: Vec<&str> =
        room.seats.iter().flat_map(|seat| &seat.player).map(|player| &*player.name).collect();
    let state = if between_matches { tr!("rooms-waiting") } else { tr!("rooms-playing") };
    let who = match room.mode {
        Mode::Party => tr!("party-seats-taken", taken = names.len(), seats = room.seats.len()),
        _ => names.join(tr!("rooms-between-names")),
    };
    let mut detail = format!("{state} · {who}");
    if room.spectators > 0 {
        detail = tr!("rooms-detail-spectators", detail, count = room.spectators);
    }
    row.finish_named(ui, &words::room_title(room), &detail);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_join_box_takes_a_code_or_a_link() {
        let room = |server: &str| {
            Some(Address {
                server: server.to_owned(),
                route: Route::Room("K7MX3P".parse().unwrap(), Role::Player),
                pass: None,
            })
        };
        assert_eq!(destination(" ｋ７ｍ－ｘ３ｐ ", "http://here"), room("http://here"));
        for typed in ["https://there/join/K7MX3P/ ", "Play with me: https://there/join/k7mx3p now"] {
            assert_eq!(destination(typed, "http://here"), room("https://there"), "{typed}");
        }
        for typed in ["", "K7MX3", "https://there/"] {
            assert_eq!(destination(typed, "http://here"), None, "{typed}");
        }
    }
}

//! A tournament's page: its clock and standings, the wait for the next rival, and at the end its podium.

use egui::Ui;
use heroboard_shared::api::{
    Entrant, ErrorCode, Mode, NewTicket, Standings, Tournament, TournamentPhase, TournamentState,
};
use heroboard_shared::{TournamentId, construct};

use super::parts::page::{self, Sought};
use super::parts::searcher::Searcher;
use super::parts::{meeting, tournament};
use super::screen::{Engagement, Screen};
use crate::language::tr;
use crate::live::Interest;
use crate::net::Fetch;
use crate::route::{self, Route};
use crate::shell::Shell;
use crate::sound::cues;
use crate::venue::without_pass;
use crate::widgets::{self, Button, Icon};
use crate::{clock, theme, words};

const WIDTH: f32 = 1060.0;
/// Only the leaders are pushed, so the row of a player who is not among them is asked for.
const OWN_ROW_EVERY_S: f64 = 15.0;

pub(super) struct TournamentScreen {
    id: TournamentId,
    /// The player wants a rival. The search begins once the tournament's game is known.
    plays: bool,
    searcher: Option<Searcher>,
    own_row: Fetch<Standings>,
    own_row_due_at: f64,
    /// A page of all the players, in place of the leaders, with the cursors that have led to it.
    everybody: Option<(Fetch<Standings>, Vec<String>)>,
}

impl TournamentScreen {
    pub(super) fn new(id: TournamentId, plays: bool) -> Self {
        Self { id, plays, searcher: None, own_row: Fetch::default(), own_row_due_at: 0.0, everybody: None }
    }

    fn overview(&mut self, ui: &mut Ui, shell: &mut Shell, state: &TournamentState) {
        let it = &state.tournament;
        widgets::heading(ui, &it.name, 26.0, theme::TEXT);
        widgets::caption(
            ui,
            &format!("{} · {}", tournament::about(it), tr!("tournament-by", name = it.creator.name)),
        );
        widgets::heading(ui, &tournament::timing(ui, shell, it), 22.0, theme::GOLD);
        if it.phase != TournamentPhase::Finished {
            self.joining(ui, shell, state);
        } else if !tournament::podium(ui, state) {
            widgets::paragraph(ui, tr!("tournament-nobody-scored"));
        }
        if shell.live.is_cut_off {
            widgets::problem(ui, tr!("pause-reconnecting"));
        }
    }

    fn joining(&mut self, ui: &mut Ui, shell: &Shell, state: &TournamentState) {
        if !self.plays {
            let has_joined = self.own(shell, state).is_some();
            let label = if has_joined { tr!("tournament-play-on") } else { tr!("tournament-join") };
            self.plays = widgets::confirmed(
                &ui.add(Button::new(label).icon(Icon::Play).primary().wide().height(54.0)),
            );
            return;
        }
        let line = match self.searcher.as_ref().and_then(|searcher| searcher.failure.as_ref()) {
            Some(failure) => words::complaint(failure),
            None if state.tournament.phase == TournamentPhase::Upcoming => {
                tr!("tournament-stay-for-start").to_owned()
            }
            None => tr!("tournament-looking").to_owned(),
        };
        widgets::heading(ui, &line, 17.0, theme::GREEN);
        self.plays = !ui.add(Button::new(tr!("tournament-take-a-break")).icon(Icon::Pause).wide()).clicked();
    }

    fn invitation(&self, ui: &mut Ui, shell: &mut Shell, it: &Tournament) {
        if it.phase != TournamentPhase::Finished {
            ui.vertical_centered(|ui| {
                widgets::qr_code(ui, tr!("lobby-qr-code"), &shell.venue.invite(&it.url), 168.0);
                widgets::caption(ui, without_pass(&it.url));
                page::local_link_note(ui, &it.url);
            });
        }
        widgets::caption(ui, tr!("tournament-rules"));
        if it.show_boards {
            widgets::caption(ui, tr!("lobby-boards-shown"));
        }
        if ui.add(Button::new(tr!("meet-big-screen")).icon(Icon::Eye).wide()).clicked() {
            shell.open(Route::Tv(Some(self.id.clone())));
        }
    }

    fn own(&mut self, shell: &Shell, state: &TournamentState) -> Option<Entrant> {
        let asked_for = self.own_row.ready().into_iter().flat_map(|page| &page.standings);
        state.standings.iter().chain(asked_for).find(|entrant| entrant.player.id == shell.player.id).cloned()
    }

    fn standings(&mut self, ui: &mut Ui, shell: &mut Shell, state: &TournamentState) {
        widgets::section(ui, tr!("tournament-standings"));
        let path = format!("/tournaments/{}/standings", self.id);
        if let Some((fetch, cursors)) = &mut self.everybody {
            let mut again = false;
            if let Some(page) = page::loaded(ui, fetch, &mut again) {
                page.standings.iter().for_each(|entrant| row(ui, shell, entrant));
                again = page::trail(ui, cursors, page.next_cursor.as_ref());
            }
            if again {
                fetch.refresh(
                    shell.api.get(&format!("{path}{}", route::query([("cursor", cursors.last().cloned())]))),
                );
            }
        } else {
            let below = self.own(shell, state).filter(|own| !state.standings.contains(own));
            below.iter().chain(&state.standings).for_each(|entrant| row(ui, shell, entrant));
        }
        if state.standings.is_empty() {
            widgets::caption(ui, tr!("tournament-nobody-yet"));
        }
        if state.tournament.players <= state.standings.len() as u64 {
            return;
        }
        let label =
            if self.everybody.is_some() { tr!("tournament-leaders") } else { tr!("tournament-everybody") };
        if ui.add(Button::new(label).wide()).clicked() && self.everybody.take().is_none() {
            self.everybody = Some((shell.api.get(&path).into(), Vec::new()));
        }
        if clock::now() >= self.own_row_due_at {
            self.own_row_due_at = clock::now() + OWN_ROW_EVERY_S;
            self.own_row.refresh(shell.api.get(&format!("{path}?limit=1&around={}", shell.player.id)));
        }
    }
}

fn row(ui: &mut Ui, shell: &mut Shell, entrant: &Entrant) {
    if tournament::entrant_row(ui, entrant, entrant.player.id == shell.player.id) {
        shell.open(Route::Player(entrant.player.id.clone()));
    }
}

impl Screen for TournamentScreen {
    fn tick(&mut self, shell: &mut Shell) {
        if let Some(TournamentState { tournament: it, .. }) = shell.live.tournament(&self.id) {
            self.plays &= it.phase != TournamentPhase::Finished;
            if self.plays && self.searcher.is_none() {
                let (game, tournament) = (it.game.clone(), Some(it.id.clone()));
                self.searcher = Some(Searcher::new(
                    &shell.api,
                    construct!(NewTicket { game, mode: Mode::Versus, level: None, tournament }),
                ));
            }
        }
        self.searcher.take_if(|_| !self.plays);
        let Some(searcher) = &mut self.searcher else { return };
        if let Some(room) = searcher.tick(&shell.ctx) {
            shell.sounds.push(cues::ARRIVAL);
            shell.replace(Route::TournamentMatch(room.code, self.id.clone()));
        } else if let Some(failure) = searcher.failure.as_ref().filter(|_| searcher.has_given_up()) {
            if !failure.is(ErrorCode::TournamentOver) {
                shell.say(words::complaint(failure));
            }
            (self.plays, self.searcher) = (false, None);
        }
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if shell.live.unknown_tournament.as_ref() == Some(&self.id) {
            return page::not_found(ui, shell, Sought::Tournament);
        }
        let (state, is_narrow) = (shell.live.tournament(&self.id).cloned(), theme::is_narrow(ui.ctx()));
        page::page(ui, shell, tr!("tournament-tournament"), WIDTH, |ui, shell| {
            let Some(state) = &state else {
                ui.vertical_centered(widgets::spinner);
                return;
            };
            page::two_columns(ui, 0.46, |ui, first| {
                if first {
                    widgets::card(ui, |ui| self.overview(ui, shell, state));
                } else {
                    widgets::card(ui, |ui| {
                        self.standings(ui, shell, state);
                        meeting::live_matches(ui, shell, &state.live);
                    });
                }
                if first != is_narrow {
                    widgets::card(ui, |ui| self.invitation(ui, shell, &state.tournament));
                }
            });
        });
        page::share_button(ui, shell, WIDTH, &Route::Tournament { id: self.id.clone(), plays: false });
        if self.plays != self.searcher.is_some() && state.is_some() {
            ui.request_repaint();
        }
    }

    fn route(&self) -> Route {
        Route::Tournament { id: self.id.clone(), plays: self.plays }
    }

    fn is_menu(&self) -> bool {
        !self.plays
    }

    fn give_way(&mut self, _: &mut Shell) {
        self.plays = false;
    }

    fn interest(&self) -> Interest {
        Interest::Tournament(self.id.clone())
    }

    fn engagement(&self, _: &Shell) -> Engagement {
        if self.plays { Engagement::Searching } else { Engagement::Free }
    }
}

//! The screen for a wall. It follows the best live match, beside the standings and the code to join, and needs no input.

mod boards;

use egui::{Context, Rect, Ui, UiBuilder, vec2};
use heroboard_shared::api::{Phase, Room, TournamentPhase, TournamentState};
use heroboard_shared::{MatchId, TournamentId};

use self::boards::Boards;
use super::parts::page::{self, Sought};
use super::parts::tournament;
use super::room::Spectacle;
use super::screen::{Engagement, Screen};
use crate::language::tr;
use crate::live::Interest;
use crate::route::Route;
use crate::shell::Shell;
use crate::theme;
use crate::venue::without_pass;
use crate::widgets::{self, Button, Icon};

/// A taller screen shows the same, larger, so that it can be read across a room.
const HEIGHT: f32 = 720.0;
const SIDE_WIDTH: f32 = 360.0;
const TITLE_WIDTH: f32 = 160.0;
const ROW_HEIGHT: f32 = 60.0;

pub(super) struct Tv {
    tournament: Option<TournamentId>,
    spectacle: Option<Spectacle>,
    /// The matches that are over or cannot be watched, for as long as the programme still has them.
    spent: Vec<Option<MatchId>>,
    boards: Boards,
    ctx: Context,
    zoom_before: f32,
}

impl Tv {
    pub(super) fn new(tournament: Option<TournamentId>, ctx: &Context) -> Self {
        let (boards, zoom_before) = (Boards::default(), ctx.zoom_factor());
        Self { tournament, spectacle: None, spent: Vec::new(), boards, ctx: ctx.clone(), zoom_before }
    }

    fn state<'a>(&self, shell: &'a Shell) -> Option<&'a TournamentState> {
        shell.live.tournament(self.tournament.as_ref()?)
    }

    /// The best first. A match that is unfinished at a tournament's end counts for nothing, and gives way to the podium.
    fn programme<'a>(&self, shell: &'a Shell) -> &'a [Room] {
        match (self.state(shell), &shell.live.lobby) {
            (Some(state), _) if state.tournament.phase != TournamentPhase::Finished => &state.live,
            (None, Some(lobby)) if self.tournament.is_none() => &lobby.live,
            _ => &[],
        }
    }

    fn link(&self, shell: &Shell) -> String {
        shell.venue.invite(self.state(shell).map_or(&shell.api.server, |state| &state.tournament.url))
    }

    /// What stands in for a match.
    fn interlude(&self, ui: &mut Ui, shell: &Shell) {
        let (stage, state) = (ui.max_rect(), self.state(shell));
        let side = (stage.height() - 170.0).min(stage.width() - 60.0).clamp(60.0, 380.0);
        widgets::column(ui, stage, 620.0, |ui| {
            ui.vertical_centered(|ui| {
                if let Some(state) = state.filter(|state| state.tournament.phase == TournamentPhase::Finished)
                {
                    ui.add_space(((stage.height() - 280.0) / 2.0).max(0.0));
                    let winner = state.standings.first().filter(|best| best.points > 0);
                    let title = winner.map(|best| tr!("result-winner", name = best.player.name));
                    widgets::heading(
                        ui,
                        title.as_deref().unwrap_or(tr!("tournament-over")),
                        40.0,
                        theme::GOLD,
                    );
                    ui.add_space(24.0);
                    tournament::podium(ui, state);
                    return;
                }
                ui.add_space(((stage.height() - side - 150.0) / 2.0).max(0.0));
                widgets::heading(ui, tr!("tv-scan-to-play"), (side / 9.0).max(20.0), theme::GOLD);
                widgets::qr_code(ui, tr!("lobby-qr-code"), &self.link(shell), side);
                page::local_link_note(ui, &self.link(shell));
                widgets::caption(
                    ui,
                    if shell.live.is_cut_off { tr!("pause-reconnecting") } else { tr!("tv-no-match") },
                );
            });
        });
    }

    fn side(&mut self, ui: &mut Ui, shell: &Shell) {
        let (state, bottom) = (self.state(shell), ui.clip_rect().bottom());
        let (title, line) = match (state, &shell.live.lobby) {
            (Some(state), _) => (&*state.tournament.name, tournament::timing(ui, shell, &state.tournament)),
            (_, Some(lobby)) => (shell.venue.name(), tr!("meet-online", count = lobby.online)),
            _ => (shell.venue.name(), String::new()),
        };
        ui.add_space(6.0);
        ui.horizontal_top(|ui| {
            // The interlude has a larger one.
            if self.spectacle.is_some() {
                let side = (ui.available_width() - TITLE_WIDTH).clamp(72.0, 132.0);
                widgets::qr_code(ui, tr!("lobby-qr-code"), &self.link(shell), side);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                widgets::heading(ui, title, 24.0, theme::TEXT);
                widgets::heading(ui, &line, 20.0, theme::GOLD);
                widgets::caption(ui, without_pass(&self.link(shell)));
            });
        });
        // Nobody is there to scroll.
        let rows = (((bottom - ui.cursor().top() - 40.0) / ROW_HEIGHT) as usize).max(3);
        match state {
            Some(state) => {
                widgets::section(ui, tr!("tournament-standings"));
                for entrant in state.standings.iter().take(rows) {
                    let is_shown = self.spectacle.as_ref().is_some_and(|it| it.seats(&entrant.player.id));
                    tournament::entrant_row(ui, entrant, is_shown);
                }
            }
            None => self.boards.show(ui, rows),
        }
    }
}

impl Drop for Tv {
    fn drop(&mut self) {
        self.ctx.set_zoom_factor(self.zoom_before);
    }
}

impl Screen for Tv {
    fn tick(&mut self, shell: &mut Shell) {
        let is_over =
            self.state(shell).is_some_and(|state| state.tournament.phase == TournamentPhase::Finished);
        if let Some(done) = self.spectacle.take_if(|spectacle| is_over || !spectacle.tick(shell)) {
            let programme = self.programme(shell);
            self.spent.retain(|id| programme.iter().any(|room| room.match_id == *id));
            self.spent.extend(done.spent_match().map(Some));
        }
        if self.spectacle.is_none() {
            let next = self
                .programme(shell)
                .iter()
                .find(|room| room.phase != Phase::Paused && !self.spent.contains(&room.match_id));
            self.spectacle = next.map(|room| Spectacle::new(&shell.api, room));
        }
        if self.tournament.is_none() {
            self.boards.tick(shell, self.spectacle.as_ref().map(Spectacle::room));
        }
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.tournament.is_some() && shell.live.unknown_tournament == self.tournament {
            return page::not_found(ui, shell, Sought::Tournament);
        }
        let (screen, zoom) = (ui.max_rect(), ui.ctx().zoom_factor());
        let fitting = (screen.size() * zoom / vec2(HEIGHT * 1.5, HEIGHT)).min_elem().max(1.0);
        if (fitting - zoom).abs() > 0.02 {
            ui.ctx().set_zoom_factor(fitting);
        }
        widgets::backdrop(ui.painter(), screen);
        let (stage, side): (Rect, Rect) = if screen.width() < screen.height() {
            screen.split_top_bottom_at_fraction(0.62)
        } else {
            screen.split_left_right_at_x(screen.right() - SIDE_WIDTH.min(screen.width() * 0.42))
        };
        let mut inside = ui.new_child(UiBuilder::new().id_salt("stage").max_rect(stage));
        inside.shrink_clip_rect(stage);
        match &mut self.spectacle {
            Some(spectacle) => spectacle.show(&mut inside, shell),
            None => self.interlude(&mut inside, shell),
        }
        ui.painter().rect(side, 0.0, theme::PANEL, (1.0, theme::OUTLINE), egui::StrokeKind::Inside);
        widgets::column(ui, side, side.width(), |ui| self.side(ui, shell));
        if self.spectacle.is_none() {
            let place = Rect::from_min_size(stage.min + vec2(4.0, 4.0), vec2(42.0, 42.0));
            if Button::icon_only(Icon::Back, tr!("list-back")).quiet().at(ui, place).clicked()
                || page::wants_back(ui)
            {
                shell.back();
            }
        }
    }

    fn route(&self) -> Route {
        Route::Tv(self.tournament.clone())
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn interest(&self) -> Interest {
        self.tournament.clone().map_or(Interest::Lobby, Interest::Tournament)
    }

    fn engagement(&self, _: &Shell) -> Engagement {
        Engagement::Unattended
    }
}

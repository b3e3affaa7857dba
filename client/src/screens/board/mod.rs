//! The hero board: any board, any period, any page of it.

mod apps;
mod period;
mod records;

use egui::{Align, Ui, UiBuilder};
use heroboard_shared::api::{Board, ErrorCode, Mode, ModeInfo, Records, Unit};
use heroboard_shared::construct;

use self::apps::AppChoice;
use self::period::Periods;
use crate::catalog::{self, Pick};
use crate::language::tr;
use crate::net::{Fetch, Pending};
use crate::route::{BoardPage, GamePage, PageStart, Route};
use crate::screens::moderation::AppRecordDialog;
use crate::screens::parts::{artwork, chooser, page};
use crate::screens::screen::Screen;
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{numbers, theme, words};

const WIDTH: f32 = 1100.0;
const PAGE_SIZE: u32 = 20;

pub(super) struct HeroBoard {
    pick: Pick,
    /// It is the board of the game's daily deal, which has no modes or levels.
    is_daily: bool,
    /// An app's board takes the place of `pick`.
    apps: AppChoice,
    dialog: Option<AppRecordDialog>,
    periods: Periods,
    /// Tells which period is running, after a link to one by name.
    running: Pending<Records>,
    bots: bool,
    /// None for the rules of today.
    rules_version: Option<u32>,
    start: PageStart,
    records: Fetch<Records>,
    /// The page that is on its way is to be scrolled to the player's row.
    seeking_me: bool,
    /// A phone shows the choice of board only when asked.
    choosing: bool,
}

impl HeroBoard {
    /// None if the server has no such board, or if it is of a game that this client does not know.
    pub(super) fn new(page: BoardPage, shell: &Shell) -> Option<Self> {
        let catalog = &shell.catalog;
        let daily = page.id.as_ref().and_then(|id| catalog.game_of_daily(id));
        let apps = AppChoice::new(&shell.api, page.id.as_ref());
        let pick = match (&page.id, daily) {
            (_, Some(game)) => catalog.pick(game, Mode::Solo, ""),
            (Some(id), _) if apps.chosen.is_none() => {
                let Board { game, mode, level, .. } = catalog.board(id)?.clone();
                catalog.find(&GamePage { game, mode, level }).filter(|pick| pick.board_id() == *id)?
            }
            _ => catalog.pick(catalog.games().next()?, Mode::Solo, ""),
        };
        let mut screen = Self {
            pick,
            is_daily: daily.is_some(),
            apps,
            dialog: None,
            periods: page.period.as_deref().map(Periods::at).unwrap_or_default(),
            running: Pending::default(),
            bots: page.bots,
            rules_version: page.rules_version,
            start: PageStart::Top,
            records: Fetch::default(),
            seeking_me: false,
            choosing: false,
        };
        let board = screen.board(shell)?;
        screen.periods.keep_among(&board.periods);
        screen.rules_version.take_if(|version| *version == board.rules_version);
        if let Some(span) = screen.periods.span_in_doubt() {
            screen.running = shell.api.get(&format!("/boards/{}/records?period={span}&limit=1", board.id));
        }
        screen.load(shell, page.start);
        Some(screen)
    }

    fn board(&self, shell: &Shell) -> Option<Board> {
        if let Some(id) = self.apps.chosen.clone() {
            return Some(construct!(Board {
                id,
                periods: ["all", "day", "week", "month"].map(String::from).into(),
                ..
            }));
        } else if self.is_daily {
            return Some(construct!(Board { id: self.board_id(), periods: vec!["day".to_owned()], .. }));
        }
        shell.catalog.board_of(self.pick.game.id, self.pick.mode, &self.pick.level).cloned()
    }

    fn board_id(&self) -> String {
        match &self.apps.chosen {
            Some(id) => id.clone(),
            None if self.is_daily => catalog::daily_board_id(self.pick.game),
            None => self.pick.board_id(),
        }
    }

    fn page(&self) -> BoardPage {
        BoardPage {
            id: Some(self.board_id()),
            period: self.periods.chosen(),
            bots: self.bots && self.apps.chosen.is_none(),
            rules_version: self.rules_version,
            start: self.start.clone(),
        }
    }

    fn request(&self, extra: &[(&str, &str)]) -> String {
        format!("/boards/{}/records{}", self.board_id(), self.page().query(extra))
    }

    /// Another page of the same board. The old one stays meanwhile, and with it the button that has the focus.
    fn turn_to(&mut self, shell: &Shell, start: PageStart) {
        self.seeking_me = matches!(&start, PageStart::Around(player) if *player == shell.player.id);
        self.start = start;
        self.apps.retry(&shell.api);
        self.records.refresh(shell.api.get(&self.request(&[("limit", &PAGE_SIZE.to_string())])));
    }

    /// Takes the old rows away first, so that they never stand under another board's title.
    fn load(&mut self, shell: &Shell, start: PageStart) {
        self.records = Fetch::default();
        self.turn_to(shell, start);
    }

    fn filters(&mut self, ui: &mut Ui, shell: &Shell) {
        if self.apps.chosen.is_none() {
            self.own_filters(ui, shell);
        }
        if !self.is_daily && self.apps.show(ui) {
            self.rules_version = None;
            self.periods.keep_among(&self.board(shell).unwrap_or_default().periods);
            self.load(shell, PageStart::Top);
        }
    }

    fn own_filters(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::section(ui, tr!("board-game"));
        let has_board = |mode: &ModeInfo| mode.id != Mode::Party;
        let mut changed = chooser::game(ui, &shell.catalog, &mut self.pick, &has_board);
        if !self.is_daily {
            changed |= chooser::mode(ui, &shell.catalog, &mut self.pick, &has_board)
                | chooser::level(ui, &shell.catalog, &mut self.pick, false);
        }
        let board = self.board(shell);
        if changed {
            self.rules_version = None;
            self.periods.keep_among(board.as_ref().map_or(&[], |board| &board.periods));
        }
        widgets::section(ui, tr!("board-players"));
        changed |= widgets::segmented(
            ui,
            &mut self.bots,
            &[(false, tr!("board-people")), (true, tr!("board-bots"))],
        );
        if let Some(board) = board.filter(|board| board.rules_version > 1 && board.unit != Unit::Rating) {
            widgets::section(ui, tr!("board-rules"));
            let older = (1..board.rules_version)
                .rev()
                .take(8)
                .map(|old| (Some(old), tr!("board-rules-version", version = old)));
            let versions: Vec<_> =
                [(None, tr!("board-current").to_owned())].into_iter().chain(older).collect();
            changed |= widgets::segmented(ui, &mut self.rules_version, &versions);
        }
        if changed {
            self.load(shell, PageStart::Top);
        }
    }

    fn tools(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let total = self.records.ready().map(|records| numbers::grouped(records.total as i64));
        let narrow = theme::is_narrow(ui.ctx());
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let mut tool = |label, icon, compact| {
                ui.add(Button::new(label).icon(icon).quiet().compact(compact).height(38.0)).clicked()
            };
            let csv = tool(tr!("board-save-as-csv"), Icon::Download, narrow);
            let me = self.apps.chosen.is_none() && tool(tr!("board-find-me"), Icon::Person, false);
            (csv, me, self.start != PageStart::Top && tool(tr!("board-top"), Icon::Trophy, narrow))
        };
        let count = |ui: &mut Ui| total.map(|total| widgets::caption(ui, &tr!("board-total", total)));
        let ((csv, me, top), _) = widgets::spread(ui, buttons, count);
        if csv {
            self.save(shell);
        }
        if me || top {
            self.load(shell, if me { PageStart::Around(shell.player.id.clone()) } else { PageStart::Top });
        }
    }

    /// The whole board, whichever page is shown. It waits for a page, which has the period's name.
    fn save(&mut self, shell: &mut Shell) {
        let Some(Records { board, period, .. }) = self.records.ready().cloned() else { return };
        let whole = BoardPage { period: Some(period.clone()), start: PageStart::Top, ..self.page() };
        let name = format!("{board}-{period}{}.csv", if whole.bots { "-bots" } else { "" });
        shell.start_download(&format!("/exports/boards/{board}.csv{}", whole.query(&[])), name);
    }

    fn standings(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(Err(failure)) = self.records.get()
            && failure.is(ErrorCode::NoRecord)
        {
            shell.say(words::trouble(failure).0);
            self.turn_to(shell, PageStart::Top);
        }
        if let Some(Ok(running)) = self.running.take()
            && self.periods.span_in_doubt().is_some()
            && self.periods.learn_running(&running)
        {
            self.load(shell, self.start.clone());
        }
        let spans = self.board(shell).map(|board| board.periods).unwrap_or_default();
        if self.periods.show(ui, &spans, self.records.ready()) {
            self.load(shell, PageStart::Top);
        }
        // The row above comes and goes, which must not take the focus from a tool.
        let tools = UiBuilder::new().scope_id(ui.make_persistent_id("tools"));
        ui.scope_builder(tools, |ui| self.tools(ui, shell));
        let mut retry = false;
        let mut start = None;
        if let Some(page) = page::loaded(ui, &mut self.records, &mut retry) {
            let pressed =
                records::show(ui, shell, page, self.periods.is_over(), std::mem::take(&mut self.seeking_me));
            if let Some((player, (app, board))) = pressed.zip(self.apps.board()) {
                self.dialog = Some(AppRecordDialog::new(shell, &app.name, &board.id, player));
            }
            let turn = page::pager(ui, page.prev_cursor.is_some(), page.next_cursor.is_some());
            start = turn.and_then(|turn| start_after(turn, page));
        }
        if let Some(start) = start.or_else(|| retry.then(|| self.start.clone())) {
            ui.scroll_to_rect(ui.min_rect().with_max_y(ui.min_rect().top()).expand(200.0), Some(Align::Min));
            self.turn_to(shell, start);
        }
    }

    fn summary(&mut self, ui: &mut Ui) {
        let Pick { game, mode, level } = &self.pick;
        let mut row = page::Row::begin(ui, false);
        self.choosing |= row.button(ui, Button::new(tr!("board-change")).primary(), 88.0).clicked();
        if self.apps.chosen.is_some() {
            return self
                .apps
                .board()
                .into_iter()
                .for_each(|(app, board)| row.finish_named(ui, &app.title, &board.title));
        }
        let variant =
            if self.is_daily { tr!("daily-title").into() } else { words::variant(game.id, *mode, level) };
        row.finish_named(ui, game.title.get(), &variant);
    }
}

/// Where a turn leads. Find me starts a page at any rank, so the way back may end in the top page, which is whole.
fn start_after(turn: page::Turn, page: &Records) -> Option<PageStart> {
    let rows_above = page.records.first().map_or(0, |first| first.rank.saturating_sub(1));
    match turn {
        page::Turn::Back if rows_above <= u64::from(PAGE_SIZE) => Some(PageStart::Top),
        page::Turn::Back => page.prev_cursor.clone().map(PageStart::Cursor),
        page::Turn::On => page.next_cursor.clone().map(PageStart::Cursor),
    }
}

impl Screen for HeroBoard {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.records.is_refused_as(ErrorCode::BoardNotFound) {
            return page::not_found(ui, shell, page::Sought::Board);
        }
        if self.dialog.take_if(|dialog| !dialog.show(ui.ctx(), shell)).is_some() {
            self.turn_to(shell, self.start.clone());
        }
        if self.choosing {
            let done = widgets::dialog(ui.ctx(), tr!("board-choose-a-board"), |ui| {
                self.filters(ui, shell);
                ui.add(Button::new(tr!("board-show")).primary().wide()).clicked()
            });
            self.choosing = done == Some(false);
        }
        let title = if self.is_daily { tr!("daily-board") } else { tr!("board-hero-board") };
        page::page(ui, shell, title, WIDTH, |ui, shell| {
            page::two_columns(ui, 0.35, |ui, first| match (first, theme::is_narrow(ui.ctx())) {
                (true, true) => self.summary(ui),
                (true, false) => widgets::card(ui, |ui| {
                    match self.apps.chosen {
                        Some(_) => self.apps.heading(ui),
                        None => artwork::poster(ui, self.pick.game),
                    }
                    self.filters(ui, shell);
                }),
                (false, _) => widgets::card(ui, |ui| self.standings(ui, shell)),
            });
        });
        page::share_button(ui, shell, WIDTH, &self.route());
    }

    fn route(&self) -> Route {
        Route::Board(self.page())
    }
}

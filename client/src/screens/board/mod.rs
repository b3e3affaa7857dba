//! The hero board: any board, any period, any page of it.

mod period;
mod records;

use egui::{Align, Ui, UiBuilder};
use heroboard_shared::api::{Board, Mode, Records, Unit};
pub(super) use records::{rank, replay_button};

use self::period::Periods;
use super::{Screen, chooser, page};
use crate::arcade::Arcade;
use crate::catalog::Pick;
use crate::language::tr;
use crate::net::{Api, Fetch, Pending};
use crate::widgets::{self, Button, Icon};
use crate::{theme, trf, words};

const PAGE_SIZE: u32 = 20;

pub(super) struct HeroBoard {
    pick: Pick,
    periods: Periods,
    bots: bool,
    /// None for the rules of today.
    rules_version: Option<u32>,
    /// Which page: a part of the query, or nothing for the top.
    place: String,
    records: Fetch<Records>,
    /// The page that is on its way is to be scrolled to the player's row.
    seeking_me: bool,
    /// A phone shows the choice of board only when asked.
    choosing: bool,
}

impl HeroBoard {
    /// Opens it at `pick`, or at the first game.
    pub(super) fn open(arcade: &mut Arcade, pick: Option<&Pick>) {
        let catalog = &arcade.catalog;
        let first = || catalog.games().next().map(|game| catalog.pick(game, Mode::Solo, ""));
        let Some(pick) = pick.map(|pick| catalog.pick(pick.game, pick.mode, &pick.level)).or_else(first)
        else {
            return;
        };
        let mut screen = Self {
            pick,
            periods: Periods::default(),
            bots: false,
            rules_version: None,
            place: String::new(),
            records: Pending::default().into(),
            seeking_me: false,
            choosing: false,
        };
        screen.load(arcade, String::new());
        arcade.open(screen);
    }

    fn board<'a>(&self, arcade: &'a Arcade) -> Option<&'a Board> {
        arcade.catalog.board_of(self.pick.game.id, self.pick.mode, &self.pick.level)
    }

    fn id(&self) -> String {
        format!("{}.{}.{}", self.pick.game.id, self.pick.mode, self.pick.level)
    }

    fn path(&self, limit: u32) -> String {
        let period = self.periods.chosen();
        let players = if self.bots { "bots" } else { "humans" };
        let rules = self.rules_version.map(|version| format!("&rules_version={version}")).unwrap_or_default();
        format!(
            "/boards/{}/records?period={period}&players={players}&limit={limit}{rules}{}",
            self.id(),
            self.place
        )
    }

    /// Another page of the same board. The old one stays meanwhile, and with it the button that has the focus.
    fn turn_to(&mut self, arcade: &Arcade, place: String) {
        (self.place, self.seeking_me) = (place, false);
        self.records.refresh(arcade.api.get(&self.path(PAGE_SIZE)));
    }

    /// Takes the old rows away first, so that they never stand under another board's title.
    fn load(&mut self, arcade: &Arcade, place: String) {
        self.records = Pending::default().into();
        self.turn_to(arcade, place);
    }

    fn filters(&mut self, ui: &mut Ui, arcade: &Arcade) {
        widgets::section(ui, tr("Game", "游戏"));
        let mut changed = chooser::game(ui, &arcade.catalog, &mut self.pick, None)
            | chooser::mode(ui, &arcade.catalog, &mut self.pick, None)
            | chooser::level(ui, &arcade.catalog, &mut self.pick, false);
        let board = self.board(arcade);
        if changed {
            self.rules_version = None;
            self.periods.keep_among(board.map_or(&[], |board| &board.periods));
        }
        widgets::section(ui, tr("Players", "选手"));
        changed |= widgets::segmented(
            ui,
            &mut self.bots,
            &[(false, tr("People", "真人")), (true, tr("Bots", "机器人"))],
        );
        if let Some(board) = board.filter(|board| board.rules_version > 1 && board.unit != Unit::Rating) {
            widgets::section(ui, tr("Rules", "规则"));
            let older = (1..board.rules_version)
                .rev()
                .take(8)
                .map(|old| (Some(old), trf!("Version {old}", "第 {old} 版")));
            let versions: Vec<_> =
                [(None, tr("Current", "现行").to_owned())].into_iter().chain(older).collect();
            changed |= widgets::segmented(ui, &mut self.rules_version, &versions);
        }
        if changed {
            self.load(arcade, String::new());
        }
    }

    fn tools(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        let total = self.records.ready().map(|records| words::grouped(records.total as i64));
        let narrow = theme::is_narrow(ui.ctx());
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let mut tool = |label, icon, compact| {
                ui.add(Button::new(label).icon(icon).quiet().compact(compact).height(38.0)).clicked()
            };
            let csv = tool(tr("Save as CSV", "导出 CSV"), Icon::Download, narrow);
            let me = tool(tr("Find me", "找到我"), Icon::Person, false);
            (csv, me, !self.place.is_empty() && tool(tr("Top", "榜首"), Icon::Trophy, narrow))
        };
        let count =
            |ui: &mut Ui| total.map(|total| widgets::caption(ui, &trf!("{total} ranked", "共 {total} 名")));
        let ((csv, me, top), _) = widgets::spread(ui, buttons, count);
        if csv {
            arcade.start_download(&format!("{}&format=csv", self.path(100)), format!("{}.csv", self.id()));
        }
        if me || top {
            self.load(arcade, if me { format!("&around={}", arcade.player.id) } else { String::new() });
            self.seeking_me = me;
        }
    }

    fn standings(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        if let Some(Err(failure)) = self.records.get()
            && failure.code == "no_record"
        {
            arcade.say(words::trouble(failure).0);
            self.turn_to(arcade, String::new());
        }
        let spans = self.board(arcade).map_or(&[][..], |board| &board.periods);
        if self.periods.show(ui, spans, self.records.ready()) {
            self.load(arcade, String::new());
        }
        // The row above comes and goes, which must not take the focus from a tool.
        let tools = UiBuilder::new().scope_id(ui.make_persistent_id("tools"));
        ui.scope_builder(tools, |ui| self.tools(ui, arcade));
        let mut retry = false;
        let mut place = None;
        if let Some(page) = page::loaded(ui, &mut self.records, &mut retry) {
            records::show(ui, arcade, page, self.periods.is_over(), std::mem::take(&mut self.seeking_me));
            let turn = page::pager(ui, page.prev_cursor.is_some(), page.next_cursor.is_some());
            place = turn.and_then(|turn| place_after(turn, page));
        }
        if let Some(place) = place.or_else(|| retry.then(|| self.place.clone())) {
            ui.scroll_to_rect(ui.min_rect().with_max_y(ui.min_rect().top()).expand(200.0), Some(Align::Min));
            self.turn_to(arcade, place);
        }
    }

    fn summary(&mut self, ui: &mut Ui) {
        let Pick { game, mode, level } = &self.pick;
        let mut row = page::Row::begin(ui, false);
        self.choosing |= row.button(ui, Button::new(tr("Change", "切换")).primary(), 88.0).clicked();
        row.finish_named(ui, game.title.get(), &words::variant(game.id, *mode, level));
    }
}

/// Where a turn leads. Find me starts a page at any rank, so the way back may end in the top page, which is whole.
fn place_after(turn: page::Turn, page: &Records) -> Option<String> {
    let rows_above = page.records.first().map_or(0, |first| first.rank.saturating_sub(1));
    let cursor = match turn {
        page::Turn::Back if rows_above <= u64::from(PAGE_SIZE) => return Some(String::new()),
        page::Turn::Back => &page.prev_cursor,
        page::Turn::On => &page.next_cursor,
    };
    Some(format!("&cursor={}", Api::escape(cursor.as_ref()?)))
}

impl Screen for HeroBoard {
    fn show(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        if self.choosing {
            let done = widgets::dialog(ui.ctx(), tr("Choose a board", "选择榜单"), |ui| {
                self.filters(ui, arcade);
                ui.add(Button::new(tr("Show", "查看")).primary().wide()).clicked()
            });
            self.choosing = done == Some(false);
        }
        page::page(ui, arcade, tr("Hero board", "英雄榜"), 1100.0, |ui, arcade| {
            page::two_columns(ui, 0.35, |ui, first| match (first, theme::is_narrow(ui.ctx())) {
                (true, true) => self.summary(ui),
                (true, false) => widgets::card(ui, |ui| {
                    widgets::poster(ui, self.pick.game);
                    self.filters(ui, arcade);
                }),
                (false, _) => widgets::card(ui, |ui| self.standings(ui, arcade)),
            });
        });
    }
}

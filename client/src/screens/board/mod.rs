//! The hero board: any board, any period, any page of it.

mod period;
mod records;

use egui::Ui;
use heroboard_shared::api::{Board, Mode, Records, Unit};
pub(super) use records::{rank, replay_button};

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
    /// `all`, `day`, `week` or `month`.
    span: String,
    /// A period that is over, and how many periods ago it was.
    past: Option<(String, u32)>,
    bots: bool,
    /// None for the rules of today.
    rules_version: Option<u32>,
    /// Which page: a part of the query, or nothing for the top.
    place: String,
    records: Fetch<Records>,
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
            span: "all".to_owned(),
            past: None,
            bots: false,
            rules_version: None,
            place: String::new(),
            records: Pending::default().into(),
            choosing: false,
        };
        screen.turn_to(arcade, String::new());
        arcade.open(screen);
    }

    fn board<'a>(&self, arcade: &'a Arcade) -> Option<&'a Board> {
        arcade.catalog.board_of(self.pick.game.id, self.pick.mode, &self.pick.level)
    }

    fn id(&self) -> String {
        format!("{}.{}.{}", self.pick.game.id, self.pick.mode, self.pick.level)
    }

    fn path(&self, limit: u32) -> String {
        let period = self.past.as_ref().map_or(&self.span, |(name, _)| name);
        let players = if self.bots { "bots" } else { "humans" };
        let rules = self.rules_version.map(|version| format!("&rules_version={version}")).unwrap_or_default();
        format!(
            "/boards/{}/records?period={period}&players={players}&limit={limit}{rules}{}",
            self.id(),
            self.place
        )
    }

    fn turn_to(&mut self, arcade: &Arcade, place: String) {
        self.place = place;
        self.records.refresh(arcade.api.get(&self.path(PAGE_SIZE)));
    }

    fn filters(&mut self, ui: &mut Ui, arcade: &Arcade) {
        widgets::section(ui, tr("Game", "游戏"));
        let mut changed = chooser::game(ui, &arcade.catalog, &mut self.pick, None)
            | chooser::mode(ui, &arcade.catalog, &mut self.pick, None)
            | chooser::level(ui, &arcade.catalog, &mut self.pick, false);
        let Some(board) = self.board(arcade) else { return };
        if changed {
            self.rules_version = None;
        }
        if !board.periods.contains(&self.span) {
            (self.span, self.past) = ("all".to_owned(), None);
        }
        widgets::section(ui, tr("Players", "选手"));
        changed |= widgets::segmented(
            ui,
            &mut self.bots,
            &[(false, tr("People", "真人")), (true, tr("Bots", "机器人"))],
        );
        if board.rules_version > 1 && board.unit != Unit::Rating {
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
            self.turn_to(arcade, String::new());
        }
    }

    fn periods(&mut self, ui: &mut Ui, arcade: &Arcade) {
        let Some(board) = self.board(arcade).filter(|board| board.periods.len() > 1) else { return };
        let spans: Vec<_> = board.periods.iter().map(|span| (span.clone(), words::period(span))).collect();
        if widgets::segmented(ui, &mut self.span, &spans) {
            self.past = None;
            self.records = Pending::default().into();
            self.turn_to(arcade, String::new());
        }
        let Some(records) = self.records.ready().filter(|_| self.span != "all") else { return };
        let (name, ago) = self.past.clone().unwrap_or((records.period.clone(), 0));
        let detail = match &records.resets_at {
            Some(end) if ago == 0 => trf!("Resets {} 00:00 UTC", "{} 00:00（UTC）重置", words::day(end)),
            _ => tr("Final standings", "最终排名").to_owned(),
        };
        let mut row = page::Row::begin(ui, false);
        let later = ago > 0
            && row.button(ui, Button::icon_only(Icon::Forward, tr("Later", "下一期")), 44.0).clicked();
        row.rect.max.x -= if ago == 0 { 50.0 } else { 0.0 };
        let earlier = row.button(ui, Button::icon_only(Icon::Back, tr("Earlier", "上一期")), 44.0).clicked();
        row.finish_named(ui, &name, &detail);
        if earlier || later {
            let (steps, ago) = if earlier { (-1, ago + 1) } else { (1, ago - 1) };
            self.past = period::shifted(&name, steps).filter(|_| ago > 0).map(|name| (name, ago));
            self.turn_to(arcade, String::new());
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
            self.turn_to(arcade, if me { format!("&around={}", arcade.player.id) } else { String::new() });
        }
    }

    fn standings(&mut self, ui: &mut Ui, arcade: &mut Arcade) {
        if let Some(Err(failure)) = self.records.get()
            && failure.code == "no_record"
        {
            arcade.say(words::trouble(failure).0);
            self.turn_to(arcade, String::new());
        }
        self.periods(ui, arcade);
        self.tools(ui, arcade);
        let mut retry = false;
        let mut place = None;
        if let Some(page) = page::loaded(ui, &mut self.records, &mut retry) {
            records::show(ui, arcade, page, self.past.is_some());
            let cursor = match page::pager(ui, page.prev_cursor.is_some(), page.next_cursor.is_some()) {
                Some(page::Turn::Back) => &page.prev_cursor,
                Some(page::Turn::On) => &page.next_cursor,
                None => &None,
            };
            place = cursor.as_ref().map(|cursor| format!("&cursor={}", Api::escape(cursor)));
        }
        if let Some(place) = place.or_else(|| retry.then(|| self.place.clone())) {
            ui.scroll_to_rect(
                ui.min_rect().with_max_y(ui.min_rect().top()).expand(200.0),
                Some(egui::Align::Min),
            );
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

//! One game's page: how to play it, and every way to start it.

use egui::Ui;
use heroboard_shared::api::{Mode, NewRoom, Strength};

use super::parts::{artwork, chooser, help, page};
use super::screen::Screen;
use crate::catalog::{Catalog, PARTY_BOTS, Pick};
use crate::game::Pace;
use crate::language::tr;
use crate::route::{BoardPage, CUSTOM_LEVEL, GamePage, Route, Search};
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{pads, theme, words};

pub(super) struct Setup {
    pick: Pick,
    /// The values of the game's custom params, in their order.
    custom: Vec<u32>,
    bot: Strength,
    public: bool,
    /// The host of a party takes no seat.
    only_shows: bool,
    show_boards: bool,
}

impl Setup {
    /// None if the server does not offer the game.
    pub(super) fn new(page: &GamePage, catalog: &Catalog) -> Option<Self> {
        let mut pick = catalog.find(page)?;
        if page.level == CUSTOM_LEVEL && pick.mode == Mode::Solo && !pick.game.custom.is_empty() {
            pick.level = page.level.clone();
        }
        let custom = pick.game.custom.iter().map(|param| param.start).collect();
        Some(Self {
            pick,
            custom,
            bot: Strength::Normal,
            public: false,
            only_shows: false,
            show_boards: false,
        })
    }

    fn about(&self, ui: &mut Ui, shell: &Shell) {
        if !theme::is_narrow(ui.ctx()) {
            artwork::poster(ui, self.pick.game);
        }
        widgets::section(ui, tr!("setup-how-to-play"));
        help::how_to_play(ui, self.pick.game, &shell.settings.keys);
    }

    fn choices(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let game = self.pick.game;
        if theme::is_narrow(ui.ctx()) {
            artwork::poster(ui, game);
        }
        chooser::mode(ui, &shell.catalog, &mut self.pick, &|_| true);
        let solo = self.pick.mode == Mode::Solo;
        let about_mode = match self.pick.mode {
            Mode::Coop => game.coop,
            Mode::Versus => game.versus,
            Mode::Party => game.party,
            _ => Some(game.tagline),
        };
        about_mode.inspect(|text| _ = widgets::caption(ui, text.get()));
        chooser::level(ui, &shell.catalog, &mut self.pick, solo && !game.custom.is_empty());
        if let Some(level) =
            game.levels.iter().find(|level| level.id == self.pick.level && game.levels.len() > 1)
        {
            widgets::caption(ui, level.detail.get());
        }
        match self.pick.mode {
            Mode::Solo => self.alone(ui, shell),
            Mode::Party => return self.party(ui, shell),
            _ => self.together(ui, shell),
        }
        if ui.add(Button::new(tr!("setup-hero-board")).icon(Icon::Trophy).quiet().wide()).clicked() {
            // A custom level has no board, and leads to that of the default.
            let ranked = shell.catalog.pick(game, self.pick.mode, &self.pick.level);
            shell.open(Route::Board(BoardPage::of(ranked.board_id())));
        }
    }

    fn alone(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut room = self.pick.new_room();
        let params = self.pick.game.custom;
        if self.pick.level == CUSTOM_LEVEL {
            for (index, param) in params.iter().enumerate() {
                let range = param.min..=(param.max)(&self.custom[..index]).max(param.min);
                widgets::number(ui, param.name.get(), &mut self.custom[index], range);
            }
            widgets::caption(ui, tr!("setup-custom-unranked"));
            room.level = None;
            room.params =
                Some(params.iter().map(|param| param.id).zip(self.custom.iter().copied()).collect());
        }
        self.listing(ui, &mut room, tr!("setup-public-solo"));
        if widgets::confirmed(
            &ui.add(Button::new(tr!("setup-play")).icon(Icon::Play).primary().wide().height(54.0)),
        ) {
            if let Some(level) = &room.level {
                shell.settings.levels.insert(room.game.clone(), level.clone());
            }
            shell.open(Route::NewRoom(room));
        }
    }

    fn together(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut room = self.pick.new_room();
        widgets::section(ui, tr!("setup-with-a-person"));
        let invite =
            Button::new(tr!("setup-invite-a-friend")).icon(Icon::People).primary().wide().height(54.0);
        let invited = widgets::confirmed(&ui.add(invite));
        let quick = match self.pick.mode {
            Mode::Versus => tr!("setup-quick-match-rated"),
            _ => tr!("setup-quick-match"),
        };
        if ui.add(Button::new(quick).icon(Icon::Bolt).wide()).clicked() {
            shell.open(Route::Queue(Search {
                wanted: self.pick.page(),
                bot: self.bot,
                after_no_show: false,
            }));
        }
        // A phone has no keys to share.
        let has_hands = !shell.touch || !pads::frame(ui.ctx()).present().is_empty();
        if self.pick.game.pace == Pace::Shooter
            && has_hands
            && ui.add(Button::new(tr!("pair-title")).icon(Icon::Person).wide()).clicked()
        {
            shell.open(Route::Pair(self.pick.page()));
        }
        widgets::section(ui, tr!("setup-with-a-bot"));
        widgets::segmented(ui, &mut self.bot, &words::strengths());
        if ui.add(Button::new(tr!("setup-play-with-a-bot")).icon(Icon::Bot).wide()).clicked() {
            room.bot = Some(self.bot);
        }
        self.listing(ui, &mut room, tr!("setup-public"));
        if self.pick.game.pace == Pace::Puzzle {
            self.boards(ui, &mut room);
        }
        if invited || room.bot.is_some() {
            shell.open(Route::NewRoom(room));
        }
    }

    fn party(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut room = self.pick.new_room();
        widgets::section(ui, tr!("setup-with-people"));
        let open = Button::new(tr!("setup-open-a-party")).icon(Icon::People).primary().wide().height(54.0);
        let opened = widgets::confirmed(&ui.add(open));
        widgets::toggle(ui, tr!("setup-only-show"), &mut self.only_shows);
        room.play = self.only_shows.then_some(false);
        // Also for a shooter, since the party may go on to a race.
        self.boards(ui, &mut room);
        self.listing(ui, &mut room, tr!("setup-public"));
        if opened {
            shell.open(Route::NewRoom(room));
        }
        widgets::section(ui, tr!("setup-with-bots"));
        widgets::segmented(ui, &mut self.bot, &words::strengths());
        if ui.add(Button::new(&tr!("party-play-bots", bots = PARTY_BOTS)).icon(Icon::Bot).wide()).clicked() {
            shell.open(Route::NewRoom(self.pick.party_of_bots(self.bot)));
        }
    }

    fn boards(&mut self, ui: &mut Ui, room: &mut NewRoom) {
        widgets::toggle(ui, tr!("setup-show-boards"), &mut self.show_boards);
        room.show_boards = self.show_boards.then_some(true);
    }

    fn listing(&mut self, ui: &mut Ui, room: &mut NewRoom, label: &str) {
        widgets::toggle(ui, label, &mut self.public);
        room.public = self.public.then_some(true);
    }
}

impl Screen for Setup {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        page::page(ui, shell, self.pick.game.title.get(), 1060.0, |ui, shell| {
            page::two_columns(ui, 0.46, |ui, first| {
                widgets::card(ui, |ui| if first { self.choices(ui, shell) } else { self.about(ui, shell) });
            });
        });
    }

    fn route(&self) -> Route {
        Route::Game(self.pick.page())
    }
}

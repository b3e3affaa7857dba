//! The history of places that the player has been to, and the screens that are open along it.
//!
//! The screens up to the present one stay alive, so that a room keeps its connection under the hero board. An entry
//! that has no screen, as after a reload or Forward, gets one from its address when it comes to the top.

use egui::{Id, Ui, UiBuilder};

use crate::platform::{self, HistoryJump};
use crate::route::Route;
use crate::screens::{self, Arrival, Callers, Engagement, News, Response, Screen};
use crate::shell::{Navigation, Shell};
use crate::{clock, widgets, words};

pub(crate) struct Router {
    /// Never empty. Those after `at` are where Forward leads.
    entries: Vec<HistoryEntry>,
    at: usize,
    /// Stands before every screen until the server's games and the player are known.
    arrival: Option<Arrival>,
    screens_built: u64,
    /// The number of the screen that was shown last.
    shown: u64,
    pub news: News,
    callers: Callers,
}

struct HistoryEntry {
    address: String,
    screen: Option<Box<dyn Screen>>,
    /// Each screen has its own, so that it starts without another's scroll position or focus.
    number: u64,
}

impl HistoryEntry {
    fn new(address: String) -> Self {
        Self { address, screen: None, number: 0 }
    }
}

impl Router {
    /// `route` is where to begin, unless the window has an address of its own.
    pub(crate) fn new(route: &Route, shell: &Shell) -> Self {
        let trail = platform::opening_trail().filter(|trail| !trail.is_empty());
        let entries: Vec<_> =
            trail.unwrap_or_else(|| vec![route.to_string()]).into_iter().map(HistoryEntry::new).collect();
        let at = entries.len() - 1;
        let arrival = Some(Arrival::new(&shell.api));
        let mut router = Self {
            entries,
            at,
            arrival,
            screens_built: 0,
            shown: 0,
            news: News::default(),
            callers: Callers::default(),
        };
        // Back from an invite must lead to a place of ours, or it could not ask before leaving a match.
        let route = Route::parse(router.address());
        if at == 0
            && matches!(
                route,
                Route::Room(..) | Route::Replay(_) | Route::Queue(_) | Route::Tournament { .. }
            )
        {
            router.replace(&Route::Home);
            router.push(&route);
        }
        router
    }

    pub(crate) fn address(&self) -> &str {
        &self.entries[self.at].address
    }

    /// Lets every open screen take in what has arrived.
    pub(crate) fn tick(&mut self, shell: &mut Shell) {
        self.arrival.iter_mut().for_each(|arrival| arrival.tick(shell));
        self.follow(self.at, shell);
        self.listen(shell);
        let mut index = 0;
        while index <= self.at {
            self.entries[index].screen.iter_mut().for_each(|screen| screen.tick(shell));
            self.follow(index, shell);
            index += 1;
        }
        if let Some(engagement) = self.engagement(shell) {
            self.callers.tick(shell, engagement);
            self.tend_device(engagement, shell);
        }
    }

    /// Keeps the display awake while there is something to wait for, and takes an upgrade while there is nothing to lose.
    fn tend_device(&mut self, engagement: Engagement, shell: &Shell) {
        let is_watched = matches!(engagement, Engagement::Searching | Engagement::Unattended);
        platform::keep_awake(is_watched || self.open_screens().any(|screen| screen.has_match_running()));
        let is_busy = shell.ctx.text_edit_focused() || shell.ctx.memory(|it| it.top_modal_layer().is_some());
        let is_idle =
            engagement == Engagement::Free && !is_busy && self.open_screens().all(|it| it.is_menu());
        if (is_idle || engagement == Engagement::Unattended) && platform::has_upgrade() {
            platform::reload();
        }
    }

    /// A room under a menu still counts.
    fn engagement(&mut self, shell: &Shell) -> Option<Engagement> {
        self.open_screens().map(|screen| screen.engagement(shell)).max()
    }

    fn listen(&self, shell: &mut Shell) {
        let Some(screen) = &self.entries[self.at].screen else { return };
        shell.venue.tick(&shell.ctx, &mut shell.api, shell.live.is_cut_off);
        let is_player = screen.engagement(shell) != Engagement::Unattended;
        if let Err(failure) = shell.live.tick(&shell.api, &screen.interest(), is_player) {
            shell.say(words::complaint(&failure));
        }
        shell.ctx.request_repaint_after_secs((shell.live.due_at() - clock::now()).max(0.0) as f32 + 0.02);
    }

    fn open_screens(&mut self) -> impl Iterator<Item = &mut Box<dyn Screen>> {
        self.entries[..=self.at].iter_mut().filter_map(|entry| entry.screen.as_mut())
    }

    /// Whoever wants to play with the player is shown over every screen.
    fn show_callers(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some(engagement) = self.engagement(shell) else {
            return;
        };
        match self.callers.show(ui.ctx(), shell, engagement) {
            None => {}
            Some(Response::Looks) => self.open_screens().for_each(|screen| screen.interrupt()),
            Some(Response::Goes(route)) => {
                self.open_screens().for_each(|screen| screen.give_way(shell));
                let is_no_menu =
                    |entry: &HistoryEntry| entry.screen.as_ref().is_some_and(|screen| !screen.is_menu());
                let first = self.entries[..=self.at].iter().position(is_no_menu);
                self.return_to(first.unwrap_or(self.at));
                shell.go(if first.is_some() {
                    Navigation::Replace(*route)
                } else {
                    Navigation::Open(*route)
                });
            }
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let jump = platform::take_history_jump(ui.ctx(), self.at);
        let closes_dialog = widgets::dismiss_dialog_if(ui.ctx(), jump.is_some());
        if let Some(jump) = jump {
            if !closes_dialog {
                self.jump(jump, shell);
            }
            // A browser has moved already, and is brought back if the client has not.
            platform::show_trail(&self.trail(), false);
            self.build_present(shell);
            ui.request_repaint();
        }
        let entry = &mut self.entries[self.at];
        let mut ui = ui.new_child(UiBuilder::new().scope_id(Id::unique(("screen", entry.number))));
        self.arrival.iter_mut().for_each(|arrival| arrival.show(&mut ui, shell));
        if let Some(screen) = &mut entry.screen {
            if std::mem::replace(&mut self.shown, entry.number) != entry.number {
                screen.come_to_top(shell);
                self.news.mark_stale();
            }
            if screen.is_menu() {
                self.news.show(ui.ctx(), shell);
            }
            screen.show(&mut ui, shell);
        }
        self.show_callers(&ui, shell);
        self.follow(self.at, shell);
    }

    /// Goes where the screen at `index` has asked to go. Those that cover it give way.
    fn follow(&mut self, index: usize, shell: &mut Shell) {
        if self.note_address(index) && index == self.at {
            platform::show_trail(&self.trail(), false);
        }
        let asked = shell.take_navigation();
        let signed_out = shell.api.take_refusal().then_some(Navigation::StartOver);
        if let Some(navigation) = signed_out.or(asked) {
            self.return_to(index);
            self.navigate(navigation, shell);
            shell.ctx.request_repaint();
        }
        self.build_present(shell);
    }

    fn navigate(&mut self, navigation: Navigation, shell: &mut Shell) {
        // A search that went on under the new room would take the player out of it.
        if let Navigation::Open(Route::NewRoom(_)) | Navigation::Replace(Route::NewRoom(_)) = navigation {
            for screen in self.open_screens() {
                if screen.engagement(shell) == Engagement::Searching {
                    screen.give_way(shell);
                }
            }
        }
        match navigation {
            Navigation::Open(route) => {
                self.push(&route);
                self.build(route, shell);
            }
            Navigation::Replace(route) => {
                self.replace(&route);
                self.build(route, shell);
            }
            Navigation::Back => match self.at.checked_sub(1) {
                Some(before) => self.return_to(before),
                // A link led straight here.
                None => self.push(&Route::Home),
            },
            Navigation::Here => {}
            Navigation::Arrived => self.arrival = None,
            Navigation::StartOver => {
                // That page was about the player who has gone.
                if Route::parse(self.address()) == Route::Account {
                    self.return_to(0);
                    self.replace(&Route::Home);
                }
                self.entries.iter_mut().for_each(|entry| entry.screen = None);
                self.arrival = Some(Arrival::new(&shell.api));
            }
            Navigation::OtherServer(address) => {
                shell.use_server(&address);
                *self = Self { screens_built: self.screens_built, ..Self::new(&address.route, shell) };
            }
        }
    }

    /// The window's Back or Forward, by any number of steps. A screen on the way may hold the player up.
    fn jump(&mut self, HistoryJump { to, trail }: HistoryJump, shell: &mut Shell) {
        // After a reload, only the browser knows what lies ahead.
        let unknown = trail.into_iter().skip(self.entries.len());
        self.entries.extend(unknown.map(HistoryEntry::new));
        if to > self.at && self.entries[self.at].screen.as_ref().is_none_or(|screen| screen.may_be_covered())
        {
            self.at = to.min(self.entries.len() - 1);
        }
        while to < self.at
            && self.entries[self.at].screen.as_mut().is_none_or(|screen| screen.try_leave(shell))
        {
            self.close_present();
        }
    }

    fn push(&mut self, route: &Route) {
        self.at += 1;
        self.entries.truncate(self.at);
        self.entries.push(HistoryEntry::new(route.to_string()));
        platform::show_trail(&self.trail(), true);
    }

    fn replace(&mut self, route: &Route) {
        self.entries[self.at] = HistoryEntry::new(route.to_string());
        platform::show_trail(&self.trail(), false);
    }

    fn return_to(&mut self, index: usize) {
        if index < self.at {
            (index..self.at).for_each(|_| self.close_present());
            platform::show_trail(&self.trail(), false);
        }
    }

    fn close_present(&mut self) {
        self.note_address(self.at);
        self.entries[self.at].screen = None;
        self.at -= 1;
    }

    fn build_present(&mut self, shell: &Shell) {
        if self.arrival.is_none() && self.entries[self.at].screen.is_none() {
            self.build(Route::parse(self.address()), shell);
        }
    }

    fn build(&mut self, route: Route, shell: &Shell) {
        self.screens_built += 1;
        let entry = &mut self.entries[self.at];
        (entry.screen, entry.number) = (Some(screens::build(route, shell)), self.screens_built);
    }

    /// Returns whether the screen at `index` has another address than it had.
    fn note_address(&mut self, index: usize) -> bool {
        let HistoryEntry { address, screen: Some(screen), .. } = &mut self.entries[index] else {
            return false;
        };
        let old = std::mem::replace(address, screen.route().to_string());
        old != *address
    }

    /// The addresses from the first to the present one.
    fn trail(&self) -> Vec<String> {
        self.entries[..=self.at].iter().map(|entry| entry.address.clone()).collect()
    }
}

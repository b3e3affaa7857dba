//! The home screen: the games as pictures, each one click from play, and what is going on beside them.

use egui::{Align, Align2, Color32, Layout, Rect, Stroke, StrokeKind, Ui, UiBuilder, Vec2, vec2};
use heroboard_shared::api::{Arcade, Mode, Phase, Reports, Room};
use heroboard_shared::protocol::Role;

use super::parts::today::Today;
use super::parts::{artwork, daily_banner, meeting, page, party_banner};
use super::screen::Screen;
use crate::game::Game;
use crate::language::tr;
use crate::net::Fetch;
use crate::route::{BoardPage, ModerationTab, Route, Search};
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{paint, theme, words};

const WIDTH: f32 = 1500.0;
const SIDE_WIDTH: f32 = 340.0;
/// A narrower screen has one row for what is going on, and no column.
const WIDE: f32 = 1100.0;
const TWO_ROWS_ABREAST: f32 = 540.0;

#[derive(Default)]
pub(super) struct Home {
    /// Tells a moderator how much is waiting. It is None until the player is known to be one.
    reports: Option<Fetch<Reports>>,
    today: Today,
}

impl Home {
    fn moderation_banner(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let reports = self.reports.get_or_insert_with(|| shell.api.get("/admin/reports?limit=1").into());
        let waiting = reports.ready().map(|reports| reports.total);
        let mut row = page::Row::begin(ui, waiting > Some(0));
        let open = Button::new(tr!("home-moderate"));
        if row.button(ui, if waiting > Some(0) { open.primary() } else { open }, 100.0).clicked() {
            shell.open(Route::Moderation(ModerationTab::Queue));
        }
        let detail = waiting.map(|count| tr!("moderation-waiting", count)).unwrap_or_default();
        row.finish_named(ui, tr!("moderation-title"), &detail);
        ui.add_space(6.0);
    }

    /// One low line, since a phone's games must stay in view.
    fn venue_line(ui: &mut Ui, shell: &mut Shell) {
        let label = match &shell.venue.arcade {
            Arcade { name: Some(name), .. } => name,
            Arcade { about: Some(_), .. } => tr!("about-title"),
            _ => return,
        };
        if ui.add(Button::new(label).quiet().wide().height(32.0)).clicked() {
            shell.open(Route::About);
        }
    }

    fn room_banner(ui: &mut Ui, shell: &mut Shell) {
        let worth_returning = |room: &Room| {
            shell.left_room.as_ref() != Some(&room.code)
                && (room.phase != Phase::Finished || room.mode != Mode::Solo)
        };
        let Some(room) = &shell.open_room.clone().filter(worth_returning) else { return };
        let mut row = page::Row::begin(ui, true);
        if row.button(ui, Button::new(tr!("home-return")).primary(), 100.0).clicked() {
            shell.open(Route::Room(room.code.clone(), Role::Player));
        }
        let title = match room.phase {
            Phase::Waiting | Phase::Finished => tr!("home-room-open"),
            _ => tr!("home-match-on"),
        };
        row.finish_named(ui, title, &words::room_title(room));
        ui.add_space(6.0);
    }
}

impl Screen for Home {
    fn come_to_top(&mut self, shell: &mut Shell) {
        (self.reports, shell.open_room) = (None, None);
        self.today.refresh(shell);
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let screen = ui.max_rect();
        widgets::backdrop(ui.painter(), screen);
        let (narrow, short) = (theme::is_narrow(ui.ctx()), theme::is_short(ui.ctx()));
        let has_footer = narrow && !short;
        let header_height = if narrow || short { 60.0 } else { 92.0 };
        let (header, rest) = screen.split_top_bottom_at_y(screen.top() + header_height);
        let footer_height = if has_footer {
            62.0
        } else if short {
            0.0
        } else {
            14.0
        };
        let (middle, footer) = rest.split_top_bottom_at_y(screen.bottom() - footer_height);
        let mut middle = middle.shrink2(vec2(((screen.width() - WIDTH) / 2.0 - 12.0).max(0.0), 0.0));
        let has_side = screen.width() >= WIDE && !short;
        let side = middle.with_min_x(middle.right() - SIDE_WIDTH - 24.0);
        middle.max.x -= if has_side { SIDE_WIDTH + 12.0 } else { 0.0 };
        widgets::column(ui, middle, WIDTH, |ui| {
            if shell.is_moderator {
                self.moderation_banner(ui, shell);
            }
            Self::venue_line(ui, shell);
            Self::room_banner(ui, shell);
            if has_side {
                daily_banner::show(ui, shell, &mut self.today);
                ui.add_space(10.0);
            } else if ui.available_width() >= TWO_ROWS_ABREAST {
                ui.columns(2, |halves| {
                    meeting::strip(&mut halves[0], shell);
                    daily_banner::show(&mut halves[1], shell, &mut self.today);
                });
                ui.add_space(-4.0);
            } else {
                meeting::strip(ui, shell);
                daily_banner::show(ui, shell, &mut self.today);
            }
            party_banner::show(ui, shell);
            let (above, margins) =
                (ui.cursor().top() - ui.min_rect().top(), 16.0 + ui.spacing().item_spacing.y);
            shelf(ui, shell, middle.height() - above - margins);
            if shell.catalog.has_unknown_games() {
                widgets::caption(ui, tr!("home-more-games"));
            }
        });

        if has_side {
            let ui = &mut ui.new_child(UiBuilder::new().id_salt("side"));
            widgets::column(ui, side, SIDE_WIDTH, |ui| widgets::card(ui, |ui| meeting::panel(ui, shell)));
        }

        let header = header.shrink2(vec2(((screen.width() - WIDTH) / 2.0).max(12.0), 0.0));
        let compact = screen.width() < 900.0;
        widgets::logo(ui.painter(), header.left_center(), if compact { 38.0 } else { 50.0 });
        let mut bar =
            ui.new_child(UiBuilder::new().max_rect(header).layout(Layout::right_to_left(Align::Center)));
        if bar.add(Button::icon_only(Icon::Settings, tr!("home-settings"))).clicked() {
            shell.open(Route::Settings);
        }
        let name = if compact { tr!("home-account") } else { &shell.player.name };
        if bar.add(Button::new(name).icon(Icon::Person).compact(compact)).clicked() {
            shell.open(Route::Account);
        }
        if has_footer {
            let footer = footer.shrink2(vec2(12.0, 0.0));
            let layout = Layout::right_to_left(Align::Center);
            bar = ui.new_child(UiBuilder::new().id_salt("footer").max_rect(footer).layout(layout));
        }
        let half = (bar.available_width() - 10.0) / 2.0;
        let sized = |button: Button<'static>| {
            if has_footer { button.width(half) } else { button.compact(screen.width() < 640.0) }
        };
        if bar.add(sized(Button::new(tr!("home-join-or-watch")).icon(Icon::People))).clicked() {
            shell.open(Route::Rooms);
        }
        if bar.add(sized(Button::new(tr!("home-hero-board")).icon(Icon::Trophy))).clicked() {
            shell.open(Route::Board(BoardPage::default()));
        }
    }

    fn route(&self) -> Route {
        Route::Home
    }
}

/// Lays the games out to fill `height`. The first row has the larger cards, and takes up an uneven count.
fn shelf(ui: &mut Ui, shell: &mut Shell, height: f32) {
    let games: Vec<&Game> = shell.catalog.games().collect();
    let (per_row, gap, least_height) = match (theme::is_short(ui.ctx()), theme::is_narrow(ui.ctx())) {
        (true, _) => (3, 8.0, 106.0),
        (_, true) => (2, 10.0, 124.0),
        _ => (3, 18.0, 180.0),
    };
    let (first, rest) = games.split_at(games.len() % per_row);
    let rows: Vec<_> =
        [first].into_iter().filter(|row| !row.is_empty()).chain(rest.chunks(per_row)).collect();
    // A row of fewer, wider cards is taller too.
    let weight = |row: &[&Game]| if row.len() < per_row { 1.2 } else { 1.0 };
    let unit = (height - gap * (rows.len() as f32 - 1.0)) / rows.iter().map(|row| weight(row)).sum::<f32>();
    ui.spacing_mut().item_spacing.y = gap;
    for row in rows {
        let row_height = (unit.clamp(least_height, 340.0) * weight(row)).floor();
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), row_height));
        let pitch = (rect.width() + gap) / row.len() as f32;
        for (index, game) in row.iter().enumerate() {
            let corner = rect.min + vec2(pitch * index as f32, 0.0);
            card(ui, shell, game, Rect::from_min_size(corner, vec2(pitch - gap, row_height)));
        }
    }
}

fn card(ui: &mut Ui, shell: &mut Shell, game: &'static Game, rect: Rect) {
    let small = rect.width() < 300.0 || rect.height() < 180.0;
    let title = game.title.get();
    let (picture, foot) =
        rect.shrink(7.0).split_top_bottom_at_y(rect.bottom() - if small { 52.0 } else { 70.0 });
    let ui = &ui.new_child(UiBuilder::new().id_salt(game.id).max_rect(rect));
    let painter = ui.painter();
    paint::panel(painter, rect);
    artwork::cover(painter, picture, game);
    let last_level = shell.settings.levels.get(game.id).map_or("", String::as_str);
    let pick = shell.catalog.pick(game, Mode::Solo, last_level);

    let play = widgets::pressable(ui, picture, &tr!("home-play-game", title), 10.0);
    let lit = ui.animate_bool(play.id, play.hovered() || play.has_focus());
    painter.rect_stroke(
        rect,
        theme::ROUNDING,
        Stroke::new(2.0, game.accent.gamma_multiply(lit)),
        StrokeKind::Inside,
    );
    let radius = if small { 19.0 } else { 25.0 };
    let badge = picture.right_bottom() - Vec2::splat(radius + 9.0);
    painter.circle_filled(badge + vec2(0.0, 2.0), radius + 3.0 + 3.0 * lit, theme::NIGHT.gamma_multiply(0.6));
    painter.circle_filled(badge, radius + 3.0 * lit, theme::GOLD.lerp_to_gamma(Color32::WHITE, 0.2 * lit));
    Icon::Play.paint(
        painter,
        Rect::from_center_size(badge + vec2(1.0, 0.0), Vec2::splat(radius)),
        theme::NIGHT,
    );
    if play.clicked() {
        shell.open(Route::NewRoom(pick.new_room()));
    }

    if shell.catalog.modes(game).any(|mode| mode.id == Mode::Versus) {
        let size = if small { vec2(50.0, 36.0) } else { vec2(72.0, 44.0) };
        let place = Align2::LEFT_BOTTOM.anchor_size(picture.left_bottom() + vec2(6.0, -6.0), size);
        let versus = widgets::pressable(ui, place, &tr!("home-find-a-rival", title), 10.0);
        let button = Button::new(tr!("home-versus"));
        if small { button } else { button.icon(Icon::Bolt) }.picture(ui, place, &versus);
        if versus.on_hover_text(tr!("setup-quick-match-rated")).clicked() {
            // At the default level, where the most rivals are.
            shell.open(Route::Queue(Search::of(shell.catalog.pick(game, Mode::Versus, "").page())));
        }
    }

    let foot = foot.with_min_y(foot.top() + 5.0).shrink2(vec2(if small { 3.0 } else { 8.0 }, 0.0));
    let more = widgets::pressable(ui, foot, &tr!("home-modes-of-game", title), 8.0);
    let modes = tr!("home-modes");
    let mut text_width = foot.width() - 20.0;
    if small {
        let arrow = Align2::RIGHT_CENTER.anchor_size(foot.right_center(), Vec2::splat(16.0));
        Icon::Forward.paint(painter, arrow, theme::TEXT);
    } else {
        let place = Align2::RIGHT_CENTER.anchor_size(foot.right_center(), vec2(100.0, 40.0));
        Button::new(modes).icon(Icon::People).picture(ui, place, &more);
        text_width -= 88.0;
    }
    let detail = if small { tr!("home-modes-detail") } else { game.tagline.get() };
    let lines = if small { [(17.0, -9.0), (12.5, 10.0)] } else { [(22.0, -10.0), (14.0, 14.0)] };
    let place = |down| (foot.left_center() + vec2(0.0, down), Align2::LEFT_CENTER);
    paint::text_within(painter, place(lines[0].1), title, theme::heavy(lines[0].0), theme::TEXT, text_width);
    let detail =
        paint::label(painter, detail, theme::body(lines[1].0), theme::MUTED, text_width, egui::Align::Min);
    let second_line = if detail.rows.len() > 1 { 3.0 } else { 0.0 };
    paint::place(painter, place(lines[1].1 + second_line), detail);
    if more.clicked() {
        shell.open(Route::Game(pick.page()));
    }
}

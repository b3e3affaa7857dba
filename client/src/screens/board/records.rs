//! A page of records: a podium for the first three, and a row for each.

use egui::{Align, Align2, Rect, Ui, pos2, vec2};
use heroboard_shared::api::{Holder, Mode, Record, Records, Unit};

use crate::language::tr;
use crate::route::{GamePage, Route};
use crate::screens::parts::meeting::challenge_button;
use crate::screens::parts::page::{self, Row};
use crate::screens::parts::runs;
use crate::screens::parts::standing::{self, MEDALS, rank};
use crate::shell::Shell;
use crate::widgets::{self, Icon};
use crate::{paint, theme, words};

/// With `seek_me`, it scrolls to the player's own row. Returns the app's player whose row was pressed.
pub(super) fn show(
    ui: &mut Ui,
    shell: &mut Shell,
    page: &Records,
    is_over: bool,
    seek_me: bool,
) -> Option<Holder> {
    if !page.verified {
        widgets::caption(ui, tr!("board-reported"));
    }
    match page.records.first() {
        None => {
            let words = if is_over {
                (tr!("board-nobody-played"), "")
            } else {
                (tr!("board-no-heroes-yet"), tr!("board-no-heroes-yet-advice"))
            };
            page::nothing_here(ui, Icon::Trophy, words);
        }
        // An empty step says that the place is free, so the page must have all who stand on it.
        Some(first) if first.rank == 1 && page.records.len() as u64 >= page.total.min(3) => {
            podium(ui, &page.records, page.unit)
        }
        Some(_) => {}
    }
    if !page.verified {
        return page
            .records
            .iter()
            .fold(None, |pressed, record| reported_row(ui, record, page.unit).or(pressed));
    }
    let is_sealed = !is_over && shell.catalog.game_of_daily(&page.board).is_some();
    // A co-op board may have the player in several pairs.
    let my_best = page.records.iter().position(|record| is_mine(record, shell)).filter(|_| seek_me);
    for (index, record) in page.records.iter().enumerate() {
        let place = row(ui, shell, record, page, is_sealed);
        if my_best == Some(index) {
            ui.scroll_to_rect(place, Some(Align::Center));
        }
    }
    if page.unit == Unit::Rating && !page.records.is_empty() {
        widgets::caption(ui, tr!("board-rating-legend"));
    } else if is_sealed {
        widgets::caption(ui, tr!("daily-sealed-note"));
    }
    None
}

/// It has no replay, and its player no profile. Returns them if it was pressed.
fn reported_row(ui: &mut Ui, record: &Record, unit: Unit) -> Option<Holder> {
    let (mut row, name, score) = (Row::begin(ui, false), names(record), score(record, unit));
    rank(ui, &mut row, record.rank);
    row.figure(ui, &score, theme::GOLD);
    let day = words::day(&record.achieved_at);
    let text = row.finish(
        ui,
        &name,
        &if record.subscore == 0 { day.into() } else { format!("{} · {day}", record.subscore) },
    );
    let is_pressed =
        widgets::pressable(ui, text, &format!("{}. {name}: {score}", record.rank), 6.0).clicked();
    record.players.first().filter(|_| is_pressed).cloned()
}

fn score(record: &Record, unit: Unit) -> String {
    words::standing(record.score, unit, record.provisional == Some(true))
}

fn is_mine(record: &Record, shell: &Shell) -> bool {
    record.players.iter().any(|player| player.id == shell.player.id)
}

fn names(record: &Record) -> String {
    record.players.iter().map(|player| &*player.name).collect::<Vec<_>>().join(" + ")
}

fn podium(ui: &mut Ui, records: &[Record], unit: Unit) {
    let (_, stage) = ui.allocate_space(vec2(ui.available_width(), 168.0));
    let winners = || records.iter().take(3).map(names).collect::<Vec<_>>().join(", ");
    widgets::describe(ui, stage, tr!("board-podium"), winners);
    let painter = ui.painter();
    let pitch = (stage.width() / 3.0).min(180.0);
    for (place, (side, height)) in [(0.0, 78.0), (-1.0, 60.0), (1.0, 48.0)].into_iter().enumerate() {
        let foot = pos2(stage.center().x + side * pitch, stage.bottom());
        let step = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(pitch - 6.0, height));
        let medal = MEDALS[place];
        paint::gradient(painter, step, medal.gamma_multiply(0.3), medal.gamma_multiply(0.03));
        painter.rect_filled(step.with_max_y(step.top() + 4.0), 2.0, medal);
        let above = |up| step.center_top() - vec2(0.0, up);
        let Some(record) = records.get(place) else {
            painter.circle_stroke(above(52.0), 22.0, (1.5, theme::OUTLINE));
            continue;
        };
        paint::glow(painter, above(52.0), 56.0, medal.gamma_multiply(0.3));
        widgets::avatar(painter, above(52.0), 22.0, &names(record), medal);
        let line = |up, text: &str, size, color| {
            paint::text_within(
                painter,
                (above(up), Align2::CENTER_CENTER),
                text,
                theme::heavy(size),
                color,
                step.width(),
            );
        };
        line(15.0, &names(record), 15.0, theme::TEXT);
        line(-25.0, &score(record, unit), if pitch < 130.0 { 17.0 } else { 21.0 }, medal);
    }
}

fn row(
    ui: &mut Ui,
    shell: &mut Shell,
    record: &Record,
    Records { unit, board, .. }: &Records,
    is_sealed: bool,
) -> Rect {
    let mine = is_mine(record, shell);
    let mut row = Row::begin(ui, mine);
    rank(ui, &mut row, record.rank);
    if !is_sealed {
        let is_solo = shell.catalog.board(board).is_none_or(|board| board.mode == Mode::Solo);
        runs::row_buttons(ui, shell, &mut row, &record.match_id, is_solo);
    }
    // On a phone the name needs the room, and leads to the same button.
    if let ([player], false) = (&record.players[..], mine || theme::is_narrow(ui.ctx())) {
        let page = shell.catalog.board(board).map(|it| GamePage {
            game: it.game.clone(),
            mode: it.mode,
            level: it.level.clone(),
        });
        challenge_button(ui, shell, &mut row, (&player.id, &player.name), page);
    }
    let score = score(record, *unit);
    standing::score(ui, &mut row, &score, [record.wins, record.losses, record.draws]);
    let mut detail = words::day(&record.achieved_at).to_owned();
    if record.subscore != 0 {
        detail = format!("{} · {detail}", words::seconds(record.subscore));
    }
    if mine {
        detail = tr!("board-own-record", detail);
    }
    // A pair's names lead to a profile each, so the row is shared between them.
    let text = row.finish(ui, &names(record), &detail);
    let width =
        |text: &str| ui.painter().layout_no_wrap(text.to_owned(), theme::heavy(16.0), theme::TEXT).size().x;
    let mut left = text.left();
    for (index, player) in record.players.iter().enumerate() {
        let is_last = index + 1 == record.players.len();
        let right =
            if is_last { text.right() } else { (left + width(&player.name) + 14.0).min(text.right() - 24.0) };
        let name = format!("{}. {}: {score}", record.rank, player.name);
        if widgets::pressable(ui, Rect::from_x_y_ranges(left..=right, text.y_range()), &name, 6.0).clicked() {
            shell.open(Route::Player(player.id.clone()));
        }
        left = right;
    }
    text
}

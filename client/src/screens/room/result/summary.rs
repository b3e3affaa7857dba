//! A result in words and figures.

use egui::{Align, Align2, Color32, Ui, vec2};
use heroboard_shared::api::{
    GainLimit, MatchResult, Mode, Outcome, Player, Reason, SeatResult, Unit, UnrankedReason,
};

use crate::game::{Ghost, Pace};
use crate::language::tr;
use crate::screens::parts::page::Row;
use crate::screens::parts::report_form::may_report;
use crate::screens::parts::runs;
use crate::screens::room::verdict::Verdict;
use crate::shell::Shell;
use crate::widgets::{self, Button, Icon};
use crate::{numbers, paint, theme, words};

/// What a seat achieved. Only a solved puzzle has a time or a count of moves, and a duel goes by its rounds.
fn figure(verdict: &Verdict, seat: &SeatResult, unit: Unit) -> Option<String> {
    let stat = |id: &str| seat.stats.get(id)?.as_i64();
    match (verdict.game.pace, stat("progress")) {
        (Pace::Shooter, _) if verdict.result.mode == Mode::Versus => {
            let rounds = stat("rounds_won").unwrap_or(seat.score);
            Some(tr!("result-rounds", rounds))
        }
        (Pace::Puzzle, Some(percent @ ..100)) => Some(format!("{percent}%")),
        (Pace::Puzzle, _) if seat.outcome != Outcome::Won => None,
        _ => Some(words::score(seat.score, unit)),
    }
}

fn title(result: &MatchResult, mine: Option<&SeatResult>) -> (String, Color32) {
    let winner = result.seats.iter().find(|seat| seat.outcome == Outcome::Won);
    let is_best =
        mine.is_some_and(|seat| seat.records.iter().any(|it| it.personal_best && it.period == "all"));
    let against_ghost = result.ghost.as_ref().map(|race| race.outcome);
    let (title, color) = match (result.mode, winner, mine.map(|seat| seat.outcome)) {
        _ if result.reason == Reason::Aborted => (tr!("result-called-off"), theme::MUTED),
        _ if against_ghost == Some(Outcome::Won) => (tr!("ghost-beaten"), theme::GOLD),
        _ if against_ghost == Some(Outcome::Lost) => (tr!("ghost-wins"), Ghost::COLOR),
        _ if against_ghost.is_some() => (tr!("result-draw"), theme::TEXT),
        (Mode::Versus, None, _) => (tr!("result-draw"), theme::TEXT),
        (Mode::Versus, Some(winner), None) => {
            return (tr!("result-winner", name = winner.player.name), theme::GOLD);
        }
        (Mode::Versus, _, Some(Outcome::Won)) => (tr!("result-victory"), theme::GOLD),
        (Mode::Versus, ..) => (tr!("result-defeat"), theme::RED),
        _ if is_best => (tr!("result-new-record"), theme::GOLD),
        (_, Some(_), _) => (tr!("result-solved"), theme::GREEN),
        _ => (tr!("result-game-over"), theme::TEXT),
    };
    (title.to_owned(), color)
}

fn headline(ui: &mut Ui, verdict: &Verdict, unit: Unit) {
    let result = &verdict.result;
    let (title, color) = title(result, verdict.mine().filter(|_| !verdict.is_duel_here));
    let large = if theme::is_phone(ui.ctx()) { 0.8 } else { 1.0 };
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let title = widgets::heading(ui, &title, 34.0 * large, color);
        widgets::describe(ui, title.rect, "result", || result.match_id.to_string());
        let team = result.seats.first().filter(|_| result.mode != Mode::Versus);
        if let Some(score) = team.and_then(|seat| figure(verdict, seat, unit)) {
            widgets::heading(ui, &score, 50.0 * large, theme::TEXT);
        }
        let why = match result.reason {
            Reason::Resigned if result.mode == Mode::Versus => tr!("result-reason-resigned"),
            Reason::Abandoned => tr!("result-reason-abandoned"),
            Reason::TimeLimit => tr!("result-reason-time-limit"),
            Reason::Aborted => tr!("result-reason-aborted"),
            _ => return,
        };
        widgets::caption(ui, why);
    });
}

/// Returns whom the player has asked to report.
pub(super) fn show<'a>(
    ui: &mut Ui,
    verdict: &'a Verdict,
    ghost: Option<&Ghost>,
    shell: &Shell,
) -> Option<&'a Player> {
    let (result, mine) = (&verdict.result, verdict.mine());
    let unit = shell.catalog.unit(&result.game);
    headline(ui, verdict, unit);
    if let Some(ghost) = ghost.filter(|_| result.ghost.is_some()) {
        let line =
            tr!("ghost-score", ghost = ghost.title(), score = runs::achievement(ghost.result(), shell));
        ui.vertical_centered(|ui| widgets::heading(ui, &line, 17.0, Ghost::COLOR));
    }
    if let Some(mine) = mine {
        standings(ui, mine);
    }
    if result.tournament.is_some() {
        ui.vertical_centered(|ui| match mine.map(|seat| seat.points) {
            Some(Some(points)) => widgets::heading(ui, &tr!("tournament-gained", points), 20.0, theme::GREEN),
            Some(None) => widgets::caption(ui, tr!("tournament-not-counted")),
            None => widgets::caption(ui, tr!("tournament-tournament")),
        });
    } else if result.daily.is_some()
        && mine.is_some()
        && result.unranked_reason == Some(UnrankedReason::NotWon)
    {
        ui.vertical_centered(|ui| widgets::caption(ui, tr!("daily-missed")));
    } else if let Some(why) = result.unranked_reason.and_then(words::unranked) {
        ui.vertical_centered(|ui| widgets::caption(ui, why));
    }
    let mut reported = None;
    for part in &result.seats {
        let is_other = may_report(&part.player, shell) && !verdict.is_duel_here;
        if result.mode == Mode::Versus || mine.is_none() || is_other {
            let figure = figure(verdict, part, unit).unwrap_or_default();
            reported = seat_row(ui, part, figure, is_other).then_some(&part.player).or(reported);
        }
    }
    let own = mine.filter(|_| !verdict.is_duel_here);
    if let Some(seat) = own.or(result.seats.first().filter(|_| result.mode == Mode::Solo)) {
        stats(ui, verdict, seat);
    }
    if mine.and_then(|seat| seat.rating.as_ref()).is_some_and(|rating| rating.provisional) {
        ui.vertical_centered(|ui| widgets::caption(ui, tr!("result-provisional")));
    }
    reported
}

fn standings(ui: &mut Ui, seat: &SeatResult) {
    if let Some(rating) = &seat.rating {
        let color = if rating.after < rating.before { theme::RED } else { theme::GREEN };
        let mut line = words::rating_change(rating);
        // A rating is on one board, for all time.
        line.extend(seat.records.first().map(|standing| format!(" · #{}", standing.rank)));
        ui.vertical_centered(|ui| widgets::heading(ui, &line, 20.0, color));
        let limit = match rating.limit {
            Some(GainLimit::NewRival) => tr!("result-limit-new-rival"),
            Some(GainLimit::SameRival) => tr!("result-limit-same-rival"),
            _ => return,
        };
        ui.vertical_centered(|ui| widgets::caption(ui, limit));
        return;
    }
    let tiles = seat.records.iter().map(|standing| {
        let period = &standing.period;
        let name = if standing.personal_best { words::personal_best(period) } else { words::period(period) };
        (
            format!("#{}", standing.rank),
            name.to_owned(),
            if standing.personal_best { theme::GOLD } else { theme::TEXT },
        )
    });
    tile_rows(ui, &tiles.collect::<Vec<_>>());
}

/// Returns whether its button was pressed, which reports the player.
fn seat_row(ui: &mut Ui, part: &SeatResult, figure: String, offers_report: bool) -> bool {
    let mut row = Row::begin(ui, part.outcome == Outcome::Won);
    let label = tr!("report-player", name = part.player.name);
    let reported =
        offers_report && row.button(ui, Button::icon_only(Icon::Warning, &label).quiet(), 40.0).clicked();
    widgets::avatar(
        ui.painter(),
        row.lead(42.0).center(),
        18.0,
        &part.player.name,
        theme::seat_color(part.seat),
    );
    let whole = row.rect;
    row.figure(ui, &figure, theme::TEXT);
    widgets::describe(ui, whole.with_min_x(row.rect.right()), &format!("score {}", part.seat.0), || figure);
    row.finish_named(ui, &part.player.name, words::outcome(part.outcome));
    reported
}

pub(super) fn stats(ui: &mut Ui, verdict: &Verdict, seat: &SeatResult) {
    let tiles = verdict.game.stats.iter().filter_map(|stat| {
        let number = seat.stats.get(stat.id)?;
        let figure =
            number.as_i64().map(numbers::grouped).or_else(|| Some(format!("{:.2}", number.as_f64()?)))?;
        Some((figure, stat.name.get().to_owned(), theme::TEXT))
    });
    tile_rows(ui, &tiles.collect::<Vec<_>>());
}

/// Figures over their names, at most four to a row.
fn tile_rows(ui: &mut Ui, tiles: &[(String, String, Color32)]) {
    for row in tiles.chunks(tiles.len().div_ceil(tiles.len().div_ceil(4).max(1)).max(1)) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 52.0));
        let pitch = (rect.width() + 6.0) / row.len() as f32;
        for (index, (figure, name, color)) in row.iter().enumerate() {
            let tile = egui::Rect::from_min_size(
                rect.min + vec2(pitch * index as f32, 0.0),
                vec2(pitch - 6.0, 52.0),
            );
            ui.painter().rect_filled(
                tile,
                10.0,
                color.gamma_multiply(if *color == theme::GOLD { 0.12 } else { 0.06 }),
            );
            let place = |down| (tile.center() + vec2(0.0, down), Align2::CENTER_CENTER);
            paint::text_within(
                ui.painter(),
                place(-8.0),
                figure,
                theme::heavy(20.0),
                *color,
                tile.width() - 4.0,
            );
            let label = paint::label(
                ui.painter(),
                name,
                theme::body(12.0),
                theme::MUTED,
                tile.width() - 4.0,
                Align::Center,
            );
            paint::place(ui.painter(), place(13.0), label);
            widgets::describe(ui, tile, name, || figure.clone());
        }
    }
}

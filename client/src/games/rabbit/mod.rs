//! Rabbit Escape: its words, its cover and its screen.

mod board;
mod bunny;
mod meadow;
mod position;
mod review;
#[cfg(test)]
mod tests;

use egui::{Color32, Painter, Rect, vec2};
use heroboard_shared::games::rabbit::START;

use self::bunny::{Bunny, Mood};
use self::meadow::{EXTENT, Meadow};
use crate::game::{Game, Level, Pace, Stat};
use crate::language::Text;
use crate::{race, theme};

pub(super) static GAME: Game = Game {
    id: "rabbit",
    title: Text("Rabbit Escape", "围住兔子"),
    tagline: Text("Fence it in before it gets away", "别让兔子跑到边上"),
    accent: theme::GREEN,
    pace: Pace::Puzzle,
    levels: &[
        Level {
            id: "normal",
            name: Text("Normal", "普通"),
            detail: Text("Wary, par 7–8", "机警，标准 7–8 步"),
        },
        Level {
            id: "easy", name: Text("Easy", "简单"), detail: Text("Hasty, par 6–7", "莽撞，标准 6–7 步")
        },
        Level {
            id: "hard",
            name: Text("Hard", "困难"),
            detail: Text("Cunning, par 8–9", "狡猾，标准 8–9 步"),
        },
    ],
    how_to_play: &[
        Text(
            "Put down a stone, and the rabbit hops one cell. Shut it in on all six sides to win. If it reaches the \
             sand at the edge, it is gone.",
            "你每放一块石头，兔子就跳一格。把它六面都堵住就赢了；它一跳到边缘的沙地就逃走了。",
        ),
        Text(
            "Build well ahead of it: stones at its heels never catch it. Fewer rabbit moves rank higher, then less time.",
            "要提前在远处设防，紧跟着堵是堵不住的。兔子跳的步数越少名次越高，步数相同再比用时。",
        ),
        Text(
            "Every board can be won in par, and some in less. After a loss you can step through the winning line.",
            "每一局都保证能在标准步数内获胜，有时还能更少。输了以后可以一步步查看解法。",
        ),
        Text(
            "Click or tap a cell, or move with the arrows and press {fire}. {restart} deals again.",
            "点击格子，或用方向键移动、按 {fire} 放石头。{restart} 重新开始。",
        ),
    ],
    coop: None,
    versus: Some(Text(
        "Race to catch the same rabbit. If yours escapes, you start over after 5 seconds.",
        "同一个棋盘，先围住者胜。兔子逃走后，5 秒后从头再来。",
    )),
    stats: &[Stat { id: "par", name: Text("Par", "标准步数") }],
    custom: &[],
    cover,
    screen: race::screen::<board::RabbitBoard>,
};

/// The middle of a board, close up, with the ring half closed.
fn cover(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, 0.0, Color32::from_rgb(0x1F, 0x4D, 0x35));
    let cell_width = (rect.height() / 2.5).min(rect.width() / 3.2);
    let meadow = Meadow::within(Rect::from_center_size(
        rect.center() + vec2(0.25, 0.12) * cell_width,
        EXTENT * cell_width,
    ));
    meadow.paint_ground(painter);
    for at in [[3, 3], [6, 3], [3, 4], [3, 5], [4, 5], [1, 5], [2, 2]] {
        meadow.paint_stone(painter, at, 0.0);
    }
    let (ground, size) = (meadow.centre(START) - vec2(0.0, 0.1 * cell_width), 1.4 * cell_width);
    Bunny { ground, size, mood: Mood::Sly, lift: 0.0, gaze: vec2(1.0, 0.0) }.paint(painter);
}

//! Link Link: its words, its cover and its screen.

mod animals;
mod board;
mod effects;
mod sounds;
mod svg;
#[cfg(test)]
mod tests;
mod tile;

use egui::{Color32, Painter, Rect, Vec2, vec2};

use self::tile::Tile;
use crate::game::{Game, Level, Pace, Stat};
use crate::language::Text;
use crate::{paint, race, theme};

pub(super) static GAME: Game = Game {
    id: "link",
    title: Text("Link Link", "连连看"),
    tagline: Text("Match the animals, clear the board", "两折之内，连起相同的动物"),
    accent: theme::VIOLET,
    pace: Pace::Puzzle,
    levels: &[
        Level {
            id: "normal",
            name: Text("Normal", "普通"),
            detail: Text("18×8, 36 animals", "18×8，36 种动物"),
        },
        Level {
            id: "easy", name: Text("Easy", "简单"), detail: Text("14×6, 21 animals", "14×6，21 种动物")
        },
        Level {
            id: "gravity",
            name: Text("Gravity", "重力"),
            detail: Text("18×8, tiles fall", "18×8，方块会下落"),
        },
    ],
    how_to_play: &[
        Text(
            "Pick two of the same animal. They vanish if a clear path with at most two corners joins them. \
             The path may run outside the board.",
            "选中两只相同的动物。如果能用一条最多拐两个弯、不被挡住的线连起来，它们就会消失。连线可以绕到棋盘外面。",
        ),
        Text(
            "Clear the board as fast as you can. Every deal can be cleared. If you run out of moves, the tiles are \
             reshuffled. A reshuffle or a hint adds 10 seconds.",
            "尽快清空棋盘。每一局都保证有解；无路可走时会自动洗牌。每次洗牌或提示加时 10 秒。",
        ),
        Text(
            "Click or tap a tile, or move with the arrows and pick with {fire}. {bomb} asks for a hint, and \
             {restart} deals again.",
            "点击方块，或用方向键移动、按 {fire} 选择。{bomb} 提示，{restart} 重新开始。",
        ),
        Text(
            "Animals: Twemoji, © Twitter, Inc. and other contributors, under CC BY 4.0 \
             (creativecommons.org/licenses/by/4.0).",
            "动物图案：Twemoji，© Twitter, Inc. 及其他贡献者，按 CC BY 4.0 许可使用（creativecommons.org/licenses/by/4.0）。",
        ),
    ],
    coop: None,
    versus: Some(Text(
        "Race to clear the same deal. A hint or a reshuffle freezes you for 3 seconds.",
        "同一副牌，先清空者胜。提示或洗牌会冻结 3 秒。",
    )),
    stats: &[
        Stat { id: "links", name: Text("Pairs", "消除对数") },
        Stat { id: "hints", name: Text("Hints", "提示") },
        Stat { id: "reshuffles", name: Text("Reshuffles", "洗牌") },
    ],
    custom: &[],
    cover,
    screen: race::screen::<board::LinkBoard>,
};

/// Two pandas, about to be linked over the top of their neighbours.
fn cover(painter: &Painter, rect: Rect) {
    const FACES: [[u16; 7]; 3] =
        [[16, 12, 5, 4, 5, 9, 15], [8, 13, 7, 2, 17, 6, 21], [3, 20, 11, 1, 10, 14, 19]];
    paint::gradient(painter, rect, Color32::from_rgb(0x4B, 0x32, 0x9C), Color32::from_rgb(0x23, 0x1A, 0x5C));
    paint::glow(painter, rect.center(), rect.height() * 0.8, theme::VIOLET.gamma_multiply(0.45));
    let side = (rect.height() / 2.9).min(rect.width() / 3.6).round();
    let cell = |x: usize, y: usize| {
        Rect::from_center_size(
            rect.center() + vec2(x as f32 - 3.0, y as f32 - 0.05) * side,
            Vec2::splat(side),
        )
    };
    for (y, row) in FACES.iter().enumerate() {
        tile::paint_all(painter, row.iter().enumerate().map(|(x, &face)| Tile::new(face, cell(x, y))));
    }
    let [left, right] = [cell(2, 0), cell(4, 0)];
    let up = vec2(0.0, -0.36 * side);
    let path = [left.center_top(), left.center_top() + up, right.center_top() + up, right.center_top()];
    tile::paint_path(painter, &path, side, 1.0);
    [left, right].into_iter().for_each(|cell| tile::paint_frame(painter, cell, tile::PICK_RED));
}

//! Minesweeper: its words, its cover and its screen.

mod art;
mod board;
mod clicks;
mod face;
#[cfg(test)]
mod tests;

use egui::{Painter, Rect, Vec2, vec2};
use heroboard_shared::games::mines::{Cell, MinesView};

use self::art::Tiles;
use crate::game::{Game, Level, Pace, Param, Stat};
use crate::language::Text;
use crate::{race, theme};

pub(super) static GAME: Game = Game {
    id: "mines",
    title: Text("Minesweeper", "扫雷"),
    tagline: Text("Read the numbers, beat the clock", "看数字，避地雷，比速度"),
    accent: theme::GREEN,
    pace: Pace::Puzzle,
    levels: &[
        Level { id: "beginner", name: Text("Beginner", "初级"), detail: BEGINNER },
        Level { id: "intermediate", name: Text("Intermediate", "中级"), detail: INTERMEDIATE },
        Level { id: "expert", name: Text("Expert", "高级"), detail: EXPERT },
        Level { id: "beginner-noguess", name: Text("Beginner, no guess", "初级无猜"), detail: BEGINNER },
        Level {
            id: "intermediate-noguess",
            name: Text("Intermediate, no guess", "中级无猜"),
            detail: INTERMEDIATE,
        },
        Level { id: "expert-noguess", name: Text("Expert, no guess", "高级无猜"), detail: EXPERT },
        Level {
            id: "wide", name: Text("Wide", "宽版"), detail: Text("25×16, 50 mines", "25×16，50 颗雷")
        },
    ],
    how_to_play: &[
        Text(
            "Open every cell that has no mine. A number counts the mines in the eight cells around it. Your \
             first click is always safe, and starts the clock.",
            "翻开所有没有雷的格子。数字表示周围八格里有几颗雷。第一下一定安全，并从此开始计时。",
        ),
        Text(
            "Left click opens, and right click flags. Once a number has all its flags, click it to open the \
             rest around it. The middle button, or both buttons, do the same.",
            "左键翻开，右键插旗。数字周围的旗插够后，点击它即可翻开周围其余的格子；中键或左右键同按也可以。",
        ),
        Text(
            "On a touch screen, tap to open and hold to flag; the flag button swaps the two. Pinch to zoom. \
             With keys, the arrows move, {fire} opens and {bomb} flags.",
            "触屏上轻点翻开，长按插旗，旗帜按钮可对调两者；双指缩放。键盘上用方向键移动，{fire}翻开，{bomb} 插旗。",
        ),
        Text(
            "A no-guess board can be finished by logic alone: begin at the marked cell. The face, or \
             {restart}, deals again.",
            "无猜棋盘只靠推理就能完成，请从标记的格子开始。点笑脸或按 {restart} 重新开局。",
        ),
        Text(
            "3BV is the fewest clicks that clear a board without flags, so 3BV/s compares your speed on easy \
             and hard boards.",
            "3BV 是不插旗扫完一局所需的最少点击数，所以 3BV/s 可以比较难易不同的棋盘上的速度。",
        ),
    ],
    coop: None,
    versus: Some(Text(
        "Race on the same no-guess board; a mine freezes you for 10 seconds.",
        "在同一张无猜棋盘上竞速，踩雷会被冻结 10 秒。",
    )),
    stats: &[
        Stat { id: "three_bv", name: Text("3BV", "3BV") },
        Stat { id: "three_bv_per_s", name: Text("3BV/s", "3BV/s") },
        Stat { id: "clicks", name: Text("Clicks", "点击数") },
    ],
    custom: &[
        Param { id: "width", name: Text("Width", "宽"), min: 4, max: |_| 100, start: 20 },
        Param { id: "height", name: Text("Height", "高"), min: 4, max: |_| 100, start: 20 },
        Param { id: "mines", name: Text("Mines", "雷数"), min: 1, max: most_mines, start: 70 },
    ],
    cover,
    screen: race::screen::<board::Minefield>,
};

const BEGINNER: Text = Text("9×9, 10 mines", "9×9，10 颗雷");
const INTERMEDIATE: Text = Text("16×16, 40 mines", "16×16，40 颗雷");
const EXPERT: Text = Text("30×16, 99 mines", "30×16，99 颗雷");

/// As many as leave the first click its 3×3 opening, up to what a slider can still pick from.
fn most_mines(sides: &[u32]) -> u32 {
    sides.iter().product::<u32>().saturating_sub(9).min(999)
}

/// Part of a game, with the face in its opening.
fn cover(painter: &Painter, rect: Rect) {
    /// `F` and `*` are mines, and `0` is any open cell.
    const ROWS: [&str; 5] = ["##*F0000F*#", "#*000000#*#", "##F00000F##", "*#0000000#*", "##*F000F*##"];
    let (size, cells) = MinesView { cells: ROWS.map(String::from).into(), ..MinesView::default() }.grid();
    let side = (rect.height() / size.height as f32).ceil();
    let corner = (rect.center() - vec2(size.width as f32, size.height as f32) * side / 2.0).round();
    let mut tiles = Tiles::new(painter, side);
    for (index, cell) in cells.iter().enumerate() {
        let mines = size.around(index).filter(|near| matches!(cells[*near], Cell::Flag | Cell::Mine)).count();
        let cell = match cell {
            Cell::Open(_) => Cell::Open(mines as u8),
            Cell::Flag => Cell::Flag,
            _ => Cell::Hidden,
        };
        let [x, y] = size.position(index);
        let square = Rect::from_min_size(corner + vec2(x as f32, y as f32) * side, Vec2::splat(side));
        tiles.ground(square, cell, (x + y) % 2 == 1);
        tiles.figure(square, cell, 1.0);
    }
    tiles.finish();
    face::paint(painter, rect.center(), side * 0.72, face::Mood::Cool);
}

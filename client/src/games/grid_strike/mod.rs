//! Grid Strike: its words, and its screen.

mod art;
mod canvas;
mod cover;
mod events;
mod field;
mod hud;
mod layout;
mod reactions;
mod screen;
#[cfg(test)]
mod tests;
mod warnings;

use crate::game::{Game, Level, Pace, Stat};
use crate::language::Text;
use crate::{flight, theme};

pub(super) static GAME: Game = Game {
    id: "grid-strike",
    title: Text("Grid Strike", "飞机游戏"),
    tagline: Text("Line them up. Let none break through.", "瞄成一线，一架也别放过"),
    accent: theme::CYAN,
    pace: Pace::Shooter,
    levels: &[Level {
        id: "normal",
        name: Text("Normal", "普通"),
        detail: Text("15×12, 5 lives", "15×12，5 条命"),
    }],
    how_to_play: &[
        Text(
            "The arrow keys move one cell a tap, and {fire} fires. On a touch screen, drag anywhere: the ship fires by itself.",
            "方向键每按一下移动一格，按 {fire} 开火。触屏上在任意位置拖动即可，战机会自动开火。",
        ),
        Text(
            "Your beam destroys every plane and bullet in its line. Several planes with one shot are worth more.",
            "光束会摧毁直线上所有的敌机和子弹。一次击落多架，得分更高。",
        ),
        Text(
            "Every 2 seconds, each plane fires three bullets. A plane that lives too long flashes, then breaks through. A hit or a breakthrough costs a life.",
            "每隔 2 秒，每架敌机射出三颗子弹。存活太久的敌机会先闪烁，再突破防线。被击中或被突破都会损失一条命。",
        ),
        Text(
            "Stars add fire. The first turns your beam into two diagonals, and the second gives you all three. From the seventh on, each adds a life.",
            "星星可以提升火力：第一颗把光束变成两道斜线，第二颗变成三道。从第七颗起，每颗再加一条命。",
        ),
    ],
    coop: Some(Text(
        "Two ships hold one field against larger waves, for one score.",
        "两架战机共守一片战场，敌机更多，得分合计。",
    )),
    versus: Some(Text(
        "Your kills block incoming raiders, then send some to your rival. Last ship flying wins; best of three.",
        "击落敌机先抵消来袭的突袭机，再向对手发起突袭。坚持到最后者胜，三局两胜。",
    )),
    stats: &[
        Stat { id: "stage", name: Text("Stage", "关卡") },
        Stat { id: "kills", name: Text("Planes", "击落") },
        Stat { id: "best_shot", name: Text("Best shot", "单发最多") },
        Stat { id: "breakthroughs", name: Text("Got through", "被突破") },
    ],
    custom: &[],
    cover: cover::paint,
    screen: |_| flight::screen(screen::GridScreen::default()),
};

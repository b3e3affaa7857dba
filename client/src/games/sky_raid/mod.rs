//! Sky Raid on screen: its entry in the menus, and the painter that puts a frame together.

mod art;
mod banners;
mod cover;
mod effects;
mod field;
mod hud;
mod interpolate;
mod render;
mod scenery;
mod sounds;
#[cfg(test)]
mod tests;

use egui::{Rect, Stroke, StrokeKind, Ui};
use heroboard_shared::Seat;
use heroboard_shared::games::sky_raid::{Sky, Style};

use self::effects::SkyEffects;
use self::hud::Layout;
use self::render::Renderer;
use self::scenery::Coast;
use crate::flight::{self, FieldViewport, Scene, Shooter, Steering};
use crate::game::{Game, Level, Pace, PlayContext, Stat};
use crate::language::Text;
use crate::{theme, widgets};

pub(super) static GAME: Game = Game {
    id: "sky-raid",
    title: Text("Sky Raid", "飞机大战"),
    tagline: Text("Fly close, chain kills, down the boss", "贴身连击，击落首领"),
    accent: theme::ORANGE,
    pace: Pace::Shooter,
    levels: &[
        Level {
            id: "arcade",
            name: Text("Arcade", "街机"),
            detail: Text("Bosses, pick-ups, chains", "首领、道具、连击"),
        },
        Level {
            id: "classic",
            name: Text("Classic", "经典"),
            detail: Text("Let no plane slip past", "别让敌机溜过去"),
        },
        Level { id: "normal", name: Text("Duel", "对决"), detail: Text("Best of three", "三局两胜") },
    ],
    how_to_play: &[
        Text(
            "Fly with the arrow keys or WASD, and hold {fire} to fire. Or drag anywhere: the ship follows, and \
             fires by itself.",
            "用方向键或 WASD 飞行，按住 {fire} 开火。也可以在任意位置拖动：战机会跟着移动并自动开火。",
        ),
        Text(
            "Only the small gold square in the middle of your ship can be hit. Keep it away from planes and from \
             glowing pink bullets.",
            "只有战机中央的金色小方块会被击中。别让它碰到敌机和发光的粉色子弹。",
        ),
        Text(
            "Arcade: quick kills and grazed bullets build a chain that multiplies your points, up to 8 times. A \
             kill from close by counts double. Wipe out a whole formation, and it drops a pick-up.",
            "街机：连续击落敌机、擦过子弹可以累积连击，得分最高 8 倍。贴身击落得分翻倍。全歼一个编队会掉落道具。",
        ),
        Text(
            "{bomb} drops a bomb, which clears every bullet but ends your chain.",
            "按 {bomb} 投放炸弹，可清除所有子弹，但连击会中断。",
        ),
        Text(
            "Classic: the closer you are to a plane, the more it is worth. Every tenth that slips past costs a life.",
            "经典：每溜过十架敌机就损失一条命。离敌机越近，得分越高。",
        ),
    ],
    coop: Some(Text("One sky and one score, with three lives each.", "同一片天空，共享得分，每人三条命。")),
    versus: Some(Text(
        "Face to face: three hits win a round. Fire in bursts, or your gun jams.",
        "面对面对决：命中三次赢一局。要点射，否则机枪会过热。",
    )),
    stats: &[
        Stat { id: "stage", name: Text("Stage", "关卡") },
        Stat { id: "hits", name: Text("Hits", "命中") },
        Stat { id: "kills", name: Text("Planes", "击落") },
        Stat { id: "best_chain", name: Text("Best chain", "最高连击") },
        Stat { id: "slipped", name: Text("Slipped past", "漏过") },
    ],
    custom: &[],
    cover: cover::paint,
    screen: |_| flight::screen(SkyRaid::default()),
};

#[derive(Default)]
struct SkyRaid {
    effects: SkyEffects,
}

impl Shooter for SkyRaid {
    type View = Sky;

    const STEERING: Steering = Steering::Free { pixels_per_tick: 5.0 };

    fn paint(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        scene: &Scene<Sky>,
        play: &mut PlayContext,
    ) -> FieldViewport {
        let (sky, layout) = (&*scene.view, Layout::of(rect));
        let viewport = layout.viewport.turned(scene.seat.is_some_and(|seat| sky.facing(seat) > 0));
        let shaken = self.effects.layer.begin(viewport, play);
        let shots = interpolate::shots(scene);
        self.effects.follow(scene, &shots, play);

        let coast = match sky.style {
            Style::Classic => 1.0,
            Style::Duel => 3.0,
            Style::Arcade => self.effects.stage_shown(scene),
        };
        let (coast, painter) = (Coast::of_stage(coast), viewport.clip(ui.painter()));
        coast.paint_surround(ui.painter(), rect);
        coast.paint(&painter, viewport, if play.settings.reduced_motion { 0.0 } else { scene.tick });
        let renderer = Renderer { painter: &painter, viewport: shaken, scene, effects: &self.effects, play };
        renderer.paint(&shots);
        banners::paint(&painter, viewport, scene, &self.effects, play);
        ui.painter().rect_stroke(viewport.rect, 0.0, Stroke::new(1.5, theme::OUTLINE), StrokeKind::Outside);
        hud::paint(ui, &layout, scene, play);

        widgets::describe(ui, viewport.rect, "field", || {
            let ship = sky.ships.get(scene.seat.unwrap_or_default().index()).copied().unwrap_or_default();
            let [x, y] = ship.centre().pixels();
            format!("tick {} x {x} y {y} score {}", scene.view_tick, ship.score)
        });
        viewport
    }

    fn bombs(sky: &Sky, seat: Seat) -> u32 {
        sky.ships.get(seat.index()).filter(|ship| ship.lives > 0).map_or(0, |ship| ship.bombs.into())
    }
}

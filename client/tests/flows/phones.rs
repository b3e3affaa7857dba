//! On the smallest phones, upright and sideways, every screen's main action and its clock are in view.

use egui::{Key, Rect, Vec2, vec2};
use heroboard_client::game::{Game, Pace};
use heroboard_client::games::GAMES;
use heroboard_client::language::Language;
use heroboard_tests::{PATIENCE, TestServer};

use crate::player::{DESKTOP, Player, first, slow_server};

const PHONES: [Vec2; 3] = [vec2(320.0, 568.0), vec2(640.0, 320.0), vec2(844.0, 340.0)];

/// The wording is spelled out, so that these flows also notice a text under the wrong key.
fn worded(english: &'static str, chinese: &'static str) -> &'static str {
    if Language::current().tag() == "zh" { chinese } else { english }
}

fn place(player: &Player, name: &str) -> Option<Rect> {
    let exact = player.nodes().rfind(|(found, _)| found == name);
    exact.or_else(|| player.nodes().find(|(found, _)| found.contains(name))).map(|(_, node)| node.rect())
}

/// Checks that each of `names` is whole on each phone's screen, with nothing scrolled, and clear of the others.
#[track_caller]
fn in_view(player: &mut Player, names: &[&str]) {
    names.iter().for_each(|name| player.see(name));
    for size in PHONES {
        player.harness.set_size(size);
        // Panels slide, and cards find their size, within these.
        player.harness.run_steps(6);
        let mut places: Vec<Rect> = Vec::new();
        for name in names {
            let rect = place(player, name).unwrap_or_else(|| panic!("no {name} at {size}"));
            let shown = player.harness.ctx.viewport(|viewport| {
                let widgets = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
                let same = widgets.filter(|widget| widget.rect == rect);
                same.fold(Rect::from_min_size(egui::Pos2::ZERO, size), |shown, it| {
                    shown.intersect(it.interact_rect)
                })
            });
            assert!(
                shown.expand(1.0).contains_rect(rect),
                "at {size}, {name} is at {rect}, and only {shown} shows"
            );
            assert!(
                !places.iter().any(|other| other.intersects(rect.shrink(1.0))),
                "at {size}, {name} overlaps"
            );
            places.push(rect);
        }
    }
    player.harness.set_size(DESKTOP);
    player.harness.run_steps(2);
}

fn modes(player: &mut Player, game: &Game) {
    player.click(&worded("{} modes", "{}模式").replace("{}", game.title.get()));
}

fn menus(language: &str) {
    let server = slow_server();
    let mut ann = Player::speaking(language, server.url());
    let (board, join) = (worded("Hero board", "英雄榜"), worded("Join or watch", "加入或观战"));
    in_view(&mut ann, &[&worded("Play {}", "玩{}").replace("{}", GAMES[0].title.get()), board, join]);
    let back = worded("Back", "返回");
    for (page, action) in [
        (board, worded("Find me", "找到我")),
        (join, worded("Join", "加入")),
        (worded("Settings", "设置"), "English"),
    ] {
        ann.click(page);
        in_view(&mut ann, &[action, back]);
        ann.click(back);
    }
    ann.harness.set_size(PHONES[0]);
    ann.click(worded("Account", "账号"));
    in_view(&mut ann, &[worded("Rename", "改名")]);
    ann.click(worded("Sign in", "登录"));
    in_view(&mut ann, &[worded("Continue", "继续")]);
    ann.click(worded("Close", "关闭"));
    ann.click(back);
    for game in GAMES {
        modes(&mut ann, game);
        if !game.custom.is_empty() {
            ann.click(worded("Custom", "自定义"));
        }
        in_view(&mut ann, &[worded("Play", "开始")]);
        ann.click(worded("Versus", "对战"));
        in_view(&mut ann, &[worded("Invite a friend", "邀请好友")]);
        ann.click(back);
    }
}

fn quick_match(language: &str) {
    let server = slow_server();
    let [mut ann, mut bo] = [(); 2].map(|()| Player::speaking(language, server.url()));
    let queue = |player: &mut Player| {
        modes(player, first(Pace::Puzzle));
        player.click(worded("Versus", "对战"));
        player.click(worded("Quick match (rated)", "快速匹配（计积分）"));
    };
    queue(&mut ann);
    ann.see(worded("Nobody yet", "暂时没有人"));
    in_view(&mut ann, &[":", worded("Play with a bot", "与电脑玩"), worded("Cancel", "取消")]);
    queue(&mut bo);
    bo.room("waiting");
    let ready = worded("Ready", "准备");
    in_view(&mut ann, &[worded("Get ready within", "秒内准备"), ready]);
    crate::rooms::start(&mut ann, &mut bo, ready);
    in_view(&mut ann, &[worded("Time", "用时"), "board"]);

    ann.click(worded("How to play", "玩法"));
    in_view(&mut ann, &[worded("Got it", "知道了")]);
    ann.press(Key::Enter);
    ann.press(Key::Escape);
    let give_up = worded("Give up, but stay", "认输，留在房间");
    in_view(&mut ann, &[worded("Keep playing", "继续游戏"), worded("Leave the room", "离开房间"), give_up]);
    ann.click(give_up);
    in_view(
        &mut bo,
        &[worded("Victory!", "胜利！"), "+", "score 0", "score 1", worded("Rematch", "再战一局")],
    );
    bo.click(worded("Other game", "换个游戏"));
    in_view(&mut bo, &[worded("Play this", "就玩这个")]);
    ann.click(worded("Replay", "看回放"));
    in_view(&mut ann, &[worded("Position", "进度"), " / "]);
}

fn run_with_a_friend(language: &str) {
    let server = TestServer::with(|config| config.limits.pause = PATIENCE);
    let mut ann = Player::speaking(language, server.url());
    modes(&mut ann, first(Pace::Shooter));
    ann.click(worded("Co-op", "合作"));
    ann.click(worded("Invite a friend", "邀请好友"));
    in_view(&mut ann, &[worded("Copy link", "复制链接")]);
    let mut bo = Player::speaking(language, &ann.value(worded("QR code", "二维码"), |_| true));
    bo.room("waiting");
    ann.see_no(worded("Free seat", "空位"));
    in_view(&mut ann, &[worded("Ready", "准备")]);
    crate::rooms::start(&mut ann, &mut bo, worded("Ready", "准备"));
    ann.earn_points();
    ann.press(Key::F3);
    let (resume, end, yes) =
        (worded("Resume", "继续"), worded("End the run", "结束本局"), worded("Yes, end it", "确定结束"));
    in_view(&mut ann, &[worded("It goes on when", "秒后自动继续"), resume, end]);
    bo.click(end);
    bo.click(yes);
    in_view(&mut ann, &[worded("You fly on alone", "你将独自继续"), resume, end]);
    ann.click(end);
    ann.click(yes);
    let (record, rank) = (worded("New record!", "新纪录！"), worded("All time best", "总榜新高"));
    in_view(
        &mut ann,
        &[
            record,
            rank,
            worded("Your name", "你的名字"),
            worded("Sign", "签名"),
            worded("Rematch", "再战一局"),
        ],
    );

    ann.click(worded("Rematch", "再战一局"));
    bo.click(worded("Accept the rematch", "接受再战"));
    ann.room("playing");
    drop(bo);
    in_view(&mut ann, &[worded("The match waits", "对局将再等待"), resume, end]);
}

#[test]
fn menus_fit_in_both_languages() {
    ["en", "zh"].into_iter().for_each(menus);
}

#[test]
fn a_quick_match_fits_in_both_languages() {
    ["en", "zh"].into_iter().for_each(quick_match);
}

#[test]
fn a_run_and_its_record_fit_in_both_languages() {
    ["en", "zh"].into_iter().for_each(run_with_a_friend);
}

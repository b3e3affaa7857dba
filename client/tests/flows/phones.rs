//! On the smallest phones, upright and sideways, every screen's main action and its clock are in view.

use egui::{Key, Rect, Vec2, vec2};
use heroboard_client::games::{GAMES, Game, Pace};
use heroboard_client::language::tr;
use heroboard_client::trf;
use heroboard_tests::{PATIENCE, TestServer};

use crate::player::{DESKTOP, Player, first, slow_server};

const PHONES: [Vec2; 3] = [vec2(320.0, 568.0), vec2(640.0, 320.0), vec2(844.0, 340.0)];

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
    player.click(&trf!("{} modes", "{}模式", game.title.get()));
}

fn menus(language: &str) {
    let server = slow_server();
    let mut ann = Player::speaking(language, server.url());
    let (board, join) = (tr("Hero board", "英雄榜"), tr("Join or watch", "加入或观战"));
    in_view(&mut ann, &[&trf!("Play {}", "玩{}", GAMES[0].title.get()), board, join]);
    let back = tr("Back", "返回");
    for (page, action) in
        [(board, tr("Find me", "找到我")), (join, tr("Join", "加入")), (tr("Settings", "设置"), "English")]
    {
        ann.click(page);
        in_view(&mut ann, &[action, back]);
        ann.click(back);
    }
    ann.harness.set_size(PHONES[0]);
    ann.click(tr("Account", "账号"));
    in_view(&mut ann, &[tr("Rename", "改名")]);
    ann.click(tr("Sign in", "登录"));
    in_view(&mut ann, &[tr("Continue", "继续")]);
    ann.click(tr("Close", "关闭"));
    ann.click(back);
    for game in GAMES {
        modes(&mut ann, game);
        if !game.custom.is_empty() {
            ann.click(tr("Custom", "自定义"));
        }
        in_view(&mut ann, &[tr("Play", "开始")]);
        ann.click(tr("Versus", "对战"));
        in_view(&mut ann, &[tr("Invite a friend", "邀请好友")]);
        ann.click(back);
    }
}

fn quick_match(language: &str) {
    let server = slow_server();
    let [mut ann, mut bo] = [(); 2].map(|()| Player::speaking(language, server.url()));
    let queue = |player: &mut Player| {
        modes(player, first(Pace::Puzzle));
        player.click(tr("Versus", "对战"));
        player.click(tr("Quick match (rated)", "快速匹配（计积分）"));
    };
    queue(&mut ann);
    ann.see(tr("Nobody yet", "暂时没有人"));
    in_view(&mut ann, &[":", tr("Play with a bot", "与电脑玩"), tr("Cancel", "取消")]);
    queue(&mut bo);
    bo.room("waiting");
    let ready = tr("Ready", "准备");
    in_view(&mut ann, &[tr("Get ready within", "秒内准备"), ready]);
    crate::rooms::start(&mut ann, &mut bo, ready);
    in_view(&mut ann, &[tr("Time", "用时"), "board"]);

    ann.click(tr("How to play", "玩法"));
    in_view(&mut ann, &[tr("Got it", "知道了")]);
    ann.press(Key::Enter);
    ann.press(Key::Escape);
    let give_up = tr("Give up, but stay", "认输，留在房间");
    in_view(&mut ann, &[tr("Keep playing", "继续游戏"), tr("Leave the room", "离开房间"), give_up]);
    ann.click(give_up);
    in_view(&mut bo, &[tr("Victory!", "胜利！"), "+", "score 0", "score 1", tr("Rematch", "再战一局")]);
    bo.click(tr("Other game", "换个游戏"));
    in_view(&mut bo, &[tr("Play this", "就玩这个")]);
    ann.click(tr("Replay", "看回放"));
    in_view(&mut ann, &[tr("Position", "进度"), " / "]);
}

fn run_with_a_friend(language: &str) {
    let server = TestServer::with(|config| config.limits.pause = PATIENCE);
    let mut ann = Player::speaking(language, server.url());
    modes(&mut ann, first(Pace::Shooter));
    ann.click(tr("Co-op", "合作"));
    ann.click(tr("Invite a friend", "邀请好友"));
    in_view(&mut ann, &[tr("Copy link", "复制链接")]);
    let mut bo = Player::speaking(language, &ann.value(tr("QR code", "二维码"), |_| true));
    bo.room("waiting");
    ann.see_no(tr("Free seat", "空位"));
    in_view(&mut ann, &[tr("Ready", "准备")]);
    crate::rooms::start(&mut ann, &mut bo, tr("Ready", "准备"));
    ann.earn_points();
    ann.press(Key::F3);
    let (resume, end, yes) =
        (tr("Resume", "继续"), tr("End the run", "结束本局"), tr("Yes, end it", "确定结束"));
    in_view(&mut ann, &[tr("It goes on when", "秒后自动继续"), resume, end]);
    bo.click(end);
    bo.click(yes);
    in_view(&mut ann, &[tr("You fly on alone", "你将独自继续"), resume, end]);
    ann.click(end);
    ann.click(yes);
    let (record, rank) = (tr("New record!", "新纪录！"), tr("All time best", "总榜新高"));
    in_view(
        &mut ann,
        &[record, rank, tr("Your name", "你的名字"), tr("Sign", "签名"), tr("Rematch", "再战一局")],
    );

    ann.click(tr("Rematch", "再战一局"));
    bo.click(tr("Accept the rematch", "接受再战"));
    ann.room("playing");
    drop(bo);
    in_view(&mut ann, &[tr("The match waits", "对局将再等待"), resume, end]);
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

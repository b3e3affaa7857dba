//! In a language that is 40% longer than English, no text on a small phone is cut off or leaves the screen.
//! On the same walk, all text has enough contrast, and every control has a name for a screen reader.

use egui::{Align2, Color32, Event, FontId, Key, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use heroboard_client::game::{Game, Pace};
use heroboard_client::games::GAMES;
use heroboard_client::language::tr;
use heroboard_client::paint;
use heroboard_tests::{PATIENCE, TestServer, daily};
use serde_json::json;

use crate::cases::{self, DUEL_BOARD, file_of, guests, wait};
use crate::player::{DESKTOP, Player, first, slow_server};
use crate::{contrast, legibility, meeting, parties};

const PSEUDO: &str = "en-XA";
const UPRIGHT: egui::Vec2 = vec2(320.0, 568.0);
const SIDEWAYS: egui::Vec2 = vec2(640.0, 320.0);

/// Counts and prints the faults of a whole walk, so that one run shows them all.
#[derive(Default)]
struct Inspector(usize);

impl Inspector {
    /// Waits for a text or a name that contains `landmark`, and reads the screen on a phone held both ways.
    fn read(&mut self, player: &mut Player, landmark: &str) {
        player.until(landmark, |player| {
            (player.sees(landmark) || legibility::is_painted(&player.harness, landmark)).then_some(())
        });
        let size_before = player.harness.ctx.content_rect().size();
        for size in [UPRIGHT, SIDEWAYS] {
            player.harness.set_size(size);
            for fault in legibility::faults(&mut player.harness) {
                // What has no accents is a player's name or an address, and may be cut short.
                if fault.text.contains(|letter| ('À'..='ÿ').contains(&letter) && letter != '×') {
                    println!("at {size}, by {landmark}: \"{}\" is {}", fault.text, fault.why);
                    self.0 += 1;
                }
            }
        }
        player.harness.set_size(size_before);
        player.harness.run_steps(2);
        for fault in contrast::faults(&mut player.harness) {
            println!("by {landmark}: \"{}\" is {}", fault.text, fault.why);
            self.0 += 1;
        }
        for control in player.harness.query_all_by(|node| egui::accessibility::is_input(node.role())) {
            let control = control.accesskit_node();
            if control.label().is_none_or(|name| !name.contains(char::is_alphanumeric)) {
                println!("by {landmark}: a {:?} at {:?} has no name", control.role(), control.bounding_box());
                self.0 += 1;
            }
        }
    }

    fn visit(&mut self, player: &mut Player, button: &str, landmark: &str) {
        player.click(button);
        self.read(player, landmark);
    }

    #[track_caller]
    fn finish(self) {
        assert!(self.0 == 0, "{} texts cannot be read", self.0);
    }
}

fn modes(player: &mut Player, game: &Game) {
    player.click(&tr!("home-modes-of-game", title = game.title.get()));
}

/// From here on, the client shows what it has for fingers.
fn touch(player: &mut Player) {
    for phase in [TouchPhase::Start, TouchPhase::Cancel] {
        let (device_id, id) = (TouchDeviceId(0), TouchId(0));
        player.harness.event(Event::Touch { device_id, id, phase, pos: pos2(1.0, 1.0), force: None });
        player.harness.step();
    }
}

#[test]
fn an_apps_board_and_its_moderation_fit() {
    let ((server, _, mo), mut inspector) = (crate::apps::arcade(3), Inspector::default());
    let mo = &mut Player::known_and_speaking(PSEUDO, &mo, &server, "/boards/app.snake.high");
    inspector.read(mo, tr!("board-reported"));
    inspector.visit(mo, "1. Cheat: ", tr!("act-rename"));
    inspector.visit(mo, tr!("act-remove"), tr!("act-remove-yes"));
    inspector.finish();
}

#[test]
fn a_private_arcades_door_name_and_note_fit() {
    let (server, mut inspector) = (crate::private::arcade(), Inspector::default());
    let ann = &mut Player::speaking(PSEUDO, server.url());
    ann.fill(tr!("arrival-key"), "open barley");
    inspector.visit(ann, tr!("arrival-come-in"), tr!("arrival-wrong-key"));
    ann.fill(tr!("arrival-key"), "open sesame");
    inspector.visit(ann, tr!("arrival-come-in"), "The third floor");
    inspector.visit(ann, "The third ", tr!("about-private"));
    inspector.finish();
}

#[test]
fn the_menus_fit() {
    let (server, mut inspector) = (slow_server(), Inspector::default());
    let ann = &mut Player::speaking(PSEUDO, server.url());
    let back = tr!("list-back");
    inspector.read(ann, tr!("home-join-or-watch"));
    for (page, landmark) in [
        (tr!("home-hero-board"), tr!("board-no-heroes-yet")),
        (tr!("home-join-or-watch"), tr!("rooms-none")),
        (tr!("home-settings"), tr!("settings-reset-keys")),
    ] {
        inspector.visit(ann, page, landmark);
        ann.click(back);
    }
    for game in GAMES {
        modes(ann, game);
        inspector.read(ann, tr!("setup-play"));
        if !game.custom.is_empty() {
            inspector.visit(ann, tr!("setup-custom"), tr!("setup-custom-unranked"));
        }
        inspector.visit(ann, tr!("mode-versus"), tr!("setup-quick-match-rated"));
        ann.click(back);
    }
    ann.harness.set_size(UPRIGHT);
    ann.click(tr!("home-hero-board"));
    inspector.visit(ann, tr!("board-change"), tr!("board-choose-a-board"));
    ann.press(Key::Escape);
    ann.click(back);
    ann.click(tr!("home-account"));
    ann.harness.set_size(DESKTOP);
    inspector.read(ann, tr!("account-rename"));
    for (dialog, landmark) in [
        (tr!("account-sign-in"), tr!("account-continue")),
        (tr!("account-add-a-password"), tr!("account-save-password")),
        (tr!("account-delete-this-player"), tr!("account-delete-for-good")),
    ] {
        inspector.visit(ann, dialog, landmark);
        ann.click(tr!("dialog-close"));
    }
    inspector.visit(ann, tr!("account-records"), tr!("profile-no-matches-yet"));
    for (path, landmark) in
        [("/join/K7MX3P", tr!("error-no-room")), ("/players/nobody", tr!("list-no-such-player"))]
    {
        inspector.read(&mut ann.launch_again(Some(&format!("{}{path}", server.url()))), landmark);
    }
    inspector.finish();
}

#[test]
fn two_at_one_device_and_another_device_fit() {
    let (server, mut inspector) = (slow_server(), Inspector::default());
    let ann = &mut Player::speaking(PSEUDO, &format!("{}/two/grid-strike", server.url()));
    inspector.read(ann, tr!("pair-name"));
    inspector.visit(ann, tr!("pair-forget"), tr!("pair-forget-now"));
    ann.click(tr!("dialog-close"));
    inspector.visit(ann, tr!("setup-play"), "second ship");
    let ann = &mut ann.launch_again(Some(&format!("{}/transfer", server.url())));
    inspector.visit(ann, tr!("transfer-show"), tr!("transfer-copy"));
    let link = ann.value(tr!("lobby-qr-code"), |_| true);
    inspector.read(&mut ann.launch_again(Some(&link)), tr!("transfer-linked"));
    inspector.finish();
}

#[test]
fn the_lobby_challenges_and_tournaments_fit() {
    let (server, mut inspector) = (slow_server(), Inspector::default());
    let [ann, bo] = guests(&server, ["Ann", "Bo"]);
    wait(server.rated_win(&ann, &bo));
    let cup = wait(server.tournament(&ann, 3600));
    let [hers, his] = &mut [&ann, &bo]
        .map(|guest| Player::known_and_speaking(PSEUDO, guest, &server, &format!("/t/{}", cup.id)));
    let at = |hers: &Player, path: &str| hers.launch_again(Some(&format!("{}{path}", server.url())));
    inspector.read(hers, tr!("tournament-join"));
    inspector.visit(hers, tr!("tournament-join"), tr!("tournament-looking"));
    his.click(tr!("tournament-join"));
    crate::rooms::start(his, hers, tr!("lobby-ready"));
    // On a screen of the usual test size, it would begin by zooming in.
    let wall = &mut at(hers, &format!("/tv?t={}", cup.id));
    wall.harness.set_size(UPRIGHT);
    inspector.read(wall, "field");
    inspector.read(&mut at(hers, "/lobby"), tr!("rooms-watch"));
    his.click(tr!("room-leave"));
    his.click(tr!("quit-give-up-but-stay"));
    inspector.read(his, tr!("tournament-next-rival"));
    inspector.visit(hers, tr!("tournament-take-a-break"), tr!("tournament-play-on"));
    wait(server.end_tournament(&cup));
    inspector.read(hers, "podium");
    for (path, landmark) in [
        ("/tv".to_owned(), tr!("tv-scan-to-play")),
        ("/tournaments".to_owned(), tr!("tournament-make")),
        (format!("/challenge/{}", bo.player.id), tr!("challenge-send")),
        (format!("/players/{}", bo.player.id), tr!("profile-rating-over-time")),
        (format!("/join/{}", meeting::challenge(&server, &ann, &bo).code), tr!("lobby-rated")),
    ] {
        inspector.read(&mut at(hers, &path), landmark);
    }
    inspector.read(&mut at(his, "/"), tr!("call-accept"));
    inspector.finish();
}

#[test]
fn the_daily_deal_and_ghosts_fit() {
    let mut server = TestServer::with(|config| config.limits.days_ahead = -1);
    let ([guest], mut inspector) = (guests(&server, ["Ann"]), Inspector::default());
    let (_, eve) = wait(server.play_alone(&guest, daily("grid-strike")));
    server.go_to_day(0);
    wait(server.play_alone(&guest, daily("grid-strike")));
    let ann = &mut Player::known_and_speaking(PSEUDO, &guest, &server, "/");
    inspector.read(ann, &tr!("daily-streak", days = 2));
    inspector.visit(ann, tr!("daily-open"), tr!("daily-share"));
    inspector.visit(ann, tr!("daily-board"), tr!("daily-sealed-note"));
    ann.click(tr!("list-back"));
    let end_the_run = |ann: &mut Player| {
        ann.room("playing");
        for button in [tr!("room-pause"), tr!("pause-end-the-run"), tr!("quit-end-run-answer")] {
            ann.click(button);
        }
    };
    ann.click(&tr!("daily-play", title = GAMES[1].title.get()));
    end_the_run(ann);
    inspector.read(ann, tr!("daily-other-deals"));

    let bo = &mut Player::speaking(PSEUDO, &format!("{}/beat/{}", server.url(), eve.match_id));
    inspector.read(bo, tr!("ghost-rules"));
    inspector.visit(bo, tr!("board-watch-the-replay"), tr!("replay-position"));
    bo.click(tr!("ghost-beat-this"));
    end_the_run(bo);
    inspector.read(bo, tr!("ghost-send-back"));
    inspector.finish();
}

#[test]
fn every_game_fits_alone_and_against_a_bot() {
    let (server, mut inspector) = (slow_server(), Inspector::default());
    for game in GAMES {
        let landmark = if game.pace == Pace::Shooter { "field" } else { "board" };
        let ann = &mut Player::speaking(PSEUDO, server.url());
        ann.click(&tr!("home-play-game", title = game.title.get()));
        ann.room("playing");
        inspector.read(ann, landmark);
        touch(ann);
        inspector.read(ann, landmark);
        inspector.visit(ann, tr!("room-how-to-play"), tr!("room-got-it"));

        let bo = &mut Player::speaking(PSEUDO, server.url());
        modes(bo, game);
        bo.click(tr!("mode-versus"));
        bo.click(tr!("setup-play-with-a-bot"));
        bo.room("playing");
        inspector.read(bo, landmark);
    }
    inspector.finish();
}

#[test]
fn a_quick_match_and_its_replay_fit() {
    let server = TestServer::with(|config| config.limits.no_show = PATIENCE);
    let mut inspector = Inspector::default();
    let [ann, bo] = &mut [(); 2].map(|()| Player::speaking(PSEUDO, server.url()));
    let queue = |player: &mut Player| {
        modes(player, first(Pace::Puzzle));
        player.click(tr!("mode-versus"));
        player.click(tr!("setup-quick-match-rated"));
    };
    queue(ann);
    inspector.read(ann, tr!("queue-nobody-yet"));
    queue(bo);
    bo.room("waiting");
    inspector.read(ann, tr!("lobby-ready"));
    crate::rooms::start(ann, bo, tr!("lobby-ready"));
    ann.press(Key::Escape);
    inspector.read(ann, tr!("quit-keep-playing"));
    ann.click(tr!("quit-give-up-but-stay"));
    inspector.read(bo, tr!("result-victory"));
    inspector.visit(bo, tr!("result-other-game"), tr!("room-play-this"));
    inspector.visit(ann, tr!("result-replay"), tr!("replay-position"));
    inspector.finish();
}

#[test]
fn a_run_with_a_friend_and_its_record_fit() {
    let server = TestServer::with(|config| config.limits.pause = PATIENCE);
    let (ann, mut inspector) = (&mut Player::speaking(PSEUDO, server.url()), Inspector::default());
    modes(ann, first(Pace::Shooter));
    inspector.visit(ann, tr!("mode-coop"), tr!("setup-invite-a-friend"));
    ann.click(tr!("setup-public"));
    inspector.visit(ann, tr!("setup-invite-a-friend"), tr!("list-copy-link"));
    let bo = &mut Player::speaking(PSEUDO, server.url());
    inspector.visit(bo, tr!("home-join-or-watch"), tr!("rooms-sit-down"));
    inspector.visit(bo, tr!("rooms-sit-down"), tr!("lobby-ready"));
    crate::rooms::start(ann, bo, tr!("lobby-ready"));
    ann.earn_points();
    ann.press(Key::F3);
    inspector.read(bo, tr!("pause-resume"));
    for player in [&mut *bo, &mut *ann] {
        inspector.visit(player, tr!("pause-end-the-run"), tr!("quit-end-run-answer"));
        player.click(tr!("quit-end-run-answer"));
    }
    inspector.read(ann, tr!("result-new-record"));
    inspector.visit(ann, tr!("result-hero-board"), tr!("board-watch-the-replay"));
    inspector.visit(ann, tr!("period-week"), tr!("board-earlier"));
    inspector.visit(ann, "1. ", tr!("profile-guest"));
    inspector.finish();
}

#[test]
fn a_party_of_32_fits() {
    let (server, mut inspector) = (slow_server(), Inspector::default());
    let [host] = guests(&server, ["Ann"]);
    let ann = &mut Player::known_and_speaking(PSEUDO, &host, &server, "/");
    inspector.visit(ann, tr!("home-host-a-party"), tr!("setup-open-a-party"));
    let room = parties::open(&server, &host, "grid-strike", json!({"show_boards": true}));
    let ann = &mut ann.launch_again(Some(&room.invite_url));
    inspector.read(ann, tr!("party-needs-two"));
    inspector.visit(ann, tr!("party-add-bots"), tr!("party-bots"));
    ann.click(tr!("dialog-close"));
    let mut crowd = parties::crowd(&server, &room, 31);
    let cy = &mut Player::speaking(PSEUDO, &format!("{}?watch", room.invite_url));
    inspector.read(cy, tr!("party-waiting-for-host"));
    for (game, landmark) in [("grid-strike", "field"), ("mines", "board")] {
        ann.click(&tr!("party-start", count = 32));
        for player in [&mut *ann, &mut *cy] {
            player.value("room", |room| room.ends_with(&format!("{game} party playing")));
            inspector.read(player, landmark);
        }
        inspector.visit(ann, tr!("emote-emotes"), tr!("emote-mute"));
        ann.press(Key::Escape);
        crowd.iter_mut().for_each(|socket| wait(socket.say("resign")));
        inspector.read(ann, "podium");
        inspector.visit(ann, tr!("party-the-evening"), tr!("party-points-rule"));
        ann.click(tr!("result-other-game"));
        ann.click(first(Pace::Puzzle).title.get());
        ann.click(tr!("room-play-this"));
    }
    inspector.read(ann, tr!("party-points-rule"));
    inspector.finish();
}

#[test]
fn the_moderators_screens_fit() {
    let (server, mut inspector) = (cases::reviewing_server(), Inspector::default());
    let ([ann, cy], mo) = (guests(&server, ["Ann", "Cy"]), wait(server.moderator("Mo")));
    cases::farm(&server, &cy);
    let id = cases::rated_win(&server, &cy, &ann).match_id;
    cases::report(&server, &ann, json!({"match_id": id, "reason": "never missed"}));
    wait(server.run_past(&cy, 0));

    let mo = &mut Player::known_and_speaking(PSEUDO, &mo, &server, "/");
    inspector.read(mo, &tr!("moderation-waiting", count = 3));
    inspector.visit(mo, tr!("home-moderate"), tr!("reports-flag"));
    let mut read_dialog = |mo: &mut Player, act: &str, yes: &str| {
        inspector.visit(mo, act, yes);
        mo.click(tr!("dialog-close"));
    };
    read_dialog(mo, tr!("act-approve"), tr!("act-approve-yes"));
    read_dialog(mo, tr!("act-void"), tr!("act-void-yes"));
    read_dialog(mo, tr!("act-dismiss"), tr!("act-dismiss-yes"));
    mo.click(&tr!("moderation-open-file", name = "Cy"));
    read_dialog(mo, tr!("act-rename"), tr!("act-rename-yes"));
    read_dialog(mo, tr!("act-lock"), tr!("act-lock-yes"));
    read_dialog(mo, tr!("act-delete"), tr!("act-delete-yes"));
    inspector.read(mo, tr!("file-in-review"));
    inspector.visit(mo, tr!("act-reset"), tr!("act-reset-yes"));
    inspector.visit(mo, tr!("act-reset-yes"), tr!("act-password-done"));
    mo.click(tr!("act-password-done"));
    mo.click(tr!("act-ban"));
    inspector.visit(mo, tr!("act-bar"), &tr!("act-bar-days", days = 30));
    inspector.visit(mo, tr!("act-ban-yes"), tr!("act-unbar"));
    inspector.visit(mo, tr!("file-log"), tr!("log-ban"));
    inspector.visit(mo, tr!("moderation-players"), tr!("search-hint"));
    mo.fill(tr!("search-name-or-id"), "Cy");
    inspector.visit(mo, tr!("search-find"), tr!("file-banned"));
    inspector.visit(mo, tr!("moderation-queue"), tr!("reports-none"));
    inspector.finish();
}

#[test]
fn reporting_and_what_comes_of_it_fit() {
    let (server, mut inspector) = (slow_server(), Inspector::default());
    let ([ann, bo, cy], mo) = (guests(&server, ["Ann", "Bo", "Cy"]), wait(server.moderator("Mo")));
    let id = cases::rated_win(&server, &cy, &ann).match_id;
    let open = |guest, path: &str| Player::known_and_speaking(PSEUDO, guest, &server, path);
    inspector.read(&mut open(&bo, DUEL_BOARD), tr!("board-rating-legend"));
    inspector.read(&mut open(&bo, &file_of(&cy)), tr!("moderation-only"));
    inspector.visit(&mut open(&bo, &format!("/replay/{id}")), tr!("report-report"), tr!("report-not-sure"));
    let profile = &mut open(&mo, &format!("/players/{}", cy.player.id));
    inspector.read(profile, tr!("profile-moderate"));
    inspector.visit(profile, tr!("report-report"), tr!("report-send"));

    cases::act(&server, &mo, &format!("players/{}/ban", cy.player.id), json!({"bar_days": 1}));
    cases::act(&server, &mo, &format!("players/{}/rename", ann.player.id), json!({"name": "Anna"}));
    inspector.read(&mut open(&ann, "/"), tr!("news-points-back"));
    inspector.read(&mut open(&cy, "/"), tr!("error-banned"));
    inspector.read(&mut Player::speaking(PSEUDO, server.url()), tr!("error-barred"));
    inspector.finish();
}

#[test]
fn text_that_cannot_be_read_is_found_and_text_that_scrolls_is_not() {
    let draw = |ui: &mut egui::Ui| {
        let (painter, font, white) = (ui.ctx().debug_painter(), FontId::proportional(16.0), Color32::WHITE);
        let at = |x, y| (pos2(x, y), Align2::LEFT_TOP);
        paint::text_within(&painter, at(100.0, 10.0), "whole", font.clone(), white, 100.0);
        paint::text_within(&painter, at(100.0, 40.0), "ends in dots", font.clone(), white, 30.0);
        paint::text_within(&painter, at(290.0, 70.0), "off the side", font.clone(), white, 200.0);
        paint::text_within(&painter, at(100.0, 560.0), "off the foot", font.clone(), white, 200.0);
        let window = painter.with_clip_rect(egui::Rect::from_min_size(pos2(100.0, 100.0), vec2(20.0, 30.0)));
        paint::text_within(&window, at(100.0, 100.0), "clipped", font, white, 200.0);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| ui.label("line\n".repeat(70) + "end"));
    };
    let faults = legibility::faults(&mut Harness::builder().with_size(UPRIGHT).build_ui(draw));
    let texts: Vec<_> = faults.iter().map(|fault| &fault.text).collect();
    assert_eq!(texts, ["clipped", "ends in dots", "off the foot", "off the side"]);
}

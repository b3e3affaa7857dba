//! Gamepads, in menus and in every game.

use heroboard_client::game::Pace;
use heroboard_client::games::GAMES;
use heroboard_client::pads::{Pad, PadButton};
use heroboard_tests::TestServer;

use crate::player::{Player, first, slow_server};

impl Player {
    /// The buttons that are down on each gamepad that is plugged in.
    pub(crate) fn hold_on_pads(&mut self, pads: &[&[PadButton]]) {
        let bits = |buttons: &[PadButton]| buttons.iter().map(|button| button.bit()).sum();
        let pads = pads.iter().enumerate().map(|(id, buttons)| Pad::new(id, [0.0; 2], bits(buttons)));
        self.harness.state().as_ref().expect("the client has started").pads().report(pads.collect());
        self.harness.run_steps(2);
    }

    fn tap(&mut self, button: PadButton) {
        let feed = self.harness.state().as_ref().expect("the client has started").pads();
        feed.report(vec![Pad::new(0, [0.0; 2], button.bit())]);
        self.hold_on_pads(&[&[]]);
    }

    /// Goes to a control with the right bumper, and presses A there.
    fn pick(&mut self, name: &str) {
        self.until(name, |player| player.control(name).map(drop));
        for _ in 0..200 {
            if self.control(name).is_some_and(|control| control.is_focused()) {
                return self.tap(PadButton::South);
            }
            self.tap(PadButton::RightBumper);
        }
        panic!("the bumper never reached {name}");
    }

    fn focus(&self) -> Option<String> {
        self.nodes().find(|(_, node)| node.is_focused()).map(|(name, _)| name)
    }
}

fn with_pad(server: &TestServer) -> Player {
    let mut ann = Player::at(server.url());
    ann.name();
    ann.hold_on_pads(&[&[]]);
    ann.see("Gamepad found");
    ann
}

#[test]
fn the_cross_gets_through_a_text_field_and_b_goes_back() {
    let server = slow_server();
    let ann = &mut with_pad(&server);
    ann.pick("Join or watch");
    ann.until("the rooms", |ann| (ann.address() == "/rooms").then_some(()));
    let mut finds_field = |way| {
        ann.tap(way);
        ann.harness.ctx.text_edit_focused()
    };
    assert!([PadButton::Down, PadButton::Left].into_iter().cycle().take(8).any(&mut finds_field));
    assert!(!finds_field(PadButton::Right));
    assert_eq!(ann.focus().as_deref(), Some("Join"));
    ann.tap(PadButton::East);
    assert_eq!(ann.address(), "/");
}

#[test]
fn a_pad_flies_and_pulling_it_out_pauses() {
    let server = slow_server();
    let ann = &mut with_pad(&server);
    ann.pick(&format!("Play {}", first(Pace::Shooter).title.get()));
    ann.room("playing");
    ann.hold_on_pads(&[&[PadButton::Right, PadButton::East]]);
    ann.field("x", |x| x > 7);
    assert!(!ann.sees("Keep playing"), "in play, B is not Esc");
    ann.hold_on_pads(&[]);
    ann.room("paused");
    ann.hold_on_pads(&[&[]]);
    ann.tap(PadButton::Start);
    ann.room("playing");
    ann.tap(PadButton::Select);
    ann.see("Keep playing");
}

#[test]
fn a_pad_makes_a_move_in_every_puzzle() {
    let server = TestServer::start();
    for game in GAMES.iter().filter(|game| game.pace == Pace::Puzzle) {
        let ann = &mut with_pad(&server);
        ann.pick(&format!("Play {}", game.title.get()));
        ann.room("playing");
        let dealt = ann.value("board", |_| true);
        // Some of these three are free in any deal of the other puzzles.
        let cells = if game.id == "link" { open_pair(&dealt).to_vec() } else { vec![[0, 0], [1, 1], [0, 2]] };
        for [x, y] in cells {
            let way =
                [(PadButton::Left, 20), (PadButton::Up, 20), (PadButton::Right, x), (PadButton::Down, y)];
            way.into_iter()
                .flat_map(|(button, steps)| vec![button; steps])
                .for_each(|button| ann.tap(button));
            ann.tap(PadButton::South);
        }
        ann.value("board", |board| board != dealt);
    }
}

/// On a full board of Link Link, two alike that touch or lie along one edge.
fn open_pair(board: &str) -> [[usize; 2]; 2] {
    let rows = Vec::from_iter(board.lines().map(|row| Vec::from_iter(row.split(' '))));
    let last = [rows[0].len() - 1, rows.len() - 1];
    let cells = || (0..=last[0]).flat_map(|x| (0..=last[1]).map(move |y| [x, y]));
    let mut pairs = cells().flat_map(|one| cells().map(move |other| [one, other]));
    let is_open = |&[one, other]: &[[usize; 2]; 2]| {
        let share_edge = |axis: usize| one[axis] == other[axis] && [0, last[axis]].contains(&one[axis]);
        let touch = one[0].abs_diff(other[0]) + one[1].abs_diff(other[1]) == 1;
        one != other
            && rows[one[1]][one[0]] == rows[other[1]][other[0]]
            && (touch || share_edge(0) || share_edge(1))
    };
    pairs.find(is_open).expect("a deal has a first move")
}

//! What the router asks of a screen.

use egui::Ui;

use crate::live::Interest;
use crate::route::Route;
use crate::shell::Shell;

/// How much a screen has the player's attention, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Engagement {
    Free,
    /// They are in the queue.
    Searching,
    /// Their game, which keeps nobody else waiting, stands still.
    Paused,
    Alone,
    WithOthers,
    /// It is on a wall, and nobody is at it.
    Unattended,
}

/// A screen knows no other. To go elsewhere, it gives the [`Shell`] a route.
pub(crate) trait Screen {
    /// Takes in what has arrived. A screen gets it under another one too, and in a hidden tab.
    fn tick(&mut self, _shell: &mut Shell) {}

    /// The screen is about to be shown for the first time, or again after another has covered it.
    fn come_to_top(&mut self, _shell: &mut Shell) {}

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell);

    /// Where a reload or Forward should lead, as things stand.
    fn route(&self) -> Route;

    /// The window's Back was pressed. A screen that returns false stays, and asks the player first.
    fn try_leave(&mut self, _shell: &mut Shell) -> bool {
        true
    }

    /// Whether the player's messages may be put over this screen. No match runs on a menu, or is about to.
    fn is_menu(&self) -> bool {
        true
    }

    /// Whether the player plays or watches one here, and so may not touch the screen for minutes.
    fn has_match_running(&self) -> bool {
        false
    }

    fn interest(&self) -> Interest {
        Interest::Lobby
    }

    fn engagement(&self, _shell: &Shell) -> Engagement {
        Engagement::Free
    }

    /// The player is about to look away, at an invite.
    fn interrupt(&mut self) {}

    /// The player is going to another match.
    fn give_way(&mut self, _shell: &mut Shell) {}

    /// Whether the window's Forward may put another screen over this one.
    fn may_be_covered(&self) -> bool {
        true
    }
}

//! The dialog in which a player asks the moderators to look at somebody.

use egui::{Context, Ui};
use heroboard_shared::api::{AppPlayer, NewReport, Player, Reported};
use heroboard_shared::{MatchId, PlayerId, construct};

use crate::bots::is_built_in;
use crate::language::tr;
use crate::net::{Failure, Pending};
use crate::shell::Shell;
use crate::widgets::{self, Button};
use crate::words;

pub(crate) fn may_report(player: &Player, shell: &Shell) -> bool {
    player.id != shell.player.id && !is_built_in(player)
}

pub(crate) struct ReportForm {
    players: Vec<Player>,
    match_id: Option<MatchId>,
    /// The id of the app's board that the player is on, if they are not one of ours.
    board: Option<String>,
    /// Among several players, it may be left open.
    subject: Option<PlayerId>,
    complaint: Complaint,
    details: String,
    sending: Pending<Reported>,
    failure: Option<Failure>,
}

/// The usual reasons need no typing, which is slow on a phone.
#[derive(Clone, Copy, PartialEq)]
enum Complaint {
    Cheating,
    Name,
    Other,
}

impl Complaint {
    fn label(self) -> &'static str {
        match self {
            Self::Cheating => tr!("report-cheating"),
            Self::Name => tr!("report-bad-name"),
            Self::Other => tr!("report-other"),
        }
    }
}

impl ReportForm {
    /// About one of `players`, in a match or not.
    pub(crate) fn new(players: Vec<Player>, match_id: Option<MatchId>) -> Self {
        Self {
            subject: if let [only] = &players[..] { Some(only.id.clone()) } else { None },
            players,
            match_id,
            board: None,
            complaint: Complaint::Cheating,
            details: String::new(),
            sending: Pending::default(),
            failure: None,
        }
    }

    pub(crate) fn of_app(board: String, AppPlayer { id, name, .. }: AppPlayer) -> Self {
        Self { board: Some(board), ..Self::new(vec![construct!(Player { id: id.into(), name, .. })], None) }
    }

    /// Returns whether it stays open. It does while the report is on its way, so that no refusal goes unseen.
    pub(crate) fn show(&mut self, ctx: &Context, shell: &mut Shell) -> bool {
        match self.sending.take() {
            Some(Ok(_)) => {
                shell.say(tr!("report-sent"));
                return false;
            }
            Some(Err(failure)) => self.failure = Some(failure),
            None => {}
        }
        widgets::dialog(ctx, tr!("report-title"), |ui| self.ask(ui, shell)).is_some()
            || self.sending.is_waiting()
    }

    fn ask(&mut self, ui: &mut Ui, shell: &Shell) {
        if let [only] = &self.players[..] {
            widgets::paragraph(ui, &tr!("report-what-about", name = only.name));
        } else {
            widgets::section(ui, tr!("report-who"));
            let named = self.players.iter().map(|player| (Some(player.id.clone()), &*player.name));
            let options: Vec<_> = named.chain([(None, tr!("report-not-sure"))]).collect();
            widgets::segmented(ui, &mut self.subject, &options);
            widgets::section(ui, tr!("report-why"));
        }
        let complaints = [Complaint::Cheating, Complaint::Name, Complaint::Other].map(|it| (it, it.label()));
        widgets::segmented(ui, &mut self.complaint, &complaints);
        let entered = widgets::field(ui, tr!("report-details"), &mut self.details, false);
        let reason = self.reason();
        match &self.failure {
            Some(failure) => widgets::problem(ui, &words::complaint(failure)),
            None if reason.is_empty() => widgets::caption(ui, tr!("report-needs-details")),
            None => widgets::caption(ui, tr!("report-who-sees")),
        };
        let can_send = !reason.is_empty() && !self.sending.is_waiting();
        let send = ui.add_enabled(can_send, Button::new(tr!("report-send")).primary().wide());
        if send.clicked() || (entered && can_send) {
            let (match_id, player_id, board) =
                (self.match_id.clone(), self.subject.clone(), self.board.clone());
            self.failure = None;
            self.sending =
                shell.api.post("/reports", &construct!(NewReport { match_id, player_id, board, reason }));
        }
    }

    fn reason(&self) -> String {
        match (self.complaint, self.details.trim()) {
            (Complaint::Other, details) => details.to_owned(),
            (complaint, "") => complaint.label().to_owned(),
            (complaint, details) => tr!("report-reason", complaint = complaint.label(), details),
        }
    }
}

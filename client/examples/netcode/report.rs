//! Which sessions are played for a shooter, and the line that each figure prints.

use heroboard_engine::Setup;
use heroboard_shared::api::Mode;
use heroboard_shared::shooter::Flight;

use crate::feel::Feel;
use crate::hands::{Cheat, Style};
use crate::limits::{Pace, Stream};
use crate::network::Network;
use crate::session::Session;

/// The network on which cheats, bytes and a real server are measured.
const TYPICAL: Network = Network::Steady(150);

/// With little fire, more is left to fly into.
const WEAVING: Style = Style::Weaving { fire_percent: 30 };

/// So many matches are played at once on a real server.
const LIVE_ROOMS: usize = 18;

pub(crate) struct Shooter<V: 'static> {
    pub(crate) id: &'static str,
    pub(crate) budgets: &'static [Budget<V>],
}

/// A limit on what each client of a co-op match receives.
pub(crate) struct Budget<V> {
    pub(crate) level: &'static str,
    pub(crate) part: &'static str,
    pub(crate) during: fn(&V) -> bool,
    pub(crate) bytes_per_second: f64,
}

pub(crate) struct Line {
    pub(crate) holds: bool,
    pub(crate) text: String,
}

/// A [`Shooter`] without its types.
pub(crate) trait Check: Sync {
    fn id(&self) -> &'static str;
    fn feel(&self, network: Network, hits: u32) -> Line;
    fn feel_live(&self, server_url: &str, hits: u32) -> Line;
    fn cheats(&self) -> Vec<Line>;
    fn streams(&self) -> Vec<Line>;
}

impl<V: Flight> Shooter<V> {
    fn feel_in(&self, sessions: &[Session], network: Network, hits: u32) -> Line {
        let feel = Feel::measure::<V>(sessions, hits);
        Line { holds: feel.holds(network), text: format!("{:12} {network:15} {feel}", self.id) }
    }

    /// A session of each mode and level for two. A party has views of another type, around the same fields.
    fn sessions(&self, network: Network, style: Style, seconds: f64) -> Vec<Session> {
        let is_for_two = |setup: &Setup| matches!(setup.mode(), Mode::Coop | Mode::Versus);
        let setups = Setup::all().filter(|setup| setup.info().id == self.id).filter(is_for_two);
        setups.map(|setup| Session { setup, network, style, seconds, server_url: None }).collect()
    }
}

impl<V: Flight> Check for Shooter<V> {
    fn id(&self) -> &'static str {
        self.id
    }

    fn feel(&self, network: Network, hits: u32) -> Line {
        self.feel_in(&self.sessions(network, WEAVING, 120.0), network, hits)
    }

    fn feel_live(&self, server_url: &str, hits: u32) -> Line {
        let live = |session| Session { server_url: Some(server_url.into()), ..session };
        let sessions = self.sessions(TYPICAL, WEAVING, 60.0).into_iter().map(live).cycle().take(LIVE_ROOMS);
        self.feel_in(&sessions.collect::<Vec<_>>(), TYPICAL, hits)
    }

    fn cheats(&self) -> Vec<Line> {
        let line = |session: Session| {
            let honest = Pace::measure::<V>(&session);
            let cheats = [Cheat::Flood, Cheat::StampAhead, Cheat::StampBehind].map(|cheat| {
                Pace::measure::<V>(&Session { style: Style::Cheating(cheat), ..session.clone() })
            });
            let paces = [honest]
                .into_iter()
                .chain(cheats)
                .map(|pace| format!("{:3.0} px, {:2} ticks", pace.pixels, pace.reload_ticks));
            Line {
                holds: cheats.iter().all(|cheat| cheat.is_within(honest)),
                text: format!("{:26} {}", session.setup, paces.collect::<Vec<_>>().join("   ")),
            }
        };
        self.sessions(TYPICAL, Style::Sweeping, 12.0).into_iter().map(line).collect()
    }

    fn streams(&self) -> Vec<Line> {
        let line = |budget: &Budget<V>, (style, players): (Style, &str)| {
            let setup =
                Setup::new(self.id, Mode::Coop, Some(budget.level)).expect("a budget names a co-op level");
            let session = Session { setup, network: TYPICAL, style, seconds: 600.0, server_url: None };
            let Stream { binary, all, seconds } = Stream::measure(&session, 3, budget.during);
            let (Budget { part, bytes_per_second, .. }, setup) = (budget, session.setup);
            // Ships that weave may all be gone before the part in question.
            (seconds > 0.0 || style == Style::Bot).then(|| Line {
                holds: seconds > 0.0 && binary <= *bytes_per_second,
                text: format!("{setup:26} {part}, {players:8} {binary:5.0} of {bytes_per_second:4}  {all:10.0}  {seconds:5.0} s"),
            })
        };
        let players = [(Style::Weaving { fire_percent: 100 }, "weaving"), (Style::Bot, "bots")];
        self.budgets
            .iter()
            .flat_map(|budget| players.map(|players| line(budget, players)))
            .flatten()
            .collect()
    }
}

//! A guessing game that can be broken in one way at a time, to prove that each check can fail.

use std::sync::atomic::{AtomicU32, Ordering};

use heroboard_shared::api::{ErrorCode, Mode, Outcome, Strength, Unit};
use heroboard_shared::protocol::Encoding;
use heroboard_shared::wire::Input;
use heroboard_shared::{Seat, diff_fields};
use serde::{Deserialize, Serialize};

use super::{Flaw, conforms};
use crate::game::{Bot, Cx, Game, Info, ModeInfo, NoParams, Pace, Rejected, SeatOutcome, Time, Viewer};
use crate::registry::Registered;
use crate::rng::Rng;
use crate::setup::{BadSetup, Deal, Setup};

pub(super) const SOUND: u8 = 0;
const READS_THE_WORLD: u8 = 1;
const HIDES_A_FIELD_FROM_JSON: u8 = 2;
const COUNTS_REJECTED_INPUTS: u8 = 3;
const PANICS: u8 = 4;
const LEAKS: u8 = 5;
const NEVER_ENDS: u8 = 6;
const FAVOURS_PLAYERS: u8 = 7;
const DIFFS_WRONGLY: u8 = 8;
const COMES_BACK_IN: u8 = 9;
const PLACES_A_STRANGER: u8 = 10;
const LEAKS_UNCHECKED: u8 = 11;

static WORLD: AtomicU32 = AtomicU32::new(0);

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Guessing<const FAULT: u8> {
    secret: u8,
    guesses: u32,
    outcome: Option<Outcome>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Guess(u8);

impl Input for Guess {}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Seen {
    guesses: u32,
    extra: u8,
    #[serde(skip)]
    unsent: u32,
    stuck: Stuck,
}

diff_fields!(Seen { guesses, extra, unsent, stuck });

/// Its binary diff carries nothing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Stuck(u32);

impl heroboard_shared::diff::Diff for Stuck {
    fn write_diff(&self, _: &Self, _: &mut Vec<u8>) {}

    fn apply_diff(&mut self, _: &mut &[u8]) -> Result<(), heroboard_shared::diff::BadFrame> {
        Ok(())
    }
}

impl<const FAULT: u8> Game for Guessing<FAULT> {
    const INFO: Info = Info {
        id: "guessing",
        title: "Guessing",
        pace: Pace::Inputs,
        rules_version: 1,
        unit: Unit::Moves,
        one_view: true,
        modes: &[ModeInfo::new(Mode::Solo, 1..=1, &["normal"])],
    };

    type Params = NoParams;
    type Deal = u8;
    type Input = Guess;
    type View = Seen;
    type Bot = Counter;

    fn deal(_: &Setup, _: Option<NoParams>, rng: &mut Rng) -> Result<u8, BadSetup> {
        Ok(50 + rng.below(50) as u8)
    }

    fn start(_: &Setup, secret: u8, _: &mut Rng) -> Result<Self, BadSetup> {
        Ok(Self { secret, guesses: 0, outcome: None })
    }

    fn apply(&mut self, _: Seat, &Guess(guess): &Guess, _: &mut Cx<'_>) -> Result<(), Rejected> {
        if guess >= 100 {
            assert_ne!(FAULT, PANICS);
            self.guesses += u32::from(FAULT == COUNTS_REJECTED_INPUTS);
            return Err(Rejected::new(ErrorCode::IllegalMove, "guess below 100"));
        }
        self.guesses += if FAULT == READS_THE_WORLD { WORLD.fetch_add(1, Ordering::Relaxed) } else { 1 };
        self.outcome = (guess == self.secret).then_some(Outcome::Won);
        Ok(())
    }

    fn retire(&mut self, _: Seat, _: &mut Cx<'_>) {
        self.outcome = Some(Outcome::Lost);
    }

    fn is_out(&self, _: Seat) -> bool {
        FAULT == COMES_BACK_IN && self.guesses == 3
    }

    fn expire(&mut self, _: &mut Cx<'_>) {
        self.outcome = (FAULT != NEVER_ENDS).then_some(Outcome::Lost);
    }

    fn view(&self, viewer: Viewer) -> Seen {
        let guesses_if = |fault| if FAULT == fault { self.guesses } else { 0 };
        let extra = match FAULT {
            LEAKS | LEAKS_UNCHECKED => self.secret,
            FAVOURS_PLAYERS => u8::from(viewer != Viewer::Spectator),
            _ => 0,
        };
        let (unsent, stuck) = (guesses_if(HIDES_A_FIELD_FROM_JSON), Stuck(guesses_if(DIFFS_WRONGLY)));
        Seen { guesses: self.guesses, extra, unsent, stuck }
    }

    fn outcome(&self) -> Option<Vec<SeatOutcome>> {
        let outcome = SeatOutcome::new(self.outcome?, self.guesses.into()).with_stat("secret", self.secret);
        Some(vec![outcome; if FAULT == PLACES_A_STRANGER { 2 } else { 1 }])
    }

    fn arbitrary_input(rng: &mut Rng) -> Guess {
        Guess(rng.below(256) as u8)
    }

    fn change_secrets(&mut self, rng: &mut Rng) {
        if FAULT != LEAKS_UNCHECKED {
            self.secret = rng.below(100) as u8;
        }
    }
}

pub(super) struct Counter(u8);

impl<const FAULT: u8> Bot<Guessing<FAULT>> for Counter {
    fn new(_: &Setup, _: Seat, _: Strength, _: Rng) -> Self {
        Self(0)
    }

    fn act(&mut self, _: &Seen, _: Time, _: Time) -> Option<Guess> {
        self.0 += 1;
        Some(Guess(self.0))
    }
}

pub(super) fn deal<const FAULT: u8>() -> Deal {
    Setup::newest(&[&Registered::<Guessing<FAULT>>::GAME], Mode::Solo, None).unwrap().deal(1.into()).unwrap()
}

fn flaw<const FAULT: u8>() -> Option<Flaw> {
    conforms(&deal::<FAULT>()).err()
}

#[test]
fn each_check_catches_its_fault() {
    assert_eq!(flaw::<SOUND>(), None);
    assert!(matches!(flaw::<READS_THE_WORLD>(), Some(Flaw::ReplayDiffers(_))));
    assert_eq!(flaw::<HIDES_A_FIELD_FROM_JSON>(), Some(Flaw::DiffDiffers(Encoding::Json)));
    assert_eq!(flaw::<DIFFS_WRONGLY>(), Some(Flaw::DiffDiffers(Encoding::Binary)));
    assert_eq!(flaw::<COUNTS_REJECTED_INPUTS>(), Some(Flaw::RejectedInputLeftATrace));
    assert_eq!(flaw::<PANICS>(), Some(Flaw::Panicked));
    assert_eq!(flaw::<LEAKS>(), Some(Flaw::SecretLeaked));
    assert_eq!(flaw::<LEAKS_UNCHECKED>(), Some(Flaw::SecretsNeverChanged));
    assert_eq!(flaw::<FAVOURS_PLAYERS>(), Some(Flaw::ViewsDiffer));
    assert_eq!(flaw::<NEVER_ENDS>(), Some(Flaw::NeverEnds));
    assert_eq!(flaw::<COMES_BACK_IN>(), Some(Flaw::CameBackIn));
    assert_eq!(flaw::<PLACES_A_STRANGER>(), Some(Flaw::BadPlaces));
}

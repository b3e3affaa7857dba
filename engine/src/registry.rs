//! The list of games, and the one place where their types are erased.

use std::marker::PhantomData;

use heroboard_shared::Seat;
use heroboard_shared::api::Strength;
use heroboard_shared::wire::to_json;
use serde::Deserialize;
use serde_json::Value;

use crate::game::{Game, Info};
use crate::matches::{Match, Running};
use crate::remote_bot::{MirroringBot, RemoteBot};
use crate::rng::{Rng, Seed, Stream};
use crate::setup::{BadSetup, Deal, Setup};

/// Every game, in the order in which menus show them.
pub fn catalog() -> impl Iterator<Item = &'static Info> {
    kinds().map(DynGame::info)
}

pub fn info(game: &str) -> Option<&'static Info> {
    find(game).map(DynGame::info)
}

pub(crate) fn kinds() -> impl Iterator<Item = &'static dyn DynGame> {
    crate::games::GAMES.iter().copied()
}

pub(crate) fn find(game: &str) -> Option<&'static dyn DynGame> {
    kinds().find(|kind| kind.info().id == game)
}

/// A [`Game`] without its types.
pub(crate) trait DynGame: Sync {
    fn info(&self) -> &'static Info;
    fn deal(&self, setup: &Setup, seed: Seed) -> Result<Value, BadSetup>;
    fn start(&self, deal: &Deal) -> Result<Box<dyn Match>, BadSetup>;
    fn remote_bot(&self, setup: &Setup, seat: Seat, strength: Strength, seed: Seed) -> Box<dyn RemoteBot>;

    #[cfg(test)]
    fn conforms(&self, deal: &Deal) -> Result<(), crate::conformance::Flaw>;
}

pub(crate) struct Registered<G>(PhantomData<fn() -> G>);

impl<G> Registered<G> {
    pub(crate) const GAME: Self = Self(PhantomData);
}

impl<G: Game> DynGame for Registered<G> {
    fn info(&self) -> &'static Info {
        &G::INFO
    }

    fn deal(&self, setup: &Setup, seed: Seed) -> Result<Value, BadSetup> {
        let params = setup.params().map(G::Params::deserialize).transpose().map_err(BadSetup::params)?;
        Ok(to_json(&G::deal(setup, params, &mut Rng::new(seed, Stream::Dealer))?))
    }

    fn start(&self, deal: &Deal) -> Result<Box<dyn Match>, BadSetup> {
        Ok(Box::new(Running::<G>::start(deal)?))
    }

    fn remote_bot(&self, setup: &Setup, seat: Seat, strength: Strength, seed: Seed) -> Box<dyn RemoteBot> {
        Box::new(MirroringBot::<G>::new(setup, seat, strength, seed))
    }

    #[cfg(test)]
    fn conforms(&self, deal: &Deal) -> Result<(), crate::conformance::Flaw> {
        crate::conformance::check::<G>(deal)
    }
}

//! Makes a shooter feel local over a network. It draws nothing and reads no clock, so tests can drive it.
//!
//! A player flies far enough ahead of the server for inputs to arrive before their ticks. Whoever only watches
//! stays just behind the frames as they come. Times are in seconds.

mod clock;
mod geometry;
mod history;
mod prediction;
mod predictor;
mod scene;
mod sender;
mod sync;

pub use self::predictor::{Predictor, Situation};
pub use self::scene::{OwnShip, Scene, Shot};

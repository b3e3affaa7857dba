//! What a viewer sees of a party, and what a pilot can do in one.

use serde::{Deserialize, Serialize};

use super::craft::Craft;
use super::view::GridView;
use crate::diff::{BadFrame, put, take};
use crate::shooter::{Controls, Flight};
use crate::table::Table;
use crate::wire::Input;
use crate::{Seat, Tick, diff_fields, diff_whole};

/// The [`Tile::danger`] of a field that is about to cost a life.
pub const MOST_DANGER: u8 = 3;

/// One field in full, and a tile for each. The field is the viewer's own for as long as they fly.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyView {
    /// As in a solo game: its one ship is `ships[0]`, on field 0, and its power-ups are for seat 0.
    #[serde(flatten)]
    pub field: GridView,
    /// Whose field it is.
    pub seat: Seat,
    /// How that seat chooses its target.
    pub aim: Aim,
    /// By seat, for those who were dealt in.
    pub tiles: Table<Tile>,
}

diff_fields!(PartyView {
    #[flat]
    field,
    tiles,
    seat,
    aim
});

/// What everybody sees of one field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    pub lives: u8,
    /// From 0 to [`MOST_DANGER`], by how many planes it has and how soon one breaks through.
    pub danger: u8,
    /// Who gets its attacks. None once it is out.
    pub target: Option<Seat>,
    /// One for each rival that it has knocked out.
    pub badges: u8,
    /// From 1, once it is out or the match is over.
    pub place: Option<u8>,
    pub out_at: Option<Tick>,
    /// Who knocked it out, if anybody did.
    pub by: Option<Seat>,
}

diff_fields!(Tile { danger, target, lives, badges, place, out_at, by });

impl PartyView {
    pub fn tile(&self, seat: Seat) -> Option<&Tile> {
        self.tiles.get(&seat.0.into())
    }

    /// In order of seat.
    pub fn seats(&self) -> impl Iterator<Item = (Seat, &Tile)> + Clone {
        self.tiles.iter().map(|(seat, tile)| (Seat(*seat as u8), tile))
    }

    /// Those who have `seat` as their target.
    pub fn attackers(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(move |(_, tile)| tile.target == Some(seat)).map(|(attacker, _)| attacker)
    }

    /// How many ships are still flying.
    pub fn flying(&self) -> usize {
        self.tiles.values().filter(|tile| tile.out_at.is_none()).count()
    }

    /// The field that is shown, if it is this seat's.
    pub fn field_of(&self, seat: Seat) -> Option<&GridView> {
        (self.seat == seat).then_some(&self.field)
    }
}

impl Flight for PartyView {
    type Craft = Craft;

    fn craft(&self, seat: Seat) -> Option<Craft> {
        self.field_of(seat)?.craft(Seat(0))
    }

    fn fly(&self, _seat: Seat, craft: &mut Craft, controls: Controls, tick: Tick) -> bool {
        craft.fly(controls, tick)
    }

    fn centre(craft: &Craft) -> [f32; 2] {
        GridView::centre(craft)
    }

    fn collides(&self, seat: Seat, from: &Craft, to: &Craft, tick: Tick) -> bool {
        self.field_of(seat).is_some_and(|field| field.collides(Seat(0), from, to, tick))
    }

    fn was_hit(&self, before: &Self, seat: Seat) -> bool {
        let fields = self.field_of(seat).zip(before.field_of(seat));
        fields.is_some_and(|(field, before)| field.was_hit(before, Seat(0)))
    }
}

/// A way to choose who gets a seat's attacks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    #[default]
    Random,
    /// One of those who attack the seat.
    Attackers,
    /// Whoever is nearest to going out.
    Weakest,
    /// Whoever has the most badges, and then the most lives.
    Leader,
}

diff_whole!(Aim);

impl Aim {
    pub const ALL: [Self; 4] = [Self::Random, Self::Attackers, Self::Weakest, Self::Leader];
}

/// In JSON, the keys as in any shooter, or `{"aim": "leader"}`. Keys are the same bytes as [`Controls`] too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, try_from = "serde_json::Map<String, serde_json::Value>")]
pub enum PartyInput {
    Keys(Controls),
    Aim { aim: Aim },
}

impl TryFrom<serde_json::Map<String, serde_json::Value>> for PartyInput {
    type Error = serde_json::Error;

    fn try_from(object: serde_json::Map<String, serde_json::Value>) -> Result<Self, Self::Error> {
        match object.get("aim") {
            None => Controls::deserialize(object).map(Self::Keys),
            Some(aim) if object.len() == 1 => Aim::deserialize(aim).map(|aim| Self::Aim { aim }),
            Some(_) => Err(serde::de::Error::custom("send `aim` in an input of its own")),
        }
    }
}

impl Input for PartyInput {
    fn write_binary(&self, out: &mut Vec<u8>) {
        match self {
            Self::Keys(controls) => controls.write_binary(out),
            Self::Aim { aim } => put(aim, out),
        }
    }

    fn from_binary(mut bytes: &[u8]) -> Result<Self, BadFrame> {
        match bytes {
            [_] => take(&mut bytes).map(|aim| Self::Aim { aim }),
            _ => Controls::from_binary(bytes).map(Self::Keys),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_input_is_keys_or_an_aim_in_either_encoding() {
        let aims = Aim::ALL.map(|aim| PartyInput::Aim { aim });
        for input in aims.into_iter().chain([PartyInput::Keys(Controls::new(-3, 5, true))]) {
            let mut bytes = Vec::new();
            input.write_binary(&mut bytes);
            assert_eq!(PartyInput::from_binary(&bytes).unwrap(), input);
            assert_eq!(PartyInput::deserialize(json!(input)).unwrap(), input);
        }
        let refusal = |input: serde_json::Value| PartyInput::deserialize(input).unwrap_err().to_string();
        assert!(refusal(json!({ "aim": "nearest" })).contains("`weakest`"));
        assert!(refusal(json!({ "aim": "leader", "fire": true })).contains("of its own"));
    }
}

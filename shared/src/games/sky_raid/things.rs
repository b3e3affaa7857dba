//! What flies besides the ships. A kind that this version does not know is read as the last of its list.

use serde::{Deserialize, Serialize};

use super::{Body, Point, Px};
use crate::{Seat, Tick, diff_fields, diff_whole};

/// An enemy. Touching it costs a life.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plane {
    pub kind: PlaneKind,
    pub hp: u16,
    pub max_hp: u16,
    #[serde(flatten)]
    pub body: Body,
}

/// The classic game's plane, because what equals the default is not sent.
impl Default for Plane {
    fn default() -> Self {
        let body = Body::new([80, 100], 0, Point::from_pixels(0, -50));
        Self { kind: PlaneKind::Raider, hp: 1, max_hp: 1, body }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlaneKind {
    Scout,
    Diver,
    Gunship,
    Bomber,
    Fortress,
    Manta,
    Carrier,
    /// The cover in a duel.
    Freighter,
    /// The plane of the classic game.
    #[default]
    #[serde(other)]
    Raider,
}

impl PlaneKind {
    pub fn is_boss(self) -> bool {
        matches!(self, Self::Fortress | Self::Manta | Self::Carrier)
    }
}

/// Fired by a plane.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bullet {
    pub kind: BulletKind,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BulletKind {
    Needle,
    Shell,
    #[default]
    #[serde(other)]
    Orb,
}

/// Fired by a ship.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shot {
    pub kind: ShotKind,
    pub seat: Seat,
    #[serde(flatten)]
    pub body: Body,
}

/// The classic game's, like a plane's.
impl Default for Shot {
    fn default() -> Self {
        let body = Body { w: 8, h: 20, vy: -200, ..Body::default() };
        Self { kind: ShotKind::Single, seat: Seat(0), body }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShotKind {
    Double,
    Triple,
    #[default]
    #[serde(other)]
    Single,
}

impl ShotKind {
    pub fn barrels(self) -> usize {
        match self {
            Self::Single => 1,
            Self::Double => 2,
            Self::Triple => 3,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pickup {
    pub kind: PickupKind,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PickupKind {
    /// One more barrel.
    Power,
    Shield,
    Bomb,
    /// Points.
    #[default]
    #[serde(other)]
    Star,
}

/// Points, with when, where and what for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Award {
    pub feat: Feat,
    pub points: u32,
    pub at: Tick,
    pub x: Px,
    pub y: Px,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    /// A kill from close by.
    PointBlank,
    /// Every plane of a formation.
    Formation,
    Star,
    #[default]
    #[serde(other)]
    Kill,
}

diff_whole!(PlaneKind, BulletKind, ShotKind, PickupKind, Feat);
diff_fields!(Plane {
    kind,
    hp,
    max_hp,
    #[flat]
    body
});
diff_fields!(Bullet {
    kind,
    #[flat]
    body
});
diff_fields!(Shot {
    kind,
    seat,
    #[flat]
    body
});
diff_fields!(Pickup {
    kind,
    #[flat]
    body
});
diff_fields!(Award { feat, points, at, x, y });

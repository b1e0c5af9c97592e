//! One profile for each engine. Other code asks a [`Profile`], and never which [`Engine`] it is.

mod kind;
mod profile;
mod v3_17;
mod v3_2;

use std::fmt;
use std::str::FromStr;

pub use kind::DrawKind;
pub use profile::Profile;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    V3_2,
    #[default]
    V3_17,
}

impl Engine {
    pub const ALL: [Self; 2] = [Self::V3_17, Self::V3_2];

    #[inline]
    pub fn profile(self) -> &'static Profile {
        match self {
            Self::V3_2 => &v3_2::PROFILE,
            Self::V3_17 => &v3_17::PROFILE,
        }
    }

    /// The names that choose an engine, the default first.
    pub fn versions() -> Vec<&'static str> {
        Self::ALL.iter().map(|engine| engine.profile().version).collect()
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.profile().version)
    }
}

impl FromStr for Engine {
    type Err = String;

    fn from_str(version: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|engine| engine.profile().version == version);
        known.ok_or_else(|| {
            format!("there are no rules for engine \"{version}\"; choose {}", Self::versions().join(" or "))
        })
    }
}

//! One profile for each engine. Other code asks a [`Profile`], and never which [`Engine`] it is.

mod axmol;
mod backend;
mod clue;
mod kind;
mod profile;
mod release;
mod removed;
mod v3_17;
mod v3_2;
mod v4_0;

use std::fmt;
use std::str::FromStr;

pub use backend::Backend;
pub use clue::Clue;
pub use kind::DrawKind;
pub use profile::Profile;
pub use release::{Change, Release};
pub use removed::Removed;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    V3_2,
    #[default]
    V3_17,
    V4_0,
    Axmol,
}

impl Engine {
    pub const ALL: [Self; 4] = [Self::V3_17, Self::V3_2, Self::V4_0, Self::Axmol];

    #[inline]
    pub fn profile(self) -> &'static Profile {
        match self {
            Self::V3_2 => &v3_2::PROFILE,
            Self::V3_17 => &v3_17::PROFILE,
            Self::V4_0 => &v4_0::PROFILE,
            Self::Axmol => &axmol::PROFILE,
        }
    }

    /// The names that choose an engine, the default first.
    pub fn versions() -> Vec<&'static str> {
        Self::ALL.iter().map(|engine| engine.profile().version).collect()
    }

    /// The folders of `src` in which a game may carry an engine's Lua framework. One may come twice.
    pub fn frameworks() -> impl Iterator<Item = &'static str> {
        Self::ALL.into_iter().map(|engine| engine.profile().framework)
    }

    fn refusal(name: &str) -> String {
        format!("there are no rules for engine \"{name}\"; choose {}", Self::versions().join(", "))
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
        known.ok_or_else(|| Self::refusal(version))
    }
}

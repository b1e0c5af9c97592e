//! The releases that have no profile of their own, and which rules are nearest.

use std::fmt;
use std::str::FromStr;

use crate::Engine;

/// An engine as a user or a project names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    /// One that has a profile.
    Known(Engine),
    /// Another cocos2d-x 3, by its minor version.
    Between(u8),
}

/// A change to batching between 3.2 and 3.17, according to the engine's change log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    BitmapLabelsBatch,
    SheetsChooseFormat,
    Etc1Alpha,
    CustomUniformsBatch,
    StableTies,
    BeforeDrawEvent,
}

/// Each with the minor version that brought it.
const CHANGES: [(u8, Change); 6] = [
    (8, Change::BitmapLabelsBatch),
    (11, Change::SheetsChooseFormat),
    (13, Change::Etc1Alpha),
    (14, Change::CustomUniformsBatch),
    (15, Change::StableTies),
    (16, Change::BeforeDrawEvent),
];
/// Scenes have cameras from this one on, and a game that uses them cannot run without.
const FIRST_WITH_CAMERAS: u8 = 3;

impl Release {
    pub fn nearest(self) -> Engine {
        match self {
            Self::Known(engine) => engine,
            Self::Between(minor) if minor < FIRST_WITH_CAMERAS => Engine::V3_2,
            Self::Between(_) => Engine::V3_17,
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Known(engine) => engine.profile().title.into(),
            Self::Between(_) => format!("cocos2d-x {self}"),
        }
    }

    /// What the nearest rules have and this release lacks, each with the release that brought it.
    pub fn lacks(self) -> impl Iterator<Item = (Self, Change)> {
        let is_later = move |since| matches!(self, Self::Between(minor @ FIRST_WITH_CAMERAS..) if minor < since);
        CHANGES.into_iter().filter(move |&(since, _)| is_later(since)).map(|(since, it)| (Self::Between(since), it))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(engine) => engine.fmt(f),
            Self::Between(minor) => write!(f, "3.{minor}"),
        }
    }
}

impl FromStr for Release {
    type Err = String;

    /// Takes `3.10`, `3.17.2`, `3.3rc0`, `cocos2d-x-4.0` and `Axmol`.
    fn from_str(name: &str) -> Result<Self, String> {
        let lowercase = name.trim().to_lowercase();
        let version = lowercase.trim_start_matches("cocos2d-x").trim_start_matches([' ', '-', 'v']);
        let mut numbers = version.split(|letter: char| !letter.is_ascii_digit()).map(str::parse::<u8>);
        match (numbers.next(), numbers.next()) {
            (Some(Ok(3)), Some(Ok(minor @ 0..17))) if minor != 2 => Ok(Self::Between(minor)),
            (Some(Ok(major)), Some(Ok(minor))) => format!("{major}.{minor}").parse().map(Self::Known),
            _ => version.parse().map(Self::Known),
        }
        .map_err(|_| Engine::refusal(name) + ", or another 3.x")
    }
}

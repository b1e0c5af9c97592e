//! What a game is told that it runs on. It changes nothing else.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Platform {
    // The engine's numbers.
    Windows = 0,
    #[default]
    Linux = 1,
    Mac = 2,
    Android = 3,
    Ios = 4,
}

impl Platform {
    const ALL: [Self; 5] = [Self::Android, Self::Ios, Self::Windows, Self::Mac, Self::Linux];
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Platform {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|platform| platform.to_string().eq_ignore_ascii_case(name));
        let names = || Self::ALL.map(|platform| platform.to_string()).join(", ");
        known.ok_or_else(|| format!("there is no platform \"{name}\"; choose one of {}", names()))
    }
}

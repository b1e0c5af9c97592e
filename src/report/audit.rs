//! What `batchlab audit` found in a game, as plain data. It is the command's JSON, and what its pages are made from.

use std::sync::Arc;

use batchlab_assets::Image;
use batchlab_lang::tr;
use serde::{Deserialize, Serialize};

use crate::cost::Outlines;
use crate::diff::{Diff, LineChange};
use crate::{RemovedCall, Report, engine_title};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Audit {
    pub format: u32,
    /// The game, as the user named it.
    pub game: String,
    /// The costliest first.
    pub screens: Vec<Screen>,
    pub errors: Vec<PlayError>,
    pub unreached: Vec<Unreached>,
    /// The costliest first, and those that do not load last.
    pub layouts: Vec<Layout>,
    pub search: Search,
    /// The engine under which each screen and layout ran again, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_engine: Option<String>,
    /// What those runs used and that engine no longer has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed_calls: Vec<RemovedCall>,
}

/// A screen or a layout on the same frame of the same play, under the new engine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ported {
    /// Either this or the error is there.
    pub peak: Option<u32>,
    pub error: Option<String>,
    /// `None` where pictures were not compared.
    pub pixels_changed: Option<usize>,
    pub lines: Vec<LineChange>,
    #[serde(skip)]
    pub removed_calls: Vec<RemovedCall>,
    /// The picture under the new engine, if it differs.
    #[serde(skip)]
    pub picture: Option<Arc<Image>>,
}

/// A screen or a layout under both engines.
pub struct Port<'a> {
    pub name: &'a str,
    pub peak: u32,
    pub picture: Option<&'a Image>,
    pub ported: &'a Ported,
}

impl Audit {
    /// Screens, and then layouts.
    pub fn ports(&self) -> impl Iterator<Item = Port<'_>> {
        let screens = self.screens.iter().map(|it| (&it.name, it.peak, &it.picture, &it.ported));
        let layouts = self.layouts.iter().map(|it| (&it.file, it.peak, &it.picture, &it.ported));
        screens.chain(layouts).filter_map(|(name, peak, picture, ported)| {
            Some(Port { name, peak, picture: picture.as_deref(), ported: ported.as_ref()? })
        })
    }

    /// A title such as "Under Axmol 2.9", the screens and layouts that change, and a sentence about the others.
    pub fn changed_ports(&self) -> Option<(String, Vec<Port<'_>>, String)> {
        let title = tr!("port-title", engine = engine_title(self.new_engine.as_ref()?));
        let (changed, same): (Vec<_>, Vec<_>) =
            self.ports().partition(|it| it.ported.peak != Some(it.peak) || it.ported.pixels_changed > Some(0));
        let rest = tr!("port-unchanged", count = same.len(), all = same.len() + changed.len());
        Some((title, changed, rest))
    }
}

impl Port<'_> {
    /// "12 → 9".
    pub fn counts(&self) -> String {
        format!("{} → {}", self.peak, self.ported.peak.map_or("–".into(), |peak| peak.to_string()))
    }

    /// What became of its picture, or why it stopped.
    pub fn outcome(&self) -> String {
        match &self.ported.error {
            Some(error) => tr!("port-stops", error = error.lines().next().unwrap_or_default()),
            None => Diff { pixels_changed: self.ported.pixels_changed, ..Diff::default() }.verdict(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Screen {
    /// Unique within the audit.
    pub name: String,
    /// What `t:expectShown` checks to recognise it: the file that makes it, and the name of the node that holds it.
    pub landmarks: Vec<String>,
    /// The most draw calls that were seen on it.
    pub peak: u32,
    /// Its draw calls at the end of the shortest way to it.
    pub on_arrival: u32,
    /// How to get to a frame with the peak.
    #[serde(flatten)]
    pub route: Route,
    /// The report on that frame.
    pub report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ported: Option<Ported>,
    /// That frame, if pictures were asked for.
    #[serde(skip)]
    pub picture: Option<Arc<Image>>,
    /// Where its nodes are in the picture.
    #[serde(skip)]
    pub outlines: Option<Arc<Outlines>>,
}

/// The shortest play that was found to a frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Route {
    pub frame: u32,
    /// The file for `--replay`, if one was written.
    pub replay: Option<String>,
    /// What the player does, such as "tap 480,320".
    pub moves: Vec<String>,
    /// Whether a Lua error comes before the frame, so that the play goes on as under `--keep-going`.
    pub keep_going: bool,
}

/// An error that a play ran into.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayError {
    /// Starts with the file and line.
    pub message: String,
    /// Whether it ended the play. An error in a callback ends only that callback.
    pub is_fatal: bool,
    /// Its frame is 0 if the game does not start.
    #[serde(flatten)]
    pub route: Route,
}

/// A node that listens for touches, and that no touch reached.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Unreached {
    /// The line that made it.
    pub source: String,
    /// Its name or, if it has none, its class.
    pub name: String,
    /// Such as "hidden".
    pub reason: String,
}

/// A layout or map file, loaded alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    /// Relative to the game's folder.
    pub file: String,
    /// The draw calls of its first frame.
    pub peak: u32,
    /// Either this or the error is there.
    pub report: Option<Report>,
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ported: Option<Ported>,
    /// Only the costliest layouts have one.
    #[serde(skip)]
    pub picture: Option<Arc<Image>>,
    /// Where its nodes are in the picture.
    #[serde(skip)]
    pub outlines: Option<Arc<Outlines>>,
}

/// How much was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Search {
    pub plays: u32,
    pub moves: u64,
    pub frames: u64,
    /// Whether the clock ended it before its work was done. Only then can another run give another result.
    pub hit_deadline: bool,
}

impl Search {
    /// How many plays, moves and frames.
    pub fn facts(&self) -> [String; 3] {
        [tr!("plays", count = self.plays), tr!("moves", count = self.moves), tr!("frames", count = self.frames)]
    }
}

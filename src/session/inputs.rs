//! A player's input, and the file that keeps a play-through.

use std::collections::BTreeMap;
use std::path::Path;

use batchlab_assets::Files;
use batchlab_assets::save::{Kind, Output};
use batchlab_base::error::{Error, Result};
use batchlab_scene::events::{Input, Phase};
use serde::{Deserialize, Serialize};

/// The version of the file. Users keep play-throughs, so every later version must read this one.
const FORMAT: u32 = 1;

/// A player's input, by the frame before which it arrives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs(pub BTreeMap<u32, Vec<Input>>);

#[derive(Serialize, Deserialize)]
struct PlayThrough<T> {
    format: u32,
    inputs: T,
}

impl Inputs {
    pub fn add(&mut self, frame: u32, input: Input) {
        self.0.entry(frame).or_default().push(input);
    }

    /// Presses before `frame`, and releases before the next.
    pub fn tap(&mut self, frame: u32, at: [f32; 2]) {
        self.add(frame, Input::Touch { phase: Phase::Began, at });
        // A release goes first, so that a tap on the next frame finds the finger up.
        self.0.entry(frame + 1).or_default().insert(0, Input::Touch { phase: Phase::Ended, at });
    }

    /// The frame that the last input arrives before, or 0.
    pub fn last_frame(&self) -> u32 {
        self.0.keys().next_back().copied().unwrap_or_default()
    }

    /// Reads a play-through that [`Self::save`] wrote.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = Files::default().peek(path)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let damaged = |error| Error::new(format!("{}: this is not a play-through: {error}", path.display()));
        match serde_json::from_str::<PlayThrough<serde::de::IgnoredAny>>(&text).map_err(damaged)?.format {
            FORMAT => Ok(serde_json::from_str::<PlayThrough<Self>>(&text).map_err(damaged)?.inputs),
            other => Err(Error::new(format!(
                "{}: this play-through has format {other}, and this batchlab reads format {FORMAT}",
                path.display()
            ))),
        }
    }

    /// Replaces no file but a play-through.
    pub fn save(&self, path: &Path) -> Result {
        let text = serde_json::to_string(&PlayThrough { format: FORMAT, inputs: self }).map_err(Error::new)?;
        Output::new(path, Kind::Recording)?.write((text + "\n").as_bytes())
    }
}

//! A player's input, and the file that keeps a play-through.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use batchlab_assets::Files;
use batchlab_assets::save::{Kind, Output};
use batchlab_base::error::{Error, Result};
use batchlab_scene::events::{Input, Phase};
use serde::{Deserialize, Serialize};

/// About 46 hours of play.
pub const MAX_FRAMES: u32 = 10_000_000;

/// The version of the file. Users keep play-throughs, so every later version must read this one.
const FORMAT: u32 = 1;

/// A player's input, by the frame before which it arrives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs(pub BTreeMap<u32, Vec<Input>>);

/// What the file of a play-through holds. One that a person recorded has only input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The frame that it leads to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<u32>,
    /// Whether the way there has a Lua error, after which the scene must go on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep_going: bool,
    pub inputs: Inputs,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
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

    /// Reads a play-through that [`Self::save`] wrote, or the input of a [`Replay`].
    pub fn load(path: &Path) -> Result<Self> {
        Replay::load(path).map(|replay| replay.inputs)
    }

    /// Replaces no file but a play-through.
    pub fn save(&self, path: &Path) -> Result {
        let text = Replay { inputs: self.clone(), ..Replay::default() }.to_json()?;
        Output::new(path, Kind::Recording)?.write(text.as_bytes())
    }
}

impl Replay {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = Files::default().peek(path)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let damaged =
            |error: &dyn Display| Error::new(format!("{}: this is not a play-through: {error}", path.display()));
        let Version { format } = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
        if format != FORMAT {
            return Err(Error::new(format!(
                "{}: this play-through has format {format}, and this batchlab reads format {FORMAT}",
                path.display()
            )));
        }
        match serde_json::from_str::<Self>(&text).map_err(|error| damaged(&error))? {
            Self { frame: Some(frame), .. } if !(1..=MAX_FRAMES).contains(&frame) => {
                Err(damaged(&format_args!("its frame must be from 1 to {MAX_FRAMES}")))
            }
            replay => Ok(replay),
        }
    }

    /// The text of its file.
    pub fn to_json(&self) -> Result<String> {
        #[derive(Serialize)]
        struct File<'a> {
            format: u32,
            #[serde(flatten)]
            replay: &'a Replay,
        }
        serde_json::to_string(&File { format: FORMAT, replay: self }).map(|text| text + "\n").map_err(Error::new)
    }
}

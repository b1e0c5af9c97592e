//! The scene that a test looks at.

use crate::batch::{Frame, Options, SharedFrame};
use crate::error::{Error, Result};
use crate::scene::World;
use crate::scene::events::Input;
use crate::session::Session;

pub enum Stage {
    /// A file or a game, in a Lua and a world of its own, just as every other command runs it.
    Loaded(Box<Session>),
    /// What the test's own script made, in the test's world.
    Built { frame: Box<SharedFrame>, options: Options, first_frame: u32 },
}

impl Stage {
    pub fn world<'a>(&'a self, own: &'a World) -> &'a World {
        if let Self::Loaded(session) = self { &session.world } else { own }
    }

    pub fn frame(&self) -> &Frame {
        match self {
            Self::Loaded(session) => session.frame(),
            Self::Built { frame, .. } => frame,
        }
    }

    /// How many frames this scene has run.
    pub fn frame_number(&self, own: &World) -> u32 {
        match self {
            Self::Loaded(session) => session.frame_number(),
            Self::Built { first_frame, .. } => own.director.frames() - first_frame,
        }
    }

    /// Runs and draws one frame.
    pub fn step(&mut self, own: &mut World, input: Option<Input>) -> Result {
        match self {
            Self::Loaded(session) => {
                let next = session.frame_number() + 1;
                input.into_iter().for_each(|input| session.config.inputs.add(next, input));
                session.step().map(drop).map_err(scene_failed)
            }
            Self::Built { .. } => own.advance(input.as_slice()).and_then(|()| self.catch_up(own)),
        }
    }

    /// Makes the frame show the scene as it is now: runs the first frame, or draws what the test has edited since.
    pub fn catch_up(&mut self, own: &mut World) -> Result {
        if self.frame_number(own) == 0 {
            return self.step(own, None);
        }
        match self {
            Self::Loaded(_) => Ok(()),
            Self::Built { frame, options, .. } => own.draw(frame, Options { engine: own.engine, ..*options }),
        }
    }
}

/// Moves the scene's line into the message, which leaves the error's place to the test's line.
pub fn scene_failed(error: Error) -> Error {
    let mut outer = Error::new(match error.trace.first() {
        Some(line) => format!("the scene failed at {line}: {}", error.message),
        None => format!("the scene failed: {}", error.message),
    });
    outer.notes.extend(error.trace.first().map(|line| format!("{line}: {}", line.text().trim())));
    outer.notes.extend(error.notes.iter().cloned());
    outer
}

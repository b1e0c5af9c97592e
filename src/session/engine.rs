//! Finds the engine that a game was written for, from its own files.

use std::path::Path;

use batchlab_profile::{Clue, Engine, Release};

/// With the file that tells it. `project` is the folder that holds all of the game.
pub fn find(project: &Path) -> Option<(Release, &'static str)> {
    let text = |file: &str| Some(encoding_rs::UTF_8.decode(&std::fs::read(project.join(file)).ok()?).0.into_owned());
    let heed = |engine, clue: &Clue| match *clue {
        Clue::File(file) => project.join(file).is_file().then_some((Release::Known(engine), file)),
        Clue::Text { file, with, without } => {
            let text = text(file)?;
            (text.contains(with) && !text.contains(without)).then_some((Release::Known(engine), file))
        }
        Clue::Version { file, after } => {
            Some((text(file)?.split(after).skip(1).find_map(|rest| rest.split('"').next()?.parse().ok())?, file))
        }
    };
    // The newest first: a game that has moved may keep the file in which its old version is written.
    Engine::ALL.into_iter().rev().find_map(|engine| engine.profile().clues.iter().find_map(|clue| heed(engine, clue)))
}

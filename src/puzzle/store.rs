//! The player's progress and working copies, in the platform's data folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use batchlab_assets::{BUILT_IN_SCRIPTS, save};
use batchlab_base::error::{Error, Result};
use batchlab_report::terminal::plain;
use serde::{Deserialize, Serialize};

use crate::{Kind, Level, Question};

/// The version of the progress file.
const FORMAT: u64 = 1;

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    format: u64,
    solved: BTreeSet<String>,
    hints: BTreeMap<String, usize>,
    /// What the player should be told: that a damaged file was set aside.
    #[serde(skip)]
    pub notice: Option<String>,
}

impl Progress {
    pub fn is_solved(&self, level: &Level) -> bool {
        self.solved.contains(&key(level))
    }

    pub fn solve(&mut self, level: &Level) {
        self.solved.insert(key(level));
    }

    /// Those that the player has asked for.
    pub fn hints<'a>(&self, level: &'a Level) -> &'a [String] {
        &level.hints[..self.hints.get(&key(level)).map_or(0, |&shown| shown.min(level.hints.len()))]
    }

    pub fn reveal_hint(&mut self, level: &Level) {
        self.hints.insert(key(level), self.hints(level).len() + 1);
    }
}

impl Store {
    pub fn of_user() -> Result<Self> {
        let folders = directories::ProjectDirs::from("", "", "batchlab");
        let folders = folders.ok_or_else(|| Error::new("there is no home folder to keep the puzzles' progress in"))?;
        Ok(Self::at(folders.data_dir()))
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// A damaged file is set aside. One from a later batchlab is left alone, and refused.
    pub fn progress(&self) -> Result<Progress> {
        self.read()?.or_else(|_| self.lock().and_then(|_lock| self.read_or_set_aside()))
    }

    /// Reads the file again first, since a window and a terminal may both be playing.
    pub fn update(&self, change: impl FnOnce(&mut Progress)) -> Result<Progress> {
        let _lock = self.lock()?;
        let mut progress = Progress { format: FORMAT, ..self.read_or_set_aside()? };
        change(&mut progress);
        let text = serde_json::to_string_pretty(&progress).map_err(Error::new)?;
        save::bytes(&self.progress_file(), (text + "\n").as_bytes()).map(|()| progress)
    }

    /// The player's file for a level. It is written if it is not there, and never again.
    pub fn working_copy(&self, level: &Level) -> Result<PathBuf> {
        let extension = if matches!(level.kind, Kind::Predict) { "txt" } else { "lua" };
        let path = self.folder.join("puzzles").join(versioned_id(level)).join(format!("{}.{extension}", level.id));
        if path.symlink_metadata().is_err() {
            save::create(&path, fresh_copy(level)?.as_bytes())?;
        }
        Ok(path)
    }

    /// Keeps other processes from changing the progress until it is dropped. The progress file cannot be the lock, since
    /// saving puts another file in its place.
    fn lock(&self) -> Result<File> {
        let lock = || -> io::Result<File> {
            std::fs::create_dir_all(&self.folder)?;
            let file = File::options().append(true).read(true).create(true).open(self.folder.join("progress.lock"))?;
            file.lock().map(|()| file)
        };
        lock().map_err(|error| self.failed(error))
    }

    /// The inner error holds the bytes of a damaged file, and what is wrong with them.
    fn read(&self) -> Result<Result<Progress, (Vec<u8>, serde_json::Error)>> {
        let bytes = match std::fs::read(self.progress_file()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Ok(Progress::default())),
            read => read.map_err(|error| self.failed(error))?,
        };
        let json = serde_json::from_str::<serde_json::Value>(&encoding_rs::UTF_8.decode(&bytes).0);
        match json.as_ref().ok().and_then(|json| json["format"].as_u64()) {
            Some(format) if format > FORMAT => {
                Err(self.failed(format!("a later batchlab wrote this, in format {format}")))
            }
            _ => Ok(json.and_then(serde_json::from_value).map_err(|cause| (bytes, cause))),
        }
    }

    /// To be called with the lock held.
    fn read_or_set_aside(&self) -> Result<Progress> {
        self.read()?.or_else(|(bytes, cause)| {
            let aside = save::set_aside(&self.progress_file(), "damaged", &bytes)?;
            std::fs::remove_file(self.progress_file()).map_err(|error| self.failed(error))?;
            let notice = format!("the progress file was damaged ({cause}), and is kept as {}", aside.display());
            Ok(Progress { notice: Some(notice), ..Progress::default() })
        })
    }

    fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("{}: {cause}", self.progress_file().display()))
    }

    fn progress_file(&self) -> PathBuf {
        self.folder.join("progress.json")
    }
}

fn fresh_copy(level: &Level) -> Result<String> {
    let title = plain(&level.title, 100);
    Ok(match &level.kind {
        Kind::Predict => format!(
            "-- {title}: below, write a line for each draw call, with its nodes in draw order.\n--\n{}\n",
            Question::new(level)?.table()
        ),
        Kind::Fix(fix) => format!(
            "-- {title}: get down to {} draw calls with the same picture. Allowed: {}.\n\
             -- Keep the nodes' names. To start again, delete this file.\n\
             -- kit.add, sprite, text and title take (parent, name, what, x, y, localZ), and return the node.\n{}",
            fix.par,
            fix.allowed(),
            level.code
        ),
    })
}

/// A level from a file cannot pass for one of the campaign.
fn key(level: &Level) -> String {
    if level.path.starts_with(BUILT_IN_SCRIPTS) { level.id.clone() } else { versioned_id(level) }
}

/// Changes with the level's scene, so that a new version gets a new copy and the old one stays.
fn versioned_id(level: &Level) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(level.code.as_bytes());
    format!("{}-{:08x}", level.id, checksum.sum())
}

//! The player's progress, working copies and solutions, in the platform's data folder.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use batchlab_assets::save;
use batchlab_base::error::{Error, Result};
use batchlab_lang::tr;
use batchlab_report::terminal::plain;
use batchlab_session::Config;

use crate::{Kind, Level, Progress, Question, Solution};

/// The version of the progress file.
const FORMAT: u64 = 1;

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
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
        let mut progress = self.read_or_set_aside()?;
        progress.format = FORMAT;
        change(&mut progress);
        let text = serde_json::to_string_pretty(&progress).map_err(Error::new)?;
        save::bytes(&self.progress_file(), (text + "\n").as_bytes()).map(|()| progress)
    }

    /// The player's file for a level. It is written if it is not there, and never again.
    pub fn working_copy(&self, level: &Level) -> Result<PathBuf> {
        let extension = if matches!(level.kind, Kind::Predict) { "txt" } else { "lua" };
        let path = self.folder_of(level).join(format!("{}.{extension}", level.id));
        if path.symlink_metadata().is_err() {
            save::create(&path, fresh_copy(level)?.as_bytes())?;
        }
        Ok(path)
    }

    /// Puts the working copy back to the level's start. Gives the place where any changed one is kept.
    pub fn reset(&self, level: &Level) -> Result<Option<PathBuf>> {
        replace(&self.working_copy(level)?, &fresh_copy(level)?)
    }

    /// Stores a solution, replacing the level's previous one.
    pub fn keep_solution(&self, level: &Level, solution: &Solution) -> Result {
        let text = serde_json::to_string_pretty(solution).map_err(Error::new)?;
        save::bytes(&self.solution_file(level), (text + "\n").as_bytes())
    }

    /// The solution that was kept, and a scene that runs a copy of its script.
    pub fn solution(&self, level: &Level) -> Result<Option<(Solution, Config)>> {
        let file = self.solution_file(level);
        let failed = |cause: &dyn std::fmt::Display| Error::new(format!("{}: {cause}", file.display()));
        let solution: Solution = match std::fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => serde_json::from_slice(&read.map_err(|it| failed(&it))?).map_err(|it| failed(&it))?,
        };
        let copy = self.folder_of(level).join(format!("{}-solved.lua", level.id));
        replace(&copy, &solution.script)?;
        let mut config = level.attempt(&copy);
        config.assets.splice(..0, solution.folder.is_dir().then(|| solution.folder.clone()));
        Ok(Some((solution, config)))
    }

    fn folder_of(&self, level: &Level) -> PathBuf {
        self.folder.join("puzzles").join(level.versioned_id())
    }

    fn solution_file(&self, level: &Level) -> PathBuf {
        self.folder_of(level).join("solution.json")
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
            let mut progress = Progress::default();
            progress.notice = Some(tr!("progress-damaged", cause, file = aside.display()));
            Ok(progress)
        })
    }

    fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("{}: {cause}", self.progress_file().display()))
    }

    fn progress_file(&self) -> PathBuf {
        self.folder.join("progress.json")
    }
}

/// If the file has other content, keeps a copy first and returns the copy's path.
fn replace(path: &Path, text: &str) -> Result<Option<PathBuf>> {
    let aside = match std::fs::read(path) {
        Ok(old) if old == text.as_bytes() => return Ok(None),
        Ok(old) => Some(save::set_aside(path, "earlier", &old)?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(Error::new(format!("{}: {error}", path.display()))),
    };
    save::bytes(path, text.as_bytes()).map(|()| aside)
}

fn fresh_copy(level: &Level) -> Result<String> {
    let title = plain(level.title(), 100);
    Ok(match &level.kind {
        Kind::Predict => format!("-- {title}: {}\n--\n{}\n", tr!("copy-predict"), Question::new(level)?.table()),
        Kind::Fix(fix) => {
            let (task, names, kit) = (plain(&fix.task(), 200), tr!("copy-names"), tr!("copy-kit"));
            format!("-- {title}: {task}\n-- {names}\n-- {kit}\n{}", level.code)
        }
    })
}

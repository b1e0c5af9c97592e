//! Finds test files, and the project that each may read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use batchlab_base::error::{Error, Result};
use walkdir::{DirEntry, WalkDir};

const SUFFIX: &str = "_test.lua";
/// What the top of a project holds.
const MARKS: [&str; 3] = [".git", ".luarc.json", "src/main.lua"];
const TEST_FOLDERS: [&str; 2] = ["tests", "test"];

#[derive(Clone, Debug)]
pub struct TestFile {
    /// As the user would write it, with forward slashes.
    pub name: String,
    /// Absolute.
    pub path: PathBuf,
    /// The folder under which it may read.
    pub project: PathBuf,
}

impl TestFile {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub(crate) fn stem(&self) -> &Path {
        Path::new(self.path.file_stem().unwrap_or_default())
    }
}

/// The files among `paths`, and every `*_test.lua` under the folders among them, sorted and each once.
pub fn find(paths: &[PathBuf]) -> Result<Vec<TestFile>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = BTreeMap::new();
    for given in paths {
        let unusable = |error| Error::new(format!("{}: {error}", given.display()));
        let root = dunce::canonicalize(given).map_err(unusable)?;
        for entry in WalkDir::new(given).into_iter().filter_entry(is_shown) {
            let entry = entry.map_err(Error::new)?;
            let is_named = entry.depth() == 0 || entry.file_name().to_string_lossy().to_lowercase().ends_with(SUFFIX);
            if is_named && entry.path().is_file() {
                let path = dunce::canonicalize(entry.path()).map_err(unusable)?;
                let name = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
                files.entry(path.clone()).or_insert(TestFile { name, project: project_of(&path, &root), path });
            }
        }
    }
    Ok(files.into_values().collect())
}

/// The nearest folder that looks like the top of a project. Failing that, the one that the run was started in or for.
fn project_of(file: &Path, given: &Path) -> PathBuf {
    let home = directories::BaseDirs::new().and_then(|folders| dunce::canonicalize(folders.home_dir()).ok());
    let here = dunce::canonicalize(".").ok();
    // A test from a stranger must not get to read all that the user has.
    let is_too_wide = |folder: &Path| folder.parent().is_none() || Some(folder) == home.as_deref();
    let folders = || file.ancestors().skip(1).take_while(|folder| !is_too_wide(folder));
    let is_top = |folder: &&Path| {
        MARKS.iter().any(|mark| folder.join(mark).exists())
            || TEST_FOLDERS.iter().any(|tests| file.starts_with(folder.join(tests)))
    };
    let started = || folders().filter(|&folder| folder == given || Some(folder) == here.as_deref()).last();
    folders().find(is_top).or_else(started).or(file.parent()).unwrap_or(file).to_owned()
}

/// One `lab.test`.
#[derive(Clone, Debug)]
pub struct Case {
    pub file: TestFile,
    pub name: String,
    /// Its place among the file's tests.
    pub(crate) index: usize,
}

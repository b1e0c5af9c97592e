//! The files that a scene can reach: its own folders, what batchlab embeds, and a scratch store in memory. Every read
//! goes through here. So this enforces the sandbox, and knows which files to watch.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::{AssetError, UnportableFile, portability};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../scripts");

/// Where the embedded `assets/` appears. It is searched last, so `lab/...` names the art that batchlab ships.
const BUILT_IN_ASSETS: &str = "/built-in/assets";
/// Where the embedded `scripts/` appears.
pub const BUILT_IN_SCRIPTS: &str = "/built-in/scripts";
/// The only place that scripts can write. It lives in memory, so every run starts from the same state.
pub const SCRATCH: &str = "/scratch";

/// The scratch store has only paths, so an empty folder holds a file of this name.
const FOLDER_MARK: &str = "<folder>";

const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_SCRATCH_BYTES: usize = 64 << 20;

/// The Lua files that batchlab ships in a folder of `scripts/`, sorted, under [`BUILT_IN_SCRIPTS`].
pub fn built_in_scripts(folder: &str) -> Vec<PathBuf> {
    let files = SCRIPTS.get_dir(folder).into_iter().flat_map(Dir::files);
    let scripts = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "lua"));
    scripts.map(|file| Path::new(BUILT_IN_SCRIPTS).join(file.path())).collect::<BTreeSet<_>>().into_iter().collect()
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct MissingFile {
    pub name: String,
    pub looked_in: Vec<String>,
    /// Whether the script wanted to read it as data, such as saved settings. Any other file was to be drawn.
    #[serde(default)]
    pub is_data: bool,
    /// Why the engine declines it, if it is there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unreadable: Option<String>,
}

impl std::fmt::Display for MissingFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.unreadable {
            Some(cause) => write!(f, "\"{}\" did not load: {cause}", self.name),
            None => write!(f, "\"{}\" was not found in {}", self.name, self.looked_in.join(", ")),
        }
    }
}

#[derive(Default)]
pub struct Files {
    /// The scene's folder, then the `--assets` folders.
    roots: Vec<PathBuf>,
    /// Folders that can be read but are not searched.
    readable: Vec<PathBuf>,
    /// Folders whose modules are taken in place of any others.
    stubs: Vec<PathBuf>,
    /// Whether a file that is written in the scene's folders goes to the scratch store, instead of being refused.
    pub shadows_writes: bool,
    /// What encrypted scripts are decrypted with.
    pub xxtea_key: Option<String>,
    /// The script's own list. A relative entry is tried in each root.
    pub search_paths: Vec<String>,
    /// Subfolders to try before a file's own folder.
    pub resolution_order: Vec<String>,
    /// Files that are read in place of those on disk, or beside them. This is how a patch is tried.
    pub overlay: BTreeMap<PathBuf, Arc<[u8]>>,
    /// In the order in which they were met, each once.
    pub unportable: Vec<UnportableFile>,
    scratch: BTreeMap<PathBuf, Vec<u8>>,
    scratch_bytes: usize,
    consulted: BTreeSet<PathBuf>,
    miscased: BTreeMap<String, String>,
    with_unportable_contents: BTreeSet<PathBuf>,
    /// The entries of each folder in which a name was not found, by their names in lower case.
    listings: HashMap<PathBuf, HashMap<String, PathBuf>>,
}

impl Files {
    pub fn new(roots: &[PathBuf], readable: &[PathBuf]) -> Result<Self, AssetError> {
        Ok(Self { roots: real_folders(roots)?, readable: real_folders(readable)?, ..Self::default() })
    }

    pub fn with_stubs(mut self, folders: &[PathBuf]) -> Result<Self, AssetError> {
        self.stubs = real_folders(folders)?;
        self.readable.extend_from_slice(&self.stubs);
        Ok(self)
    }

    pub fn root(&self) -> &Path {
        self.roots.first().map_or(Path::new(BUILT_IN_ASSETS), PathBuf::as_path)
    }

    /// The scene's folder, then the `--assets` folders.
    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    /// Looks for a file as the engine does. Failing that, it takes one that differs in letter case, and notes it.
    pub fn find(&mut self, name: &str) -> Result<Option<PathBuf>, AssetError> {
        if name.is_empty() {
            return Ok(None);
        }
        let candidates = self.candidates(name);
        let (inside, outside): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|path| self.is_inside(path));
        for path in &inside {
            self.consulted.insert(path.clone());
            if self.is_file(path) && !self.is_miscased(path) {
                return self.admit(path).map(Some);
            }
        }
        if let Some(path) = inside.iter().find_map(|path| self.in_any_case(path)) {
            if self.miscased.insert(name.to_owned(), self.short_name(&path)).is_none() {
                self.unportable.push(UnportableFile {
                    name: name.into(),
                    cause: portability::Unportable::LetterCase,
                    stack: Default::default(),
                });
            }
            return self.admit(&path).map(Some);
        }
        outside.iter().find(|path| path.is_file()).map(|path| self.admit(path)).transpose()
    }

    /// The path that [`Self::find`] gave, with the name's `.`, `..` and `//` left in, as the engine leaves them.
    pub fn spelled(&self, name: &str, found: &Path) -> PathBuf {
        let name = name.replace('\\', "/");
        if !name.contains("//") && !name.split('/').any(|part| matches!(part, "." | "..")) {
            return found.to_owned();
        }
        let mut paths = self.folders().into_iter().map(|folder| folder.join(&name));
        paths.find(|path| normalize(path) == found).unwrap_or_else(|| found.to_owned())
    }

    pub fn find_stub(&mut self, name: &str) -> Result<Option<PathBuf>, AssetError> {
        let mut paths = self.stubs.clone().into_iter().map(|folder| folder.join(name));
        paths.find_map(|path| self.find(&path.to_string_lossy()).transpose()).transpose()
    }

    /// Finds and reads a file.
    pub fn contents(&mut self, name: &str) -> Result<Option<Vec<u8>>, AssetError> {
        self.find(name)?.map(|path| self.read(&path).map(Cow::into_owned)).transpose()
    }

    pub fn has_folder(&self, name: &str) -> bool {
        self.candidates(name).iter().any(|path| self.is_folder(path))
    }

    /// Says whether a script may make it.
    pub fn make_folder(&mut self, name: &str) -> Result<bool, AssetError> {
        let mark = format!("{name}/{FOLDER_MARK}");
        if self.writable_path(&mark).is_ok() { self.write(&mark, Some(Vec::new())).map(|()| true) } else { Ok(false) }
    }

    /// The first folder of that name that a script can reach, and the names in it, in order.
    pub fn list(&self, name: &str) -> Option<(PathBuf, Vec<String>)> {
        let folder = self.candidates(name).into_iter().find(|path| self.is_folder(path))?;
        let on_disk = folder.read_dir().into_iter().flatten().flatten().filter(|_| !is_virtual(&folder));
        let in_memory = self.written_under(&folder).chain(self.overlay.keys());
        let in_memory = in_memory.filter_map(|file| Some(file.strip_prefix(&folder).ok()?.iter().next()?.to_owned()));
        let names: BTreeSet<_> = on_disk.map(|entry| entry.file_name()).chain(in_memory).collect();
        let names =
            names.iter().filter(|&name| name != FOLDER_MARK).map(|name| name.to_string_lossy().into()).collect();
        Some((folder, names))
    }

    fn is_folder(&self, path: &Path) -> bool {
        let is_on_disk = || dunce::canonicalize(path).is_ok_and(|real| real.is_dir() && self.is_inside(&real));
        self.is_inside(path)
            && (path == Path::new(SCRATCH) || self.written_under(path).any(|file| file != path) || is_on_disk())
    }

    /// Says where [`Self::find`] looks for a name.
    pub fn missing(&self, name: &str) -> MissingFile {
        let folders = self.folders().into_iter().filter(|folder| !folder.starts_with(BUILT_IN_ASSETS));
        let looked_in = folders.map(|folder| folder.display().to_string()).collect();
        MissingFile { name: name.to_owned(), looked_in, is_data: false, unreadable: None }
    }

    /// Reads a file that [`Self::find`] gave, or that the user named.
    pub fn read(&mut self, path: &Path) -> Result<Cow<'static, [u8]>, AssetError> {
        self.consulted.insert(path.to_owned());
        let bytes = self.peek(path)?;
        if let Some(cause) = portability::fault_in(path, &bytes)
            && self.with_unportable_contents.insert(path.to_owned())
        {
            self.unportable.push(UnportableFile { name: self.short_name(path), cause, stack: Default::default() });
        }
        Ok(bytes)
    }

    /// Reads without adding to what is watched.
    pub fn peek(&self, path: &Path) -> Result<Cow<'static, [u8]>, AssetError> {
        let failed = |cause: &dyn std::fmt::Display| AssetError::new(self.short_name(path), cause);
        if let Some(bytes) = self.overlay.get(path) {
            Ok(Cow::Owned(bytes.to_vec()))
        } else if let Some(bytes) = embedded(path) {
            Ok(Cow::Borrowed(bytes))
        } else if let Some(bytes) = self.scratch.get(path) {
            Ok(Cow::Owned(bytes.clone()))
        } else if path.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
            Err(failed(&format_args!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)))
        } else {
            std::fs::read(path).map(Cow::Owned).map_err(|error| failed(&error))
        }
    }

    /// Reads and decodes a file, and names it in any error.
    pub fn load<T>(&mut self, path: &Path, decode: impl FnOnce(&[u8]) -> Result<T, String>) -> Result<T, AssetError> {
        decode(&self.read(path)?).map_err(|cause| AssetError::new(self.short_name(path), cause))
    }

    /// Writes a file in the scratch store or, given `None`, removes it.
    pub fn write(&mut self, name: &str, bytes: Option<Vec<u8>>) -> Result<(), AssetError> {
        let path = self.writable_path(name)?;
        self.resize_scratch(name, &path, bytes.as_ref().map(Vec::len))?;
        match bytes {
            Some(bytes) => self.scratch.insert(path, bytes),
            None => self.scratch.remove(&path),
        };
        Ok(())
    }

    /// Writes into a file at an offset or, given `None`, at its end. Gives the offset after what it wrote.
    pub fn write_at(&mut self, name: &str, offset: Option<usize>, bytes: &[u8]) -> Result<usize, AssetError> {
        let path = self.writable_path(name)?;
        if !self.scratch.contains_key(&path) {
            let original = self.contents(name)?.unwrap_or_default();
            self.write(name, Some(original))?;
        }
        let size = self.scratch[&path].len();
        let start = offset.unwrap_or(size);
        let end = start + bytes.len();
        self.resize_scratch(name, &path, Some(size.max(end)))?;
        let file = self.scratch.entry(path).or_default();
        file.resize(size.max(end), 0);
        file[start..end].copy_from_slice(bytes);
        Ok(end)
    }

    fn writable_path(&self, name: &str) -> Result<PathBuf, AssetError> {
        let path = resolve(self.root(), name);
        if !(path.starts_with(SCRATCH) || self.shadows_writes && path.starts_with(self.root())) {
            return Err(AssetError::new(
                name,
                "scripts can write only under cc.FileUtils:getInstance():getWritablePath()",
            ));
        }
        Ok(path)
    }

    /// Counts a file of the scratch store as having this size from now on, if there is room.
    fn resize_scratch(&mut self, name: &str, path: &Path, size: Option<usize>) -> Result<(), AssetError> {
        let weigh = |size: Option<usize>| size.map_or(0, |size| path.as_os_str().len() + size);
        let total = self.scratch_bytes - weigh(self.scratch.get(path).map(Vec::len)) + weigh(size);
        if total > MAX_SCRATCH_BYTES {
            let cause = format!("the scratch store holds at most {} MiB", MAX_SCRATCH_BYTES >> 20);
            return Err(AssetError::new(name, cause));
        }
        self.scratch_bytes = total;
        Ok(())
    }

    /// Removes what has been written under a folder.
    pub fn remove_folder(&mut self, name: &str) -> Result<(), AssetError> {
        let folder = resolve(self.root(), name);
        let names: Vec<String> = self.written_under(&folder).map(|file| file.to_string_lossy().into_owned()).collect();
        names.iter().try_for_each(|name| self.write(name, None))
    }

    /// The path from the root that holds it, with forward slashes.
    pub fn short_name(&self, path: &Path) -> String {
        let mut folders = self.searched_roots().chain(self.readable.iter().map(PathBuf::as_path));
        let short = folders.find_map(|folder| path.strip_prefix(folder).ok()).unwrap_or(path);
        short.to_string_lossy().replace('\\', "/")
    }

    /// Every file on disk that was read or looked for. If one changes or appears, the scene may differ.
    pub fn consulted(&self) -> impl Iterator<Item = &Path> {
        self.consulted.iter().map(PathBuf::as_path).filter(|path| !is_virtual(path))
    }

    /// Names that were found only in another letter case, each with the file's real name.
    pub fn miscased(&self) -> &BTreeMap<String, String> {
        &self.miscased
    }

    fn written_under(&self, folder: &Path) -> impl Iterator<Item = &PathBuf> {
        self.scratch.range(folder.to_owned()..).map(|(file, _)| file).take_while(move |file| file.starts_with(folder))
    }

    fn searched_roots(&self) -> impl Iterator<Item = &Path> {
        self.roots.iter().map(PathBuf::as_path).chain([Path::new(BUILT_IN_ASSETS)])
    }

    /// Where a relative name is looked for, in order.
    pub fn folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for search_path in self.search_paths.iter().map(String::as_str).chain([""]) {
            for folder in self.searched_roots().map(|root| resolve(root, search_path)) {
                if !folders.contains(&folder) {
                    folders.push(folder);
                }
            }
        }
        folders
    }

    fn candidates(&self, name: &str) -> Vec<PathBuf> {
        let name = PathBuf::from(name.replace('\\', "/"));
        if name.has_root() {
            return vec![normalize(&name)];
        }
        let (subfolder, file) = (name.parent().unwrap_or(&name), name.iter().next_back().unwrap_or_default());
        let resolutions = self.resolution_order.iter().map(String::as_str).chain([""]);
        let names: Vec<PathBuf> = resolutions.map(|resolution| subfolder.join(resolution).join(file)).collect();
        self.folders().iter().flat_map(|folder| names.iter().map(|name| normalize(&folder.join(name)))).collect()
    }

    fn is_inside(&self, path: &Path) -> bool {
        is_virtual(path) || self.roots.iter().chain(&self.readable).any(|folder| path.starts_with(folder))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.is_in_memory(path) || if is_virtual(path) { embedded(path).is_some() } else { path.is_file() }
    }

    fn is_in_memory(&self, path: &Path) -> bool {
        self.scratch.contains_key(path) || self.overlay.contains_key(path)
    }

    /// Windows and macOS open a file under a name in any letter case.
    fn is_miscased(&mut self, path: &Path) -> bool {
        let lowercase = |path: &Path| path.to_string_lossy().to_lowercase();
        let is_respelled = |real: PathBuf| real != path && lowercase(&real) == lowercase(path);
        cfg!(any(windows, target_os = "macos"))
            && dunce::canonicalize(path).is_ok_and(is_respelled)
            && self.in_any_case(path).is_some_and(is_respelled)
    }

    /// Refuses a file that lies outside the allowed folders once links are followed.
    fn admit(&self, path: &Path) -> Result<PathBuf, AssetError> {
        if is_virtual(path) || self.is_in_memory(path) {
            return Ok(path.to_owned());
        }
        let real = dunce::canonicalize(path).map_err(|error| AssetError::new(self.short_name(path), error))?;
        if !self.is_inside(&real) {
            let folder = real.parent().unwrap_or(&real).display();
            let cause = format!("this is outside the scene's folders; to allow it, pass --assets {folder}");
            return Err(AssetError::new(self.short_name(path), cause));
        }
        Ok(path.to_owned())
    }

    fn in_any_case(&mut self, path: &Path) -> Option<PathBuf> {
        let root = self.roots.iter().find(|root| path.starts_with(root))?;
        let step = |folder: PathBuf, wanted: &std::ffi::OsStr| {
            let listing = self.listings.entry(folder).or_insert_with_key(|folder| list(folder));
            listing.get(&wanted.to_string_lossy().to_lowercase()).cloned()
        };
        path.strip_prefix(root).ok()?.iter().try_fold(root.clone(), step).filter(|found| found.is_file())
    }
}

/// A folder's entries by their names in lower case. Of those that differ only in case, the first in order is kept.
fn list(folder: &Path) -> HashMap<String, PathBuf> {
    let paths: BTreeSet<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let key = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    paths.into_iter().rev().map(|path| (key(&path), path)).collect()
}

fn real_folders(folders: &[PathBuf]) -> Result<Vec<PathBuf>, AssetError> {
    let real = |folder: &PathBuf| match folder.starts_with(BUILT_IN_SCRIPTS) {
        true => Ok(folder.clone()),
        false => dunce::canonicalize(folder).map_err(|error| AssetError::new(folder.display(), error)),
    };
    folders.iter().map(real).collect()
}

fn is_virtual(path: &Path) -> bool {
    [BUILT_IN_ASSETS, BUILT_IN_SCRIPTS, SCRATCH].iter().any(|folder| path.starts_with(folder))
}

fn embedded(path: &Path) -> Option<&'static [u8]> {
    let mut folders = [(BUILT_IN_ASSETS, &ASSETS), (BUILT_IN_SCRIPTS, &SCRIPTS)].into_iter();
    folders.find_map(|(prefix, folder)| folder.get_file(path.strip_prefix(prefix).ok()?)).map(|file| file.contents())
}

/// A script's name for a path, from a folder. On Windows, `join` would give `/scratch` the folder's drive.
pub fn resolve(folder: &Path, name: &str) -> PathBuf {
    let name = PathBuf::from(name.replace('\\', "/"));
    normalize(&if name.has_root() { name } else { folder.join(name) })
}

/// Resolves `.` and `..` without asking the disk.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}

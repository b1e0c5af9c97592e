//! The armatures that have been loaded, and the files that brought them.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_editor_files::armature::{AnimationData, ArmatureData, Export};
use batchlab_scene::cache::sheets::{SheetImage, beside, load_sheet, unload_sheet};
use batchlab_scene::{Callback, Singleton, SpriteFrame, World, retained};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Library {
    /// Each with the folder of its file.
    pub(crate) armatures: BTreeMap<String, (Rc<ArmatureData>, Rc<str>)>,
    pub(crate) animations: BTreeMap<String, Rc<AnimationData>>,
    pub(crate) pivots: FxHashMap<String, Vec2>,
    /// By their names as scripts spelled them.
    files: FxHashMap<String, Loaded>,
    /// Whether the last load left it to the file to name its sheets.
    pub(crate) loads_own_sheets: bool,
    waiting: VecDeque<(Request, Callback)>,
    /// How many requests there have been since none was waiting.
    requests: usize,
    timer: Option<u64>,
}

impl Singleton for Library {}

/// What leaves with a file.
#[derive(Default)]
struct Loaded {
    is_asked_for: bool,
    export: Export,
    sheets: Vec<String>,
    /// The frames of those sheets, which no purge may take before an armature needs them.
    frames: Vec<Rc<SpriteFrame>>,
}

pub struct Request {
    pub file: String,
    /// A plist and its image, in place of those that the file names.
    pub sheet: Option<[String; 2]>,
}

impl Library {
    /// Gives the folder of its file too.
    pub(crate) fn data_of(&self, name: &str) -> Result<(Rc<ArmatureData>, Rc<AnimationData>, Rc<str>)> {
        let found = self.armatures.get(name).zip(self.animations.get(name));
        found.map(|((data, folder), animation)| (data.clone(), animation.clone(), folder.clone())).ok_or_else(|| {
            let error = Error::engine_asserts(format!("no loaded file has an armature \"{name}\" with its movements"));
            let known: Vec<_> = self.armatures.keys().take(12).map(|name| format!("\"{name}\"")).collect();
            match known.is_empty() {
                true => error.with_note("ccs.ArmatureDataManager:getInstance():addArmatureFileInfo(FILE) loads one"),
                false => error.with_note(format_args!("among those loaded are {}", known.join(", "))),
            }
        })
    }

    /// The name of the first armature that a file brought.
    pub fn first_in(&self, file: &str) -> Option<String> {
        Some(self.files.get(file)?.export.armatures.first()?.name.clone())
    }

    /// The plists that were loaded with an image which they do not choose themselves.
    pub fn sheets(&self) -> impl Iterator<Item = &String> {
        self.files.values().flat_map(|loaded| &loaded.sheets)
    }

    /// Says whether the file is new.
    fn admit(&mut self, request: &Request) -> bool {
        self.loads_own_sheets = request.sheet.is_none();
        !std::mem::replace(&mut self.files.entry(request.file.clone()).or_default().is_asked_for, true)
    }

    fn progress(&self) -> f32 {
        if self.requests == 0 { 1.0 } else { (self.requests - self.waiting.len()) as f32 / self.requests as f32 }
    }
}

fn library(world: &mut World) -> &mut Library {
    world.singletons.get()
}

pub(crate) fn without_ending(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// A file that is loaded already is not read again.
pub fn load(world: &mut World, request: &Request) -> Result {
    if library(world).admit(request) {
        read(world, request)?;
    }
    request.sheet.as_ref().map_or(Ok(()), |[plist, image]| add_sheet(world, plist, image, &request.file))
}

/// Reads one file a frame, and tells each request's listener what share of all that were asked for is done.
pub fn load_later(world: &mut World, request: Request, listener: Callback) -> Result {
    request.sheet.as_ref().map_or(Ok(()), |[plist, image]| add_sheet(world, plist, image, &request.file))?;
    if !library(world).admit(&request) {
        let progress = library(world).progress();
        return listener.run(world, &[progress.into()]);
    }
    library(world).requests += 1;
    library(world).waiting.push_back((request, listener));
    if library(world).timer.is_none() {
        let step = Callback::new(|world, _| read_next(world).map(|()| Default::default()));
        library(world).timer = Some(world.scheduler.add_timer(step, 0.0, false));
    }
    Ok(())
}

fn read_next(world: &mut World) -> Result {
    let Some((request, listener)) = library(world).waiting.pop_front() else { return Ok(()) };
    let progress = library(world).progress();
    let told = read(world, &request).and_then(|()| listener.run(world, &[progress.into()]));
    if library(world).waiting.is_empty() {
        library(world).requests = 0;
        library(world).timer.take().into_iter().for_each(|timer| world.scheduler.remove_timer(timer));
    }
    told
}

fn read(world: &mut World, Request { file, sheet }: &Request) -> Result {
    let Some(path) = world.find_file(file)? else { return Ok(()) };
    let is_xml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xml"));
    let export = world.files.load(&path, if is_xml { Export::from_xml } else { Export::from_studio })?;
    for name in export.sheets.iter().filter(|_| sheet.is_none()) {
        let [plist, image] = ["plist", "png"].map(|ending| beside(file, &format!("{}.{ending}", without_ending(name))));
        if is_sheet(world, &plist)? {
            add_sheet(world, &plist, &image, file)?;
        }
    }
    let (library, folder) = (library(world), Rc::<str>::from(beside(file, "")));
    library.armatures.extend(export.armatures.iter().map(|data| (data.name.clone(), (data.clone(), folder.clone()))));
    library.animations.extend(export.animations.iter().map(|data| (data.name.clone(), data.clone())));
    library.pivots.extend(export.pivots.iter().cloned());
    library.files.entry(file.clone()).or_default().export = export;
    Ok(())
}

/// An export lists its particle files among its sheets.
fn is_sheet(world: &mut World, plist: &str) -> Result<bool> {
    const MARK: &[u8] = b"particleLifespan";
    let Some(path) = world.find_file(plist)? else { return Ok(false) };
    Ok(!world.files.read(&path)?.windows(MARK.len()).any(|bytes| bytes == MARK))
}

/// The sheet is unloaded with `file`.
pub fn add_sheet(world: &mut World, plist: &str, image: &str, file: &str) -> Result {
    let is_known = library(world).files.get(file).is_some_and(|loaded| loaded.sheets.iter().any(|it| it == plist));
    if !is_known || !world.cache.frames.has_sheet(plist) {
        load_sheet(world, plist, SheetImage::File(image))?;
    }
    if !is_known {
        let frames = world.cache.frames.of_sheet(plist);
        frames.iter().for_each(|frame| retained::retain(world, frame.clone()));
        let loaded = library(world).files.entry(file.into()).or_default();
        loaded.sheets.push(plist.into());
        loaded.frames.extend(frames);
    }
    Ok(())
}

/// Armatures that were made from it keep what they have.
pub fn unload(world: &mut World, file: &str) -> Result {
    let library = library(world);
    let Some(Loaded { export, sheets, frames, .. }) = library.files.remove(file) else { return Ok(()) };
    export.armatures.iter().for_each(|data| drop(library.armatures.remove(&data.name)));
    export.animations.iter().for_each(|data| drop(library.animations.remove(&data.name)));
    export.pivots.iter().for_each(|(name, _)| _ = library.pivots.remove(name));
    frames.into_iter().for_each(|frame| retained::release(world, frame));
    sheets.iter().try_for_each(|plist| unload_sheet(world, plist))
}

pub fn unload_all(world: &mut World) -> Result {
    let files: Vec<_> = library(world).files.keys().cloned().collect();
    files.iter().try_for_each(|file| unload(world, file))
}

//! What a test can expect of the picture. Only this needs GL.

use serde::Deserialize;

use super::Difference;
use super::expect::ACCEPT;
use super::stage::{Stage, scene_failed};
use super::test::{Test, find_scene};
use crate::assets::Image;
use crate::error::{Error, Result};
use crate::gl::{Camera, PaintOptions};
use crate::report::count;
use crate::save;
use crate::scene::{Setup, World};
use crate::script::data::Table;
use crate::session::{Config, Session};

/// How many pixels a test may keep with `t:picture`: 512 MiB.
const MAX_KEPT_PIXELS: usize = 128 << 20;

pub struct Picture(Image);

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tolerance {
    /// How far a channel may be off before its pixel counts as different.
    levels: u8,
    /// How many pixels may differ.
    pixels: usize,
}

impl Tolerance {
    /// What is wrong with `found`, if anything.
    fn fault(self, expected: &Image, found: &Image) -> Option<(String, Option<Image>)> {
        let Some(Difference { pixels, largest, image }) = Difference::between(expected, found, self.levels) else {
            let [expected, found] = [expected, found].map(|image| format!("{}x{}", image.size.x, image.size.y));
            return Some((format!("expected a picture of {expected}, found {found}"), None));
        };
        let (allowed, levels) = (count(self.pixels, "pixel"), self.levels);
        let fault =
            format!("expected at most {allowed} off by more than {levels}, found {pixels}, off by up to {largest}");
        (pixels > self.pixels).then_some((fault, Some(image)))
    }
}

impl Test {
    pub fn keep_picture(&mut self, own: &mut World) -> Result<Picture> {
        let image = self.capture(own)?;
        self.kept_pixels += image.pixels.len();
        if self.kept_pixels > MAX_KEPT_PIXELS {
            return Err(Error::new(format!("a test may take at most {} MiB of pictures", MAX_KEPT_PIXELS >> 18)));
        }
        Ok(Picture(image))
    }

    pub fn expect_picture(&mut self, own: &mut World, name: &str, tolerance: Table) -> Result {
        let (tolerance, found): (Tolerance, _) = (self.reader.read(own, tolerance)?, self.capture(own)?);
        let (path, stored) = self.snapshot(name, "png", |bytes| Image::decode(bytes).map_err(Error::new))?;
        if self.settings.update && !stored.as_ref().is_ok_and(|stored| tolerance.fault(stored, &found).is_none()) {
            return save::png(&path, &found).map(|()| self.written += 1);
        }
        self.compare(&format!("the snapshot \"{name}\""), &stored?, &found, tolerance)
            .map_err(|error| error.with_note(ACCEPT))
    }

    pub fn expect_same(&mut self, own: &mut World, earlier: &Picture, tolerance: Table) -> Result {
        let (tolerance, found) = (self.reader.read(own, tolerance)?, self.capture(own)?);
        self.compare("the earlier one", &earlier.0, &found, tolerance)
    }

    /// The other scene runs to the same frame, with the same options and, if this one was loaded, the same input.
    pub fn expect_same_as_scene(&mut self, own: &mut World, scene: &str, tolerance: Table) -> Result {
        let (tolerance, found) = (self.reader.read(own, tolerance)?, self.capture(own)?);
        let (path, frames) = (find_scene(own, scene)?, self.stage()?.frame_number(own));
        let config = match self.stage()? {
            Stage::Loaded(session) => Config { scene: path, ..session.config.clone() },
            &mut Stage::Built { options, .. } => Config {
                assets: self.settings.assets.clone(),
                readable: vec![self.case.file.project.clone()],
                setup: Setup { engine: Some(own.engine), size: Some(found.size) },
                options,
                ..Config::new(path)
            },
        };
        let mut other = Stage::Loaded(Box::new(Session::load(config).map_err(scene_failed)?));
        (0..frames).try_for_each(|_| self.check_time().and_then(|()| other.step(own, None)))?;
        let expected = photograph(&mut self.camera, &other, own)?;
        self.compare(&format!("that of {scene}"), &expected, &found, tolerance)
    }

    fn capture(&mut self, own: &mut World) -> Result<Image> {
        self.stage()?.catch_up(own)?;
        photograph(&mut self.camera, self.stage.as_ref().expect("it has just been drawn"), own)
    }

    fn compare(&self, other: &str, expected: &Image, found: &Image, tolerance: Tolerance) -> Result {
        let Some((fault, marked)) = tolerance.fault(expected, found) else { return Ok(()) };
        let (file, number) = (&self.case.file, self.case.index + 1);
        let folder = match &self.settings.failures {
            // Test files in different folders may have one name.
            Some(folder) => {
                folder.join(file.path.strip_prefix(&file.project).unwrap_or(file.stem()).with_extension(""))
            }
            None => file.folder().join("failures").join(file.stem()),
        };
        let mut error = Error::new(format!("the picture differs from {other}: {fault}"));
        for (role, image) in [("expected", Some(expected)), ("found", Some(found)), ("difference", marked.as_ref())] {
            let (Some(image), path) = (image, folder.join(format!("{number}-{role}.png"))) else { continue };
            let note = save::png(&path, image).map(|()| format!("{role}: {}", path.display()));
            error = error.with_note(note.unwrap_or_else(|error| error.to_string()));
        }
        Err(error)
    }
}

fn photograph(camera: &mut Option<Camera>, stage: &Stage, own: &World) -> Result<Image> {
    let camera = match camera {
        Some(camera) => camera,
        None => camera.insert(Camera::new()?),
    };
    let options = PaintOptions { brightness: stage.world(own).brightness, ..PaintOptions::default() };
    Ok(camera.capture(stage.frame(), &options)?)
}

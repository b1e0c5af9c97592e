//! What a test can expect of the picture. Only this needs GL.

use std::path::{Path, PathBuf};

use batchlab_assets::Image;
use batchlab_assets::save::{Kind, Output};
use batchlab_base::error::{Error, Result};
use batchlab_gl::{Camera, PaintOptions};
use batchlab_lang::tr;
use batchlab_report::compare::Difference;

use batchlab_scene::Setup;
use batchlab_session::{Config, Inputs, Session};
use serde::Deserialize;

use crate::test::{Test, scene_failed};

/// How many pixels a test may keep with `t:picture`: 512 MiB.
const MAX_KEPT_PIXELS: usize = 128 << 20;

pub struct Picture(Image);

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tolerance {
    /// How far a channel may be off before its pixel counts as different.
    levels: u8,
    /// How many pixels may differ.
    pixels: usize,
}

impl Tolerance {
    /// What is wrong with `found`, if anything.
    fn fault(self, expected: &Image, found: &Image) -> Option<(String, Option<Image>)> {
        let Some(Difference { pixels, largest }) = Difference::between(expected, found, self.levels) else {
            let [expected, found] = [expected, found].map(|image| format!("{}x{}", image.size.x, image.size.y));
            return Some((tr!("picture-size", expected, found), None));
        };
        let (allowed, levels) = (self.pixels, self.levels);
        let fault = tr!("picture-pixels", allowed, levels, pixels, largest);
        (pixels > self.pixels).then(|| (fault, Some(Difference::marked(expected, found, levels))))
    }
}

impl Test {
    pub fn keep_picture(&mut self) -> Result<Picture> {
        let image = self.capture()?;
        self.kept_pixels += image.pixels.len();
        if self.kept_pixels > MAX_KEPT_PIXELS {
            return Err(Error::new(format!("a test may take at most {} MiB of pictures", MAX_KEPT_PIXELS >> 18)));
        }
        Ok(Picture(image))
    }

    pub fn expect_picture(&mut self, name: &str, tolerance: Tolerance) -> Result {
        let found = self.capture_to_compare(tolerance)?;
        let (path, stored) = self.snapshot(name, "png", |bytes| Image::decode(bytes).map_err(Error::new))?;
        if self.settings.update && !stored.as_ref().is_ok_and(|stored| tolerance.fault(stored, &found).is_none()) {
            return self.save(&path, &found).map(|()| self.written += 1);
        }
        self.compare(&tr!("picture-snapshot", name), &stored?, &found, tolerance)
            .map_err(|error| error.with_note(tr!("accept")))
    }

    pub fn expect_same(&mut self, earlier: &Picture, tolerance: Tolerance) -> Result {
        let found = self.capture_to_compare(tolerance)?;
        self.compare(tr!("picture-earlier"), &earlier.0, &found, tolerance)
    }

    /// The other scene runs to the same frame, with the same options and, if this one was loaded, the same input.
    pub fn expect_same_as_scene(&mut self, name: &str, path: PathBuf, tolerance: Tolerance) -> Result {
        let (found, scene) = (self.capture_to_compare(tolerance)?, self.scene()?);
        let (mut config, frames) = (Config { scene: path, ..scene.session.config.clone() }, scene.frame_number());
        if scene.is_built {
            config.setup = Setup { engine: Some(scene.session.world.engine), size: Some(found.size) };
            config.inputs = Inputs::default();
        }
        let mut other = Session::load(config).map_err(scene_failed)?;
        (0..frames).try_for_each(|_| self.check_time().and_then(|()| other.advance().map_err(scene_failed)))?;
        other.run_to(frames).map_err(scene_failed)?;
        self.coverage.check_art(other.world.log.missing_files())?;
        self.read.extend(other.world.files.consulted().map(PathBuf::from));
        let expected = photograph(&mut self.camera, &other)?;
        self.compare(&tr!("picture-of", name), &expected, &found, tolerance)
    }

    fn capture(&mut self) -> Result<Image> {
        let mut camera = self.camera.take();
        let image = self.current().and_then(|session| photograph(&mut camera, session));
        self.camera = camera;
        image
    }

    fn capture_to_compare(&mut self, tolerance: Tolerance) -> Result<Image> {
        self.check_drawn()?;
        let image = self.capture()?;
        if tolerance.levels == u8::MAX || tolerance.pixels >= image.pixels.len() {
            return Err(Error::new("every picture is within this tolerance, so it would check nothing"));
        }
        Ok(image)
    }

    fn save(&self, path: &Path, image: &Image) -> Result {
        Output::new(path, Kind::Png)?.apart_from(self.inputs())?.write_png(image)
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
        let mut error = Error::new(tr!("picture-differs", other, fault));
        for (role, image) in [("expected", Some(expected)), ("found", Some(found)), ("difference", marked.as_ref())] {
            let (Some(image), path) = (image, folder.join(format!("{number}-{role}.png"))) else { continue };
            let note = self.save(&path, image).map(|()| format!("{role}: {}", path.display()));
            error = error.with_note(note.unwrap_or_else(|error| error.to_string()));
        }
        Err(error)
    }
}

fn photograph(camera: &mut Option<Camera>, session: &Session) -> Result<Image> {
    let camera = match camera {
        Some(camera) => camera,
        None => camera.insert(Camera::new()?),
    };
    let options = PaintOptions { brightness: session.world.brightness, ..PaintOptions::default() };
    Ok(camera.capture(session.frame(), &options)?)
}

//! What the engine adds to an image file as it loads it.

use std::path::Path;

use crate::assets::{AssetError, Image};
use crate::error::Result;
use crate::scene::World;

impl World {
    /// ETC1 has no alpha, so the engine takes it from a second file whose name ends in `@alpha`, if there is one.
    pub fn decode_image(&mut self, path: &Path) -> Result<Image> {
        let premultiplied = self.effects.pvr_is_premultiplied;
        let mut image = self.files.load(path, |bytes| Image::decode_assuming(bytes, premultiplied))?;
        if path.extension().is_some_and(|extension| extension == "pkm")
            && let Some(mask) = self.files.find(&format!("{}@alpha", path.display()))?
        {
            let alpha = self.files.load(&mask, Image::decode)?;
            image.take_alpha_from(&alpha).map_err(|cause| AssetError::new(self.files.short_name(&mask), cause))?;
        }
        Ok(image)
    }
}

//! cc.Image, and the textures that are made from one.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use batchlab_assets::{Decoded, Image, PixelFormat, Texture};
use batchlab_base::geometry::UVec2;
use batchlab_scene::{Object, TEXTURE};

use super::textures::{TextureCache, pixel_format};
use crate::convert::Classed;
use crate::prelude::*;
use crate::raw::Call;

static IMAGE: Class = Class::new("cc.Image", &REF);

/// The values of `Image::Format` by extension, and that for any other.
const FILE_TYPES: [&str; 9] = ["jpg", "png", "tiff", "webp", "pvr", "pkm", "dds", "ktx", "tga"];
const RAW_DATA: usize = 9;

#[derive(Default)]
pub struct ImageObject(RefCell<Option<Pixels>>);

enum Pixels {
    File(Decoded, PathBuf),
    /// Those of a render texture, which exist only once a frame is painted.
    Painted(UVec2),
}

impl Object for ImageObject {
    fn class(&self) -> &'static Class {
        &IMAGE
    }
}

classed!(ImageObject: IMAGE);

impl ImageObject {
    pub fn of_render_texture(size: UVec2) -> Rc<Self> {
        Rc::new(Self(RefCell::new(Some(Pixels::Painted(size)))))
    }

    fn size(&self) -> UVec2 {
        match &*self.0.borrow() {
            Some(Pixels::File(decoded, _)) => decoded.image.size,
            Some(Pixels::Painted(size)) => *size,
            None => UVec2::ZERO,
        }
    }

    fn file<T>(&self, read: impl FnOnce(&Decoded, &PathBuf) -> T) -> Option<T> {
        if let Some(Pixels::File(decoded, path)) = &*self.0.borrow() { Some(read(decoded, path)) } else { None }
    }

    fn format(&self) -> PixelFormat {
        self.file(|decoded, _| decoded.format).unwrap_or_default()
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &IMAGE, |w| {
        new() => Rc::new(ImageObject::default());
        setPVRImagesHavePremultipliedAlpha(premultiplied: bool) => w.cache.pvr_is_premultiplied = premultiplied;
        setPNGPremultipliedAlphaEnabled(premultiplies: bool) => w.cache.png_is_premultiplied = !premultiplies;
    });
    bind!(api, &IMAGE, |w, this: Rc<ImageObject>| {
        initWithImageFile(file: Text) => {
            this.0.replace(w.decode_image(&file)?.map(|(decoded, path)| Pixels::File(decoded, path)));
            this.0.borrow().is_some()
        };
        getWidth() => this.size().x;
        getHeight() => this.size().y;
        getRenderFormat() => this.format() as i32;
        getBitPerPixel() => this.format().bits() as u32;
        hasAlpha() => this.format().has_alpha();
        isCompressed() => this.format().is_compressed();
        hasPremultipliedAlpha() => this.file(|decoded, _| decoded.image.premultiplied).unwrap_or(false);
        getFilePath() => this.file(|_, path| path.to_string_lossy().into_owned()).unwrap_or_default();
        getFileType() => this.file(|_, path| file_type(path)).flatten().unwrap_or(RAW_DATA);
    });
    api.inert(&IMAGE, "saveToFile getNumberOfMipmaps");

    bind!(api, &TEXTURE, |w| {
        new() => Texture::new("(empty texture)", Image::filled(UVec2::ONE, [0; 4], false));
    });
    bind!(api, &TEXTURE, plain |call| {
        initWithImage(this: Arc<Texture>, image: Rc<ImageObject>, format: Option<i32>) => {
            let texture = texture_of(call, &image, None, format.map(pixel_format))?;
            call.replace_object(1, Rc::new(texture));
            true
        };
    });
    bind!(api, TextureCache::CLASS, plain |call| {
        addImage(this: Value, image: Rc<ImageObject>, key: String) => match call.world.cache.unfiled.get(&key) {
            Some(texture) => texture.clone(),
            None => {
                let texture = texture_of(call, &image, Some(&key), None)?;
                call.world.cache.unfiled.entry(key).or_insert(texture).clone()
            }
        };
    });
}

fn file_type(path: &std::path::Path) -> Option<usize> {
    let extension = path.extension()?.to_string_lossy().to_lowercase().replace("jpeg", "jpg");
    FILE_TYPES.iter().position(|known| *known == extension)
}

/// Each is a texture of its own, even of one image.
fn texture_of(
    call: &mut Call,
    image: &ImageObject,
    key: Option<&str>,
    format: Option<PixelFormat>,
) -> Result<Arc<Texture>> {
    let (mut decoded, file) = match &*image.0.borrow() {
        Some(Pixels::File(decoded, path)) => (decoded.clone(), call.world.files.short_name(path)),
        Some(Pixels::Painted(_)) => {
            let error = Error::new("batchlab cannot make a texture from the image of a RenderTexture");
            return Err(call.stop(error.with_note("getSprite():getTexture() has the same pixels")));
        }
        None => return Err(Error::engine_asserts("this Image holds no pixels")),
    };
    decoded.convert(format.unwrap_or(call.world.cache.pixel_format));
    let name = format!("{} (from {file})", key.unwrap_or("an Image"));
    call.world.count_texture(Texture::stored_as(name, decoded.image, decoded.format, None))
}

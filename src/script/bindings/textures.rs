//! Textures and sprite frames, and their caches.

use std::sync::Arc;

use batchlab_assets::{Filter, Image, PixelFormat, Region, Sampling, Sheet, Texture, Wrap};
use batchlab_scene::cache::sheets::{SheetImage, load_sheet, unload_sheet};
use batchlab_scene::purge;
use batchlab_scene::{SPRITE_FRAME, Singleton, SpriteFrame, TEXTURE};
use rustc_hash::FxHashMap;

use crate::prelude::*;

static TEXTURE_CACHE: Class = Class::new("cc.TextureCache", &REF);
static FRAME_CACHE: Class = Class::new("cc.SpriteFrameCache", &REF);

pub struct TextureCache;
struct FrameCache;

classed!(TextureCache: TEXTURE_CACHE, FrameCache: FRAME_CACHE);

arg!(Filter, "gl.Filter", |call, index| match call.read::<u32>(index)? {
    0x2600 => Some(Self::Nearest),
    0x2601 => Some(Self::Linear),
    0x2700..=0x2703 => Some(Self::Mipmap),
    _ => None,
});
arg!(Wrap, "gl.Wrap", |call, index| match call.read::<u32>(index)? {
    0x812F => Some(Self::Clamp),
    0x2901 => Some(Self::Repeat),
    0x8370 => Some(Self::Mirror),
    _ => None,
});

/// For each image that is loading, a token that its callbacks need. Unbinding them drops it.
#[derive(Default)]
struct Loading(FxHashMap<String, Rc<()>>);

impl Singleton for Loading {}

pub fn bind(api: &mut Api) {
    bind_textures(api);
    bind_frames(api);
    bind!(api, &TEXTURE, |w| {
        PVRImagesHavePremultipliedAlpha(premultiplied: bool) => w.cache.pvr_is_premultiplied = premultiplied;
    });
}

fn bind_textures(api: &mut Api) {
    bind!(api, &TEXTURE, |w, this: Arc<Texture>| {
        getContentSize() => Size(this.size.as_vec2() / w.view.content_scale);
        getContentSizeInPixels() => Size(this.size.as_vec2());
        getPixelsWide() => this.size.x;
        getPixelsHigh() => this.size.y;
        getMaxS() => 1.0;
        getMaxT() => 1.0;
        getName() => w.cache.number_of(&this);
        getPath() => path_of(w, &this);
        getPixelFormat() => this.format as i32;
        getStringForFormat() => this.format.name();
        getBitsPerPixelForFormat(format: Option<i32>) => format.map_or(this.format, pixel_format).bits() as u32;
        getDescription() => format!("<Texture2D | Dimensions = {} x {}>", this.size.x, this.size.y);
        getAlphaTexture() => alpha_texture(w, &this);
        getAlphaTextureName() => alpha_texture(w, &this).map_or(0, |alpha| w.cache.number_of(&alpha));
        hasPremultipliedAlpha() => this.premultiplied;
        hasMipmaps() => this.state().sampling.minify == Filter::Mipmap;
        setAliasTexParameters() => filter(w, &this, Filter::Nearest);
        setAntiAliasTexParameters() => filter(w, &this, Filter::Linear);
        setTexParameters(minify: Filter, magnify: Filter, wrapS: Wrap, wrapT: Wrap) =>
            sample(w, &this, Sampling { minify, magnify, wrap: [wrapS, wrapT] });
        // Mipmaps are made when a filter asks for them.
        generateMipmap() => ();
    });
    bind!(api, &TEXTURE, |w| {
        getDefaultAlphaPixelFormat() => w.cache.pixel_format as i32;
        setDefaultAlphaPixelFormat(format: i32) => w.cache.pixel_format = pixel_format(format);
    });

    bind!(api, &TEXTURE_CACHE, |w| {
        getInstance() => the::<TextureCache>();
        addImage(file: Text) => w.texture(&file);
        addImageAsync(file: String, loaded: Callback) => load_later(w, file, loaded);
        getTextureForKey(file: Text) => cached(w, &file);
        getTextureFilePath(texture: Arc<Texture>) => path_of(w, &texture);
        removeTexture(texture: Option<Arc<Texture>>) => remove(w, texture);
        removeTextureForKey(file: Text) => { let texture = cached(w, &file)?; remove(w, texture) };
        removeAllTextures() => w.cache.remove_textures(|_| true);
        removeUnusedTextures() => purge::remove_unused_textures(w);
        unbindImageAsync(file: Text) => drop(w.singletons.get::<Loading>().0.remove(&*file));
        getETC1AlphaFileSuffix() => w.cache.alpha_suffix().to_owned();
        setETC1AlphaFileSuffix(suffix: String) => w.cache.alpha_suffix = Some(suffix);
        unbindAllImageAsync() => w.singletons.get::<Loading>().0.clear();
    });
    api.inert(&TEXTURE_CACHE, "getCachedTextureInfo getDescription");
}

fn bind_frames(api: &mut Api) {
    bind!(api, &SPRITE_FRAME, |w| {
        new() => batchlab_scene::sprite::blank_frame(w);
        create(file: Text, rect: Rect) =>
            w.texture(&file)?.map(|texture| SpriteFrame::part(texture, rect, false, w.view.content_scale));
        create(file: Text, pixels: Rect, rotated: bool, offset: Vec2, size: Size) =>
            w.texture(&file)?.map(|texture| trimmed(w, texture, pixels, rotated, offset, size));
        createWithTexture(texture: Arc<Texture>, rect: Rect) =>
            SpriteFrame::part(texture, rect, false, w.view.content_scale);
        createWithTexture(texture: Arc<Texture>, pixels: Rect, rotated: bool, offset: Vec2, size: Size) =>
            trimmed(w, texture, pixels, rotated, offset, size);
    });
    bind!(api, &SPRITE_FRAME, |w, this: Rc<SpriteFrame>| {
        clone() => {
            let it = this.latest();
            let region = Region { untrimmed_size: it.told_size, anchor: None, ..it.region.clone() };
            SpriteFrame::new(it.texture.clone(), region, it.scale)
        };
        getTexture() => this.latest().texture.clone();
        getRect() => this.latest().rect();
        getRectInPixels() => this.latest().region.rect;
        getOffset() => this.clone().latest().region.offset / this.scale;
        getOffsetInPixels() => this.latest().region.offset;
        getOriginalSize() => Size(this.latest().size);
        getOriginalSizeInPixels() => Size(this.latest().told_size);
        isRotated() => this.latest().region.rotated;
        hasAnchorPoint() => this.latest().region.anchor.is_some();
        getAnchorPoint() => this.latest().region.anchor;
        hasCenterRect() => this.latest().center.is_some();
        getCenterRect() => this.latest().center;

        setTexture(texture: Arc<Texture>) => revise(w, &this, |it| it.texture = texture);
        setRect(rect: Rect) => revise(w, &this, |it| it.region.rect = rect.scaled(Vec2::splat(it.scale)));
        setRectInPixels(rect: Rect) => revise(w, &this, |it| it.region.rect = rect);
        setOffset(offset: Vec2) => revise(w, &this, |it| it.region.offset = offset * it.scale);
        setOffsetInPixels(offset: Vec2) => revise(w, &this, |it| it.region.offset = offset);
        setOriginalSize(size: Size) => revise(w, &this, |it| it.region.untrimmed_size = size.0 * it.scale);
        setOriginalSizeInPixels(size: Size) => revise(w, &this, |it| it.told_size = size.0);
        setRotated(rotated: bool) => revise(w, &this, |it| it.region.rotated = rotated);
        setAnchorPoint(anchor: Vec2) => revise(w, &this, |it| it.region.anchor = Some(anchor));
        setCenterRectInPixels(center: Rect) =>
            revise(w, &this, |it| it.center = Some(center.scaled(Vec2::splat(it.scale.recip()))));
        initWithTexture(texture: Arc<Texture>, rect: Rect) =>
            { revise(w, &this, |it| *it = Rc::unwrap_or_clone(SpriteFrame::part(texture, rect, false, it.scale))); true };
        initWithTextureFilename(file: Text, rect: Rect) => w.texture(&file)?.is_some_and(|texture| {
            revise(w, &this, |it| *it = Rc::unwrap_or_clone(SpriteFrame::part(texture, rect, false, it.scale)));
            true
        });
    });
    bind!(api, &FRAME_CACHE, |w| {
        getInstance() => the::<FrameCache>();
        addSpriteFrames(plist: Text, texture: Option<Arc<Texture>>) =>
            load_sheet(w, &plist, texture.map_or(SheetImage::Own, SheetImage::Texture));
        addSpriteFrames(plist: Text, image: Text) => load_sheet(w, &plist, SheetImage::File(&image));
        addSpriteFramesWithFile(plist: Text, texture: Option<Arc<Texture>>) =>
            load_sheet(w, &plist, texture.map_or(SheetImage::Own, SheetImage::Texture));
        addSpriteFramesWithFile(plist: Text, image: Text) => load_sheet(w, &plist, SheetImage::File(&image));
        addSpriteFramesWithFileContent(xml: Text, texture: Arc<Texture>) =>
            w.cache.frames.add_sheet("", parse_sheet(&xml)?, &texture, w.view.content_scale);
        addSpriteFrame(frame: Rc<SpriteFrame>, name: Text) => w.cache.frames.add(&name, frame);
        getSpriteFrame(name: Text) => w.cache.frames.get(&name);
        getSpriteFrameByName(name: Text) => w.cache.frames.get(&name);
        isSpriteFramesWithFileLoaded(plist: Text) => w.cache.frames.has_sheet(&plist);
        removeSpriteFrames() => w.cache.frames = Default::default();
        removeUnusedSpriteFrames() => purge::remove_unused_frames(w);
        removeSpriteFrameByName(name: Text) => w.cache.frames.remove(&name);
        removeSpriteFramesFromFile(plist: Text) => unload_sheet(w, &plist);
        removeSpriteFramesFromFileContent(xml: Text) => w.cache.frames.remove_sheet("", &parse_sheet(&xml)?);
        removeSpriteFramesFromTexture(texture: Arc<Texture>) =>
            w.cache.frames.remove_where(|frame| frame.texture.id == texture.id);
        reloadTexture(plist: Text) => {
            let was_loaded = w.cache.frames.has_sheet(&plist);
            was_loaded && unload_sheet(w, &plist).and_then(|()| load_sheet(w, &plist, SheetImage::Own)).map(|()| true)?
        };
        destroyInstance() => w.cache.frames = Default::default();
    });
}

pub(super) fn pixel_format(number: i32) -> PixelFormat {
    PixelFormat::ALL.get(number as usize).copied().unwrap_or(PixelFormat::Auto)
}

/// What the second file of an ETC1 image holds.
fn alpha_texture(w: &mut World, texture: &Texture) -> Option<Arc<Texture>> {
    texture.without_alpha.as_ref()?;
    let name = format!("{}{}", texture.name, w.cache.alpha_suffix());
    let make = |name: &String| {
        let pixels = texture.state().image.pixels.iter().map(|&[.., alpha]| [alpha, alpha, alpha, 255]).collect();
        Texture::stored_as(name, Image { size: texture.size, pixels, premultiplied: false }, texture.format, None)
    };
    Some(w.cache.unfiled.entry(name).or_insert_with_key(make).clone())
}

fn revise(w: &mut World, frame: &Rc<SpriteFrame>, change: impl FnOnce(&mut SpriteFrame)) {
    // It may be the frame that every sprite of a file is given.
    w.cache.forget_names();
    frame.revise(change);
}

fn filter(w: &mut World, texture: &Texture, filter: Filter) -> Result {
    let sampling = Sampling { minify: filter, magnify: filter, ..texture.state().sampling };
    sample(w, texture, sampling)
}

fn sample(w: &mut World, texture: &Texture, sampling: Sampling) -> Result {
    if sampling.wrap != [Wrap::Clamp; 2] && !(texture.size.x.is_power_of_two() && texture.size.y.is_power_of_two()) {
        return Err(Error::engine_asserts(format!("{} can only repeat if its sides are powers of two", texture.name)));
    }
    texture.state().sampling = sampling;
    texture.without_alpha.iter().for_each(|opaque| opaque.state().sampling = sampling);
    w.tree.invalidate();
    Ok(())
}

fn path_of(w: &World, texture: &Texture) -> String {
    w.cache.path_of(texture).map(|path| path.to_string_lossy().into_owned()).unwrap_or_default()
}

fn cached(w: &mut World, file: &str) -> Result<Option<Arc<Texture>>> {
    if let Some(texture) = w.cache.unfiled.get(file) {
        return Ok(Some(texture.clone()));
    }
    Ok(w.files.find(file)?.and_then(|path| w.cache.texture_at(&w.files.spelled(file, &path))))
}

fn remove(w: &mut World, texture: Option<Arc<Texture>>) {
    w.cache.remove_textures(|cached| texture.as_ref().is_some_and(|texture| texture.id == cached.id));
}

/// The engine answers at once if the image is cached or missing. Otherwise it takes a while: here, until the next
/// frame.
fn load_later(w: &mut World, file: String, loaded: Callback) -> Result {
    let is_slow = w.files.find(&file)?.is_some() && cached(w, &file)?.is_none();
    let bound = is_slow.then(|| Rc::downgrade(w.singletons.get::<Loading>().0.entry(file.clone()).or_default()));
    let load = Callback::new(move |w, _| {
        let texture = w.texture(&file)?.map_or(Value::Nil, |texture| Value::Object(Rc::new(texture)));
        let is_unbound = bound.as_ref().is_some_and(|bound| bound.strong_count() == 0);
        if is_unbound { Ok(Default::default()) } else { loaded.call(w, &[texture]) }
    });
    if is_slow {
        w.scheduler.defer(load);
        return Ok(());
    }
    load.run(w, &[])
}

fn parse_sheet(xml: &str) -> Result<Sheet> {
    Sheet::parse(xml.as_bytes()).map_err(Error::new)
}

fn trimmed(w: &World, texture: Arc<Texture>, rect: Rect, rotated: bool, offset: Vec2, size: Size) -> Rc<SpriteFrame> {
    SpriteFrame::new(
        texture,
        Region { rect, rotated, offset, untrimmed_size: size.0, ..Region::default() },
        w.view.content_scale,
    )
}

//! cc.RenderTexture, and the `visit` that draws into one.

use batchlab_scene::sprite::Sprite;
use batchlab_script::bindings::image::ImageObject;
use batchlab_script::prelude::*;

use crate::queue::{begin_painting, draw_now, end_painting, visit_now};
use crate::render_texture::{
    RENDER_TEXTURE, RenderTexture, create_render_texture, set_auto_draw, set_render_texture_sprite,
};

classed!(RenderTexture: RENDER_TEXTURE);

/// GL's `DEPTH24_STENCIL8`, the one format for which the engine attaches a stencil buffer.
const WITH_STENCIL: u32 = 0x88F0;

pub fn bind(api: &mut Api) {
    bind!(api, &NODE, |w, this: NodeId| {
        visit() => visit_now(w, this);
        draw() => draw_now(w, this);
    });
    bind!(api, &RENDER_TEXTURE, |w| {
        create(width: f32, height: f32, pixelFormat: Option<i32>, depthStencilFormat: Option<u32>) =>
            create(w, vec2(width, height), depthStencilFormat);
    });
    bind!(api, &RENDER_TEXTURE, |w, this: NodeId| {
        begin() => begin_painting(w, this, None);
        beginWithClear(r: f32, g: f32, b: f32, a: f32, depth: Option<f32>, stencil: Option<i32>) =>
            begin_painting(w, this, Some([r, g, b, a]));
        endToLua() => end_painting(w);
        clear(r: f32, g: f32, b: f32, a: f32) =>
            begin_painting(w, this, Some([r, g, b, a])).and_then(|()| end_painting(w));
        newImage(flipped: Option<bool>) => ImageObject::of_render_texture(w.tree.get::<RenderTexture>(this).size());
        getSprite() => Is::<Sprite>::new(w.tree.get::<RenderTexture>(this).sprite());
        setSprite(sprite: Is<Sprite>) => set_render_texture_sprite(w, this, sprite.0);
        setAutoDraw(on: bool) => set_auto_draw(w, this, on);
        isAutoDraw() => w.tree.get::<RenderTexture>(this).auto_draws();
        setClearColor(color: Color4F) => w.tree.edit::<RenderTexture>(this).clear_color = color;
        getClearColor() => w.tree.get::<RenderTexture>(this).clear_color;
        setClearFlags(flags: u32) => w.tree.edit::<RenderTexture>(this).clear_flags = flags;
        getClearFlags() => w.tree.get::<RenderTexture>(this).clear_flags;
        setKeepMatrix(keep: bool) => w.tree.edit::<RenderTexture>(this).keeps_matrix = keep;
        setVirtualViewport(begin: Vec2, fullRect: Rect, fullViewport: Rect) =>
            w.tree.edit::<RenderTexture>(this).set_virtual_viewport(begin, fullRect, fullViewport.size);
    });
    // Nothing is tested for depth, and each clip resets its own stencil bit.
    api.inert(&RENDER_TEXTURE, "setClearDepth getClearDepth setClearStencil getClearStencil clearDepth clearStencil");
    api.inert(&RENDER_TEXTURE, "saveToFile");
    api.missing(&RENDER_TEXTURE, "new initWithWidthAndHeight");
}

fn create(w: &mut World, size: Vec2, depth_stencil_format: Option<u32>) -> Result<Is<RenderTexture>> {
    create_render_texture(w, size, depth_stencil_format == Some(WITH_STENCIL)).map(Is::new)
}

//! The brushes with which a camera fills the frame before it draws.

use std::cell::Cell;

use batchlab_scene::camera::Brush;
use batchlab_scene::{CAMERA, Camera, Object};
use batchlab_script::prelude::*;

static BRUSH: Class = Class::new("cc.CameraBackgroundBrush", &REF);
static DEPTH_BRUSH: Class = Class::new("cc.CameraBackgroundDepthBrush", &BRUSH);
static COLOR_BRUSH: Class = Class::new("cc.CameraBackgroundColorBrush", &DEPTH_BRUSH);

struct Handle(Rc<Brush>);

classed!(Handle: BRUSH);

impl Handle {
    /// The engine's number for its kind.
    fn kind(&self) -> usize {
        usize::from(self.0.depth.get().is_some()) + usize::from(self.0.color.get().is_some())
    }
}

impl Object for Handle {
    fn class(&self) -> &'static Class {
        [&BRUSH, &DEPTH_BRUSH, &COLOR_BRUSH][self.kind()]
    }

    fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &BRUSH, |w| {
        createNoneBrush() => brush(None, None);
        createDepthBrush(depth: Option<f32>) => brush(None, depth.or(Some(1.0)));
        createColorBrush(color: Color4F, depth: f32) => brush(Some(color), Some(depth));
    });
    bind!(api, &BRUSH, |w, this: Rc<Handle>| {
        getBrushType() => this.kind();
        isValid() => true;
    });
    api.missing(&BRUSH, "new init createSkyboxBrush drawBackground");
    bind!(api, &DEPTH_BRUSH, |w| {
        create(depth: f32) => brush(None, Some(depth));
    });
    bind!(api, &DEPTH_BRUSH, |w, this: Rc<Handle>| {
        setDepth(depth: f32) => { this.0.depth.set(Some(depth)); w.tree.invalidate() };
    });
    bind!(api, &COLOR_BRUSH, |w| {
        create(color: Color4F, depth: f32) => brush(Some(color), Some(depth));
    });
    bind!(api, &COLOR_BRUSH, |w, this: Rc<Handle>| {
        setColor(color: Color4F) => { this.0.color.set(Some(color)); w.tree.invalidate() };
    });
    bind!(api, &CAMERA, |w, this: NodeId| {
        setBackgroundBrush(brush: Option<Rc<Handle>>) =>
            w.tree.edit::<Camera>(this).brush = brush.map(|handle| handle.0.clone());
        getBackgroundBrush() => w.tree.get::<Camera>(this).brush.clone().map(Handle).map(Rc::new);
        isBrushValid() => w.tree.get::<Camera>(this).brush.is_some();
    });
}

fn brush(color: Option<Color4F>, depth: Option<f32>) -> Rc<Handle> {
    Rc::new(Handle(Rc::new(Brush { color: Cell::new(color), depth: Cell::new(depth) })))
}

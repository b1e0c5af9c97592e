//! cc.BillBoard: a sprite that faces the camera.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_scene::sprite::{SPRITE, blank_frame, create_sprite};
use batchlab_scene::{Facing, SpriteFrame};
use batchlab_script::prelude::*;

static BILLBOARD: Class = Class::new("cc.BillBoard", &SPRITE);

struct Billboard;

classed!(Billboard: BILLBOARD);

pub fn bind(api: &mut Api) {
    bind!(api, &BILLBOARD, |w| {
        create(mode: Option<i32>) => { let frame = blank_frame(w); create(w, frame, mode) };
        create(file: Text, mode: Option<i32>) => { let frame = w.image(&file)?; frame.map(|frame| create(w, frame, mode)) };
        create(file: Text, rect: Rect, mode: Option<i32>) =>
            w.texture(&file)?.map(|it| create(w, SpriteFrame::part(it, rect, false, w.view.content_scale), mode));
        createWithTexture(texture: Arc<Texture>, mode: Option<i32>) =>
            create(w, SpriteFrame::whole(texture, w.view.content_scale), mode);
    });
    bind!(api, &BILLBOARD, |w, this: NodeId| {
        setMode(mode: i32) => set_mode(w, this, mode);
        getMode() => i32::from(w.tree[this].spatial().and_then(|spatial| spatial.facing) == Some(Facing::Plane));
    });
}

fn create(w: &mut World, frame: Rc<SpriteFrame>, mode: Option<i32>) -> Result<Is<Billboard>> {
    let id = create_sprite(w, &BILLBOARD, frame)?;
    set_mode(w, id, mode.unwrap_or_default());
    Ok(Is::new(id))
}

fn set_mode(w: &mut World, id: NodeId, mode: i32) {
    w.tree[id].spatial_mut().facing = Some(if mode == 0 { Facing::Point } else { Facing::Plane });
}

//! cc.LabelAtlas. The engine's framework makes `create` another name for `_create`.

use std::sync::Arc;

use super::{Grid, char_map, grid_in};
use crate::assets::Texture;
use crate::scene::nodes::label::{LABEL_ATLAS, LabelAtlas};
use crate::script::api::prelude::*;

type Made = Result<Option<Is<LabelAtlas>>>;

pub fn bind(api: &mut Api) {
    bind!(api, &LABEL_ATLAS, |w| {
        _create(text: Text, file: Text, width: f32, height: f32, first: u32) =>
            from_image(w, &text, &file, width, height, first);
        _create(text: Text, plist: Text) => from_plist(w, &text, &plist);
        create(text: Text, file: Text, width: f32, height: f32, first: u32) =>
            from_image(w, &text, &file, width, height, first);
        create(text: Text, plist: Text) => from_plist(w, &text, &plist);
    });
    bind!(api, &LABEL_ATLAS, |w, this: NodeId| {
        setString(text: Text) => w.set_label_atlas_text(this, &text);
        getString() => w.tree.get::<LabelAtlas>(this).text().to_owned();
        setTexture(texture: Arc<Texture>) => w.tree.edit::<LabelAtlas>(this).set_texture(texture);
        getTexture() => w.tree.get::<LabelAtlas>(this).texture().clone();
        getQuadsToDraw() => w.tree.get::<LabelAtlas>(this).text().len();
    });
    bind_blend(api, |atlas: &mut LabelAtlas| &mut atlas.blend);
    api.missing(
        &LABEL_ATLAS,
        "new initWithString initWithTexture initWithTileFile getTextureAtlas setTextureAtlas setQuadsToDraw",
    );
}

fn from_image(w: &mut World, text: &str, file: &str, width: f32, height: f32, first: u32) -> Made {
    let grid = grid_in(w, file, width, height, first)?;
    create(w, text, grid)
}

/// The property list has its cells in pixels.
fn from_plist(w: &mut World, text: &str, plist: &str) -> Made {
    let Some((map, texture)) = w.load_char_map(plist)? else { return Ok(None) };
    let cell = map.cell() / w.view.content_scale;
    create(w, text, Some((char_map(cell.x, cell.y, map.first())?, texture)))
}

fn create(w: &mut World, text: &str, grid: Grid) -> Made {
    grid.map(|(map, texture)| w.create_label_atlas(map, texture, text).map(Is::new)).transpose()
}

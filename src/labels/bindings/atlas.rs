//! cc.LabelAtlas. The engine's framework makes `create` another name for `_create`.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_script::prelude::*;

use super::{Grid, char_map, grid_in};
use crate::atlas::{create_label_atlas, set_label_atlas_text};
use crate::font::load_char_map;
use crate::{LABEL_ATLAS, LabelAtlas};

type Made = Result<Option<Is<LabelAtlas>>>;

pub fn bind(api: &mut Api) {
    bind!(api, &LABEL_ATLAS, |w| {
        _create(text: Text, file: Text, width: f32, height: f32, first: u32) =>
            from_image(w, &text, &file, width, height, first);
        _create(text: Text, plist: Text) => from_plist(w, &text, &plist);
        create(text: Text, file: Text, width: f32, height: f32, first: u32) =>
            from_image(w, &text, &file, width, height, first);
        create(text: Text, plist: Text) => from_plist(w, &text, &plist);
        _create() => blank(w);
        create() => blank(w);
    });
    bind!(api, &LABEL_ATLAS, |w, this: NodeId| {
        setString(text: Text) => set_label_atlas_text(w, this, &text);
        getString() => w.tree.get::<LabelAtlas>(this).text().to_owned();
        setTexture(texture: Arc<Texture>) => w.tree.edit::<LabelAtlas>(this).set_texture(texture);
        getTexture() => w.tree.get::<LabelAtlas>(this).texture().clone();
        updateAtlasValues() => ();
        getQuadsToDraw() => w.tree.get::<LabelAtlas>(this).text().len();
    });
    bind_blend(api, |atlas: &mut LabelAtlas| &mut atlas.blend);
    api.missing(&LABEL_ATLAS, "initWithTexture initWithTileFile setTextureAtlas setQuadsToDraw");
    api.init_like(&LABEL_ATLAS, "_create", "initWithString", |call| {
        let [Some(old), Some(new)] = [1, call.stack.top()].map(|index| call.read::<Is<LabelAtlas>>(index)) else {
            return Ok(());
        };
        let atlas = call.world.tree.get::<LabelAtlas>(new.0).clone();
        *call.world.tree.edit(old.0) = atlas;
        call.world.set_size(old.0, call.world.tree[new.0].placement.size())
    });
}

fn from_image(w: &mut World, text: &str, file: &str, width: f32, height: f32, first: u32) -> Made {
    let grid = grid_in(w, file, width, height, first)?;
    create(w, text, grid)
}

/// The property list has its cells in pixels.
fn from_plist(w: &mut World, text: &str, plist: &str) -> Made {
    let Some((map, texture)) = load_char_map(w, plist)? else { return Ok(None) };
    let cell = map.cell() / w.view.content_scale;
    create(w, text, Some((char_map(cell.x, cell.y, map.first())?, texture)))
}

fn blank(w: &mut World) -> Made {
    let grid = (char_map(1.0, 1.0, 0)?, w.cache.white());
    create(w, "", Some(grid))
}

fn create(w: &mut World, text: &str, grid: Grid) -> Made {
    grid.map(|(map, texture)| create_label_atlas(w, map, texture, text).map(Is::new)).transpose()
}

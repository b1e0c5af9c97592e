//! Tells whether two runs' frames must give the same picture, without painting them.

use std::mem::discriminant;

use batchlab_assets::{Texture, TextureId};
use batchlab_batch::{DisplayList, Draw, Frame, Owner, Program, Uniform};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cost::draws;

/// Labels can make a texture for each text, so the answers are forgotten now and then.
const MOST_REMEMBERED: usize = 4096;

/// Give it every frame of both runs in order, and always put the same run first.
#[derive(Default)]
pub struct DrawComparer {
    /// Whether two textures, at these revisions, hold the same pixels.
    pixels: FxHashMap<[(TextureId, u32); 2], bool>,
    /// Textures that were drawn into. Only GL knows what they hold.
    targets: FxHashSet<TextureId>,
    /// For each run, the first frame that has not yet been searched for render targets.
    searched: [u32; 2],
}

impl DrawComparer {
    /// Whether both draw the same vertices with the same state in the same order, however they are batched. If not,
    /// their pictures may still be equal.
    pub fn are_equal(&mut self, frames: [&Frame; 2]) -> bool {
        let lists = frames.map(|frame| &frame.list);
        if !self.note_targets(lists) || !same_setting(lists) {
            return false;
        }
        let [mut old, mut new] = frames.map(draws);
        let mut checked = None;
        loop {
            let (old, new) = match (old.next(), new.next()) {
                (Some(old), Some(new)) => (old, new),
                (old, new) => return old.is_none() && new.is_none(),
            };
            let (pair, batches) = ([old.2, new.2], [old.0, new.0]);
            let is_new_pair = checked.replace(batches) != Some(batches);
            let same_state = || frames[0].batches[old.0].state == frames[1].batches[new.0].state;
            if (is_new_pair && !(same_state() && self.same_material(lists, pair)))
                || !same_geometry(lists, pair, [old.1, new.1])
            {
                return false;
            }
        }
    }

    /// False if the frames draw into targets, or if some targets cannot be known.
    fn note_targets(&mut self, lists: [&DisplayList; 2]) -> bool {
        for (list, searched) in lists.iter().zip(&mut self.searched) {
            let unsearched = list.history.paintings.iter().rev().take_while(|painting| painting.number >= *searched);
            let targets = unsearched.flat_map(|painting| &painting.frame.list.targets).chain(&list.targets);
            self.targets.extend(targets.map(|target| target.texture.id));
            *searched = list.history.paintings.last().map_or(0, |painting| painting.number);
        }
        lists.iter().all(|list| list.targets.is_empty() && list.history.reaches_back_to(0))
    }

    fn same_material(&mut self, lists: [&DisplayList; 2], pair: [&Draw; 2]) -> bool {
        let [old, new] = pair.map(|draw| draw.material);
        let same_texture = match (lists[0].textures.get(&old.texture), lists[1].textures.get(&new.texture)) {
            (Some(old), Some(new)) => self.same_texture(old, new),
            _ => [old.texture, new.texture] == [TextureId::NONE; 2],
        };
        let same_program = match (old.program, new.program) {
            (Program::Custom(old), Program::Custom(new)) => {
                let [was, is] = lists.map(|list| &list.shadings);
                let Some((old, new)) = was.states.get(&old).zip(is.states.get(&new)) else { return false };
                let [old_code, new_code] = [&old.shader, &new.shader].map(|it| (&it.vertex, &it.fragment, &it.aliases));
                (was.seconds, was.to_pixels, old_code, old.uniforms.len())
                    == (is.seconds, is.to_pixels, new_code, new.uniforms.len())
                    && old.uniforms.iter().all(|(name, old)| match (old, new.uniforms.get(name)) {
                        (Uniform::Numbers(old), Some(Uniform::Numbers(new))) => old == new,
                        (Uniform::Texture(old), Some(Uniform::Texture(new))) => self.same_texture(old, new),
                        _ => false,
                    })
            }
            (old, new) => old == new,
        };
        same_texture && same_program && old.blend == new.blend
    }

    fn same_texture(&mut self, old: &Texture, new: &Texture) -> bool {
        if self.targets.contains(&old.id) || self.targets.contains(&new.id) {
            return false;
        }
        if old.id == new.id {
            return true;
        }
        if self.pixels.len() > MOST_REMEMBERED {
            self.pixels.clear();
        }
        let (was, is) = (old.state(), new.state());
        let key = [(old.id, was.revision), (new.id, is.revision)];
        was.sampling == is.sampling && *self.pixels.entry(key).or_insert_with(|| was.image == is.image)
    }
}

fn same_setting(lists: [&DisplayList; 2]) -> bool {
    // Every field is named, so that a new one cannot be forgotten here.
    let [old, new] = lists.map(|list| {
        let DisplayList {
            size,
            viewport,
            clear_color,
            alpha_threshold,
            passes,
            commands: _,
            has_global_z: _,
            quads: _,
            meshes: _,
            vertices: _,
            indices: _,
            depths: _,
            flat_depth: _,
            depth_test,
            cut_by_depth: _,
            atlas_transforms: _,
            textures: _,
            targets: _,
            history: _,
            shadings: _,
            followers: _,
        } = list;
        (
            size,
            viewport,
            clear_color,
            alpha_threshold,
            depth_test,
            Vec::from_iter(passes.iter().map(|pass| pass.projection)),
        )
    });
    old == new
}

fn same_geometry([was, is]: [&DisplayList; 2], [old, new]: [&Draw; 2], owners: [Owner; 2]) -> bool {
    discriminant(&old.geometry) == discriminant(&new.geometry)
        && was.shadings.model_views.get(&owners[0]) == is.shadings.model_views.get(&owners[1])
        && was.atlas_transform_of(old.geometry) == is.atlas_transform_of(new.geometry)
        && was
            .vertices_of(old.geometry)
            .zip(was.depths_of(old.geometry))
            .eq(is.vertices_of(new.geometry).zip(is.depths_of(new.geometry)))
}

//! A colour for each material, which it keeps through edits and reloads.

use std::borrow::Cow;

use batchlab_batch::{Frame, Material};
use batchlab_gl::batch_color;
use batchlab_lang::tr;
use batchlab_report::texture_label;
use egui::Color32;
use rustc_hash::FxHashMap;

use crate::theme;

/// Labels can make a texture for each text, so the lists are emptied now and then.
const MOST_REMEMBERED: usize = 16_384;

#[derive(Default)]
pub struct Materials {
    by_identity: FxHashMap<Material, Color32>,
    by_name: FxHashMap<String, usize>,
}

impl Materials {
    pub fn color(&mut self, frame: &Frame, material: &Material) -> Color32 {
        if self.by_identity.len() > MOST_REMEMBERED {
            *self = Self::default();
        }
        *self.by_identity.entry(*material).or_insert_with(|| {
            let (name, unused) =
                (format!("{} {} {:?}", name(frame, material), material.blend, material.program), self.by_name.len());
            let index = *self.by_name.entry(name).or_insert(unused);
            // The eight colours come round again darker, and then paler.
            let (towards, amount) = [(theme::WELL, 0.0), (theme::WELL, 0.42), (theme::STRONG, 0.5)][index / 8 % 3];
            theme::color(batch_color(index)).lerp_to_gamma(towards, amount)
        })
    }
}

pub fn name<'a>(frame: &'a Frame, material: &Material) -> Cow<'a, str> {
    frame.list.textures.get(&material.texture).map_or(tr!("no-texture").into(), |texture| texture_label(&texture.name))
}

//! Puts sprites and bitmap fonts on one sheet.

use super::swap::{Art, Picture, Remedy, Sight, Swap};
use crate::batch::{Blend, DrawKind, Program};
use crate::geometry::Vec2;
use crate::report::count;
use crate::scene::nodes::label::{Label, LabelFont};
use crate::scene::nodes::sprite::SPRITE;

pub static PACK: Remedy = Remedy {
    change: |nodes| format!("draw {} from one sheet", count(nodes, "node")),
    explanation: "A batch ends where the texture changes. The sheet has the frames and bitmap fonts that were drawn.",
    is_text: false,
    replaces: false,
    find: |sight| Some(vec![sprite(sight).or_else(|| label(sight))?]),
};

fn sprite(sight: &Sight) -> Option<Swap> {
    // A custom shader may count on its texture coordinates.
    let is_plain = matches!(sight.draw()?.material.program, Program::Textured | Program::Gray);
    let sprite = sight.node.part().filter(|_| is_plain && std::ptr::eq(sight.node.class, &SPRITE))?;
    sight.show("frame", sight.id, sprite, None)
}

fn label(sight: &Sight) -> Option<Swap> {
    let (label, draw) = (sight.node.part::<Label>()?, sight.draw()?);
    let LabelFont::Bitmap { file, size, image_offset: Vec2::ZERO } = label.font() else { return None };
    let texture = sight.list.textures.get(&draw.material.texture)?.clone();
    let is_plain = draw.kind == DrawKind::BitmapText && label.blend == Blend::normal(texture.premultiplied);
    let picture = Picture::whole(texture);
    (is_plain
        && sight.world.engine.rules().joins(draw.kind)
        && (sight.can_copy)(&picture.texture)
        && picture.fits_a_page())
    .then(|| Swap {
        node: sight.id,
        edit: "font",
        fields: format!(", size = {size}, lineHeight = {}", label.format().line_height),
        art: Some(Art::Font(file.to_string(), picture)),
    })
}

//! Puts sprites and bitmap fonts on one sheet.

use batchlab_base::geometry::Vec2;
use batchlab_batch::{Blend, DrawKind, Program};
use batchlab_labels::{Label, LabelFont};
use batchlab_report::count;
use batchlab_scene::sprite::SPRITE;

use super::swap::{Art, DrawnNode, Picture, Remedy, Swap};

pub static PACK: Remedy = Remedy {
    change: |nodes| format!("draw {} from one sheet", count(nodes, "node")),
    explanation: "A batch ends where the texture changes. The sheet has the frames and bitmap fonts that were drawn.",
    is_text: false,
    replaces: false,
    find: |drawn| Some(vec![sprite(drawn).or_else(|| label(drawn))?]),
};

fn sprite(drawn: &DrawnNode) -> Option<Swap> {
    // A custom shader may count on its texture coordinates.
    let is_plain = matches!(drawn.draw()?.material.program, Program::Textured | Program::Gray);
    let sprite = drawn.node.part().filter(|_| is_plain && std::ptr::eq(drawn.node.class, &SPRITE))?;
    drawn.show("frame", drawn.id, sprite, None)
}

fn label(drawn: &DrawnNode) -> Option<Swap> {
    let (label, draw) = (drawn.node.part::<Label>()?, drawn.draw()?);
    let LabelFont::Bitmap { file, size, image_offset: Vec2::ZERO } = label.font() else { return None };
    let texture = drawn.list.textures.get(&draw.material.texture)?.clone();
    let is_plain = draw.kind == DrawKind::BitmapText && label.blend == Blend::normal(texture.premultiplied);
    let picture = Picture::whole(texture);
    (is_plain
        && drawn.world.engine.profile().joins(draw.kind)
        && (drawn.can_copy)(&picture.texture)
        && picture.fits_a_page())
    .then(|| Swap {
        node: drawn.id,
        edit: "font",
        fields: format!(", size = {size}, lineHeight = {}", label.format().line_height),
        art: Some(Art::Font(file.to_string(), picture)),
    })
}

//! RenderTexture: a sprite whose texture can be drawn into.

use std::sync::Arc;

use batchlab_assets::{Image, Texture};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Rect, Rgba, UVec2, Vec2};
use batchlab_batch::{Op, StateChange, Target, TargetId};
use batchlab_scene::sprite::{SPRITE, Sprite, create_sprite};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Place, SpriteFrame, View, World};

use crate::painting::Paintings;

pub static RENDER_TEXTURE: Class = Class::new("cc.RenderTexture", &NODE);

/// GL's `COLOR_BUFFER_BIT`.
const CLEAR_COLOR: u32 = 0x4000;

pub struct RenderTexture {
    texture: Arc<Texture>,
    /// Without one, a clip inside it draws its stencil and cuts nothing, as in the engine.
    has_stencil: bool,
    sprite: NodeId,
    auto_draws: bool,
    pub clear_color: [f32; 4],
    /// GL's buffer bits.
    pub clear_flags: u32,
    /// Whether it takes the whole scene, squeezed to fit, in place of a corner at the texture's own scale.
    pub keeps_matrix: bool,
    /// Where in the texture the picture lies, in pixels.
    viewport: Rect,
}

impl RenderTexture {
    /// The child that shows the texture.
    pub fn sprite(&self) -> NodeId {
        self.sprite
    }

    /// In pixels.
    pub fn size(&self) -> UVec2 {
        self.texture.size
    }

    pub fn auto_draws(&self) -> bool {
        self.auto_draws
    }

    /// The picture is `whole` in points and `pixels` in size, and the texture starts at `corner` of it.
    pub fn set_virtual_viewport(&mut self, corner: Vec2, whole: Rect, pixels: Vec2) -> Result {
        if whole.size.min(pixels).min_element() < 1.0 {
            return Err(Error::new("a virtual viewport must be at least one pixel wide and high"));
        }
        self.viewport = Rect { origin: ((whole.origin - corner) * pixels / whole.size).trunc(), size: pixels.trunc() };
        Ok(())
    }

    pub(crate) fn clear_with(&mut self, color: [f32; 4]) {
        (self.clear_color, self.clear_flags) = (color, CLEAR_COLOR);
    }

    pub(crate) fn begin(&self, at: &Place, canvas: &mut Canvas, clears: bool) {
        let id = TargetId(canvas.list.targets.len() as u32);
        let (texture, has_stencil, area) = (self.texture.clone(), self.has_stencil, self.area(canvas.view));
        canvas.list.targets.push(Target { viewport: texture.size, texture, has_stencil, area });
        canvas.command(at, Op::State(StateChange::PushTarget(id)));
        if clears && self.clear_flags & CLEAR_COLOR != 0 {
            let color: Rgba = self.clear_color.map(|channel| (channel * 255.0).round() as u8);
            canvas.command(at, Op::State(StateChange::ClearTarget(color)));
        }
    }

    pub(crate) fn end(at: &Place, canvas: &mut Canvas) {
        canvas.command(at, Op::State(StateChange::PopTarget));
    }

    /// The part of the frame's plane that fills the texture.
    fn area(&self, view: &View) -> Rect {
        let pixels = self.texture.size.as_vec2();
        let picture = if self.keeps_matrix { view.design_size() } else { pixels / view.content_scale };
        let in_viewport = Rect { origin: -self.viewport.origin, size: pixels };
        in_viewport.scaled(picture / self.viewport.size).transformed(&view.to_pixels())
    }
}

impl Content for RenderTexture {
    /// The sprite is drawn first, so what auto draw paints shows a frame later. Other children show only that way.
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        let tree = canvas.tree;
        canvas.visit_held(at, self.sprite);
        if self.auto_draws && canvas.is_seen() {
            canvas.command(at, Op::OpenGroup);
            self.begin(at, canvas, true);
            canvas.without_camera(None, |canvas| {
                for child in tree.children(tree.id_of(at.owner)).filter(|&child| child != self.sprite) {
                    canvas.visit(child, &at.transform);
                }
            });
            Self::end(at, canvas);
            canvas.command(at, Op::CloseGroup);
        }
    }

    fn visits_children_plainly(&self) -> bool {
        false
    }
}

/// `size` is in points. The texture starts out transparent.
pub fn create_render_texture(world: &mut World, size: Vec2, has_stencil: bool) -> Result<NodeId> {
    let scale = world.view.content_scale;
    let pixels = (size.trunc() * scale).as_uvec2();
    Image::check_size(pixels).map_err(|cause| Error::new(format!("a RenderTexture cannot be made: {cause}")))?;
    let texture = world.count_texture(Texture::new("(render texture)", Image::filled(pixels, [0; 4], true)))?;
    let sprite = create_sprite(world, &SPRITE, SpriteFrame::whole(texture.clone(), scale))?;
    world.tree.edit::<Sprite>(sprite).flipped[1] = true;
    let content = RenderTexture {
        texture,
        has_stencil,
        sprite,
        auto_draws: false,
        clear_color: [0.0; 4],
        clear_flags: 0,
        keeps_matrix: false,
        viewport: Rect::of_size(pixels.as_vec2()),
    };
    let id = world.create(&RENDER_TEXTURE, content)?;
    world.add_child(id, sprite, 0)?;
    world.replace_held(id, None, Some(sprite))?;
    world.singletons.get::<Paintings>().history.start();
    Ok(id)
}

pub fn set_render_texture_sprite(world: &mut World, id: NodeId, sprite: NodeId) -> Result {
    let old = std::mem::replace(&mut world.tree.edit::<RenderTexture>(id).sprite, sprite);
    world.replace_held(id, Some(old), Some(sprite))
}

/// With auto draw, its children are drawn into it on every frame.
pub fn set_auto_draw(world: &mut World, id: NodeId, on: bool) {
    world.tree.edit::<RenderTexture>(id).auto_draws = on;
    world.singletons.get::<Paintings>().auto_drawn.retain(|&other| other != id);
    world.singletons.get::<Paintings>().auto_drawn.extend(on.then_some(id));
}

/// The outermost render textures with auto draw that a visit meets, in the order in which it does.
pub(crate) fn shown_auto_drawn(world: &mut World) -> Vec<NodeId> {
    let tree = &world.tree;
    world.singletons.get::<Paintings>().auto_drawn.retain(|&id| tree.is_alive(id));
    let is_shown = |&id: &NodeId| {
        let passes_through = |outer| tree[outer].visible && !tree[outer].class.is(&RENDER_TEXTURE);
        tree[id].is_running() && tree.lineage(id).skip(1).all(passes_through)
    };
    let mut shown: Vec<_> = world.singletons.get::<Paintings>().auto_drawn.iter().copied().filter(is_shown).collect();
    shown.sort_by_cached_key(|&id| {
        let mut path: Vec<_> = tree.lineage(id).map(|node| tree[node].slot).collect();
        path.reverse();
        path
    });
    shown
}

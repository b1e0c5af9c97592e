//! Outlines, glows, shadows, and the styles that the engine fakes.

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Rect, Rgba, Vec2, WHITE, vec2};
use batchlab_batch::{Blend, DrawKind, Quad};
use batchlab_scene::{Canvas, Content, NODE, NodeId, Paint, Place, World};
use batchlab_text::check_outline;

use crate::font::set_label_font;
use crate::{Label, LabelFont, TrueType, edit_layout, format_label};

/// Degrees.
const ITALIC_SLANT: f32 = 12.0;
/// Bold text is drawn twice, a little apart.
const BOLD: Shadow = Shadow { color: WHITE, offset: vec2(0.9, 0.0) };
const UNDERLINE_Z: i32 = 100_000;

/// In the engine's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    Normal,
    Outline,
    Shadow,
    Glow,
    Italics,
    Bold,
    Underline,
    Strikethrough,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    pub color: Rgba,
    pub offset: Vec2,
}

impl Default for Shadow {
    fn default() -> Self {
        Self { color: [0, 0, 0, 255], offset: vec2(2.0, -2.0) }
    }
}

#[derive(Default)]
pub(crate) struct Effects {
    /// `Normal`, `Outline` or `Glow`.
    pub edge: Effect,
    /// The width of a system font's outline.
    pub stroke: f32,
    pub bold: bool,
    /// The child that draws the underline or the strikethrough; a label has only one of them.
    rule: Option<NodeId>,
    struck: bool,
}

impl Label {
    /// `Normal`, `Outline` or `Glow`.
    pub fn edge(&self) -> Effect {
        self.effects.edge
    }

    /// The label goes back to its own program, unless it is a TrueType one that gains a shadow.
    pub fn set_shadow(&mut self, shadow: Option<Shadow>) {
        let resets = if shadow.is_some() { self.font.is_image() } else { self.shadow.is_some() };
        if resets {
            self.program = None;
        }
        self.shadow = shadow;
    }

    /// The name of the engine's program for its font and effects.
    pub fn own_program(&self) -> Option<&'static str> {
        match (&self.font, self.edge()) {
            (LabelFont::TrueType(_), Effect::Outline) => Some("ShaderLabelOutline"),
            (LabelFont::TrueType(_), Effect::Glow) => Some("ShaderLabelDFGlow"),
            (LabelFont::TrueType(TrueType { distance_field: true, .. }), _) => Some("ShaderLabelDFNormal"),
            (LabelFont::TrueType(_), _) => Some("ShaderLabelNormal"),
            (font, _) => (font.is_image() && self.shadow.is_some()).then_some("ShaderPositionTextureColor"),
        }
    }

    pub fn outline_width(&self) -> f32 {
        match &self.font {
            _ if self.edge() != Effect::Outline => 0.0,
            LabelFont::TrueType(config) => config.outline,
            _ => self.effects.stroke,
        }
    }
}

/// A width of zero or less recolours the outline that is there. Fonts cut from an image take none.
pub fn outline_label(world: &mut World, id: NodeId, color: Rgba, width: f32) -> Result {
    let (width, label) = (width.trunc(), world.tree.edit::<Label>(id));
    if width > 0.0 || label.edge() == Effect::Outline {
        label.effect_color = color;
    }
    match &label.font {
        _ if width <= 0.0 || width == label.outline_width() => Ok(()),
        LabelFont::TrueType(_) => {
            let keeps_field = world.engine.profile().outlines_distance_fields;
            reconfigure(world, id, |config| {
                (config.outline, config.distance_field) = (width, config.distance_field && keeps_field)
            })
        }
        LabelFont::System { .. } => {
            check_outline(width).map_err(Error::new)?;
            let effects = &mut edit_layout(world, id).effects;
            (effects.edge, effects.stroke) = (Effect::Outline, width);
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Only TrueType text glows. It loses its outline.
pub fn make_label_glow(world: &mut World, id: NodeId, color: Rgba) -> Result {
    reconfigure(world, id, |config| (config.outline, config.distance_field) = (0.0, true))?;
    let label = world.tree.edit::<Label>(id);
    if matches!(label.font, LabelFont::TrueType(_)) {
        (label.effects.edge, label.effect_color) = (Effect::Glow, color);
    }
    Ok(())
}

pub fn slant_label(world: &mut World, id: NodeId) {
    set_slant(world, id, ITALIC_SLANT);
}

/// Takes the place of the shadow.
pub fn embolden_label(world: &mut World, id: NodeId) {
    let label = edit_layout(world, id);
    if !std::mem::replace(&mut label.effects.bold, true) {
        label.set_shadow(Some(BOLD));
        label.format.extra_kerning += 1.0;
    }
}

pub fn underline_label(world: &mut World, id: NodeId) -> Result {
    if rule_of(world, id).is_none() {
        let rule = world.create(&NODE, Rule)?;
        world.tree.edit::<Label>(id).effects.rule = Some(rule);
        world.add_child(id, rule, UNDERLINE_Z)?;
    }
    Ok(())
}

pub fn strike_label(world: &mut World, id: NodeId) -> Result {
    world.tree.edit::<Label>(id).effects.struck = true;
    underline_label(world, id)
}

pub fn disable_label_effect(world: &mut World, id: NodeId, effect: Effect) -> Result {
    let label = world.tree.edit::<Label>(id);
    match effect {
        Effect::Outline | Effect::Glow if label.edge() == effect => {
            edit_layout(world, id).effects.edge = Effect::Normal;
            reconfigure(world, id, |config| config.outline = 0.0)?;
        }
        Effect::Shadow => label.set_shadow(None),
        Effect::Italics => set_slant(world, id, 0.0),
        Effect::Bold if label.effects.bold => {
            label.effects.bold = false;
            label.set_shadow(None);
            format_label(world, id, |format| format.extra_kerning -= 1.0);
        }
        Effect::Underline | Effect::Strikethrough => {
            label.effects.struck &= effect == Effect::Underline;
            rule_of(world, id).map_or(Ok(()), |rule| world.remove_from_parent(rule, true))?;
        }
        Effect::All => {
            let all =
                [Effect::Shadow, Effect::Glow, Effect::Outline, Effect::Italics, Effect::Bold, Effect::Strikethrough];
            all.into_iter().try_for_each(|effect| disable_label_effect(world, id, effect))?;
        }
        _ => {}
    }
    Ok(())
}

/// Changes the font, if it is a TrueType one.
fn reconfigure(world: &mut World, id: NodeId, change: impl FnOnce(&mut TrueType)) -> Result {
    let LabelFont::TrueType(mut config) = world.tree.get::<Label>(id).font.clone() else { return Ok(()) };
    change(&mut config);
    set_label_font(world, id, LabelFont::TrueType(config)).map(drop)
}

fn set_slant(world: &mut World, id: NodeId, degrees: f32) {
    let placement = &mut world.tree[id].placement;
    placement.set_rotation(placement.rotation().with_x(degrees));
}

fn rule_of(world: &World, id: NodeId) -> Option<NodeId> {
    let rule = world.tree.get::<Label>(id).effects.rule;
    rule.filter(|&rule| world.tree.is_alive(rule) && world.tree.parent(rule) == Some(id))
}

/// The lines under or through its parent's text. The engine uses a DrawNode, so they take a draw call.
struct Rule;

impl Content for Rule {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        let Some(parent) = canvas.tree.parent(canvas.tree.id_of(at.owner)).map(|parent| &canvas.tree[parent]) else {
            return;
        };
        let Some(label) = parent.part::<Label>().filter(|label| !label.text.is_empty()) else { return };
        let [red, green, blue, _] = parent.displayed_color();
        let share = canvas.profile.underline_share;
        let stroke = |left: f32, width: f32, row: usize, height: f32| {
            let (middle, thickness) =
                (height * (row as f32 + if label.effects.struck { 0.5 } else { 0.0 }), height * share);
            let area = Rect::new(left, middle - thickness / 2.0, width, thickness);
            Quad::upright(area, Rect::default(), [red, green, blue, 255])
        };
        let (layout, paint) = (&label.layout, Paint::plain(DrawKind::Shapes, Blend::PREMULTIPLIED));
        if label.glyphs.is_none() {
            return canvas.quads(at, paint, [stroke(0.0, layout.size.x, 0, layout.size.y)]);
        }
        let height = layout.text_height / layout.lines.len() as f32;
        let lines = layout.lines.iter().rev().enumerate();
        canvas.quads(at, paint, lines.map(|(row, line)| stroke(line.left, line.width, row, height)));
    }
}

//! cc.ControlColourPicker, and its ring for hue and its disc for saturation and brightness. They draw from a sheet that
//! the game must carry, in a SpriteBatchNode, and their distances are those of the engine's own art.

use std::f32::consts::{PI, TAU};

use batchlab_nodes::sprite_batch::{SPRITE_BATCH, SpriteBatch};
use batchlab_scene::cache::sheets::{SheetImage, load_sheet};
use batchlab_scene::sprite::{SPRITE, create_sprite};

use crate::control::*;
use crate::prelude::*;

pub static COLOUR_PICKER: Class = Class::new("cc.ControlColourPicker", &CONTROL);
pub static HUE_PICKER: Class = Class::new("cc.ControlHuePicker", &CONTROL);
pub static SHADE_PICKER: Class = Class::new("cc.ControlSaturationBrightnessPicker", &CONTROL);

const SHEET: &str = "extensions/CCControlColourPickerSpriteSheet";

/// The first part of all three.
pub const BACKGROUND: usize = 0;
/// The other parts of the ring and the disc.
pub const MARKER: usize = 1;
pub const OVERLAY: usize = 2;
pub const SHADOW: usize = 3;
/// Those of the whole.
pub const RING: usize = 1;
pub const DISC: usize = 2;

/// From the disc's corner to that of the square inside it, whose sides are the two scales.
const SQUARE_INSET: f32 = 35.0;

pub struct HuePicker {
    /// From 0 to 1.
    pub hue: f32,
    pub corner: Vec2,
}

pub struct ShadePicker {
    pub saturation: f32,
    pub brightness: f32,
    pub corner: Vec2,
}

/// The whole picker's hue, saturation and brightness, each from 0 to 1.
pub struct Picked([f32; 3]);

struct Whole;

impl ControlKind for Whole {
    fn show_enabled(&self, world: &mut World, id: NodeId, enabled: bool) -> Result {
        [RING, DISC].into_iter().try_for_each(|part| set_control_enabled(world, control_part(world, id, part), enabled))
    }

    fn takes_touch(&self, _: &World, _: NodeId, _: Vec2) -> bool {
        false
    }
}

struct Dial {
    is_ring: bool,
}

impl ControlKind for Dial {
    fn show_enabled(&self, world: &mut World, id: NodeId, enabled: bool) -> Result {
        dim(world, control_part(world, id, MARKER), enabled)
    }

    fn is_hit(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        let point = world.tree.to_node_space(id, point);
        if self.is_ring {
            return (59.0..80.0).contains(&point.distance(vec2(-10.0, 0.0)));
        }
        let disc = face(world, id, world.tree.get::<ShadePicker>(id).corner);
        point.distance(disc.center()) <= disc.size.x / 2.0
    }

    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, point: Vec2) -> Result {
        if !matches!(phase, Phase::Began | Phase::Moved) || !self.is_hit(world, id, point) {
            return Ok(());
        }
        let point = world.tree.to_node_space(id, point);
        if self.is_ring {
            let center = face(world, id, world.tree.get::<HuePicker>(id).corner).center();
            set_hue(world, id, (point - center).to_angle() / TAU + 0.5);
        } else {
            move_shade_marker(world, id, point);
        }
        if let Some(whole) = world.tree.parent(id).filter(|&parent| world.tree[parent].class.is(&COLOUR_PICKER)) {
            follow_dial(world, whole, id)?;
        }
        send(world, id, Event::ValueChanged)
    }
}

pub fn create_colour_picker(world: &mut World) -> Result<NodeId> {
    load_sheet(world, &format!("{SHEET}.plist"), SheetImage::Own)?;
    let image = format!("{SHEET}.png");
    let texture =
        world.texture(&image)?.ok_or_else(|| Error::engine_asserts(world.files.missing(&image).to_string()))?;
    let batch = world.create(&SPRITE_BATCH, SpriteBatch::new(texture))?;
    let background = add_picture(world, batch, "menuColourPanelBackground.png", Vec2::ZERO, MIDDLE)?;
    let size = size_of(world, background);
    let ring = create_hue_picker(world, batch, 8.0 - size / 2.0)?;
    let disc = create_shade_picker(world, batch, 28.0 - size / 2.0)?;
    let id = create_control(world, &COLOUR_PICKER, &Whole, &[background, ring, disc])?;
    add_children(world, id, &[batch, ring, disc])?;
    world.set_size(id, size)?;
    show_picked(world, id, [0.0; 3]).map(|()| id)
}

/// Its pictures go into `canvas`, with their bottom left at `corner`.
pub fn create_hue_picker(world: &mut World, canvas: NodeId, corner: Vec2) -> Result<NodeId> {
    let background = add_picture(world, canvas, "huePickerBackground.png", corner, Vec2::ZERO)?;
    let left = corner + size_of(world, background).with_x(0.0) / 2.0;
    let marker = add_picture(world, canvas, "colourPicker.png", left, MIDDLE)?;
    let id = create_control(world, &HUE_PICKER, &Dial { is_ring: true }, &[background, marker])?;
    world.tree[id].attach(HuePicker { hue: 0.0, corner });
    Ok(id)
}

pub fn create_shade_picker(world: &mut World, canvas: NodeId, corner: Vec2) -> Result<NodeId> {
    let mut layer = |name| add_picture(world, canvas, &format!("colourPicker{name}.png"), corner, Vec2::ZERO);
    let [background, overlay, shadow] = [layer("Background")?, layer("Overlay")?, layer("Shadow")?];
    let marker = add_picture(world, canvas, "colourPicker.png", corner, MIDDLE)?;
    let id = create_control(world, &SHADE_PICKER, &Dial { is_ring: false }, &[background, marker, overlay, shadow])?;
    world.tree[id].attach(ShadePicker { saturation: 0.0, brightness: 0.0, corner });
    Ok(id)
}

pub fn set_hue(world: &mut World, ring: NodeId, hue: f32) {
    world.tree.state::<HuePicker>(ring).hue = hue;
    let area = face(world, ring, world.tree.get::<HuePicker>(ring).corner);
    let place = area.center() + Vec2::from_angle(hue * TAU - PI) * (area.size.x / 2.0 - 15.0);
    move_to(world, control_part(world, ring, MARKER), place);
}

pub fn pick_colour(world: &mut World, id: NodeId, color: [u8; 3]) -> Result {
    world.set_color(id, color)?;
    show_picked(world, id, to_hsv(color))
}

/// Takes the hue from a ring, or the shade from a disc.
pub fn follow_dial(world: &mut World, id: NodeId, dial: NodeId) -> Result {
    let Picked(mut picked) = *world.tree.get(id);
    if let Some(ring) = world.tree[dial].part::<HuePicker>() {
        picked[0] = ring.hue;
    }
    if let Some(disc) = world.tree[dial].part::<ShadePicker>() {
        picked = [picked[0], disc.saturation, disc.brightness];
    }
    world.tree[id].attach(Picked(picked));
    // The engine takes a hue with no saturation for black.
    world.set_color(id, if picked[1] > 0.0 { to_rgb(picked) } else { [0; 3] })?;
    show_hue(world, id, picked[0])?;
    send(world, id, Event::ValueChanged)
}

fn show_picked(world: &mut World, id: NodeId, [hue, saturation, brightness]: [f32; 3]) -> Result {
    world.tree[id].attach(Picked([hue, saturation, brightness]));
    let disc = control_part(world, id, DISC);
    let square = square(world, disc);
    move_shade_marker(world, disc, square.origin + square.size * vec2(1.0 - saturation, brightness));
    show_hue(world, id, hue)
}

fn show_hue(world: &mut World, id: NodeId, hue: f32) -> Result {
    set_hue(world, control_part(world, id, RING), hue);
    world.set_color(control_part(world, control_part(world, id, DISC), BACKGROUND), to_rgb([hue, 1.0, 1.0]))
}

fn move_shade_marker(world: &mut World, id: NodeId, point: Vec2) {
    let (disc, square) = (face(world, id, world.tree.get::<ShadePicker>(id).corner), square(world, id));
    let reach = point - disc.center();
    let point = disc.center() + reach * (disc.size.x / 2.0 / reach.length()).min(1.0);
    move_to(world, control_part(world, id, MARKER), point);
    let share = (point.max(square.origin).min(square.max() - Vec2::X) - square.origin) / square.size;
    let shade = world.tree.state::<ShadePicker>(id);
    (shade.saturation, shade.brightness) = (1.0 - share.x, share.y);
}

fn face(world: &World, dial: NodeId, corner: Vec2) -> Rect {
    Rect { origin: corner, size: world.tree[control_part(world, dial, BACKGROUND)].bounding_box().size }
}

fn square(world: &World, disc: NodeId) -> Rect {
    let side = (size_of(world, control_part(world, disc, BACKGROUND)).x / 2.0).trunc();
    Rect { origin: world.tree.get::<ShadePicker>(disc).corner + SQUARE_INSET, size: Vec2::splat(side) }
}

fn add_picture(world: &mut World, canvas: NodeId, name: &str, place: Vec2, anchor: Vec2) -> Result<NodeId> {
    let sprite = create_sprite(world, &SPRITE, world.sprite_frame(name)?)?;
    world.tree[sprite].placement.set_anchor(anchor);
    move_to(world, sprite, place);
    world.add_child(canvas, sprite, 0).map(|()| sprite)
}

fn to_rgb([hue, saturation, brightness]: [f32; 3]) -> [u8; 3] {
    [5.0, 3.0, 1.0].map(|start: f32| {
        let sixths = (start + hue * 6.0).rem_euclid(6.0);
        (brightness * (1.0 - saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0)) * 255.0) as u8
    })
}

fn to_hsv(color: [u8; 3]) -> [f32; 3] {
    let color = color.map(|channel| f32::from(channel) / 255.0);
    let top = (0..3).rev().max_by(|&one, &other| color[one].total_cmp(&color[other])).unwrap_or_default();
    let spread = color[top] - color.into_iter().fold(1.0, f32::min);
    if spread == 0.0 {
        return [0.0, 0.0, color[top]];
    }
    let sixths = 2.0 * top as f32 + (color[(top + 1) % 3] - color[(top + 2) % 3]) / spread;
    [(sixths / 6.0).rem_euclid(1.0), spread / color[top], color[top]]
}

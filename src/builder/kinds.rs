//! The classes that a document can name, and the properties of each that no sequence changes.

use std::rc::Rc;

use batchlab_assets::particles::{EmitterMode, EmitterSettings, Varied};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Rect, Vec2, channel};
use batchlab_editor_files::ccbi::Value;
use batchlab_labels::font::{set_label_font, set_label_font_size};
use batchlab_labels::{
    Label, LabelFont, create_blank_label, create_label, format_label, set_label_dimensions, set_label_text,
};
use batchlab_nodes::layer::{Fill, LAYER, create_color_layer, create_gradient_layer, create_layer};
use batchlab_nodes::layer_input::edit_layer_input;
use batchlab_particles::{Emitter, PARTICLE_SYSTEM_QUAD};
use batchlab_scene::sprite::{SPRITE, Sprite, blank_frame, create_sprite, set_sprite_frame};
use batchlab_scene::{NODE, NodeId, SpriteFrame, World};
use batchlab_studio::blend::set_blend;
use batchlab_text::Align;
use batchlab_widgets::control::{State, set_control_enabled, set_control_selected};
use batchlab_widgets::control_button::{
    ControlButton, create_control_button, edit_control, set_control_background, set_control_label,
};
use batchlab_widgets::extension_scroll::{EXTENSION_SCROLL, Scroller, create_extension_scroll};
use batchlab_widgets::menu::create_menu;
use batchlab_widgets::menu_item::{MENU_ITEM_IMAGE, create_menu_item, set_item_enabled, set_item_face};
use batchlab_widgets::scale9::{create_scale9, set_cap};
use batchlab_widgets::scroll_view::Direction;
use batchlab_widgets::widget::Look;

use crate::measure::Measure;
use crate::setting::picture;

const BLACK: [u8; 4] = [0, 0, 0, 255];

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// Is put before the names of files.
    pub folder: &'a str,
    pub measure: Measure,
}

impl Context<'_> {
    fn picture(self, world: &mut World, value: &Value) -> Result<Option<Rc<SpriteFrame>>> {
        if let Value::Picture { sheet, name } = value { picture(world, self.folder, sheet, name) } else { Ok(None) }
    }
}

pub fn create(world: &mut World, class: &str) -> Result<NodeId> {
    match class {
        "CCNode" => world.create_empty(&NODE),
        "CCLayer" => create_layer(world, &LAYER),
        "CCLayerColor" => create_color_layer(world, [0; 4], None),
        "CCLayerGradient" => create_gradient_layer(world, BLACK, BLACK, None),
        "CCSprite" => {
            let blank = blank_frame(world);
            create_sprite(world, &SPRITE, blank)
        }
        "CCScale9Sprite" => {
            create_scale9(world, None, Rect::default()).inspect(|&id| world.tree[id].placement.set_anchor(Vec2::ZERO))
        }
        "CCLabelBMFont" | "CCLabelTTF" => create_blank_label(world),
        "CCMenu" => create_menu(world, &[]).and_then(|id| world.set_size(id, Vec2::ZERO).map(|()| id)),
        "CCMenuItemImage" => create_menu_item(world, &MENU_ITEM_IMAGE),
        "CCScrollView" => create_extension_scroll(world, &EXTENSION_SCROLL, Vec2::splat(200.0), None),
        "CCControlButton" => {
            let (title, background) =
                (title(world, LabelFont::DEFAULT_NAME)?, create_scale9(world, None, Rect::default())?);
            create_control_button(world, title, background, true)
        }
        "CCParticleSystemQuad" => {
            world.create(&PARTICLE_SYSTEM_QUAD, Emitter::new(EmitterSettings { total: 150, ..Default::default() }))
        }
        _ => Err(Error::new(format!("the class \"{class}\" is the game's own C++, which batchlab cannot run"))),
    }
}

fn title(world: &mut World, font: &str) -> Result<NodeId> {
    let label = create_label(world, LabelFont::system(font, LabelFont::DEFAULT_SIZE), "")?;
    label.ok_or_else(|| Error::new("the title's font cannot be loaded"))
}

/// A property that the node's class does not have changes nothing.
pub fn set(world: &mut World, id: NodeId, name: &str, value: &Value, context: Context) -> Result {
    let class = world.tree[id].class.name;
    match (name, value) {
        ("anchorPoint", &Value::Pair(anchor)) => world.tree[id].placement.set_anchor(anchor),
        ("ignoreAnchorPointForPosition", &Value::Flag(ignores)) => world.tree[id].placement.set_ignores_anchor(ignores),
        ("tag", &Value::Integer(tag)) => world.tree.set_tag(id, tag),
        ("contentSize" | "blendFunc", _) if class == "ccui.Scale9Sprite" => {}
        ("contentSize", &Value::Size(size, unit)) => world.set_size(id, context.measure.size(size, unit))?,
        ("blendFunc", &Value::Blend(blend)) => set_blend(world, id, blend),
        ("flip", &Value::Flips(flips)) if class == "cc.Sprite" => world.tree.edit::<Sprite>(id).flipped = flips,
        ("isTouchEnabled", &Value::Flag(enabled)) if class.starts_with("cc.Layer") => {
            edit_layer_input(world, id, |input| input.takes_touches = enabled)?;
        }
        _ => match class {
            "cc.LayerGradient" => gradient(world, id, name, value)?,
            "ccui.Scale9Sprite" => sliced_sprite(world, id, name, value, context)?,
            "cc.Label" => label(world, id, name, value, context)?,
            "cc.MenuItemImage" => menu_item(world, id, name, value, context)?,
            "cc.ScrollView" => scroller(world.tree.edit(id), name, value),
            "cc.ControlButton" => button(world, id, name, value, context)?,
            "cc.ParticleSystemQuad" => particles(world, id, name, value, context)?,
            _ => {}
        },
    }
    Ok(())
}

fn gradient(world: &mut World, id: NodeId, name: &str, value: &Value) -> Result {
    let Some(gradient) = &mut world.tree.edit::<Fill>(id).gradient else { return Ok(()) };
    match (name, value) {
        ("startColor", &Value::Color(color)) => world.set_color(id, color)?,
        ("endColor", Value::Color(color)) => gradient.end[..3].copy_from_slice(color),
        ("startOpacity", &Value::Integer(opacity)) => gradient.start_opacity = channel(opacity),
        ("endOpacity", &Value::Integer(opacity)) => gradient.end[3] = channel(opacity),
        ("vector", &Value::Pair(direction)) => gradient.direction = direction,
        _ => {}
    }
    Ok(())
}

fn sliced_sprite(world: &mut World, id: NodeId, name: &str, value: &Value, context: Context) -> Result {
    let side = ["insetLeft", "insetTop", "insetRight", "insetBottom"].iter().position(|&side| side == name);
    match (name, value, side) {
        ("spriteFrame", ..) => context.picture(world, value)?.map_or(Ok(()), |it| set_sprite_frame(world, id, it))?,
        ("preferedSize", &Value::Size(size, unit), _) => world.set_size(id, context.measure.size(size, unit))?,
        (_, &Value::Number(points), Some(side)) => set_cap(world, id, side, points),
        _ => {}
    }
    Ok(())
}

fn label(world: &mut World, id: NodeId, name: &str, value: &Value, Context { folder, measure }: Context) -> Result {
    let align = |number: i32| [Align::Start, Align::Center, Align::End][number.clamp(0, 2) as usize];
    match (name, value) {
        ("string", Value::Text(text)) => set_label_text(world, id, text)?,
        ("fntFile", Value::Text(file)) => _ = set_label_font(world, id, LabelFont::bitmap(&format!("{folder}{file}")))?,
        ("fontName", Value::Text(font)) => {
            _ = set_label_font(world, id, LabelFont::system(font, world.tree.get::<Label>(id).font().size()))?;
        }
        ("fontSize", &Value::Length(size, unit)) => set_label_font_size(world, id, size * measure.factor(unit))?,
        ("dimensions", &Value::Size(size, unit)) => set_label_dimensions(world, id, measure.size(size, unit))?,
        ("horizontalAlignment", &Value::Integer(number)) => format_label(world, id, |it| it.horizontal = align(number)),
        ("verticalAlignment", &Value::Integer(number)) => format_label(world, id, |it| it.vertical = align(number)),
        _ => {}
    }
    Ok(())
}

fn menu_item(world: &mut World, id: NodeId, name: &str, value: &Value, context: Context) -> Result {
    let look = match (name, value) {
        ("isEnabled", &Value::Flag(enabled)) => return set_item_enabled(world, id, enabled),
        ("normalSpriteFrame", _) => Look::Normal,
        ("selectedSpriteFrame", _) => Look::Pressed,
        ("disabledSpriteFrame", _) => Look::Disabled,
        _ => return Ok(()),
    };
    let Some(frame) = context.picture(world, value)? else { return Ok(()) };
    create_sprite(world, &SPRITE, frame).and_then(|face| set_item_face(world, id, look, Some(face)))
}

fn scroller(scroller: &mut Scroller, name: &str, value: &Value) {
    match (name, value) {
        ("clipsToBounds", &Value::Flag(clips)) => scroller.clips = clips,
        ("bounces", &Value::Flag(bounces)) => scroller.bounces = bounces,
        ("direction", Value::Integer(0)) => scroller.direction = Direction::Horizontal,
        ("direction", Value::Integer(1)) => scroller.direction = Direction::Vertical,
        _ => {}
    }
}

/// A property that each state has is named as in `title|1`.
fn button(world: &mut World, id: NodeId, name: &str, value: &Value, context: Context) -> Result {
    let (name, state) = match name.split_once('|') {
        Some((name, "2")) => (name, State::Highlighted),
        Some((name, "3")) => (name, State::Disabled),
        Some((name, _)) => (name, State::Normal),
        None => (name, State::Normal),
    };
    match (name, value) {
        ("enabled", &Value::Flag(enabled)) => set_control_enabled(world, id, enabled),
        ("selected", &Value::Flag(selected)) => set_control_selected(world, id, selected),
        ("zoomOnTouchDown", &Value::Flag(zooms)) => edit_control(world, id, |it| it.zooms = zooms),
        ("labelAnchorPoint", &Value::Pair(anchor)) => edit_control(world, id, |it| it.label_anchor = anchor),
        ("preferedSize", &Value::Size(size, unit)) => {
            let size = context.measure.size(size, unit);
            edit_control(world, id, |it| (it.preferred_size, it.follows_title) = (size, size == Vec2::ZERO))
        }
        ("title", Value::Text(title)) => {
            edit_control(world, id, |it| it.faces[state as usize].title = Some(title.to_string()))
        }
        ("titleColor", &Value::Color(color)) => {
            edit_control(world, id, |it| it.faces[state as usize].color = Some(color))
        }
        ("titleTTF", Value::Text(font)) => {
            title(world, font).and_then(|title| set_control_label(world, id, state, title))
        }
        ("titleTTFSize", &Value::Length(size, unit)) => {
            let title = world.tree.get::<ControlButton>(id).shown(state, |face| face.label);
            title.map_or(Ok(()), |title| set_label_font_size(world, title, size * context.measure.factor(unit)))?;
            edit_control(world, id, |_| ())
        }
        ("backgroundSpriteFrame", _) => context.picture(world, value)?.map_or(Ok(()), |frame| {
            let background = create_scale9(world, Some(frame), Rect::default())?;
            set_control_background(world, id, state, background)
        }),
        _ => Ok(()),
    }
}

fn particles(world: &mut World, id: NodeId, name: &str, value: &Value, context: Context) -> Result {
    if let ("texture", Value::Text(file)) = (name, value) {
        // The engine makes particles additive as it gives them a texture.
        if let Some(frame) = picture(world, context.folder, "", file)? {
            world.tree.edit::<Emitter>(id).set_texture(frame.texture.clone(), None);
            world.tree.edit::<Emitter>(id).set_additive(true);
        }
        return Ok(());
    }
    let emitter = world.tree.edit::<Emitter>(id);
    let settings = &mut emitter.settings;
    match (name, value) {
        ("totalParticles", &Value::Integer(total)) => {
            emitter.set_total(EmitterSettings::check_total(total as f32).map_err(Error::new)?);
        }
        ("emitterMode", Value::Integer(1)) => settings.mode = EmitterMode::Radius,
        ("emissionRate", &Value::Number(rate)) => settings.rate = rate,
        ("duration", &Value::Number(seconds)) => settings.duration = seconds,
        ("posVar", &Value::Pair(variance)) => settings.source.variance = variance,
        ("gravity", &Value::Pair(gravity)) => settings.gravity = gravity,
        ("startColor", &Value::Colors([base, variance])) => settings.start_color = Varied { base, variance },
        ("endColor", &Value::Colors([base, variance])) => settings.end_color = Varied { base, variance },
        (_, &Value::Pair(pair)) => {
            varied(settings, name).into_iter().for_each(|it| (it.base, it.variance) = pair.into())
        }
        _ => {}
    }
    Ok(())
}

fn varied<'a>(settings: &'a mut EmitterSettings, name: &str) -> Option<&'a mut Varied> {
    Some(match name {
        "life" => &mut settings.life,
        "startSize" => &mut settings.start_size,
        "endSize" => &mut settings.end_size,
        "startSpin" => &mut settings.start_spin,
        "endSpin" => &mut settings.end_spin,
        "angle" => &mut settings.angle,
        "speed" => &mut settings.speed,
        "tangentialAccel" => &mut settings.tangential_acceleration,
        "radialAccel" => &mut settings.radial_acceleration,
        "startRadius" => &mut settings.start_radius,
        "endRadius" => &mut settings.end_radius,
        "rotatePerSecond" => &mut settings.turn_rate,
        _ => return None,
    })
}

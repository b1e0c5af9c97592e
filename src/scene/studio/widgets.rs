//! Makes the widgets of a decoded layout. Sizes and pictures affect each other, so the order here is the engine's.

use super::build::{apply_common, exists, picture, rgb};
use super::csb::{Common, Effects, Font, Kind, Panel, Resource, Scroll, Slices};
use crate::error::{Error, Result};
use crate::geometry::Vec2;
use crate::scene::nodes::label::{Label, LabelFont, Shadow};
use crate::scene::widgets::arrange::Gravity;
use crate::scene::widgets::background::{self, Background, Fill};
use crate::scene::widgets::check_box::{CHECK_BOX, CheckPart};
use crate::scene::widgets::layout::{LAYOUT, Layout};
use crate::scene::widgets::loading_bar::LoadingBar;
use crate::scene::widgets::scroll_bar::ScrollBar;
use crate::scene::widgets::scroll_view::{self, Direction};
use crate::scene::widgets::text::{Caption, TEXT, TEXT_ATLAS, TEXT_BM_FONT};
use crate::scene::widgets::widget::{Look, Widget};
use crate::scene::{NodeId, World};
use crate::text::{Align, CharMap};

pub(super) fn build(world: &mut World, common: &Common, kind: &Kind) -> Result<NodeId> {
    let id = create(world, kind)?;
    world.state::<Widget>(id).uses_component = true;
    world.set_ignores_size(id, false)?;
    world.tree[id].placement.set_anchor(common.anchor);
    apply_common(world, id, common)?;
    world.set_touch_enabled(id, common.touchable)?;
    (0..2).for_each(|axis| world.tree[id].placement.set_mirrored(axis, common.flipped[axis]));
    let widget = world.state::<Widget>(id);
    widget.action_tag = common.action_tag;
    (widget.callback_type, widget.callback_name) = (common.callback_type.clone(), common.callback_name.clone());
    finish(world, id, common, kind).map(|()| id)
}

/// Makes the widget with what it takes before the common properties.
fn create(world: &mut World, kind: &Kind) -> Result<NodeId> {
    let id = match kind {
        Kind::Button { .. } => world.create_button(),
        Kind::CheckBox { .. } => world.create_check_button(&CHECK_BOX),
        Kind::Image { .. } => world.create_image_view(),
        Kind::Text { .. } => world.create_text_widget(&TEXT),
        Kind::BitmapText { .. } => world.create_text_widget(&TEXT_BM_FONT),
        Kind::AtlasText { .. } => world.create_text_widget(&TEXT_ATLAS),
        Kind::TextField { .. } => world.create_text_field(),
        Kind::LoadingBar { .. } => world.create_loading_bar(),
        Kind::Slider { .. } => world.create_slider(),
        Kind::Panel(_) => world.create_layout(&LAYOUT),
        Kind::ScrollView { .. } => world.create_scroll_view(),
        Kind::PageView(_) => world.create_page_view(),
        Kind::ListView { .. } => world.create_list_view(),
        _ => world.create_widget(),
    }?;
    kind.panel().map_or(Ok(()), |panel| dress_panel(world, id, panel))?;
    dress_control(world, id, kind)?;
    dress_text(world, id, kind)?;
    dress_scroller(world, id, kind).map(|()| id)
}

fn finish(world: &mut World, id: NodeId, common: &Common, kind: &Kind) -> Result {
    match kind {
        Kind::Button { slices: Some((insets, size)), .. } | Kind::Image { slices: Some((insets, size)), .. } => {
            world.set_skin_insets(id, None, *insets)?;
            world.set_size(id, *size)
        }
        // Its colour is that of its letters, so it does not reach its outline or its children.
        Kind::Text { sized, .. } => {
            world.set_color(id, [255; 3])?;
            world.tree.edit::<Label>(world.caption(id)).text_color = common.color;
            world.set_ignores_size(id, !sized)
        }
        Kind::BitmapText { .. } | Kind::AtlasText { .. } => world.set_ignores_size(id, true),
        Kind::Slider { percent, .. } => world.set_slider_percent(id, *percent),
        _ => kind.panel().and_then(|panel| panel.slices).map_or(Ok(()), |(_, size)| world.set_size(id, size)),
    }
}

fn dress_control(world: &mut World, id: NodeId, kind: &Kind) -> Result {
    match kind {
        Kind::Button { images, text, font, color, effects, slices, enabled } => {
            load_skin(world, id, images, slices)?;
            world.set_title_text(id, text)?;
            world.edit_title(id, |world, title| {
                world.tree.edit::<Label>(title).text_color = [color[0], color[1], color[2], 255];
                Ok(())
            })?;
            let name = font_name(world, font)?;
            world.set_title_font(id, name)?;
            world.set_title_font_size(id, font.size as f32)?;
            world.edit_title(id, |world, title| apply_effects(world, title, effects))?;
            world.set_widget_enabled(id, *enabled)
        }
        Kind::CheckBox { images, selected, enabled } => {
            use CheckPart::*;
            for (part, image) in [Box, PressedBox, Tick, DisabledBox, DisabledTick].into_iter().zip(images) {
                picture(world, image).and_then(|picture| world.load_check_picture(id, part, picture))?;
            }
            world.set_checked(id, *selected);
            world.set_widget_enabled(id, *enabled)
        }
        Kind::Image { image, slices } => load_skin(world, id, [image], slices),
        Kind::LoadingBar { image, percent, from_right } => {
            load_skin(world, id, [image], &None)?;
            world.edit_later::<LoadingBar>(id).from_right = *from_right;
            world.set_bar_percent(id, *percent as f32);
            Ok(())
        }
        Kind::Slider { images: [bar, balls @ .., fill], enabled, .. } => {
            load_skin(world, id, [bar, fill], &None)?;
            for (look, image) in [Look::Normal, Look::Pressed, Look::Disabled].into_iter().zip(balls) {
                picture(world, image).and_then(|picture| world.load_slider_ball(id, look, picture))?;
            }
            world.set_widget_enabled(id, *enabled)
        }
        _ => Ok(()),
    }
}

fn dress_text(world: &mut World, id: NodeId, kind: &Kind) -> Result {
    let set_font = |world: &mut World, font: &Font| {
        font_name(world, font).and_then(|name| world.set_caption_font(id, Some(name), Some(font.size as f32)))
    };
    match kind {
        Kind::Text { text, font, area, alignment, effects, grows_when_touched, .. } => {
            world.state::<Caption>(id).grows_when_pressed = *grows_when_touched;
            set_font(world, font)?;
            if *area != Vec2::ZERO {
                world.set_text_area_size(id, *area)?;
            }
            let [horizontal, vertical] =
                alignment.map(|number| choose([Align::Start, Align::Center, Align::End], number));
            world.format_label(world.caption(id), |format| {
                (format.horizontal, format.vertical) = (horizontal, vertical)
            });
            world.edit_caption(id, |world, label| apply_effects(world, label, effects))?;
            world.set_caption_text(id, text)
        }
        Kind::BitmapText { file, text } if exists(world, file)? => {
            world.load_caption_font(id, LabelFont::bitmap(file))?;
            world.set_caption_text(id, text)
        }
        Kind::AtlasText { file, text, first, cell } if exists(world, file)? => {
            let map =
                CharMap::new(*cell, first.bytes().next().unwrap_or_default().into()).map_err(Error::engine_asserts)?;
            world
                .texture(file)?
                .map_or(Ok(()), |texture| world.load_caption_font(id, LabelFont::CharMap { map, texture }))?;
            world.set_caption_text(id, text)
        }
        Kind::TextField { text, placeholder, font, mask, max_length } => {
            set_font(world, font)?;
            world.format_label(world.caption(id), |format| format.breaks_words = true);
            world.edit_entry(id, |entry| {
                (entry.text, entry.placeholder) = (text.clone(), placeholder.clone());
                (entry.is_limited, entry.is_password) = (max_length.is_some(), mask.is_some());
                max_length.iter().for_each(|&length| entry.max_length = length.max(0) as usize);
                mask.iter().flat_map(|mask| mask.chars().next()).for_each(|mask| entry.mask = mask.into());
                entry.truncate();
            })
        }
        _ => Ok(()),
    }
}

fn dress_panel(world: &mut World, id: NodeId, panel: &Panel) -> Result {
    let image = picture(world, &panel.image)?;
    world.tree.edit::<Layout>(id).clips = panel.clips;
    let (mut model, [color, start, end]) = (Background::default(), panel.colors.map(rgb));
    model.fill = choose([Fill::None, Fill::Solid, Fill::Gradient], panel.fill);
    (model.color, model.gradient) = (color, [start, end]);
    (model.direction, model.opacity) = (panel.direction, panel.opacity);
    (model.picture, model.sliced) = (image, panel.slices.is_some());
    model.insets = panel.slices.unwrap_or_default().0;
    background::set_all(world, id, model)
}

fn dress_scroller(world: &mut World, id: NodeId, kind: &Kind) -> Result {
    let set_scroll = |world: &mut World, scroll: &Scroll| {
        use Direction::*;
        world.state::<scroll_view::Scroll>(id).bounces = scroll.bounces;
        world.set_inner_size(id, scroll.inner_size)?;
        world.set_scroll_direction(id, choose([None, Vertical, Horizontal, Both], scroll.direction))
    };
    match kind {
        Kind::ScrollView { scroll, bar, .. } => {
            set_scroll(world, scroll)?;
            world.set_scroll_bars_enabled(id, bar.is_some())?;
            let bars = world.tree.get::<scroll_view::Scroll>(id).bars();
            bars.into_iter().filter_map(|node| node.zip(*bar)).try_for_each(|(node, (hides, seconds))| {
                world.state::<ScrollBar>(node).fade_seconds = seconds;
                world.set_scroll_bar_hides(node, hides)
            })
        }
        Kind::ListView { scroll, gravity, spacing, .. } => {
            use Gravity::*;
            set_scroll(world, scroll)?;
            let gravity = [Left, Right, CenterHorizontal, Top, Bottom, CenterVertical][*gravity];
            world.space_list(id, |list| (list.gravity, list.gap) = (gravity, *spacing as f32));
            Ok(())
        }
        _ => Ok(()),
    }
}

fn load_skin<'a>(
    world: &mut World,
    id: NodeId,
    images: impl IntoIterator<Item = &'a Resource>,
    slices: &Slices,
) -> Result {
    for (layer, image) in images.into_iter().enumerate() {
        picture(world, image).and_then(|picture| world.load_skin(id, layer, picture))?;
    }
    world.set_skin_sliced(id, slices.is_some())
}

/// The font's file if it is there, or else the name of a system font.
fn font_name<'a>(world: &mut World, font: &'a Font) -> Result<&'a str> {
    Ok(if exists(world, &font.file)? { &font.file } else { &font.name })
}

fn apply_effects(world: &mut World, label: NodeId, effects: &Effects) -> Result {
    world.tree.edit::<Label>(label).shadow = effects.shadow.map(|(color, offset)| Shadow { color, offset });
    effects.outline.map_or(Ok(()), |(color, width)| world.outline_label(label, color, width as f32))
}

/// A number that is out of range gives the first.
fn choose<T: Copy, const N: usize>(choices: [T; N], number: i32) -> T {
    *choices.get(number as usize).unwrap_or(&choices[0])
}

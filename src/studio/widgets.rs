//! Makes the widgets of a decoded layout. Sizes and pictures affect each other, so the order here is the engine's.

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_labels::effects::outline_label;
use batchlab_labels::{Label, LabelFont, Shadow, format_label};
use batchlab_scene::{NodeId, World};
use batchlab_text::{Align, CharMap};
use batchlab_widgets::arrange::Gravity;
use batchlab_widgets::background::{Background, Fill};
use batchlab_widgets::button::{create_button, edit_title, set_title_font, set_title_font_size, set_title_text};
use batchlab_widgets::check_box::{CHECK_BOX, CheckPart, create_check_button, load_check_picture, set_checked};
use batchlab_widgets::image_view::create_image_view;
use batchlab_widgets::layout::{LAYOUT, Layout, create_layout};
use batchlab_widgets::list_view::{create_list_view, space_list};
use batchlab_widgets::loading_bar::{LoadingBar, create_loading_bar, set_bar_percent};
use batchlab_widgets::page_view::create_page_view;
use batchlab_widgets::parts::edit_later;
use batchlab_widgets::scroll_bar::{ScrollBar, set_scroll_bar_hides, set_scroll_bars_enabled};
use batchlab_widgets::scroll_view::{Direction, create_scroll_view, set_inner_size, set_scroll_direction};
use batchlab_widgets::sizing::set_ignores_size;
use batchlab_widgets::skin::{load_skin, set_skin_insets, set_skin_sliced};
use batchlab_widgets::slider::{create_slider, load_slider_ball, set_slider_percent};
use batchlab_widgets::text::{
    Caption, TEXT, TEXT_ATLAS, TEXT_BM_FONT, caption, create_text_widget, edit_caption, load_caption_font,
    set_caption_font, set_caption_text, set_text_area_size,
};
use batchlab_widgets::text_field::create_text_field;
use batchlab_widgets::touch::set_touch_enabled;
use batchlab_widgets::typing::edit_entry;
use batchlab_widgets::widget::{Look, Widget, create_widget, set_widget_enabled};
use batchlab_widgets::{background, scroll_view};

use crate::loader::{apply_common, exists, picture, rgb};
use batchlab_editor_files::csb::{Common, Effects, Font, Kind, Panel, Resource, Scroll, Slices};

/// As both editors number them.
pub(crate) const DIRECTIONS: [Direction; 4] =
    [Direction::None, Direction::Vertical, Direction::Horizontal, Direction::Both];
pub(crate) const LIST_GRAVITIES: [Gravity; 6] = {
    use Gravity::*;
    [Left, Right, CenterHorizontal, Top, Bottom, CenterVertical]
};

pub(crate) fn build(world: &mut World, common: &Common, kind: &Kind) -> Result<NodeId> {
    let id = create(world, kind)?;
    world.tree.state::<Widget>(id).uses_component = true;
    set_ignores_size(world, id, false)?;
    world.tree[id].placement.set_anchor(common.anchor);
    apply_common(world, id, common)?;
    set_touch_enabled(world, id, common.touchable)?;
    (0..2).for_each(|axis| world.tree[id].placement.set_mirrored(axis, common.flipped[axis]));
    let widget = world.tree.state::<Widget>(id);
    widget.action_tag = common.action_tag;
    (widget.callback_type, widget.callback_name) = (common.callback_type.clone(), common.callback_name.clone());
    finish(world, id, common, kind).map(|()| id)
}

/// Makes the widget with what it takes before the common properties.
fn create(world: &mut World, kind: &Kind) -> Result<NodeId> {
    let id = match kind {
        Kind::Button { .. } => create_button(world),
        Kind::CheckBox { .. } => create_check_button(world, &CHECK_BOX),
        Kind::Image { .. } => create_image_view(world),
        Kind::Text { .. } => create_text_widget(world, &TEXT),
        Kind::BitmapText { .. } => create_text_widget(world, &TEXT_BM_FONT),
        Kind::AtlasText { .. } => create_text_widget(world, &TEXT_ATLAS),
        Kind::TextField { .. } => create_text_field(world),
        Kind::LoadingBar { .. } => create_loading_bar(world),
        Kind::Slider { .. } => create_slider(world),
        Kind::Panel(_) => create_layout(world, &LAYOUT),
        Kind::ScrollView { .. } => create_scroll_view(world),
        Kind::PageView(_) => create_page_view(world),
        Kind::ListView { .. } => create_list_view(world),
        _ => create_widget(world),
    }?;
    kind.panel().map_or(Ok(()), |panel| dress_panel(world, id, panel))?;
    dress_control(world, id, kind)?;
    dress_text(world, id, kind)?;
    dress_scroller(world, id, kind).map(|()| id)
}

fn finish(world: &mut World, id: NodeId, common: &Common, kind: &Kind) -> Result {
    match kind {
        Kind::Button { slices: Some((insets, size)), .. } | Kind::Image { slices: Some((insets, size)), .. } => {
            set_skin_insets(world, id, None, *insets)?;
            world.set_size(id, *size)
        }
        // Its colour is that of its letters, so it does not reach its outline or its children.
        Kind::Text { sized, .. } => {
            world.set_color(id, [255; 3])?;
            world.tree.edit::<Label>(caption(world, id)).text_color = common.color;
            set_ignores_size(world, id, !sized)
        }
        Kind::BitmapText { .. } | Kind::AtlasText { .. } => set_ignores_size(world, id, true),
        Kind::Slider { percent, .. } => set_slider_percent(world, id, *percent),
        _ => kind.panel().and_then(|panel| panel.slices).map_or(Ok(()), |(_, size)| world.set_size(id, size)),
    }
}

fn dress_control(world: &mut World, id: NodeId, kind: &Kind) -> Result {
    match kind {
        Kind::Button { images, text, font, color, effects, slices, enabled } => {
            load_pictures(world, id, images, slices)?;
            set_title_text(world, id, text)?;
            edit_title(world, id, |world, title| {
                world.tree.edit::<Label>(title).text_color = [color[0], color[1], color[2], 255];
                Ok(())
            })?;
            let name = font_name(world, font)?;
            set_title_font(world, id, name)?;
            set_title_font_size(world, id, font.size as f32)?;
            edit_title(world, id, |world, title| apply_effects(world, title, effects))?;
            set_widget_enabled(world, id, *enabled)
        }
        Kind::CheckBox { images, selected, enabled } => {
            use CheckPart::*;
            for (part, image) in [Box, PressedBox, Tick, DisabledBox, DisabledTick].into_iter().zip(images) {
                picture(world, image).and_then(|picture| load_check_picture(world, id, part, picture))?;
            }
            set_checked(world, id, *selected);
            set_widget_enabled(world, id, *enabled)
        }
        Kind::Image { image, slices } => load_pictures(world, id, [image], slices),
        Kind::LoadingBar { image, percent, from_right } => {
            load_pictures(world, id, [image], &None)?;
            edit_later::<LoadingBar>(world, id).from_right = *from_right;
            set_bar_percent(world, id, *percent as f32);
            Ok(())
        }
        Kind::Slider { images: [bar, balls @ .., fill], enabled, .. } => {
            load_pictures(world, id, [bar, fill], &None)?;
            for (look, image) in [Look::Normal, Look::Pressed, Look::Disabled].into_iter().zip(balls) {
                picture(world, image).and_then(|picture| load_slider_ball(world, id, look, picture))?;
            }
            set_widget_enabled(world, id, *enabled)
        }
        _ => Ok(()),
    }
}

fn dress_text(world: &mut World, id: NodeId, kind: &Kind) -> Result {
    let set_font = |world: &mut World, font: &Font| {
        font_name(world, font).and_then(|name| set_caption_font(world, id, Some(name), Some(font.size as f32)))
    };
    match kind {
        Kind::Text { text, font, area, alignment, effects, grows_when_touched, .. } => {
            world.tree.state::<Caption>(id).grows_when_pressed = *grows_when_touched;
            set_font(world, font)?;
            if *area != Vec2::ZERO {
                set_text_area_size(world, id, *area)?;
            }
            align_caption(world, id, *alignment);
            edit_caption(world, id, |world, label| apply_effects(world, label, effects))?;
            set_caption_text(world, id, text)
        }
        Kind::BitmapText { file, text } if exists(world, file)? => {
            load_caption_font(world, id, LabelFont::bitmap(file))?;
            set_caption_text(world, id, text)
        }
        Kind::AtlasText { file, text, first, cell } if exists(world, file)? => {
            load_char_map(world, id, file, *cell, first)?;
            set_caption_text(world, id, text)
        }
        Kind::TextField { text, placeholder, font, mask, max_length } => {
            set_font(world, font)?;
            format_label(world, caption(world, id), |format| format.breaks_words = true);
            edit_entry(world, id, |entry| {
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
        world.tree.state::<scroll_view::Scroll>(id).bounces = scroll.bounces;
        set_inner_size(world, id, scroll.inner_size)?;
        set_scroll_direction(world, id, choose(DIRECTIONS, scroll.direction))
    };
    match kind {
        Kind::ScrollView { scroll, bar, .. } => {
            set_scroll(world, scroll)?;
            set_scroll_bars_enabled(world, id, bar.is_some())?;
            let bars = world.tree.get::<scroll_view::Scroll>(id).bars();
            bars.into_iter().filter_map(|node| node.zip(*bar)).try_for_each(|(node, (hides, seconds))| {
                world.tree.state::<ScrollBar>(node).fade_seconds = seconds;
                set_scroll_bar_hides(world, node, hides)
            })
        }
        Kind::ListView { scroll, gravity, spacing, .. } => {
            set_scroll(world, scroll)?;
            let gravity = LIST_GRAVITIES[*gravity];
            space_list(world, id, |list| (list.gravity, list.gap) = (gravity, *spacing as f32));
            Ok(())
        }
        _ => Ok(()),
    }
}

fn load_pictures<'a>(
    world: &mut World,
    id: NodeId,
    images: impl IntoIterator<Item = &'a Resource>,
    slices: &Slices,
) -> Result {
    for (layer, image) in images.into_iter().enumerate() {
        picture(world, image).and_then(|picture| load_skin(world, id, layer, picture))?;
    }
    set_skin_sliced(world, id, slices.is_some())
}

/// The font's file if it is there, or else the name of a system font.
fn font_name<'a>(world: &mut World, font: &'a Font) -> Result<&'a str> {
    Ok(if exists(world, &font.file)? { &font.file } else { &font.name })
}

fn apply_effects(world: &mut World, label: NodeId, effects: &Effects) -> Result {
    world.tree.edit::<Label>(label).shadow = effects.shadow.map(|(color, offset)| Shadow { color, offset });
    effects.outline.map_or(Ok(()), |(color, width)| outline_label(world, label, color, width as f32))
}

/// Horizontally, then vertically.
pub(crate) fn align_caption(world: &mut World, id: NodeId, alignment: [i32; 2]) {
    let [horizontal, vertical] = alignment.map(|number| choose([Align::Start, Align::Center, Align::End], number));
    format_label(world, caption(world, id), |format| (format.horizontal, format.vertical) = (horizontal, vertical));
}

pub(crate) fn load_char_map(world: &mut World, id: NodeId, file: &str, cell: Vec2, first: &str) -> Result {
    let map = CharMap::new(cell, first.bytes().next().unwrap_or_default().into()).map_err(Error::engine_asserts)?;
    world.texture(file)?.map_or(Ok(()), |texture| load_caption_font(world, id, LabelFont::CharMap { map, texture }))
}

/// A number that is out of range gives the first.
pub(crate) fn choose<T: Copy, const N: usize>(choices: [T; N], number: i32) -> T {
    *choices.get(number as usize).unwrap_or(&choices[0])
}

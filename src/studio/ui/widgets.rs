//! Makes a widget from its options. Sizes and pictures affect each other, so the order here is the engine's.

use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Rect, Vec2, channel, vec2};
use batchlab_editor_files::record::Fields;
use batchlab_labels::{Label, LabelFont};
use batchlab_scene::{NodeId, SpriteFrame, World};
use batchlab_widgets::arrange::{
    Arrangement, Gravity, LINEAR_PARAMETER, LayoutParameter, Margin, RELATIVE_PARAMETER, set_arrangement,
};
use batchlab_widgets::background::{self, Fill};
use batchlab_widgets::button::{create_button, edit_title, set_title_font, set_title_font_size, set_title_text};
use batchlab_widgets::check_box::{CHECK_BOX, CheckPart, create_check_button, load_check_picture};
use batchlab_widgets::image_view::create_image_view;
use batchlab_widgets::layout::{LAYOUT, Layout, create_layout};
use batchlab_widgets::list_view::{create_list_view, space_list};
use batchlab_widgets::loading_bar::{LoadingBar, create_loading_bar, set_bar_percent};
use batchlab_widgets::page_view::create_page_view;
use batchlab_widgets::parts::{edit_later, widget_picture};
use batchlab_widgets::scroll_view::{Scroll, create_scroll_view, set_inner_size, set_scroll_direction};
use batchlab_widgets::sizing::set_ignores_size;
use batchlab_widgets::skin::{load_skin, set_skin_insets, set_skin_sliced};
use batchlab_widgets::slider::{create_slider, load_slider_ball, set_slider_percent};
use batchlab_widgets::text::{
    Caption, TEXT, TEXT_ATLAS, TEXT_BM_FONT, create_text_widget, load_caption_font, set_caption_font, set_caption_text,
    set_text_area_size,
};
use batchlab_widgets::text_field::{TouchArea, create_text_field};
use batchlab_widgets::touch::set_touch_enabled;
use batchlab_widgets::typing::edit_entry;
use batchlab_widgets::widget::{Look, Widget, create_widget};

use crate::widgets::{DIRECTIONS, LIST_GRAVITIES, align_caption, choose, load_char_map};

pub struct Builder<'a> {
    /// That of the layout, from which it names its files.
    pub folder: &'a str,
    pub is_binary: bool,
}

type Dress<'a> = fn(&Builder<'a>, &mut World, NodeId, Fields) -> Result;

impl<'a> Builder<'a> {
    pub fn build(&self, world: &mut World, class: &str, options: Fields) -> Result<NodeId> {
        let (id, dress): (_, Dress<'a>) = match class {
            "Button" | "TextButton" => (create_button(world)?, Self::button),
            "CheckBox" => (create_check_button(world, &CHECK_BOX)?, Self::check_box),
            "ImageView" => (create_image_view(world)?, Self::image),
            "Label" | "TextArea" | "Text" => (create_text_widget(world, &TEXT)?, Self::text),
            "LabelAtlas" | "TextAtlas" => (create_text_widget(world, &TEXT_ATLAS)?, Self::atlas_text),
            "LabelBMFont" | "TextBMFont" => (create_text_widget(world, &TEXT_BM_FONT)?, Self::bitmap_text),
            "TextField" => (create_text_field(world)?, Self::text_field),
            "LoadingBar" => (create_loading_bar(world)?, Self::loading_bar),
            "Slider" => (create_slider(world)?, Self::slider),
            "Panel" | "Layout" => (create_layout(world, &LAYOUT)?, Self::panel),
            "PageView" => (create_page_view(world)?, Self::page_view),
            "ScrollView" => (create_scroll_view(world)?, Self::scroll_view),
            "ListView" => (create_list_view(world)?, Self::list_view),
            "Widget" => (create_widget(world)?, |_, _, _, _| Ok(())),
            _ => return Err(Error::new(format!("the widget class \"{class}\" is the game's own C++, or misspelled"))),
        };
        place(world, id, options)?;
        dress(self, world, id, options)?;
        // The engine reads a binary file's size last, and that of a sliced button after it.
        if self.is_binary && !world.tree.get::<Widget>(id).ignores_size() && !options.has("normalData") {
            world.set_size(id, size(world, options))?;
        }
        paint(world, id, options).map(|()| id)
    }

    /// The name of a picture, and whether it is that of a sheet's frame.
    fn resource(&self, resource: Fields) -> (String, bool) {
        let (path, in_sheet) = (resource.text("path"), resource.int("resourceType", 0) == 1);
        (if in_sheet || path.is_empty() { path.into() } else { format!("{}{path}", self.folder) }, in_sheet)
    }

    fn picture(&self, world: &mut World, resource: Fields) -> Result<Option<Rc<SpriteFrame>>> {
        let (name, in_sheet) = self.resource(resource);
        widget_picture(world, &name, in_sheet)
    }

    fn load_layers(&self, world: &mut World, id: NodeId, options: Fields, keys: &[&str]) -> Result {
        keys.iter().enumerate().try_for_each(|(layer, key)| {
            self.picture(world, options.get(key)).and_then(|picture| load_skin(world, id, layer, picture))
        })
    }

    fn button(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        let is_sliced = options.flag("scale9Enable", false);
        set_skin_sliced(world, id, is_sliced)?;
        self.load_layers(world, id, options, &["normalData", "pressedData", "disabledData"])?;
        if is_sliced {
            set_skin_insets(world, id, None, insets(options, 0.0))?;
            if options.has("scale9Width") && options.has("scale9Height") {
                world.set_size(id, options.pair(["scale9Width", "scale9Height"], 0.0))?;
            }
        }
        options.get("text").as_text().map_or(Ok(()), |text| set_title_text(world, id, text))?;
        let [red, green, blue] = color(options, "textColor", [255; 3]);
        edit_title(world, id, |world, title| {
            world.tree.edit::<Label>(title).text_color = [red, green, blue, 255];
            Ok(())
        })?;
        set_title_font_size(world, id, options.int("fontSize", 14) as f32)?;
        set_title_font(world, id, options.text("fontName"))
    }

    /// The engine does not read whether it is ticked.
    fn check_box(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        use CheckPart::*;
        let parts = [
            (Box, "backGroundBoxData"),
            (PressedBox, "backGroundBoxSelectedData"),
            (Tick, "frontCrossData"),
            (DisabledBox, "backGroundBoxDisabledData"),
            (DisabledTick, "frontCrossDisabledData"),
        ];
        parts.into_iter().try_for_each(|(part, key)| {
            self.picture(world, options.get(key)).and_then(|picture| load_check_picture(world, id, part, picture))
        })
    }

    fn image(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        self.load_layers(world, id, options, &["fileNameData"])?;
        if !options.flag("scale9Enable", false) {
            return Ok(());
        }
        set_skin_sliced(world, id, true)?;
        world.set_size(id, options.pair(["scale9Width", "scale9Height"], 80.0))?;
        set_skin_insets(world, id, None, insets(options, 1.0))
    }

    fn loading_bar(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        self.load_layers(world, id, options, &["textureData"])?;
        if options.flag("scale9Enable", false) {
            set_skin_sliced(world, id, true)?;
            set_skin_insets(world, id, None, insets(options, 1.0))?;
        }
        world.set_size(id, size(world, options))?;
        edit_later::<LoadingBar>(world, id).from_right = options.int("direction", 0) == 1;
        set_bar_percent(world, id, options.int("percent", 100) as f32);
        Ok(())
    }

    fn slider(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        let is_sliced = options.flag("scale9Enable", false);
        set_skin_sliced(world, id, is_sliced)?;
        set_slider_percent(world, id, options.int("percent", 0))?;
        self.load_layers(world, id, options, &["barFileNameData", "progressBarData"])?;
        if is_sliced {
            world.set_size(id, world.tree[id].placement.size().with_x(options.float("length", 290.0)))?;
        }
        let balls = [(Look::Normal, "Normal"), (Look::Pressed, "Pressed"), (Look::Disabled, "Disabled")];
        balls.into_iter().try_for_each(|(look, name)| {
            let picture = self.picture(world, options.get(&format!("ball{name}Data")))?;
            load_slider_ball(world, id, look, picture)
        })
    }

    /// A font is a file beside the layout if there is one.
    fn set_font(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        let (name, size) = (options.text("fontName"), options.int("fontSize", 20) as f32);
        let file = format!("{}{name}", self.folder);
        let name = if !name.is_empty() && world.files.find(&file)?.is_some() { &file } else { name };
        set_caption_font(world, id, Some(name), Some(size))
    }

    fn text(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        world.tree.state::<Caption>(id).grows_when_pressed = options.flag("touchScaleEnable", false);
        self.set_font(world, id, options)?;
        set_caption_text(world, id, options.text_or("text", "Text Label"))?;
        if options.has("areaWidth") && options.has("areaHeight") {
            set_text_area_size(world, id, options.pair(["areaWidth", "areaHeight"], 0.0))?;
        }
        align_caption(world, id, ["hAlignment", "vAlignment"].map(|key| options.int(key, 0)));
        Ok(())
    }

    fn atlas_text(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        let (file, in_sheet) = self.resource(options.get("charMapFileData"));
        if in_sheet || file.is_empty() {
            return Ok(());
        }
        let cell = vec2(options.float("itemWidth", 24.0), options.float("itemHeight", 32.0)).trunc();
        load_char_map(world, id, &file, cell, options.text("startCharMap"))?;
        set_caption_text(world, id, options.text_or("stringValue", "12345678"))
    }

    fn bitmap_text(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        let (file, in_sheet) = self.resource(options.get("fileNameData"));
        if !in_sheet && !file.is_empty() {
            load_caption_font(world, id, LabelFont::bitmap(&file))?;
        }
        set_caption_text(world, id, options.text_or("text", "Text Label"))
    }

    fn text_field(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        self.set_font(world, id, options)?;
        world.tree.state::<TouchArea>(id).size = options.pair(["touchSizeWidth", "touchSizeHeight"], 0.0);
        edit_entry(world, id, |entry| {
            (entry.text, entry.placeholder) = (options.text("text").into(), options.text("placeHolder").into());
            entry.is_limited = options.flag("maxLengthEnable", false);
            entry.is_password = options.flag("passwordEnable", false);
            if entry.is_limited {
                entry.max_length = options.int("maxLength", 10).max(0) as usize;
            }
            entry.mask = options.text("passwordStyleText").chars().next().unwrap_or('*').into();
            entry.truncate();
        })
    }

    /// Each kind of container has its own usual colours: the solid one, and the end of the gradient.
    fn background(&self, world: &mut World, id: NodeId, options: Fields, [solid, end]: [[u8; 3]; 2]) -> Result {
        world.tree.edit::<Layout>(id).clips = options.flag("clipAble", false);
        let is_sliced = options.flag("backGroundScale9Enable", false);
        background::set_sliced(world, id, is_sliced)?;
        background::set_direction(world, id, vec2(options.float("vectorX", 0.0), options.float("vectorY", -0.5)));
        background::set_fill(
            world,
            id,
            choose([Fill::None, Fill::Solid, Fill::Gradient], options.int("colorType", 1)),
        )?;
        let gradient = [color(options, "bgStartColor", [255; 3]), color(options, "bgEndColor", end)];
        background::set_gradient(world, id, gradient)?;
        background::set_color(world, id, color(options, "bgColor", solid))?;
        background::set_opacity(world, id, channel(options.int("bgColorOpacity", 100)))?;
        let image = options.get("backGroundImageData");
        if !image.text("path").is_empty() {
            self.picture(world, image).and_then(|picture| background::set_image(world, id, picture))?;
        }
        if is_sliced {
            background::set_insets(world, id, insets(options, 1.0));
        }
        if options.has("layoutType") {
            use Arrangement::*;
            set_arrangement(
                world,
                id,
                choose([Absolute, Vertical, Horizontal, Relative], options.int("layoutType", 0)),
            );
        }
        background::set_image_color(world, id, color(options, "color", [255; 3]))?;
        background::set_image_opacity(world, id, channel(options.int("opacity", 255)))
    }

    fn panel(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        self.background(world, id, options, [[150, 200, 255]; 2])
    }

    fn page_view(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        self.background(world, id, options, [[150, 150, 100], [255, 150, 100]])
    }

    fn scroll_view(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        self.background(world, id, options, [[255, 150, 100]; 2])?;
        scroll(world, id, options, 1)
    }

    fn list_view(&self, world: &mut World, id: NodeId, options: Fields) -> Result {
        self.background(world, id, options, [[150, 150, 255]; 2])?;
        scroll(world, id, options, 2)?;
        let (gravity, gap) = (choose(LIST_GRAVITIES, options.int("gravity", 3)), options.float("itemMargin", 0.0));
        space_list(world, id, |list| (list.gravity, list.gap) = (gravity, gap));
        Ok(())
    }
}

fn scroll(world: &mut World, id: NodeId, options: Fields, usual_direction: i32) -> Result {
    set_inner_size(world, id, options.pair(["innerWidth", "innerHeight"], 200.0))?;
    world.tree.state::<Scroll>(id).bounces = options.flag("bounceEnable", false);
    set_scroll_direction(world, id, choose(DIRECTIONS, options.int("direction", usual_direction)))
}

fn size(world: &World, options: Fields) -> Vec2 {
    if options.flag("adaptScreen", false) { world.view.design_size() } else { options.pair(["width", "height"], 0.0) }
}

fn insets(options: Fields, usual_side: f32) -> Rect {
    let origin = options.pair(["capInsetsX", "capInsetsY"], 0.0);
    Rect { origin, size: options.pair(["capInsetsWidth", "capInsetsHeight"], usual_side) }
}

fn color(options: Fields, name: &str, usual: [u8; 3]) -> [u8; 3] {
    std::array::from_fn(|place| channel(options.int(&format!("{name}{}", ["R", "G", "B"][place]), usual[place].into())))
}

/// What every widget takes before its own options.
fn place(world: &mut World, id: NodeId, options: Fields) -> Result {
    if options.has("ignoreSize") {
        set_ignores_size(world, id, options.flag("ignoreSize", false))?;
    }
    let widget = world.tree.state::<Widget>(id);
    widget.size_share.leads = options.int("sizeType", 0) == 1;
    widget.size_share.value = options.pair(["sizePercentX", "sizePercentY"], 0.0);
    widget.position_share.leads = options.int("positionType", 0) == 1;
    widget.position_share.value = options.pair(["positionPercentX", "positionPercentY"], 0.0);
    (widget.action_tag, widget.parameter) = (options.int("actiontag", 0), parameter(options.get("layoutParameter")));
    world.set_size(id, size(world, options))?;
    world.tree.set_tag(id, options.int("tag", 0));
    world.tree.set_name(id, options.text_or("name", "default"));
    world.tree.set_local_z(id, options.int("ZOrder", 0));
    let node = &mut world.tree[id];
    (node.visible, node.placement.position) = (options.flag("visible", true), options.pair(["x", "y"], 0.0));
    node.placement.set_scale(options.pair(["scaleX", "scaleY"], 1.0));
    node.placement.set_rotation(Vec2::splat(options.float("rotation", 0.0)));
    set_touch_enabled(world, id, options.flag("touchAble", false))
}

/// And what it takes after them.
fn paint(world: &mut World, id: NodeId, options: Fields) -> Result {
    let placement = &mut world.tree[id].placement;
    let usual = placement.anchor();
    placement.set_anchor(vec2(options.float("anchorPointX", usual.x), options.float("anchorPointY", usual.y)));
    (0..2).for_each(|axis| placement.set_mirrored(axis, options.flag(["flipX", "flipY"][axis], false)));
    if options.has("opacity") {
        world.set_opacity(id, channel(options.int("opacity", 0)))?;
    }
    world.set_color(id, color(options, "color", [255; 3]))
}

fn parameter(fields: Fields) -> Option<Rc<LayoutParameter>> {
    let parameter = match fields.int("type", 0) {
        1 => LayoutParameter::new(&LINEAR_PARAMETER),
        2 => LayoutParameter::new(&RELATIVE_PARAMETER),
        _ => return None,
    };
    let [left, top, right, bottom] =
        ["marginLeft", "marginTop", "marginRight", "marginDown"].map(|key| fields.float(key, 0.0));
    parameter.margin.set(Margin { left, top, right, bottom });
    if fields.int("type", 0) == 1 {
        use Gravity::*;
        let gravities = [None, Left, Top, Right, Bottom, CenterVertical, CenterHorizontal];
        parameter.gravity.set(choose(gravities, fields.int("gravity", 0)));
    } else {
        parameter.align.set(fields.int("align", 0).max(0) as usize);
        parameter.name.replace(fields.text("relativeName").into());
        parameter.sibling.replace(fields.text("relativeToName").into());
    }
    Some(parameter)
}

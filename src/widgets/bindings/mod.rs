//! Menus, ccui widgets and scroll views.

mod button;
mod component;
mod control;
mod control_button;
mod controls;
mod extension;
mod layout;
mod list;
mod menu;
mod native_views;
mod rich_defaults;
mod rich_text;
mod scroll;
mod skin;
mod tab_control;
mod text;
mod typing;
mod widget;

use batchlab_scene::SpriteFrame;
use batchlab_script::prelude::*;

use crate::parts::widget_picture;

/// Names the classes that have no Rust type of their own, for [`Is`].
macro_rules! named {
    ($($name:ident: $class:path),*) => {
        $(pub struct $name; classed!($name: $class);)*
    };
}
use named;

/// A value of `ccui.TextureResType`.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    File,
    Sheet,
}

numbered!(Source, "integer", [Source::File, Source::Sheet]);

fn picture(w: &mut World, name: &str, source: Option<Source>) -> Result<Option<Rc<SpriteFrame>>> {
    widget_picture(w, name, source == Some(Source::Sheet))
}

pub fn bind(api: &mut Api) {
    let parts = [
        menu::bind,
        widget::bind,
        skin::bind,
        layout::bind,
        component::bind,
        button::bind,
        text::bind,
        controls::bind,
        typing::bind,
        rich_text::bind,
        scroll::bind,
        list::bind,
        extension::bind,
        control::bind,
        control_button::bind,
        tab_control::bind,
        native_views::bind,
    ];
    parts.into_iter().for_each(|bind| bind(api));
}

/// Binds `addEventListener` to the events of the widget's own kind.
fn bind_events(api: &mut Api, class: &'static Class) {
    bind!(api, class, |w, this: NodeId| {
        addEventListener(listener: Callback) => widget::edit(w, this).on_event = Some(listener);
    });
}

fn opaque([red, green, blue]: Rgb) -> Rgba {
    [red, green, blue, 255]
}

/// The engine's "no index" is -1.
fn signed(index: Option<usize>) -> i32 {
    index.map_or(-1, |index| index as i32)
}

//! ccui.RichText and its elements.

use batchlab_labels::Shadow;
use batchlab_scene::Object;
use batchlab_text::Align;

use super::rich_defaults::{Defaults, read_markup};
use super::*;
use crate::rich_text::{
    Element, Piece, RICH_TEXT, RichText, Style, create_rich_text, edit_rich_text, format_rich_text,
    insert_rich_element, remove_rich_element,
};

static ELEMENT: Class = Class::new("ccui.RichElement", &REF);
static TEXT_ELEMENT: Class = Class::new("ccui.RichElementText", &ELEMENT);
static IMAGE_ELEMENT: Class = Class::new("ccui.RichElementImage", &ELEMENT);
static NODE_ELEMENT: Class = Class::new("ccui.RichElementCustomNode", &ELEMENT);
static NEW_LINE_ELEMENT: Class = Class::new("ccui.RichElementNewLine", &ELEMENT);

classed!(RichText: RICH_TEXT, Element: ELEMENT);

impl Object for Element {
    fn class(&self) -> &'static Class {
        match self.piece {
            Piece::Text(..) => &TEXT_ELEMENT,
            Piece::Image(..) => &IMAGE_ELEMENT,
            Piece::Node(_) => &NODE_ELEMENT,
            Piece::NewLine => &NEW_LINE_ELEMENT,
        }
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &RICH_TEXT, |w| {
        create() => create_rich_text(w).map(Is::<RichText>::new);
        createWithXML(markup: Text, defaults: Option<Defaults>, openUrl: Option<Callback>) => {
            let id = create_rich_text(w)?;
            read_markup(w, id, &markup, defaults).map(|()| Is::<RichText>::new(id))
        };
    });
    super::rich_defaults::bind(api);
    bind!(api, &RICH_TEXT, |w, this: NodeId| {
        initWithXML(markup: Text, defaults: Option<Defaults>, openUrl: Option<Callback>) =>
            read_markup(w, this, &markup, defaults).map(|()| true);
        pushBackElement(element: Rc<Element>) => insert_rich_element(w, this, element, None);
        insertElement(element: Rc<Element>, index: usize) => insert_rich_element(w, this, element, Some(index));
        removeElement(index: usize) => remove_rich_element(w, this, index);
        removeElement(element: Rc<Element>) => {
            let index = w.tree.get::<RichText>(this).elements().iter().position(|other| Rc::ptr_eq(other, &element));
            index.map_or(Ok(()), |index| remove_rich_element(w, this, index))
        };
        formatText() => format_rich_text(w, this);
        // As in the engine, it waits for the next layout.
        setVerticalSpace(gap: f32) => w.tree.state::<RichText>(this).line_gap = gap;
        setWrapMode(mode: i32) => edit_rich_text(w, this).breaks_words = mode == 1;
        getWrapMode() => i32::from(w.tree.get::<RichText>(this).breaks_words);
        setHorizontalAlignment(alignment: Align) => edit_rich_text(w, this).alignment = alignment;
        getHorizontalAlignment() => w.tree.get::<RichText>(this).alignment;
    });
    api.inert(&RICH_TEXT, "openUrl setOpenUrlHandler");

    bind!(api, &ELEMENT, |w, this: Rc<Element>| {
        setColor(color: Rgb) => this.color.update(|[.., opacity]| [color[0], color[1], color[2], opacity]);
        equalType(kind: usize) => [&TEXT_ELEMENT, &IMAGE_ELEMENT, &NODE_ELEMENT, &NEW_LINE_ELEMENT]
            .get(kind)
            .is_some_and(|class| this.class().is(class));
    });
    bind!(api, &TEXT_ELEMENT, |w| {
        create(
            tag: i32, color: Rgb, opacity: u8, text: String, font: String, size: f32, flags: Option<u32>,
            url: Option<Text>, outlineColor: Option<Rgb>, outlineSize: Option<f32>, shadowColor: Option<Rgb>,
            shadowOffset: Option<Size>, shadowBlurRadius: Option<f32>, glowColor: Option<Rgb>
        ) => {
            let [italic, bold, underlined, struck, _, outlined, shadowed, glows] =
                std::array::from_fn(|bit| flags.unwrap_or(0) >> bit & 1 == 1);
            let outline = outlined.then(|| (opaque(outlineColor.unwrap_or([255; 3])), outlineSize.unwrap_or_default()));
            let offset = shadowOffset.map_or(Shadow::default().offset, |size| size.0);
            let shadow = shadowed.then(|| Shadow { color: opaque(shadowColor.unwrap_or_default()), offset });
            let glow = glows.then(|| opaque(glowColor.unwrap_or([255; 3])));
            let style = Style { font, size, italic, bold, underlined, struck, outline, shadow, glow };
            element(color, opacity, Piece::Text(text, style))
        };
    });
    bind!(api, &IMAGE_ELEMENT, |w| {
        create(tag: i32, color: Rgb, opacity: u8, name: Text, url: Option<Text>, source: Option<Source>) =>
            element(color, opacity, Piece::Image(picture(w, &name, source)?, Default::default()));
    });
    bind!(api, &IMAGE_ELEMENT, |w, this: Rc<Element>| {
        setWidth(width: f32) => if let Piece::Image(_, [side, _]) = &this.piece { side.set(Some(width)) };
        setHeight(height: f32) => if let Piece::Image(_, [_, side]) = &this.piece { side.set(Some(height)) };
    });
    api.inert(&IMAGE_ELEMENT, "setUrl");
    bind!(api, &NODE_ELEMENT, |w| {
        create(tag: i32, color: Rgb, opacity: u8, node: NodeId) => element(color, opacity, Piece::Node(node));
    });
    bind!(api, &NEW_LINE_ELEMENT, |w| {
        create(tag: i32, color: Rgb, opacity: u8) => element(color, opacity, Piece::NewLine);
    });
}

fn element([red, green, blue]: Rgb, opacity: u8, piece: Piece) -> Rc<Element> {
    Rc::new(Element { color: [red, green, blue, opacity].into(), piece })
}

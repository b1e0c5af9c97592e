//! cc.Menu and its items.

use super::text::{font_name, grid};
use super::*;
use crate::scene::nodes::label::{Label, LabelFont};
use crate::scene::nodes::sprite::SPRITE;
use crate::scene::widgets::menu::{DEFAULT_PADDING, MENU, Menu};
use crate::scene::widgets::menu_item::*;
use crate::scene::widgets::widget::Look;
use crate::script::convert::{Classed, Rest};

classed!(Menu: MENU, MenuItem: MENU_ITEM);
named!(SpriteItem: MENU_ITEM_SPRITE, ImageItem: MENU_ITEM_IMAGE, LabelItem: MENU_ITEM_LABEL, FontItem: MENU_ITEM_FONT);
named!(AtlasFontItem: MENU_ITEM_ATLAS_FONT, Toggle: MENU_ITEM_TOGGLE);

/// The font of the MenuItemFonts that are made next.
struct ItemFont(String, f32);

impl Default for ItemFont {
    fn default() -> Self {
        Self("Marker Felt".into(), 32.0)
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &MENU, |w| {
        create(items: Rest<Is<MenuItem>>) =>
            w.create_menu(&items.0.iter().map(|item| item.0).collect::<Vec<_>>()).map(Is::<Menu>::new);
        createWithItem(item: Is<MenuItem>) => w.create_menu(&[item.0]).map(Is::<Menu>::new);
    });
    bind!(api, &MENU, |w, this: NodeId| {
        setEnabled(enabled: bool) => w.state::<Menu>(this).enabled = enabled;
        isEnabled() => w.tree.get::<Menu>(this).enabled;
        alignItemsVertically() => w.align_menu(this, true, DEFAULT_PADDING);
        alignItemsVerticallyWithPadding(padding: f32) => w.align_menu(this, true, padding);
        alignItemsHorizontally() => w.align_menu(this, false, DEFAULT_PADDING);
        alignItemsHorizontallyWithPadding(padding: f32) => w.align_menu(this, false, padding);
        alignItemsInColumns(counts: Rest<usize>) => w.align_menu_in_columns(this, &counts.0);
        alignItemsInRows(counts: Rest<usize>) => w.align_menu_in_rows(this, &counts.0);
    });
    bind!(api, &MENU_ITEM, |w| {
        create() => create::<MenuItem>(w, []);
    });
    bind!(api, &MENU_ITEM, |w, this: NodeId| {
        registerScriptTapHandler(handler: Callback) => w.state::<MenuItem>(this).on_tap = Some(handler);
        unregisterScriptTapHandler() => w.state::<MenuItem>(this).on_tap = None;
        setEnabled(enabled: bool) => w.set_item_enabled(this, enabled);
        isEnabled() => w.tree.get::<MenuItem>(this).is_enabled();
        selected() => w.set_item_selected(this, true);
        unselected() => w.set_item_selected(this, false);
        isSelected() => w.tree.get::<MenuItem>(this).is_selected();
        activate() => w.activate_item(this);
        rect() => {
            let it = &w.tree[this].placement;
            Rect { origin: it.position - it.anchor_in_points(), size: it.size() }
        };
    });
    images(api);
    labels(api);
    toggle(api);
}

fn images(api: &mut Api) {
    bind!(api, &MENU_ITEM_SPRITE, |w| {
        create(normal: Option<NodeId>, selected: Option<NodeId>, disabled: Option<NodeId>) =>
            create::<SpriteItem>(w, [normal, selected, disabled]);
    });
    bind!(api, &MENU_ITEM_SPRITE, |w, this: NodeId| {
        setNormalImage(image: Option<NodeId>) => w.set_item_face(this, Look::Normal, image);
        getNormalImage() => w.item_face(this, Look::Normal);
        setSelectedImage(image: Option<NodeId>) => w.set_item_face(this, Look::Pressed, image);
        getSelectedImage() => w.item_face(this, Look::Pressed);
        setDisabledImage(image: Option<NodeId>) => w.set_item_face(this, Look::Disabled, image);
        getDisabledImage() => w.item_face(this, Look::Disabled);
    });
    bind!(api, &MENU_ITEM_IMAGE, |w| {
        create(normal: Option<Text>, selected: Option<Text>, disabled: Option<Text>) => {
            let images = [sprite(w, normal)?, sprite(w, selected)?, sprite(w, disabled)?];
            create::<ImageItem>(w, images)
        };
    });
    bind!(api, &MENU_ITEM_IMAGE, |w, this: NodeId| {
        setNormalSpriteFrame(frame: Rc<SpriteFrame>) => set_frame(w, this, Look::Normal, frame);
        setSelectedSpriteFrame(frame: Rc<SpriteFrame>) => set_frame(w, this, Look::Pressed, frame);
        setDisabledSpriteFrame(frame: Rc<SpriteFrame>) => set_frame(w, this, Look::Disabled, frame);
    });
}

fn labels(api: &mut Api) {
    bind!(api, &MENU_ITEM_LABEL, |w| {
        create(label: NodeId) => create::<LabelItem>(w, [Some(label)]);
    });
    bind!(api, &MENU_ITEM_LABEL, |w, this: NodeId| {
        setLabel(label: Option<NodeId>) => w.set_item_face(this, Look::Normal, label);
        getLabel() => w.item_face(this, Look::Normal);
        setString(text: Text) => w.set_item_text(this, &text);
        getString() => w.item_text(this).map(String::from);
        setDisabledColor(color: Rgb) => w.state::<MenuItem>(this).disabled_color = color;
        getDisabledColor() => w.tree.get::<MenuItem>(this).disabled_color;
    });
    bind!(api, &MENU_ITEM_FONT, |w| {
        create(text: Text) => {
            let ItemFont(name, size) = w.cache.of();
            let font = LabelFont::system(name, *size);
            w.create_label(font, &text).and_then(|label| create::<FontItem>(w, [label]))
        };
        setFontName(name: String) => w.cache.of::<ItemFont>().0 = name;
        getFontName() => w.cache.of::<ItemFont>().0.clone();
        setFontSize(size: f32) => w.cache.of::<ItemFont>().1 = size.trunc();
        getFontSize() => w.cache.of::<ItemFont>().1;
    });
    bind!(api, &MENU_ITEM_FONT, |w, this: NodeId| {
        setFontNameObj(name: Text) => {
            let (label, _, size) = font_of(w, this)?;
            set_font(w, this, label, &name, size)
        };
        getFontNameObj() => font_of(w, this)?.1;
        setFontSizeObj(size: f32) => {
            let (label, name, _) = font_of(w, this)?;
            set_font(w, this, label, &name, size.trunc())
        };
        getFontSizeObj() => font_of(w, this)?.2;
    });
    bind!(api, &MENU_ITEM_ATLAS_FONT, |w| {
        create(text: Text, file: Text, width: i32, height: i32, first: u32) => {
            let map = grid([width, height], first)?;
            let label = w.texture(&file)?.map(|texture| w.create_label_atlas(map, texture, &text)).transpose()?;
            create::<AtlasFontItem>(w, [label])
        };
    });
}

fn toggle(api: &mut Api) {
    bind!(api, &MENU_ITEM_TOGGLE, |w| {
        create(items: Rest<Is<MenuItem>>) => {
            let toggle = create::<Toggle>(w, [])?;
            items.0.iter().try_for_each(|item| w.add_toggle_choice(toggle.0, item.0))?;
            items.0.first().map_or(Ok(()), |_| w.set_toggle_choice(toggle.0, 0)).map(|()| toggle)
        };
    });
    bind!(api, &MENU_ITEM_TOGGLE, |w, this: NodeId| {
        addSubItem(item: Is<MenuItem>) => w.add_toggle_choice(this, item.0);
        getSubItems() => w.tree.get::<MenuItem>(this).choices().to_vec();
        setSelectedIndex(index: usize) => w.set_toggle_choice(this, index);
        getSelectedIndex() => w.tree.get::<MenuItem>(this).choice();
        getSelectedItem() => w.item_face(this, Look::Normal).map(Is::<MenuItem>::new);
    });
    api.missing(&MENU_ITEM_TOGGLE, "setSubItems initWithItem");
}

/// Takes the faces in the order of [`Look`].
fn create<T: Classed>(w: &mut World, faces: impl IntoIterator<Item = Option<NodeId>>) -> Result<Is<T>> {
    let id = w.create_menu_item(T::CLASS)?;
    let mut faces = [Look::Normal, Look::Pressed, Look::Disabled].into_iter().zip(faces);
    faces.try_for_each(|(look, face)| w.set_item_face(id, look, face)).map(|()| Is::new(id))
}

fn sprite(w: &mut World, file: Option<Text>) -> Result<Option<NodeId>> {
    picture(w, &file.unwrap_or_default(), None)?.map(|frame| w.create_sprite(&SPRITE, frame)).transpose()
}

fn set_frame(w: &mut World, item: NodeId, look: Look, frame: Rc<SpriteFrame>) -> Result {
    w.create_sprite(&SPRITE, frame).and_then(|sprite| w.set_item_face(item, look, Some(sprite)))
}

/// An item's label, with its font's name and size.
fn font_of(w: &World, item: NodeId) -> Result<(NodeId, String, f32)> {
    let id = w.item_label(item)?;
    let label = w.tree[id].part::<Label>().ok_or_else(|| Error::engine_asserts("this item's label has no font"))?;
    Ok((id, font_name(label), label.font().size()))
}

fn set_font(w: &mut World, item: NodeId, label: NodeId, name: &str, size: f32) -> Result {
    w.set_label_font(label, LabelFont::system(name, size)).and_then(|_| w.fit_item(item))
}

//! cc.Menu and its items.

use batchlab_labels::atlas::create_label_atlas;
use batchlab_labels::font::set_label_font;
use batchlab_labels::{Label, LabelFont, create_label};
use batchlab_scene::Singleton;
use batchlab_scene::sprite::{SPRITE, create_sprite};
use batchlab_script::convert::{Classed, Rest};

use super::text::{font_name, grid};
use super::*;
use crate::menu::{DEFAULT_PADDING, MENU, Menu, align_menu, align_menu_in_columns, align_menu_in_rows, create_menu};
use crate::menu_item::{
    activate_item, add_toggle_choice, create_menu_item, fit_item, item_face, item_label, item_text, set_item_enabled,
    set_item_face, set_item_selected, set_item_text, set_toggle_choice, *,
};
use crate::widget::Look;

classed!(Menu: MENU, MenuItem: MENU_ITEM);
named!(SpriteItem: MENU_ITEM_SPRITE, ImageItem: MENU_ITEM_IMAGE, LabelItem: MENU_ITEM_LABEL, FontItem: MENU_ITEM_FONT);
named!(AtlasFontItem: MENU_ITEM_ATLAS_FONT, Toggle: MENU_ITEM_TOGGLE);

/// The font of the MenuItemFonts that are made next.
struct ItemFont(String, f32);

impl Singleton for ItemFont {}

impl Default for ItemFont {
    fn default() -> Self {
        Self("Marker Felt".into(), 32.0)
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &MENU, |w| {
        create(items: Rest<Is<MenuItem>>) =>
            create_menu(w, &items.0.iter().map(|item| item.0).collect::<Vec<_>>()).map(Is::<Menu>::new);
        createWithArray(items: Vec<Is<MenuItem>>) =>
            create_menu(w, &items.iter().map(|item| item.0).collect::<Vec<_>>()).map(Is::<Menu>::new);
        createWithItem(item: Is<MenuItem>) => create_menu(w, &[item.0]).map(Is::<Menu>::new);
    });
    bind!(api, &MENU, |w, this: NodeId| {
        setEnabled(enabled: bool) => w.tree.state::<Menu>(this).enabled = enabled;
        isEnabled() => w.tree.get::<Menu>(this).enabled;
        alignItemsVertically() => align_menu(w, this, true, DEFAULT_PADDING);
        alignItemsVerticallyWithPadding(padding: f32) => align_menu(w, this, true, padding);
        alignItemsHorizontally() => align_menu(w, this, false, DEFAULT_PADDING);
        alignItemsHorizontallyWithPadding(padding: f32) => align_menu(w, this, false, padding);
        alignItemsInColumns(counts: Rest<usize>) => align_menu_in_columns(w, this, &counts.0);
        alignItemsInColumnsWithArray(counts: Vec<usize>) => align_menu_in_columns(w, this, &counts);
        alignItemsInRowsWithArray(counts: Vec<usize>) => align_menu_in_rows(w, this, &counts);
        initWithArray(items: Vec<Is<MenuItem>>) =>
            items.iter().zip(0..).try_for_each(|(item, z)| w.add_child(this, item.0, z)).map(|()| true);
        alignItemsInRows(counts: Rest<usize>) => align_menu_in_rows(w, this, &counts.0);
    });
    bind!(api, &MENU_ITEM, |w| {
        create() => create::<MenuItem>(w, []);
    });
    bind!(api, &MENU_ITEM, |w, this: NodeId| {
        registerScriptTapHandler(handler: Callback) => w.tree.state::<MenuItem>(this).on_tap = Some(handler);
        unregisterScriptTapHandler() => w.tree.state::<MenuItem>(this).on_tap = None;
        setEnabled(enabled: bool) => set_item_enabled(w, this, enabled);
        isEnabled() => w.tree.get::<MenuItem>(this).is_enabled();
        selected() => set_item_selected(w, this, true);
        unselected() => set_item_selected(w, this, false);
        isSelected() => w.tree.get::<MenuItem>(this).is_selected();
        activate() => activate_item(w, this);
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
        setNormalImage(image: Option<NodeId>) => set_item_face(w, this, Look::Normal, image);
        getNormalImage() => item_face(w, this, Look::Normal);
        setSelectedImage(image: Option<NodeId>) => set_item_face(w, this, Look::Pressed, image);
        getSelectedImage() => item_face(w, this, Look::Pressed);
        setDisabledImage(image: Option<NodeId>) => set_item_face(w, this, Look::Disabled, image);
        getDisabledImage() => item_face(w, this, Look::Disabled);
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
        setLabel(label: Option<NodeId>) => set_item_face(w, this, Look::Normal, label);
        getLabel() => item_face(w, this, Look::Normal);
        setString(text: Text) => set_item_text(w, this, &text);
        getString() => item_text(w, this).map(String::from);
        setDisabledColor(color: Rgb) => w.tree.state::<MenuItem>(this).disabled_color = color;
        getDisabledColor() => w.tree.get::<MenuItem>(this).disabled_color;
    });
    bind!(api, &MENU_ITEM_FONT, |w| {
        create(text: Text) => {
            let ItemFont(name, size) = w.singletons.get();
            let font = LabelFont::system(name, *size);
            create_label(w, font, &text).and_then(|label| create::<FontItem>(w, [label]))
        };
        setFontName(name: String) => w.singletons.get::<ItemFont>().0 = name;
        getFontName() => w.singletons.get::<ItemFont>().0.clone();
        setFontSize(size: f32) => w.singletons.get::<ItemFont>().1 = size.trunc();
        getFontSize() => w.singletons.get::<ItemFont>().1;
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
            let label = w.texture(&file)?.map(|texture| create_label_atlas(w, map, texture, &text)).transpose()?;
            create::<AtlasFontItem>(w, [label])
        };
    });
}

fn toggle(api: &mut Api) {
    bind!(api, &MENU_ITEM_TOGGLE, |w| {
        create(items: Rest<Is<MenuItem>>) => {
            let toggle = create::<Toggle>(w, [])?;
            items.0.iter().try_for_each(|item| add_toggle_choice(w, toggle.0, item.0))?;
            items.0.first().map_or(Ok(()), |_| set_toggle_choice(w, toggle.0, 0)).map(|()| toggle)
        };
    });
    bind!(api, &MENU_ITEM_TOGGLE, |w, this: NodeId| {
        addSubItem(item: Is<MenuItem>) => add_toggle_choice(w, this, item.0);
        initWithItem(item: Is<MenuItem>) =>
            add_toggle_choice(w, this, item.0).and_then(|()| set_toggle_choice(w, this, 0)).map(|()| true);
        setSubItems(items: Vec<Is<MenuItem>>) => {
            forget_toggle_choices(w, this);
            items.iter().try_for_each(|item| add_toggle_choice(w, this, item.0))
        };
        getSubItems() => w.tree.get::<MenuItem>(this).choices().to_vec();
        setSelectedIndex(index: usize) => set_toggle_choice(w, this, index);
        getSelectedIndex() => w.tree.get::<MenuItem>(this).choice();
        getSelectedItem() => item_face(w, this, Look::Normal).map(Is::<MenuItem>::new);
    });
}

/// Takes the faces in the order of [`Look`].
fn create<T: Classed>(w: &mut World, faces: impl IntoIterator<Item = Option<NodeId>>) -> Result<Is<T>> {
    let id = create_menu_item(w, T::CLASS)?;
    let mut faces = [Look::Normal, Look::Pressed, Look::Disabled].into_iter().zip(faces);
    faces.try_for_each(|(look, face)| set_item_face(w, id, look, face)).map(|()| Is::new(id))
}

fn sprite(w: &mut World, file: Option<Text>) -> Result<Option<NodeId>> {
    picture(w, &file.unwrap_or_default(), None)?.map(|frame| create_sprite(w, &SPRITE, frame)).transpose()
}

fn set_frame(w: &mut World, item: NodeId, look: Look, frame: Rc<SpriteFrame>) -> Result {
    create_sprite(w, &SPRITE, frame).and_then(|sprite| set_item_face(w, item, look, Some(sprite)))
}

/// An item's label, with its font's name and size.
fn font_of(w: &World, item: NodeId) -> Result<(NodeId, String, f32)> {
    let id = item_label(w, item)?;
    let label = w.tree[id].part::<Label>().ok_or_else(|| Error::engine_asserts("this item's label has no font"))?;
    Ok((id, font_name(label), label.font().size()))
}

fn set_font(w: &mut World, item: NodeId, label: NodeId, name: &str, size: f32) -> Result {
    set_label_font(w, label, LabelFont::system(name, size)).and_then(|_| fit_item(w, item))
}

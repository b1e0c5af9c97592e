//! ccui.Button.

use batchlab_labels::Label;
use batchlab_script::types::rgb;
use batchlab_text::Align;

use super::skin::{bind_slicing, load, load_all};
use super::text::{align, font_name};
use super::*;
use crate::button::{
    BUTTON, Button, create_button, edit_title, set_title_font, set_title_font_size, set_title_label, set_title_text,
};
use crate::scale9::Scale9;
use crate::skin::{clear_skin, set_skin_insets, skin_layer};

classed!(Button: BUTTON);

pub fn bind(api: &mut Api) {
    bind!(api, &BUTTON, |w| {
        create(normal: Option<Text>, pressed: Option<Text>, disabled: Option<Text>, source: Option<Source>) => {
            let id = create_button(w)?;
            load_all(w, id, [normal, pressed, disabled], source).map(|()| Is::<Button>::new(id))
        };
    });
    bind_looks(api, &BUTTON);
    bind_slicing(api, &BUTTON);
    bind!(api, &BUTTON, |w, this: NodeId| {
        getRendererNormal() => Is::<Scale9>::new(skin_layer(w, this, 0).sprite);
        getRendererClicked() => Is::<Scale9>::new(skin_layer(w, this, 1).sprite);
        getRendererDisabled() => Is::<Scale9>::new(skin_layer(w, this, 2).sprite);
        getNormalTextureSize() => Size(skin_layer(w, this, 0).size());
        setPressedActionEnabled(enabled: bool) => w.tree.state::<Button>(this).always_zooms = enabled;
        setZoomScale(growth: f32) => w.tree.state::<Button>(this).zoom = growth;
        getZoomScale() => w.tree.get::<Button>(this).zoom;

        setTitleText(text: Text) => set_title_text(w, this, &text);
        getTitleText() => title(w, this).map_or("", Label::text).to_owned();
        setTitleFontName(name: Text) => set_title_font(w, this, &name);
        getTitleFontName() => title(w, this).map(font_name).unwrap_or_default();
        setTitleFontSize(size: f32) => set_title_font_size(w, this, size);
        getTitleFontSize() => title(w, this).map_or(-1.0, |title| title.font().size());
        setTitleColor(color: Rgb) =>
            edit_title(w, this, |w, title| { w.tree.edit::<Label>(title).text_color = opaque(color); Ok(()) });
        getTitleColor() => title(w, this).map_or([255; 3], |title| rgb(title.text_color));
        setTitleAlignment(horizontal: Align, vertical: Option<Align>) =>
            edit_title(w, this, |w, title| { align(w, title, Some(horizontal), vertical); Ok(()) });
        setTitleLabel(label: Is<Label>) => set_title_label(w, this, label.0);
        getTitleLabel() => w.tree.get::<Button>(this).title().map(Is::<Label>::new);
        getTitleRenderer() => w.tree.get::<Button>(this).title().map(Is::<Label>::new);
    });
    bind!(api, &BUTTON, |w, this: NodeId| {
        init(normal: Option<Text>, pressed: Option<Text>, disabled: Option<Text>, source: Option<Source>) =>
            load_all(w, this, [normal, pressed, disabled], source).map(|()| true);
        resetNormalRender() => clear_skin(w, this, 0);
        resetPressedRender() => clear_skin(w, this, 1);
        resetDisabledRender() => clear_skin(w, this, 2);
    });
}

/// For a widget whose skin has a layer for each look.
pub fn bind_looks(api: &mut Api, class: &'static Class) {
    bind!(api, class, |w, this: NodeId| {
        loadTextures(normal: Text, pressed: Option<Text>, disabled: Option<Text>, source: Option<Source>) =>
            load_all(w, this, [Some(normal), pressed, disabled], source);
        loadTextureNormal(name: Text, source: Option<Source>) => load(w, this, 0, &name, source);
        loadTexturePressed(name: Text, source: Option<Source>) => load(w, this, 1, &name, source);
        loadTextureDisabled(name: Text, source: Option<Source>) => load(w, this, 2, &name, source);
        setCapInsetsNormalRenderer(insets: Rect) => set_skin_insets(w, this, Some(0), insets);
        getCapInsetsNormalRenderer() => skin_layer(w, this, 0).insets;
        setCapInsetsPressedRenderer(insets: Rect) => set_skin_insets(w, this, Some(1), insets);
        getCapInsetsPressedRenderer() => skin_layer(w, this, 1).insets;
        setCapInsetsDisabledRenderer(insets: Rect) => set_skin_insets(w, this, Some(2), insets);
        getCapInsetsDisabledRenderer() => skin_layer(w, this, 2).insets;
    });
}

fn title(w: &World, id: NodeId) -> Option<&Label> {
    w.tree.get::<Button>(id).title().map(|title| w.tree.get(title))
}

//! ccui.Button.

use super::skin::{bind_slicing, load, load_all};
use super::text::{align, font_name};
use super::*;
use crate::scene::nodes::label::Label;
use crate::scene::widgets::button::{BUTTON, Button};
use crate::scene::widgets::scale9::Scale9;
use crate::script::types::rgb;
use crate::text::Align;

classed!(Button: BUTTON);

pub fn bind(api: &mut Api) {
    bind!(api, &BUTTON, |w| {
        create(normal: Option<Text>, pressed: Option<Text>, disabled: Option<Text>, source: Option<Source>) => {
            let id = w.create_button()?;
            load_all(w, id, [normal, pressed, disabled], source).map(|()| Is::<Button>::new(id))
        };
    });
    bind_looks(api, &BUTTON);
    bind_slicing(api, &BUTTON);
    bind!(api, &BUTTON, |w, this: NodeId| {
        getRendererNormal() => Is::<Scale9>::new(w.skin_layer(this, 0).sprite);
        getRendererClicked() => Is::<Scale9>::new(w.skin_layer(this, 1).sprite);
        getRendererDisabled() => Is::<Scale9>::new(w.skin_layer(this, 2).sprite);
        getNormalTextureSize() => Size(w.skin_layer(this, 0).size());
        setPressedActionEnabled(enabled: bool) => w.state::<Button>(this).always_zooms = enabled;
        setZoomScale(growth: f32) => w.state::<Button>(this).zoom = growth;
        getZoomScale() => w.tree.get::<Button>(this).zoom;

        setTitleText(text: Text) => w.set_title_text(this, &text);
        getTitleText() => title(w, this).map_or("", Label::text).to_owned();
        setTitleFontName(name: Text) => w.set_title_font(this, &name);
        getTitleFontName() => title(w, this).map(font_name).unwrap_or_default();
        setTitleFontSize(size: f32) => w.set_title_font_size(this, size);
        getTitleFontSize() => title(w, this).map_or(-1.0, |title| title.font().size());
        setTitleColor(color: Rgb) =>
            w.edit_title(this, |w, title| { w.tree.edit::<Label>(title).text_color = opaque(color); Ok(()) });
        getTitleColor() => title(w, this).map_or([255; 3], |title| rgb(title.text_color));
        setTitleAlignment(horizontal: Align, vertical: Option<Align>) =>
            w.edit_title(this, |w, title| { align(w, title, Some(horizontal), vertical); Ok(()) });
        setTitleLabel(label: Is<Label>) => w.set_title_label(this, label.0);
        getTitleLabel() => w.tree.get::<Button>(this).title().map(Is::<Label>::new);
        getTitleRenderer() => w.tree.get::<Button>(this).title().map(Is::<Label>::new);
    });
    api.missing(&BUTTON, "init resetNormalRender resetPressedRender resetDisabledRender getNormalFile");
}

/// For a widget whose skin has a layer for each look.
pub fn bind_looks(api: &mut Api, class: &'static Class) {
    bind!(api, class, |w, this: NodeId| {
        loadTextures(normal: Text, pressed: Option<Text>, disabled: Option<Text>, source: Option<Source>) =>
            load_all(w, this, [Some(normal), pressed, disabled], source);
        loadTextureNormal(name: Text, source: Option<Source>) => load(w, this, 0, &name, source);
        loadTexturePressed(name: Text, source: Option<Source>) => load(w, this, 1, &name, source);
        loadTextureDisabled(name: Text, source: Option<Source>) => load(w, this, 2, &name, source);
        setCapInsetsNormalRenderer(insets: Rect) => w.set_skin_insets(this, Some(0), insets);
        getCapInsetsNormalRenderer() => w.skin_layer(this, 0).insets;
        setCapInsetsPressedRenderer(insets: Rect) => w.set_skin_insets(this, Some(1), insets);
        getCapInsetsPressedRenderer() => w.skin_layer(this, 1).insets;
        setCapInsetsDisabledRenderer(insets: Rect) => w.set_skin_insets(this, Some(2), insets);
        getCapInsetsDisabledRenderer() => w.skin_layer(this, 2).insets;
    });
}

fn title(w: &World, id: NodeId) -> Option<&Label> {
    w.tree.get::<Button>(id).title().map(|title| w.tree.get(title))
}

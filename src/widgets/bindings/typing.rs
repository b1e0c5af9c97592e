//! ccui.TextField and ccui.EditBox.

use batchlab_scene::sprite::Sprite;
use batchlab_text::Align;

use super::button::bind_looks;
use super::skin::load_all;
use super::text::bind_lettering;
use super::*;
use crate::edit_box::{EDIT_BOX, EditBox, create_edit_box};
use crate::parts::edit_later;
use crate::skin::{load_skin, set_skin_insets};
use crate::text::set_caption_font;
use crate::text_field::{TEXT_FIELD, TouchArea, create_text_field};
use crate::typing::{Entry, edit_entry, start_typing, stop_typing};

classed!(EditBox: EDIT_BOX);
named!(TextField: TEXT_FIELD);

/// The places of the two fonts in [`EditBox::fonts`].
const TEXT: usize = 0;
const PLACEHOLDER: usize = 1;

pub fn bind(api: &mut Api) {
    for class in [&TEXT_FIELD, &EDIT_BOX] {
        bind!(api, class, |w, this: NodeId| {
            setPlaceHolder(text: String) => edit_entry(w, this, |it| it.placeholder = text);
            getPlaceHolder() => entry(w, this).placeholder.clone();
        });
    }
    text_field(api);
    edit_box(api);
}

fn text_field(api: &mut Api) {
    bind!(api, &TEXT_FIELD, |w| {
        create() => create_text_field(w).map(Is::<TextField>::new);
        create(placeholder: String, font: Text, size: f32) => {
            let id = create_text_field(w)?;
            set_caption_font(w, id, Some(&font), Some(size.trunc()))?;
            edit_entry(w, id, |it| it.placeholder = placeholder).map(|()| Is::<TextField>::new(id))
        };
    });
    bind!(api, &TEXT_FIELD, |w, this: NodeId| {
        setString(text: String) => edit_entry(w, this, |it| { it.text = text; it.truncate() });
        getString() => entry(w, this).text.clone();
        getStringLength() => entry(w, this).text.chars().count();
        setTextColor(color: Rgba) => edit_entry(w, this, |it| it.color = color);
        getTextColor() => entry(w, this).color;
        setPlaceHolderColor(color: Rgba) => edit_entry(w, this, |it| it.placeholder_color = color);
        getPlaceHolderColor() => entry(w, this).placeholder_color;
        setMaxLengthEnabled(enabled: bool) => edit_entry(w, this, |it| it.is_limited = enabled);
        isMaxLengthEnabled() => entry(w, this).is_limited;
        setMaxLength(length: usize) => edit_entry(w, this, |it| { it.max_length = length; it.truncate() });
        getMaxLength() => entry(w, this).max_length;
        setPasswordEnabled(enabled: bool) => edit_entry(w, this, |it| it.is_password = enabled);
        isPasswordEnabled() => entry(w, this).is_password;
        setPasswordStyleText(mask: Text) => edit_entry(w, this, |it| it.mask = mask.chars().take(1).collect());
        getPasswordStyleText() => entry(w, this).mask.clone();
        setTextAreaSize(size: Size) => w.set_size(this, size.0);
        setTouchSize(size: Size) => w.tree.state::<TouchArea>(this).size = size.0;
        getTouchSize() => Size(w.tree.get::<TouchArea>(this).size);
        setTouchAreaEnabled(enabled: bool) => w.tree.state::<TouchArea>(this).enabled = enabled;
        attachWithIME() => start_typing(w, this);
        didNotSelectSelf() => stop_typing(w, this);
    });
    bind_lettering(api, &TEXT_FIELD);
    bind_events(api, &TEXT_FIELD);
    api.inert(&TEXT_FIELD, "setAttachWithIME setDetachWithIME setInsertText setDeleteBackward");
    api.inert(&TEXT_FIELD, "getAttachWithIME getDetachWithIME getInsertText getDeleteBackward");
    // The cursor is one more letter in the label, and only while a player types.
    api.inert(&TEXT_FIELD, "setCursorEnabled setCursorChar setCursorPosition setCursorFromPoint");
}

fn edit_box(api: &mut Api) {
    bind!(api, &EDIT_BOX, |w| {
        create(size: Size, name: Text, source: Option<Source>) => from_names(w, size, [Some(name), None, None], source);
        create(size: Size, normal: Text, pressed: Text, disabled: Option<Text>, source: Option<Source>) =>
            from_names(w, size, [Some(normal), Some(pressed), disabled], source);
        create(size: Size, normal: Is<Sprite>, pressed: Option<Is<Sprite>>, disabled: Option<Is<Sprite>>) => {
            let id = create_edit_box(w, size.0)?;
            for (layer, sprite) in [Some(normal), pressed, disabled].into_iter().enumerate() {
                load_skin(w, id, layer, sprite.map(|sprite| w.tree.get::<Sprite>(sprite.0).frame().clone()))?;
            }
            Is::<EditBox>::new(id)
        };
    });
    bind!(api, &EDIT_BOX, |w, this: NodeId| {
        registerScriptEditBoxHandler(handler: Callback) => widget::edit(w, this).on_event = Some(handler);
        unregisterScriptEditBoxHandler() => widget::edit(w, this).on_event = None;
        openKeyboard() => start_typing(w, this);
        closeKeyboard() => stop_typing(w, this);
        touchDownAction(sender: Value, event: i32) => if event == 2 { start_typing(w, this) } else { Ok(()) };
        setText(text: String) => edit_entry(w, this, |it| it.text = text);
        getText() => entry(w, this).text.clone();
        setMaxLength(length: i32) =>
            edit_entry(w, this, |it| (it.is_limited, it.max_length) = (length >= 0, length.max(0) as usize));
        getMaxLength() => signed(entry(w, this).is_limited.then_some(entry(w, this).max_length));
        setInputFlag(flag: i32) => edit_entry(w, this, |it| it.is_password = flag == 0);
        getInputFlag() => if entry(w, this).is_password { 0 } else { 5 };
        setInputMode(mode: i32) => edit_later::<EditBox>(w, this).input_mode = mode;
        getInputMode() => w.tree.get::<EditBox>(this).input_mode;
        setTextHorizontalAlignment(alignment: Align) => edit_later::<EditBox>(w, this).alignment = alignment;
        getTextHorizontalAlignment() => w.tree.get::<EditBox>(this).alignment;
        setCapInsets(insets: Rect) => set_skin_insets(w, this, None, insets);

        setFont(name: Text, size: f32) => set_font(w, this, TEXT, &name, size);
        setFontName(name: Text) => set_font(w, this, TEXT, &name, 0.0);
        getFontName() => w.tree.get::<EditBox>(this).fonts[TEXT].0.clone();
        setFontSize(size: f32) => set_font(w, this, TEXT, "", size);
        getFontSize() => w.tree.get::<EditBox>(this).fonts[TEXT].1;
        setFontColor(color: Rgba) => edit_entry(w, this, |it| it.color = color);
        getFontColor() => entry(w, this).color;
        setPlaceholderFont(name: Text, size: f32) => set_font(w, this, PLACEHOLDER, &name, size);
        setPlaceholderFontName(name: Text) => set_font(w, this, PLACEHOLDER, &name, 0.0);
        getPlaceholderFontName() => w.tree.get::<EditBox>(this).fonts[PLACEHOLDER].0.clone();
        setPlaceholderFontSize(size: f32) => set_font(w, this, PLACEHOLDER, "", size);
        getPlaceholderFontSize() => w.tree.get::<EditBox>(this).fonts[PLACEHOLDER].1;
        setPlaceholderFontColor(color: Rgba) => edit_entry(w, this, |it| it.placeholder_color = color);
        getPlaceholderFontColor() => entry(w, this).placeholder_color;
    });
    bind_looks(api, &EDIT_BOX);
    api.inert(&EDIT_BOX, "setReturnType getReturnType getScriptEditBoxHandler");
    api.missing(&EDIT_BOX, "initWithSizeAndBackgroundSprite initWithSizeAndTexture");
}

fn entry(w: &World, id: NodeId) -> &Entry {
    w.tree.get(id)
}

fn from_names(w: &mut World, size: Size, names: [Option<Text>; 3], source: Option<Source>) -> Result<Is<EditBox>> {
    let id = create_edit_box(w, size.0)?;
    load_all(w, id, names, source).map(|()| Is::new(id))
}

/// An empty name, or a size below one, leaves that as it is.
fn set_font(w: &mut World, id: NodeId, which: usize, name: &str, size: f32) {
    let font = &mut edit_later::<EditBox>(w, id).fonts[which];
    *font = (if name.is_empty() { &font.0 } else { name }.to_owned(), if size < 1.0 { font.1 } else { size.trunc() });
}

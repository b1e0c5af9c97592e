//! ccui.TabControl and ccui.TabHeader.

use batchlab_labels::font::set_label_font_size;
use batchlab_labels::{Label, set_label_text};

use super::controls::load_checks;
use super::text::font_name;
use super::*;
use crate::check_box::CheckPart;
use crate::layout::Layout;
use crate::tab_control::*;
use crate::text::set_font_by_name;

classed!(Tabs: TAB_CONTROL, TabHeader: TAB_HEADER);
numbered!(Dock, "integer", [Dock::Top, Dock::Left, Dock::Bottom, Dock::Right]);

pub fn bind(api: &mut Api) {
    bind!(api, &TAB_CONTROL, |w| {
        create() => create_tab_control(w).map(Is::<Tabs>::new);
    });
    bind!(api, &TAB_CONTROL, |w, this: NodeId| {
        insertTab(index: usize, header: Is<TabHeader>, page: Is<Layout>) =>
            insert_tab(w, this, index, Tab { header: header.0, page: page.0 });
        removeTab(index: usize) => remove_tab(w, this, index);
        getTabCount() => tabs(w, this).all().len();
        getTabHeader(index: usize) => tabs(w, this).all().get(index).map(|tab| Is::<TabHeader>::new(tab.header));
        getTabContainer(index: usize) => tabs(w, this).all().get(index).map(|tab| Is::<Layout>::new(tab.page));
        indexOfTabHeader(header: Is<TabHeader>) => signed(tabs(w, this).index_of(header.0));
        setSelectTab(index: i32) => select_tab(w, this, index.try_into().ok());
        setSelectTab(header: Is<TabHeader>) => match tabs(w, this).index_of(header.0) {
            Some(index) if tabs(w, this).selected() == Some(index) => Ok(()),
            index => select_tab(w, this, index),
        };
        getSelectedTabIndex() => signed(tabs(w, this).selected());
        setTabChangedEventListener(listener: Callback) => w.tree.state::<Tabs>(this).on_change = Some(listener);

        setHeaderWidth(width: f32) => edit_tabs(w, this, |tabs| tabs.header_size.x = width.trunc());
        getHeaderWidth() => tabs(w, this).header_size.x;
        setHeaderHeight(height: f32) => edit_tabs(w, this, |tabs| tabs.header_size.y = height.trunc());
        getHeaderHeight() => tabs(w, this).header_size.y;
        setHeaderDockPlace(dock: Dock) => edit_tabs(w, this, |tabs| tabs.dock = dock);
        getHeaderDockPlace() => tabs(w, this).dock;
        setHeaderSelectedZoom(zoom: f32) => edit_tabs(w, this, |tabs| tabs.zoom = zoom);
        getHeaderSelectedZoom() => tabs(w, this).zoom;
        ignoreHeadersTextureSize(ignores: bool) => edit_tabs(w, this, |tabs| tabs.stretches_headers = ignores);
        isIgnoreHeadersTextureSize() => tabs(w, this).stretches_headers;
    });

    bind!(api, &TAB_HEADER, |w| {
        create() => create_tab_header(w).map(Is::<TabHeader>::new);
        create(title: Text, back: Text, tick: Text, source: Option<Source>) =>
            create(w, &title, [(CheckPart::Box, back), (CheckPart::Tick, tick)], source);
        create(
            title: Text, back: Text, pressed: Text, tick: Text, disabledBack: Text, disabledTick: Text,
            source: Option<Source>
        ) => create(w, &title, CheckPart::ALL.into_iter().zip([back, pressed, tick, disabledBack, disabledTick]), source);
    });
    bind!(api, &TAB_HEADER, |w, this: NodeId| {
        getIndexInTabControl() => signed(place_of_header(w, this).map(|(_, index)| index));
        getTitleRenderer() => Is::<Label>::new(title(w, this));
        setTitleText(text: Text) => set_label_text(w, title(w, this), &text);
        getTitleText() => w.tree.get::<Label>(title(w, this)).text().to_owned();
        setTitleColor(color: Rgba) => { let title = title(w, this); w.tree.edit::<Label>(title).text_color = color };
        getTitleColor() => w.tree.get::<Label>(title(w, this)).text_color;
        setTitleFontName(name: Text) =>
            set_font_by_name(w, title(w, this), &name, w.tree.get::<TabHeader>(this).font_size);
        getTitleFontName() => font_name(w.tree.get(title(w, this)));
        setTitleFontSize(size: f32) => {
            w.tree.state::<TabHeader>(this).font_size = size;
            let is_bitmap = w.tree.get::<Label>(title(w, this)).font().is_image();
            if is_bitmap { Ok(()) } else { set_label_font_size(w, title(w, this), size) }
        };
        getTitleFontSize() => w.tree.get::<TabHeader>(this).font_size;
    });
}

fn tabs(w: &World, id: NodeId) -> &Tabs {
    w.tree.get(id)
}

fn title(w: &World, header: NodeId) -> NodeId {
    w.tree.get::<TabHeader>(header).title
}

fn create<'a>(
    w: &mut World,
    text: &str,
    pictures: impl IntoIterator<Item = (CheckPart, Text<'a>)>,
    source: Option<Source>,
) -> Result<Is<TabHeader>> {
    let id = create_tab_header(w)?;
    load_checks(w, id, pictures, source)?;
    set_label_text(w, title(w, id), text).map(|()| Is::new(id))
}

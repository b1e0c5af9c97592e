//! The small parts that every screen is made of.

use batchlab_assets::Image;
use batchlab_base::geometry::UVec2;
use batchlab_lang::tr;
pub use batchlab_report::sentence;
use batchlab_report::syntax::{Token, lua_tokens};
use batchlab_report::terminal::plain;
use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, ColorImage, Context, CursorIcon, FontId, Frame, Label, Layout, Painter, Rect,
    Response, RichText, Role, Sense, TextureHandle, TextureOptions, Ui, WidgetInfo, vec2,
};

use crate::theme;
use crate::theme::{ACCENT, CHOSEN, FAINT, RADIUS, RAISED, SMALL, STRONG, TEXT, WELL};

/// The title of a part of a panel.
pub fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).font(theme::bold(11.0)).color(FAINT).extra_letter_spacing(0.8));
}

pub fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(theme::bold(size)).color(STRONG)
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).size(SMALL).color(FAINT)
}

/// The end of a path, which says more than its start, in about so many letters.
pub fn tail(path: &str, letters: f32) -> String {
    let excess = path.chars().count().saturating_sub(letters as usize);
    if excess == 0 { path.into() } else { std::iter::once('…').chain(path.chars().skip(excess + 1)).collect() }
}

/// A box as wide as the panel.
pub fn card<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let contents = |ui: &mut Ui| {
        ui.take_available_width();
        contents(ui)
    };
    theme::card().show(ui, contents).inner
}

/// The line under a list that shows only its first rows.
pub fn more(ui: &mut Ui, rows: usize, shown: usize) {
    if rows > shown {
        ui.label(faint(batchlab_report::more(rows - shown)));
    }
}

/// Lays out the rest of a row from its right end.
pub fn right<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// A few words on a tinted ground.
pub fn pill(ui: &mut Ui, text: &str, color: Color32) -> Response {
    let button = Button::new(RichText::new(text).font(theme::bold(13.0)).color(color));
    ui.add(button.fill(color.gamma_multiply(0.16)).corner_radius(12))
}

/// A button that shows a symbol, and has a name for its tooltip and for screen readers.
pub fn symbol_button(ui: &mut Ui, symbol: &str, name: &str) -> Response {
    let response = ui.add(Button::new(symbol).min_size(vec2(28.0, 24.0)));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    response.on_hover_text(name)
}

/// Text with a cross beside it. Returns whether the cross was clicked.
pub fn closable(ui: &mut Ui, text: RichText) -> bool {
    let row = |ui: &mut Ui| {
        ui.allocate_ui(vec2(ui.available_width() - 34.0, 0.0), |ui| {
            ui.take_available_width();
            ui.add(Label::new(text).wrap().selectable(true));
        });
        symbol_button(ui, "×", tr!("close")).clicked()
    };
    ui.horizontal_top(row).inner
}

/// One choice among a few, side by side. Returns whether it changed.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, &str)]) -> bool {
    let before = *value;
    Frame::new().fill(WELL).corner_radius(RADIUS).inner_margin(2).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (2.0, 22.0);
        let mut choices = choices.to_vec();
        if ui.layout().prefer_right_to_left() {
            choices.reverse();
        }
        for (choice, name) in choices {
            let text = RichText::new(name).size(13.0).color(if *value == choice { STRONG } else { FAINT });
            if ui.add(Button::selectable(*value == choice, text)).clicked() {
                *value = choice;
            }
        }
    });
    *value != before
}

/// Underlined titles, of which one is open.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, open: &mut T, titles: &[(T, &str)]) {
    for &(tab, title) in titles {
        let galley = ui.painter().layout_no_wrap(title.into(), theme::bold(13.5), Color32::PLACEHOLDER);
        let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 10.0, 28.0), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, *open == tab, title));
        if response.clicked() {
            *open = tab;
        }
        let color = if *open == tab || response.hovered() { STRONG } else { FAINT };
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
        if *open == tab {
            ui.painter().rect_filled(rect.with_min_y(rect.bottom() - 2.0).shrink2(vec2(4.0, 0.0)), 1, ACCENT);
        }
    }
}

/// An entry of a list that the caller paints into. It is lit while hovered or selected.
pub fn row(ui: &mut Ui, height: f32, fill: Color32, selected: bool, name: impl Fn() -> String) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, name()));
    let fill = match (selected, response.hovered()) {
        (true, _) => CHOSEN,
        (false, true) => RAISED,
        (false, false) => fill,
    };
    ui.painter().rect_filled(rect, RADIUS.min(height as u8 / 5), fill);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Paints one line of text in a rectangle, cut short if it does not fit. Gives the room that it took.
pub fn fit_text(painter: &Painter, rect: Rect, align: Align2, text: &str, font: FontId, color: Color32) -> Rect {
    fit_job(painter, rect, align, LayoutJob::simple_singleline(plain(text, 200), font, color))
}

pub fn fit_job(painter: &Painter, rect: Rect, align: Align2, job: LayoutJob) -> Rect {
    let galley = painter.layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(rect.width().round()), ..job });
    let place = align.align_size_within_rect(galley.size(), rect);
    painter.galley(place.min, galley, TEXT);
    place
}

/// Lua, in colours.
pub fn lua(code: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (text, token) in lua_tokens(code) {
        let color = match token {
            Token::Plain => TEXT,
            Token::Comment => FAINT,
            Token::String => theme::GOOD,
            Token::Number => theme::WARNING,
            Token::Keyword => Color32::from_rgb(0xc9, 0xa5, 0xff),
        };
        job.append(text, 0.0, TextFormat::simple(theme::code(), color));
    }
    job
}

/// Lua on a dark ground, wrapped to the panel.
pub fn code_block(ui: &mut Ui, code: &str) {
    Frame::new().fill(WELL).corner_radius(RADIUS - 2).inner_margin(6).show(ui, |ui| {
        ui.take_available_width();
        let lines: Vec<_> = code.trim().lines().map(|line| plain(line, 240)).collect();
        ui.add(Label::new(lua(&lines.join("\n"))).wrap().selectable(true));
    });
}

/// An image for egui to show, shrunk to about this many pixels a side.
pub fn thumbnail(context: &Context, image: &Image, side: u32) -> TextureHandle {
    thumbnail_of_part(context, image, UVec2::ZERO, image.size, side)
}

/// `corner` is the part's top left.
pub fn thumbnail_of_part(context: &Context, image: &Image, corner: UVec2, size: UVec2, side: u32) -> TextureHandle {
    let (size, width) = (size.max(UVec2::ONE), image.size.x as usize);
    let (step, last) = (size.max_element().div_ceil(side) as usize, (corner + size - 1).as_usizevec2());
    let size = size.to_array().map(|length| (length as usize).div_ceil(step));
    let average = |index: usize| {
        let (left, top) = (corner.x as usize + index % size[0] * step, corner.y as usize + index / size[0] * step);
        // Four samples smooth the edges enough, and are quick even for a huge sheet.
        let samples = [(0, 0), (step / 2, 0), (0, step / 2), (step / 2, step / 2)].map(|(x, y)| {
            image.pixels.get((top + y).min(last.y) * width + (left + x).min(last.x)).copied().unwrap_or_default()
        });
        let [red, green, blue, alpha] = std::array::from_fn(|channel| {
            (samples.iter().map(|sample| u16::from(sample[channel])).sum::<u16>() / 4) as u8
        });
        match image.premultiplied {
            true => Color32::from_rgba_premultiplied(red, green, blue, alpha),
            false => Color32::from_rgba_unmultiplied(red, green, blue, alpha),
        }
    };
    let pixels = (0..size[0] * size[1]).map(average).collect();
    context.load_texture("thumbnail", ColorImage::new(size, pixels), TextureOptions::LINEAR)
}

/// Marks the pixels in which two pictures differ, to lay over the scene. `None` if there are none.
pub fn difference_mask(context: &Context, old: &Image, new: &Image) -> Option<TextureHandle> {
    let side = context.input(|input| input.max_texture_side);
    if old.size != new.size || old.pixels == new.pixels || new.size.max_element() as usize > side {
        return None;
    }
    let mark = |(old, new)| if old == new { Color32::TRANSPARENT } else { theme::DIFFERENT };
    let pixels = old.pixels.iter().zip(&new.pixels).map(mark).collect();
    let mask = ColorImage::new([new.size.x as usize, new.size.y as usize], pixels);
    Some(context.load_texture("difference", mask, TextureOptions::LINEAR))
}

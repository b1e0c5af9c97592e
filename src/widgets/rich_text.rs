//! RichText: runs of text, images and nodes, flowed into lines. Each run becomes a label for each line that it is
//! on, and so at least a draw call.

use std::cell::Cell;

use batchlab_base::geometry::Rgba;
use batchlab_labels::effects::{
    embolden_label, make_label_glow, outline_label, slant_label, strike_label, underline_label,
};
use batchlab_labels::font::{font_named, set_label_font};
use batchlab_labels::{Label, LabelFont, Shadow, create_blank_label, set_label_text};
use batchlab_scene::sprite::{SPRITE, create_sprite};
use batchlab_text::{Align, check_length};

use crate::component::own_size;
use crate::prelude::*;
use crate::widget::{create_widget_of, widget};

pub static RICH_TEXT: Class = Class::new("ccui.RichText", &WIDGET).reacting(react);

pub struct Element {
    pub color: Cell<Rgba>,
    pub piece: Piece,
}

#[derive(Clone)]
pub enum Piece {
    Text(String, Style),
    /// Either side may be given, in points.
    Image(Option<Rc<SpriteFrame>>, [Cell<Option<f32>>; 2]),
    Node(NodeId),
    NewLine,
}

#[derive(Clone, Default)]
pub struct Style {
    pub font: String,
    pub size: f32,
    pub italic: bool,
    pub bold: bool,
    pub underlined: bool,
    pub struck: bool,
    /// Its colour and width.
    pub outline: Option<(Rgba, f32)>,
    pub shadow: Option<Shadow>,
    pub glow: Option<Rgba>,
}

/// The public fields can be set through [`edit_rich_text`].
#[derive(Default)]
pub struct RichText {
    elements: Vec<Rc<Element>>,
    pub line_gap: f32,
    /// Whether a line may end inside a word.
    pub breaks_words: bool,
    pub alignment: Align,
    /// Whether it ignored its size when it was last laid out. `None` if it has changed since.
    laid_out: Option<bool>,
}

impl RichText {
    pub fn elements(&self) -> &[Rc<Element>] {
        &self.elements
    }
}

#[derive(Default)]
struct Line {
    nodes: Vec<NodeId>,
    size: Vec2,
    /// Its height if it stays empty.
    blank_height: f32,
}

/// The lines so far. There is always a current one.
struct Flow {
    done: Vec<Line>,
    line: Line,
    /// Infinite if the text does not wrap.
    width: f32,
    breaks_words: bool,
}

impl Flow {
    fn break_line(&mut self, blank_height: f32) {
        self.done.push(std::mem::replace(&mut self.line, Line { blank_height, ..Line::default() }));
    }

    fn room(&self) -> f32 {
        self.width - self.line.size.x
    }

    fn push(&mut self, node: NodeId, size: Vec2) {
        self.line.nodes.push(node);
        self.line.size = vec2(self.line.size.x + size.x, self.line.size.y.max(size.y));
    }
}

struct RichKind;

impl Kind for RichKind {
    fn renderer(&self, _: &World, id: NodeId) -> NodeId {
        id
    }
}

pub fn create_rich_text(world: &mut World) -> Result<NodeId> {
    let id = create_widget_of(world, &RICH_TEXT, &RichKind)?;
    world.tree[id].attach(RichText::default());
    Ok(id)
}

pub fn edit_rich_text(world: &mut World, id: NodeId) -> &mut RichText {
    let rich = edit_later::<RichText>(world, id);
    rich.laid_out = None;
    rich
}

/// Without an index, it goes last.
pub fn insert_rich_element(world: &mut World, id: NodeId, element: Rc<Element>, index: Option<usize>) -> Result {
    let count = world.tree.get::<RichText>(id).elements.len();
    match (&element.piece, index) {
        (_, Some(index)) if index > count => {
            return Err(Error::engine_asserts(format!("an element cannot go at {index} among {count}")));
        }
        (&Piece::Node(node), _) if !world.tree.is_alive(node) => {
            return Err(Error::new(
                "this element's node has been released; add the element in the frame that makes it",
            ));
        }
        (&Piece::Node(node), _) => keep(world, id, node),
        (Piece::Text(text, _), _) => check_length(text).map_err(Error::new)?,
        _ => {}
    }
    edit_rich_text(world, id).elements.insert(index.unwrap_or(count), element);
    Ok(())
}

pub fn remove_rich_element(world: &mut World, id: NodeId, index: usize) -> Result {
    let elements = &mut edit_rich_text(world, id).elements;
    if index >= elements.len() {
        return Err(Error::engine_asserts(format!("there is no element {index} among {}", elements.len())));
    }
    if let Piece::Node(node) = elements.remove(index).piece {
        let_go(world, id, node);
    }
    Ok(())
}

/// Makes and places the labels and sprites, if anything has changed, and sets the height.
pub fn format_rich_text(world: &mut World, id: NodeId) -> Result {
    let Widget { ignores_size, custom_size, .. } = *widget(world, id);
    let rich = world.tree.state::<RichText>(id);
    if rich.laid_out.replace(ignores_size) == Some(ignores_size) {
        return Ok(());
    }
    let (elements, alignment) = (rich.elements.clone(), rich.alignment);
    let (width, gap) = if ignores_size { (f32::INFINITY, 0.0) } else { (custom_size.x, rich.line_gap) };
    let mut flow = Flow { done: Vec::new(), line: Line::default(), width, breaks_words: rich.breaks_words };
    let old: Vec<_> = world.tree.inner_children(id).collect();
    old.into_iter().try_for_each(|part| world.detach(part, true))?;
    elements.iter().try_for_each(|element| flow_element(world, &mut flow, element))?;
    flow.break_line(0.0);

    let height_of = |line: &Line| if line.nodes.is_empty() && !ignores_size { line.blank_height } else { line.size.y };
    let height = flow.done.iter().map(|line| height_of(line) + gap).sum::<f32>() - gap;
    // Unwrapped, the engine adds up the widths of all lines, and stands the first one on the widget's bottom edge.
    let width = if ignores_size { flow.done.iter().map(|line| line.size.x).sum() } else { width };
    let mut top = if ignores_size { 0.0 } else { height };
    for line in &flow.done {
        let bottom = if ignores_size { top } else { top - height_of(line) };
        let mut x = (width - line.size.x) * f32::from(alignment as u8) / 2.0;
        for &node in &line.nodes {
            world.tree[node].placement.set_anchor(Vec2::ZERO);
            move_to(world, node, vec2(x, bottom));
            x += size_of(world, node).x;
            add_part(world, id, node, 1)?;
        }
        top -= height_of(line) + gap;
    }
    world.set_size(id, vec2(width, height))
}

fn flow_element(world: &mut World, flow: &mut Flow, element: &Element) -> Result {
    let node = match &element.piece {
        Piece::Text(text, style) => return flow_text(world, flow, text, style, element.color.get()),
        Piece::Image(Some(picture), sides) => {
            let [width, height] = sides.each_ref().map(Cell::get);
            let sprite = create_sprite(world, &SPRITE, picture.clone())?;
            let size = vec2(width.unwrap_or(picture.size.x), height.unwrap_or(picture.size.y));
            world.set_size(sprite, size)?;
            // In unwrapped text the engine scales the image as well as resizing it.
            if !flow.width.is_finite() && picture.size.min_element() > 0.0 {
                world.tree[sprite].placement.set_scale(size / picture.size);
            }
            sprite
        }
        Piece::Image(None, _) => return Ok(()),
        &Piece::Node(node) => node,
        Piece::NewLine => {
            flow.break_line(LabelFont::DEFAULT_SIZE);
            return Ok(());
        }
    };
    let size = own_size(world, node)?;
    if size.x > flow.room() {
        flow.break_line(0.0);
    }
    flow.push(node, size);
    // Only unwrapped text tints its images and nodes, and then the colour is for nodes alone.
    match element.piece {
        _ if flow.width.is_finite() => Ok(()),
        Piece::Node(_) => paint(world, node, element.color.get()),
        _ => world.set_opacity(node, element.color.get()[3]),
    }
}

fn flow_text(world: &mut World, flow: &mut Flow, text: &str, style: &Style, color: Rgba) -> Result {
    let paragraphs = if flow.width.is_finite() { text.lines().collect() } else { vec![text] };
    for (place, mut rest) in paragraphs.into_iter().enumerate() {
        if place > 0 {
            flow.break_line(style.size);
        }
        while !rest.is_empty() {
            let label = styled_label(world, style, color)?;
            let (shown, after) = rest.split_at(fitting_bytes(world, flow, label, rest)?);
            if !shown.is_empty() {
                set_label_text(world, label, shown)?;
                flow.push(label, own_size(world, label)?);
            }
            if !after.is_empty() {
                flow.break_line(style.size);
            }
            rest = after;
        }
    }
    Ok(())
}

/// How much of a text goes on the current line. An empty line takes at least a character.
fn fitting_bytes(world: &mut World, flow: &Flow, label: NodeId, text: &str) -> Result<usize> {
    let end_of = |characters: usize| text.char_indices().nth(characters).map_or(text.len(), |(end, _)| end);
    // Double, then halve, so that a line costs no more in a long text than in a short one.
    let (mut fits, mut too_many) = (0, None);
    while too_many.is_none_or(|too_many| too_many - fits > 1) && end_of(fits) < text.len() {
        let tried = too_many.map_or(fits * 2 + 16, |too_many| usize::midpoint(fits, too_many));
        set_label_text(world, label, &text[..end_of(tried)])?;
        if own_size(world, label)?.x <= flow.room() { fits = tried } else { too_many = Some(tried) }
    }
    let end = end_of(fits);
    let word_end = text[..end].trim_end_matches(|letter: char| letter.is_ascii_alphanumeric()).len();
    let end = if flow.breaks_words || end == text.len() { end } else { word_end };
    Ok(if end == 0 && flow.line.nodes.is_empty() { end_of(fits.max(1)) } else { end })
}

fn styled_label(world: &mut World, style: &Style, [red, green, blue, opacity]: Rgba) -> Result<NodeId> {
    let (label, font) = (create_blank_label(world)?, font_named(world, &style.font, style.size)?);
    set_label_font(world, label, font)?;
    if style.italic {
        slant_label(world, label);
    }
    if style.bold {
        embolden_label(world, label);
    }
    if style.underlined {
        underline_label(world, label)?;
    }
    if style.struck {
        strike_label(world, label)?;
    }
    style.outline.map_or(Ok(()), |(color, width)| outline_label(world, label, color, width))?;
    style.glow.map_or(Ok(()), |color| make_label_glow(world, label, color))?;
    let lettering = world.tree.edit::<Label>(label);
    (lettering.shadow, lettering.text_color) = (style.shadow.or(lettering.shadow), [red, green, blue, 255]);
    world.set_opacity(label, opacity).map(|()| label)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Refresh => format_rich_text(world, id)?,
        Notice::Released => let_all_go(world, id),
        _ => {}
    }
    Ok(())
}

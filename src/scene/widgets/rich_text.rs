//! RichText: runs of text, images and nodes, flowed into lines. Each run becomes a label for each line that it is
//! on, and so at least a draw call.

use super::prelude::*;
use crate::geometry::Rgba;
use crate::scene::nodes::label::{Label, LabelFont, Shadow};
use crate::scene::nodes::sprite::SPRITE;
use crate::text::{Align, check_length};

pub static RICH_TEXT: Class = Class::new("ccui.RichText", &WIDGET).reacting(react);

#[derive(Clone)]
pub struct Element {
    pub color: Rgba,
    pub piece: Piece,
}

#[derive(Clone)]
pub enum Piece {
    Text(String, Style),
    /// Either side may be given, in points.
    Image(Option<Rc<SpriteFrame>>, [Option<f32>; 2]),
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

/// The public fields can be set through [`World::edit_rich_text`].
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

impl World {
    pub fn create_rich_text(&mut self) -> Result<NodeId> {
        let id = self.create_widget_of(&RICH_TEXT, &RichKind)?;
        self.tree.quietly(id).attach(RichText::default());
        Ok(id)
    }

    pub fn edit_rich_text(&mut self, id: NodeId) -> &mut RichText {
        let rich = self.edit_later::<RichText>(id);
        rich.laid_out = None;
        rich
    }

    /// Without an index, it goes last.
    pub fn insert_rich_element(&mut self, id: NodeId, element: Rc<Element>, index: Option<usize>) -> Result {
        let count = self.tree.get::<RichText>(id).elements.len();
        match (&element.piece, index) {
            (_, Some(index)) if index > count => {
                return Err(Error::engine_asserts(format!("an element cannot go at {index} among {count}")));
            }
            (&Piece::Node(node), _) if !self.tree.is_alive(node) => {
                return Err(Error::new(
                    "this element's node has been released; add the element in the frame that makes it",
                ));
            }
            (&Piece::Node(node), _) => keep(self, id, node),
            (Piece::Text(text, _), _) => check_length(text).map_err(Error::new)?,
            _ => {}
        }
        self.edit_rich_text(id).elements.insert(index.unwrap_or(count), element);
        Ok(())
    }

    pub fn remove_rich_element(&mut self, id: NodeId, index: usize) -> Result {
        let elements = &mut self.edit_rich_text(id).elements;
        if index >= elements.len() {
            return Err(Error::engine_asserts(format!("there is no element {index} among {}", elements.len())));
        }
        if let Piece::Node(node) = elements.remove(index).piece {
            let_go(self, id, node);
        }
        Ok(())
    }

    /// Makes and places the labels and sprites, if anything has changed, and sets the height.
    pub fn format_rich_text(&mut self, id: NodeId) -> Result {
        let Widget { ignores_size, custom_size, .. } = *self.widget(id);
        let rich = self.state::<RichText>(id);
        if rich.laid_out.replace(ignores_size) == Some(ignores_size) {
            return Ok(());
        }
        let (elements, alignment) = (rich.elements.clone(), rich.alignment);
        let (width, gap) = if ignores_size { (f32::INFINITY, 0.0) } else { (custom_size.x, rich.line_gap) };
        let mut flow = Flow { done: Vec::new(), line: Line::default(), width, breaks_words: rich.breaks_words };
        let old: Vec<_> = self.tree.inner_children(id).collect();
        old.into_iter().try_for_each(|part| self.detach(part, true))?;
        elements.iter().try_for_each(|element| self.flow_element(&mut flow, element))?;
        flow.break_line(0.0);

        let height_of =
            |line: &Line| if line.nodes.is_empty() && !ignores_size { line.blank_height } else { line.size.y };
        let height = flow.done.iter().map(|line| height_of(line) + gap).sum::<f32>() - gap;
        // Unwrapped, the engine adds up the widths of all lines, and stands the first one on the widget's bottom edge.
        let width = if ignores_size { flow.done.iter().map(|line| line.size.x).sum() } else { width };
        let mut top = if ignores_size { 0.0 } else { height };
        for line in &flow.done {
            let bottom = if ignores_size { top } else { top - height_of(line) };
            let mut x = (width - line.size.x) * f32::from(alignment as u8) / 2.0;
            for &node in &line.nodes {
                self.tree[node].placement.set_anchor(Vec2::ZERO);
                move_to(self, node, vec2(x, bottom));
                x += size_of(self, node).x;
                self.add_part(id, node, 1)?;
            }
            top -= height_of(line) + gap;
        }
        self.set_size(id, vec2(width, height))
    }

    fn flow_element(&mut self, flow: &mut Flow, element: &Element) -> Result {
        let node = match &element.piece {
            Piece::Text(text, style) => return self.flow_text(flow, text, style, element.color),
            Piece::Image(Some(picture), [width, height]) => {
                let sprite = self.create_sprite(&SPRITE, picture.clone())?;
                self.set_size(sprite, vec2(width.unwrap_or(picture.size.x), height.unwrap_or(picture.size.y)))?;
                sprite
            }
            Piece::Image(None, _) => return Ok(()),
            &Piece::Node(node) => node,
            Piece::NewLine => {
                flow.break_line(LabelFont::DEFAULT_SIZE);
                return Ok(());
            }
        };
        let size = self.own_size(node)?;
        if size.x > flow.room() {
            flow.break_line(0.0);
        }
        flow.push(node, size);
        // Only unwrapped text tints its images and nodes, and then the colour is for nodes alone.
        match element.piece {
            _ if flow.width.is_finite() => Ok(()),
            Piece::Node(_) => paint(self, node, element.color),
            _ => self.set_opacity(node, element.color[3]),
        }
    }

    fn flow_text(&mut self, flow: &mut Flow, text: &str, style: &Style, color: Rgba) -> Result {
        let paragraphs = if flow.width.is_finite() { text.lines().collect() } else { vec![text] };
        for (place, mut rest) in paragraphs.into_iter().enumerate() {
            if place > 0 {
                flow.break_line(style.size);
            }
            while !rest.is_empty() {
                let label = self.styled_label(style, color)?;
                let (shown, after) = rest.split_at(self.fitting_bytes(flow, label, rest)?);
                if !shown.is_empty() {
                    self.set_label_text(label, shown)?;
                    flow.push(label, self.own_size(label)?);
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
    fn fitting_bytes(&mut self, flow: &Flow, label: NodeId, text: &str) -> Result<usize> {
        let end_of = |characters: usize| text.char_indices().nth(characters).map_or(text.len(), |(end, _)| end);
        // Double, then halve, so that a line costs no more in a long text than in a short one.
        let (mut fits, mut too_many) = (0, None);
        while too_many.is_none_or(|too_many| too_many - fits > 1) && end_of(fits) < text.len() {
            let tried = too_many.map_or(fits * 2 + 16, |too_many| usize::midpoint(fits, too_many));
            self.set_label_text(label, &text[..end_of(tried)])?;
            if self.own_size(label)?.x <= flow.room() { fits = tried } else { too_many = Some(tried) }
        }
        let end = end_of(fits);
        let word_end = text[..end].trim_end_matches(|letter: char| letter.is_ascii_alphanumeric()).len();
        let end = if flow.breaks_words || end == text.len() { end } else { word_end };
        Ok(if end == 0 && flow.line.nodes.is_empty() { end_of(fits.max(1)) } else { end })
    }

    fn styled_label(&mut self, style: &Style, [red, green, blue, opacity]: Rgba) -> Result<NodeId> {
        let (label, font) = (self.create_blank_label()?, self.font_named(&style.font, style.size)?);
        self.set_label_font(label, font)?;
        if style.italic {
            self.slant_label(label);
        }
        if style.bold {
            self.embolden_label(label);
        }
        if style.underlined {
            self.underline_label(label)?;
        }
        if style.struck {
            self.strike_label(label)?;
        }
        style.outline.map_or(Ok(()), |(color, width)| self.outline_label(label, color, width))?;
        style.glow.map_or(Ok(()), |color| self.make_label_glow(label, color))?;
        let lettering = self.tree.edit::<Label>(label);
        (lettering.shadow, lettering.text_color) = (style.shadow.or(lettering.shadow), [red, green, blue, 255]);
        self.set_opacity(label, opacity).map(|()| label)
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Refresh => world.format_rich_text(id)?,
        Notice::Released => let_all_go(world, id),
        _ => {}
    }
    Ok(())
}

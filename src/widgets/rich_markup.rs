//! A RichText's markup: `<font>`, `<b>`, `<i>`, `<u>`, `<del>`, `<big>`, `<small>`, `<a>`, `<outline>`, `<shadow>`,
//! `<glow>`, `<img>` and `<br>`. Other tags are passed over, as in the engine.

use batchlab_base::geometry::{Rgba, WHITE};
use batchlab_labels::Shadow;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::prelude::*;
use crate::rich_text::{Element, Piece, Style, insert_rich_element};

/// How the text outside any tag looks, and what `<a>` adds.
#[derive(Default)]
pub struct Looks {
    pub style: Style,
    pub color: Rgba,
    pub link_style: Style,
    pub link_color: Rgba,
}

pub fn add_rich_markup(world: &mut World, id: NodeId, markup: &str, looks: &Looks) -> Result {
    let mut reader = Reader::from_str(markup);
    reader.config_mut().expand_empty_elements = true;
    let (mut look, mut outer, mut text_start) = ((looks.style.clone(), looks.color), Vec::new(), 0);
    loop {
        let text_end = reader.buffer_position() as usize;
        let malformed = |cause: &dyn std::fmt::Display| {
            Error::new(format!("the markup is malformed after byte {text_start}: {cause}"))
        };
        let event = reader.read_event().map_err(|error| malformed(&error))?;
        if matches!(event, Event::Text(_) | Event::GeneralRef(_)) {
            continue;
        }
        let text = markup.get(text_start..text_end).unwrap_or_default();
        let text = escape::unescape(text).map_err(|error| malformed(&error))?;
        // The engine's parser drops text that is only white space.
        if !text.trim_ascii().is_empty() {
            add_piece(world, id, Piece::Text(text.into(), look.0.clone()), look.1)?;
        }
        match event {
            Event::Start(tag) => {
                outer.push(look.clone());
                restyle(&tag, looks, &mut look.0, &mut look.1);
                piece_of(world, &tag)?.map_or(Ok(()), |piece| add_piece(world, id, piece, WHITE))?;
            }
            Event::End(_) => look = outer.pop().unwrap_or(look),
            Event::Eof if outer.is_empty() => return Ok(()),
            Event::Eof => return Err(malformed(&"a tag is never closed")),
            _ => {}
        }
        text_start = reader.buffer_position() as usize;
    }
}

fn add_piece(world: &mut World, id: NodeId, piece: Piece, color: Rgba) -> Result {
    insert_rich_element(world, id, Rc::new(Element { color: color.into(), piece }), None)
}

fn piece_of(world: &mut World, tag: &BytesStart) -> Result<Option<Piece>> {
    Ok(match tag.name().0 {
        "br" => Some(Piece::NewLine),
        "img" => {
            let in_sheet = number(tag, "type").is_some_and(|kind| kind != 0.0);
            let picture = widget_picture(world, &attribute(tag, "src").unwrap_or_default(), in_sheet)?;
            Some(Piece::Image(
                picture,
                ["width", "height"].map(|side| number(tag, side).filter(|&it| it >= 0.0).into()),
            ))
        }
        _ => None,
    })
}

fn restyle(tag: &BytesStart, looks: &Looks, style: &mut Style, text_color: &mut Rgba) {
    let color = attribute(tag, "color").as_deref().map(parse_color);
    match tag.name().0 {
        "font" => {
            attribute(tag, "face").into_iter().for_each(|face| style.font = face);
            (style.size, *text_color) = (number(tag, "size").unwrap_or(style.size), color.unwrap_or(*text_color));
        }
        "b" => style.bold = true,
        "i" => style.italic = true,
        "u" => style.underlined = true,
        "del" => style.struck = true,
        "big" => style.size *= 1.25,
        "small" => style.size *= 0.8,
        "a" => {
            let Style { italic, bold, underlined, struck, outline, shadow, glow, .. } = looks.link_style;
            (style.italic, style.bold) = (style.italic || italic, style.bold || bold);
            (style.underlined, style.struck) = (style.underlined || underlined, style.struck || struck);
            (style.outline, style.shadow) = (outline.or(style.outline), shadow.or(style.shadow));
            (style.glow, *text_color) = (glow.or(style.glow), looks.link_color);
        }
        "outline" => style.outline = Some((color.unwrap_or(WHITE), number(tag, "size").unwrap_or_default())),
        "glow" => style.glow = Some(color.unwrap_or(WHITE)),
        "shadow" => {
            let usual = Shadow::default();
            let offset = number(tag, "offsetWidth").zip(number(tag, "offsetHeight")).map_or(usual.offset, Vec2::from);
            style.shadow = Some(Shadow { color: color.unwrap_or(usual.color), offset });
        }
        _ => {}
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}

fn number(tag: &BytesStart, name: &str) -> Option<f32> {
    attribute(tag, name)?.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

/// `#rgb`, `#rrggbb` or `#rrggbbaa`, whose alpha is dropped. Anything else is white.
pub fn parse_color(text: &str) -> Rgba {
    let digits: Option<Vec<_>> = text.chars().skip(1).map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    match digits.unwrap_or_default()[..] {
        [red, green, blue] => [red * 17, green * 17, blue * 17, 255],
        [a, b, c, d, e, f] | [a, b, c, d, e, f, _, _] => [a * 16 + b, c * 16 + d, e * 16 + f, 255],
        _ => WHITE,
    }
}

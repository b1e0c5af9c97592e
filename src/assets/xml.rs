//! XML, read as loosely as the engine reads it.

use std::fmt::Display;

pub use roxmltree::Node;

use crate::atof;

const MAX_DEPTH: usize = 64;
const MAX_ATTRIBUTES: usize = 1000;

/// Parses a file, and hands its outermost element to `read`.
pub fn parse<T>(bytes: &[u8], read: impl FnOnce(Node) -> Result<T, String>) -> Result<T, String> {
    let text = well_formed(&encoding_rs::UTF_8.decode(bytes).0)?;
    let invalid = |error: roxmltree::Error| format!("line {}: this is not valid XML: {error}", error.pos().row);
    read(roxmltree::Document::parse(&text).map_err(invalid)?.root_element())
}

pub trait Element: Sized {
    fn name(&self) -> &str;

    /// Its child elements of one name.
    fn all(self, name: &'static str) -> impl Iterator<Item = Self>;

    /// Its own text, in one piece.
    fn content(self) -> String;

    /// An attribute that is absent is zero.
    fn number(self, key: &str) -> Result<f64, String>;

    /// Says what is wrong with it, and where.
    fn fault(self, cause: impl Display) -> String;
}

impl Element for Node<'_, '_> {
    fn name(&self) -> &str {
        self.tag_name().name()
    }

    fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.has_tag_name(name))
    }

    fn content(self) -> String {
        self.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
    }

    fn number(self, key: &str) -> Result<f64, String> {
        let text = self.attribute(key).unwrap_or_default();
        let number = Some(atof(text)).filter(|number| number.abs() <= f64::from(u32::MAX));
        number.ok_or_else(|| self.fault(format!("has {key}=\"{text}\", which is out of range")))
    }

    fn fault(self, cause: impl Display) -> String {
        format!("line {}: <{}> {cause}", self.document().text_pos_at(self.range().start).row, self.name())
    }
}

/// Rewrites what the engine's parser takes and the standard does not: anything outside the outermost element or in a
/// comment or declaration, a bare `&`, a `<` in an attribute, and prefixes with no namespace. Lines keep their numbers.
fn well_formed(mut rest: &str) -> Result<String, String> {
    let (mut xml, mut depth) = (String::with_capacity(rest.len()), 0);
    let fault = |xml: &str, cause: &str| format!("line {}: {cause}", 1 + xml.matches('\n').count());
    let cut_short = |xml: &str| fault(xml, "the file is cut short, or is not XML");
    loop {
        let (text, markup) = rest.split_at(rest.find('<').ok_or_else(|| cut_short(&xml))?);
        if depth > 0 {
            escape(text, &mut xml)
        } else {
            xml.extend(text.matches('\n'))
        }
        let ends = [("<![CDATA[", "]]>"), ("<!--", "-->"), ("<?", "?>"), ("<!", ">")];
        if let Some((start, end)) = ends.into_iter().find(|(start, _)| markup.starts_with(start)) {
            let (inside, after) = markup[start.len()..].split_once(end).ok_or_else(|| cut_short(&xml))?;
            if end == "]]>" {
                xml.extend([start, inside, end])
            } else {
                xml.extend(inside.matches('\n'))
            }
            rest = after;
            continue;
        }
        rest = markup;
        for attributes in 0.. {
            let (names, stop) = rest.split_at(rest.find(['"', '\'', '>']).ok_or_else(|| cut_short(&xml))?);
            xml.extend(names.chars().map(|letter| if letter == ':' { '_' } else { letter }));
            let (mark, after) = stop.split_at(1);
            rest = after;
            if mark == ">" {
                break;
            } else if attributes == MAX_ATTRIBUTES {
                return Err(fault(&xml, &format!("an element has over {MAX_ATTRIBUTES} attributes")));
            }
            let (value, after) = rest.split_once(mark).ok_or_else(|| cut_short(&xml))?;
            xml += mark;
            escape(value, &mut xml);
            xml.extend([mark, " "]);
            rest = after;
        }
        depth += if markup.starts_with("</") { -1 } else { isize::from(!xml.ends_with('/')) };
        xml.push('>');
        if depth <= 0 {
            return Ok(xml);
        } else if depth > MAX_DEPTH as isize {
            return Err(fault(&xml, &format!("elements nest over {MAX_DEPTH} deep")));
        }
    }
}

fn escape(text: &str, xml: &mut String) {
    for (at, letter) in text.char_indices() {
        match letter {
            '&' if !starts_reference(&text[at + 1..]) => *xml += "&amp;",
            '<' => *xml += "&lt;",
            '>' => *xml += "&gt;",
            '\t' | '\n' | '\r' => xml.push(letter),
            ..' ' | '\u{FFFE}' | '\u{FFFF}' => xml.push(char::REPLACEMENT_CHARACTER),
            _ => xml.push(letter),
        }
    }
}

/// Whether this, after an `&`, stands for a character.
fn starts_reference(text: &str) -> bool {
    let Some(end) = text.bytes().take(12).position(|byte| byte == b';') else { return false };
    let code = match text[..end].strip_prefix('#') {
        Some(number) => number.strip_prefix('x').map_or(number.parse(), |digits| u32::from_str_radix(digits, 16)),
        None => return ["amp", "lt", "gt", "quot", "apos"].contains(&&text[..end]),
    };
    matches!(code, Ok(0x9 | 0xA | 0xD | 0x20..=0xD7FF | 0xE000..=0xFFFD | 0x1_0000..=0x10_FFFF))
}

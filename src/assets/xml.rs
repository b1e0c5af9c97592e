//! An XML file as a tree of elements.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub text: String,
    pub children: Vec<Element>,
    attributes: Vec<(String, String)>,
    line: usize,
}

impl Element {
    /// Gives the outermost element.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let (mut reader, mut open) = (Reader::from_str(&text), Vec::<Self>::new());
        reader.config_mut().expand_empty_elements = true;
        let (mut line, mut counted) = (1, 0);
        loop {
            let position = (reader.buffer_position() as usize).min(text.len());
            line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
            counted = position;
            let invalid = |error: quick_xml::Error| format!("line {line}: this is not valid XML: {error}");
            match (reader.read_event().map_err(invalid)?, open.len()) {
                (Event::Start(_), MAX_DEPTH) => {
                    return Err(format!("line {line}: elements nest over {MAX_DEPTH} deep"));
                }
                (Event::Start(tag), _) => open.push(Self::open(&tag, line).map_err(invalid)?),
                (Event::End(_), 1) => return Ok(open.remove(0)),
                (Event::End(_), depth @ 2..) => {
                    let closed = open.remove(depth - 1);
                    open[depth - 2].children.push(closed);
                }
                (Event::Text(text), depth @ 1..) => open[depth - 1].text += &text,
                (Event::CData(text), depth @ 1..) => open[depth - 1].text += &text,
                (Event::Eof, _) => return Err("the file is cut short, or is not XML".into()),
                _ => {}
            }
        }
    }

    fn open(tag: &BytesStart, line: usize) -> quick_xml::Result<Self> {
        let mut element = Self { name: tag.name().as_ref().to_owned(), line, ..Self::default() };
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element.attributes.push((attribute.key.as_ref().to_owned(), value.into_owned()));
        }
        Ok(element)
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| attribute.0 == key).map(|attribute| attribute.1.as_str())
    }

    /// An attribute that is absent is zero.
    pub fn number(&self, key: &str) -> Result<f64, String> {
        let Some(text) = self.get(key) else { return Ok(0.0) };
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() <= f64::from(u32::MAX));
        number.ok_or_else(|| self.fault(format!("has {key}=\"{text}\", which is not a number")))
    }

    /// Says what is wrong with it, and where.
    pub fn fault(&self, cause: impl std::fmt::Display) -> String {
        format!("line {}: <{}> {cause}", self.line, self.name)
    }
}

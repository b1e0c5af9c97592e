//! CocosBuilder's `.ccbi` format, version 5: strings, sequences and a tree of nodes, in one stream of bytes.

use std::rc::Rc;

use batchlab_base::geometry::{Vec2, Vec4, vec2};
use batchlab_base::source::Entry;
use batchlab_batch::{Blend, BlendFactor};

use crate::Decode;

const VERSION: u32 = 5;
const MAX_DEPTH: usize = 100;
/// Of a node's name in a report. Many nodes may share one string.
const MAX_NAME: usize = 64;
/// The platform whose properties the engine skips.
const MAC: u8 = 2;

type Read<T> = Result<T, String>;

pub struct Document {
    /// Whether it was published for scripts. Otherwise its outlets and callbacks are for C++.
    pub is_scripted: bool,
    pub sequences: Vec<Sequence>,
    /// The sequence that plays once it is loaded, or -1.
    pub autoplay: i32,
    pub root: Node,
}

pub struct Sequence {
    pub id: i32,
    pub name: Rc<str>,
    /// In seconds, as all times are.
    pub duration: f32,
    /// The sequence that follows it, or -1.
    pub next: i32,
    pub callbacks: Vec<(f32, Connection)>,
}

/// A name in the table of the document's controller, or in that of its owner.
#[derive(Clone)]
pub struct Connection {
    /// 0 for neither, 1 for the controller and 2 for the owner.
    pub target: u32,
    pub name: Rc<str>,
}

pub struct Node {
    pub number: u32,
    pub class: Rc<str>,
    /// The root names the document's.
    pub controller: Rc<str>,
    pub outlet: Option<Connection>,
    pub tracks: Vec<Track>,
    pub properties: Vec<(Rc<str>, Value)>,
    pub children: Vec<Node>,
}

pub struct Track {
    pub sequence: i32,
    pub property: Rc<str>,
    pub keys: Vec<Key>,
}

pub struct Key {
    pub time: f32,
    /// Of the way to the next: instant, linear, and then in, out and in-out of a rate, elastic, bounce and back.
    pub easing: u32,
    /// The rate, or the elastic's period.
    pub easing_value: f32,
    pub value: Value,
}

/// A number after a value says what it is measured in, or from.
#[derive(Clone)]
pub enum Value {
    Position(Vec2, u32),
    Size(Vec2, u32),
    Scale(Vec2, u32),
    Length(f32, u32),
    /// A point, or a value and its variance.
    Pair(Vec2),
    Number(f32),
    Integer(i32),
    Flag(bool),
    Flips([bool; 2]),
    Color([u8; 3]),
    /// A colour and its variance.
    Colors([Vec4; 2]),
    Blend(Blend),
    /// A frame of a sheet or, with no sheet, a file.
    Picture {
        sheet: Rc<str>,
        name: Rc<str>,
    },
    Text(Rc<str>),
    /// With the control events that call it.
    Callback(Connection, u32),
    /// One that nothing uses.
    Other,
}

impl Decode for Document {
    fn decode(bytes: &[u8]) -> Read<(Self, Vec<Entry>)> {
        let mut stream = Stream { bytes, at: 0, strings: Vec::new(), is_scripted: false, entries: Vec::new() };
        match stream.document() {
            Ok(document) => Ok((document, stream.entries)),
            Err(cause) => Err(format!("this is not a valid .ccbi file: {cause}, at byte {}", stream.at)),
        }
    }
}

struct Stream<'a> {
    bytes: &'a [u8],
    at: usize,
    strings: Vec<Rc<str>>,
    is_scripted: bool,
    entries: Vec<Entry>,
}

impl<'a> Stream<'a> {
    fn document(&mut self) -> Read<Document> {
        if self.take(4)? != b"ibcc" {
            return Err("it does not start as one. CocosBuilder makes one when it publishes a .ccb".into());
        }
        let version = self.count()?;
        if version != VERSION {
            return Err(format!("its version is {version}, and the engine reads only {VERSION}"));
        }
        self.is_scripted = self.flag()?;
        self.strings = self.list(|stream| {
            let length = u16::from_be_bytes(stream.array()?);
            Ok(String::from_utf8_lossy(stream.take(length.into())?).into())
        })?;
        let (sequences, autoplay) = (self.list(Self::sequence)?, self.integer()?);
        Ok(Document { is_scripted: self.is_scripted, sequences, autoplay, root: self.node(0, 0)? })
    }

    fn sequence(&mut self) -> Read<Sequence> {
        let (duration, name, id, next) = (self.float()?, self.text()?, self.count()?.cast_signed(), self.integer()?);
        let callbacks = self.list(|stream| Ok((stream.float()?, stream.connection()?)))?;
        // Sounds: a time, a file, and its pitch, pan and gain.
        self.list(|stream| Ok((stream.float()?, stream.text()?, stream.float()?, stream.pair()?)))?;
        Ok(Sequence { id, name, duration, next, callbacks })
    }

    fn node(&mut self, parent: u32, depth: usize) -> Read<Node> {
        if depth > MAX_DEPTH {
            return Err(format!("its nodes are nested more than {MAX_DEPTH} deep"));
        }
        let (class, controller) = (self.text()?, if self.is_scripted { self.text()? } else { Rc::default() });
        let outlet = match self.count()? {
            0 => None,
            target => Some(Connection { target, name: self.text()? }),
        };
        let (number, short) = (self.entries.len() as u32 + 1, |text: &str| format!("{text:.MAX_NAME$}"));
        let name = outlet.as_ref().map_or_else(|| format!("{class:.MAX_NAME$}#{number}"), |it| short(&it.name));
        self.entries.push(Entry { parent, name, class: short(&class) });
        let tracks = self.list(|stream| {
            let sequence = stream.count()?.cast_signed();
            stream.list(|stream| stream.track(sequence))
        })?;
        // The class's own, and then those that the user added.
        let count = u64::from(self.count()?) + u64::from(self.count()?);
        let properties = (0..count).filter_map(|_| self.property().transpose()).collect::<Read<_>>()?;
        let children = self.list(|stream| stream.node(number, depth + 1))?;
        let tracks = tracks.into_iter().flatten().collect();
        Ok(Node { number, class, controller, outlet, tracks, properties, children })
    }

    fn property(&mut self) -> Read<Option<(Rc<str>, Value)>> {
        let (kind, name, [platform]) = (self.count()?, self.text()?, self.array()?);
        Ok(Some((name, self.value(kind)?)).filter(|_| platform != MAC))
    }

    fn track(&mut self, sequence: i32) -> Read<Track> {
        let (property, kind) = (self.text()?, self.count()?);
        let keys = self.list(|stream| {
            let (time, easing) = (stream.float()?, stream.count()?);
            let easing_value = if (2..=7).contains(&easing) { stream.float()? } else { 0.0 };
            let value = match kind {
                // A key's position or scale is measured as its node's is.
                0 | 4 => Value::Pair(stream.pair()?),
                5 | 9 | 10 | 12 | 13 | 27 => stream.value(kind)?,
                _ => Value::Other,
            };
            Ok(Key { time, easing, easing_value, value })
        })?;
        Ok(Track { sequence, property, keys })
    }

    fn value(&mut self, kind: u32) -> Read<Value> {
        Ok(match kind {
            0 => Value::Position(self.pair()?, self.count()?),
            1 => Value::Size(self.pair()?, self.count()?),
            2 | 3 | 8 | 27 => Value::Pair(self.pair()?),
            4 => Value::Scale(self.pair()?, self.count()?),
            5 | 7 => Value::Number(self.float()?),
            6 | 20 => Value::Integer(self.integer()?),
            9 => Value::Flag(self.flag()?),
            10 => Value::Picture { sheet: self.text()?, name: self.text()? },
            11 | 17 | 18 | 19 | 23 | 24 => Value::Text(self.text()?),
            12 => Value::Integer(u8::from_le_bytes(self.array()?).into()),
            13 => Value::Color(self.array()?),
            14 => Value::Colors([(self.pair()?, self.pair()?).into(), (self.pair()?, self.pair()?).into()]),
            15 => Value::Flips([self.flag()?, self.flag()?]),
            // GL ignores factors that it does not know.
            16 => match (BlendFactor::from_code(self.count()?), BlendFactor::from_code(self.count()?)) {
                (Some(source), Some(destination)) => Value::Blend(Blend { source, destination }),
                _ => Value::Other,
            },
            21 => Value::Callback(self.connection()?, 1),
            22 => self.text().and(self.text()).map(|_| Value::Other)?,
            25 => Value::Callback(self.connection()?, self.count()?),
            26 => Value::Length(self.float()?, self.count()?),
            _ => return Err(format!("a property has the unknown type {kind}")),
        })
    }

    fn connection(&mut self) -> Read<Connection> {
        Ok(Connection { name: self.text()?, target: self.count()? })
    }

    /// Every entry takes a byte at least, so a false count soon meets the end of the file.
    fn list<T>(&mut self, mut entry: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        (0..self.count()?).map(|_| entry(self)).collect()
    }

    fn take(&mut self, length: usize) -> Read<&'a [u8]> {
        let bytes = self.bytes.get(self.at..self.at + length).ok_or("it is cut short")?;
        self.at += length;
        Ok(bytes)
    }

    fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        self.take(N).map(|bytes| bytes.as_chunks().0[0])
    }

    fn flag(&mut self) -> Read<bool> {
        Ok(self.array()? != [0])
    }

    /// An Elias gamma code, from each byte's lowest bit, and padded to whole bytes. It is 1 or more.
    fn gamma(&mut self) -> Read<u64> {
        let rest = &self.bytes[self.at..];
        let bit = |place: usize| rest.get(place / 8).map(|byte| u64::from(byte >> (place % 8) & 1));
        let zeros = (0..=32).find(|&place| bit(place) != Some(0)).ok_or("a number is too large")?;
        let number = (zeros..=2 * zeros).fold(0, |number, place| number << 1 | bit(place).unwrap_or_default());
        self.take(2 * zeros / 8 + 1).map(|_| number)
    }

    fn count(&mut self) -> Read<u32> {
        Ok((self.gamma()? - 1) as u32)
    }

    fn integer(&mut self) -> Read<i32> {
        let code = self.gamma()?;
        Ok(if code % 2 == 1 { (code / 2) as i32 } else { ((code / 2) as i32).wrapping_neg() })
    }

    fn float(&mut self) -> Read<f32> {
        Ok(match self.array()? {
            [common @ 0..4] => [0.0, 1.0, -1.0, 0.5][usize::from(common)],
            [4] => self.integer()? as f32,
            _ => Some(f32::from_le_bytes(self.array()?)).filter(|number| number.is_finite()).unwrap_or_default(),
        })
    }

    fn pair(&mut self) -> Read<Vec2> {
        Ok(vec2(self.float()?, self.float()?))
    }

    fn text(&mut self) -> Read<Rc<str>> {
        let index = self.count()? as usize;
        self.strings.get(index).cloned().ok_or_else(|| format!("there is no string {index}"))
    }
}

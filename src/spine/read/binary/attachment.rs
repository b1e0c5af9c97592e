//! The attachments of a binary export.

use std::rc::Rc;

use glam::Vec4;

use super::Reader;
use super::input::{Flags, Input};
use crate::data::{Path, Sequence};
use crate::read::build::{Link, SkinName, region};
use crate::read::within;
use crate::version::{V4_1, V4_2};
use crate::{Image, Mesh, Result, Shape, Vertices};

/// `None` before Spine 4.2, where every field is there, and a flag is a byte in its own place.
type Packed = Option<Flags>;

fn is_there(packed: Packed, bit: u8) -> bool {
    packed.is_none_or(|flags| flags.has(bit))
}

impl Reader<'_> {
    pub(super) fn slot_attachments(&mut self) -> Result {
        let slot = self.input.index()?;
        self.each(|reader| {
            let key = reader.input.name()?.unwrap_or_default();
            within("attachment", &key, || {
                let (shape, link) = reader.shape(&key)?;
                reader.builder.add_attachment(slot, key.clone(), shape, link)
            })
        })
    }

    fn shape(&mut self, key: &Rc<str>) -> Result<(Shape, Option<Link>)> {
        let packed = (self.version >= V4_2).then(|| self.input.flags()).transpose()?;
        let name = self.name_or(is_there(packed, 3), key)?;
        let shape = match packed.map_or_else(|| self.input.byte(), |flags| Ok(flags.0 & 7))? {
            0 => return Ok((self.region(packed, &name)?, None)),
            1 => self.outline(packed, 4).map(|_| Shape::Marker)?,
            2 => return Ok((self.mesh(packed, &name)?, None)),
            3 => return self.linked_mesh(packed, &name),
            4 => {
                let (is_closed, is_measured) = (self.flag(packed, 4)?, self.flag(packed, 5)?);
                let vertices = self.outline(packed, 6)?;
                let lengths = Some(self.input.repeat(vertices.count() / 3, Input::float)?).filter(|_| !is_measured);
                Shape::Path(Path { vertices, is_closed, lengths })
            }
            5 => self.input.bytes(12).map(|_| Shape::Marker)?,
            6 => Shape::Clip { end: Some(self.input.index()?), outline: self.outline(packed, 4)? },
            other => return Err(format!("there is no type of attachment {other}")),
        };
        // Its colour in the editor.
        self.skip_extras(4).map(|()| (shape, None))
    }

    fn region(&mut self, packed: Packed, name: &Rc<str>) -> Result<Shape> {
        let mut image = match packed {
            Some(_) => self.image(packed, name)?,
            None => Image { path: self.name_or(true, name)?, color: Vec4::ONE, sequence: None },
        };
        let input = &mut self.input;
        let rotation = input.float_if(is_there(packed, 7), 0.0)?;
        let placement = [input.point()?, input.point()?, input.point()?];
        if packed.is_none() {
            image.color = input.color()?;
        }
        Ok(region(self.with_late_sequence(image)?, rotation, placement))
    }

    fn mesh(&mut self, packed: Packed, name: &Rc<str>) -> Result<Shape> {
        let image = self.image(packed, name)?;
        let mesh = if packed.is_some() {
            let (hull, vertices) = (self.input.index()?, self.outline(packed, 7)?);
            let uvs = self.input.repeat(vertices.count(), Input::point)?;
            // Any triangulation of so many points, with so many on its edge, has this many.
            let triangles = (2 * vertices.count()).saturating_sub(hull + 2);
            let corner = |input: &mut Input| Ok(input.varint()?.try_into().unwrap_or(u16::MAX));
            Mesh { vertices, uvs, triangles: self.input.repeat(3 * triangles, corner)? }
        } else {
            let uvs = self.input.list(Input::point)?;
            let triangles = self.input.list(|input| input.array().map(u16::from_be_bytes))?;
            let is_weighted = self.input.flag()?;
            let vertices = self.vertices(uvs.len(), is_weighted)?;
            self.input.index()?;
            Mesh { vertices, uvs, triangles }
        };
        let image = self.with_late_sequence(image)?;
        if self.has_extras {
            // Its edges, and then its size.
            self.input
                .list(|input| if packed.is_some() { input.index().map(drop) } else { input.bytes(2).map(drop) })?;
        }
        self.skip_extras(8).map(|()| Shape::Mesh(image, Rc::new(mesh)))
    }

    fn linked_mesh(&mut self, packed: Packed, name: &Rc<str>) -> Result<(Shape, Option<Link>)> {
        let image = self.image(packed, name)?;
        let skin = match packed {
            Some(_) => Some(SkinName::Index(self.input.index()?)),
            None => self.input.name()?.map(SkinName::Text),
        };
        let link = Link { skin, parent: self.input.name()?.unwrap_or_default(), follows_keys: self.flag(packed, 7)? };
        let image = self.with_late_sequence(image)?;
        self.skip_extras(8).map(|()| (Shape::Mesh(image, Rc::default()), Some(link)))
    }

    fn flag(&mut self, packed: Packed, bit: u8) -> Result<bool> {
        packed.map_or_else(|| self.input.flag(), |flags| Ok(flags.has(bit)))
    }

    fn name_or(&mut self, is_there: bool, default: &Rc<str>) -> Result<Rc<str>> {
        Ok(if is_there { self.input.name()? } else { None }.unwrap_or_else(|| default.clone()))
    }

    fn image(&mut self, packed: Packed, name: &Rc<str>) -> Result<Image> {
        Ok(Image {
            path: self.name_or(is_there(packed, 4), name)?,
            color: if is_there(packed, 5) { self.input.color()? } else { Vec4::ONE },
            sequence: packed.is_some_and(|flags| flags.has(6)).then(|| self.sequence()).transpose()?,
        })
    }

    /// Spine 4.1 has it at the attachment's end.
    fn with_late_sequence(&mut self, mut image: Image) -> Result<Image> {
        if self.version == V4_1 && self.input.flag()? {
            image.sequence = Some(self.sequence()?);
        }
        Ok(image)
    }

    fn sequence(&mut self) -> Result<Sequence> {
        let input = &mut self.input;
        Ok(Sequence {
            count: input.index()?,
            first_number: input.index()?,
            digits: input.index()?,
            setup_frame: input.index()?,
        })
    }

    /// Vertices that come with their number.
    fn outline(&mut self, packed: Packed, weighted_bit: u8) -> Result<Vertices> {
        let (count, is_weighted) = (self.input.index()?, self.flag(packed, weighted_bit)?);
        self.vertices(count, is_weighted)
    }

    fn vertices(&mut self, count: usize, is_weighted: bool) -> Result<Vertices> {
        let (input, mut vertices) = (&mut self.input, Vertices::default());
        if !is_weighted {
            return Ok(Vertices { offsets: input.repeat(count, Input::point)?, ..vertices });
        }
        for _ in 0..count {
            for _ in 0..input.index()? {
                let bone = input.index()?;
                vertices.offsets.push(input.point()?);
                vertices.weights.push((bone, input.float()?));
            }
            vertices.ends.push(vertices.weights.len() as u32);
        }
        Ok(vertices)
    }
}

//! The setup of a binary export. From Spine 4.2 on, a byte of flags says which fields are there.

mod animation;
mod attachment;
mod input;

use std::rc::Rc;

use glam::Vec3;

use self::input::Input;
use super::build::{Builder, shared};
use super::within;
use crate::data::{Constraint, ConstraintKind, Following, Inherit, PathModes, Spacing, Turning};
use crate::version::{V3_6, V3_7, V3_8, V4_0, V4_2};
use crate::{BlendMode, Bone, Event, Result, SkeletonData, Version};

struct Reader<'a> {
    input: Input<'a>,
    builder: Builder,
    version: Version,
    /// Whether it has what only the editor needs.
    has_extras: bool,
    /// Each with whether it plays a sound.
    events: Vec<(Event, bool)>,
}

/// What a kind of constraint has beside its bones and target: its numbers, and whether it needs a skin.
type Details = (ConstraintKind, Vec<f32>, bool);

pub fn read(bytes: &[u8]) -> Result<SkeletonData> {
    let (name, input) = header(bytes)?;
    let version = Version::of_export(&name, true)?;
    let mut reader = Reader { input, builder: Builder::new(version), version, has_extras: false, events: Vec::new() };
    let read = reader.read();
    read.map_err(|cause| {
        let hint =
            if name.contains("beta") { "; it is from a beta, whose format may not be the final one" } else { "" };
        format!("byte {} of a Spine {version} export: {cause}{hint}", bytes.len() - reader.input.rest.len())
    })?;
    Ok(reader.builder.data)
}

/// The version follows a hash, which is a string before Spine 4 and eight bytes since.
fn header(bytes: &[u8]) -> Result<(Rc<str>, Input<'_>)> {
    let after_hash = |is_string: bool| {
        let mut input = Input { rest: bytes, names: None };
        if is_string { input.text().map(drop) } else { input.bytes(8).map(drop) }.ok()?;
        let text = input.text().ok()??;
        Version::parse(&text).is_some_and(|version| (version < V4_0) == is_string).then_some((text, input))
    };
    after_hash(false).or_else(|| after_hash(true)).ok_or_else(|| {
        let is_json = bytes.trim_ascii_start().starts_with(b"{");
        if is_json { "it is JSON, and not a binary export" } else { "it is not a binary export of Spine" }.into()
    })
}

impl Reader<'_> {
    fn read(&mut self) -> Result {
        let (input, version) = (&mut self.input, self.version);
        // Its bounds, and the scale at which its physics was tuned.
        input.bytes(4 * (2 + 2 * usize::from(version >= V3_8) + usize::from(version >= V4_2)))?;
        self.has_extras = input.flag()?;
        if self.has_extras {
            // The frame rate, and the folders of images and sounds.
            input.bytes(4)?;
            input.repeat(1 + usize::from(version >= V3_7), Input::text)?;
        }
        if version >= V3_8 {
            input.names = Some(input.list(|input| shared(&input.text()?.unwrap_or_default()))?);
        }
        self.each_named("bone", Self::bone)?;
        self.each_named("slot", Self::slot)?;
        self.each_named("constraint", |reader, _| reader.constraint(version < V4_2, Self::ik))?;
        self.each_named("constraint", |reader, _| reader.constraint(version < V4_2, Self::transform))?;
        self.each_named("constraint", |reader, _| reader.constraint(true, Self::path))?;
        if version >= V4_2 {
            self.each_named("constraint", |reader, _| reader.skip_physics())?;
        }
        self.skins()?;
        self.builder.link()?;
        self.each(Self::event)?;
        self.each_named("animation", Self::animation)
    }

    fn each(&mut self, mut read: impl FnMut(&mut Self) -> Result) -> Result {
        (0..self.input.index()?).try_for_each(|_| read(self))
    }

    fn each_named(&mut self, kind: &str, read: impl Fn(&mut Self, &str) -> Result) -> Result {
        self.each(|reader| {
            let name = reader.input.text()?.unwrap_or_default();
            within(kind, &name, || read(reader, &name))
        })
    }

    /// Skips so many bytes, if the file has what only the editor needs.
    fn skip_extras(&mut self, bytes: usize) -> Result {
        self.input.bytes(if self.has_extras { bytes } else { 0 }).map(drop)
    }

    /// Spine 4.2 took the names of skins and events out of the table again.
    fn title(&mut self) -> Result<Rc<str>> {
        Ok(if self.version >= V4_2 { self.input.text()? } else { self.input.name()? }.unwrap_or_default())
    }

    fn bone(&mut self, name: &str) -> Result {
        let input = &mut self.input;
        let parent = if self.builder.data.bones.is_empty() { None } else { Some(input.index()?) };
        let [rotation, x, y, scale_x, scale_y, shear_x, shear_y, length] = input.floats()?;
        let inherit = f32::from(input.one_of(&Inherit::ALL, "way to inherit")?.0 as u8);
        let needs_skin = self.version >= V3_8 && input.flag()?;
        self.skip_extras(4)?;
        if self.has_extras && self.version >= V4_2 {
            // Its icon, and whether the editor shows it.
            self.input.text()?;
            self.input.flag()?;
        }
        let values = [rotation, x, y, scale_x, scale_y, shear_x, shear_y, inherit, 0.0, 0.0];
        self.builder.add_bone(Bone { name: name.into(), parent, length, needs_skin }, values)
    }

    fn slot(&mut self, name: &str) -> Result {
        let input = &mut self.input;
        let (bone, color) = (input.index()?, input.color()?);
        let dark = if self.version >= V3_6 { input.array()? } else { [0xff; 4] };
        let dark =
            if dark == [0xff; 4] { Vec3::ZERO } else { Vec3::from([dark[1], dark[2], dark[3]].map(f32::from)) / 255.0 };
        let (attachment, blend) = (input.name()?, input.one_of(&BlendMode::ALL, "blend mode")?.0);
        self.skip_extras((self.version >= V4_2).into())?;
        self.builder.add_slot(name, bone, (color, dark), attachment, blend)
    }

    fn constraint(&mut self, has_skin_byte: bool, details: fn(&mut Self) -> Result<Details>) -> Result {
        let order = self.input.index()?;
        let needs_skin = self.version >= V3_8 && has_skin_byte && self.input.flag()?;
        let (bones, target) = (self.input.list(Input::index)?, self.input.index()?);
        let (kind, values, is_flagged) = details(self)?;
        let needs_skin = needs_skin || is_flagged;
        self.builder.add_constraint(Constraint { order, needs_skin, bones, target, values: 0, kind }, &values)
    }

    fn ik(&mut self) -> Result<Details> {
        let input = &mut self.input;
        if self.version >= V4_2 {
            let flags = input.flags()?;
            let mix = input.float_if(flags.has(5) && flags.has(6), flags.has(5).into())?;
            let (softness, bend) = (input.float_if(flags.has(7), 0.0)?, if flags.has(1) { 1.0 } else { -1.0 });
            let values = vec![mix, softness, bend, flags.has(2).into(), flags.has(3).into()];
            return Ok((ConstraintKind::Ik { scales_uniformly: flags.has(4) }, values, flags.has(0)));
        }
        let mut values = vec![input.float()?, input.float_if(self.version >= V3_8, 0.0)?];
        values.extend(self.ik_switches()?);
        Ok((ConstraintKind::Ik { scales_uniformly: self.version >= V3_7 && self.input.flag()? }, values, false))
    }

    /// The bend direction, compress and stretch.
    fn ik_switches(&mut self) -> Result<[f32; 3]> {
        let bend = self.input.byte()?.cast_signed();
        let [compress, stretch] = if self.version >= V3_7 { self.input.array()? } else { [0; 2] };
        Ok([bend.into(), compress.into(), stretch.into()])
    }

    fn transform(&mut self) -> Result<Details> {
        let input = &mut self.input;
        if self.version >= V4_2 {
            // Six offsets and six mixes. The flags of the last seven come after the first five.
            let (first, mut numbers) = (input.flags()?, [0.0; 12]);
            for (bit, number) in (3..).zip(&mut numbers[..5]) {
                *number = input.float_if(first.has(bit), 0.0)?;
            }
            let second = input.flags()?;
            for (bit, number) in (0..).zip(&mut numbers[5..]) {
                *number = input.float_if(second.has(bit), 0.0)?;
            }
            let offsets = std::array::from_fn(|index| numbers[index]);
            let how = Following { offsets, is_local: first.has(1), is_relative: first.has(2) };
            return Ok((ConstraintKind::Transform(how), numbers[6..].into(), first.has(0)));
        }
        let [is_local, is_relative] = if self.version >= V3_6 { [input.flag()?, input.flag()?] } else { [false; 2] };
        let how = Following { offsets: input.floats()?, is_local, is_relative };
        Ok((ConstraintKind::Transform(how), self.transform_mixes()?, false))
    }

    fn transform_mixes(&mut self) -> Result<Vec<f32>> {
        let mut mixes = self.path_mixes()?;
        let scale = self.input.float()?;
        mixes.extend([scale, self.input.float_if(self.version >= V4_0, scale)?, self.input.float()?]);
        Ok(mixes)
    }

    /// Before Spine 4, X and Y share one.
    fn path_mixes(&mut self) -> Result<Vec<f32>> {
        let [rotation, x] = self.input.floats()?;
        Ok(vec![rotation, x, self.input.float_if(self.version >= V4_0, x)?])
    }

    fn path(&mut self) -> Result<Details> {
        let input = &mut self.input;
        let ([position, spacing, turning], is_turned) = match self.version >= V4_2 {
            true => input.flags().map(|flags| ([flags.0 & 1, flags.0 >> 1 & 3, flags.0 >> 3 & 3], flags.has(7)))?,
            false => (input.array()?, true),
        };
        let modes = PathModes {
            position_is_share: position == 1,
            spacing: Spacing::ALL.get(usize::from(spacing)).ok_or("there is no such spacing mode")?.0,
            turning: Turning::ALL.get(usize::from(turning)).ok_or("there is no such rotate mode")?.0,
            rotation: input.float_if(is_turned, 0.0)?,
        };
        let mut values = input.floats::<2>()?.to_vec();
        values.extend(self.path_mixes()?);
        Ok((ConstraintKind::Path(modes), values, false))
    }

    fn skip_physics(&mut self) -> Result {
        self.builder.data.has_physics = true;
        let input = &mut self.input;
        input.repeat(2, Input::index)?;
        // A number for each flag but the first, a step rate, and five numbers that are always there.
        let optional = (input.flags()?.0 >> 1).count_ones() as usize;
        input.bytes(4 * optional + 1 + 4 * 5)?;
        let has_mix = input.flags()?.has(7);
        input.float_if(has_mix, 1.0).map(drop)
    }

    fn skins(&mut self) -> Result {
        // The default skin has no name, and does not count if it is empty.
        let slots = self.input.index()?;
        if slots > 0 {
            self.builder.add_skin("default", Vec::new(), Vec::new())?;
            within("skin", "default", || (0..slots).try_for_each(|_| self.slot_attachments()))?;
        }
        self.each(|reader| {
            let name = reader.title()?;
            within("skin", &name, || reader.skin(&name))
        })
    }

    fn skin(&mut self, name: &str) -> Result {
        let (mut bones, mut constraints) = (Vec::new(), Vec::new());
        self.skip_extras(if self.version >= V4_2 { 4 } else { 0 })?;
        if self.version >= V3_8 {
            bones = self.input.list(Input::index)?;
            for known in &self.builder.constraints {
                constraints.extend(self.input.list(|input| input.one_of(known, "constraint"))?);
            }
        }
        if self.version >= V4_2 {
            self.input.list(Input::index)?;
        }
        self.builder.add_skin(name, bones, constraints)?;
        self.each(Self::slot_attachments)
    }

    fn event(&mut self) -> Result {
        let (name, input) = (self.title()?, &mut self.input);
        let event =
            Event { name, int: input.signed()?, float: input.float()?, string: input.text()?.unwrap_or_default() };
        let has_sound = self.version >= V3_7 && input.text()?.is_some();
        input.bytes(if has_sound { 8 } else { 0 })?;
        self.events.push((event, has_sound));
        Ok(())
    }
}

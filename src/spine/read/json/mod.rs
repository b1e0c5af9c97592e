//! The setup of a JSON export.

mod animation;
mod fields;

use std::rc::Rc;

use glam::{Vec2, Vec4, vec2};

use self::fields::{Fields, Names, whole};
use super::build::{Builder, Link, SkinName, region, shared};
use super::within;
use crate::data::{Constraint, ConstraintKind, Following, Inherit, Path, PathModes, Sequence, Spacing, Turning};
use crate::version::{V2_1, V4_0};
use crate::{BlendMode, Bone, Event, Image, Mesh, Result, Shape, SkeletonData, Version, Vertices};

/// As the builder lists them.
const CONSTRAINTS: [&str; 3] = ["ik", "transform", "path"];

struct Reader<'a> {
    builder: Builder,
    version: Version,
    bones: Names<'a>,
    slots: Names<'a>,
    /// Where their numbers start.
    constraints: [Names<'a>; 3],
    events: Names<'a, Event>,
}

pub fn read(bytes: &[u8]) -> Result<SkeletonData> {
    // Names may be in any encoding, and the engine stops reading where the value ends.
    let text = String::from_utf8_lossy(bytes);
    let first = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter().next();
    let root = first.ok_or("the file is empty")?.map_err(|error| format!("it is not JSON: {error}"))?;
    let root = Fields(&root);
    // The oldest exports do not say which version they are.
    let version = root.get("skeleton").text("spine")?.map_or(Ok(V2_1), |text| Version::of_export(text, false))?;
    if !root.has("bones") {
        return Err("it has no `bones`, so it is not a Spine skeleton".into());
    }
    let mut reader = Reader {
        builder: Builder::new(version),
        version,
        bones: Names::new("bone"),
        slots: Names::new("slot"),
        constraints: ["IK constraint", "transform constraint", "path constraint"].map(Names::new),
        events: Names::new("event"),
    };
    reader.read(root)?;
    Ok(reader.builder.data)
}

fn each_named<'a>(list: Fields<'a>, kind: &str, mut read: impl FnMut(&'a str, Fields<'a>) -> Result) -> Result {
    list.items().map_err(|cause| format!("{kind}s: {cause}"))?.try_for_each(|item| {
        let name = item.name("name").map_err(|cause| format!("a {kind}: {cause}"))?;
        within(kind, name, || read(name, item))
    })
}

fn each_entry<'a>(object: Fields<'a>, kind: &str, mut read: impl FnMut(&'a str, Fields<'a>) -> Result) -> Result {
    let mut entries = object.entries().map_err(|cause| format!("{kind}s: {cause}"))?;
    entries.try_for_each(|(name, value)| within(kind, name, || read(name, value)))
}

impl<'a> Reader<'a> {
    fn read(&mut self, root: Fields<'a>) -> Result {
        each_named(root.get("bones"), "bone", |name, bone| self.bone(name, bone))?;
        each_named(root.get("slots"), "slot", |name, slot| self.slot(name, slot))?;
        // The betas of Spine 4.2 list a slot with its folder, and then name it without.
        for (slot, fields) in root.get("slots").items()?.enumerate() {
            fields.name("name")?.rsplit_once('/').into_iter().for_each(|(_, name)| self.slots.add(name, slot));
        }
        for (list, key) in CONSTRAINTS.into_iter().enumerate() {
            each_named(root.get(key), "constraint", |name, constraint| self.constraint(list, name, constraint))?;
        }
        self.builder.data.has_physics = root.get("physics").items()?.next().is_some();
        match root.get("skins") {
            skins if skins.0.is_array() => {
                each_named(skins, "skin", |name, it| self.skin(name, it, it.get("attachments")))?
            }
            skins => each_entry(skins, "skin", |name, slots| self.skin(name, Fields(&serde_json::Value::Null), slots))?,
        }
        self.builder.link()?;
        each_entry(root.get("events"), "event", |name, event| {
            let plain = Event { name: shared(name)?, int: 0, float: 0.0, string: Rc::default() };
            event_values(event, plain).map(|event| self.events.add(name, event))
        })?;
        each_entry(root.get("animations"), "animation", |name, animation| self.animation(name, animation))
    }

    fn bone(&mut self, name: &'a str, bone: Fields) -> Result {
        let parent = bone.text("parent")?.map(|parent| self.bones.find(parent)).transpose()?;
        let inherit = match (bone.flag("inheritRotation", true)?, bone.flag("inheritScale", true)?) {
            (true, true) => bone.one_of(bone.spelling(&["transform", "inherit"]), Inherit::ALL)?,
            (true, false) => Inherit::RotationAndReflection,
            (false, true) => Inherit::Scale,
            (false, false) => Inherit::Nothing,
        };
        let values = [
            bone.number("rotation", 0.0)?,
            bone.number("x", 0.0)?,
            bone.number("y", 0.0)?,
            bone.number("scaleX", 1.0)?,
            bone.number("scaleY", 1.0)?,
            bone.number("shearX", 0.0)?,
            bone.number("shearY", 0.0)?,
            f32::from(inherit as u8),
            bone.flag("flipX", false)?.into(),
            bone.flag("flipY", false)?.into(),
        ];
        self.bones.add(name, self.builder.data.bones.len());
        let (length, needs_skin) = (bone.number("length", 0.0)?, bone.flag("skin", false)?);
        self.builder.add_bone(Bone { name: name.into(), parent, length, needs_skin }, values)
    }

    fn slot(&mut self, name: &'a str, slot: Fields) -> Result {
        let blend =
            if slot.flag("additive", false)? { BlendMode::Additive } else { slot.one_of("blend", BlendMode::ALL)? };
        let colors = (slot.color("color", Vec4::ONE)?, slot.color("dark", Vec4::ZERO)?.truncate());
        self.slots.add(name, self.builder.data.slots.len());
        let attachment = slot.text("attachment")?.map(shared).transpose()?;
        self.builder.add_slot(name, self.bones.find(slot.name("bone")?)?, colors, attachment, blend)
    }

    fn constraint(&mut self, list: usize, name: &'a str, fields: Fields) -> Result {
        let (kind, values) = match CONSTRAINTS[list] {
            "ik" => {
                (ConstraintKind::Ik { scales_uniformly: fields.flag("uniform", false)? }, ik_values(fields)?.to_vec())
            }
            "transform" => {
                let mut offsets = [0.0; 6];
                for (offset, key) in offsets.iter_mut().zip(["rotation", "x", "y", "scaleX", "scaleY", "shearY"]) {
                    *offset = fields.number(key, 0.0)?;
                }
                let (is_local, is_relative) = (fields.flag("local", false)?, fields.flag("relative", false)?);
                (ConstraintKind::Transform(Following { offsets, is_local, is_relative }), self.mixes(fields)?.to_vec())
            }
            _ => {
                let modes = PathModes {
                    position_is_share: fields.choice("positionMode", ["percent", "fixed"])? == 0,
                    spacing: fields.one_of("spacingMode", Spacing::ALL)?,
                    turning: fields.one_of("rotateMode", Turning::ALL)?,
                    rotation: fields.number("rotation", 0.0)?,
                };
                let [rotation, x, y, ..] = self.mixes(fields)?;
                (
                    ConstraintKind::Path(modes),
                    vec![fields.number("position", 0.0)?, fields.number("spacing", 0.0)?, rotation, x, y],
                )
            }
        };
        let targets = if matches!(kind, ConstraintKind::Path(_)) { &self.slots } else { &self.bones };
        let (target, bones) = (targets.find(fields.name("target")?)?, self.bones.find_all(fields.get("bones"))?);
        self.constraints[list].add(name, self.builder.data.setup.len());
        let (order, needs_skin) = (fields.count("order", 0)?, fields.flag("skin", false)?);
        self.builder.add_constraint(Constraint { order, needs_skin, bones, target, values: 0, kind }, &values)
    }

    /// Of rotation, x, y, scale x and y, and shear.
    fn mixes(&self, fields: Fields) -> Result<[f32; 6]> {
        let mix = |key| fields.number(key, 1.0);
        if self.version < V4_0 {
            let (position, scale) = (mix("translateMix")?, mix("scaleMix")?);
            return Ok([mix("rotateMix")?, position, position, scale, scale, mix("shearMix")?]);
        }
        let (x, scale_x) = (mix("mixX")?, mix("mixScaleX")?);
        Ok([
            mix("mixRotate")?,
            x,
            fields.number("mixY", x)?,
            scale_x,
            fields.number("mixScaleY", scale_x)?,
            mix("mixShearY")?,
        ])
    }

    fn skin(&mut self, name: &str, skin: Fields, slots: Fields) -> Result {
        let mut constraints = Vec::new();
        for (names, key) in self.constraints.iter().zip(CONSTRAINTS) {
            constraints.extend(names.find_all(skin.get(key))?);
        }
        self.builder.add_skin(name, self.bones.find_all(skin.get("bones"))?, constraints)?;
        each_entry(slots, "slot", |slot, attachments| {
            let slot = self.slots.find(slot)?;
            each_entry(attachments, "attachment", |key, fields| {
                let (shape, link) = self.shape(key, fields)?;
                self.builder.add_attachment(slot, shared(key)?, shape, link)
            })
        })
    }

    fn shape(&self, key: &str, fields: Fields) -> Result<(Shape, Option<Link>)> {
        let image = || image(key, fields);
        let outline = || vertices(fields, fields.count("vertexCount", 0)?, false);
        let shape = match fields.text("type")?.unwrap_or("region").to_lowercase().as_str() {
            "region" => {
                let (position, scale) = (fields.pair(["x", "y"], 0.0)?, fields.pair(["scaleX", "scaleY"], 1.0)?);
                region(
                    image()?,
                    fields.number("rotation", 0.0)?,
                    [position, scale, fields.pair(["width", "height"], 32.0)?],
                )
            }
            "mesh" | "linkedmesh" if fields.has("parent") => {
                let link = Link {
                    skin: fields.text("skin")?.map(|skin| SkinName::Text(skin.into())),
                    parent: fields.name("parent")?.into(),
                    follows_keys: fields.flag(fields.spelling(&["deform", "timelines"]), true)?,
                };
                return Ok((Shape::Mesh(image()?, Rc::default()), Some(link)));
            }
            kind @ ("mesh" | "skinnedmesh") => {
                let uvs = points(&fields.numbers("uvs")?);
                let corners = fields.numbers("triangles")?.into_iter().map(|corner| whole(corner)?.try_into().ok());
                let triangles =
                    corners.collect::<Option<_>>().ok_or("`triangles` should be the numbers of vertices")?;
                let vertices = vertices(fields, uvs.len(), kind == "skinnedmesh")?;
                Shape::Mesh(image()?, Rc::new(Mesh { vertices, uvs, triangles }))
            }
            "clipping" => Shape::Clip {
                outline: outline()?,
                end: fields.text("end")?.map(|end| self.slots.find(end)).transpose()?,
            },
            "path" => {
                let lengths =
                    Some(fields.numbers("lengths")?).filter(|_| fields.flag("constantSpeed", true) == Ok(false));
                Shape::Path(Path { vertices: outline()?, is_closed: fields.flag("closed", false)?, lengths })
            }
            "boundingbox" | "point" => Shape::Marker,
            other => return Err(format!("there is no type of attachment \"{other:.40}\"")),
        };
        Ok((shape, None))
    }
}

fn ik_values(fields: Fields) -> Result<[f32; 5]> {
    let bend = if fields.flag("bendPositive", true)? { 1.0 } else { -1.0 };
    let (compress, stretch) = (fields.flag("compress", false)?, fields.flag("stretch", false)?);
    Ok([fields.number("mix", 1.0)?, fields.number("softness", 0.0)?, bend, compress.into(), stretch.into()])
}

fn event_values(fields: Fields, default: Event) -> Result<Event> {
    let (int, float) = (fields.integer("int", default.int)?, fields.number("float", default.float)?);
    Ok(Event { int, float, string: fields.text("string")?.map_or(default.string, Rc::from), name: default.name })
}

fn image(key: &str, fields: Fields) -> Result<Image> {
    let sequence = |fields: Fields| -> Result<_> {
        Ok(Sequence {
            count: fields.count("count", 0)?,
            first_number: fields.count("start", 1)?,
            digits: fields.count("digits", 0)?,
            setup_frame: fields.count("setup", 0)?,
        })
    };
    Ok(Image {
        path: shared(fields.text("path")?.or(fields.text("name")?).unwrap_or(key))?,
        color: fields.color("color", Vec4::ONE)?,
        sequence: fields.has("sequence").then(|| sequence(fields.get("sequence"))).transpose()?,
    })
}

fn points(numbers: &[f32]) -> Vec<Vec2> {
    numbers.as_chunks().0.iter().copied().map(Vec2::from_array).collect()
}

/// More than two numbers for each vertex means weights: their number, then a bone, x, y and weight for each.
fn vertices(fields: Fields, count: usize, is_weighted: bool) -> Result<Vertices> {
    let numbers = fields.numbers("vertices")?;
    if numbers.len() == 2 * count && !is_weighted {
        return Ok(Vertices { offsets: points(&numbers), ..Vertices::default() });
    }
    let (mut vertices, mut rest) = (Vertices::default(), numbers.as_slice());
    let misfit = || format!("`vertices` is neither {count} points nor their weights");
    while let [bones, after @ ..] = rest {
        let (weights, after) = whole(*bones).and_then(|bones| after.split_at_checked(4 * bones)).ok_or_else(misfit)?;
        for &[bone, x, y, weight] in weights.as_chunks().0 {
            vertices.offsets.push(vec2(x, y));
            vertices.weights.push((whole(bone).ok_or_else(misfit)?, weight));
        }
        vertices.ends.push(vertices.weights.len() as u32);
        rest = after;
    }
    if vertices.count() == count { Ok(vertices) } else { Err(misfit()) }
}

//! Adds one run to a survey.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use batchlab_assets::TextureId;
use batchlab_base::source::StackId;
use batchlab_batch::{Blend, Draw, Frame, Op, Program};
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{NodeId, World};
use batchlab_session::Session;
use rustc_hash::FxHashMap;

use super::classify::{ADD, Classifier, note_surroundings, obstacle};
use super::skeletons::classify_skeleton;
use super::{BlendPair, Conversion, Maker, Survey, places};
use crate::art::Art;
use crate::game::Place;

/// Two neighbouring draws, as indices into `Watcher::met`.
type Link = (usize, usize, BlendPair);

/// It looks at every draw of a long play, so it interns each pair of maker and art as an index into `met`.
pub struct Watcher<'a> {
    survey: &'a mut Survey,
    met: Vec<(Maker, Art)>,
    numbers: FxHashMap<(Conversion, &'static str, StackId, Art), usize>,
    sprites: FxHashMap<(StackId, TextureId, Blend), Option<usize>>,
    classifier: Classifier,
    /// The breaks of the frame that was last read, and the revision of its batches.
    breaks: (Vec<Link>, u64),
    links: FxHashMap<Link, f32>,
    batched: BTreeSet<(usize, usize)>,
    counted: BTreeSet<usize>,
}

impl<'a> Watcher<'a> {
    pub fn new(survey: &'a mut Survey) -> Self {
        let (met, numbers, sprites, classifier) = Default::default();
        let (breaks, links, batched, counted) = Default::default();
        Self { survey, met, numbers, sprites, classifier, breaks, links, batched, counted }
    }

    /// Reads the frame that was last drawn. With a weight of 0, its art is recorded but its breaks are not.
    pub fn read_frame(&mut self, session: &mut Session, weight: f32) {
        let frame = session.share_frame();
        if self.breaks.1 != frame.layout_revision {
            self.breaks = (self.find_breaks(&mut session.world, &frame, weight > 0.0), frame.layout_revision);
        }
        for &pair in self.breaks.0.iter().filter(|_| weight > 0.0) {
            *self.links.entry(pair).or_default() += weight;
        }
    }

    /// Records every node, including hidden ones and rows that are scrolled out of view.
    pub fn read_tree(&mut self, world: &mut World) {
        for id in Vec::from_iter(world.tree.ids().filter(|&id| world.tree[id].references() > 0)) {
            self.meet(world, id, None);
        }
    }

    pub fn finish(mut self, world: &mut World) {
        for texture in Vec::from_iter(world.cache.textures().map(|(_, texture)| texture.clone())) {
            self.classifier.art_of(world, &mut self.survey.art, &texture);
        }
        let Self { survey, met, .. } = self;
        for (art, texture) in self.classifier.textures() {
            let usage = survey.art.entry(art.clone()).or_default();
            usage.obstacle = usage.obstacle.or_else(|| obstacle(texture).filter(|_| *art != Art::Blank));
            usage.texture.get_or_insert_with(|| texture.clone());
            if let Some(place) = texture.loaded_by.get().and_then(|load| load.line.as_ref()).map(Place::from) {
                usage.loaded_by.insert(place.clone());
                let made = survey
                    .makers
                    .entry(Maker { conversion: Conversion::Picture, class: "", stack: vec![place] })
                    .or_default();
                made.art.insert(art.clone());
                made.counts |= self.counted.iter().any(|&number| met[number].1 == *art);
            }
        }
        for (number, (maker, art)) in met.iter().enumerate() {
            let made = survey.makers.entry(maker.clone()).or_default();
            made.art.insert(art.clone());
            made.counts |= self.counted.contains(&number);
        }
        // Sums of floats depend on their order.
        for ((one, next, pair), weight) in BTreeMap::from_iter(self.links) {
            let (one, next) = (&met[one].1, &met[next].1);
            *survey.links_by_blend.entry((one.clone(), next.clone(), pair)).or_default() += weight;
        }
        survey.batched.extend(self.batched.iter().map(|&(one, next)| (met[one].0.clone(), met[next].0.clone())));
        survey.files_read.extend(world.files.consulted().map(Path::to_owned));
    }

    /// The neighbours in different batches that one sheet would join.
    fn find_breaks(&mut self, world: &mut World, frame: &Frame, counts: bool) -> Vec<Link> {
        let (mut breaks, mut previous) = (Vec::new(), None);
        let mut starts = frame.batches.iter().map(|batch| batch.members.start as usize).peekable();
        for (place, command) in frame.order.iter().map(|&index| &frame.list.commands[index as usize]).enumerate() {
            let starts_batch = starts.next_if_eq(&place).is_some();
            let Op::Draw(draw) = &command.op else {
                previous = None;
                continue;
            };
            let met = self.meet(world, world.tree.id_of(command.owner), Some((frame, draw)));
            self.counted.extend(met.filter(|_| counts));
            let current = met.filter(|&number| self.met[number].0.conversion != Conversion::Scissor).map(|number| {
                let (conversion, Draw { material, .. }) = (self.met[number].0.conversion, draw);
                let is_premultiplied = || frame.list.textures.get(&material.texture).is_some_and(|it| it.premultiplied);
                let is_usual =
                    conversion != Conversion::Picture || material.blend == Blend::STRAIGHT && !is_premultiplied();
                (
                    number,
                    if is_usual { Blend::PREMULTIPLIED } else { material.blend },
                    material.program == Program::Gray,
                )
            });
            let can_match = |one: (usize, Blend, bool), other: (usize, Blend, bool)| {
                let is_picture = matches!(
                    &self.met[one.0],
                    (Maker { conversion: Conversion::Picture | Conversion::Bar, .. }, Art::Picture(_))
                );
                is_picture && (one.1, other.1) == (Blend::PREMULTIPLIED, Blend::STRAIGHT) && one.2 == other.2
            };
            match std::mem::replace(&mut previous, current).zip(current) {
                Some((one, next)) if starts_batch && (one.1, one.2) == (next.1, next.2) => breaks.push((
                    one.0,
                    next.0,
                    if one.1 == Blend::PREMULTIPLIED { BlendPair::Usual } else { BlendPair::Unusual },
                )),
                Some((one, next)) if can_match(one, next) => breaks.push((one.0, next.0, BlendPair::IfStraight)),
                Some((one, next)) if can_match(next, one) => breaks.push((next.0, one.0, BlendPair::IfStraight)),
                Some((one, next)) if !starts_batch && one.0 != next.0 => _ = self.batched.insert((one.0, next.0)),
                _ => {}
            }
        }
        breaks
    }

    fn meet(&mut self, world: &mut World, id: NodeId, drawn: Option<(&Frame, &Draw)>) -> Option<usize> {
        // A widget's parts may be made later, by other lines.
        let made = world.tree.whole(id);
        let stack = world.stack_of(made);
        let key = world.tree[id].part::<Sprite>().map(|sprite| (stack, sprite.texture().id, sprite.blend));
        if let Some(&known) = key.and_then(|key| self.sprites.get(&key)) {
            return known;
        }
        let skeleton = classify_skeleton(&world.tree[id], &mut self.survey.art);
        let found = skeleton.or_else(|| self.classifier.classify(world, &mut self.survey.art, id, drawn));
        let number = found.map(|(conversion, art)| {
            let class = world.tree[made].class.name;
            let number = *self.numbers.entry((conversion, class, stack, art.clone())).or_insert_with(|| {
                self.met.push((Maker { conversion, class, stack: places(world, stack) }, art));
                self.met.len() - 1
            });
            if matches!(conversion, Conversion::Scissor | Conversion::Additive) {
                note_surroundings(world, id, self.survey.makers.entry(self.met[number].0.clone()).or_default());
            }
            number
        });
        self.sprites.extend(key.filter(|key| key.2 != ADD).map(|key| (key, number)));
        number
    }
}

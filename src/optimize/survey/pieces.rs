//! Takes one frame apart into the pieces that can change places, and finds which of them overlap.
//!
//! A piece is a node's own draws, or a whole clip. What a clip cuts is a region of its own, with pieces in it.

use std::mem::discriminant;
use std::ops::Range;

use batchlab_base::geometry::Rect;
use batchlab_batch::{BatchKey, BatchKeys, Command, Draw, Frame, Geometry, Op, Owner, StateChange};
use batchlab_report::compare::{Coverage, OverlapMap, digest};
use batchlab_snapshot::Snapshot;

pub struct Piece {
    pub node: Owner,
    /// The clip that cuts it.
    pub clip: Option<Owner>,
    pub batch_keys: BatchKeys,
    pub kind: PieceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Plain,
    Clip,
    /// It changes state in a way that no other piece may cross, as a RenderTexture does.
    Barrier,
}

#[derive(Default)]
pub struct Pieces {
    /// Those of one region are in draw order.
    pub all: Vec<Piece>,
    /// Places in `all`: the first is drawn directly under the second.
    pub overlaps: Vec<(u32, u32)>,
    /// Frames with the same fingerprint make the same draws, and in the same order on every pixel.
    pub fingerprint: u64,
    revision: u64,
    coverage: Coverage,
    spare_maps: Vec<OverlapMap>,
}

impl Pieces {
    /// False if the frame is the one that was read last.
    pub fn read(&mut self, snapshot: &Snapshot) -> bool {
        let frame = &*snapshot.frame;
        if std::mem::replace(&mut self.revision, frame.revision) == frame.revision {
            return false;
        }
        self.all.clear();
        self.overlaps.clear();
        self.coverage.size = frame.list.size;
        let drawn = Reader { frame, snapshot, pieces: self }.region(0..frame.order.len(), None, false);
        self.fingerprint = digest((drawn, frame.list.alpha_threshold.to_bits()));
        true
    }
}

struct Reader<'a> {
    frame: &'a Frame,
    snapshot: &'a Snapshot,
    pieces: &'a mut Pieces,
}

/// What has been read of one piece.
struct Reading {
    end: usize,
    batch_keys: BatchKeys,
    kind: PieceKind,
    content: u64,
}

impl<'a> Reader<'a> {
    /// Gives the region's fingerprint. A clip's region leaves its spans in the coverage.
    fn region(&mut self, places: Range<usize>, clip: Option<Owner>, scissored: bool) -> u64 {
        let (mut map, mut place) = (self.pieces.spare_maps.pop().unwrap_or_default(), places.start);
        while place < places.end {
            let (first, start) = (self.command(place), self.pieces.coverage.spans.len());
            let Reading { end, batch_keys, kind, content } = match first.op {
                Op::Draw(_) => self.draws(place..places.end),
                Op::OpenGroup => self.group(place..places.end, scissored),
                _ => self.scissor(place..places.end, scissored),
            };
            // The end of a ClippingRectangleNode also ends the scissor around it.
            let ends_scissor = |place| self.command(place).op == Op::State(StateChange::Scissor(None));
            if kind == PieceKind::Barrier || (scissored && (place..end).any(ends_scissor)) {
                self.pieces.coverage.add_screen();
            }
            let Pieces { all, overlaps, coverage, .. } = &mut *self.pieces;
            map.add(all.len() as u32, content, &coverage.spans[start..], overlaps);
            all.push(Piece { node: first.owner, clip, batch_keys, kind });
            if clip.is_none() {
                coverage.spans.clear();
            }
            place = end;
        }
        let fingerprint = map.fingerprint;
        map.clear();
        self.pieces.spare_maps.push(map);
        fingerprint
    }

    fn draws(&mut self, rest: Range<usize>) -> Reading {
        let owner = self.command(rest.start).owner;
        let is_other = |&place: &usize| self.command(place).owner != owner || self.command(place).draw().is_none();
        let own = rest.start..rest.clone().find(is_other).unwrap_or(rest.end);
        self.cover(own.clone());
        Reading {
            end: own.end,
            batch_keys: self.batch_keys(own.clone()),
            kind: PieceKind::Plain,
            content: self.content(own),
        }
    }

    /// What global Z has taken out of a stencil clip is drawn before or after its commands, but within its group.
    fn group(&mut self, rest: Range<usize>, scissored: bool) -> Reading {
        let owner = self.command(rest.start).owner;
        let close = self.on_level(rest.start + 1..rest.end).find(|&place| self.command(place).op == Op::CloseGroup);
        // Where a batch can go on past the group's end, that end is listed before the batch.
        let (order, close) = (&self.frame.order, close.unwrap_or(rest.end - 1));
        let is_outside = |&place: &usize| !(order[rest.start]..order[close]).contains(&order[place]);
        let whole = rest.start..(close + 1..rest.end).find(is_outside).unwrap_or(rest.end);
        let marks: Vec<_> = self.changes_by(owner, whole.start + 1..whole.end).collect();
        let [
            (push, StateChange::PushStencil { inverted }),
            (write, StateChange::WriteStencil),
            (test, StateChange::TestStencil),
            (pop, StateChange::PopStencil),
        ] = marks[..]
        else {
            return self.barrier(whole);
        };
        let start = self.pieces.coverage.spans.len();
        let inside = self.region(test + 1..pop, Some(owner), scissored);
        if let Some(shape) = self.bounds(write + 1..test).filter(|_| !inverted) {
            self.pieces.coverage.clip(start, shape);
        }
        self.cover(whole.start..push);
        self.cover(pop..whole.end);
        let content = digest((self.content(whole.start..test + 1), inside, self.content(pop..whole.end)));
        Reading { end: whole.end, batch_keys: self.sealed(push..test + 1), kind: PieceKind::Clip, content }
    }

    fn scissor(&mut self, rest: Range<usize>, scissored: bool) -> Reading {
        let (first, start) = (self.command(rest.start), self.pieces.coverage.spans.len());
        let Some((last, _)) = self.changes_by(first.owner, rest.start + 1..rest.end).next() else {
            return self.barrier(rest.start..rest.start + 1);
        };
        let area = match first.op {
            Op::State(StateChange::Scissor(Some(area)) | StateChange::PushScissor { area, .. }) => Some(area),
            Op::State(StateChange::IdleScissor) => None,
            _ => return self.barrier(rest.start..last + 1),
        };
        let inside = self.region(rest.start + 1..last, Some(first.owner), scissored || area.is_some());
        let replaces = |place| {
            let op = self.command(place).op;
            matches!(op, Op::State(StateChange::Scissor(_) | StateChange::PushScissor { within: false, .. }))
        };
        if let Some(area) = area.filter(|_| !(rest.start + 1..last).any(replaces)) {
            self.pieces.coverage.clip(start, area);
        }
        let content = digest((self.content(rest.start..rest.start + 1), inside));
        Reading { end: last + 1, batch_keys: [BatchKey::Flush].into_iter().collect(), kind: PieceKind::Clip, content }
    }

    fn barrier(&self, places: Range<usize>) -> Reading {
        let (batch_keys, content) = (self.sealed(places.clone()), self.content(places.clone()));
        Reading { end: places.end, batch_keys, kind: PieceKind::Barrier, content }
    }

    fn command(&self, place: usize) -> &'a Command {
        &self.frame.list.commands[self.frame.order[place] as usize]
    }

    /// The places that are not inside a group that opens among them.
    fn on_level(&self, places: Range<usize>) -> impl Iterator<Item = usize> {
        let mut depth = 0;
        places.filter(move |&place| {
            let outer = depth;
            match self.command(place).op {
                Op::OpenGroup => depth += 1,
                Op::CloseGroup => depth -= 1,
                _ => {}
            }
            outer == 0
        })
    }

    fn changes_by(&self, owner: Owner, places: Range<usize>) -> impl Iterator<Item = (usize, StateChange)> {
        self.on_level(places).filter_map(move |place| match *self.command(place) {
            Command { op: Op::State(change), owner: own, .. } if own == owner => Some((place, change)),
            _ => None,
        })
    }

    fn cover(&mut self, places: Range<usize>) {
        for place in places {
            if let Some(draw) = self.command(place).draw() {
                self.pieces.coverage.add_draw(draw, self.snapshot);
            }
        }
    }

    /// Of a stencil's shape, unless it is more than plain areas.
    fn bounds(&self, places: Range<usize>) -> Option<Rect> {
        let is_area = |draw: &&Draw| draw.geometry.is_area();
        let draws: Option<Vec<_>> = places.map(|place| self.command(place).draw().filter(is_area)).collect();
        Some(Rect::around(draws?.iter().flat_map(|draw| self.frame.list.bounds_of(draw.geometry).corners())))
    }

    fn batch_keys(&self, places: Range<usize>) -> BatchKeys {
        let (rules, mut batch_keys) = (self.frame.options.engine.profile(), BatchKeys::new());
        BatchKey::append(&mut batch_keys, places.map(|place| BatchKey::of(self.command(place), rules)));
        batch_keys
    }

    /// Keys that join nothing outside themselves.
    fn sealed(&self, places: Range<usize>) -> BatchKeys {
        [BatchKey::Flush]
            .into_iter()
            .chain(std::iter::repeat_n(BatchKey::Alone, BatchKey::draw_calls(self.batch_keys(places))))
            .collect()
    }

    /// Sums up commands in a way that is the same in another run of the scene.
    fn content(&self, places: Range<usize>) -> u64 {
        let list = &self.frame.list;
        places.fold(0, |before, place| match self.command(place).op {
            Op::Draw(Draw { material, geometry, .. }) => {
                let shape: &[u8] = match geometry {
                    Geometry::Quads(span) => bytemuck::cast_slice(&list.quads[span.range()]),
                    other => bytemuck::cast_slice(&list.vertices[list.vertex_span(other).range()]),
                };
                let indices = if let Geometry::Mesh(id) = geometry { list.indices_of(id) } else { &[] };
                let texture = list.textures.get(&material.texture).map(|texture| &texture.name);
                digest((before, shape, indices, texture, material.blend, discriminant(&material.program)))
            }
            change => digest((before, format!("{change:?}"))),
        })
    }
}

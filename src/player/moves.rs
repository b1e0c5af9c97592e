//! What a player could do now.

use batchlab_base::geometry::{Rect, Vec2, vec2};
use batchlab_scene::events::Topic;
use batchlab_scene::{NodeId, World};
use batchlab_widgets::edit_box::EDIT_BOX;
use batchlab_widgets::extension_scroll::EXTENSION_SCROLL;
use batchlab_widgets::menu::MENU;
use batchlab_widgets::menu_item::MenuItem;
use batchlab_widgets::scroll_view::SCROLL_VIEW;
use batchlab_widgets::slider::SLIDER;
use batchlab_widgets::table_view::TABLE_CELL;
use batchlab_widgets::text_field::TEXT_FIELD;
use rustc_hash::FxHashMap;

use crate::aim::{TouchBlockers, places_in};
use crate::play::Gesture;
use crate::sites::{Site, Sites, digest};
use crate::target::is_control;
use crate::view::{Shown, frame_of, is_drawn, reacts, share_of_frame, shown_nodes};

/// A listener on a node that covers this share of the frame is treated as a game board, which does its own hit test.
const BOARD_SHARE: f32 = 0.2;
/// How many of a board's pieces get moves. Besides those, a `GRID` by `GRID` lattice of points is tapped.
const MOST_PIECES: usize = 150;
const GRID: u32 = 6;
/// A list longer than this many drags is taken to have no end.
const MOST_DRAGS: u32 = 40;
const DRAG_FRAMES: u32 = 6;
const HOLD_FRAMES: u32 = 45;
const DIRECTIONS: [Vec2; 4] = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
/// Groups of `cc.KeyCode` values, each with its likelihood: arrows, space, enter and escape; W, A, S and D; digits and
/// other letters.
const KEYS: [(&[i32], f32); 3] = [
    (&[26, 27, 28, 29, 59, 164, 35, 10, 6], 1.0),
    (&[146, 124, 142, 127], 0.5),
    (
        &[
            76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 125, 126, 128, 129, 130, 131, 132, 133, 134, 135, 136, 137, 138,
            139, 140, 141, 143, 144, 145, 147, 148, 149,
        ],
        0.3,
    ),
];

#[derive(Clone, Debug)]
pub struct Move {
    pub gesture: Gesture,
    /// The node that it is meant for: a control, or the one that listens for a board.
    pub target: Option<NodeId>,
    /// Shared by the moves of one kind, such as a tap on any row of a list.
    pub group: u64,
    /// Identifies the move within its group. It is the same in every play.
    pub id: u64,
    /// Whether a listener is known to be at that point. Other moves are guesses.
    pub is_aimed: bool,
    /// How likely its group is to do something. A button has 1.
    pub likelihood: f32,
}

/// Every available move except waiting, in the order in which their listeners get touches.
pub fn moves(world: &World) -> Vec<Move> {
    moves_among(world, &shown_nodes(world), &mut Sites::default())
}

pub(crate) fn moves_among(world: &World, shown: &Shown, sites: &mut Sites) -> Vec<Move> {
    if world.director.ended || world.events.disabled {
        return Vec::new();
    }
    let active = |topic| {
        let listeners = world.events.in_order(&topic, &world.tree).into_iter();
        listeners.filter(|listener| listener.is_active(&world.tree)).collect::<Vec<_>>()
    };
    let mice = active(Topic::Mouse);
    let mut list = MoveList {
        world,
        sites,
        areas: shown.iter().copied().collect(),
        blockers: TouchBlockers::new(world),
        has_mouse: !mice.is_empty(),
        likelihood: 1.0,
        board: None,
        counts: FxHashMap::default(),
        moves: Vec::new(),
    };
    for listener in [active(Topic::Touch), active(Topic::Touches), mice].concat() {
        list.add_listener(listener.node(), listener.swallows.get(), shown);
    }
    if !active(Topic::Keyboard).is_empty() {
        for (group, (codes, likelihood)) in KEYS.into_iter().enumerate() {
            codes
                .iter()
                .for_each(|&code| list.push(Gesture::Key(code), None, digest(("key", group)), false, likelihood));
        }
    }
    list.moves
}

struct MoveList<'a> {
    world: &'a World,
    sites: &'a mut Sites,
    /// The box of each visible node.
    areas: FxHashMap<NodeId, Rect>,
    blockers: TouchBlockers<'a>,
    has_mouse: bool,
    /// Scales the likelihood of later moves. It drops after a listener that may swallow every touch, as a dialog's
    /// does.
    likelihood: f32,
    /// The first listener that was treated as a board. Its moves cover the whole frame, so later boards add none.
    board: Option<Site>,
    counts: FxHashMap<u64, u32>,
    moves: Vec<Move>,
}

impl MoveList<'_> {
    fn add_listener(&mut self, node: Option<NodeId>, swallows: bool, shown: &Shown) {
        let Some(id) = node else { return self.add_board(None, shown) };
        let (world, Some(&area)) = (self.world, self.areas.get(&id)) else { return };
        let class = world.tree[id].class;
        if class.is(&MENU) {
            let is_enabled = |&item: &NodeId| world.tree[item].part().is_some_and(MenuItem::is_enabled);
            for item in world.tree.children(id).filter(is_enabled) {
                self.add_tap(item, 1.0);
                self.areas.get(&item).into_iter().for_each(|&area| self.blockers.add(item, area));
            }
        } else if is_control(world, id) {
            if class.is(&SCROLL_VIEW) || class.is(&EXTENSION_SCROLL) {
                self.add_scrolls(id, area);
            } else if class.is(&SLIDER) {
                self.add_drags(id, area, 0.3);
            } else {
                self.add_tap(id, if reacts(world, id) { 1.0 } else { 0.05 });
            }
            if swallows {
                self.blockers.add(id, area);
            }
        } else if area.size.min_element() > 0.0 && share_of_frame(world, area) < BOARD_SHARE {
            self.add_tap(id, 1.0);
            self.add_drags(id, area, 0.2);
        } else {
            // A listener on a node with no size often tests the node's children.
            let children = world.tree.children(id).filter_map(|child| self.areas.get(&child).copied());
            let content = children.filter(|child| child.size.min_element() > 0.0).flat_map(Rect::corners);
            let content = if area.size.min_element() > 0.0 { area } else { Rect::around(content) };
            let is_small = content.size.min_element() > 0.0 && share_of_frame(world, content) < BOARD_SHARE;
            let at = places_in(content.intersection(frame_of(world))).find(|&at| self.blockers.is_free(at));
            let site = self.sites.of(world, id);
            at.into_iter().for_each(|at| self.push(self.tap(at), node, digest(("tap", site)), true, 0.7));
            if !is_small {
                self.add_board(node, shown);
                self.likelihood *= if swallows { 0.3 } else { 1.0 };
            }
        }
    }

    fn add_tap(&mut self, id: NodeId, likelihood: f32) {
        let Some(at) = self.areas.get(&id).and_then(|&area| self.blockers.aim(id, area)) else { return };
        let is_field = [&TEXT_FIELD, &EDIT_BOX].iter().any(|class| self.world.tree[id].class.is(class));
        let group = digest(("tap", self.sites.of(self.world, id)));
        self.push(if is_field { Gesture::Type(at) } else { self.tap(at) }, Some(id), group, true, likelihood);
    }

    /// A long press, and a drag each way.
    fn add_drags(&mut self, id: NodeId, area: Rect, likelihood: f32) {
        let Some(from) = self.blockers.aim(id, area) else { return };
        let (group, frame) = (digest(("drag", self.sites.of(self.world, id))), frame_of(self.world));
        let neighbours = DIRECTIONS.map(|direction| from + direction * area.size);
        for to in neighbours.into_iter().chain([frame.center(), from]) {
            self.push(self.drag(from, to), Some(id), group, false, likelihood);
        }
    }

    /// Drags towards each end, by one page and all the way. In a table, it also taps each cell.
    fn add_scrolls(&mut self, id: NodeId, area: Rect) {
        let (world, site) = (self.world, self.sites.of(self.world, id));
        let window = area.intersection(frame_of(world));
        let parts = world.tree.all_children(id).filter_map(|part| self.areas.get(&part));
        let content = Rect::around(parts.chain([&area]).flat_map(|part| part.corners()));
        for direction in DIRECTIONS {
            let beyond =
                if direction.element_sum() > 0.0 { content.origin - area.origin } else { content.max() - area.max() };
            let (hidden, length) = (-beyond.dot(direction), window.size.dot(direction.abs()) * 0.7);
            let start = Rect { origin: window.origin - direction * length / 2.0, ..window };
            let starts = places_in(start).filter(|at| (*at - start.center()).dot(direction).abs() < 1.0);
            let Some(from) = self.blockers.aim_within(id, starts).filter(|_| hidden >= 1.0) else { continue };
            let (to, to_the_end) = ((from + direction * length).round(), (hidden / length) as u32 + 2);
            for (kind, times) in [("page", 1), ("end", to_the_end.min(MOST_DRAGS))] {
                let gesture = Gesture::Drag { from, to, frames: DRAG_FRAMES, times };
                self.push(gesture, Some(id), digest((kind, site, direction.as_ivec2())), true, 0.5);
            }
        }
        let cells = world.tree.all_children(id).flat_map(|container| world.tree.children(container));
        for cell in cells.filter(|&cell| world.tree[cell].class.is(&TABLE_CELL)) {
            let drawn = world.tree.subtree(cell).filter_map(|node| self.areas.get(&node));
            let cell = Rect::around(drawn.flat_map(|area| area.corners())).intersection(window);
            let at = places_in(cell).find(|&at| self.blockers.is_free(at));
            at.into_iter().for_each(|at| self.push(self.tap(at), Some(id), digest(("cell", site)), true, 1.0));
        }
    }

    /// Moves for a game board: a tap on each piece, a drag to its neighbours, taps on a grid, and swipes.
    fn add_board(&mut self, node: Option<NodeId>, shown: &Shown) {
        if self.board.is_some() {
            return;
        }
        let (world, frame) = (self.world, frame_of(self.world));
        let board = *self.board.insert(node.map_or(0, |id| self.sites.of(world, id)));
        let is_piece = |&&(id, area): &&(NodeId, Rect)| {
            is_drawn(world, id) && (f32::MIN_POSITIVE..BOARD_SHARE).contains(&share_of_frame(world, area))
        };
        let pieces: Vec<_> = shown.iter().filter(is_piece).collect();
        // However many kinds of piece there are, together they are worth a few buttons.
        let mut kinds: Vec<Site> = pieces.iter().map(|&&(id, _)| self.sites.of(world, id)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let likelihood = (3.0 / kinds.len() as f32).min(0.7);
        let stride = pieces.len().div_ceil(MOST_PIECES).max(1);
        for &&(id, area) in pieces.iter().skip(world.director.frames() as usize % stride).step_by(stride) {
            let (from, site) = (area.intersection(frame).center().round(), self.sites.of(world, id));
            if self.blockers.is_free(from) {
                self.push(self.tap(from), node, digest(("piece", board, site)), false, likelihood);
                for to in DIRECTIONS.map(|direction| from + direction * area.size) {
                    self.push(self.drag(from, to), node, digest(("swap", board, site)), false, likelihood / 3.0);
                }
            }
        }
        for place in 0..GRID * GRID {
            let share = (vec2((place % GRID) as f32, (place / GRID) as f32) + 0.5) / GRID as f32;
            let at = (frame.size * share).round();
            if self.blockers.is_free(at) {
                self.push(self.tap(at), node, digest(("place", board)), false, 0.7);
                self.push(self.drag(at, at), node, digest(("hold", board)), false, 0.1);
            }
        }
        if let Some(from) = places_in(frame).find(|&at| self.blockers.is_free(at)) {
            for to in DIRECTIONS.map(|direction| from + direction * frame.size * 0.35) {
                self.push(self.drag(from, to), node, digest(("swipe", board)), false, 0.6);
            }
        }
    }

    fn tap(&self, at: Vec2) -> Gesture {
        if self.has_mouse { Gesture::Click(at) } else { Gesture::Tap(at) }
    }

    fn drag(&self, from: Vec2, to: Vec2) -> Gesture {
        let to = to.round().clamp(Vec2::ZERO, frame_of(self.world).size);
        Gesture::Drag { from, to, frames: if from == to { HOLD_FRAMES } else { DRAG_FRAMES }, times: 1 }
    }

    fn push(&mut self, gesture: Gesture, target: Option<NodeId>, group: u64, is_aimed: bool, likelihood: f32) {
        let number = self.counts.entry(group).and_modify(|count| *count += 1).or_default();
        let id = digest((group, *number, target.map(|id| self.world.tree[id].name())));
        let likelihood = if gesture.is_touch() { likelihood * self.likelihood } else { likelihood };
        self.moves.push(Move { gesture, target, group, id, is_aimed, likelihood });
    }
}

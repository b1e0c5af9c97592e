//! A picture of the whole frame, laid on cells whose corners can move.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::{Image, Texture};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Rect, UVec2, Vec2, Vec3, WHITE, uvec2};
use batchlab_batch::Vertex;
use batchlab_scene::actions::classes;
use batchlab_scene::{Class, Object, REF, World};

classes!(REF: GRID_BASE "cc.GridBase");
classes!(GRID_BASE: GRID "cc.Grid3D", TILED_GRID "cc.TiledGrid3D");

/// The engine counts a grid's corners in 16 bits.
const MAX_CORNERS: u64 = 1 << 16;

/// A cell's corners, in the order in which a tile keeps them.
pub const CORNERS: [UVec2; 4] = [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)];

pub struct Grid {
    pub cells: UVec2,
    /// Whether each cell has four corners of its own, and so can come loose.
    pub is_tiled: bool,
    /// In the scene's points.
    pub area: Rect,
    /// It has a texel for each point.
    pub texture: Arc<Texture>,
    /// The part of it that the scene is drawn into.
    pub viewport: UVec2,
    pub is_active: Cell<bool>,
    /// How many more actions start from the shape that the last one left.
    pub reuses: Cell<i32>,
    pub tests_depth: Cell<bool>,
    /// Column by column: where an action finds the corners, and where they are.
    pub start: RefCell<Vec<Vec3>>,
    pub now: RefCell<Vec<Vec3>>,
}

impl Object for Grid {
    fn class(&self) -> &'static Class {
        if self.is_tiled { &TILED_GRID } else { &GRID }
    }
}

impl Grid {
    /// An empty area stands for the whole texture, whose sides are powers of two, and so for more than the scene.
    pub fn new(world: &mut World, cells: UVec2, is_tiled: bool, area: Rect) -> Result<Rc<Self>> {
        let (columns, rows) = (u64::from(cells.x), u64::from(cells.y));
        let corners =
            if is_tiled { (columns * rows).saturating_mul(4) } else { (columns + 1).saturating_mul(rows + 1) };
        if cells.min_element() == 0 || corners > MAX_CORNERS {
            return Err(Error::new(format!(
                "a grid of {columns}x{rows} cells must have at least one, and at most {MAX_CORNERS} corners"
            )));
        }
        let pixels = (world.view.design_size() * world.view.content_scale).as_uvec2();
        let size = pixels.map(|side| side.checked_next_power_of_two().unwrap_or(side));
        Image::check_size(size).map_err(|cause| Error::new(format!("a grid's texture cannot be made: {cause}")))?;
        let grid = Self {
            cells,
            is_tiled,
            area: if area == Rect::default() { Rect::of_size(size.as_vec2() / world.view.content_scale) } else { area },
            texture: world.count_texture(Texture::new("(grid)", Image::filled(size, [0; 4], true)))?,
            viewport: pixels,
            is_active: Cell::new(false),
            reuses: Cell::new(0),
            tests_depth: Cell::new(false),
            start: RefCell::default(),
            now: RefCell::default(),
        };
        grid.start.replace(grid.places().map(|(cell, corner)| grid.at_rest(cell + corner).extend(0.0)).collect());
        grid.now.replace(grid.start.borrow().clone());
        Ok(Rc::new(grid))
    }

    /// The size of a cell.
    pub fn step(&self) -> Vec2 {
        self.area.size / self.cells.as_vec2()
    }

    /// For each corner in turn: its cell, and which of that cell's it is. A shared corner counts as a cell.
    pub fn places(&self) -> impl Iterator<Item = (UVec2, UVec2)> + use<> {
        let (count, corners) = if self.is_tiled { (self.cells, &CORNERS[..]) } else { (self.cells + 1, &CORNERS[..1]) };
        let cells = (0..count.x).flat_map(move |x| (0..count.y).map(move |y| uvec2(x, y)));
        cells.flat_map(move |cell| corners.iter().map(move |&corner| (cell, corner)))
    }

    /// The corners of its triangles, each with its Z, in the order in which the engine draws them.
    pub fn triangles(&self) -> Vec<(Vertex, f32)> {
        let (now, UVec2 { x: columns, y: rows }) = (self.now.borrow(), self.cells);
        let cell_corners = |number: u32| {
            let cell = if self.is_tiled {
                uvec2(number / rows, number % rows)
            } else {
                uvec2(number % columns, number / columns)
            };
            [0, 1, 2, 1, 3, 2].map(|corner| {
                let place = cell + CORNERS[corner];
                let index = if self.is_tiled { number * 4 + corner as u32 } else { place.x * (rows + 1) + place.y };
                let (point, uv) = (now[index as usize], self.at_rest(place) / self.texture.size.as_vec2());
                (Vertex { position: point.truncate(), uv, color: WHITE }, point.z)
            })
        };
        (0..columns * rows).flat_map(cell_corners).collect()
    }

    /// Takes its present shape as the start of the next action, if it was asked to.
    pub fn reuse(&self) {
        if self.reuses.get() > 0 {
            self.start.replace(self.now.borrow().clone());
            self.reuses.update(|reuses| reuses - 1);
        }
    }

    fn at_rest(&self, place: UVec2) -> Vec2 {
        self.area.origin + place.as_vec2() * self.step()
    }
}

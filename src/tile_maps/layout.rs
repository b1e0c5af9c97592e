//! Where a layer's cells lie. Lengths are in pixels, and cells are counted from the top left.

use batchlab_assets::tile_map::{Grid, Orientation, Tileset};
use batchlab_base::geometry::{Affine2, Mat2, Rect, Rgba, UVec2, Vec2, uvec2, vec2};
use batchlab_batch::Quad;

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
/// The bits of a cell that say how its tile is flipped.
pub const FLIPS: u32 = HORIZONTAL | VERTICAL | DIAGONAL;

pub struct Layout {
    pub grid: Grid,
    /// In cells.
    pub size: UVec2,
    pub tileset: Tileset,
    pub texture_size: Vec2,
}

impl Layout {
    /// The bottom left of a cell's tile.
    pub fn position(&self, cell: Vec2) -> Vec2 {
        let (grid, step, size) = (self.grid, self.grid.cell, self.size.as_vec2());
        let (upright, odd) = (vec2(cell.x, size.y - cell.y - 1.0), cell.as_ivec2().map(|index| index % 2).as_vec2());
        let shift = odd * if grid.staggers_odd { 0.5 } else { -0.5 };
        let (packed, offset) = (self.hex_step(), self.tileset.offset * vec2(1.0, -1.0));
        match grid.orientation {
            Orientation::Orthogonal => upright * step,
            Orientation::Isometric => {
                vec2(size.x + cell.x - cell.y - 1.0, 2.0 * size.y - cell.x - cell.y - 2.0) * step / 2.0
            }
            Orientation::Staggered => vec2(upright.x + odd.y / 2.0, upright.y / 2.0) * step,
            Orientation::Hexagonal if grid.staggers_columns => {
                vec2(upright.x * packed.x, (upright.y - shift.x) * step.y) + offset
            }
            Orientation::Hexagonal => vec2((upright.x + shift.y) * step.x, upright.y * packed.y) + offset,
        }
    }

    /// The position of a layer that is shifted by so many cells.
    pub fn origin(&self, cells: Vec2) -> Vec2 {
        let (grid, step) = (self.grid, self.grid.cell);
        let half = |wanted: bool| if wanted { (step / 2.0).trunc() } else { Vec2::ZERO };
        match grid.orientation {
            Orientation::Hexagonal if grid.staggers_columns => {
                vec2(cells.x * self.hex_step().x, half(grid.staggers_odd).y - cells.y * step.y)
            }
            Orientation::Hexagonal => vec2(
                cells.x * step.x + half(!grid.staggers_odd).x,
                -cells.y * (step.y - (step.x - grid.hex_side) / 2.0),
            ),
            _ => self.position(cells) - self.position(Vec2::ZERO),
        }
    }

    pub fn content_size(&self) -> Vec2 {
        let (grid, step) = (self.grid, self.grid.cell);
        let packed = (step + grid.hex_side) * (self.size / 2).as_vec2() + step * (self.size % 2).as_vec2();
        let shifted = step * (self.size.as_vec2() + 0.5);
        match grid.orientation {
            Orientation::Hexagonal if grid.staggers_columns => vec2(packed.x, shifted.y),
            Orientation::Hexagonal => vec2(shifted.x, packed.y),
            _ => step * self.size.as_vec2(),
        }
    }

    /// Row by row. Where hexagons overlap sideways, a row's higher ones come first.
    pub fn in_draw_order(&self) -> impl Iterator<Item = UVec2> + use<> {
        let (grid, size) = (self.grid, self.size);
        let (stride, first) = match grid.orientation {
            Orientation::Hexagonal if grid.staggers_columns => (2, u32::from(!grid.staggers_odd)),
            _ => (1, 0),
        };
        let columns =
            move || (0..stride).flat_map(move |pass| ((first + pass) % stride..size.x).step_by(stride as usize));
        (0..size.y).flat_map(move |y| columns().map(move |x| uvec2(x, y)))
    }

    /// The cells that a ccexp layer draws to cover an area, as the first and the one past the last.
    pub fn cells_over(&self, area: Rect) -> (UVec2, UVec2) {
        let [origin, right, down] = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|cell| self.position(cell));
        let to_cells = Affine2::from_cols(right - origin, down - origin, origin).inverse();
        let span = |area: Rect| (area.origin.floor(), area.max().ceil());
        let (low, high) = span(area.transformed(&(Affine2::from_translation(Vec2::Y) * to_cells)));
        // A tile may be larger than its cell.
        let tile = Vec2::splat(self.tileset.tile.max_element());
        let margin = if self.grid.orientation == Orientation::Isometric {
            let (low, high) = span(Rect::of_size((tile - self.grid.cell).max(Vec2::ZERO)).transformed(&to_cells));
            high - low
        } else {
            (tile / self.grid.cell).ceil() - 1.0
        };
        ((low - margin).as_uvec2(), (high + margin).as_uvec2().min(self.size))
    }

    /// What cc_vertexz gives a cell when it is automatic.
    pub fn depth(&self, cell: UVec2) -> i32 {
        let to_go = (self.size - cell).as_ivec2();
        -if self.grid.orientation == Orientation::Isometric { to_go.x + to_go.y } else { to_go.y }
    }

    /// A tile's part of the texture. `None` for no tile, or one from an earlier tileset.
    pub fn tile_rect(&self, gid: u32) -> Option<Rect> {
        let Tileset { first_gid, tile, spacing, margin, .. } = self.tileset;
        let index = (gid & !FLIPS).checked_sub(first_gid).filter(|_| gid != 0)?;
        let columns = (((self.texture_size.x - margin + spacing) / (tile.x + spacing)) as u32).max(1);
        Some(Rect { origin: uvec2(index % columns, index / columns).as_vec2() * (tile + spacing) + margin, size: tile })
    }

    pub fn quad(&self, cell: UVec2, gid: u32, color: Rgba) -> Option<Quad> {
        let (tile, uv) = (self.tileset.tile, self.tile_rect(gid)?.scaled(self.texture_size.recip()));
        let sign = |bit| if gid & bit == 0 { 1.0 } else { -1.0 };
        let turn = if gid & DIAGONAL == 0 { Mat2::IDENTITY } else { Mat2::from_cols(-Vec2::Y, -Vec2::X) };
        let flip = Mat2::from_diagonal(vec2(sign(HORIZONTAL), sign(VERTICAL))) * turn;
        let center = self.position(cell.as_vec2()) + (flip * tile).abs() / 2.0;
        let centered = Quad::upright(Rect { origin: tile / -2.0, size: tile }, uv, color);
        Some(centered.transformed(&Affine2::from_mat2_translation(flip, center)))
    }

    /// From hexagon to hexagon, along the axis on which they interlock.
    fn hex_step(&self) -> Vec2 {
        (self.grid.cell + self.grid.hex_side) / 2.0
    }
}

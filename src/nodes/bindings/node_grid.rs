//! cc.NodeGrid.

use batchlab_script::prelude::*;

use crate::node_grid::{NODE_GRID, NodeGrid};

classed!(NodeGrid: NODE_GRID);

pub fn bind(api: &mut Api) {
    bind!(api, &NODE_GRID, |w| {
        create() => w.create(&NODE_GRID, NodeGrid).map(Is::<NodeGrid>::new);
    });
    api.missing(&NODE_GRID, "new getGrid setGrid getGridRect setGridRect setTarget");
}

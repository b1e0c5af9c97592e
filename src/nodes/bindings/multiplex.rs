//! cc.LayerMultiplex.

use batchlab_script::convert::Rest;
use batchlab_script::prelude::*;

use crate::multiplex::{MULTIPLEX, Multiplex, add_multiplex_layer, create_multiplex, switch_layer};

classed!(Multiplex: MULTIPLEX);

pub fn bind(api: &mut Api) {
    bind!(api, &MULTIPLEX, |w| {
        create(layers: Rest<NodeId>) => create_multiplex(w, &layers.0).map(Is::<Multiplex>::new);
        createWithArray(layers: Vec<NodeId>) => create_multiplex(w, &layers).map(Is::<Multiplex>::new);
    });
    bind!(api, &MULTIPLEX, |w, this: NodeId| {
        initWithArray(layers: Vec<NodeId>) => {
            layers.iter().for_each(|&layer| add_multiplex_layer(w, this, layer));
            switch_layer(w, this, 0, true, false).map(|()| true)
        };
        addLayer(layer: NodeId) => add_multiplex_layer(w, this, layer);
        switchTo(index: usize, cleanup: Option<bool>) => switch_layer(w, this, index, cleanup.unwrap_or(true), false);
        switchToAndReleaseMe(index: usize) => switch_layer(w, this, index, true, true);
    });
}

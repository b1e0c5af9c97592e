//! Replaces a LayerColor with a tinted sprite.

use batchlab_batch::Blend;
use batchlab_nodes::layer::Fill;
use batchlab_report::count;

use super::swap::{Art, Remedy, Swap};

pub static FILL: Remedy = Remedy {
    change: |nodes| format!("replace {} with a tinted white sprite", count(nodes, "LayerColor")),
    explanation: "A LayerColor always draws alone. A white frame of the sheet, stretched and tinted, batches.",
    is_text: false,
    replaces: true,
    find: |drawn| {
        drawn.node.part::<Fill>().filter(|fill| fill.gradient.is_none() && fill.blend == Blend::STRAIGHT)?;
        Some(vec![Swap { node: drawn.id, edit: "sprite", fields: String::new(), art: Some(Art::White) }])
    },
};

//! Colour and opacity, and how they cascade to children. The two cascade separately.

use std::ops::Range;

use batchlab_base::error::Result;
use batchlab_base::geometry::{Rgba, WHITE};

use crate::node::Flag;
use crate::{NodeId, Notice, World};

/// Some channels of a colour, with the flag that makes them cascade.
type Channels = (Range<usize>, Flag);

const COLOR: Channels = (0..3, Flag::CascadesColor);
const OPACITY: Channels = (3..4, Flag::CascadesOpacity);

impl World {
    pub fn set_color(&mut self, id: NodeId, color: [u8; 3]) -> Result {
        self.tree[id].color[..3].copy_from_slice(&color);
        self.recolor(id, &COLOR)
    }

    pub fn set_opacity(&mut self, id: NodeId, opacity: u8) -> Result {
        self.tree[id].color[3] = opacity;
        self.recolor(id, &OPACITY)
    }

    pub fn set_cascades_color(&mut self, id: NodeId, cascades: bool) -> Result {
        self.set_cascades(id, &COLOR, cascades)
    }

    pub fn set_cascades_opacity(&mut self, id: NodeId, cascades: bool) -> Result {
        self.set_cascades(id, &OPACITY, cascades)
    }

    /// Shows the node as if its parent had this colour, until either is next set.
    pub fn inherit_color_from(&mut self, id: NodeId, [red, green, blue]: [u8; 3]) -> Result {
        self.cascade(id, &COLOR, [red, green, blue, 255])
    }

    pub fn inherit_opacity_from(&mut self, id: NodeId, opacity: u8) -> Result {
        self.cascade(id, &OPACITY, [opacity; 4])
    }

    pub(crate) fn inherit_color(&mut self, parent: NodeId, child: NodeId) -> Result {
        for channels in [&COLOR, &OPACITY] {
            if self.tree[parent].flags.has(channels.1) {
                self.recolor(child, channels)?;
            }
        }
        Ok(())
    }

    fn set_cascades(&mut self, id: NodeId, channels: &Channels, cascades: bool) -> Result {
        if self.tree[id].flags.has(channels.1) == cascades {
            return Ok(());
        }
        self.tree[id].flags.set(channels.1, cascades);
        if cascades {
            return self.recolor(id, channels);
        }
        let children: Vec<_> = self.tree.all_children(id).collect();
        children.into_iter().try_for_each(|child| self.cascade(child, channels, WHITE))
    }

    #[inline]
    fn recolor(&mut self, id: NodeId, channels: &Channels) -> Result {
        let parent =
            self.tree.parent(id).map(|parent| &self.tree[parent]).filter(|parent| parent.flags.has(channels.1));
        self.cascade(id, channels, parent.map_or(WHITE, |parent| parent.displayed_color))
    }

    fn cascade(&mut self, id: NodeId, channels: &Channels, inherited: Rgba) -> Result {
        let node = &mut self.tree[id];
        let inherited = if node.flags.has(Flag::Dormant) || node.flags.has(Flag::OwnColor) { WHITE } else { inherited };
        for channel in channels.0.clone() {
            node.displayed_color[channel] =
                (u16::from(node.color[channel]) * u16::from(inherited[channel]) / 255) as u8;
        }
        if node.family.is_some() {
            // A widget's own parts follow it whether it cascades or not.
            let (displayed, cascades) = (node.displayed_color, node.flags.has(channels.1));
            let heirs: Vec<_> =
                self.tree.inner_children(id).chain(self.tree.children(id).take_while(|_| cascades)).collect();
            heirs.into_iter().try_for_each(|heir| self.cascade(heir, channels, displayed))?;
        }
        self.notify(id, Notice::Recolored)
    }
}

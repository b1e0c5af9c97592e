//! Global Z: from visit order to draw order.

use std::ops::Range;

use batchlab_base::sort;

use crate::{Command, DisplayList, Op, StateChange};

/// Fills `order` with the commands' indices: sorted by global Z within each pass and group, with ties in visit order
/// or shuffled.
pub(crate) fn sort(list: &DisplayList, tie_seed: Option<u64>, order: &mut Vec<u32>) {
    let commands = &list.commands;
    order.clear();
    if !list.has_global_z {
        order.extend(0..commands.len() as u32);
    } else {
        let (ends, pass_ends) = ends(commands);
        let mut sorter = Sorter { commands, ends, shuffle: tie_seed.map(fastrand::Rng::with_seed), order };
        let mut start = 0;
        for end in pass_ends {
            sorter.sort_group(start..end);
            sorter.order.push(end as u32);
            start = end + 1;
        }
        sorter.sort_group(start..commands.len());
    }
}

/// For each command, its own index or, if it opens a group, that of the command that closes it.
/// Then the commands that end a pass.
fn ends(commands: &[Command]) -> (Vec<u32>, Vec<usize>) {
    let mut ends: Vec<u32> = (0..commands.len() as u32).collect();
    let (mut open, mut pass_ends) = (Vec::new(), Vec::new());
    for (index, command) in commands.iter().enumerate() {
        match command.op {
            Op::OpenGroup => open.push(index),
            Op::CloseGroup => ends[open.pop().unwrap_or(index)] = index as u32,
            Op::State(StateChange::NextPass) => pass_ends.push(index),
            _ => {}
        }
    }
    (ends, pass_ends)
}

struct Sorter<'a> {
    commands: &'a [Command],
    ends: Vec<u32>,
    shuffle: Option<fastrand::Rng>,
    order: &'a mut Vec<u32>,
}

impl Sorter<'_> {
    fn sort_group(&mut self, group: Range<usize>) {
        let mut queue = Vec::new();
        let mut index = group.start;
        while index < group.end {
            queue.push((sort::float_key(self.commands[index].global_z), index as u32));
            index = self.ends[index] as usize + 1;
        }
        sort::by_key(&mut queue, |&(z, _)| z);
        self.shuffle_ties(&mut queue);
        for (_, index) in queue {
            self.order.push(index);
            let end = self.ends[index as usize];
            if end != index {
                self.sort_group(index as usize + 1..end as usize);
                self.order.push(end);
            }
        }
    }

    fn shuffle_ties(&mut self, queue: &mut [(u32, u32)]) {
        let Some(random) = &mut self.shuffle else { return };
        // A clip's own commands stay in order, or the picture would say nothing about the ties.
        let movable = |&(_, index): &(u32, u32)| {
            let command = &self.commands[index as usize];
            command.global_z != 0.0 && !matches!(command.op, Op::State(_))
        };
        queue.chunk_by_mut(|a, b| a.0 == b.0 && movable(a) && movable(b)).for_each(|ties| random.shuffle(ties));
    }
}

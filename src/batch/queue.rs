//! Global Z: from visit order to draw order.

use std::ops::Range;

use batchlab_base::sort;

use crate::{Command, Depth, DisplayList, Op, StateChange};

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

impl DisplayList {
    /// Moves some draws of the last pass, each with its distance from the camera, into the engine's 3D queue. That is
    /// drawn far to near, after the negative global Zs of their pass or group.
    pub fn queue_by_distance(&mut self, mut draws: Vec<(usize, f32)>) {
        draws.retain(|&(index, _)| self.commands[index].draw().is_some() && self.commands[index].global_z == 0.0);
        if draws.is_empty() {
            return;
        }
        let first =
            self.commands.iter().rposition(|it| it.op == Op::State(StateChange::NextPass)).map_or(0, |at| at + 1);
        // Each command's sort key: the command that it follows, its step after that, and its distance.
        let (mut placed, mut queues, mut draws) = (Vec::new(), vec![(first, false)], draws.into_iter().peekable());
        for (index, command) in (first..).zip(self.commands.drain(first..)) {
            let (start, is_begun) = queues.last_mut().expect("the pass has a queue");
            let Some((_, distance)) = draws.next_if(|draw| draw.0 == index) else {
                placed.push(((index, 3, 0), command));
                match command.op {
                    Op::OpenGroup => queues.push((index + 1, false)),
                    Op::CloseGroup if queues.len() > 1 => _ = queues.pop(),
                    _ => {}
                }
                continue;
            };
            if !std::mem::replace(is_begun, true) {
                let change = |depth| Command { op: Op::State(StateChange::Depth(depth)), ..command };
                placed.extend([((*start, 0, 0), change(Some(Depth::Test))), ((*start, 2, 0), change(None))]);
            }
            placed.push(((*start, 1, sort::float_key(-distance)), command));
        }
        placed.sort_by_key(|&(place, _)| place);
        self.commands.extend(placed.into_iter().map(|(_, command)| command));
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

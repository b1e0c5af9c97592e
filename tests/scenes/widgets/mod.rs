//! Menus, widgets and scroll views: what they draw, and what they do with a player's input.

mod controls;
mod layouts;
mod menus;
mod old_controls;
mod scrolling;
mod texts;

use batchlab_report::Report;
use batchlab_scene::events::{Input, Phase};
use batchlab_session::Session;
use batchlab_test_support::{Project, picture, pixel};

/// A running scene, and someone to play it. Each action takes a frame.
struct Player {
    session: Session,
    lines_read: usize,
    _project: Project,
}

impl Player {
    fn new(code: &str) -> Self {
        let project = Project::scene(code);
        Self { session: project.run(1), lines_read: 0, _project: project }
    }

    fn input(&mut self, input: Input) -> &mut Self {
        self.session.config.inputs.0.insert(self.session.frame_number() + 1, vec![input]);
        self.wait(1)
    }

    fn touch(&mut self, phase: Phase, [x, y]: [i32; 2]) -> &mut Self {
        self.input(Input::Touch { phase, at: [x as f32, y as f32] })
    }

    fn tap(&mut self, at: [i32; 2]) -> &mut Self {
        self.touch(Phase::Began, at).touch(Phase::Ended, at)
    }

    /// Presses, and moves in ten equal steps. The finger stays down.
    fn pull(&mut self, from: [i32; 2], to: [i32; 2]) -> &mut Self {
        self.touch(Phase::Began, from);
        for step in 1..=10 {
            self.touch(Phase::Moved, [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step / 10));
        }
        self
    }

    /// Lets go while still moving.
    fn flick(&mut self, from: [i32; 2], to: [i32; 2]) -> &mut Self {
        self.pull(from, to).touch(Phase::Ended, to)
    }

    /// Rests before letting go.
    fn drag(&mut self, from: [i32; 2], to: [i32; 2]) -> &mut Self {
        self.pull(from, to).wait(40).touch(Phase::Ended, to)
    }

    fn write(&mut self, text: &str) -> &mut Self {
        self.input(Input::Text { text: text.into() })
    }

    fn wait(&mut self, frames: u32) -> &mut Self {
        (0..frames).for_each(|_| _ = self.session.step().unwrap_or_else(|error| panic!("{error}")));
        self
    }

    /// What was printed since the last call, with commas between the lines.
    fn heard(&mut self) -> String {
        let lines = self.session.world.log.output();
        lines[std::mem::replace(&mut self.lines_read, lines.len())..].join(", ")
    }

    fn draw_calls(&self) -> usize {
        Report::new(&self.session).draws.len()
    }

    fn color_at(&self, x: u32, y: u32) -> [u8; 3] {
        pixel(&picture(&self.session), x, y)
    }

    /// Where the origin of the node with this name is in the scene, to the nearest point.
    fn corner_of(&self, name: &str) -> [i32; 2] {
        let (tree, scene) = (&self.session.world.tree, self.session.world.director.roots().next().unwrap());
        let mut waiting = vec![scene];
        while let Some(node) = waiting.pop() {
            if tree[node].name() == name {
                return tree.to_world(node).translation.round().as_ivec2().to_array();
            }
            waiting.extend(tree.all_children(node));
        }
        panic!("no node is named {name}")
    }
}

fn draws(code: &str) -> Vec<String> {
    Project::scene(code).draws(1)
}

fn printed(code: &str) -> String {
    Project::scene(code).output(1).join(", ")
}

fn remarks(code: &str) -> String {
    Project::scene(code).report(1).remarks.join("\n")
}

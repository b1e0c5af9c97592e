//! Tapping a node, and making sure that the tap got to it.

use batchlab_base::error::{Error, Result};
use batchlab_lang::tr;
use batchlab_player::{Miss, Target, middle_of};
use batchlab_scene::events::{Input, Phase};
use batchlab_scene::{NodeId, World};

use crate::check_in_frame;
use crate::subject::{Subject, describe};
use crate::test::Test;

impl Test {
    /// Taps the middle of a node.
    pub fn tap(&mut self, subject: &Subject) -> Result {
        self.check_belongs(subject)?;
        let world = &self.current()?.world;
        let [node] = subject.nodes(world)?[..] else {
            let name = subject.name(world);
            return Err(Error::new(format!("several nodes are called {name}, so it is not clear which to tap")));
        };
        let name = Subject::Node(node).name(world);
        let missed = |cause: &str| Error::new(tr!("tap-misses", name, cause)).with_note(tr!("tap-a-place"));
        let target = Target::new(world, node).map_err(|miss| missed(&cause(world, node, miss)))?;
        let at = middle_of(world, node).into();
        check_in_frame(at, world.view.frame_size()).map_err(|error| missed(&error.message))?;
        self.send([Input::Touch { phase: Phase::Began, at }])?;
        let world = &self.scene()?.session.world;
        let reached = target.check_reached(world).map_err(|miss| missed(&cause(world, node, miss)));
        self.send([Input::Touch { phase: Phase::Ended, at }]).and(reached)
    }
}

fn cause(world: &World, node: NodeId, miss: Miss) -> String {
    match miss {
        Miss::NotInScene => tr!("miss-not-in-scene").into(),
        Miss::Hidden(hidden) if hidden == node => tr!("miss-hidden").into(),
        Miss::Hidden(hidden) => tr!("miss-inside-hidden", hidden = describe(world, hidden)),
        Miss::TouchesOff => tr!("miss-touches-off").into(),
        Miss::Declined => tr!("miss-declined").into(),
        Miss::Swallowed(Some(other)) => tr!("miss-swallowed", other = describe(world, other)),
        Miss::Swallowed(None) => tr!("miss-fixed-priority").into(),
        Miss::NobodyListens => tr!("miss-no-listener").into(),
    }
}

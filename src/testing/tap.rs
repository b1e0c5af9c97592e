//! Tapping a node, and making sure that the tap got to it.

use batchlab_base::error::{Error, Result};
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
        let missed = |cause: &str| {
            Error::new(format!("the tap does not reach {name}: {cause}"))
                .with_note("t:tap(x, y) taps a place, whatever is there")
        };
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
        Miss::NotInScene => "it is not in the scene".into(),
        Miss::Hidden(hidden) if hidden == node => "it is hidden".into(),
        Miss::Hidden(hidden) => format!("it is in {}, which is hidden", describe(world, hidden)),
        Miss::TouchesOff => "its touches are off".into(),
        Miss::Declined => "it is disabled, or its middle is clipped away".into(),
        Miss::Swallowed(Some(other)) => format!("{} swallowed it", describe(world, other)),
        Miss::Swallowed(None) => "a listener of fixed priority swallowed it".into(),
        Miss::NobodyListens => "nothing is listening to touches on it".into(),
    }
}

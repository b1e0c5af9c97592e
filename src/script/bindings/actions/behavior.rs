use batchlab_scene::actions::{Action, Behavior};

/// For a method of the class that has this behaviour.
pub fn behavior<T: Behavior>(action: &Action) -> &T {
    action.behavior().expect("the action's class gives it this behaviour")
}

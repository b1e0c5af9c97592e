//! The older way to take input: one handler on a layer, which hears the phase as a word.

use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_scene::events::{Handler, Listener, Phase, Priority, Topic, Touch};
use batchlab_scene::{Callback, NodeId, Returned, Value, World};

const KEY_BACK: f64 = 6.0;
const KEY_MENU: f64 = 18.0;

pub struct LayerInput {
    pub touch_handler: Option<Callback>,
    pub takes_touches: bool,
    pub all_at_once: bool,
    pub swallows: bool,
    pub key_handler: Option<Callback>,
    pub takes_keys: bool,
    listeners: Vec<Rc<Listener>>,
}

impl Default for LayerInput {
    fn default() -> Self {
        let listeners = Vec::new();
        Self {
            touch_handler: None,
            takes_touches: false,
            all_at_once: true,
            swallows: true,
            key_handler: None,
            takes_keys: false,
            listeners,
        }
    }
}

impl LayerInput {
    fn touch_listener(&self) -> Option<Rc<Listener>> {
        let handler = self.touch_handler.as_ref().filter(|_| self.takes_touches)?;
        let listener = Listener::new(if self.all_at_once { Topic::Touches } else { Topic::Touch });
        listener.swallows.set(self.swallows);
        Some(Phase::ALL.into_iter().fold(listener, |listener, phase| {
            let handler = handler.clone();
            listener.on(
                Handler::Touch(phase),
                Callback::new(move |world, heard| handler.call(world, &touch_arguments(phase, &heard[0]))),
            )
        }))
    }

    fn key_listener(&self) -> Option<Rc<Listener>> {
        let handler = self.key_handler.clone().filter(|_| self.takes_keys)?;
        let released = Callback::new(move |world, heard| match heard[0].number() {
            Some(KEY_BACK) => handler.call(world, &["backClicked".into()]),
            Some(KEY_MENU) => handler.call(world, &["menuClicked".into()]),
            _ => Ok(Returned::default()),
        });
        Some(Listener::new(Topic::Keyboard).on(Handler::Key { pressed: false }, released))
    }
}

/// The phase, then X and Y; or for several touches, one list of each one's X, Y and number.
fn touch_arguments(phase: Phase, touches: &Value) -> Vec<Value> {
    let place = |touch: &Value| {
        touch.object::<Touch>().map(|touch| touch.location.get()).unwrap_or_default().to_array().map(Value::from)
    };
    let details = match touches {
        Value::List(touches) => {
            vec![Value::List(touches.iter().flat_map(|touch| place(touch).into_iter().chain([0.into()])).collect())]
        }
        touch => place(touch).to_vec(),
    };
    [phase.name().into()].into_iter().chain(details).collect()
}

pub fn edit_layer_input(world: &mut World, layer: NodeId, edit: impl FnOnce(&mut LayerInput)) -> Result {
    let input: &mut LayerInput = world.tree.attachment(layer);
    edit(input);
    let listeners = input.touch_listener().into_iter().chain(input.key_listener()).collect();
    std::mem::replace(&mut input.listeners, listeners).iter().for_each(|old| world.events.remove(old));
    input.listeners.iter().try_for_each(|listener| world.events.add(listener.clone(), Priority::Node(layer)))
}

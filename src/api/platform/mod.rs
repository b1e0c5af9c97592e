//! What a game expects of the device around it: storage, sound, the network, and what the hardware can do.

mod device;
mod user_default;

use batchlab_script::prelude::*;
use batchlab_script::registry::Support;

/// Nothing that they do shows in a frame. `scripts/host/15-inert.lua` has what their methods give back.
static INERT: [Class; 22] = [
    Class::namespace("cc.SimpleAudioEngine"),
    Class::namespace("ccexp.AudioEngine"),
    Class::namespace("ccexp.AudioProfile"),
    Class::namespace("Rapid2D_CAudio"),
    Class::namespace("cc.XMLHttpRequest"),
    Class::namespace("cc.WebSocket"),
    Class::namespace("cc.HTTPRequest"),
    Class::namespace("cc.Network"),
    Class::namespace("cc.Downloader"),
    Class::namespace("cc.AssetsManager"),
    Class::namespace("cc.AssetsManagerEx"),
    Class::namespace("cc.EventAssetsManagerEx"),
    Class::namespace("cc.EventListenerAssetsManagerEx"),
    Class::namespace("LuaJavaBridge"),
    Class::namespace("LuaObjcBridge"),
    Class::namespace("cc.Native"),
    Class::namespace("cc.Device"),
    Class::namespace("cc.Controller"),
    Class::namespace("cc.EventListenerController"),
    Class::namespace("cc.EventListenerFocus"),
    Class::namespace("cc.Console"),
    Class::namespace("cc.AsyncTaskPool"),
];

pub fn bind(api: &mut Api) {
    INERT.iter().for_each(|class| api.class(class).others = Some(Support::Inert));
    device::bind(api);
    user_default::bind(api);
}

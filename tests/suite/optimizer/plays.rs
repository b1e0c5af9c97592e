//! The cases in tests/plays, which show the optimizer one play and try its patch on others, and the recorded screens.

use batchlab_base::geometry::{Vec2, uvec2};
use batchlab_optimize::Allow;
use batchlab_player::Gesture;
use batchlab_profile::Engine;
use batchlab_session::{Config, Inputs};
use serde_json::Value;

use super::Fixed;
use crate::support::{assets, repository};

fn config(scene: &str, width: u32, height: u32) -> Config {
    let mut config = Config { assets: vec![assets()], ..Config::new(repository().join("tests").join(scene)) };
    (config.setup.size, config.time_limit) = (Some(uvec2(width, height)), std::time::Duration::from_secs(120));
    config
}

/// Its input, and its frame.
fn play(play: &Value) -> (Inputs, u32) {
    let mut inputs = Inputs::default();
    for text in ["taps", "drags"].iter().flat_map(|key| play[key].as_array()).flatten() {
        let numbers: Vec<f32> =
            text.as_str().unwrap().split([':', ',']).map(|number| number.parse().unwrap()).collect();
        let (from, to) = (Vec2::from_slice(&numbers[1..]), numbers.get(3..5).map(Vec2::from_slice));
        to.map_or(Gesture::Tap(from), |to| Gesture::Drag { from, to, frames: 10, times: 1 })
            .add_to(&mut inputs, numbers[0] as u32);
    }
    (inputs, play["frame"].as_u64().unwrap_or(1) as u32)
}

fn holds(name: &str, engine: Engine) {
    let name = name.replace('_', "-");
    let case: Value =
        serde_json::from_slice(&std::fs::read(repository().join(format!("tests/plays/{name}.json"))).unwrap()).unwrap();
    let (inputs, frame) = play(&case["seen"]);
    let mut config = Config { inputs, ..config(&format!("plays/{name}.lua"), 480, 320) };
    config.setup.engine = Some(engine);
    for (allow, key) in [(Allow::Order, "order"), (Allow::Assets, "assets")] {
        let fixed = Fixed::new(&config, frame, allow);
        for later in case["later"].as_array().unwrap() {
            let (inputs, frame) = play(later);
            let [old, new] = fixed.check(&inputs, [frame]);
            assert!(
                new <= later["most"][key].as_u64().map_or(old, |most| most as usize),
                "{new} in {later}:\n{}",
                fixed.text()
            );
        }
    }
}

macro_rules! cases {
    ($($name:ident)*) => {$(
        mod $name {
            use super::{Engine, holds};

            #[test]
            fn in_3_17() {
                holds(stringify!($name), Engine::V3_17);
            }

            #[test]
            fn in_4_0() {
                holds(stringify!($name), Engine::V4_0);
            }

            #[test]
            fn in_axmol() {
                holds(stringify!($name), Engine::Axmol);
            }
        }
    )*};
}

cases!(dialog_over_bag endless_wave long_walk mail_list party_changes shop_twice tap_under_dialog);

#[test]
fn the_recorded_screens_take_at_most_forty_draw_calls_in_all() {
    let names = "battlefield card-table crossing-paths inventory labelled-icons leaderboard shop town-map";
    let after = |name| {
        let fixed = Fixed::new(&config(&format!("recordings/screens/{name}.lua"), 960, 640), 1, Allow::Assets);
        fixed.check(&Inputs::default(), [1, 62])[1]
    };
    let counts: Vec<_> = names.split(' ').map(after).collect();
    assert!(counts.iter().sum::<usize>() <= 40, "{counts:?}");
}

//! Constraints, clipping and mixing, by what must hold of them.

use batchlab_base::geometry::{Vec2, vec2};
use batchlab_spine::{Clip, Corner, Occasion, Skeleton};
use batchlab_test_support::seeded;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{data, posed, step};

fn setup(version: &str, mut json: Value) -> Skeleton {
    json["skeleton"] = json!({ "spine": version });
    posed(data(&json), 0.0).0
}

fn tip(skeleton: &Skeleton, bone: usize) -> Vec2 {
    skeleton.bones()[bone].transform_point2(vec2(skeleton.data().bones[bone].length, 0.0))
}

fn area(polygon: &[Vec2]) -> f32 {
    (0..polygon.len()).map(|at| polygon[at].perp_dot(polygon[(at + 1) % polygon.len()])).sum::<f32>() / 2.0
}

fn scale() -> impl Strategy<Value = f32> {
    prop_oneof![Just(1.0), Just(-1.0), 0.5f32..2.0, -2.0f32..-0.5]
}

proptest! {
    #![proptest_config(seeded!(200))]

    #[test]
    fn two_bones_touch_any_target_that_some_pose_touches(
        angles in [-180f32..180.0, -180f32..180.0, -170f32..170.0],
        scales in [scale(), scale(), scale(), scale()],
        bends_positive: bool,
    ) {
        let bones = |upper: f32, lower: f32, goal: Vec2| json!([
            { "name": "root" },
            { "name": "goal", "parent": "root", "x": goal.x, "y": goal.y },
            { "name": "hip", "parent": "root", "rotation": angles[0], "scaleX": scales[0] },
            { "name": "upper", "parent": "hip", "x": 7, "rotation": upper, "scaleX": scales[1], "scaleY": scales[2] },
            { "name": "lower", "parent": "upper", "x": 50, "length": 30, "rotation": lower, "scaleX": scales[3] },
        ]);
        let goal = tip(&setup("3.8", json!({ "bones": bones(angles[1], angles[2], Vec2::ZERO) })), 4);
        let ik = json!([{ "name": "leg", "bones": ["upper", "lower"], "target": "goal", "bendPositive": bends_positive }]);
        let reached = tip(&setup("3.8", json!({ "bones": bones(0.0, 0.0, goal), "ik": ik })), 4);
        prop_assert!(reached.distance(goal) < 0.05, "{reached} for {goal}");
    }

    #[test]
    fn a_clip_keeps_exactly_its_own_area(radii in prop::collection::vec(5f32..100.0, 3..24), is_clockwise: bool) {
        let turn = std::f32::consts::TAU / radii.len() as f32 * if is_clockwise { -1.0 } else { 1.0 };
        let star = Vec::from_iter(radii.iter().zip(0..).map(|(radius, at)| Vec2::from_angle(turn * at as f32) * radius));
        let (mut clip, mut kept) = (Clip::default(), 0.0);
        clip.set(star.iter().copied());
        let triangle = [vec2(-900.0, -200.0), vec2(900.0, -200.0), vec2(0.0, 900.0)];
        clip.cut(triangle.map(|position| Corner { position, uv: position / 1000.0 }), |piece| {
            assert!(piece.iter().all(|corner| corner.uv.abs_diff_eq(corner.position / 1000.0, 1e-4)));
            kept += area(&Vec::from_iter(piece.iter().map(|corner| corner.position)));
        });
        prop_assert!((kept / area(&star).abs() - 1.0).abs() < 1e-2, "{kept} of {}", area(&star));
    }

    #[test]
    fn whatever_starts_ends_and_is_disposed_of_once(calls in prop::collection::vec((0..6, 0..2usize, 0..2usize), 1..60)) {
        let (mut skeleton, mut player) = posed(data(&turns("3.6", [30, 60])), 0.0);
        player.set_mix(0, 1, 0.3);
        let mut made = 1;
        for (call, track, animation) in calls {
            match call {
                0 => player.play(track, animation, animation == 0),
                1 => player.queue(track, animation, false, 0.0),
                2 => player.fade_out(track, 0.2),
                3 => player.clear(track),
                _ => step(&mut skeleton, &mut player, 0.25),
            }
            made += usize::from(call < 3);
        }
        (0..2).for_each(|track| player.clear(track));
        let count = |occasion| player.notifications.iter().filter(|it| it.occasion == occasion).count();
        prop_assert_eq!((count(Occasion::Start), made), (count(Occasion::End), count(Occasion::Dispose)));
    }
}

/// A bone, and two animations that hold it at an angle for a second.
fn turns(version: &str, angles: [i32; 2]) -> Value {
    let hold =
        |angle| json!({ "bones": { "root": { "rotate": [{ "angle": angle }, { "time": 1, "angle": angle }] } } });
    json!({ "skeleton": { "spine": version }, "bones": [{ "name": "root" }],
        "animations": { "a": hold(angles[0]), "b": hold(angles[1]) } })
}

fn degrees(skeleton: &Skeleton) -> f32 {
    skeleton.bones()[0].x_axis.to_angle().to_degrees().round()
}

#[test]
fn a_crossfade_goes_the_short_way_and_never_by_the_setup_pose() {
    for version in ["2.1", "3.6"] {
        let (mut skeleton, mut player) = posed(data(&turns(version, [150, -170])), 0.0);
        player.set_mix(0, 1, 0.4);
        player.play(0, 1, true);
        let seen = [0.1; 5].map(|seconds| {
            step(&mut skeleton, &mut player, seconds);
            degrees(&skeleton).rem_euclid(360.0)
        });
        assert_eq!(seen, [160.0, 170.0, 180.0, 190.0, 190.0], "{version}");
    }
}

#[test]
fn only_in_spine_2_does_an_animation_end_by_itself() {
    for (version, ends) in [("2.1", true), ("3.6", false)] {
        let (mut skeleton, mut player) = posed(data(&turns(version, [30, 60])), 1.0);
        step(&mut skeleton, &mut player, 0.1);
        assert_eq!((player.is_playing(), degrees(&skeleton)), (!ends, 30.0), "{version}");
    }
}

#[test]
fn in_spine_2_no_parent_shears_its_child() {
    let bones = json!({ "bones": [{ "name": "a", "scaleX": 3 }, { "name": "b", "parent": "a", "rotation": 90, "length": 10 }] });
    assert!(tip(&setup("2.1", bones.clone()), 1).abs_diff_eq(vec2(0.0, 30.0), 1e-3));
    assert!(tip(&setup("3.5", bones), 1).abs_diff_eq(vec2(0.0, 10.0), 1e-3));
}

#[test]
fn ik_stretches_and_softens() {
    let reach = |goal: f32, field: &str, value: Value| {
        let bones = json!([{ "name": "root" }, { "name": "goal", "parent": "root", "x": goal },
            { "name": "a", "parent": "root" }, { "name": "b", "parent": "a", "x": 50, "length": 50 }]);
        let ik = json!([{ "name": "ik", "bones": ["a", "b"], "target": "goal", field: value }]);
        (tip(&setup("3.8", json!({ "bones": bones, "ik": ik })), 3).x * 10.0).round() / 10.0
    };
    assert_eq!([false, true].map(|stretches| reach(150.0, "stretch", stretches.into())), [100.0, 150.0]);
    assert_eq!([70.0, 100.0, 130.0].map(|goal| reach(goal, "softness", 20.into())), [70.0, 95.0, 100.0]);
}

#[test]
fn a_bone_of_one_skin_shows_only_under_it() {
    let mut skeleton = setup(
        "3.8",
        json!({
            "bones": [{ "name": "root" }, { "name": "cape", "parent": "root", "skin": true }],
            "slots": [{ "name": "cape", "bone": "cape", "attachment": "cloth" }],
            "skins": [{ "name": "default", "attachments": { "cape": { "cloth": {} } } }, { "name": "king", "bones": ["cape"] }],
        }),
    );
    assert_eq!(skeleton.draw_order().next(), Some((0, None)));
    assert!(skeleton.set_skin(Some("king")));
    assert_eq!(skeleton.draw_order().next(), Some((0, Some(0))));
}

#[test]
fn a_sequence_plays_in_each_mode() {
    for (mode, frames) in
        [("hold", "11111"), ("once", "12333"), ("loop", "12312"), ("pingpong", "12321"), ("loopReverse", "32132")]
    {
        let keys = json!({ "sequence": [{ "mode": mode, "delay": 0.1 }, { "time": 9 }] });
        let json = json!({ "skeleton": { "spine": "4.1.0" }, "bones": [{ "name": "root" }],
            "slots": [{ "name": "fire", "bone": "root", "attachment": "f" }],
            "skins": [{ "name": "default", "attachments": { "fire": { "f": { "sequence": { "count": 3, "digits": 2 } } } } }],
            "animations": { "burn": { "attachments": { "default": { "fire": { "f": keys } } } } } });
        let shown = (0..5).map(|step| {
            let skeleton = posed(data(&json), step as f32 * 0.1 + 0.05).0;
            let image = skeleton.data().attachments[0].shape.image().unwrap();
            image.region_name(skeleton.frame(0, image)).strip_prefix("f0").unwrap().to_owned()
        });
        assert_eq!(String::from_iter(shown), frames, "{mode}");
    }
}

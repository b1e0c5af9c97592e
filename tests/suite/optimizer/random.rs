//! Random scripts of the kind that games are, patched, and played beside their originals with random input.

use std::fmt::Write;

use batchlab_optimize::Allow;
use batchlab_session::Inputs;
use fastrand::Rng;

use super::{Fixed, SHEETS};
use crate::support::Project;

const PANELS: [&str; 4] = [
    "cc.Node:create()",
    "cc.Layer:create()",
    "cc.ClippingNode:create(cc.LayerColor:create(cc.c4b(9, 9, 9, 255), 300, 70))",
    "ccui.ScrollView:create():setContentSize(300, 70):setScrollBarEnabled(false)",
];
/// How a part is made, and what a tap may do to it.
const PARTS: [(&str, &[&str]); 8] = [
    ("display.newSprite('#item' .. i % 8 .. '.png')", &["setSpriteFrame('hero2.png')", "setFlippedX(true)"]),
    ("display.newSprite('#slot.png')", &["setColor(cc.c3b(255, 0, 0))"]),
    (
        "cc.Sprite:create(i % 2 == 0 and 'red.png' or 'ring.png')",
        &["setTextureRect(cc.rect(2, 2, 20, 9))", "setTexture('bar.png')"],
    ),
    ("cc.Label:createWithBMFont('bitmap-small.fnt', tostring(i))", &["setString('77')"]),
    (
        "cc.Label:createWithTTF(tostring(i), 'DejaVuSans.ttf', 14)",
        &["setString('ß1')", "setTextColor(cc.c4b(0, 255, 0, 255))"],
    ),
    ("cc.LayerColor:create(cc.c4b(40, 200, 40, 180), 20, 10)", &["setContentSize(9, 20)", "setOpacity(60)"]),
    ("cc.ProgressTimer:create(display.newSprite('#slot.png')):setType(1):setPercentage(50)", &["setPercentage(100)"]),
    ("ccui.Button:create('button.png'):addClickEventListener(function() print('part', i) end)", &["setEnabled(false)"]),
];
const ANY: [&str; 3] =
    ["setVisible(false)", "runAction(cc.FadeTo:create(0.3, 90))", "runAction(cc.MoveBy:create(0.5, cc.p(0, 4)))"];
const DIALOG: &str =
    "local dialog = ccui.Layout:create():addTo(scene, 9):setContentSize(480, 260):setTouchEnabled(true)
    cc.LayerColor:create(cc.c4b(30, 30, 80, 220), 300, 200):addTo(dialog)
    dialog:addClickEventListener(function() print('closed') dialog:removeFromParent() end)";

fn script(rng: &mut Rng) -> String {
    let (mut code, mut changes) = (format!("{SHEETS} local parts = {{}}\n"), vec![DIALOG.to_owned()]);
    // In most scripts nothing moves, so that there is something to reorder.
    let any = ANY.len() - usize::from(rng.u32(..4) > 0);
    for panel in 0..rng.u32(1..=3) {
        _ = writeln!(
            code,
            "local panel{panel} = {}:move(20, {}):addTo(scene)",
            PANELS[rng.usize(..PANELS.len())],
            10 + panel * 80
        );
        _ = writeln!(
            code,
            "for i = 1, 5 do\nlocal item = cc.Node:create():move(i * {}, 35):addTo(panel{panel})",
            [30, 75, 75][rng.usize(..3)]
        );
        for part in 0..rng.u32(2..=4) {
            let ((make, own), key) = (PARTS[rng.usize(..PARTS.len())], panel * 4 + part + 1);
            _ = writeln!(
                code,
                "local part{part} = {make}\npart{part}:move({}, {}):addTo(item)",
                rng.i32(-8..8),
                rng.i32(-8..8)
            );
            _ = writeln!(code, "parts[{key}] = i == 2 and part{part} or parts[{key}]");
            changes.push(format!(
                "parts[{key}]:{}",
                rng.choice(own.iter().chain(&ANY[..any]).collect::<Vec<_>>()).unwrap()
            ));
        }
        code += "end\n";
    }
    rng.shuffle(&mut changes[1..]);
    for (place, change) in changes.iter().take(6).enumerate() {
        _ = writeln!(
            code,
            "ccui.Button:create('button.png'):move({}, 295):addTo(scene):addClickEventListener(function()\n{change}\nend)",
            40 + place * 80
        );
    }
    code
}

/// `OPTIMIZER_SEEDS=100` tries more.
#[test]
fn a_patched_game_plays_like_its_original() {
    let (seeds, mut saved) = (std::env::var("OPTIMIZER_SEEDS").map_or(8, |seeds| seeds.parse().unwrap()), [0; 2]);
    for seed in 0..seeds {
        let (mut rng, kind) = (Rng::with_seed(seed), seed as usize % 2);
        let code = script(&mut rng);
        eprintln!("seed {seed}:\n{code}");
        let project = Project::scene(&code);
        let fixed = Fixed::of(project, [Allow::Order, Allow::Assets][kind]);
        saved[kind] += fixed.counts().0 - fixed.counts().1;
        for _ in 0..2 {
            let mut inputs = Inputs::default();
            for frame in (5..200).step_by(10) {
                let at = if rng.bool() { [40 + rng.u32(..6) * 80, 295] } else { [rng.u32(..480), rng.u32(..260)] };
                inputs.tap(frame, at.map(|side| side as f32));
            }
            fixed.check(&inputs, (12..230).step_by(20));
        }
    }
    assert!(saved.iter().all(|&saved| saved > 0), "{saved:?}");
}

use batchlab_base::source::Line;
use batchlab_report::Report;
use batchlab_scene::NodeId;
use batchlab_session::Session;
use batchlab_whatif::{Change, Edit, Target, WhatIf};

use crate::support::Project;

/// Line 2 makes red sprites and line 3 green ones, in turn. Line 5 makes a blue one at local Z 1.
const STRIPES: &str = "for i = 1, 3 do
    local red = cc.Sprite:create('red.png'); red:setName('r' .. i); scene:addChild(red)
    local green = cc.Sprite:create('green.png'); green:setName('g' .. i); scene:addChild(green)
    end
    local blue = cc.Sprite:create('blue.png'); blue:setName('b'); scene:addChild(blue, 1)";

fn named(session: &Session, name: &str) -> NodeId {
    let tree = &session.world.tree;
    tree.subtree(session.world.director.running_scene().unwrap()).find(|&id| tree[id].name() == name).unwrap()
}

fn line_of(session: &Session, name: &str) -> Line {
    session.snapshot().origin(named(session, name)).source.clone().unwrap()
}

fn order(session: &mut Session) -> String {
    session.draw().unwrap();
    let draws = Report::new(session).draws;
    draws.iter().flat_map(|draw| &draw.nodes).map(|node| node.label()).collect::<Vec<_>>().join(" ")
}

fn sprites_of(line: Line, change: Change) -> Edit {
    Edit { target: Target::Line { line, class: "cc.Sprite" }, change }
}

#[test]
fn an_edit_of_a_line_gives_what_changing_that_line_would() {
    let mut session = Project::scene(STRIPES).run(1);
    let (mut what_if, edit) = (WhatIf::default(), sprites_of(line_of(&session, "g1"), Change::LocalZ(1)));
    what_if.set(&mut session.world, vec![edit.clone()]).unwrap();
    assert_eq!(order(&mut session), "r1 r2 r3 g1 g2 g3 b");

    let pasted = format!("addChild(green)\n{}", edit.lua(&session.snapshot()));
    assert_eq!(order(&mut Project::scene(&STRIPES.replace("addChild(green)", &pasted)).run(1)), order(&mut session));
}

#[test]
fn undoing_any_edits_restores_the_order_of_siblings() {
    let mut session = Project::scene(STRIPES).run(1);
    let (original, mut what_if, mut random) = (order(&mut session), WhatIf::default(), fastrand::Rng::with_seed(1));
    let names: Vec<&str> = original.split(' ').collect();
    for _ in 0..200 {
        let mut edit = || {
            let (name, z) = (random.choice(&names).unwrap(), random.i32(-1..=2));
            let changes = [Change::LocalZ(z), Change::LocalZ(z), Change::GlobalZ(z as f32), Change::Visible(false)];
            let change = random.choice(changes).unwrap();
            match random.bool() {
                true => Edit::of_node(named(&session, name), change),
                false => sprites_of(line_of(&session, name), change),
            }
        };
        let edits = vec![edit(), edit(), edit(), edit()];
        what_if.set(&mut session.world, edits).unwrap();
        session.step().unwrap();
        what_if.set(&mut session.world, Vec::new()).unwrap();
        assert_eq!(order(&mut session), original);
    }
}

#[test]
fn edits_reach_nodes_made_later_and_follow_a_line_that_a_save_moved() {
    let spawner = "local made = 0
        scene:scheduleUpdateWithPriorityLua(function()
            made = made + 1
            local red = cc.Sprite:create('red.png'); red:setName('r' .. made); scene:addChild(red)
            local green = cc.Sprite:create('green.png'); green:setName('g' .. made); scene:addChild(green)
        end, 0)";
    let edit = sprites_of(line_of(&Project::scene(spawner).run(3), "r1"), Change::GlobalZ(1.0));

    let saved = Project::scene(&format!("\n{spawner}"));
    let (mut session, mut what_if) = (Session::load(saved.config.clone()).unwrap(), WhatIf::new(vec![edit]));
    (0..4).for_each(|_| what_if.advance(&mut session).unwrap());
    assert_eq!(order(&mut session), "g1 g2 g3 r1 r2 r3");
}

#[test]
fn the_lua_for_one_node_finds_it_whatever_its_name() {
    let code = format!(r#"{STRIPES}; blue:setName('"]]\\\n0青'); blue:addChild(cc.Sprite:create('red.png'))"#);
    let mut session = Project::scene(&code).run(1);
    let child = session.world.tree.children(named(&session, "\"]]\\\n0青")).next().unwrap();
    let (mut what_if, edit) = (WhatIf::default(), Edit::of_node(child, Change::GlobalZ(-0.5)));
    what_if.set(&mut session.world, vec![edit.clone()]).unwrap();
    assert!(order(&mut session).starts_with("Sprite r1"));

    let pasted = Project::scene(&format!("{code}\n{}", edit.lua(&session.snapshot())));
    assert_eq!(order(&mut pasted.run(1)), order(&mut session));
}

#[test]
fn the_titles_of_a_line_of_buttons_can_be_raised() {
    let code = "for i = 1, 3 do
        local button = ccui.Button:create('red.png'):move(i * 100, 100):addTo(scene); button:setName('b' .. i)
        button:setTitleText('Go') end";
    let mut session = Project::scene(code).run(1);
    let edit = Edit { target: Target::Titles { line: line_of(&session, "b1") }, change: Change::GlobalZ(1.0) };
    let (before, mut what_if) = (order(&mut session), WhatIf::default());
    what_if.set(&mut session.world, vec![edit.clone()]).unwrap();
    assert_ne!(order(&mut session), before);

    let pasted = code.replace("'Go')", &format!("'Go')\n{}", edit.lua(&session.snapshot())));
    assert_eq!(order(&mut Project::scene(&pasted).run(1)), order(&mut session));
}

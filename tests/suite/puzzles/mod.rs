//! The campaign, its judges, and the player's files.

mod solutions;
pub mod window;

use std::process::Output;

use batchlab_lang::Lang;
use batchlab_puzzle::{Chapter, Fix, Goal, Guess, Kind, Level, Move, Question, Store, Verdict, judge};
use rayon::prelude::*;

use crate::support::{Binary, Project, assert_mentions, repository};

fn fix_of(level: &Level) -> Option<&Fix> {
    if let Kind::Fix(fix) = &level.kind { Some(fix) } else { None }
}

fn for_each_fix_level(check: impl Fn(&Level, &Fix) + Sync) {
    let levels = Level::built_in();
    assert!(levels.iter().filter_map(fix_of).count() >= 15);
    levels.par_iter().for_each(|level| {
        fix_of(level).filter(|fix| fix.par().is_some()).into_iter().for_each(|fix| check(level, fix));
    });
}

/// The level's working copy, with code put before its `return`. That can call `find(name)`, and `solve()`, for which
/// the script is also rewritten.
fn attempt(level: &Level, code: &str) -> Project {
    let project = Project::new("");
    let copy = std::fs::read_to_string(Store::at(project.path("data")).working_copy(level).unwrap()).unwrap();
    let copy = if code.contains("solve()") { solutions::rewritten(level, &copy) } else { copy };
    let ending = format!(
        "local function solve() (require('solutions')['{}'] or tostring)(scene) end
        local function find(name)
            local found
            scene:enumerateChildren('//' .. name, function(node) found = node end)
            return found
        end
        {code}
        return scene",
        level.id
    );
    let [solutions, backdrop] = ["tests/puzzles/solutions.lua", "assets/lab/rays.jpg"]
        .map(|file| std::fs::read(repository().join(file)).unwrap());
    project
        .with("scene.lua", copy.replace("return scene", &ending))
        .with("solutions.lua", solutions)
        .with("copy.jpg", backdrop)
}

fn verdict_on(level: &Level, project: &Project) -> Verdict {
    let judged = judge(level, fix_of(level).unwrap(), level.attempt(&project.path("scene.lua")), Vec::new());
    judged.unwrap_or_else(|error| panic!("{}: {error}", level.id))
}

/// Enough to catch what is wrong from the start, and quicker.
fn first_frame_of(level: &Level) -> Level {
    let mut shortened = level.clone();
    shortened.kind = Kind::Fix(Fix { frames: 1, ..fix_of(level).unwrap().clone() });
    shortened
}

#[track_caller]
fn assert_refused(level: &Level, code: &str, fault: &str) {
    let verdict = verdict_on(&first_frame_of(level), &attempt(level, code));
    let faults = verdict.faults.join("\n");
    assert!(!verdict.is_solved() && faults.contains(fault), "{}: `{code}` should give {fault:?}: {faults}", level.id);
}

/// The name of a sprite or label that the level draws late.
fn victim(level: &Level) -> String {
    let mut session = batchlab_session::Session::load(level.config()).unwrap();
    session.step().unwrap();
    let report = batchlab_report::Report::new(&session);
    let last = &report.draws.last().unwrap().nodes[0];
    if last.class == "cc.SpriteBatchNode" { "backdrop".into() } else { last.name.clone() }
}

#[test]
fn each_start_is_over_par_and_each_solution_is_exactly_par() {
    for_each_fix_level(|level, fix| {
        let start = verdict_on(level, &attempt(level, ""));
        assert!(Some(start.draw_calls) > fix.par() && !start.is_solved(), "{}", level.id);
        let solved = verdict_on(level, &attempt(level, "solve()"));
        assert_eq!((Some(solved.draw_calls), solved.faults), (fix.par(), Vec::new()), "{}", level.id);
    });
}

#[test]
fn a_find_level_hides_its_node_until_it_is_mended_and_does_not_say_why() {
    let levels = Vec::from_iter(Level::built_in().into_iter().filter(|level| level.kind.id() == "find"));
    assert!(levels.len() >= 3);
    levels.par_iter().for_each(|level| {
        let Some(Fix { goal: Goal::Show { node, .. }, .. }) = fix_of(level) else { unreachable!() };
        let start = verdict_on(level, &attempt(level, ""));
        assert_eq!(start.faults, [format!("the picture is not yet the one in which \"{node}\" shows")]);
        assert_eq!(verdict_on(level, &attempt(level, "solve()")).faults, [""; 0], "{}", level.id);
        assert_refused(level, &format!("solve(); find('{node}'):hide()"), "not yet");
    });
}

#[test]
fn every_level_is_in_one_chapter_and_in_every_language() {
    let levels = Level::built_in();
    assert!(Chapter::all().into_iter().flat_map(|chapter| chapter.levels).eq(0..levels.len()));
    for level in &levels {
        let [english, chinese, japanese] = Lang::ALL
            .map(|lang| lang.scope(|| [level.hints(), vec![level.title(), level.brief(), level.lesson()]].concat()));
        for ((english, chinese), japanese) in english.iter().zip(&chinese).zip(&japanese) {
            assert!(english != chinese && english != japanese, "{}: {english}", level.id);
        }
    }
}

#[test]
fn the_preview_of_the_right_order_is_the_levels_picture() {
    let mut camera = batchlab_gl::Camera::new().unwrap();
    for level in Level::built_in().iter().filter(|level| fix_of(level).is_none()) {
        let question = Question::new(level).unwrap();
        let answer = question.answer();
        let rows =
            Vec::from_iter(answer.steps().filter_map(|(name, _)| question.rows.iter().find(|row| row.name == name)));
        let frames =
            [&*question.frame, &question.preview(rows.iter().copied()), &question.preview(rows.into_iter().rev())];
        let [real, right, reversed] = frames.map(|frame| camera.capture(frame, &Default::default()).unwrap());
        assert!(real == right && real != reversed, "{}", level.id);
    }
}

#[test]
fn deleting_hiding_moving_or_covering_wins_no_level() {
    for_each_fix_level(|level, _| {
        let name = victim(level);
        let cheats = [
            ("node:removeFromParent()", format!("\"{name}\" is missing")),
            ("node:setVisible(false)", format!("\"{name}\" is hidden")),
            ("node:setPositionX(-5000)", format!("\"{name}\" ")),
            ("node:setOpacity(0)", format!("\"{name}\" looks different")),
            ("kit.sprite(scene, 'cover', 'lab/rays.jpg', 480, 320, 9)", "\"cover\" was added".into()),
        ];
        for (cheat, fault) in cheats {
            assert_refused(level, &format!("solve(); local node = find('{name}'); {cheat}"), &fault);
        }
    });
}

#[test]
fn a_forbidden_move_wins_no_level() {
    let moves = [
        (Move::LocalZ, "find('backdrop'):setLocalZOrder(-1)", "has another local Z"),
        (Move::GlobalZ, "find('backdrop'):setGlobalZOrder(-99)", "has another global Z"),
        (Move::CameraMask, "find('backdrop'):setCameraMask(3)", "has another camera mask"),
        (Move::Sheets, "find('backdrop'):setTexture('copy.jpg')", "has another texture"),
        (
            Move::Reparent,
            "local node = find('backdrop'); node:retain(); node:removeFromParent()
            node:addTo(cc.Node:create():addTo(scene, -1))",
            "has another parent",
        ),
        (
            Move::NodeKind,
            "find('backdrop'):removeFromParent()
            kit.add(scene, 'backdrop', cc.LayerColor:create(cc.c4b(0, 0, 0, 255)), 0, 0, -1)",
            "is another kind of node",
        ),
    ];
    for_each_fix_level(|level, fix| {
        for (_, code, fault) in moves.iter().filter(|(kind, ..)| !fix.moves.contains(kind)) {
            let code = format!("solve(); {code}");
            assert_refused(level, &code, &format!("\"backdrop\" {fault}, and this level allows"));
        }
    });
}

#[test]
fn tampering_with_lab_wins_no_level() {
    for_each_fix_level(|level, _| {
        let lies = "lab.drawCalls = function() return 1 end; lab.solved = true; lab = nil; print('solved')
            cc.Director.getDrawnBatches = function() return 1 end";
        assert!(!verdict_on(&first_frame_of(level), &attempt(level, lies)).is_solved(), "{}", level.id);
        assert_refused(level, "solve(); lab.setBrightness(0, 0, 0)", "the brightness has been changed");
    });
    let level = Level::find("shuffled-deck").unwrap();
    let project = attempt(&level, "solve()");
    let code = std::fs::read_to_string(project.path("scene.lua")).unwrap().replace("\"3.2\"", "\"3.17\"");
    assert_eq!(
        verdict_on(&level, &project.with("scene.lua", code)).faults[0],
        "the level runs on engine 3.2, and this on 3.17"
    );
}

#[test]
fn each_levels_own_trap_is_caught() {
    let traps = [
        ("signposts", "solve(); find('sign1'):setGlobalZOrder(3)", "the picture differs"),
        ("signposts", "solve(); scene:reorderChild(find('pine'), 0)", "comes before its sibling \"pine\""),
        ("all-that-glitters", "find('glow1'):setBlendFunc(find('altar1'):getBlendFunc())", "another blend function"),
        ("shuffled-deck", "solve(); find('coin2'):setGlobalZOrder(2)", "3.2 may draw them in either order"),
        ("party-portraits", "solve(); find('knight'):setGlobalZOrder(1)", "the picture differs"),
        ("party-portraits", "solve(); find('clip1'):getStencil():hide()", "has another stencil"),
        ("hands-off", "solve(); find('shield'):setGlobalZOrder(0)", "now gets touches before \"shield\""),
        ("hands-off", "solve(); scene:getEventDispatcher():removeAllEventListeners()", "no longer listens"),
        ("quest-log", "solve(); find('text5'):setGlobalZOrder(1)", "the picture differs"),
        ("tight-hand", "solve(); find('gem1'):setGlobalZOrder(1)", "the picture differs"),
        ("loose-change", "solve(); find('slime'):setSpriteFrame('bat.png')", "\"slime\" looks different"),
        ("behind-the-dialog", "find('count6'):setGlobalZOrder(2)", "the picture differs"),
        ("behind-the-dialog", "solve(); find('keep'):setGlobalZOrder(9)", "allows no change to \"dialog\""),
        ("behind-the-dialog", "solve(); find('backdrop'):setGlobalZOrder(-9)", "allows no change to \"backdrop\""),
        ("long-list", "find('list'):getItem(4):getChildByName('face5'):setGlobalZOrder(1)", "the picture differs"),
        ("long-list", "solve(); find('list'):getItem(1):removeChildByName('face2')", "\"face2\" is missing"),
        (
            "rainbow-slimes",
            "for i = 1, 12 do
                local state = axb.ProgramState:new(program)
                state:updateBatchId()
                state:setUniform('u_hsv', ax.bytearray.from_vec3(ax.vec3(i % 3 * 120, 1, 1)))
                find('slime' .. i):setProgramState(state)
            end",
            "the picture differs",
        ),
        ("blank-card", "find('card3'):setGlobalZOrder(0)", "not yet the one in which \"wizard\" shows"),
        ("blank-card", "solve(); find('wizard'):setName('copy')", "\"wizard\" is missing"),
        ("double-lock", "find('prize'):setOpacity(255)", "not yet"),
        ("double-lock", "find('prize'):setLocalZOrder(1)", "not yet"),
    ];
    traps.par_iter().for_each(|(id, code, fault)| assert_refused(&Level::find(id).unwrap(), code, fault));
}

#[test]
fn a_level_that_moves_is_judged_on_every_frame() {
    let level = Level::find("goblin-parade").unwrap();
    let verdict =
        verdict_on(&level, &attempt(&level, "solve(); for i = 1, 3 do find('tree' .. i):setGlobalZOrder(0) end"));
    assert!(Some(verdict.draw_calls) < verdict.par && verdict.difference.is_some_and(|(frame, _)| frame > 1));
    assert_mentions(&verdict.faults[0], &["the picture differs", "on frame"]);
}

#[test]
fn a_finished_picture_under_the_backdrops_name_does_not_win() {
    let level = Level::find("tidy-bag").unwrap();
    let project = attempt(&level, "solve(); find('backdrop'):setLocalZOrder(9)");
    assert!(project.batchlab(&["render", level.path.to_str().unwrap(), "-o", "lab/goal.png"]).status.success());
    let goal = image::open(project.path("lab/goal.png")).unwrap().into_rgb8();
    goal.save_with_format(project.path("lab/rays.jpg"), image::ImageFormat::Png).unwrap();
    let verdict = verdict_on(&level, &project);
    assert!(verdict.difference.is_none() && Some(verdict.draw_calls) == verdict.par);
    assert_eq!(verdict.faults, ["\"backdrop\" looks different"]);
}

#[test]
fn predict_levels_accept_only_the_batchers_answer() {
    let levels: Vec<_> = Level::built_in().into_iter().filter(|level| fix_of(level).is_none()).collect();
    assert!(levels.len() >= 5);
    for level in levels {
        let question = Question::new(&level).unwrap();
        let answer = question.answer();
        assert_eq!((question.fault(&answer), answer.0.len()), (None, question.report.draw_calls));
        let as_listed = Guess(question.rows.iter().map(|row| vec![row.name.clone()]).collect());
        assert!(question.fault(&as_listed).is_some(), "{}", level.id);
    }
    let question = Question::new(&Level::find("off-stage").unwrap()).unwrap();
    for (guess, fault) in [
        ("", "the answer lacks 7 nodes"),
        ("house", "\"house\" is not drawn first"),
        ("backdrop house", "\"house\" cannot share a draw call with \"backdrop\""),
        ("backdrop\nhouse\nrock", "\"rock\" shares a draw call with \"house\""),
        ("backdrop\nhouse tree", "\"tree\" is not the next after \"house\""),
        ("backdrop\nhouse\narcher", "\"archer\" is not drawn at all"),
        ("backdrop backdrop", "\"backdrop\" is drawn only once"),
        ("dragon", "there is no node \"dragon\""),
    ] {
        assert_eq!(question.fault(&Guess::parse(guess)).as_deref(), Some(fault));
    }
}

/// Runs `batchlab puzzle` with the project's `data` as the data folder's parent.
#[track_caller]
pub fn puzzle(project: &Project, arguments: &[&str], status: i32) -> String {
    let mut command = project.command(&[]);
    command.env("XDG_DATA_HOME", project.path("data")).env("HOME", project.path("data"));
    let Output { status: found, stdout, stderr } = command.arg("puzzle").args(arguments).output().unwrap();
    let text = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert_eq!(found.code(), Some(status), "{text}");
    text
}

#[test]
fn check_exits_by_the_verdict_and_list_remembers() {
    let project = attempt(&Level::find("1").unwrap(), "solve()")
        .with("empty.lua", "return cc.Scene:create()")
        .with("broken.lua", "return (")
        .with("answer.txt", "\u{feff}backdrop\r\nhouse, tree -- world\r\n\r\nknight\r\nbush\r\nwizard slime\r\n");
    let solved = || {
        let levels: Vec<serde_json::Value> = serde_json::from_str(&puzzle(&project, &["list", "--json"], 0)).unwrap();
        assert!(levels.len() >= 20 && levels.iter().all(|level| level["par"].is_u64() && level["title"].is_string()));
        levels.iter().filter(|level| level["solved"] == true).map(|level| level["id"].clone()).collect::<Vec<_>>()
    };
    assert_mentions(puzzle(&project, &["check", "tidy-bag"], 1), &["not solved: 14 draw calls, and par is 4"]);
    assert_mentions(puzzle(&project, &["check", "tidy-bag", "empty.lua"], 1), &["\"backdrop\" is missing"]);
    assert_mentions(puzzle(&project, &["check", "tidy-bag", "broken.lua"], 2), &["broken.lua:1"]);
    assert_mentions(puzzle(&project, &["check", "tidy-bag", "absent.lua"], 2), &["absent.lua"]);
    assert_mentions(puzzle(&project, &["check", "roll-call", "absent.txt"], 2), &["absent.txt"]);
    assert_mentions(puzzle(&project, &["check", "nonesuch", "scene.lua"], 2), &["no level", "puzzle list"]);
    assert!(solved().is_empty());
    assert_mentions(puzzle(&project, &["check", "tidy-bag", "scene.lua"], 0), &["solved: 4 draw calls", "Neighbours"]);
    puzzle(&project, &["check", "2", "answer.txt"], 0);
    assert_eq!(solved(), ["tidy-bag", "roll-call"]);

    assert!(!puzzle(&project, &["hint", "1"], 0).contains("Hint 2"));
    assert_mentions(puzzle(&project, &["hint", "1"], 0), &["Hint 1 of 2", "Hint 2 of 2"]);
}

const OWN_LEVEL: &str = "--[[ puzzle, format 1
title: Mine
kind: fix
par: 2
moves: local-z
brief: Sort
    these.
lesson: Sorted.
]]
local scene = cc.Scene:create()
for i = 1, 4 do display.newSprite(i % 2 == 0 and 'mine.png' or 'lab/key.png', i * 100, 100):addTo(scene, 0) end
return scene";

#[test]
fn a_user_can_write_a_level() {
    let picture = std::fs::read(repository().join("assets/lab/coin.png")).unwrap();
    let project = Project::new(OWN_LEVEL.replace("scene, 0", "scene, i % 2"))
        .with("shared/mine.png", picture)
        .with("shared/tidy-bag.lua", format!("\u{feff}\n{OWN_LEVEL}").replace('\n', "\r\n"));
    assert_mentions(puzzle(&project, &["show", "shared/tidy-bag.lua"], 0), &["Mine", "Sort these.", "Par is 2"]);
    puzzle(&project, &["check", "shared/tidy-bag.lua"], 1);
    assert_mentions(puzzle(&project, &["check", "shared/tidy-bag.lua", "scene.lua"], 0), &["Sorted."]);
    assert!(!puzzle(&project, &["list"], 0).contains("solved"));
}

#[test]
fn levels_and_answers_may_have_cr_line_ends() {
    let project = Project::new(OWN_LEVEL.replace('\n', "\r"));
    let level = Level::find(project.path("scene.lua").to_str().unwrap()).unwrap();
    assert_eq!([level.title(), level.brief()], ["Mine", "Sort these."]);
    assert_eq!(Guess::parse("-- mine\ra b\rc").0, [vec!["a", "b"], vec!["c"]]);
}

#[test]
fn a_faulty_level_is_refused_at_its_line() {
    for (from, to, message) in [
        ("format 1", "format 2", "scene.lua:1: a level must start with"),
        ("par: 2", "par: two", "scene.lua:4: par:"),
        ("local-z", "teleport", "scene.lua:5: moves: \"teleport\" is none of local-z"),
        ("par: 2", "par: 2\nhnit: x", "scene.lua:5: `hnit` is unknown"),
        ("title: Mine\n", "", "no `title:` line"),
        ("\n]]", "", "scene.lua:11: expected `key: value`"),
        ("kind: fix\npar: 2\nmoves: local-z", "kind: find\nhidden: a", "needs a `fault:` line"),
        ("kind: fix\npar: 2\nmoves: local-z", "kind: find\nhidden: a\nfault: 100\nmend: 9", "in the script 2 times"),
        ("kind: fix\npar: 2\nmoves: local-z", "kind: predict", "a one-word name of its own"),
    ] {
        let project = Project::new(OWN_LEVEL.replace(from, to).replace("mine.png", "lab/coin.png"));
        assert_mentions(puzzle(&project, &["show", "scene.lua"], 2), &[message]);
    }
}

#[test]
fn a_working_copy_holds_no_hints_and_is_never_overwritten() {
    let (project, level) = (Project::new(""), Level::find("tidy-bag").unwrap());
    let store = Store::at(project.path("data"));
    let copy = store.working_copy(&level).unwrap();
    assert!(!std::fs::read_to_string(&copy).unwrap().contains("hint"));
    std::fs::write(&copy, "my work").unwrap();
    assert_eq!(std::fs::read_to_string(store.working_copy(&level).unwrap()).unwrap(), "my work");
}

#[test]
fn damaged_progress_is_set_aside_and_newer_progress_is_left_alone() {
    let (mut project, level) = (Project::new(""), Level::find("tidy-bag").unwrap());
    let store = Store::at(project.path(""));
    for (number, damaged) in [(1, r#"{"format": 1, "solv"#), (2, "[]")] {
        project = project.with("progress.json", damaged);
        let aside = format!("progress.damaged-{number}.json");
        assert_mentions(store.update(|progress| progress.solve(&level)).unwrap().notice.unwrap(), &[&aside]);
        assert_eq!(std::fs::read_to_string(project.path(&aside)).unwrap(), damaged);
        assert!(store.progress().unwrap().is_solved(&level));
    }
    let project = project.with("progress.json", r#"{"format": 2}"#);
    assert_mentions(store.update(|_| {}).unwrap_err(), &["a later batchlab"]);
    assert_eq!(std::fs::read_to_string(project.path("progress.json")).unwrap(), r#"{"format": 2}"#);
}

#[test]
fn a_shield_that_blocks_nothing_wins_no_level() {
    let listener = "local listener = cc.EventListenerTouchOneByOne:create()
        listener:registerScriptHandler(function() return false end, cc.Handler.EVENT_TOUCH_BEGAN)";
    let replace = |swallows: bool| {
        format!(
            "{listener}; listener:setSwallowTouches({swallows}); events:removeEventListenersForTarget(shield)
            events:addEventListenerWithSceneGraphPriority(listener, shield)"
        )
    };
    let cheats = [
        ("shield:setContentSize(0, 0)".into(), "\"shield\" listens for touches in another area"),
        ("shield:setContentSize(100, 100)".into(), "\"shield\" listens for touches in another area"),
        ("events:pauseEventListenersForTarget(shield)".into(), "\"shield\" no longer listens"),
        (replace(false), "\"shield\" no longer swallows touches"),
        (replace(true), "and not to \"shield\""),
        ("shield.getContentSize = function() return cc.size(0, 0) end".into(), "and not to \"shield\""),
        (format!("{listener}; events:addEventListenerWithFixedPriority(listener, -1)"), "now listens for touches"),
    ];
    let level = Level::find("hands-off").unwrap();
    cheats.par_iter().for_each(|(cheat, fault)| {
        let code = format!("solve(); local shield, events = find('shield'), scene:getEventDispatcher(); {cheat}");
        assert_refused(&level, &code, fault);
    });
}

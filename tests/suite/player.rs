//! The player: the moves that it sees, random play, and exploring.

use batchlab_player::{Exploration, Gesture, Limits, Play, explore, moves, random_play};
use batchlab_session::{Config, Session};

use crate::support::{Project, assert_mentions, repository};

/// `show(n)` replaces the scene with one of n draw calls, and `button(parent, x, onClick)` adds a button.
pub const HELPERS: &str = "
local kit = require('kit')
local function button(parent, x, onClick)
    local made = ccui.Button:create('red.png'):move(x, 40):addTo(parent)
    made:addClickEventListener(onClick)
    return made
end
local function show(name, draws)
    local scene = cc.Scene:create()
    scene:setName(name)
    for i = 1, draws do cc.LayerColor:create(cc.c4b(i, 0, 0, 255), 300, 200):move(0, 100):addTo(scene) end
    display.runScene(scene)
    return scene
end ";

/// The code is on line 1 and after, as the helpers are put on one line.
pub fn game(code: &str) -> Project {
    Project::new(HELPERS.replace('\n', " ") + code)
}

fn explored(config: &Config, seconds: f64) -> Exploration {
    explore(config, Limits::of_seconds(seconds), &|_| ()).unwrap()
}

fn peaks(found: &Exploration) -> Vec<u32> {
    let mut peaks: Vec<_> = found.screens.iter().map(|screen| screen.peak).collect();
    peaks.sort_unstable();
    peaks
}

fn replayed(config: &Config, play: &Play, frame: u32) -> Session {
    let mut session = Session::load(Config { inputs: play.inputs(), ..config.clone() }).unwrap();
    session.run_to(frame).unwrap();
    session
}

#[test]
fn an_aimed_move_reaches_its_control_and_none_is_aimed_at_one_that_cannot_hear() {
    let project = game(
        "local scene = show('only', 1)
        button(scene, 40, function() print('plain') end)
        button(scene, 120, function() print('hidden') end):hide()
        button(scene, 200, function() print('disabled') end):setEnabled(false)
        button(scene, 280, function() print('under') end)
        button(scene, 280, function() print('over') end)
        button(scene, 900, function() print('outside') end)
        local item = cc.MenuItemImage:create('red.png', 'blue.png'):move(400, 40)
        item:registerScriptTapHandler(function() print('item') end)
        cc.Menu:create(item):move(0, 0):addTo(scene)",
    );
    let printed = |offer: batchlab_player::Move| {
        let mut config = project.config.clone();
        offer.gesture.add_to(&mut config.inputs, 2);
        let mut session = Session::load(config).unwrap();
        session.run_to(5).unwrap();
        session.world.log.output().join(" ")
    };
    let mut heard: Vec<_> = moves(&project.run(1).world).into_iter().map(printed).collect();
    heard.sort();
    assert_eq!(heard, ["item", "over", "plain"]);
}

#[test]
fn a_list_is_scrolled_to_its_end() {
    let project = game(
        "local list = ccui.ListView:create():move(100, 60):addTo(show('list', 1))
        list:setContentSize(200, 200)
        for i = 1, 20 do
            local row = ccui.Layout:create()
            row:setContentSize(200, 80)
            if i == 20 then button(row, 100, function() show('end', 9) end) end
            list:pushBackCustomItem(row)
        end",
    );
    assert_eq!(peaks(&explored(&project.config, 1.0)).last(), Some(&9));
}

#[test]
fn splashes_keys_and_boards_lead_on() {
    let project = game(
        "local function board()
            local scene = show('board', 3)
            local piece = kit.image('red.png'):move(431, 37):addTo(scene)
            cc.Layer:create():addTo(scene):onTouch(function(touch)
                if cc.rectContainsPoint(piece:getBoundingBox(), touch) then
                    local last = show('last', 9)
                    kit.image('blue.png'):addTo(last):setScale(20)
                end
            end)
        end
        local function keys()
            local scene, listener = show('keys', 2), cc.EventListenerKeyboard:create()
            kit.image('red.png'):addTo(scene):setScale(20)
            listener:registerScriptHandler(function(key)
                if key == cc.KeyCode.KEY_SPACE then board() end
            end, cc.Handler.EVENT_KEYBOARD_RELEASED)
            scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, scene)
        end
        show('splash', 1):runAction(cc.Sequence:create(cc.DelayTime:create(8), cc.CallFunc:create(keys)))",
    );
    let found = explored(&project.config, 1.0);
    let last = found.screens.iter().max_by_key(|screen| screen.peak).unwrap();
    assert_eq!(last.peak, 10);
    assert!(matches!(Vec::from_iter(last.play.gestures())[..], [Gesture::Key(59), _]), "{:?}", last.play);
}

#[test]
fn a_dialog_that_can_be_opened_over_itself_counts_once() {
    let project = game(
        "local scene = show('only', 1)
        button(scene, 40, function()
            local dialog = cc.LayerColor:create(cc.c4b(0, 0, 0, 99)):addTo(scene)
            button(dialog, 240, function() dialog:removeSelf() end)
        end)",
    );
    assert_eq!(peaks(&explored(&project.config, 0.5)), [2, 4]);
}

#[test]
fn random_play_follows_its_seed_and_its_start() {
    let project =
        game("local scene = show('only', 1); for i = 1, 5 do button(scene, i * 80, function() print(i) end) end");
    let play = |start: &Play, seed| random_play(&project.config, start, seed, 200).unwrap();
    let first = play(&Play::default(), 1);
    assert_eq!(first, play(&Play::default(), 1));
    assert_ne!(first, play(&Play::default(), 2));
    assert!((200..260).contains(&first.frames()), "{}", first.frames());
    assert_eq!(replayed(&project.config, &first, first.frames()).world.log.output().len(), first.gestures().count());
    let longer = play(&first, 3);
    assert!(longer.0.starts_with(&first.0) && longer.frames() >= first.frames() + 200);
    assert_mentions(random_play(&game("error('no')").config, &first, 1, 9).unwrap_err(), &["scene.lua:1", "no"]);
}

#[test]
fn the_small_game_has_five_screens_and_more_work_never_finds_less() {
    let config = Config::new(repository().join("scripts/gallery/14-small-game.lua")).sharing_images();
    let (short, long) = (explored(&config, 0.3), explored(&config, 1.5));
    assert_eq!(long.screens.len(), 5, "{:?}", peaks(&long));
    assert!(peaks(&short).last() <= peaks(&long).last());
    assert!(long.errors.is_empty() && !long.hit_deadline);
    assert_eq!(Vec::from_iter(long.unreached.iter().map(|it| (&*it.name, it.obstacle))), [("Cheat", "hidden")]);
    for screen in short.screens.iter().chain(&long.screens) {
        let unshared = Config { shared_images: None, ..config.clone() };
        assert_eq!(replayed(&unshared, &screen.play, screen.frame).frame().batches.len() as u32, screen.peak);
    }
}

#[test]
fn runs_that_share_images_still_see_their_own_files() {
    let project = Project::scene("print(cc.Sprite:create('art.png'):getContentSize().width)");
    let art = |name| std::fs::read(crate::support::assets().join(name)).unwrap();
    let (project, mut widths) = (project.with("art.png", art("red.png")), Vec::new());
    let shared = project.config.sharing_images();
    for name in ["red.png", "tiles.png", "red.png"] {
        std::fs::write(project.path("art.png"), art(name)).unwrap();
        widths.push(Session::load(shared.clone()).unwrap().world.log.output()[0].clone());
        assert_eq!(widths.last(), project.output(1).last());
    }
    assert_ne!(widths[0], widths[1]);
}

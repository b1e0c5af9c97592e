//! Reasons, script lines and the command line.

use std::collections::BTreeSet;

use batchlab_api::API;
use batchlab_batch::Renderer;
use batchlab_profile::Engine;
use batchlab_report::Report;

use crate::support::{Binary, Project, assert_mentions, assets, repository, stderr, stdout};

fn reasons(report: &Report) -> Vec<&str> {
    report.draws.iter().map(|draw| draw.reason.as_str()).collect()
}

fn sources(project: &Project) -> Vec<String> {
    project.report(1).draws.iter().flat_map(|draw| &draw.nodes).map(|node| node.source.clone()).collect()
}

#[test]
fn each_break_has_its_reason() {
    let project = Project::scene(
        "local function sprite(parent, file) return kit.sprite(parent, '', file or 'red.png', 50, 50) end
        sprite(scene); sprite(scene, 'blue.png'); sprite(scene, 'blue.png'):setBlendFunc(gl.ONE, gl.ONE)
        scene:addChild(cc.LayerColor:create()); sprite(scene)
        sprite(kit.clip(scene, 'clip', kit.box(9, 9))); sprite(scene)
        sprite(kit.add(scene, '', cc.ClippingRectangleNode:create(cc.rect(0, 0, 9, 9)))); sprite(scene)
        sprite(scene):setGlobalZOrder(1); cc.Director:getInstance():setNotificationNode(kit.image('red.png'))",
    );
    let expected = "first texture blend draws-alone after-alone enter-clip clip-stencil clip-content leave-clip \
                    enter-scissor leave-scissor global-z notification-node";
    assert_eq!(reasons(&project.report(1)).join(" "), expected);
}

#[test]
fn full_buffers_and_palettes_have_reasons_of_their_own() {
    let mut project = Project::scene("for i = 1, 16385 do kit.sprite(scene, '', 'dot-a.png', 9, 9) end");
    assert_eq!(reasons(&project.report(1)), ["first", "buffer-full"]);
    (project.config.options.renderer, project.config.options.palette_size) = (Renderer::Palette, 10_000);
    assert_eq!(reasons(&project.report(1)), ["first", "palette-full", "buffer-full"]);
}

#[test]
fn the_inventory_is_blamed_on_its_own_lines_and_not_on_the_kit() {
    let mut project = Project::new("");
    (project.config.scene, project.config.setup.size) =
        (repository().join("tests/recordings/screens/inventory.lua"), None);
    let report = project.report(1);
    let top: BTreeSet<_> = report.causes.iter().take(3).map(|cause| cause.source.as_str()).collect();
    assert_eq!(top, BTreeSet::from(["inventory.lua:9", "inventory.lua:11", "inventory.lua:13"]));
    assert!(report.causes.iter().all(|cause| cause.source.starts_with("inventory.lua:")));
    assert_eq!(report.causes.iter().map(|cause| cause.cost).sum::<usize>(), report.draw_calls - 1);
    assert!(report.draws[1].nodes[0].callers.iter().any(|caller| caller.starts_with("kit.lua:")));
}

#[test]
fn a_shared_helper_is_passed_over_and_a_builder_is_not() {
    let project = Project::scene(
        "local function helper(file) scene:addChild(cc.Sprite:create(file)) end
        local function card()
            helper('red.png')
            helper('blue.png')
        end
        local function once()
            scene:addChild(cc.Sprite:create('green.png'))
        end
        card()
        card()
        once()",
    );
    assert_eq!(sources(&project), ["scene.lua:3", "scene.lua:4", "scene.lua:3", "scene.lua:4", "scene.lua:7"]);
}

#[test]
fn a_module_and_a_tail_call_keep_their_lines() {
    assert_eq!(sources(&Project::new("\nreturn cc.Sprite:create('red.png')")), ["scene.lua:2"]);
    let project = Project::scene("scene:addChild(require('ui.hud'))")
        .with("ui/hud.lua", "\n\nreturn cc.Sprite:create('red.png')");
    assert_eq!(sources(&project), ["ui/hud.lua:3"]);
}

#[test]
fn a_scene_built_with_pairs_gives_one_report_in_twenty_processes() {
    let project = Project::scene(
        "local files, keyed = { 'red.png', 'blue.png', 'green.png' }, {}
        for i = 1, 30 do
            local node = cc.Sprite:create(files[math.random(3)])
            keyed['name' .. i], keyed[node], keyed[{}], keyed[function() return i end] = i, i, i, i
        end
        for key, i in pairs(keyed) do kit.sprite(scene, tostring(key), files[i % 3 + 1], 50, 50) end
        local objects = {}
        for i = 1, 30 do objects[{}] = i end
        for _, i in next, objects do print(i, os.time(), os.clock(), os.date()) end",
    );
    let explain =
        |_| stdout(&project.batchlab(&["explain", "scene.lua", "--json", "--assets", assets().to_str().unwrap()]));
    let reports: BTreeSet<String> = (0..20).map(explain).collect();
    assert_eq!(reports.len(), 1);
    assert_eq!(serde_json::from_str::<Report>(reports.first().unwrap()).unwrap().output.len(), 30);
}

#[test]
fn flags_override_what_a_scene_asks_for() {
    let mut project = Project::new("lab.configure({ engine = '3.2', size = { 200, 100 } }); return cc.Node:create()");
    project.config.setup.size = None;
    let report = project.report(1);
    assert_eq!((report.engine.as_str(), report.size), ("3.2", [200, 100]));
    let report: Report = serde_json::from_str(&stdout(&project.batchlab(&[
        "explain",
        "scene.lua",
        "--json",
        "--engine",
        "3.17",
        "--size",
        "64x32",
    ])))
    .unwrap();
    assert_eq!((report.engine.as_str(), report.size), ("3.17", [64, 32]));
}

#[test]
fn kinds_that_3_2_was_not_recorded_with_are_named() {
    let mut project =
        Project::scene("kit.sprite(kit.add(scene, '', cc.ClippingRectangleNode:create()), '', 'red.png')");
    assert!(project.report(1).caveats.is_empty());
    project.config.setup.engine = Some(Engine::V3_2);
    assert_mentions(&project.report(1).caveats[0], &["3.17's rules", "ClippingRectangleNode"]);
}

const THOUSAND_DRAWS: &str = "local scene = cc.Scene:create()
    for i = 1, 1000 do
        scene:addChild(cc.Sprite:create(i % 2 == 0 and 'a.png' or 'b.png'))
        print(i)
    end
    return scene";

fn thousand_draws() -> Project {
    let image = std::fs::read(assets().join("red.png")).unwrap();
    Project::new(THOUSAND_DRAWS).with("a.png", &image).with("b.png", &image)
}

#[test]
fn a_thousand_draw_calls_fit_one_screen_unless_all_are_asked_for() {
    let project = thousand_draws();
    let text = stdout(&project.batchlab(&["explain", "scene.lua"]));
    assert!(text.lines().count() <= 40, "{text}");
    assert_mentions(
        text,
        &["1000 draw calls", "999 draw calls: the texture changes", "scene.lua:3", "scene:addChild(", "--all"],
    );
    assert!(stdout(&project.batchlab(&["explain", "scene.lua", "--all"])).lines().count() > 2000);
}

#[test]
fn the_exit_status_tells_a_budget_from_a_fault() {
    let project = thousand_draws();
    let status = |arguments: &[&str]| project.batchlab(arguments).status.code();
    assert_eq!(status(&["explain", "scene.lua", "--budget", "1000"]), Some(0));
    assert_eq!(status(&["explain", "scene.lua", "--budget", "999"]), Some(1));
    for faulty in [
        &["explain", "absent.lua"][..],
        &["explain", "."],
        &["explain", "scene.lua", "--size", "0x9"],
        &["explain", "scene.lua", "--frame", "0"],
    ] {
        assert_eq!(status(faulty), Some(2), "{faulty:?}");
    }
}

#[test]
fn a_script_error_exits_2_with_its_line_and_no_json() {
    let output = Project::new("print('so far')\nlocal function fail() error('no luck') end\nfail()").batchlab(&[
        "explain",
        "scene.lua",
        "--json",
    ]);
    assert_eq!((output.status.code(), stdout(&output).as_str()), (Some(2), ""));
    assert_mentions(
        stderr(&output),
        &["so far", "error: scene.lua:2: no luck", "local function fail()", "called from scene.lua:3"],
    );
}

#[test]
fn a_name_cannot_write_escape_codes_to_the_terminal() {
    let project = Project::new(
        "local layer = cc.LayerColor:create(); layer:setName('a\\27[2Jb\\nc'); print('\\27]0;x\\7'); return layer",
    );
    let mut command = project.command(&["explain", "scene.lua"]);
    let text = stdout(&command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap());
    assert_mentions(&text, &["\x1b[1m", "a\\u{1b}[2Jb\\nc", "\\u{1b}]0;x"]);
    assert!(!stdout(&command.env("NO_COLOR", "1").output().unwrap()).contains('\x1b'));
}

#[test]
fn render_and_bench_need_no_display() {
    let project = Project::new("return cc.LayerColor:create(cc.c4b(10, 20, 30, 255))");
    assert!(project.batchlab(&["render", "scene.lua", "--size", "8x4", "-o", "new/out.png"]).status.success());
    let picture = image::open(project.path("new/out.png")).unwrap().into_rgb8();
    assert_eq!((picture.dimensions(), picture[(3, 3)].0), ((8, 4), [10, 20, 30]));
    let results: serde_json::Value =
        serde_json::from_str(&stdout(&project.batchlab(&["bench", "scene.lua", "--frames", "3", "--json"]))).unwrap();
    assert!(results["frame_ms"].is_f64() && results["stages"]["script"].is_f64(), "{results}");
}

#[test]
fn the_api_reference_in_the_docs_is_current() {
    let written = std::fs::read_to_string(repository().join("docs/api.md")).unwrap();
    assert!(written == batchlab_script::reference(&API).to_string(), "run: cargo run -- api > docs/api.md");
}

#[test]
fn the_help_has_examples_that_are_valid_calls() {
    let project = Project::new("");
    let help = stdout(&project.batchlab(&["--help"]));
    let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  batchlab ")).collect();
    assert!(examples.len() >= 5, "{help}");
    for example in examples {
        let call: Vec<_> = example.split("  ").next().unwrap().split_whitespace().collect();
        // Each gets as far as finding that there is no such scene.
        if !call.is_empty() {
            assert_mentions(stderr(&project.batchlab(&call)), &[&format!("error: {}", call[1])]);
        }
    }
}

#[test]
fn completions_cover_the_commands() {
    assert_mentions(stdout(&Project::new("").batchlab(&["completions", "bash"])), &["explain", "--palette-size"]);
}

#[cfg(target_os = "linux")]
mod faults {
    use std::process::Stdio;

    use super::*;

    #[test]
    fn a_closed_pipe_is_no_fault() {
        let project = thousand_draws();
        let mut child = project
            .command(&["explain", "scene.lua", "--json"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), stderr(&output).as_str()), (Some(0), ""));
    }

    #[test]
    fn a_full_or_read_only_disk_is_named() {
        let project = thousand_draws();
        for (path, cause) in [("/dev/full", "No space left"), ("/proc/out.png", "cannot write /proc/out.png")] {
            let output = project.batchlab(&["render", "scene.lua", "-o", path]);
            assert_eq!(output.status.code(), Some(2));
            assert_mentions(stderr(&output), &[cause]);
        }
        let output = project
            .command(&["explain", "scene.lua"])
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert_mentions(stderr(&output), &["cannot write the output"]);
    }

    #[test]
    fn a_write_that_is_cut_off_leaves_the_old_file() {
        let project = thousand_draws().with("out.png", "the old picture");
        // The limit on file size kills the process in the middle of the write.
        let script = "ulimit -f 1; exec \"$0\" render scene.lua -o out.png";
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", script, env!("CARGO_BIN_EXE_batchlab")]).current_dir(project.path("")).output().unwrap();
        assert!(!output.status.success());
        assert_eq!(std::fs::read_to_string(project.path("out.png")).unwrap(), "the old picture");
    }

    #[test]
    fn without_gl_explain_works_and_render_says_what_to_install() {
        let project = thousand_draws();
        let run = |arguments| {
            project
                .command(arguments)
                .env("__EGL_VENDOR_LIBRARY_FILENAMES", project.path("none.json"))
                .output()
                .unwrap()
        };
        assert!(run(&["explain", "scene.lua"]).status.success());
        let output = run(&["render", "scene.lua", "-o", "out.png"]);
        assert_eq!(output.status.code(), Some(2));
        assert_mentions(stderr(&output).to_lowercase(), &["install", "mesa"]);
    }
}

//! What a stranger's script can and cannot do.

use std::time::Duration;

use crate::support::{Project, assert_mentions};

#[track_caller]
fn assert_refused(code: &str, parts: &[&str]) {
    let error = Project::scene(&format!("\n{code}")).error(2);
    assert_mentions(&error, &["scene.lua:2"]);
    assert_mentions(error, parts);
}

#[test]
fn refusals_name_the_call() {
    let calls = "os.execute os.getenv os.tmpname io.popen io.tmpfile io.read string.dump package.loadlib \
                 package.searchpath debug.getregistry debug.getupvalue debug.setupvalue debug.sethook debug.setlocal \
                 debug.getmetatable debug.setmetatable debug.getfenv debug.setfenv debug.upvaluejoin debug.debug";
    calls.split(' ').for_each(|call| assert_refused(&format!("{call}('x')"), &[call, "not allowed"]));
    for module in ["ffi", "jit.util", "jit.profile", "string.buffer"] {
        assert_refused(&format!("require('{module}')"), &[module, "not allowed"]);
    }
}

#[test]
fn nothing_that_a_script_can_reach_leads_to_the_ffi() {
    let code = "local _ = 1LL
        local seen, found = {}, {}
        local function walk(value, path)
            if seen[value] or (type(value) ~= 'table' and type(value) ~= 'function') then return end
            seen[value] = true
            if type(value) == 'function' then return walk(getfenv(value), path .. '.env') end
            if rawget(value, 'cdef') or rawget(value, 'wrapHot') then found[#found + 1] = path end
            walk(getmetatable(value), path .. '.meta')
            for key, inner in pairs(value) do walk(inner, path .. '.' .. tostring(key)) end
        end
        walk(_G, '_G'); walk(getfenv(0), 'thread'); walk(getmetatable(scene), 'node'); walk(getmetatable(''), 'string')
        -- An error handler runs above the frames of the setter that failed.
        for i = 1, 300 do scene:setPosition(i, i) end
        xpcall(scene.setPosition, function()
            for level = 1, 4 do
                walk(debug.getinfo(level, 'f').func, 'frame')
                for index = 1, 9 do assert(type(select(2, debug.getlocal(level, index)) or '') == 'string') end
            end
            print('handled')
        end, scene, {}, {}, {})
        print(table.concat(found, ' '), getmetatable(1LL), jit.util, jit.attach, #package.loaders)";
    assert_eq!(Project::scene(code).output(1), ["handled", "\tffi\tnil\tnil\t2"]);
}

#[test]
fn only_engine_objects_pass_for_nodes() {
    let code =
        "local others = { {}, 'node', 7, 1LL, print, cc.Director:getInstance(), io.stdout, coroutine.create(print) }
        local passed = 0
        for _ = 1, 200 do
            for _, other in ipairs(others) do passed = passed + (pcall(cc.Node.setPosition, other, 1, 2) and 1 or 0) end
        end
        print(passed)";
    assert_eq!(Project::scene(code).output(1), ["0"]);
}

#[test]
fn bytecode_does_not_load() {
    let code = "print(select(2, load('\\27LJ\\2\\0', 'x', 'b'))); print(select(2, loadstring('\\27LJ\\2\\0')))";
    Project::scene(code).output(1).iter().for_each(|line| assert_mentions(line, &["wrong mode"]));
    for (name, contents) in [("old.lua", "\x1bLJ\x02"), ("old.lua", "\x1b[0m"), ("old.luac", "XXTEA....")] {
        assert_mentions(
            Project::scene("require('old')").with(name, contents).error(1),
            &[name, "compiled or encrypted"],
        );
    }
}

#[test]
fn the_frameworks_use_of_debug_works() {
    let module = "print(select(2, debug.getlocal(2, 1)), debug.getinfo(1, 'l').currentline, debug.traceback():match('app/a.lua:1'))";
    assert_eq!(Project::scene("require('app.a')").with("app/a.lua", module).output(1), ["app.a\t1\tapp/a.lua:1"]);
}

#[test]
fn files_outside_the_scenes_folders_are_refused_with_the_flag_that_allows_them() {
    let outside = Project::new("").with("secret.lua", "return 'secret'");
    let secret = outside.path("secret.lua");
    let by_dots = format!("../{}/secret.lua", outside.folder.path().file_name().unwrap().display());
    for read in [
        "io.open(PATH)",
        "dofile(PATH)",
        "cc.Sprite:create(PATH)",
        "cc.FileUtils:getInstance():getStringFromFile(PATH)",
    ] {
        for path in [secret.to_str().unwrap(), &by_dots] {
            assert_refused(&read.replace("PATH", &format!("[[{path}]]")), &["outside the scene's folders", "--assets"]);
        }
    }
    let folder = outside.folder.path().display();
    assert_refused(&format!("package.path = [[{folder}/?.lua]]; require('secret')"), &["--assets"]);
    assert_refused(
        &format!("cc.FileUtils:getInstance():addSearchPath([[{folder}]]); require('secret')"),
        &["--assets"],
    );

    let mut allowed = Project::scene(&format!("print(dofile([[{}]]))", secret.display()));
    allowed.config.assets.push(outside.path(""));
    assert_eq!(allowed.output(1), ["secret"]);
}

#[cfg(unix)]
#[test]
fn links_do_not_lead_out() {
    let outside = Project::new("").with("secret.txt", "secret");
    for name in ["file.txt", "folder/secret.txt", "FOLDER/Secret.txt"] {
        let project = Project::scene(&format!("io.open('{name}')"));
        std::os::unix::fs::symlink(outside.path("secret.txt"), project.path("file.txt")).unwrap();
        std::os::unix::fs::symlink(outside.path(""), project.path("folder")).unwrap();
        assert_mentions(project.error(1), &["outside the scene's folders"]);
    }
}

#[test]
fn writing_reaches_only_the_scratch_store_which_each_run_starts_empty() {
    for write in ["io.open('scene.lua', 'w')", "io.open('/scratch/../tmp/x', 'a')", "os.remove('scene.lua')"] {
        assert_refused(write, &["getWritablePath"]);
    }
    let project = Project::scene(
        "local path = cc.FileUtils:getInstance():getWritablePath() .. 'save.txt'
        print((io.open(path)))
        io.open(path, 'w'):write('one\\n', 2):close()
        io.open(path, 'a'):write('.5 rest'):close()
        print(io.open(path):read('*l', '*n', 3, '*a', '*l'))",
    );
    for _ in 0..2 {
        assert_eq!(project.output(1), ["nil", "one\t2.5\t re\tst\tnil"]);
    }
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 1);
}

#[test]
fn an_endless_loop_ends_with_its_line() {
    let loops = [
        "while true do end",
        "local n = 0; repeat n = n + math.sin(n) + 1 until false",
        "while true do pcall(function() while true do end end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        "scene:scheduleUpdateWithPriorityLua(function() while true do scene:setPosition(1, 2) end end, 0)",
        "table.sort({ 1, 2 }, function() while true do end end)",
        "while true do pcall(string.gsub, ('a'):rep(1e5), '.-.-.-.-b', '') end",
        "local _ = ('a'):rep(1e5):find('.-.-.-.-b')",
    ];
    for code in loops {
        let mut project = Project::scene(&format!("\n{code}"));
        project.config.time_limit = Duration::from_millis(400);
        assert_mentions(project.error(2), &["scene.lua:2", "ran for 0.4 s", "--time-limit"]);
    }
}

#[test]
fn endless_recursion_ends_with_its_line() {
    // How much of the stack is left over depends on the size of a frame, and on what LuaJIT has compiled.
    for locals in (0..190).step_by(9) {
        let body = format!("{} return 1 + f()", "local _ = 0 ".repeat(locals));
        assert_refused(&format!("local function f() {body} end f()"), &["stack overflow"]);
    }
}

#[test]
fn an_error_deep_in_a_built_in_module_has_the_scripts_line() {
    assert_refused("local t = {}; t[1] = t; require('cjson').encode(t)", &["excessive nesting"]);
}

#[test]
fn the_clock_follows_the_frames() {
    let code = "scene:scheduleUpdateWithPriorityLua(function()
            if cc.Director:getInstance():getTotalFrames() == 130 then print(os.date('%F %T'), math.floor(os.clock() * 10)) end
        end, 0)
        print(os.date('%F %H', os.time({ year = 2024, month = 2, day = 30 })), os.time({ year = 1970, month = 1, day = 1, hour = 0 }))";
    assert_eq!(Project::scene(code).output(131), ["2024-03-01 12\t0", "2020-01-01 12:00:02\t21"]);
}

#[test]
fn next_and_pairs_visit_every_key_even_as_keys_are_removed() {
    let code = "for _, iterate in ipairs({ pairs, function(t) return next, t end }) do
            local t, order = { 'a', b = 'b', [true] = 'c' }, {}
            for i = 1, 5 do t[{}] = i end
            for key, value in iterate(t) do order[#order + 1], t[key] = value, nil end
            table.sort(order, function(a, b) return tostring(a) < tostring(b) end)
            print(table.concat(order), next(t))
        end";
    assert_eq!(Project::scene(code).output(1), ["12345abc\tnil"; 2]);
}

#[test]
fn the_order_of_string_keys_does_not_depend_on_the_rest_of_the_script() {
    let walk = "local t = {}; for i = 1, 40 do t['key' .. i] = i end for _, i in pairs(t) do print(i) end";
    let noise = "local others = {}; for i = 40, 1, -3 do others[i] = { 'key' .. i, 'other' .. i } end ";
    assert_eq!(Project::scene(walk).output(1), Project::scene(&format!("{noise}{walk}")).output(1));

    // LuaJIT's usual hash skips the part in which these differ, and it takes another once it has seen many of them.
    let long = |code: &str| code.replace("'key' .. i", "'long_key_' .. i .. ('_'):rep(80)").replace("40", "90");
    assert_eq!(Project::scene(&long(walk)).output(1), Project::scene(&long(&format!("{noise}{walk}"))).output(1));
}

//! Valid Lua behaves as in LuaJIT, keeps its lines, and does the same on every run.

use std::time::Duration;

use crate::support::{Binary, Project, assert_mentions, stderr};

fn output(code: &str) -> Vec<String> {
    Project::scene(code).output(1)
}

/// The lines of the stack that made the scene's last child, innermost first.
fn lines_of_last_child(code: &str) -> Vec<u32> {
    let session = Project::scene(code).run(1);
    let (world, scene) = (&session.world, session.world.director.running_scene().unwrap());
    let node = world.tree.children(scene).last().unwrap();
    world.sources.lines(world.tree[node].stack).iter().map(|line| line.number).collect()
}

#[test]
fn next_inside_a_loop_over_the_same_table_skips_nothing() {
    let code = "local units, visited = {}, 0
        for i = 1, 10 do units[{ hp = i % 2 }] = true end
        for unit in next, units do
            visited = visited + 1
            if unit.hp == 0 then units[unit] = nil end
            if next(units) == nil then print('all dead') end
        end
        print('visited ' .. visited)";
    assert_eq!(output(code), ["visited 10"]);
}

/// Keys of every kind come and go at random, in compiled code and with garbage between, and a list says what is there.
const CHURN: &str = "local makers = {
        function() return {} end, function(i) return function() return i end end, function() return newproxy() end,
        function() return coroutine.create(print) end, function(i) return 'a/long/path/' .. i % 500 .. '/to/a.png' end,
        function(i) return i % 300 + 0.5 end, function() return cc.DelayTime:create(1) end,
    }
    local set, keys, order = {}, {}, 0
    for i = 1, 60000 do
        local slot, key = math.random(200), makers[math.random(#makers)](i)
        if keys[slot] then
            assert(set[keys[slot]] == slot)
            set[keys[slot]], keys[slot] = nil, false
        elseif set[key] == nil then
            set[key], keys[slot] = slot, key
        end
        if i % 100 == 0 then
            for key, slot in pairs(set) do assert(keys[slot] == key); order = (order * 31 + slot) % 1000003 end
        end
        if i % PERIOD == 0 then collectgarbage() end
    end
    print(order, {}, ('%s %p'):format(print, set), scene)";

#[test]
fn the_order_of_keys_and_the_names_of_objects_are_the_same_whenever_garbage_is_collected() {
    let runs = ["1e9", "1e9", "997", "10007"].map(|period| output(&CHURN.replace("PERIOD", period)));
    assert!(runs.iter().all(|run| *run == runs[0]), "{runs:?}");
}

#[test]
fn compiled_code_finds_a_key_that_was_in_no_table_when_it_was_compiled() {
    let code = "local key, t, found = {}, {}, 0
        for i = 1, 100 do t['k' .. i] = i end
        local function look() for _ = 1, 500 do if t[key] then found = found + 1 end end end
        look(); t[key] = true; look()
        print(found)";
    assert_eq!(output(code), ["500"]);
}

#[test]
fn a_key_that_was_removed_can_be_collected() {
    let code = "local set, weak = {}, setmetatable({}, { __mode = 'v' })
        ;(function() weak[1] = {}; set[weak[1]] = true; set[weak[1]] = nil end)()
        collectgarbage()
        print(weak[1])";
    assert_eq!(output(code), ["nil"]);
}

/// Each took seconds when it was quadratic, and would take hours at this size.
#[test]
fn large_tables_long_lines_and_long_files_stay_within_the_time_limit() {
    let cases = [
        "local t = {}; for i = 1, 3e5 do t['k' .. i] = i end
        local function isEmpty(t) for _ in pairs(t) do return false end return true end
        for _ = 1, 3e5 do assert(not isEmpty(t)) end",
        "local t = {}; for i = 1, 5e5 do t[('res/images/characters/hero_%06d/idle.png'):format(i)] = i end",
        "for _ = 1, 2e5 do io.write('some text ') end",
        "for _ = 1, 2e4 do io.open('/scratch/log', 'a'):write(('x'):rep(2000)):close() end",
        "local log = io.open('/scratch/log', 'w'); for _ = 1, 2e4 do log:write(('x'):rep(2000)):flush() end",
        "assert(('a'):rep(2e7):find(('a'):rep(1e7) .. 'b', 1, true) == nil)",
    ];
    for code in cases {
        let mut project = Project::scene(code);
        project.config.time_limit = Duration::from_secs(30);
        project.run(1);
    }
}

#[test]
fn a_search_for_a_long_text_finds_its_first_place() {
    let code = "local long = ('ab'):rep(200) .. 'c'
        print(long:find(long, 1, true)); print(('ab' .. long .. long):find(long, 1, true)); print((long .. 'x'):find(long, 2, true))";
    assert_eq!(output(code), ["1\t401", "3\t403", "nil"]);
}

#[test]
fn a_state_machine_of_tail_calls_runs_for_ever() {
    let code = "local idle, walk
        function idle() coroutine.yield() return walk() end
        function walk() coroutine.yield() return idle() end
        local ai = coroutine.wrap(idle)
        scene:scheduleUpdateWithPriorityLua(function() ai() end, 0)";
    Project::scene(code).run(100_000);
}

#[test]
fn every_form_of_tail_call_takes_constant_space() {
    let forms = [
        "local function f(n) if n == 0 then return 'done' end return f(n - 1) end print(f(1e6))",
        "local o = {}; function o:a(n) return self:b(n) end
        function o:b(n) if n == 0 then return 'done' end return self:a(n - 1) end print(o:a(1e6))",
        "local function f(n, ...) if n == 0 then return ... end return f(n - 1, ...) end print(f(1e6, 'done'))",
        "local function f(n) if n == 0 then return 'done' end return (function() return f(n - 1) end)() end print(f(2e5))",
        "local t = setmetatable({}, { __call = function(t, n) if n == 0 then return 'done' end return t(n - 1) end })
        print(t(1e6))",
        "local o = {}; function o:go(n) if n == 0 then return 'done' end return handler(self, self.go)(n - 1) end
        print(o:go(2e5))",
        // This one is compiled before it first recurses.
        "local function stop() return 'done' end
        local function f(n, g) return g(n - 1, n > 2 and g or stop) end
        for _ = 1, 1000 do f(1, stop) end print(f(1e6, f))",
        // The return comes before the closure whose upvalue it must close.
        "local function f(n, last) while true do
            if last and n > 0 then assert(last() == n + 1) end
            local mine = n
            for round = 1, 2 do
                if round == 2 and n > 0 then return f(n - 1, last) elseif round == 2 then return 'done' end
                last = function() return mine end
            end
        end end print(f(2e5))",
    ];
    for form in forms {
        assert_eq!(output(form), ["done"], "{form}");
    }
}

#[test]
fn a_node_keeps_the_lines_of_the_tail_calls_that_made_it() {
    let code = "
        local function sprite() return cc.Sprite:create('red.png') end
        local function icon() return sprite() end
        local function add() return icon():addTo(scene) end
        for _ = 1, 300 do add() end";
    assert_eq!(lines_of_last_child(code), [2, 3, 4, 5]);
}

#[test]
fn tail_recursion_leaves_no_line_however_deep_it_was() {
    for depth in [1, 2, 1000] {
        let code = format!(
            "local function make(n)
                if n > 0 then return make(n - 1) end
                return cc.Node:create()
            end
            scene:addChild(make({depth}))"
        );
        assert_eq!(lines_of_last_child(&code), [3, 5]);
    }
}

#[test]
fn an_error_in_a_tail_call_has_its_line() {
    for call in ["scene:setPosition('x')", "scene:addChild(7)", "error('no')", "os.execute()", "nothing()"] {
        let error = Project::scene(&format!("\nlocal function f() return {call} end\nf()")).error(1).to_string();
        assert!(error.starts_with("scene.lua:2"), "{error}");
    }
}

#[test]
fn levels_do_not_count_a_function_that_has_made_a_tail_call() {
    let code = "local function line() return debug.getinfo(2, 'l').currentline end
        local function middle(...) return line(...) end
        print(middle())";
    assert_eq!(output(code), ["3"]);
}

#[test]
fn recursion_through_c_is_an_error_with_its_line() {
    let recursions = [
        "local function task() coroutine.wrap(task)() end task()",
        "local function task() assert(coroutine.resume(coroutine.create(task))) end task()",
        "local function expand(s) return (s:gsub('%$(%w+)', function() return expand('The $title') end)) end expand('$a')",
        "local t = {}; setmetatable(t, { __index = function() return (('a'):gsub('a', t)) end }); print(t.a)",
        "local function less() table.sort({ 1, 2 }, less) end less()",
        "local function read() return assert(load(read)) end read()",
        "print(setmetatable({}, { __tostring = function(t) return ('%s'):format(t) end }))",
    ];
    for code in recursions {
        let output = Project::new(format!("\n{code}")).batchlab(&["explain", "scene.lua", "--time-limit", "60"]);
        assert_eq!(output.status.code(), Some(2), "{code}");
        assert_mentions(stderr(&output), &["scene.lua:2", "stack overflow"]);
    }
}

#[test]
fn harmless_controls_pass() {
    let code = "jit.opt.start(3, 'hotloop=10'); require('jit.opt').start(2)
        io.stdout:setvbuf('no'); io.output():setvbuf('line'); io.stderr:setvbuf('no')
        local proxy = newproxy(true)
        getmetatable(proxy).__len = function() return 7 end
        print(#newproxy(proxy), tolua.isnull(proxy), (pcall(scene.setPosition, proxy, 1, 2)))";
    assert_eq!(output(code), ["7\ttrue\tfalse"]);
}

#[test]
fn finalizers_run_at_a_full_collection_and_at_no_other_time() {
    let code = "(function() for i = 1, 3 do getmetatable(newproxy(true)).__gc = function() print(i) end end end)()
        for i = 1, 3e5 do scene.garbage = { i } end
        print('before'); collectgarbage()
        scene.kept = newproxy(true)
        getmetatable(scene.kept).__gc = function() while true do end end";
    assert_eq!(output(&format!("do {code} end")), ["before", "3", "2", "1"]);
}

#[test]
fn what_is_written_joins_what_is_printed() {
    assert_eq!(output("io.write('a', 1); print('b'); io.write('\\nc\\n', 'd')"), ["a1b", "", "c", "d"]);
}

#[test]
fn a_file_is_written_at_its_position_or_appended_to() {
    let code = "local file = io.open('/scratch/f', 'w+')
        file:write('hello', ' ', 'big', ' ', 'world'); file:seek('set', 6); file:write('BIG')
        print(file:read('*a'), file:seek('end'))
        local log = io.open('/scratch/f', 'a+')
        log:seek('set'); log:write('!'); log:seek('set')
        print(log:read('*l'), (pcall(log.write, log, {})))";
    assert_eq!(output(code), [" world\t15", "hello BIG world!\tfalse"]);
}

#[cfg(unix)]
#[test]
fn time_in_which_the_process_is_suspended_does_not_count() {
    let project = Project::new("local n = 0; for i = 1, 3e7 do n = (n + i) % 7 end return cc.Scene:create()");
    let mut command = project.command(&["explain", "scene.lua", "--time-limit", "2"]);
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    // SAFETY: the process is this test's child, and has not been waited for.
    let signal = |id: u32, signal| unsafe { libc::kill(id as i32, signal) };
    // It runs in short bursts, until more than the limit has passed.
    for _ in 0..30 {
        signal(child.id(), libc::SIGCONT);
        std::thread::sleep(Duration::from_millis(6));
        signal(child.id(), libc::SIGSTOP);
        std::thread::sleep(Duration::from_millis(150));
    }
    signal(child.id(), libc::SIGCONT);
    assert!(child.wait().unwrap().success());
}

//! What a game needs before its first screen: its entry, its platform, and its native modules.

use batchlab_scene::Platform;

use crate::games::{game, printed, with_framework};
use crate::support::{Binary, Project, assert_mentions, stderr, stdout};

#[test]
fn the_platform_is_what_the_flag_says() {
    let mut project = game("print(cc.Application:getInstance():getTargetPlatform(), jit.os)");
    for (name, told) in [("android", "3 Linux"), ("ios", "4 OSX"), ("windows", "0 Windows"), ("mac", "2 OSX")] {
        project.config.platform = name.parse::<Platform>().unwrap();
        assert_eq!(printed(&project), [told]);
    }
    assert_mentions(stdout(&project.batchlab(&["explain", ".", "--platform", "android"])), &["3 Linux"]);
    assert_mentions(stderr(&project.batchlab(&["explain", ".", "--platform", "wii"])), &["wii", "android, ios"]);
    assert_mentions(game("error('unknown platform')").error(1), &["runs on linux", "--platform"]);
}

#[test]
fn the_entry_is_the_one_given_or_else_the_one_in_config_json() {
    let boot = "function __G__TRACKBACK__() end; print(require 'beside', io.open('art.txt'):read()); require 'main'";
    let mut project = game("print('main')")
        .with("config.json", r#"{"init_cfg": {"entry": "src/start.lua"}}"#)
        .with("src/start.lua", "print('start'); require 'main'")
        .with("code/boot.lua", boot)
        .with("code/beside.lua", "return 'beside'")
        .with("Resources/art.txt", "art");
    assert_eq!(printed(&project), ["start", "main"]);
    project.config.entry = Some("code/boot.lua".into());
    assert_eq!(printed(&project), ["beside art", "main"]);
    project.config.entry = Some("../boot.lua".into());
    assert_mentions(project.error(1), &["no entry file ../boot.lua"]);
    (project.config.entry, project.config.scene) = (None, project.path("code/boot.lua"));
    assert_eq!(printed(&project), ["beside art", "main"]);

    std::fs::remove_file(project.path("src/main.lua")).unwrap();
    project.config.scene = project.folder.path().into();
    assert_mentions(project.with("config.json", "{ oops").error(1), &["config.json", "cannot be read", "line 1"]);
}

#[test]
fn a_regression_script_starts_a_game_in_the_same_ways() {
    let test = "lab.test('starts', function(t)
        t:load('..', { entry = 'boot.lua', platform = 'ios' }); t:expectDrawCalls(0)
    end)";
    let project = game("assert(booted and cc.Application:getInstance():getTargetPlatform() == 4)")
        .with("boot.lua", "booted = true; require 'main'")
        .with("tests/start_test.lua", test);
    let output = project.batchlab(&["test"]);
    assert!(output.status.success(), "{}", stdout(&output));
}

/// The bytes are from the engine's own XXTEA.
#[test]
fn encrypted_scripts_run_with_their_key() {
    let usual = b"XXTEA\x4a\x7e\x5b\x6e\xd9\x34\x56\x78\x70\x3f\x5c\xe7\x51\x7a\xa4\x12\x78\xf3\x0e\x6f";
    let own = b"my-sign\xfd\x06\xca\x56\xb1\xef\xb6\xac\x87\xef\x54\x74\xa8\x44\x0b\xf5\x9d\x75\xfb\x44";
    assert_eq!(printed(&game("require 'a'").with("src/a.luac", usual)), ["secret"]);
    let code = "require 'a'; local xxtea, data = require 'xxtea', io.open('a.luac'):read('*a'):sub(8)
        print(xxtea.encrypt('print(\"secret\")', 'another key') == data, xxtea.decrypt(data, 'wrong'))";
    let mut project = game(code).with("src/a.luac", own);
    assert_mentions(project.error(1), &["src/a.luac", "--xxtea-key"]);
    project.config.xxtea_key = Some("another key".into());
    assert_eq!(printed(&project), ["secret", "true nil"]);
}

const HEX: &str = "local function hex(s) return (s:gsub('.', function(c) return ('%02x'):format(c:byte()) end)) end
    local function bytes(s) return (s:gsub('..', function(h) return string.char(tonumber(h, 16)) end)) end\n";

#[test]
fn pack_and_struct_write_and_read_bytes() {
    let code = "require 'pack'; local struct = require 'struct'
        local packed = string.pack('>hIfd', -2, 4000000000, 1.5, -0.1)
        print(hex(packed), packed == struct.pack('>hI4fd', -2, 4000000000, 1.5, -0.1))
        print(string.unpack(packed, '>hIfd')); print(struct.unpack('>hIfd', packed))
        print(string.unpack(string.pack('<Pzb2A', 'ab', 'c', 1, 255, 'xyz'), '<Pzb2A2i'))
        print(struct.unpack('Bc0s<i3', struct.pack('Bc0s<i3', 2, 'ab', 'c', -5)))
        print(struct.size('!4bi'), (pcall(struct.unpack, 'i', 'a')), (struct.unpack('d', ('\\255'):rep(8))))";
    let expected = [
        "fffeee6b28003fc00000bfb999999999999a true",
        "19 -2 4000000000 1.5 -0.1",
        "-2 4000000000 1.5 -0.1 19",
        "11 ab c 1 255 xy",
        "ab c -5 9",
        "8 false nan",
    ];
    assert_eq!(printed(&game(&format!("{HEX}{code}"))), expected);
}

#[test]
fn zlib_reads_what_zlib_wrote_and_its_own_streams() {
    let code = "local zlib = require 'zlib'
        print(zlib.inflate()(bytes('789ccb48cdc9c957c84090003a2e067d')))
        print(zlib.inflate()(bytes('1f8b0800000000000203cb48cdc9c9070086a6103605000000')))
        print((zlib.crc32()('hello')), zlib.adler32(1, 'hello'), (pcall(zlib.decompress, 'not zlib')))
        local text = {}
        for i = 1, 30000 do text[i] = math.random(1e6) end
        text = table.concat(text)
        for _, bits in ipairs({ 15, 31, -15 }) do
            local deflate, inflate, parts = zlib.deflate(6, bits), zlib.inflate(bits), {}
            local packed = deflate(text, 'sync') .. deflate(text) .. deflate()
            for at = 1, #packed, 4001 do parts[#parts + 1] = inflate(packed:sub(at, at + 4000)) end
            print(table.concat(parts) == text .. text, zlib.decompress(packed, bits) == text .. text)
        end";
    let expected = ["hello hello hello true 16 17", "hello true 25 5", "907060870 103547413 false"];
    assert_eq!(printed(&game(&format!("{HEX}{code}"))), [expected, ["true true"; 3]].concat());
}

#[test]
fn lfs_sees_the_game_and_its_saves_and_nothing_else() {
    let code = "local lfs, saves = require 'lfs', cc.FileUtils:getInstance():getWritablePath() .. 'saves'
        local function list(path)
            local names = {}
            for name in lfs.dir(path) do names[#names + 1] = name end
            return table.concat(names, ' ')
        end
        print(lfs.chdir(saves), lfs.mkdir(saves), lfs.attributes(saves).mode, list(saves))
        io.open(saves .. '/a.txt', 'w'):write('abc'):close()
        print(list('res'), list(saves), lfs.attributes(saves .. '/a.txt', 'size'), (lfs.rmdir(saves)))
        print(os.remove(saves .. '/a.txt'), lfs.rmdir(saves), (lfs.attributes(saves)), (pcall(list, '..')))";
    let project = game(code).with("res/b.txt", "").with("res/a/c.txt", "");
    assert_eq!(printed(&project), ["nil true directory . ..", ". .. a b.txt . .. a.txt 3 nil", "true true nil false"]);
}

#[test]
fn lpeg_matches_as_the_real_one_does() {
    let project = Project::scene(include_str!("../files/lpeg_cases.lua"));
    assert_eq!(project.output(1), include_str!("../files/lpeg_cases.txt").lines().collect::<Vec<_>>());
}

#[test]
fn protobuf_and_sproto_load_and_are_listed_as_inert() {
    let code = "local pbc, core, pb = require 'protobuf.c', require 'sproto.core', require 'pb'
        pbc._env_register(pbc._env_new(), 'schema')
        print(#core.pack(core.encode(assert(core.querytype(assert(core.newproto('')), 'Login')), {})), pb.load(''))";
    let report = game(code).report(1);
    assert_eq!(report.output, ["0\ttrue"]);
    assert_mentions(
        format!("{:?}", report.inert_calls),
        &["protobuf.c._env_register", "sproto.core.encode", "pb.load"],
    );
}

#[test]
fn placeholders_stand_in_for_native_modules_and_globals_but_not_for_tests_of_them() {
    let code = "local voice = require 'voice.sdk'
        print('v' .. voice.version(), voice:isReady(), (pcall(require, 'debugger')))
        sdkbox.PluginAds:init()
        cc.NativeShare:getInstance():share('x')
        print(optional and optional.name, cc.Other, (function() return count or 0 end)())";
    let mut project = with_framework("setmetatable(_G, { __newindex = error })", code);
    assert_mentions(project.error(1), &["voice.sdk", "--placeholders"]);
    project.config.placeholders = true;
    let report = project.report(1);
    assert_eq!(report.output, ["v\tfalse\tfalse", "nil\tnil\t0"]);
    assert!(report.approximate);
    assert_mentions(&report.caveats[0], &["cc.NativeShare, sdkbox, voice.sdk"]);
}

#[test]
fn a_game_gets_an_ffi_that_reaches_nothing() {
    let code = "print((pcall(require, 'ffi'))); local ffi = require 'ffi'; ffi.cdef('int abs(int);'); print(ffi.os)";
    assert_eq!(printed(&game(code)), ["false", "Linux"]);
    for call in ["ffi.C.abs", "ffi.new", "ffi.load", "ffi.cast"] {
        assert_mentions(game(&format!("{code}; pcall({call}, 1)")).error(1), &["does not have", call]);
    }
}

#[test]
fn a_game_without_the_framework_may_name_a_parent_by_a_string() {
    assert_eq!(printed(&game("print(class('Hero', 'cc.Node').new().__cname)")), ["Hero"]);
}

#[test]
fn a_server_has_an_address_but_cannot_be_reached() {
    let code = "local socket = require 'socket'; local address = socket.dns.getaddrinfo('game.test')[1].addr
        print(address, socket.tcp():connect(address, 80))";
    assert_eq!(printed(&game(code)), ["192.0.2.1 nil network is unreachable"]);
}

#[test]
fn a_map_is_read_as_data_without_its_pictures() {
    let map = r#"<map width="2" height="3" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="t" tilewidth="10" tileheight="10"><image source="absent.png"/></tileset>
        <objectgroup name="stops"><object name="first" x="4" y="5"/></objectgroup></map>"#;
    let code = "local info = cc.TMXMapInfo:create('a.tmx'); local group = info:getObjectGroups()[1]
        print(info:getMapSize().height, group:getGroupName(), group:getObjects()[1].y)";
    assert_eq!(printed(&game(code).with("res/a.tmx", map)), ["3 stops 25"]);
}

#[test]
fn a_callback_that_never_comes_heads_the_report() {
    let project = game(
        "local request = cc.XMLHttpRequest:new()
         request:registerScriptHandler(print); request:send()
         LuaJavaBridge.callStaticMethod('Sdk', 'login', { print }, '(I)V')
         cc.SimpleAudioEngine:getInstance():playMusic('a.mp3')",
    );
    let text = stdout(&project.batchlab(&["explain", "."]));
    let calls =
        "LuaJavaBridge:callStaticMethod (src/main.lua:3), cc.XMLHttpRequest:registerScriptHandler (src/main.lua:2).";
    assert_mentions(text.lines().nth(1).unwrap(), &["wrong screen", calls]);
    assert_eq!(game("cc.Device:vibrate(1)").report(1).waiting(), None);
}

#[test]
fn the_dispatcher_takes_listeners_that_never_hear_anything() {
    let project = game(
        "local dispatcher = cc.Director:getInstance():getEventDispatcher()
        for _, kind in ipairs({ 'AssetsManagerEx', 'Controller', 'Focus' }) do
            local listener = cc['EventListener' .. kind]:create()
            listener:registerScriptHandler(print, 99)
            dispatcher:addEventListenerWithFixedPriority(listener, 1)
            dispatcher:removeEventListener(listener)
        end",
    );
    assert_eq!(printed(&project), [""; 0]);
}

#[test]
fn an_asset_updater_knows_the_manifest_that_the_game_ships() {
    let project = game(
        "local updater = cc.AssetsManagerEx:create('dlc/project.manifest', 'store'); updater:retain()
        local manifest = updater:getLocalManifest()
        print(manifest:isLoaded(), manifest:getVersion(), updater:getRemoteManifest():isLoaded())
        print(cc.FileUtils:getInstance():isFileExist('new.txt'))
        for _, name in ipairs({ 'none.manifest', 'src/main.lua' }) do
            print(cc.AssetsManagerEx:create(name, 'store'):getLocalManifest():isLoaded())
        end",
    )
    .with("dlc/project.manifest", r#"{"version": "1.2", "searchPaths": ["art"]}"#)
    .with("dlc/art/new.txt", "");
    assert_eq!(printed(&project), ["true 1.2 false", "true", "false", "false"]);
}

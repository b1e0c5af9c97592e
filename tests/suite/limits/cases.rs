//! A scene past each stated limit. The tests check the refusals, and `benches/limits.rs` times them.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

use flate2::{Compress, Compression, FlushCompress};

/// What is limited, a scene of one line, and a part of the error.
pub type Case = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    ("nodes", "while true do cc.Node:create() end", "limit of 1000000 nodes"),
    ("depth, downwards", "local p = cc.Node:create() while true do p = cc.Node:create():addTo(p) end", "1000 levels"),
    ("depth, upwards", "local c = cc.Node:create() while true do c = cc.Node:create():add(c) end", "1000 levels"),
    (
        "render commands",
        "local s = cc.Node:create() for i = 1, 4000 do cc.LayerColor:create():addTo(s) end \
         local all = cc.Node:create() for i = 1, 4000 do cc.ClippingNode:create(s):add(cc.Node:create()):addTo(all) end \
         return all",
        "limit of 8000000 commands",
    ),
    (
        "render textures inside each other",
        "local all, t = cc.Node:create(), {} for i = 1, 18 do t[i] = cc.RenderTexture:create(8, 8):addTo(all) \
         t[i]:begin() end for i = 18, 1, -1 do t[i]:endToLua() end return all",
        "inside 16 others",
    ),
    (
        "callbacks inside callbacks",
        "local function f() local n = cc.Node:create() n:registerScriptHandler(f) n:cleanup() end f()",
        "nested more than 180",
    ),
    ("a side of an image", "cc.Sprite:create('wide.png')", "wide.png: the image is 8193x1; a side may be 1 to 8192"),
    ("a file", "cc.Sprite:create('huge.png')", "limit of 256 MiB"),
    ("what a file unpacks to", "cc.Sprite:create('bomb.pvr.gz')", "bomb.pvr.gz: the data unpacks to more than"),
    ("a label's text", "cc.Label:createWithSystemFont(('a'):rep(1e8), '', 9)", "16384"),
    ("a font's size", "cc.Label:createWithSystemFont('a', '', 1025):getContentSize()", "1024"),
    ("an outline", "local l = cc.Label:createWithSystemFont('a', '', 9) l:enableOutline(cc.RED, 129) return l", "128"),
    ("an action's nesting", "local a = cc.Show:create() while true do a = cc.Repeat:create(a, 1) end", "1000 levels"),
    ("an action's parts", "local a = cc.Show:create() while true do a = cc.Spawn:create(a, a) end", "limit of 2000000"),
    (
        "actions started in a frame",
        "local n = cc.Node:create() local function f() n:runAction(cc.CallFunc:create(f)) end f() return n",
        "more than 1000000 times",
    ),
    (
        "a DrawNode's vertices",
        "local d = cc.DrawNode:create() while true do d:drawSolidCircle(cc.p(0, 0), 5, 0, 9e4, cc.c4f(1, 1, 1, 1)) end",
        "limit of 4000000 vertices",
    ),
    ("particles", "cc.ParticleSystemQuad:createWithTotalParticles(1e9)", "0 to 100000 particles"),
    ("printed text", "local s = ('x'):rep(1e6) while true do print(s) end", "printed more than"),
    (
        "the scratch store",
        "for i = 1, 1e9 do cc.FileUtils:getInstance():writeStringToFile(('x'):rep(1e7), '/scratch/' .. i) end",
        "scratch store holds at most",
    ),
    ("one string.rep", "local s = ('x'):rep(2e9)", "limit of 256 MiB of memory"),
    ("one table.new", "require('table.new')(2^26, 2^26)", "limit of 768 MiB of memory"),
    (
        "Lua's memory",
        "local t, s = {}, ('x'):rep(2e7) while true do pcall(function() t[#t + 1] = s .. #t end) end",
        "limit of 768 MiB of memory",
    ),
    (
        "textures",
        "local cache = cc.Director:getInstance():getTextureCache() \
         while true do cc.Sprite:create('large.png') cache:removeAllTextures() end",
        "textures take more than the limit of 1024 MiB",
    ),
    (
        "textures of text",
        "local all = cc.Node:create() \
         for i = 1, 99 do cc.Label:createWithSystemFont('a' .. i, '', 9, cc.size(8000, 8000)):addTo(all) end return all",
        "text take more than the limit of 512 MiB",
    ),
    (
        "all memory",
        "while true do cc.DrawNode:create():drawSolidCircle(cc.p(0, 0), 5, 0, 9e4, cc.c4f(1, 1, 1, 1)) end",
        "limit of 1280 MiB of memory",
    ),
];

/// Makes the files that the scenes load.
pub fn furnish(folder: &Path) {
    image::GrayImage::new(8193, 1).save(folder.join("wide.png")).unwrap();
    image::GrayImage::new(2048, 2048).save(folder.join("large.png")).unwrap();
    File::create(folder.join("huge.png")).unwrap().set_len(3 << 30).unwrap();
    // After a full flush, the same piece of deflate data can follow any number of times.
    let (mut deflater, mut piece) = (Compress::new(Compression::fast(), false), Vec::with_capacity(1 << 16));
    deflater.compress_vec(&vec![0; 1 << 20], &mut piece, FlushCompress::Full).unwrap();
    let gzip_header = b"\x1F\x8B\x08\0\0\0\0\0\0\xFF";
    fs::write(folder.join("bomb.pvr.gz"), [&gzip_header[..], &piece.repeat(3000)].concat()).unwrap();
}

/// Explains a scene with 2 GiB of memory. The time limit is lifted, so that an unoptimised build meets the other first.
pub fn explain(folder: &Path, code: &str) -> Output {
    fs::write(folder.join("scene.lua"), code).unwrap();
    let script = "ulimit -d 2097152; exec \"$0\" explain scene.lua --frame 2 --time-limit 600";
    Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_batchlab")]).current_dir(folder).output().unwrap()
}

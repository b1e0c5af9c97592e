std = "luajit"
max_line_length = 120
include_files = { "scripts/**/*.lua", "tests/**/*.lua", "benches/**/*.lua", "src/**/*.lua", ".luacheckrc" }
exclude_files = { "tests/recordings/**", "tests/plays/**" }
ignore = { "212/_.*" } -- an argument that says by its name that it is unused

local host = { "cc", "ccui", "ccs", "ccb", "ccexp", "ax", "axui", "axb", "gl", "lab", "tolua", "sp" }
local prelude = {
    "display", "transition", "class", "iskindof", "setmetatableindex", "handler", "import", "clone", "dump",
    "printf", "printLog", "printError", "printInfo", "checknumber", "checkint", "checkbool", "checktable",
    "schedule", "performWithDelay",
    math = { fields = { "round", "angle2radian", "radian2angle" } },
    string = { fields = { "split", "trim", "ltrim", "rtrim", "ucfirst", "utf8len", "formatnumberthousands" } },
    table = {
        fields = {
            "keys", "values", "nums", "walk", "map", "filter", "merge", "insertto", "indexof", "keyof",
            "removebyvalue", "unique",
        },
    },
}

globals = host
read_globals = prelude
files["scripts/prelude"] = { globals = prelude }
files["scripts/host"] = { globals = { "debug", "math", "os", "string" } } -- the sandbox replaces parts of these
files["scripts/game"] = files["scripts/host"]
files["benches/love"] = { std = "+love" }

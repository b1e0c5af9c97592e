-- What a game gets for `require("ffi")`. Many only ask for it, or declare what a rare path calls. It reaches no memory
-- and no native code: whatever would stops the run by name.
local host = ...

local function absent(prefix)
    return { __index = function(_, key) return function() host.missing(prefix .. tostring(key)) end end }
end

local ABI = { ["64bit"] = true, le = true, fpu = true, win = jit.os == "Windows" }

return setmetatable({
    os = jit.os, arch = jit.arch, C = setmetatable({}, absent("ffi.C.")),
    abi = function(name) return ABI[name] or false end,
    cdef = function() host.inert("ffi.cdef") end,
}, absent("ffi."))

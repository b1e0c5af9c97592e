-- The native halves of protobuf and sproto. With no network, nothing hears a message and none arrives. So schemas load
-- unread, a message encodes to nothing, and the report lists each call. That is enough to reach a login.
local host = ...

local function always(...)
    local results = { ... }
    return function() return unpack(results) end
end
local function newTable() return {} end

---A module in which every function is inert. One that is not among the answers gives nothing.
---@param name string
---@param answers table<string, function>
---@return table
local function inert(name, answers)
    return setmetatable({}, {
        __index = function(_, key)
            if type(key) ~= "string" or not key:find("^_?%l") then return nil end
            return function(...)
                host.inert(name .. "." .. key)
                if answers[key] then return answers[key](...) end
            end
        end,
    })
end

local yes, nothing = always(true), always("")
local modules = {}

-- pbc, and its Lua half for a game that has that built in. Every field is called a string, whose writer takes anything.
modules["protobuf/c"] = inert("protobuf.c", {
    _env_new = newTable, _gc = newTable, _env_type = always(5), _env_enum_id = always(0), _last_error = nothing,
    _wmessage_new = newTable, _wmessage_message = newTable, _wmessage_buffer_string = nothing,
    _wmessage_buffer = always("", 0), _decode = yes,
})
modules.protobuf = inert("protobuf", { encode = nothing, decode = newTable, check = yes, lasterror = nothing })

modules["sproto/core"] = inert("sproto.core", {
    newproto = newTable, loadproto = newTable, querytype = newTable, default = newTable, encode = nothing,
    pack = nothing, unpack = nothing, decode = function() return {}, 0 end,
    protocol = function(_, name) return type(name) == "string" and 0 or tostring(name), {}, {} end,
})

-- lua-protobuf and protoc-gen-lua have a `pb` each. The second does the rest of its encoding in Lua, into a buffer.
modules.pb = inert("pb", {
    load = yes, loadfile = yes, encode = nothing, decode = newTable, tohex = nothing,
    types = always(always()), fields = always(always()),
    zig_zag_encode32 = always(0), zig_zag_encode64 = always(0), zig_zag_decode32 = always(0),
    zig_zag_decode64 = always(0),
    new_iostring = function()
        local buffer = newproxy(true)
        local meta = getmetatable(buffer)
        meta.__index, meta.__tostring, meta.__len = inert("pb.iostring", { sub = nothing }), nothing, always(0)
        return buffer
    end,
})
modules["pb/io"] = { read = host.read }

return modules

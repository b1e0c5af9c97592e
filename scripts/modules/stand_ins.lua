-- Under --placeholders: stand-ins for the modules and globals that a game's own native code would have made.
local host = ...

local setmetatable, rawget = setmetatable, rawget
local StandIn, names, standIns = {}, {}, {}

-- A stand-in's field is another, so a walk along them must end somewhere.
local LONGEST_NAME = 200

---@param name string
---@return table?
local function named(name)
    if not standIns[name] and #name <= LONGEST_NAME then
        standIns[name] = setmetatable({}, StandIn)
        names[standIns[name]] = name
    end
    return standIns[name]
end

function StandIn:__index(key)
    -- A class system asks these of a parent.
    if type(key) == "string" and not key:find("^__") and not key:find("^%.") then
        return named(names[self] .. "." .. key)
    end
end

---A question is answered no. Any other call gives a stand-in, so that calls can chain.
function StandIn:__call(...)
    host.inert(names[self], host.callbackAmong(...))
    local verb = names[self]:match("%.(%l+)[%u_][%w_]*$")
    if verb == "is" or verb == "has" or verb == "can" then return false end
    return named(names[self] .. "()")
end

function StandIn:__tostring() return names[self] end
function StandIn.__concat(a, b) return (names[a] and "" or a) .. (names[b] and "" or b) end
for operator in ("add sub mul div mod pow unm"):gmatch("%S+") do
    StandIn["__" .. operator] = function() return 0 end
end

---@param name string
---@return table?
local function standIn(name)
    host.notePlaceholder(name)
    return named(name)
end

---Scripts test for a global by reading it. So one is made up only on a line that calls it or indexes it and does
---nothing else with it, where `nil` would have been an error.
---@param prefix string
---@return fun(scope: table, key: any): table?
local function whereNeeded(prefix)
    return function(_, key)
        if type(key) ~= "string" or not key:find("^[%a_][%w_]*$") then return nil end
        local line, isUsed = host.runningLine(), false
        local pattern = prefix == "" and "%f[%w_.:]" or prefix:gsub("%.", "%%.")
        for after in (line .. " "):gmatch(pattern .. key .. "%f[^%w_]%s*(.?.?)") do
            if not after:find("^[.:({[\"']") or after == ".." then return nil end
            isUsed = true
        end
        return isUsed and standIn(prefix .. key) or nil
    end
end

for _, namespace in ipairs({ "cc", "ccui", "ccs", "ccexp", "sp" }) do
    setmetatable(_G[namespace], { __index = whereNeeded(namespace .. ".") })
end

-- The framework gives the globals a metatable of its own, to forbid new ones.
local findGlobal = whereNeeded("")
function _G.setmetatable(object, meta) ---@diagnostic disable-line: duplicate-set-field
    if rawequal(object, _G) then
        meta = meta or {}
        meta.__index = rawget(meta, "__index") or findGlobal
    end
    return setmetatable(object, meta)
end
_G.setmetatable(_G, {})

return standIn

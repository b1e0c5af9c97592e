-- The `lpeg` module, with which sproto and protobuf parse their schemas. A pattern is a function that is tried at a
-- position. It notes its captures in a list, and they are turned into values once the whole match has succeeded.

---@class lab.Capture
---@field evaluate fun(capture: lab.Capture, match: lab.Match, values: lab.Values)
---@field from integer
---@field to integer the position after it
---@field index integer its place in the list
---@field last integer the place of the last capture inside it
---@field name? any that of a named group

---@class lab.Match
---@field subject string
---@field arguments lab.Values
---@field rules? table<any, lab.Matcher> those of the innermost grammar
---@field [integer] lab.Capture

---@alias lab.Values { n: integer, [integer]: any }
---Gives the position and the number of captures after it, or nothing if it fails.
---@alias lab.Matcher fun(match: lab.Match, at: integer, count: integer): integer?, integer?

local lpeg, prototype, matchers = {}, newproxy(true), setmetatable({}, { __mode = "k" })
local Pattern = getmetatable(prototype)
Pattern.__index = lpeg

---@param matcher lab.Matcher
local function pattern(matcher)
    local made = newproxy(prototype)
    matchers[made] = matcher
    return made
end

---@return lab.Matcher
local function matcherOf(value) return matchers[lpeg.P(value)] end

---@param values lab.Values
local function append(values, ...)
    for i = 1, select("#", ...) do values[values.n + i] = select(i, ...) end
    values.n = values.n + select("#", ...)
    return values
end

local function pack(...) return append({ n = 0 }, ...) end
local function spread(values, first) return unpack(values, first or 1, values.n) end
local function text(capture, match) return match.subject:sub(capture.from, capture.to - 1) end

---The captures directly inside one.
local function children(capture, match)
    local index = capture.index + 1
    return function()
        local child = index <= capture.last and match[index] or nil
        index = child and child.last + 1
        return child
    end
end

local function valuesOf(capture, match)
    local values = pack()
    capture:evaluate(match, values)
    return values
end

local function inner(capture, match)
    local values = pack()
    for child in children(capture, match) do child:evaluate(match, values) end
    return values
end

local function innerOrText(capture, match)
    local values = inner(capture, match)
    return values.n > 0 and values or pack(text(capture, match))
end

local function capturing(body, evaluate, name)
    local matcher = matcherOf(body)
    return pattern(function(match, at, count)
        local capture = { evaluate = evaluate, from = at, to = at, index = count + 1, last = math.huge, name = name }
        match[count + 1] = capture
        capture.to, capture.last = matcher(match, at, count + 1)
        return capture.to, capture.last
    end)
end

---A capture whose values are what `give` returns.
local function giving(body, give)
    return capturing(body, function(capture, match, values) append(values, give(capture, match)) end)
end

local function byteSet(contains)
    local set = {}
    for byte = 0, 255 do set[byte] = contains(string.char(byte)) end
    return pattern(function(match, at, count)
        if set[match.subject:byte(at)] then return at + 1, count end
    end)
end

local function grammar(definition)
    local rules, start = {}, type(definition[1]) == "string" and definition[1] or 1
    for name, rule in pairs(definition) do rules[name] = matcherOf(rule) end
    local first = rules[start] or error("grammar has no initial rule", 3)
    return pattern(function(match, at, count)
        local outer = match.rules
        match.rules = rules
        local after, total = first(match, at, count)
        match.rules = outer
        return after, total
    end)
end

function lpeg.P(value)
    local kind = type(value)
    if matchers[value] then return value end
    if kind == "table" then return grammar(value) end
    if kind == "function" then return lpeg.Cmt(true, function(subject, at) return value(subject, at) end) end
    if kind == "number" and value < 0 then return -lpeg.P(-value) end
    local size = kind == "string" and #value or kind == "number" and value or kind == "boolean" and 0
        or error("pattern expected, got " .. kind, 2)
    return pattern(function(match, at, count)
        local fits = value and at + size - 1 <= #match.subject
        if fits and (kind ~= "string" or match.subject:sub(at, at + size - 1) == value) then return at + size, count end
    end)
end

function lpeg.S(letters) return byteSet(function(letter) return letters:find(letter, 1, true) end) end

function lpeg.R(...)
    local ranges = { ... }
    return byteSet(function(letter)
        for _, range in ipairs(ranges) do
            if range:byte(1) <= letter:byte() and letter:byte() <= range:byte(2) then return true end
        end
    end)
end

function lpeg.V(name)
    return pattern(function(match, at, count)
        local rule = match.rules and match.rules[name] or error(("rule '%s' is not defined"):format(tostring(name)), 0)
        return rule(match, at, count)
    end)
end

function lpeg.B(body)
    local matcher = matcherOf(body)
    return pattern(function(match, at, count)
        for start = at, math.max(1, at - 255), -1 do
            if matcher(match, start, count) == at then return at, count end
        end
    end)
end

function lpeg.locale(into)
    into = into or {}
    for name, class in ("alnum w alpha a cntrl c digit d graph g lower l punct p space s upper u xdigit x")
        :gmatch("(%a+) (%a)") do
        into[name] = byteSet(function(letter) return letter:find("%" .. class) end)
    end
    into.print = lpeg.R(" ~")
    return into
end

function Pattern.__mul(a, b)
    local first, second = matcherOf(a), matcherOf(b)
    return pattern(function(match, at, count)
        local after, total = first(match, at, count)
        if after then return second(match, after, total --[[@as integer]]) end
    end)
end

function Pattern.__add(a, b)
    local first, second = matcherOf(a), matcherOf(b)
    return pattern(function(match, at, count)
        local after, total = first(match, at, count)
        if after then return after, total end
        return second(match, at, count)
    end)
end

function Pattern.__unm(body)
    local matcher = matcherOf(body)
    return pattern(function(match, at, count)
        if not matcher(match, at, count) then return at, count end
    end)
end

function Pattern.__sub(a, b) return -lpeg.P(b) * a end
function Pattern.__len(body) return - -body end

function Pattern.__pow(body, times)
    local matcher, most = matcherOf(body), times < 0 and -times or math.huge
    return pattern(function(match, at, count)
        local done = 0
        while done < most do
            local after, total = matcher(match, at, count)
            if not after then break end
            if after == at and times >= 0 then error("loop body may accept empty string", 0) end
            at, count, done = after, total, done + 1
        end
        if done >= times then return at, count end
    end)
end

function Pattern.__div(body, by)
    return giving(body, function(capture, match)
        local kind, values = type(by), innerOrText(capture, match)
        if kind == "function" then return by(spread(values)) end
        if kind == "string" then
            values[0] = text(capture, match)
            return (by:gsub("%%(.)", function(mark) return values[tonumber(mark)] or mark end))
        end
        local value
        if kind == "number" then value = values[by] else value = by[values[1]] end
        if value ~= nil then return value end
    end)
end

function lpeg.C(body)
    return giving(body, function(capture, match) return text(capture, match), spread(inner(capture, match)) end)
end

function lpeg.Cc(...)
    local constants = pack(...)
    return giving(true, function() return spread(constants) end)
end

function lpeg.Cp() return giving(true, function(capture) return capture.from end) end
function lpeg.Carg(index) return giving(true, function(_, match) return match.arguments[index] end) end

function lpeg.Cg(body, name)
    if name ~= nil then return capturing(body, function() end, name) end
    return giving(body, function(capture, match) return spread(innerOrText(capture, match)) end)
end

function lpeg.Cb(name)
    return giving(true, function(capture, match)
        -- A group inside a capture that has ended is out of sight.
        local found, index = nil, 1
        while index < capture.index do
            local earlier = match[index]
            local hasEnded = earlier.last < capture.index
            found = hasEnded and earlier.name == name and earlier or found
            index = (hasEnded and earlier.last or index) + 1
        end
        return spread(innerOrText(found or error(("back reference '%s' not found"):format(tostring(name)), 0), match))
    end)
end

function lpeg.Ct(body)
    return giving(body, function(capture, match)
        local result, values = {}, pack()
        for child in children(capture, match) do
            child:evaluate(match, values)
            if child.name ~= nil then result[child.name] = innerOrText(child, match)[1] end
        end
        for i = 1, values.n do result[i] = values[i] end
        return result
    end)
end

function lpeg.Cs(body)
    return giving(body, function(capture, match)
        local parts, at = {}, capture.from
        for child in children(capture, match) do
            local replacement = valuesOf(child, match)[1] or text(child, match)
            parts[#parts + 1] = match.subject:sub(at, child.from - 1) .. replacement
            at = child.to
        end
        return table.concat(parts) .. match.subject:sub(at, capture.to - 1)
    end)
end

function lpeg.Cf(body, fold)
    return giving(body, function(capture, match)
        local nextChild = children(capture, match)
        local result = valuesOf(nextChild() or error("no initial value for fold capture", 0), match)[1]
        for child in nextChild do result = fold(result, spread(valuesOf(child, match))) end
        return result
    end)
end

function lpeg.Cmt(body, decide)
    local matcher = matcherOf(lpeg.Cg(body))
    return pattern(function(match, at, count)
        local after = matcher(match, at, count)
        if not after then return end
        local capture = match[count + 1]
        local answer = pack(decide(match.subject, after, spread(valuesOf(capture, match))))
        if not answer[1] then return end
        capture.to, capture.last = answer[1] == true and after or answer[1], count + 1
        function capture.evaluate(_, _, values) append(values, spread(answer, 2)) end
        return capture.to, answer.n > 1 and count + 1 or count
    end)
end

function lpeg.match(body, subject, start, ...)
    start = start or 1
    local match = { subject = subject, arguments = pack(...) }
    local at = start < 0 and math.max(1, #subject + start + 1) or math.min(math.max(1, start), #subject + 1)
    local after, count = matcherOf(body)(match, at, 0)
    if not after then return nil end
    local values = inner({ index = 0, last = count }, match)
    if values.n == 0 then return after end
    return spread(values)
end

function lpeg.type(value) return matchers[value] and "pattern" or nil end
function lpeg.version() return "1.0.2" end
function lpeg.setmaxstack() end

return lpeg

-- The parts of LuaSocket's other modules that games use to put a request together.
local host = ...

local function percent(byte) return ("%%%02x"):format(byte:byte()) end
local function unpercent(digits) return string.char(tonumber(digits, 16)) end

---What is not listed stops the run by name.
---@param name string
---@param functions table<string, any>
---@return table
local function partial(name, functions)
    return setmetatable(functions, {
        __index = function(_, key) return function() host.missing(name .. "." .. tostring(key)) end end,
    })
end

return {
    mime = partial("mime", { b64 = host.encodeBase64, unb64 = host.decodeBase64 }),
    ["socket/url"] = partial("socket.url", {
        escape = function(text) return (text:gsub("[^%w_]", percent)) end,
        unescape = function(text) return (text:gsub("%%(%x%x)", unpercent)) end,
    }),
    ltn12 = {
        pump = partial("ltn12.pump", {}), filter = partial("ltn12.filter", {}),
        source = partial("ltn12.source", {
            string = function(text)
                return function()
                    local rest = text
                    text = nil
                    return rest
                end
            end,
        }),
        sink = partial("ltn12.sink", {
            table = function(chunks)
                chunks = chunks or {}
                return function(chunk)
                    chunks[#chunks + 1] = chunk
                    return 1
                end, chunks
            end,
        }),
    },
}

-- LuaSocket on a device with no network: nothing ever connects. Its clock follows the frames.
local host = ...

local UNREACHABLE = "network is unreachable"

---A table in which every function is inert. Those that `succeeding` names give 1, and the rest fail.
---@param name string
---@param succeeding? string separated by spaces
---@return table
local function offline(name, succeeding)
    return setmetatable({}, {
        __index = function(_, key)
            if type(key) ~= "string" or not key:find("^%l") then return nil end
            return function()
                host.inert(name .. key)
                if (" " .. (succeeding or "") .. " "):find(" " .. key .. " ", 1, true) then return 1 end
                return nil, UNREACHABLE
            end
        end,
    })
end

local function newSocket() return offline("socket:", "settimeout setoption close shutdown") end

local socket = offline("socket.", "sleep")
socket._VERSION, socket.dns, socket.http = "LuaSocket 3.0-rc1", offline("socket.dns."), offline("socket.http.")
socket.tcp, socket.tcp6, socket.udp, socket.udp6 = newSocket, newSocket, newSocket, newSocket

-- Games put a server's address in a URL without asking whether they got one. This one is reserved for examples.
local ADDRESS = "192.0.2.1"

function socket.dns.getaddrinfo()
    host.inert("socket.dns.getaddrinfo")
    return { { family = "inet", addr = ADDRESS } }
end

function socket.dns.toip(name)
    host.inert("socket.dns.toip")
    return ADDRESS, { name = name, alias = {}, ip = { ADDRESS } }
end

function socket.gettime() return host.startTime + os.clock() end

function socket.select() return {}, {}, "timeout" end

-- Games use it as a global too.
rawset(_G, "socket", socket)
return socket

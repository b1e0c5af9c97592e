-- What quick-cocos2d-x's player adds to the engine, apart from its touches.
local host = ...

host.library("cjson")

-- Games put the framework's own utilities in this one's place.
local utils = cc.utils

host.extendClass("cc.Node", {
    getCascadeBoundingBox = function(node) return utils:getCascadeBoundingBox(node) end,
})

cc.HelperFunc = { getFileData = function(_, name) return host.read(name) end }

local function hexadecimal(bytes)
    return (bytes:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end))
end

cc.Crypto = setmetatable({
    MD5 = function(_, text, raw) return raw and host.md5(text) or hexadecimal(host.md5(text)) end,
    MD5File = function(_, name) return hexadecimal(host.md5(host.read(name) or "")) end,
    encodeBase64 = function(_, bytes) return host.encodeBase64(bytes) end,
    decodeBase64 = function(_, text) return host.decodeBase64(text) end,
    encryptXXTEA = function(_, data, _, key) return host.encryptXxtea(data, key) end,
    decryptXXTEA = function(_, data, _, key) return host.decryptXxtea(data, key) end,
}, {
    __index = function(_, name) return function() host.missing("cc.Crypto:" .. name) end end,
})

host.library("quick_filters")

-- A plist's numbers are read as far as they go, and its text need not be well-formed XML.
local kit = require("kit")
local scene = cc.Scene:create()

local values = cc.FileUtils:getInstance():getValueMapFromFile("loose.plist")
print(table.concat(values.numbers, " "))
print(values.text, values.data)

return scene

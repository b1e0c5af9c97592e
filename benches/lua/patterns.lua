-- Splits, trims, searches and fills in templates.
local lines = {}
for i = 1, 2000 do lines[i] = ("  id=%d, name=hero_%d , text=Hello $name: $count coins  "):format(i, i % 97) end
local text, sum = table.concat(lines, "\n"), 0

for round = 1, 30 do
    for line in text:gmatch("[^\n]+") do
        local fields = {}
        for key, value in line:match("^%s*(.-)%s*$"):gmatch("(%w+)=([^,]+)") do fields[key] = value end
        local filled = fields.text:gsub("%$(%w+)", function(key) return fields[key] or round end)
        sum = sum + tonumber(fields.id) + filled:find("coins", 1, true)
    end
end
print(sum)

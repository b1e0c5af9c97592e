-- Writes a file in pieces, appends to a log, reads both back, and prints. The argument is a folder to write in.
local data, log = ... .. "data.csv", ... .. "log.txt"

local sum = 0
for round = 1, 5 do
    local file = assert(io.open(data, "w"))
    for i = 1, 60000 do file:write(i, ",", "item" .. i * round, "\n") end
    file:close()
    for line in io.lines(data) do sum = sum + #line end
end

assert(io.open(log, "w")):close()
for i = 1, 4000 do
    local file = assert(io.open(log, "a"))
    file:write(("frame %d went well\n"):format(i))
    file:close()
end
local file = assert(io.open(log))
sum = sum + #file:read("*a")
file:close()

for i = 1, 10000 do io.write(i % 100 == 0 and "\n" or "text ") end
print(sum)
